// statescope-viewer: the overlay's panels over a capture.
#include <CLI/CLI.hpp>
#include <iostream>
#include <thread>

#include "analysis/transitions.hpp"
#include "base/strings.hpp"
#include "captures/ending_text.hpp"
#include "overlay/workspace.hpp"
#include "viewer/followed_capture.hpp"
#include "window/window.hpp"

namespace statescope::detail {
namespace {

class Viewer {
 public:
  void Open(const std::string& path) {
    m_file.emplace(path);
    StartOver();
  }
  // Empty where a capture shows.
  std::string Fault() { return m_file && !m_file->Current().history ? m_file->Current().fault : ""; }

  void Draw() {
    const FollowedCapture::Change change = m_file ? m_file->Poll() : FollowedCapture::Change::None;
    if (change == FollowedCapture::Change::OtherRun) StartOver();
    if (change == FollowedCapture::Change::Grown) Reloaded();

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("Viewer", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    if (m_file && m_file->Current().history) {
      DrawCapture(m_file->Current(), BaseName(m_file->Path()));
    } else {
      if (m_file) Paragraph(Fault(), colour::Warning());
      Paragraph(
          "Drop a .statescope file on this window. A game writes one with SaveCapture or RecordTo, or when it is "
          "started with STATESCOPE_RECORD=run.statescope.");
    }
    ImGui::End();
  }

 private:
  void StartOver() {
    m_workspace = {};
    m_rules.clear();
    Reloaded();
    const Capture* const capture = m_file ? &m_file->Current() : nullptr;
    if (capture == nullptr || !capture->history || capture->ending == Ending::Running) return;
    m_workspace.time.FitAll();
    // After a crash, the machine that moved last is the first suspect.
    const MachineLog* const last = CountTotals(*capture->history).last_to_enter;
    if (last != nullptr && capture->ending == Ending::Abrupt) m_workspace.selection.machine = last->id;
  }

  void Reloaded() {
    const Capture* const capture = m_file ? &m_file->Current() : nullptr;
    if (capture == nullptr || !capture->history) return;
    for (const Rule& rule : m_rules) capture->history->SetRule(rule);
    m_ending = DescribeEnding(*capture);
    m_workspace.HistoryReplaced();
  }

  void DrawCapture(const Capture& capture, std::string_view name) {
    Subject subject{*capture.history};
    subject.status = capture.fault.empty() ? std::string(name) + ": " + m_ending : "Partial: " + capture.fault;
    subject.status_is_warning =
        !capture.fault.empty() || capture.ending == Ending::Abrupt || capture.ending == Ending::WriteFailed;
    m_workspace.DrawAll(subject);
    for (const Command& command : subject.commands) {
      if (command.kind == Command::Kind::SetRule) capture.history->SetRule(m_rules.emplace_back(command.rule));
    }
  }

  std::optional<FollowedCapture> m_file;
  Workspace m_workspace;
  std::vector<Rule> m_rules;  // The user's own, which a new reading of the file lacks.
  std::string m_ending;
};

int Run(int argc, char** argv) {
  CLI::App command("Shows a Statescope capture, and follows one that a game is still writing.", "statescope-viewer");
  app::WindowOptions options{"Statescope viewer"};
  std::string path;
  std::string screenshot;
  command.set_version_flag("--version", "statescope-viewer " STATESCOPE_VERSION);
  command.add_option("FILE", path, "A .statescope file; one can also be dropped on the window");
  command.add_option("--font", options.font, "A TrueType or OpenType font");
  command.add_option("--scale", options.scale, "The size of everything, from 0.5 to 4")
      ->check(CLI::Range(0.5F, 4.0F).description(""));
  command.add_option("--screenshot", screenshot, "Write a PNG of the window, and exit");
  try {
    command.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return command.exit(error) == 0 ? 0 : 2;
  }

  Viewer viewer;
  if (!path.empty()) viewer.Open(path);
  if (!viewer.Fault().empty() && !screenshot.empty()) throw std::runtime_error(viewer.Fault());
  if (!viewer.Fault().empty()) std::cerr << "statescope-viewer: " << Printable(viewer.Fault()) << "\n";

  constexpr int kFramesToSettle = 4;
  app::Window window(options);
  for (int frame = 1; window.NewFrame(); frame = std::min(frame + 1, kFramesToSettle)) {
    const auto next_frame = std::chrono::steady_clock::now() + std::chrono::milliseconds(8);
    if (const std::string dropped = window.TakeDroppedFile(); !dropped.empty()) viewer.Open(dropped);
    viewer.Draw();
    const bool is_last = !screenshot.empty() && frame == kFramesToSettle;
    window.Present(is_last ? screenshot : "");
    if (is_last) break;
    std::this_thread::sleep_until(next_frame);  // Where there is no vsync.
  }
  return 0;
}

}  // namespace
}  // namespace statescope::detail

int main(int argc, char** argv) {
  try {
    return statescope::detail::Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "statescope-viewer: " << statescope::detail::Printable(error.what()) << "\n";
    return 2;
  }
}

// statescope-viewer: the overlay's panels over a capture, or over games in other processes.
#include <CLI/CLI.hpp>
#include <chrono>
#include <iostream>
#include <sstream>
#include <thread>

#include "attach/attach_flags.hpp"
#include "attach/signals.hpp"
#include "base/os.hpp"
#include "base/strings.hpp"
#include "program/utf8_main.hpp"
#include "reading/open.hpp"
#include "viewer/desktop.hpp"
#include "viewer/viewer.hpp"
#include "window/window.hpp"

namespace statescope::detail {
namespace {

using Clock = std::chrono::steady_clock;

struct Arguments {
  app::WindowOptions window{"Statescope viewer"};
  std::string path;
  std::vector<std::string> charts;
  std::vector<std::string> good_runs;
  std::string screenshot;
  AttachFlags attach;
};

bool IsCapture(const std::string& path) {
  const std::filesystem::path file = os::PathFromUtf8(path);
  return SameName(file.extension().u8string(), ".statescope") ||
         os::File(file, os::File::Mode::Read).Read(0, kMagic.size()) == kMagic;
}

void Listen(Viewer& viewer, const Arguments& arguments) {
  const bool was_asked = arguments.attach.address || !arguments.attach.game.empty();
  if (!was_asked && !arguments.path.empty()) return;
  try {
    viewer.games.emplace(arguments.attach.address, arguments.attach.game);
  } catch (const std::runtime_error& error) {
    // The port may belong to another viewer. This one can still show files, unless the user asked it to listen.
    if (was_asked) throw;
    viewer.why_not_listening = error.what();
    std::cerr << "statescope-viewer: " << Printable(error.what()) << "\n";
  }
}

// Whether to take the screenshot now. With a game, that is once it has stopped, has ended or has run for a while.
bool IsReadyForPicture(Viewer& viewer, Clock::duration waited) {
  if (!viewer.games) return true;
  for (const GameView& view : viewer.games->views) {
    const RemoteGame& game = view.Game();
    if (!game.IsAttached() || (game.CurrentHistory() && (game.Controls().stopped || waited > std::chrono::seconds(3))))
      return true;
  }
  const std::string why_not = viewer.games->WhyNeverAttached();
  if (!why_not.empty() && waited > std::chrono::seconds(1)) throw std::runtime_error(why_not);
  return waited > std::chrono::seconds(15);
}

// Empty where the user has no folder, and then nothing is remembered.
std::string SettingsFile() {
  const std::filesystem::path folder = os::UserFolder();
  std::error_code ignored;
  std::filesystem::create_directory(folder, ignored);
  return folder.empty() ? "" : os::Utf8FromPath(folder / "viewer.ini");
}

void Show(const Arguments& arguments) {
  constexpr int kFramesToSettle = 4;
  if (!arguments.screenshot.empty() && OpenCapture(arguments.screenshot).history)
    throw std::runtime_error(arguments.screenshot + ": this is a capture, which a screenshot would destroy");
  Viewer viewer;
  if (!arguments.path.empty()) viewer.Open(arguments.path);
  if (const std::string fault = viewer.file ? viewer.file->Fault() : ""; !fault.empty()) {
    if (!arguments.screenshot.empty()) throw std::runtime_error(fault);
    std::cerr << "statescope-viewer: " << Printable(fault) << "\n";
  }
  for (const std::string& path : arguments.charts) {
    if (const std::string fault = viewer.UseChart(path); !fault.empty()) throw std::runtime_error(fault);
  }
  for (const std::string& path : arguments.good_runs) {
    if (const std::string fault = viewer.good.Add(path); !fault.empty()) throw std::runtime_error(fault);
  }
  app::Window window(arguments.window);
  signals::Catch();
  Listen(viewer, arguments);
  bool asks_for_file = false;
  if (desktop::kHasOpenDialog) viewer.ask_for_file = [&] { asks_for_file = true; };

  const Clock::time_point start = Clock::now();
  for (int settled = 0; !signals::g_interrupted && !signals::g_must_end && window.NewFrame();) {
    const Clock::time_point now = Clock::now();
    if (const std::string dropped = window.TakeDroppedFile(); !dropped.empty()) viewer.Drop(dropped);

    viewer.Draw();
    const bool has_capture = viewer.file && viewer.file->CurrentHistory();
    window.SetTitle((has_capture ? Printable(viewer.file->Name()) + " - " : "") + arguments.window.title);
    if (!arguments.screenshot.empty() && (arguments.attach.game.empty() || IsReadyForPicture(viewer, now - start)))
      ++settled;
    window.Present(settled == kFramesToSettle ? arguments.screenshot : "");
    if (settled == kFramesToSettle) break;
    if (std::exchange(asks_for_file, false)) {
      if (const std::string path = desktop::AskForFile(window.Handle()); !path.empty()) viewer.Drop(path);
    }
    // This limits the frame rate if there is no vsync.
    std::this_thread::sleep_until(now + std::chrono::milliseconds(8));
  }
}

int Run(int argc, char** argv) {
  CLI::App command(
      "Shows a Statescope capture, or pauses, steps and inspects running games. With no FILE it waits for games.",
      "statescope-viewer");
  Arguments arguments;
  command.set_version_flag("--version", "statescope-viewer " STATESCOPE_VERSION);
  command.add_option("FILE", arguments.path, "A .statescope file; one can also be dropped on the window");
  command.add_option("--chart", arguments.charts, "A Mermaid state diagram to hold the run to; it may be repeated")
      ->allow_extra_args(false);
  command.add_option("--good", arguments.good_runs, "Captures of good runs, to open beside it and compare it with");
  arguments.attach.AddTo(command);
  command.add_option("--font", arguments.window.font, "A TrueType or OpenType font");
  command.add_option("--scale", arguments.window.scale, "The size of everything, from 0.5 to 4")
      ->check(CLI::Range(0.5F, 4.0F).description(""));
  command.add_option("--screenshot", arguments.screenshot, "Write a PNG of the window, and exit");
  try {
    command.parse(arguments.attach.TakeGame(argc, argv), argv);
  } catch (const CLI::ParseError& error) {
    std::ostringstream mistake;
    if (command.exit(error, std::cout, mistake) == 0) return 0;
    desktop::ShowError(std::string(Trimmed(mistake.str())));
    return 2;
  }
  // As with any program, "--" may also just end the options.
  std::vector<std::string>& game = arguments.attach.game;
  if (game.size() == 1 && arguments.path.empty() && IsCapture(game[0])) arguments.path = std::exchange(game, {})[0];
  // A screenshot ignores the saved settings, so that it looks the same whoever takes it.
  if (arguments.screenshot.empty()) arguments.window.ini_file = SettingsFile();
  Show(arguments);
  return 0;
}

}  // namespace
}  // namespace statescope::detail

int main(int argc, char** argv) {
  statescope::detail::desktop::JoinTerminal();
  try {
    return statescope::detail::RunInUtf8(statescope::detail::Run, argc, argv);
  } catch (const std::exception& error) {
    statescope::detail::desktop::ShowError(statescope::detail::Printable(error.what()));
    return 2;
  }
}

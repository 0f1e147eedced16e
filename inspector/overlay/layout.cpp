#include "overlay/layout.hpp"

#include "base/strings.hpp"

namespace statescope::detail {
namespace {

constexpr std::string_view kLayoutPrefix = "Statescope layout: ";
constexpr std::string_view kMachinesField = "machines=";  // It comes last, and takes the rest of the line.

// Returns the number in the word "name=number", if it lies within the bounds.
std::optional<float> SettingIn(const std::string& words, const std::string& name, double lowest, double highest) {
  const std::size_t word = words.find(" " + name + "=");
  if (word == std::string::npos) return std::nullopt;
  const std::size_t start = word + name.size() + 2;
  const std::optional<double> number =
      ParseDecimal(std::string_view(words).substr(start, words.find(' ', start) - start));
  return number && *number >= lowest && *number <= highest ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

}  // namespace

std::string PanelLayout::ToLine() const {
  std::string line;
  const auto add = [&](const char* name, double number) {
    line.append(name).append("=").append(Decimal(number)).append(" ");
  };
  if (is_small) add("small", *is_small ? 1 : 0);
  if (follows_screen) add("follows", 1);
  if (other_views_place) {
    add("x", other_views_place->left);
    add("y", other_views_place->top);
    add("width", other_views_place->Width());
    add("height", other_views_place->Height());
  }
  if (tab) add("tab", static_cast<int>(*tab));
  if (upper_share) add("upper", *upper_share);
  add("left", left_share);
  add("scene", scene_share);
  add("type-graph", graph_of_type ? 1 : 0);
  add("step", step_size);
  return line.append(kMachinesField).append(machines);
}

PanelLayout PanelLayout::FromLine(std::string_view line) {
  constexpr double kFarthest = 32000;  // ImGui saves a window's place in 16 bits.
  PanelLayout layout;
  const std::size_t machines_at = line.find(kMachinesField);
  if (machines_at != std::string_view::npos) layout.machines = line.substr(machines_at + kMachinesField.size());
  const std::string words = " " + std::string(line.substr(0, machines_at));

  if (const auto flag = SettingIn(words, "small", 0, 1)) layout.is_small = *flag != 0;
  layout.follows_screen = SettingIn(words, "follows", 0, 1).value_or(0) != 0;
  const auto x = SettingIn(words, "x", -kFarthest, kFarthest);
  const auto y = SettingIn(words, "y", -kFarthest, kFarthest);
  const auto width = SettingIn(words, "width", 1, kFarthest);
  const auto height = SettingIn(words, "height", 1, kFarthest);
  if (x && y && width && height) layout.other_views_place = Box{*x, *y, *x + *width, *y + *height};
  if (const auto panel = SettingIn(words, "tab", 0, static_cast<int>(Panel::About)))
    layout.tab = static_cast<Panel>(static_cast<int>(*panel));
  layout.upper_share = SettingIn(words, "upper", 0, 1);
  layout.left_share = SettingIn(words, "left", 0, 1).value_or(layout.left_share);
  layout.scene_share = SettingIn(words, "scene", 0, 1).value_or(layout.scene_share);
  layout.graph_of_type = SettingIn(words, "type-graph", 0, 1).value_or(0) != 0;
  if (const auto size = SettingIn(words, "step", kShortestLongStep, kLongestStep))
    layout.step_size = static_cast<int>(*size);
  return layout;
}

std::optional<PanelLayout> SavedLayout::Sync(const PanelLayout& layout) {
  // ImGui never frees a setting, so nothing is written during a drag, which would add one in every frame.
  if (!m_known_lines.empty() && ImGui::IsAnyItemActive()) return std::nullopt;
  const auto for_each_saved = [](auto&& visit) {
    compat::ForEachSavedWindow([&](ImGuiWindowSettings& settings) {
      const std::string_view name = settings.GetName();
      if (name.substr(0, kLayoutPrefix.size()) == kLayoutPrefix) visit(name.substr(kLayoutPrefix.size()), settings);
    });
  };
  std::optional<PanelLayout> loaded;
  for_each_saved([&](std::string_view saved, ImGuiWindowSettings& /*settings*/) {
    if (m_known_lines.count(saved) == 0) loaded = PanelLayout::FromLine(*m_known_lines.emplace(saved).first);
  });

  const std::string& line = *m_known_lines.insert((loaded ? *loaded : layout).ToLine()).first;
  bool is_saved = false;
  for_each_saved([&](std::string_view saved, ImGuiWindowSettings& settings) {
    if (saved != line || std::exchange(is_saved, true)) compat::RemoveSavedWindow(settings);
  });
  if (!is_saved) compat::AddSavedWindow((std::string(kLayoutPrefix) + line).c_str());
  return loaded;
}

}  // namespace statescope::detail

// The machine list's View menu, and the line of the settings that keeps its choices.
#include "base/strings.hpp"
#include "overlay/machines_panel.hpp"

namespace statescope::detail {
namespace {

struct Sort {
  ListOptions::Order order;
  const char* key;  // In the saved settings.
  const char* title;
};
constexpr Sort kSorts[] = {{ListOptions::Order::Active, "active", "Active first"},
                           {ListOptions::Order::ByType, "type", "By type"},
                           {ListOptions::Order::Busiest, "busiest", "Busiest first"},
                           {ListOptions::Order::Newest, "newest", "Newest first"},
                           {ListOptions::Order::Faulty, "problems", "Problems first"}};

}  // namespace

void MachinesPanel::TakeViewFrom(const MachinesPanel& other) {
  options.filter.text = other.options.filter.text;
  LoadView(other.SaveView());
}

std::string MachinesPanel::SaveView() const {
  std::string line;
  for (const Sort& sort : kSorts) {
    if (sort.order == options.order) line = std::string("sort:") + sort.key;
  }
  if (options.hides_unchanged) line += " hide-unchanged";
  if (options.only_with_problems) line += " only-problems";
  if (!folds_animations) line += " unfolded";
  return line + m_pins.ToWords();
}

void MachinesPanel::LoadView(std::string_view line) {
  const std::string words = " " + std::string(Trimmed(line)) + " ";
  const auto has = [&](const std::string& word) { return words.find(" " + word + " ") != std::string::npos; };
  options.order = ListOptions::Order::Active;
  for (const Sort& sort : kSorts) {
    if (has(std::string("sort:") + sort.key)) options.order = sort.order;
  }
  options.hides_unchanged = has("hide-unchanged");
  options.only_with_problems = has("only-problems");
  folds_animations = !has("unfolded");
  m_pins = Pins::FromWords(words);
  ListChanged();
}

void MachinesPanel::DrawViewMenu(const History& history, Selection& selection) {
  const bool is_narrowed = options.hides_unchanged || options.only_with_problems ||
                           !options.filter.hidden_types.empty() || selection.near_radius;
  if (Button("View", {"Sort and hide machines", {}, is_narrowed})) ImGui::OpenPopup("view");
  if (!ImGui::BeginPopup("view")) return;
  ListChanged();
  const auto chosen = [](const char* text, bool is_on) { return MenuEntry(text, {}, is_on ? colour::Link() : 0); };
  for (const Sort& sort : kSorts) {
    if (chosen(sort.title, options.order == sort.order)) options.order = sort.order;
  }
  ImGui::Separator();
  for (const auto& [flag, text] : {std::pair(&options.hides_unchanged, "Hide machines that never changed"),
                                   {&options.only_with_problems, "Only machines with a problem"},
                                   {&folds_animations, "Fold loops and numbered runs"}}) {
    if (chosen(text, *flag)) *flag = !*flag;
  }
  if (selection.near_radius && chosen("Only machines near the selected one", true)) selection.near_radius.reset();
  for (const TypeId type : std::set(options.filter.hidden_types)) {
    if (type < history.names.Types().size() && MenuEntry("Show every " + history.names.Types()[type].name + " again"))
      options.filter.hidden_types.erase(type);
  }
  ImGui::EndPopup();
}

}  // namespace statescope::detail

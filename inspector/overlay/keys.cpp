#include "overlay/keys.hpp"

#include "base/strings.hpp"
#include "overlay/compat.hpp"

namespace statescope::detail {
namespace {

struct BoundKey {
  int key = kNoKey;
  char name[24] = {};  // The game's own word for it, if it gave one.
};

struct Binding {
  Shortcut shortcut;
  BoundKey in_game;
  BoundKey in_viewer;
};

// ImGui 1.86 knows all of these keys.
Binding g_bindings[] = {{Shortcut::Pause, {ImGuiKey_Insert}, {ImGuiKey_Space}},
                        {Shortcut::Step, {ImGuiKey_PageDown}, {ImGuiKey_PageDown}},
                        {Shortcut::Back, {ImGuiKey_PageUp}, {ImGuiKey_PageUp}},
                        {Shortcut::LongStep, {ImGuiKey_Delete}, {ImGuiKey_Delete}},
                        {Shortcut::RunToChange, {kNoKey}, {ImGuiKey_Enter}},
                        {Shortcut::PreviousChange, {kNoKey}, {ImGuiKey_LeftArrow}},
                        {Shortcut::NextChange, {kNoKey}, {ImGuiKey_RightArrow}},
                        {Shortcut::WholeRun, {ImGuiKey_Home}, {ImGuiKey_Home}},
                        {Shortcut::GoLive, {ImGuiKey_End}, {ImGuiKey_End}},
                        {Shortcut::CloseMenu, {ImGuiKey_Escape}, {ImGuiKey_Escape}}};

// Null for a number that is no Shortcut.
Binding* BindingOf(Shortcut shortcut) {
  for (Binding& binding : g_bindings) {
    if (binding.shortcut == shortcut) return &binding;
  }
  return nullptr;
}

BoundKey KeyFor(const Keys& keys, Shortcut shortcut) {
  const Binding* const binding = BindingOf(shortcut);
  if (binding == nullptr) return {};
  return keys.AreSharedWithGame() ? binding->in_game : binding->in_viewer;
}

}  // namespace

bool Keys::Pressed(Shortcut shortcut, bool repeats) const {
  const int key = KeyFor(*this, shortcut).key;
  return key != kNoKey && compat::KeyPressed(static_cast<ImGuiKey>(key), repeats);
}

std::string Keys::Name(Shortcut shortcut) const {
  const BoundKey bound = KeyFor(*this, shortcut);
  if (bound.key == kNoKey) return {};
  if (bound.name[0] != '\0') return Printable(bound.name);
  // ImGui writes "PageDown" for what a keyboard calls "Page Down".
  std::string name;
  for (const char letter : compat::KeyName(bound.key)) {
    const bool follows_small_letter = !name.empty() && name.back() >= 'a' && name.back() <= 'z';
    if (follows_small_letter && letter >= 'A' && letter <= 'Z') name += ' ';
    name += letter;
  }
  return name;
}

std::string Keys::Note(Shortcut shortcut) const {
  const std::string name = Name(shortcut);
  return name.empty() ? name : " (" + name + ")";
}

}  // namespace statescope::detail

void statescope::SetKey(Shortcut shortcut, int key, Text name) {
  detail::Binding* const binding = detail::BindingOf(shortcut);
  if (binding == nullptr) return detail::Warn("SetKey was given a number that is no Shortcut");
  if (detail::compat::IsImGuisNoKey(key)) key = kNoKey;
  if (key != kNoKey && !detail::compat::IsKey(key)) {
    return detail::Warn("SetKey was given " + std::to_string(key) +
                        ", which is no single ImGuiKey, so that shortcut keeps its key");
  }
  detail::BoundKey bound{key};
  detail::Cut(detail::Whole(name), sizeof bound.name - 1).copy(bound.name, sizeof bound.name - 1);
  binding->in_game = bound;
}

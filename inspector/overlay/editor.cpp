// The OS's own way to open a file is never used, since it runs some files instead of showing them.
#include "overlay/editor.hpp"

#include <algorithm>

#include "base/os.hpp"
#include "base/strings.hpp"
#include "views/quoted_words.hpp"

namespace statescope::detail {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view kFile = "{file}";
constexpr std::string_view kLine = "{line}";
constexpr std::string_view kAdvice = "\nSet STATESCOPE_EDITOR, as in: code -g {file}:{line}";

struct KnownEditor {
  std::string_view name;
  std::string_view arguments;
};
// With no setting, the first that is installed is used.
constexpr KnownEditor kKnownEditors[] = {
    {"code", "-g {file}:{line}"},
    {"codium", "-g {file}:{line}"},
    {"clion", "--line {line} {file}"},
    {"clion64", "--line {line} {file}"},
    {"rider", "--line {line} {file}"},
    {"rider64", "--line {line} {file}"},
    {"devenv", "/Edit {file} /Command 'Edit.GoTo {line}'"},  // Visual Studio.
    {"subl", "{file}:{line}"},
    {"zed", "{file}:{line}"},
    {"qtcreator", "-client {file}:{line}"},
    {"kate", "--line {line} {file}"},
    {"geany", "+{line} {file}"},
    {"gvim", "+{line} {file}"},
    {"gedit", "+{line} {file}"},
    {"gnome-text-editor", "+{line} {file}"},
    {"mousepad", "--line={line} {file}"},
    {"notepad++", "-n{line} {file}"},
    {"notepad", "{file}"},
};

Words Split(std::string_view text) { return SplitQuotedWords(text, QuotesOpen::Anywhere).words; }

bool IsAmong(std::string_view word, std::string_view list) {
  const Words words = Split(list);
  return std::any_of(words.begin(), words.end(), [&](const std::string& each) { return SameName(each, word); });
}

std::string_view EndingOf(std::string_view path) {
  const std::string_view name = BaseName(path);
  return name.substr(std::min(name.size(), name.rfind('.')));
}

std::string_view NameOf(std::string_view program) {
  const std::string_view name = BaseName(program);
  return SameName(EndingOf(name), ".exe") ? name.substr(0, name.size() - 4) : name;
}

// Programs in sbin are ignored, because "zed" is also the name of ZFS's daemon.
bool IsInstalled(std::string_view name) {
  const std::string path = os::FindProgram(name);
  return !path.empty() && path.find("/sbin/") == std::string::npos;
}

const KnownEditor* KnownAs(std::string_view program) {
  const auto* const known = std::find_if(std::begin(kKnownEditors), std::end(kKnownEditors),
                                         [&](const KnownEditor& each) { return SameName(each.name, NameOf(program)); });
  return known != std::end(kKnownEditors) ? known : nullptr;
}

// VISUAL and EDITOR are used only if they name a known editor, since most others need a terminal. Their flags are
// dropped, because those are meant for a caller that waits.
Words DefaultEditor() {
  for (const char* variable : {"VISUAL", "EDITOR"}) {
    const Words words = Split(os::EnvironmentVariable(variable));
    if (!words.empty() && KnownAs(words[0]) != nullptr && IsInstalled(words[0])) return {words[0]};
  }
  for (const KnownEditor& known : kKnownEditors) {
    if (IsInstalled(known.name)) return {std::string(known.name)};
  }
  return {};
}

std::string WhyNotRun(const Words& command) {
  const std::string name(NameOf(command[0]));
  if (IsAmong(name, "sh bash dash zsh fish cmd powershell pwsh"))
    return "STATESCOPE_EDITOR names a shell, which could run a file's name." + std::string(kAdvice);
  const bool has_window = std::any_of(command.begin(), command.end(), [](const std::string& word) {
    return word == "-g" || word.rfind("--remote", 0) == 0;
  });
  if (IsAmong(name, "vi vim nvim nano pico micro hx") && !has_window)
    return name + " needs a terminal of its own.\nSet STATESCOPE_EDITOR, as in: xterm -e " + name + " +{line} {file}";
  return {};
}

// Only source files are opened, since an editor may act on others, such as projects. Scripts and executables go only to
// a known editor, since an unknown program might run them.
std::string WhyNotShow(const os::LocalFile& file, bool is_known_editor) {
  const std::string_view ending = EndingOf(file.path);
  const bool is_script = IsAmong(ending, ".lua .py .js .ts .gd .nut .as .wren");
  if (!is_script && !IsAmong(ending,
                             ".c .cc .cpp .cxx .c++ .cppm .ixx .h .hh .hpp .hxx .h++ .inc .inl .ipp .tcc .tpp .def .cu "
                             ".m .mm .cs .d .go .odin .rs .swift .zig"))
    return "No editor was opened: by its ending, that is no source file.";
  if ((is_script || file.is_executable) && !is_known_editor)
    return "No editor was opened: that file could be run instead of shown.";
  return {};
}

// Replaces {file} and {line} in one pass, so that a path with "{line}" in it stays as it is.
std::string Filled(std::string_view word, const std::string& path, int line) {
  std::string filled;
  while (!word.empty()) {
    if (word.substr(0, kFile.size()) == kFile) {
      filled += path;
      word.remove_prefix(kFile.size());
    } else if (word.substr(0, kLine.size()) == kLine) {
      filled += std::to_string(std::max(line, 1));
      word.remove_prefix(kLine.size());
    } else {
      filled += word[0];
      word.remove_prefix(1);
    }
  }
  return filled;
}

}  // namespace

void Editor::Open(std::string_view path, int line) {
  *this = {};
  const auto fail = [this](std::string why) { m_fault = std::move(why); };
  const std::string setting = os::EnvironmentVariable("STATESCOPE_EDITOR");
  if (SameName(setting, "off")) return;
  const os::LocalFile file = os::FindLocalFile(path);
  if (!file.fault.empty()) return fail(file.fault);

  Words command = Trimmed(setting).empty() ? DefaultEditor() : Split(setting);
  if (command.empty()) return fail("No editor was found." + std::string(kAdvice));
  const KnownEditor* const known = KnownAs(command[0]);
  for (const std::string& why : {WhyNotRun(command), WhyNotShow(file, known != nullptr)}) {
    if (!why.empty()) return fail(why);
  }
  const std::string program = os::FindProgram(command[0]);
  if (program.empty()) return fail("STATESCOPE_EDITOR names no program that can be run:\n" + Printable(command[0]));

  if (std::none_of(command.begin() + 1, command.end(),
                   [](const std::string& word) { return word.find(kFile) != std::string::npos; })) {
    for (const std::string& word : Split(known != nullptr ? known->arguments : kFile)) command.push_back(word);
  }
  m_name = NameOf(command[0]);
  for (std::string& word : command) word = Filled(word, file.path, line);
  command[0] = program;
  m_launched = os::Launched(command);
}

std::string Editor::Fault() const {
  const std::string fault = m_launched.Fault();
  return fault.empty() ? m_fault : "The editor, " + m_name + ", " + fault + ".";
}

}  // namespace statescope::detail

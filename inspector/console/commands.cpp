#include "console/commands.hpp"

#include <charconv>
#include <climits>
#include <iomanip>
#include <iostream>

#include "analysis/story.hpp"
#include "base/strings.hpp"
#include "captures/checkpoint.hpp"
#include "captures/save.hpp"
#include "console/break_words.hpp"
#include "console/name_checks.hpp"
#include "history/labels.hpp"
#include "reports/reports.hpp"

namespace statescope::detail {
namespace {

void Say(const std::string& text) { std::cout << Printable(text) << "\n"; }

void RefuseIf(std::string_view why) {
  if (!why.empty()) throw std::runtime_error(std::string(why));
}

std::uint64_t Count(const std::vector<std::string>& words) {
  if (words.empty()) return 1;
  const std::string& text = words[0];
  int count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size() || count < 1)
    throw std::runtime_error("\"" + text + "\" is not a number from 1 to " + Grouped(INT_MAX));
  return static_cast<std::uint64_t>(count);
}

// Returns a copy of the game's History, since loading one searches it for stuck machines. That cannot be done to the
// Replica itself, which must take only the game's records.
Capture Checked(const RemoteGame& game) {
  Capture capture = ParseCapture(FileHeader(Layout::Saved) + EncodeHistory(*game.CurrentHistory()));
  capture.ending = game.EndingToSave();
  return capture;
}

}  // namespace

struct Commands::Entry {
  std::string name;
  std::string arguments;
  std::size_t fewest;
  std::size_t most;
  void (Commands::*run)(const Words&);
  std::string help;
};

const std::vector<Commands::Entry>& Commands::Table() {
  static const std::vector<Entry> table{
      {"step", "[N]", 0, 1, &Commands::Step, "Run one frame, or N"},
      {"back", "[N]", 0, 1, &Commands::Back, "Rewind, if the game has called EnableRewind"},
      {"resume", "", 0, 0, &Commands::Resume, "Run until the game stops or ends; Ctrl-C pauses"},
      {"pause", "", 0, 0, &Commands::Pause, "Stop at the end of this frame"},
      {"break", "MACHINE STATE", 2, 4, &Commands::Break, "Stop when it asks for that state; * is any machine"},
      {"delete", "[N]", 0, 1, &Commands::Delete, "Remove one breakpoint, or all of yours"},
      {"freeze", "MACHINE", 1, 1, &Commands::Freeze, "Stop a machine while the rest run"},
      {"thaw", "MACHINE", 1, 1, &Commands::Thaw, "Let it run again"},
      {"force", "MACHINE STATE", 2, 2, &Commands::Force, "Put it into a state at its next Update"},
      {"info", "", 0, 0, &Commands::Info, "Where the game is, its machines, and your breakpoints"},
      {"story", "[MACHINE]", 0, 1, &Commands::Story, "The run as sentences"},
      {"why", "MACHINE", 1, 1, &Commands::Why, "Why it is in its state, and why it has not left"},
      {"problems", "", 0, 0, &Commands::Problems, "List the problems and hints so far"},
      {"save", "FILE", 1, 1, &Commands::Save, "Save the history as a capture"},
      {"help", "", 0, 0, &Commands::Help, "Show this list"},
      {"quit", "", 0, 0, &Commands::Quit, "End a game that was started here, and let any other run on"},
  };
  return table;
}

void Commands::Run(const Words& words) {
  // These are the short forms that users know from GDB and LLDB.
  static const std::map<std::string, std::string> habits{
      {"s", "step"}, {"c", "resume"}, {"continue", "resume"}, {"b", "break"}, {"q", "quit"}};
  const auto habit =
      std::find_if(habits.begin(), habits.end(), [&](const auto& each) { return SameName(each.first, words[0]); });
  std::set<std::string> names;
  for (const Entry& entry : Table()) {
    names.insert(entry.name);
    if (!SameName(entry.name, habit != habits.end() ? habit->second : words[0])) continue;
    const Words arguments(words.begin() + 1, words.end());
    if (arguments.size() >= entry.fewest && arguments.size() <= entry.most) return (this->*entry.run)(arguments);
    const bool may_lack_quotes =
        arguments.size() > entry.most && entry.arguments.find_first_of("MF") != std::string::npos;
    throw std::runtime_error(entry.name + " takes " + (entry.most == 0 ? "nothing more" : entry.arguments) +
                             (may_lack_quotes ? "; put a name with spaces in quotes" : ""));
  }
  const Nearest nearest = FindNearest(words[0], names);
  throw std::runtime_error("no command is called " + AsWord(words[0]) + nearest.advice +
                           (nearest.is_close ? "" : ". help lists them"));
}

void Commands::RunAndStop(const Command& command) {
  m_target.Ask(command);
  m_target.AwaitStop();
}

void Commands::Step(const Words& words) {
  const std::uint64_t frames = Count(words);
  RefuseIf(m_target.LiveGame().Controls().WhyNotPause());
  RunAndStop(Command::Of(CommandKind::Step, frames));
}

void Commands::Back(const Words& words) {
  const std::uint64_t frames = Count(words);
  const RemoteGame& game = m_target.LiveGame();
  const History& history = *game.CurrentHistory();
  RefuseIf(game.Controls().WhyNotRewindTo(history, history.Frame() - frames));
  RunAndStop(Command::Of(CommandKind::StepBack, frames));
}

void Commands::Resume(const Words& /*words*/) { RunAndStop(Command::Of(CommandKind::Resume)); }

void Commands::Pause(const Words& /*words*/) {
  RefuseIf(m_target.LiveGame().Controls().WhyNotPause());
  RunAndStop(Command::Of(CommandKind::Pause));
}

void Commands::Break(const Words& words) {
  const Breakpoint breakpoint = BreakpointIn(words);
  RefuseIf(m_target.LiveGame().Controls().WhyNotPause());
  auto entry = std::find_if(m_breakpoints.begin(), m_breakpoints.end(),
                            [&](const auto& each) { return each.second.IsSame(breakpoint); });
  if (entry == m_breakpoints.end()) {
    if (m_breakpoints.size() == kMostToolBreakpoints)
      RefuseIf("the limit is " + Counted(kMostToolBreakpoints, "breakpoint"));
    entry = m_breakpoints.emplace(++m_last_number, breakpoint).first;
  }
  m_target.Ask(Command::Of(CommandKind::SetBreakpoint, breakpoint));
  m_target.AwaitObedience();
  Say("Breakpoint " + std::to_string(entry->first) + ": " + breakpoint.Description());
  if (const std::optional<NameWarning> name_warning = NameWarningFor(*m_target.Game().CurrentHistory(), breakpoint))
    Say("  It is set, though so far " +
        (name_warning->nearest.is_close ? name_warning->Text() : name_warning->fact + "."));
}

bool Commands::ReportMistypedBreakpoints() const {
  const std::shared_ptr<History> history = m_target.Latest() != nullptr ? m_target.Latest()->CurrentHistory() : nullptr;
  bool found = false;
  for (const auto& [number, breakpoint] : m_breakpoints) {
    const std::optional<NameWarning> name_warning = history ? NameWarningFor(*history, breakpoint) : std::nullopt;
    if (!name_warning) continue;
    Warn("breakpoint " + std::to_string(number) + " never stopped the game: " + name_warning->Text());
    found |= name_warning->nearest.is_close;
  }
  return found;
}

void Commands::Delete(const Words& words) {
  const std::uint64_t number = words.empty() ? 0 : Count(words);
  if (number != 0 && m_breakpoints.count(number) == 0)
    RefuseIf("there is no breakpoint " + words[0] + "; info lists them");
  const auto first = m_breakpoints.lower_bound(number);
  const auto end = number != 0 ? std::next(first) : m_breakpoints.end();
  for (auto entry = first; entry != end; ++entry)
    m_target.Ask(Command::Of(CommandKind::RemoveBreakpoint, entry->second));
  Say("Deleted " + Counted(static_cast<std::uint64_t>(std::distance(first, end)), "breakpoint") + ".");
  m_breakpoints.erase(first, end);
  if (m_target.Latest() != nullptr) m_target.AwaitObedience();
}

void Commands::AskOfEach(const std::string& name, CommandKind kind, const std::string& state, const std::string& done) {
  const RemoteGame& game = m_target.LiveGame();
  const std::shared_ptr<const History> history = game.CurrentHistory();
  const std::vector<const MachineLog*> machines = RequireLiveMachines(*history, name);
  std::vector<Command> commands;
  for (const MachineLog* machine : machines) {
    RefuseIf(game.Controls().WhyNotControl(*history, *machine,
                                           kind == CommandKind::Force ? Control::Force : Control::Freeze));
    const StateId forced = kind == CommandKind::Force ? StateCalled(*history, machine->type, state) : StateId{0};
    if (kind == CommandKind::Force) RefuseIf(game.Controls().WhyNotForce(*history, *machine, forced));
    commands.push_back(Command::For(kind, machine->id, forced));
  }
  const std::string who =
      machines.size() == 1 ? LabelOf(*history, *machines[0]) : "Each of " + Counted(machines.size(), "machine");
  for (const Command& command : commands) m_target.Ask(command);
  m_target.AwaitObedience();
  Say(who + done);
}

void Commands::Freeze(const Words& words) { AskOfEach(words[0], CommandKind::Freeze, {}, " is frozen."); }
void Commands::Thaw(const Words& words) { AskOfEach(words[0], CommandKind::Thaw, {}, " runs again."); }
void Commands::Force(const Words& words) {
  AskOfEach(words[0], CommandKind::Force, words[1], " enters " + words[1] + " at its next Update.");
}

void Commands::Info(const Words& /*words*/) {
  const RemoteGame& game = m_target.Game();
  Say(m_target.Describe());
  PrintSummary(*Checked(game).history, "Machines now:", std::cout);
  if (!m_breakpoints.empty()) std::cout << "\nBreakpoints:\n";
  for (const auto& [number, breakpoint] : m_breakpoints) {
    std::uint64_t hits = 0;
    for (const Breakpoint& each : game.breakpoints) hits += each.IsSame(breakpoint) ? each.hits : 0;
    Say("  " + std::to_string(number) + ": " + breakpoint.Description() + " (" + Counted(hits, "hit") + ")");
  }
}

void Commands::Story(const Words& words) {
  const History& history = *m_target.Game().CurrentHistory();
  const std::string text =
      StoryText(TellStory(history, words.empty() ? history.machines.InOrder() : RequireMachines(history, words[0])));
  std::cout << (text.empty() ? "Nothing has happened yet.\n" : text);
}

void Commands::Why(const Words& words) {
  const History& history = *m_target.Game().CurrentHistory();
  PrintWhy(history, RequireMachines(history, words[0]), history.Frame(), std::cout);
}

void Commands::Problems(const Words& /*words*/) { PrintProblems(Checked(m_target.Game()), std::cout, nullptr, true); }

void Commands::Save(const Words& words) {
  const RemoteGame& game = m_target.Game();
  const History& history = *game.CurrentHistory();
  RefuseIf(CaptureWriter(words[0], MayReplace::Capture).Write(history, game.EndingToSave()).Commit().message());
  Say("Saved " + words[0] + (history.is_partial ? ", which is partial: some of the run did not arrive" : ""));
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the table holds members.
void Commands::Help(const Words& /*words*/) {
  for (const Entry& entry : Table())
    std::cout << "  " << std::left << std::setw(21) << entry.name + " " + entry.arguments << entry.help << "\n";
  std::cout << kOtherBreakForms << "MACHINE is a name, a label or a type. Put a name with spaces in quotes.\n";
}

void Commands::Quit(const Words& /*words*/) { m_has_quit = true; }

}  // namespace statescope::detail

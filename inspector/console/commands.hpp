// The commands of `statescope debug`. Each waits until it has finished, and throws if it fails.
#pragma once

#include "console/target.hpp"

namespace statescope::detail {

class Commands {
 public:
  explicit Commands(Target& target) : m_target(target) {}

  void Run(const std::vector<std::string>& words);
  bool HasQuit() const { return m_has_quit; }
  // Reports breakpoints whose names look misspelt, and returns whether there were any. A breakpoint may name something
  // that is yet to appear, so this is certain only at the end of a run.
  bool ReportMistypedBreakpoints() const;

 private:
  using Words = std::vector<std::string>;
  struct Entry;
  static const std::vector<Entry>& Table();

  void Step(const Words& words);
  void Back(const Words& words);
  void Resume(const Words& words);
  void Pause(const Words& words);
  void Break(const Words& words);
  void Delete(const Words& words);
  void Freeze(const Words& words);
  void Thaw(const Words& words);
  void Force(const Words& words);
  void Info(const Words& words);
  void Story(const Words& words);
  void Why(const Words& words);
  void Problems(const Words& words);
  void Save(const Words& words);
  void Help(const Words& words);
  void Quit(const Words& words);

  void RunAndStop(const Command& command);
  void AskOfEach(const std::string& name, CommandKind kind, const std::string& state, const std::string& done);

  Target& m_target;
  std::map<std::uint64_t, Breakpoint> m_breakpoints;  // By the number that the user sees.
  std::uint64_t m_last_number = 0;
  bool m_has_quit = false;
};

}  // namespace statescope::detail

// The `statescope` command reads captures and debugs games, in a terminal or in a game's CI. This folder parses the
// arguments, reads the input and writes the exports. The analysis is in the views, and the reports' wording is in
// inspector/reports, so that the console and the viewer give the same answers.
//
// Scripts rely on the exit code: 0 means fine, 1 that something was found, and 2 an error. A check that finds nothing
// in a partial capture gives 2, since the missing part may hold a problem. An output file is replaced whole or not at
// all, and never if it is a capture. Text from a capture is escaped for each format, since it may come from anyone.
#include <CLI/CLI.hpp>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <set>

#include "analysis/story.hpp"
#include "attach/attach_flags.hpp"
#include "base/os.hpp"
#include "base/strings.hpp"
#include "chart/chart_names.hpp"
#include "cli/decimal_flag.hpp"
#include "cli/export_html.hpp"
#include "cli/export_png.hpp"
#include "cli/exports.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "console/console.hpp"
#include "history/labels.hpp"
#include "indexing/problem_finder.hpp"
#include "program/chart_file.hpp"
#include "program/utf8_main.hpp"
#include "reading/ending_text.hpp"
#include "reports/reports.hpp"
#include "reports/statistics_reports.hpp"

namespace statescope::detail {
namespace {

enum ExitCode { kFine = 0, kFound = 1, kError = 2 };

struct Arguments {
  std::string file;
  std::string other_file;
  std::vector<std::string> files;
  std::vector<std::string> charts;
  std::string machine;
  std::string type;
  FrameRange frames;
  std::optional<std::uint64_t> frame;
  std::string format;
  std::string output;
  bool bom = false;
  bool with_source = false;
  bool unfolded = false;
  bool values = false;
  bool all_hints = false;
  bool all_differences = false;
  bool has_baseline = false;
  bool ignore_timing = false;
  AttachFlags attach;
};

using Exporter = void (*)(const History&, const Folds&, std::string_view only_type, std::ostream&);

const std::map<std::string, Exporter>& Formats() {
  static const std::map<std::string, Exporter> formats{
      {"csv",
       [](const History& history, const Folds&, std::string_view, std::ostream& out) { ExportCsv(history, out); }},
      {"perfetto",
       [](const History& history, const Folds&, std::string_view, std::ostream& out) { ExportPerfetto(history, out); }},
      {"mermaid", ExportMermaid},
      {"dot", ExportDot}};
  return formats;
}

// A web page and a picture need more than a History, so they have no Exporter.
std::set<std::string> FormatNames() {
  std::set<std::string> names{"html", "png"};
  for (const auto& [name, exporter] : Formats()) names.insert(name);
  return names;
}

std::string SomeOf(const std::set<std::string_view>& names) {
  constexpr std::size_t kMostShown = 12;
  std::string text;
  std::size_t shown = 0;
  for (auto name = names.begin(); name != names.end() && shown < kMostShown; ++name)
    text.append(shown++ == 0 ? "" : ", ").append(*name);
  return names.empty() ? "none" : names.size() > kMostShown ? text + ", ..." : text;
}

std::string SomeNames(const History& history) {
  std::set<std::string_view> names;
  history.machines.All().ForEach([&](const MachineLog& machine) { names.insert(history.NameOf(machine)); });
  return SomeOf(names);
}

void RequireType(const History& history, const Arguments& arguments) {
  std::set<std::string_view> types;
  history.machines.All().ForEach(
      [&](const MachineLog& machine) { types.insert(history.names.Types()[machine.type].name); });
  const auto is_chosen = [&](std::string_view type) { return ChartKey(type) == ChartKey(arguments.type); };
  if (std::none_of(types.begin(), types.end(), is_chosen))
    throw std::runtime_error(arguments.file + ": no type is called \"" + arguments.type + "\"; it has " +
                             SomeOf(types));
}

std::vector<const MachineLog*> ChosenMachines(const History& history, const Arguments& arguments) {
  std::vector<const MachineLog*> machines = MachinesCalled(history, arguments.machine);
  if (machines.empty() && !arguments.machine.empty()) {
    throw std::runtime_error(arguments.file + ": no machine or type is called \"" + arguments.machine + "\"; it has " +
                             SomeNames(history));
  }
  return machines;
}

int TellWhy(const Arguments& arguments) {
  const Capture capture = ReadInput(arguments.file);
  const History& history = *capture.history;
  const std::uint64_t frame = arguments.frame.value_or(history.Frame());
  if (frame > history.Frame())
    throw std::runtime_error(arguments.file + ": it ends at frame " + std::to_string(history.Frame()));
  PrintWhy(history, ChosenMachines(history, arguments), frame, std::cout);
  return kFine;
}

int TellStory(const Arguments& arguments) {
  if (arguments.frames.first > arguments.frames.last) throw std::runtime_error("--from is later than --to");
  const Capture capture = ReadInput(arguments.file);
  const History& history = *capture.history;
  std::vector<StoryLine> lines =
      TellStory(history, ChosenMachines(history, arguments), {arguments.frames, !arguments.unfolded, arguments.values});
  if (capture.ending == Ending::Abrupt && arguments.frames.first <= history.Frame() &&
      arguments.frames.last >= history.Frame()) {
    lines.push_back({history.Now(), 0, "T" + Printable(DescribeEnding(capture)).substr(1)});
  }
  std::cout << StoryText(lines);
  return kFine;
}

int Export(const Arguments& arguments) {
  if (arguments.bom && arguments.format != "csv")
    throw std::runtime_error("--bom is for csv only; programs that read " + arguments.format + " do not expect one");
  if (!arguments.type.empty() && arguments.format != "mermaid" && arguments.format != "dot")
    throw std::runtime_error("--type is for mermaid and dot only");
  if (arguments.with_source && arguments.format != "html") throw std::runtime_error("--with-source is for html only");
  if (arguments.frame && arguments.format != "png") throw std::runtime_error("--frame is for png only");
  std::error_code ignored;
  if (arguments.output != "-" &&
      std::filesystem::equivalent(os::PathFromUtf8(arguments.output), os::PathFromUtf8(arguments.file), ignored))
    throw std::runtime_error(arguments.output + ": that is the capture itself; give another name");
  if (arguments.format == "html") {
    ExportHtml(arguments.file, arguments.with_source, arguments.output);
    return kFine;
  }
  const Capture capture = ReadInput(arguments.file);
  if (arguments.format == "png") {
    const std::string png = PngAt(arguments.file, *capture.history, arguments.frame.value_or(capture.history->Frame()));
    WriteOutput(arguments.output, [&](std::ostream& out) { out << png; });
    return kFine;
  }
  if (!arguments.type.empty()) RequireType(*capture.history, arguments);
  WriteOutput(arguments.output, [&](std::ostream& out) {
    if (arguments.bom) out << "\xEF\xBB\xBF";
    Formats().at(arguments.format)(*capture.history, arguments.unfolded ? Folds() : Folds(*capture.history),
                                   arguments.type, out);
  });
  return kFine;
}

// A partial capture with no findings is an error, since "fine" would mislead a CI job.
int ExitCodeFor(bool fine, bool whole) { return !fine ? kFound : whole ? kFine : kError; }

// Calls `use` with the text of each --chart. `use` returns why the chart cannot be used, or an empty string.
template <class Use>
void UseCharts(const Arguments& arguments, Use&& use) {
  for (const std::string& path : arguments.charts) {
    const ChartFile chart = ReadChartFile(path);
    if (!chart.fault.empty()) throw std::runtime_error(chart.fault);
    if (const std::string fault = use(chart.text); !fault.empty())
      throw std::runtime_error(std::string(path).append(": ").append(fault));
  }
}

void WarnOfChart(const Arguments& arguments, const std::vector<std::string>& warnings) {
  const std::string start = "warning: " + (arguments.charts.size() == 1 ? arguments.charts[0] + ": " : "the chart, ");
  for (const std::string& warning : warnings) Warn(start + warning);
}

int Check(const Arguments& arguments) {
  if (arguments.file == "-" && arguments.other_file == "-")
    throw std::runtime_error("only one of the two runs can come from standard input");
  const Capture capture = ReadInput(arguments.file);
  const Capture baseline = arguments.has_baseline ? ReadInput(arguments.other_file) : Capture();
  History& history = *capture.history;
  UseCharts(arguments, [&](const std::string& text) {
    if (baseline.history) UseChartOn(*baseline.history, text);
    return UseChartOn(history, text);
  });
  WarnOfChart(arguments, ChartWarningsOf(history));
  return ExitCodeFor(PrintProblems(capture, std::cout, baseline.history.get(), arguments.all_hints),
                     capture.fault.empty());
}

int Diff(const Arguments& arguments) {
  if (arguments.file == "-" && arguments.other_file == "-")
    throw std::runtime_error("only one of the two runs can come from standard input");
  const Capture a = ReadInput(arguments.file);
  const Capture b = ReadInput(arguments.other_file);
  const Timing timing = arguments.ignore_timing ? Timing::Ignore : Timing::Compare;
  return ExitCodeFor(PrintDiff({arguments.file, *a.history}, {arguments.other_file, *b.history},
                               {timing, arguments.values}, std::cout),
                     a.fault.empty() && b.fault.empty());
}

void RefuseSecondStandardInput(const Arguments& arguments) {
  if (std::count(arguments.files.begin(), arguments.files.end(), "-") + (arguments.file == "-" ? 1 : 0) > 1)
    throw std::runtime_error("only one run can come from standard input");
}

// One capture at a time is in memory, however many there are.
int Stats(const Arguments& arguments) {
  RefuseSecondStandardInput(arguments);
  Statistics statistics;
  for (const std::string& path : arguments.files) statistics.Add(*ReadInput(path).history);
  UseCharts(arguments, [&](const std::string& text) { return statistics.UseChart(text); });
  WarnOfChart(arguments, statistics.ChartWarnings());
  (arguments.format == "csv" ? PrintStatisticsAsCsv : PrintStatistics)(statistics, std::cout);
  if (arguments.format == "csv" && statistics.has_gaps) Warn(kNoteOnGaps);
  return kFine;
}

int Compare(const Arguments& arguments) {
  RefuseSecondStandardInput(arguments);
  Statistics run;
  run.Add(*ReadInput(arguments.file).history);
  std::vector<std::string> paths;
  std::vector<Statistics> good;
  for (const std::string& path : arguments.files) {
    // A pattern such as *.statescope matches the run itself too, and comparing it with itself would hide every
    // difference.
    std::error_code ignored;
    if (arguments.files.size() > 1 &&
        std::filesystem::equivalent(os::PathFromUtf8(path), os::PathFromUtf8(arguments.file), ignored)) {
      Warn(path + ": this is the run itself, so it does not count as a good one");
      continue;
    }
    paths.push_back(path);
    good.emplace_back().Add(*ReadInput(path).history);
  }
  PrintSurprises(FindSurprises(run, good), paths, arguments.all_differences, std::cout);
  if (const std::string caveat = CaveatOfComparison(run, good); !caveat.empty())
    std::cout << "Note: " << caveat << "\n";
  return kFine;
}

int Info(const Arguments& arguments) {
  PrintInfo(arguments.file, ReadInput(arguments.file), std::cout);
  return kFine;
}

int Debug(const Arguments& arguments) {
  const ConsoleOutcome outcome = RunConsole(arguments.attach.address, arguments.attach.game);
  if (outcome == ConsoleOutcome::Mistake) return kError;
  return outcome == ConsoleOutcome::GameCrashed ? kFound : kFine;
}

int Run(int argc, char** argv) {
  CLI::App app("Reads Statescope captures, and debugs a running game.", "statescope");
  app.footer(
      "Exit codes: 0 fine, 1 problems, a difference or a debugged game's crash, 2 an error or a partial capture.");
  app.set_version_flag("--version", "statescope " STATESCOPE_VERSION);
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return "statescope: " + Printable(error.what()) + "\nRun with --help for the commands and options.\n";
  });
  app.require_subcommand(0, 1)->ignore_case();

  Arguments arguments;
  int (*chosen)(const Arguments&) = nullptr;
  const auto command = [&](const char* name, const char* description, int (*run)(const Arguments&),
                           const char* file = "FILE") {
    CLI::App* const added = app.add_subcommand(name, description)->callback([&chosen, run] { chosen = run; });
    added->add_option(file, arguments.file, "A .statescope file, or - for standard input")->required();
    return added;
  };
  const CLI::Validator frame = DecimalFlag("a frame number");
  command("info", "Sum up a capture", Info);
  CLI::App* const story = command("story", "Tell the run as sentences", TellStory);
  story->add_option("-m,--machine", arguments.machine, "Only machines with this name, label or type");
  story->add_option("--from", arguments.frames.first, "The first frame")->transform(frame);
  story->add_option("--to", arguments.frames.last, "The last frame")->transform(frame);
  story->add_flag("--unfolded", arguments.unfolded, "Tell of every state of an animation, and of every machine");
  story->add_flag("--values", arguments.values, "Add the watched values that changed with each transition");
  CLI::App* const why = command("why", "Say why a machine is in its state, and why it has not left", TellWhy);
  why->add_option("MACHINE", arguments.machine, "A name, a label or a type")->required();
  why->add_option("--frame", arguments.frame, "At the end of this frame, and not of the last")->transform(frame);
  CLI::App* const check = command("check", "List problems, and then hints; exit 1 if there are problems", Check);
  check->add_flag("--hints", arguments.all_hints, "Give every hint, and not only the first three");
  check->add_option("--baseline", arguments.other_file, "Another capture, whose problems do not count")
      ->each([&](const std::string&) { arguments.has_baseline = true; });
  const auto take_charts = [&](CLI::App* to) {
    to->add_option("--chart", arguments.charts, "A Mermaid state diagram, or Markdown with some; it may be repeated")
        ->allow_extra_args(false);
  };
  take_charts(check);
  CLI::App* const stats = app.add_subcommand("stats", "Count states, stays and edges, and list what never happened");
  stats->callback([&chosen] { chosen = Stats; })
      ->add_option("FILE", arguments.files, "One capture or many")
      ->required();
  take_charts(stats);
  stats->add_option("-f,--format", arguments.format, "The format")
      ->transform(CLI::IsMember({"text", "csv"}, CLI::ignore_case));
  CLI::App* const compare = command("compare", "Rank how a run differs from good ones", Compare, "RUN");
  compare->add_option("GOOD", arguments.files, "Captures of good runs, which may be other playthroughs")->required();
  compare->add_flag("--all", arguments.all_differences, "Give every difference, and not only the first ten");
  CLI::App* const exporter = command("export", "Write a web page, a picture, or another program's format", Export);
  exporter->add_option("-f,--format", arguments.format, "The format")
      ->required()
      ->transform(CLI::IsMember(FormatNames(), CLI::ignore_case));
  exporter->add_option("-o,--output", arguments.output, "Write here, and not to standard output");
  exporter->add_flag("--bom", arguments.bom, "Start a CSV with a byte order mark, so that Excel reads it as UTF-8");
  exporter->add_flag("--with-source", arguments.with_source, "In a web page, carry the lines around each source link");
  exporter->add_option("--frame", arguments.frame, "For png, the latest picture at or before this frame")
      ->transform(frame);
  exporter->add_flag("--unfolded", arguments.unfolded, "In a graph, give every state of an animation a node");
  exporter->add_option("--type", arguments.type, "In a graph, draw only this type");
  CLI::App* const diff = command("diff", "Show where two runs part; exit 1 if they do", Diff, "A");
  diff->add_option("B", arguments.other_file, "The other run")->required();
  diff->add_flag("--ignore-timing", arguments.ignore_timing, "Compare only the order of each machine's states");
  diff->add_flag("--values", arguments.values, "Compare watches, notes and reasons too");
  CLI::App* const debug = app.add_subcommand("debug", "Pause, step and inspect a game; reads a command a line");
  arguments.attach.AddTo(*debug->callback([&chosen] { chosen = Debug; }));
  // For the other commands, "--" only ends the options.
  if (argc > 1 && SameName(argv[1], "debug")) argc = arguments.attach.TakeGame(argc, argv);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kFine : kError;
  }
  if (chosen == nullptr) {
    std::cerr << app.help();
    return kError;
  }
  const int code = chosen(arguments);
  if (!std::cout.flush()) throw std::runtime_error("standard output: " + std::generic_category().message(errno));
  return code;
}

}  // namespace
}  // namespace statescope::detail

namespace {

int ReportOutOfMemory() {
  std::fputs("statescope: out of memory\n", stderr);  // Warn() would allocate.
  return statescope::detail::kError;
}

// Freeing a History takes a little memory too. If that fails, it is inside a destructor, where nothing can catch it.
[[noreturn]] void OnTerminate() {
  try {
    if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
  } catch (const std::bad_alloc&) {
    std::_Exit(ReportOutOfMemory());
  } catch (const std::exception& error) {
    statescope::detail::Warn(error.what());
  }
  std::abort();
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  std::set_terminate(OnTerminate);
  try {
    return statescope::detail::RunInUtf8(statescope::detail::Run, argc, argv);
  } catch (const std::bad_alloc&) {
    return ReportOutOfMemory();
  } catch (const std::exception& error) {
    statescope::detail::Warn(error.what());
    return statescope::detail::kError;
  }
}

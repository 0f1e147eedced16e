// These calls tell Statescope about the game's design: which transitions are allowed, and which states exist.
// docs/charts.md introduces charts and statistics, and this header has the rarer rules.
#pragma once

#include <initializer_list>
#include <statescope/capture.hpp>

namespace statescope {

#if STATESCOPE_ENABLED

/// Reports each transition that this Mermaid state diagram lacks as a ProblemKind::OffChart. It judges the past too,
/// and replaces any earlier chart for the types that it names, so you can reload a chart while the game runs. If a line
/// cannot be read, nothing changes, and the message gives the line and the cause. Captures keep the game's chart. A
/// chart that only the viewer has is not sent to an attached game, and so cannot pause it.
///
/// The text is UTF-8 with any line ends. It may be up to 4 MiB, with boxes up to 40 deep.
///
/// Which type a diagram is for:
/// - A top-level box, `state Guard { ... }`, holds the states of the type Guard. Namespaces do not count.
/// - With `title: Guard` in the front matter, the whole diagram is for Guard, and its boxes are parent states. The
///   boxes are still read as types if one is named Guard, or if one is named after a type and no arrow lies outside
///   them.
/// - In Markdown every state diagram counts, and the heading above it is its title. If that is not a type's name,
///   Statescope tries each of its words, and then the headings that it lies under. It does not guess a type that the
///   file names exactly elsewhere, nor guess from the `#` title of a page with several diagrams.
///
/// What its nodes mean, beyond the table in docs/charts.md:
/// - `slide : Wall slide` gives a state a second name, unless another state has that name.
/// - `walk : LEFT` and `walk : RIGHT` make one node stand for both states. A machine may move freely between them.
/// - `RUN` stands for `RUN1`, `RUN2` and so on, unless those are drawn themselves.
/// - `Ground` with nothing in it also stands for children such as `Ground/Run`. It does not stand for a state that Push
///   puts on top of it, so give that state its own node and arrows.
/// - Each arrow into a <<choice>>, <<fork>> or <<join>> may go on along each arrow out of it.
/// - Notes, comments, styles, `direction` and `--` are ignored.
///
/// These are not judged: changes in the frame in which a machine is made, loads, forced states, muted machines, and
/// entering the current state with no manager. If SetName changes a machine's type, the new type's chart judges its
/// past.
///
/// A name that the game never used is not an error, since it may not have come up yet. You get a warning if it is close
/// to a real one, as `Patrol` is to `S_PATROL`. `check` and `stats` also warn of a diagram or box that matches no type.
STATESCOPE_API Result UseChart(Text mermaid);

/// Says that machines of `type` have these states, so that statistics can list those that never ran.
///
/// These are known without it: the states in a chart, those named by STATESCOPE_STATE, a variant's alternatives, and
/// enumerators from -16 to 255. A last enumerator that is plainly a count, such as NUM_STATES, is left out.
///
/// These are unknown until they run: a state that is named only in a template that is never instantiated, one with
/// template arguments such as S_WAIT<3>, one whose name is over 63 bytes, and the states of a Current that has a Namer.
///
/// SetName may split one class into types, such as Walker and Flyer, that each use only some of its states. So if a
/// Flyer has entered S_FLY, that state is not listed as one that Walker never entered.
STATESCOPE_API void DeclareStates(Text type, std::initializer_list<Text> states);

#else

// UseChart reports success here, so that a game that checks the result still starts in the shipping build.
STATESCOPE_INLINE Result UseChart(Text /*mermaid*/) { return {true, {}}; }
STATESCOPE_INLINE void DeclareStates(Text /*type*/, std::initializer_list<Text> /*states*/) {}

#endif

}  // namespace statescope

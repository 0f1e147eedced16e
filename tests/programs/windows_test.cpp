// The real windows, under Xvfb.
#include "programs/shell.hpp"
#include "reading/open.hpp"
#include "support/screens.hpp"
#include "views/pixels.hpp"

namespace test {
namespace {

class Windows : public Shell {
 protected:
  // The script may use the functions in drive.sh.
  std::string OnDisplay(const std::string& script, int code = 0) const {
    WriteFile(m_folder / "on_display.sh", "source '" SOURCE_FOLDER "/tests/programs/drive.sh'\n" + script + "\n");
    return Output("source '" SOURCE_FOLDER "/third_party/packages.sh'; with_virtual_display bash -e on_display.sh",
                  code);
  }
  bool IsPicture(const std::string& name) const {
    const std::string bytes = ReadFile(m_folder / name);
    return bytes.size() > 20000 && bytes.substr(1, 3) == "PNG";
  }
};

TEST_F(Windows, BothSdlRecipesRecordTheScreenTheRightWayUp) {
  if (!IsBuilt("subject_sdl2_pictures")) GTEST_SKIP() << "SDL2 is not installed";
  OnDisplay("subject_sdl2_pictures");
  const detail::Capture capture = detail::OpenCapture(m_folder / "sdl2.statescope");
  ASSERT_THAT(capture.history->pictures.All(), SizeIs(2));
  for (const auto& picture : capture.history->pictures.All()) {
    const detail::Pixels pixels = detail::PixelsOf(*picture).value();
    EXPECT_EQ(std::pair(pixels.At(0, 0), pixels.At(319, 179)), std::pair(kRed, kBlue));
  }
}

TEST_F(Windows, TheDemoRecordsItsLevelWithTheOpenGlRecipe) {
  OnDisplay("statescope-demo --autoplay --fast --frames 120 --capture demo.statescope");
  const detail::Capture capture = detail::OpenCapture(m_folder / "demo.statescope");
  const auto& pictures = capture.history->pictures.All();
  ASSERT_THAT(pictures, SizeIs(testing::Ge(4)));
  const detail::Pixels last = detail::PixelsOf(*pictures.back()).value();
  EXPECT_GT(std::set(last.colours.begin(), last.colours.end()).size(), 20U);
  EXPECT_NE(pictures.front()->bytes, pictures.back()->bytes);
}

TEST_F(Windows, PauseThenStepPassesExactlyOneFrame) {
  EXPECT_THAT(OnDisplay(R"sh(
    start_demo --autoplay
    click_full_view && click_pause
    before=$(settled_frame)
    click_step
    after=$(settled_frame)
    press Next
    echo "click $((after - before)), key $(($(settled_frame) - after))")sh"),
              HasSubstr("click 1, key 1"));
}

TEST_F(Windows, AHeldKeyReachesTheFramesThatTheOverlaySteps) {
  EXPECT_THAT(OnDisplay(R"sh(
    start_demo
    press Return
    await_state Game S_PLAY
    press Insert
    before=$(settled_frame)
    xdotool keydown Right
    click_full_view && click_step && click_step
    await_state Player S_SNEAK
    click 640 800
    xdotool keydown Shift_L
    press Next && press Next
    await_state Player S_DASH
    echo "stepped $(($(settled_frame) - before))"
    press Delete
    echo "then $(($(settled_frame) - before))")sh"),
              HasSubstr("stepped 4\nthen 14"));
}

TEST_F(Windows, AHeldKeyReachesTheFramesThatTheViewersWheelSteps) {
  EXPECT_THAT(OnDisplay(R"sh(
    start statescope-viewer --scale 1 -- statescope-demo --scale 0.5
    game_window=$(xdotool search --name 'Night Shift')
    window=$(xdotool search --name 'Statescope viewer')
    xdotool windowmove "$window" 700 0 windowfocus --sync "$game_window"
    press F1 && press Return
    await_state Game S_PLAY
    xdotool windowfocus --sync "$window"
    press space
    before=$(settled_frame)
    xdotool windowfocus --sync "$game_window" keydown Right
    readonly wheel_down=5
    click 241 55 $wheel_down && click 241 55 $wheel_down
    await_state Player S_SNEAK
    echo "stepped $(($(settled_frame) - before))")sh"),
              HasSubstr("stepped 2"));
}

TEST_F(Windows, EachStepOfTheTutorialCanBeDone) {
  const std::string text = OnDisplay("source '" SOURCE_FOLDER R"sh(/tests/programs/tutorial.sh'
    printf '#!/bin/sh\nsed -n "$1p" "$2" >opened\n' >editor && chmod +x editor
    export STATESCOPE_EDITOR='./editor {line} {file}'
    report() {
      echo "$1 at $(settled_frame)"
      case $1 in
        why) statescope why run.statescope 'Guard 3' ;;
        source) await test -s opened && cat opened ;;
        cause) click 1085 315 && click 1085 315 ;;
        live) statescope story run.statescope --from 394 ;;
        resumed) statescope story run.statescope --from 300 ;;
      esac
    }
    follow_tutorial report)sh");
  EXPECT_THAT(text, AllOf(HasSubstr("stopped at 393"), HasSubstr("why at 394"), HasSubstr("is false: 19.1572 < 10"),
                          HasSubstr("STATESCOPE_WHEN(m_sm, distance < noise.reach)")));
  EXPECT_THAT(text, testing::ContainsRegex("Guard 2 was frozen")) << "The link selected it";
  EXPECT_THAT(text, AllOf(HasSubstr("dragged at 394"), HasSubstr("live at 394"), HasSubstr("resumed at 393"),
                          HasSubstr("rewound to here from frame 394")));
}

TEST_F(Windows, ThePlayerStopsWhenAKeyIsLetGoOverTheOverlayAndTypingMovesNobody) {
  EXPECT_THAT(OnDisplay(R"sh(
    start_demo
    press Return
    await_state Game S_PLAY
    xdotool keydown Right
    await_state Player S_SNEAK
    click_full_view && click 900 122
    xdotool keyup Right
    await_state Player S_IDLE
    click 70 73
    for key in d w p; do press $key; done
    statescope story run.statescope --machine Player | grep -c 'for S_SNEAK')sh"),
              EndsWith("1\n"));
}

TEST_F(Windows, TheDemoWritesAScreenshotAndACaptureThatTheViewerShows) {
  EXPECT_THAT(OnDisplay("statescope-demo --autoplay --frames 300 --fast --story --scale 1.5 --screenshot demo.png "
                        "--capture run.statescope\n"
                        "statescope-viewer run.statescope --screenshot viewer.png"),
              HasSubstr("Guard 1 started in S_PATROL"));
  EXPECT_TRUE(IsPicture("demo.png"));
  EXPECT_TRUE(IsPicture("viewer.png"));
  EXPECT_THAT(Output("statescope-viewer --screenshot run.statescope", 2), HasSubstr("a screenshot would destroy"));
}

TEST_F(Windows, TheViewerTakesAChartAndAGoodRun) {
  Output("cp '" SOURCE_FOLDER "'/tests/captures/samples/{v2,v3-chart}-saved.statescope '" SOURCE_FOLDER
         "'/demo/game/chart.mmd .");
  OnDisplay(
      "statescope-viewer --chart chart.mmd v3-chart-saved.statescope --good v2-saved.statescope --screenshot both.png");
  EXPECT_TRUE(IsPicture("both.png"));
  EXPECT_THAT(Output("statescope-viewer v2-saved.statescope --chart no.mmd", 2), HasSubstr("no.mmd: no such file"));
  EXPECT_THAT(Output("statescope-viewer v2-saved.statescope --good chart.mmd", 2), HasSubstr("chart.mmd: "));
}

TEST_F(Windows, TheViewerPausesAndStepsAGameThatItStartedAndEndsIt) {
  EXPECT_THAT(OnDisplay(R"sh(
    start statescope-viewer --scale 1 -- subject_server 0
    window=$(xdotool search --name 'Statescope viewer')
    sleep 1
    click 177 55
    before=$(settled_frame)
    click 241 55
    after=$(settled_frame)
    click 310 55
    echo "step $((after - before)), then $(($(settled_frame) - after))"
    click 1220 55
    xdotool windowfocus --sync "$window" && press Return
    await test -e capture-*.statescope
    statescope diff capture-*.statescope run.statescope
    kill $game && wait $game
    statescope info run.statescope
    trap - EXIT)sh"),
              AllOf(HasSubstr("step 1, then 10"), HasSubstr("The runs are alike"), Not(HasSubstr("still running"))));
}

TEST_F(Windows, TheViewerStepsAllItsGames) {
  EXPECT_THAT(OnDisplay(R"sh(
    statescope-viewer --scale 1 --listen :0 >heard &
    trap 'kill $(jobs -p)' EXIT
    for name in other run; do STATESCOPE_RECORD=$name.statescope call subject_server 0; done
    await is_past 1000
    window=$(xdotool search --name 'Statescope viewer')
    click 1050 20
    both() { echo $(($(settled_frame) + $(frame other))); }
    before=$(both)
    click 1135 20
    echo "stepped $(($(both) - before))")sh"),
              HasSubstr("stepped 2"));
}

TEST_F(Windows, TheViewerTakesAKeyThatIsLetGoWithinOneFrame) {
  EXPECT_THAT(OnDisplay(R"sh(
    start statescope-viewer --scale 1 -- subject_server 0
    xdotool windowfocus --sync "$(xdotool search --name 'Statescope viewer')" sleep 1
    press space
    before=$(settled_frame)
    for _ in 1 2 3; do xdotool key --delay 0 Next sleep 0.5; done
    echo "stepped $(($(settled_frame) - before))"
    kill $game && wait $game
    trap - EXIT)sh"),
              HasSubstr("stepped 3"));
}

TEST_F(Windows, TheViewerRemembersItsLayout) {
  EXPECT_THAT(OnDisplay(R"sh(
    mkdir -p ~/.statescope
    echo '[Window][Statescope layout: step=3 ]' >~/.statescope/viewer.ini
    start statescope-viewer --scale 1 -- subject_server 0
    window=$(xdotool search --name 'Statescope viewer')
    xdotool windowfocus --sync "$window" sleep 1
    press space
    before=$(settled_frame)
    press Delete
    echo "stepped $(($(settled_frame) - before))"
    kill $game && wait $game
    cat ~/.statescope/viewer.ini
    trap - EXIT)sh"),
              AllOf(HasSubstr("stepped 3"), HasSubstr("step=3 machines=")));
}

TEST_F(Windows, TheViewerNamesAGameThatNeverAttaches) {
  EXPECT_THAT(OnDisplay("statescope-viewer --screenshot a.png -- false", 2),
              HasSubstr("false exited with code 1 without attaching"));
}

TEST_F(Windows, APluginThatDrewTheOverlayUnloadsWhileThreadsStart) {
  // Each load's overlay is never freed, since a game may draw it after its globals have gone.
  EXPECT_THAT(
      Output("ASAN_OPTIONS=detect_leaks=0 subject_overlay_host '" PROGRAM_FOLDER "/libsubject_overlay_plugin.so'"),
      EndsWith("50 unloads\n"));
}

TEST_F(Windows, BadFlagsAndFilesAreNamed) {
  EXPECT_THAT(Output("statescope-demo --bug nothing", 2), HasSubstr("lost-goto"));
  EXPECT_THAT(Output("statescope-demo --seed -1", 2), HasSubstr("not a whole number"));
  EXPECT_THAT(Output("statescope-demo --frames 0", 2), HasSubstr("at least 1"));
  EXPECT_THAT(Output("statescope-demo --scale nan", 1), HasSubstr("not a number"));
  EXPECT_THAT(Output("statescope-demo --font command.sh", 1), HasSubstr("command.sh: not a whole TrueType"));
  EXPECT_THAT(Output("DISPLAY= statescope-demo", 1), HasSubstr("cannot open an OpenGL 3.3 window"));
  EXPECT_THAT(Output("statescope-viewer command.sh --screenshot a.png", 2), HasSubstr("not a Statescope capture"));
}

TEST_F(Windows, TheMinimalExampleGoesFromIdleToEnd) {
  EXPECT_THAT(OnDisplay("start statescope-minimal; await_state Worker S_END; statescope story run.statescope"),
              HasSubstr("for S_WORK: two seconds passed"));
}

TEST_F(Windows, TheSdl2ExampleDrawsTheOverlay) {
  if (!IsBuilt("statescope-example-sdl2")) GTEST_SKIP() << "SDL2 is not installed";
  EXPECT_THAT(OnDisplay("statescope-example-sdl2 20"),
              testing::ContainsRegex("drew ([4-9][0-9]{2}|[0-9]{4,}) vertices"));
}

}  // namespace
}  // namespace test

#include "recording/c_game.h"

#include <statescope/statescope.h>
#include <stddef.h>

static const char* state_name(int64_t state) { return state == 0 ? "WALK" : state == 1 ? "BITE" : NULL; }

int c_game_exact(void) {
  const statescope_kind monsters = statescope_define_kind("Monster", state_name);
  const int line = __LINE__ + 1;
  statescope_enter(monsters, 7, 0);
  statescope_enter_because(monsters, 7, 1, "hungry");
  statescope_note(monsters, 7, "growls");
  statescope_watch(monsters, 7, "health", 9);
  statescope_watch_text(monsters, 7, "mood", "foul");
  statescope_enter_at(monsters, 8, 42, NULL, "setter.c", 3);
  statescope_set_parent(monsters, 8, monsters, 7);
  statescope_end(monsters, 7);
  statescope_enter(monsters, 7, 0);
  statescope_end_all(monsters);
  return line;
}

void c_game_polled(void) {
  const statescope_kind doors = statescope_define_kind("Door", NULL);
  const int door = 0;
  for (int frame = 0; frame < 9; ++frame) {
    statescope_begin_frame();
    statescope_observe(doors, &door, frame / 3);
    if (frame == 5) statescope_mark_loaded();
  }
}

int c_game_stepped(void) {
  int ran = 0;
  statescope_pause();
  statescope_step(2);
  for (int i = 0; i < 5; ++i) ran += statescope_begin_frame_dt(0.25);
  return ran;
}

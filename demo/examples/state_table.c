/* A game in C, with a state table and a pool that is wiped with memset. It has no ImGui, so it saves a capture.
   Usage: statescope-example-c FILE.statescope */
#include <statescope/statescope.h>
#include <stdio.h>
#include <string.h>

enum { SPAWN, WALK, ATTACK, DEAD, STATE_COUNT, POOL_SIZE = 3 };

static const struct {
  const char* name;
  int frames;
  int next;
} states[STATE_COUNT] = {{"SPAWN", 10, WALK}, {"WALK", 40, ATTACK}, {"ATTACK", 15, DEAD}, {"DEAD", 5, DEAD}};

typedef struct {
  int in_use;
  int state;
  int frames_left;
} Monster;

static Monster pool[POOL_SIZE];
static statescope_kind monsters;

static const char* state_name(int64_t state) { return states[state].name; }

static void set_state(Monster* monster, int state) {
  monster->state = state;
  monster->frames_left = states[state].frames;
  statescope_enter(monsters, monster - pool, state);
}

static void update(Monster* monster) {
  if (!monster->in_use) {
    monster->in_use = 1;
    set_state(monster, SPAWN);
  } else if (--monster->frames_left == 0 && monster->state != DEAD) {
    set_state(monster, states[monster->state].next);
  } else if (monster->frames_left == 0) {
    statescope_end(monsters, monster - pool);
    memset(monster, 0, sizeof *monster);
  }
}

int main(int argc, char** argv) {
  monsters = statescope_define_kind("Monster", state_name);
  for (int frame = 0; frame < 200; ++frame) {
    if (!statescope_begin_frame_dt(1.0 / 60)) continue;
    for (int i = 0; i < POOL_SIZE; ++i) {
      if (frame >= i * 12) update(&pool[i]);
    }
  }

  const char* path = argc > 1 ? argv[1] : "monsters.statescope";
  if (!statescope_save_capture(path)) {
    fprintf(stderr, "%s\n", statescope_last_error());
    return 1;
  }
  printf("Saved %s; open it with statescope-viewer.\n", path);
  return 0;
}

#include <statescope/statescope.h>
#include <stdio.h>

int main(void) {
  statescope_begin_frame();
  statescope_enter(statescope_define_kind("Monster", NULL), 1, 2);
  const int saved = statescope_save_capture("run.statescope");
  puts(saved ? "saved a capture" : statescope_last_error());
  return saved ? 0 : 1;
}

// Writes a pair of samples of a long run: write_long_sample SAVED CRASHED. It is long enough that format 2 compacts its
// loops, and that format 3 packs many blocks.
//
// samples/v2-long-* were written by this program, built with the headers and the library of commit 56bdda3.
#include <cstdlib>
#include <statescope/statescope.hpp>
#include <string>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const statescope::Context context({256 << 10});

  statescope::Tracker torch("Torch");
  for (int frame = 1; frame <= 60000; ++frame) {
    statescope::BeginFrame(1.0 / 60);
    if (frame == 59000 && !statescope::RecordTo(argv[2])) return 1;
    if (frame % 3 == 0)
      torch.Enter("FLAME" + std::to_string(frame / 3 % 5), frame == 4500 ? "a gust" : "", {"torch.cpp", 4});
  }
  std::_Exit(statescope::SaveCapture(argv[1]) ? 0 : 1);
}

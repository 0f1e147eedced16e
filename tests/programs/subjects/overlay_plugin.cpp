#include <statescope/inspector.hpp>

extern "C" __attribute__((visibility("default"))) void Draw() { statescope::ShowInspector(); }

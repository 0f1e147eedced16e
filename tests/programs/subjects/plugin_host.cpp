// Usage: subject_host CAPTURE PLUGIN...
#include <dlfcn.h>

#include <statescope/capture.hpp>
#include <statescope/frame.hpp>

int main(int argc, char** argv) {
  for (int i = 2; i < argc; ++i) {
    statescope::BeginFrame();
    void* const plugin = dlopen(argv[i], RTLD_NOW);
    if (plugin == nullptr) return 1;
    reinterpret_cast<void (*)()>(dlsym(plugin, "RunMod"))();
    dlclose(plugin);
    if (dlopen(argv[i], RTLD_NOW | RTLD_NOLOAD) != nullptr) return 2;  // Something keeps it from unloading.
  }
  return statescope::SaveCapture(argv[1]) ? 0 : 3;
}

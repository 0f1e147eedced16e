// What each executable or plug-in does once, as it loads and unloads.
#pragma once

#include <statescope/detail/config.h>

namespace statescope::detail {

// Each value of STATESCOPE_ENABLED calls a function that only the matching library has. A mix then fails to link, with
// an error that names the cause.
#if STATESCOPE_ENABLED
STATESCOPE_API void NeedsLibraryWithStatescopeEnabledOn() noexcept;
STATESCOPE_API void ForgetAddresses() noexcept;

struct STATESCOPE_PER_MODULE RecordingModule {
  RecordingModule() noexcept { NeedsLibraryWithStatescopeEnabledOn(); }
  // The next plug-in may reuse this one's addresses for other names.
  ~RecordingModule() { ForgetAddresses(); }
};
STATESCOPE_PER_MODULE inline const RecordingModule g_recording_module;
#else
STATESCOPE_API void NeedsLibraryWithStatescopeEnabledOff() noexcept;

struct STATESCOPE_PER_MODULE ShippingModule {
  ShippingModule() noexcept { NeedsLibraryWithStatescopeEnabledOff(); }
};
STATESCOPE_PER_MODULE inline const ShippingModule g_shipping_module;
#endif

}  // namespace statescope::detail

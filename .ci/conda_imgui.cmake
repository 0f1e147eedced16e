# conda-forge's ImGui as a plain target. Its own CMake package insists on a Vulkan SDK, which the overlay never needs.
add_library(imgui SHARED IMPORTED GLOBAL)
set_target_properties(imgui PROPERTIES
  IMPORTED_LOCATION ${IMGUI_PREFIX}/lib/libimgui.so
  INTERFACE_INCLUDE_DIRECTORIES ${IMGUI_PREFIX}/include)

include(overlay.cmake)
set(core_sources ${PROJECT_SOURCE_DIR}/core/src)
statescope_add_overlay(${STATESCOPE_ENABLED} ${CMAKE_CURRENT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR} ${core_sources})

# For our own programs and tests, which use the private headers.
add_library(statescope_internals INTERFACE)
target_include_directories(statescope_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${core_sources})
target_compile_definitions(statescope_internals INTERFACE STATESCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(statescope_internals INTERFACE statescope::core)

if(STATESCOPE_ENABLED AND (STATESCOPE_BUILD_PROGRAMS OR STATESCOPE_BUILD_TESTS))
  # For the programs that have no overlay. The overlay holds the same sources, so that a game links only that.
  file(GLOB view_sources CONFIGURE_DEPENDS views/*.cpp)
  # These programs are no game, and need no session of their own.
  list(FILTER view_sources EXCLUDE REGEX "/current_game\\.cpp$")
  add_library(statescope_views STATIC ${view_sources})
  statescope_own_code(statescope_views)
  statescope_as_one_unit(statescope_views)
  target_link_libraries(statescope_views PUBLIC statescope_internals)

  file(GLOB reading_sources CONFIGURE_DEPENDS reading/*.cpp)
  add_library(statescope_reading STATIC ${reading_sources})
  statescope_own_code(statescope_reading)
  statescope_as_one_unit(statescope_reading)
  target_link_libraries(statescope_reading PUBLIC statescope_internals)

  set(system posix)
  if(WIN32)
    set(system windows)
  endif()
  add_library(statescope_attach STATIC attach/hub.cpp attach/listening.cpp attach/remote_game.cpp
    attach/child_${system}.cpp attach/private_file_${system}.cpp)
  statescope_own_code(statescope_attach)
  statescope_as_one_unit(statescope_attach "_windows\\.cpp$")
  target_link_libraries(statescope_attach PUBLIC statescope_reading)
endif()

if(STATESCOPE_BUILD_PROGRAMS OR STATESCOPE_BUILD_DEMO)
  add_library(statescope_program STATIC program/utf8_main.cpp)
  statescope_own_code(statescope_program)
  target_link_libraries(statescope_program PRIVATE statescope_internals)
endif()

if(STATESCOPE_BUILD_PROGRAMS AND STATESCOPE_ENABLED)
  target_sources(statescope_program PRIVATE program/chart_file.cpp)
  find_package(CLI11 CONFIG REQUIRED)
  find_package(nlohmann_json CONFIG REQUIRED)
  file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp console/*.cpp reports/*.cpp)
  add_executable(statescope ${cli_sources})
  statescope_own_code(statescope)
  target_link_libraries(statescope PRIVATE statescope_attach statescope_views statescope_program
    CLI11::CLI11 nlohmann_json::nlohmann_json)
  include(cli/html.cmake)
  statescope_as_one_unit(statescope "/(export_html|terminal|launch_windows)\\.cpp$")
endif()

if(NOT STATESCOPE_GRAPHICS OR NOT (STATESCOPE_BUILD_DEMO OR (STATESCOPE_BUILD_PROGRAMS AND STATESCOPE_ENABLED)))
  return()
endif()

statescope_find_imgui(imgui)
if(NOT imgui)
  message(FATAL_ERROR "The demo and the viewer need Dear ImGui with its GLFW and OpenGL 3 backends (Debian: "
    "libimgui-dev). Install it, or set STATESCOPE_GRAPHICS=OFF to build without them.")
endif()
include(${PROJECT_SOURCE_DIR}/third_party/window.cmake)
include(${PROJECT_SOURCE_DIR}/third_party/font.cmake)
add_library(statescope_window STATIC window/window.cpp window/look.cpp)
statescope_own_code(statescope_window)
statescope_embed_font(statescope_window)
statescope_add_backends(statescope_window glfw opengl3)
target_include_directories(statescope_window PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(statescope_window PUBLIC cxx_std_17)
target_link_libraries(statescope_window PUBLIC ${imgui} glfw statescope_glad PRIVATE statescope_stb ${CMAKE_DL_LIBS})

if(STATESCOPE_BUILD_PROGRAMS AND STATESCOPE_ENABLED)
  file(GLOB viewer_sources CONFIGURE_DEPENDS viewer/*.cpp)
  add_executable(statescope-viewer WIN32 ${viewer_sources})
  statescope_own_code(statescope-viewer)
  statescope_as_one_unit(statescope-viewer "/desktop\\.cpp$")
  target_link_libraries(statescope-viewer PRIVATE statescope_attach statescope::inspector statescope_window statescope_program
    CLI11::CLI11 "$<$<BOOL:${WIN32}>:comdlg32;ole32>")
  # Microsoft's linker would start a windowed program at WinMain.
  target_link_options(statescope-viewer PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)
endif()

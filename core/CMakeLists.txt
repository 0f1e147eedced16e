# Makes core as `target`. The tests call it again, for the shipping build beside the usual one.
function(statescope_add_core target enabled)
  set(root ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  if(CMAKE_UNITY_BUILD)
    set(sources ${root}/statescope.cpp)
  elseif(enabled)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/shipping\\.cpp$")
  else()
    set(sources api/shipping.cpp api/c_frame.cpp api/warnings_api.cpp base/decimals.cpp base/strings.cpp
      base/warnings.cpp controls/pacer.cpp controls/own_clock.cpp controls/goto_now_chain.cpp)
    list(TRANSFORM sources PREPEND ${root}/src/)
  endif()

  add_library(${target} ${ARGN} ${sources})
  statescope_own_code(${target})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${root}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${root}/src)
  target_compile_features(${target} PUBLIC cxx_std_17)
  target_compile_definitions(${target} PUBLIC STATESCOPE_ENABLED=$<BOOL:${enabled}>)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  endif()
  # Unoptimised, the single file has more sections than a plain Windows object can hold.
  if(CMAKE_UNITY_BUILD AND WIN32)
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/bigobj,-Wa$<COMMA>-mbig-obj>)
  endif()
  # On the web, threads are the game's choice: they need every file rebuilt, and special headers from its server.
  if((UNIX OR MINGW) AND NOT MSVC AND NOT EMSCRIPTEN)
    target_link_libraries(${target} PUBLIC -pthread)
  endif()
  if(WIN32 AND enabled)
    target_link_libraries(${target} PRIVATE ws2_32)
  endif()
  # The overlay is compiled into the game and uses core's private classes, so a shared core exports them.
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET default WINDOWS_EXPORT_ALL_SYMBOLS ON)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT WIN32)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()

  get_target_property(type ${target} TYPE)
  if(type STREQUAL "SHARED_LIBRARY")
    target_compile_definitions(${target} PRIVATE STATESCOPE_BUILDING_SHARED INTERFACE STATESCOPE_SHARED)
    set_target_properties(${target} PROPERTIES VERSION ${statescope_VERSION} SOVERSION ${statescope_VERSION})
    # History outlives the plug-in that happened to load core first.
    target_link_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>
      $<$<BOOL:${MINGW}>:LINKER:--export-all-symbols>)
  endif()
endfunction()

statescope_add_core(statescope_core ${STATESCOPE_ENABLED})
set_target_properties(statescope_core PROPERTIES EXPORT_NAME core)
add_library(statescope::core ALIAS statescope_core)

# What C# loads: all of core, behind the binding's functions alone. It is built only when asked for by name.
if(statescope_IS_TOP_LEVEL AND STATESCOPE_ENABLED AND NOT BUILD_SHARED_LIBS)
  file(GLOB binding_sources CONFIGURE_DEPENDS binding/*.cpp)
  add_library(statescope_csharp MODULE EXCLUDE_FROM_ALL ${binding_sources})
  statescope_own_code(statescope_csharp)
  target_include_directories(statescope_csharp PRIVATE src)
  target_link_libraries(statescope_csharp PRIVATE statescope_core)
  set_target_properties(statescope_csharp PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(NOT MSVC)
    target_compile_options(statescope_csharp PRIVATE -fno-exceptions -fno-rtti)
  endif()
  # An engine brings a C++ runtime of its own, or none.
  if(WIN32)
    set_target_properties(statescope_csharp PROPERTIES PREFIX "")
    target_link_options(statescope_csharp PRIVATE $<$<BOOL:${MINGW}>:-static>)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(statescope_csharp PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL,-z,nodelete)
  endif()
endif()

# Makes the game's logic, which needs no window, as `target` on the given core.
function(statescope_add_game target core)
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/game/*.cpp)
  add_library(${target} STATIC ${sources})
  statescope_own_code(${target})
  target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  target_link_libraries(${target} PUBLIC ${core})
endfunction()

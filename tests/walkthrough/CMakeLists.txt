if(NOT TARGET walkthrough_core)
    return()
endif()
set(example "${PROJECT_SOURCE_DIR}/examples/walkthrough")

vrc_add_test(maze test_maze.c)
target_link_libraries(test_maze PRIVATE walkthrough_core)
vrc_add_fuzzer(maze ../fuzz/fuzz_maze.c SEEDS "${example}/*.maze" seeds/*.maze LIBRARIES walkthrough_core)

vrc_add_test(snow test_snow.c "${example}/snow.c")
target_link_libraries(test_snow PRIVATE walkthrough_core)

include(../window/window.cmake)
vrc_add_window_test(walkthrough_keys test_keys.py walkthrough)
vrc_add_window_test(walkthrough_pictures test_pictures.py walkthrough $<TARGET_EXISTS:vrcollide_import>)
vrc_add_window_test(walkthrough_runs test_runs.py walkthrough)

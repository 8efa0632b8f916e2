# The part that needs no window, which its tests link too.
add_library(walkthrough_core STATIC maze.c maze_generate.c maze_read.c)
vrc_set_options(walkthrough_core)
target_include_directories(walkthrough_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(walkthrough_core PUBLIC example_util)

find_package(Threads)
if(NOT CMAKE_USE_PTHREADS_INIT)
    message(STATUS "The walkthrough is left out: it needs POSIX threads")
    return()
endif()
vrc_add_example(walkthrough
    command_line.c debug_draw.c draw.c fly_camera.c level.c level_maze.c level_world.c loading.c main.c
    modes.c narrow.c plan.c platforms.c player.c pointer.c snow.c step.c tour.c viewpoint.c weather.c)
if(TARGET walkthrough)
    target_link_libraries(walkthrough PRIVATE walkthrough_core Threads::Threads)
endif()

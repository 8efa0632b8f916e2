# The game without its window, which the tests play too.
add_library(labyrinth_game STATIC autoplay.c board.c game.c route.c terrain.c ../common/geometry.c)
vrc_set_options(labyrinth_game)
target_include_directories(labyrinth_game PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(labyrinth_game PUBLIC example_util)

vrc_add_example(labyrinth main.c textures.c toy.c view.c)
if(TARGET labyrinth)
    target_link_libraries(labyrinth PRIVATE labyrinth_game vrcollide)
endif()

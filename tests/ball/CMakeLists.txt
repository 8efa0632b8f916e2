foreach(topic rolling bouncing confinement movers game_movers one_way state interface)
    vrc_add_test(ball_${topic} test_${topic}.c ball_fixture.c)
endforeach()
target_compile_definitions(test_ball_state PRIVATE FROZEN_STATE="${CMAKE_CURRENT_SOURCE_DIR}/rolling.state")

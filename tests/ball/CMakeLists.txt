foreach(topic rolling bouncing confinement movers game_movers interface)
    vrc_add_test(ball_${topic} test_${topic}.c ball_fixture.c)
endforeach()

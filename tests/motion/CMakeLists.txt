foreach(topic screw history move_clock local_scene)
    vrc_add_test(motion_${topic} test_${topic}.c)
endforeach()

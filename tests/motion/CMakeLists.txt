foreach(topic screw history local_scene)
    vrc_add_test(motion_${topic} test_${topic}.c)
endforeach()

foreach(topic create bvh rays ray_cases leaks extremes)
    vrc_add_test(mesh_${topic} test_${topic}.c)
endforeach()

foreach(topic create bvh rays ray_cases batches splits leaks extremes)
    vrc_add_test(mesh_${topic} test_${topic}.c)
endforeach()
target_link_libraries(test_mesh_splits PRIVATE test_scene_fixture)

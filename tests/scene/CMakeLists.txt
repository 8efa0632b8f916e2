add_library(test_scene_fixture STATIC scene_fixture.c query_set.c)
vrc_set_options(test_scene_fixture)
target_link_libraries(test_scene_fixture PUBLIC test_support)

set(topics edits movements rays sweeps sliding overlaps lists cases fans seams bad_input many_instances
    instance_options touching)
find_package(Threads)
if(CMAKE_USE_PTHREADS_INIT)
    list(APPEND topics threads)
endif()

foreach(topic IN LISTS topics)
    vrc_add_test(scene_${topic} test_${topic}.c)
    target_link_libraries(test_scene_${topic} PRIVATE test_scene_fixture)
endforeach()

set_tests_properties(scene_many_instances PROPERTIES LABELS slow)
if(CMAKE_USE_PTHREADS_INIT)
    target_link_libraries(test_scene_threads PRIVATE Threads::Threads)
    set_tests_properties(scene_threads PROPERTIES LABELS threads)
endif()

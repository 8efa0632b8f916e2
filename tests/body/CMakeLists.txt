set(skeletons "${PROJECT_SOURCE_DIR}/examples/rally/skeletons")

add_library(body_fixture STATIC body_fixture.c)
vrc_set_options(body_fixture)
target_link_libraries(body_fixture PUBLIC test_support)
target_compile_definitions(body_fixture PUBLIC SKELETONS="${skeletons}")

foreach(topic laws collisions together movers riding crushing solids one_way rollback state text refusals)
    vrc_add_test(body_${topic} test_${topic}.c)
    target_link_libraries(test_body_${topic} PRIVATE body_fixture)
endforeach()
target_compile_definitions(test_body_state PRIVATE FROZEN_STATE="${CMAKE_CURRENT_SOURCE_DIR}/tied.state")
target_sources(test_body_state PRIVATE saved_system.c)

vrc_add_fuzzer(motion_state ../fuzz/fuzz_motion_state.c saved_system.c
               SEEDS "${CMAKE_CURRENT_SOURCE_DIR}/*.state" "${CMAKE_CURRENT_SOURCE_DIR}/../ball/*.state")
vrc_add_fuzzer(skeleton ../fuzz/fuzz_skeleton.c SEEDS "${skeletons}/*.skeleton" "${CMAKE_CURRENT_SOURCE_DIR}/*.skeleton")

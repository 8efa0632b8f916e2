add_library(walker_support STATIC brute_force.c random_walk.c walker_fixture.c)
vrc_set_options(walker_support)
target_link_libraries(walker_support PUBLIC test_support)

foreach(name walls steps slopes platforms depenetration headset interface rough_terrain levels)
    vrc_add_test(walker_${name} test_${name}.c)
    target_link_libraries(test_walker_${name} PRIVATE walker_support)
endforeach()

if(TARGET vrcollide_import AND VRC_IFC_HOUSE)
    vrc_add_test(walker_house test_house.c)
    target_compile_definitions(test_walker_house PRIVATE HOUSE_FILE="${VRC_IFC_HOUSE}")
    target_link_libraries(test_walker_house PRIVATE walker_support vrcollide_import_static)
    set_tests_properties(walker_house PROPERTIES LABELS slow)
endif()

vrc_add_fuzzer(walker_state ../fuzz/fuzz_walker_state.c SEEDS *.state)

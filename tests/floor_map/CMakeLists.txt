foreach(name reach regions interface)
    vrc_add_test(floor_map_${name} test_${name}.c site.c)
endforeach()
set_tests_properties(floor_map_reach PROPERTIES LABELS slow)

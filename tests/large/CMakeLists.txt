# Each test_NAME.c is a test. The other sources are shared by all of them.
vrc_glob(sources RELATIVE *.c)
list(FILTER sources EXCLUDE REGEX "^test_")
add_library(test_large_support STATIC ${sources})
vrc_set_options(test_large_support)
target_compile_definitions(test_large_support PUBLIC SAVED_MESHES="${CMAKE_CURRENT_SOURCE_DIR}/files")
target_link_libraries(test_large_support PUBLIC test_scene_fixture)

vrc_glob(tests RELATIVE test_*.c)
foreach(file ${tests})
    string(REGEX REPLACE "^test_(.*)\\.c$" "\\1" name ${file})
    vrc_add_test(large_${name} ${file})
    target_link_libraries(test_large_${name} PRIVATE test_large_support)
endforeach()

vrc_add_fuzzer(saved_mesh ../fuzz/fuzz_saved_mesh.c SEEDS files/*.vrcmesh LIBRARIES test_large_support)

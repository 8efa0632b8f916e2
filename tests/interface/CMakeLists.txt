vrc_add_test(descriptors test_descriptors.c)

# CMake writes these, so the test does not depend on how it would spell their names to the system itself.
set(folder "${CMAKE_CURRENT_BINARY_DIR}/Größe 日本")
file(WRITE "${folder}/пол🏠.x" "xof 0303txt 0032 Mesh { 3; -1;0;-1;, 0;0;1;, 1;0;-1;; 1; 3;0,1,2;; }\n")
file(WRITE "${folder}/café.world" "world 1\nmodel floor пол🏠.x\nobject floor\n")
file(WRITE "${folder}/σώμα.skeleton" "skeleton 1\nparticle head 0 1 0\n")
vrc_add_test(paths test_paths.c)

vrc_find_python(python pycparser)
if(python)
    vrc_glob(headers "${PROJECT_SOURCE_DIR}/include/vrcollide/*.h")
    add_custom_command(OUTPUT calls.inc DEPENDS write_calls.py valid_args.h ${headers} VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E env "CC=${CMAKE_C_COMPILER}" "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support"
            "${python}" -B "${CMAKE_CURRENT_SOURCE_DIR}/write_calls.py" calls.inc)
    add_custom_target(public_calls DEPENDS calls.inc)
    vrc_add_test(bad_arguments test_bad_arguments.c valid_args.c)
    add_dependencies(test_bad_arguments public_calls)
    if(NOT MSVC)
        target_compile_options(test_bad_arguments PRIVATE -O0) # The generated calls take a minute to optimise.
    endif()
    target_include_directories(test_bad_arguments PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
    set(Python3_EXECUTABLE "${python}")
    vrc_add_script_test(write_calls test_write_calls.py)
else()
    message(WARNING "The test bad_arguments is skipped: no Python has pycparser (tests/run installs it)")
    vrc_add_skipped_test(bad_arguments "no Python has pycparser")
endif()

vrc_add_script_test(headers test_headers.py)
vrc_add_script_test(layers test_layers.py)
vrc_add_script_test(symbols test_symbols.py $<TARGET_FILE:vrcollide_static> ${shared_libraries})

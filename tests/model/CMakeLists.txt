add_library(test_models STATIC models.c invariants.c text.c)
vrc_set_options(test_models)
target_link_libraries(test_models PUBLIC test_support)
target_compile_definitions(test_models PUBLIC SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/files")

foreach(name content corpus corruption files floats limits polygons quirks syntax)
    vrc_add_test(model_${name} test_${name}.c)
    target_link_libraries(test_model_${name} PRIVATE test_models)
endforeach()
find_package(ZLIB REQUIRED)
target_link_libraries(test_model_limits PRIVATE ZLIB::ZLIB)

# A locale with a decimal comma, made here because few machines have one installed.
find_program(LOCALEDEF localedef)
if(LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE AND NOT CMAKE_CROSSCOMPILING)
    set(locale "${CMAKE_CURRENT_BINARY_DIR}/de_DE")
    add_custom_command(OUTPUT "${locale}/LC_NUMERIC"
        COMMAND "${LOCALEDEF}" -i de_DE -f ISO-8859-1 "${locale}" VERBATIM)
    target_sources(test_model_files PRIVATE "${locale}/LC_NUMERIC")
    set_tests_properties(model_files PROPERTIES ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}")
endif()

if(TARGET example_util)
    vrc_add_test(model_texture_paths test_texture_paths.c)
    target_link_libraries(test_model_texture_paths PRIVATE test_models example_util)
endif()
if(TARGET inspect)
    vrc_add_script_test(model_examples test_examples.py $<TARGET_FILE:minimal> $<TARGET_FILE:inspect>)
endif()

vrc_add_fuzzer(model ../fuzz/fuzz_model.c invariants.c SEEDS files/*.x files/*.vec)

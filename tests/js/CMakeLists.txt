# The npm package. `npm ci` in lib/js and here installs the tools. Without them the tests are skipped.
if(CMAKE_CROSSCOMPILING OR NOT UNIX)
    return()
endif()

add_executable(js_native_walk native_walk.c)
vrc_set_options(js_native_walk)
target_link_libraries(js_native_walk PRIVATE vrcollide_static)

set(run "${CMAKE_CURRENT_SOURCE_DIR}/run.sh")
add_test(NAME js_build COMMAND bash "${run}" --build)
set_tests_properties(js_build PROPERTIES FIXTURES_SETUP js_package SKIP_RETURN_CODE 77 TIMEOUT 900 LABELS javascript)

vrc_glob(tests RELATIVE *.test.js)
foreach(file IN LISTS tests)
    string(REPLACE ".test.js" "" name "js_${file}")
    add_test(NAME ${name} COMMAND bash "${run}" ${file})
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED js_package SKIP_RETURN_CODE 77 TIMEOUT 300
        LABELS javascript ENVIRONMENT "VRC_NATIVE_WALK=$<TARGET_FILE:js_native_walk>")
endforeach()

if(EMSCRIPTEN)
    include(support/emscripten.cmake)
else()
    find_path(CMOCKA_INCLUDE_DIR cmocka.h)
    find_library(CMOCKA_LIBRARY cmocka)
endif()
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
    message(STATUS "The tests are left out: cmocka was not found (tests/run installs it)")
    return()
endif()
find_package(Python3 3.9 COMPONENTS Interpreter)

# vrc_find_python(VARIABLE MODULE) finds an interpreter that can import a module, or leaves VARIABLE empty.
# A virtual environment or pyenv does not see the system's modules, so the system's Python is tried too.
function(vrc_find_python variable module)
    set(${variable} "" PARENT_SCOPE)
    foreach(python IN ITEMS ${Python3_EXECUTABLE} /usr/local/bin/python3 /usr/bin/python3)
        execute_process(COMMAND "${python}" -c "import ${module}" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
        if(status EQUAL 0)
            set(${variable} "${python}" PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

# vrc_add_skipped_test(NAME REASON) lists a test that cannot run here as skipped.
function(vrc_add_skipped_test name reason)
    add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "skipped: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped: ")
endfunction()

# vrc_add_test(NAME SOURCES...) builds test_NAME against the static library and its private headers.
# A test that exits with TEST_SKIPPED is reported as skipped.
function(vrc_add_test name)
    add_executable(test_${name} ${ARGN})
    vrc_set_options(test_${name})
    target_link_libraries(test_${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

# vrc_add_script_test(NAME SCRIPT ARGUMENTS...) runs a Python script that checks this machine's build or
# the sources. It has the label `tooling`, and the compiler and CMake in its environment.
# The interpreter is Python3_EXECUTABLE.
function(vrc_add_script_test name script)
    if(NOT Python3_FOUND OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
        return()
    endif()
    add_test(NAME ${name} COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 LABELS tooling ENVIRONMENT
        "CC=${CMAKE_C_COMPILER};CMAKE=${CMAKE_COMMAND};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endfunction()

# The shared libraries, for the scripts that link or inspect them.
set(shared_libraries $<TARGET_FILE:vrcollide>)
if(TARGET vrcollide_import)
    list(APPEND shared_libraries $<TARGET_FILE:vrcollide_import>)
endif()

vrc_add_subdirectories(support fuzz)

if(NOT VRC_BUILD_EXAMPLES)
    return()
endif()

# Each example runs on every system, and under the sanitizers. The script checks what they print.
foreach(name IN ITEMS ball lift platformer ragdoll raycasts rollback threads)
    if(TARGET ${name})
        add_test(NAME example_${name} COMMAND ${name})
        set_tests_properties(example_${name} PROPERTIES TIMEOUT 300 ENVIRONMENT_MODIFICATION
            "PATH=path_list_prepend:$<TARGET_FILE_DIR:vrcollide>")
    endif()
endforeach()
if(TARGET threads)
    set_tests_properties(example_threads PROPERTIES LABELS threads)
endif()

vrc_add_script_test(examples test_examples.py $<TARGET_FILE_DIR:vrcollide>)

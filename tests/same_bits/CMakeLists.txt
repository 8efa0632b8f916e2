vrc_glob(sources *.c)
vrc_add_test(same_bits ${sources})

# The other tests link the static library, and on Windows nothing else would try the shared one.
if(WIN32)
    vrc_glob(soup ../support/soup*.c ../support/check.c)
    add_executable(test_same_bits_dll ${sources} ${soup})
    vrc_set_options(test_same_bits_dll)
    target_include_directories(test_same_bits_dll PRIVATE
        $<TARGET_PROPERTY:test_support,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(test_same_bits_dll PRIVATE vrcollide "${CMOCKA_LIBRARY}")
    add_test(NAME same_bits_dll COMMAND test_same_bits_dll)
endif()

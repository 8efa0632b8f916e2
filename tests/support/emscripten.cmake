# How the tests are built for Node.js.
if(NOT "scalar" IN_LIST VRC_WASM_KERNELS)
    message(FATAL_ERROR "The tests compare kernels: set VRC_WASM_KERNELS to \"simd128;scalar\"")
endif()
set(CMAKE_DISABLE_FIND_PACKAGE_Threads ON)

add_library(cmocka_stand_in STATIC support/cmocka/cmocka.c)
vrc_set_options(cmocka_stand_in)
set(CMOCKA_INCLUDE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/support/cmocka")
set(CMOCKA_LIBRARY cmocka_stand_in)

# The tests read the host's files. Emscripten 3.1.6 cannot load a separate .wasm file in Node.js 18 or later.
add_link_options(-sSTRICT -sNODERAWFS -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sEXIT_RUNTIME -sSINGLE_FILE
    -sINCOMING_MODULE_JS_API=preRun
    "--pre-js=${CMAKE_CURRENT_SOURCE_DIR}/support/environment.js")

# Some tests have large local arrays, and -O1 links quickly because it does not run Binaryen. same_bits is linked
# as a user's program is: optimised, and with Emscripten's default stack, whose overflow stops it.
if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 3.1.27) # Before that, the default was 5 MB.
    set(large_stack -sSTACK_SIZE=4MB)
endif()
set(is_same_bits "$<STREQUAL:$<TARGET_PROPERTY:NAME>,test_same_bits>")
add_link_options("$<IF:${is_same_bits},-sSTACK_OVERFLOW_CHECK=2,-O1;${large_stack}>")

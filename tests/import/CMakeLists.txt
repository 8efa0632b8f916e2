if(NOT TARGET vrcollide_import_static)
    return()
endif()
find_package(Threads REQUIRED)
find_path(VRC_ASSIMP_MODELS OBJ/spider.obj PATH_SUFFIXES share/assimp/models DOC "The folder of assimp-testmodels")

add_library(test_imports STATIC imports.c)
vrc_set_options(test_imports)
target_link_libraries(test_imports PUBLIC test_models vrcollide_import_static Threads::Threads)
target_compile_definitions(test_imports PUBLIC FILES="${CMAKE_CURRENT_SOURCE_DIR}/files"
    ASSIMP_MODELS="${VRC_ASSIMP_MODELS}")

# test_NAME.c becomes the test import_NAME, which runs in a folder of its own.
vrc_glob(sources RELATIVE test_*.c)
foreach(source IN LISTS sources)
    string(REGEX REPLACE "^test_(.*)\\.c$" "import_\\1" name "${source}")
    vrc_add_test(${name} ${source})
    target_link_libraries(test_${name} PRIVATE test_imports)
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    set_tests_properties(${name} PROPERTIES WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}")
endforeach()
target_include_directories(test_import_peer SYSTEM PRIVATE "${ASSIMP_INCLUDE_DIR}")
target_link_libraries(test_import_peer PRIVATE "${ASSIMP_LIBRARY}")

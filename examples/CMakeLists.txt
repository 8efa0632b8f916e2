set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# Installs an example as bin/vrcollide-NAME, and all in its folder but the C sources as its data.
# CMake can rename only a plain copy, so the built program already carries the installed search path.
function(install_example name)
    vrc_installed_rpath("${CMAKE_INSTALL_FULL_BINDIR}" rpath)
    set_target_properties(${name} PROPERTIES BUILD_RPATH "${rpath}" BUILD_RPATH_USE_ORIGIN ON)
    install(PROGRAMS $<TARGET_FILE:${name}> TYPE BIN RENAME vrcollide-${name}${CMAKE_EXECUTABLE_SUFFIX})

    set(not_data "\\.[ch]$|CMakeLists\\.txt$|__pycache__")
    vrc_glob(data RECURSE RELATIVE ${name}/*)
    list(FILTER data EXCLUDE REGEX "${not_data}")
    if(data)
        install(DIRECTORY ${name} DESTINATION "${CMAKE_INSTALL_DATADIR}/vrcollide" USE_SOURCE_PERMISSIONS
                REGEX "${not_data}" EXCLUDE)
    endif()
endfunction()

# The library takes paths in UTF-8. This manifest makes Windows 10 (1903) and later use UTF-8 for a program's
# arguments and for its other file calls too.
function(use_utf8_code_page name)
    if(MSVC)
        target_sources(${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/common/utf8.manifest")
    else()
        target_sources(${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/common/utf8.rc")
    endif()
endfunction()
if(WIN32)
    enable_language(RC)
endif()

# An example that is one file, main.c, and needs only the library.
function(add_one_file_example name)
    add_executable(${name} main.c)
    vrc_set_options(${name})
    target_link_libraries(${name} PRIVATE vrcollide)
endfunction()

# An example is built as build/examples/NAME, so its folder cannot have a build folder of that name.
vrc_glob(lists RELATIVE */CMakeLists.txt)
list(TRANSFORM lists REPLACE "/CMakeLists.txt$" "")
if("common" IN_LIST lists)
    list(REMOVE_ITEM lists common)
    list(PREPEND lists common)
endif()
foreach(folder IN LISTS lists)
    add_subdirectory(${folder} ${folder}.dir)
    set(type "")
    if(TARGET ${folder})
        get_target_property(type ${folder} TYPE)
    endif()
    if(type STREQUAL "EXECUTABLE" AND WIN32)
        use_utf8_code_page(${folder})
    endif()
    if(type STREQUAL "EXECUTABLE" AND VRC_INSTALL)
        install_example(${folder})
    endif()
endforeach()

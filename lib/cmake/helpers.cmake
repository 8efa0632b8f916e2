# Gives a target the project's language level, warnings and floating-point rules.
function(vrc_set_options target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 /fp:precise $<$<BOOL:${VRC_WARNINGS_AS_ERRORS}>:/WX>)
        # /fp:precise contracts in clang-cl, and in MSVC before 2022, which has only a pragma against it.
        target_compile_options(${target} PRIVATE "/FI${PROJECT_SOURCE_DIR}/lib/core/floating_point.h"
            $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        # core/floating_point.h gives the reasons. These come after a parent project's flags and undo them. The
        # group is needed because CMake drops a single option that the parent has already given. The first
        # keeps Clang from warning that -fno-fast-math overrides a parent's -ffp-contract=fast.
        target_compile_options(${target} PRIVATE
            $<$<C_COMPILER_ID:Clang,AppleClang>:-ffp-contract=off>
            "SHELL:-fno-fast-math -ffp-contract=off -fno-math-errno"
            -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2
            "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
            $<$<BOOL:${VRC_WARNINGS_AS_ERRORS}>:-Werror>)
        # GCC 12's vectoriser of straight-line code drops the rounding from (double)(float)x, and can fuse in
        # spite of -ffp-contract=off.
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-tree-slp-vectorize>)
        target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L)
    endif()
    if(EMSCRIPTEN AND "simd128" IN_LIST VRC_WASM_KERNELS)
        # The vectoriser of straight-line code in Emscripten 3.1.6 changes results too.
        target_compile_options(${target} PRIVATE -msimd128 -fno-slp-vectorize)
    endif()
endfunction()

# vrc_glob(VARIABLE [RECURSE] [RELATIVE] PATTERNS...) is file(GLOB) for a source folder with any name, such as
# "game [old]". RELATIVE gives the paths from the current source folder.
function(vrc_glob variable)
    cmake_parse_arguments(PARSE_ARGV 1 arg "RECURSE;RELATIVE" "" "")
    set(mode GLOB)
    if(arg_RECURSE)
        set(mode GLOB_RECURSE)
    endif()
    string(REGEX REPLACE "([[*?])" "[\\1]" root "${PROJECT_SOURCE_DIR}")
    set(all "")
    foreach(pattern IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH pattern NORMALIZE)
        cmake_path(RELATIVE_PATH pattern BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        if(arg_RELATIVE)
            file(${mode} found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${pattern}")
        else()
            file(${mode} found CONFIGURE_DEPENDS "${root}/${pattern}")
        endif()
        list(APPEND all ${found})
    endforeach()
    set(${variable} "${all}" PARENT_SCOPE)
endfunction()

# Adds the named folders first, then every other folder here that has a CMakeLists.txt.
function(vrc_add_subdirectories)
    vrc_glob(lists RELATIVE */CMakeLists.txt)
    list(TRANSFORM lists REPLACE "/CMakeLists.txt$" "")
    set(folders ${ARGN} ${lists})
    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        if(folder IN_LIST lists)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()

# Gives the run-time search path by which a file installed in `folder` finds our shared libraries,
# wherever the installed tree is moved.
function(vrc_installed_rpath folder out)
    file(RELATIVE_PATH to_lib "${folder}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set(origin "$ORIGIN")
    if(APPLE)
        set(origin "@loader_path")
    endif()
    set(${out} "${origin}/${to_lib}" PARENT_SCOPE)
endfunction()

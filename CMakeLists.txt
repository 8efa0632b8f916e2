cmake_minimum_required(VERSION 3.21)
project(vrcollide VERSION 1.1.0 LANGUAGES C
        DESCRIPTION "Fast, watertight collision queries on triangle scenes")

# Under Emscripten the default is the library alone, without zlib, which Emscripten does not include.
set(build_all ${PROJECT_IS_TOP_LEVEL})
set(use_zlib ON)
if(EMSCRIPTEN)
    set(build_all OFF)
    set(use_zlib OFF)
    set(VRC_WASM_KERNELS simd128 CACHE STRING "The kernels to build: simd128, scalar, or both as a list")
endif()

option(VRC_BUILD_TESTS "Build the tests" ${build_all})
option(VRC_BUILD_EXAMPLES "Build the examples" ${build_all})
option(VRC_BUILD_BENCH "Build the benchmarks" ${build_all})
option(VRC_BUILD_IMPORT "Build libvrcollide-import where its dependencies are found" ${build_all})
option(VRC_USE_ZLIB "Read compressed .x files, with zlib" ${use_zlib})
option(VRC_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(VRC_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)
set(VRC_X_FILES "${PROJECT_SOURCE_DIR}/../shared/x" CACHE PATH
    "Folder of public .x files; the tests that read it are skipped where it is absent")
set(VRC_LEVELS "${PROJECT_SOURCE_DIR}/../shared/levels" CACHE PATH
    "Folder of real levels; without it their tests are skipped, and the benchmarks use made scenes")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_C_FLAGS MATCHES "(^| )[-/]O")
    # The parent has chosen no optimisation level, and without one the library is about ten times slower.
    # Options of this folder do not reach the parent's targets.
    add_compile_options("SHELL:${CMAKE_C_FLAGS_RELEASE}")
endif()

# Sources reuse the names of static functions, and each kernel has its own flags.
set(CMAKE_UNITY_BUILD OFF)

include(GNUInstallDirs)
include(lib/cmake/helpers.cmake)

add_subdirectory(lib)
if(VRC_BUILD_TESTS)
    enable_testing()
endif()
if(VRC_BUILD_EXAMPLES OR VRC_BUILD_BENCH)
    find_path(POPT_INCLUDE_DIR popt.h)
    find_library(POPT_LIBRARY popt)
    if(POPT_INCLUDE_DIR AND POPT_LIBRARY AND NOT TARGET popt::popt)
        add_library(popt::popt INTERFACE IMPORTED)
        target_include_directories(popt::popt INTERFACE "${POPT_INCLUDE_DIR}")
        target_link_libraries(popt::popt INTERFACE "${POPT_LIBRARY}")
    endif()
endif()
if(VRC_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(VRC_BUILD_BENCH OR VRC_BUILD_TESTS)
    find_file(VRC_IFC_HOUSE AC14-FZK-Haus.ifc PATH_SUFFIXES share/assimp/models/IFC
              DOC "The house of assimp-testmodels")
endif()
if(VRC_BUILD_BENCH)
    add_subdirectory(bench)
endif()
if(VRC_BUILD_TESTS)
    add_subdirectory(tests)
endif()
if(VRC_INSTALL AND PROJECT_IS_TOP_LEVEL)
    include(lib/cmake/package.cmake)
endif()

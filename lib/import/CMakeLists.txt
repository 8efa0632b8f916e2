include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
    message(STATUS "libvrcollide-import is left out: no C++ compiler was found (install g++)")
    return()
endif()
enable_language(CXX)

set(include_folders "")
set(libraries "")
# find_dependency_files(NAME HEADER DEBIAN_PACKAGE LIBRARY_NAMES...) leaves the library out if NAME is absent.
macro(find_dependency_files name header package)
    find_path(${name}_INCLUDE_DIR ${header})
    if(${ARGC} GREATER 3)
        find_library(${name}_LIBRARY NAMES ${ARGN})
        list(APPEND libraries "${${name}_LIBRARY}")
    endif()
    if(NOT ${name}_INCLUDE_DIR OR (${ARGC} GREATER 3 AND NOT ${name}_LIBRARY))
        message(STATUS "libvrcollide-import is left out: ${header} or its library was not found (install ${package})")
        return()
    endif()
    list(APPEND include_folders "${${name}_INCLUDE_DIR}")
endmacro()
find_dependency_files(ASSIMP assimp/cimport.h libassimp-dev assimp assimp-vc143-mt assimp-vc142-mt)
find_dependency_files(TINYGLTF tiny_gltf.h libtinygltf-dev tinygltf)
find_dependency_files(RAPIDJSON rapidjson/document.h rapidjson-dev)
find_dependency_files(MESHOPTIMIZER meshoptimizer.h libmeshoptimizer-dev meshoptimizer)
find_dependency_files(DRACO draco/compression/decode.h libdraco-dev draco)
find_package(Threads REQUIRED)

# The static and the shared library are made of the same objects.
vrc_glob(sources RECURSE *.c *.cpp)
list(FILTER sources EXCLUDE REGEX "assimp/program(_path.c|/[^/]*)$")
list(REMOVE_ITEM libraries "${ASSIMP_LIBRARY}") # assimp/CMakeLists.txt builds those sources, and links Assimp.
add_library(vrcollide_import_objects OBJECT ${sources})
vrc_set_options(vrcollide_import_objects)
set_target_properties(vrcollide_import_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_compile_definitions(vrcollide_import_objects PRIVATE VRC_BUILDING_IMPORT_DLL)
target_include_directories(vrcollide_import_objects PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/lib")
target_include_directories(vrcollide_import_objects SYSTEM PRIVATE ${include_folders})

# The code that builds a model is not exported, so the shared library takes a private copy of it.
add_library(vrcollide_import SHARED $<TARGET_OBJECTS:vrcollide_import_objects>)
target_link_libraries(vrcollide_import PUBLIC vrcollide PRIVATE vrcollide_static ${libraries} Threads::Threads)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Hidden visibility does not reach the instances of the C++ library's templates.
    target_link_options(vrcollide_import PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
        LINKER:--exclude-libs,ALL)
endif()
set_target_properties(vrcollide_import PROPERTIES OUTPUT_NAME vrcollide-import
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(vrcollide::import ALIAS vrcollide_import)

# For this project's own programs that link the static library. It is not installed. They are linked as C, so
# it names the C++ runtime.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+")
add_library(vrcollide_import_static STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:vrcollide_import_objects>)
target_link_libraries(vrcollide_import_static PUBLIC vrcollide_static PRIVATE ${libraries} Threads::Threads ${cxx_runtime})

add_subdirectory(assimp)

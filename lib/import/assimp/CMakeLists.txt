# Assimp runs in the program vrcollide-assimp, which stands beside the shared library.
add_executable(vrcollide_assimp program/channel.cpp program/collada.cpp program/dxf_parse.cpp
    program/dxf_rewrite.cpp program/fbx.cpp program/files.cpp program/limits.cpp program/main.cpp
    program/materials.cpp program/meshes.cpp program/nodes.cpp program/origin.cpp program/ply_parse.cpp
    program/ply_rewrite.cpp program/stl.cpp program/text.cpp)
vrc_set_options(vrcollide_assimp)
set_target_properties(vrcollide_assimp PROPERTIES OUTPUT_NAME vrcollide-assimp
    RUNTIME_OUTPUT_DIRECTORY "$<TARGET_FILE_DIR:vrcollide_import>"
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_include_directories(vrcollide_assimp PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/lib")
target_include_directories(vrcollide_assimp SYSTEM PRIVATE "${ASSIMP_INCLUDE_DIR}")
target_link_libraries(vrcollide_assimp PRIVATE "${ASSIMP_LIBRARY}")

foreach(library vrcollide_import vrcollide_import_static)
    target_sources(${library} PRIVATE program_path.c)
    vrc_set_options(${library})
    set_target_properties(${library} PROPERTIES C_VISIBILITY_PRESET hidden)
    target_include_directories(${library} PRIVATE "${PROJECT_SOURCE_DIR}/lib")
    add_dependencies(${library} vrcollide_assimp)
endforeach()
target_link_libraries(vrcollide_import PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(vrcollide_import_static PRIVATE ASSIMP_PROGRAM_PATH="$<TARGET_FILE:vrcollide_assimp>")

if(VRC_INSTALL)
    install(TARGETS vrcollide_assimp DESTINATION "$<IF:$<BOOL:${WIN32}>,${CMAKE_INSTALL_BINDIR},${CMAKE_INSTALL_LIBDIR}>")
endif()

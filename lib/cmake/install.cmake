# Installs the headers, the libraries, and the files by which CMake and pkg-config find them.
# No installed file holds the prefix, so an installed tree can be moved.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/vrcollide")

# Each library has an export file of its own, so that a user needs only what their choice needs.
function(install_library target)
    install(TARGETS ${target} EXPORT ${target})
    install(EXPORT ${target} NAMESPACE vrcollide:: FILE ${target}-targets.cmake DESTINATION "${package_dir}")
endfunction()

function(install_pkg_config name)
    file(RELATIVE_PATH to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
    string(REGEX REPLACE "/$" "" to_prefix "${to_prefix}")
    file(RELATIVE_PATH to_lib "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    file(RELATIVE_PATH to_include "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/vrcollide" TYPE INCLUDE PATTERN import.h EXCLUDE)
install_library(vrcollide)
install_library(vrcollide_static)
set(libs "")
set(private_libs "")
if(VRC_USE_ZLIB AND EMSCRIPTEN)
    set(libs " -lz") # The only library is static.
elseif(VRC_USE_ZLIB)
    set(private_libs " -lz")
endif()
install_pkg_config(vrcollide)

if(TARGET vrcollide_import)
    vrc_installed_rpath("${CMAKE_INSTALL_FULL_LIBDIR}" rpath)
    set_target_properties(vrcollide_import PROPERTIES EXPORT_NAME import INSTALL_RPATH "${rpath}")
    install(FILES "${PROJECT_SOURCE_DIR}/include/vrcollide/import.h"
            DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/vrcollide")
    install_library(vrcollide_import)
    install_pkg_config(vrcollide-import)
endif()

write_basic_package_version_file(vrcollide-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/vrcollide-config.cmake.in vrcollide-config.cmake @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/vrcollide-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/vrcollide-config-version.cmake"
        DESTINATION "${package_dir}")

install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/vrcollide")
install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/vrcollide" OPTIONAL)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/vrcollide"
        PATTERN Doxyfile EXCLUDE)

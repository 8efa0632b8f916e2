# What `cpack` makes: a tarball, and on Debian and its relatives a .deb.
set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_VENDOR "libvrcollide")
string(TOLOWER "vrcollide-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
string(CONCAT CPACK_PACKAGE_DESCRIPTION
    "A C library that casts rays, sweeps shapes and moves walkers, balls and\n"
    "ragdolls through triangle meshes, with its headers and examples.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/__pycache__/" "/node_modules/" "/dist/" "/lib/js/build/"
    "/\\.[a-z_]*cache/" "^${PROJECT_SOURCE_DIR}/build")

find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
    set(CPACK_DEBIAN_PACKAGE_NAME libvrcollide)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_MAINTAINER "libvrcollide" CACHE STRING "The Maintainer field of the .deb")
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # What no binary names: zlib for static linking, OpenGL that GLFW loads, Python for skeleton scripts.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "zlib1g-dev, libgl1, python3")
endif()

include(CPack)

# Finds cglm, as cglm_include_dir, and zlib.
if(VRC_USE_ZLIB)
    find_package(ZLIB)
    if(NOT ZLIB_FOUND)
        message(FATAL_ERROR "zlib was not found: install zlib1g-dev, "
                            "or set VRC_USE_ZLIB=OFF for a library that refuses compressed .x files")
    endif()
endif()

find_path(CGLM_INCLUDE_DIR cglm/cglm.h)
if(CMAKE_CROSSCOMPILING)
    # cglm is only headers, so the host's serve any target.
    find_path(CGLM_INCLUDE_DIR cglm/cglm.h PATHS /usr/local/include /usr/include /opt/homebrew/include
              NO_CMAKE_FIND_ROOT_PATH)
endif()
if(NOT CGLM_INCLUDE_DIR)
    message(FATAL_ERROR "cglm's headers were not found: install libcglm-dev, or set CGLM_INCLUDE_DIR")
endif()

set(cglm_include_dir "${CGLM_INCLUDE_DIR}")
if(CMAKE_CROSSCOMPILING)
    # A folder that holds nothing else keeps the host's other headers out of the build.
    set(cglm_include_dir "${CMAKE_CURRENT_BINARY_DIR}/cglm-include")
    file(COPY "${CGLM_INCLUDE_DIR}/cglm/" DESTINATION "${cglm_include_dir}/cglm" NO_SOURCE_PERMISSIONS)
endif()

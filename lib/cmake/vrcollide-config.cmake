# find_package(vrcollide [COMPONENTS static import]) defines:
#   vrcollide::vrcollide         the shared library
#   vrcollide::vrcollide_static  the static library, where zlib is found (component "static")
#   vrcollide::import            the reader of other formats, where it was built (component "import")
include("${CMAKE_CURRENT_LIST_DIR}/vrcollide-targets.cmake")

find_package(ZLIB QUIET)
set(vrcollide_static_FOUND ${ZLIB_FOUND})
if(vrcollide_static_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/vrcollide_static-targets.cmake")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/vrcollide_import-targets.cmake" OPTIONAL
        RESULT_VARIABLE vrcollide_import_FOUND)

foreach(vrcollide_component IN LISTS vrcollide_FIND_COMPONENTS)
    if(vrcollide_FIND_REQUIRED_${vrcollide_component} AND NOT vrcollide_${vrcollide_component}_FOUND)
        set(vrcollide_FOUND FALSE)
        string(CONCAT vrcollide_NOT_FOUND_MESSAGE "The component \"${vrcollide_component}\" is missing. "
            "\"static\" needs zlib's development files, and \"import\" a vrcollide built with libvrcollide-import.")
    endif()
endforeach()
unset(vrcollide_component)

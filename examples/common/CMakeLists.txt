# The part that needs no window, which tests of an example's file format link too.
add_library(example_util STATIC grid_text.c output_file.c paths.c util.c)
vrc_set_options(example_util)
target_include_directories(example_util PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(example_util PRIVATE _XOPEN_SOURCE=700)

# vrc_add_example(NAME SOURCES...) builds an example that opens a window, where that can be done.
# Ask if(TARGET NAME) before doing more with it.
function(vrc_add_example name)
    if(TARGET example_common)
        add_executable(${name} ${ARGN})
        vrc_set_options(${name})
        target_link_libraries(${name} PRIVATE example_common)
    endif()
endfunction()

if(NOT TARGET popt::popt)
    message(STATUS "The examples with options are left out: they need popt (examples/run installs it)")
    return()
endif()
add_library(example_options STATIC
    building.c building_ground.c building_options.c building_parts.c building_size.c building_start.c
    landing.c model_file.c options.c section.c)
vrc_set_options(example_options)
target_link_libraries(example_options PUBLIC example_util vrcollide popt::popt)
if(TARGET vrcollide_import)
    target_link_libraries(example_options PRIVATE vrcollide_import)
    target_compile_definitions(example_options PRIVATE HAS_IMPORT)
endif()

find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
find_library(STB_LIBRARY stb)
if(STB_INCLUDE_DIR)
    if(NOT STB_LIBRARY)
        file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb_image.h>\n#include <stb_image_write.h>\n")
        add_library(example_stb STATIC "${CMAKE_CURRENT_BINARY_DIR}/stb.c")
        target_include_directories(example_stb SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
        target_compile_definitions(example_stb PRIVATE STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
        set(STB_LIBRARY example_stb)
    endif()
    target_link_libraries(example_options PUBLIC "${STB_LIBRARY}")
    target_include_directories(example_options SYSTEM PUBLIC "${STB_INCLUDE_DIR}")
    target_compile_definitions(example_options PRIVATE HAS_STB)
endif()

find_package(glfw3 3.3 QUIET)
find_program(GLAD_PROGRAM glad)
if(GLAD_PROGRAM)
    # glad 1 has the same name and other options. Neither prints its version, but only glad 2 has --merge.
    execute_process(COMMAND "${GLAD_PROGRAM}" --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
    if(NOT glad_help MATCHES "--merge")
        message(STATUS "${GLAD_PROGRAM} is not glad 2 (`pipx install glad2` installs that)")
        unset(GLAD_PROGRAM CACHE)
        set(GLAD_PROGRAM "")
    endif()
endif()
if(NOT glfw3_FOUND OR NOT GLAD_PROGRAM OR NOT STB_INCLUDE_DIR)
    message(STATUS "The examples with a window are left out: they need GLFW 3.3, glad 2 and stb "
                   "(examples/run installs them)")
    return()
endif()

set(glad "${CMAKE_CURRENT_BINARY_DIR}/glad")
add_custom_command(OUTPUT "${glad}/src/gl.c" "${glad}/include/glad/gl.h" VERBATIM
    COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=3.3 --extensions= --out-path "${glad}" c)
add_library(example_packages STATIC "${glad}/src/gl.c")
target_include_directories(example_packages SYSTEM PUBLIC "${glad}/include")
target_link_libraries(example_packages PUBLIC glfw)

add_library(example_common STATIC
    ambient_occlusion.c draw_list.c glass.c model_materials.c visibility.c
    app.c camera.c culling.c geometry.c gl.c gpu_mesh.c gpu_model.c input.c overlay.c
    render_target.c renderer.c screenshot.c shaders.c shadow.c shapes.c texture.c world_view.c)
vrc_set_options(example_common)
file(RELATIVE_PATH installed_data "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/vrcollide")
target_compile_definitions(example_common PRIVATE
    INSTALLED_DATA="${installed_data}" SOURCE_DATA="${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(example_common PUBLIC example_options example_packages)

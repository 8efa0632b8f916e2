include(../window/window.cmake)

set(rally_folder "${PROJECT_SOURCE_DIR}/examples/rally")
vrc_add_script_test(skeleton_kit test_skeleton_kit.py "${rally_folder}")
vrc_add_window_test(rally test_rally.py rally "${rally_folder}")
set_property(TEST rally APPEND PROPERTY LABELS slow)

if(TARGET example_util)
    vrc_add_test(rally_seat test_seat.c "${rally_folder}/seat.c" "${rally_folder}/vehicle.c")
    target_link_libraries(test_rally_seat PRIVATE example_util)
    target_include_directories(test_rally_seat PRIVATE "${rally_folder}")
    target_compile_definitions(test_rally_seat PRIVATE HUMAN="${rally_folder}/skeletons/human.skeleton")
endif()

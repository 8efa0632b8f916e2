include(../window/window.cmake)
vrc_add_window_test(renderer_interiors test_interiors.py walkthrough $<TARGET_EXISTS:vrcollide_import>)

# Each test_NAME.c here is a program of its own.
vrc_glob(sources RELATIVE test_*.c)
foreach(source ${sources})
    string(REGEX REPLACE "^test_(.*)\\.c$" "shape_\\1" name ${source})
    vrc_add_test(${name} ${source})
endforeach()

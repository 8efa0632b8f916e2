vrc_add_test(core test_core.c)
vrc_add_test(lexer test_lexer.c)

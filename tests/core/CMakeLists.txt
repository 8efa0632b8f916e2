vrc_add_test(contraction test_contraction.c)
vrc_add_test(core test_core.c)
vrc_add_test(lexer test_lexer.c)

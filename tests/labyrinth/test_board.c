/* The board reader. */
#include "boards.h"

#include <stdlib.h>

static void reads_a_board_however_it_was_typed(void **state)
{
    (void)state;
    const char *const texts[] = {
        "120\n314\n",
        "  1 2 0\n  3 1 4\n",
        "1,2,0,\n,,\n3, 1, 4\n",
        "1;2;0\n3\t1\t4\n",
        "# Caf\303\251 9\n120 # 5 more\n314\t#\n",
        "\357\273\277120  \r\n \t\r\n314\t",
        "My board\n========\n120\n314\n",
        "Level 12 (2 x 3), 2026-01-31\n\n120\n#111\n314 // home\n",
        "A,B,C\n\"1\",\"2\",\"0\"\n3,1,4\n",
        "1.0,2.00,0.0\n3.0 1. 4\n",
        "\302\240\302\240120\n3\342\200\25714\302\240\n",
        ",,1,2,0\n,,3,1,4\n",
        "Level 101\n120\n314\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        board b = board_from(texts[i]);
        assert_int_equal(b.columns, 3);
        assert_int_equal(b.rows, 2);
        assert_memory_equal(b.cells, "\1\2\0\3\1\4", 6);
        assert_true(b.start.column == 0 && b.start.row == 1 && b.has_goal);
        board_free(&b);
    }
}

static void the_start_and_the_goal_are_optional(void **state)
{
    (void)state;
    board b = board_from("202\n011\n111\n");
    assert_true(b.start.column == 1 && b.start.row == 1);
    assert_false(b.has_goal);
    board_free(&b);
}

static void check_refused(const char *text, const char *message)
{
    board b;
    grid_error error;
    assert_false(board_parse(text, strlen(text), &b, &error));
    assert_contains(error.message, message);
}

static void errors_give_line_and_column(void **state)
{
    (void)state;
    check_refused("111\n11\n", "line 2, column 3: this row has 2 cells, but the first has 3");
    check_refused("111\r\n\r\n1 1 1 1\r\n", "line 3, column 7: this row is longer than the first");
    check_refused("111\n151\n", "line 2, column 2: '5'");
    check_refused("\357\273\2771%s\n", "line 1, column 2: '%'");
    check_refused("11\033\n", "line 1, column 3: the byte 0x1B");
    check_refused("#\n131\n113\n", "line 3, column 3: a second start; the first is at line 2, column 2");
    check_refused("", "no cells");
    check_refused("Title\n# 111\n\n", "no cells");
    check_refused("024\n", "no start");
}

static void a_damaged_row_is_neither_a_title_nor_a_comment(void **state)
{
    (void)state;
    check_refused("S11G\n1111\n", "line 1, column 1: 'S'");
    check_refused("1abc1\n11111\n", "line 1, column 2: 'a'");
    check_refused("NaN,1,1,2\n1,1,1,1\n", "line 1, column 1: 'N'");
    check_refused("111\nThe end\n", "line 2, column 1: 'T'");
    check_refused("11#\n11#\n", "line 1, column 3: '#'");
    check_refused("#11\n114\n", "line 1, column 1: '#'");
    check_refused("1,1,1\n#,1,4\n", "line 2, column 1: '#'");
    check_refused("#DIV/0!,1,1\n1,1,1\n", "line 1, column 1: '#'");
    check_refused("1,1,1\n#N/A,1,1\n", "line 2, column 1: '#'");
}

static void refuses_what_is_past_its_limits(void **state)
{
    (void)state;
    char *text = allocate(2 * BOARD_MAX_SIDE + 2, 1);
    memset(text, '1', BOARD_MAX_SIDE);
    board b = board_from(text);
    assert_int_equal(b.columns, BOARD_MAX_SIDE);
    board_free(&b);

    memset(text, '1', 2 * BOARD_MAX_SIDE + 1);
    check_refused(text, "line 1, column 10001: a board may have up to 10000 cells");
    for (int row = 0; row < BOARD_MAX_SIDE; row++) text[2 * row + 1] = '\n';
    check_refused(text, "line 10001, column 1: a board may have up to 10000 cells");
    free(text);
}

static void no_cell_is_dropped_in_silence(void **state)
{
    (void)state;
    check_refused("311 <- start here\n114\n", "line 1, column 5: this line has both a row");
    check_refused("Title\nfirst row: 31111\n11114\n", "line 2, column 1: this line has both a row");
    check_refused("3,,1\n1,,4\n", "line 1, column 2: a field is empty");
    check_refused("3\t1\t\n\t1\t4\n", "line 2, column 1: a field is empty");
    check_refused("3,0;1,0\n1,0;4,0\n", "decimal commas");
    check_refused("3.5,1\n", "line 1, column 2: '.'");
    check_refused("31.0\n", "line 1, column 3: '.'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_a_board_however_it_was_typed),
        cmocka_unit_test(the_start_and_the_goal_are_optional),
        cmocka_unit_test(errors_give_line_and_column),
        cmocka_unit_test(a_damaged_row_is_neither_a_title_nor_a_comment),
        cmocka_unit_test(refuses_what_is_past_its_limits),
        cmocka_unit_test(no_cell_is_dropped_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "core/lexer.h"
#include "support/check.h"

#include <string.h>

static vrc_error error;

static vrc_lexer lexer_for(const char *text)
{
    vrc_lexer lexer;
    vrc_lexer_open(&lexer, text, strlen(text), "a.txt", &error);
    return lexer;
}

static void line_ends_spaces_and_case_give_the_same_tokens(void **state)
{
    (void)state;
    const char *texts[] = {
        "one \"t #o\"\n\nthree",
        "\xef\xbb\xbfONE\t\"t #o\"  \r\n \t\r\nThree\r\n\x1a",
        "one\xc2\xa0\"t #o\"# \"\r// two\rthree //",
        "\xe3\x80\x80one\xe2\x80\x8b \xe2\x80\x9ct #o\xe2\x80\x9d\n\nthree\xe2\x80\xaf",
        "one \xe2\x80\x9et #o\xe2\x80\x9c\n\nthree",
        "one \xe2\x80\x98t #o\xe2\x80\x99\n\nthree",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        vrc_lexer lexer = lexer_for(texts[i]);
        assert_true(lexer.next.starts_line && vrc_lexer_accept(&lexer, "one"));
        assert_false(vrc_lexer_accept(&lexer, "t #o"));
        assert_int_equal(vrc_token_compare(vrc_lexer_name(&lexer, "a name"), vrc_token_from("T #O")), 0);
        assert_false(vrc_lexer_line_continues(&lexer));
        assert_int_equal(lexer.next.line, 3);
        assert_true(vrc_lexer_accept(&lexer, "three"));
        assert_null(vrc_lexer_advance(&lexer).text);
        assert_ok(lexer.status);
    }
}

static void numbers_are_read_as_people_type_them(void **state)
{
    (void)state;
    vrc_lexer lexer = lexer_for("+1, -.5,\n2.E3 4294967295 0xFf 010");
    assert_near(vrc_lexer_number(&lexer), 1, 0);
    assert_near(vrc_lexer_number(&lexer), -0.5, 0);
    assert_near(vrc_lexer_number(&lexer), 2000, 0);
    assert_int_equal(vrc_lexer_uint32(&lexer), UINT32_MAX);
    assert_int_equal(vrc_lexer_uint32(&lexer), 255);
    assert_int_equal(vrc_lexer_uint32(&lexer), 10);
    assert_ok(lexer.status);
}

static void the_first_failure_names_the_file_line_and_cause(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"x\n1,5 1", "a.txt: line 2: '1,5' holds a comma"},
        {"x 2m", "a.txt: line 1: '2m' is not a number"},
        {"x 1e39", "'1e39' is too large"},
        {"x %s%n", "expected a number after 'x', but found '%s%n'"},
        {"x\nnan", "line 1: expected a number after 'x', but the line ends"},
        {"x 1 4294967296", "is too large"},
        {"x 1 -1", "'-1' is not a whole number"},
        {"x 1\r\r\"open\n\"", "line 3: a double quote is not closed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_lexer lexer = lexer_for(cases[i][0]);
        vrc_lexer_advance(&lexer);
        vrc_lexer_number(&lexer);
        assert_int_equal(vrc_lexer_uint32(&lexer), 0);
        assert_int_equal(lexer.status, VRC_ERROR_FORMAT);
        assert_contains(error.message, cases[i][1]);
        assert_null(lexer.next.text);
    }
    vrc_lexer lexer;
    vrc_lexer_open(&lexer, "\xff\xfew\0o\0", 6, NULL, &error);
    assert_contains(error.message, "UTF-16");
}

static void a_title_may_come_before_the_version_but_no_statement(void **state)
{
    (void)state;
    const char *const statements[] = {"wall", NULL};
    const struct {
        const char *text;
        uint32_t version;
        vrc_status status;
    } cases[] = {{"Plan 2", 2, VRC_OK},
                 {"My plan 7\nPlan of a \"house\nplan\n=====\nplan 1.0", 1, VRC_OK},
                 {"plan 3", 0, VRC_ERROR_UNSUPPORTED},
                 {"plan 1.5", 0, VRC_ERROR_FORMAT},
                 {"wall\nplan 1", 0, VRC_ERROR_FORMAT},
                 {"", 0, VRC_ERROR_FORMAT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_lexer lexer = lexer_for(cases[i].text);
        assert_int_equal(vrc_lexer_version(&lexer, "plan", 2, statements), cases[i].version);
        assert_int_equal(lexer.status, cases[i].status);
    }
}

static void a_word_keeps_the_marks_inside_it(void **state)
{
    (void)state;
    const char *words[] = {"a\xe3\x80\x80z", "\xe2\x80\x99tis", "\xe2\x80\x9cq\xe2\x80\x9d.x"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_true(vrc_token_is(lexer_for(words[i]).next, words[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_spaces_and_case_give_the_same_tokens),
        cmocka_unit_test(numbers_are_read_as_people_type_them),
        cmocka_unit_test(the_first_failure_names_the_file_line_and_cause),
        cmocka_unit_test(a_title_may_come_before_the_version_but_no_statement),
        cmocka_unit_test(a_word_keeps_the_marks_inside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

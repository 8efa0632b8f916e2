#include "cmocka.h"

#include <fnmatch.h>
#include <setjmp.h>
#include <stdlib.h>

static const char *filter = "*";
static jmp_buf skipped;

void cmocka_set_test_filter(const char *pattern) { filter = pattern ? pattern : "*"; }

void skip(void) { longjmp(skipped, 1); }

void cmocka_fail(const char *file, int line)
{
    print_error("%s:%d: failed\n", file, line);
    exit(EXIT_FAILURE);
}

void cmocka_check_range(uintmax_t value, uintmax_t low, uintmax_t high, const char *file, int line)
{
    if (value >= low && value <= high) return;
    print_error("%ju is outside [%ju, %ju]\n", value, low, high);
    cmocka_fail(file, line);
}

void cmocka_check_equal(uintmax_t a, uintmax_t b, const char *file, int line)
{
    cmocka_check_range(a, b, b, file, line);
}

static void run_test(const struct CMUnitTest *test, void **state)
{
    puts(test->name);
    if (test->setup) assert_int_equal(test->setup(state), 0);
    if (setjmp(skipped) == 0)
        test->test_func(state);
    else
        puts("skipped");
    if (test->teardown) assert_int_equal(test->teardown(state), 0);
}

int cmocka_run(const struct CMUnitTest *tests, size_t count, cmocka_fixture *setup, cmocka_fixture *teardown)
{
    void *group_state = NULL;
    if (setup) assert_int_equal(setup(&group_state), 0);
    for (size_t i = 0; i < count; i++) {
        void *state = group_state ? group_state : tests[i].initial_state;
        if (fnmatch(filter, tests[i].name, 0) == 0) run_test(&tests[i], &state);
    }
    if (teardown) assert_int_equal(teardown(&group_state), 0);
    return 0;
}

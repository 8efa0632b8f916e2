/* A stand-in for the part of cmocka that the tests use. It serves under Emscripten, for which cmocka is not
 * packaged. The first failure ends the program. */
#ifndef TESTS_SUPPORT_CMOCKA_H
#define TESTS_SUPPORT_CMOCKA_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int cmocka_fixture(void **state);

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **state);
    cmocka_fixture *setup, *teardown;
    void *initial_state;
};

#define cmocka_unit_test(test)                                                                               \
    {                                                                                                        \
#test, test, NULL, NULL, NULL                                                                        \
    }
#define cmocka_unit_test_prestate(test, state)                                                               \
    {                                                                                                        \
#test, test, NULL, NULL, state                                                                       \
    }
#define cmocka_unit_test_setup_teardown(test, setup, teardown)                                               \
    {                                                                                                        \
#test, test, setup, teardown, NULL                                                                   \
    }
#define cmocka_run_group_tests(tests, setup, teardown)                                                       \
    cmocka_run(tests, sizeof(tests) / sizeof *(tests), setup, teardown)
#define cmocka_run_group_tests_name(name, ...) (puts(name), cmocka_run_group_tests(__VA_ARGS__))

#define test_calloc calloc
#define test_free free
#define test_malloc malloc
#define print_message(...) printf(__VA_ARGS__)
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define _fail(file, line) cmocka_fail(file, line) /* NOLINT(bugprone-reserved-identifier): cmocka's name. */
#define fail() _fail(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), fail())

#define assert_true(condition) ((condition) ? (void)0 : fail_msg("%s is false", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_ptr_not_equal(a, b) assert_true((const void *)(a) != (const void *)(b))
#define assert_in_range(value, low, high)                                                                    \
    cmocka_check_range((uintmax_t)(value), (uintmax_t)(low), (uintmax_t)(high), __FILE__, __LINE__)
#define assert_int_equal(a, b) cmocka_check_equal((uintmax_t)(a), (uintmax_t)(b), __FILE__, __LINE__)
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)

int cmocka_run(const struct CMUnitTest *tests, size_t count, cmocka_fixture *setup, cmocka_fixture *teardown);
void cmocka_set_test_filter(const char *pattern);
void cmocka_check_range(uintmax_t value, uintmax_t low, uintmax_t high, const char *file, int line);
void cmocka_check_equal(uintmax_t a, uintmax_t b, const char *file, int line);
_Noreturn void cmocka_fail(const char *file, int line);
_Noreturn void skip(void);

#endif

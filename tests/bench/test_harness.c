/* The harness must notice a peer that answers differently. */
#include "harness/comparison.h"
#include "support/check.h"

#include <math.h>

#define QUERY_COUNT 100

/* The first `count` answers are `value`, and the rest are 1. */
typedef struct mistakes {
    const char *name;
    size_t count;
    answer value;
} mistakes;

static mistakes peer;

static void answer_queries(const void *target, const void *queries, size_t count, answer *answers)
{
    (void)queries;
    const mistakes *wrong = target;
    for (size_t i = 0; i < count; i++) answers[i] = i < wrong->count ? wrong->value : 1;
}

static void run_comparison(bench *b)
{
    static const mistakes none = {BENCH_OURS, 0, 0};
    comparison c = {.scene = "scene",
                    .variant = "variant",
                    .unit = "answers",
                    .count = QUERY_COUNT,
                    .tolerance = 0.1,
                    .allowed_fraction = 0.02};
    comparison_add_solver(&c, none.name, answer_queries, &none, NULL);
    comparison_add_solver(&c, peer.name, answer_queries, &peer, NULL);
    comparison_run(b, &c);
}

static int exit_status_with(mistakes wrong)
{
    const bench_case only = {"case", "a comparison", run_comparison};
    peer = wrong;
    return bench_main(2, (char *[]){"test", "--quick", NULL}, "", &only, 1);
}

static void small_or_rare_differences_pass(void **state)
{
    (void)state;
    assert_int_equal(exit_status_with((mistakes){"peer", QUERY_COUNT, 1.05f}), 0);
    assert_int_equal(exit_status_with((mistakes){"peer", 2, MISS}), 0);
}

static void others_fail(void **state)
{
    (void)state;
    assert_int_equal(exit_status_with((mistakes){"peer", 3, 1.2f}), 1);
    assert_int_equal(exit_status_with((mistakes){"peer", 3, MISS}), 1);
    assert_int_equal(exit_status_with((mistakes){"peer", 3, NAN}), 1);
    assert_int_equal(exit_status_with((mistakes){BENCH_OURS "-again", 1, 1.000001f}), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(small_or_rare_differences_pass),
                                       cmocka_unit_test(others_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

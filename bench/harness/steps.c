#include "harness/steps.h"

#include "harness/run.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#define DEFAULT_ROUNDS 3

enum { MEAN, PERCENTILE, WORST, STATISTIC_COUNT };

static double microseconds_since(clockid_t clock, struct timespec start)
{
    struct timespec end;
    clock_gettime(clock, &end);
    return 1e6 * (double)(end.tv_sec - start.tv_sec) + 1e-3 * (double)(end.tv_nsec - start.tv_nsec);
}

/* The elapsed time is the more exact for a short step. The CPU time is less if the step was preempted. */
static double time_step(const simulation *s, size_t step)
{
    struct timespec cpu_start, start;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu_start);
    clock_gettime(CLOCK_MONOTONIC, &start);
    s->step(s->context, step);
    const double elapsed = microseconds_since(CLOCK_MONOTONIC, start);
    return fmax(fmin(elapsed, microseconds_since(CLOCK_PROCESS_CPUTIME_ID, cpu_start)), 1e-3);
}

static void time_steps(const simulation *s, size_t count, bool is_first_round, double *least)
{
    for (size_t step = 0; step < count; step++) {
        s->prepare(s->context, step);
        const double time = time_step(s, step);
        if (is_first_round || time < least[step]) least[step] = time;
    }
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The percentile is by nearest rank, so it is the worst of fewer than 1,000 steps. */
static void summarise(double *times, size_t count, double out[STATISTIC_COUNT])
{
    qsort(times, count, sizeof *times, compare_times);
    out[MEAN] = 0;
    for (size_t i = 0; i < count; i++) out[MEAN] += times[i] / (double)count;
    out[PERCENTILE] = times[count - 1 - count / 1000];
    out[WORST] = times[count - 1];
}

void step_comparison_run(bench *b, const step_comparison *c)
{
    static const char *const suffixes[STATISTIC_COUNT] = {"", "-p99.9", "-worst"};
    size_t count = 0;
    while (count < MAX_CANDIDATES && c->simulations[count].name) count++;
    const unsigned rounds =
        b->options.rounds ? b->options.rounds : (unsigned)bench_size(b, DEFAULT_ROUNDS, 1);
    double *times = bench_allocate(count * c->step_count, sizeof *times);
    for (unsigned round = 0; round < rounds; round++) {
        report_progress(c->scene, c->variant, round + 1, rounds);
        for (size_t i = 0; i < count; i++)
            time_steps(&c->simulations[i], c->step_count, round == 0, times + i * c->step_count);
    }

    double statistics[MAX_CANDIDATES][STATISTIC_COUNT];
    for (size_t i = 0; i < count; i++) summarise(times + i * c->step_count, c->step_count, statistics[i]);
    for (size_t k = 0; k < STATISTIC_COUNT; k++)
        for (size_t i = 0; i < count; i++) {
            char name[32];
            snprintf(name, sizeof name, "%s%s", c->simulations[i].name, suffixes[k]);
            report_row(b, &(row){.scene = c->scene,
                                 .variant = c->variant,
                                 .candidate = name,
                                 .value = statistics[i][k],
                                 .unit = "us/step",
                                 .ratio = i > 0 ? statistics[i][k] / statistics[0][k] : 0});
        }
    free(times);
}

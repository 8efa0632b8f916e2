#include "harness/comparison.h"

#include "harness/run.h"
#include "support/fnv1a.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A sample repeats a short run for this long. The clock's resolution and the cache misses after the previous
 * candidate are then negligible. */
#define SAMPLE_SECONDS 0.02
#define COMPARISON_SECONDS 1.5
#define MIN_DEFAULT_ROUNDS 3
#define MAX_DEFAULT_ROUNDS 9
/* A first round as long as this gains nothing from a warm-up, so it is the only one. */
#define LONG_ROUND_SECONDS 2.0

static void add(comparison *c, candidate added)
{
    if (c->candidate_count == MAX_CANDIDATES) bench_stop(added.name, "too many candidates");
    c->candidates[c->candidate_count++] = added;
}

void comparison_add_solver(comparison *c, const char *name, solver *solve, const void *target,
                           const void *queries)
{
    if (!queries) queries = c->queries;
    if (target) add(c, (candidate){.name = name, .solve = solve, .target = target, .queries = queries});
}

void comparison_add_job(comparison *c, const char *name, job_function *run, job_function *prepare,
                        void *context)
{
    add(c, (candidate){.name = name, .run = run, .prepare = prepare, .context = context});
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* The mean seconds of `repeats` runs of one candidate. `answers` has a list for each solver, in order. */
static double time_sample(const comparison *c, size_t index, answer *answers, unsigned repeats)
{
    const candidate *timed = &c->candidates[index];
    double seconds = 0;
    for (unsigned i = 0; i < repeats; i++) {
        if (timed->prepare) timed->prepare(timed->context);
        const double start = now();
        if (timed->solve)
            timed->solve(timed->target, timed->queries, c->count, answers + index * c->count);
        else
            timed->run(timed->context);
        seconds += now() - start;
    }
    return fmax(seconds / repeats, 1e-9);
}

static int compare_doubles(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(double *values, unsigned count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

typedef struct timings {
    double seconds[MAX_CANDIDATES][MAX_ROUNDS];
    unsigned rounds;
} timings;

static void time_rounds(const bench_options *options, const comparison *c, answer *answers, timings *out)
{
    const size_t count = c->candidate_count;
    unsigned repeats[MAX_CANDIDATES];
    double round_seconds = 0;
    report_progress(c->scene, "warming up", 0, 0);
    for (size_t i = 0; i < count; i++) {
        const double start = now();
        out->seconds[i][0] = time_sample(c, i, answers, 1);
        const double with_preparing = fmax(now() - start, 1e-6);
        repeats[i] = options->quick ? 1 : (unsigned)ceil(SAMPLE_SECONDS / with_preparing);
        round_seconds += with_preparing * repeats[i];
    }
    out->rounds = 1;
    if (!options->rounds && (options->quick || round_seconds > LONG_ROUND_SECONDS)) return;

    const double fitting =
        fmin(fmax(COMPARISON_SECONDS / round_seconds, MIN_DEFAULT_ROUNDS), MAX_DEFAULT_ROUNDS);
    out->rounds = options->rounds ? options->rounds : (unsigned)fitting;
    for (unsigned round = 0; round < out->rounds; round++) {
        report_progress(c->scene, c->variant, round + 1, out->rounds);
        for (size_t sample = 0; sample < count; sample++) {
            const size_t i = (sample + round) % count; /* The order rotates. */
            out->seconds[i][round] = time_sample(c, i, answers, repeats[i]);
        }
    }
}

static void time_and_report(bench *b, const comparison *c, answer *answers)
{
    timings *times = bench_allocate(1, sizeof *times);
    time_rounds(&b->options, c, answers, times);

    const void *output = answers ? answers : c->output;
    const size_t output_bytes = answers ? c->count * sizeof *answers : c->output_bytes;
    char unit[32], hash[17];
    snprintf(unit, sizeof unit, "%s/s", c->unit);
    snprintf(hash, sizeof hash, "%016" PRIx64, fnv1a(FNV1A_OFFSET_BASIS, output, output_bytes));
    for (size_t i = 0; i < c->candidate_count; i++) {
        double rates[MAX_ROUNDS], ratios[MAX_ROUNDS];
        for (unsigned round = 0; round < times->rounds; round++) {
            rates[round] = (double)c->count / times->seconds[i][round];
            ratios[round] = times->seconds[i][round] / times->seconds[0][round];
        }
        report_row(b, &(row){.scene = c->scene,
                             .variant = c->variant,
                             .candidate = c->candidates[i].name,
                             .value = median(rates, times->rounds),
                             .unit = unit,
                             .ratio = i > 0 ? median(ratios, times->rounds) : 0,
                             .hash = i == 0 && output ? hash : NULL});
    }
    free(times);
}

static void check_answers(bench *b, const comparison *c, const answer *ours)
{
    for (size_t index = 1; index < c->candidate_count; index++) {
        const char *name = c->candidates[index].name;
        const bool exact = strncmp(name, BENCH_OURS, strlen(BENCH_OURS)) == 0;
        const answer *theirs = ours + index * c->count;
        size_t differing = 0;
        for (size_t i = 0; i < c->count; i++) {
            const double tolerance = exact ? 0 : c->tolerance + c->relative_tolerance * fabsf(ours[i]);
            differing +=
                (ours[i] == MISS) != (theirs[i] == MISS) || !(fabsf(theirs[i] - ours[i]) <= tolerance);
        }
        bench_check(b, name, differing, c->count, exact ? 0 : c->allowed_fraction);
    }
}

void comparison_run(bench *b, const comparison *c)
{
    answer *answers =
        c->candidates[0].solve ? bench_allocate(c->candidate_count * c->count, sizeof *answers) : NULL;
    time_and_report(b, c, answers);
    if (answers) check_answers(b, c, answers);
    free(answers);
}

void comparison_check(bench *b, const comparison *c)
{
    answer *answers = bench_allocate(c->candidate_count * c->count, sizeof *answers);
    for (size_t i = 0; i < c->candidate_count; i++) time_sample(c, i, answers, 1);
    check_answers(b, c, answers);
    free(answers);
}

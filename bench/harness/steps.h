/* A comparison of simulations in which every step is timed by itself. */
#ifndef BENCH_STEPS_H
#define BENCH_STEPS_H

#include "harness/comparison.h"

typedef void step_function(void *context, size_t step);

/* A deterministic simulation. Each round calls it with the steps from zero, in order. */
typedef struct simulation {
    const char *name;
    step_function *prepare; /* Called before each step, and not timed. It starts afresh at step zero. */
    step_function *step;
    void *context;
} simulation;

typedef struct step_comparison {
    const char *scene, *variant;
    size_t step_count;
    simulation simulations[MAX_CANDIDATES]; /* Ours is first. The list ends at one without a name. */
} step_comparison;

/* Runs the simulations in interleaved rounds. A step's time is its least over the rounds, which leaves out
 * interrupts. Reports each one's mean, 99.9th percentile and worst step, and their ratios to the first's. */
void step_comparison_run(bench *b, const step_comparison *c);

#endif

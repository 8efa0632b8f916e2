/* A timed comparison of libvrcollide with its peers on the same work. */
#ifndef BENCH_COMPARISON_H
#define BENCH_COMPARISON_H

#include "harness/bench.h"

#define MAX_CANDIDATES 6

/* A distance or a count. Every candidate stores only this of a result, so that all pay the same cost. */
typedef float answer;

#define MISS (-1.0f)

/* Answers `count` queries about `target`. */
typedef void solver(const void *target, const void *queries, size_t count, answer *answers);

/* Work that is not a list of queries, such as building a mesh. It must be the same on every call. */
typedef void job_function(void *context);

/* One implementation to time: a solver or a job. */
typedef struct candidate {
    const char *name;
    solver *solve;
    const void *target, *queries;
    job_function *run, *prepare;
    void *context;
} candidate;

typedef struct comparison {
    const char *scene, *variant;
    const char *unit; /* What a run does `count` of, such as "rays". */
    size_t count;
    const void *queries;
    /* A peer's answer differs when it is further from ours than tolerance + relative_tolerance * ours. At
     * most allowed_fraction of them may differ. Candidates whose name starts with BENCH_OURS must agree
     * exactly. */
    double tolerance, relative_tolerance, allowed_fraction;
    const void *output; /* What the first job writes, for the hash. May be NULL. */
    size_t output_bytes;
    candidate candidates[MAX_CANDIDATES]; /* All solvers or all jobs, with ours first. */
    size_t candidate_count;
} comparison;

/* Does nothing if `target` is NULL. `queries` has the solver's own format, or is NULL for c->queries. */
void comparison_add_solver(comparison *c, const char *name, solver *solve, const void *target,
                           const void *queries);

/* `prepare` is called before every run and is not timed. It may be NULL. */
void comparison_add_job(comparison *c, const char *name, job_function *run, job_function *prepare,
                        void *context);

/* Times the candidates in interleaved rounds, so that a change in the machine's speed affects all equally.
 * Reports each one's median rate, and the median ratio of the first one's speed to its own. Compares the
 * answers of solvers. */
void comparison_run(bench *b, const comparison *c);

/* Compares the answers of solvers without timing them. */
void comparison_check(bench *b, const comparison *c);

#endif

/* What the benchmark programs share: a command line, checks of answers, and the report. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <vrcollide/vrcollide.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The name of our own candidate. */
#define BENCH_OURS "vrcollide"

/* One run of a program. */
typedef struct bench bench;

typedef struct bench_case {
    const char *name;
    const char *about; /* One line for --help. */
    void (*run)(bench *b);
} bench_case;

/* Reads the command line, runs the chosen cases, and returns the exit status: 1 if answers disagreed. */
int bench_main(int argc, char **argv, const char *about, const bench_case *cases, size_t case_count);

typedef struct bench_options {
    bool quick;        /* Use tiny sizes: the answers count and the timings do not. */
    bool alone;        /* Leave the peers out, as for a profile. */
    vrc_kernel kernel; /* For every mesh and scene. */
    unsigned rounds;   /* Zero lets the length of a round decide. */
    bool made;         /* Use the made scenes although there are real levels. */
    char *levels;      /* A folder that takes the place of VRC_LEVELS, or NULL. */
    char *model;       /* A file that takes the place of the named scenes, or NULL. */
    float model_size;  /* Metres along its longest side; zero keeps its size. */
    char *csv;         /* A file for the figures, or NULL. */
} bench_options;

const bench_options *bench_get_options(const bench *b);

/* The one of two sizes that this run uses. */
size_t bench_size(const bench *b, size_t full, size_t quick);

/* Whether the command line chose this part of the running case. A NULL variant stands for any. */
bool bench_wants(const bench *b, const char *scene, const char *variant);

/* Reports how many of a peer's answers differ from ours, and fails the run if above `allowed_fraction`. */
void bench_check(bench *b, const char *peer, size_t differing, size_t total, double allowed_fraction);

/* Reports a figure that is not a speed, such as bytes a triangle. */
void bench_figure(bench *b, const char *scene, const char *variant, const char *candidate, double value,
                  const char *unit);

/* Zeroed memory on a cache line, to be given to free(). Like the next two, it ends the program on failure. */
void *bench_allocate(size_t count, size_t size);
void bench_require(vrc_status status, const char *what);
__attribute__((noreturn)) void bench_stop(const char *what, const char *why);

#endif

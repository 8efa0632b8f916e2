/* The harness's own state. */
#ifndef BENCH_RUN_H
#define BENCH_RUN_H

#include "harness/bench.h"
#include "scenes/levels.h"

#include <stdio.h>

#define MAX_ROUNDS 1000
#define MAX_MEANS 64

typedef struct log_mean {
    double sum;
    unsigned count;
} log_mean;

/* The ratios to one peer in one variant of the running case, or in all of them. */
typedef struct mean {
    char variant[32], peer[32];
    log_mean all, scene; /* Over all scenes, and over the latest one. */
    char scene_name[32], worst_name[32];
    double worst; /* The lowest mean of a scene before the latest. */
} mean;

typedef struct row {
    const char *scene, *variant, *candidate;
    double value;
    const char *unit;
    double ratio; /* Zero for none. */
    const char *hash;
} row;

struct bench {
    bench_options options;
    char **choices; /* Each is CASE, CASE/SCENE or CASE/SCENE/VARIANT. */
    size_t choice_count;
    const char *case_name;
    FILE *csv; /* Writes to csv_text, which is saved when the run ends. */
    char *csv_text;
    size_t csv_size;
    mean means[MAX_MEANS];
    size_t mean_count, row_count, failure_count;
    scene_source *scenes;
    size_t scene_count;
};

/* Fills the options and choices. It ends the program after --help or a mistake. */
void read_command_line(bench *b, int argc, char **argv, const char *about, const bench_case *cases,
                       size_t case_count);
bool is_chosen(const bench *b, const char *case_name, const char *scene, const char *variant);

void choose_scenes(bench *b);

void report_open(bench *b);
void report_row(bench *b, const row *r);
void report_means(bench *b);
void report_close(bench *b);

/* Shows what is going on, on a terminal's last line, until the next row takes its place. */
void report_progress(const char *scene, const char *doing, unsigned step, unsigned step_count);

#endif

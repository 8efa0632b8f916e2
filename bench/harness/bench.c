/* Runs a program's cases. */
#include "harness/run.h"

#include <stdlib.h>
#include <string.h>

#define CACHE_LINE 64

void bench_stop(const char *what, const char *why)
{
    fprintf(stderr, "%s: %s\n", what, why);
    exit(2);
}

void bench_require(vrc_status status, const char *what)
{
    if (status != VRC_OK) bench_stop(what, vrc_status_name(status));
}

void *bench_allocate(size_t count, size_t size)
{
    const size_t bytes = (count * size / CACHE_LINE + 1) * CACHE_LINE;
    void *block = aligned_alloc(CACHE_LINE, bytes);
    if (!block) bench_stop("benchmark", "out of memory");
    return memset(block, 0, bytes);
}

const bench_options *bench_get_options(const bench *b) { return &b->options; }

size_t bench_size(const bench *b, size_t full, size_t quick) { return b->options.quick ? quick : full; }

bool bench_wants(const bench *b, const char *scene, const char *variant)
{
    return is_chosen(b, b->case_name, scene, variant);
}

int bench_main(int argc, char **argv, const char *about, const bench_case *cases, size_t case_count)
{
    bench b = {0};
    read_command_line(&b, argc, argv, about, cases, case_count);
    choose_scenes(&b);
    report_open(&b);
    for (size_t i = 0; i < case_count; i++) {
        if (!is_chosen(&b, cases[i].name, NULL, NULL)) continue;
        b.case_name = cases[i].name;
        printf("\n%s: %s\n", cases[i].name, cases[i].about);
        cases[i].run(&b);
        report_means(&b);
    }
    report_close(&b);
    for (size_t i = 0; i < b.scene_count; i++) bench_scene_free(&b.scenes[i].scene);
    free(b.scenes);
    for (size_t i = 0; i < b.choice_count; i++) free(b.choices[i]);
    free(b.choices);
    free(b.options.model);
    free(b.options.levels);
    free(b.options.csv);

    if (b.row_count == 0) bench_stop(argv[0], "no case has that scene and variant");
    if (b.failure_count > 0) fprintf(stderr, "%zu comparisons of answers failed\n", b.failure_count);
    return b.failure_count > 0;
}

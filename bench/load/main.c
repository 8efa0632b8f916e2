#include "load/files.h"
#include "load/memory.h"
#include "peers/assimp.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static const struct {
    const char *name;
    size_t triangle_count; /* For about 50 MB, or 100,000 frames. */
} styles[STYLE_COUNT] = {{"smooth", 480000}, {"flat", 420000}, {"frames", 100000}};

typedef struct load_job {
    const char *path;
    size_t triangle_count; /* What the load found. */
} load_job;

static vrc_model *load(const char *path, uint32_t flags)
{
    const vrc_load_desc desc = {.struct_size = sizeof desc, .flags = flags};
    vrc_model *model;
    vrc_error error;
    if (vrc_model_load(path, &desc, &model, &error) != VRC_OK)
        bench_stop("cannot load the model", error.message);
    return model;
}

static void load_ours(void *context)
{
    load_job *job = context;
    vrc_model *model = load(job->path, 0);
    job->triangle_count = 0;
    for (size_t i = 0; i < vrc_model_part_count(model); i++)
        job->triangle_count += vrc_model_part(model, i)->triangle_count;
    vrc_model_destroy(model);
}

#ifdef BENCH_ASSIMP
static void load_assimp(void *context)
{
    load_job *job = context;
    job->triangle_count = assimp_count_triangles(job->path);
}
#endif

/* `jobs` has room for two. */
static comparison open_comparison(const bench *b, const char *path, const char *scene, const char *variant,
                                  load_job *jobs)
{
    struct stat info;
    if (stat(path, &info) != 0) bench_stop(path, "no such file");
    comparison c = {.scene = scene, .variant = variant, .unit = "bytes", .count = (size_t)info.st_size};
    jobs[0] = jobs[1] = (load_job){path, 0};
    comparison_add_job(&c, BENCH_OURS, load_ours, NULL, &jobs[0]);
#ifdef BENCH_ASSIMP
    if (!bench_get_options(b)->alone) comparison_add_job(&c, "assimp", load_assimp, NULL, &jobs[1]);
#else
    (void)b;
#endif
    return c;
}

static void measure_memory(bench *b, const char *path, const char *scene, const char *variant)
{
    load_job jobs[2];
    const comparison c = open_comparison(b, path, scene, variant, jobs);
    bench_figure(b, scene, variant, "the file", (double)c.count / 1e6, "MB");
    for (size_t i = 0; i < c.candidate_count; i++)
        bench_figure(b, scene, variant, c.candidates[i].name, (double)peak_memory_of(&c.candidates[i]) / 1e6,
                     "MB");
}

static void measure_speed(bench *b, const char *path, const char *scene, const char *variant)
{
    load_job jobs[2];
    const comparison c = open_comparison(b, path, scene, variant, jobs);
    comparison_run(b, &c);
    /* Assimp counts a mesh once however often it is placed, so a user's model may rightly differ. */
    if (c.candidate_count > 1 && !bench_get_options(b)->model)
        bench_check(b, "assimp", jobs[0].triangle_count != jobs[1].triangle_count, 1, 0);
}

typedef void measurement(bench *b, const char *path, const char *scene, const char *variant);

static void measure_each_style(bench *b, measurement *measure, const char *variant, size_t divisor)
{
    for (file_style style = 0; style < STYLE_COUNT; style++) {
        if (!bench_wants(b, styles[style].name, variant)) continue;
        bench_scene scene = bench_make_terrain(bench_size(b, styles[style].triangle_count, 2000) / divisor);
        const char *path = write_x_file(&scene, style);
        bench_scene_free(&scene);
        measure(b, path, styles[style].name, variant);
    }
}

static void run_memory(bench *b)
{
    const char *model = bench_get_options(b)->model;
    if (model)
        measure_memory(b, model, "model", "peak");
    else
        measure_each_style(b, measure_memory, "peak", 1);
}

static void run_speed(bench *b)
{
    const char *model = bench_get_options(b)->model;
    if (model) {
        measure_speed(b, model, "model", "whole");
        return;
    }
    measure_each_style(b, measure_speed, "whole", 1);
    measure_each_style(b, measure_speed, "tenth", 10);
}

static bool is_as_strtof_reads(float loaded, float written)
{
    char text[64];
    snprintf(text, sizeof text, COORDINATE, written);
    return loaded == strtof(text, NULL);
}

static void run_rounding(bench *b)
{
    bench_scene scene = bench_make_terrain(bench_size(b, styles[STYLE_SMOOTH].triangle_count, 2000));
    vrc_model *model = load(write_x_file(&scene, STYLE_SMOOTH), VRC_LOAD_KEEP_COORDINATES);
    const float *loaded = (const float *)vrc_model_part(model, 0)->positions,
                *written = (float *)scene.positions;
    const size_t count = 3 * (size_t)scene.vertex_count;
    size_t differing = 0;
    for (size_t i = 0; i < count; i++) differing += !is_as_strtof_reads(loaded[i], written[i]);
    bench_figure(b, "smooth", "floats", BENCH_OURS, (double)count, "compared");
    bench_check(b, "strtof", differing, count, 0);
    vrc_model_destroy(model);
    bench_scene_free(&scene);
}

int main(int argc, char **argv)
{
    /* Memory comes first, while this process has freed little. */
    static const bench_case cases[] = {
        {"memory", "the peak memory of a load, beside Assimp", run_memory},
        {"speed", "text files of 50 MB or 100,000 frames, and a tenth of each, beside Assimp", run_speed},
        {"rounding", "the floats of a file, against strtof", run_rounding},
    };
    return bench_main(argc, argv, "Times loading .x files.", cases, COUNT_OF(cases));
}

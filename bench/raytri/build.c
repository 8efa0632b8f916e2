/* Building meshes, and how that grows with their size. */
#include "harness/threads.h"
#include "inputs/rays.h"
#include "peers/embree.h"
#include "raytri/cases.h"

typedef struct our_builder {
    const bench *b;
    const bench_scene *scene;
    const vrc_tasks *tasks;
    vrc_mesh *mesh;
} our_builder;

typedef struct embree_builder {
    const embree_api *api;
    const bench_scene *scene;
    embree_scene *target;
} embree_builder;

/* The candidates that build one scene. Each keeps its last mesh. */
typedef struct builders {
    our_builder alone, with_tasks;
    embree_builder embree[EMBREE_MODE_COUNT];
    size_t embree_count;
} builders;

static void build_ours(void *context)
{
    our_builder *builder = context;
    builder->mesh = bench_create_mesh(builder->b, builder->scene, builder->tasks);
}

static void drop_ours(void *context)
{
    our_builder *builder = context;
    vrc_mesh_destroy(builder->mesh);
    builder->mesh = NULL;
}

static void build_embree(void *context)
{
    const embree_builder *builder = context;
    builder->api->build(builder->target, builder->scene);
}

static void drop_embree(void *context)
{
    const embree_builder *builder = context;
    builder->api->drop_mesh(builder->target);
}

/* `tasks` may be NULL. Embree runs in its first `mode_count` modes. */
static builders compare_builders(bench *b, const bench_scene *scene, const vrc_tasks *tasks,
                                 size_t mode_count)
{
    const embree_api *embree = find_embree(b);
    builders all = {.alone = {b, scene, NULL, NULL},
                    .with_tasks = {b, scene, tasks, NULL},
                    .embree_count = embree ? mode_count : 0};
    comparison c = {
        .scene = scene->name, .variant = "build", .unit = "triangles", .count = scene->triangle_count};
    comparison_add_job(&c, BENCH_OURS, build_ours, drop_ours, &all.alone);
    if (tasks) comparison_add_job(&c, BENCH_OURS "-tasks", build_ours, drop_ours, &all.with_tasks);
    for (embree_mode mode = 0; mode < all.embree_count; mode++) {
        all.embree[mode] = (embree_builder){embree, scene, embree->open(bench_get_options(b)->kernel, mode)};
        comparison_add_job(&c, embree->names[mode], build_embree, drop_embree, &all.embree[mode]);
    }
    comparison_run(b, &c);
    return all;
}

static void report_size(bench *b, const bench_scene *scene, const char *name, size_t bytes)
{
    bench_figure(b, scene->name, "memory", name, (double)bytes / scene->triangle_count, "bytes/triangle");
}

/* Reports the size of each mesh, shows with rays that all hold the same surfaces, and frees them. */
static void finish(bench *b, builders *all, void (*compare)(bench *b, const comparison *c))
{
    const bench_scene *scene = all->alone.scene;
    const ray_scene layout = ray_scene_of(scene);
    comparison c = open_ray_comparison(b, &layout, RAYS_INCOHERENT);
    report_size(b, scene, BENCH_OURS, vrc_mesh_memory(all->alone.mesh));
    comparison_add_solver(&c, BENCH_OURS, cast_mesh_rays, all->alone.mesh, NULL);
    comparison_add_solver(&c, BENCH_OURS "-tasks", cast_mesh_rays, all->with_tasks.mesh, NULL);
    for (size_t mode = 0; mode < all->embree_count; mode++) {
        const embree_builder *e = &all->embree[mode];
        report_size(b, scene, e->api->names[mode], e->api->memory(e->target));
        comparison_add_solver(&c, e->api->names[mode], e->api->cast_rays, e->target, NULL);
    }
    compare(b, &c);
    close_ray_comparison(&c);

    drop_ours(&all->alone);
    drop_ours(&all->with_tasks);
    for (size_t mode = 0; mode < all->embree_count; mode++)
        all->embree[mode].api->close(all->embree[mode].target);
}

static void build_scene(bench *b, const bench_scene *scene)
{
    builders all = compare_builders(b, scene, NULL, EMBREE_MODE_COUNT);
    finish(b, &all, comparison_check);
}

void run_build(bench *b) { bench_each_scene(b, build_scene); }

void run_growth(bench *b)
{
    static const char *const names[] = {"10k", "100k", "1M", "10M"};
    unsigned thread_count = bench_processor_count();
    const vrc_tasks tasks = {bench_run_tasks, &thread_count};
    size_t triangle_count = 10000;
    for (size_t i = 0; i < bench_size(b, COUNT_OF(names), 1); i++, triangle_count *= 10) {
        if (!bench_wants(b, names[i], NULL)) continue;
        bench_scene scene = bench_make_terrain(triangle_count);
        scene.name = names[i];
        bench_figure(b, scene.name, "build", BENCH_OURS "-tasks", thread_count, "threads");
        builders all = compare_builders(b, &scene, &tasks, 1);
        finish(b, &all, comparison_run);
        bench_scene_free(&scene);
    }
}

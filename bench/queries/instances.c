/* Rays through scenes: among many instances, and through one level. */
#include "peers/embree.h"
#include "queries/cases.h"
#include "queries/random_instances.h"

static void cast_scene_batch(const void *target, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    vrc_scene_cast_rays(target, rays, count, NULL, hits);
}

static void cast_scene_batches(const void *target, const void *queries, size_t count, answer *answers)
{
    cast_in_batches(cast_scene_batch, target, queries, count, answers);
}

/* Without placements, our scene holds the mesh once and Embree casts at the mesh itself. */
static void compare_rays(bench *b, const ray_scene *layout, solver *solve)
{
    vrc_mesh *mesh = bench_create_mesh(b, layout->scene, NULL);
    vrc_scene *ours = bench_create_scene(b, NULL);
    if (!layout->placements) bench_require(vrc_scene_add(ours, mesh, NULL, NULL), "adding an instance");
    for (size_t i = 0; i < layout->placement_count; i++)
        bench_require(vrc_scene_add(ours, mesh, &layout->placements[i], NULL), "adding an instance");
    const embree_pair embree = embree_pair_build(b, layout->scene);
    for (embree_mode mode = 0; embree.api && layout->placements && mode < EMBREE_MODE_COUNT; mode++)
        embree.api->place(embree.modes[mode], layout->placements, layout->placement_count, false);

    for (ray_kind kind = 0; kind < RAY_KIND_COUNT; kind++) {
        if (!bench_wants(b, layout->scene->name, ray_kind_name(kind))) continue;
        comparison c = open_ray_comparison(b, layout, kind);
        comparison_add_solver(&c, BENCH_OURS, solve, ours, NULL);
        if (solve != cast_scene_rays && !bench_get_options(b)->alone)
            comparison_add_solver(&c, BENCH_OURS "-single", cast_scene_rays, ours, NULL);
        if (embree.api) embree_pair_add_solvers(&embree, &c, embree.api->cast_rays);
        comparison_run(b, &c);
        close_ray_comparison(&c);
    }
    embree_pair_close(&embree);
    vrc_scene_destroy(ours);
    vrc_mesh_destroy(mesh);
}

static void compare_among_instances(bench *b, const bench_scene *scene, solver *solve)
{
    ray_scene instances = make_random_instances(scene, bench_size(b, 10000, 300), 41);
    compare_rays(b, &instances, solve);
    free_random_instances(&instances);
}

static void single_rays_in(bench *b, const bench_scene *scene)
{
    compare_among_instances(b, scene, cast_scene_rays);
}

static void batches_in(bench *b, const bench_scene *scene)
{
    compare_among_instances(b, scene, cast_scene_batches);
}

static void level_batches_in(bench *b, const bench_scene *scene)
{
    const ray_scene layout = ray_scene_of(scene);
    compare_rays(b, &layout, cast_scene_batches);
}

void run_instances(bench *b) { bench_each_scene(b, single_rays_in); }
void run_batch(bench *b) { bench_each_scene(b, batches_in); }
void run_level(bench *b) { bench_each_scene(b, level_batches_in); }

/* Rays among many instances. */
#include "peers/embree.h"
#include "queries/cases.h"
#include "queries/random_instances.h"

static void cast_among_instances(bench *b, const bench_scene *scene)
{
    ray_scene instances = make_random_instances(scene, bench_size(b, 10000, 300), 41);
    vrc_mesh *mesh = bench_create_mesh(b, scene, NULL);
    vrc_scene *ours = bench_create_scene(b, NULL);
    for (size_t i = 0; i < instances.placement_count; i++)
        bench_require(vrc_scene_add(ours, mesh, &instances.placements[i], NULL), "adding an instance");
    const embree_pair embree = embree_pair_build(b, scene);
    for (embree_mode mode = 0; embree.api && mode < EMBREE_MODE_COUNT; mode++)
        embree.api->place(embree.modes[mode], instances.placements, instances.placement_count, false);

    for (ray_kind kind = 0; kind < RAY_KIND_COUNT; kind++) {
        if (!bench_wants(b, scene->name, ray_kind_name(kind))) continue;
        comparison c = open_ray_comparison(b, &instances, kind);
        comparison_add_solver(&c, BENCH_OURS, cast_scene_rays, ours, NULL);
        if (embree.api) embree_pair_add_solvers(&embree, &c, embree.api->cast_rays);
        comparison_run(b, &c);
        close_ray_comparison(&c);
    }
    embree_pair_close(&embree);
    vrc_scene_destroy(ours);
    vrc_mesh_destroy(mesh);
    free_random_instances(&instances);
}

void run_instances(bench *b) { bench_each_scene(b, cast_among_instances); }

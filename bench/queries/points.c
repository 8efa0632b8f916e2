/* The closest point, with no limit on its distance. */
#include "inputs/surface.h"
#include "peers/embree.h"
#include "queries/cases.h"

#include <stdlib.h>

static void find_closest(const void *target, const void *queries, size_t count, answer *answers)
{
    const vrc_vec3 *points = queries;
    for (size_t i = 0; i < count; i++) {
        vrc_hit hit;
        answers[i] = vrc_scene_closest_point(target, points[i], INFINITY, NULL, &hit) ? hit.t : MISS;
    }
}

/* Within a metre of a surface, or anywhere in the bounds. */
static vrc_vec3 *make_points(const bench_scene *scene, bool near, size_t count)
{
    vrc_vec3 *points = bench_allocate(count, sizeof *points);
    surface s = surface_measure(scene);
    rng r = {71};
    for (size_t i = 0; i < count; i++)
        points[i] = near ? surface_point_near(&s, 0, 1, &r) : random_point_in(scene->bounds, &r);
    surface_free(&s);
    return points;
}

static void closest_in(bench *b, const bench_scene *scene)
{
    static const char *const variants[] = {"near", "anywhere"};
    vrc_scene *ours = bench_create_scene(b, scene);
    const embree_pair embree = embree_pair_build(b, scene);
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        if (!bench_wants(b, scene->name, variants[i])) continue;
        const size_t count = bench_size(b, 32768, 2000);
        vrc_vec3 *points = make_points(scene, i == 0, count);
        /* The callback that Embree is given loses its precision on a sliver. */
        comparison c = {.scene = scene->name,
                        .variant = variants[i],
                        .unit = "points",
                        .queries = points,
                        .count = count,
                        .tolerance = 1e-5 * aabb_diagonal(scene->bounds),
                        .allowed_fraction = 2e-3};
        comparison_add_solver(&c, BENCH_OURS, find_closest, ours, NULL);
        if (embree.api) embree_pair_add_solvers(&embree, &c, embree.api->closest_points);
        comparison_run(b, &c);
        free(points);
    }
    embree_pair_close(&embree);
    vrc_scene_destroy(ours);
}

void run_point(bench *b) { bench_each_scene(b, closest_in); }

/* Counts the rays that leak out of a closed mesh. */
#include "math/vec3.h"
#include "peers/embree.h"
#include "raytri/cases.h"
#include "support/random.h"

#include <stdlib.h>

typedef struct placement {
    const char *name;
    float scale;
    vrc_vec3 center;
} placement;

/* Half of the rays are aimed at a vertex and half at a point on an edge. */
static vrc_ray *aim_at_edges(const bench_scene *blob, const placement *where, size_t count)
{
    vrc_ray *rays = bench_allocate(count, sizeof *rays);
    rng r = {31};
    for (size_t i = 0; i < count; i++) {
        const vrc_triangle t = bench_scene_triangle(blob, random_below(&r, blob->triangle_count));
        const vrc_vec3 other = i % 4 < 2 ? t.b : t.c;
        const vrc_vec3 aim = i % 2 ? v3_add_scaled(t.a, v3_sub(other, t.a), random_between(&r, 0, 1)) : other;
        const vrc_vec3 origin = v3_add(where->center, random_point(&r, where->scale));
        rays[i] = (vrc_ray){origin, 0, v3_sub(aim, origin), INFINITY};
    }
    return rays;
}

static size_t count_leaks(bench *b, const placement *where, const char *name, solver *solve,
                          const void *target, const vrc_ray *rays, size_t count)
{
    answer *answers = bench_allocate(count, sizeof *answers);
    solve(target, rays, count, answers);
    size_t leaks = 0;
    for (size_t i = 0; i < count; i++) leaks += answers[i] == MISS;
    bench_figure(b, "blob", where->name, name, 1e6 * (double)leaks / (double)count, "leaks/million");
    free(answers);
    return leaks;
}

static void count_leaks_at(bench *b, const placement *where)
{
    bench_scene blob = bench_make_blob(bench_size(b, 20000, 2000));
    for (uint32_t i = 0; i < blob.vertex_count; i++)
        blob.positions[i] = v3_add_scaled(where->center, blob.positions[i], where->scale);
    const size_t count = bench_size(b, 1000000, 5000);
    vrc_ray *rays = aim_at_edges(&blob, where, count);

    vrc_mesh *mesh = bench_create_mesh(b, &blob, NULL);
    const size_t leaks = count_leaks(b, where, BENCH_OURS, cast_mesh_rays, mesh, rays, count);
    bench_check(b, BENCH_OURS, leaks, count, 0);
    const embree_pair embree = embree_pair_build(b, &blob);
    for (embree_mode mode = 0; embree.api && mode < EMBREE_MODE_COUNT; mode++)
        count_leaks(b, where, embree.api->names[mode], embree.api->cast_rays, embree.modes[mode], rays,
                    count);

    embree_pair_close(&embree);
    vrc_mesh_destroy(mesh);
    free(rays);
    bench_scene_free(&blob);
}

void run_leaks(bench *b)
{
    static const placement placements[] = {{"plain", 1, {0, 0, 0}},
                                           {"tiny", 1e-4f, {0, 0, 0}},
                                           {"huge", 1e4f, {0, 0, 0}},
                                           {"far", 1, {5000, 300, -7000}}};
    for (size_t i = 0; i < COUNT_OF(placements); i++)
        if (bench_wants(b, "blob", placements[i].name)) count_leaks_at(b, &placements[i]);
}

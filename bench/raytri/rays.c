/* Rays against a mesh. */
#include "inputs/rays.h"
#include "peers/embree.h"
#include "raytri/cases.h"

#include <stdlib.h>

void cast_mesh_rays(const void *target, const void *queries, size_t count, answer *answers)
{
    const vrc_ray *rays = queries;
    for (size_t i = 0; i < count; i++) {
        vrc_hit hit;
        answers[i] = vrc_mesh_cast_ray(target, &rays[i], &hit) ? hit.t : MISS;
    }
}

static void block_rays(const void *target, const void *queries, size_t count, answer *answers)
{
    const vrc_ray *rays = queries;
    for (size_t i = 0; i < count; i++) answers[i] = vrc_mesh_blocks_ray(target, &rays[i]) ? 0 : MISS;
}

static void cast_batch(const void *target, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    vrc_mesh_cast_rays(target, rays, count, hits);
}

static void cast_batches(const void *target, const void *queries, size_t count, answer *answers)
{
    cast_in_batches(cast_batch, target, queries, count, answers);
}

typedef struct meshes {
    const vrc_mesh *ours;
    embree_pair embree;
} meshes;

typedef void ray_comparer(bench *b, comparison *c, ray_kind kind, const meshes *m);

static void compare_closest(bench *b, comparison *c, ray_kind kind, const meshes *m)
{
    (void)kind;
    comparison_add_solver(c, BENCH_OURS, cast_mesh_rays, m->ours, NULL);
    if (m->embree.api) embree_pair_add_solvers(&m->embree, c, m->embree.api->cast_rays);
    comparison_run(b, c);
}

static void compare_any(bench *b, comparison *c, ray_kind kind, const meshes *m)
{
    (void)kind;
    comparison_add_solver(c, BENCH_OURS, block_rays, m->ours, NULL);
    if (m->embree.api) embree_pair_add_solvers(&m->embree, c, m->embree.api->block_rays);
    comparison_run(b, c);
}

/* Without AVX-512 Embree casts a packet of 16 ray by ray, so its packets of 8 run too. */
static void compare_batch(bench *b, comparison *c, ray_kind kind, const meshes *m)
{
    const embree_api *embree = m->embree.api;
    void *sixteens = NULL, *eights = NULL;
    comparison_add_solver(c, BENCH_OURS, cast_batches, m->ours, NULL);
    if (!bench_get_options(b)->alone)
        comparison_add_solver(c, BENCH_OURS "-single", cast_mesh_rays, m->ours, NULL);
    if (embree) embree_pair_add_solvers(&m->embree, c, embree->cast_rays);
    if (embree && kind == RAYS_CAMERA) {
        const embree_scene *robust = m->embree.modes[EMBREE_ROBUST];
        sixteens = embree->pack(c->queries, c->count, 16);
        eights = embree->pack(c->queries, c->count, 8);
        comparison_add_solver(c, embree->packet16_name, embree->cast_packets16, robust, sixteens);
        comparison_add_solver(c, embree->packet8_name, embree->cast_packets8, robust, eights);
    }
    comparison_run(b, c);
    free(sixteens);
    free(eights);
}

static void compare_kinds(bench *b, const bench_scene *scene, ray_kind first, ray_kind last,
                          ray_comparer *compare)
{
    vrc_mesh *mesh = bench_create_mesh(b, scene, NULL);
    const meshes m = {mesh, embree_pair_build(b, scene)};
    const ray_scene layout = ray_scene_of(scene);
    for (ray_kind kind = first; kind <= last; kind++) {
        if (!bench_wants(b, scene->name, ray_kind_name(kind))) continue;
        comparison c = open_ray_comparison(b, &layout, kind);
        compare(b, &c, kind, &m);
        close_ray_comparison(&c);
    }
    embree_pair_close(&m.embree);
    vrc_mesh_destroy(mesh);
}

static void closest_in(bench *b, const bench_scene *scene)
{
    compare_kinds(b, scene, RAYS_CAMERA, RAYS_SHORT, compare_closest);
}
static void any_in(bench *b, const bench_scene *scene)
{
    compare_kinds(b, scene, RAYS_CAMERA, RAYS_SHORT, compare_any);
}
static void batch_in(bench *b, const bench_scene *scene)
{
    compare_kinds(b, scene, RAYS_INCOHERENT, RAYS_SHORT, compare_batch);
}
static void packet_in(bench *b, const bench_scene *scene)
{
    compare_kinds(b, scene, RAYS_CAMERA, RAYS_CAMERA, compare_batch);
}

void run_closest(bench *b) { bench_each_scene(b, closest_in); }
void run_any(bench *b) { bench_each_scene(b, any_in); }
void run_batch(bench *b) { bench_each_scene(b, batch_in); }
void run_packet(bench *b) { bench_each_scene(b, packet_in); }

/* Rays and sweeps on compact meshes and height fields, beside a plain mesh of the same triangles. */
#include "inputs/rays.h"
#include "peers/bullet.h"
#include "peers/bullet_heights.h"
#include "queries/cases.h"
#include "queries/sweeps.h"

#include <stdio.h>
#include <stdlib.h>

/* A mesh, and a scene that holds it. */
typedef struct placed {
    vrc_mesh *mesh;
    vrc_scene *scene;
} placed;

/* Bullet's height field. `target` is NULL if there is none. */
typedef struct peer {
    const void *target;
    solver *cast_rays, *sweep;
} peer;

static placed place(const bench *b, vrc_mesh *mesh)
{
    const placed p = {mesh, bench_create_scene(b, NULL)};
    bench_require(vrc_scene_add(p.scene, mesh, NULL, NULL), "adding a mesh");
    return p;
}

static void cast_batch(const void *mesh, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    vrc_mesh_cast_rays(mesh, rays, count, hits);
}

static void cast_batches(const void *mesh, const void *queries, size_t count, answer *answers)
{
    cast_in_batches(cast_batch, mesh, queries, count, answers);
}

static void compare_rays(bench *b, const bench_scene *scene, const placed ours[2], peer bullet)
{
    const ray_scene layout = ray_scene_of(scene);
    for (int i = 0; i < 2 * RAY_KIND_COUNT; i++) {
        const bool is_batch = i >= RAY_KIND_COUNT;
        const ray_kind kind = (ray_kind)(i % RAY_KIND_COUNT);
        char variant[32];
        snprintf(variant, sizeof variant, "%s%s", is_batch ? "batch-" : "", ray_kind_name(kind));
        if (!bench_wants(b, scene->name, variant)) continue;
        comparison c = open_ray_comparison(b, &layout, kind);
        c.variant = variant, c.allowed_fraction = 0.005;
        comparison_add_solver(&c, BENCH_OURS, is_batch ? cast_batches : cast_single_rays, ours[0].mesh, NULL);
        comparison_add_solver(&c, BENCH_OURS "-plain", is_batch ? cast_batches : cast_single_rays,
                              ours[1].mesh, NULL);
        if (!is_batch) comparison_add_solver(&c, "bullet", bullet.cast_rays, bullet.target, NULL);
        comparison_run(b, &c);
        close_ray_comparison(&c);
    }
}

/* Reports the memory of both meshes for each of `count` items, times them, and destroys them. */
static void compare(bench *b, const bench_scene *scene, vrc_mesh *mesh, peer bullet, double count,
                    const char *unit)
{
    const placed ours[2] = {place(b, mesh), place(b, bench_create_mesh(b, scene, NULL))};
    bench_figure(b, scene->name, "memory", BENCH_OURS, (double)vrc_mesh_memory(mesh) / count, unit);
    bench_figure(b, scene->name, "memory", BENCH_OURS "-plain", (double)vrc_mesh_memory(ours[1].mesh) / count,
                 unit);
    compare_rays(b, scene, ours, bullet);
    for (const sweep_shape *shape = sweep_shapes; shape < sweep_shapes + SWEEP_SHAPE_COUNT; shape++) {
        if (!bench_wants(b, scene->name, shape->name)) continue;
        comparison c = open_sweep_comparison(b, scene, ours[0].scene, shape);
        comparison_add_solver(&c, BENCH_OURS, shape->solve, ours[0].scene, NULL);
        comparison_add_solver(&c, BENCH_OURS "-plain", shape->solve, ours[1].scene, NULL);
        comparison_add_solver(&c, "bullet", bullet.sweep, bullet.target, NULL);
        comparison_run(b, &c);
        free((void *)c.queries);
    }
    for (int i = 0; i < 2; i++) vrc_scene_destroy(ours[i].scene), vrc_mesh_destroy(ours[i].mesh);
}

static void compare_compact(bench *b, const bench_scene *scene)
{
    vrc_mesh_desc desc = bench_mesh_desc(b, scene);
    desc.flags = VRC_MESH_COMPACT;
    vrc_mesh *mesh;
    bench_require(vrc_mesh_create(&desc, &mesh, NULL), scene->name);
    compare(b, scene, mesh, (peer){0}, scene->triangle_count, "bytes/triangle");
}

/* `scene` is a terrain of `side` by `side` vertices. It is given the triangles of the height field. */
static void compare_height_field(bench *b, const bench_scene *scene, uint32_t side)
{
    uint32_t *index = scene->indices;
    for (uint32_t cell = 0; cell < (side - 1) * (side - 1); cell++) {
        const uint32_t v = cell + cell / (side - 1),
                       corners[] = {v, v + side, v + 1, v + 1, v + side, v + side + 1};
        for (size_t i = 0; i < COUNT_OF(corners); i++) *index++ = corners[i];
    }
    vrc_height_field_desc desc = {.struct_size = sizeof desc,
                                  .columns = side,
                                  .rows = side,
                                  .cell_size = scene->positions[1].x,
                                  .heights = &scene->positions->y,
                                  .column_stride = sizeof(vrc_vec3),
                                  .kernel = bench_get_options(b)->kernel};
    vrc_mesh *mesh;
    bench_require(vrc_mesh_create_height_field(&desc, &mesh, NULL), scene->name);
    peer bullet = {0};
#ifdef BENCH_BULLET
    vrc_mesh_height_field(mesh, &desc);
    bullet_heights *heights = find_bullet(b) ? bullet_heights_create(&desc, scene->bounds) : NULL;
    bullet = (peer){heights, bullet_heights_cast_rays, bullet_heights_sweep};
#endif
    compare(b, scene, mesh, bullet, (double)side * side, "bytes/sample");
#ifdef BENCH_BULLET
    bullet_heights_destroy(heights);
#endif
}

void run_compact(bench *b) { bench_each_large_scene(b, compare_compact); }

void run_heights(bench *b)
{
    static const struct {
        const char *name;
        size_t cells, quick_cells;
    } terrains[] = {{"terrain257", 256, 16}, {"terrain1025", 1024, 24}, {"terrain4097", 4096, 32}};
    for (size_t i = 0; i < COUNT_OF(terrains); i++) {
        if (!bench_wants(b, terrains[i].name, NULL)) continue;
        const size_t cells = bench_size(b, terrains[i].cells, terrains[i].quick_cells);
        bench_scene scene = bench_make_terrain(2 * cells * cells);
        scene.name = terrains[i].name;
        compare_height_field(b, &scene, (uint32_t)cells + 1);
        bench_scene_free(&scene);
    }
}

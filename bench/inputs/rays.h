/* The three kinds of ray. */
#ifndef BENCH_RAYS_H
#define BENCH_RAYS_H

#include "harness/comparison.h"
#include "scenes/scenes.h"

typedef enum ray_kind {
    RAYS_CAMERA,     /* For each camera an image twice as wide as high, in tiles of 4 by 4. */
    RAYS_INCOHERENT, /* From anywhere in the bounds, in any direction. */
    RAYS_SHORT,      /* From near a surface, for 1 to 2 % of the size of the bounds. */
    RAY_KIND_COUNT
} ray_kind;

/* A scene by itself, or many instances of it. */
typedef struct ray_scene {
    const bench_scene *scene;
    const vrc_mat4 *placements; /* NULL for the scene by itself. */
    size_t placement_count;
    vrc_aabb bounds;
    bench_camera camera; /* For instances. A scene by itself has its own cameras. */
} ray_scene;

ray_scene ray_scene_of(const bench_scene *scene);

const char *ray_kind_name(ray_kind kind);

/* A comparison whose queries are rays with unit directions, in a multiple of 16. */
comparison open_ray_comparison(const bench *b, const ray_scene *layout, ray_kind kind);

/* Frees the queries. */
void close_ray_comparison(comparison *c);

/* Answers rays with vrc_mesh_cast_ray. */
solver cast_single_rays;

typedef void batch_function(const void *target, const vrc_ray *rays, size_t count, vrc_hit *hits);

/* Answers rays with calls of `cast`. */
void cast_in_batches(batch_function *cast, const void *target, const vrc_ray *rays, size_t count,
                     answer *answers);

#endif

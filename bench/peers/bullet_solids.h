/* Bullet's raycasts and convex sweeps among spheres, capsules, boxes and hulls. */
#ifndef BENCH_BULLET_SOLIDS_H
#define BENCH_BULLET_SOLIDS_H

#include "harness/comparison.h"

enum { SOLID_SHAPE_COUNT = 64, SOLID_HULL_POINTS = 16 };

/* A solid around the origin. A capsule is upright. */
typedef struct solid_shape {
    vrc_mesh_kind kind;
    vrc_vec3 size; /* A box's half size. Otherwise x is the radius, and y is half of a capsule's segment. */
    vrc_vec3 points[SOLID_HULL_POINTS];
} solid_shape;

/* Instance i has shape i % SOLID_SHAPE_COUNT. */
typedef struct solid_field {
    solid_shape shapes[SOLID_SHAPE_COUNT];
    vrc_mat4 *transforms; /* Rigid. */
    size_t count;
} solid_field;

typedef struct bullet_solids bullet_solids;

bullet_solids *bullet_solids_create(const solid_field *field);
void bullet_solids_destroy(bullet_solids *solids);

/* The queries are vrc_ray with a finite t_max, and sweep. */
solver bullet_solids_cast_rays, bullet_solids_sweep;

#endif

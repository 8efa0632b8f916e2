/* Bullet's kinematic character controller. */
#ifndef BENCH_BULLET_WALKERS_H
#define BENCH_BULLET_WALKERS_H

#include "peers/bullet_mesh.h"

/* Walks of the default walker, one after another. Each is a few segments at a constant desired velocity. */
typedef struct walk_list {
    const bench_scene *scene;
    const vrc_vec3 *starts;     /* One for each walk. */
    const vrc_vec3 *velocities; /* One for each segment of each walk. */
    size_t count, segments;
    unsigned frames; /* Of a sixtieth of a second, in a segment. */
} walk_list;

typedef struct bullet_walkers bullet_walkers;

/* The walks must outlive the result. */
bullet_walkers *bullet_walkers_create(const walk_list *s);

/* Writes where each segment ends. */
void bullet_walkers_run(bullet_walkers *world, vrc_vec3 *ends);
void bullet_walkers_destroy(bullet_walkers *world);

/* A controller that walks among the movers of inputs/movers.h, as an action of a dynamics world. */
typedef struct bullet_rider bullet_rider;

/* The level must outlive the result. */
bullet_rider *bullet_rider_create(bullet_mesh *level, vrc_vec3 place);

/* Moves the movers to `frame`, takes one step, and returns the capsule's center. */
vrc_vec3 bullet_rider_step(bullet_rider *rider, size_t frame);
void bullet_rider_destroy(bullet_rider *rider);

#endif

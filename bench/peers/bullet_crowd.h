/* Many of Bullet's kinematic character controllers, which block one another. */
#ifndef BENCH_BULLET_CROWD_H
#define BENCH_BULLET_CROWD_H

#include "peers/bullet_mesh.h"

typedef struct bullet_crowd bullet_crowd;

/* The level must outlive the result. */
bullet_crowd *bullet_crowd_create(bullet_mesh *level, const vrc_vec3 *places, size_t count);

/* One step of a sixtieth of a second, with a desired velocity for each controller. */
void bullet_crowd_step(bullet_crowd *crowd, const vrc_vec3 *velocities);

/* The lowest point of a capsule. */
vrc_vec3 bullet_crowd_position(const bullet_crowd *crowd, size_t index);

/* Accepts NULL. */
void bullet_crowd_destroy(bullet_crowd *crowd);

#endif

/* Bullet's BVH of a scene. One world at a time may use it. */
#ifndef BENCH_BULLET_MESH_H
#define BENCH_BULLET_MESH_H

#include "scenes/scenes.h"

typedef struct bullet_mesh bullet_mesh;

/* The scene must outlive the result. */
bullet_mesh *bullet_mesh_create(const bench_scene *scene);
void bullet_mesh_destroy(bullet_mesh *mesh);

#endif

/* Bullet's convex sweeps. */
#ifndef BENCH_BULLET_H
#define BENCH_BULLET_H

#include "harness/comparison.h"
#include "scenes/scenes.h"

typedef struct bullet_world bullet_world;

typedef struct bullet_api {
    bullet_world *(*create)(const bench_scene *scene); /* The scene must outlive the world. */
    void (*destroy)(bullet_world *world);
    solver *sweep;
} bullet_api;

extern const bullet_api bullet_functions;

/* NULL where Bullet is absent or unwanted. */
static inline const bullet_api *find_bullet(const bench *b)
{
#ifdef BENCH_BULLET
    if (!bench_get_options(b)->alone) return &bullet_functions;
#endif
    (void)b;
    return NULL;
}

#endif

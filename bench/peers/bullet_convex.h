/* Bullet's box and convex hull sweeps. */
#ifndef BENCH_BULLET_CONVEX_H
#define BENCH_BULLET_CONVEX_H

#include "peers/bullet.h"

/* A solver whose target is a bullet_world, and whose queries are convex_sweeps. */
void bullet_sweep_convex(const void *target, const void *queries, size_t count, answer *answers);

#endif

/* Bullet's height field. */
#ifndef BENCH_BULLET_HEIGHTS_H
#define BENCH_BULLET_HEIGHTS_H

#include "harness/comparison.h"

#include <vrcollide/height_field.h>

typedef struct bullet_heights bullet_heights;

/* The heights must have no strides, and must outlive the result. `bounds` is their AABB. */
bullet_heights *bullet_heights_create(const vrc_height_field_desc *desc, vrc_aabb bounds);
void bullet_heights_destroy(bullet_heights *heights);

solver bullet_heights_cast_rays, bullet_heights_sweep;

#endif

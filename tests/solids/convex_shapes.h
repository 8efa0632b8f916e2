/* What the tests of convex queries share. */
#ifndef TESTS_SOLIDS_CONVEX_SHAPES_H
#define TESTS_SOLIDS_CONVEX_SHAPES_H

#include "math/vec3.h"
#include "support/brute_force.h"
#include "support/property.h"

#include <vrcollide/convex.h>

static inline vrc_scene *new_scene(vrc_kernel kernel)
{
    vrc_scene *scene;
    assert_ok(vrc_scene_create(&(vrc_scene_desc){.struct_size = sizeof(vrc_scene_desc), .kernel = kernel},
                               &scene, NULL));
    return scene;
}

static inline void box_corners(vrc_vec3 half, vrc_vec3 corners[8])
{
    for (int i = 0; i < 8; i++)
        corners[i] = v3(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z);
}

/* It stretches and shears, and mirrors half of the time. */
static inline vrc_mat4 random_affine(rng *r, float scale, vrc_vec3 origin)
{
    vrc_mat4 matrix = {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, origin.x, origin.y, origin.z, 1}};
    const uint32_t shift = random_below(r, 3);
    for (uint32_t column = 0; column < 3; column++)
        for (uint32_t row = 0; row < 3; row++)
            matrix.m[4 * column + row] =
                scale * (random_between(r, -0.3f, 0.3f) + (float)(row == (column + shift) % 3));
    if (random_below(r, 2))
        for (int row = 0; row < 3; row++) matrix.m[row] = -matrix.m[row];
    return matrix;
}

#endif

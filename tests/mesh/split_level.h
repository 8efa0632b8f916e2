/* Triangles that the builder splits. */
#ifndef TESTS_SPLIT_LEVEL_H
#define TESTS_SPLIT_LEVEL_H

#include "mesh/mesh_internal.h"
#include "support/property.h"
#include "support/soup.h"

#define LEVEL_REACH 8.0f

/* Large slanted and axis-aligned triangles come first, and then many small ones. */
enum { LARGE_TRIANGLES = 48 + 2 * 12 };

static inline void soup_add_level(soup *s, uint32_t small_count, rng *r)
{
    soup_add_globe(s, 2, 0.5f, r);
    soup_scale_and_shift(s, LEVEL_REACH / 1.5f, v3(0, 0, 0));
    soup_add_box(s, v3(-7, -0.1f, -7), v3(7, 0, 7));
    soup_add_box(s, v3(0, -7, -7), v3(0.25f, 7, 7));
    soup_add_scattered(s, small_count, LEVEL_REACH - 1, 0.3f, r);
}

/* Fails the test unless the mesh has split triangles. */
static inline vrc_mesh *split_mesh(const soup *s, vrc_kernel kernel)
{
    vrc_mesh *mesh = soup_mesh(s, kernel);
    assert_holds(mesh->split_bits);
    return mesh;
}

#endif

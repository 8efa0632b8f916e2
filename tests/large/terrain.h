/* Random height fields, and their triangles as the header defines them. */
#ifndef TESTS_LARGE_TERRAIN_H
#define TESTS_LARGE_TERRAIN_H

#include "support/soup.h"

#include <vrcollide/height_field.h>

/* Heights within `roughness` of `level`, with a cell size of 1. Give them to free(). */
vrc_height_field_desc random_terrain(uint32_t columns, uint32_t rows, float level, float roughness, rng *r);

/* A hole's triangle has a NaN. The descriptor must have a cell size, and no strides. */
soup terrain_triangles(const vrc_height_field_desc *desc);

vrc_mesh *terrain_mesh(const vrc_height_field_desc *desc);

#endif

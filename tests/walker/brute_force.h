/* Brute-force collision tests that check a walker's results. */
#ifndef TESTS_WALKER_BRUTE_FORCE_H
#define TESTS_WALKER_BRUTE_FORCE_H

#include "support/soup.h"

/* The greatest penetration depth of a triangle into an upright capsule. `transform` may be NULL. */
double soup_penetration_depth(const vrc_capsule *body, const soup *triangles, const vrc_mat4 *transform);

/* Whether the segment between two points crosses a triangle. */
bool segment_crosses_soup(vrc_vec3 from, vrc_vec3 to, const soup *triangles);

/* Copies the triangles whose bounds touch a box. */
void copy_triangles_in_box(soup *near, const soup *triangles, vrc_vec3 low, vrc_vec3 high);

#endif

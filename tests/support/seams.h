/* Rays that test a closed mesh for watertightness. */
#ifndef TESTS_SEAMS_H
#define TESTS_SEAMS_H

#include "support/property.h"
#include "support/soup.h"

/* Aims rays at the corners and edges of a globe that `transform`, which may be NULL, puts around the
 * setting's centre. They start at that centre, or else anywhere within a fifth of a metre along each axis. */
void aim_at_seams(const soup *globe, const vrc_mat4 *transform, const setting *where, bool from_center,
                  rng *r, vrc_ray *rays, size_t count);

#endif

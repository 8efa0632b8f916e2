/* Edge-case rays, and brute-force checks of their hits. */
#ifndef TESTS_BRUTE_RAYS_H
#define TESTS_BRUTE_RAYS_H

#include "support/brute_force.h"
#include "support/property.h"

/* Whatever a test lays out is within this many metres of its setting's centre along each axis. */
#define LAYOUT_REACH 16.0f

/* A corner, a point on an edge or a point inside some triangle; without any, a point near the centre. */
vrc_vec3 brute_surface_point(const brute *all, const setting *where, rng *r);

/* A unit direction that is often perpendicular to one or two axes. */
vrc_vec3 edge_case_direction(rng *r);

/* Most are aimed at a surface point. Some start on a surface, have a narrow range, or reach backwards. */
vrc_ray edge_case_ray(const brute *all, const setting *where, rng *r);

/* A picture of `tiles` by `tiles` tiles of 4 by 4 rays, from one point or else parallel. */
void make_camera_rays(const setting *where, unsigned tiles, bool parallel, rng *r, vrc_ray *rays);

/* What a batch holds for a miss. */
static inline vrc_hit missed(void) { return (vrc_hit){.triangle = VRC_NO_TRIANGLE}; }

/* Checks that the ray passes through nothing between two values of t. */
void brute_check_ray_is_clear(const brute *all, const vrc_ray *ray, double from, double to);

/* Checks that these hits are on the ray, in order, and that it meets nothing before or between them, nor
 * after them if the list is `whole`. */
void brute_check_ray(const brute *all, const setting *where, const vrc_ray *ray, const vrc_hit *hits,
                     size_t count, bool whole);

/* Invalid rays, which every query must miss, made from a ray that hits. */
#define IMPOSSIBLE_RAY_COUNT 26
void make_invalid_rays(vrc_ray good, vrc_ray rays[IMPOSSIBLE_RAY_COUNT]);

#endif

/** @file
 * Raycasts, contacts and sweeps (shape casts) against one triangle. Meshes and scenes use these same tests as
 * their narrow phase. The rules at the top of shape.h apply. */
#ifndef VRCOLLIDE_TRIANGLE_H
#define VRCOLLIDE_TRIANGLE_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Casts a ray at either side of a triangle, and returns whether it hits with ray->t_min <= t <= ray->t_max.
 * The test is watertight: a ray cannot pass between two triangles that share an edge or a vertex. The result
 * is bit-identical to a mesh's. The ray's direction need not have unit length, and the triangle may have any
 * size. hit->u and hit->v are barycentric coordinates. */
VRC_API bool vrc_ray_triangle(const vrc_ray *ray, const vrc_triangle *triangle, vrc_hit *hit);

/** Whether a sphere overlaps a triangle, with their contact and penetration depth. If the centre lies on the
 * triangle, the contact normal is the front face's normal. */
VRC_API bool vrc_sphere_triangle_contact(const vrc_sphere *sphere, const vrc_triangle *triangle,
                                         vrc_contact *contact);

/** Whether a capsule overlaps a triangle, with their contact and penetration depth. If the capsule's axis
 * crosses the triangle, the contact normal is the face normal, on the side with the smaller penetration
 * depth. This avoids pushing the capsule into a neighbouring triangle. */
VRC_API bool vrc_capsule_triangle_contact(const vrc_capsule *capsule, const vrc_triangle *triangle,
                                          vrc_contact *contact);

/** Sweeps a sphere by `motion` against a triangle, like vrc_scene_sweep_sphere(). */
VRC_API bool vrc_sphere_triangle_sweep(const vrc_sphere *sphere, vrc_vec3 motion,
                                       const vrc_triangle *triangle, vrc_hit *hit);

/** Sweeps a capsule by `motion` against a triangle, like vrc_scene_sweep_capsule(). */
VRC_API bool vrc_capsule_triangle_sweep(const vrc_capsule *capsule, vrc_vec3 motion,
                                        const vrc_triangle *triangle, vrc_hit *hit);

#ifdef __cplusplus
}
#endif
#endif

/** @file
 * Solids: spheres, capsules, boxes and convex hulls as kinds of mesh, point containment and signed distance.
 *
 * A solid is a mesh that has an inside: one of these four kinds, or a mesh built with VRC_MESH_SOLID. Every
 * query accepts it.
 *
 * - A shape whose centre is inside a solid has one contact with it, which leads out by the nearest surface. A
 *   sweep of that shape hits at t = 0.
 * - A shape that reaches inside through a hole has one contact, which leads back out of the hole.
 * - A shape's deepest contact with a box or a hull leads out of the whole solid.
 * - A ray that starts inside hits the surface on its way out, with back_face set.
 * - A sphere or a capsule is exactly round. Its one triangle, number 0, is its axis and has no area.
 * - An instance of a sphere or a capsule may be rotated, mirrored and scaled uniformly. A scene refuses a
 *   transform whose scale along an axis differs from the mean, or which shears, by more than 1 part in
 *   10,000.
 */
#ifndef VRCOLLIDE_SOLID_H
#define VRCOLLIDE_SOLID_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @name Creating solids
 * `desc` and `error` may be NULL. The errors are those of vrc_mesh_create(), and on failure `out` receives
 * NULL. VRC_MESH_SOLID is implied, VRC_MESH_COMPACT has no effect, and VRC_MESH_DEFORMABLE is refused.
 * Release the mesh with vrc_mesh_destroy().
 * @{ */

/** Creates a sphere. @since 1.1 */
VRC_API vrc_status vrc_mesh_create_sphere(const vrc_sphere *sphere, const vrc_build_desc *desc,
                                          vrc_mesh **out, vrc_error *error);

/** Creates a capsule. @since 1.1 */
VRC_API vrc_status vrc_mesh_create_capsule(const vrc_capsule *capsule, const vrc_build_desc *desc,
                                           vrc_mesh **out, vrc_error *error);

/** Creates a box of 12 triangles, wound outwards. Triangles 2f and 2f + 1 are face f, in the order -x, +x,
 * -y, +y, -z, +z of the box's own axes. The box may be flat. @since 1.1 */
VRC_API vrc_status vrc_mesh_create_box(const vrc_obb *box, const vrc_build_desc *desc, vrc_mesh **out,
                                       vrc_error *error);

/** Creates the convex hull of some points, which may be repeated or coplanar. A set that is empty or flat is
 * refused, and `error` says which. vrc_mesh_copy_triangles() gives the faces, wound outwards. @since 1.1 */
VRC_API vrc_status vrc_mesh_create_hull(const vrc_vec3 *points, size_t count, const vrc_build_desc *desc,
                                        vrc_mesh **out, vrc_error *error);

/** @}
 * @name Reading a solid's shape
 * Each writes the shape that the mesh was created from. It returns false, and writes nothing, for a mesh of
 * another kind and for NULL.
 * @{ */

/** Reads a mesh of VRC_MESH_KIND_SPHERE. @since 1.1 */
VRC_API bool vrc_mesh_sphere(const vrc_mesh *mesh, vrc_sphere *out);

/** Reads a mesh of VRC_MESH_KIND_CAPSULE. @since 1.1 */
VRC_API bool vrc_mesh_capsule(const vrc_mesh *mesh, vrc_capsule *out);

/** Reads a mesh of VRC_MESH_KIND_BOX. @since 1.1 */
VRC_API bool vrc_mesh_box(const vrc_mesh *mesh, vrc_obb *out);

/** @}
 * @name Inside tests
 * The point is in the mesh's space. These never allocate, are thread-safe and are deterministic.
 * @{ */

/** Whether a point is inside a solid or on its surface. False for a mesh that has no inside. The cost is that
 * of a raycast or two, plus an arc tangent for each open or unbalanced edge. @since 1.1 */
VRC_API bool vrc_mesh_contains(const vrc_mesh *mesh, vrc_vec3 point);

/** The distance from a point to the nearest surface, negative inside a solid, and at most `max_distance` in
 * size. That may be INFINITY, and a small value is faster. Where pieces overlap, a surface inside another
 * piece counts. An empty mesh gives `max_distance`. NULL, an invalid point and a negative limit give NaN.
 * @since 1.1 */
VRC_API float vrc_mesh_signed_distance(const vrc_mesh *mesh, vrc_vec3 point, float max_distance);

/** @} */

#ifdef __cplusplus
}
#endif
#endif

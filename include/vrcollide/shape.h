/** @file
 * Primitive shapes, the hit and contact structs, and narrow-phase tests between two shapes: raycasts,
 * overlaps with penetration depth, and closest points.
 *
 * Shapes that only touch count as intersecting. A shape is invalid if it is NULL, has a negative size, or
 * holds a NaN or a coordinate beyond VRC_MAX_COORDINATE. An invalid shape intersects nothing. `hit` and
 * `contact` may be NULL. They are written only when the result is true. These functions never allocate, are
 * thread-safe and are deterministic. */
#ifndef VRCOLLIDE_SHAPE_H
#define VRCOLLIDE_SHAPE_H

#include "math.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A solid sphere. */
typedef struct vrc_sphere {
    vrc_vec3 center; /**< The centre. */
    float radius;    /**< Zero or more. */
} vrc_sphere;

/** All points within a radius of a segment. */
typedef struct vrc_capsule {
    vrc_vec3 a;   /**< One end of the segment. */
    vrc_vec3 b;   /**< The other end, which may equal a. */
    float radius; /**< Zero or more. */
} vrc_capsule;

/** A solid oriented bounding box (OBB). */
typedef struct vrc_obb {
    vrc_vec3 center;    /**< The centre. */
    vrc_vec3 half_size; /**< Half extents along its local axes; zero or more. */
    vrc_quat rotation;  /**< Local to world space. All zero means no rotation. */
} vrc_obb;

/** A triangle. Its front is the side that cross(b - a, c - a) points to. */
typedef struct vrc_triangle {
    vrc_vec3 a; /**< The first vertex. */
    vrc_vec3 b; /**< The second vertex. */
    vrc_vec3 c; /**< The third vertex. */
} vrc_triangle;

/** A handle to an instance: a mesh with a transform in a scene. All zero is the null handle. */
typedef struct vrc_instance {
    uint32_t index;      /**< Small, and reused after a removal. It can index your own array. */
    uint32_t generation; /**< Distinguishes the instances that have had the same index. */
} vrc_instance;

/** The triangle index of a miss in a batch, or of no particular triangle. */
#define VRC_NO_TRIANGLE UINT32_MAX

/** The result of a raycast, a sweep (shape cast) or a closest-point query. */
typedef struct vrc_hit {
    float t;           /**< Rays: the ray's t. Sweeps: the fraction of the motion. Points: the distance. */
    vrc_vec3 position; /**< On the surface. */
    vrc_vec3 normal;   /**< Unit length, from the surface towards the query. */
    uint32_t triangle; /**< The triangle's index in its mesh; 0 from a test of two shapes. */
    vrc_instance instance; /**< The null handle outside a scene. */
    float u;               /**< Barycentric coordinate: the weight of vertex b in the position. */
    float v;               /**< The barycentric weight of vertex c. Vertex a has 1 - u - v. */
    vrc_vec3 face_normal;  /**< The triangle's, on the query's side. At an edge it differs from normal. */
    uint32_t back_face;    /**< 1 when the query is behind the triangle or inside the solid, otherwise 0. */
} vrc_hit;

/** A contact between a shape and a surface or another shape. Moving the shape by `depth` along `normal`
 * separates them. */
typedef struct vrc_contact {
    float depth;           /**< The penetration depth; zero or more. */
    vrc_vec3 position;     /**< On the surface. */
    vrc_vec3 normal;       /**< Unit length, from the surface towards the shape. */
    uint32_t triangle;     /**< The triangle's index in its mesh; 0 from a test of two shapes. */
    vrc_instance instance; /**< The null handle outside a scene. */
    vrc_vec3 face_normal;  /**< The triangle's, on the shape's side. At an edge it differs from normal. */
} vrc_contact;

/** @name Raycasts
 * Each finds the first surface point with ray->t_min <= t <= ray->t_max. A ray that starts inside a solid
 * hits it where it exits. That hit has back_face set, and its normal points inwards.
 * @{ */

/** Casts a ray at either side of a plane. A ray that lies in the plane misses it. */
VRC_API bool vrc_ray_plane(const vrc_ray *ray, const vrc_plane *plane, vrc_hit *hit);

/** Casts a ray at a sphere. The test stays accurate for a small, distant sphere. */
VRC_API bool vrc_ray_sphere(const vrc_ray *ray, const vrc_sphere *sphere, vrc_hit *hit);

/** Casts a ray at a capsule. @since 1.1 */
VRC_API bool vrc_ray_capsule(const vrc_ray *ray, const vrc_capsule *capsule, vrc_hit *hit);

/** Casts a ray at an axis-aligned box (AABB). The box may be flat. */
VRC_API bool vrc_ray_aabb(const vrc_ray *ray, const vrc_aabb *box, vrc_hit *hit);

/** Casts a ray at an oriented box (OBB). */
VRC_API bool vrc_ray_obb(const vrc_ray *ray, const vrc_obb *box, vrc_hit *hit);

/** @}
 * @name Overlaps
 * A contact's position is on the surface of the second shape. Its normal and penetration depth give the
 * minimum translation that moves the first shape out.
 * @{ */

/** Whether two spheres overlap. */
VRC_API bool vrc_sphere_sphere(const vrc_sphere *a, const vrc_sphere *b);

/** Whether two spheres overlap, with their contact. If the centres coincide, the normal is +y. */
VRC_API bool vrc_sphere_sphere_contact(const vrc_sphere *a, const vrc_sphere *b, vrc_contact *contact);

/** Whether two capsules overlap, with their contact. For a sphere, pass a capsule with equal ends. */
VRC_API bool vrc_capsule_capsule_contact(const vrc_capsule *a, const vrc_capsule *b, vrc_contact *contact);

/** Whether two triangles share a point. The test is exact. The triangles may be coplanar. A degenerate
 * triangle counts as a segment or a point. */
VRC_API bool vrc_triangle_triangle(const vrc_triangle *a, const vrc_triangle *b);

/** Whether an oriented box overlaps a triangle, with their contact. The position is the triangle's deepest
 * point in the box. If several points are equally deep, it is their average. */
VRC_API bool vrc_obb_triangle_contact(const vrc_obb *box, const vrc_triangle *triangle, vrc_contact *contact);

/** @}
 * @name Closest points
 * @{ */

/** The point of the segment from a to b that is closest to `point`. Input that is not finite gives NaN. */
VRC_API vrc_vec3 vrc_segment_closest_point(vrc_vec3 a, vrc_vec3 b, vrc_vec3 point);

/** Finds the point of a triangle that is closest to `point`. hit->t is the distance. The triangle may be
 * degenerate. Returns false only for invalid input. */
VRC_API bool vrc_triangle_closest_point(const vrc_triangle *triangle, vrc_vec3 point, vrc_hit *hit);

/** @} */

#ifdef __cplusplus
}
#endif
#endif

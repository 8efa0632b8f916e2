/** @file
 * Vectors, planes, quaternions, matrices, cameras and picking rays.
 *
 * Results are returned by value or written last, so an output may alias an input. A NULL matrix is the
 * identity, except in vrc_mat4_inverse(). A function that cannot report failure propagates NaN. Results are
 * deterministic: they are bit-identical on every platform. The exceptions are the three projection matrices.
 */
#ifndef VRCOLLIDE_MATH_H
#define VRCOLLIDE_MATH_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Pi: 180 degrees, in radians. */
#define VRC_PI 3.14159265358979323846f

/** Converts degrees to radians, which every function takes. */
#define VRC_RADIANS(degrees) ((degrees) * (VRC_PI / 180))

/** A point or a direction. */
typedef struct vrc_vec3 {
    float x; /**< To the right. */
    float y; /**< Upwards. */
    float z; /**< Towards the viewer. */
} vrc_vec3;

/** A rotation as a unit quaternion. */
typedef struct vrc_quat {
    float x; /**< The axis's x times the sine of half the angle. */
    float y; /**< The same for y. */
    float z; /**< The same for z. */
    float w; /**< The cosine of half the angle. */
} vrc_quat;

/** A 4 by 4 matrix that acts on column vectors. */
typedef struct vrc_mat4 {
    float m[16]; /**< Column-major. The translation is m[12], m[13], m[14]. */
} vrc_mat4;

/** The points p with dot(normal, p) = offset. */
typedef struct vrc_plane {
    vrc_vec3 normal; /**< Unit length; it points to the plane's front. */
    float offset;    /**< The plane's distance from the origin along the normal. */
} vrc_plane;

/** A camera's view frustum. */
typedef struct vrc_frustum {
    vrc_plane planes[6]; /**< Left, right, bottom, top, near and far. The normals point inwards. */
} vrc_frustum;

/** The points origin + t * direction for t_min <= t <= t_max.
 * A t_max of zero is not a default: with a t_min of zero, such a ray tests only its origin. */
typedef struct vrc_ray {
    vrc_vec3 origin;    /**< Where t is zero. */
    float t_min;        /**< Usually zero. */
    vrc_vec3 direction; /**< Any length but zero. t is in units of this length. */
    float t_max;        /**< INFINITY for no limit. */
} vrc_ray;

/** An axis-aligned bounding box (AABB). It is empty if a coordinate of min exceeds that of max. */
typedef struct vrc_aabb {
    vrc_vec3 min; /**< The lowest corner. */
    vrc_vec3 max; /**< The highest corner. */
} vrc_aabb;

/** @name Vectors
 * @{ */

/** a + b. */
VRC_API vrc_vec3 vrc_vec3_add(vrc_vec3 a, vrc_vec3 b);

/** a - b. */
VRC_API vrc_vec3 vrc_vec3_subtract(vrc_vec3 a, vrc_vec3 b);

/** v times a number. */
VRC_API vrc_vec3 vrc_vec3_scale(vrc_vec3 v, float factor);

/** Linear interpolation. The result is exactly a at t = 0, and exactly b at t = 1. */
VRC_API vrc_vec3 vrc_vec3_lerp(vrc_vec3 a, vrc_vec3 b, float t);

/** The dot product. */
VRC_API float vrc_vec3_dot(vrc_vec3 a, vrc_vec3 b);

/** The cross product: x crossed with y is z. */
VRC_API vrc_vec3 vrc_vec3_cross(vrc_vec3 a, vrc_vec3 b);

/** The length. It is correct even if its square would overflow or underflow a float. */
VRC_API float vrc_vec3_length(vrc_vec3 v);

/** The distance between two points. */
VRC_API float vrc_vec3_distance(vrc_vec3 a, vrc_vec3 b);

/** The unit vector along v, however short v is. Zero stays zero. */
VRC_API vrc_vec3 vrc_vec3_normalize(vrc_vec3 v);

/** The angle between two vectors, from 0 to pi. It is accurate at both ends. A zero vector gives zero. */
VRC_API float vrc_vec3_angle(vrc_vec3 a, vrc_vec3 b);

/** Solves the 3 by 3 system with columns a, b and c: out->x * a + out->y * b + out->z * c = target. Returns
 * false and writes nothing if the system is singular, as vrc_mat4_inverse() defines that, or if the solution
 * is not finite. */
VRC_API bool vrc_vec3_solve(vrc_vec3 a, vrc_vec3 b, vrc_vec3 c, vrc_vec3 target, vrc_vec3 *out);

/** @}
 * @name Boxes
 * @{ */

/** The smallest AABB that contains two AABBs. An empty or NULL box adds nothing. @since 1.1 */
VRC_API vrc_aabb vrc_aabb_union(const vrc_aabb *a, const vrc_aabb *b);

/** @}
 * @name Planes
 * @{ */

/** Writes the plane through three points. They run anticlockwise when seen from its front. Returns false and
 * writes nothing if they are collinear or not finite. */
VRC_API bool vrc_plane_from_points(vrc_vec3 a, vrc_vec3 b, vrc_vec3 c, vrc_plane *out);

/** The plane through a point that faces along `normal`, which may have any length but zero. */
VRC_API vrc_plane vrc_plane_from_normal(vrc_vec3 point, vrc_vec3 normal);

/** The signed distance from a plane to a point: positive in front, negative behind. */
VRC_API float vrc_plane_distance(vrc_plane plane, vrc_vec3 point);

/** 1 for a point more than `tolerance` in front of a plane, -1 for one as far behind, otherwise 0. */
VRC_API int vrc_plane_side(vrc_plane plane, vrc_vec3 point, float tolerance);

/** The closest point of a plane to `point`. */
VRC_API vrc_vec3 vrc_plane_project(vrc_plane plane, vrc_vec3 point);

/** @}
 * @name Quaternions
 * An input may have any length, and all zero means no rotation. Every result has unit length.
 * @{ */

/** No rotation. */
VRC_API vrc_quat vrc_quat_identity(void);

/** A rotation about an axis of any length, anticlockwise seen from its tip. A zero axis gives no rotation. */
VRC_API vrc_quat vrc_quat_from_axis_angle(vrc_vec3 axis, float angle);

/** A rotation from Euler angles: about local y (to the left), then local x (nose up), then local z. */
VRC_API vrc_quat vrc_quat_from_yaw_pitch_roll(float yaw, float pitch, float roll);

/** The shortest rotation from one direction to another. It is the identity if either is zero. */
VRC_API vrc_quat vrc_quat_between(vrc_vec3 from, vrc_vec3 to);

/** The rotation that vrc_mat4_orthonormalize() finds in a matrix. */
VRC_API vrc_quat vrc_quat_from_mat4(const vrc_mat4 *m);

/** The same rotation with unit length. */
VRC_API vrc_quat vrc_quat_normalize(vrc_quat q);

/** The rotation that undoes q. */
VRC_API vrc_quat vrc_quat_inverse(vrc_quat q);

/** The rotation b followed by a. */
VRC_API vrc_quat vrc_quat_multiply(vrc_quat a, vrc_quat b);

/** Spherical linear interpolation from a to b, along the shorter arc and at a constant rate. */
VRC_API vrc_quat vrc_quat_slerp(vrc_quat a, vrc_quat b, float t);

/** Rotates a vector. */
VRC_API vrc_vec3 vrc_quat_rotate(vrc_quat q, vrc_vec3 v);

/** @}
 * @name Making matrices
 * @{ */

/** The identity matrix. */
VRC_API vrc_mat4 vrc_mat4_identity(void);

/** Translates by an offset. */
VRC_API vrc_mat4 vrc_mat4_translation(vrc_vec3 offset);

/** Scales along the axes. A negative factor mirrors. */
VRC_API vrc_mat4 vrc_mat4_scaling(vrc_vec3 factors);

/** Rotates about an axis through the origin, like vrc_quat_from_axis_angle(). */
VRC_API vrc_mat4 vrc_mat4_rotation(vrc_vec3 axis, float angle);

/** Shears: `xy` is how much a point's x grows with its y, and so on. */
VRC_API vrc_mat4 vrc_mat4_shear(float xy, float xz, float yx, float yz, float zx, float zy);

/** Scales, then rotates, then translates (a TRS matrix). */
VRC_API vrc_mat4 vrc_mat4_compose(vrc_vec3 position, vrc_quat rotation, vrc_vec3 scale);

/** Reads 16 floats stored row by row, with the translation in elements 3, 7 and 11. That is the layout of
 * raylib's Matrix: pass `&matrix.m0`. NULL gives the identity. */
VRC_API vrc_mat4 vrc_mat4_from_row_major(const float *rows);

/** Writes 16 floats in that layout, unless `rows` is NULL. */
VRC_API void vrc_mat4_to_row_major(const vrc_mat4 *m, float *rows);

/** @}
 * @name Matrix algebra
 * @{ */

/** The product a b, which applies b first: a parent's transform times its child's. */
VRC_API vrc_mat4 vrc_mat4_multiply(const vrc_mat4 *a, const vrc_mat4 *b);

/** Swaps rows and columns. */
VRC_API vrc_mat4 vrc_mat4_transpose(const vrc_mat4 *m);

/** The determinant. It is negative for a mirroring transform. It is a double because a float would overflow
 * or underflow at scales that are still invertible. */
VRC_API double vrc_mat4_determinant(const vrc_mat4 *m);

/** Inverts any matrix. A matrix counts as singular if changing its elements by a few units in the last place
 * could make it so. Scaling a row or a column never changes that test. A tiny, huge, very flat or distant
 * transform is therefore inverted. A flattening transform is refused even if rounding made its determinant
 * non-zero.
 *
 * @param m    Affine or not. The inverse of an affine matrix is exactly affine.
 * @param out  Written only when the result is true. May be m.
 * @return     False for NULL, for a singular or non-finite matrix, and if the inverse would overflow. */
VRC_API bool vrc_mat4_inverse(const vrc_mat4 *m, vrc_mat4 *out);

/** Transforms a point by an affine matrix. The bottom row is not read. */
VRC_API vrc_vec3 vrc_mat4_transform_point(const vrc_mat4 *m, vrc_vec3 point);

/** Transforms a point and divides by the resulting w. Returns false and writes nothing if w is not positive,
 * as behind a camera, or if the result is not finite. */
VRC_API bool vrc_mat4_project_point(const vrc_mat4 *m, vrc_vec3 point, vrc_vec3 *out);

/** Transforms a direction. The translation is ignored. */
VRC_API vrc_vec3 vrc_mat4_transform_direction(const vrc_mat4 *m, vrc_vec3 direction);

/** Transforms a normal by the inverse transpose, so that it stays perpendicular to its surface and on the
 * same side. The result has unit length, or is zero if the transformed surface is degenerate. */
VRC_API vrc_vec3 vrc_mat4_transform_normal(const vrc_mat4 *m, vrc_vec3 normal);

/** The AABB of an AABB under an affine transform, rounded outwards. An empty or NULL box gives an empty
 * one. */
VRC_API vrc_aabb vrc_mat4_transform_aabb(const vrc_mat4 *m, const vrc_aabb *box);

/** @}
 * @name Objects
 * An object's matrix transforms its local space to world space. An object faces along its -z, with its y up.
 * @{ */

/** An object's position: the matrix's translation. */
VRC_API vrc_vec3 vrc_mat4_position(const vrc_mat4 *m);

/** Rotates an object about an axis in its local space. A scaled object keeps its shape. */
VRC_API vrc_mat4 vrc_mat4_turn_local(const vrc_mat4 *m, vrc_vec3 axis, float angle);

/** Translates an object by an offset in its local space and units: (0, 0, -1) is one unit forwards. */
VRC_API vrc_mat4 vrc_mat4_move_local(const vrc_mat4 *m, vrc_vec3 offset);

/** Removes scale, shear, mirroring and accumulated rounding error. It keeps the position and the direction of
 * z. The new y is as near as possible to the old one. */
VRC_API vrc_mat4 vrc_mat4_orthonormalize(const vrc_mat4 *m);

/** Places an object or a camera at `position`, facing `target`, with its y as near to `up` as it can be.
 * The result is rigid even when it looks along `up` or at its own position. */
VRC_API vrc_mat4 vrc_mat4_aim(vrc_vec3 position, vrc_vec3 target, vrc_vec3 up);

/** @}
 * @name Cameras
 * A camera is an object, and the view matrix is its inverse. Projections give OpenGL's clip space, where
 * x, y and z run from -1 to 1. Their near and far distances are measured forwards.
 * @{ */

/** The view matrix of a camera placed by vrc_mat4_aim(). */
VRC_API vrc_mat4 vrc_mat4_look_at(vrc_vec3 eye, vrc_vec3 target, vrc_vec3 up);

/** A perspective projection from the full vertical angle and the ratio of width to height. `far_distance`
 * may be INFINITY. */
VRC_API vrc_mat4 vrc_mat4_perspective(float vertical_angle, float aspect, float near_distance,
                                      float far_distance);

/** An off-axis perspective projection, as for a VR headset, from the frustum's edges on the near plane. */
VRC_API vrc_mat4 vrc_mat4_perspective_window(float left, float right, float bottom, float top,
                                             float near_distance, float far_distance);

/** An orthographic projection of a box in view space. */
VRC_API vrc_mat4 vrc_mat4_orthographic(float left, float right, float bottom, float top, float near_distance,
                                       float far_distance);

/** The planes, in world space, of the product projection * view. Depth may be reversed. A far plane
 * at infinity gets an offset of -FLT_MAX. */
VRC_API vrc_frustum vrc_frustum_from_matrix(const vrc_mat4 *view_projection);

/**
 * Makes the picking ray under a cursor. It has unit direction and runs from the near plane to the far one.
 *
 * @param view        The inverse of the camera's matrix.
 * @param projection  Perspective or orthographic, also with reversed depth, no far plane or an oblique near
 *                    plane.
 * @param x           From the viewport's left edge. The middle of the first pixel is 0.5.
 * @param y           Downwards from its top edge.
 * @param width       The viewport's, in the units of x.
 * @param height      The viewport's, in the units of y.
 * @param out         Written only when the result is true.
 * @return            False when a matrix is singular, the viewport is empty, a value is not finite, or an
 *                    oblique near plane hides everything under the cursor.
 */
VRC_API bool vrc_ray_from_cursor(const vrc_mat4 *view, const vrc_mat4 *projection, float x, float y,
                                 float width, float height, vrc_ray *out);

/** @} */

#ifdef __cplusplus
}
#endif
#endif

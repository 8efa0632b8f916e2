/* Rotation and translation in an object's local space. */
#include "math/affine.h"

affine vrc_affine_facing(dvec3 origin, dvec3 z, dvec3 up)
{
    if (d3_dot(z, z) == 0) z = d3(0, 0, 1);
    /* Crossing before normalising makes parallel floats give exactly zero. A camera that looks straight
     * down then gets +x on its right, as if it had pitched there. */
    const dvec3 side = d3_cross(up, z);
    z = d3_unit_or(z, z);
    const dvec3 y = d3_unit_or(d3_cross(z, side), d3_unit_or(d3_cross(z, d3(1, 0, 0)), d3(0, 1, 0)));
    return (affine){d3_cross(y, z), y, z, origin};
}

vrc_vec3 vrc_mat4_position(const vrc_mat4 *m) { return d3_round(affine_from(m).origin); }

vrc_mat4 vrc_mat4_turn_local(const vrc_mat4 *m, vrc_vec3 axis, float angle)
{
    /* Rotating in world space about the transformed axis preserves the object's scale and shear. The axis is
     * transformed by normalised columns, so that a non-uniform scale does not tilt it. A mirror negates the
     * angle. */
    const affine a = affine_from(m);
    const affine unit = {d3_unit_or(a.x, a.x), d3_unit_or(a.y, a.y), d3_unit_or(a.z, a.z), {0, 0, 0}};
    const bool is_mirrored = affine_determinant(&a) < 0;
    const vrc_vec3 world_axis = d3_round(affine_direction(&unit, d3_from(vrc_vec3_normalize(axis))));
    const affine r = vrc_affine_from_quat(vrc_quat_from_axis_angle(world_axis, is_mirrored ? -angle : angle));
    const affine transformed = {affine_direction(&r, a.x), affine_direction(&r, a.y),
                                affine_direction(&r, a.z), a.origin};
    return affine_round(&transformed);
}

vrc_mat4 vrc_mat4_move_local(const vrc_mat4 *m, vrc_vec3 offset)
{
    affine a = affine_from(m);
    a.origin = affine_point(&a, d3_from(offset));
    return affine_round(&a);
}

vrc_mat4 vrc_mat4_orthonormalize(const vrc_mat4 *m)
{
    const affine a = affine_from(m), rigid = vrc_affine_facing(a.origin, a.z, a.y);
    return affine_round(&rigid);
}

vrc_mat4 vrc_mat4_aim(vrc_vec3 position, vrc_vec3 target, vrc_vec3 up)
{
    const dvec3 origin = d3_from(position);
    const affine rigid = vrc_affine_facing(origin, d3_sub(origin, d3_from(target)), d3_from(up));
    return affine_round(&rigid);
}

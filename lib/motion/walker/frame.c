#include "motion/walker/frame.h"

/* The x axis is that of the shortest rotation to `up` from the nearer of +y and -y. */
const affine *vrc_frame_of(vrc_vec3 up, affine *storage)
{
    if (up.x == 0 && up.z == 0 && up.y > 0) return NULL;
    const dvec3 y = d3_unit_or(d3_from(up), d3(0, 1, 0));
    const double share = y.x / (1 + fabs(y.y));
    const dvec3 x = d3(1 - y.x * share, y.y < 0 ? y.x : -y.x, -y.z * share);
    *storage = (affine){x, y, d3_cross(x, y), {0, 0, 0}};
    return storage;
}

dvec3 vrc_size_in_frame(const affine *frame, vrc_aabb aabb)
{
    const dvec3 size = d3_sub(d3_from(aabb.max), d3_from(aabb.min));
    if (!frame) return size;
    return d3(d3_dot(d3_abs(frame->x), size), d3_dot(d3_abs(frame->y), size), d3_dot(d3_abs(frame->z), size));
}

affine vrc_map_in_frame(const affine *frame, affine map)
{
    if (!frame) return map;
    const affine inverse = affine_transpose(frame, d3(0, 0, 0)), in_world = affine_then(frame, &map);
    return affine_then(&in_world, &inverse);
}

dvec3 vrc_path_velocity_in_frame(const affine *frame, vrc_instance_path *path, double time, dvec3 point,
                                 dvec3 *spin)
{
    const dvec3 velocity = vrc_instance_path_velocity(path, time, vrc_to_world(frame, point), spin);
    *spin = vrc_to_frame(frame, *spin);
    return vrc_to_frame(frame, velocity);
}

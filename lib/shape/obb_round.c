/* The contact of an OBB and a sphere or a capsule, from the closest points of the box and the axis. */
#include "shape/gjk.h"
#include "shape/round.h"

bool vrc_obb_round_contact(const affine *frame, vrc_vec3 half_size, const vrc_round *round,
                           vrc_contact *contact)
{
    const vrc_vec3 h = half_size;
    vrc_vec3 corners[8];
    for (int i = 0; i < 8; i++) corners[i] = v3(i & 1 ? h.x : -h.x, i & 2 ? h.y : -h.y, i & 4 ? h.z : -h.z);
    const vrc_dhull box = vrc_dhull_of_points(corners, 8, &(affine){frame->x, frame->y, frame->z, {0, 0, 0}});
    vrc_dtriangle triangle;
    vrc_make_dtriangle(round->a, round->b, round->b, false, &triangle);
    vrc_dhull axis;
    vrc_dhull_of_triangle(&triangle, &axis);

    const vrc_closest_points closest = vrc_dhull_closest_points(&box, &axis);
    if ((float)closest.distance > (float)round->radius) return false;
    const dvec3 normal = d3_unit_or(closest.direction, d3(0, 1, 0));
    *contact = (vrc_contact){
        .depth = (float)double_max(round->radius - closest.distance, 0),
        .position = d3_round(d3_add(frame->origin, d3_add_scaled(closest.point, normal, round->radius))),
        .normal = d3_round(normal),
        .face_normal = d3_round(normal)};
    return true;
}

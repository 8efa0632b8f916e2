/* Closest points on a segment and on a triangle. */
#include "shape/distance.h"

vrc_vec3 vrc_segment_closest_point(vrc_vec3 a, vrc_vec3 b, vrc_vec3 point)
{
    if (!v3_is_finite(a) || !v3_is_finite(b) || !v3_is_finite(point)) return v3(NAN, NAN, NAN);
    return d3_round(vrc_closest_on_segment(d3_from(point), d3_from(a), d3_from(b)));
}

bool vrc_triangle_closest_point(const vrc_triangle *triangle, vrc_vec3 point, vrc_hit *hit)
{
    const vrc_capsule point_capsule = {point, point, 0};
    vrc_dcapsule capsule;
    vrc_dtriangle dtriangle;
    if (!vrc_make_dcapsule(&point_capsule, &capsule) ||
        !vrc_dtriangle_from(triangle, capsule.center, &dtriangle))
        return false;
    const vrc_closest_points closest = vrc_dcapsule_closest_points(&capsule, &dtriangle);
    if (hit) vrc_write_capsule_hit(&capsule, &dtriangle, &closest, (float)closest.distance, hit);
    return true;
}

/* Closest points on a segment and on a triangle. */
#include "shape/distance.h"

vrc_vec3 vrc_segment_closest_point(vrc_vec3 a, vrc_vec3 b, vrc_vec3 point)
{
    if (!v3_is_finite(a) || !v3_is_finite(b) || !v3_is_finite(point)) return v3(NAN, NAN, NAN);
    return d3_round(vrc_closest_on_segment(d3_from(point), d3_from(a), d3_from(b)));
}

bool vrc_triangle_closest_point(const vrc_triangle *triangle, vrc_vec3 point, vrc_hit *hit)
{
    const vrc_capsule speck = {point, point, 0};
    vrc_dcapsule pill;
    vrc_dtriangle face;
    if (!vrc_make_dcapsule(&speck, &pill) || !vrc_dtriangle_from(triangle, pill.center, &face)) return false;
    const vrc_closest_points touch = vrc_dcapsule_closest_points(&pill, &face);
    if (hit) vrc_write_capsule_hit(&pill, &face, &touch, (float)touch.distance, hit);
    return true;
}

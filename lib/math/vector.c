/* The public vector and plane functions. Sums of products use doubles, to avoid cancellation and overflow. */
#include "math/dvec3.h"
#include "math/trig.h"
#include "math/vec3.h"

vrc_vec3 vrc_vec3_add(vrc_vec3 a, vrc_vec3 b) { return v3_add(a, b); }
vrc_vec3 vrc_vec3_subtract(vrc_vec3 a, vrc_vec3 b) { return v3_sub(a, b); }
vrc_vec3 vrc_vec3_scale(vrc_vec3 v, float factor) { return v3_scale(v, factor); }
float vrc_vec3_dot(vrc_vec3 a, vrc_vec3 b) { return (float)d3_dot(d3_from(a), d3_from(b)); }
vrc_vec3 vrc_vec3_cross(vrc_vec3 a, vrc_vec3 b) { return d3_round(d3_cross(d3_from(a), d3_from(b))); }
float vrc_vec3_length(vrc_vec3 v) { return (float)d3_length(d3_from(v)); }
float vrc_vec3_distance(vrc_vec3 a, vrc_vec3 b) { return (float)d3_length(d3_sub(d3_from(a), d3_from(b))); }
vrc_vec3 vrc_vec3_normalize(vrc_vec3 v) { return d3_round(d3_unit_or(d3_from(v), d3_from(v))); }

vrc_vec3 vrc_vec3_lerp(vrc_vec3 a, vrc_vec3 b, float t)
{
    return d3_round(d3_add_scaled(d3_scale(d3_from(a), 1.0 - t), d3_from(b), t));
}

float vrc_vec3_angle(vrc_vec3 a, vrc_vec3 b)
{
    return (float)vrc_atan2(d3_length(d3_cross(d3_from(a), d3_from(b))), d3_dot(d3_from(a), d3_from(b)));
}

/* The offset is taken along the rounded normal, which keeps a distant point on its plane. */
static vrc_plane plane_through(vrc_vec3 point, dvec3 normal)
{
    const vrc_vec3 unit = d3_round(d3_unit_or(normal, normal));
    return (vrc_plane){unit, vrc_vec3_dot(unit, point)};
}

bool vrc_plane_from_points(vrc_vec3 a, vrc_vec3 b, vrc_vec3 c, vrc_plane *out)
{
    const dvec3 normal = d3_cross(d3_sub(d3_from(b), d3_from(a)), d3_sub(d3_from(c), d3_from(a)));
    const vrc_plane plane = plane_through(a, normal);
    if (!out || !(d3_dot(normal, normal) > 0) || !isfinite(plane.offset)) return false;
    *out = plane;
    return true;
}

vrc_plane vrc_plane_from_normal(vrc_vec3 point, vrc_vec3 normal)
{
    return plane_through(point, d3_from(normal));
}

static double height_above(vrc_plane plane, vrc_vec3 point)
{
    return d3_dot(d3_from(plane.normal), d3_from(point)) - plane.offset;
}

float vrc_plane_distance(vrc_plane plane, vrc_vec3 point) { return (float)height_above(plane, point); }

int vrc_plane_side(vrc_plane plane, vrc_vec3 point, float tolerance)
{
    const double height = height_above(plane, point);
    return (height > tolerance) - (height < -tolerance);
}

vrc_vec3 vrc_plane_project(vrc_plane plane, vrc_vec3 point)
{
    return d3_round(d3_add_scaled(d3_from(point), d3_from(plane.normal), -height_above(plane, point)));
}

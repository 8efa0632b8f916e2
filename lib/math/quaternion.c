/* Rotations as quaternions. */
#include "math/affine.h"
#include "math/trig.h"

typedef struct dquat {
    dvec3 v;
    double w;
} dquat;

static dquat widen(vrc_quat q)
{
    const bool is_zero = q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0;
    return (dquat){{q.x, q.y, q.z}, is_zero ? 1 : q.w};
}

static double squared_length(dquat q) { return d3_dot(q.v, q.v) + q.w * q.w; }
static dquat conjugate(dquat q) { return (dquat){d3_negate(q.v), q.w}; }

static vrc_quat round_to_unit(dquat q)
{
    const double length = sqrt(squared_length(q));
    return (vrc_quat){(float)(q.v.x / length), (float)(q.v.y / length), (float)(q.v.z / length),
                      (float)(q.w / length)};
}

static dquat product(dquat a, dquat b)
{
    const dvec3 v = d3_add_scaled(d3_add_scaled(d3_cross(a.v, b.v), b.v, a.w), a.v, b.w);
    return (dquat){v, a.w * b.w - d3_dot(a.v, b.v)};
}

static dquat from_axis_angle(dvec3 axis, double angle)
{
    const double length = d3_length(axis);
    if (length == 0) return (dquat){{0, 0, 0}, 1};
    return (dquat){d3_scale(axis, vrc_sin(angle / 2) / length), vrc_cos(angle / 2)};
}

affine vrc_affine_from_quat(vrc_quat rotation)
{
    /* Dividing last makes a quarter turn about an axis come out as exact zeros and ones. */
    const dquat q = widen(rotation);
    const double x = q.v.x, y = q.v.y, z = q.v.z, w = q.w, half = squared_length(q) / 2;
    return (affine){{1 - (y * y + z * z) / half, (x * y + z * w) / half, (x * z - y * w) / half},
                    {(x * y - z * w) / half, 1 - (x * x + z * z) / half, (y * z + x * w) / half},
                    {(x * z + y * w) / half, (y * z - x * w) / half, 1 - (x * x + y * y) / half},
                    {0, 0, 0}};
}

vrc_quat vrc_quat_identity(void) { return (vrc_quat){0, 0, 0, 1}; }
vrc_quat vrc_quat_normalize(vrc_quat q) { return round_to_unit(widen(q)); }
vrc_quat vrc_quat_inverse(vrc_quat q) { return round_to_unit(conjugate(widen(q))); }
vrc_quat vrc_quat_multiply(vrc_quat a, vrc_quat b) { return round_to_unit(product(widen(a), widen(b))); }

vrc_quat vrc_quat_from_axis_angle(vrc_vec3 axis, float angle)
{
    return round_to_unit(from_axis_angle(d3_from(axis), angle));
}

vrc_quat vrc_quat_from_yaw_pitch_roll(float yaw, float pitch, float roll)
{
    const dquat aim = product(from_axis_angle(d3(0, 1, 0), yaw), from_axis_angle(d3(1, 0, 0), pitch));
    return round_to_unit(product(aim, from_axis_angle(d3(0, 0, 1), roll)));
}

vrc_quat vrc_quat_between(vrc_vec3 from, vrc_vec3 to)
{
    const dvec3 axis = d3_cross(d3_from(from), d3_from(to));
    const double along = d3_dot(d3_from(from), d3_from(to));
    const double angle = vrc_atan2(d3_length(axis), along);
    return round_to_unit(from_axis_angle(d3_unit_or(axis, d3_perpendicular(d3_from(from))), angle));
}

vrc_quat vrc_quat_from_mat4(const vrc_mat4 *m)
{
    const affine given = affine_from(m), r = vrc_affine_facing(given.origin, given.z, given.y);
    /* Each row is the quaternion times four times one of its components. The largest component gives the row
     * with the least cancellation (Shepperd, 1978). */
    const dquat rows[4] = {
        {{1 + r.x.x - r.y.y - r.z.z, r.x.y + r.y.x, r.x.z + r.z.x}, r.y.z - r.z.y},
        {{r.x.y + r.y.x, 1 - r.x.x + r.y.y - r.z.z, r.y.z + r.z.y}, r.z.x - r.x.z},
        {{r.x.z + r.z.x, r.y.z + r.z.y, 1 - r.x.x - r.y.y + r.z.z}, r.x.y - r.y.x},
        {{r.y.z - r.z.y, r.z.x - r.x.z, r.x.y - r.y.x}, 1 + r.x.x + r.y.y + r.z.z},
    };
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (squared_length(rows[i]) > squared_length(rows[best])) best = i;
    return round_to_unit(rows[best]);
}

vrc_quat vrc_quat_slerp(vrc_quat a, vrc_quat b, float t)
{
    const dquat start = widen(a), whole = product(conjugate(start), widen(b));
    const double angle = 2 * vrc_atan2(d3_length(whole.v), fabs(whole.w));
    return round_to_unit(product(start, from_axis_angle(whole.v, (whole.w < 0 ? -angle : angle) * t)));
}

vrc_vec3 vrc_quat_rotate(vrc_quat q, vrc_vec3 v)
{
    const affine rotation = vrc_affine_from_quat(q);
    return d3_round(affine_direction(&rotation, d3_from(v)));
}

/* Views, projections, frustums and picking. cglm's types need more alignment than ours, so they are
 * copied in and out. */
#include "math/affine.h"
#include "math/vec3.h"

#include <cglm/cam.h>
#include <string.h>

vrc_mat4 vrc_mat4_look_at(vrc_vec3 eye, vrc_vec3 target, vrc_vec3 up)
{
    const vrc_mat4 camera = vrc_mat4_aim(eye, target, up);
    const affine c = affine_from(&camera);
    const affine view = affine_transpose(&c, d3_negate(affine_unrotate(&c, c.origin)));
    return affine_round(&view);
}

static vrc_mat4 from_cglm(mat4 m)
{
    vrc_mat4 result;
    memcpy(result.m, m, sizeof result.m);
    return result;
}

/* cglm's depth row is NaN for a far plane at infinity, and overflows for one near FLT_MAX. Long before
 * that, it has rounded to its limit. */
static vrc_mat4 finish_perspective(mat4 m, float near_distance, float far_distance)
{
    if (far_distance * FLT_EPSILON > 8 * near_distance) {
        m[2][2] = -1;
        m[3][2] = -2 * near_distance;
    }
    return from_cglm(m);
}

vrc_mat4 vrc_mat4_perspective(float vertical_angle, float aspect, float near_distance, float far_distance)
{
    mat4 m;
    glm_perspective(vertical_angle, aspect, near_distance, far_distance, m);
    return finish_perspective(m, near_distance, far_distance);
}

vrc_mat4 vrc_mat4_perspective_window(float left, float right, float bottom, float top, float near_distance,
                                     float far_distance)
{
    mat4 m;
    glm_frustum(left, right, bottom, top, near_distance, far_distance, m);
    return finish_perspective(m, near_distance, far_distance);
}

vrc_mat4 vrc_mat4_orthographic(float left, float right, float bottom, float top, float near_distance,
                               float far_distance)
{
    mat4 m;
    glm_ortho(left, right, bottom, top, near_distance, far_distance, m);
    return from_cglm(m);
}

/* A linear function of a point. In a clipping plane it is positive on the visible side. */
typedef struct clip_function {
    dvec3 gradient;
    double constant;
} clip_function;

/* One coordinate of clip space times `scale`, plus w times `w_scale`. NULL is the identity. */
static clip_function combine_rows(const vrc_mat4 *matrix, int row, double scale, double w_scale)
{
    const vrc_mat4 m = matrix ? *matrix : vrc_mat4_identity();
    double sum[4];
    for (int i = 0; i < 4; i++) sum[i] = scale * m.m[4 * i + row] + w_scale * m.m[4 * i + 3];
    return (clip_function){d3(sum[0], sum[1], sum[2]), sum[3]};
}

vrc_frustum vrc_frustum_from_matrix(const vrc_mat4 *view_projection)
{
    /* With reversed depth, z falls as w grows. */
    const dvec3 z = combine_rows(view_projection, 2, 1, 0).gradient,
                w = combine_rows(view_projection, 2, 0, 1).gradient;
    const int near_plane = d3_dot(z, w) < 0 ? 5 : 4;
    vrc_frustum frustum;
    for (int i = 0; i < 6; i++) {
        const bool is_lower = i < 4 ? i % 2 == 0 : i == near_plane;
        const clip_function plane = combine_rows(view_projection, i / 2, is_lower ? 1 : -1, 1);
        const double length = d3_length(plane.gradient), scale = length == 0 ? 0 : 1 / length;
        frustum.planes[i] = (vrc_plane){d3_round(d3_scale(plane.gradient, scale)),
                                        (float)double_clamp(-plane.constant * scale, -FLT_MAX, FLT_MAX)};
    }
    if (v3_max_abs(frustum.planes[5].normal) == 0)
        frustum.planes[5] = (vrc_plane){v3_negate(frustum.planes[4].normal), -FLT_MAX};
    return frustum;
}

/* The points origin + t * direction for t from `start` to `end`. */
typedef struct segment {
    dvec3 origin, direction;
    double start, end;
} segment;

static void clip_segment(segment *s, clip_function plane)
{
    const double value = d3_dot(plane.gradient, s->origin) + plane.constant,
                 rate = d3_dot(plane.gradient, s->direction);
    if (rate > 0) s->start = double_max(s->start, -value / rate);
    if (rate < 0) s->end = double_min(s->end, -value / rate);
    if (rate == 0 && value < 0) s->end = -INFINITY;
}

/* The visible points of view space that project onto one point of the screen, nearest first. They lie on the
 * line where two planes meet, which does not depend on how depth is mapped. The depth planes only cut it. */
static segment visible_segment(const vrc_mat4 *projection, double x, double y)
{
    const clip_function a = combine_rows(projection, 0, 1, -x), b = combine_rows(projection, 1, 1, -y);
    const dvec3 along = d3_cross(a.gradient, b.gradient);
    const dvec3 scaled = d3_add_scaled(d3_scale(d3_cross(along, b.gradient), a.constant),
                                       d3_cross(a.gradient, along), b.constant);
    segment s = {d3_scale(scaled, 1 / d3_dot(along, along)), along, -INFINITY, INFINITY};

    const double w_rate = d3_dot(combine_rows(projection, 2, 0, 1).gradient, along);
    const double z_rate = d3_dot(combine_rows(projection, 2, 1, 0).gradient, along);
    if ((w_rate != 0 ? w_rate : z_rate) < 0) s.direction = d3_negate(along);
    clip_segment(&s, combine_rows(projection, 2, 1, 1));
    clip_segment(&s, combine_rows(projection, 2, -1, 1));

    /* An orthographic projection has no eye. Its depth is reversed if the volume would otherwise be behind
     * the camera: mostly, for one that would look along +z, or else wholly. */
    const double max_end = -s.start * (s.direction.z > 0 ? 0.999 : 0.001);
    if (w_rate == 0 && s.end < max_end) return (segment){s.origin, d3_negate(s.direction), -s.end, -s.start};
    return s;
}

bool vrc_ray_from_cursor(const vrc_mat4 *view, const vrc_mat4 *projection, float x, float y, float width,
                         float height, vrc_ray *out)
{
    /* The matrices are used separately: far from the origin, rounding their product loses the near plane. */
    vrc_mat4 camera_to_world = vrc_mat4_identity(), unprojection;
    if (!out || !(width > 0 && height > 0) || !isfinite(width) || !isfinite(height)) return false;
    if (view && !vrc_mat4_inverse(view, &camera_to_world)) return false;
    if (projection && !vrc_mat4_inverse(projection, &unprojection)) return false;

    const segment s = visible_segment(projection, 2.0 * x / width - 1, 1 - 2.0 * y / height);
    const affine camera = affine_from(&camera_to_world);
    const dvec3 origin = affine_point(&camera, d3_add_scaled(s.origin, s.direction, s.start));
    const dvec3 along = affine_direction(&camera, s.direction),
                direction = d3_unit_or(along, d3(NAN, NAN, NAN));
    if (!(s.start <= s.end) || !d3_fits_float(origin) || !d3_fits_float(direction)) return false;
    const double length = (s.end - s.start) * d3_length(along);
    *out = (vrc_ray){d3_round(origin), 0, d3_round(direction), length <= FLT_MAX ? (float)length : INFINITY};
    return true;
}

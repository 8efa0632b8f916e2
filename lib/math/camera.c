/* Views, projections, frustums and picking. cglm's types need more alignment than ours, so they are
 * copied in and out. */
#include "math/affine.h"
#include "math/vec3.h"

#include <cglm/cam.h>
#include <cglm/frustum.h>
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

vrc_frustum vrc_frustum_from_matrix(const vrc_mat4 *view_projection)
{
    mat4 m = GLM_MAT4_IDENTITY_INIT;
    if (view_projection) memcpy(m, view_projection->m, sizeof m);
    vec4 planes[6];
    glm_frustum_planes(m, planes);

    vrc_frustum frustum;
    for (int i = 0; i < 6; i++)
        frustum.planes[i] = (vrc_plane){{planes[i][0], planes[i][1], planes[i][2]}, -planes[i][3]};
    if (v3_max_abs(frustum.planes[5].normal) == 0)
        frustum.planes[5] = (vrc_plane){v3_negate(frustum.planes[4].normal), -FLT_MAX};
    return frustum;
}

/* A point of clip space in the camera's space. False when it is at infinity or beyond. */
static bool unproject(const vrc_mat4 *unprojection, dvec3 clip, dvec3 *out)
{
    const float *m = unprojection->m;
    const double w = d3_dot(d3(m[3], m[7], m[11]), clip) + m[15];
    if (!(w > 0)) return false;
    const affine a = affine_from(unprojection);
    *out = d3_scale(affine_point(&a, clip), 1 / w);
    return true;
}

bool vrc_ray_from_cursor(const vrc_mat4 *view, const vrc_mat4 *projection, float x, float y, float width,
                         float height, vrc_ray *out)
{
    /* The matrices are inverted separately: far from the origin, rounding their product loses the near
     * plane. */
    vrc_mat4 camera_to_world = vrc_mat4_identity(), unprojection = camera_to_world;
    if (!out || !(width > 0 && height > 0) || !isfinite(width) || !isfinite(height)) return false;
    if (view && !vrc_mat4_inverse(view, &camera_to_world)) return false;
    if (projection && !vrc_mat4_inverse(projection, &unprojection)) return false;

    const double across = 2.0 * x / width - 1, up = 1 - 2.0 * y / height;
    dvec3 start, middle, end;
    if (!unproject(&unprojection, d3(across, up, -1), &start)) return false;
    if (!unproject(&unprojection, d3(across, up, 0), &middle)) return false;

    const affine camera = affine_from(&camera_to_world);
    const dvec3 origin = affine_point(&camera, start);
    const dvec3 direction = d3_unit_or(affine_direction(&camera, d3_sub(middle, start)), d3(NAN, NAN, NAN));
    if (!d3_fits_float(origin) || !d3_fits_float(direction)) return false;
    *out = (vrc_ray){d3_round(origin), 0, d3_round(direction), INFINITY};
    if (unproject(&unprojection, d3(across, up, 1), &end))
        out->t_max = (float)d3_length(affine_direction(&camera, d3_sub(end, start)));
    return true;
}

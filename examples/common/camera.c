#include "camera.h"

#include <math.h>

#include "util.h"

camera camera_looking(vrc_vec3 eye, vrc_vec3 target)
{
    return (camera){vrc_mat4_aim(eye, target, (vrc_vec3){0, 1, 0}), 60 * DEGREES, 0.05f, 2000, 0};
}

vrc_vec3 camera_position(const camera *cam) { return vrc_mat4_position(&cam->pose); }

vrc_mat4 camera_view(const camera *cam)
{
    vrc_mat4 view = vrc_mat4_identity();
    vrc_mat4_inverse(&cam->pose, &view);
    return view;
}

vrc_mat4 camera_projection(const camera *cam, float aspect)
{
    const float y = cam->orthographic_height / 2, x = y * aspect;
    if (y > 0) return vrc_mat4_orthographic(-x, x, -y, y, cam->near_distance, cam->far_distance);
    return vrc_mat4_perspective(cam->angle, aspect, cam->near_distance, cam->far_distance);
}

vrc_mat4 camera_to_clip(const camera *cam, float aspect)
{
    const vrc_mat4 view = camera_view(cam), projection = camera_projection(cam, aspect);
    return vrc_mat4_multiply(&projection, &view);
}

vrc_frustum camera_frustum(const camera *cam, float aspect)
{
    const vrc_mat4 both = camera_to_clip(cam, aspect);
    return vrc_frustum_from_matrix(&both);
}

vrc_ray camera_ray(const camera *cam, float aspect, input_pair cursor)
{
    const vrc_mat4 view = camera_view(cam), projection = camera_projection(cam, aspect);
    vrc_ray ray = {0};
    vrc_ray_from_cursor(&view, &projection, 1 + cursor.x, 1 - cursor.y, 2, 2, &ray);
    return ray;
}

orbit orbit_around(vrc_aabb box)
{
    if (box.min.x > box.max.x) box = (vrc_aabb){{-1, -1, -1}, {1, 1, 1}};
    const float size = fmaxf(vrc_vec3_distance(box.min, box.max), 1e-6f);
    return (orbit){.target = vrc_vec3_lerp(box.min, box.max, 0.5f),
                   .yaw = 25 * DEGREES,
                   .elevation = 35 * DEGREES,
                   .distance = 1.15f * size,
                   .min_distance = size / 200,
                   .max_distance = size * 5};
}

void orbit_steer(orbit *o, const input *in, int button, float dt)
{
    const float drag = input_held(in, button) ? 0.3f * DEGREES : 0, stick = 120 * DEGREES * dt;
    o->yaw -= in->motion.x * drag + in->right_stick.x * stick;
    o->elevation -= in->motion.y * drag + in->right_stick.y * stick;
    o->elevation = clamp(o->elevation, -89 * DEGREES, 89 * DEGREES);
    o->distance = clamp(o->distance * powf(0.88f, in->wheel), o->min_distance, o->max_distance);
}

camera orbit_camera(const orbit *o)
{
    const vrc_quat rotation = vrc_quat_from_yaw_pitch_roll(o->yaw, -o->elevation, 0);
    const vrc_vec3 eye = vrc_vec3_add(o->target, vrc_quat_rotate(rotation, (vrc_vec3){0, 0, o->distance}));
    return (camera){vrc_mat4_compose(eye, rotation, (vrc_vec3){1, 1, 1}), 45 * DEGREES, o->distance / 50,
                    o->max_distance * 4, 0};
}

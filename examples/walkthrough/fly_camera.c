#include "fly_camera.h"

#include <stdlib.h>

#define SPEED 4.0f
#define FAST_SPEED 20.0f
#define TURN_RATE (80 * DEGREES)
#define AEROPLANE_RADIUS 0.4f

fly_camera fly_camera_create(app *a)
{
    char *path = app_data_path(a, "house/aeroplane.x");
    vrc_model *model;
    vrc_error error;
    if (load_model(path, NULL, &model, &error) != VRC_OK) die("%s", error.message);
    const fly_camera f = {.model = upload_model(a->renderer, model, path, NULL)};
    vrc_model_destroy(model);
    free(path);
    return f;
}

void fly_camera_destroy(fly_camera *f) { gpu_model_free(&f->model); }

/* Applies yaw, pitch and roll in local space. Orthonormalizing keeps rounding errors from shearing the pose.
 */
static vrc_mat4 rotated(vrc_mat4 pose, float yaw, float pitch, float roll)
{
    pose = vrc_mat4_turn_local(&pose, (vrc_vec3){0, 1, 0}, yaw);
    pose = vrc_mat4_turn_local(&pose, (vrc_vec3){1, 0, 0}, pitch);
    pose = vrc_mat4_turn_local(&pose, (vrc_vec3){0, 0, 1}, roll);
    return vrc_mat4_orthonormalize(&pose);
}

static void slide(vrc_mat4 *pose, const vrc_scene *scene, vrc_vec3 local_motion)
{
    const vrc_filter filter = {.struct_size = sizeof filter, .flags = VRC_FILTER_IGNORE_LEAVING};
    vrc_vec3 motion = vrc_mat4_transform_direction(pose, local_motion);
    for (int wall = 0; wall < 3; wall++) {
        const vrc_sphere body = {vrc_mat4_position(pose), AEROPLANE_RADIUS};
        vrc_hit hit = {.t = 1};
        vrc_scene_sweep_sphere(scene, &body, motion, &filter, &hit);
        const vrc_mat4 shift = vrc_mat4_translation(vrc_vec3_scale(motion, hit.t));
        *pose = vrc_mat4_multiply(&shift, pose);
        /* Removes slightly more than the normal component, so that the remaining motion points away from the
         * wall. */
        motion = vrc_vec3_scale(motion, 1 - hit.t);
        motion =
            vrc_vec3_subtract(motion, vrc_vec3_scale(hit.normal, 1.01f * vrc_vec3_dot(motion, hit.normal)));
    }
}

void fly_camera_begin(fly_camera *f, const vrc_mat4 *view, const vrc_scene *scene)
{
    f->camera = f->aeroplane = *view;
    f->is_alone = false;
    slide(&f->aeroplane, scene, (vrc_vec3){0, -0.45f, -1.8f});
}

void fly_camera_step(fly_camera *f, const input *in, const vrc_scene *scene, float dt)
{
    const float turn = TURN_RATE * dt,
                distance = (input_held(in, GLFW_KEY_LEFT_SHIFT) ? FAST_SPEED : SPEED) * dt;
    const input_pair look = input_look(in, dt);
    const vrc_vec3 direction = {input_axis(in, GLFW_KEY_A, GLFW_KEY_D) + in->left_stick.x,
                                input_axis(in, GLFW_KEY_C, GLFW_KEY_SPACE),
                                input_axis(in, GLFW_KEY_W, GLFW_KEY_S) - in->left_stick.y};
    f->camera = rotated(f->camera, -look.x, look.y, input_axis(in, GLFW_KEY_E, GLFW_KEY_Q) * turn);
    f->camera = vrc_mat4_move_local(&f->camera, vrc_vec3_scale(direction, distance));

    const float yaw = input_axis(in, GLFW_KEY_RIGHT, GLFW_KEY_LEFT),
                pitch = input_axis(in, GLFW_KEY_DOWN, GLFW_KEY_UP);
    const float roll = input_axis(in, GLFW_KEY_O, GLFW_KEY_U), back = input_axis(in, GLFW_KEY_I, GLFW_KEY_K);
    if (yaw != 0 || pitch != 0 || roll != 0 || back != 0) f->is_alone = false;
    f->aeroplane = rotated(f->aeroplane, yaw * turn, pitch * turn, roll * turn);
    slide(&f->aeroplane, scene, (vrc_vec3){0, 0, back * distance});
}

#include "view.h"

#include <math.h>

/* Metres. From farther off the ball would be too small to play. */
static const float MAX_START_DISTANCE = 3;

view view_create(const toy *t, const game *g)
{
    view v = {.orbit = orbit_around(t->bounds), .followed = vrc_ball_position(g->ball)};
    v.whole_distance = 0.98f * v.orbit.distance;
    v.orbit.yaw = 8 * DEGREES;
    v.orbit.elevation = 62 * DEGREES;
    v.orbit.distance = fminf(v.whole_distance, MAX_START_DISTANCE);
    v.orbit.min_distance = 4 * CELL_SIZE;
    v.orbit.max_distance = 3 * v.orbit.distance;
    return v;
}

void view_update(view *v, const app *a, const toy *t, const game *g)
{
    orbit_steer(&v->orbit, &a->input, MOUSE_LEFT, a->dt);
    v->orbit.elevation = fmaxf(v->orbit.elevation, 8 * DEGREES); /* Above the table. */

    v->followed = vrc_vec3_lerp(v->followed, vrc_ball_position(g->ball), 1 - expf(-5 * a->dt));
    const float closeness = clamp(2 - 2 * v->orbit.distance / v->whole_distance, 0, 1);
    const vrc_vec3 middle = {0, -0.1f * v->whole_distance, 0};
    const vrc_mat4 tray = toy_tray_pose(t, g->tilt);
    v->orbit.target = vrc_vec3_lerp(middle, vrc_mat4_transform_point(&tray, v->followed), closeness);
}

tilt view_target_tilt(const view *v, const input *in)
{
    const float right =
        input_axis(in, GLFW_KEY_LEFT, GLFW_KEY_RIGHT) + in->left_stick.x +
        input_axis(in, PAD_BUTTON(GLFW_GAMEPAD_BUTTON_DPAD_LEFT), PAD_BUTTON(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT));
    const float away =
        input_axis(in, GLFW_KEY_DOWN, GLFW_KEY_UP) + in->left_stick.y +
        input_axis(in, PAD_BUTTON(GLFW_GAMEPAD_BUTTON_DPAD_DOWN), PAD_BUTTON(GLFW_GAMEPAD_BUTTON_DPAD_UP));
    const float facing = roundf(v->orbit.yaw / (PI / 2)) * (PI / 2);
    const float cosine = roundf(cosf(facing)), sine = roundf(sinf(facing));
    return (tilt){right * cosine - away * sine, -right * sine - away * cosine};
}

void view_draw(const view *v, const app *a, toy *t, const game *g)
{
    environment room = outdoor_light();
    room.zenith = room.horizon = room.fog = rgb(0.07f, 0.11f, 0.11f);
    room.clouds = 0;
    room.sky_light = rgb(0.55f, 0.53f, 0.52f);
    room.sunlight = rgb(0.7f, 0.66f, 0.58f);
    room.to_sun = vrc_vec3_normalize((vrc_vec3){-0.8f, 1, 0.2f});
    room.fog_start = 1.3f * v->orbit.distance;
    room.fog_end = 3 * v->orbit.distance + 1;
    room.shadow_distance = v->orbit.distance;

    const camera cam = orbit_camera(&v->orbit);
    render_begin(a->renderer, app_viewport(a), &cam, &room);
    toy_draw(t, a->renderer, g);
    render_end(a->renderer);
}

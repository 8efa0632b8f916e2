/* One step: the switches, the clicks, and whatever the mode moves. */
#include <math.h>
#include <stdlib.h>

#include "walkthrough.h"

#define NOTICE_SECONDS 4

const char *const mode_names[MODE_COUNT] = {"walk", "mouse", "fly", "orbit"};

/* Prints a text and shows it for a while. Takes ownership of the text. */
static void notify(walkthrough *w, char *text)
{
    say("%s", text);
    free(w->notice);
    w->notice = text;
    w->notice_ends = w->app->time + NOTICE_SECONDS;
}

static void print_pose(const char *name, const vrc_mat4 *pose)
{
    const vrc_vec3 at = vrc_mat4_position(pose),
                   direction = vrc_mat4_transform_direction(pose, (vrc_vec3){0, 0, -1});
    say("%s position %.3f %.3f %.3f direction %.3f %.3f %.3f", name, at.x, at.y, at.z, direction.x,
        direction.y, direction.z);
}

void print_position(const walkthrough *w)
{
    const vrc_walker_report *body = w->player.body;
    say("walker position %.3f %.3f %.3f heading %.1f %s", body->position.x, body->position.y,
        body->position.z, w->player.yaw / DEGREES,
        !body->grounded  ? "in the air"
        : body->crouched ? "crouching"
                         : "standing");
    if (w->mode != FLYING) return;
    print_pose("camera", &w->fly_camera.camera);
    print_pose("aeroplane", &w->fly_camera.aeroplane);
}

void set_mode(walkthrough *w, mode m)
{
    const camera cam = main_camera(w);
    if (m == FLYING) fly_camera_begin(&w->fly_camera, &cam.pose, w->level->solid);
    w->mode = m;
}

static void read_switches(walkthrough *w, input *in)
{
    for (mode m = WALKING; m < MODE_COUNT; m++)
        if (input_pressed(in, GLFW_KEY_1 + (int)m)) set_mode(w, m);
    input_toggle(in, GLFW_KEY_V, &w->shows_collision);
    input_toggle(in, GLFW_KEY_X, &w->is_split);
    input_toggle(in, GLFW_KEY_B, &w->is_from_behind);
    input_toggle(in, GLFW_KEY_F, &w->weather.has_fog);
    input_toggle(in, GLFW_KEY_N, &w->weather.has_snow);
    input_toggle(in, GLFW_KEY_L, &w->weather.has_lantern);
    input_toggle(in, GLFW_KEY_TAB, &w->frees_mouse);
    if (input_pressed(in, GLFW_KEY_R) || input_pressed(in, GLFW_KEY_T)) {
        player_respawn(&w->player);
        w->tour = (tour){.is_running = input_pressed(in, GLFW_KEY_T)};
    }
    const bool looks = w->mode == WALKING || w->mode == FLYING;
    input_capture_mouse(in, looks && !w->frees_mouse && !w->tour.is_running && !w->app->frames);
}

/* Through the cursor, or through the crosshair while the mouse is captured. */
static vrc_ray pointing_ray(const walkthrough *w)
{
    const input *in = &w->app->input;
    const camera cam = main_camera(w);
    const input_pair cursor = {w->is_split ? 2 * in->cursor.x + 1 : in->cursor.x, in->cursor.y};
    return camera_ray(&cam, aspect_of(main_viewport(w)), in->mouse_captured ? (input_pair){0, 0} : cursor);
}

static void pick(walkthrough *w)
{
    const vrc_ray ray = pointing_ray(w);
    vrc_hit hit = {0};
    const bool is_hit = vrc_scene_cast_ray(w->level->visible, &ray, NULL, &hit);
    w->picked = hit.instance;
    if (!is_hit) return;
    char *name = w->level->describe(w->level, &hit);
    const camera cam = main_camera(w);
    notify(w, format_string("%s, %.1f m away", name, vrc_vec3_distance(camera_position(&cam), hit.position)));
    free(name);
}

static void teleport(walkthrough *w)
{
    const vrc_ray ray = pointing_ray(w);
    vrc_hit hit;
    vrc_vec3 feet;
    if (!vrc_scene_cast_ray(w->level->solid, &ray, NULL, &hit) ||
        !vrc_walker_can_stand(w->player.walker, w->level->solid, hit.position, NULL, &feet)) {
        notify(w, format_string("one cannot stand there"));
        return;
    }
    vrc_walker_teleport(w->player.walker, feet);
    w->tour.is_running = false;
    if (w->mode != MOUSE_ONLY) set_mode(w, WALKING);
}

static void steer_orbit(orbit *o, const input *in, float dt)
{
    const vrc_vec3 direction = {input_axis(in, GLFW_KEY_A, GLFW_KEY_D), 0,
                                input_axis(in, GLFW_KEY_W, GLFW_KEY_S)};
    const vrc_vec3 shift = vrc_quat_rotate(vrc_quat_from_yaw_pitch_roll(o->yaw, 0, 0), direction);
    o->target = vrc_vec3_add(o->target, vrc_vec3_scale(shift, o->distance * dt / 2));
    o->yaw += input_axis(in, GLFW_KEY_LEFT, GLFW_KEY_RIGHT) * dt;
    o->elevation += input_axis(in, GLFW_KEY_DOWN, GLFW_KEY_UP) * dt;
    o->distance *= expf(input_axis(in, GLFW_KEY_C, GLFW_KEY_SPACE) * dt);
    orbit_steer(o, in, MOUSE_LEFT, dt);
}

static player_input steer(walkthrough *w, const input *in, float dt)
{
    player_input asked = {0};
    if (w->mode == WALKING) asked = steer_with_keys(&w->player, in, dt);
    if (w->mode == MOUSE_ONLY) asked = steer_with_cursor(&w->player, in, dt);
    if (w->mode == FLYING) fly_camera_step(&w->fly_camera, in, w->level->solid, dt);
    if (w->mode == ORBITING) steer_orbit(&w->orbit, in, dt);

    if (vrc_vec3_length(asked.velocity) > 0) w->tour.is_running = false;
    if (!w->tour.is_running) return asked;
    asked = tour_steer(&w->tour, &w->player, w->level, dt);
    if (!w->tour.is_running && w->app->screenshot && !w->app->frames) app_quit(w->app);
    return asked;
}

void walkthrough_step(walkthrough *w)
{
    input *in = &w->app->input;
    const float dt = w->app->dt;
    read_switches(w, in);
    if (input_pressed(in, MOUSE_LEFT) && w->mode != ORBITING) pick(w);
    if (input_pressed(in, MOUSE_RIGHT)) teleport(w);

    if (w->level->step) w->level->step(w->level, dt, w->player.body->crushed);
    player_step(&w->player, w->level, steer(w, in, dt), dt);
    const camera cam = main_camera(w);
    weather_step(&w->weather, w->level, &cam, w->mode == ORBITING ? &w->orbit : NULL, w->app);
    if (input_pressed(in, GLFW_KEY_P)) print_position(w);
}

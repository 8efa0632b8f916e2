/* One step: the switches, the clicks, and whatever the mode moves. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "walkthrough.h"

#define NOTICE_SECONDS 3
#define NOTICE_SECONDS_PER_LETTER 0.07

void show_notice(walkthrough *w, char *text)
{
    free(w->notice);
    replace_controls(text);
    w->notice = text;
    w->notice_ends =
        w->app->time + NOTICE_SECONDS + fmin(NOTICE_SECONDS_PER_LETTER * (double)strlen(text), 10);
    w->picked = (vrc_instance){0};
}

void notify(walkthrough *w, char *text)
{
    say("%s", text);
    show_notice(w, text);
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

static void restart(walkthrough *w, bool takes_tour)
{
    player_respawn(&w->player);
    w->tour = (tour){.is_running = takes_tour};
    if (!w->player.has_spawn) return;
    w->is_aloft = w->mode == FLYING;
    const vrc_mat4 view = player_view(&w->player, w->level, false);
    fly_camera_begin(&w->fly_camera, &view, w->level->solid);
}

static void read_switches(walkthrough *w, input *in)
{
    if (input_pressed(in, GLFW_KEY_R) || input_pressed(in, GLFW_KEY_T))
        restart(w, input_pressed(in, GLFW_KEY_T));
    for (mode m = WALKING; m < MODE_COUNT; m++)
        if (input_pressed(in, GLFW_KEY_1 + (int)m)) set_mode(w, m);
    input_toggle(in, GLFW_KEY_M, &w->plan.is_shown);
    input_toggle(in, GLFW_KEY_V, &w->shows_collision);
    input_toggle(in, GLFW_KEY_X, &w->is_split);
    input_toggle(in, GLFW_KEY_B, &w->is_from_behind);
    input_toggle(in, GLFW_KEY_F, &w->weather.has_fog);
    input_toggle(in, GLFW_KEY_N, &w->weather.has_snow);
    input_toggle(in, GLFW_KEY_L, &w->weather.has_lantern);
    input_toggle(in, GLFW_KEY_TAB, &w->frees_mouse);
    if (input_pressed(in, GLFW_KEY_M)) {
        w->app->shows_help = false; /* The keys would cover the plan. */
        w->fixed_cut = NAN;
    }
    const bool looks = w->mode == WALKING || w->mode == FLYING;
    input_capture_mouse(in, looks && !w->frees_mouse && !w->tour.is_running && !w->app->frames);
}

/* A walker's cut is at 2/3 of its height, through doors and windows. A jump does not lift it. */
static void move_plan(walkthrough *w)
{
    const vrc_mat4 pose = viewer_pose(w);
    vrc_vec3 focus = vrc_mat4_position(&pose);
    if (!w->is_aloft) focus.y = w->player.floor_height + w->player.desc.height * 2 / 3;
    if (!w->is_aloft && !w->player.has_spawn) focus = w->orbit.target;
    if (!isnan(w->fixed_cut)) focus.y = w->fixed_cut;
    plan_focus(&w->plan, w->level, focus);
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
    if (w->plan.is_shown) move_plan(w);
    if (input_pressed(in, MOUSE_LEFT) && w->mode != ORBITING) pick(w);
    if (input_pressed(in, MOUSE_RIGHT)) teleport(w);

    if (w->level->step) w->level->step(w->level, dt, w->player.body->crushed);
    const player_input asked = steer(w, in, dt);
    player_step(&w->player, w->level, asked, dt);
    watch_for_narrow_opening(w, asked.velocity);

    if (shows_plan(w)) plan_steer(&w->plan, in, dt);
    if (w->plan.is_shown) move_plan(w);
    const camera cam = mode_camera(w);
    weather_step(&w->weather, w->level, &cam, w->mode == ORBITING ? &w->orbit : NULL, w->app);
    if (input_pressed(in, GLFW_KEY_P)) print_position(w);
    if (input_pressed(in, GLFW_KEY_G)) note_viewpoint(w);
}

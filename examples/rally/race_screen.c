#include "race_screen.h"

#include "ragdoll_draw.h"

#include <math.h>

static const color TEAM_COLORS[MAX_RACERS] = {
    {0.90f, 0.22f, 0.18f, 1}, {0.20f, 0.48f, 0.90f, 1}, {0.98f, 0.78f, 0.15f, 1}, {0.25f, 0.72f, 0.38f, 1},
    {0.65f, 0.35f, 0.85f, 1}, {0.98f, 0.52f, 0.15f, 1}, {0.20f, 0.78f, 0.80f, 1}, {0.95f, 0.50f, 0.70f, 1}};
static const color BYSTANDER_COLORS[] = {
    {0.78f, 0.66f, 0.84f, 1}, {0.66f, 0.80f, 0.72f, 1}, {0.90f, 0.80f, 0.62f, 1}, {0.92f, 0.68f, 0.70f, 1}};

typedef struct screen {
    world_view track;
    culling culling;
    vrc_vec3 heading; /* The camera's, which trails the vehicle's. */
    int shows_sticks;
} screen;

static controls read_controls(const input *in)
{
    const float throttle = input_axis(in, GLFW_KEY_DOWN, GLFW_KEY_UP) +
                           input_axis(in, GLFW_KEY_S, GLFW_KEY_W) + in->right_trigger - in->left_trigger;
    const float steering = input_axis(in, GLFW_KEY_RIGHT, GLFW_KEY_LEFT) +
                           input_axis(in, GLFW_KEY_D, GLFW_KEY_A) - in->left_stick.x;
    return (controls){clamp(throttle, -0.6f, 1), clamp(steering, -1, 1)};
}

static void update_heading(screen *s, const vehicle *v, float dt)
{
    const vrc_vec3 facing = vehicle_direction(v);
    if (vehicle_is_upright(v))
        s->heading = vrc_vec3_normalize(
            vrc_vec3_lerp(s->heading, (vrc_vec3){facing.x, 0, facing.z}, 1 - expf(-4 * dt)));
}

/* Behind and above the vehicle, but never beyond a wall. */
static camera follow(const screen *s, const vehicle *v)
{
    const vrc_sphere camera_sphere = {vrc_vec3_add(vehicle_position(v), (vrc_vec3){0, 0.8f, 0}), 0.2f};
    const vrc_vec3 back = vrc_vec3_add(vrc_vec3_scale(s->heading, -4.4f), (vrc_vec3){0, 1.0f, 0});
    vrc_hit hit = {.t = 1};
    vrc_scene_sweep_sphere(v->scene, &camera_sphere, back, NULL, &hit);
    return camera_looking(vrc_vec3_add(camera_sphere.center, vrc_vec3_scale(back, hit.t)),
                          vrc_vec3_add(vehicle_position(v), vrc_vec3_scale(s->heading, 1.0f)));
}

static void draw_person(const screen *s, renderer *out, const race *r, const vrc_body *body, color c)
{
    if (s->shows_sticks)
        draw_stick_figure(out, body, c);
    else
        draw_ragdoll(out, body, r->human->skeleton, c);
}

static void draw_scene(screen *s, const app *a, const race *r)
{
    const camera cam = follow(s, &r->racers[0].vehicle);
    const vrc_frustum frustum = camera_frustum(&cam, aspect_of(app_viewport(a)));
    render_begin(a->renderer, app_viewport(a), &cam, &s->track.environment);
    draw_world(a->renderer, &s->track, &s->culling, &frustum);
    for (size_t i = 0; i < r->racer_count; i++) {
        const vrc_mat4 pose = vehicle_pose(&r->racers[i].vehicle);
        draw_model(a->renderer, &s->track.models[r->vehicle_model->index], &pose, TEAM_COLORS[i]);
        draw_person(s, a->renderer, r, r->racers[i].vehicle.driver, TEAM_COLORS[i]);
    }
    for (size_t i = 0; i < r->bystander_count; i++)
        draw_person(s, a->renderer, r, r->bystanders[i], BYSTANDER_COLORS[i % LENGTH_OF(BYSTANDER_COLORS)]);
    render_end(a->renderer);
}

static void draw_times(const app *a, const race *r)
{
    overlay *o = a->overlay;
    const racer *you = &r->racers[0];
    const bool is_done = you->finish_time > 0;
    overlay_text(o, AT_TOP_LEFT, "Lap\t%u of %u\nPosition\t%u of %zu\nSpeed\t%.0f km/h", you->laps + !is_done,
                 r->laps, race_position(r, you), r->racer_count, 3.6 * vehicle_speed(&you->vehicle));
    overlay_text(o, AT_TOP_RIGHT, "Time\t%.1f s",
                 is_done ? you->finish_time : vrc_body_system_time(r->system));
    if (you->laps)
        overlay_text(o, AT_TOP_RIGHT, "Last lap\t%.2f s\nBest lap\t%.2f s", you->last_lap, you->best_lap);
    if (is_done)
        app_show_keys(a, AT_CENTER, "You came %u of %zu. N starts a new race", race_position(r, you),
                      r->racer_count);
    else if (!you->vehicle.is_seated)
        app_show_keys(a, AT_TOP, "R seats you again");
    if (r->human->problem) overlay_text(o, AT_BOTTOM, "%s", r->human->problem);
}

void run_race(app *a, race *r)
{
    app_open(a);
    race_restart(r);
    racer *you = &r->racers[0];
    screen s = {.track = upload_world(a->renderer, r->track, NULL),
                .heading = vehicle_direction(&you->vehicle)};
    s.track.environment.shadow_distance = 16;
    while (app_next_frame(a)) {
        const input *in = &a->input;
        input_toggle(in, GLFW_KEY_F, &s.shows_sticks);
        if (input_pressed(in, GLFW_KEY_N) || input_pressed(in, PAD_BUTTON(GLFW_GAMEPAD_BUTTON_START)))
            race_restart(r);
        if (input_pressed(in, GLFW_KEY_R) || input_pressed(in, PAD_BUTTON(GLFW_GAMEPAD_BUTTON_Y)))
            race_respawn(r, you);
        race_step(r, read_controls(in), a->dt);
        update_heading(&s, &you->vehicle, a->dt);
        if (r->autoplay && you->finish_time > 0) app_quit(a);
        if (!app_should_draw(a)) continue;
        draw_scene(&s, a, r);
        draw_times(a, r);
        app_present(a);
    }
    size_t fallen = 0;
    for (size_t i = 0; i < r->bystander_count; i++) {
        vrc_mat4 pose;
        fallen += vrc_body_transform(r->bystanders[i], &pose) && pose.m[5] < 0.99f;
    }
    const vrc_vec3 end = vehicle_position(&you->vehicle);
    say("ended at %.2f %.2f %.2f, with %zu of %zu bystanders down", end.x, end.y, end.z, fallen,
        r->bystander_count);
    culling_free(&s.culling);
    world_view_free(&s.track);
}

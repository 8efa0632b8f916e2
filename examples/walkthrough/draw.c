/* The main view, the view from outside, and the text over them. */
#include <math.h>

#include "walkthrough.h"

#define SHADOW_DISTANCE 26.0f
#define MAX_SHADOW_DISTANCE 100.0f
#define OUTSIDE_DISTANCE 32.0f
#define PAPER rgb(0.96f, 0.96f, 0.94f)

static const char *const mode_keys[MODE_COUNT] = {
    [WALKING] = "",
    [MOUSE_ONLY] =
        "Cursor up, down\twalk\nCursor left, right\tturn\nMiddle button\tjump\nWheel\tlook up, down",
    [FLYING] = "Q E, Space C\troll, raise the camera\nArrows, U O\tturn, roll the aeroplane\nI K\tfly it",
    [ORBITING] = "Drag, arrows\tturn\nWheel, Space C\tzoom\nW A S D\tshift"};

static const vrc_scene *shown_scene(const walkthrough *w)
{
    return w->shows_collision ? w->level->solid : w->level->visible;
}

static void draw_contents(walkthrough *w, const vrc_frustum *frustum, bool shows_player)
{
    renderer *r = w->app->renderer;
    if (w->shows_collision)
        draw_collision(r, &w->debug_draw, w->level->solid, &w->culling, frustum);
    else
        w->level->draw(w->level, r, &w->culling, frustum);
    if (shows_plan(w)) return;
    const bool is_alone =
        w->mode == FLYING ? w->fly_camera.is_alone : w->mode == ORBITING && is_small(w->level);
    if (shows_player && w->player.has_spawn && !is_alone) draw_player(r, &w->player);
    if (w->is_aloft && !is_alone) draw_model(r, &w->fly_camera.model, &w->fly_camera.aeroplane, WHITE);
    if (w->app->time < w->notice_ends) draw_outline(r, w->level->visible, w->picked, rgb(1, 0.85f, 0.2f));
    draw_weather(r, &w->weather, w->level);
}

/* Shows from above and behind `inside` what it sees, and outlines what it does not. */
static void draw_outside(walkthrough *w, const camera *inside, viewport beside, environment env)
{
    renderer *r = w->app->renderer;
    const viewport area = {beside.width, 0, w->app->width - beside.width, beside.height};
    if (area.width == 0) return;
    const float distance = OUTSIDE_DISTANCE * w->weather.scale;
    const vrc_vec3 eye = camera_position(inside);
    const vrc_vec3 back = vrc_mat4_transform_direction(&inside->pose, (vrc_vec3){0, 0, 1});
    const orbit above = {vrc_vec3_subtract(eye, vrc_vec3_scale(back, distance / 6)), atan2f(back.x, back.z),
                         55 * DEGREES, 1.4f * distance, .max_distance = distance};
    const camera outside = orbit_camera(&above);
    const vrc_frustum seen = camera_frustum(inside, aspect_of(beside)),
                      all = camera_frustum(&outside, aspect_of(area));

    env.fog_end = env.shadow_distance = 0;
    render_begin(r, area, &outside, &env);
    draw_contents(w, &seen, true);
    draw_culled_boxes(r, &w->debug_draw, shown_scene(w), &w->culling.seen, &all);
    draw_frustum(r, inside, aspect_of(beside), distance / 2);
    render_end(r);
}

static void draw_text(walkthrough *w)
{
    const app *a = w->app;
    if (a->time < w->notice_ends) overlay_text(a->overlay, AT_TOP, "%s", w->notice);
    if (a->shows_help || shows_split(w))
        overlay_text(a->overlay, AT_TOP_RIGHT, "%s: %zu of %zu objects drawn", mode_names[w->mode],
                     w->culling.seen.count, vrc_scene_instance_count(shown_scene(w)));
    if (shows_plan(w) && !a->frames)
        app_show_keys(a, AT_TOP_LEFT, "M\tclose the plan\nWheel, + -\tzoom\nTab\tpoint at it\nH\tall keys");
    if (a->shows_help) app_show_keys(a, AT_TOP_LEFT, "%s", mode_keys[w->mode]);
    draw_pointer(w);
}

static environment view_environment(const walkthrough *w)
{
    environment env = shows_plan(w) ? w->level->environment : weather_environment(&w->weather, w->level);
    env.shadow_distance = w->mode == ORBITING ? w->orbit.distance : SHADOW_DISTANCE;
    if (env.shadow_distance > MAX_SHADOW_DISTANCE) env.shadow_distance = 0;
    env.has_cut = shows_cutaway(w);
    env.cut_height = w->plan.focus.y;
    if (shows_plan(w)) {
        env.zenith = env.horizon = PAPER;
        env.shadow_distance = env.fog_end = env.clouds = 0;
    }
    return env;
}

void walkthrough_draw(walkthrough *w)
{
    const viewport area = main_viewport(w);
    const environment env = view_environment(w);
    camera cam = main_camera(w);
    if (env.fog_end > 0) cam.far_distance = clamp(env.fog_end, 2 * cam.near_distance, cam.far_distance);

    const vrc_frustum frustum = camera_frustum(&cam, aspect_of(area));
    const bool is_in_head =
        vrc_vec3_distance(camera_position(&cam), w->player.body->eye) < 2 * w->player.desc.radius;
    render_begin(w->app->renderer, area, &cam, &env);
    draw_contents(w, &frustum, !is_in_head);
    render_end(w->app->renderer);
    if (shows_split(w)) draw_outside(w, &cam, area, env);
    if (w->plan.is_shown && !shows_split(w)) draw_section(w->app, &w->plan, &cam);
    if (shows_plan(w)) draw_plan_marks(w->app, &w->plan, &cam, viewer_heading(w));
    draw_text(w);
}

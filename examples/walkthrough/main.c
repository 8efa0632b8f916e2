/* Walks through a building, a level or a maze. player.c is the part that a game would need. */
#include <stdlib.h>

#include "walkthrough.h"

#define MAX_USUAL_LEVEL_SIZE 400.0f

static void warn_in_window(walkthrough *w, char *text)
{
    warn("%s", text);
    show_notice(w, text);
}

/* Returns whether the level can be walked in. */
static bool check_size(walkthrough *w)
{
    const level *l = w->level;
    const vrc_vec3 size = vrc_vec3_subtract(l->bounds.max, l->bounds.min);
    if (l->scale_note) notify(w, format_string("%s", l->scale_note));
    if (l->is_start_given || w->has_first_view) return true;
    if (!l->has_start || is_small(l)) {
        const vrc_aabb solid = vrc_scene_bounds(l->solid);
        if (solid.min.x <= solid.max.x)
            warn_in_window(w,
                           format_string("there is nowhere to walk in %.3g by %.3g by %.3g m, so it is shown "
                                         "from outside; try --scale or --up",
                                         size.x, size.y, size.z));
        return false;
    }
    if (!l->scale_note && vrc_vec3_length(size) > MAX_USUAL_LEVEL_SIZE)
        warn_in_window(
            w, format_string("it measures %.0f by %.0f by %.0f; if those are not metres, give --scale",
                             size.x, size.y, size.z));
    return true;
}

static void start(walkthrough *w)
{
    w->level = load_with_progress(w->app, &w->source);
    w->player = player_create(w->level, &w->source.settings.walker);
    w->orbit = orbit_around(w->level->subject);
    w->orbit.max_distance = orbit_around(w->level->bounds).max_distance;
    w->fly_camera = fly_camera_create(w->app);
    w->weather.has_fog |= w->level->environment.fog_end > 0;

    const mode first = w->mode;
    w->mode = check_size(w) && first != ORBITING ? WALKING : ORBITING;
    if (w->has_first_view)
        go_to_viewpoint(w, first, &w->first_view);
    else if (w->mode == WALKING || first == FLYING)
        set_mode(w, first);
}

static void finish(walkthrough *w)
{
    free(w->notice);
    debug_draw_free(&w->debug_draw);
    plan_free(&w->plan);
    culling_free(&w->culling);
    weather_free(&w->weather);
    fly_camera_destroy(&w->fly_camera);
    player_destroy(&w->player);
    w->level->destroy(w->level);
    app_destroy(w->app);
}

int main(int argc, char **argv)
{
    static walkthrough w; /* Static, so that nothing looks leaked after die(). */
    read_command_line(&w, argc, argv);
    start(&w);
    while (app_next_frame(w.app)) {
        walkthrough_step(&w);
        if (!app_should_draw(w.app)) continue;
        walkthrough_draw(&w);
        app_present(w.app);
    }
    print_position(&w);
    finish(&w);
    return EXIT_SUCCESS;
}

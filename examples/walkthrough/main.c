/* Walks through a building, a level or a maze. player.c is the part that a game would need. */
#include <stdlib.h>

#include "walkthrough.h"

#define MIN_LEVEL_SIZE 4.0f
#define MAX_USUAL_LEVEL_SIZE 400.0f

static void check_size(walkthrough *w)
{
    const vrc_vec3 size = vrc_vec3_subtract(w->level->bounds.max, w->level->bounds.min);
    const bool is_small = !w->level->has_start && vrc_vec3_length(size) < MIN_LEVEL_SIZE;
    if (!w->player.has_spawn || is_small) {
        const vrc_aabb solid = vrc_scene_bounds(w->level->solid);
        if (solid.min.x <= solid.max.x)
            warn("there is nowhere to walk in %g by %g by %g m, so it is shown from outside; try --scale or "
                 "--up",
                 size.x, size.y, size.z);
        if (w->mode != FLYING) w->mode = ORBITING;
    } else if (!w->level->has_start && vrc_vec3_length(size) > MAX_USUAL_LEVEL_SIZE) {
        warn("it measures %.0f by %.0f by %.0f; if those are not metres, give --scale", size.x, size.y,
             size.z);
    }
}

static void start(walkthrough *w)
{
    w->player = player_create(w->level);
    w->orbit = orbit_around(w->level->subject);
    w->orbit.max_distance = orbit_around(w->level->bounds).max_distance;
    check_size(w);

    app_open(w->app);
    w->level->upload(w->level, w->app);
    w->fly_camera = fly_camera_create(w->app);
    w->weather.has_fog |= w->level->environment.fog_end > 0;
    const mode first = w->mode;
    w->mode = w->player.has_spawn ? WALKING : ORBITING; /* The fly camera starts at the previous view. */
    set_mode(w, first);
}

static void finish(walkthrough *w)
{
    free(w->notice);
    debug_draw_free(&w->debug_draw);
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

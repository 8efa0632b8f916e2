/* The walkthrough's state, and what its files do with it. */
#ifndef WALKTHROUGH_WALKTHROUGH_H
#define WALKTHROUGH_WALKTHROUGH_H

#include "debug_draw.h"
#include "fly_camera.h"
#include "plan.h"
#include "tour.h"
#include "weather.h"

typedef enum mode { WALKING, MOUSE_ONLY, FLYING, ORBITING, MODE_COUNT } mode;

extern const char *const mode_names[MODE_COUNT];

typedef struct viewpoint {
    vrc_vec3 position;    /* The walker's feet, the fly camera, or the orbit's centre. */
    float heading, pitch; /* In radians. */
    float extra;          /* The fly camera's roll in degrees, or the orbit's distance. */
} viewpoint;

typedef struct walkthrough {
    app *app;
    level_source source;
    level *level;
    mode mode;
    bool is_aloft; /* The viewer is the fly camera and not the walker. Orbit mode leaves this as it is. */
    bool has_first_view;
    viewpoint first_view;
    int shows_collision, is_split, is_from_behind, frees_mouse; /* popt stores a flag as an int. */
    player player;
    float stopped_time; /* Seconds for which the walker has pushed and not moved. */
    tour tour;
    fly_camera fly_camera;
    orbit orbit;
    plan plan;
    float fixed_cut; /* The height of --cut, or NAN. */
    weather weather;

    vrc_instance picked; /* In the visible scene. */
    char *notice;        /* Shown until notice_ends; may be NULL. */
    double notice_ends;
    culling culling;
    debug_draw debug_draw;
} walkthrough;

static inline bool shows_plan(const walkthrough *w) { return w->plan.is_shown && w->mode != ORBITING; }
static inline bool shows_cutaway(const walkthrough *w) { return w->plan.is_shown && w->mode == ORBITING; }
static inline bool shows_split(const walkthrough *w) { return w->is_split && !shows_plan(w); }

/* command_line.c: reads the app, the level's source and the switches, or dies saying what is wrong. */
void read_command_line(walkthrough *w, int argc, char **argv);

/* loading.c: opens the window too. It dies if the level cannot be read, and only then if there is no display.
 * Esc, the close button, SIGINT, SIGTERM and SIGHUP cancel the load and end the program. */
level *load_with_progress(app *a, const level_source *source);

/* narrow.c: call it after each step, with the velocity that was asked for. */
void watch_for_narrow_opening(walkthrough *w, vrc_vec3 velocity);

/* modes.c. Going from flying to walking fails, with a notice, where there is no floor. */
void set_mode(walkthrough *w, mode m);
void put_walker(walkthrough *w, vrc_vec3 feet); /* It becomes the viewer, and keeps the viewer's heading. */
vrc_mat4 viewer_pose(const walkthrough *w);
float viewer_heading(const walkthrough *w);
camera mode_camera(const walkthrough *w);
camera main_camera(const walkthrough *w); /* The mode's, or the plan's. */
viewport main_viewport(const walkthrough *w);

/* viewpoint.c */
void note_viewpoint(walkthrough *w);
void go_to_viewpoint(walkthrough *w, mode m, const viewpoint *v);

/* pointer.c */
void pick(walkthrough *w);
void teleport(walkthrough *w);
void draw_pointer(walkthrough *w);

/* step.c. A notice takes ownership of its text and shows it for a while. notify() also prints it. */
void walkthrough_step(walkthrough *w);
void show_notice(walkthrough *w, char *text);
void notify(walkthrough *w, char *text);
void print_position(
    const walkthrough *w); /* Of the walker, and in fly mode of the camera and the aeroplane. */

/* draw.c */
void walkthrough_draw(walkthrough *w);

#endif

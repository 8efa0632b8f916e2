/* The walkthrough's state, and the three things done with it: set up, step and draw. */
#ifndef WALKTHROUGH_WALKTHROUGH_H
#define WALKTHROUGH_WALKTHROUGH_H

#include "debug_draw.h"
#include "fly_camera.h"
#include "tour.h"
#include "weather.h"

typedef enum mode { WALKING, MOUSE_ONLY, FLYING, ORBITING, MODE_COUNT } mode;

extern const char *const mode_names[MODE_COUNT];

typedef struct walkthrough {
    app *app;
    level *level;
    mode mode;
    int shows_collision, is_split, is_from_behind, frees_mouse; /* popt stores a flag as an int. */
    player player;
    tour tour;
    fly_camera fly_camera;
    orbit orbit;
    weather weather;

    vrc_instance picked; /* In the visible scene. */
    char *notice;        /* Shown until notice_ends; may be NULL. */
    double notice_ends;
    culling culling;
    debug_draw debug_draw;
} walkthrough;

/* Reads the command line into the app, the level and the switches, or dies saying what is wrong. */
void read_command_line(walkthrough *w, int argc, char **argv);

void set_mode(walkthrough *w, mode m);
void walkthrough_step(walkthrough *w);

/* Prints where the walker is, and in fly mode the camera and the aeroplane. */
void print_position(const walkthrough *w);

/* The main view's camera, and its part of the window. */
camera main_camera(const walkthrough *w);
viewport main_viewport(const walkthrough *w);

void walkthrough_draw(walkthrough *w);

#endif

/* Keyboard, mouse and gamepad. Presses are counted as they arrive, so a tap between two frames is seen. */
#ifndef COMMON_INPUT_H
#define COMMON_INPUT_H

#include <stdbool.h>

#include "gl.h"

/* A button is a GLFW_KEY_ code or one of these. PAD_BUTTON takes a GLFW_GAMEPAD_BUTTON_ code. */
#define MOUSE_LEFT (GLFW_KEY_LAST + 1 + GLFW_MOUSE_BUTTON_LEFT)
#define MOUSE_RIGHT (GLFW_KEY_LAST + 1 + GLFW_MOUSE_BUTTON_RIGHT)
#define MOUSE_MIDDLE (GLFW_KEY_LAST + 1 + GLFW_MOUSE_BUTTON_MIDDLE)
#define PAD_BUTTON(code) (MOUSE_LEFT + GLFW_MOUSE_BUTTON_LAST + 1 + (code))
#define BUTTON_COUNT PAD_BUTTON(GLFW_GAMEPAD_BUTTON_LAST + 1)

typedef struct input_pair {
    float x, y; /* To the right and upwards. */
} input_pair;

/* What happened since the last frame. */
typedef struct input {
    input_pair cursor; /* From -1 to 1 across the window. */
    input_pair motion; /* Of the mouse, in screen points. */
    float wheel;       /* Clicks away from the user. */
    bool cursor_inside, mouse_captured;
    input_pair left_stick, right_stick; /* From -1 to 1, and zero near the middle. */
    float left_trigger, right_trigger;  /* From 0 to 1. */

    GLFWwindow *window;
    bool down[BUTTON_COUNT];
    unsigned presses[BUTTON_COUNT];
    double last_x, last_y;
    bool has_last_position; /* The first position after a change of mode is no motion. */
} input;

/* Whether a button is down, or was at any time since the last frame. */
bool input_held(const input *in, int button);

/* Whether a button went down since the last frame. */
bool input_pressed(const input *in, int button);

/* Flips a setting once for each press. */
void input_toggle(const input *in, int button, int *setting);

/* -1, 0 or 1 from two held buttons. */
float input_axis(const input *in, int negative, int positive);

/* Radians to look right and up in a step, from a captured mouse and the right stick. */
input_pair input_look(const input *in, float dt);

/* Hides the cursor and gives unbounded motion, for mouse look. */
void input_capture_mouse(input *in, bool captured);

/* Key codes stand for places on a US keyboard. This replaces each lone capital letter in a text with the name
 * of the key in that place on the user's keyboard, if the name is ASCII. */
void input_name_keys(char *text);

/* The app calls these. Events add up until input_clear(). */
void input_attach(input *in, GLFWwindow *window);
void input_clear(input *in);
void input_poll(input *in);

#endif

/* The window, the options that all examples share, and the frame loop:
 *
 *     app *a = app_create(&desc, &file, argc, argv);
 *     ...load files...
 *     app_open(a);
 *     while (app_next_frame(a)) {
 *         ...read a->input, step by a->dt...
 *         if (!app_should_draw(a)) continue;
 *         render_begin(a->renderer, ...); ...; render_end(a->renderer);
 *         overlay_text(a->overlay, ...);
 *         app_present(a);
 *     }
 *     app_destroy(a);
 */
#ifndef COMMON_APP_H
#define COMMON_APP_H

#include "input.h"
#include "options.h"
#include "overlay.h"
#include "renderer.h"

typedef struct app_desc {
    const char *name;           /* The example's, which is also its data folder's. */
    const char *usage;          /* For --help: what follows the name in the usage line. */
    const char *keys;           /* Lines of "key\twhat it does\n", for --help and the screen. */
    struct poptOption *options; /* The example's own. */
} app_desc;

typedef struct app {
    input input;
    float dt;          /* Seconds to step: 1/60 under --frames, otherwise the clock's, up to 0.1. */
    double time;       /* The sum of the steps, this one included. */
    int width, height; /* Of the picture, in pixels. */
    uint32_t frames;   /* What --frames asked for, or zero. */
    int shows_help;    /* H or F1 flips it. It starts off under --frames. */
    renderer *renderer;
    overlay *overlay;

    app_desc desc;
    const char *screenshot;
    GLFWwindow *window;
    char *subject; /* In the title, or NULL. */
    uint32_t frame;
    bool is_last_frame, is_low_quality;
    double clock, rate_clock;
    unsigned rate_frames;
    float rate;
} app;

/* Reads the command line as options_read() does. Exits on --help or an error. */
app *app_create(const app_desc *desc, const char **file, int argc, char **argv);

/* The path, for free(), of one of the example's own files, installed or in the source tree. */
char *app_data_path(const app *a, const char *file);

/* Opens the window, unless it is open, and makes the renderer and the overlay; or dies saying why it cannot.
 */
void app_open(app *a);

/* The same, but it returns the cause of a failure, or NULL. */
const char *app_try_open(app *a);

/* Before the first frame: handles events and draws a progress bar. Calls in quick succession cost nothing.
 * Returns false when the user quits. */
bool app_show_progress(app *a, const char *subject, const char *stage, float fraction);

/* Shows valid UTF-8, which may be empty, after the example's name in the window's title. */
void app_set_title(app *a, const char *subject);

/* Starts a frame, or returns false after the last. Esc and the close button make a frame the last. */
bool app_next_frame(app *a);

/* Makes this frame the last. Call it before app_should_draw(), so that --screenshot shows the end. */
void app_quit(app *a);

/* Whether to draw this frame: always, but under --frames only the last. */
bool app_should_draw(const app *a);

/* The whole picture, for render_begin(). */
viewport app_viewport(const app *a);

/* overlay_text() for a text that names keys; see input_name_keys(). */
void app_show_keys(const app *a, anchor where, const char *format, ...) PRINTF_LIKE(3);

/* Adds the help and the frame rate, draws the overlay, saves any screenshot and shows the picture. */
void app_present(app *a);

/* Closes the window. This frees all meshes and textures. */
void app_destroy(app *a);

#endif

#include "app.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "paths.h"
#include "screenshot.h"
#include "util.h"

#define FIXED_STEP (1.0f / 60)
#define MAX_STEP 0.1f
#define PROGRESS_INTERVAL 0.05
#define SLOW_RATE 12
#define MAX_WINDOW_SIZE 16384
#define COMMON_KEYS "H\tshow or hide the keys\nEsc\tquit\n"

static void print_keys(const char *keys)
{
    while (*keys) {
        const int key = (int)strcspn(keys, "\t\n"), line = (int)strcspn(keys, "\n");
        const int meaning = key < line ? key + 1 : line;
        printf("  %-22.*s %.*s\n", key, keys, line - meaning, keys + meaning);
        keys += line + (keys[line] == '\n');
    }
}

app *app_create(const app_desc *desc, const char **file, int argc, char **argv)
{
    static const char *size = "1280x720", *screenshot, *frames_text;
    struct poptOption options[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, desc->options, 0, NULL, NULL},
        {"frames", 0, POPT_ARG_STRING, &frames_text, 0,
         "run N steps of 1/60 s at full speed, draw the last, and exit", "N"},
        {"screenshot", 0, POPT_ARG_STRING, &screenshot, 0, "save the last picture", "FILE.png"},
        {"size", 0, POPT_ARG_STRING, &size, 0, "the window's size; by default 1280x720", "WxH"},
        POPT_TABLEEND};
    if (!options_read(desc->name, desc->usage, options, file, argc, argv)) {
        printf("\nKeys, by their place on a US keyboard (the window names them as yours does):\n");
        print_keys(desc->keys);
        print_keys(COMMON_KEYS);
        exit(EXIT_SUCCESS);
    }
    const uint32_t frames = frames_text ? options_read_count(desc->name, "--frames", frames_text) : 0;
    if (frames_text && frames == 0) die("%s: --frames must be at least 1", desc->name);
    uint32_t width, height;
    if (!options_read_size(size, MAX_WINDOW_SIZE, &width, &height))
        die("%s: --size takes WIDTHxHEIGHT, each from 1 to %d, not \"%s\"", desc->name, MAX_WINDOW_SIZE,
            size);
    if (screenshot) screenshot_check(desc->name, screenshot);

    /* A program has one window. Static storage also keeps it from looking leaked after die(). */
    static app a;
    a = (app){.desc = *desc, .screenshot = screenshot, .width = (int)width, .height = (int)height};
    a.frames = frames == UINT32_MAX ? 0 : frames;
    a.shows_help = a.frames == 0;
    return &a;
}

char *app_data_path(const app *a, const char *file)
{
    char *folder = executable_folder();
    char *path = format_string("%s/" INSTALLED_DATA "/%s/%s", folder ? folder : ".", a->desc.name, file);
    free(folder);
    if (path_is_file(path)) return path;

    char *source = format_string("%s/%s/%s", SOURCE_DATA, a->desc.name, file);
    if (!path_is_file(source)) die("%s: its data is missing: there is no %s", a->desc.name, path);
    free(path);
    return source;
}

static const char *glfw_reason(void)
{
    const char *reason = NULL;
    glfwGetError(&reason);
    return reason ? reason : "no reason given";
}

/* Returns the cause of a failure, or NULL. */
static const char *open_window(app *a, int samples)
{
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, samples);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    a->window = glfwCreateWindow(a->width, a->height, a->desc.name, NULL, NULL);
    if (!a->window) return glfw_reason();
    glfwMakeContextCurrent(a->window);
    if (gladLoadGL(glfwGetProcAddress)) return NULL;
    glfwDestroyWindow(a->window);
    a->window = NULL;
    return "its functions cannot be loaded";
}

const char *app_try_open(app *a)
{
    if (a->window) return NULL;
    const char *failure = glfwInit() ? open_window(a, 4) : glfw_reason();
    if (failure) return failure;
    /* Multisampling and large shadow maps are slow in software, so there only --frames uses them. */
    a->is_low_quality = !a->frames && strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    if (a->is_low_quality) {
        glfwDestroyWindow(a->window);
        failure = open_window(a, 0);
        if (failure) return failure;
    }
    input_attach(&a->input, a->window);
    glfwShowWindow(a->window);
    glfwSwapInterval(1);
    a->renderer = renderer_create(a->is_low_quality || a->height < 360 ? 1024 : 4096);
    a->overlay = overlay_create();
    return NULL;
}

void app_open(app *a)
{
    if (!glfwInit())
        die("%s: there is no display to open a window on (%s). To run without one, put xvfb-run before the "
            "command and add --frames 60 --screenshot picture.png",
            a->desc.name, glfw_reason());
    const char *failure = app_try_open(a);
    if (failure) die("%s: cannot open an OpenGL 3.3 window (%s)", a->desc.name, failure);
}

void app_set_title(app *a, const char *subject)
{
    if (strcmp(subject, a->subject ? a->subject : "") == 0) return;
    free(a->subject);
    a->subject = format_string("%s", subject);
    char *title = format_string("%s%s%s", a->desc.name, *subject ? ": " : "", subject);
    glfwSetWindowTitle(a->window, title);
    free(title);
}

/* Reads the events, and starts the overlay at the window's present size. Returns whether the user quits. */
static bool poll_window(app *a)
{
    input_poll(&a->input);
    int width, height;
    glfwGetFramebufferSize(a->window, &width, &height);
    if (width > 0 && height > 0) { /* A minimised window has no size. */
        a->width = width;
        a->height = height;
    }
    overlay_begin(a->overlay, a->width, a->height);
    return input_pressed(&a->input, GLFW_KEY_ESCAPE) || glfwWindowShouldClose(a->window);
}

bool app_show_progress(app *a, const char *subject, const char *stage, float fraction)
{
    const double now = glfwGetTime();
    if (a->clock > 0 && now - a->clock < PROGRESS_INTERVAL) return true;
    if (poll_window(a)) return false;
    const float width = (float)a->width / 2, height = (float)a->height / 40, x = width / 2, y = 20 * height;
    const float sweep =
        (float)(0.5 - 0.5 * cos(2 * now)); /* It shows life during a stage of unknown length. */
    overlay_rectangle(a->overlay, x, y, width, height, rgb(0.28f, 0.31f, 0.36f));
    overlay_rectangle(a->overlay, x, y, width * clamp(fraction, 0, 1), height, rgb(1, 0.85f, 0.45f));
    overlay_rectangle(a->overlay, x + 0.9f * width * sweep, y, width / 10, height, rgba(1, 1, 1, 0.35f));
    overlay_label(a->overlay, (overlay_point){width, y + 2 * height}, "%s\n%s: %.0f s\nEsc quits", subject,
                  stage, now);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0.14f, 0.16f, 0.2f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    overlay_draw(a->overlay);
    glfwSwapBuffers(a->window);
    a->clock = glfwGetTime();
    return true;
}

static void read_clock(app *a)
{
    const double now = glfwGetTime();
    if (a->frame == 0) a->clock = a->rate_clock = now - FIXED_STEP;
    a->dt = clamp((float)(now - a->clock), 0, MAX_STEP);
    a->clock = now;

    a->rate_frames++;
    if (now - a->rate_clock < 0.5) return;
    a->rate = (float)(a->rate_frames / (now - a->rate_clock));
    /* The first frames also compile shaders. */
    if (a->is_low_quality && a->frame - a->rate_frames > 2 && a->rate < SLOW_RATE)
        renderer_halve_resolution(a->renderer);
    a->rate_frames = 0;
    a->rate_clock = now;
}

bool app_next_frame(app *a)
{
    if (a->is_last_frame) return false;
    if (a->frame > 0) input_clear(&a->input); /* The first frame gets the keys pressed during loading. */
    /* Software rendering has no vertical sync, and would use all the CPU for frames that nobody sees. */
    const double spare_time = a->clock + FIXED_STEP - glfwGetTime();
    if (a->is_low_quality && spare_time > 0) glfwWaitEventsTimeout(spare_time);
    const bool quits = poll_window(a);
    if (a->frames)
        a->dt = FIXED_STEP;
    else
        read_clock(a);
    a->time += a->dt;
    a->frame++;

    input_toggle(&a->input, GLFW_KEY_H, &a->shows_help);
    input_toggle(&a->input, GLFW_KEY_F1, &a->shows_help);
    if (a->frame == a->frames || quits) app_quit(a);
    return true;
}

void app_quit(app *a) { a->is_last_frame = true; }

bool app_should_draw(const app *a) { return !a->frames || a->is_last_frame; }

viewport app_viewport(const app *a) { return (viewport){0, 0, a->width, a->height}; }

void app_show_keys(const app *a, anchor where, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    input_name_keys(text);
    overlay_text(a->overlay, where, "%s", text);
}

void app_present(app *a)
{
    if (a->shows_help) app_show_keys(a, AT_BOTTOM_LEFT, "%s" COMMON_KEYS, a->desc.keys);
    if (a->rate > 0) overlay_text(a->overlay, AT_BOTTOM_RIGHT, "%.0f frames/s", a->rate);
    overlay_draw(a->overlay);
    if (a->is_last_frame && a->screenshot) screenshot_save(a->desc.name, a->screenshot, a->width, a->height);
    glfwSwapBuffers(a->window);
}

void app_destroy(app *a)
{
    if (!a->window) return;
    free(a->subject);
    overlay_destroy(a->overlay);
    renderer_destroy(a->renderer);
    glfwTerminate();
}

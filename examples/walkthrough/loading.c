/* Loads a level on a worker thread and uploads it, while the window shows the progress. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "walkthrough.h"

#define STACK_SIZE (8u << 20) /* A main thread's. By default a thread may get as little as 128 KiB. */
#define TICK (&(struct timespec){.tv_nsec = 10000000})
#define TICKS_BEFORE_WINDOW 20 /* A file that is refused at once opens no window. */
#define TICKS_TO_CLEAN_UP 200
#define UPLOAD_FRACTION 0.85f /* Where the progress bar stands during the upload. */

/* What the two threads and the signal handler share. */
static struct {
    level_source source;
    level *level;
    _Atomic(const char *) stage;
    _Atomic float fraction;
    atomic_bool is_done, is_cancelled;
    atomic_int signal;
} job;

static const int signals[] = {SIGINT, SIGTERM,
#ifdef SIGHUP
                              SIGHUP
#endif
};

static void on_signal(int number)
{
    job.signal = number;
    job.is_cancelled = true;
}

static bool is_cancelled(void *user)
{
    (void)user;
    return job.is_cancelled;
}

static void note_progress(void *user, const char *stage, float fraction)
{
    (void)user;
    job.stage = stage;
    job.fraction = fraction;
}

static void *work(void *user)
{
    vrc_error error;
    job.level = open_level(&job.source, &error);
    if (!job.level && !job.is_cancelled) die("%s", error.message);
    job.is_done = true;
    return user;
}

static void show(app *a, const char *stage, float fraction)
{
    if (!a->window || a->frames) return;
    if (!app_show_progress(a, job.source.path ? path_name(job.source.path) : "Maze", stage, fraction))
        job.is_cancelled = true;
}

/* Only the first stage, which reads the file, can have a child process or temporary files. The system frees
 * what the other stages hold. */
static _Noreturn void quit(const app *a)
{
    if (a->window) glfwHideWindow(a->window);
    for (int i = 0; i < TICKS_TO_CLEAN_UP && !job.is_done && job.fraction == 0; i++) nanosleep(TICK, NULL);
    fflush(NULL);
    if (job.signal) {
        signal(job.signal, SIG_DFL);
        raise(job.signal);
    }
    _Exit(EXIT_SUCCESS);
}

static void show_upload(void *user)
{
    show(user, "Uploading the model", UPLOAD_FRACTION);
    if (job.is_cancelled) quit(user);
}

/* A signal that the parent process has set to be ignored stays so. */
static void handle_signals(void (*handler)(int))
{
    for (size_t i = 0; i < LENGTH_OF(signals); i++)
        if (signal(signals[i], handler) == SIG_IGN) signal(signals[i], SIG_IGN);
}

level *load_with_progress(app *a, const level_source *source)
{
    static const vrc_load_desc load = {.struct_size = sizeof load, .is_cancelled = is_cancelled};
    job.source = *source;
    job.source.settings.load = &load;
    job.source.settings.progress = note_progress;
    job.stage = "Building the level";
    handle_signals(on_signal);

    pthread_t thread;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) || pthread_attr_setstacksize(&attributes, STACK_SIZE) ||
        pthread_create(&thread, &attributes, work, NULL))
        die("walkthrough: cannot start a thread");
    pthread_attr_destroy(&attributes);
    for (int i = 0; !job.is_done && !job.is_cancelled; i++) {
        if (i == TICKS_BEFORE_WINDOW && !a->frames) app_try_open(a);
        show(a, job.stage, job.fraction * UPLOAD_FRACTION);
        nanosleep(TICK, NULL);
    }
    if (job.is_cancelled) quit(a);
    pthread_join(thread, NULL);
    handle_signals(SIG_DFL);

    app_open(a);
    renderer_on_upload(a->renderer, show_upload, a);
    job.level->upload(job.level, a);
    renderer_on_upload(a->renderer, NULL, NULL);
    return job.level;
}

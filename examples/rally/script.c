#include "script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The kit stops a slow script sooner, and names its line. These are for one that it cannot interrupt. */
static const float LOAD_TIMEOUT = 10, FORCE_TIMEOUT = 2;

/* Takes ownership of the message. */
static void report_error(script *s, char *message)
{
    free(s->problem);
    s->problem = message;
    warn("%s", message);
}

static void report_child_error(script *s, child *c, child_status status)
{
    if (status == CHILD_REPLIED)
        report_error(s, format_string("%s", c->text));
    else
        report_error(s, format_string("%s: %s", s->path,
                                      status == CHILD_EXITED ? "Python ended early" : "it takes too long"));
    child_stop(c);
}

/* Takes ownership of a skeleton, and uses it if it has the needed particles. NULL is a failure to load, which
 * `error` explains. */
static bool set_skeleton(script *s, vrc_skeleton *skeleton, const char *path, const vrc_error *error)
{
    if (!skeleton) {
        report_error(s, format_string("%s", error->message));
        return false;
    }
    for (const char *const *name = s->needed_particles; name && *name; name++)
        if (vrc_skeleton_find(skeleton, VRC_ITEM_PARTICLE, *name) == VRC_NOT_FOUND) {
            report_error(s, format_string("%s: the race needs a particle named \"%s\"", path, *name));
            vrc_skeleton_destroy(skeleton);
            return false;
        }
    vrc_skeleton_destroy(s->skeleton);
    s->skeleton = skeleton;
    free(s->problem);
    s->problem = NULL;
    say("loaded %s: %u particles, %u bones", path_name(path), vrc_skeleton_count(skeleton, VRC_ITEM_PARTICLE),
        vrc_skeleton_count(skeleton, VRC_ITEM_BONE));
    return true;
}

static bool read_compiled(script *s, const char *path)
{
    vrc_skeleton *skeleton;
    vrc_error error;
    vrc_skeleton_load(path, NULL, &skeleton, &error);
    return set_skeleton(s, skeleton, path, &error);
}

static bool finish_loading(script *s, float seconds)
{
    child *c = &s->loading;
    const child_status status = child_receive(c, seconds);
    s->load_time += seconds;
    if (status == CHILD_PENDING && s->load_time < LOAD_TIMEOUT) return false;
    if (status != CHILD_REPLIED || strcmp(c->kind, "error") == 0) {
        report_child_error(s, c, status);
        return false;
    }
    vrc_skeleton *skeleton;
    vrc_error error;
    vrc_skeleton_load_memory(c->text, c->text_size, NULL, &skeleton, &error);
    const bool is_accepted = set_skeleton(s, skeleton, s->path, &error);
    if (is_accepted) child_stop(&s->serving);
    if (is_accepted && strcmp(c->kind, "skeleton_with_force") == 0) {
        s->serving = *c;
        *c = (child){0};
    }
    child_stop(c);
    return is_accepted;
}

/* A missing file is no change, since some editors save by removing it first. */
static bool has_changed(script *s)
{
    struct stat now;
    if (stat(s->path, &now) != 0) return false;
    bool is_same =
        now.st_mtime == s->seen.st_mtime && now.st_size == s->seen.st_size && now.st_ino == s->seen.st_ino;
#if defined(__linux__)
    is_same = is_same && now.st_mtim.tv_nsec == s->seen.st_mtim.tv_nsec;
#elif defined(__APPLE__)
    is_same = is_same && now.st_mtimensec == s->seen.st_mtimensec;
#endif
    s->seen = now;
    return !is_same;
}

bool script_update(script *s, float dt)
{
    if (has_changed(s)) {
        if (!path_has_extension(s->path, ".py")) return read_compiled(s, s->path);
        child_stop(&s->loading);
        s->load_time = 0;
        if (!child_start(&s->loading, s->python, s->compiler, s->path))
            report_error(s, format_string("%s: cannot run it without %s", s->path, s->python));
    }
    s->load_time += dt;
    return s->loading.id && finish_loading(s, 0);
}

script script_open(const app *a, const char *path, const char *python, const char *const *needed_particles)
{
    script s = {.path = format_string("%s", path),
                .compiler = app_data_path(a, "compile_skeleton.py"),
                .python = python,
                .needed_particles = needed_particles};
    if (!path_is_file(path)) die("%s: there is no such file", path);
    script_update(&s, 0);
    const bool has_python = s.loading.id != 0;
    if (has_python) finish_loading(&s, LOAD_TIMEOUT);
    if (s.skeleton || !path_has_extension(path, ".py")) return s;

    char *compiled = format_string("%.*sskeleton", (int)strlen(path) - 2, path), *problem = s.problem;
    s.problem = NULL;
    const bool has_fallback = path_is_file(compiled) && read_compiled(&s, compiled);
    free(s.problem);
    s.problem = has_fallback && !has_python ? NULL : problem;
    if (!s.problem) free(problem);
    free(compiled);
    return s;
}

static void send_state(child *c, const vrc_body *body, double time)
{
    const uint32_t count = vrc_body_count(body, VRC_ITEM_PARTICLE);
    const size_t capacity = 100 * ((size_t)count + 1);
    char *line = allocate(capacity, 1);
    size_t size = (size_t)snprintf(line, capacity, "%.17g", time);
    for (uint32_t i = 0; i < count; i++) {
        const vrc_vec3 p = vrc_body_position(body, i), v = vrc_body_velocity(body, i);
        size += (size_t)snprintf(line + size, capacity - size, " %.9g %.9g %.9g %.9g %.9g %.9g", p.x, p.y,
                                 p.z, v.x, v.y, v.z);
    }
    line[size++] = '\n';
    child_send(c, line, size);
    free(line);
}

void script_apply_force(script *s, vrc_body *body, vrc_body *carrier, double time)
{
    child *c = &s->serving;
    if (!c->id) return;
    send_state(c, body, time);
    const child_status status = child_receive(c, FORCE_TIMEOUT);
    if (status != CHILD_REPLIED || strcmp(c->kind, "forces") != 0) {
        report_child_error(s, c, status);
        return;
    }
    char *cursor = (char *)c->text;
    for (uint32_t i = 0; i < vrc_body_count(body, VRC_ITEM_PARTICLE); i++) {
        float force[3];
        for (int axis = 0; axis < 3; axis++) force[axis] = strtof(cursor, &cursor);
        if (force[0] != 0 || force[1] != 0 || force[2] != 0)
            vrc_body_add_force(carrier ? carrier : body, carrier ? VRC_WHOLE_BODY : i,
                               (vrc_vec3){force[0], force[1], force[2]}, VRC_AXES_WORLD);
    }
}

void script_close(script *s)
{
    child_stop(&s->loading);
    child_stop(&s->serving);
    vrc_skeleton_destroy(s->skeleton);
    free(s->problem);
    free(s->compiler);
    free(s->path);
}

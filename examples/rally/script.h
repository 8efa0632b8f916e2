/* A skeleton that follows its file: a Python script, or the text that one compiles to. */
#ifndef RALLY_SCRIPT_H
#define RALLY_SCRIPT_H

#include "child.h"
#include "common.h"

#include <sys/stat.h>

typedef struct script {
    vrc_skeleton *skeleton; /* The last good one, or NULL. */
    char *problem;          /* Why the file is not what is running, or NULL. */

    char *path, *compiler;
    const char *python;
    const char *const *needed_particles; /* Names, then NULL. A skeleton that lacks one is refused. */
    struct stat seen;
    child loading, serving;
    double load_time; /* Seconds for which `loading` has been at work. */
} script;

/* Waits for the first skeleton. Where a script gives none, a .skeleton file beside it is loaded. */
script script_open(const app *a, const char *path, const char *python, const char *const *needed_particles);

/* Looks for a change without waiting. True when there is a new skeleton. */
bool script_update(script *s, float dt);

/* Adds the script's force, if it has one, for the next step of a body made from its skeleton. If `carrier` is
 * not NULL, the body is fixed to it, and the force pushes the carrier as a whole. */
void script_apply_force(script *s, vrc_body *body, vrc_body *carrier, double time);

void script_close(script *s);

#endif

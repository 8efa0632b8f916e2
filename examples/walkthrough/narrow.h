/* Finds out whether a walker has been stopped by an opening that a thinner one would pass. */
#ifndef WALKTHROUGH_NARROW_H
#define WALKTHROUGH_NARROW_H

#include "player.h"

/* Start with all zeros. */
typedef struct narrow_watch {
    float stopped; /* Seconds for which the walker has pushed and not moved. */
} narrow_watch;

/* Call it after each step, with the velocity that was asked for. Once for each stop at such an opening, it
 * returns a radius that passes. Otherwise it returns zero. */
float watch_for_narrow_opening(narrow_watch *watch, const player *p, const vrc_scene *scene,
                               vrc_vec3 velocity, float dt);

#endif

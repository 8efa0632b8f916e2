/* Plays a game along a route, by tilting alone. */
#ifndef LABYRINTH_AUTOPLAY_H
#define LABYRINTH_AUTOPLAY_H

#include "game.h"
#include "route.h"

typedef struct autoplayer {
    route route;   /* It must not be empty. */
    size_t passed; /* The last turn that the ball has made. */
} autoplayer;

/* The target tilt for the next game_tick(). */
tilt autoplay_steer(autoplayer *p, const game *g);

#endif

/* Walks the level's route, as a player would. In a level with none, it looks round once. */
#ifndef WALKTHROUGH_TOUR_H
#define WALKTHROUGH_TOUR_H

#include "player.h"

typedef struct tour {
    int is_running;
    size_t next;
    float waited; /* Seconds without progress. */
} tour;

/* Turns the player, and prints the named waypoints as it reaches them. */
player_input tour_steer(tour *t, player *p, const level *l, float dt);

#endif

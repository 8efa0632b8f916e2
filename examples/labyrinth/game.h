/* The rules of play on one board. Nothing here needs a window. */
#ifndef LABYRINTH_GAME_H
#define LABYRINTH_GAME_H

#include "terrain.h"
#include "util.h"

#define TICK (1.0f / 120)
#define MAX_TILT (5 * DEGREES)
#define TILT_RATE (60 * DEGREES)
#define GRAVITY 9.81f

/* How far the board leans down towards +x and towards +z. */
typedef struct tilt {
    float x, z;
} tilt;

typedef enum game_event { NO_EVENT, BALL_FELL, GOAL_REACHED } game_event;

typedef struct game {
    const board *board;
    vrc_scene *scene; /* In the board's own frame. */
    bool *placed;     /* For each chunk, whether it is in the scene yet. */
    vrc_ball *ball;
    tilt tilt;
    double time;        /* From the first tilt to the goal. */
    float time_in_hole; /* Zero on the board. */
    int falls;
    bool has_begun, is_won;
} game;

/* The board must outlive the game. */
game game_create(const board *b);
void game_destroy(game *g);

/* Puts the ball on the start and zeroes the time and the falls. */
void game_restart(game *g);

/* Plays one TICK, in which the board turns towards `target_tilt`, given in fractions of MAX_TILT. */
game_event game_tick(game *g, tilt target_tilt);

/* From the board's frame to the room's. */
vrc_quat tilt_rotation(tilt t);

#endif

/* The racers and bystanders on a track, with laps and times. */
#ifndef RALLY_RACE_H
#define RALLY_RACE_H

#include "script.h"
#include "vehicle.h"

enum { MAX_RACERS = 8, MAX_BYSTANDERS = 64 };

typedef struct racer {
    vehicle vehicle;
    size_t segment;
    unsigned laps;
    double lap_start, last_lap, best_lap, finish_time; /* Seconds; zero for none yet. */
    float stuck_time;
    float lane; /* Metres to the right of the route. */
} racer;

typedef struct race {
    vrc_world *track;
    const vrc_world_model *vehicle_model;
    script *human;
    unsigned laps;
    bool autoplay;

    vrc_body_system *system;
    racer racers[MAX_RACERS]; /* The player's is the first. */
    vrc_body *bystanders[MAX_BYSTANDERS];
    size_t racer_count, bystander_count;
} race;

/* Reads a track, or dies saying why it cannot be raced on. */
void race_load(race *r, const char *path);

/* Puts everyone at the start. */
void race_restart(race *r);

/* `player` is ignored under autoplay and after the finish. */
void race_step(race *r, controls player, float dt);

/* Places a racer upright on the nearest point of its route segment. */
void race_respawn(race *r, racer *who);

/* Counting from 1. */
unsigned race_position(const race *r, const racer *who);

void race_free(race *r);

#endif

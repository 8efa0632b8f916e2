/* Fog, snow and the lantern, in any level. */
#ifndef WALKTHROUGH_WEATHER_H
#define WALKTHROUGH_WEATHER_H

#include "level.h"
#include "snow.h"

typedef struct weather {
    int has_fog, has_snow, has_lantern;
    snow *snow; /* NULL while none falls. */
    gpu_mesh *settled_mesh;
    vrc_vec3 lantern;
    float scale; /* 1 for someone in the level; larger when it is seen from afar, so that the effects show. */
} weather;

/* `orbited` is the orbit that the level is seen from, or NULL. */
void weather_step(weather *w, const level *l, const camera *cam, const orbit *orbited, const app *a);

/* The level's own, dimmed and fogged as the weather has it. */
environment weather_environment(const weather *w, const level *l);

void draw_weather(renderer *r, weather *w, const level *l);

void weather_free(weather *w);

#endif

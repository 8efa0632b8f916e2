/* What examples/reach finds out about a building. */
#ifndef REACH_REACH_H
#define REACH_REACH_H

#include <math.h>

#include "building.h"
#include "section.h"
#include "util.h"

/* The first three are a vrc_reach. */
typedef enum floor_class { UNREACHED, ONE_WAY, REACHED, OUTSIDE, NOT_FLOOR } floor_class;

typedef struct storey {
    float level;
    vrc_aabb bounds;      /* Of its level floor. */
    const char *name;     /* From the model, or empty. */
    double area[OUTSIDE]; /* By floor_class. */
} storey;

typedef struct space {
    floor_class category;
    float area;        /* Without the added ground. */
    float roof_area;   /* The part of it on top of the building. */
    float area_behind; /* With the spaces that lie behind further barriers. */
    bool has_ground;
    const vrc_floor_barrier *barrier; /* What keeps the walker out of it, or NULL. */
} space;

typedef struct survey {
    const building *building;
    vrc_floor_map *map;
    space *spaces;      /* One for each of the map's regions. */
    bool *is_outside;   /* For each cell: it is on the added ground, and not the floor of a room. */
    double area_beyond; /* What is reached of a wide site, beyond the map. */
    vrc_floor_barrier *barriers;
    size_t barrier_count;
    storey *storeys; /* From the lowest up. */
    size_t storey_count;
    size_t main_storey; /* The one with the most level floor. */
} survey;

/* survey.c */
survey survey_building(const building *b, float cell_size, float max_drop);
void survey_free(survey *s);
floor_class class_of(const survey *s, size_t cell_index);

/* storeys.c */
void find_storeys(survey *s);
size_t storey_at(const survey *s, vrc_vec3 position);

/* Along x or z, whichever is further. It is negative inside the box. */
static inline float distance_outside(const vrc_aabb *box, vrc_vec3 p)
{
    return fmaxf(fmaxf(box->min.x - p.x, p.x - box->max.x), fmaxf(box->min.z - p.z, p.z - box->max.z));
}

/* Rounds to centimetres, so that no length is printed as -0.00. */
static inline double tidy(float length) { return round(length * 100.0) / 100 + 0.0; }

/* A text that grows. Start it as zeros. */
typedef struct text {
    char *bytes;
    size_t size, capacity;
} text;

void append(text *t, const char *format, ...) PRINTF_LIKE(2);

/* walls.c: appends SVG paths, in centimetres, of the walls and doors within `box`. */
void draw_walls(text *svg, const survey *s, size_t storey_index, const vrc_aabb *box);

/* plan.c: a whole SVG file, which starts with PLAN_SIGNATURE. */
#define PLAN_SIGNATURE "<svg class=\"vrcollide-reach\""
text draw_plan(const survey *s, size_t storey_index, const char *title);

/* main.c: these return strings for free(). */
char *describe_walker(const vrc_walker_desc *walker);
char *describe_storey(const survey *s, size_t index);
char *describe_limit(const vrc_floor_barrier *barrier);
char *describe_obstacle(const survey *s, const vrc_floor_barrier *barrier);

#endif

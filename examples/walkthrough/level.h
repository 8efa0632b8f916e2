/* What is walked through: a world, a single model or a maze. */
#ifndef WALKTHROUGH_LEVEL_H
#define WALKTHROUGH_LEVEL_H

#include "building.h"
#include "common.h"
#include "maze.h"

typedef struct place {
    vrc_vec3 position;
    float heading;
    const char *name; /* May be empty. */
} place;

typedef struct level level;

struct level {
    vrc_scene *solid;   /* To collide with. */
    vrc_scene *visible; /* To cull and to pick from. */
    vrc_aabb bounds;
    vrc_aabb subject;    /* The region that the orbit camera and the plan first show. */
    float view_distance; /* How far one can see from inside, in metres. */
    bool has_start;
    bool is_start_given;    /* By the file or by --start. */
    const char *scale_note; /* For the user, or NULL. */
    place start;
    place *route; /* For the tour. */
    size_t route_length;
    environment environment; /* Known after upload. */

    void (*upload)(level *self, app *a);
    void (*draw)(level *self, renderer *r, culling *c, const vrc_frustum *frustum);
    /* Moves the platforms. A lift reverses when the walker is `crushed`. May be NULL. */
    void (*step)(level *self, float dt, bool crushed);
    /* Names a hit in the visible scene. The names last until the next call. */
    building_part (*describe)(level *self, const vrc_hit *hit);
    void (*destroy)(level *self);
};

/* Such as a piece of furniture. It is shown from outside, where the walker would hide it. */
static inline bool is_small(const level *l) { return vrc_vec3_distance(l->bounds.min, l->bounds.max) < 4; }

typedef struct level_source {
    const char *path; /* NULL for a maze that is to be generated. */
    uint32_t rows, columns, seed;
    building_settings settings;
} level_source;

static inline bool is_maze(const level_source *s) { return !s->path || path_has_extension(s->path, ".maze"); }

/* Needs no window. On failure it returns NULL, or for a maze it dies. */
level *open_level(const level_source *source, vrc_error *error);

/* A .world file, or any model. Returns NULL on failure. */
level *open_world(const char *path, const building_settings *settings, vrc_error *error);

/* Takes ownership of a maze. The textures that it names are looked for beside `path`. */
level *open_maze(maze m, const char *path);

#endif

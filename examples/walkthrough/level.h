/* What is walked through: a world, a single model or a maze. */
#ifndef WALKTHROUGH_LEVEL_H
#define WALKTHROUGH_LEVEL_H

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
    vrc_aabb subject;    /* The region that the orbit camera first shows. */
    float view_distance; /* How far one can see from inside, in metres. */
    bool has_start;
    place start;
    place *route; /* For the tour. */
    size_t route_length;
    environment environment; /* Known after upload. */

    void (*upload)(level *self, app *a);
    void (*draw)(level *self, renderer *r, culling *c, const vrc_frustum *frustum);
    /* Moves the platforms. A lift reverses when the walker is `crushed`. May be NULL. */
    void (*step)(level *self, float dt, bool crushed);
    /* Names a hit in the visible scene, for free(). */
    char *(*describe)(const level *self, const vrc_hit *hit);
    void (*destroy)(level *self);
};

/* A .world file, or any model, moved as a whole by `placement`. Dies when it cannot be read. */
level *open_world(const char *path, const vrc_mat4 *placement);

/* Takes ownership of a maze. The textures that it names are looked for beside `path`. */
level *open_maze(maze m, const char *path);

#endif

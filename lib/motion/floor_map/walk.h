/* Short walks of a real walker, from one standing position towards another. */
#ifndef VRC_MOTION_FLOOR_MAP_WALK_H
#define VRC_MOTION_FLOOR_MAP_WALK_H

#include "motion/walker/walker_internal.h"

/* What all walks of one floor map have in common. */
typedef struct vrc_walk_rules {
    vrc_filter filter; /* It hides attached walkers. */
    vrc_aabb bounds;   /* A walk must end inside. */
    double max_drop;
} vrc_walk_rules;

typedef struct vrc_walk {
    const vrc_scene *scene;
    const vrc_walk_rules *rules;
    vrc_walker *walker;
} vrc_walk;

/* Where a walker stands. Beside a low kerb it touches both the floor and the kerb's edge, and only the height
 * of its ground contact tells whether it may go on upwards. */
typedef struct vrc_stance {
    vrc_vec3 position;
    float contact_y;
} vrc_stance;

typedef enum vrc_walk_end {
    VRC_WALK_ARRIVED, /* It stands at the target's x and z, at any height. */
    VRC_WALK_STOPPED, /* It stands somewhere else. */
    VRC_WALK_LOST     /* It has fallen too far, has left the bounds or does not fit. */
} vrc_walk_end;

/* Gives the walker other sizes. Its gravity is in proportion to its radius, so that no result depends on the
 * unit of length. */
void vrc_walk_configure(const vrc_walk *walk, vrc_walker_desc desc);

/* Puts the walker on the ground. Returns false if it cannot stand there. */
bool vrc_walk_start(const vrc_walk *walk, vrc_stance stance);

vrc_stance vrc_walk_stance(const vrc_walk *walk);

/* Walks on towards the target's x and z for as long as that makes progress, and lets any fall end. */
vrc_walk_end vrc_walk_towards(const vrc_walk *walk, vrc_vec3 target);

/* Whether the walker has a stance, to within the tolerance of a walk. */
bool vrc_walk_is_at(const vrc_walk *walk, vrc_stance stance);

/* Walks on, and returns whether the walker then has a stance. */
bool vrc_walk_to(const vrc_walk *walk, vrc_stance stance);

/* Whether the capsule overlaps nothing at a position. */
bool vrc_walk_fits(const vrc_walk *walk, vrc_vec3 position);

/* Whether the walker gets from one standing position to another and back in a straight line, touching only
 * the ground. This takes one capsule sweep, and no step. False means that only a walk can tell. */
bool vrc_walk_is_clear(const vrc_walk *walk, vrc_vec3 from, vrc_vec3 to);

/* Whether something too high to step on keeps the walker further than `distance` from `center`, which is at
 * the height of its feet. False means that only a walk can tell. */
bool vrc_walk_is_blocked(const vrc_walk *walk, vrc_vec3 center, double distance);

/* How far the ground can rise in a walk of this length: by steps and a slope together. */
double vrc_walk_max_rise(const vrc_walker_params *params, double length);

#endif

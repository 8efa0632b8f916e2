/* The other walkers' capsules near a walker. They are walls for its own moves, and are hidden from every
 * other query of a step. They are therefore never ground, and cannot carry, lift or crush it. */
#ifndef VRC_MOTION_WALKER_NEIGHBOURS_H
#define VRC_MOTION_WALKER_NEIGHBOURS_H

#include "motion/walker/ground.h"
#include "scene/characters.h"

/* What a walker shows to its neighbours. All but `character` is zero outside vrc_walker_step_all(). */
typedef struct vrc_crowd_member {
    vrc_character character; /* First, so that a character's address is that of its member. */
    dvec3 heading;           /* Of its input, in the world. Unit length, or zero. */
    dvec3 carry_velocity;    /* With which platforms and pushes have moved it in this step, in the world. */
    dvec3 velocity;          /* That of its last complete step. */
    bool has_walked;         /* In this step. */
} vrc_crowd_member;

/* In a packed crowd of one size, 6 are in reach. Past the limit, the nearest are kept. */
enum { VRC_MAX_NEIGHBOURS = 24 };

typedef struct vrc_neighbour {
    vrc_world_dtriangle axis; /* Its radius is less the overlap that is allowed. */
    vrc_separation separation;
    const vrc_crowd_member *member;
} vrc_neighbour;

typedef struct vrc_neighbours {
    const vrc_crowd_member *self;
    double dt;
    double last_speed;           /* The walker's, in its last step. */
    vrc_upright_capsule capsule; /* Around which they were found. Its radius is zero at first. */
    bool is_airborne;
    dvec3 parting;        /* The sum of the horizontal moves that would end each overlap, */
    double parting_speed; /* and the limit on its speed. */
    size_t count, overlap_count;
    vrc_neighbour items[VRC_MAX_NEIGHBOURS];
} vrc_neighbours;

/* The speed at which overlapping walkers part. */
static inline double vrc_parting_speed(const vrc_walker_params *params) { return 3 * params->radius; }

/* Lists in env->neighbours those that one substep from `capsule` can touch. */
void vrc_find_neighbours(const vrc_walker_env *env, const vrc_upright_capsule *capsule, bool is_airborne);

/* Changes a velocity as little as it takes to leave the overlaps during `time`. */
dvec3 vrc_part_from_neighbours(const vrc_neighbours *neighbours, dvec3 velocity, double time);

/* Like vrc_walker_scene_overlap, for the listed neighbours. */
bool vrc_neighbours_overlap(const vrc_walker_env *env, const vrc_upright_capsule *capsule,
                            vrc_world_dtriangle *deepest);

/* Whether any other walker, listed or not, may overlap a region. */
bool vrc_has_neighbour_in(const vrc_walker_env *env, const vrc_upright_capsule *region);

#endif

/* Collide and slide: a short move to the non-overlapping position that is closest to the target. */
#ifndef VRC_MOTION_WALKER_SLIDE_H
#define VRC_MOTION_WALKER_SLIDE_H

#include "motion/walker/ground.h"

typedef struct vrc_slide {
    vrc_upright_capsule capsule;         /* At the start. */
    dvec3 motion;                        /* Must be too short to tunnel. */
    double max_distance;                 /* From start to end, excluding steps up and down. */
    bool is_horizontal;                  /* If true, walls cannot lift the capsule. */
    const vrc_ground_approach *approach; /* If not NULL, the capsule snaps to the ground. */
} vrc_slide;

/* A slide around a corner can end slightly further away than the straight move. */
#define VRC_MAX_DETOUR 1.125

enum { VRC_MAX_SLIDE_TOUCHES = 4 };

/* An obstacle that the capsule touches. */
typedef struct vrc_touch {
    vrc_world_dtriangle triangle;
    vrc_separation separation;
} vrc_touch;

typedef struct vrc_slide_result {
    dvec3 base;
    bool on_ground, obstructed;
    bool is_under_overhang;   /* Whether it is on a step, and a wall pushes it aside as it rises. */
    bool converged;           /* If false, `base` is the best position that was tested. */
    vrc_drop_hit ground;      /* Set if `on_ground` is true. */
    vrc_triangle_id obstacle; /* The first obstacle. Set if `obstructed` is true. */
    int touch_count;
    vrc_touch touches[VRC_MAX_SLIDE_TOUCHES]; /* At the end. */
} vrc_slide_result;

/* Returns false if every tested position overlaps. The result is then the start position. */
bool vrc_slide_capsule(const vrc_walker_env *env, const vrc_slide *slide, vrc_slide_result *end);

#endif

/* The walker's state, and the phases of a step. */
#ifndef VRC_MOTION_WALKER_WALKER_INTERNAL_H
#define VRC_MOTION_WALKER_WALKER_INTERNAL_H

#include "motion/walker/slide.h"

/* Bounds the magnitude of every coordinate of a walker. */
#define VRC_WALKER_MAX_COORDINATE 1e9f

typedef enum vrc_ground_state {
    VRC_AIRBORNE,
    VRC_ON_GROUND,
    VRC_WEDGED /* Supported by surfaces that are each too steep to stand on. */
} vrc_ground_state;

typedef enum vrc_crush_state {
    VRC_FREE,
    VRC_SQUEEZED, /* A moving instance has made the capsule shrink. */
    VRC_PINNED,   /* Not even the smallest capsule fits. The walker waits for the crusher to leave. */
    VRC_STUCK     /* Inside geometry, and depenetration found no free position. */
} vrc_crush_state;

/* Everything that a step changes. Saved states store it, including the values of both enums. */
typedef struct vrc_walker_pose {
    vrc_upright_capsule capsule;
    vrc_ground_state ground_state;
    vrc_ground_contact contact; /* Not valid in the air. */
    vrc_crush_state crush_state;
    vrc_instance crusher; /* Valid when pinned. */
    bool crouched;
    dvec3 inherited_velocity; /* In the air: the velocity of the ground that it left. */
    double vertical_speed;    /* In the air: the upward speed, relative to that velocity. */
    double eye_lag;           /* The eye's offset above its resting height. */
    dvec3 velocity;
    double turn;
} vrc_walker_pose;

struct vrc_walker {
    vrc_allocator allocator;
    vrc_walker_params params;
    vrc_walker_pose pose;
    vrc_walker_report report;
    vrc_scene_sync sync;
    vrc_triangle_cache cache;
};

/* The working data of one step. */
typedef struct vrc_walker_context {
    vrc_walker_env env;
    vrc_triangle_cache *cache;
    vrc_walker_pose *pose;
    bool has_edits; /* Whether anything within reach of the step may have been edited. */
} vrc_walker_context;

/* walker.c: copies the pose to the public report. */
void vrc_walker_update_report(vrc_walker *walker);

/* platforms.c: applies the inherited velocity for dt, and the instances' motion since the last step. Returns
 * whether there was either. Adds the displacement by the ground to `carried`. */
bool vrc_walker_follow_platforms(vrc_walker_context *ctx, const vrc_scene_sync *sync, double dt,
                                 dvec3 *carried);

/* platforms.c: ends a step or a restore. Anchors the ground and the movers that the walker touches. */
void vrc_walker_sync(vrc_walker *walker, const vrc_scene *scene);

/* depenetrate.c: moves by `motion` and out of moving instances. Shrinks the capsule if necessary. */
void vrc_walker_resolve_push(vrc_walker_context *ctx, dvec3 motion);

/* depenetrate.c: moves to the closest position that is free of overlap. */
void vrc_walker_depenetrate(vrc_walker_context *ctx);

/* depenetrate.c: crouches, or stands up if there is headroom. */
void vrc_walker_update_crouch(vrc_walker_context *ctx, bool crouch);

/* move.c: walks, jumps and falls for dt. */
void vrc_walker_move(vrc_walker_context *ctx, const vrc_walker_input *input, dvec3 ground_velocity,
                     double dt);

/* eye.c: the eye's resting height above the capsule's base. */
double vrc_walker_eye_height(const vrc_walker_params *params, const vrc_upright_capsule *capsule);

/* eye.c: decays the eye's lag for dt. */
void vrc_walker_smooth_eye(vrc_walker_context *ctx, double dt);

#endif

/* What the parts of the walker share. */
#ifndef VRC_MOTION_WALKER_WALKER_INTERNAL_H
#define VRC_MOTION_WALKER_WALKER_INTERNAL_H

#include "motion/walker/slide.h"

/* No coordinate of a walker passes this. */
#define VRC_WALKER_RANGE 1e9f

typedef enum vrc_stance {
    VRC_IN_THE_AIR,
    VRC_ON_GROUND,
    VRC_CRADLED /* Held up between surfaces that are each too steep to stand on. */
} vrc_stance;

typedef enum vrc_room {
    VRC_ROOMY,
    VRC_SQUEEZED, /* Something that moved has made the pillar smaller than it should be. */
    VRC_PINNED,   /* It has left no room at all. The walker waits until it has gone. */
    VRC_BURIED    /* Inside something, with no way out in reach. */
} vrc_room;

/* Everything that steps change. */
typedef struct vrc_progress {
    vrc_pillar pillar;
    vrc_stance stance;
    vrc_foothold foothold; /* Unless in the air. */
    vrc_room room;
    vrc_instance crusher; /* When pinned. */
    bool crouched;
    dvec3 drift;    /* In the air: the velocity of the ground that it left, which goes on carrying it. */
    double climb;   /* In the air: its upward speed, beyond that. */
    double eye_lag; /* How far the eye is above where it will settle. */
    dvec3 velocity;
    double turn;
} vrc_progress;

struct vrc_walker {
    vrc_allocator allocator;
    vrc_figure figure;
    vrc_progress now;
    vrc_walker_report report;
    const vrc_scene *scene; /* Of the last step, and only compared; NULL after a teleport. */
    uint64_t revision;      /* Of that scene. */
    vrc_patch patch;
};

/* One step under way. */
typedef struct vrc_stepping {
    vrc_setting setting;
    vrc_patch *patch;
    vrc_progress *now;
} vrc_stepping;

/* walker.c: brings the report up to date. */
void vrc_walker_publish(vrc_walker *walker);

/* ride.c: drifts for dt, and follows what has moved since a revision. Returns whether it had to do either,
 * and writes how far the ground carried the walker. */
bool vrc_walker_ride(vrc_stepping *step, uint64_t revision, double dt, dvec3 *carried);

/* room.c: moves by `motion` and out of whatever has moved into the walker, squeezing it if it must. */
void vrc_walker_give_way(vrc_stepping *step, dvec3 motion);

/* room.c: leaves whatever the walker is inside, by the shortest way. */
void vrc_walker_break_free(vrc_stepping *step);

/* room.c: crouches, or stands up if there is room. */
void vrc_walker_take_posture(vrc_stepping *step, bool crouch);

/* gait.c: walks, jumps and falls for dt. `ground_velocity` is that of what it stands on. */
void vrc_walker_travel(vrc_stepping *step, const vrc_walker_input *input, dvec3 ground_velocity, double dt);

/* eye.c: the height over the pillar's base at which the eye settles. */
double vrc_walker_eye_rest(const vrc_figure *figure, const vrc_pillar *pillar);

/* eye.c: lets the eye catch up with the body for dt. */
void vrc_walker_glide_eye(vrc_stepping *step, double dt);

#endif

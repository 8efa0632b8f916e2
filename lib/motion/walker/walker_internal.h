/* The walker's state, and the phases of a step. */
#ifndef VRC_MOTION_WALKER_WALKER_INTERNAL_H
#define VRC_MOTION_WALKER_WALKER_INTERNAL_H

#include "motion/move_clock.h"
#include "motion/walker/contacts.h"
#include "motion/walker/neighbours.h"

/* Bounds the magnitude of every coordinate of a walker. */
#define VRC_WALKER_MAX_COORDINATE 1e9f

typedef enum vrc_ground_state {
    VRC_AIRBORNE,
    VRC_ON_GROUND,
    VRC_WEDGED /* Supported by surfaces that are each too steep to stand on. */
} vrc_ground_state;

typedef enum vrc_crush_state {
    VRC_FREE,
    VRC_SQUEEZED, /* The capsule has shrunk for lack of space. */
    VRC_PINNED,   /* Not even the smallest capsule fits. The walker waits for the crusher to leave. */
    VRC_STUCK     /* Inside geometry, and depenetration found no free position. */
} vrc_crush_state;

/* Everything that a step changes, in the walker's frame. Saved states store it, including the values of both
 * enums. */
typedef struct vrc_walker_pose {
    vrc_upright_capsule capsule;
    vrc_ground_state ground_state;
    vrc_ground_contact contact; /* In the air, that of the last ground. */
    vrc_crush_state crush_state;
    vrc_instance pusher; /* The last mover that it touched, besides its ground. When pinned, the crusher. */
    bool crouched;
    vrc_move_clock ground_clock; /* Counts the moves of the contact's instance. */
    dvec3 inherited_velocity; /* That of its ground, or of the ground that it left, less what walls took. */

    /* In the air: the upward speed, relative to that velocity. On the ground: zero, or the negative speed
     * that gravity alone would have given it on ground that descends. */
    double vertical_speed;
    double eye_lag; /* The eye's offset above its resting height. */
    dvec3 velocity; /* In the world. */
    double turn;
    float landing_speed;

    dvec3 launch_velocity; /* Horizontal. What walls and braking have left of a launch. */
    bool keeps_momentum; /* Whether it was launched or flying last. If not, it stops when it starts to fly. */
    vrc_vec3 up, wanted_up; /* In the world. They differ until the capsule has turned. */
} vrc_walker_pose;

static inline bool vrc_walker_can_move(const vrc_walker_pose *pose)
{
    return pose->crush_state == VRC_FREE || pose->crush_state == VRC_SQUEEZED;
}

static inline bool vrc_walker_has_turned(const vrc_walker_pose *pose)
{
    return pose->up.x == pose->wanted_up.x && pose->up.y == pose->wanted_up.y &&
           pose->up.z == pose->wanted_up.z;
}

/* What the two halves of a step share. */
typedef struct vrc_walker_request {
    vrc_walker_input input; /* Its filter is not used. */
    vrc_filter filter;
    double time;
    dvec3 start; /* The capsule's base before the step, in the world, plus what is no part of the velocity. */
    bool has_escaped; /* Whether the step relocated the capsule to get it out of an overlap. */
} vrc_walker_request;

/* A walker's place in vrc_walker_step_all(). All zero outside that call. */
typedef struct vrc_walker_schedule {
    bool is_listed, is_coloured, has_neighbours;
    uint32_t colour_bit, taken_colours;
    vrc_walker *next; /* In its task. */
} vrc_walker_schedule;

struct vrc_walker {
    vrc_crowd_member member; /* First, so that a character's address is that of its walker. */
    vrc_walker_schedule schedule;
    vrc_walker_request request; /* In vrc_walker_step_all(). */
    vrc_allocator allocator;
    vrc_walker_params params;
    vrc_walker_pose pose;
    vrc_walker_report report;
    vrc_scene_sync sync;
    const affine *frame, *wanted_frame; /* Of the pose's two up directions. */
    affine frame_storage, wanted_frame_storage;
    bool has_met_one_way; /* In the last step. It may then be within the tolerance of one, and need
                             depenetration. */
    dvec3 last_motion;    /* Of the last step, in the world. */
    vrc_contact_list contacts;
    vrc_triangle_cache cache;
};

/* Every character belongs to a walker. Accepts NULL. */
static inline vrc_walker *vrc_walker_of(vrc_character *character) { return (vrc_walker *)character; }

/* The working data of one step. */
typedef struct vrc_walker_context {
    vrc_walker_env env;
    vrc_triangle_cache *cache;
    vrc_walker_pose *pose;
    vrc_contact_list *contacts; /* NULL in a trial move. */
    dvec3 escape;               /* The sum of the step's relocations out of overlaps. */
    bool has_edits;             /* Whether anything within reach of the step may have been edited. */
} vrc_walker_context;

/* walker.c: checks and copies the caller's input, which may be NULL. */
vrc_status vrc_walker_read_request(const vrc_walker_input *user, float dt, vrc_walker_request *request);

/* walker.c: the two halves of a step. The first responds to the scene's edits, and meets no other walker. The
 * second crouches and moves. */
void vrc_walker_begin_step(vrc_walker *walker, const vrc_scene *scene, vrc_walker_request *request);
void vrc_walker_end_step(vrc_walker *walker, const vrc_scene *scene, const vrc_walker_request *request,
                         bool has_neighbours);

/* attach.c: gives the walker's instance, if it has one, the shape of the pose. The second also ends its move.
 */
void vrc_walker_place_instance(vrc_walker *walker);
void vrc_walker_update_instance(vrc_walker *walker, bool is_teleport);

/* walker.c: copies the pose to the public report. */
void vrc_walker_update_report(vrc_walker *walker);

/* walker.c: clamps the position and the velocities to VRC_WALKER_MAX_COORDINATE. */
void vrc_walker_clamp_to_range(vrc_walker_pose *pose);

/* contacts.c: adds the walker to the contacts of those in vrc_walker_step_all() that it has pressed on. */
void vrc_walker_share_contacts(const vrc_walker *walker);

/* up.c: derives both frames from the pose. */
void vrc_walker_update_frames(vrc_walker *walker);

/* up.c: turns the capsule and its frame towards the wanted up direction, as far as there is room. */
void vrc_walker_turn_up(vrc_walker *walker, vrc_walker_context *ctx);

/* deformed_ground.c: lifts the walker onto ground that has got another mesh since the last step. */
void vrc_walker_follow_deformed_ground(vrc_walker_context *ctx, const vrc_scene_sync *sync);

/* platforms.c: applies the inherited velocity for dt, and the movers' motion since the last step. Returns
 * false if the walker has yet to be depenetrated. */
bool vrc_walker_follow_platforms(vrc_walker_context *ctx, const vrc_scene_sync *sync, double dt);

/* platforms.c: the walker has landed on other ground than it left. Takes that ground's velocity, and makes
 * the landing speed relative to it. */
void vrc_walker_land_on_platform(vrc_walker_context *ctx, const vrc_scene_sync *sync, double dt);

/* platforms.c: ends a step or a restore. Anchors the ground and the pusher. */
void vrc_walker_sync(vrc_walker *walker, const vrc_scene *scene);

/* momentum.c: leaves the ground if it drops away. `platform` is NULL unless the ground has moved, and its
 * path then stands for `time` seconds. */
void vrc_walker_hold_ground(vrc_walker_context *ctx, vrc_instance_path *platform, double time, double dt,
                            bool was_at_rest);

/* momentum.c: sets the inherited velocity to that of a platform at the end of its path. */
void vrc_walker_inherit_velocity(vrc_walker_context *ctx, vrc_instance_path *platform, double time);

/* momentum.c: reduces the inherited velocity after obstacles have pushed the walker back during `time`. */
void vrc_walker_take_momentum(vrc_walker_pose *pose, dvec3 push, double time);

/* momentum.c: leaves the ground with an upward speed relative to it. */
void vrc_walker_leave_ground(vrc_walker_pose *pose, double speed);

/* momentum.c: the velocity on top of the input. On the ground, it is relative to the ground. */
dvec3 vrc_walker_momentum(const vrc_walker_pose *pose);

/* momentum.c: slows the momentum for `time`. Returns the mean of what it brakes: the launch velocity, and in
 * flight the vertical speed. */
dvec3 vrc_walker_brake(vrc_walker_context *ctx, bool is_flying, double time);

/* momentum.c: takes away the part of the launch velocity that goes into the walls at the end of a slide. */
void vrc_walker_clip_launch(vrc_walker_context *ctx, const vrc_slide_result *end);

/* depenetrate.c: if the walker's centre is inside a solid, moves it out or crushes it, and returns true. */
bool vrc_walker_leave_solid(vrc_walker_context *ctx);

/* depenetrate.c: moves by `motion` and out of movers, which have come up to `travel` closer. Shrinks the
 * capsule if necessary. */
void vrc_walker_resolve_push(vrc_walker_context *ctx, dvec3 motion, double travel);

/* depenetrate.c: moves to a close position that is free of overlap, or else is crushed. */
void vrc_walker_depenetrate(vrc_walker_context *ctx);

/* depenetrate.c: crouches, or stands up if there is headroom. */
void vrc_walker_update_crouch(vrc_walker_context *ctx, bool crouch);

/* move.c: caches the triangles that a substep can touch. */
void vrc_walker_prefetch(const vrc_walker_context *ctx, dvec3 velocity);

/* move.c: walks, jumps and falls for dt. */
void vrc_walker_move(vrc_walker_context *ctx, const vrc_walker_input *input, double dt);

/* eye.c: the eye's resting height above the capsule's base. */
double vrc_walker_eye_height(const vrc_walker_params *params, const vrc_upright_capsule *capsule);

/* eye.c: decays the eye's lag for dt. */
void vrc_walker_smooth_eye(vrc_walker_context *ctx, double dt);

#endif

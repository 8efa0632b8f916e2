/** @file
 * The walker: a kinematic character controller with a capsule shape. */
#ifndef VRCOLLIDE_WALKER_H
#define VRCOLLIDE_WALKER_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/** An upright capsule that walks, climbs steps, jumps, crouches and rides moving platforms. Unless it is
 * attached, it is not part of a scene and never changes one. Each thread may step its own walkers through the
 * same scene. It keeps a skin of at most 2 mm between itself and the surfaces that it touches. */
typedef struct vrc_walker vrc_walker;

/** Bits of vrc_walker_desc::flags. */
enum {
    VRC_WALKER_NO_STEPS = 1,  /**< The step height is zero. It still climbs slopes. */
    VRC_WALKER_NO_GRAVITY = 2 /**< Gravity is zero. */
};

/** A walker's size and movement limits. A zero member selects its default. Lengths may be up to 1e6. The
 * radius must be at least 1e-4. */
typedef struct vrc_walker_desc {
    uint32_t struct_size; /**< sizeof(vrc_walker_desc). */
    vrc_vec3 position;    /**< The capsule's lowest point. No coordinate may be beyond 1e9. */
    float radius;         /**< By default 0.3, or half the height if that is less. */
    /** End to end, and at least twice the radius. By default 1.8, or twice the radius if that is more. */
    float height;
    /** The highest step up or down; by default 0.35. It is clamped to 3/4 of the height. */
    float step_height;
    /** The slope limit, up to pi/2 radians; by default pi/4. It is clamped to 85 degrees. */
    float max_slope;
    /** From twice the radius to the height. By default 0.6 of the height, or twice the radius if that is
     * more. */
    float crouch_height;
    float eye_height; /**< When standing, and at most the height; by default 0.92 of the height. */
    float gravity;    /**< Downwards, in m/s^2; by default 9.81. */
    uint32_t flags;   /**< VRC_WALKER_ bits. */
    const vrc_allocator *allocator; /**< By default malloc and free. */
    /** How fast a launch slows on the ground and in flight, in m/s^2; by default twice `gravity`. @since 1.1
     */
    float braking;
    float
        air_braking; /**< The same for its horizontal part in a jump or a fall; by default zero. @since 1.1 */
} vrc_walker_desc;

/** Bits of vrc_walker_input::flags. @since 1.1 */
enum {
    /** No gravity, and all of `velocity` counts: for ladders, swimming and flying. The first such step ends a
       fall. */
    VRC_WALKER_INPUT_FLY = 1
};

/** The player's input for one step. */
typedef struct vrc_walker_input {
    uint32_t struct_size; /**< sizeof(vrc_walker_input). */
    /** Desired horizontal velocity, in m/s. It applies immediately, with no acceleration. Its vertical
     * part is ignored, except in flight. */
    vrc_vec3 velocity;
    float jump_speed;         /**< If positive, a grounded walker jumps at this speed, in m/s. */
    uint32_t crouch;          /**< Nonzero crouches. Zero stands up as soon as there is headroom. */
    const vrc_filter *filter; /**< Selects what is solid; by default everything. Its flags are ignored. */
    uint64_t flags;           /**< VRC_WALKER_INPUT_ bits. @since 1.1 */
} vrc_walker_input;

/** The result of a walker's last step. Only the library allocates one, so it may grow. */
typedef struct vrc_walker_report {
    vrc_vec3 position; /**< The capsule's lowest point. */
    vrc_vec3 eye;      /**< The camera position. Its height is smoothed over steps and crouches. */
    /** The mean velocity over the step, including platforms and pushes. A move to a free position out of a
     * deep overlap is no part of it. */
    vrc_vec3 velocity;
    vrc_capsule capsule;      /**< The body, at its current size. */
    vrc_vec3 ground_normal;   /**< The ground's normal. In the air it is `up`. */
    vrc_instance ground;      /**< The instance that it stands on; zero in the air. */
    uint32_t ground_triangle; /**< The triangle that it stands on; VRC_NO_TRIANGLE in the air. */
    float turn;               /**< The ground's yaw in the step, in radians, anticlockwise from above. */
    bool grounded;            /**< Whether it stands on something, and so can jump. */
    bool crouched;            /**< Whether it crouches, because of the input or a low ceiling. */
    bool crushed;             /**< Whether it has shrunk or cannot move, for lack of space. */
    /** How fast it came down on the ground in the step, in m/s relative to that ground, or zero. @since 1.1
     */
    float landing_speed;
    /** The velocity of the ground under it; zero in the air. @since 1.1 */
    vrc_vec3 ground_velocity;
    /** Its velocity on top of the input, from launches, jumps and falls. On the ground it is relative to the
     * ground. @since 1.1 */
    vrc_vec3 momentum;
    /** The capsule's direction, of unit length. @since 1.1 */
    vrc_vec3 up;
} vrc_walker_report;

/** Creates a walker in `out`. On failure, sets `out` to NULL and returns VRC_ERROR_INVALID_ARGUMENT,
 * _UNSUPPORTED or _OUT_OF_MEMORY. `desc` is required; `error` may be NULL. The walker is in the air until its
 * first step. */
VRC_API vrc_status vrc_walker_create(const vrc_walker_desc *desc, vrc_walker **out, vrc_error *error);

/** Changes a walker's size and limits from its next step on. The descriptor's position and allocator are
 * ignored. A larger capsule grows as far as there is room, and is crushed until it fits. Saved states do not
 * hold these settings. Fails like vrc_walker_create(), and leaves the walker unchanged. Never allocates.
 * @since 1.1 */
VRC_API vrc_status vrc_walker_configure(vrc_walker *walker, const vrc_walker_desc *desc, vrc_error *error);

/** Frees a walker, and removes its instance if it is attached. Accepts NULL. */
VRC_API void vrc_walker_destroy(vrc_walker *walker);

/**
 * Advances a walker by one step. First, the instances that vrc_scene_move() has moved since the last step
 * carry or push it. Next, depenetration moves it out of any overlap, but never through a wall. Then it walks,
 * jumps and falls, in substeps that are too short for tunnelling. A step is deterministic and never
 * allocates.
 *
 * @param walker  Unchanged on failure.
 * @param scene   Only read.
 * @param input   NULL means no input.
 * @param dt      Seconds; zero does nothing. One step covers at most 60 s and 2000 radii of walking.
 * @return        VRC_OK; VRC_ERROR_INVALID_ARGUMENT for a NULL walker or scene, a negative dt or a value
 *                that is not finite; or VRC_ERROR_UNSUPPORTED for an input from a later version.
 */
VRC_API vrc_status vrc_walker_step(vrc_walker *walker, const vrc_scene *scene, const vrc_walker_input *input,
                                   float dt);

/**
 * Gives a walker a capsule instance in a scene. Rays, balls, bodies and other walkers meet the instance, and
 * the walker ignores it. Layers and filters say who blocks whom.
 *
 * vrc_walker_step_all() moves the instance. vrc_walker_teleport(), _restore(), _configure(), _set_up() and
 * _destroy() update it at once, so for an attached walker they are edits of the scene. vrc_walker_step()
 * leaves it where it is. vrc_scene_remove() and vrc_scene_destroy() detach the walker.
 *
 * @param walker  Must not be attached already.
 * @param scene   Gets the instance. The instance's mesh changes with the walker, and cannot be replaced or
 * shared.
 * @param desc    The instance's layers, flags and user value. Its transform is ignored. May be NULL.
 * @param out     Gets the instance, or zero on failure. May be NULL.
 * @return        VRC_OK, VRC_ERROR_INVALID_ARGUMENT, _UNSUPPORTED, _LIMIT or _OUT_OF_MEMORY.
 * @since 1.1
 */
VRC_API vrc_status vrc_walker_attach(vrc_walker *walker, vrc_scene *scene, const vrc_instance_desc *desc,
                                     vrc_instance *out);

/**
 * Steps walkers that may block one another, and moves their instances. It is an edit of the scene, and never
 * allocates. The result depends on the order of the walkers, but not on `tasks` or the number of threads.
 *
 * @param walkers  Each is listed once, and is attached to `scene` or not at all. Unchanged on failure.
 * @param inputs   One for each walker. The array, and any input in it, may be NULL for no input.
 * @param count    The number of walkers.
 * @param scene    Attached walkers that are not listed stand still in it, and block.
 * @param tasks    Runs the work on several threads, which then call the filters' callbacks. May be NULL.
 * @param dt       Seconds. Zero only brings the instances up to date.
 * @return         As vrc_walker_step().
 * @since 1.1
 */
VRC_API vrc_status vrc_walker_step_all(vrc_walker *const *walkers, const vrc_walker_input *const *inputs,
                                       size_t count, vrc_scene *scene, const vrc_tasks *tasks, float dt);

/** The capsule's lowest point; zero for NULL. */
VRC_API vrc_vec3 vrc_walker_position(const vrc_walker *walker);

/** Whether the walker stands on something; false for NULL. */
VRC_API bool vrc_walker_is_grounded(const vrc_walker *walker);

/** The result of the last step; NULL for NULL. The walker owns the report and updates it in place. */
VRC_API const vrc_walker_report *vrc_walker_get_report(const vrc_walker *walker);

/** Sets the position of the capsule's lowest point. The walker is then at rest and in the air until its next
 * step. Call this also before stepping the walker through another scene. Returns VRC_ERROR_INVALID_ARGUMENT
 * for NULL or a coordinate beyond 1e9. */
VRC_API vrc_status vrc_walker_teleport(vrc_walker *walker, vrc_vec3 position);

/** Sets the up direction, which is +y at first and may change at every step. Gravity, "horizontal", the
 * capsule and the headset queries follow it. The next step turns the capsule about the centre of its lower
 * sphere, as far as there is room. A walker that has not stepped since it was created or teleported keeps its
 * position instead. `up` may have any length. Returns VRC_ERROR_INVALID_ARGUMENT for NULL, or if it is zero
 * or not finite.
 * @since 1.1 */
VRC_API vrc_status vrc_walker_set_up(vrc_walker *walker, vrc_vec3 up);

/** Replaces the report's `momentum`, for jump pads, double jumps and knock-back. An upward part leaves the
 * ground, and then the ground's velocity is added, as in a jump. Walls and ceilings take away what goes into
 * them, and `braking` slows the rest. Returns VRC_ERROR_INVALID_ARGUMENT for NULL or a value that is not
 * finite.
 * @since 1.1 */
VRC_API vrc_status vrc_walker_launch(vrc_walker *walker, vrc_vec3 velocity);

/** The most that vrc_walker_contacts() lists. @since 1.1 */
#define VRC_WALKER_MAX_CONTACTS 16

/** Lists what the walker pressed on in its last step: its ground first, if it has one, then walls and
 * ceilings in the order in which it met them. Movers that pushed it, and walkers that pressed on it in
 * vrc_walker_step_all(), are listed too. A flat surface of one instance is listed once. The depths are zero.
 * After a restore, only the ground is listed. Returns how many were written. `contacts` and `total`, which
 * gets the number that there are, may be NULL. @since 1.1 */
VRC_API size_t vrc_walker_contacts(const vrc_walker *walker, vrc_contact *contacts, size_t capacity,
                                   size_t *total);

/** vrc_scene_instances_touching() for the walker's capsule, along the straight line of its last step: the
 * query for pickups and triggers. Its own instance is left out. After a teleport or a restore, the capsule is
 * tested where it is. The filter's flags are ignored. @since 1.1 */
VRC_API size_t vrc_walker_touching(const vrc_walker *walker, const vrc_scene *scene, const vrc_filter *filter,
                                   vrc_instance *instances, size_t capacity, size_t *total);

/** A snapshot of everything that steps change, for rollback, replay and saved games. The bytes are the same
 * on every system, so they can be stored or sent as they are. Later versions read them. */
typedef struct vrc_walker_state {
    uint8_t bytes[256]; /**< Opaque. */
} vrc_walker_state;

/** Saves a walker's state. Call it after a step and before the next edit of the scene. Returns
 * VRC_ERROR_INVALID_ARGUMENT for NULL. */
VRC_API vrc_status vrc_walker_save(const vrc_walker *walker, vrc_walker_state *state);

/**
 * Restores a saved state. The same steps then give bit-identical results to those after the save.
 *
 * @param walker  Created or configured with the same sizes as the one that was saved.
 * @param scene   Its instances must already be where they were at the save. Only later moves carry or push.
 * @param state   From vrc_walker_save(), in this or another program.
 * @return        VRC_OK; VRC_ERROR_INVALID_ARGUMENT for a NULL; VRC_ERROR_FORMAT for bytes that are damaged
 * or are not a state of such a walker; or VRC_ERROR_UNSUPPORTED for those of a later version.
 */
VRC_API vrc_status vrc_walker_restore(vrc_walker *walker, const vrc_scene *scene,
                                      const vrc_walker_state *state);

#ifdef __cplusplus
}
#endif
#endif

/** @file
 * Ball physics: a rigid sphere with restitution, friction and continuous collision detection. */
#ifndef VRCOLLIDE_BALL_H
#define VRCOLLIDE_BALL_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A solid sphere that falls, bounces, slips and rolls. It is not part of a scene and never changes one.
 * Threads may step separate balls through the same scene. Only vrc_ball_create() allocates. */
typedef struct vrc_ball vrc_ball;

/** Bits of vrc_ball_desc::flags. */
enum {
    VRC_BALL_NO_FRICTION = 1 /**< Zero friction: the ball slides, and keeps its spin. */
};

/** A ball's initial state and material. No value may exceed VRC_MAX_COORDINATE. */
typedef struct vrc_ball_desc {
    uint32_t struct_size; /**< sizeof(vrc_ball_desc). */
    vrc_vec3 position;    /**< Of its centre. */
    vrc_vec3 velocity;    /**< In m/s. */
    vrc_vec3 spin;        /**< In rad/s, anticlockwise around this vector. */
    float radius;         /**< From 1e-6 to 1e6; by default 0.5. */
    float restitution;    /**< Rebound speed divided by closing speed, from 0 to 1. */
    /** The Coulomb friction coefficient. The ball rolls on slopes whose tangent is up to 3.5 times this, and
     * slips on steeper ones. The default, 0.8, prevents slip up to 70 degrees. */
    float friction;
    /** The tangent of the steepest slope that the ball can rest on. On level ground it decelerates by 5/7 of
     * gravity times this. Spin about the contact normal also decays. By default zero. */
    float rolling_resistance;
    vrc_quat orientation;           /**< Need not be normalised; by default the identity. */
    uint64_t flags;                 /**< VRC_BALL_ bits. */
    const vrc_filter *filter;       /**< What is solid; by default everything. Copied. */
    const vrc_allocator *allocator; /**< By default malloc and free. */
} vrc_ball_desc;

/** A ball's state and ground contact. The library owns this struct, so it may grow. */
typedef struct vrc_ball_report {
    vrc_vec3 position;        /**< Of its centre. */
    vrc_vec3 velocity;        /**< In m/s. */
    vrc_vec3 spin;            /**< In rad/s. */
    vrc_quat orientation;     /**< A unit quaternion, for drawing the ball. */
    vrc_vec3 ground_normal;   /**< Of the contact that most opposes gravity; zero in the air. */
    vrc_instance ground;      /**< That surface's instance; none in the air. */
    uint32_t ground_triangle; /**< Its triangle; VRC_NO_TRIANGLE in the air. */
    bool grounded;            /**< Whether gravity presses the ball against a contact. */
    bool crushed;             /**< Whether opposing surfaces left it no room in the last step. */
} vrc_ball_report;

/** A collision event between a ball and a surface, for example to play a sound. */
typedef struct vrc_ball_impact {
    float time;            /**< Seconds into the step. */
    float speed;           /**< The closing speed along the normal, in m/s. */
    vrc_vec3 position;     /**< On the surface. */
    vrc_vec3 normal;       /**< Unit length, from the surface towards the ball. */
    uint32_t triangle;     /**< The triangle's index in its mesh. */
    vrc_instance instance; /**< The instance that was hit. */
} vrc_ball_impact;

/** Creates a ball in `out`. On failure it sets `out` to NULL and returns VRC_ERROR_INVALID_ARGUMENT,
 * _UNSUPPORTED or _OUT_OF_MEMORY. `desc` is required; `error` may be NULL. */
VRC_API vrc_status vrc_ball_create(const vrc_ball_desc *desc, vrc_ball **out, vrc_error *error);

/** Frees a ball. Accepts NULL. */
VRC_API void vrc_ball_destroy(vrc_ball *ball);

/**
 * Advances a ball. Instances moved by vrc_scene_move() since its last step are kinematic: they move during
 * this step, and carry or hit the ball. Any initial penetration is removed first. The result is
 * deterministic.
 *
 * @param ball     Unchanged by a failure.
 * @param scene    Only read.
 * @param gravity  In m/s^2, with any other constant acceleration added.
 * @param dt       Seconds; zero does nothing. The ball divides it into substeps.
 * @return         VRC_OK; VRC_ERROR_INVALID_ARGUMENT for a NULL, a negative dt or a value that is not
 *                 finite; or VRC_ERROR_LIMIT when its position or speed would exceed VRC_MAX_COORDINATE.
 */
VRC_API vrc_status vrc_ball_step(vrc_ball *ball, const vrc_scene *scene, vrc_vec3 gravity, float dt);

/** The ball's centre; zero for NULL. */
VRC_API vrc_vec3 vrc_ball_position(const vrc_ball *ball);

/** The velocity of its centre, in m/s; zero for NULL. */
VRC_API vrc_vec3 vrc_ball_velocity(const vrc_ball *ball);

/** The ball's full state, or NULL for NULL. The ball owns the report and keeps it up to date. */
VRC_API const vrc_ball_report *vrc_ball_get_report(const vrc_ball *ball);

/** Writes the last step's impacts in order of time, and returns how many it wrote. A step keeps its first 32
 * impacts. `total`, which may be NULL, receives how many it kept. An impact slower than the restitution
 * threshold, 0.06 sqrt(gravity * radius) m/s, does not bounce and is not reported. */
VRC_API size_t vrc_ball_impacts(const vrc_ball *ball, vrc_ball_impact *impacts, size_t capacity,
                                size_t *total);

/** Sets the ball's position without collision, and stops it. It is not grounded until its next step. Also
 * call this before stepping the ball through another scene. Returns VRC_ERROR_INVALID_ARGUMENT for NULL or a
 * coordinate beyond VRC_MAX_COORDINATE. */
VRC_API vrc_status vrc_ball_teleport(vrc_ball *ball, vrc_vec3 position);

/** Sets the velocity in m/s and the spin in rad/s, as for a kick. Fails like vrc_ball_teleport(). */
VRC_API vrc_status vrc_ball_set_motion(vrc_ball *ball, vrc_vec3 velocity, vrc_vec3 spin);

/** Replaces the filter that selects what is solid. It is copied, and NULL passes everything. Returns
 * VRC_ERROR_INVALID_ARGUMENT or _UNSUPPORTED for a NULL ball or a filter that it cannot read. @since 1.1 */
VRC_API vrc_status vrc_ball_set_filter(vrc_ball *ball, const vrc_filter *filter);

/** Saves a ball's state, for rollback or a saved game. Returns the size needed, which is the same for every
 * ball, and writes only if that is at most `capacity`. `bytes` may be NULL. The bytes are the same on every
 * system. They do not hold the material, the filter or the last step's impacts. Never allocates. @since 1.1
 */
VRC_API size_t vrc_ball_save(const vrc_ball *ball, void *bytes, size_t capacity);

/**
 * Restores a saved state. Equal steps then give the same bits as they did after the save. Never allocates.
 *
 * @param ball   It has the radius of the saved one. Unchanged by a failure.
 * @param scene  Its instances are already back where they were at the save.
 * @param bytes  From vrc_ball_save().
 * @param size   As that call returned.
 * @return       VRC_OK; VRC_ERROR_FORMAT for damaged bytes, those of anything else, or another radius;
 *               VRC_ERROR_UNSUPPORTED for a later version's; or VRC_ERROR_INVALID_ARGUMENT for a NULL.
 * @since 1.1
 */
VRC_API vrc_status vrc_ball_restore(vrc_ball *ball, const vrc_scene *scene, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif
#endif

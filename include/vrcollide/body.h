/** @file
 * Particle bodies: ragdolls, ropes and boxes, by Verlet integration with continuous collision detection. */
#ifndef VRCOLLIDE_BODY_H
#define VRCOLLIDE_BODY_H

#include "scene.h"
#include "skeleton.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A set of bodies that step together, collide with one another and can be tied. Changing a body counts as
 * changing its system. Separate systems may step on separate threads, against one scene. Calls on systems
 * and bodies return VRC_ERROR_INVALID_ARGUMENT for NULL, or for an index or a value out of range. */
typedef struct vrc_body_system vrc_body_system;

/** A simulated copy of a skeleton. It has no self-collision. */
typedef struct vrc_body vrc_body;

/** Options for a system. */
typedef struct vrc_body_system_desc {
    uint32_t struct_size;           /**< sizeof(vrc_body_system_desc). */
    uint32_t rate;                  /**< Substeps per second, from 30 to 10,000; by default 240. */
    const vrc_allocator *allocator; /**< For the system and its bodies; by default malloc and free. */
} vrc_body_system_desc;

/** Bits of vrc_body_desc::flags. */
enum {
    VRC_BODY_STARTS_ASLEEP = 1, /**< It holds its pose until it is hit. Also applies after a reset. */
    VRC_BODY_STAYS_AWAKE = 2    /**< It does not fall asleep when it comes to rest. */
};

/** Options for a body. */
typedef struct vrc_body_desc {
    uint32_t struct_size;         /**< sizeof(vrc_body_desc). */
    uint32_t flags;               /**< VRC_BODY_ bits. */
    const vrc_skeleton *skeleton; /**< Required, with at least one particle; copied. */
    const vrc_mat4 *transform;    /**< Places the rest pose: a rotation and a translation only. */
    vrc_vec3 velocity;            /**< The initial velocity of every particle. */
    uint32_t groups;              /**< Collision groups: bodies that share a bit do not collide. */
    const vrc_filter *filter;     /**< What is solid; by default everything. Copied. Its flags are ignored. */
    /** Called before each substep to write a force for each particle, in newtons and world axes. The forces
     * start at zero. The callback may read bodies but not change them. A body with a callback does not fall
     * asleep by itself. */
    void (*force)(void *user, const vrc_body *body, double time, vrc_vec3 *forces);
    void *user; /**< Passed to force. */
} vrc_body_desc;

/** A particle index that means all particles, each in proportion to its mass. */
#define VRC_WHOLE_BODY (UINT32_MAX - 1)

/** The coordinate frame of a vector. */
typedef enum vrc_axes {
    VRC_AXES_WORLD = 0, /**< World space. */
    VRC_AXES_BODY = 1   /**< Body space: the skeleton's axes, rotated by vrc_body_transform(). */
} vrc_axes;

/** @name Systems
 * @{ */

/** Creates an empty system in `out`, or sets it to NULL and fails. `desc` may be NULL. */
VRC_API vrc_status vrc_body_system_create(const vrc_body_system_desc *desc, vrc_body_system **out,
                                          vrc_error *error);

/** Frees a system and all its bodies. Accepts NULL. */
VRC_API void vrc_body_system_destroy(vrc_body_system *system);

/** Takes as many fixed substeps as fit into `dt`, and keeps the remainder for the next call. `dt` is from 0
 * to 60 seconds. Instances moved by vrc_scene_move() are kinematic: they carry and push the bodies, and near
 * them the substeps divide `dt` evenly. `scene` may be NULL for empty space. The result is deterministic.
 * Never allocates. */
VRC_API vrc_status vrc_body_system_step(vrc_body_system *system, const vrc_scene *scene, float dt);

/** The seconds simulated so far, a whole number of substeps; zero for NULL. */
VRC_API double vrc_body_system_time(const vrc_body_system *system);

/** Saves the state of a system and all its bodies, for rollback or a saved game. Returns the size needed, or
 * zero for NULL, and writes only if that is at most `capacity`. `bytes` may be NULL. The size changes only
 * when bodies or ties are made or removed. The bytes are the same on every platform. They do not hold the
 * scene, the skeletons, the bodies' descriptors or their filters. Never allocates. @since 1.1 */
VRC_API size_t vrc_body_system_save(const vrc_body_system *system, void *bytes, size_t capacity);

/**
 * Restores a saved state, pins, ties and gravity included. Equal steps then give the same bits as they did
 * after the save. Never allocates.
 *
 * @param system  It has the rate and the bodies of the saved one: bodies of equal skeletons, created in the
 *                same order. Unchanged by a failure.
 * @param scene   Its instances are already back where they were in the last step before the save. NULL for
 *                empty space.
 * @param bytes   From vrc_body_system_save().
 * @param size    As that call returned.
 * @return        VRC_OK; VRC_ERROR_FORMAT for damaged bytes, those of anything else, or other bodies;
 *                VRC_ERROR_UNSUPPORTED for a later version's; VRC_ERROR_LIMIT if a body needs more than 8
 *                ties and has never had room for as many; or VRC_ERROR_INVALID_ARGUMENT for a NULL.
 * @since 1.1
 */
VRC_API vrc_status vrc_body_system_restore(vrc_body_system *system, const vrc_scene *scene, const void *bytes,
                                           size_t size);

/** @}
 * @name Creating and placing bodies
 * Positions lie within 1e9 of the origin. Each component of a velocity is clamped to 1e6 m/s.
 * @{ */

/** Creates a body in `out`, or sets it to NULL and fails. The system owns the body. If a bone starts through
 * a surface and the body has no pins, the first step moves the body out. */
VRC_API vrc_status vrc_body_create(vrc_body_system *system, const vrc_body_desc *desc, vrc_body **out,
                                   vrc_error *error);

/** Removes a body and its ties from its system, and frees it. Accepts NULL. */
VRC_API void vrc_body_destroy(vrc_body *body);

/** Returns a body to its rest pose, with zero velocity and only the skeleton's pins. Its ties stay.
 * `transform` is a rotation and a translation; NULL selects the one that the body was created with. */
VRC_API vrc_status vrc_body_reset(vrc_body *body, const vrc_mat4 *transform);

/** Teleports every particle, for example to turn an animated character into a ragdoll. `count` must be the
 * body's particle count. `velocities` may be NULL for zero. Wakes the body. */
VRC_API vrc_status vrc_body_set_pose(vrc_body *body, const vrc_vec3 *positions, const vrc_vec3 *velocities,
                                     uint32_t count);

/** @}
 * @name Acting on a body
 * All of these except vrc_body_sleep() wake the body. Forces and impulses are at most 1e18.
 * @{ */

/** Applies a force in newtons to a particle, or to VRC_WHOLE_BODY, throughout the next
 * vrc_body_system_step(). */
VRC_API vrc_status vrc_body_add_force(vrc_body *body, uint32_t particle, vrc_vec3 force, vrc_axes axes);

/** Applies an impulse in newton seconds to a particle, or to VRC_WHOLE_BODY, immediately. */
VRC_API vrc_status vrc_body_add_impulse(vrc_body *body, uint32_t particle, vrc_vec3 impulse, vrc_axes axes);

/** Sets the body's gravity, in m/s^2, in place of the skeleton's. */
VRC_API vrc_status vrc_body_set_gravity(vrc_body *body, vrc_vec3 gravity);

/** Replaces the filter that selects what is solid. It is copied, its flags are ignored, and NULL passes
 * everything. The next step moves the body out of a surface that has become solid, as for a new body. Returns
 * VRC_ERROR_UNSUPPORTED for a later version's filter. @since 1.1 */
VRC_API vrc_status vrc_body_set_filter(vrc_body *body, const vrc_filter *filter);

/** Makes a particle kinematic: it moves to `position` during the next step, and stays there. A pinned
 * particle passes through surfaces. To drag a body among walls, use a force. */
VRC_API vrc_status vrc_body_pin(vrc_body *body, uint32_t particle, vrc_vec3 position);

/** Releases a pinned particle, which keeps its velocity. */
VRC_API vrc_status vrc_body_unpin(vrc_body *body, uint32_t particle);

/** Adds a distance constraint between particles of two bodies of one system, like vrc_skeleton_add_link().
 * The bones that end in the two particles no longer collide with the other body. May fail with
 * VRC_ERROR_OUT_OF_MEMORY. */
VRC_API vrc_status vrc_body_tie(vrc_body *body, uint32_t particle, vrc_body *other, uint32_t other_particle,
                                float shortest, float longest);

/** Removes a body's ties to `other`, or all its ties if `other` is NULL. */
VRC_API vrc_status vrc_body_untie(vrc_body *body, vrc_body *other);

/** Puts a body to sleep in its current pose. It wakes when another body or a moving instance touches it, when
 * a surface that it touches changes, or when a call wakes it. A body falls asleep by itself after half a
 * second at rest. */
VRC_API vrc_status vrc_body_sleep(vrc_body *body);

/** Wakes a sleeping body. */
VRC_API vrc_status vrc_body_wake(vrc_body *body);

/** @}
 * @name Reading a body
 * For NULL or an index out of range, these return zero or false and write nothing.
 * @{ */

/** Whether it is asleep. */
VRC_API bool vrc_body_is_asleep(const vrc_body *body);

/** Whether the scene left it too little room in its last substep: surfaces press on it from opposite sides,
 * directly or through other bodies, and penetrate or squash it. It is also crushed while a bone that was
 * placed through a surface is stuck there. @since 1.1 */
VRC_API bool vrc_body_is_crushed(const vrc_body *body);

/** How many particles, bones or boxes it has. */
VRC_API uint32_t vrc_body_count(const vrc_body *body, vrc_item_kind kind);

/** The mass of a particle, or of VRC_WHOLE_BODY. */
VRC_API float vrc_body_mass(const vrc_body *body, uint32_t particle);

/** The position of a particle; for VRC_WHOLE_BODY, the centre of mass. */
VRC_API vrc_vec3 vrc_body_position(const vrc_body *body, uint32_t particle);

/** The velocity of a particle; for VRC_WHOLE_BODY, of the centre of mass. */
VRC_API vrc_vec3 vrc_body_velocity(const vrc_body *body, uint32_t particle);

/** Writes a particle's position and radius. */
VRC_API bool vrc_body_particle(const vrc_body *body, uint32_t particle, vrc_sphere *out);

/** Writes a bone's ends and radius. */
VRC_API bool vrc_body_bone(const vrc_body *body, uint32_t bone, vrc_capsule *out);

/** Writes a box's position, size and rotation. */
VRC_API bool vrc_body_box(const vrc_body *body, uint32_t box, vrc_obb *out);

/** Writes the body's rigid transform from the rest pose to world space. It follows the first box. Without a
 * box, it follows the first bone that is a side of a rigid triangle. Without such a bone, it follows the
 * first three particles that are not collinear. */
VRC_API bool vrc_body_transform(const vrc_body *body, vrc_mat4 *out);

/** Writes a box's rigid transform from the rest pose to world space. Use it to draw the model whose bounds
 * the box was made from. */
VRC_API bool vrc_body_box_transform(const vrc_body *body, uint32_t box, vrc_mat4 *out);

/** Writes a bone's rigid transform. Its origin is the bone's root, and its y axis points to the tip. Its roll
 * about that axis follows a particle at a fixed distance from both ends. Without such a particle, the roll
 * follows the body. */
VRC_API bool vrc_body_bone_transform(const vrc_body *body, uint32_t bone, vrc_mat4 *out);

/** @} */

#ifdef __cplusplus
}
#endif
#endif

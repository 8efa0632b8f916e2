/** @file
 * Skeletons: the particles, constraints and joints of a ragdoll, rope or box, built in code or loaded from
 * text. */
#ifndef VRCOLLIDE_SKELETON_H
#define VRCOLLIDE_SKELETON_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A template for bodies: particles in a rest pose, and the constraints between them. Particles, bones and
 * boxes are each indexed from zero, in the order in which they are added. Every body uses the same
 * indices. */
typedef struct vrc_skeleton vrc_skeleton;

/** The index returned when no particle, bone or box has the given name. */
#define VRC_NOT_FOUND UINT32_MAX

/** A skeleton holds at most this many particles, and 16 times as many of anything else. */
#define VRC_MAX_PARTICLES 65536

/** Bits of vrc_skeleton_desc::flags. */
enum {
    VRC_SKELETON_NO_GRAVITY = 1, /**< A gravity of zero is used as given, not as the default. */
    VRC_SKELETON_NO_FRICTION = 2 /**< A friction of zero is used as given, not as the default. */
};

/** The simulation settings of a skeleton's bodies. */
typedef struct vrc_skeleton_desc {
    uint32_t struct_size; /**< sizeof(vrc_skeleton_desc). */
    uint32_t flags;       /**< VRC_SKELETON_ bits. */
    vrc_vec3 gravity;     /**< In m/s^2, in world axes. By default 9.81 downwards. */
    float drag;           /**< Linear damping: speed falls as exp(-drag * time). By default zero. */
    float friction;       /**< The Coulomb coefficient; by default 0.6. */
    /** The maximum number of solver iterations per substep, up to 10,000; by default 64. The solver stops
     * when the constraints have converged, so a high limit costs time only in hard cases. */
    uint32_t max_passes;
    const vrc_allocator *allocator; /**< By default malloc and free. */
} vrc_skeleton_desc;

/** Bits of vrc_particle_desc::flags. */
enum {
    VRC_PARTICLE_PINNED = 1 /**< It stays where the body is placed, until vrc_body_unpin(). */
};

/** A point mass with a collision radius. It does not rotate. */
typedef struct vrc_particle_desc {
    uint32_t struct_size; /**< sizeof(vrc_particle_desc). */
    uint32_t flags;       /**< VRC_PARTICLE_ bits. */
    const char *name;     /**< Optional; copied. At most 63 bytes, and unique among particles. */
    vrc_vec3 position;    /**< In the rest pose, within 1e9 of the origin. */
    float mass;           /**< In kilograms, from 1e-9 to 1e9; by default 1. */
    float radius;         /**< From 1e-4 to 1e4; by default 0.05. A thicker bone on it raises this. */
    uint32_t reserved;    /**< Zero. */
} vrc_particle_desc;

/** A collision capsule of fixed length between two particles. */
typedef struct vrc_bone_desc {
    uint32_t struct_size; /**< sizeof(vrc_bone_desc). */
    uint32_t a;           /**< The particle at its root. */
    uint32_t b;           /**< The particle at its tip. */
    float radius;         /**< By default that of the smaller particle. */
    const char *name;     /**< Optional; copied. At most 63 bytes, and unique among bones. */
} vrc_bone_desc;

/** A chain of bones, initially straight, between two particles. */
typedef struct vrc_rope_desc {
    uint32_t struct_size; /**< sizeof(vrc_rope_desc). */
    uint32_t a;           /**< The particle at one end. */
    uint32_t b;           /**< The particle at the other. */
    uint32_t segments;    /**< The number of bones; by default 10. Adds segments - 1 particles. */
    float mass;           /**< Of each new particle; by default that of the lighter end. */
    float radius;         /**< By default that of the smaller end. */
} vrc_rope_desc;

/** A rigid, solid box of eight particles. Bits 0, 1 and 2 of a corner's index select the maximum x, y and
 * z. */
typedef struct vrc_box_desc {
    uint32_t struct_size; /**< sizeof(vrc_box_desc). */
    float mass;           /**< Of the whole box, shared by its corners; by default 8. */
    const char *name;     /**< Optional; copied. At most 61 bytes. Corners are named NAME.0 to NAME.7. */
    vrc_aabb bounds;      /**< Its outer bounds in the rest pose, such as a model's. */
    /** The radius of its rounded edges. The particles lie this far inside the bounds. It must be less than
     * half the shortest side. The default is the smaller of 0.05 and a quarter of that side. */
    float radius;
    uint32_t reserved; /**< Zero. */
} vrc_box_desc;

/** @name Building a skeleton
 * The functions that add something fail with VRC_ERROR_INVALID_ARGUMENT, VRC_ERROR_LIMIT or
 * VRC_ERROR_OUT_OF_MEMORY. Lengths are taken from the rest pose. `number`, which may be NULL, receives the
 * new index.
 * @{ */

/** Creates an empty skeleton in `out`, or sets it to NULL and fails. `desc` may be NULL. */
VRC_API vrc_status vrc_skeleton_create(const vrc_skeleton_desc *desc, vrc_skeleton **out, vrc_error *error);

/** Loads a skeleton file of at most 64 MB into `out`. On failure it sets `out` to NULL, and `error` names the
 * line. The path is UTF-8. `desc`, which may be NULL, gives the allocator and the settings that the file
 * omits. It may return VRC_ERROR_IO, _FORMAT or _UNSUPPORTED, as well as the errors of adding. */
VRC_API vrc_status vrc_skeleton_load(const char *path, const vrc_skeleton_desc *desc, vrc_skeleton **out,
                                     vrc_error *error);

/** Like vrc_skeleton_load(), for text in memory. The text needs no final NUL. */
VRC_API vrc_status vrc_skeleton_load_memory(const void *bytes, size_t size, const vrc_skeleton_desc *desc,
                                            vrc_skeleton **out, vrc_error *error);

/** Frees a skeleton. Bodies made from it do not need it. Accepts NULL. */
VRC_API void vrc_skeleton_destroy(vrc_skeleton *skeleton);

/** Adds a particle. */
VRC_API vrc_status vrc_skeleton_add_particle(vrc_skeleton *skeleton, const vrc_particle_desc *desc,
                                             uint32_t *number, vrc_error *error);

/** Adds a distance constraint that keeps two particles from `shortest` to `longest` apart. Equal limits make
 * a rod. A `shortest` of zero makes a string, and a `longest` of INFINITY sets only a minimum. A link does
 * not collide. Several ranges on one pair are intersected, and must overlap. */
VRC_API vrc_status vrc_skeleton_add_link(vrc_skeleton *skeleton, uint32_t a, uint32_t b, float shortest,
                                         float longest, vrc_error *error);

/** Adds a bone. */
VRC_API vrc_status vrc_skeleton_add_bone(vrc_skeleton *skeleton, const vrc_bone_desc *desc, uint32_t *number,
                                         vrc_error *error);

/** Adds a ball joint with a cone limit. `tip` stays within `cone` radians, from 0 to pi, of the line from
 * `base` through `joint`. `base` and `tip` keep their distances from `joint`. */
VRC_API vrc_status vrc_skeleton_add_ball_joint(vrc_skeleton *skeleton, uint32_t base, uint32_t joint,
                                               uint32_t tip, float cone, vrc_error *error);

/** Adds a hinge joint. `tip` rotates only about the line from `joint` to `axis`. `tip` and `base` keep their
 * distances from both. The angle is zero when `tip` is opposite `base`, as in a straight leg. It grows
 * anticlockwise as seen from `axis`. It is limited to the range from `min_angle` to `max_angle`, which lie
 * within 2 pi of zero. Limits 2 pi apart leave the hinge free. */
VRC_API vrc_status vrc_skeleton_add_hinge(vrc_skeleton *skeleton, uint32_t base, uint32_t joint,
                                          uint32_t axis, uint32_t tip, float min_angle, float max_angle,
                                          vrc_error *error);

/** Adds a rope. Its particles and bones take the next indices, in order from a to b. */
VRC_API vrc_status vrc_skeleton_add_rope(vrc_skeleton *skeleton, const vrc_rope_desc *desc, vrc_error *error);

/** Adds a box. Its corners take the next eight particle indices. */
VRC_API vrc_status vrc_skeleton_add_box(vrc_skeleton *skeleton, const vrc_box_desc *desc, uint32_t *number,
                                        vrc_error *error);

/** @}
 * @name Reading a skeleton
 * @{ */

/** The kinds of item that have indices and names. */
typedef enum vrc_item_kind {
    VRC_ITEM_PARTICLE = 0, /**< A particle. */
    VRC_ITEM_BONE = 1,     /**< A bone. */
    VRC_ITEM_BOX = 2       /**< A box. */
} vrc_item_kind;

/** The number of items of a kind; zero for NULL. */
VRC_API uint32_t vrc_skeleton_count(const vrc_skeleton *skeleton, vrc_item_kind kind);

/** The index of the item with this name, or VRC_NOT_FOUND. Ignores the case of A to Z. */
VRC_API uint32_t vrc_skeleton_find(const vrc_skeleton *skeleton, vrc_item_kind kind, const char *name);

/** An item's name, valid until the skeleton changes. Empty for an unnamed item; NULL for an invalid index. */
VRC_API const char *vrc_skeleton_name(const vrc_skeleton *skeleton, vrc_item_kind kind, uint32_t number);

/** @} */

#ifdef __cplusplus
}
#endif
#endif

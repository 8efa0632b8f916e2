/* A skeleton's data. Each addition checks its arguments and reserves memory first, and then appends with
 * calls that cannot fail. A failed addition therefore changes nothing. */
#ifndef VRC_MOTION_SKELETON_SKELETON_INTERNAL_H
#define VRC_MOTION_SKELETON_SKELETON_INTERNAL_H

#include "core/hash_table.h"

#include "math/dvec3.h"
#include <vrcollide/skeleton.h>

#define VRC_BODY_MAX_COORDINATE 1e9f

enum { VRC_NAME_SIZE = 64, VRC_ITEM_KINDS = 3, VRC_BOX_CORNERS = 8, VRC_BOX_EDGES = 12 };

typedef struct vrc_skeleton_particle {
    dvec3 position;
    double mass, radius;
    bool pinned;
    char name[VRC_NAME_SIZE];
} vrc_skeleton_particle;

typedef struct vrc_skeleton_bone {
    uint32_t a, b;
    double radius;
    char name[VRC_NAME_SIZE];
} vrc_skeleton_bone;

typedef struct vrc_skeleton_box {
    uint32_t first; /* Of its eight particles. */
    double radius;
    char name[VRC_NAME_SIZE];
} vrc_skeleton_box;

typedef struct vrc_distance_constraint {
    uint32_t a, b;
    double shortest, longest;
    double inverse_tolerance; /* The tolerance is the error that needs no further iteration. */
} vrc_distance_constraint;

/* The limits of a hinge's angle, as the middle of their range and half its width. */
typedef struct vrc_hinge {
    uint32_t base, joint, axis, tip;
    double middle_cos, middle_sin, half_cos, half_sin;
} vrc_hinge;

typedef struct vrc_body_constants {
    dvec3 gravity;
    double drag, friction;
    uint32_t max_passes;
} vrc_body_constants;

typedef struct vrc_skeleton_sizes {
    size_t particles, bones, boxes, links, hinges;
} vrc_skeleton_sizes;

struct vrc_skeleton {
    vrc_allocator allocator;
    vrc_body_constants constants;
    vrc_skeleton_sizes count, capacity;
    vrc_skeleton_particle *particles;
    vrc_skeleton_bone *bones;
    vrc_skeleton_box *boxes;
    vrc_distance_constraint *links; /* At most one for a pair of particles. */
    vrc_hinge *hinges;
    vrc_hash_table names[VRC_ITEM_KINDS];
    vrc_hash_table pairs; /* Of the links. */
};

uint32_t vrc_count_items(const vrc_skeleton_sizes *sizes, vrc_item_kind kind);

/* Whether a particle is far enough from the line through two others to have an angle about it. */
bool vrc_skeleton_is_off_line(const vrc_skeleton *skeleton, uint32_t from, uint32_t to, uint32_t particle);

/* Checks a descriptor's constants and fills in the defaults. */
vrc_status vrc_choose_constants(const vrc_skeleton_desc *desc, vrc_body_constants *out, vrc_error *error);

bool vrc_is_length_range(float shortest, float longest);

/* A link with the usual tolerance for its length. */
vrc_distance_constraint vrc_make_link(uint32_t a, uint32_t b, double shortest, double longest);

/* A link of the length that the rest pose has. */
vrc_distance_constraint vrc_skeleton_rod(const vrc_skeleton *skeleton, uint32_t a, uint32_t b);

/* The link between two particles, or NULL. */
vrc_distance_constraint *vrc_skeleton_link_between(const vrc_skeleton *skeleton, uint32_t a, uint32_t b);

/* Each fails for input that the skeleton cannot accept. The first also clears the error, and requires
 * distinct particles that exist. */
vrc_status vrc_skeleton_check_particles(const vrc_skeleton *skeleton, const uint32_t *particles, size_t count,
                                        vrc_error *error);
vrc_status vrc_skeleton_check_name(const vrc_skeleton *skeleton, vrc_item_kind kind, const char *name,
                                   vrc_error *error);
vrc_status vrc_skeleton_check_mass_and_radius(double mass, double radius, vrc_error *error);
vrc_status vrc_skeleton_check_links(const vrc_skeleton *skeleton, const vrc_distance_constraint *links,
                                    size_t count, vrc_error *error);

vrc_status vrc_skeleton_reserve(vrc_skeleton *skeleton, vrc_skeleton_sizes extra, vrc_error *error);

/* A name may be NULL. The return value is the new item's index. */
uint32_t vrc_skeleton_append_particle(vrc_skeleton *skeleton, vrc_skeleton_particle particle,
                                      const char *name);
uint32_t vrc_skeleton_append_bone(vrc_skeleton *skeleton, vrc_skeleton_bone bone, const char *name);
uint32_t vrc_skeleton_append_box(vrc_skeleton *skeleton, vrc_skeleton_box box, const char *name);
void vrc_skeleton_append_link(vrc_skeleton *skeleton, vrc_distance_constraint link);

#endif

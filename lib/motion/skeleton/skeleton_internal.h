/* What a skeleton stores. An addition first checks its arguments and reserves room, and then appends
 * with calls that cannot fail, so a refusal changes nothing. */
#ifndef VRC_MOTION_SKELETON_SKELETON_INTERNAL_H
#define VRC_MOTION_SKELETON_SKELETON_INTERNAL_H

#include "core/hash_table.h"

#include "math/dvec3.h"
#include <vrcollide/skeleton.h>

#define VRC_BODY_MAX_COORDINATE 1e9f

enum { VRC_NAME_SIZE = 64, VRC_ITEM_KINDS = 3, VRC_BOX_CORNERS = 8, VRC_BOX_EDGES = 12 };

typedef struct vrc_plan_particle {
    dvec3 position;
    double mass, radius;
    bool pinned;
    char name[VRC_NAME_SIZE];
} vrc_plan_particle;

typedef struct vrc_plan_bone {
    uint32_t a, b;
    double radius;
    char name[VRC_NAME_SIZE];
} vrc_plan_bone;

typedef struct vrc_plan_box {
    uint32_t first; /* Of its eight particles. */
    double radius;
    char name[VRC_NAME_SIZE];
} vrc_plan_box;

typedef struct vrc_link {
    uint32_t a, b;
    double shortest, longest;
    double strictness; /* One over the error that needs no further pass. */
} vrc_link;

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
    vrc_plan_particle *particles;
    vrc_plan_bone *bones;
    vrc_plan_box *boxes;
    vrc_link *links; /* At most one for a pair of particles. */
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
vrc_link vrc_make_link(uint32_t a, uint32_t b, double shortest, double longest);

/* A link of the length that the rest pose has. */
vrc_link vrc_skeleton_rod(const vrc_skeleton *skeleton, uint32_t a, uint32_t b);

/* The link between two particles, or NULL. */
vrc_link *vrc_skeleton_link_between(const vrc_skeleton *skeleton, uint32_t a, uint32_t b);

/* Each refuses what the skeleton could not take. The first also clears the error, and wants particles
 * that exist and differ. */
vrc_status vrc_skeleton_check_particles(const vrc_skeleton *skeleton, const uint32_t *particles, size_t count,
                                        vrc_error *error);
vrc_status vrc_skeleton_check_name(const vrc_skeleton *skeleton, vrc_item_kind kind, const char *name,
                                   vrc_error *error);
vrc_status vrc_skeleton_check_ball(double mass, double radius, vrc_error *error);
vrc_status vrc_skeleton_check_links(const vrc_skeleton *skeleton, const vrc_link *links, size_t count,
                                    vrc_error *error);

vrc_status vrc_skeleton_reserve(vrc_skeleton *skeleton, vrc_skeleton_sizes extra, vrc_error *error);

/* A name may be NULL. Those that return something return the new number. */
uint32_t vrc_skeleton_append_particle(vrc_skeleton *skeleton, vrc_plan_particle particle, const char *name);
uint32_t vrc_skeleton_append_bone(vrc_skeleton *skeleton, vrc_plan_bone bone, const char *name);
uint32_t vrc_skeleton_append_box(vrc_skeleton *skeleton, vrc_plan_box box, const char *name);
void vrc_skeleton_append_link(vrc_skeleton *skeleton, vrc_link link);

#endif

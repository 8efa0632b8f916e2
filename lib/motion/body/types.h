/* The state of particle bodies and their system. */
#ifndef VRC_MOTION_BODY_TYPES_H
#define VRC_MOTION_BODY_TYPES_H

#include "math/aabb.h"
#include "math/affine.h"
#include "motion/body/bounds_tree.h"
#include "motion/body/mover_frame.h"
#include "motion/local_scene.h"
#include "motion/mover_clocks.h"
#include "motion/skeleton/skeleton_internal.h"
#include "shape/distance.h"

#include <vrcollide/body.h>

#define VRC_BODY_MAX_SPEED 1e6f
#define VRC_BODY_MAX_FORCE 1e18f

typedef struct vrc_particle {
    dvec3 position;      /* During a substep, the predicted position. */
    double inverse_mass; /* Zero while it is pinned. */
    dvec3 start; /* The position at the start of the substep. Between substeps it equals `position`. */
    dvec3 velocity;
    dvec3 sleep_position; /* The reference position of the sleep test. */
    const dvec3 *support; /* During shock propagation, the normal of what it is pressed against. */
    double radius;
} vrc_particle;

/* Rarely used particle data, kept separate so that the solver's working set stays small. */
typedef struct vrc_particle_extra {
    dvec3 rest;
    dvec3 placed;          /* Where the first step after placing found it. */
    dvec3 pin;             /* The target position, while it is pinned. */
    dvec3 force;           /* For the next vrc_body_system_step(). */
    dvec3 pending_impulse; /* From forces during the unsimulated time of earlier calls. */
    double mass;
    bool starts_pinned;
} vrc_particle_extra;

/* Keeps a weighted sum of particle positions in front of a plane. For a point on a capsule the weights add up
 * to one. In a contact between two bodies, the second body's weights are negative. */
typedef struct vrc_contact_constraint {
    dvec3 normal;
    double plane_offset;   /* The minimum of dot(normal, sum). */
    dvec3 surface_delta;   /* In one substep. */
    dvec3 point;           /* The contact point on the scene. */
    vrc_instance instance; /* That it lies on. */
    bool is_on_mover;
    double friction;
    double size; /* The smaller of the two radii, which scales the tolerances. */
    uint32_t count;
    vrc_particle *particles[4];
    double weights[4];
    /* Solver state for one substep. */
    double target, effective_mass, inverse_tolerance, normal_lambda;
    dvec3 origin, friction_lambda;
} vrc_contact_constraint;

enum { VRC_MAX_SHAPE_CONTACTS = 4 };

/* When a bone could penetrate an edge that its contacts do not describe. */
enum {
    VRC_EDGE_NONE,
    VRC_EDGE_BELOW_PLANE, /* Once an end is below the capsule's edge plane. */
    VRC_EDGE_NEAR         /* With any move. */
};

/* What a capsule's last query of the movers found. It lasts for one call at most. */
typedef struct vrc_mover_cache {
    bool is_near;         /* Otherwise no mover was within its radius. */
    double radius;        /* Contacts stay valid for this much travel; negative if invalid. */
    double axis_distance; /* A lower bound. */
    double travel;        /* Since then, of either end relative to any mover: to the start of this substep, */
    double next_travel;   /* and to its end, once it has been swept. */
} vrc_mover_cache;

/* A collision capsule: a particle (a equals b), a bone, or an edge of a box. */
typedef struct vrc_body_capsule {
    vrc_particle *a, *b;
    double radius;
    dvec3 cached_a, cached_b; /* Its ends at the last scene query. */
    double cache_radius;  /* Contacts stay valid while both ends are this near those; negative if invalid. */
    double axis_distance; /* From its axis to the scene at that query; a lower bound. */
    size_t query_cost;    /* About the triangles that the query touched. */
    uint32_t contact_count;
    bool is_end;     /* A particle at an end of a bone or of a box's edge. */
    bool is_covered; /* A particle that lies wholly within one of its bones. */
    uint8_t edge_risk;
    uint8_t static_contact_count; /* Its contacts with movers follow these. */
    vrc_contact_constraint *contacts;
    dvec3 edge_normal;
    double edge_levels[2]; /* Along that normal, the height above which each end is safe. */
    vrc_mover_cache movers;
} vrc_body_capsule;

typedef struct vrc_rigid_box {
    vrc_particle *corners;
    dvec3 rest_center, half; /* Half the distances between its corner particles. */
    double radius;
    uint32_t contact_count; /* Between the scene and its faces. */
    vrc_contact_constraint contacts[VRC_MAX_SHAPE_CONTACTS];
} vrc_rigid_box;

/* Both bodies store a tie. The one that it was made on solves it. */
typedef struct vrc_tie {
    bool is_owner;
    vrc_body *other;
    vrc_distance_constraint link;    /* From our particle a to the other's particle b. */
    const vrc_body *restoring_other; /* What `other` will be, while a restore checks its bytes. */
} vrc_tie;

/* What a body knows of the platform that carries it. */
typedef struct vrc_ride {
    vrc_instance platform;
    vrc_move_clock clock;
    float tick; /* The seconds that one of its moves stands for, or zero if it follows the caller's steps. */
    /* Its speed can be taken from each call's displacement or from its ticks. These are the last of each, and
     * how much steadier the second has been. */
    float call_speed, tick_speed, tick_advantage;
    bool is_carried; /* Its island touches the platform, and nothing that stands still. */
    /* The poses before and after its last move. A rollback loses the scene's own record of them. */
    bool has_last_move;
    vrc_pose last_move[2];
} vrc_ride;

enum { VRC_VEHICLE_WORDS = 32 };

/* The instances near a body that have been moved since the last tick of its platform began. It has a bit for
 * each index, modulo 2,048. In a larger scene, a static instance may thus count as a part of the vehicle. */
typedef struct vrc_vehicle {
    uint64_t parts[VRC_VEHICLE_WORDS];
} vrc_vehicle;

enum { VRC_MAX_PASSED_TRIANGLES = 64 };

/* The one-way triangles near a body that some of it is behind, in this substep. */
typedef struct vrc_passage {
    size_t count; /* If they do not all fit, every one-way surface in the range of instances counts as one. */
    uint32_t first_index, last_index;
    uint64_t triangles[VRC_MAX_PASSED_TRIANGLES];
} vrc_passage;

struct vrc_body {
    vrc_body_system *system;
    size_t index;     /* In the system's list. */
    uint64_t serial;  /* How many bodies its system had created before it. */
    size_t age_index; /* In the system's list by age. */
    uint64_t skeleton_hash;
    vrc_body_desc options; /* Without its skeleton, transform and filter. */
    vrc_filter filter;
    vrc_body_constants constants;
    double substep_drag, damping; /* The last product of drag and substep time, and exp() of its negative. */
    double mass, min_radius, max_radius;
    affine initial_transform;

    vrc_skeleton_sizes count;
    vrc_particle *particles;
    vrc_particle_extra *extras;
    vrc_distance_constraint *links;
    vrc_hinge *hinges;
    vrc_rigid_box *boxes;
    vrc_body_capsule *capsules; /* The particles, then the bones, then the boxes' edges. */
    size_t capsule_count;
    vrc_contact_constraint *contact_store;
    vrc_body_capsule **touching; /* The capsules that have contacts in this substep. */
    size_t touching_count;
    uint32_t *roll_particles;   /* For each bone, one that turns with it, or VRC_NOT_FOUND. */
    uint32_t axis_particles[3]; /* These give the axes of a body that has no box. */
    vrc_vec3 *callback_forces;
    vrc_tie *ties;
    size_t tie_count, tie_capacity;

    daabb bounds;         /* Swept over this substep, radii included. */
    vrc_bounds_tree tree; /* Of its capsules' bounds. */
    bool has_tree;        /* It has been fitted to this substep. */
    dvec3 free_center;    /* A sphere that contains no scene geometry. */
    double free_radius;
    bool is_free;     /* It stays in that sphere for this substep. */
    bool has_settled; /* It fell asleep by itself, so it may be lying on another body. */
    bool is_asleep, has_forces, is_newly_placed;
    uint32_t cramped_substeps; /* For this many more, its work has a budget. */
    bool is_confined;          /* It has run over that budget, and is kept within its capsules' caches. */
    bool is_in_debt;           /* It makes no query in this substep. */
    size_t work;               /* The cost of its queries in this substep, and what earlier ones ran over. */
    bool is_crushed;
    bool is_behind_one_way;       /* Its passage of the last substep was not empty. */
    bool is_strained;             /* The last substep left its constraints violated. */
    bool is_separating;           /* It was placed, and has overlapped other bodies ever since. */
    bool overlaps_body;           /* In this substep, while it is separating. */
    bool may_violate_constraints; /* The caller placed or tied it. */
    uint32_t min_iterations, resting_substeps;
    uint64_t support_hash; /* Of its contacts, while it is asleep. */

    /* Bodies that touch or are tied form an island, which is solved as one. */
    vrc_body *island_root, *next_in_island;
    size_t first_pair_contact, pair_contact_count; /* Its range of the system's. */

    vrc_scene_sync sync; /* A sleeping body's revision is not kept up. The system's counts. */

    vrc_ride ride;
    vrc_vehicle vehicle;
    vrc_mover_clocks clocks; /* Advanced by each call that takes a substep. */

    /* Valid during one vrc_body_system_step(). */
    bool is_open, has_movers, has_carry;
    bool is_watching; /* The scene has been edited near enough for its clocks. */
    uint64_t opening; /* Counts the local scenes that its system has opened. */
    affine carry;     /* In this substep, the motion that its platform gives it without velocity. */
    vrc_local_scene local;
    vrc_strike_cache strikes;
    vrc_bounds_tree placed_tree; /* Of its capsules where it was placed. */
    vrc_passage passage;

    struct { /* What a restore has read so far. */
        uint64_t serial;
        size_t tie_count;
        bool is_read;
    } restoring;
};

struct vrc_body_system {
    vrc_allocator allocator;
    uint32_t rate;
    uint32_t exact_substeps; /* For this many more, each call is simulated to its exact end. */
    uint64_t substeps;       /* Taken so far. */
    double lag;              /* Time that was given but not yet simulated, in substeps. */

    /* Between steps, a destroyed body leaves NULL in the list, and a new one is not yet in the tree. */
    vrc_body **bodies;
    vrc_body **by_age; /* The same in the order of their creation, with as many gaps. */
    uint64_t created_count;
    vrc_bounds_tree tree;
    size_t by_age_capacity, tree_capacity, gap_count, settled_count;
    bool is_unsorted; /* Bodies have been created, placed or destroyed. */
    bool has_woken;   /* Contact detection has woken a body. */
    size_t body_count, body_capacity;
    vrc_contact_constraint *pair_contacts;
    size_t pair_contact_count, pair_contact_capacity, capsule_total;

    /* The scene and its revision after the last call that took a substep. */
    const vrc_scene *scene;
    uint64_t revision;
    double revision_lag;    /* The lag at that time. */
    uint64_t call_revision; /* After the last call of any length. */
    bool checks_sleepers;   /* After a restore, the next step does not trust the scene to be unchanged. */

    /* Valid during one vrc_body_system_step(). */
    uint32_t substep_in_call, substeps_in_call;
    double substep_time; /* Seconds. */
    double force_time;   /* For which the caller's forces act in one substep. */
    uint64_t openings;
    vrc_mover_frame mover_frames[VRC_MOVER_FRAMES]; /* By instance index. */
};

/* A body's scene contacts come in lists: one for each touching capsule, and then one for each box. */
typedef struct vrc_contact_list {
    vrc_contact_constraint *first, *end;
} vrc_contact_list;

static inline bool vrc_body_contact_list(const vrc_body *body, size_t index, vrc_contact_list *list)
{
    if (index < body->touching_count) {
        const vrc_body_capsule *capsule = body->touching[index];
        *list = (vrc_contact_list){capsule->contacts, capsule->contacts + capsule->contact_count};
        return true;
    }
    if (index - body->touching_count >= body->count.boxes) return false;
    vrc_rigid_box *box = &body->boxes[index - body->touching_count];
    *list = (vrc_contact_list){box->contacts, box->contacts + box->contact_count};
    return true;
}

/* The state of a loop over the scene contacts of an island. Start it with just `body`, the root. */
typedef struct vrc_contact_cursor {
    vrc_body *body;
    size_t next_list;
    vrc_contact_list list;
} vrc_contact_cursor;

/* NULL after the last. */
static inline vrc_contact_constraint *vrc_next_scene_contact(vrc_contact_cursor *cursor)
{
    while (cursor->list.first == cursor->list.end) {
        if (!cursor->body) return NULL;
        if (vrc_body_contact_list(cursor->body, cursor->next_list++, &cursor->list)) continue;
        *cursor = (vrc_contact_cursor){.body = cursor->body->next_in_island};
    }
    return cursor->list.first++;
}

/* The contact's penetration at the predicted positions, beyond a plane offset. */
static inline double vrc_contact_depth(const vrc_contact_constraint *contact, double offset)
{
    for (uint32_t i = 0; i < contact->count; i++)
        offset -= contact->weights[i] * d3_dot(contact->normal, contact->particles[i]->position);
    return offset;
}

/* Whether it presses, or is within a quarter of a radius of doing so. */
static inline bool vrc_contact_is_touching(const vrc_contact_constraint *contact)
{
    return contact->normal_lambda > 0 ||
           vrc_contact_depth(contact, contact->plane_offset) > -contact->size / 4;
}

/* Grows bounds to contain a particle's path in this substep, with a margin of half its radius. */
static inline void vrc_bounds_add(daabb *bounds, const vrc_particle *p)
{
    const dvec3 a = p->start, b = p->position, low = bounds->low, high = bounds->high;
    const double r = 1.5 * p->radius;
    bounds->low = d3(double_min(low.x, double_min(a.x, b.x) - r), double_min(low.y, double_min(a.y, b.y) - r),
                     double_min(low.z, double_min(a.z, b.z) - r));
    bounds->high =
        d3(double_max(high.x, double_max(a.x, b.x) + r), double_max(high.y, double_max(a.y, b.y) + r),
           double_max(high.z, double_max(a.z, b.z) + r));
}

static inline daabb vrc_bounds_of(const vrc_particle *particles, size_t count)
{
    daabb bounds = {particles->start, particles->start};
    for (size_t i = 0; i < count; i++) vrc_bounds_add(&bounds, &particles[i]);
    return bounds;
}

static inline daabb vrc_capsule_bounds(const vrc_body_capsule *capsule)
{
    daabb bounds = vrc_bounds_of(capsule->a, 1);
    vrc_bounds_add(&bounds, capsule->b);
    return bounds;
}

static inline vrc_aabb vrc_padded_aabb(daabb bounds, double margin)
{
    const dvec3 half = d3_scale(d3_sub(bounds.high, bounds.low), 0.5);
    return aabb_around(d3_add(bounds.low, half), d3_add(half, d3(margin, margin, margin)));
}

static inline dvec3 vrc_particle_motion(const vrc_particle *p) { return d3_sub(p->position, p->start); }

#endif

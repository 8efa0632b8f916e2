/* The state of bodies and their system, and what the stages of an inner step offer one another. */
#ifndef VRC_MOTION_BODY_BODY_INTERNAL_H
#define VRC_MOTION_BODY_BODY_INTERNAL_H

#include "math/aabb.h"
#include "math/affine.h"
#include "motion/instance_motion.h"
#include "motion/skeleton/skeleton_internal.h"
#include "shape/distance.h"

#include <vrcollide/body.h>

#define VRC_BODY_MAX_SPEED 1e6f
#define VRC_BODY_MAX_FORCE 1e18f

typedef struct vrc_particle {
    dvec3 position;      /* During an inner step, where it is heading. */
    double inverse_mass; /* Zero while it is pinned. */
    dvec3 start;         /* Where the inner step began. Between steps it equals the position. */
    dvec3 velocity;
    dvec3 settled; /* Where it was when the body last seemed to come to rest. */
    double radius;
} vrc_particle;

/* What is seldom needed of a particle, apart so that the solver's memory stays small. */
typedef struct vrc_particle_extra {
    dvec3 rest;
    dvec3 pin;   /* Where it is held, while it is pinned. */
    dvec3 force; /* For the next call of the step. */
    dvec3 owed;  /* The impulse of forces during the time that is left over from earlier calls. */
    double mass;
    bool starts_pinned;
} vrc_particle_extra;

/* Keeps a weighted sum of particles' positions in front of a plane. For a point on a limb the weights add
 * up to one; between two bodies the second's are negative. */
typedef struct vrc_body_touch {
    dvec3 normal;
    double level; /* The least that dot(normal, sum) should be. */
    dvec3 drift;  /* How far the surface moves in an inner step. */
    dvec3 point;  /* Of the scene, where it was found. */
    double friction;
    double size; /* The radius of the thinner party, which sets the tolerances. */
    uint32_t count;
    vrc_particle *particles[4];
    double weights[4];
    /* The solver's, for one inner step. */
    double target, inertia, strictness, push;
    dvec3 origin, grip;
} vrc_body_touch;

enum { VRC_LIMB_TOUCHES = 4 };

/* When a bone could enter an edge that its touches do not describe. */
enum {
    VRC_EDGE_NONE,
    VRC_EDGE_BELOW_RIM, /* Once an end is below the plane of its rim. */
    VRC_EDGE_NEAR       /* With any move. */
};

/* A capsule that collides: a particle (a equals b), a bone, or the edge of a box. */
typedef struct vrc_limb {
    vrc_particle *a, *b;
    double radius;
    dvec3 probed_a, probed_b; /* Where its ends were when the scene was last asked. */
    double trust;             /* The touches hold while both ends stay this near there; negative for never. */
    double clearance;         /* From its axis to the scene at that time, or less. */
    uint32_t touch_count;
    bool is_covered; /* A particle that lies wholly within one of its bones. */
    uint8_t edge_risk;
    vrc_body_touch *touches;
    dvec3 rim_normal;
    double rim_level;
} vrc_limb;

typedef struct vrc_box {
    vrc_particle *corners;
    dvec3 rest_center, half; /* Half the distances between its corner particles. */
    double radius;
    uint32_t touch_count; /* Of the scene on its faces. */
    vrc_body_touch touches[VRC_LIMB_TOUCHES];
} vrc_box;

typedef struct vrc_tie {
    vrc_body *other;
    vrc_link link; /* From our particle a to the other's particle b. */
} vrc_tie;

/* An instance that moves near a body during this call of the step. */
typedef struct vrc_mover {
    vrc_instance_motion passage;
    double first_moment, moments_per_step;
} vrc_mover;

enum { VRC_BODY_MOVERS = 16 };

struct vrc_body {
    vrc_body_system *system;
    vrc_body_desc options; /* Without its skeleton, transform and filter. */
    vrc_filter filter;
    vrc_body_constants constants;
    double damping; /* What drag leaves of a speed after an inner step. */
    double mass, thinnest, thickest;
    affine home;

    vrc_skeleton_sizes count;
    vrc_particle *particles;
    vrc_particle_extra *extras;
    vrc_link *links;
    vrc_hinge *hinges;
    vrc_box *boxes;
    vrc_limb *limbs; /* The particles, then the bones, then the boxes' edges. */
    size_t limb_count;
    vrc_body_touch *touch_store;
    vrc_limb **touching; /* The limbs that have touches in this inner step. */
    size_t touching_count;
    uint32_t *roll_particles;   /* For each bone, one that turns with it, or VRC_NOT_FOUND. */
    uint32_t axis_particles[3]; /* These give the axes of a body that has no box. */
    vrc_vec3 *callback_forces;
    vrc_tie *ties;
    size_t tie_count, tie_capacity;

    daabb bounds;      /* Of its way in this inner step, radii included. */
    double sort_key;   /* Their low end on the system's axis. */
    dvec3 free_center; /* A ball that holds nothing of the scene. */
    double free_radius;
    bool is_free;     /* It stays in that ball for this inner step. */
    bool has_settled; /* It fell asleep by itself, so it may be lying on another body. */
    bool is_asleep, is_pushed, is_newly_placed;
    bool may_be_misfit; /* It was placed or tied by hand, perhaps against its constraints. */
    uint32_t usual_passes, resting_steps;
    uint64_t neighbours_hash, support_hash; /* Of a sleeper: the instances near it, and what it touches. */

    /* Bodies that touch or are tied form an island, which is solved as one. */
    vrc_body *leader, *next_in_island;
    size_t first_pair_touch, pair_touch_count; /* Its share of the system's. */

    size_t mover_count;
    vrc_mover movers[VRC_BODY_MOVERS];
};

struct vrc_body_system {
    vrc_allocator allocator;
    uint32_t rate;
    double step;    /* Seconds. */
    uint64_t steps; /* Taken so far. */
    double lag;     /* Steps' worth of time that was given but not yet simulated. */

    vrc_body **bodies; /* In order of their sort keys. */
    int axis;
    bool has_roused; /* The search for touches has woken a body. */
    size_t body_count, body_capacity;
    vrc_body_touch *pair_touches;
    size_t pair_touch_count, pair_touch_capacity, limb_total;

    /* The scene as it was after the last call that took an inner step. */
    const vrc_scene *scene;
    uint64_t revision;
    double revision_lag; /* The lag at that time. */
    uint32_t step_in_call, steps_in_call;
};

/* Grows bounds to hold a particle's way in this inner step, with half its radius to spare. */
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

static inline dvec3 vrc_particle_motion(const vrc_particle *p) { return d3_sub(p->position, p->start); }

/* assembly.c */

/* A body that is not yet placed or in a system, as one block; NULL without memory. */
vrc_body *vrc_body_assemble(const vrc_skeleton *skeleton, const vrc_allocator *allocator);

/* actions.c */

/* Whether a transform is NULL, or a rotation and a translation. */
bool vrc_is_placement(const vrc_mat4 *transform);

void vrc_body_take_rest_pose(vrc_body *body, const affine *placement);

/* Wakes whatever may be lying on a body that is about to vanish. */
void vrc_body_wake_neighbours(const vrc_body *body);

/* readout.c */

/* What vrc_body_transform() rounds. */
affine vrc_body_frame(const vrc_body *body);

/* box.c */

/* The rigid frame that fits a box's corners best, at their start or where they are heading. */
affine vrc_box_frame(const vrc_box *box, bool at_start);

/* Moves the corners to that frame. Returns how far off they were, in tolerances. */
double vrc_box_make_rigid(vrc_box *box);

/* Adds to a touch the point of a face that is nearest to `local`, with a total weight of `sign`. */
void vrc_touch_add_face(vrc_body_touch *touch, const vrc_box *box, int axis, dvec3 local, double sign);

/* Above zero when the boxes between two sets of corners start one inside the other: then, how far the first
 * must go along `way_out`. */
double vrc_boxes_overlap(const vrc_box *first, const vrc_box *second, dvec3 *way_out);

/* solver.c */

/* Adds to a touch the point of a limb at a share of its length, with a total weight of `sign`. */
void vrc_touch_add_limb(vrc_body_touch *touch, const vrc_limb *limb, double share, double sign);

/* Readies a touch for an inner step. */
void vrc_touch_begin(vrc_body_touch *touch, double step);

/* Passes over an island's constraints until they hold. */
void vrc_solve_island(vrc_body *leader);

/* pairs.c */

/* Adds the touches between two bodies to their system's, and joins their islands if there is any. */
void vrc_compare_bodies(vrc_body *first, vrc_body *second);

/* islands.c */

/* Wakes both bodies, and puts them in one island. */
void vrc_join_islands(vrc_body *a, vrc_body *b);

/* Finds the touches between bodies, wakes those that are touched, and forms the islands. */
void vrc_find_islands(vrc_body_system *system);

/* step.c */

/* Sets a body's particles heading for where their velocities and forces take them. */
void vrc_body_predict(vrc_body *body);

#endif

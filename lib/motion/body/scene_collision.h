/* Collision of a body with the scene. The contacts of each capsule are cached until it has moved a fraction
 * of its radius, so a resting capsule needs no query. A capsule that moves farther in one substep is swept
 * (continuous collision detection), so it cannot tunnel. */
#ifndef VRC_MOTION_BODY_SCENE_COLLISION_H
#define VRC_MOTION_BODY_SCENE_COLLISION_H

#include "motion/body/solver.h"
#include "motion/body/substep_part.h"

enum { VRC_MAX_QUERY_CONTACTS = 96 }; /* A query returns this many of the deepest contacts. */

/* No force brings an axis nearer to a surface than this many radii. Nearer, its side would be in doubt. */
#define VRC_MIN_AXIS_DISTANCE 0.05

/* scene_sync.c */

/* A body starts to time the movers within this many metres, also while it sleeps. */
#define VRC_WATCH_DISTANCE 2.0

/* Opens a body's local scene for this call, unless it is open, and drops the caches that edits have outdated.
 */
void vrc_body_open_scene(vrc_body *body);

/* Whether an instance that overlaps an AABB, or that has moved through it, has been edited since the body's
 * last step. The answer depends on no earlier edit, since a rollback changes those. */
bool vrc_body_sees_edit_in(const vrc_body *body, const vrc_aabb *aabb);

/* Advances the clocks of the movers that approach a body, whether or not its scene is open. */
void vrc_body_watch_movers(vrc_body *body, double dt);

/* How many substeps this call needs for the paths of the movers near a body to be straight in each. */
double vrc_body_substeps_for_movers(vrc_body *body);

void vrc_body_close_scene(vrc_body *body);

/* scene_contacts.c */

void vrc_body_invalidate_contacts(vrc_body *body);

/* Updates a body's scene contacts for the current substep. */
void vrc_body_update_contacts(vrc_body *body);

/* Adds a contact at a fraction of a capsule's axis. If the capsule is full, it replaces the last one. */
void vrc_body_add_contact(const vrc_substep_part *part, vrc_body_capsule *capsule, vrc_surface_point at,
                          double fraction);

/* Whether both predicted ends are within `distance` of their positions at the last query. */
static inline bool vrc_body_capsule_is_within(const vrc_body_capsule *capsule, double distance)
{
    const dvec3 a = d3_sub(capsule->a->position, capsule->cached_a);
    if (distance < 0 || d3_dot(a, a) > distance * distance) return false;
    if (capsule->a == capsule->b) return true;
    const dvec3 b = d3_sub(capsule->b->position, capsule->cached_b);
    return d3_dot(b, b) <= distance * distance;
}

/* Whether the whole body stays within its empty sphere during this substep. */
bool vrc_body_stays_free(const vrc_body *body);

/* box_faces.c */

/* Adds the contacts between the scene and a box's faces. */
void vrc_box_find_contacts(const vrc_substep_part *part, vrc_rigid_box *box);

/* Adds a contact for the first scene vertex that a fast box's faces hit. Returns false if there is none, and
 * the box is not pierced. */
bool vrc_box_sweep(const vrc_substep_part *part, vrc_rigid_box *box);

/* Whether the scene reaches deep into a box at the end of the substep, but not at its
 * start. */
bool vrc_box_is_pierced(const vrc_substep_part *part, const vrc_rigid_box *box);

/* A fraction of the box's motion that stops before that vertex, or 1. */
double vrc_box_safe_fraction(const vrc_substep_part *part, const vrc_rigid_box *box);

/* budget.c */

/* For one substep, in triangles that queries touch. */
static inline size_t vrc_body_budget(const vrc_body *body) { return 400 + 10 * body->capsule_count; }

/* Whether a body with no room has used up its queries for this substep. A body near a mover has no budget,
 * since it could not stay within its caches. */
static inline bool vrc_body_is_over_budget(const vrc_body *body)
{
    return body->cramped_substeps && !body->has_movers && body->work > vrc_body_budget(body);
}

/* Whether a body's motion in this substep is checked by vrc_body_confine() in place of sweeps. */
bool vrc_body_must_be_confined(const vrc_body *body);

/* Shortens a body's motion so that each capsule stays within its cache, which needs no query. */
void vrc_body_confine(vrc_body *body);

/* sweep.c */

/* Sweeps the capsules that have left their cache radius, and adds a contact per hit. Returns false if none
 * hit. */
bool vrc_body_sweep(vrc_body *body);

/* The fallback when sweeps keep hitting: shortens the body's motion until no capsule's core hits a
 * surface. */
void vrc_body_clamp_motion(vrc_body *body);

/* placing.c */

/* Brings a body that was placed with a bone through a surface to the side of its centre of mass. */
void vrc_body_depenetrate(vrc_body *body);

/* Translates a body out of the static solid that holds its centre of mass, unless it is pinned. */
void vrc_body_leave_solids(vrc_body *body);

/* sleep.c */

/* Wakes a sleeping body if the scene's latest edits have touched it or removed its support. */
void vrc_body_check_sleep(vrc_body *body);

/* Puts an island to sleep once all of it has been still for half a second. */
void vrc_island_consider_sleep(vrc_body *root);

#endif

/* A body against the scene. Probes turn the surfaces near each limb into touches, which serve until the limb
 * has gone a part of its radius, so a body at rest asks the scene nothing. A limb that goes farther in one
 * inner step is swept, so none passes through a surface. */
#ifndef VRC_MOTION_BODY_SURROUNDINGS_H
#define VRC_MOTION_BODY_SURROUNDINGS_H

#include "motion/body/body_internal.h"

/* A portion of the scene during one inner step: all that stands still, or one moving instance. */
typedef struct vrc_view {
    vrc_body *body;
    const vrc_scene *scene;
    vrc_filter filter;
    const vrc_instance_motion *passage; /* NULL for what stands still. */
    double start, end;                  /* The passage's moments. */
} vrc_view;

enum { VRC_PROBE_CONTACTS = 96 }; /* The deepest so many are looked at. */

/* view.c */

vrc_filter vrc_body_filter(const vrc_body *body);
vrc_aabb vrc_body_box_around(const vrc_body *body, double margin);

/* Notes the instances that have moved near a body since the system last saw the scene. */
void vrc_body_find_movers(vrc_body *body, const vrc_scene *scene);

/* Index 0 is what stands still; the movers follow. */
vrc_view vrc_body_view(vrc_body *body, size_t index);

/* Takes a point at a fraction of the inner step to the scene as it now stands, for a query. */
dvec3 vrc_view_to_scene(const vrc_view *view, dvec3 point, double fraction);

/* A touch, so far of no particles, that keeps `radius` from a surface that a query found. */
vrc_body_touch vrc_view_touch(const vrc_view *view, vrc_vec3 position, vrc_vec3 normal, double radius);

/* probe.c */

void vrc_body_forget_scene(vrc_body *body);

/* Brings a body's touches with the scene up to date for the inner step that it has begun. */
void vrc_body_probe(vrc_body *body);

/* Gives a limb one more touch, in place of its last when it has no room. */
void vrc_limb_add_touch(vrc_body *body, vrc_limb *limb, const vrc_body_touch *touch);

/* Whether both ends are heading for places within `distance` of where the limb was probed. */
static inline bool vrc_limb_is_within(const vrc_limb *limb, double distance)
{
    const dvec3 a = d3_sub(limb->a->position, limb->probed_a);
    if (distance < 0 || d3_dot(a, a) > distance * distance) return false;
    if (limb->a == limb->b) return true;
    const dvec3 b = d3_sub(limb->b->position, limb->probed_b);
    return d3_dot(b, b) <= distance * distance;
}

/* Whether the whole body is heading for places within its free ball. */
bool vrc_body_stays_free(const vrc_body *body);

/* faces.c */

/* Adds touches for what presses on a box's faces. */
void vrc_box_probe(const vrc_view *view, vrc_box *box);

/* Adds a touch for the first spike that a fast box's faces meet. False for none. */
bool vrc_box_sweep(const vrc_view *view, vrc_box *box);

/* A fraction of its move that keeps a box short of that spike, or 1. */
double vrc_box_safe_fraction(const vrc_view *view, const vrc_box *box);

/* sweep.c */

/* Sweeps the limbs that the touches do not answer for, and adds a touch for each hit. False for none. */
bool vrc_body_sweep(vrc_body *body);

/* The last resort: shortens the whole body's move until no limb's core meets a surface. */
void vrc_body_stop_short(vrc_body *body);

/* Shifts a body that was placed with a bone through a surface to the side that its middle is on. */
void vrc_body_draw_clear(vrc_body *body);

/* sleep.c */

/* Wakes a sleeper if the scene's latest edits have touched it or taken away its support. */
void vrc_body_check_sleep(vrc_body *body);

/* Puts an island to sleep once all of it has been still for half a second. */
void vrc_island_consider_sleep(vrc_body *leader);

#endif

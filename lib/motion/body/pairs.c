/* Bodies against one another. Touches are found where the inner step starts, for whatever could meet before
 * it ends, so fast bodies do not skip past each other. */
#include "motion/body/body_internal.h"
#include "shape/distance.h"

/* Two bodies that are being compared. */
typedef struct pair {
    vrc_body *first, *second;
} pair;

static bool has_tie_in(const vrc_body *body, const vrc_body *other, const vrc_limb *limbs[2])
{
    for (size_t k = 0; k < body->tie_count; k++) {
        const vrc_tie *tie = &body->ties[k];
        if (tie->other != other) continue;
        const vrc_particle *ours = &body->particles[tie->link.a], *theirs = &other->particles[tie->link.b];
        for (int i = 0; i < 2; i++)
            if (limbs[i]->a == ours || limbs[i]->b == ours || limbs[i]->a == theirs || limbs[i]->b == theirs)
                return true;
    }
    return false;
}

/* Keeps a touch whose parties, now `gap` apart, could meet in this step. A sleeper needs a real touch. */
static void offer(pair p, vrc_body_touch *touch, double gap, const vrc_limb *one, const vrc_limb *another)
{
    vrc_body_system *system = p.first->system;
    dvec3 motion = d3(0, 0, 0);
    for (uint32_t i = 0; i < touch->count; i++)
        motion = d3_add_scaled(motion, vrc_particle_motion(touch->particles[i]), touch->weights[i]);
    const bool has_sleeper = p.first->is_asleep || p.second->is_asleep;
    const double approach = double_max(-d3_dot(motion, touch->normal), 0);
    if (gap > approach + touch->size * (has_sleeper ? 0.1 : 0.5)) return;
    const vrc_limb *limbs[2] = {one, another};
    if (has_tie_in(p.first, p.second, limbs) || has_tie_in(p.second, p.first, limbs)) return;

    vrc_join_islands(p.first, p.second);
    if (system->pair_touch_count == system->pair_touch_capacity) return;
    touch->friction = sqrt(p.first->constants.friction * p.second->constants.friction);
    vrc_touch_begin(touch, system->step);
    system->pair_touches[system->pair_touch_count++] = *touch;
}

static void compare_limbs(pair p, const vrc_limb *one, const vrc_limb *other)
{
    const dvec3 a = one->a->start, b = one->b->start, c = other->a->start, d = other->b->start;
    const vrc_point_pair nearest = vrc_closest_on_segments(a, b, c, d);
    const dvec3 apart = d3_sub(nearest.first, nearest.second);
    const double distance = d3_length(apart);
    vrc_body_touch touch = {.normal =
                                distance > 0 ? d3_scale(apart, 1 / distance) : d3_perpendicular(d3_sub(b, a)),
                            .level = one->radius + other->radius,
                            .size = double_min(one->radius, other->radius)};
    vrc_touch_add_limb(&touch, one, vrc_segment_fraction(a, b, nearest.first), 1);
    vrc_touch_add_limb(&touch, other, vrc_segment_fraction(c, d, nearest.second), -1);
    offer(p, &touch, distance - touch.level, one, other);
}

/* Keeps a body's particles off the faces of a box, and out of it. Its edges are limbs. */
static void compare_with_box(pair p, const vrc_body *body, const vrc_box *box)
{
    const affine frame = vrc_box_frame(box, true);
    for (const vrc_limb *limb = body->limbs; limb < body->limbs + body->count.particles; limb++) {
        const dvec3 local = affine_unrotate(&frame, d3_sub(limb->a->start, frame.origin));
        const dvec3 out = d3_sub(d3_abs(local), box->half);
        const double spare = box->radius; /* So that equal boxes stack corner on corner. */
        const int axis = out.x > out.y && out.x > out.z ? 0 : out.y > out.z ? 1 : 2;
        if ((axis != 0 && out.x > spare) || (axis != 1 && out.y > spare) || (axis != 2 && out.z > spare))
            continue;
        const dvec3 along = axis == 0 ? frame.x : axis == 1 ? frame.y : frame.z;
        const bool is_high = d3_dot(along, d3_sub(limb->a->start, frame.origin)) > 0;
        vrc_body_touch touch = {.normal = is_high ? along : d3_negate(along),
                                .level = limb->radius + box->radius,
                                .size = double_min(limb->radius, box->radius)};
        vrc_touch_add_limb(&touch, limb, 0, 1);
        vrc_touch_add_face(&touch, box, axis, local, -1);
        offer(p, &touch, double_max(double_max(out.x, out.y), out.z) - touch.level, limb, limb);
    }
}

/* The edges and corners of boxes that are deep in one another would lock like the links of a chain. Such
 * boxes get one touch, between their middles. */
static bool part_boxes(pair p, const vrc_box *one, const vrc_box *other)
{
    vrc_body_touch touch = {.size = double_min(one->radius, other->radius)};
    const double overlap = vrc_boxes_overlap(one, other, &touch.normal);
    if (overlap <= 0) return false;
    const vrc_limb diagonals[2] = {{.a = one->corners, .b = &one->corners[VRC_BOX_CORNERS - 1]},
                                   {.a = other->corners, .b = &other->corners[VRC_BOX_CORNERS - 1]}};
    vrc_touch_add_limb(&touch, &diagonals[0], 0.5, 1);
    vrc_touch_add_limb(&touch, &diagonals[1], 0.5, -1);
    const double depth = overlap + one->radius + other->radius;
    touch.level = depth;
    for (uint32_t i = 0; i < touch.count; i++)
        touch.level += touch.weights[i] * d3_dot(touch.normal, touch.particles[i]->start);
    offer(p, &touch, -depth, &diagonals[0], &diagonals[1]);
    return true;
}

static bool part_any_boxes(pair p)
{
    bool found = false;
    for (size_t i = 0; i < p.first->count.boxes; i++)
        for (size_t k = 0; k < p.second->count.boxes; k++)
            found |= part_boxes(p, &p.first->boxes[i], &p.second->boxes[k]);
    return found;
}

static daabb limb_bounds(const vrc_limb *limb)
{
    daabb bounds = vrc_bounds_of(limb->a, 1);
    vrc_bounds_add(&bounds, limb->b);
    return bounds;
}

void vrc_compare_bodies(vrc_body *first, vrc_body *second)
{
    enum { BATCH = 32 };
    const pair p = {first, second};
    if (part_any_boxes(p)) return;
    const vrc_limb *next = p.second->limbs, *end = next + p.second->limb_count;
    while (next < end) {
        const vrc_limb *nearby[BATCH];
        daabb boxes[BATCH];
        size_t count = 0;
        for (; next < end && count < BATCH; next++) {
            if (next->is_covered) continue;
            nearby[count] = next;
            boxes[count] = limb_bounds(next);
            count += daabb_overlaps(&boxes[count], &p.first->bounds);
        }
        for (const vrc_limb *limb = p.first->limbs; count && limb < p.first->limbs + p.first->limb_count;
             limb++) {
            if (limb->is_covered) continue;
            const daabb bounds = limb_bounds(limb);
            for (size_t i = 0; i < count; i++)
                if (daabb_overlaps(&bounds, &boxes[i])) compare_limbs(p, limb, nearby[i]);
        }
    }
    for (size_t i = 0; i < p.second->count.boxes; i++) compare_with_box(p, p.first, &p.second->boxes[i]);
    for (size_t i = 0; i < p.first->count.boxes; i++) compare_with_box(p, p.second, &p.first->boxes[i]);
}

/* Asks the scene what lies near each limb, and keeps the few planes that matter. */
#include "math/vec3.h"
#include "motion/body/surroundings.h"

enum { REVIEW_STEP = 16 }; /* A body that has rested this long makes sure of its touches. */

void vrc_body_forget_scene(vrc_body *body)
{
    for (size_t i = 0; i < body->limb_count; i++) body->limbs[i].trust = -1;
    body->free_radius = 0;
}

void vrc_limb_add_touch(vrc_body *body, vrc_limb *limb, const vrc_body_touch *touch)
{
    if (limb->touch_count == 0) body->touching[body->touching_count++] = limb;
    if (limb->touch_count < VRC_LIMB_TOUCHES) limb->touch_count++;
    limb->touches[limb->touch_count - 1] = *touch;
    vrc_touch_begin(&limb->touches[limb->touch_count - 1], body->system->step);
}

/* A contact, and where along the limb it is. */
typedef struct spot {
    const vrc_contact *contact;
    double share;
} spot;

/* The contacts on one plane. A bone needs the outermost as well as the deepest, or it would rock. */
typedef struct patch {
    spot deepest, first, last;
} patch;

/* Takes a contact that lies on or behind the plane of a deeper one. That holds for the seams of a floor,
 * whose slanted normals would trip a limb. */
static bool absorb(patch *p, spot next, double radius)
{
    const vrc_contact *deepest = p->deepest.contact;
    const float rounding = 4 * FLT_EPSILON * v3_max_abs(deepest->position);
    const float height = v3_dot(v3_sub(next.contact->position, deepest->position), deepest->normal);
    if (height > 0.01 * radius + rounding) return false;
    if (v3_dot(next.contact->normal, deepest->normal) < 0.9999f) return true;
    if (next.share < p->first.share - 0.02) p->first = next;
    if (next.share > p->last.share + 0.02) p->last = next;
    return true;
}

static void add_spot(const vrc_view *view, vrc_limb *limb, spot at)
{
    /* A face that a bone's end touches is its particle's business. An edge may yet slip under the bone. */
    const bool is_end = limb->a != limb->b && (at.share == 0 || at.share == 1) &&
                        v3_dot(at.contact->normal, at.contact->face_normal) > 0.9999f;
    if (is_end || limb->touch_count == VRC_LIMB_TOUCHES) return;
    vrc_body_touch touch = vrc_view_touch(view, at.contact->position, at.contact->normal, limb->radius);
    vrc_touch_add_limb(&touch, limb, at.share, 1);
    vrc_limb_add_touch(view->body, limb, &touch);
}

typedef struct finding {
    double gap;      /* To the nearest surface, or the margin. */
    double flatness; /* The least cosine between the nearest contact and the faces around it. */
} finding;

static bool is_held_by(const vrc_body *body, const vrc_particle *end, dvec3 normal)
{
    const vrc_limb *ball = &body->limbs[end - body->particles];
    for (uint32_t i = 0; i < ball->touch_count; i++)
        if (d3_dot(ball->touches[i].normal, normal) > 0.95) return true;
    return false;
}

/* The rim of a sheet looks like a seam, and gives no touch. So where an end of a bone has nothing under it,
 * the plane is noted, to tell when that end sinks below it. */
static void note_rim(const vrc_view *view, vrc_limb *bone, const vrc_contact *nearest)
{
    const dvec3 normal = d3_from(nearest->normal);
    if (view->passage || (is_held_by(view->body, bone->a, normal) && is_held_by(view->body, bone->b, normal)))
        return;
    bone->edge_risk = VRC_EDGE_BELOW_RIM;
    bone->rim_normal = normal;
    bone->rim_level = d3_dot(normal, d3_from(nearest->position));
}

/* Adds touches for what lies within `needed` of a limb, looking as far as `margin`. */
static void probe_limb(const vrc_view *view, vrc_limb *limb, double needed, double margin, finding *found)
{
    const dvec3 a = vrc_view_to_scene(view, limb->a->start, 0),
                b = vrc_view_to_scene(view, limb->b->start, 0);
    const vrc_capsule capsule = {d3_round(a), d3_round(b), (float)(limb->radius + margin)};
    const vrc_sphere sphere = {capsule.a, capsule.radius};
    const bool is_bone = limb->a != limb->b;
    vrc_contact contacts[VRC_PROBE_CONTACTS];
    const size_t count = is_bone ? vrc_scene_capsule_contacts(view->scene, &capsule, &view->filter, contacts,
                                                              VRC_PROBE_CONTACTS, NULL)
                                 : vrc_scene_sphere_contacts(view->scene, &sphere, &view->filter, contacts,
                                                             VRC_PROBE_CONTACTS, NULL);
    if (count == 0) return;
    found->gap = double_min(found->gap, margin - contacts[0].depth);
    if (is_bone && contacts[0].depth >= capsule.radius) return; /* Pierced: it has no side. */
    if (is_bone && margin - contacts[0].depth <= needed) note_rim(view, limb, contacts);

    patch patches[VRC_LIMB_TOUCHES];
    size_t kept = 0;
    for (size_t i = 0; i < count && margin - contacts[i].depth <= needed; i++) {
        const spot next = {&contacts[i], vrc_segment_fraction(a, b, d3_from(contacts[i].position))};
        found->flatness = double_min(found->flatness, v3_dot(contacts[i].face_normal, contacts[0].normal));
        size_t k = 0;
        while (k < kept && !absorb(&patches[k], next, limb->radius)) k++;
        if (k == kept && kept < VRC_LIMB_TOUCHES) patches[kept++] = (patch){next, next, next};
    }
    for (const patch *p = patches; p < patches + kept; p++) add_spot(view, limb, p->deepest);
    for (const patch *p = patches; p < patches + kept; p++) {
        if (p->first.contact != p->deepest.contact) add_spot(view, limb, p->first);
        if (p->last.contact != p->deepest.contact) add_spot(view, limb, p->last);
    }
}

/* How far a limb may go on its touches. Anything under its axis's distance from the scene is safe, whatever
 * the planes say. The more the surface bends, the sooner they are wrong. */
static double trusted_distance(finding found, double radius)
{
    const double bend = sqrt(double_max(1 - found.flatness * found.flatness, 0));
    const double share = double_max(0.85 - bend, 0.3);
    return found.gap > 0 ? found.gap + share * radius : share * (radius + found.gap);
}

static void renew_limb(vrc_body *body, vrc_limb *limb)
{
    const dvec3 a = vrc_particle_motion(limb->a), b = vrc_particle_motion(limb->b);
    const double r = limb->radius, travel = sqrt(double_max(d3_dot(a, a), d3_dot(b, b)));
    /* A limb in the open looks farther, to buy more steps without a query. */
    const double needed = double_clamp(travel, 0.75 * r, 2 * r);
    const double margin = limb->clearance > 1.5 * r ? double_clamp(16 * travel, needed, 3 * r) : needed;
    limb->touch_count = 0;
    limb->edge_risk = VRC_EDGE_NONE;
    finding found = {margin, 1};
    for (size_t i = 0; i <= body->mover_count; i++) {
        const vrc_view view = vrc_body_view(body, i);
        probe_limb(&view, limb, needed, margin, &found);
    }
    limb->clearance = r + found.gap;
    if (limb->a != limb->b && found.flatness < 0.9) limb->edge_risk = VRC_EDGE_NEAR;
    limb->probed_a = limb->a->start;
    limb->probed_b = limb->b->start;
    limb->trust = double_max(found.gap, double_min(needed, trusted_distance(found, r)));
    if (body->mover_count) limb->trust = -1;
}

static void reuse_limb(vrc_body *body, vrc_limb *limb)
{
    body->touching[body->touching_count++] = limb;
    for (vrc_body_touch *touch = limb->touches; touch < limb->touches + limb->touch_count; touch++) {
        if (limb->a != limb->b) { /* A bone may have slid along what it lies on. */
            touch->count = 0;
            vrc_touch_add_limb(touch, limb,
                               vrc_segment_fraction(limb->a->start, limb->b->start, touch->point), 1);
        }
        vrc_touch_begin(touch, body->system->step);
    }
}

bool vrc_body_stays_free(const vrc_body *body)
{
    for (const vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++) {
        const dvec3 from = d3_sub(p->start, body->free_center), to = d3_sub(p->position, body->free_center);
        const double room = body->free_radius - p->radius;
        if (room <= 0 || double_max(d3_dot(from, from), d3_dot(to, to)) > room * room) return false;
    }
    return true;
}

/* One query serves a body in the open for as long as it stays in the ball that was found empty. */
static bool find_free_ball(vrc_body *body)
{
    if (body->mover_count || body->touching_count) return false;
    if (vrc_body_stays_free(body)) return true;
    const dvec3 size = d3_sub(body->bounds.high, body->bounds.low);
    const vrc_vec3 center = d3_round(d3_add_scaled(body->bounds.low, size, 0.5));
    const vrc_filter filter = vrc_body_filter(body);
    vrc_hit hit = {.t = (float)(4 * d3_length(size))};
    vrc_scene_closest_point(body->system->scene, center, hit.t, &filter, &hit);
    body->free_center = d3_from(center);
    body->free_radius = hit.t;
    return vrc_body_stays_free(body);
}

void vrc_body_probe(vrc_body *body)
{
    const bool was_free = body->is_free;
    body->is_free = !body->system->scene || find_free_ball(body);
    body->touching_count = 0;
    for (size_t i = 0; i < body->count.boxes; i++) body->boxes[i].touch_count = 0;
    if (body->is_free) {
        for (size_t i = 0; i < body->limb_count; i++) body->limbs[i].touch_count = 0;
        return;
    }

    const double strictness = body->resting_steps == REVIEW_STEP ? 0.125 : 1;
    for (vrc_limb *limb = body->limbs; limb < body->limbs + body->limb_count; limb++) {
        if (was_free || !vrc_limb_is_within(limb, limb->trust * strictness)) {
            renew_limb(body, limb);
        } else if (limb->touch_count) {
            reuse_limb(body, limb);
        }
    }
    for (size_t i = 0; i < body->count.boxes; i++)
        for (size_t k = 0; k <= body->mover_count; k++) {
            const vrc_view view = vrc_body_view(body, k);
            vrc_box_probe(&view, &body->boxes[i]);
        }
}

/* Follows limbs along their way, so that none passes through a surface at any speed. */
#include "motion/body/surroundings.h"

enum { MAX_PIECES = 64 };

/* The share of its radius by which a limb may enter an edge: about the solver's own tolerance. */
static const double DIP = 0.03;

typedef struct limb_hit {
    double fraction; /* Of the inner step. */
    double share;    /* Along the limb. */
    bool is_found;   /* False when the search gave up there. */
    vrc_hit hit;
} limb_hit;

/* A sweep cannot turn its capsule, so the way is taken in pieces, each with a capsule that is fat enough to
 * cover the turn. Pieces shrink near a surface, until some slack within the `radius` covers it. */
static bool sweep_limb(const vrc_view *view, const vrc_limb *limb, double radius, limb_hit *out)
{
    const dvec3 a = vrc_view_to_scene(view, limb->a->start, 0),
                b = vrc_view_to_scene(view, limb->b->start, 0);
    const dvec3 way_a = d3_sub(vrc_view_to_scene(view, limb->a->position, 1), a);
    const dvec3 way_b = d3_sub(vrc_view_to_scene(view, limb->b->position, 1), b);
    const dvec3 mean = d3_scale(d3_add(way_a, way_b), 0.5);
    const double turn = d3_length(d3_sub(way_a, mean));
    const double slack = radius * (radius > limb->radius / 2 ? 0.5 : 0.1);
    vrc_filter filter = view->filter;
    /* A bone whose middle leaves a surface may yet be turning into it. */
    filter.flags = limb->a == limb->b ? VRC_FILTER_IGNORE_LEAVING : 0;
    double done = 0, span = 1;
    for (int piece = 0; piece < MAX_PIECES && done < 1; piece++) {
        span = double_min(span, 1 - done);
        const bool is_fine = turn * span <= slack;
        const vrc_capsule capsule = {d3_round(d3_add_scaled(a, way_a, done)),
                                     d3_round(d3_add_scaled(b, way_b, done)),
                                     (float)(is_fine ? radius : radius - slack + turn * span)};
        if (!vrc_scene_sweep_capsule(view->scene, &capsule, d3_round(d3_scale(mean, span)), &filter,
                                     &out->hit)) {
            done = span < 1 - done ? done + span : 1;
            span *= 2;
            continue;
        }
        done += span * out->hit.t;
        if (is_fine) {
            out->fraction = done;
            out->share = vrc_segment_fraction(d3_add_scaled(a, way_a, done), d3_add_scaled(b, way_b, done),
                                              d3_from(out->hit.position));
            return out->is_found = true;
        }
        span /= 2;
    }
    *out = (limb_hit){.fraction = done};
    return done < 1;
}

/* Pins go through anything, and so does a bone that a pin has already drawn through a surface. */
static bool needs_sweep(const vrc_body *body, const vrc_limb *limb)
{
    if (!body->is_free && vrc_limb_is_within(limb, limb->trust)) return false;
    if (limb->a->inverse_mass == 0 && limb->b->inverse_mass == 0) return false;
    return body->is_free || limb->a == limb->b || limb->clearance > 1e-3 * limb->radius;
}

/* A little thinner than the room that the limb has, so that what it rests on is not in the way. A particle
 * can leave what it touches, so it need never be swept thinner than its core. */
static double swept_radius(const vrc_body *body, const vrc_limb *limb, double most)
{
    const double least = limb->a == limb->b ? limb->radius / 4 : 0;
    return 0.97 * (body->is_free ? most : double_clamp(limb->clearance, least, most));
}

static void add_touch(const vrc_view *view, vrc_limb *limb, vrc_vec3 position, vrc_vec3 normal, double share)
{
    vrc_body_touch touch = vrc_view_touch(view, position, normal, limb->radius);
    vrc_touch_add_limb(&touch, limb, share, 1);
    vrc_limb_add_touch(view->body, limb, &touch);
}

static bool meets_on_its_way(const vrc_view *view, vrc_limb *limb)
{
    limb_hit first;
    if (!sweep_limb(view, limb, swept_radius(view->body, limb, limb->radius), &first)) return false;
    if (first.is_found) add_touch(view, limb, first.hit.position, first.hit.normal, first.share);
    return true;
}

/* Touches and sweeps keep a limb's axis out, but its flesh can still turn into an edge. */
static bool ends_in_edge(const vrc_view *view, vrc_limb *limb)
{
    const dvec3 a = vrc_view_to_scene(view, limb->a->position, 1),
                b = vrc_view_to_scene(view, limb->b->position, 1);
    const double radius = double_min((1 - DIP) * limb->radius, (1 - DIP / 3) * limb->clearance);
    const vrc_capsule capsule = {d3_round(a), d3_round(b), (float)radius};
    vrc_contact deepest;
    if (!vrc_scene_capsule_contacts(view->scene, &capsule, &view->filter, &deepest, 1, NULL) ||
        deepest.depth >= capsule.radius)
        return false;
    add_touch(view, limb, deepest.position, deepest.normal,
              vrc_segment_fraction(a, b, d3_from(deepest.position)));
    return true;
}

static bool may_have_dipped(const vrc_limb *limb, bool is_swept)
{
    if (limb->a == limb->b || (limb->a->inverse_mass == 0 && limb->b->inverse_mass == 0)) return false;
    if (!is_swept && limb->edge_risk == VRC_EDGE_BELOW_RIM) {
        const double lowest = double_min(d3_dot(limb->rim_normal, limb->a->position),
                                         d3_dot(limb->rim_normal, limb->b->position));
        if (lowest - limb->rim_level > (1 - 2 * DIP) * limb->radius) return false;
    }
    return !vrc_limb_is_within(limb, double_max(limb->clearance - limb->radius, 0) + DIP * limb->radius);
}

static bool follow_limb(vrc_body *body, vrc_limb *limb, bool is_swept)
{
    const bool is_checked = !body->is_free && may_have_dipped(limb, is_swept);
    if (!is_swept && !is_checked) return false;
    bool met = false;
    for (size_t i = 0; i <= body->mover_count; i++) {
        const vrc_view view = vrc_body_view(body, i);
        met |= (is_checked && ends_in_edge(&view, limb)) || (is_swept && meets_on_its_way(&view, limb));
    }
    if (is_swept || met) limb->trust = -1;
    return met;
}

bool vrc_body_sweep(vrc_body *body)
{
    if (!body->system->scene || (body->is_free && vrc_body_stays_free(body))) return false;
    bool found = false;
    for (vrc_limb *limb = body->limbs; limb < body->limbs + body->limb_count; limb++) {
        const bool is_swept = needs_sweep(body, limb);
        if (is_swept || limb->edge_risk != VRC_EDGE_NONE) found |= follow_limb(body, limb, is_swept);
    }
    for (size_t i = 0; i <= body->mover_count && body->count.boxes; i++) {
        const vrc_view view = vrc_body_view(body, i);
        for (size_t k = 0; k < body->count.boxes; k++) found |= vrc_box_sweep(&view, &body->boxes[k]);
    }
    return found;
}

/* The fraction of its move that a body can make before a limb's core meets a portion of the scene. */
static double safe_fraction(const vrc_view *view)
{
    const vrc_body *body = view->body;
    double fraction = 1;
    for (const vrc_limb *limb = body->limbs; limb < body->limbs + body->limb_count; limb++) {
        limb_hit first;
        if (needs_sweep(body, limb) &&
            sweep_limb(view, limb, swept_radius(body, limb, limb->radius / 5), &first))
            fraction = double_min(fraction, first.fraction);
    }
    for (size_t i = 0; i < body->count.boxes; i++)
        fraction = double_min(fraction, vrc_box_safe_fraction(view, &body->boxes[i]));
    return fraction;
}

static void shorten_move(vrc_body *body)
{
    const vrc_view view = vrc_body_view(body, 0);
    const double fraction = safe_fraction(&view);
    if (fraction == 1) return;
    for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
        if (p->inverse_mass > 0) p->position = d3_add_scaled(p->start, vrc_particle_motion(p), fraction);
    vrc_body_forget_scene(body);
}

void vrc_body_stop_short(vrc_body *body)
{
    if (!body->system->scene) return;
    shorten_move(body);
    for (size_t i = 1; i <= body->mover_count; i++) {
        const vrc_view view = vrc_body_view(body, i);
        if (safe_fraction(&view) == 1) continue;
        /* Against a mover, to stop is to go along with it. */
        const affine ride = vrc_instance_motion_between(view.passage, view.start, view.end);
        for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
            if (p->inverse_mass > 0) p->position = affine_point(&ride, p->start);
        shorten_move(body);
    }
}

/* The shift that takes the first pierced bone clear, or zero. */
static dvec3 way_clear(const vrc_body *body)
{
    const vrc_filter filter = vrc_body_filter(body);
    const dvec3 middle = d3_from(vrc_body_position(body, VRC_WHOLE_BODY));
    for (const vrc_limb *limb = body->limbs + body->count.particles; limb < body->limbs + body->limb_count;
         limb++) {
        const vrc_ray ray = {d3_round(limb->a->start), -1e-3f,
                             d3_round(d3_sub(limb->b->start, limb->a->start)), 1.001f};
        vrc_hit hit;
        if (!vrc_scene_cast_ray(body->system->scene, &ray, &filter, &hit)) continue;
        const dvec3 point = d3_from(hit.position), facing = d3_from(hit.normal);
        const dvec3 normal = d3_dot(facing, d3_sub(middle, point)) < 0 ? d3_negate(facing) : facing;
        const vrc_particle *behind =
            d3_dot(normal, d3_sub(limb->a->start, limb->b->start)) < 0 ? limb->a : limb->b;
        return d3_scale(normal, d3_dot(normal, d3_sub(point, behind->start)) + behind->radius);
    }
    return d3(0, 0, 0);
}

void vrc_body_draw_clear(vrc_body *body)
{
    for (size_t i = 0; i < body->count.particles; i++)
        if (body->particles[i].inverse_mass == 0) return;
    for (int attempt = 0; attempt < 8; attempt++) {
        const dvec3 shift = way_clear(body);
        if (d3_dot(shift, shift) == 0) break;
        for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
            p->position = p->start = d3_add(p->start, shift);
    }
    body->bounds = vrc_bounds_of(body->particles, body->count.particles);
}

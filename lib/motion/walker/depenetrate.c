/* Depenetration: the capsule moves, crouches or shrinks until it overlaps nothing.
 *
 * A crushed walker shrinks to fit the remaining space. It is therefore never forced through a floor or a
 * wall, and can still walk out. */
#include "motion/walker/can_stand.h"

/* The capsule shrinks in this many levels, down to a sphere of this fraction of its radius. */
enum { SHRINK_LEVELS = 12 };
static const double MIN_RADIUS_FRACTION = 0.5;

/* Free positions are sought at this many distances, up to the walker's height plus its radius. Each one is
 * then slid back towards the start this many times. */
enum { ESCAPE_DISTANCES = 16, ESCAPE_REFINEMENTS = 12 };

static vrc_upright_capsule capsule_of_size(const vrc_walker_context *ctx, double radius, double height)
{
    const double skin = ctx->env.params->skin;
    return (vrc_upright_capsule){ctx->pose->capsule.base, radius + skin, height + 2 * skin};
}

static double posture_height(const vrc_walker_context *ctx, bool crouched)
{
    return crouched ? ctx->env.params->crouch_height : ctx->env.params->height;
}

static vrc_upright_capsule posture_capsule(const vrc_walker_context *ctx, bool crouched)
{
    return capsule_of_size(ctx, ctx->env.params->radius, posture_height(ctx, crouched));
}

static bool is_free(const vrc_walker_context *ctx, const vrc_upright_capsule *capsule)
{
    return !vrc_walker_scene_overlap(&ctx->env.local, capsule, ctx->env.params->linear_slop, NULL);
}

static void set_capsule(vrc_walker_context *ctx, const vrc_upright_capsule *capsule)
{
    const vrc_walker_params *params = ctx->env.params;
    vrc_walker_pose *pose = ctx->pose;
    pose->eye_lag += vrc_walker_eye_height(params, &pose->capsule) - vrc_walker_eye_height(params, capsule);
    pose->contact.point = d3_add(pose->contact.point, d3_sub(capsule->base, pose->capsule.base));
    pose->capsule = *capsule;
}

/* Slides a capsule that may start in overlap. Returns false and leaves it unchanged if that fails. */
static bool slide_out(const vrc_walker_context *ctx, vrc_upright_capsule *capsule, dvec3 motion,
                      double max_distance)
{
    const vrc_slide slide = {*capsule, motion, max_distance, false, NULL};
    vrc_slide_result end;
    const bool is_found = vrc_slide_capsule(&ctx->env, &slide, &end);
    capsule->base = end.base;
    return is_found;
}

static bool try_fit(vrc_walker_context *ctx, vrc_upright_capsule capsule, double max_distance)
{
    if (!slide_out(ctx, &capsule, d3(0, 0, 0), max_distance)) return false;
    set_capsule(ctx, &capsule);
    return true;
}

/* Steps up when the walker is pushed against a step. */
static bool try_stepping(vrc_walker_context *ctx, vrc_upright_capsule capsule)
{
    vrc_walker_pose *pose = ctx->pose;
    const vrc_ground_approach approach = {capsule.base.y, ctx->env.params->max_substep_distance,
                                          &pose->contact, d3(0, 0, 0)};
    const vrc_slide slide = {capsule, d3(0, 0, 0), capsule.radius, true, &approach};
    vrc_slide_result end;
    if (pose->ground_state != VRC_ON_GROUND || !vrc_slide_capsule(&ctx->env, &slide, &end) || !end.on_ground)
        return false;
    capsule.base = end.base;
    set_capsule(ctx, &capsule);
    pose->contact = vrc_ground_contact_from(ctx->env.params, &end.ground);
    return true;
}

/* Tries a shorter capsule, a thinner one, and one that is both. None may move far enough to tunnel. */
static bool try_shrink(vrc_walker_context *ctx, double fraction)
{
    const double radius = ctx->env.params->radius, height = posture_height(ctx, ctx->pose->crouched);
    const double min_radius = MIN_RADIUS_FRACTION * radius,
                 thin = min_radius + fraction * (radius - min_radius);
    const double low = 2 * min_radius + fraction * (height - 2 * min_radius);
    return (low >= 2 * radius && try_fit(ctx, capsule_of_size(ctx, radius, low), min_radius)) ||
           try_fit(ctx, capsule_of_size(ctx, thin, height), min_radius) ||
           try_fit(ctx, capsule_of_size(ctx, thin, low), min_radius);
}

void vrc_walker_resolve_push(vrc_walker_context *ctx, dvec3 motion)
{
    vrc_walker_pose *pose = ctx->pose;
    const vrc_upright_capsule before = pose->capsule, left_behind = posture_capsule(ctx, pose->crouched);
    pose->capsule.base = d3_add(pose->capsule.base, motion);
    pose->contact.point = d3_add(pose->contact.point, motion);

    const vrc_upright_capsule carried = posture_capsule(ctx, pose->crouched);
    const bool may_step = pose->crush_state == VRC_FREE;
    pose->crush_state = VRC_FREE;
    if (try_fit(ctx, carried, before.radius) || (may_step && try_stepping(ctx, carried)) ||
        try_fit(ctx, left_behind, before.radius))
        return;
    pose->crush_state = VRC_SQUEEZED;
    for (int level = SHRINK_LEVELS - 1; level >= 0; level--)
        if (try_shrink(ctx, (double)level / SHRINK_LEVELS)) return;
    if (try_fit(ctx, before, before.radius)) return;

    vrc_world_dtriangle crusher;
    set_capsule(ctx, &before);
    vrc_walker_scene_overlap(&ctx->env.local, &before, ctx->env.params->linear_slop, &crusher);
    pose->crusher = crusher.id.instance;
    pose->crush_state = VRC_PINNED;
}

/* The closest free position so far. */
typedef struct escape {
    vrc_upright_capsule place;
    double distance;
} escape;

static void try_escape_at(const vrc_walker_context *ctx, vrc_upright_capsule place, double max_distance,
                          escape *best)
{
    const dvec3 origin = ctx->pose->capsule.base;
    if (!slide_out(ctx, &place, d3(0, 0, 0), max_distance)) return;
    for (int i = 0; i < ESCAPE_REFINEMENTS; i++) {
        const dvec3 back = d3_sub(origin, place.base);
        slide_out(ctx, &place, d3_scale(back, double_min(place.radius / 2 / d3_length(back), 1)),
                  place.radius);
    }
    const double distance = d3_length(d3_sub(place.base, origin));
    if (distance < best->distance && !vrc_is_in_solid(&ctx->env, vrc_upright_center(&place)))
        *best = (escape){place, distance};
}

/* Tries positions at increasing distances, sideways and upwards only. */
static bool try_escape(vrc_walker_context *ctx, const vrc_upright_capsule *capsule)
{
    static const signed char DIRECTIONS[][3] = {{1, 0, 0},  {-1, 0, 0}, {0, 0, 1},  {0, 0, -1},  {0, 1, 0},
                                                {1, 0, 1},  {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {1, 1, 0},
                                                {-1, 1, 0}, {0, 1, 1},  {0, 1, -1}};
    escape best = {.distance = INFINITY};
    for (int i = 1; i <= ESCAPE_DISTANCES; i++) {
        const double distance = (capsule->height + capsule->radius) * i / ESCAPE_DISTANCES;
        if (distance > best.distance) break;
        for (size_t j = 0; j < sizeof DIRECTIONS / sizeof *DIRECTIONS; j++) {
            const dvec3 delta = d3(DIRECTIONS[j][0], DIRECTIONS[j][1], DIRECTIONS[j][2]);
            vrc_upright_capsule place = *capsule;
            place.base = d3_add_scaled(place.base, delta, distance / d3_length(delta));
            try_escape_at(ctx, place, capsule->radius, &best);
        }
    }
    if (best.distance < INFINITY) set_capsule(ctx, &best.place);
    return best.distance < INFINITY;
}

/* The closest free position may be deeper inside a wall. Only a long slide is checked for that, so that a
 * walker can start in a small room that is wound like a solid. */
static bool try_slide_out(vrc_walker_context *ctx, vrc_upright_capsule body)
{
    if (!slide_out(ctx, &body, d3(0, 0, 0), body.radius)) return false;
    const dvec3 delta = d3_sub(body.base, ctx->pose->capsule.base);
    const bool is_long = d3_length(d3(delta.x, 0, delta.z)) > body.radius / 6;
    if (is_long && vrc_is_in_solid(&ctx->env, vrc_upright_center(&body))) return false;
    set_capsule(ctx, &body);
    return true;
}

/* Requires ground close below. Otherwise the surface overhead is a floor that the walker has sunk into. */
static bool try_crouch(vrc_walker_context *ctx)
{
    vrc_upright_capsule body = posture_capsule(ctx, true);
    if (!slide_out(ctx, &body, d3(0, 0, 0), body.radius)) return false;
    vrc_upright_capsule lowered = body;
    lowered.base.y -= body.height / 2;
    if (is_free(ctx, &lowered) || vrc_is_in_solid(&ctx->env, vrc_upright_center(&body))) return false;
    set_capsule(ctx, &body);
    ctx->pose->crouched = true;
    return true;
}

static bool is_still_pinned(const vrc_walker_context *ctx)
{
    if (ctx->pose->crush_state != VRC_PINNED || !vrc_scene_mesh(ctx->env.local.scene, ctx->pose->crusher))
        return false;
    vrc_walker_scene crusher = {.scene = ctx->env.local.scene, .filter = ctx->env.local.filter};
    crusher.filter.only = ctx->pose->crusher;
    const vrc_upright_capsule body = posture_capsule(ctx, ctx->pose->crouched);
    return vrc_walker_scene_overlap(&crusher, &body, ctx->env.params->linear_slop, NULL);
}

void vrc_walker_depenetrate(vrc_walker_context *ctx)
{
    vrc_walker_pose *pose = ctx->pose;
    if (is_still_pinned(ctx)) return;

    /* The shortest path out of a crush may cross a wall, so the capsule only regrows as space opens. */
    if (pose->crush_state == VRC_SQUEEZED || pose->crush_state == VRC_PINNED) {
        vrc_walker_resolve_push(ctx, d3(0, 0, 0));
        return;
    }

    const vrc_upright_capsule body = posture_capsule(ctx, pose->crouched);
    pose->crush_state = VRC_FREE;
    if (try_slide_out(ctx, body) || try_crouch(ctx)) return;
    pose->ground_state = VRC_AIRBORNE;
    if (!try_escape(ctx, &body)) pose->crush_state = VRC_STUCK;
}

void vrc_walker_update_crouch(vrc_walker_context *ctx, bool crouch)
{
    vrc_walker_pose *pose = ctx->pose;
    if (crouch == pose->crouched) return;
    if (pose->crush_state != VRC_FREE) {
        pose->crouched |= crouch;
        return;
    }
    const vrc_upright_capsule body = posture_capsule(ctx, crouch);
    if (!crouch && !is_free(ctx, &body)) return;
    set_capsule(ctx, &body);
    pose->crouched = crouch;
}

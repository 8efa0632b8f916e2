/* Depenetration: the capsule moves, crouches or shrinks until it overlaps nothing.
 *
 * A crushed walker shrinks to fit the remaining space. It is therefore never forced through a floor or a
 * wall, and can still walk out.
 *
 * No slide here is longer than the radius of the capsule that it frees. That capsule then contains the whole
 * path of its axis, so the axis has crossed no surface. */
#include "motion/walker/can_stand.h"
#include "motion/walker/escape.h"
#include "motion/walker/solid_exit.h"

/* The capsule shrinks in this many levels, down to a sphere of this fraction of its radius. */
enum { SHRINK_LEVELS = 12 };
static const double MIN_RADIUS_FRACTION = 0.5;

/* A push moves the walker by at most this many times the mover's travel, plus this many radii. Beyond that it
 * shrinks, so a pinch does not shoot it out. The second term also limits how fast it regrows beside a wall.
 */
static const double MAX_PUSH_RATIO = 2, MAX_EXTRA_PUSH = 0.125;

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
static bool slide_out(const vrc_walker_context *ctx, vrc_upright_capsule *capsule, double max_distance)
{
    const vrc_slide slide = {*capsule, d3(0, 0, 0), max_distance, false, NULL};
    vrc_slide_result end;
    const bool is_found = vrc_slide_capsule(&ctx->env, &slide, &end);
    capsule->base = end.base;
    return is_found;
}

static bool try_fit(vrc_walker_context *ctx, vrc_upright_capsule capsule, double max_distance)
{
    if (!slide_out(ctx, &capsule, max_distance)) return false;
    set_capsule(ctx, &capsule);
    return true;
}

/* Steps up when the walker is pushed against a step. */
static bool try_stepping(vrc_walker_context *ctx, vrc_upright_capsule capsule, double max_distance)
{
    vrc_walker_pose *pose = ctx->pose;
    const vrc_ground_approach approach = {capsule.base.y, ctx->env.params->max_substep_distance,
                                          &pose->contact, d3(0, 0, 0)};
    const vrc_slide slide = {capsule, d3(0, 0, 0), max_distance, true, &approach};
    vrc_slide_result end;
    if (pose->ground_state != VRC_ON_GROUND || !vrc_slide_capsule(&ctx->env, &slide, &end) || !end.on_ground)
        return false;
    capsule.base = end.base;
    set_capsule(ctx, &capsule);
    pose->contact = vrc_ground_contact_from(ctx->env.params, &end.ground);
    return true;
}

/* Tries a shorter capsule, a thinner one, and one that is both. */
static bool find_shrunk(const vrc_walker_context *ctx, double fraction, double max_distance,
                        vrc_upright_capsule *out)
{
    const double radius = ctx->env.params->radius, height = posture_height(ctx, ctx->pose->crouched);
    const double min_radius = MIN_RADIUS_FRACTION * radius,
                 thin = min_radius + fraction * (radius - min_radius);
    const double low = 2 * min_radius + fraction * (height - 2 * min_radius);
    const double sizes[][2] = {{radius, low}, {thin, height}, {thin, low}};
    for (int i = low < 2 * radius; i < 3; i++) {
        vrc_upright_capsule capsule = capsule_of_size(ctx, sizes[i][0], sizes[i][1]);
        if (!slide_out(ctx, &capsule, double_min(max_distance, min_radius))) continue;
        *out = capsule;
        return true;
    }
    return false;
}

/* Finds the largest level that fits, by bisection. */
static bool try_shrink(vrc_walker_context *ctx, double max_distance)
{
    vrc_upright_capsule largest = ctx->pose->capsule;
    int fits = -1, too_large = SHRINK_LEVELS;
    while (too_large - fits > 1) {
        const int level = (fits + too_large) / 2;
        if (find_shrunk(ctx, (double)level / SHRINK_LEVELS, max_distance, &largest))
            fits = level;
        else
            too_large = level;
    }
    set_capsule(ctx, &largest);
    return fits >= 0;
}

/* A capsule that no push can free leaves the overlap at once. That is a relocation, and gives no velocity. */
static bool try_slipping_out(vrc_walker_context *ctx, const vrc_upright_capsule *capsule)
{
    if (capsule->radius < MIN_RADIUS_FRACTION * ctx->env.params->radius ||
        !try_fit(ctx, *capsule, capsule->radius))
        return false;
    ctx->escape = d3_add(ctx->escape, d3_sub(ctx->pose->capsule.base, capsule->base));
    return true;
}

void vrc_walker_resolve_push(vrc_walker_context *ctx, dvec3 motion, double travel)
{
    vrc_walker_pose *pose = ctx->pose;
    const vrc_upright_capsule before = pose->capsule, left_behind = posture_capsule(ctx, pose->crouched);
    pose->capsule.base = d3_add(pose->capsule.base, motion);
    pose->contact.point = d3_add(pose->contact.point, motion);

    const vrc_upright_capsule carried = posture_capsule(ctx, pose->crouched);
    const bool may_step = pose->crush_state == VRC_FREE;
    pose->crush_state = VRC_FREE;
    const double max_push =
        double_min(MAX_PUSH_RATIO * travel + MAX_EXTRA_PUSH * carried.radius, before.radius);
    if (try_fit(ctx, carried, max_push) || (may_step && try_stepping(ctx, carried, max_push)) ||
        try_fit(ctx, left_behind, max_push))
        return;
    pose->crush_state = VRC_SQUEEZED;
    if (try_shrink(ctx, max_push) || try_slipping_out(ctx, &before)) return;

    vrc_world_dtriangle crusher;
    set_capsule(ctx, &before);
    if (vrc_walker_scene_overlap(&ctx->env.local, &before, ctx->env.params->linear_slop, &crusher))
        pose->pusher = crusher.id.instance;
    pose->crush_state = VRC_PINNED;
}

/* The closest free position may be deeper inside a wall. Only a long slide is checked for that, so that a
 * walker can start in a small room that is wound like a solid. */
static bool try_slide_out(vrc_walker_context *ctx, vrc_upright_capsule body)
{
    if (!slide_out(ctx, &body, body.radius)) return false;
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
    if (!slide_out(ctx, &body, body.radius)) return false;
    vrc_upright_capsule lowered = body;
    lowered.base.y -= body.height / 2;
    if (is_free(ctx, &lowered) || vrc_is_in_solid(&ctx->env, vrc_upright_center(&body))) return false;
    set_capsule(ctx, &body);
    ctx->pose->crouched = true;
    return true;
}

/* Whether a surface is close to the base. If none is, the walker may have sunk into a floor. */
static bool has_floor(const vrc_walker_context *ctx, const vrc_upright_capsule *body)
{
    const vrc_upright_capsule probe = {d3_sub(body->base, d3(0, body->radius, 0)), body->radius / 32,
                                       2 * body->radius};
    return !is_free(ctx, &probe);
}

/* Shrinking keeps the base, so the base must be known to be outside the floor and outside any solid. */
static bool may_shrink(const vrc_walker_context *ctx, const vrc_upright_capsule *body, bool is_on_floor)
{
    const vrc_upright_capsule axis = vrc_upright_expanded(body, ctx->env.params->skin - body->radius);
    return (is_on_floor || is_free(ctx, &axis)) && !vrc_is_in_solid(&ctx->env, vrc_upright_center(body));
}

static bool is_still_pinned(const vrc_walker_context *ctx)
{
    if (ctx->pose->crush_state != VRC_PINNED || !vrc_scene_mesh(ctx->env.local.scene, ctx->pose->pusher))
        return false;
    const vrc_walker_scene *local = &ctx->env.local;
    vrc_walker_scene crusher = {
        .scene = local->scene, .filter = local->filter, .frame = local->frame, .origin = local->origin};
    crusher.filter.only = ctx->pose->pusher;
    const vrc_upright_capsule body = posture_capsule(ctx, ctx->pose->crouched);
    return vrc_walker_scene_overlap(&crusher, &body, ctx->env.params->linear_slop, NULL);
}

static void escape_to(vrc_walker_context *ctx, const vrc_upright_capsule *body)
{
    vrc_walker_pose *pose = ctx->pose;
    if (pose->ground_state != VRC_AIRBORNE) pose->vertical_speed = 0;
    pose->ground_state = VRC_AIRBORNE;
    pose->crush_state = VRC_FREE;
    ctx->escape = d3_add(ctx->escape, d3_sub(body->base, pose->capsule.base));
    set_capsule(ctx, body);
}

bool vrc_walker_leave_solid(vrc_walker_context *ctx)
{
    vrc_walker_pose *pose = ctx->pose;
    const vrc_walker_scene *local = &ctx->env.local;
    vrc_instance solid;
    const vrc_vec3 center = vrc_round_to_world(local->frame, vrc_upright_center(&pose->capsule));
    if (!vrc_find_solid_at(local->scene, &local->filter, center, &solid)) return false;
    if (pose->crush_state == VRC_PINNED && vrc_same_instance(solid, pose->pusher)) return true;

    vrc_upright_capsule body = pose->capsule;
    if (vrc_find_solid_exit(&ctx->env, solid, &body)) {
        escape_to(ctx, &body);
        vrc_walker_resolve_push(ctx, d3(0, 0, 0), 0);
    } else {
        pose->crush_state = VRC_STUCK;
    }
    return true;
}

void vrc_walker_depenetrate(vrc_walker_context *ctx)
{
    vrc_walker_pose *pose = ctx->pose;
    if (is_still_pinned(ctx)) return;

    /* The shortest path out of a crush may cross a wall, so the capsule only regrows as space opens. */
    if (pose->crush_state == VRC_SQUEEZED || pose->crush_state == VRC_PINNED) {
        vrc_walker_resolve_push(ctx, d3(0, 0, 0), 0);
        return;
    }

    vrc_upright_capsule body = posture_capsule(ctx, pose->crouched);
    pose->crush_state = VRC_FREE;
    if (try_slide_out(ctx, body) || try_crouch(ctx)) return;
    const bool is_on_floor = pose->ground_state != VRC_AIRBORNE || has_floor(ctx, &body);
    if (vrc_find_escape(&ctx->env, &body, is_on_floor, &body.base)) {
        escape_to(ctx, &body);
        return;
    }
    pose->crush_state =
        may_shrink(ctx, &body, is_on_floor) && try_shrink(ctx, body.radius) ? VRC_SQUEEZED : VRC_STUCK;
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
    if (!crouch &&
        (!is_free(ctx, &body) || (ctx->env.neighbours && vrc_neighbours_overlap(&ctx->env, &body, NULL))))
        return;
    set_capsule(ctx, &body);
    pose->crouched = crouch;
}

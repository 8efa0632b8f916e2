/* Walking, jumping, falling and flying. A step is divided into substeps of at most max_substep_distance. Each
 * substep moves horizontally and then, in the air, vertically. */
#include "motion/walker/flush_ground.h"
#include "motion/walker/walker_internal.h"
#include "motion/walker/wedge.h"

static const double MAX_SUBSTEP_TIME = 1.0 / 30;
enum { MAX_SUBSTEPS = 10000, MAX_VERTICAL_MOVES = 40000 };

/* A ceiling ends a jump if it allows less than this fraction of a move. Other walkers break a fall likewise.
 */
static const double MIN_RISE = 0.6;

/* Fractions of a substep's move: the least progress along a groove, and the move towards its end. */
static const double MIN_PROGRESS = 1.0 / 256, GROOVE_END = 1.0 / 8;

/* Where a whole substep fails on rough ground, this fraction of it may find the way. */
static const double RETRY_FRACTION = 0.25;

/* A walker that moves less than this fraction of its parting move is wedged. */
static const double MIN_PARTING = 0.125;

/* A trial fall ends after this many vertical moves, or this many radii of height. */
enum { MAX_TRIAL_MOVES = 24 };
static const double MAX_TRIAL_DROP = 1.5;

typedef struct move_context {
    vrc_walker_context *ctx;
    dvec3 desired_velocity; /* Horizontal, in this substep. It includes the launch velocity. */
    int moves_left;         /* Vertical moves. Bounds the work of an extremely fast fall along a wall. */
    bool is_blocked;        /* A substep could not walk, so the rest of the step cannot either. */
    bool is_flying;
    double flying_speed; /* The upward speed of this substep. Set in flight. */
} move_context;

static dvec3 horizontal(dvec3 v) { return d3(v.x, 0, v.z); }

void vrc_walker_prefetch(const vrc_walker_context *ctx, dvec3 velocity)
{
    const vrc_walker_params *params = ctx->env.params;
    const vrc_upright_capsule *capsule = &ctx->pose->capsule;
    const double below = params->step_height / 2, above = params->step_height + params->max_substep_distance;
    const vrc_upright_capsule needed = {d3(capsule->base.x, capsule->base.y - below, capsule->base.z),
                                        capsule->radius + params->max_substep_distance,
                                        capsule->height + below + above};
    vrc_triangle_cache_prefetch(ctx->cache, ctx->env.local.frame, &needed, horizontal(velocity));
}

static void find_neighbours(const vrc_walker_context *ctx)
{
    if (ctx->env.neighbours)
        vrc_find_neighbours(&ctx->env, &ctx->pose->capsule, ctx->pose->ground_state == VRC_AIRBORNE);
}

static bool slide_by(const move_context *m, dvec3 motion, bool is_horizontal,
                     const vrc_ground_approach *approach, vrc_slide_result *end)
{
    const vrc_slide slide = {m->ctx->pose->capsule, motion, VRC_MAX_DETOUR * d3_length(motion), is_horizontal,
                             approach};
    return vrc_slide_capsule(&m->ctx->env, &slide, end);
}

static void record_contacts(const move_context *m, const vrc_slide_result *end)
{
    if (end->touch_count && m->ctx->contacts)
        vrc_contact_list_add(m->ctx->contacts, &m->ctx->pose->capsule, end);
}

/* Ends a horizontal move. */
static void press_on_walls(const move_context *m, const vrc_slide_result *end)
{
    if (end->touch_count == 0) return;
    record_contacts(m, end);
    vrc_walker_clip_launch(m->ctx, end);
}

static double upward_speed(const move_context *m)
{
    return m->is_flying ? m->flying_speed : m->ctx->pose->vertical_speed;
}

static void set_grounded(const move_context *m, vrc_ground_state ground_state, vrc_ground_contact contact)
{
    vrc_walker_pose *pose = m->ctx->pose;
    if (pose->ground_state == VRC_AIRBORNE) {
        const bool is_new = !vrc_same_instance(contact.id.instance, pose->contact.id.instance);
        const double speed = -upward_speed(m) - (is_new ? pose->inherited_velocity.y : 0);
        pose->landing_speed =
            float_max((float)double_min(speed, VRC_WALKER_MAX_COORDINATE), pose->landing_speed);
        pose->vertical_speed = double_min(pose->vertical_speed + pose->inherited_velocity.y, 0);
        if (is_new) pose->inherited_velocity = d3(0, 0, 0);
    }
    pose->ground_state = ground_state;
    pose->contact = contact;
}

static void stand_on(const move_context *m, const vrc_drop_hit *ground)
{
    vrc_ground_contact contact = vrc_ground_contact_from(m->ctx->env.params, ground);
    if (ground->may_be_flush)
        contact.id = vrc_smallest_flush_ground(&m->ctx->env, &m->ctx->pose->capsule, ground);
    set_grounded(m, VRC_ON_GROUND, contact);
}

static vrc_wedge wedge_at(const move_context *m, dvec3 base)
{
    vrc_upright_capsule capsule = m->ctx->pose->capsule;
    capsule.base = base;
    return vrc_test_wedge(&m->ctx->env, &capsule);
}

/* Puts the walker at `base` if a wedge supports it there. */
static bool try_wedge(const move_context *m, dvec3 base)
{
    const vrc_wedge wedge = wedge_at(m, base);
    if (!wedge.supports) return false;
    m->ctx->pose->capsule.base = base;
    set_grounded(m, VRC_WEDGED, (vrc_ground_contact){base, d3(0, 1, 0), wedge.side});
    return true;
}

static double horizontal_error(const move_context *m, dvec3 delta, const vrc_slide_result *end)
{
    return d3_length(horizontal(d3_sub(end->base, d3_add(m->ctx->pose->capsule.base, delta))));
}

/* On rough ground, a slide that follows the ground can fail. A horizontal one may get further. */
static void try_horizontal_move(const move_context *m, dvec3 delta, const vrc_ground_approach *approach,
                                vrc_slide_result *best)
{
    vrc_slide_result end;
    slide_by(m, delta, true, NULL, &end);
    if (horizontal_error(m, delta, &end) > horizontal_error(m, delta, best) - d3_length(delta) / 8) return;
    vrc_slide down = {m->ctx->pose->capsule, d3(0, 0, 0), 0, true, approach};
    down.capsule.base = end.base;
    vrc_slide_capsule(&m->ctx->env, &down, best);
}

/* Such a move may lose what the walker gained towards the wall. */
static bool rises_beside_overhang(const vrc_slide_result *end, dvec3 moved)
{
    return end->is_under_overhang && end->converged && moved.y > 0;
}

/* A step down from an edge can end behind the start. The next substep would then step up again. */
static bool moves_backwards(const move_context *m, dvec3 delta, const vrc_slide_result *end)
{
    const dvec3 moved = d3_sub(end->base, m->ctx->pose->capsule.base);
    if (rises_beside_overhang(end, moved)) return false;
    return d3_dot(moved, delta) < -m->ctx->env.params->linear_slop * d3_length(delta);
}

/* Whether the walker still has the ground or the wedge that it stands on. */
static bool is_supported(const move_context *m)
{
    const vrc_walker_pose *pose = m->ctx->pose;
    if (pose->ground_state == VRC_WEDGED) return wedge_at(m, pose->capsule.base).supports;
    const vrc_upright_capsule point = {pose->contact.point, 0, 0};
    const vrc_upright_capsule around = vrc_upright_expanded(&point, m->ctx->env.params->skin);
    return vrc_walker_scene_overlap(&m->ctx->env.local, &around, 0, NULL);
}

static bool slides_back(const move_context *m, dvec3 base);

typedef enum walk_result {
    WALK_MOVED,
    WALK_BLOCKED,
    WALK_FAILED /* The slide found no position. A shorter move might. */
} walk_result;

static walk_result try_walk(const move_context *m, dvec3 delta)
{
    vrc_walker_pose *pose = m->ctx->pose;
    const vrc_ground_approach approach = {pose->capsule.base.y, d3_length(delta), &pose->contact, delta};
    vrc_slide_result end;
    const bool is_found = slide_by(m, delta, true, &approach, &end);
    if (!end.converged || moves_backwards(m, delta, &end)) try_horizontal_move(m, delta, &approach, &end);
    press_on_walls(m, &end);
    const dvec3 moved = d3_sub(end.base, pose->capsule.base);
    if (moves_backwards(m, delta, &end) || (!is_found && d3_length(moved) == 0)) return WALK_FAILED;

    /* Backward moves within the tolerance would add up, until a forward move undid them. */
    const bool is_creep = end.obstructed && !rises_beside_overhang(&end, moved) && d3_dot(moved, delta) < 0 &&
                          fabs(moved.y) < vrc_seam_height(m->ctx->env.params);
    if (is_creep && end.on_ground) stand_on(m, &end.ground);
    if (is_creep && (end.on_ground || is_supported(m))) return WALK_BLOCKED;
    if (end.on_ground) {
        pose->capsule.base = end.base;
        const double slope = d3_length(delta) * m->ctx->env.params->slope_tan;
        if (end.ground.on_edge || fabs(moved.y) > slope) pose->eye_lag -= moved.y;
        stand_on(m, &end.ground);
    } else if (pose->ground_state != VRC_WEDGED || !try_wedge(m, end.base)) {
        if (slides_back(m, end.base)) return WALK_BLOCKED;
        pose->capsule.base = end.base;
        vrc_walker_leave_ground(pose, 0);
    }
    const bool is_held =
        end.on_ground && end.obstructed && d3_length(moved) < m->ctx->env.params->linear_slop;
    return is_held ? WALK_BLOCKED : WALK_MOVED;
}

/* The walker's own velocity can wedge it between a wall and a neighbour to which it must give way. It then
 * parts from that neighbour without it. */
static walk_result give_way(const move_context *m, dvec3 start, double time, walk_result result)
{
    const vrc_walker_context *ctx = m->ctx;
    const dvec3 moved = horizontal(d3_sub(ctx->pose->capsule.base, start));
    const dvec3 away = vrc_clamp_to_substep(
        ctx->env.params, d3_scale(vrc_part_from_neighbours(ctx->env.neighbours, d3(0, 0, 0), time), time));
    if (ctx->pose->ground_state == VRC_AIRBORNE ||
        d3_dot(moved, moved) >= MIN_PARTING * MIN_PARTING * d3_dot(away, away))
        return result;
    return try_walk(m, away) == WALK_MOVED ? WALK_MOVED : result;
}

static void walk(move_context *m, dvec3 delta, double time)
{
    const dvec3 start = m->ctx->pose->capsule.base;
    walk_result result = try_walk(m, delta);
    if (result == WALK_FAILED && d3_length(delta) > 0) result = try_walk(m, d3_scale(delta, RETRY_FRACTION));
    if (m->ctx->env.neighbours) result = give_way(m, start, time, result);
    if (result == WALK_MOVED) return;
    m->is_blocked = d3_length(m->ctx->pose->launch_velocity) == 0;
    m->ctx->pose->launch_velocity = d3(0, 0, 0);
}

/* A wedge may be a groove with a walkable slope, although each side alone would block the move. The walker
 * follows the groove unless a step onto ground gets closer to the target. */
static bool follow_groove(const move_context *m, dvec3 delta)
{
    const vrc_walker_pose *pose = m->ctx->pose;
    dvec3 along;
    if (!vrc_find_groove(&m->ctx->env, &pose->capsule, delta, &along)) return false;

    const vrc_ground_approach approach = {pose->capsule.base.y, d3_length(delta), &pose->contact, delta};
    vrc_slide_result followed, stepped;
    slide_by(m, along, false, NULL, &followed);
    slide_by(m, delta, true, &approach, &stepped);
    if (stepped.on_ground && horizontal_error(m, delta, &stepped) < horizontal_error(m, delta, &followed))
        return false;
    if (d3_dot(d3_sub(followed.base, pose->capsule.base), delta) < MIN_PROGRESS * d3_dot(delta, delta))
        return false;
    if (try_wedge(m, followed.base)) return true;

    /* The groove ends within this move. Ground may be reachable from closer to its end. */
    slide_by(m, d3_scale(along, GROOVE_END), false, NULL, &followed);
    try_wedge(m, followed.base);
    return false;
}

static void move_in_air(const move_context *m, dvec3 delta)
{
    if (d3_length(delta) == 0) return;
    vrc_walker_pose *pose = m->ctx->pose;
    const vrc_ground_approach approach = {pose->capsule.base.y, d3_length(delta), NULL, delta};
    vrc_slide_result end;
    slide_by(m, delta, true, &approach, &end);
    press_on_walls(m, &end);
    pose->capsule.base = end.base;
    if (end.on_ground && upward_speed(m) <= 0) stand_on(m, &end.ground);
}

/* move_up() and move_down() return whether the vertical move continues. */
static bool move_up(const move_context *m, double height)
{
    vrc_walker_pose *pose = m->ctx->pose;
    vrc_slide_result end;
    slide_by(m, d3(0, height, 0), false, NULL, &end);
    record_contacts(m, &end);
    const bool is_stopped = end.obstructed && end.base.y - pose->capsule.base.y < MIN_RISE * height;
    pose->capsule.base = end.base;
    if (is_stopped) pose->vertical_speed = double_min(pose->vertical_speed, 0);
    return !is_stopped;
}

static bool touches_neighbour(const move_context *m, const vrc_slide_result *end)
{
    for (int i = 0; m->ctx->env.neighbours && i < end->touch_count; i++)
        if (vrc_scene_character(m->ctx->env.local.scene, end->touches[i].triangle.id.instance)) return true;
    return false;
}

static bool move_down(const move_context *m, double depth)
{
    vrc_walker_pose *pose = m->ctx->pose;
    const vrc_ground_approach approach = {pose->capsule.base.y, 0, NULL, m->desired_velocity};
    vrc_slide_result end;
    slide_by(m, d3(0, -depth, 0), false, &approach, &end);
    record_contacts(m, &end);
    const double drop = pose->capsule.base.y - end.base.y;
    pose->capsule.base = end.base;
    if (end.on_ground) stand_on(m, &end.ground);
    if (end.on_ground || (end.obstructed && try_wedge(m, end.base))) return false;
    if (drop >= MIN_RISE * depth || !touches_neighbour(m, &end)) return true;

    /* Other walkers are no ground, but they break a fall, so that the walker is not thrown off them. */
    pose->vertical_speed = double_max(pose->vertical_speed, -vrc_parting_speed(m->ctx->env.params));
    return false;
}

/* Skips part of a long vertical move if the volume that it covers is empty. Returns the remainder. */
static double skip_free_space(const move_context *m, double delta)
{
    const vrc_walker_env *env = &m->ctx->env;
    vrc_upright_capsule *capsule = &m->ctx->pose->capsule;
    double part = delta;
    while (fabs(part) > 2 * env->params->max_substep_distance) {
        vrc_upright_capsule swept = {capsule->base, capsule->radius, capsule->height + fabs(part)};
        swept.base.y += double_min(part, 0);
        if (!vrc_walker_scene_overlap(&env->local, &swept, env->params->linear_slop, NULL) &&
            !(env->neighbours && vrc_has_neighbour_in(env, &swept))) {
            capsule->base.y += part;
            return delta - part;
        }
        part /= 4;
    }
    return delta;
}

static void move_vertically(move_context *m, double delta)
{
    const vrc_walker_params *params = m->ctx->env.params;
    vrc_walker_pose *pose = m->ctx->pose;
    delta = double_clamp(delta, -VRC_WALKER_MAX_COORDINATE - pose->capsule.base.y,
                         VRC_WALKER_MAX_COORDINATE - pose->capsule.base.y);
    while (m->moves_left-- > 0) {
        delta = skip_free_space(m, delta);
        const double part = double_clamp(delta, -params->max_substep_distance, params->max_substep_distance);
        vrc_walker_prefetch(m->ctx, m->desired_velocity);
        find_neighbours(m->ctx);
        const bool continues = part > 0 ? move_up(m, part) : move_down(m, -part);
        delta -= part;
        if (!continues || delta == 0) return;
    }
}

static void fall(move_context *m, double time)
{
    vrc_walker_pose *pose = m->ctx->pose;
    const double gravity = m->ctx->env.params->gravity, start = pose->capsule.base.y,
                 speed = pose->vertical_speed;
    const float earlier = pose->landing_speed;
    pose->vertical_speed -= gravity * time;
    move_vertically(m, (speed - gravity * time / 2) * time);
    if (pose->landing_speed == earlier) return;

    /* It landed before it had gained the speed of the whole time. */
    const double reached = sqrt(double_max(speed * speed + 2 * gravity * (start - pose->capsule.base.y), 0));
    pose->landing_speed =
        float_max((float)(pose->landing_speed - double_max(gravity * time - speed - reached, 0)), earlier);
}

/* Whether a walker that leaves its ground for `base` would slide down a steep surface, and land no further on
 * than it is now. It would then climb and slide again without end. This tries the fall on a copy. */
static bool slides_back(const move_context *m, dvec3 base)
{
    const vrc_walker_params *params = m->ctx->env.params;
    const dvec3 start = m->ctx->pose->capsule.base, heading = d3_unit_or(m->desired_velocity, d3(0, 0, 0));
    const dvec3 delta = vrc_clamp_to_substep(params, d3_scale(m->desired_velocity, MAX_SUBSTEP_TIME));
    if (d3_length(delta) == 0 || m->is_flying) return false;

    vrc_walker_pose pose = *m->ctx->pose;
    vrc_walker_context ctx = *m->ctx;
    move_context trial = {&ctx, m->desired_velocity, .moves_left = MAX_TRIAL_MOVES};
    ctx.pose = &pose;
    ctx.contacts = NULL;
    ctx.env.neighbours = NULL;
    ctx.env.local.origin.capsule = &pose.capsule;
    pose.capsule.base = base;
    vrc_walker_leave_ground(&pose, 0);
    while (trial.moves_left > 0) {
        fall(&trial, MAX_SUBSTEP_TIME);
        if (pose.ground_state == VRC_AIRBORNE) move_in_air(&trial, delta);
        const dvec3 moved = d3_sub(pose.capsule.base, start);
        const double progress = d3_dot(moved, heading);
        if (progress > params->radius || -moved.y > MAX_TRIAL_DROP * params->radius) return false;
        if (pose.ground_state != VRC_AIRBORNE) return progress <= vrc_seam_height(params) && is_supported(m);
    }
    return false;
}

static bool ground_rises(const move_context *m, dvec3 delta)
{
    const vrc_walker_pose *pose = m->ctx->pose;
    const vrc_ground_approach approach = {pose->capsule.base.y, d3_length(delta), &pose->contact, delta};
    vrc_slide_result end;
    slide_by(m, delta, true, &approach, &end);
    return end.on_ground && end.base.y > pose->capsule.base.y + m->ctx->env.params->linear_slop;
}

/* A flying walker walks only while it presses on the ground, or flies level into ground that rises. */
static void substep(move_context *m, dvec3 input_velocity, double time)
{
    vrc_walker_pose *pose = m->ctx->pose;
    dvec3 velocity = input_velocity;
    if (m->is_flying || pose->launch_velocity.x != 0 || pose->launch_velocity.z != 0)
        velocity = d3_add(velocity, vrc_walker_brake(m->ctx, m->is_flying, time));
    find_neighbours(m->ctx);
    if (m->ctx->env.neighbours) velocity = vrc_part_from_neighbours(m->ctx->env.neighbours, velocity, time);
    m->desired_velocity = horizontal(velocity);
    m->flying_speed = velocity.y;
    const dvec3 delta = vrc_clamp_to_substep(m->ctx->env.params, d3_scale(m->desired_velocity, time));

    vrc_walker_prefetch(m->ctx, m->desired_velocity);
    if (m->is_flying && pose->ground_state != VRC_AIRBORNE &&
        (velocity.y > 0 || (velocity.y == 0 && !ground_rises(m, delta))))
        vrc_walker_leave_ground(pose, 0);
    if (pose->ground_state == VRC_AIRBORNE)
        move_in_air(m, delta);
    else if (!m->is_blocked && (pose->ground_state == VRC_ON_GROUND || !follow_groove(m, delta)))
        walk(m, delta, time);
    if (pose->ground_state == VRC_AIRBORNE && m->is_flying)
        move_vertically(m, velocity.y * time);
    else if (pose->ground_state == VRC_AIRBORNE)
        fall(m, time);
    vrc_walker_smooth_eye(m->ctx, time);
}

void vrc_walker_move(vrc_walker_context *ctx, const vrc_walker_input *input, double dt)
{
    vrc_walker_pose *pose = ctx->pose;
    move_context m = {ctx, .moves_left = MAX_VERTICAL_MOVES,
                      .is_flying = input->flags & VRC_WALKER_INPUT_FLY};
    if (input->jump_speed > 0 && pose->ground_state != VRC_AIRBORNE)
        vrc_walker_leave_ground(pose, input->jump_speed);

    const dvec3 velocity = vrc_read_velocity(ctx->env.local.frame, input->velocity);
    double speed = d3_length(m.is_flying ? velocity : horizontal(velocity));
    if (pose->launch_velocity.x != 0 || pose->launch_velocity.z != 0)
        speed += d3_length(pose->launch_velocity);
    if (ctx->env.neighbours) speed += ctx->env.neighbours->parting_speed;
    const double needed =
        double_max(speed * dt / ctx->env.params->max_substep_distance, dt / MAX_SUBSTEP_TIME);
    const int substeps = (int)double_min(needed + 1, MAX_SUBSTEPS);
    for (int i = 0; i < substeps; i++) substep(&m, velocity, dt / substeps);
}

/* Advancing a system in fixed substeps, by Verlet integration with the velocity kept explicitly. */
#include "math/trig.h"
#include "math/vec3.h"
#include "motion/body/broad_phase.h"
#include "motion/body/ride.h"
#include "motion/body/scene_collision.h"
#include "scene/edits.h"

#include <string.h>

enum {
    MAX_SWEEP_ITERATIONS = 6,
    MAX_CRAMPED_SWEEP_ITERATIONS = 3,
    SORT_INTERVAL = 64,      /* Substeps between sorts of bodies that move. */
    MAX_MOVER_SUBSTEPS = 24, /* The most that movers can raise a call's substeps to. */
    EXACT_SECONDS = 2        /* For which calls are simulated to their exact end after a mover came near. */
};

/* Near movers, less time than this, in substeps, is left for the next call. So short a substep would turn
 * the solver's errors into large velocities. */
static const double MIN_SPAN = 0.5;

static void apply_callback(vrc_body *body, double time)
{
    vrc_vec3 *forces = body->callback_forces;
    memset(forces, 0, body->count.particles * sizeof *forces);
    body->options.force(body->options.user, body, time, forces);
    for (size_t i = 0; i < body->count.particles; i++) {
        vrc_particle *p = &body->particles[i];
        if (v3_is_within(forces[i], VRC_BODY_MAX_FORCE))
            p->velocity =
                d3_add_scaled(p->velocity, d3_from(forces[i]), p->inverse_mass * body->system->substep_time);
    }
}

/* Applies the pending impulse, and the impulse of the caller's forces over one substep. */
static void apply_forces(vrc_body *body)
{
    const double force_time = body->system->force_time;
    for (size_t i = 0; i < body->count.particles; i++) {
        vrc_particle *p = &body->particles[i];
        vrc_particle_extra *extra = &body->extras[i];
        p->velocity = d3_add_scaled(
            p->velocity, d3_add_scaled(extra->pending_impulse, extra->force, force_time), p->inverse_mass);
        extra->pending_impulse = d3(0, 0, 0);
    }
}

VRC_INLINE dvec3 clamped(dvec3 v, double limit)
{
    return VRC_UNLIKELY(!(d3_dot(v, v) <= limit * limit)) ? d3_clamp_components(v, limit) : v;
}

void vrc_body_predict(vrc_body *body)
{
    const vrc_body_system *system = body->system;
    const double substep_time = system->substep_time, drag = body->constants.drag * substep_time;
    if (drag != body->substep_drag) body->damping = vrc_exp(-drag), body->substep_drag = drag;
    const double damping = body->damping;
    const dvec3 fall = d3_scale(body->constants.gravity, substep_time);
    if (body->has_forces) apply_forces(body);
    daabb bounds = {body->particles->start, body->particles->start};
    for (size_t i = 0; i < body->count.particles; i++) {
        vrc_particle *p = &body->particles[i];
        if (p->inverse_mass > 0) {
            p->velocity = clamped(d3_add_scaled(fall, p->velocity, damping), VRC_BODY_MAX_SPEED);
            p->position =
                clamped(d3_add_scaled(p->start, p->velocity, substep_time), VRC_BODY_MAX_COORDINATE);
        } else {
            const double substeps_left = system->substeps_in_call - system->substep_in_call;
            p->position = d3_add_scaled(p->start, d3_sub(body->extras[i].pin, p->start), 1 / substeps_left);
        }
        vrc_bounds_add(&bounds, p);
    }
    body->bounds = bounds;
    body->has_tree = false;
    vrc_ride_carry(body);
}

/* Solves, sweeps the result, and solves again with the contacts that the sweeps have added. */
static void move_island(vrc_body *root)
{
    bool was_crushed = true, is_cramped = true, may_be_crushed = false, is_correcting = false;
    for (vrc_body *body = root; body; body = body->next_in_island) {
        vrc_body_update_contacts(body);
        may_be_crushed |= body->has_movers || body->is_crushed || body->is_separating || body->is_strained;
        is_correcting |= body->may_violate_constraints;
        was_crushed &= body->is_crushed;
        is_cramped &= body->cramped_substeps > 0;
    }
    const int max_sweeps = is_cramped ? MAX_CRAMPED_SWEEP_ITERATIONS : MAX_SWEEP_ITERATIONS;
    bool has_hit = true, is_strained = false, has_converged = !was_crushed;
    for (int iteration = 0; has_hit && iteration <= max_sweeps; iteration++) {
        has_converged = vrc_solve_island(root, has_converged);
        may_be_crushed |= !has_converged;
        is_strained = (may_be_crushed && !is_correcting && vrc_island_limit_travel(root, has_converged)) ||
                      !has_converged;
        if (iteration == max_sweeps) break;
        has_hit = false;
        for (vrc_body *body = root; body; body = body->next_in_island) has_hit |= vrc_body_sweep(body);
    }
    for (vrc_body *body = root; body; body = body->next_in_island) {
        if (has_hit) vrc_body_clamp_motion(body);
        if (vrc_body_must_be_confined(body))
            vrc_body_confine(body);
        else
            body->is_confined = false;
        if (body->cramped_substeps && !body->is_confined) body->cramped_substeps--;
        body->is_strained = is_strained || has_hit;
    }
    if (may_be_crushed || is_correcting) vrc_island_find_crushed(root);
}

/* Derives velocities from the displacements. The substep that corrects a pose set by the caller keeps the old
 * velocities, because the correction would throw the body. */
static void finish_island(vrc_body *root)
{
    const double rate = 1 / root->system->substep_time;
    if (root->system->exact_substeps) vrc_island_find_platform(root);
    bool is_correcting = false;
    for (const vrc_body *body = root; body; body = body->next_in_island)
        is_correcting |= body->may_violate_constraints;
    const double share = root->system->exact_substeps ? vrc_island_true_push(root) : 1;
    for (vrc_body *body = root; body; body = body->next_in_island) {
        const bool is_plain = !is_correcting && !body->has_carry && share == 1;
        for (vrc_particle *p = body->particles, *end = p + body->count.particles; p < end; p++) {
            if (is_plain || p->inverse_mass == 0)
                p->velocity = d3_scale(vrc_particle_motion(p), rate);
            else if (!is_correcting && body->has_carry)
                p->velocity = vrc_ride_velocity(body, p);
            else if (!is_correcting)
                p->velocity =
                    d3_add_scaled(d3_scale(p->velocity, 1 - share), vrc_particle_motion(p), share * rate);
            p->start = p->position;
        }
        body->is_separating = body->overlaps_body;
        body->may_violate_constraints = body->overlaps_body = false;
    }
    vrc_island_consider_sleep(root);
}

static void take_substep(vrc_body_system *system, double time)
{
    vrc_body **bodies = system->bodies;
    if (system->substeps % SORT_INTERVAL == 0 && system->settled_count < system->body_count)
        vrc_sort_bodies(system);
    for (size_t i = 0; i < system->body_count; i++)
        if (bodies[i]->options.force && !bodies[i]->is_asleep) apply_callback(bodies[i], time);
    for (size_t i = 0; i < system->body_count; i++)
        if (!bodies[i]->is_asleep) vrc_body_predict(bodies[i]);
    vrc_find_islands(system);
    for (size_t i = 0; i < system->body_count; i++) {
        if (bodies[i]->is_asleep || bodies[i]->island_root != bodies[i]) continue;
        move_island(bodies[i]);
        finish_island(bodies[i]);
    }
}

/* Opens the scenes of the bodies under a node of the tree that edits may have touched. One query rules out
 * a whole subtree. */
static void open_edited(vrc_body_system *system, size_t node)
{
    const vrc_bounds_tree *tree = &system->tree;
    const daabb bounds = tree->nodes[node];
    if (bounds.low.x > bounds.high.x) return;
    const vrc_aabb watched = vrc_padded_aabb(bounds, VRC_WATCH_DISTANCE);
    if (!vrc_scene_edited_in(system->scene, system->revision, &watched)) return;
    if (node >= tree->leaf_count) {
        vrc_body *body = system->bodies[node - tree->leaf_count];
        const vrc_aabb aabb = vrc_padded_aabb(bounds, 0);
        body->is_watching = true;
        if (vrc_scene_edited_in(system->scene, system->revision, &aabb)) vrc_body_open_scene(body);
    } else {
        open_edited(system, 2 * node);
        open_edited(system, 2 * node + 1);
    }
}

/* Brings the bodies up to the scene's edits. Returns the substeps that movers need, or -1 if none is near. */
static double open_scenes(vrc_body_system *system, const vrc_scene *scene, double dt)
{
    const bool is_same = scene == system->scene;
    system->scene = scene;
    if (scene && is_same && system->body_count) open_edited(system, 1);
    const bool trusts_scene = is_same && !system->checks_sleepers;
    system->checks_sleepers = false;
    double substeps = -1;
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = system->bodies[i];
        if (body->is_watching || body->clocks.count) vrc_body_watch_movers(body, dt);
        if (trusts_scene && body->is_asleep && body->support_hash && !body->is_open) continue;
        vrc_body_open_scene(body);
        vrc_body_leave_solids(body);
        if (body->is_newly_placed) vrc_body_depenetrate(body);
        if (body->is_asleep) vrc_body_check_sleep(body);
        if (!body->is_asleep && body->has_movers)
            substeps = double_max(substeps, vrc_body_substeps_for_movers(body));
    }
    return substeps;
}

/* Simulates `count` substeps of the system's clock. `span` is the caller's time, in substeps, since the last
 * call that took any. `count` is zero only near movers. Movers travel for just that time, so near them it is
 * divided evenly. Fixed substeps would make their speed jump from call to call. */
static void take_substeps(vrc_body_system *system, const vrc_scene *scene, uint32_t count, double span)
{
    system->substeps_in_call = count;
    system->substep_time = system->force_time = 1.0 / system->rate;
    const double for_movers = open_scenes(system, scene, span / system->rate);
    if (for_movers >= 0) system->exact_substeps = count + EXACT_SECONDS * system->rate;
    if (system->exact_substeps > count) {
        system->exact_substeps -= count;
        system->substeps_in_call =
            (uint32_t)double_max(double_max(span + 0.5, 1), double_min(ceil(for_movers), MAX_MOVER_SUBSTEPS));
        system->substep_time *= double_max(span, MIN_SPAN) / system->substeps_in_call;
        system->force_time *= (double)count / system->substeps_in_call;
    } else {
        system->exact_substeps = 0;
    }

    vrc_body **bodies = system->bodies;

    const uint64_t first = system->substeps;
    for (uint32_t i = 0; i < system->substeps_in_call; i++) {
        const double done = (double)i * count / system->substeps_in_call;
        system->substep_in_call = i;
        system->substeps = first + (uint64_t)done;
        take_substep(system, ((double)first + done) / system->rate);
    }
    system->substeps = first + count;
    for (size_t i = 0; i < system->body_count; i++)
        if (bodies[i]->is_open) vrc_body_close_scene(bodies[i]);
    system->revision = vrc_scene_revision(scene);
}

static void count_platform_moves(vrc_body_system *system, const vrc_scene *scene, double dt)
{
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = system->bodies[i];
        if (!body->ride.clock.last_moves) continue;
        if (scene == system->scene && !body->is_asleep)
            vrc_ride_count_moves(body, dt);
        else
            body->ride = (vrc_ride){0};
    }
    system->call_revision = vrc_scene_revision(scene);
}

/* Adds the impulse of this call's forces, over a time given in substeps, to the pending impulse. */
static void add_pending_impulses(vrc_body_system *system, double substeps, bool is_last)
{
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = system->bodies[i];
        if (!body->has_forces) continue;
        bool is_pending = !is_last;
        for (vrc_particle_extra *extra = body->extras; extra < body->extras + body->count.particles;
             extra++) {
            extra->pending_impulse =
                d3_add_scaled(extra->pending_impulse, extra->force, substeps / system->rate);
            is_pending |= d3_dot(extra->pending_impulse, extra->pending_impulse) > 0;
            if (is_last) extra->force = d3(0, 0, 0);
        }
        body->has_forces = is_pending;
    }
}

vrc_status vrc_body_system_step(vrc_body_system *system, const vrc_scene *scene, float dt)
{
    if (!system || !(dt >= 0 && dt <= 60)) return VRC_ERROR_INVALID_ARGUMENT;
    /* A float such as 1.0f / 60 misses a whole number of substeps by its rounding error. */
    const double given = (double)dt * system->rate, whole = floor(given + 0.5);
    const double total = system->lag + (fabs(given - whole) <= given * FLT_EPSILON ? whole : given);
    const double span = total - system->revision_lag;
    const uint32_t count = system->exact_substeps && span < MIN_SPAN ? 0 : (uint32_t)(total + 1e-4);

    if (system->is_unsorted) vrc_sort_bodies(system);
    add_pending_impulses(system, -system->lag, false); /* They did not act before this call. */
    system->lag = total - count;
    if (dt > 0) count_platform_moves(system, scene, dt);
    if (count > 0 || (system->exact_substeps && span >= MIN_SPAN)) {
        take_substeps(system, scene, count, span);
        system->revision_lag = system->lag;
    }
    add_pending_impulses(system, system->lag, true);
    return VRC_OK;
}

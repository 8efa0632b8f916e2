/* Advancing a system in fixed substeps, by Verlet integration with the velocity kept explicitly. */
#include "math/vec3.h"
#include "motion/body/broad_phase.h"
#include "motion/body/scene_collision.h"

#include <string.h>

enum { MAX_SWEEP_ITERATIONS = 4 };

static void apply_callback(vrc_body *body)
{
    vrc_vec3 *forces = body->callback_forces;
    memset(forces, 0, body->count.particles * sizeof *forces);
    body->options.force(body->options.user, body, vrc_body_system_time(body->system), forces);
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
    const double substep_time = body->system->substep_time;
    for (size_t i = 0; i < body->count.particles; i++) {
        vrc_particle *p = &body->particles[i];
        vrc_particle_extra *extra = &body->extras[i];
        p->velocity = d3_add_scaled(
            p->velocity, d3_add_scaled(extra->pending_impulse, extra->force, substep_time), p->inverse_mass);
        extra->pending_impulse = d3(0, 0, 0);
    }
}

void vrc_body_predict(vrc_body *body)
{
    const vrc_body_system *system = body->system;
    const double substep_time = system->substep_time, damping = body->damping;
    const dvec3 fall = d3_scale(body->constants.gravity, substep_time);
    if (body->has_forces) apply_forces(body);
    daabb bounds = {body->particles->start, body->particles->start};
    for (size_t i = 0; i < body->count.particles; i++) {
        vrc_particle *p = &body->particles[i];
        if (p->inverse_mass > 0) {
            p->velocity = d3_clamp_components(d3_add_scaled(fall, p->velocity, damping), VRC_BODY_MAX_SPEED);
            p->position = d3_clamp_components(d3_add_scaled(p->start, p->velocity, substep_time),
                                              VRC_BODY_MAX_COORDINATE);
        } else {
            const double substeps_left = system->substeps_in_call - system->substep_in_call;
            p->position = d3_add_scaled(p->start, d3_sub(body->extras[i].pin, p->start), 1 / substeps_left);
        }
        vrc_bounds_add(&bounds, p);
    }
    body->bounds = bounds;
}

/* Solves, sweeps the result, and solves again with the contacts that the sweeps have added. */
static void move_island(vrc_body *root)
{
    for (vrc_body *body = root; body; body = body->next_in_island) vrc_body_update_contacts(body);
    vrc_solve_island(root);
    for (int iteration = 0; iteration < MAX_SWEEP_ITERATIONS; iteration++) {
        bool has_hit = false;
        for (vrc_body *body = root; body; body = body->next_in_island) has_hit |= vrc_body_sweep(body);
        if (!has_hit) return;
        vrc_solve_island(root);
    }
    for (vrc_body *body = root; body; body = body->next_in_island) vrc_body_clamp_motion(body);
}

/* Derives velocities from the displacements. The substep that corrects a pose set by the caller keeps the old
 * velocities, because the correction would throw the body. */
static void finish_island(vrc_body *root)
{
    const double rate = root->system->rate;
    bool is_correcting = false;
    for (const vrc_body *body = root; body; body = body->next_in_island)
        is_correcting |= body->may_violate_constraints;
    for (vrc_body *body = root; body; body = body->next_in_island) {
        for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++) {
            if (!is_correcting || p->inverse_mass == 0) p->velocity = d3_scale(vrc_particle_motion(p), rate);
            p->start = p->position;
        }
        body->may_violate_constraints = false;
    }
    vrc_island_consider_sleep(root);
}

static void take_substep(vrc_body_system *system)
{
    vrc_body **bodies = system->bodies;
    for (size_t i = 0; i < system->body_count; i++)
        if (bodies[i]->options.force && !bodies[i]->is_asleep) apply_callback(bodies[i]);
    for (size_t i = 0; i < system->body_count; i++)
        if (!bodies[i]->is_asleep) vrc_body_predict(bodies[i]);
    vrc_find_islands(system);
    for (size_t i = 0; i < system->body_count; i++) {
        if (bodies[i]->is_asleep || bodies[i]->island_root != bodies[i]) continue;
        move_island(bodies[i]);
        finish_island(bodies[i]);
    }
    system->substeps++;
}

/* Updates the bodies for the scene's edits since the last substep. */
static void sync_with_scene(vrc_body_system *system, const vrc_scene *scene)
{
    const bool is_same = scene == system->scene && system->substeps > 0;
    const bool has_changed = !is_same || vrc_scene_revision(scene) != system->revision;
    system->scene = scene;
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = system->bodies[i];
        if (has_changed || body->mover_count) vrc_body_invalidate_contacts(body);
        body->mover_count = 0;
        if (body->is_newly_placed)
            vrc_body_depenetrate(body);
        else if (has_changed && is_same)
            vrc_body_find_movers(body, scene);
        body->is_newly_placed = false;
        if (body->is_asleep && (has_changed || body->support_hash == 0)) vrc_body_check_sleep(body);
    }
    system->revision = vrc_scene_revision(scene);
    system->revision_lag = system->lag;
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
                d3_add_scaled(extra->pending_impulse, extra->force, substeps * system->substep_time);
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
    system->substeps_in_call = (uint32_t)(total + 1e-4);

    add_pending_impulses(system, -system->lag, false); /* They did not act before this call. */
    system->lag = total - system->substeps_in_call;
    if (system->substeps_in_call > 0) sync_with_scene(system, scene);
    for (system->substep_in_call = 0; system->substep_in_call < system->substeps_in_call;
         system->substep_in_call++)
        take_substep(system);
    add_pending_impulses(system, system->lag, true);
    return VRC_OK;
}

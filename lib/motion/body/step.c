/* Advancing a system in fixed inner steps, by Verlet integration with the velocity kept explicitly. */
#include "math/vec3.h"
#include "motion/body/surroundings.h"

#include <string.h>

enum { SWEEP_ROUNDS = 4 };

static void apply_callback(vrc_body *body)
{
    vrc_vec3 *forces = body->callback_forces;
    memset(forces, 0, body->count.particles * sizeof *forces);
    body->options.force(body->options.user, body, vrc_body_system_time(body->system), forces);
    for (size_t i = 0; i < body->count.particles; i++) {
        vrc_particle *p = &body->particles[i];
        if (v3_is_within(forces[i], VRC_BODY_MAX_FORCE))
            p->velocity =
                d3_add_scaled(p->velocity, d3_from(forces[i]), p->inverse_mass * body->system->step);
    }
}

/* Gives an inner step the impulse of the caller's forces during just its own time. */
static void apply_forces(vrc_body *body)
{
    const double step = body->system->step;
    for (size_t i = 0; i < body->count.particles; i++) {
        vrc_particle *p = &body->particles[i];
        vrc_particle_extra *extra = &body->extras[i];
        p->velocity =
            d3_add_scaled(p->velocity, d3_add_scaled(extra->owed, extra->force, step), p->inverse_mass);
        extra->owed = d3(0, 0, 0);
    }
}

void vrc_body_predict(vrc_body *body)
{
    const vrc_body_system *system = body->system;
    const double step = system->step, damping = body->damping;
    const dvec3 fall = d3_scale(body->constants.gravity, step);
    if (body->is_pushed) apply_forces(body);
    daabb bounds = {body->particles->start, body->particles->start};
    for (size_t i = 0; i < body->count.particles; i++) {
        vrc_particle *p = &body->particles[i];
        if (p->inverse_mass > 0) {
            p->velocity = d3_clamp_components(d3_add_scaled(fall, p->velocity, damping), VRC_BODY_MAX_SPEED);
            p->position =
                d3_clamp_components(d3_add_scaled(p->start, p->velocity, step), VRC_BODY_MAX_COORDINATE);
        } else {
            const double steps_left = system->steps_in_call - system->step_in_call;
            p->position = d3_add_scaled(p->start, d3_sub(body->extras[i].pin, p->start), 1 / steps_left);
        }
        vrc_bounds_add(&bounds, p);
    }
    body->bounds = bounds;
}

/* Solves, sweeps the result, and solves again with whatever the sweeps have met. */
static void move_island(vrc_body *leader)
{
    for (vrc_body *body = leader; body; body = body->next_in_island) vrc_body_probe(body);
    vrc_solve_island(leader);
    for (int round = 0; round < SWEEP_ROUNDS; round++) {
        bool met = false;
        for (vrc_body *body = leader; body; body = body->next_in_island) met |= vrc_body_sweep(body);
        if (!met) return;
        vrc_solve_island(leader);
    }
    for (vrc_body *body = leader; body; body = body->next_in_island) vrc_body_stop_short(body);
}

/* How far a particle went is its new velocity, except in the step that draws a misfit into shape: that jump
 * would fling it. */
static void finish_island(vrc_body *leader)
{
    const double rate = leader->system->rate;
    bool has_misfit = false;
    for (const vrc_body *body = leader; body; body = body->next_in_island) has_misfit |= body->may_be_misfit;
    for (vrc_body *body = leader; body; body = body->next_in_island) {
        for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++) {
            if (!has_misfit || p->inverse_mass == 0) p->velocity = d3_scale(vrc_particle_motion(p), rate);
            p->start = p->position;
        }
        body->may_be_misfit = false;
    }
    vrc_island_consider_sleep(leader);
}

static void take_inner_step(vrc_body_system *system)
{
    vrc_body **bodies = system->bodies;
    for (size_t i = 0; i < system->body_count; i++)
        if (bodies[i]->options.force && !bodies[i]->is_asleep) apply_callback(bodies[i]);
    for (size_t i = 0; i < system->body_count; i++)
        if (!bodies[i]->is_asleep) vrc_body_predict(bodies[i]);
    vrc_find_islands(system);
    for (size_t i = 0; i < system->body_count; i++) {
        if (bodies[i]->is_asleep || bodies[i]->leader != bodies[i]) continue;
        move_island(bodies[i]);
        finish_island(bodies[i]);
    }
    system->steps++;
}

/* Catches up with the scene's edits since the last inner step. */
static void meet_scene(vrc_body_system *system, const vrc_scene *scene)
{
    const bool is_same = scene == system->scene && system->steps > 0;
    const bool has_changed = !is_same || vrc_scene_revision(scene) != system->revision;
    system->scene = scene;
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = system->bodies[i];
        if (has_changed || body->mover_count) vrc_body_forget_scene(body);
        body->mover_count = 0;
        if (body->is_newly_placed)
            vrc_body_draw_clear(body);
        else if (has_changed && is_same)
            vrc_body_find_movers(body, scene);
        body->is_newly_placed = false;
        if (body->is_asleep && (has_changed || body->support_hash == 0)) vrc_body_check_sleep(body);
    }
    system->revision = vrc_scene_revision(scene);
    system->revision_lag = system->lag;
}

/* Adds the impulse of this call's forces over some steps' worth of time to what is owed. */
static void owe_forces(vrc_body_system *system, double steps, bool is_last)
{
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = system->bodies[i];
        if (!body->is_pushed) continue;
        bool is_owed = !is_last;
        for (vrc_particle_extra *extra = body->extras; extra < body->extras + body->count.particles;
             extra++) {
            extra->owed = d3_add_scaled(extra->owed, extra->force, steps * system->step);
            is_owed |= d3_dot(extra->owed, extra->owed) > 0;
            if (is_last) extra->force = d3(0, 0, 0);
        }
        body->is_pushed = is_owed;
    }
}

vrc_status vrc_body_system_step(vrc_body_system *system, const vrc_scene *scene, float dt)
{
    if (!system || !(dt >= 0 && dt <= 60)) return VRC_ERROR_INVALID_ARGUMENT;
    /* A float such as 1.0f / 60 misses a whole number of steps by its rounding. */
    const double given = (double)dt * system->rate, whole = floor(given + 0.5);
    const double total = system->lag + (fabs(given - whole) <= given * FLT_EPSILON ? whole : given);
    system->steps_in_call = (uint32_t)(total + 1e-4);

    owe_forces(system, -system->lag, false); /* They did not act before this call. */
    system->lag = total - system->steps_in_call;
    if (system->steps_in_call > 0) meet_scene(system, scene);
    for (system->step_in_call = 0; system->step_in_call < system->steps_in_call; system->step_in_call++)
        take_inner_step(system);
    owe_forces(system, system->lag, true);
    return VRC_OK;
}

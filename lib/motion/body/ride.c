#include "motion/body/ride.h"

#include "scene/edits.h"

/* The weight that older calls keep in the comparison of the two speeds. */
static const float ADVANTAGE_DECAY = 0.98f;

/* Takes the last move of a path of the platform. */
static void record_last_move(vrc_ride *ride, const vrc_instance_path *path)
{
    ride->has_last_move = true;
    ride->last_move[0] =
        path->segment_count > 1 ? path->waypoints[path->segment_count - 2].pose : path->start;
    ride->last_move[1] = *path->end;
}

/* How a platform's points move in a fraction of its last move. */
static affine last_move(const vrc_body *body, double fraction)
{
    if (!body->ride.has_last_move) return affine_identity();
    vrc_instance_path path = {.start = body->ride.last_move[0],
                              .end = &body->ride.last_move[1],
                              .segment_count = 1,
                              .times = {0, 1},
                              .segment = UINT32_MAX};
    return vrc_instance_path_between(&path, 0, fraction);
}

static float speed_at(const affine *motion, dvec3 point, double seconds)
{
    return (float)double_min(d3_length(d3_sub(affine_point(motion, point), point)) / seconds,
                             VRC_BODY_MAX_SPEED);
}

void vrc_ride_count_moves(vrc_body *body, double dt)
{
    vrc_ride *ride = &body->ride;
    vrc_instance_path path;
    const vrc_scene *scene = body->system->scene;
    const uint64_t revision = body->system->call_revision;
    const uint32_t moves =
        vrc_instance_path_open(&path, scene, ride->platform, revision, NULL) ? path.move_count : 0;
    const vrc_history *history = vrc_scene_history(scene, ride->platform);
    if (!history || history->placed_at > revision) ride->has_last_move = false;
    if (moves) record_last_move(ride, &path);
    const affine motion = moves ? vrc_instance_path_between(&path, 0, 1) : affine_identity();
    const double tick = vrc_move_clock_advance(&ride->clock, moves, dt);
    if (tick == 0 && ride->clock.last_moves == 0) {
        *ride = (vrc_ride){0};
        return;
    }
    /* The number of moves also varies when a game divides each step's motion at will. */
    const affine move = last_move(body, 1);
    const float call_speed = speed_at(&motion, body->particles->start, dt);
    const float tick_speed = tick > 0 ? speed_at(&move, body->particles->start, tick) : ride->tick_speed;
    ride->tick_advantage = ADVANTAGE_DECAY * ride->tick_advantage + fabsf(call_speed - ride->call_speed) -
                           fabsf(tick_speed - ride->tick_speed);
    ride->call_speed = call_speed;
    ride->tick_speed = tick_speed;
    ride->tick = ride->clock.irregular_steps && ride->tick_advantage > 0 ? (float)tick : 0;
    /* When the two rates nearly agree, the clock would forget the tick between two skipped moves. */
    if (ride->tick > 0 && ride->clock.irregular_steps == 1) ride->clock.irregular_steps++;
}

void vrc_ride_carry(vrc_body *body)
{
    const vrc_body_system *system = body->system;
    body->has_carry = body->ride.is_carried && body->ride.tick > 0;
    if (!body->has_carry) return;
    const double start = (double)system->substep_in_call / system->substeps_in_call,
                 end = (system->substep_in_call + 1.0) / system->substeps_in_call;
    vrc_instance_path path;
    const affine seen = vrc_local_scene_path(&body->local, body->ride.platform, &path)
                            ? vrc_instance_path_between(&path, start, end)
                            : affine_identity();
    const affine back = last_move(body, -system->substep_time / body->ride.tick);
    body->carry = affine_then(&back, &seen);
    for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++) {
        if (p->inverse_mass > 0) p->position = affine_point(&body->carry, p->position);
        vrc_bounds_add(&body->bounds, p);
    }
}

dvec3 vrc_ride_velocity(const vrc_body *body, const vrc_particle *p)
{
    const double rate = 1 / body->system->substep_time;
    const dvec3 carried = d3_scale(d3_sub(p->position, affine_point(&body->carry, p->start)), rate);
    if (body->ride.is_carried) return carried;
    /* It has left the platform, or something that stands still has stopped it and so undone the carry. */
    const dvec3 stopped = d3_scale(vrc_particle_motion(p), rate);
    return d3_length(d3_sub(carried, p->velocity)) < d3_length(d3_sub(stopped, p->velocity)) ? carried
                                                                                             : stopped;
}

double vrc_island_true_push(vrc_body *root)
{
    const vrc_body_system *system = root->system;
    const vrc_contact_constraint *hardest = NULL;
    const vrc_body *pushed = root;
    double max_closing = 0;
    vrc_contact_cursor cursor = {.body = root};
    for (const vrc_contact_constraint *contact; (contact = vrc_next_scene_contact(&cursor));) {
        if (!contact->is_on_mover || contact->normal_lambda == 0) continue;
        double closing = d3_dot(contact->normal, contact->surface_delta);
        for (uint32_t i = 0; i < contact->count; i++)
            closing -= contact->weights[i] * d3_dot(contact->normal, contact->particles[i]->velocity) *
                       system->substep_time;
        if (closing > max_closing) max_closing = closing, hardest = contact, pushed = cursor.body;
    }
    if (!hardest) return 1;
    const double scale = vrc_mover_speed_scale(&pushed->clocks, hardest->instance);
    const double excess = (1 - scale) * d3_dot(hardest->normal, hardest->surface_delta);
    return double_clamp(1 - excess / max_closing, 0, 1);
}

static bool is_part_of(const vrc_vehicle *vehicle, vrc_instance instance)
{
    return vehicle->parts[instance.index / 64 % VRC_VEHICLE_WORDS] >> instance.index % 64 & 1;
}

void vrc_ride_list_vehicle(vrc_body *body)
{
    vrc_instance_path path;
    const bool is_riding = body->ride.clock.last_moves && !body->is_asleep;
    if (!is_riding || vrc_local_scene_path(&body->local, body->ride.platform, &path))
        body->vehicle = (vrc_vehicle){0};
    if (!is_riding || !body->has_movers) return;
    vrc_scene_part part;
    vrc_scene_part_first(&part, &body->local, body->local.region);
    for (const vrc_instance *mover; (mover = vrc_scene_part_next_mover(&part));)
        body->vehicle.parts[mover->index / 64 % VRC_VEHICLE_WORDS] |= UINT64_C(1) << mover->index % 64;
}

void vrc_island_find_platform(vrc_body *root)
{
    vrc_ride ride = {0};
    bool has_movers = false;
    for (const vrc_body *body = root; body; body = body->next_in_island) {
        if (body->ride.clock.moves > ride.clock.moves ||
            (!ride.clock.last_moves && body->ride.clock.last_moves))
            ride = body->ride;
        has_movers |= body->has_movers;
    }
    if (!has_movers && !ride.clock.last_moves) return;

    vrc_instance mover = {0, 0};
    const vrc_body *on_mover = NULL;
    bool touches_platform = false, touches_static = false;
    vrc_contact_cursor cursor = {.body = root};
    for (const vrc_contact_constraint *contact; (contact = vrc_next_scene_contact(&cursor));) {
        if (!vrc_contact_is_touching(contact)) continue;
        if (vrc_same_instance(contact->instance, ride.platform))
            touches_platform = true;
        else if (contact->is_on_mover ||
                 (ride.has_last_move && is_part_of(&cursor.body->vehicle, contact->instance)))
            mover = contact->instance, on_mover = cursor.body;
        else
            touches_static = true;
    }
    /* The parts of one vehicle are moved in the same ticks, so the clock is kept. */
    if (!touches_platform && on_mover) {
        vrc_instance_path path;
        if (vrc_local_scene_path(&on_mover->local, mover, &path)) record_last_move(&ride, &path);
        ride.platform = mover;
        ride.clock.last_moves += !ride.clock.last_moves;
        touches_platform = true;
    }
    ride.is_carried = touches_platform && !touches_static && ride.has_last_move;
    for (vrc_body *body = root; body; body = body->next_in_island) body->ride = ride;
}

#include "race.h"

#include "route.h"

#include <math.h>

static const float STUCK_SPEED = 0.6f, STUCK_SECONDS = 2.5f, LOST_DISTANCE = 6;

static bool is_bystander(const vrc_world_place *place)
{
    return equal_ignoring_case(place->name, "bystander");
}

void race_load(race *r, const char *path)
{
    vrc_error error;
    if (load_level(path, NULL, &r->track, &error)) die("%s", error.message);
    r->vehicle_model = vrc_world_find_model(r->track, "vehicle");
    size_t grid = 0;
    for (size_t i = 0; i < vrc_world_start_count(r->track); i++)
        grid += !is_bystander(vrc_world_start_at(r->track, i));
    if (!r->vehicle_model) die("%s: a track needs a model named \"vehicle\"", path);
    if (grid == 0) die("%s: a track needs a start", path);
    if (grid > MAX_RACERS || vrc_world_start_count(r->track) - grid > MAX_BYSTANDERS)
        die("%s: a track has room for %d racers and %d bystanders", path, MAX_RACERS, MAX_BYSTANDERS);
    if (vrc_world_waypoint_count(r->track) < 3) die("%s: a track needs at least three waypoints", path);
}

static vrc_body *add_bystander(const race *r, const vrc_world_place *place)
{
    const vrc_mat4 pose =
        vrc_mat4_aim(place->position, vrc_vec3_add(place->position, place->direction), (vrc_vec3){0, 1, 0});
    const vrc_body_desc desc = {.struct_size = sizeof desc,
                                .flags = VRC_BODY_STARTS_ASLEEP,
                                .skeleton = r->human->skeleton,
                                .transform = &pose};
    vrc_body *body;
    vrc_error error;
    if (vrc_body_create(r->system, &desc, &body, &error)) die("%s", error.message);
    return body;
}

/* Makes every driver and bystander anew from the script's skeleton. */
static void populate(race *r)
{
    for (size_t i = 0; i < r->racer_count; i++) vehicle_set_driver(&r->racers[i].vehicle, r->human->skeleton);
    while (r->bystander_count > 0) vrc_body_destroy(r->bystanders[--r->bystander_count]);
    for (size_t i = 0; i < vrc_world_start_count(r->track); i++) {
        const vrc_world_place *place = vrc_world_start_at(r->track, i);
        if (is_bystander(place)) r->bystanders[r->bystander_count++] = add_bystander(r, place);
    }
}

static void remove_everyone(race *r)
{
    while (r->racer_count > 0) vehicle_destroy(&r->racers[--r->racer_count].vehicle);
    r->bystander_count = 0;
    vrc_body_system_destroy(r->system);
}

void race_restart(race *r)
{
    remove_everyone(r);
    if (vrc_body_system_create(NULL, &r->system, NULL)) die("no memory");
    for (size_t i = 0; i < vrc_world_start_count(r->track); i++) {
        const vrc_world_place *place = vrc_world_start_at(r->track, i);
        if (is_bystander(place)) continue;
        const vrc_vec3 right = vrc_vec3_cross(route_direction(r->track, 0), (vrc_vec3){0, 1, 0});
        racer *who = &r->racers[r->racer_count++];
        *who = (racer){
            .lane = vrc_vec3_dot(vrc_vec3_subtract(place->position, route_waypoint(r->track, 0)), right)};
        vehicle_create(&who->vehicle, r->system, vrc_world_scene(r->track),
                       vrc_mesh_bounds(r->vehicle_model->mesh), 1u << r->racer_count);
        vehicle_place(&who->vehicle, place->position, place->direction);
    }
    populate(r);
}

/* Whether a vehicle and its driver would find another racer in their way at a place. */
static bool is_taken(const race *r, const racer *who, vrc_vec3 place)
{
    for (const racer *other = r->racers; other < r->racers + r->racer_count; other++)
        if (other != who && vrc_vec3_distance(vehicle_position(&other->vehicle), place) < 1.6f) return true;
    return false;
}

void race_respawn(race *r, racer *who)
{
    const vrc_vec3 here = vehicle_position(&who->vehicle);
    vrc_vec3 place = route_point(r->track, who->segment, here, 0, 0);
    for (int back = 1; back < 4 && is_taken(r, who, place); back++)
        place = route_point(r->track, who->segment, here, -1.5f * (float)back, 0);
    vehicle_place(&who->vehicle, place, route_direction(r->track, who->segment));
    who->stuck_time = 0;
    if (who == r->racers) say("righted at %.2f %.2f %.2f", place.x, place.y, place.z);
}

static void count_laps(race *r, racer *who)
{
    if (!route_segment_is_done(r->track, who->segment, vehicle_position(&who->vehicle))) return;
    if (++who->segment % vrc_world_waypoint_count(r->track) != 0 || who->finish_time > 0) return;
    const double now = vrc_body_system_time(r->system);
    who->last_lap = now - who->lap_start;
    who->best_lap = who->laps ? fmin(who->best_lap, who->last_lap) : who->last_lap;
    who->lap_start = now;
    if (++who->laps == r->laps) who->finish_time = now;
    if (who != r->racers) return;
    say("lap %u in %.2f s", who->laps, who->last_lap);
    if (who->finish_time > 0) say("finished %u of %zu in %.2f s", race_position(r, who), r->racer_count, now);
}

static void autodrive(race *r, racer *who, float dt)
{
    vehicle *v = &who->vehicle;
    v->controls = route_steer(r->track, who->segment, v, who->lane);
    const vrc_vec3 here = vehicle_position(v);
    const bool is_lost =
        vrc_vec3_distance(here, route_point(r->track, who->segment, here, 0, 0)) > LOST_DISTANCE;
    const bool is_stuck = is_lost || vehicle_speed(v) < STUCK_SPEED || !v->is_seated;
    who->stuck_time = is_stuck ? who->stuck_time + dt : 0;
    if (who->stuck_time > STUCK_SECONDS) race_respawn(r, who);
}

void race_step(race *r, controls player, float dt)
{
    if (script_update(r->human, dt)) populate(r);
    const double now = vrc_body_system_time(r->system);
    for (racer *who = r->racers; who < r->racers + r->racer_count; who++) {
        if (who == r->racers && !r->autoplay && who->finish_time == 0)
            who->vehicle.controls = player;
        else
            autodrive(r, who, dt);
        script_apply_force(r->human, who->vehicle.driver, who->vehicle.is_seated ? who->vehicle.frame : NULL,
                           now);
    }
    for (size_t i = 0; i < r->bystander_count; i++)
        if (!vrc_body_is_asleep(r->bystanders[i])) script_apply_force(r->human, r->bystanders[i], NULL, now);
    vrc_body_system_step(r->system, vrc_world_scene(r->track), dt);
    for (size_t i = 0; i < r->racer_count; i++) {
        vehicle_carry_driver(&r->racers[i].vehicle, dt);
        count_laps(r, &r->racers[i]);
    }
}

static bool is_ahead(const race *r, const racer *a, const racer *b)
{
    if (a->finish_time > 0 || b->finish_time > 0)
        return a->finish_time > 0 && (b->finish_time == 0 || a->finish_time < b->finish_time);
    if (a->segment != b->segment) return a->segment > b->segment;
    return route_remaining(r->track, a->segment, vehicle_position(&a->vehicle)) <
           route_remaining(r->track, b->segment, vehicle_position(&b->vehicle));
}

unsigned race_position(const race *r, const racer *who)
{
    unsigned position = 1;
    for (size_t i = 0; i < r->racer_count; i++) position += is_ahead(r, &r->racers[i], who);
    return position;
}

void race_free(race *r)
{
    remove_everyone(r);
    vrc_world_destroy(r->track);
}

#include "route.h"

#include <math.h>

#include "util.h"

static const float GATE_RADIUS = 5; /* How near to a waypoint one must pass. */
static const float LOOK_AHEAD = 3;

vrc_vec3 route_waypoint(const vrc_world *track, size_t segment)
{
    return vrc_world_waypoint_at(track, segment % vrc_world_waypoint_count(track))->position;
}

static vrc_vec3 segment_vector(const vrc_world *track, size_t segment)
{
    return vrc_vec3_subtract(route_waypoint(track, segment),
                             route_waypoint(track, segment + vrc_world_waypoint_count(track) - 1));
}

vrc_vec3 route_direction(const vrc_world *track, size_t segment)
{
    return vrc_vec3_normalize(segment_vector(track, segment));
}

float route_remaining(const vrc_world *track, size_t segment, vrc_vec3 position)
{
    return vrc_vec3_dot(vrc_vec3_subtract(route_waypoint(track, segment), position),
                        route_direction(track, segment));
}

/* The gate at a waypoint bisects the bend, so that a racer who cuts the corner passes it too. */
bool route_segment_is_done(const vrc_world *track, size_t segment, vrc_vec3 position)
{
    const vrc_vec3 through =
        vrc_vec3_add(route_direction(track, segment), route_direction(track, segment + 1));
    const vrc_vec3 past = vrc_vec3_subtract(position, route_waypoint(track, segment));
    return vrc_vec3_dot(past, through) >= 0 && vrc_vec3_length(past) < GATE_RADIUS;
}

vrc_vec3 route_point(const vrc_world *track, size_t segment, vrc_vec3 position, float ahead, float lane)
{
    const float length = vrc_vec3_length(segment_vector(track, segment));
    const float past = fmaxf(ahead - clamp(route_remaining(track, segment, position), 0, length), -length);
    const vrc_vec3 along = route_direction(track, past > 0 ? segment + 1 : segment);
    const vrc_vec3 offset = {along.x * past - along.z * lane, along.y * past,
                             along.z * past + along.x * lane};
    return vrc_vec3_add(route_waypoint(track, segment), offset);
}

controls route_steer(const vrc_world *track, size_t segment, const vehicle *v, float lane)
{
    const vrc_vec3 here = vehicle_position(v), facing = vehicle_direction(v);
    const vrc_vec3 delta = vrc_vec3_subtract(route_point(track, segment, here, LOOK_AHEAD, lane), here);
    const float angle =
        atan2f(facing.z * delta.x - facing.x * delta.z, facing.x * delta.x + facing.z * delta.z);
    return (controls){clamp(1.1f - fabsf(angle), 0.15f, 1), clamp(2 * angle, -1, 1)};
}

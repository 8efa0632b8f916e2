#include "scene/history.h"

#include "scene/instance_transform.h"

#include <string.h>

static uint32_t saturate(uint64_t count) { return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX; }
static uint64_t arrival(const vrc_waypoint *waypoint) { return waypoint->left_at - waypoint->dwell; }

static float deviation(vrc_vec3 a, vrc_vec3 b, float fraction, vrc_vec3 point)
{
    return v3_max_abs(v3_sub(v3_add_scaled(a, v3_sub(b, a), fraction), point));
}

/* About how far the mesh at `pose` is from where a linear blend of two other poses puts it. */
static double pose_error(const vrc_pose *a, const vrc_pose *b, float fraction, const vrc_pose *pose,
                         float size)
{
    const double axes = deviation(a->x, b->x, fraction, pose->x) + deviation(a->y, b->y, fraction, pose->y) +
                        deviation(a->z, b->z, fraction, pose->z);
    return deviation(a->origin, b->origin, fraction, pose->origin) + size * axes;
}

/* The error that dropping a waypoint causes: in the shape of the path, and in when the instance was where. */
static double error_without(const vrc_history *history, unsigned i, float size)
{
    const vrc_waypoint *middle = &history->waypoints[i], *next = middle + 1;
    if (i == 0) return pose_error(&next->pose, &next->pose, 0, &middle->pose, size);
    const vrc_waypoint *previous = middle - 1;
    const float by_moves = (float)previous->moves / ((float)previous->moves + (float)middle->moves);
    const float rest = (float)middle->dwell / (float)(next->left_at - previous->left_at);
    const float excess_rest = float_max(rest - 2 / ((float)previous->moves + (float)middle->moves), 0);
    return pose_error(&previous->pose, &next->pose, by_moves, &middle->pose, size) +
           excess_rest * pose_error(&previous->pose, &previous->pose, 0, &next->pose, size);
}

/* An error counts less with the square of its age in moves, so the gaps between the waypoints of a curved
 * path grow geometrically. */
static void drop_waypoint(vrc_history *history, float size)
{
    vrc_waypoint *waypoints = history->waypoints;
    unsigned dropped = 0;
    double age = VRC_EXACT_MOVES, lowest_cost = INFINITY;
    for (unsigned i = VRC_MAX_WAYPOINTS - VRC_EXACT_MOVES + 1; i-- > 0;) {
        age += waypoints[i].moves;
        const double cost = error_without(history, i, size) / (age * age);
        if (cost < lowest_cost) lowest_cost = cost, dropped = i;
    }
    if (dropped > 0)
        waypoints[dropped - 1].moves =
            saturate((uint64_t)waypoints[dropped - 1].moves + waypoints[dropped].moves);
    history->count--;
    memmove(waypoints + dropped, waypoints + dropped + 1, (history->count - dropped) * sizeof *waypoints);
}

void vrc_history_push(vrc_history *history, const vrc_pose *pose, uint64_t revision, float size)
{
    if (history->count == VRC_MAX_WAYPOINTS) drop_waypoint(history, size);
    history->waypoints[history->count++] =
        (vrc_waypoint){*pose, revision, saturate(revision - history->arrived_at), 1};
    history->arrived_at = revision;
}

unsigned vrc_history_find(const vrc_history *history, uint64_t revision, uint32_t *moves_made)
{
    unsigned i = history->count - 1;
    while (i > 0 && arrival(&history->waypoints[i]) > revision) i--;
    const vrc_waypoint *waypoint = &history->waypoints[i];
    *moves_made = 0;
    if (waypoint->left_at <= revision) {
        /* The dropped moves are taken to be evenly spaced. A dwell that has saturated has none after it. */
        const double gap = (double)(arrival(waypoint + 1) - waypoint->left_at);
        const double later = (double)(revision - waypoint->left_at) * (waypoint->moves - 1) / gap;
        *moves_made = (uint32_t)double_min(1 + later, waypoint->moves - 1);
    }
    return i;
}

/* A point that turns by up to a half turn strays from its chord by no more than half the chord's length. */
vrc_aabb vrc_swept_aabb(vrc_aabb bounds, const vrc_pose *from, const vrc_pose *to)
{
    const affine a = vrc_pose_affine(from), b = vrc_pose_affine(to);
    const vrc_aabb ends = aabb_union(vrc_transformed_aabb(&a, bounds), vrc_transformed_aabb(&b, bounds));
    if (vrc_pose_has_same_axes(from, to)) return ends;
    const affine change = {d3_sub(b.x, a.x), d3_sub(b.y, a.y), d3_sub(b.z, a.z), d3_sub(b.origin, a.origin)};
    return aabb_expanded(ends, aabb_max_abs(vrc_transformed_aabb(&change, bounds)));
}

#include "scene/instance_path.h"

#include "scene/scene_internal.h"

/* Half the fraction of a segment over which a velocity is measured. The relative error is 2e-8 at most. */
static const double VELOCITY_INTERVAL = 1e-4;

/* The pose at which a segment starts, or the last one. */
static const vrc_pose *pose_of(const vrc_instance_path *path, unsigned i)
{
    return i == 0 ? &path->start : i == path->segment_count ? path->end : &path->waypoints[i - 1].pose;
}

static void select_segment(vrc_instance_path *path, unsigned segment)
{
    if (path->segment == segment) return;
    const affine from = vrc_pose_affine(pose_of(path, segment)),
                 to = vrc_pose_affine(pose_of(path, segment + 1));
    path->segment = segment;
    path->screw = vrc_screw_between(&from, &to);
}

/* Selects the segment that holds a time, and returns the fraction of it that has passed. */
static double seek(vrc_instance_path *path, double time)
{
    unsigned i = 0;
    while (i + 1 < path->segment_count && path->times[i + 1] <= time) i++;
    select_segment(path, i);
    return (time - path->times[i]) / (path->times[i + 1] - path->times[i]);
}

bool vrc_instance_path_open(vrc_instance_path *path, const vrc_scene *scene, vrc_instance instance,
                            uint64_t revision, const vrc_pose *known_start)
{
    const vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    if (!slot || !slot->mesh->triangle_count) return false;
    const vrc_history *history = &scene->cold[instance.index].history;
    if (!vrc_history_has_move_since(history, revision)) return false;

    uint32_t moves_made;
    const unsigned index = vrc_history_find(history, revision, &moves_made);
    const vrc_waypoint *first = &history->waypoints[index];
    path->instance = instance;
    path->mesh_bounds = slot->mesh->bounds;
    path->start = first->pose;
    path->waypoints = first + 1;
    path->end = &slot->transform.pose;
    path->segment_count = history->count - index;
    path->segment = UINT32_MAX;

    const bool is_forgotten = moves_made > 0 || first->left_at - first->dwell > revision;
    if (is_forgotten && known_start && history->placed_at <= revision) {
        path->start = *known_start;
    } else if (moves_made > 0) {
        select_segment(path, 0);
        const affine start = vrc_screw_at(&path->screw, (double)moves_made / first->moves);
        path->start = vrc_pose_round(&start);
        path->segment = UINT32_MAX;
    }

    double moves = -(double)moves_made;
    path->times[0] = 0;
    for (unsigned i = 0; i < path->segment_count; i++) path->times[i + 1] = moves += first[i].moves;
    for (unsigned i = 1; i <= path->segment_count; i++) path->times[i] /= moves;
    path->move_count = (uint32_t)double_min(moves, UINT32_MAX);
    return true;
}

affine vrc_instance_path_at(vrc_instance_path *path, double time)
{
    if (time == 0 || time == 1) return vrc_pose_affine(time == 0 ? &path->start : path->end);
    const double fraction = seek(path, time);
    return vrc_screw_at(&path->screw, fraction);
}

static affine map_between(const affine *from, const affine *to)
{
    if (d3_max_abs(d3_sub(to->x, from->x)) + d3_max_abs(d3_sub(to->y, from->y)) +
            d3_max_abs(d3_sub(to->z, from->z)) ==
        0)
        return (affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, d3_sub(to->origin, from->origin)};
    const affine inverse = affine_inverse(from);
    return affine_then(&inverse, to);
}

affine vrc_instance_path_between(vrc_instance_path *path, double start, double end)
{
    const affine from = vrc_instance_path_at(path, start), to = vrc_instance_path_at(path, end);
    return map_between(&from, &to);
}

/* The velocity of each point in the selected segment, as an affine map of the point. */
static affine velocity_field(const vrc_instance_path *path, double fraction)
{
    const double duration = path->times[path->segment + 1] - path->times[path->segment];
    const double rate = 1 / (2 * VELOCITY_INTERVAL * duration);
    const affine now = vrc_screw_at(&path->screw, fraction), inverse = affine_inverse(&now);
    const affine a = vrc_screw_at(&path->screw, fraction - VELOCITY_INTERVAL);
    const affine b = vrc_screw_at(&path->screw, fraction + VELOCITY_INTERVAL);
    const affine change = {d3_scale(d3_sub(b.x, a.x), rate), d3_scale(d3_sub(b.y, a.y), rate),
                           d3_scale(d3_sub(b.z, a.z), rate), d3_scale(d3_sub(b.origin, a.origin), rate)};
    return affine_then(&inverse, &change);
}

static dvec3 spin_of(const vrc_instance_path *path)
{
    const double duration = path->times[path->segment + 1] - path->times[path->segment];
    return d3_scale(path->screw.axis, path->screw.angle / duration);
}

dvec3 vrc_instance_path_velocity(vrc_instance_path *path, double time, dvec3 point, dvec3 *spin)
{
    const double fraction = seek(path, time);
    const affine field = velocity_field(path, fraction);
    if (spin) *spin = spin_of(path);
    return affine_point(&field, point);
}

double vrc_instance_path_next_waypoint(const vrc_instance_path *path, double time)
{
    unsigned i = 1;
    while (i < path->segment_count && path->times[i] <= time) i++;
    return path->times[i];
}

/* Speed is convex in the point, so it is greatest at a corner. */
static double max_speed_in(const affine *field, const vrc_aabb *aabb)
{
    double squared = 0;
    for (int i = 0; i < 8; i++) {
        const dvec3 corner = d3(i & 1 ? aabb->max.x : aabb->min.x, i & 2 ? aabb->max.y : aabb->min.y,
                                i & 4 ? aabb->max.z : aabb->min.z);
        const dvec3 velocity = affine_point(field, corner);
        squared = double_max(squared, d3_dot(velocity, velocity));
    }
    return sqrt(squared);
}

/* The velocity field of a rigid screw motion is constant. That of a stretch is greatest at one end. */
void vrc_instance_path_max_speeds(vrc_instance_path *path, const vrc_aabb *aabb, double *speed, double *spin)
{
    double max_speed = 0, max_spin = 0;
    for (unsigned i = 0; i < path->segment_count; i++) {
        select_segment(path, i);
        max_spin = double_max(max_spin, d3_length(spin_of(path)));
        if (!speed) continue;
        if (vrc_pose_has_same_axes(pose_of(path, i), pose_of(path, i + 1))) {
            max_speed =
                double_max(max_speed, d3_length(path->screw.along) / (path->times[i + 1] - path->times[i]));
            continue;
        }
        const affine first = velocity_field(path, 0), last = velocity_field(path, 1);
        max_speed = double_max(max_speed, double_max(max_speed_in(&first, aabb), max_speed_in(&last, aabb)));
    }
    if (speed) *speed = max_speed;
    if (spin) *spin = max_spin;
}

static vrc_aabb segment_bounds(const vrc_instance_path *path, unsigned i)
{
    return vrc_swept_aabb(path->mesh_bounds, pose_of(path, i), pose_of(path, i + 1));
}

vrc_aabb vrc_instance_path_bounds(const vrc_instance_path *path)
{
    vrc_aabb bounds = aabb_empty();
    for (unsigned i = 0; i < path->segment_count; i++) bounds = aabb_union(bounds, segment_bounds(path, i));
    return bounds;
}

bool vrc_instance_path_touches(const vrc_instance_path *path, const vrc_aabb *aabb)
{
    for (unsigned i = 0; i < path->segment_count; i++)
        if (aabb_overlaps(segment_bounds(path, i), *aabb)) return true;
    return false;
}

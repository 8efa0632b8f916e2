#include "motion/local_scene.h"

#include "core/top_k.h"
#include "motion/path_sweep.h"
#include "scene/edits.h"
#include "shape/bounds.h"

/* So many moves in one direction are a motion. A move longer than gravity times LONG_MOVE, 0.7 m on Earth, is
 * more likely to set a level up, and needs the longer series. */
enum { SHORT_SERIES = 3, LONG_SERIES = 5 };
static const double LONG_MOVE = 0.07;

void vrc_scene_sync_anchor(vrc_scene_sync *sync, vrc_instance instance)
{
    for (unsigned i = 0; i < sync->anchor_count; i++)
        if (vrc_same_instance(sync->anchors[i].instance, instance)) return;
    const vrc_pose *pose = vrc_scene_pose(sync->scene, instance);
    if (pose && sync->anchor_count < VRC_MAX_ANCHORS)
        sync->anchors[sync->anchor_count++] = (vrc_anchor){instance, *pose};
}

static bool is_newly_placed(const vrc_local_scene *local) { return local->sync->scene != local->scene; }

void vrc_local_scene_open(vrc_local_scene *local, const vrc_scene *scene, const vrc_scene_sync *sync,
                          const vrc_filter *filter, vrc_shape_reader *read_shape, const void *object)
{
    local->scene = scene;
    local->sync = sync;
    local->filter = *filter;
    local->read_shape = read_shape;
    local->object = object;
    local->strikes = NULL;
    local->gravity = d3(0, 0, 0);
    local->is_static = !scene || (sync->scene == scene && sync->revision == vrc_scene_revision(scene));
    local->region = aabb_empty();
}

bool vrc_local_scene_edited_in(const vrc_local_scene *local, const vrc_aabb *aabb)
{
    return is_newly_placed(local) ||
           (local->scene && vrc_scene_edited_in(local->scene, local->sync->revision, aabb));
}

static vrc_filter filter_only(const vrc_local_scene *local, vrc_instance instance)
{
    vrc_filter filter = local->filter;
    filter.only = instance;
    return filter;
}

/* Whether the last move is the latest of a series that is still going on: the moves before it took the point
 * of the instance that is now at `point` the same way, and few edits have come since. */
static bool continues_motion(const vrc_local_scene *local, const vrc_instance_path *path, dvec3 point)
{
    const vrc_history *history = vrc_scene_history(local->scene, path->instance);
    const vrc_waypoint *last = &history->waypoints[history->count - 1];
    if (vrc_scene_revision(local->scene) - last->left_at > 4 * (uint64_t)last->dwell + 16) return false;

    const affine end = vrc_pose_affine(path->end), inverse = affine_inverse(&end);
    const dvec3 in_mesh = affine_point(&inverse, point);
    const double long_move = LONG_MOVE * d3_length(local->gravity);
    dvec3 later = d3(0, 0, 0);
    for (unsigned i = 0, needed = SHORT_SERIES; i < needed; i++) {
        if (i == history->count) return false;
        const affine pose = vrc_pose_affine(&(last - i)->pose);
        const dvec3 before = affine_point(&pose, in_mesh), move = d3_sub(point, before);
        if (i == 0 && long_move > 0 && d3_length(move) > long_move) needed = LONG_SERIES;
        if (i > 0 && !(d3_dot(later, move) > (i == 1 ? d3_dot(later, later) / 4 : 0))) return false;
        point = before, later = move;
    }
    return true;
}

/* Whether a hit is that of a floor which started within `reach` under a shape, where no other ground is. */
static bool is_rising_floor(const vrc_local_scene *local, vrc_instance_path *path, const vrc_hit *hit,
                            double reach)
{
    const affine back = vrc_instance_path_between(path, hit->t, 0);
    const dvec3 point = d3_from(hit->position), start = affine_point(&back, point);
    if (!(d3_dot(d3_from(hit->normal), local->gravity) < 0) || d3_length(d3_sub(start, point)) > reach)
        return false;
    vrc_filter others = local->filter;
    others.ignore = path->instance;
    const vrc_ray down = {hit->position, 0, d3_round(d3_unit_or(local->gravity, d3(0, -1, 0))), (float)reach};
    return !vrc_scene_blocks_ray(local->scene, &down, &others);
}

static bool next_shape(const vrc_local_scene *local, const vrc_aabb *aabb, size_t *cursor,
                       vrc_capsule *capsule)
{
    return local->strikes ? local->strikes->find_shape(local->object, aabb, cursor, capsule)
                          : local->read_shape(local->object, (*cursor)++ - 1, capsule);
}

/* Whether a newly placed object takes a move to have come after it. A surface that stays out of the inner
 * half of a shape can be depenetrated to the right side, so it need not be followed. */
static bool strikes_new_object(const vrc_local_scene *local, vrc_instance_path *path, bool only_as_lift)
{
    vrc_filter filter = filter_only(local, path->instance);
    filter.flags &= ~(uint64_t)VRC_FILTER_IGNORE_LEAVING;
    const vrc_aabb bounds = vrc_instance_path_bounds(path);
    vrc_capsule core;
    for (size_t cursor = 1; next_shape(local, &bounds, &cursor, &core);) {
        const double diameter = 2.0 * core.radius;
        core.radius /= 2;
        vrc_hit hit;
        if (!aabb_overlaps(bounds, aabb_of_capsule(&core)) ||
            !vrc_path_sweep(local->scene, path, &filter, &core, d3(0, 0, 0), 0, 1, &hit) || hit.t == 0)
            continue;
        const dvec3 point = d3_from(hit.position);
        const bool continues = continues_motion(local, path, point),
                   is_floor = is_rising_floor(local, path, &hit, 0.75 * diameter);
        const bool is_short = d3_length(vrc_instance_path_velocity(path, hit.t, point, NULL)) <= diameter;
        if (only_as_lift ? continues && is_floor : continues || is_floor || is_short) return true;
    }
    return false;
}

static bool open_latest_moves(const vrc_local_scene *local, vrc_instance instance, const vrc_history *history,
                              unsigned moves, vrc_instance_path *path)
{
    const uint64_t revision = history->waypoints[history->count - moves].left_at - 1;
    return vrc_instance_path_open(path, local->scene, instance, revision, NULL);
}

/* The length of the shortest run of an instance's latest moves that strikes a newly placed object, or zero.
 */
static unsigned count_striking_moves(const vrc_local_scene *local, vrc_instance instance,
                                     const vrc_history *history)
{
    const bool has_stepped = local->sync->placed_in == local->scene;
    const uint64_t since = has_stepped ? local->sync->revision : 0;
    unsigned moves = 0;
    while (moves < history->count && history->waypoints[history->count - 1 - moves].left_at > since) moves++;
    /* An object that has missed more moves has probably waited in a pool, and is like a new one. That may
     * have been put behind a mover that has passed, so only a lift's earlier moves count. */
    const bool is_recent = has_stepped && moves <= VRC_EXACT_MOVES;
    for (unsigned i = 1; i <= moves && i <= VRC_EXACT_MOVES; i++) {
        vrc_instance_path path;
        if (open_latest_moves(local, instance, history, i, &path) &&
            strikes_new_object(local, &path, i > 1 && !is_recent))
            return i;
    }
    return 0;
}

static bool open_path_of_new_object(const vrc_local_scene *local, vrc_instance instance,
                                    vrc_instance_path *path)
{
    const vrc_history *history = vrc_scene_history(local->scene, instance);
    if (!history || !history->count) return false;
    struct vrc_strike_answer unkept = {0};
    struct vrc_strike_answer *answer =
        local->strikes ? &local->strikes->answers[instance.index % VRC_STRIKE_ANSWERS] : &unkept;
    if (answer->index != instance.index + 1)
        *answer =
            (struct vrc_strike_answer){instance.index + 1, count_striking_moves(local, instance, history)};
    return answer->moves && open_latest_moves(local, instance, history, answer->moves, path);
}

bool vrc_local_scene_path(const vrc_local_scene *local, vrc_instance instance, vrc_instance_path *path)
{
    if (local->is_static) return false;
    if (is_newly_placed(local)) return open_path_of_new_object(local, instance, path);
    const vrc_scene_sync *sync = local->sync;
    const vrc_pose *start = NULL;
    for (unsigned i = 0; i < sync->anchor_count; i++)
        if (vrc_same_instance(sync->anchors[i].instance, instance)) start = &sync->anchors[i].pose;
    return vrc_instance_path_open(path, local->scene, instance, sync->revision, start);
}

typedef struct mover_search {
    const vrc_local_scene *local;
    const vrc_aabb *aabb;
    uint32_t first_index;
    vrc_top_k movers;
} mover_search;

static bool has_lower_index(const void *first, const void *second, const void *context)
{
    (void)context;
    const struct vrc_mover_bounds *a = first, *b = second;
    return a->instance.index < b->instance.index;
}

static void list_mover(void *user, vrc_instance instance)
{
    mover_search *search = user;
    vrc_instance_path path;
    if (instance.index < search->first_index || !vrc_local_scene_path(search->local, instance, &path) ||
        !vrc_instance_path_touches(&path, search->aabb))
        return;
    const struct vrc_mover_bounds mover = {instance, vrc_instance_path_bounds(&path)};
    vrc_top_k_push(&search->movers, &mover);
}

static void find_movers(const vrc_local_scene *local, const vrc_aabb *aabb, uint32_t first_index,
                        vrc_mover_batch *batch)
{
    mover_search search = {
        local, aabb, first_index,
        vrc_top_k_begin(batch->movers, sizeof *batch->movers, VRC_MOVER_BATCH, has_lower_index)};
    const uint64_t revision = is_newly_placed(local) ? 0 : local->sync->revision;
    if (!local->is_static)
        vrc_scene_visit_moved(local->scene, revision, aabb, &local->filter, list_mover, &search);
    size_t total;
    batch->count = vrc_top_k_finish(&search.movers, &total);
    batch->has_more = total > batch->count;
}

bool vrc_local_scene_set_region(vrc_local_scene *local, vrc_aabb region)
{
    local->region = region;
    find_movers(local, &region, 0, &local->batch);
    return local->batch.count > 0;
}

static bool accept_static(void *user, vrc_instance instance, uint32_t triangle)
{
    vrc_scene_part *part = user;
    if (!vrc_same_instance(part->last_tested, instance)) {
        vrc_instance_path path;
        part->last_tested = instance;
        part->is_last_static = !vrc_local_scene_path(part->local, instance, &path);
    }
    const vrc_filter *filter = &part->local->filter;
    return part->is_last_static && (!filter->accept || filter->accept(filter->user, instance, triangle));
}

void vrc_scene_part_first(vrc_scene_part *part, const vrc_local_scene *local, vrc_aabb aabb)
{
    part->filter = local->filter;
    part->path = NULL;
    part->local = local;
    part->aabb = aabb;
    part->batch = &local->batch;
    part->next = 0;
    if (local->is_static || !aabb_contains(local->region, aabb)) {
        part->batch = &part->own_batch;
        part->own_batch.count = part->own_batch.has_more = 0;
        if (!local->is_static) find_movers(local, &aabb, 0, &part->own_batch);
    }
    if (part->batch->count == 0) return;
    part->filter.accept = accept_static;
    part->filter.user = part;
    part->last_tested = (vrc_instance){0, 0};
}

const vrc_instance *vrc_scene_part_next_mover(vrc_scene_part *part)
{
    for (;;) {
        if (part->next == part->batch->count) {
            if (!part->batch->has_more) return NULL;
            const uint32_t last_index = part->batch->movers[part->next - 1].instance.index;
            find_movers(part->local, &part->aabb, last_index + 1, &part->own_batch);
            part->batch = &part->own_batch;
            part->next = 0;
            continue;
        }
        const struct vrc_mover_bounds *mover = &part->batch->movers[part->next++];
        if (aabb_overlaps(mover->bounds, part->aabb)) return &mover->instance;
    }
}

bool vrc_scene_part_next(vrc_scene_part *part)
{
    vrc_instance_path *path = &part->own_path;
    for (const vrc_instance *mover; (mover = vrc_scene_part_next_mover(part));) {
        if (!vrc_local_scene_path(part->local, *mover, path) ||
            (path->segment_count > 1 && !vrc_instance_path_touches(path, &part->aabb)))
            continue;
        vrc_scene_part_select(part, path);
        return true;
    }
    return false;
}

bool vrc_scene_part_sweep(const vrc_scene_part *part, const vrc_capsule *capsule, dvec3 motion, double start,
                          double end, vrc_hit *hit)
{
    const vrc_scene *scene = part->local->scene;
    return part->path ? vrc_path_sweep(scene, part->path, &part->filter, capsule, motion, start, end, hit)
                      : vrc_scene_sweep_capsule(scene, capsule, d3_round(motion), &part->filter, hit);
}

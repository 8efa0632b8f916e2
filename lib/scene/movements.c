/* Where instances have been. Those that have moved are linked in the order of their last moves, so asking
 * what has moved costs nothing for what has not. */
#include "core/top_k.h"
#include "scene/query.h"

_Static_assert(sizeof(vrc_movement) <= VRC_TOP_K_MAX_ITEM_SIZE, "a list must have room for its items");

static void unlink_record(vrc_scene *scene, const vrc_instance_cold *record)
{
    if (!record->past_count) return;
    if (record->earlier != VRC_NO_SLOT) scene->records[record->earlier].later = record->later;
    if (record->later != VRC_NO_SLOT)
        scene->records[record->later].earlier = record->earlier;
    else
        scene->last_moved = record->earlier;
}

void vrc_forget_poses(vrc_scene *scene, uint32_t index)
{
    unlink_record(scene, &scene->records[index]);
    scene->records[index].past_count = 0;
}

void vrc_remember_pose(vrc_scene *scene, uint32_t index)
{
    vrc_instance_cold *record = &scene->records[index];
    unlink_record(scene, record);
    record->earlier = scene->last_moved;
    record->later = VRC_NO_SLOT;
    if (record->earlier != VRC_NO_SLOT) scene->records[record->earlier].later = index;
    scene->last_moved = index;

    memmove(record->past + 1, record->past, sizeof record->past - sizeof record->past[0]);
    record->past[0] = (vrc_past_pose){scene->revision, scene->slots[index].placement.pose};
    record->past_count += record->past_count < VRC_MOVES_REMEMBERED;
}

/* The record has a move after the revision. */
static const vrc_pose *pose_at(const vrc_instance_cold *record, uint64_t revision)
{
    uint32_t i = 0;
    while (i + 1 < record->past_count && record->past[i + 1].left_at > revision) i++;
    return &record->past[i].pose;
}

/* Around everywhere that an instance passed on its way from a pose. A point that turns by up to a half turn
 * strays from its chord by no more than half of that. */
static vrc_aabb way_from(const vrc_instance_hot *slot, const vrc_pose *pose)
{
    const affine from = vrc_pose_affine(pose), to = vrc_pose_affine(&slot->placement.pose);
    const vrc_aabb ends = aabb_union(vrc_transformed_aabb(&from, slot->mesh->bounds), slot->placement.bounds);
    const affine change = {d3_sub(to.x, from.x), d3_sub(to.y, from.y), d3_sub(to.z, from.z),
                           d3_sub(to.origin, from.origin)};
    if (d3_max_abs(change.x) + d3_max_abs(change.y) + d3_max_abs(change.z) == 0) return ends;
    return aabb_expanded(ends, aabb_max_abs(vrc_transformed_aabb(&change, slot->mesh->bounds)));
}

static bool has_lower_index(const void *first, const void *second, const void *context)
{
    (void)context;
    return ((const vrc_movement *)first)->instance.index < ((const vrc_movement *)second)->instance.index;
}

static void offer_movement(vrc_query *query, uint32_t index, uint64_t revision, vrc_aabb box, vrc_top_k *list)
{
    if (!vrc_enter_instance(query, index) || !query->slot->mesh->triangle_count) return;
    const vrc_pose *from = pose_at(&query->scene->records[index], revision);
    if (!aabb_overlaps(way_from(query->slot, from), box) || !vrc_accepts(query, VRC_NO_TRIANGLE)) return;
    const vrc_movement movement = {query->instance, vrc_pose_matrix(from),
                                   vrc_pose_matrix(&query->slot->placement.pose)};
    vrc_top_k_push(list, &movement);
}

size_t vrc_scene_movements(const vrc_scene *scene, uint64_t revision, const vrc_aabb *box,
                           const vrc_filter *filter, vrc_movement *movements, size_t capacity, size_t *total)
{
    vrc_top_k list = vrc_top_k_begin(movements, sizeof *movements, capacity, has_lower_index);
    vrc_query query;
    vrc_aabb region;
    if (vrc_read_aabb(box, &region) && vrc_begin_query(&query, scene, filter))
        for (uint32_t i = scene->last_moved; i != VRC_NO_SLOT && scene->records[i].past[0].left_at > revision;
             i = scene->records[i].earlier)
            offer_movement(&query, i, revision, region, &list);
    return vrc_top_k_finish(&list, total);
}

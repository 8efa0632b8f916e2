/* The pose history of kinematic instances. Moved instances form a linked list in the order of their last
 * moves, so a query for movements never visits a static instance. */
#include "core/top_k.h"
#include "scene/query.h"

_Static_assert(sizeof(vrc_movement) <= VRC_TOP_K_MAX_ITEM_SIZE, "a list must have room for its items");

static void unlink_moved(vrc_scene *scene, const vrc_instance_cold *cold)
{
    if (!cold->past_count) return;
    if (cold->previous != VRC_NO_SLOT) scene->cold[cold->previous].next = cold->next;
    if (cold->next != VRC_NO_SLOT)
        scene->cold[cold->next].previous = cold->previous;
    else
        scene->last_moved = cold->previous;
}

void vrc_clear_pose_history(vrc_scene *scene, uint32_t index)
{
    unlink_moved(scene, &scene->cold[index]);
    scene->cold[index].past_count = 0;
}

void vrc_record_pose(vrc_scene *scene, uint32_t index)
{
    vrc_instance_cold *cold = &scene->cold[index];
    unlink_moved(scene, cold);
    cold->previous = scene->last_moved;
    cold->next = VRC_NO_SLOT;
    if (cold->previous != VRC_NO_SLOT) scene->cold[cold->previous].next = index;
    scene->last_moved = index;

    memmove(cold->past + 1, cold->past, sizeof cold->past - sizeof cold->past[0]);
    cold->past[0] = (vrc_past_pose){scene->revision, scene->slots[index].placement.pose};
    cold->past_count += cold->past_count < VRC_POSE_HISTORY_SIZE;
}

/* The instance must have moved after `revision`. */
static const vrc_pose *pose_at(const vrc_instance_cold *cold, uint64_t revision)
{
    uint32_t i = 0;
    while (i + 1 < cold->past_count && cold->past[i + 1].left_at > revision) i++;
    return &cold->past[i].pose;
}

/* Bounds the volume that an instance swept from `pose` to its current pose. A point that rotates by up to 180
 * degrees stays within half a chord length of its chord. */
static vrc_aabb swept_bounds(const vrc_instance_hot *slot, const vrc_pose *pose)
{
    const affine from = vrc_pose_affine(pose), to = vrc_pose_affine(&slot->placement.pose);
    const vrc_aabb ends = aabb_union(vrc_transformed_aabb(&from, slot->mesh->bounds), slot->placement.bounds);
    const affine change = {d3_sub(to.x, from.x), d3_sub(to.y, from.y), d3_sub(to.z, from.z),
                           d3_sub(to.origin, from.origin)};
    if (d3_max_abs(change.x) + d3_max_abs(change.y) + d3_max_abs(change.z) == 0) return ends;
    return aabb_expanded(ends, aabb_max_abs(vrc_transformed_aabb(&change, slot->mesh->bounds)));
}

static void push_movement(vrc_query *query, uint32_t index, uint64_t revision, vrc_aabb box, vrc_top_k *list)
{
    if (!vrc_enter_instance(query, index) || !query->slot->mesh->triangle_count) return;
    const vrc_pose *from = pose_at(&query->scene->cold[index], revision);
    if (!aabb_overlaps(swept_bounds(query->slot, from), box) || !vrc_accepts(query, VRC_NO_TRIANGLE)) return;
    const vrc_movement movement = {query->instance, vrc_pose_matrix(from),
                                   vrc_pose_matrix(&query->slot->placement.pose)};
    vrc_top_k_push(list, &movement);
}

size_t vrc_scene_movements(const vrc_scene *scene, uint64_t revision, const vrc_aabb *box,
                           const vrc_filter *filter, vrc_movement *movements, size_t capacity, size_t *total)
{
    vrc_top_k list = vrc_top_k_begin(movements, sizeof *movements, capacity, vrc_has_lower_index);
    vrc_query query;
    vrc_aabb region;
    if (vrc_read_aabb(box, &region) && vrc_begin_query(&query, scene, filter))
        for (uint32_t i = scene->last_moved; i != VRC_NO_SLOT && scene->cold[i].past[0].left_at > revision;
             i = scene->cold[i].previous)
            push_movement(&query, i, revision, region, &list);
    return vrc_top_k_finish(&list, total);
}

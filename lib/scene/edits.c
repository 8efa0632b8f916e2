#include "scene/edits.h"

#include "core/top_k.h"
#include "scene/instance_path.h"
#include "scene/query.h"

_Static_assert(sizeof(vrc_movement) <= VRC_TOP_K_MAX_ITEM_SIZE,
               "a top-k buffer must have room for its items");

typedef struct edit_query {
    vrc_query query;
    uint64_t revision;
    vrc_aabb aabb;
    void (*visit)(void *user, vrc_instance instance);
    void *user;
} edit_query;

static bool is_unedited(void *user, uint32_t index)
{
    const edit_query *q = user;
    return q->query.scene->cold[index].edits.edited_at <= q->revision;
}

static bool is_level_unedited(void *user, uint32_t index)
{
    const edit_query *q = user;
    return q->query.scene->cold[index].edits.level_edited_at <= q->revision;
}

static bool find_edit(const vrc_scene *scene, uint64_t revision, const vrc_aabb *aabb,
                      vrc_item_visitor *is_clean)
{
    edit_query q;
    q.query.scene = scene, q.revision = revision;
    return vrc_read_aabb(aabb, &q.aabb) &&
           !(vrc_edit_index_visit(&scene->edit_index, scene->kernel, revision, &q.aabb, is_clean, &q) &&
             vrc_dynamic_bvh_visit_changed(&scene->instance_bvh, scene->kernel, revision, &q.aabb, is_clean,
                                           &q));
}

bool vrc_scene_edited_in(const vrc_scene *scene, uint64_t revision, const vrc_aabb *aabb)
{
    return revision != scene->revision && find_edit(scene, revision, aabb, is_unedited);
}

uint64_t vrc_scene_level_revision(const vrc_scene *scene) { return scene->level_revision; }

bool vrc_scene_level_edited_in(const vrc_scene *scene, uint64_t revision, const vrc_aabb *aabb)
{
    return revision < scene->level_revision && find_edit(scene, revision, aabb, is_level_unedited);
}

static bool visit_if_moved(void *user, uint32_t index)
{
    edit_query *q = user;
    if (vrc_history_has_move_since(&q->query.scene->cold[index].history, q->revision) &&
        vrc_enter_instance(&q->query, index))
        q->visit(q->user, q->query.instance);
    return true;
}

void vrc_scene_visit_moved(const vrc_scene *scene, uint64_t revision, const vrc_aabb *aabb,
                           const vrc_filter *filter, void (*visit)(void *user, vrc_instance instance),
                           void *user)
{
    edit_query q;
    q.revision = revision, q.visit = visit, q.user = user;
    if (vrc_read_aabb(aabb, &q.aabb) && vrc_begin_query(&q.query, scene, filter))
        vrc_edit_index_visit(&scene->edit_index, scene->kernel, revision, &q.aabb, visit_if_moved, &q);
}

bool vrc_scene_is_edited(const vrc_scene *scene, vrc_instance instance, uint64_t revision)
{
    return !vrc_find_slot(scene, instance) || scene->cold[instance.index].edits.edited_at > revision;
}

const vrc_history *vrc_scene_history(const vrc_scene *scene, vrc_instance instance)
{
    return vrc_find_slot(scene, instance) ? &scene->cold[instance.index].history : NULL;
}

const vrc_pose *vrc_scene_pose(const vrc_scene *scene, vrc_instance instance)
{
    const vrc_instance_hot *slot = vrc_find_slot(scene, instance);
    return slot ? &slot->transform.pose : NULL;
}

typedef struct movement_list {
    const vrc_scene *scene;
    uint64_t revision;
    const vrc_aabb *aabb;
    vrc_filter filter;
    vrc_top_k movements;
} movement_list;

static bool has_lower_index(const void *first, const void *second, const void *context)
{
    (void)context;
    return ((const vrc_movement *)first)->instance.index < ((const vrc_movement *)second)->instance.index;
}

static void list_movement(void *user, vrc_instance instance)
{
    movement_list *list = user;
    vrc_instance_path path;
    if (!vrc_instance_path_open(&path, list->scene, instance, list->revision, NULL) ||
        !vrc_instance_path_touches(&path, list->aabb) ||
        (list->filter.accept && !list->filter.accept(list->filter.user, instance, VRC_NO_TRIANGLE)))
        return;
    const vrc_movement movement = {instance, vrc_pose_matrix(&path.start), vrc_pose_matrix(path.end)};
    vrc_top_k_push(&list->movements, &movement);
}

size_t vrc_scene_movements(const vrc_scene *scene, uint64_t revision, const vrc_aabb *box,
                           const vrc_filter *filter, vrc_movement *movements, size_t capacity, size_t *total)
{
    movement_list list = {scene, revision, box,
                          .movements =
                              vrc_top_k_begin(movements, sizeof *movements, capacity, has_lower_index)};
    if (vrc_read_filter(filter, &list.filter, NULL) == VRC_OK)
        vrc_scene_visit_moved(scene, revision, box, &list.filter, list_movement, &list);
    return vrc_top_k_finish(&list.movements, total);
}

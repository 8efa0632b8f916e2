#include "scene/characters.h"

#include "core/desc.h"
#include "scene/query.h"

#include <vrcollide/solid.h>

/* In radii: how far a turn may take the capsule's top in one move. */
static const float MAX_SWING = 0.25f;

static vrc_capsule capsule_in_mesh(const vrc_character_shape *shape)
{
    const float radius = shape->radius;
    return (vrc_capsule){{0, radius, 0}, {0, float_max(shape->height - radius, radius), 0}, radius};
}

vrc_status vrc_character_add(vrc_character *character, vrc_scene *scene, const vrc_character_shape *shape,
                             const vrc_instance_desc *desc, const vrc_allocator *allocator)
{
    vrc_instance_desc full;
    vrc_status status = vrc_read_desc(desc, &full, sizeof full, "vrc_instance_desc", NULL);
    if (status != VRC_OK) return status;
    const vrc_mat4 transform = vrc_pose_matrix(&shape->pose);
    full.struct_size = sizeof full;
    full.transform = &transform;

    const vrc_capsule capsule = capsule_in_mesh(shape);
    const vrc_build_desc build = {.struct_size = sizeof build, .allocator = allocator};
    vrc_mesh *mesh;
    vrc_instance instance;
    status = vrc_mesh_create_capsule(&capsule, &build, &mesh, NULL);
    if (status == VRC_OK) status = vrc_scene_add_instance(scene, mesh, &full, character, &instance);
    if (status == VRC_OK) {
        *character = (vrc_character){.scene = scene, .instance = instance};
        mesh->is_of_character = true;
    }
    vrc_mesh_destroy(mesh);
    return status;
}

void vrc_character_place(vrc_character *character, const vrc_character_shape *shape)
{
    vrc_scene *scene = character->scene;
    vrc_instance_hot *slot = &scene->slots[character->instance.index];
    const vrc_capsule capsule = capsule_in_mesh(shape), *old = &slot->mesh->shape.capsule;
    const bool has_same_size = capsule.radius == old->radius && capsule.b.y == old->b.y;
    if (has_same_size && vrc_pose_equal(&shape->pose, &slot->transform.pose)) return;
    if (!character->is_moving) {
        character->is_moving = true;
        character->start_pose = slot->transform.pose;
        character->start_bounds = slot->transform.bounds;
    }
    if (!has_same_size) vrc_mesh_set_capsule(slot->mesh, &capsule);

    /* A rigid pose within a walker's range is never refused. */
    const vrc_mat4 transform = vrc_pose_matrix(&shape->pose);
    vrc_transform_refusal(slot->mesh, &transform, &slot->transform);
    vrc_scene_begin_edit(scene, character->instance);
    vrc_dynamic_bvh_move(&scene->instance_bvh, character->instance.index, slot->transform.bounds);
}

/* A capsule may turn over within one step. As a move, that would strike what is near at hundreds of m/s. */
static bool has_turned_abruptly(const vrc_character *character)
{
    const vrc_instance_hot *slot = &character->scene->slots[character->instance.index];
    const vrc_pose *start = &character->start_pose, *end = &slot->transform.pose;
    const float turn = float_max(v3_max_abs(v3_sub(end->x, start->x)), v3_max_abs(v3_sub(end->y, start->y)));
    return turn * slot->mesh->bounds.max.y > MAX_SWING * slot->mesh->radius;
}

void vrc_character_end_move(vrc_character *character, bool is_teleport)
{
    vrc_scene *scene = character->scene;
    is_teleport |= character->is_moving && has_turned_abruptly(character);
    if (character->is_moving || is_teleport) {
        vrc_scene_begin_edit(scene, character->instance);
        const vrc_instance_transform *now = &scene->slots[character->instance.index].transform;
        const vrc_aabb start = character->is_moving ? character->start_bounds : now->bounds;
        if (is_teleport || !vrc_pose_equal(&character->start_pose, &now->pose))
            vrc_scene_record_move(scene, character->instance, is_teleport ? NULL : &character->start_pose,
                                  start);
        else
            vrc_scene_record_edit(scene, character->instance, start, 0);
    }
    character->is_moving = false;
}

bool vrc_scene_has_characters(const vrc_scene *scene) { return scene->character_count > 0; }

vrc_character *vrc_scene_character(const vrc_scene *scene, vrc_instance instance)
{
    return vrc_find_slot(scene, instance) ? scene->cold[instance.index].character : NULL;
}

typedef struct character_query {
    vrc_query query;
    vrc_aabb aabb;
    const vrc_character *except;
    vrc_character_visitor *visit;
    void *user;
} character_query;

static bool visit_instance(vrc_collector *collector, uint32_t index)
{
    character_query *q = (character_query *)collector;
    vrc_character *character = q->query.scene->cold[index].character;
    if (!character || character == q->except || !vrc_enter_instance(&q->query, index)) return true;
    const vrc_instance_transform *transform = &q->query.slot->transform;
    if (!aabb_overlaps(transform->bounds, q->aabb) || !vrc_accepts(&q->query, 0)) return true;
    const vrc_triangle in_mesh = vrc_round_triangle(q->query.slot->mesh);
    const vrc_near_triangle axis = {vrc_world_triangle(transform, &in_mesh), 0, q->query.instance,
                                    transform->radius, false};
    q->visit(q->user, character, &axis);
    return true;
}

void vrc_visit_characters(const vrc_scene *scene, const vrc_filter *filter, const vrc_character *except,
                          vrc_aabb aabb, vrc_character_visitor *visit, void *user)
{
    character_query q;
    q.query.collector = (vrc_collector){.visit_instance = visit_instance};
    q.except = except, q.visit = visit, q.user = user;
    if (!vrc_read_aabb(&aabb, &q.aabb) || !vrc_begin_query(&q.query, scene, filter)) return;
    q.query.filter.flags = 0;
    vrc_visit_instances_in_aabb(&q.query, q.aabb);
}

/* Oriented box (OBB) overlaps against a scene. */
#include "scene/contacts.h"
#include "scene/obb_query.h"

typedef struct overlap_query {
    vrc_obb_query obb;
    const vrc_obb *box;
    vrc_top_k *list; /* NULL to stop at the first contact. */
    bool has_contact;
} overlap_query;

static bool overlap_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                             float lower_bound)
{
    (void)lower_bound;
    overlap_query *q = (overlap_query *)collector;
    const vrc_instance_transform *xf = &q->obb.query.slot->transform;
    vrc_triangle world = vrc_world_triangle(xf, corners);
    if (xf->is_mirrored) world = (vrc_triangle){world.a, world.c, world.b};
    vrc_contact contact;
    if (!vrc_obb_triangle_contact(q->box, &world, q->list ? &contact : NULL) ||
        !vrc_obb_accepts(&q->obb, corners, triangle_index))
        return true;
    q->has_contact = true;
    if (q->list) vrc_push_contact(q->list, &q->obb.query, triangle_index, contact);
    return q->list != NULL;
}

static bool find_contacts(const vrc_scene *scene, const vrc_obb *box, const vrc_filter *filter,
                          vrc_top_k *list)
{
    overlap_query q = {
        .obb.query.collector = {0, overlap_triangle, vrc_obb_visit_instance}, .box = box, .list = list};
    if (!vrc_obb_is_valid(box) || !vrc_begin_query(&q.obb.query, scene, filter)) return false;
    vrc_set_obb_frame(&q.obb, vrc_affine_from_quat(box->rotation), d3_from(box->center), box->half_size);
    const vrc_aabb world_aabb =
        vrc_transformed_aabb(&q.obb.frame, (vrc_aabb){v3_negate(q.obb.half_size), q.obb.half_size});
    if (vrc_read_aabb(&world_aabb, &q.obb.bounds)) vrc_visit_instances_in_aabb(&q.obb.query, q.obb.bounds);
    return q.has_contact;
}

bool vrc_scene_overlaps_obb(const vrc_scene *scene, const vrc_obb *box, const vrc_filter *filter)
{
    return find_contacts(scene, box, filter, NULL);
}

size_t vrc_scene_obb_contacts(const vrc_scene *scene, const vrc_obb *box, const vrc_filter *filter,
                              vrc_contact *contacts, size_t capacity, size_t *total)
{
    vrc_top_k list = vrc_begin_contacts(contacts, capacity);
    find_contacts(scene, box, filter, &list);
    return vrc_top_k_finish(&list, total);
}

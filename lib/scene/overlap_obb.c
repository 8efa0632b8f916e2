/* Oriented box (OBB) overlaps against a scene. */
#include "scene/contacts.h"
#include "scene/obb_query.h"
#include "scene/one_way.h"

typedef struct overlap_query {
    vrc_obb_query obb;
    const vrc_obb *box;
    vrc_contact_list *list; /* NULL to stop at the first contact. */
    bool has_contact;
} overlap_query;

/* Returns false to end the traversal. */
static bool add_contact(overlap_query *q, uint32_t triangle_index, const vrc_contact *contact)
{
    q->has_contact = true;
    if (q->list) vrc_push_contact(q->list, &q->obb.query, triangle_index, *contact);
    return q->list != NULL;
}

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
    return add_contact(q, triangle_index, &contact);
}

static bool overlap_round(overlap_query *q)
{
    const vrc_query *query = &q->obb.query;
    const vrc_round round = vrc_world_round(&query->slot->transform, query->slot->mesh, q->obb.frame.origin);
    vrc_contact contact;
    if ((vrc_wants_front_faces(query) && vrc_round_signed_distance(&round) < 0) ||
        !vrc_obb_round_contact(&q->obb.frame, q->obb.half_size, &round, &contact) || !vrc_accepts(query, 0))
        return true;
    return add_contact(q, 0, &contact);
}

static bool overlap_solid(overlap_query *q)
{
    const affine *frame = &q->obb.frame;
    const vrc_dhull hull = vrc_dhull_of_box(frame, q->obb.half_size);
    const vrc_query_shape shape = {frame->origin, &hull, 0};
    const vrc_query *query = &q->obb.query;
    vrc_solid_candidate solid;
    if (vrc_load_exit(query, &shape, &solid)) {
        const vrc_contact contact = vrc_solid_contact(query, shape.center, 0, &solid);
        return add_contact(q, solid.triangle_index, &contact);
    }
    if (q->list && vrc_load_penetration(query, &shape, &solid))
        vrc_set_penetration(q->list, vrc_solid_contact(query, shape.center, 0, &solid));
    return vrc_obb_visit_triangles(&q->obb);
}

static bool overlap_instance(vrc_collector *collector, uint32_t index)
{
    overlap_query *q = (overlap_query *)collector;
    vrc_query *query = &q->obb.query;
    if (!vrc_enter_instance(query, index)) return true;
    if (!vrc_mesh_is_solid(query->slot->mesh)) return vrc_obb_visit_triangles(&q->obb);
    if (vrc_is_inside_one_way(query, q->obb.frame.origin)) return true;
    if (vrc_mesh_is_round(query->slot->mesh)) return overlap_round(q);
    return overlap_solid(q);
}

static bool find_contacts(const vrc_scene *scene, const vrc_obb *box, const vrc_filter *filter,
                          vrc_contact_list *list)
{
    overlap_query q = {
        .obb.query.collector = {0, overlap_triangle, overlap_instance}, .box = box, .list = list};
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
    vrc_contact_list list = vrc_begin_contacts(contacts, capacity);
    find_contacts(scene, box, filter, &list);
    return vrc_top_k_finish(&list.deepest, total);
}

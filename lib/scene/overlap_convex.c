/* Overlaps of a convex shape against a scene. */
#include "scene/contacts.h"
#include "scene/convex_query.h"

typedef struct overlap_query {
    vrc_scene_convex_query convex;
    vrc_contact_list *list; /* NULL to stop at the first contact. */
} overlap_query;

/* `closest` is on the surface. */
static void add_contact(const overlap_query *q, const vrc_dtriangle *triangle, uint32_t triangle_index,
                        vrc_closest_points closest)
{
    const vrc_dcapsule rounding = {.center = q->convex.base.capsule.center,
                                   .radius = q->convex.shape->radius};
    vrc_contact contact;
    vrc_write_contact(&rounding, triangle, &closest, &contact);
    vrc_push_contact(q->list, &q->convex.base.query, triangle_index, contact);
}

static vrc_solid_result overlap_solid(vrc_scene_capsule_query *base)
{
    const overlap_query *q = (overlap_query *)base;
    vrc_solid_candidate solid;
    const vrc_solid_result result = vrc_find_convex_exit(&q->convex, &solid);
    if (!q->list) return result;
    if (result == VRC_SOLID_STOP) {
        add_contact(q, &solid.triangle, solid.triangle_index, solid.closest);
        return VRC_SOLID_DONE;
    }
    if (vrc_load_for_convex(&q->convex, vrc_load_penetration, &solid))
        vrc_set_penetration(
            q->list, vrc_solid_contact(&base->query, base->capsule.center, q->convex.shape->radius, &solid));
    return result;
}

static bool overlap_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                             float lower_bound)
{
    (void)lower_bound;
    const vrc_scene_convex_query *q = (vrc_scene_convex_query *)collector;
    vrc_contact_list *list = ((overlap_query *)collector)->list;
    vrc_convex_candidate candidate;
    vrc_closest_points closest;
    if (!vrc_load_convex_candidate(q, corners, &candidate) ||
        !vrc_convex_touches(q, &candidate, list ? &closest : NULL) ||
        !vrc_accepts(&q->base.query, triangle_index))
        return true;
    if (!list) return false;
    add_contact((overlap_query *)collector, &candidate.obstacle.triangle, triangle_index,
                vrc_on_obstacle(&candidate.obstacle, closest));
    return true;
}

/* If `list` is NULL, returns whether there is a contact. */
static bool find_contacts(const vrc_scene *scene, const vrc_convex *convex, const vrc_mat4 *transform,
                          const vrc_filter *filter, vrc_contact_list *list)
{
    vrc_dconvex shape;
    overlap_query q;
    if (!vrc_read_convex(convex, transform, &shape) ||
        !vrc_begin_convex_query(&q.convex, scene, &shape, v3(0, 0, 0), filter))
        return false;
    q.list = list;
    q.convex.base.visit_solid = overlap_solid;
    q.convex.base.is_list = list != NULL;
    return !vrc_query_touching_convex(&q.convex, 0, overlap_triangle);
}

bool vrc_scene_overlaps_convex(const vrc_scene *scene, const vrc_convex *convex, const vrc_mat4 *transform,
                               const vrc_filter *filter)
{
    return find_contacts(scene, convex, transform, filter, NULL);
}

size_t vrc_scene_convex_contacts(const vrc_scene *scene, const vrc_convex *convex, const vrc_mat4 *transform,
                                 const vrc_filter *filter, vrc_contact *contacts, size_t capacity,
                                 size_t *total)
{
    vrc_contact_list list = vrc_begin_contacts(contacts, capacity);
    find_contacts(scene, convex, transform, filter, &list);
    return vrc_top_k_finish(&list.deepest, total);
}

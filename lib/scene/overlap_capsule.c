/* Closest-point queries, and sphere and capsule overlaps, against a scene. */
#include "scene/capsule_query.h"
#include "scene/contacts.h"

static bool find_closest(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                         float lower_bound)
{
    (void)lower_bound;
    vrc_scene_capsule_query *q = (vrc_scene_capsule_query *)collector;
    vrc_dtriangle triangle;
    if (!vrc_load_candidate(q, corners, &triangle)) return true;
    const vrc_closest_points closest = vrc_dcapsule_closest_points(&q->capsule, &triangle);
    if ((float)closest.distance <= collector->limit)
        vrc_keep_if_best(q, &(vrc_toi){closest.distance, closest}, &triangle, triangle_index);
    return true;
}

static vrc_solid_result find_closest_on_round(vrc_scene_capsule_query *q)
{
    vrc_solid_candidate solid;
    if (!vrc_mesh_is_round(q->query.slot->mesh) || !vrc_load_solid(q, &solid))
        return vrc_without_solid_contact(q);
    vrc_closest_points closest = solid.closest;
    if (closest.distance < 0) closest.direction = d3_negate(closest.direction);
    closest.distance = fabs(closest.distance);
    if ((float)closest.distance <= q->query.collector.limit)
        vrc_keep_if_best(q, &(vrc_toi){closest.distance, closest}, &solid.triangle, 0);
    return VRC_SOLID_DONE;
}

bool vrc_scene_closest_point(const vrc_scene *scene, vrc_vec3 point, float max_distance,
                             const vrc_filter *filter, vrc_hit *hit)
{
    vrc_scene_capsule_query q;
    const vrc_capsule point_capsule = {point, point, 0};
    if (!(max_distance >= 0) || !vrc_begin_capsule_query(&q, scene, &point_capsule, v3(0, 0, 0), filter))
        return false;
    q.visit_solid = find_closest_on_round;
    vrc_query_nearby(&q, float_min(max_distance, FLT_MAX), find_closest);
    return vrc_write_best(&q, q.query.collector.limit, hit);
}

typedef struct overlap_query {
    vrc_scene_capsule_query base;
    vrc_contact_list *list; /* NULL to stop at the first contact. */
    bool counts_all;        /* Otherwise triangles that are too far to enter a full list are skipped. */
} overlap_query;

/* Returns false to end the traversal. */
VRC_INLINE bool add_contact(vrc_scene_capsule_query *q, const vrc_dtriangle *triangle,
                            uint32_t triangle_index, const vrc_closest_points *closest)
{
    vrc_contact_list *list = ((const overlap_query *)q)->list;
    if (!vrc_is_touching(&q->capsule, closest) || !vrc_accepts(&q->query, triangle_index)) return true;
    if (!list) return false;
    vrc_contact contact;
    vrc_write_contact(&q->capsule, triangle, closest, &contact);
    vrc_push_contact(list, &q->query, triangle_index, contact);
    const vrc_top_k *kept = &list->deepest;
    if (!((const overlap_query *)q)->counts_all && kept->capacity && kept->pushed >= kept->capacity) {
        /* The margin covers the rounding of a depth, so that a tie is still seen. */
        const float radius = q->capsule.radius, shallowest = ((const vrc_contact *)kept->items)->depth;
        q->query.collector.limit =
            float_min(float_max(radius - shallowest, 0) + 4 * FLT_EPSILON * radius, radius);
    }
    return true;
}

static bool overlap_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                             float lower_bound)
{
    (void)lower_bound;
    vrc_scene_capsule_query *q = (vrc_scene_capsule_query *)collector;
    vrc_dtriangle triangle;
    if (!vrc_load_candidate(q, corners, &triangle)) return true;
    const vrc_closest_points closest = vrc_dcapsule_closest_points(&q->capsule, &triangle);
    return add_contact(q, &triangle, triangle_index, &closest);
}

static vrc_solid_result overlap_solid(vrc_scene_capsule_query *q)
{
    vrc_solid_candidate solid;
    if (vrc_load_solid(q, &solid))
        return add_contact(q, &solid.triangle, solid.triangle_index, &solid.closest) ? VRC_SOLID_DONE
                                                                                     : VRC_SOLID_STOP;
    vrc_contact_list *list = ((overlap_query *)q)->list;
    if (list && vrc_load_capsule_penetration(q, &solid))
        vrc_set_penetration(list, vrc_solid_contact(&q->query, q->capsule.center, q->capsule.radius, &solid));
    return vrc_without_solid_contact(q);
}

/* If `list` is NULL, returns whether there is a contact. */
static bool find_contacts(const vrc_scene *scene, const vrc_capsule *capsule, const vrc_filter *filter,
                          vrc_contact_list *list, bool counts_all)
{
    overlap_query q;
    q.list = list;
    q.counts_all = counts_all;
    if (!vrc_begin_capsule_query(&q.base, scene, capsule, v3(0, 0, 0), filter)) return false;
    q.base.is_list = list != NULL;
    q.base.visit_solid = overlap_solid;
    return !vrc_query_nearby(&q.base, q.base.capsule.radius, overlap_triangle);
}

bool vrc_scene_overlaps_capsule(const vrc_scene *scene, const vrc_capsule *capsule, const vrc_filter *filter)
{
    return find_contacts(scene, capsule, filter, NULL, false);
}

bool vrc_scene_overlaps_sphere(const vrc_scene *scene, const vrc_sphere *sphere, const vrc_filter *filter)
{
    if (!sphere) return false;
    const vrc_capsule capsule = vrc_capsule_of_sphere(sphere);
    return find_contacts(scene, &capsule, filter, NULL, false);
}

size_t vrc_scene_capsule_contacts(const vrc_scene *scene, const vrc_capsule *capsule,
                                  const vrc_filter *filter, vrc_contact *contacts, size_t capacity,
                                  size_t *total)
{
    vrc_contact_list list = vrc_begin_contacts(contacts, capacity);
    find_contacts(scene, capsule, filter, &list, total != NULL);
    return vrc_top_k_finish(&list.deepest, total);
}

size_t vrc_scene_sphere_contacts(const vrc_scene *scene, const vrc_sphere *sphere, const vrc_filter *filter,
                                 vrc_contact *contacts, size_t capacity, size_t *total)
{
    const vrc_capsule capsule = sphere ? vrc_capsule_of_sphere(sphere) : (vrc_capsule){0};
    return vrc_scene_capsule_contacts(scene, sphere ? &capsule : NULL, filter, contacts, capacity, total);
}

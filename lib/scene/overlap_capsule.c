/* Points, spheres and capsules at rest against a scene. */
#include "scene/capsule_query.h"
#include "scene/contacts.h"

static bool find_closest(vrc_collector *collector, const vrc_triangle *corners, uint32_t number, float least)
{
    (void)least;
    vrc_pill_query *q = (vrc_pill_query *)collector;
    vrc_dtriangle face;
    if (!vrc_see_face(q, corners, &face)) return true;
    const vrc_closest_points touch = vrc_dcapsule_closest_points(&q->pill, &face);
    if ((float)touch.distance <= collector->limit)
        vrc_offer_best(q, &(vrc_toi){touch.distance, touch}, &face, number);
    return true;
}

bool vrc_scene_closest_point(const vrc_scene *scene, vrc_vec3 point, float max_distance,
                             const vrc_filter *filter, vrc_hit *hit)
{
    vrc_pill_query q;
    const vrc_capsule dot = {point, point, 0};
    if (!(max_distance >= 0) || !vrc_begin_pill_query(&q, scene, &dot, v3(0, 0, 0), filter)) return false;
    vrc_walk_near(&q, float_min(max_distance, FLT_MAX), find_closest);
    return vrc_write_best(&q, q.query.collector.limit, hit);
}

typedef struct overlap_query {
    vrc_pill_query pill_query;
    vrc_top_k *list; /* NULL when the first contact ends the walk. */
} overlap_query;

static bool touch_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t number,
                           float least)
{
    (void)least;
    const vrc_pill_query *q = (vrc_pill_query *)collector;
    vrc_top_k *list = ((overlap_query *)collector)->list;
    vrc_dtriangle face;
    if (!vrc_see_face(q, corners, &face)) return true;
    const vrc_closest_points touch = vrc_dcapsule_closest_points(&q->pill, &face);
    if (!vrc_is_touching(&q->pill, &touch) || !vrc_accepts(&q->query, number)) return true;
    if (!list) return false;
    vrc_contact contact;
    vrc_write_contact(&q->pill, &face, &touch, &contact);
    vrc_offer_contact(list, &q->query, number, contact);
    return true;
}

/* Without a list, says whether there is a contact. */
static bool find_contacts(const vrc_scene *scene, const vrc_capsule *capsule, const vrc_filter *filter,
                          vrc_top_k *list)
{
    overlap_query q;
    q.list = list;
    return vrc_begin_pill_query(&q.pill_query, scene, capsule, v3(0, 0, 0), filter) &&
           !vrc_walk_near(&q.pill_query, q.pill_query.pill.radius, touch_triangle);
}

bool vrc_scene_overlaps_capsule(const vrc_scene *scene, const vrc_capsule *capsule, const vrc_filter *filter)
{
    return find_contacts(scene, capsule, filter, NULL);
}

bool vrc_scene_overlaps_sphere(const vrc_scene *scene, const vrc_sphere *sphere, const vrc_filter *filter)
{
    if (!sphere) return false;
    const vrc_capsule capsule = vrc_capsule_of_sphere(sphere);
    return find_contacts(scene, &capsule, filter, NULL);
}

size_t vrc_scene_capsule_contacts(const vrc_scene *scene, const vrc_capsule *capsule,
                                  const vrc_filter *filter, vrc_contact *contacts, size_t capacity,
                                  size_t *total)
{
    vrc_top_k list = vrc_begin_contacts(contacts, capacity);
    find_contacts(scene, capsule, filter, &list);
    return vrc_top_k_finish(&list, total);
}

size_t vrc_scene_sphere_contacts(const vrc_scene *scene, const vrc_sphere *sphere, const vrc_filter *filter,
                                 vrc_contact *contacts, size_t capacity, size_t *total)
{
    const vrc_capsule capsule = sphere ? vrc_capsule_of_sphere(sphere) : (vrc_capsule){0};
    return vrc_scene_capsule_contacts(scene, sphere ? &capsule : NULL, filter, contacts, capacity, total);
}

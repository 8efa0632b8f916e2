/* Collects the contacts of an overlap query, deepest first. */
#ifndef VRC_SCENE_CONTACTS_H
#define VRC_SCENE_CONTACTS_H

#include "core/top_k.h"
#include "scene/solid_contact.h"

static inline bool vrc_is_deeper_contact(const void *first, const void *second, const void *context)
{
    (void)context;
    const vrc_contact *a = first, *b = second;
    if (a->depth != b->depth) return a->depth > b->depth;
    return vrc_triangle_order(a->instance, a->triangle) < vrc_triangle_order(b->instance, b->triangle);
}

typedef struct vrc_contact_list {
    vrc_top_k deepest;
    vrc_contact penetration; /* Of the last convex solid that has one, or zeros. */
    bool is_pending;         /* Whether that is not in the list yet. */
} vrc_contact_list;

static inline vrc_contact_list vrc_begin_contacts(vrc_contact *contacts, size_t capacity)
{
    return (vrc_contact_list){
        .deepest = vrc_top_k_begin(contacts, sizeof *contacts, capacity, vrc_is_deeper_contact)};
}

/* A solid's penetration enters with its first triangle, so that a list is empty exactly when an overlap test
 * is false. No triangle's contact is deeper, or as deep in another direction. */
static inline void vrc_push_contact(vrc_contact_list *list, const vrc_query *query, uint32_t triangle_index,
                                    vrc_contact contact)
{
    const vrc_contact *whole = &list->penetration;
    if (whole->instance.generation == query->instance.generation &&
        whole->instance.index == query->instance.index) {
        if (list->is_pending) vrc_top_k_push(&list->deepest, whole);
        list->is_pending = false;
        if (triangle_index == whole->triangle) return;
        if (contact.depth >= whole->depth) contact.depth = whole->depth, contact.normal = whole->normal;
    }
    contact.triangle = triangle_index;
    contact.instance = query->instance;
    vrc_top_k_push(&list->deepest, &contact);
}

static inline vrc_contact vrc_solid_contact(const vrc_query *query, dvec3 center, float radius,
                                            const vrc_solid_candidate *solid)
{
    vrc_contact contact;
    vrc_write_contact(&(vrc_dcapsule){.center = center, .radius = radius}, &solid->triangle, &solid->closest,
                      &contact);
    contact.triangle = solid->triangle_index;
    contact.instance = query->instance;
    return contact;
}

/* Call it with the result of vrc_load_penetration, before the instance's triangles are visited. */
static inline void vrc_set_penetration(vrc_contact_list *list, vrc_contact contact)
{
    list->penetration = contact;
    list->is_pending = true;
}

#endif

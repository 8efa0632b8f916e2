/* Collects the contacts of an overlap query, deepest first. */
#ifndef VRC_SCENE_CONTACTS_H
#define VRC_SCENE_CONTACTS_H

#include "core/top_k.h"
#include "scene/query.h"

static inline bool vrc_is_deeper_contact(const void *first, const void *second, const void *context)
{
    (void)context;
    const vrc_contact *a = first, *b = second;
    if (a->depth != b->depth) return a->depth > b->depth;
    return vrc_triangle_order(a->instance, a->triangle) < vrc_triangle_order(b->instance, b->triangle);
}

static inline vrc_top_k vrc_begin_contacts(vrc_contact *contacts, size_t capacity)
{
    return vrc_top_k_begin(contacts, sizeof *contacts, capacity, vrc_is_deeper_contact);
}

static inline void vrc_push_contact(vrc_top_k *list, const vrc_query *query, uint32_t triangle_index,
                                    vrc_contact contact)
{
    contact.triangle = triangle_index;
    contact.instance = query->instance;
    vrc_top_k_push(list, &contact);
}

#endif

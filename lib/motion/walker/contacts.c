#include "motion/walker/walker_internal.h"

/* Contacts within about 8 degrees of each other are on one surface. */
static const double MIN_SAME_SURFACE_COS = 0.99;

static bool is_same_surface(const vrc_touch *a, const vrc_touch *b)
{
    return vrc_same_instance(a->triangle.id.instance, b->triangle.id.instance) &&
           d3_dot(a->separation.normal, b->separation.normal) > MIN_SAME_SURFACE_COS;
}

void vrc_contact_list_add(vrc_contact_list *list, const vrc_upright_capsule *capsule,
                          const vrc_slide_result *end)
{
    for (const vrc_touch *touch = end->touches; touch < end->touches + end->touch_count; touch++) {
        int i = 0;
        while (i < list->count && i < VRC_MAX_WALKER_CONTACTS - 1 &&
               !is_same_surface(&list->items[i].touch, touch))
            i++;
        list->count += i == list->count;
        list->items[i] = (struct vrc_listed_contact){*touch, {end->base, capsule->radius, capsule->height}};
    }
}

static vrc_contact world_contact(const affine *frame, dvec3 point, dvec3 normal, dvec3 face,
                                 vrc_triangle_id id)
{
    return (vrc_contact){.position = vrc_round_to_world(frame, point),
                         .normal = vrc_round_to_world(frame, normal),
                         .triangle = id.triangle,
                         .instance = id.instance,
                         .face_normal = vrc_round_to_world(frame, face)};
}

static vrc_contact public_contact(const affine *frame, const struct vrc_listed_contact *listed)
{
    const vrc_touch *touch = &listed->touch;
    const dvec3 normal = touch->separation.normal,
                front = d3_unit_or(vrc_area_normal(touch->triangle.corner), normal);
    return world_contact(frame,
                         vrc_upright_closest_point(&touch->triangle, &listed->capsule, &touch->separation),
                         normal, d3_dot(front, normal) < 0 ? d3_negate(front) : front, touch->triangle.id);
}

size_t vrc_walker_contacts(const vrc_walker *walker, vrc_contact *contacts, size_t capacity, size_t *total)
{
    if (total) *total = 0;
    if (!walker) return 0;
    const vrc_ground_contact *ground = &walker->pose.contact;
    const size_t first = walker->pose.ground_state != VRC_AIRBORNE,
                 count = first + (size_t)walker->contacts.count;
    if (total) *total = count;
    if (!contacts) return 0;
    const size_t written = count < capacity ? count : capacity;
    for (size_t i = 0; i < written; i++)
        contacts[i] = i < first ? world_contact(walker->frame, ground->point, ground->normal, ground->normal,
                                                ground->id)
                                : public_contact(walker->frame, &walker->contacts.items[i - first]);
    return written;
}

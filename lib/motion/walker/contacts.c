#include "motion/walker/can_stand.h"

/* Contacts within about 8 degrees of each other are on one surface. */
static const double MIN_SAME_SURFACE_COS = 0.99;

static bool is_same_surface(const vrc_touch *a, const vrc_touch *b)
{
    return vrc_same_instance(a->triangle.id.instance, b->triangle.id.instance) &&
           d3_dot(a->separation.normal, b->separation.normal) > MIN_SAME_SURFACE_COS;
}

static void add_touch(vrc_contact_list *list, vrc_upright_capsule capsule, const vrc_touch *touch)
{
    int i = 0;
    while (i < list->count && i < VRC_MAX_WALKER_CONTACTS - 1 &&
           !is_same_surface(&list->items[i].touch, touch))
        i++;
    list->count += i == list->count;
    list->items[i] = (struct vrc_listed_contact){*touch, capsule};
}

void vrc_contact_list_add(vrc_contact_list *list, const vrc_upright_capsule *capsule,
                          const vrc_slide_result *end)
{
    for (int i = 0; i < end->touch_count; i++)
        add_touch(list, (vrc_upright_capsule){end->base, capsule->radius, capsule->height}, &end->touches[i]);
}

void vrc_contact_list_add_triangle(vrc_contact_list *list, const vrc_upright_capsule *capsule,
                                   const vrc_world_dtriangle *triangle)
{
    vrc_touch touch = {.triangle = *triangle};
    vrc_upright_separation(triangle, capsule, INFINITY, &touch.separation);
    add_touch(list, *capsule, &touch);
}

static bool lists_instance(const vrc_contact_list *list, vrc_instance instance)
{
    for (int i = 0; i < list->count; i++)
        if (vrc_same_instance(list->items[i].touch.triangle.id.instance, instance)) return true;
    return false;
}

void vrc_walker_share_contacts(const vrc_walker *walker)
{
    const vrc_character *own = &walker->member.character;
    const vrc_capsule *body = &walker->report.capsule;
    for (int i = 0; own->scene && i < walker->contacts.count; i++) {
        vrc_walker *other = vrc_walker_of(
            vrc_scene_character(own->scene, walker->contacts.items[i].touch.triangle.id.instance));
        if (!other || !other->schedule.is_listed || lists_instance(&other->contacts, own->instance)) continue;
        const vrc_near_triangle axis = {{body->a, body->b, body->b}, 0, own->instance, body->radius, false};
        const vrc_world_dtriangle in_frame = vrc_triangle_in_frame(other->frame, &axis);
        vrc_contact_list_add_triangle(&other->contacts, &other->pose.capsule, &in_frame);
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

size_t vrc_walker_touching(const vrc_walker *walker, const vrc_scene *scene, const vrc_filter *filter,
                           vrc_instance *instances, size_t capacity, size_t *total)
{
    if (total) *total = 0;
    vrc_walker_env env;
    if (!vrc_walker_env_init(&env, walker, scene, filter)) return 0;
    return vrc_scene_instances_touching(scene, &walker->report.capsule,
                                        d3_round(d3_negate(walker->last_motion)), &env.local.filter,
                                        instances, capacity, total);
}

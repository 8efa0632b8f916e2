/* The walls and ceilings that a walker has pressed on in a step. */
#ifndef VRC_MOTION_WALKER_CONTACTS_H
#define VRC_MOTION_WALKER_CONTACTS_H

#include "motion/walker/slide.h"

enum { VRC_MAX_WALKER_CONTACTS = VRC_WALKER_MAX_CONTACTS - 1 /* Besides the ground. */ };

typedef struct vrc_contact_list {
    int count;
    struct vrc_listed_contact {
        vrc_touch touch;
        vrc_upright_capsule capsule;
    } items[VRC_MAX_WALKER_CONTACTS];
} vrc_contact_list;

/* Adds what a capsule touches at the end of a slide. A contact replaces an earlier one of the same instance
 * with nearly the same normal, or the last one of a full list. */
void vrc_contact_list_add(vrc_contact_list *list, const vrc_upright_capsule *capsule,
                          const vrc_slide_result *end);

/* The same for one triangle. */
void vrc_contact_list_add_triangle(vrc_contact_list *list, const vrc_upright_capsule *capsule,
                                   const vrc_world_dtriangle *triangle);

#endif

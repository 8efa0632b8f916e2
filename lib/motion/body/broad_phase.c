/* The broad phase between bodies: sweep and prune along one axis. */
#include "motion/body/broad_phase.h"

/* Chooses a sort axis along which the bodies are spread out, so that few intervals overlap. A change costs a
 * full sort, so the new axis must have twice the spread. */
void vrc_choose_sort_axis(vrc_body_system *system)
{
    dvec3 mean = d3(0, 0, 0), spread = mean;
    for (size_t i = 0; i < system->body_count; i++) mean = d3_add(mean, system->bodies[i]->bounds.low);
    mean = d3_scale(mean, 1 / (double)system->body_count);
    for (size_t i = 0; i < system->body_count; i++)
        spread = d3_add(spread, d3_abs(d3_sub(system->bodies[i]->bounds.low, mean)));
    for (int axis = 0; axis < 3; axis++)
        if (d3_component(spread, axis) > 2 * d3_component(spread, system->axis)) system->axis = axis;
}

/* Insertion sort, since the order changes little between substeps. */
static void sort_bodies(vrc_body_system *system)
{
    vrc_body **bodies = system->bodies;
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = bodies[i];
        body->sort_key = d3_component(body->bounds.low, system->axis);
        size_t at = i;
        for (; at > 0 && bodies[at - 1]->sort_key > body->sort_key; at--) bodies[at] = bodies[at - 1];
        bodies[at] = body;
    }
}

void vrc_find_body_contacts(vrc_body_system *system)
{
    sort_bodies(system);
    vrc_body **end = system->bodies + system->body_count;
    system->pair_contact_count = 0;
    for (vrc_body **at = system->bodies; at < end; at++) {
        vrc_body *body = *at;
        const double high = d3_component(body->bounds.high, system->axis);
        body->first_pair_contact = system->pair_contact_count;
        for (vrc_body **other = at + 1; other < end && (*other)->sort_key <= high; other++)
            if (daabb_overlaps(&body->bounds, &(*other)->bounds) &&
                !(body->is_asleep && (*other)->is_asleep) &&
                !(body->options.groups & (*other)->options.groups))
                vrc_collide_bodies(body, *other);
        body->pair_contact_count = system->pair_contact_count - body->first_pair_contact;
    }
}

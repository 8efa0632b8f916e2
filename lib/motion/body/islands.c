/* Finds the bodies that are near one another, and groups those that touch or are tied into islands. */
#include "motion/body/body_internal.h"

enum {
    AXIS_STEPS = 32, /* How often the axis to sort along is chosen anew. */
    WAKING_ROUNDS = 8
};

static vrc_body *leader_of(vrc_body *body)
{
    while (body->leader != body) body = body->leader = body->leader->leader;
    return body;
}

static void rouse(vrc_body *body)
{
    if (!body->is_asleep) return;
    body->system->has_roused = true;
    vrc_body_wake(body);
    vrc_body_predict(body);
}

void vrc_join_islands(vrc_body *a, vrc_body *b)
{
    rouse(a);
    rouse(b);
    leader_of(b)->leader = leader_of(a);
}

/* Bodies are compared with those that they overlap on one axis, so that should be one that they spread along.
 * A change costs a whole sort, so it has to be well worth it. */
static void choose_axis(vrc_body_system *system)
{
    dvec3 mean = d3(0, 0, 0), spread = mean;
    for (size_t i = 0; i < system->body_count; i++) mean = d3_add(mean, system->bodies[i]->bounds.low);
    mean = d3_scale(mean, 1 / (double)system->body_count);
    for (size_t i = 0; i < system->body_count; i++)
        spread = d3_add(spread, d3_abs(d3_sub(system->bodies[i]->bounds.low, mean)));
    for (int axis = 0; axis < 3; axis++)
        if (d3_component(spread, axis) > 2 * d3_component(spread, system->axis)) system->axis = axis;
}

/* By insertion, since the order hardly changes from step to step. */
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

static void find_touches(vrc_body_system *system)
{
    vrc_body **end = system->bodies + system->body_count;
    system->pair_touch_count = 0;
    for (vrc_body **at = system->bodies; at < end; at++) {
        vrc_body *body = *at;
        const double high = d3_component(body->bounds.high, system->axis);
        body->first_pair_touch = system->pair_touch_count;
        for (vrc_body **other = at + 1; other < end && (*other)->sort_key <= high; other++)
            if (daabb_overlaps(&body->bounds, &(*other)->bounds) &&
                !(body->is_asleep && (*other)->is_asleep) &&
                !(body->options.groups & (*other)->options.groups))
                vrc_compare_bodies(body, *other);
        body->pair_touch_count = system->pair_touch_count - body->first_pair_touch;
    }
}

static void join_tied(vrc_body_system *system)
{
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = system->bodies[i];
        for (size_t k = 0; k < body->tie_count; k++)
            if (!body->is_asleep || !body->ties[k].other->is_asleep)
                vrc_join_islands(body, body->ties[k].other);
    }
}

void vrc_find_islands(vrc_body_system *system)
{
    vrc_body **bodies = system->bodies;
    if (system->body_count == 0) return;
    if (system->steps % AXIS_STEPS == 0) choose_axis(system);
    for (size_t i = 0; i < system->body_count; i++) {
        bodies[i]->leader = bodies[i];
        bodies[i]->next_in_island = NULL;
    }
    /* A heap wakes many layers deep in the step in which it is hit, or one body would be driven into the
     * next. */
    int round = 0;
    do {
        system->has_roused = false;
        sort_bodies(system);
        find_touches(system);
        join_tied(system);
    } while (system->has_roused && ++round < WAKING_ROUNDS);
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *leader = leader_of(bodies[i]);
        if (leader == bodies[i]) continue;
        bodies[i]->next_in_island = leader->next_in_island;
        leader->next_in_island = bodies[i];
    }
}

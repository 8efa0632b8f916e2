/* Groups bodies that touch or are tied into islands, by union-find. */
#include "motion/body/broad_phase.h"
#include "motion/body/scene_collision.h"

enum { MAX_WAKE_ITERATIONS = 8 };

static vrc_body *find_root(vrc_body *body)
{
    while (body->island_root != body) body = body->island_root = body->island_root->island_root;
    return body;
}

static void wake(vrc_body *body)
{
    if (!body->is_asleep) return;
    body->system->has_woken = true;
    vrc_body_wake(body);
    vrc_body_open_scene(body);
    vrc_body_predict(body);
}

void vrc_join_islands(vrc_body *a, vrc_body *b)
{
    wake(a);
    wake(b);
    find_root(b)->island_root = find_root(a);
}

static void join_tied(vrc_body_system *system)
{
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = system->bodies[i];
        for (size_t k = 0; k < body->tie_count; k++)
            if (!body->is_asleep) vrc_join_islands(body, body->ties[k].other);
    }
}

void vrc_find_islands(vrc_body_system *system)
{
    vrc_body **bodies = system->bodies;
    if (system->body_count == 0) return;

    for (size_t i = 0; i < system->body_count; i++) {
        bodies[i]->island_root = bodies[i];
        bodies[i]->next_in_island = NULL;
    }
    /* Waking must spread through several layers of a pile in the substep of the impact. Otherwise one body
     * would be driven into the next. */
    int iteration = 0;
    do {
        system->has_woken = false;
        vrc_find_body_contacts(system);
        join_tied(system);
    } while (system->has_woken && ++iteration < MAX_WAKE_ITERATIONS);
    if (system->has_woken) vrc_refit_bodies(system);
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *root = find_root(bodies[i]);
        if (root == bodies[i]) continue;
        bodies[i]->next_in_island = root->next_in_island;
        root->next_in_island = bodies[i];
    }
}

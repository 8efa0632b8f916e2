/* Walkers, balls and bodies behind one interface, so that one set of checks serves them all. */
#ifndef TESTS_SOAK_AGENTS_H
#define TESTS_SOAK_AGENTS_H

#include "math/dvec3.h"
#include "support/random.h"

enum { MAX_AGENT_POINTS = 64 };

#define GRAVITY 9.81

/* No agent is driven, kicked or thrown faster than this, in m/s. */
#define MAX_OWN_SPEED 8.0

typedef enum agent_kind { AGENT_WALKER, AGENT_BALL, AGENT_BODY } agent_kind;

/* What can be seen of an agent after a step. */
typedef struct agent_state {
    dvec3 points[MAX_AGENT_POINTS]; /* Inside it. No surface may pass over one. */
    size_t point_count;
    dvec3 center, velocity;
    bool is_crushed, is_grounded;
} agent_state;

typedef struct agent {
    agent_kind kind;
    vrc_walker *walker;
    vrc_walker_input input;
    vrc_ball *ball;
    vrc_body *body;
    float radius;
    bool is_in_crowd; /* A walker that is attached, is launched, and whose gravity turns. */
} agent;

/* Makes an agent of a random size within a few metres of a site, clear of the scene. */
agent agent_create(agent_kind kind, const vrc_scene *scene, vrc_body_system *system, vrc_vec3 site, rng *r);

/* For a walker. */
void agent_join_crowd(agent *a, vrc_scene *scene);
void agent_destroy(agent *a);

/* Now and then steers, kicks or throws it. With a NULL generator it is left alone from now on. */
void agent_drive(agent *a, rng *r);

/* Bodies are stepped by their system instead, and a crowd all at once. */
void agent_step(agent *a, const vrc_scene *scene, float dt);

agent_state agent_observe(const agent *a);

#endif

/* Walkers, balls and bodies among machines in real levels, at uneven frame times. Each step is checked
 * without the library's queries: no path crosses a surface, nothing gains speed from nowhere, and nothing
 * shakes at rest. Every other episode runs with denormals flushed to zero. Every third has a crowd: more
 * walkers, which are attached and launched, and whose gravity turns.
 *
 * VRC_SOAK_STEPS sets the number of steps in each level, and VRC_SOAK_SEED the first episode. */
#include "soak/agents.h"
#include "soak/level.h"
#include "soak/machines.h"
#include "soak/triangle_grid.h"
#include "support/flush_denormals.h"
#include "support/property.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>

static const agent_kind KINDS[] = {AGENT_WALKER, AGENT_WALKER, AGENT_WALKER, AGENT_WALKER, AGENT_WALKER,
                                   AGENT_BALL,   AGENT_BALL,   AGENT_BALL,   AGENT_BODY,   AGENT_BODY};
enum { CROWD_EXTRA = 10, MAX_AGENTS = COUNT_OF(KINDS) + CROWD_EXTRA };

/* An episode's times, in seconds: the machines stop, all has come to rest, and it ends. */
static const double STOP_TIME = 14, REST_TIME = 22, END_TIME = 23;

/* The manual's bound on what a mover gives, and its own speed once more for the frame of a platform. */
static const double MOVER_RATIO = 5;

typedef struct tracked_agent {
    agent agent;
    agent_state last;
    double highest;  /* The greatest height that it has had. */
    double air_time; /* Since a walker last stood on something. */
    dvec3 last_delta;
    unsigned age, reversals; /* Steps since it was made, and changes of direction at rest. */
} tracked_agent;

typedef struct episode {
    uint64_t seed;
    vrc_scene *scene;
    vrc_body_system *system;
    vrc_vec3 site;
    machines machines;
    triangle_grid grid;
    double time;
    bool has_crowd;
    size_t agent_count;
    tracked_agent agents[MAX_AGENTS];
    size_t steps, faults;
} episode;

static void report_fault(episode *e, const tracked_agent *t, const char *what, double value)
{
    static const char *const names[] = {"walker", "ball", "body"};
    print_error("episode %llu at %.3f s: %s %d %s (%g) at (%.3f, %.3f, %.3f)\n", (unsigned long long)e->seed,
                e->time, names[t->agent.kind], (int)(t - e->agents), what, value, t->last.center.x,
                t->last.center.y, t->last.center.z);
    e->faults++;
}

static void check_path(episode *e, const tracked_agent *t, const agent_state *now, double dt)
{
    const double speed = d3_length(t->last.velocity) + d3_length(now->velocity);
    for (size_t i = 0; i < now->point_count; i++) {
        const dvec3 from = t->last.points[i], to = now->points[i];
        const double distance = d3_length(d3_sub(to, from)), detour = double_max(distance, speed * dt);
        if (!grid_has_path(&e->grid, from, to, detour)) report_fault(e, t, "crossed the level", distance);
        if (!now->is_crushed && !t->last.is_crushed &&
            machines_are_crossed(&e->machines, from, to, detour + t->agent.radius))
            report_fault(e, t, "crossed a machine", distance);
    }
}

/* A walker's velocity is its displacement over dt, which includes a whole tick of a machine. */
static void check_speed(episode *e, const tracked_agent *t, const agent_state *now, double dt)
{
    const double ticks = t->agent.walker ? double_max(e->machines.tick / dt, 1) : 1;
    double given = MAX_OWN_SPEED + MOVER_RATIO * e->machines.max_speed * ticks;
    /* A launch adds to walking, gravity that turns does work in any direction, and walkers are movers. */
    if (e->has_crowd)
        given += t->agent.walker ? MAX_OWN_SPEED + GRAVITY * t->air_time : MOVER_RATIO * 2 * MAX_OWN_SPEED;
    const double limit = sqrt(given * given + 2 * GRAVITY * (t->highest - now->center.y));
    if (!(d3_length(now->velocity) <= limit)) report_fault(e, t, "is too fast", d3_length(now->velocity));
}

/* A ball may still roll and a body still slide, but not back and forth from frame to frame. */
static void check_rest(episode *e, tracked_agent *t, dvec3 delta)
{
    const double amplitude = double_min(d3_length(delta), d3_length(t->last_delta));
    if (amplitude > 1e-4 && d3_dot(delta, t->last_delta) < 0 && ++t->reversals == 8)
        report_fault(e, t, "shakes", amplitude);
}

static void spawn(episode *e, tracked_agent *t, agent_kind kind, rng *r)
{
    t->agent = agent_create(kind, e->scene, e->system, e->site, r);
    if (e->has_crowd && kind == AGENT_WALKER) agent_join_crowd(&t->agent, e->scene);
    t->last = agent_observe(&t->agent);
    t->air_time = 0;
    t->highest = t->last.center.y;
    t->age = t->reversals = 0;
}

static void check_agent(episode *e, tracked_agent *t, double dt, rng *r)
{
    const agent_state now = agent_observe(&t->agent);
    const dvec3 delta = d3_sub(now.center, t->last.center);
    t->highest = double_max(t->highest, now.center.y);
    /* A site may be too small for an agent, which then starts by leaving an overlap. */
    if (t->age++ > 1) {
        check_path(e, t, &now, dt);
        check_speed(e, t, &now, dt);
    }
    if (e->time > REST_TIME) check_rest(e, t, delta);
    t->air_time = now.is_grounded ? 0 : t->air_time + dt;
    t->last = now;
    t->last_delta = delta;
    e->steps++;
    if (d3_max_abs(d3_sub(now.center, e->grid.center)) < GRID_REACH - 2) return;
    agent_destroy(&t->agent);
    spawn(e, t, t->agent.kind, r);
}

static void step_crowd(const episode *e, float dt)
{
    vrc_walker *walkers[MAX_AGENTS];
    const vrc_walker_input *inputs[MAX_AGENTS];
    size_t count = 0;
    for (const tracked_agent *t = e->agents; t < e->agents + e->agent_count; t++) {
        if (!t->agent.is_in_crowd) continue;
        walkers[count] = t->agent.walker;
        inputs[count++] = &t->agent.input;
    }
    assert_ok(vrc_walker_step_all(walkers, inputs, count, e->scene, NULL, dt));
}

static void run_episode(episode *e, const level *loaded)
{
    rng r = {e->seed};
    fenv_t saved;
    fegetenv(&saved);
    if (e->seed % 2) flush_denormals();
    assert_ok(vrc_scene_create(NULL, &e->scene, NULL));
    assert_ok(vrc_scene_add(e->scene, loaded->mesh, NULL, NULL));
    assert_ok(vrc_body_system_create(NULL, &e->system, NULL));
    e->site = level_choose_site(loaded, e->scene, &r);
    e->grid = grid_create(loaded->triangles.triangles, loaded->triangles.count, d3_from(e->site));
    e->machines = machines_create(e->scene, e->site, &r);
    e->has_crowd = e->seed % 3 == 2;
    e->agent_count = e->has_crowd ? MAX_AGENTS : COUNT_OF(KINDS);
    for (size_t i = 0; i < e->agent_count; i++)
        spawn(e, &e->agents[i], i < COUNT_OF(KINDS) ? KINDS[i] : AGENT_WALKER, &r);

    const float frame = 1 / random_between(&r, 25, 150);
    for (e->time = 0; e->time < END_TIME;) {
        const float dt = frame * (random_below(&r, 100) == 0 ? 4 : random_between(&r, 0.5f, 1.5f));
        e->time += dt;
        machines_run_until(&e->machines, e->scene, double_min(e->time, STOP_TIME));
        for (size_t i = 0; i < e->agent_count; i++)
            agent_drive(&e->agents[i].agent, e->time < STOP_TIME ? &r : NULL);
        if (e->has_crowd) step_crowd(e, dt);
        for (size_t i = 0; i < e->agent_count; i++) agent_step(&e->agents[i].agent, e->scene, dt);
        assert_ok(vrc_body_system_step(e->system, e->scene, dt));
        for (size_t i = 0; i < e->agent_count; i++) check_agent(e, &e->agents[i], dt, &r);
    }
    for (size_t i = 0; i < e->agent_count; i++) agent_destroy(&e->agents[i].agent);
    grid_free(&e->grid);
    vrc_body_system_destroy(e->system);
    vrc_scene_destroy(e->scene);
    fesetenv(&saved);
}

static uint64_t setting_or(const char *name, uint64_t usual)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : usual;
}

typedef struct level_file {
    const char *path;
    float scale;
} level_file;

static void soak(void **state)
{
    const level_file *file = *state;
    level loaded;
    if (!level_load(&loaded, file->path, file->scale)) skip();
    static episode e;
    e.steps = e.faults = 0;
    const uint64_t steps = setting_or("VRC_SOAK_STEPS", trial_count(30000));
    for (e.seed = setting_or("VRC_SOAK_SEED", 1); e.steps < steps; e.seed++) run_episode(&e, &loaded);
    level_free(&loaded);
    print_message("%llu steps\n", (unsigned long long)e.steps);
    assert_int_equal(e.faults, 0);
}

int main(int argc, char **argv)
{
    level_file files[] = {{EXAMPLES "/walkthrough/house/house_collision.x", 1},
                          {VRC_LEVELS "/apartment.glb", 1},
                          {VRC_LEVELS "/clinic.glb", 1},
                          {VRC_LEVELS "/dungeon.obj", 1},
                          {VRC_LEVELS "/hotel_room.glb", 0.001f}};
    struct CMUnitTest tests[COUNT_OF(files)];
    for (size_t i = 0; i < COUNT_OF(files); i++)
        tests[i] = (struct CMUnitTest){
            .name = strrchr(files[i].path, '/') + 1, .test_func = soak, .initial_state = &files[i]};
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The first step of a new walker or ragdoll that overlaps the level. Half of the spawns are spread by
 * triangle, which puts them inside furniture. */
#include "harness/steps.h"
#include "inputs/movers.h"
#include "inputs/surface.h"
#include "math/vec3.h"
#include "queries/agents.h"
#include "queries/cases.h"

#include <stdlib.h>

#define PERSON_HEIGHT 1.8f

typedef struct spawn_context {
    vrc_scene *scene;
    vrc_vec3 *spawns;
    vrc_walker *walker;
    vrc_skeleton *skeleton;
    vrc_body_system *system;
} spawn_context;

static void spawn_walker(void *context, size_t step)
{
    spawn_context *s = context;
    vrc_walker_destroy(s->walker);
    s->walker = create_walker(s->spawns[step]);
}

static void step_new_walker(void *context, size_t step)
{
    const spawn_context *s = context;
    step_walker(s->walker, s->scene, circling_velocity(step));
}

static void spawn_ragdoll(void *context, size_t step)
{
    spawn_context *s = context;
    renew_system(&s->system);
    create_body(s->system, s->skeleton, s->spawns[step], 0);
}

static void step_new_ragdoll(void *context, size_t step)
{
    const spawn_context *s = context;
    (void)step;
    bench_require(vrc_body_system_step(s->system, s->scene, FRAME_SECONDS), "stepping a ragdoll");
}

static void spawn_in(bench *b, const bench_scene *level)
{
    if (!level->has_players) return;
    const size_t count = bench_size(b, 2000, 20);
    spawn_context s = {.scene = bench_create_scene(b, level),
                       .spawns = bench_allocate(count, sizeof *s.spawns),
                       .skeleton = load_human()};
    surface surfaces = surface_measure(level);
    rng r = {84};
    for (size_t i = 0; i < count; i++) {
        s.spawns[i] = surface_point_near(&surfaces, 0, 0.2f, &r);
        s.spawns[i].y -= random_between(&r, 0, PERSON_HEIGHT);
    }
    surface_free(&surfaces);

    const step_comparison comparisons[] = {
        {level->name, "walker", count, {{BENCH_OURS, spawn_walker, step_new_walker, &s}}},
        {level->name, "ragdoll", count / 2, {{BENCH_OURS, spawn_ragdoll, step_new_ragdoll, &s}}}};
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        if (bench_wants(b, level->name, comparisons[i].variant)) step_comparison_run(b, &comparisons[i]);

    vrc_body_system_destroy(s.system);
    vrc_skeleton_destroy(s.skeleton);
    vrc_walker_destroy(s.walker);
    vrc_scene_destroy(s.scene);
    free(s.spawns);
}

void run_spawn(bench *b) { bench_each_scene(b, spawn_in); }

/* 1,000 walkers that block one another in a level, at 60 Hz. Each walks at 2 m/s, and takes a new random
 * heading twice a second. Bullet is slow, so it runs beside only the first frames. */
#include "harness/pool.h"
#include "harness/steps.h"
#include "math/vec3.h"
#include "peers/bullet_crowd.h"
#include "queries/agents.h"
#include "queries/cases.h"

#include <stdlib.h>

enum { FRAMES_PER_HEADING = 30, SETTLING_FRAMES = 2 };

/* A level is left out unless about half of the places tried are free. */
enum { TRIES_PER_WALKER = 2 };

#define WALKING_SPEED 2.0f
#define WIDTH 0.6f

typedef struct crowd_context {
    size_t count;
    const vrc_vec3 *places;
    vrc_vec3 *velocities;
    vrc_walker_input *inputs;
    const vrc_walker_input **input_pointers;
    vrc_walker **walkers;
    vrc_scene *scene;
    vrc_tasks pool; /* Runs only during the rounds on two threads. */
    bullet_mesh *ground;
    bullet_crowd *bullet;
} crowd_context;

static void steer(const crowd_context *c, size_t frame)
{
    for (size_t i = 0; i < c->count; i++) {
        rng r = {i << 16 | (frame + i % FRAMES_PER_HEADING) / FRAMES_PER_HEADING};
        const float angle = random_between(&r, 0, 6.2831853f);
        c->velocities[i] = v3(WALKING_SPEED * cosf(angle), 0, WALKING_SPEED * sinf(angle));
        c->inputs[i] = (vrc_walker_input){.struct_size = sizeof *c->inputs, .velocity = c->velocities[i]};
        c->input_pointers[i] = &c->inputs[i];
    }
}

static void step_ours(void *context, size_t frame)
{
    (void)frame;
    const crowd_context *c = context;
    bench_require(vrc_walker_step_all(c->walkers, c->input_pointers, c->count, c->scene,
                                      c->pool.run ? &c->pool : NULL, 1.0f / 60),
                  "stepping a crowd");
}

static void stop_pool(crowd_context *c)
{
    if (c->pool.run) bench_pool_stop(&c->pool);
    c->pool.run = NULL;
}

static void prepare_ours(void *context, size_t frame)
{
    crowd_context *c = context;
    steer(c, frame);
    if (frame > 0) return;
    stop_pool(c);
    for (size_t i = 0; i < c->count; i++)
        bench_require(vrc_walker_teleport(c->walkers[i], c->places[i]), "teleporting");
    for (int i = 0; i < SETTLING_FRAMES; i++) step_ours(c, 0);
}

static void prepare_two_threads(void *context, size_t frame)
{
    prepare_ours(context, frame);
    if (frame == 0) ((crowd_context *)context)->pool = bench_pool_start();
}

#ifdef BENCH_BULLET
static void step_bullet(void *context, size_t frame)
{
    (void)frame;
    const crowd_context *c = context;
    bullet_crowd_step(c->bullet, c->velocities);
}

static void prepare_bullet(void *context, size_t frame)
{
    crowd_context *c = context;
    steer(c, frame);
    if (frame > 0) return;
    bullet_crowd_destroy(c->bullet);
    c->bullet = bullet_crowd_create(c->ground, c->places, c->count);
    for (int i = 0; i < SETTLING_FRAMES; i++) step_bullet(c, 0);
}

/* The two controllers diverge at obstacles. */
static void compare_with_bullet(bench *b, const bench_scene *level, crowd_context *c)
{
    if (bench_get_options(b)->alone || !bench_wants(b, level->name, "bullet")) return;
    c->ground = bullet_mesh_create(level);
    step_comparison_run(b, &(step_comparison){level->name,
                                              "bullet",
                                              bench_size(b, 15, 3),
                                              {{BENCH_OURS, prepare_ours, step_ours, c},
                                               {"bullet", prepare_bullet, step_bullet, c}}});
    size_t differing = 0;
    for (size_t i = 0; i < c->count; i++)
        differing += !(v3_length(v3_sub(vrc_walker_position(c->walkers[i]),
                                        bullet_crowd_position(c->bullet, i))) < WIDTH / 2);
    bench_check(b, "bullet", differing, c->count, 0.25);
    bullet_crowd_destroy(c->bullet);
    bullet_mesh_destroy(c->ground);
}
#endif

static bool is_near_one(vrc_vec3 place, const vrc_vec3 *others, size_t count, float distance)
{
    for (size_t i = 0; i < count; i++)
        if (fabsf(place.y - others[i].y) < 1.2f &&
            hypotf(place.x - others[i].x, place.z - others[i].z) < distance)
            return true;
    return false;
}

static void compare_threads(bench *b, const bench_scene *level, crowd_context *c)
{
    if (!bench_wants(b, level->name, "threads")) return;
    step_comparison_run(b, &(step_comparison){level->name,
                                              "threads",
                                              bench_size(b, 300, 10),
                                              {{BENCH_OURS, prepare_ours, step_ours, c},
                                               {"two-threads", prepare_two_threads, step_ours, c}}});
    stop_pool(c);
    vrc_vec3 *ends = bench_allocate(c->count, sizeof *ends);
    size_t overlapping = 0;
    for (size_t i = 0; i < c->count; i++) {
        ends[i] = vrc_walker_position(c->walkers[i]);
        overlapping += is_near_one(ends[i], ends, i, 0.9f * WIDTH);
    }
    bench_check(b, "brute force", overlapping, c->count, 0);
    free(ends);
}

static void run_in(bench *b, const bench_scene *level, vrc_scene *scene, const vrc_vec3 *places, size_t count)
{
    crowd_context c = {.count = count,
                       .places = places,
                       .velocities = bench_allocate(count, sizeof(vrc_vec3)),
                       .inputs = bench_allocate(count, sizeof(vrc_walker_input)),
                       .input_pointers = bench_allocate(count, sizeof(vrc_walker_input *)),
                       .walkers = bench_allocate(count, sizeof(vrc_walker *)),
                       .scene = scene};
    for (size_t i = 0; i < count; i++) {
        c.walkers[i] = create_walker(places[i]);
        bench_require(vrc_walker_attach(c.walkers[i], scene, NULL, NULL), "attaching a walker");
    }
#ifdef BENCH_BULLET
    compare_with_bullet(b, level, &c);
#endif
    compare_threads(b, level, &c);
    for (size_t i = 0; i < count; i++) vrc_walker_destroy(c.walkers[i]);
    free(c.walkers);
    free(c.input_pointers);
    free(c.inputs);
    free(c.velocities);
}

static void crowd_in(bench *b, const bench_scene *level)
{
    if (!level->has_players) return;
    const size_t wanted = bench_size(b, 1000, 20), tries = TRIES_PER_WALKER * wanted;
    vrc_scene *scene = bench_create_scene(b, level);
    rng r = {67};
    vrc_vec3 *places = find_places(level, scene, tries, &r);
    size_t count = 0;
    for (size_t i = 0; i < tries && count < wanted; i++)
        if (!is_near_one(places[i], places, count, 1.05f * WIDTH)) places[count++] = places[i];
    if (count == wanted) run_in(b, level, scene, places, count);
    free(places);
    vrc_scene_destroy(scene);
}

void run_crowd(bench *b) { bench_each_scene(b, crowd_in); }

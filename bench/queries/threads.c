/* Two threads that share one scene and one list of queries. */
#include "harness/threads.h"
#include "queries/cases.h"
#include "queries/random_instances.h"
#include "queries/sweeps.h"

#include <stdlib.h>

/* Small enough that the threads end together, and large enough that they seldom contend. */
#define CHUNK_SIZE 256

typedef struct shared_work {
    const vrc_scene *scene;
    solver *solve;
    size_t query_size;
    const char *queries;
    size_t count;
    answer *answers;
} shared_work;

static void solve_chunk(void *context, uint32_t index)
{
    const shared_work *work = context;
    const size_t first = (size_t)index * CHUNK_SIZE, left = work->count - first;
    work->solve(work->scene, work->queries + first * work->query_size, left < CHUNK_SIZE ? left : CHUNK_SIZE,
                work->answers + first);
}

static void solve_on_two_threads(const void *target, const void *queries, size_t count, answer *answers)
{
    shared_work work = *(const shared_work *)target;
    work.queries = queries;
    work.count = count;
    work.answers = answers;
    unsigned thread_count = 2;
    bench_run_tasks(&thread_count, solve_chunk, &work, (uint32_t)((count + CHUNK_SIZE - 1) / CHUNK_SIZE));
}

static void compare_threads(bench *b, comparison *c, const vrc_scene *scene, solver *solve, size_t query_size)
{
    const shared_work work = {.scene = scene, .solve = solve, .query_size = query_size};
    comparison_add_solver(c, BENCH_OURS "-2-threads", solve_on_two_threads, &work, NULL);
    comparison_add_solver(c, BENCH_OURS "-1-thread", solve, scene, NULL);
    comparison_run(b, c);
}

static void share_scene(bench *b, const bench_scene *scene)
{
    vrc_scene *ours = bench_create_scene(b, scene);
    if (bench_wants(b, scene->name, "rays")) {
        const ray_scene layout = ray_scene_of(scene);
        comparison c = open_ray_comparison(b, &layout, RAYS_INCOHERENT);
        c.variant = "rays";
        compare_threads(b, &c, ours, cast_scene_rays, sizeof(vrc_ray));
        close_ray_comparison(&c);
    }
    if (bench_wants(b, scene->name, "sweeps")) {
        const size_t count = bench_size(b, 65536, 1000);
        sweep *sweeps = make_sweeps(scene, ours, 0, count);
        comparison c = {
            .scene = scene->name, .variant = "sweeps", .unit = "sweeps", .queries = sweeps, .count = count};
        compare_threads(b, &c, ours, sweep_spheres, sizeof *sweeps);
        free(sweeps);
    }
    vrc_scene_destroy(ours);
}

void run_threads(bench *b) { bench_each_scene(b, share_scene); }

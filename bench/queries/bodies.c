/* Creating, resetting and destroying ragdolls in one system, beside as many in ten systems. The ratio is 1 if
 * the time grows as n, about 0.75 for n log n, and 0.1 for n^2. */
#include "inputs/movers.h"
#include "math/vec3.h"
#include "queries/agents.h"
#include "queries/cases.h"

#include <stdlib.h>

enum { MAX_SYSTEMS = 10 };

typedef struct population {
    const vrc_skeleton *skeleton;
    size_t count, system_count;
    vrc_body_system *systems[MAX_SYSTEMS];
    vrc_body **bodies;
} population;

static vrc_vec3 grid_position(size_t index)
{
    const size_t row = index / 100, column = index % 100;
    return v3(3 * (float)column, 0, 3 * (float)row);
}

static void empty(void *context)
{
    population *p = context;
    for (size_t i = 0; i < p->system_count; i++) renew_system(&p->systems[i]);
}

static void create_all(void *context)
{
    const population *p = context;
    for (size_t i = 0; i < p->count; i++)
        p->bodies[i] = create_body(p->systems[i * p->system_count / p->count], p->skeleton, grid_position(i),
                                   VRC_BODY_STARTS_ASLEEP);
}

static void populate(void *context)
{
    population *p = context;
    empty(p);
    create_all(p);
    for (size_t i = 0; i < p->system_count; i++)
        bench_require(vrc_body_system_step(p->systems[i], NULL, FRAME_SECONDS), "stepping bodies");
}

static void reset_all(void *context)
{
    const population *p = context;
    for (size_t i = 0; i < p->count; i++) {
        const vrc_mat4 transform = vrc_mat4_translation(v3_add(grid_position(i), v3(0, 5, 0)));
        bench_require(vrc_body_reset(p->bodies[i], &transform), "resetting a body");
    }
}

static void destroy_all(void *context)
{
    const population *p = context;
    for (size_t i = 0; i < p->count; i++) vrc_body_destroy(p->bodies[i]);
}

void run_bodies(bench *b)
{
    static const struct {
        const char *name;
        job_function *run, *prepare;
    } variants[] = {
        {"create", create_all, empty}, {"reset", reset_all, populate}, {"destroy", destroy_all, populate}};
    const char *size = bench_get_options(b)->quick ? "100" : "10k";
    const size_t count = bench_size(b, 10000, 100);
    vrc_skeleton *human = load_human();
    population one = {human, count, 1, {NULL}, bench_allocate(count, sizeof(vrc_body *))};
    population ten = {human, count, MAX_SYSTEMS, {NULL}, bench_allocate(count, sizeof(vrc_body *))};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        if (!bench_wants(b, size, variants[i].name)) continue;
        comparison c = {.scene = size, .variant = variants[i].name, .unit = "bodies", .count = count};
        comparison_add_job(&c, BENCH_OURS, variants[i].run, variants[i].prepare, &one);
        comparison_add_job(&c, "ten-systems", variants[i].run, variants[i].prepare, &ten);
        comparison_run(b, &c);
    }
    vrc_body_system_destroy(one.systems[0]);
    for (size_t i = 0; i < MAX_SYSTEMS; i++) vrc_body_system_destroy(ten.systems[i]);
    free(one.bodies);
    free(ten.bodies);
    vrc_skeleton_destroy(human);
}

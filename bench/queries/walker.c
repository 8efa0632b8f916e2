/* The character controller indoors at 60 Hz, among walls and furniture. */
#include "math/vec3.h"
#include "peers/bullet_walkers.h"
#include "queries/agents.h"
#include "queries/cases.h"
#include "support/random.h"

#include <stdlib.h>

#define WALKING_SPEED 2.0f

typedef struct walker_context {
    const walk_list *walks;
    vrc_scene *scene;
    vrc_walker *walker;
    bullet_walkers *bullet;
    vrc_vec3 *ends;
} walker_context;

static void walk_ours(void *context)
{
    const walker_context *s = context;
    for (size_t segment = 0; segment < s->walks->count * s->walks->segments; segment++) {
        if (segment % s->walks->segments == 0)
            bench_require(vrc_walker_teleport(s->walker, s->walks->starts[segment / s->walks->segments]),
                          "teleporting");
        for (unsigned i = 0; i < s->walks->frames; i++)
            step_walker(s->walker, s->scene, s->walks->velocities[segment]);
        s->ends[segment] = vrc_walker_position(s->walker);
    }
}

#ifdef BENCH_BULLET
static void walk_bullet(void *context)
{
    const walker_context *s = context;
    bullet_walkers_run(s->bullet, s->ends);
}

/* The two controllers diverge at obstacles, so only each walk's first segment is compared. */
static void compare_with_bullet(bench *b, comparison *c, const walker_context *ours)
{
    const walk_list *walks = ours->walks;
    walker_context theirs = {.bullet = bullet_walkers_create(walks),
                             .ends = bench_allocate(walks->count * walks->segments, sizeof *theirs.ends)};
    comparison_add_job(c, "bullet", walk_bullet, NULL, &theirs);
    comparison_run(b, c);
    size_t differing = 0;
    for (size_t segment = 0; segment < walks->count * walks->segments; segment += walks->segments)
        differing += !(v3_length(v3_sub(ours->ends[segment], theirs.ends[segment])) < 0.3f);
    bench_check(b, "bullet", differing, walks->count, 0.25);
    bullet_walkers_destroy(theirs.bullet);
    free(theirs.ends);
}
#endif

static void compare_walks(bench *b, walker_context *ours)
{
    const walk_list *walks = ours->walks;
    comparison c = {.scene = walks->scene->name,
                    .variant = "walk",
                    .unit = "steps",
                    .count = walks->count * walks->segments * walks->frames,
                    .output = ours->ends,
                    .output_bytes = walks->count * walks->segments * sizeof *ours->ends};
    comparison_add_job(&c, BENCH_OURS, walk_ours, NULL, ours);
#ifdef BENCH_BULLET
    if (!bench_get_options(b)->alone) {
        compare_with_bullet(b, &c, ours);
        return;
    }
#endif
    comparison_run(b, &c);
}

static void walk_through(bench *b, const bench_scene *scene)
{
    if (!scene->has_players) return;
    const size_t count = bench_size(b, 32, 12), segments = bench_size(b, 3, 2);
    vrc_scene *level = bench_create_scene(b, scene);
    rng r = {61};
    vrc_vec3 *starts = find_places(scene, level, count, &r),
             *velocities = bench_allocate(count * segments, sizeof *velocities);
    const walk_list walks = {scene, starts, velocities, count, segments, 30};
    walker_context ours = {.walks = &walks,
                           .scene = level,
                           .walker = create_walker(v3(0, 0, 0)),
                           .ends = bench_allocate(count * segments, sizeof *ours.ends)};
    for (size_t i = 0; i < count * segments; i++) {
        const float angle = random_between(&r, 0, 6.2831853f);
        velocities[i] = v3(WALKING_SPEED * cosf(angle), 0, WALKING_SPEED * sinf(angle));
    }
    compare_walks(b, &ours);

    vrc_walker_destroy(ours.walker);
    vrc_scene_destroy(ours.scene);
    free(ours.ends);
    free(velocities);
    free(starts);
}

void run_walker(bench *b) { bench_each_scene(b, walk_through); }

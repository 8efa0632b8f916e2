#include "queries/sweeps.h"

#include "inputs/surface.h"
#include "math/vec3.h"
#include "peers/bullet.h"
#include "queries/cases.h"

#include <stdlib.h>

#define RADIUS 0.3f
#define PERSON_HALF_HEIGHT 0.6f /* Of the segment, which makes the capsule 1.8 m tall. */
/* Libraries differ for a shape that starts in contact, so none does. */
#define MIN_SEPARATION 0.01f

static vrc_capsule upright(vrc_vec3 center, float half_height, float radius)
{
    const vrc_vec3 up = v3(0, half_height, 0);
    return (vrc_capsule){v3_sub(center, up), v3_add(center, up), radius};
}

static vrc_vec3 find_start(const surface *s, const vrc_scene *ours, float half_height, rng *r)
{
    /* The search widens, so that it ends even in a model with no free space near its surfaces. */
    for (unsigned attempt = 0;; attempt++) {
        const float max_distance = RADIUS + 0.5f + 0.01f * (float)attempt;
        vrc_vec3 center = surface_point_near(s, RADIUS, max_distance, r);
        center.y += random_between(r, -half_height, half_height);
        const vrc_capsule padded = upright(center, half_height, RADIUS + MIN_SEPARATION);
        if (!vrc_scene_overlaps_capsule(ours, &padded, NULL)) return center;
    }
}

sweep *make_sweeps(const bench_scene *scene, const vrc_scene *ours, float half_height, size_t count)
{
    sweep *sweeps = bench_allocate(count, sizeof *sweeps);
    surface s = surface_measure(scene);
    rng r = {61};
    for (size_t i = 0; i < count; i++) {
        const vrc_vec3 center = find_start(&s, ours, half_height, &r);
        const float length = random_between(&r, 0.1f, 1);
        sweeps[i] = (sweep){center, v3_scale(random_direction(&r), length), length, RADIUS, half_height};
    }
    surface_free(&s);
    return sweeps;
}

void sweep_spheres(const void *target, const void *queries, size_t count, answer *answers)
{
    const sweep *s = queries;
    for (size_t i = 0; i < count; i++) {
        const vrc_sphere sphere = {s[i].center, s[i].radius};
        vrc_hit hit;
        answers[i] =
            vrc_scene_sweep_sphere(target, &sphere, s[i].motion, NULL, &hit) ? hit.t * s[i].length : MISS;
    }
}

void sweep_capsules(const void *target, const void *queries, size_t count, answer *answers)
{
    const sweep *s = queries;
    for (size_t i = 0; i < count; i++) {
        const vrc_capsule capsule = upright(s[i].center, s[i].half_height, s[i].radius);
        vrc_hit hit;
        answers[i] =
            vrc_scene_sweep_capsule(target, &capsule, s[i].motion, NULL, &hit) ? hit.t * s[i].length : MISS;
    }
}

const sweep_shape sweep_shapes[] = {{"sphere", 0, sweep_spheres},
                                    {"capsule", PERSON_HALF_HEIGHT, sweep_capsules}};

comparison open_sweep_comparison(const bench *b, const bench_scene *scene, const vrc_scene *ours,
                                 const sweep_shape *shape)
{
    const size_t count = bench_size(b, 2048, 500);
    /* Bullet steps towards a surface and stops within a millimetre, which is far along a grazing path. */
    return (comparison){.scene = scene->name,
                        .variant = shape->name,
                        .unit = "sweeps",
                        .queries = make_sweeps(scene, ours, shape->half_height, count),
                        .count = count,
                        .tolerance = 0.01,
                        .allowed_fraction = 0.01};
}

static void sweep_in(bench *b, const bench_scene *scene)
{
    vrc_scene *ours = bench_create_scene(b, scene);
    const bullet_api *bullet = find_bullet(b);
    bullet_world *world = bullet ? bullet->create(scene) : NULL;
    for (size_t i = 0; i < SWEEP_SHAPE_COUNT; i++) {
        if (!bench_wants(b, scene->name, sweep_shapes[i].name)) continue;
        comparison c = open_sweep_comparison(b, scene, ours, &sweep_shapes[i]);
        comparison_add_solver(&c, BENCH_OURS, sweep_shapes[i].solve, ours, NULL);
        if (bullet) comparison_add_solver(&c, "bullet", bullet->sweep, world, NULL);
        comparison_run(b, &c);
        free((void *)c.queries);
    }
    if (bullet) bullet->destroy(world);
    vrc_scene_destroy(ours);
}

void run_sweep(bench *b) { bench_each_scene(b, sweep_in); }

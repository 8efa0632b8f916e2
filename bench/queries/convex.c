#include "inputs/convex_sweep.h"
#include "inputs/surface.h"
#include "math/vec3.h"
#include "peers/bullet_convex.h"
#include "queries/cases.h"

#include <stdlib.h>

enum { HULL_POINTS = 32 };

typedef struct convex_shape {
    const char *name;
    vrc_vec3 half_size;
    bool is_hull; /* Its points are then on the ellipsoid of that size. */
    bool is_upright;
} convex_shape;

static convex_sweep place(const convex_shape *shape, vrc_convex hull, const surface *s, const vrc_scene *ours,
                          rng *r)
{
    /* Libraries differ for a shape that starts in contact, so each starts 1 cm clear. The search widens, so
     * that it ends. */
    for (unsigned attempt = 0;; attempt++) {
        convex_sweep sweep = {.box.half_size = shape->half_size, .hull = hull};
        sweep.box.center = surface_point_near(s, 0.2f, 0.8f + 0.01f * (float)attempt, r);
        const vrc_vec3 axis = shape->is_upright ? v3(0, 1, 0) : random_direction(r);
        sweep.box.rotation = vrc_quat_from_axis_angle(axis, random_between(r, 0, 6.28f));
        sweep.transform = vrc_mat4_compose(sweep.box.center, sweep.box.rotation, v3(1, 1, 1));
        sweep.length = random_between(r, 0.1f, 1);
        sweep.motion = v3_scale(random_direction(r), sweep.length);
        vrc_obb padded = sweep.box;
        padded.half_size = v3_add(padded.half_size, v3(0.01f, 0.01f, 0.01f));
        if (!(shape->is_hull ? vrc_scene_overlaps_convex(ours, &(vrc_convex){hull.points, hull.count, 0.01f},
                                                         &sweep.transform, NULL)
                             : vrc_scene_overlaps_obb(ours, &padded, NULL)))
            return sweep;
    }
}

static void sweep_ours(const void *target, const void *queries, size_t count, answer *answers)
{
    for (size_t i = 0; i < count; i++) {
        const convex_sweep *s = (const convex_sweep *)queries + i;
        vrc_hit hit;
        const bool has_hit =
            s->hull.count ? vrc_scene_sweep_convex(target, &s->hull, &s->transform, s->motion, NULL, &hit)
                          : vrc_scene_sweep_obb(target, &s->box, s->motion, NULL, &hit);
        answers[i] = has_hit ? hit.t * s->length : MISS;
    }
}

static void compare(bench *b, const bench_scene *scene, const convex_shape *shape, const vrc_scene *ours,
                    const bullet_world *world)
{
    rng r = {67};
    vrc_vec3 points[HULL_POINTS];
    for (int i = 0; i < HULL_POINTS; i++) {
        const vrc_vec3 unit = random_direction(&r), half = shape->half_size;
        points[i] = v3(unit.x * half.x, unit.y * half.y, unit.z * half.z);
    }
    const size_t count = bench_size(b, 512, 300);
    convex_sweep *sweeps = bench_allocate(count, sizeof *sweeps);
    surface s = surface_measure(scene);
    for (size_t i = 0; i < count; i++)
        sweeps[i] = place(shape, (vrc_convex){points, shape->is_hull ? HULL_POINTS : 0, 0}, &s, ours, &r);
    surface_free(&s);
    /* The tolerances are those of sphere sweeps, for the same reason. */
    comparison c = {.scene = scene->name,
                    .variant = shape->name,
                    .unit = "sweeps",
                    .queries = sweeps,
                    .count = count,
                    .tolerance = 0.01,
                    .allowed_fraction = 0.01};
    comparison_add_solver(&c, BENCH_OURS, sweep_ours, ours, NULL);
#ifdef BENCH_BULLET
    if (world) comparison_add_solver(&c, "bullet", bullet_sweep_convex, world, NULL);
#endif
    (void)world;
    comparison_run(b, &c);
    free(sweeps);
}

static void sweep_shapes_in(bench *b, const bench_scene *scene)
{
    static const convex_shape shapes[] = {{"crate", {0.3f, 0.3f, 0.3f}, false, false},
                                          {"player", {0.3f, 0.9f, 0.3f}, false, true},
                                          {"hull", {0.45f, 0.3f, 0.25f}, true, false}};
    const bullet_api *bullet = find_bullet(b);
    bullet_world *world = bullet ? bullet->create(scene) : NULL;
    vrc_scene *ours = bench_create_scene(b, scene);
    for (const convex_shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++)
        if (bench_wants(b, scene->name, shape->name)) compare(b, scene, shape, ours, world);
    vrc_scene_destroy(ours);
    if (bullet) bullet->destroy(world);
}

void run_convex(bench *b) { bench_each_scene(b, sweep_shapes_in); }

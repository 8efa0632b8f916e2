/* Bare ray-triangle tests, from the cache. */
#include "math/vec3.h"
#include "peers/cglm.h"
#include "raytri/cases.h"
#include "support/random.h"

#include <stdlib.h>

static void cast_rays(const void *target, const void *queries, size_t count, answer *answers)
{
    const vrc_triangle *triangles = target;
    const vrc_ray *rays = queries;
    for (size_t i = 0; i < count; i++) {
        vrc_hit hit;
        answers[i] = vrc_ray_triangle(&rays[i], &triangles[i], &hit) ? hit.t : MISS;
    }
}

/* Each ray is aimed within `spread` of its triangle's centroid. */
static void compare_triangles(bench *b, const char *variant, float spread)
{
    if (!bench_wants(b, "random", variant)) return;
    const size_t count = bench_size(b, 32768, 4096); /* More than a branch predictor can memorise. */
    vrc_triangle *triangles = bench_allocate(count, sizeof *triangles);
    vrc_ray *rays = bench_allocate(count, sizeof *rays);
    rng r = {21};
    for (size_t i = 0; i < count; i++) {
        vrc_triangle *t = &triangles[i];
        t->a = random_point(&r, 1);
        t->b = random_point(&r, 1);
        t->c = v3_negate(v3_add(t->a, t->b));
        const vrc_vec3 direction = random_direction(&r);
        rays[i] = (vrc_ray){v3_add_scaled(random_point(&r, spread), direction, -5), 0, direction, INFINITY};
    }
    comparison c = {.scene = "random",
                    .variant = variant,
                    .unit = "tests",
                    .queries = rays,
                    .count = count,
                    .tolerance = 1e-3,
                    .allowed_fraction = 5e-4};
    comparison_add_solver(&c, BENCH_OURS, cast_rays, triangles, NULL);
    if (!bench_get_options(b)->alone) comparison_add_solver(&c, "cglm", cglm_cast_rays, triangles, NULL);
    comparison_run(b, &c);
    free(rays);
    free(triangles);
}

void run_triangle(bench *b)
{
    compare_triangles(b, "hits", 0.001f);
    compare_triangles(b, "mixed", 0.4f);
    compare_triangles(b, "misses", 3);
}

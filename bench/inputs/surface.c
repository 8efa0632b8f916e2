#include "inputs/surface.h"

#include "harness/bench.h"
#include "math/vec3.h"

#include <stdlib.h>

surface surface_measure(const bench_scene *scene)
{
    const surface s = {scene, bench_allocate(scene->triangle_count, sizeof(double))};
    double sum = 0;
    for (uint32_t i = 0; i < scene->triangle_count; i++) {
        const vrc_triangle t = bench_scene_triangle(scene, i);
        sum += v3_length(v3_cross(v3_sub(t.b, t.a), v3_sub(t.c, t.a))) / 2;
        s.area_up_to[i] = sum;
    }
    return s;
}

void surface_free(surface *s) { free(s->area_up_to); }

static uint32_t pick_by_area(const surface *s, rng *r)
{
    uint32_t low = 0, high = s->scene->triangle_count - 1;
    const double area = s->area_up_to[high] * random_bits(r) / UINT32_MAX;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (s->area_up_to[middle] < area)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

vrc_vec3 surface_point(const surface *s, rng *r)
{
    const uint32_t index =
        random_below(r, 2) ? pick_by_area(s, r) : random_below(r, s->scene->triangle_count);
    const vrc_triangle t = bench_scene_triangle(s->scene, index);
    const vrc_vec3 on_edge = v3_add_scaled(t.b, v3_sub(t.c, t.b), random_between(r, 0, 1));
    return v3_add_scaled(t.a, v3_sub(on_edge, t.a), sqrtf(random_between(r, 0, 1)));
}

vrc_vec3 surface_point_near(const surface *s, float min_distance, float max_distance, rng *r)
{
    const vrc_vec3 point = surface_point(s, r);
    const vrc_vec3 direction = random_direction(r);
    return v3_add_scaled(point, direction, random_between(r, min_distance, max_distance));
}

vrc_vec3 random_point_in(vrc_aabb box, rng *r)
{
    vrc_vec3 point;
    point.x = random_between(r, box.min.x, box.max.x);
    point.y = random_between(r, box.min.y, box.max.y);
    point.z = random_between(r, box.min.z, box.max.z);
    return point;
}

float aabb_diagonal(vrc_aabb box) { return v3_length(v3_sub(box.max, box.min)); }

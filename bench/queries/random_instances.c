#include "queries/random_instances.h"

#include "inputs/surface.h"
#include "math/vec3.h"

#include <stdlib.h>

/* The side of the cube that each copy has to itself, on average. */
#define SPACING 4.0f

vrc_mat4 random_placement(const bench_scene *scene, float scale, vrc_vec3 position, rng *r)
{
    vrc_vec3 x = random_direction(r), y;
    do y = v3_cross(x, random_direction(r));
    while (v3_length(y) < 0.3f);
    y = v3_scale(y, scale / v3_length(y));
    const vrc_vec3 z = v3_cross(x, y);
    x = v3_scale(x, scale);

    const vrc_vec3 center = v3_scale(v3_add(scene->bounds.min, scene->bounds.max), 0.5f);
    const vrc_vec3 rotated = v3_add_scaled(v3_add_scaled(v3_scale(x, center.x), y, center.y), z, center.z);
    const vrc_vec3 translation = v3_sub(position, rotated);
    return (vrc_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, translation.x, translation.y,
                       translation.z, 1}};
}

ray_scene make_random_instances(const bench_scene *scene, size_t count, uint64_t seed)
{
    const float half_extent = SPACING * cbrtf((float)count) / 2;
    const float longest = v3_max_abs(v3_sub(scene->bounds.max, scene->bounds.min));
    vrc_mat4 *placements = bench_allocate(count, sizeof *placements);
    rng r = {seed};
    for (size_t i = 0; i < count; i++) {
        const float scale = random_between(&r, 2, 4) / longest;
        const vrc_vec3 position = random_point(&r, half_extent);
        placements[i] = random_placement(scene, scale, position, &r);
    }
    return (ray_scene){
        .scene = scene,
        .placements = placements,
        .placement_count = count,
        .bounds = {v3(-half_extent, -half_extent, -half_extent), v3(half_extent, half_extent, half_extent)},
        .camera.eye = v3(0.4f * half_extent, 0.3f * half_extent, 1.3f * half_extent)};
}

void free_random_instances(ray_scene *instances) { free((void *)instances->placements); }

void cast_scene_rays(const void *target, const void *queries, size_t count, answer *answers)
{
    const vrc_ray *rays = queries;
    for (size_t i = 0; i < count; i++) {
        vrc_hit hit;
        answers[i] = vrc_scene_cast_ray(target, &rays[i], NULL, &hit) ? hit.t : MISS;
    }
}

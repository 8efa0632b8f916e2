#include "inputs/rays.h"

#include "inputs/surface.h"
#include "math/vec3.h"

#include <stdlib.h>

#define TILE 4
/* A batch's hits stay in the cache, as they would for a caller that uses them straight away. */
#define BATCH_SIZE 2048
/* The tangent of half the vertical field of view. */
#define HALF_VIEW 0.45f

ray_scene ray_scene_of(const bench_scene *scene)
{
    return (ray_scene){.scene = scene, .bounds = scene->bounds, .camera = scene->cameras[0]};
}

const char *ray_kind_name(ray_kind kind)
{
    static const char *const names[RAY_KIND_COUNT] = {"camera", "incoherent", "short"};
    return names[kind];
}

static vrc_vec3 unit(vrc_vec3 v) { return v3_scale(v, 1 / v3_length(v)); }

static void make_camera_rays(const bench_camera *camera, size_t height, vrc_ray *rays)
{
    const vrc_vec3 forward = unit(v3_sub(camera->target, camera->eye));
    const vrc_vec3 right = unit(v3_cross(forward, v3(0, 1, 0))), up = v3_cross(right, forward);
    const size_t width = 2 * height, tiles_across = width / TILE;
    const float pixel = 2 * HALF_VIEW / (float)height;
    for (size_t i = 0; i < width * height; i++) {
        const size_t tile = i / (TILE * TILE);
        const size_t column = tile % tiles_across * TILE + i % TILE;
        const size_t row = tile / tiles_across * TILE + i / TILE % TILE;
        const float x = ((float)column + 0.5f) * pixel - 2 * HALF_VIEW;
        const float y = HALF_VIEW - ((float)row + 0.5f) * pixel;
        rays[i] =
            (vrc_ray){camera->eye, 0, unit(v3_add_scaled(v3_add_scaled(forward, right, x), up, y)), INFINITY};
    }
}

static void make_incoherent_rays(const ray_scene *layout, size_t count, vrc_ray *rays)
{
    rng r = {11};
    for (size_t i = 0; i < count; i++) {
        const vrc_vec3 origin = random_point_in(layout->bounds, &r);
        rays[i] = (vrc_ray){origin, 0, random_direction(&r), INFINITY};
    }
}

static void make_short_rays(const ray_scene *layout, size_t count, vrc_ray *rays)
{
    const float percent = aabb_diagonal(layout->bounds) / 100;
    surface s = surface_measure(layout->scene);
    rng r = {12};
    for (size_t i = 0; i < count; i++) {
        vrc_vec3 point = surface_point(&s, &r);
        if (layout->placements) {
            const vrc_mat4 *placement =
                &layout->placements[random_below(&r, (uint32_t)layout->placement_count)];
            point = vrc_mat4_transform_point(placement, point);
        }
        rays[i].origin = v3_add(point, random_point(&r, percent / 2));
        rays[i].direction = random_direction(&r);
        rays[i].t_max = random_between(&r, percent, 2 * percent);
    }
    surface_free(&s);
}

comparison open_ray_comparison(const bench *b, const ray_scene *layout, ray_kind kind)
{
    const bool is_inside = kind == RAYS_CAMERA && !layout->placements && layout->scene->has_players;
    const size_t height = bench_size(b, 256, 48) / (is_inside ? 2 : 1), pixels = 2 * height * height;
    const size_t count = is_inside ? MAX_CAMERAS * pixels : pixels;
    vrc_ray *rays = bench_allocate(count, sizeof *rays);
    for (size_t i = 0; kind == RAYS_CAMERA && i < count / pixels; i++)
        make_camera_rays(is_inside ? &layout->scene->cameras[i] : &layout->camera, height, rays + i * pixels);
    if (kind == RAYS_INCOHERENT) make_incoherent_rays(layout, count, rays);
    if (kind == RAYS_SHORT) make_short_rays(layout, count, rays);

    /* A ray that grazes a silhouette may fall either way, and a peer may leak one through a shared edge. */
    return (comparison){.scene = layout->scene->name,
                        .variant = ray_kind_name(kind),
                        .unit = "rays",
                        .queries = rays,
                        .count = count,
                        .tolerance = 1e-4 * aabb_diagonal(layout->bounds),
                        .allowed_fraction = 5e-4};
}

void cast_in_batches(batch_function *cast, const void *target, const vrc_ray *rays, size_t count,
                     answer *answers)
{
    _Alignas(64) vrc_hit hits[BATCH_SIZE];
    for (size_t first = 0; first < count; first += BATCH_SIZE) {
        const size_t size = count - first < BATCH_SIZE ? count - first : BATCH_SIZE;
        cast(target, rays + first, size, hits);
        for (size_t i = 0; i < size; i++)
            answers[first + i] = hits[i].triangle != VRC_NO_TRIANGLE ? hits[i].t : MISS;
    }
}

void close_ray_comparison(comparison *c) { free((void *)c->queries); }

void cast_single_rays(const void *mesh, const void *queries, size_t count, answer *answers)
{
    vrc_hit hit;
    for (size_t i = 0; i < count; i++)
        answers[i] = vrc_mesh_cast_ray(mesh, (const vrc_ray *)queries + i, &hit) ? hit.t : MISS;
}

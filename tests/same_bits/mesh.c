#include "math/vec3.h"
#include "parts.h"
#include "support/soup.h"

enum { SIDE = 32, RAY_COUNT = SIDE * SIDE };

/* A closed globe, loose triangles, and a floor that is there twice, so that hits tie. */
static soup make_triangles(rng *r)
{
    soup s = {0};
    soup_add_globe(&s, 10, 0.3f, r);
    soup_add_scattered(&s, 800, 3, 0.4f, r);
    for (int copy = 0; copy < 2; copy++)
        soup_add_tiles(&s, v3(-4, -2, -4), v3(0, 0, 0.5f), v3(0.5f, 0, 0), 16, 16);
    return s;
}

/* In turn: aimed at a corner, at the middle of an edge, straight down a seam of the floor, and anywhere. */
static vrc_ray edge_case_ray(const soup *s, int index, rng *r)
{
    const vrc_triangle *target = &s->triangles[random_below(r, s->count)];
    vrc_ray ray = {.origin = random_point(r, 3), .t_max = INFINITY};
    switch (index % 4) {
    case 0: ray.direction = v3_sub(target->a, ray.origin); break;
    case 1: ray.direction = v3_sub(v3_scale(v3_add(target->b, target->c), 0.5f), ray.origin); break;
    case 2:
        ray.origin.x = (float)random_below(r, 17) / 2 - 4;
        ray.direction = v3(0, -1, 0);
        break;
    default:
        ray.direction = random_direction(r);
        ray.t_min = 0.25f;
        ray.t_max = 2;
    }
    return ray;
}

/* The pixels come in tiles of 4 by 4, so that a batch takes the packet path for coherent rays. */
static vrc_ray camera_ray(int index)
{
    const int tile = index / 16, x = tile % (SIDE / 4) * 4 + index % 4,
              y = tile / (SIDE / 4) * 4 + index / 4 % 4;
    const vrc_vec3 direction = {(float)x / SIDE - 0.5f, (float)y / SIDE - 0.75f, -1};
    return (vrc_ray){.origin = {0, 1, 6}, .direction = direction, .t_max = 100};
}

static size_t hash_ray(uint64_t *hash, const vrc_mesh *mesh, const vrc_ray *ray)
{
    vrc_hit hits[4] = {{0}};
    size_t total;
    mix_count(hash, vrc_mesh_blocks_ray(mesh, ray));
    const size_t found = mix_count(hash, vrc_mesh_cast_ray(mesh, ray, &hits[0]));
    mix_count(hash, vrc_mesh_cast_ray_all(mesh, ray, hits + 1, COUNT_OF(hits) - 1, &total));
    mix_count(hash, total);
    MIX(hash, hits);
    return found;
}

void hash_mesh_rays(uint64_t *hash, vrc_kernel kernel)
{
    rng r = {1};
    soup s = make_triangles(&r);
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    size_t found = 0;
    for (int i = 0; i < 2 * RAY_COUNT; i++) {
        const vrc_ray ray = edge_case_ray(&s, i, &r);
        found += hash_ray(hash, mesh, &ray);
    }
    assert_true(found > RAY_COUNT);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

void hash_mesh_batches(uint64_t *hash, vrc_kernel kernel)
{
    static vrc_ray rays[2 * RAY_COUNT];
    static vrc_hit hits[2 * RAY_COUNT];
    rng r = {2};
    soup s = make_triangles(&r);
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    for (int i = 0; i < RAY_COUNT; i++) {
        rays[i] = camera_ray(i);
        rays[RAY_COUNT + i] = edge_case_ray(&s, i, &r);
    }
    assert_true(mix_count(hash, vrc_mesh_cast_rays(mesh, rays, COUNT_OF(rays), hits)) > RAY_COUNT);
    MIX(hash, hits);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

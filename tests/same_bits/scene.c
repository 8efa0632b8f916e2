#include "level.h"
#include "math/vec3.h"
#include "parts.h"

enum { QUERY_COUNT = 400 };

/* Hashes one random query, and returns how much it found. */
typedef size_t query(uint64_t *hash, const vrc_scene *scene, rng *r);

static void hash_queries(uint64_t *hash, vrc_kernel kernel, query *run)
{
    const level l = make_level(kernel);
    rng r = {4};
    int fruitful = 0;
    for (int i = 0; i < QUERY_COUNT; i++) {
        move_platform(&l, i);
        fruitful += run(hash, l.scene, &r) > 0;
    }
    assert_true(fruitful > QUERY_COUNT / 4);
    vrc_scene_destroy(l.scene);
}

static vrc_capsule random_capsule(rng *r)
{
    vrc_capsule capsule = {.a = random_position(r)};
    capsule.b = v3_add(capsule.a, random_point(r, 0.8f));
    capsule.radius = random_between(r, 0.01f, 0.7f);
    return capsule;
}

static size_t cast_rays(uint64_t *hash, const vrc_scene *scene, rng *r)
{
    vrc_ray rays[4];
    vrc_hit batch[COUNT_OF(rays)], first = {0}, all[4] = {{0}};
    size_t total;
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        rays[i] = (vrc_ray){.origin = random_position(r), .t_max = 10};
        rays[i].direction = random_direction(r);
    }
    mix_count(hash, vrc_scene_cast_rays(scene, rays, COUNT_OF(rays), NULL, batch));
    mix_count(hash, vrc_scene_cast_ray(scene, &rays[0], NULL, &first));
    mix_count(hash, vrc_scene_blocks_ray(scene, &rays[1], NULL));
    mix_count(hash, vrc_scene_cast_ray_all(scene, &rays[2], NULL, all, COUNT_OF(all), &total));
    MIX(hash, batch);
    MIX(hash, first);
    MIX(hash, all);
    return mix_count(hash, total);
}

static size_t sweep_shapes(uint64_t *hash, const vrc_scene *scene, rng *r)
{
    const vrc_capsule capsule = random_capsule(r);
    const vrc_sphere sphere = {capsule.a, capsule.radius};
    const vrc_vec3 motion = random_point(r, 4);
    const vrc_filter filter = {.struct_size = sizeof filter, .flags = random_below(r, 4)};
    vrc_hit hits[3] = {{0}};
    mix_count(hash, vrc_scene_closest_point(scene, capsule.b, INFINITY, &filter, &hits[0]));
    mix_count(hash, vrc_scene_sweep_capsule(scene, &capsule, motion, &filter, &hits[1]));
    const size_t found = mix_count(hash, vrc_scene_sweep_sphere(scene, &sphere, motion, &filter, &hits[2]));
    MIX(hash, hits);
    return found;
}

static size_t overlap_shapes(uint64_t *hash, const vrc_scene *scene, rng *r)
{
    const vrc_capsule capsule = random_capsule(r);
    const vrc_sphere sphere = {capsule.a, capsule.radius};
    const vrc_vec3 axis = v3_scale(random_direction(r), 0.6f);
    const vrc_obb box = {capsule.b, v3_abs(random_point(r, 0.8f)), {axis.x, axis.y, axis.z, 0.8f}};
    vrc_contact contacts[3][6] = {{{0}}};
    size_t totals[3];
    vrc_scene_sphere_contacts(scene, &sphere, NULL, contacts[0], COUNT_OF(contacts[0]), &totals[0]);
    vrc_scene_capsule_contacts(scene, &capsule, NULL, contacts[1], COUNT_OF(contacts[1]), &totals[1]);
    vrc_scene_obb_contacts(scene, &box, NULL, contacts[2], COUNT_OF(contacts[2]), &totals[2]);
    MIX(hash, contacts);
    for (size_t i = 0; i < COUNT_OF(totals); i++) mix_count(hash, totals[i]);
    mix_count(hash, vrc_scene_overlaps_sphere(scene, &sphere, NULL));
    mix_count(hash, vrc_scene_overlaps_capsule(scene, &capsule, NULL));
    return mix_count(hash, vrc_scene_overlaps_obb(scene, &box, NULL));
}

static size_t intersect_instances(uint64_t *hash, const vrc_scene *scene, rng *r)
{
    const vrc_vec3 middle = random_position(r);
    const vrc_aabb box = {v3_sub(middle, v3(2, 2, 2)), v3_add(middle, v3(2, 2, 2))};
    vrc_instance near[2] = {{0}};
    vrc_triangle_pair pairs[16] = {{0}};
    size_t total;
    mix_count(hash, vrc_scene_instances_in_box(scene, &box, NULL, near, COUNT_OF(near), NULL));
    vrc_scene_intersecting_triangles(scene, near[0], near[1], NULL, pairs, COUNT_OF(pairs), &total);
    MIX(hash, near);
    MIX(hash, pairs);
    return mix_count(hash, total);
}

void hash_scene_rays(uint64_t *hash, vrc_kernel kernel) { hash_queries(hash, kernel, cast_rays); }
void hash_sweeps(uint64_t *hash, vrc_kernel kernel) { hash_queries(hash, kernel, sweep_shapes); }
void hash_overlaps(uint64_t *hash, vrc_kernel kernel) { hash_queries(hash, kernel, overlap_shapes); }
void hash_mesh_pairs(uint64_t *hash, vrc_kernel kernel) { hash_queries(hash, kernel, intersect_instances); }

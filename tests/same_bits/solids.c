#include "math/vec3.h"
#include "parts.h"
#include "solids/solid_kinds.h"

enum { INSTANCE_COUNT = 30, QUERY_COUNT = 300 };

static void hash_contacts(uint64_t *hash, const vrc_contact *contacts, size_t count)
{
    mix_bytes(hash, contacts, mix_count(hash, count) * sizeof *contacts);
}

/* Returns whether the sweep hit. */
static bool hash_queries(uint64_t *hash, const vrc_scene *scene, const vrc_filter *filter, rng *r)
{
    const vrc_vec3 start = random_point(r, 5), motion = random_point(r, 4), size = random_point(r, 0.5f);
    const vrc_capsule capsule = {start, v3_add(start, size), 0.2f};
    const vrc_ray ray = {start, 0, motion, 3};
    vrc_hit hits[4] = {{0}};
    vrc_scene_cast_ray(scene, &ray, filter, &hits[0]);
    vrc_scene_closest_point(scene, start, 9, filter, &hits[1]);
    vrc_ray_capsule(&ray, &capsule, &hits[2]);
    const bool has_hit = vrc_scene_sweep_capsule(scene, &capsule, motion, filter, &hits[3]);
    MIX(hash, hits);
    vrc_contact contacts[4];
    hash_contacts(hash, contacts, vrc_scene_capsule_contacts(scene, &capsule, filter, contacts, 4, NULL));
    const vrc_obb box = {start, v3_abs(size), {motion.x, motion.y, motion.z, 1}};
    hash_contacts(hash, contacts, vrc_scene_obb_contacts(scene, &box, filter, contacts, 4, NULL));
    return has_hit;
}

void hash_solids(uint64_t *hash, vrc_kernel kernel)
{
    rng r = {16};
    vrc_scene *scene;
    assert_ok(vrc_scene_create(&(vrc_scene_desc){.struct_size = sizeof(vrc_scene_desc), .kernel = kernel},
                               &scene, NULL));
    vrc_instance instances[INSTANCE_COUNT];
    for (int i = 0; i < INSTANCE_COUNT; i++) {
        soup globe = {0};
        if (i % KIND_COUNT == SOLID_MESH) soup_add_globe(&globe, 3, 0.5f, &r), globe.count -= 5;
        vrc_mesh *mesh = globe.count ? solid_of_soup(&globe, kernel) : unit_solid(i % KIND_COUNT, kernel);
        for (int k = 0; k < 10; k++) {
            const vrc_vec3 point = random_point(&r, 1.2f);
            const float distance = vrc_mesh_signed_distance(mesh, point, 1);
            MIX(hash, distance);
            mix_count(hash, vrc_mesh_contains(mesh, point));
        }
        const vrc_vec3 position = random_point(&r, 4), axis = random_point(&r, 1);
        const vrc_mat4 transform =
            vrc_mat4_compose(position, (vrc_quat){axis.x, axis.y, axis.z, 0.5f}, v3(1.1f, 1.1f, 1.1f));
        assert_ok(vrc_scene_add(scene, mesh, &transform, &instances[i]));
        vrc_mesh_destroy(mesh);
        for (int k = 0; k < i; k++) {
            vrc_triangle_pair pairs[4];
            const size_t count =
                vrc_scene_intersecting_triangles(scene, instances[k], instances[i], NULL, pairs, 4, NULL);
            mix_bytes(hash, pairs, mix_count(hash, count) * sizeof *pairs);
        }
    }
    size_t hit_count = 0;
    for (unsigned i = 0; i < QUERY_COUNT; i++)
        hit_count += hash_queries(hash, scene, &(vrc_filter){.flags = i % 3}, &r);
    assert_true(hit_count > QUERY_COUNT / 4 && hit_count < QUERY_COUNT);
    vrc_scene_destroy(scene);
}

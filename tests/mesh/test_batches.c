/* Batches of rays that leave the fast paths give the hits of single raycasts, at a bounded cost. */
#include "mesh/mesh_internal.h"
#include "support/property.h"
#include "support/soup.h"

#include <vrcollide/scene.h>

enum { RAYS = 128 };

static void compare_with_single_rays(const vrc_mesh *mesh, const vrc_ray rays[RAYS], vrc_hit hits[RAYS])
{
    for (size_t i = 0; i < RAYS; i++) {
        vrc_hit expected = vrc_miss();
        vrc_mesh_cast_ray(mesh, &rays[i], &expected);
        name_case(NULL, i);
        name_floats("ray", &rays[i], sizeof *rays);
        assert_same_bits(&hits[i], &expected, 1);
    }
}

typedef struct counting_batch {
    vrc_ray_batch base;
    const vrc_mesh *mesh;
    size_t cast_alone;
} counting_batch;

static bool count_and_cast(vrc_ray_batch *base, const vrc_ray *ray, vrc_hit *hit)
{
    counting_batch *batch = (counting_batch *)base;
    batch->cast_alone++;
    return vrc_mesh_cast_ray(batch->mesh, ray, hit);
}

/* Checks the hits, and returns the number of single raycasts that the batch needed. */
static size_t count_fallbacks(const vrc_mesh *mesh, const vrc_ray rays[RAYS])
{
    counting_batch batch = {{.target.bvh = &mesh->bvh, .cast_one = count_and_cast}, mesh, 0};
    vrc_hit hits[RAYS];
    mesh->kernel->cast_batch(&batch.base, rays, RAYS, hits);
    compare_with_single_rays(mesh, rays, hits);
    return batch.cast_alone;
}

/* The exact test in lanes cannot decide any triangle that such a ray crosses. */
static void cast_in_the_plane_of_a_floor(vrc_kernel kernel)
{
    soup s = {0};
    for (int i = 0; i < 200; i++)
        soup_add(&s, v3((float)i, 0, -1), v3((float)i, 0, 1), v3((float)i + 1, 0, 0));
    soup_add(&s, v3(201, -9, -9), v3(201, -9, 9), v3(201, 9, 0));
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    vrc_ray rays[RAYS];
    for (size_t i = 0; i < RAYS; i++)
        rays[i] = (vrc_ray){v3(-1, 0, (float)i / 256), 0, v3(1, 0, 0), INFINITY};
    assert_holds(count_fallbacks(mesh, rays) <= RAYS);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

/* Each shell of triangles is larger than the one before, and all their AABBs contain the rays' origins. */
static void cast_in_a_deep_bvh(vrc_kernel kernel)
{
    rng r = {1};
    soup s = {0};
    for (int exponent = -50; exponent < 36; exponent++)
        for (int i = 0; i < 300; i++) {
            const float a = ldexpf(random_between(&r, 1, 1.1f), exponent);
            soup_add(&s, v3(a, a, -a), v3(a, -a, a), v3(-a, a, a));
        }
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    vrc_ray rays[RAYS];
    for (size_t i = 0; i < RAYS; i++)
        rays[i] = (vrc_ray){random_point(&r, 0x1p-51f), 0, random_direction(&r), INFINITY};
    const size_t fallbacks = count_fallbacks(mesh, rays);
    /* Most of the rays hit no triangle, so only their stacks can end their part in the stream. */
    assert_in_range(fallbacks, RAYS / 2, RAYS);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

/* The first and last rays of each tile suggest a packet. One ray between them has an odd value. */
static void cast_false_packets(vrc_kernel kernel)
{
    static const float odd[] = {NAN, INFINITY, -INFINITY, 0, -0.0f, -1, 1e-42f, 1e-30f, 1e30f, FLT_MAX};
    rng r = {2};
    soup s = {0};
    soup_add_globe(&s, 4, 0.3f, &r);
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    for (size_t trial = 0; trial < COUNT_OF(odd) * 8; trial++) {
        vrc_ray rays[RAYS];
        const vrc_vec3 origin = random_point(&r, 0.3f), forward = random_direction(&r);
        for (size_t i = 0; i < RAYS; i++)
            rays[i] = (vrc_ray){origin, 0, v3_add(forward, random_point(&r, 0.03f)), INFINITY};
        for (size_t i = 1 + trial % 14; i < RAYS; i += 48)
            memcpy((float *)&rays[i] + trial % 8, &odd[trial / 8], sizeof *odd);
        assert_holds(count_fallbacks(mesh, rays) <= RAYS);
    }
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

static bool count_and_reject(void *calls, vrc_instance instance, uint32_t triangle)
{
    (void)instance;
    ((uint32_t *)calls)[triangle]++;
    return false;
}

/* A packet through so many walls is abandoned. */
static void reject_many_walls(vrc_kernel kernel)
{
    enum { WALLS = 400 };
    soup s = {0};
    for (int i = 1; i <= WALLS; i++)
        soup_add(&s, v3((float)i, -9, -9), v3((float)i, -9, 9), v3((float)i, 9, 0));
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    vrc_scene *scene;
    vrc_instance instance;
    assert_ok(vrc_scene_create(&(vrc_scene_desc){.struct_size = sizeof(vrc_scene_desc), .kernel = kernel},
                               &scene, NULL));
    assert_ok(vrc_scene_add(scene, mesh, NULL, &instance));
    /* The first rays miss everything, so that the packets have grown when they reach the walls. */
    vrc_ray rays[RAYS];
    for (size_t i = 0; i < RAYS; i++)
        rays[i] = (vrc_ray){v3(0, 0, 0), 0, v3(i < 48 ? -1.0f : 1.0f, 0, (float)i * 1e-5f), INFINITY};
    uint32_t calls[WALLS] = {0};
    vrc_hit hits[RAYS];
    const vrc_filter filter = {.accept = count_and_reject, .user = calls};
    assert_holds(vrc_scene_cast_rays(scene, rays, RAYS, &filter, hits) == 0);
    for (size_t i = 0; i < WALLS; i++) assert_in_range(calls[i], RAYS - 48, 2 * (RAYS - 48));
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

PROPERTY(a_grazing_ray_is_cast_alone_once, on_every_kernel(cast_in_the_plane_of_a_floor))
PROPERTY(a_ray_that_fills_its_stack_is_cast_alone, on_every_kernel(cast_in_a_deep_bvh))
PROPERTY(an_odd_ray_does_not_disturb_its_packet, on_every_kernel(cast_false_packets))
PROPERTY(a_callback_gets_a_triangle_at_most_twice_for_a_ray, on_every_kernel(reject_many_walls))

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_grazing_ray_is_cast_alone_once),
                                       cmocka_unit_test(a_ray_that_fills_its_stack_is_cast_alone),
                                       cmocka_unit_test(an_odd_ray_does_not_disturb_its_packet),
                                       cmocka_unit_test(a_callback_gets_a_triangle_at_most_twice_for_a_ray)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

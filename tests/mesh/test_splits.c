/* Spatial splits change no result: a split mesh is compared with the same triangles in an unsplit BVH. */
#include "core/memory.h"
#include "mesh/build.h"
#include "mesh/source.h"
#include "mesh/split_triangles.h"
#include "scene/query_set.h"
#include "split_level.h"
#include "support/brute_force_rays.h"

enum { SMALL_TRIANGLES = 2500, TRIANGLES = LARGE_TRIANGLES + SMALL_TRIANGLES };

static vrc_mesh *unsplit_mesh(const soup *s, vrc_kernel kernel)
{
    vrc_mesh *mesh = soup_mesh(s, kernel);
    const vrc_mesh_desc given = soup_desc(s);
    vrc_mesh_desc desc;
    assert_ok(vrc_read_mesh_desc(&given, &desc, NULL));
    vrc_release_aligned(&mesh->allocator, mesh->bvh.block);
    mesh->split_bits = NULL;
    assert_holds(vrc_build_bvh(mesh, &desc, false) && !mesh->split_bits);
    return mesh;
}

/* The first scene has the split mesh. In both, `prop` is a second instance that is rotated and shifted. */
typedef struct twins {
    soup triangles;
    vrc_scene *scenes[2];
    vrc_instance level, prop;
    brute all;
} twins;

static twins make_twins(const setting *where, vrc_kernel kernel, bool is_rotated, rng *r)
{
    twins t = {0};
    soup_add_level(&t.triangles, SMALL_TRIANGLES, r);
    soup_scale_and_shift(&t.triangles, where->scale, is_rotated ? v3(0, 0, 0) : where->center);
    const vrc_vec3 c = where->center;
    const vrc_mat4 rotation = {
        {0.6f, 0.8f, 0, 0, -0.48f, 0.36f, 0.8f, 0, 0.64f, -0.48f, 0.6f, 0, c.x, c.y, c.z, 1}};
    const vrc_mat4 *transform = is_rotated ? &rotation : NULL;
    const vrc_mat4 shift = {
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, where->scale, 2 * where->scale, where->scale, 1}};
    for (int i = 0; i < 2; i++) {
        vrc_mesh *mesh = i ? unsplit_mesh(&t.triangles, kernel) : split_mesh(&t.triangles, kernel);
        const vrc_scene_desc desc = {.struct_size = sizeof desc, .kernel = kernel};
        assert_ok(vrc_scene_create(&desc, &t.scenes[i], NULL));
        assert_ok(vrc_scene_add(t.scenes[i], mesh, transform, &t.level));
        assert_ok(vrc_scene_add(t.scenes[i], mesh, &shift, &t.prop));
        vrc_mesh_destroy(mesh);
    }
    soup large = t.triangles;
    large.count = LARGE_TRIANGLES;
    brute_add(&t.all, &large, transform, t.level);
    return t;
}

static void free_twins(twins *t)
{
    brute_free(&t->all);
    soup_free(&t->triangles);
    for (int i = 0; i < 2; i++) vrc_scene_destroy(t->scenes[i]);
}

/* Shapes of many sizes on or near a large triangle, or anywhere. Only the first set tests the pair of meshes.
 */
static query_set random_queries(const twins *t, const setting *where, size_t trial, rng *r)
{
    const vrc_vec3 on_surface = brute_surface_point(&t->all, where, r);
    const float size = where->scale * (trial % 4 ? random_between(r, 0, 0.5f) : random_between(r, 0, 3));
    const vrc_vec3 point = trial % 5 ? v3_add(on_surface, random_point(r, size * (float)(trial % 3)))
                                     : setting_point(where, LEVEL_REACH, r);
    const vrc_vec3 half = v3_abs(random_point(r, size));
    query_set q = query_set_at(point, t->level, trial || where != settings ? t->level : t->prop);
    q.ray = edge_case_ray(&t->all, where, r);
    q.sphere = (vrc_sphere){point, size};
    q.capsule = (vrc_capsule){point, v3_add(point, random_point(r, size)), size / 2};
    q.obb = (vrc_obb){.center = point, .half_size = half, .rotation = {0.36f, 0.48f, 0, 0.8f}};
    q.motion = v3_scale(edge_case_direction(r), 4 * size);
    q.point = point, q.max_distance = INFINITY;
    q.box = (vrc_aabb){v3_sub(point, half), v3_add(point, half)};
    return q;
}

static bool accept_most(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)user, (void)instance;
    return triangle % 3;
}

static void compare_results(const twins *t, const query_set *q, bool has_callback)
{
    const vrc_filter filter = {.accept = has_callback ? accept_most : NULL};
    query_results results[2];
    for (int i = 0; i < 2; i++) run_query_set(t->scenes[i], q, &filter, &results[i]);
    assert_same_bits(&results[0], &results[1], 1);
}

static bool reject_once(void *calls, vrc_instance instance, uint32_t triangle)
{
    (void)instance;
    assert_holds(triangle < TRIANGLES && ((uint8_t *)calls)[triangle]++ == 0);
    return false;
}

/* A callback that rejects everything gets every triangle that the query touches. */
static void record_calls(const vrc_scene *scene, const query_set *q, uint8_t calls[6][TRIANGLES])
{
    vrc_filter filters[6];
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        filters[i] = (vrc_filter){.only = q->a, .accept = reject_once, .user = calls[i]};
    vrc_hit hit;
    vrc_scene_cast_ray(scene, &q->ray, &filters[0], &hit);
    vrc_scene_sweep_capsule(scene, &q->capsule, q->motion, &filters[1], &hit);
    vrc_scene_closest_point(scene, q->point, q->sphere.radius, &filters[2], &hit);
    vrc_scene_overlaps_sphere(scene, &q->sphere, &filters[3]);
    vrc_scene_overlaps_obb(scene, &q->obb, &filters[4]);
    vrc_scene_triangles_in_box(scene, &q->box, &filters[5], NULL, 0, NULL);
}

static void compare_calls(const twins *t, const query_set *q)
{
    uint8_t calls[2][6][TRIANGLES] = {0};
    for (int i = 0; i < 2; i++) record_calls(t->scenes[i], q, calls[i]);
    assert_holds(same_bits(calls[0], calls[1], sizeof calls[0]));
}

static void compare_queries(vrc_kernel kernel)
{
    for (size_t i = 0; i < 2 * (size_t)SETTING_COUNT; i++) {
        const setting *where = &settings[i / 2];
        rng r = {i};
        name_case(where, 0);
        twins t = make_twins(where, kernel, i % 2, &r);
        for (size_t trial = 0; trial < trial_count(100); trial++) {
            name_case(where, trial);
            const query_set q = random_queries(&t, where, trial, &r);
            compare_results(&t, &q, trial % 2);
            compare_calls(&t, &q);
        }
        free_twins(&t);
    }
}

static void copy_each_triangle(vrc_kernel kernel)
{
    static vrc_triangle copies[TRIANGLES];
    soup s = {0};
    soup_add_level(&s, SMALL_TRIANGLES, &(rng){1});
    vrc_mesh *split = split_mesh(&s, kernel), *unsplit = unsplit_mesh(&s, kernel);
    memset(copies, 0, sizeof copies);
    assert_int_equal(vrc_mesh_copy_triangles(split, copies, TRIANGLES), TRIANGLES);
    assert_same_bits(copies, s.triangles, TRIANGLES);
    assert_same_bits(&split->bounds, &unsplit->bounds, 1);
    vrc_mesh_destroy(unsplit);
    vrc_mesh_destroy(split);
    soup_free(&s);
}

static bool sum_calls(void *calls, vrc_instance instance, uint32_t triangle)
{
    (void)instance;
    ((uint32_t *)calls)[triangle]++;
    return false;
}

/* The rays graze a slab of large triangles, and so pass through several leaves with copies of each. */
static void reject_in_batches(vrc_kernel kernel)
{
    enum { RAYS = 64 };
    rng r = {4};
    twins t = make_twins(settings, kernel, false, &r);
    for (size_t trial = 0; trial < trial_count(40); trial++) {
        name_case(settings, trial);
        vrc_ray rays[RAYS];
        const vrc_vec3 eye = v3(-6, 0.02f, random_between(&r, -6, 6));
        for (size_t i = 0; i < RAYS; i++) {
            const vrc_vec3 origin = trial % 2 ? eye : v3(-6, 0.02f, random_between(&r, -6, 6));
            rays[i] = (vrc_ray){origin, 0, v3(1, -0.004f, random_between(&r, 0, 0.002f)), 7};
        }
        uint32_t calls[2][TRIANGLES] = {0};
        vrc_hit hits[RAYS];
        vrc_filter filter = {.only = t.level, .accept = sum_calls, .user = calls[0]};
        vrc_scene_cast_rays(t.scenes[0], rays, RAYS, &filter, hits);
        filter.user = calls[1];
        for (size_t i = 0; i < RAYS; i++) vrc_scene_cast_ray(t.scenes[1], &rays[i], &filter, hits);
        assert_holds(same_bits(calls[0], calls[1], sizeof calls[0]));
    }
    free_twins(&t);
}

/* The queries touch more split triangles than a traversal remembers. */
static void touch_every_triangle(vrc_kernel kernel)
{
    enum { LONG = 600, ALL = LONG + 12000 };
    rng r = {3};
    soup s = {0};
    soup_add_scattered(&s, ALL - LONG, LEVEL_REACH, 0.1f, &r);
    for (int i = 0; i < LONG; i++) {
        const vrc_vec3 a = v3_scale(random_direction(&r), LEVEL_REACH);
        soup_add(&s, a, v3_add(a, random_point(&r, 0.1f)), v3_scale(random_direction(&r), LEVEL_REACH));
    }
    vrc_mesh *mesh = split_mesh(&s, kernel);
    uint32_t split_count = 0;
    for (uint32_t i = 0; i < ALL; i++) split_count += vrc_is_bit_set(mesh->split_bits, i);
    assert_holds(split_count > VRC_REMEMBERED_TRIANGLES);
    vrc_scene *scene;
    vrc_instance instance;
    assert_ok(vrc_scene_create(NULL, &scene, NULL));
    assert_ok(vrc_scene_add(scene, mesh, NULL, &instance));

    uint32_t calls[ALL] = {0};
    const vrc_filter filter = {.accept = sum_calls, .user = calls};
    vrc_scene_overlaps_sphere(scene, &(vrc_sphere){v3(0, 0, 0), 99}, &filter);
    for (uint32_t i = 0; i < ALL; i++) assert_int_equal(calls[i], 1);
    vrc_scene_overlaps_obb(scene, &(vrc_obb){.half_size = v3(99, 99, 99), .rotation = {0, 0, 0, 1}}, &filter);
    for (uint32_t i = 0; i < ALL; i++) assert_int_equal(calls[i], 2);
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

PROPERTY(a_batch_asks_once_about_each_hit, on_every_kernel(reject_in_batches))
PROPERTY(a_large_query_meets_each_triangle_once, on_every_kernel(touch_every_triangle))
PROPERTY(queries_give_the_same_bits_and_callbacks, on_every_kernel(compare_queries))
PROPERTY(the_triangles_and_bounds_are_kept, on_every_kernel(copy_each_triangle))

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(queries_give_the_same_bits_and_callbacks),
                                       cmocka_unit_test(a_large_query_meets_each_triangle_once),
                                       cmocka_unit_test(a_batch_asks_once_about_each_hit),
                                       cmocka_unit_test(the_triangles_and_bounds_are_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

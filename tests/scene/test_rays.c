/* Rays among moving, mirrored and sheared instances, against brute force. */
#include "math/vec3.h"
#include "scene_fixture.h"
#include "support/seams.h"

#include <fenv.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#define TILES 3
#define BATCH_SIZE (16 * TILES * TILES)

static size_t list_hits(const scene_fixture *s, const vrc_scene *scene, const void *ray, void *hits,
                        size_t capacity, size_t *total)
{
    return vrc_scene_cast_ray_all(scene, ray, s->all.filter, hits, capacity, total);
}

static bool is_before(const vrc_hit *a, const vrc_hit *b)
{
    return a->t < b->t || (a->t == b->t && a->instance.index < b->instance.index);
}

static vrc_ray next_ray(scene_fixture *s)
{
    const vrc_ray ray = edge_case_ray(&s->all, s->where, &s->random);
    name_floats("ray", &ray, sizeof ray);
    return ray;
}

static vrc_hit cast_at_each_instance(const scene_fixture *s, const vrc_ray *ray)
{
    vrc_hit best = missed(), hit;
    for (const test_instance *a = s->instances; a < s->instances + FIXTURE_INSTANCES; a++) {
        vrc_filter alone = s->filter;
        alone.only = a->handle;
        if (!passes_filter(s, a) || !vrc_scene_cast_ray(s->scenes[0], ray, &alone, &hit)) continue;
        if (best.triangle == VRC_NO_TRIANGLE || is_before(&hit, &best)) best = hit;
    }
    return best;
}

static bool try_closest(scene_fixture *s)
{
    const vrc_ray ray = next_ray(s);
    const vrc_hit expected = cast_at_each_instance(s, &ray);
    const bool hits = expected.triangle != VRC_NO_TRIANGLE;
    brute_check_ray(&s->all, s->where, &ray, &expected, hits, !hits);

    vrc_ray just_there = ray;
    if (hits) just_there.t_min = just_there.t_max = expected.t;
    for (size_t i = 0; i < 2 * s->scene_count; i++) {
        const vrc_ray *cast = i % 2 ? &just_there : &ray;
        vrc_hit hit = missed();
        assert_holds(vrc_scene_cast_ray(s->scenes[i / 2], cast, s->all.filter, &hit) == hits);
        assert_same_bits(&hit, &expected, 1);
        assert_holds(vrc_scene_cast_ray(s->scenes[i / 2], cast, s->all.filter, NULL) == hits);
        assert_holds(vrc_scene_blocks_ray(s->scenes[i / 2], cast, s->all.filter) == hits);
    }
    return hits;
}

/* A ray from so far away that t is imprecise must still hit what its line passes through. */
static bool try_distant(scene_fixture *s)
{
    const vrc_vec3 target = point_near_surface(s, 0.1f);
    const float distance = float_min(ldexpf(s->where->scale, 6 + (int)random_below(&s->random, 20)), 9e17f);
    const vrc_vec3 origin = v3_add_scaled(target, edge_case_direction(&s->random), distance);
    const vrc_ray ray = {origin, 0, v3_sub(target, origin), INFINITY};
    name_floats("ray", &ray, sizeof ray);
    const vrc_hit expected = cast_at_each_instance(s, &ray);
    for (size_t k = 0; k < s->scene_count; k++) {
        vrc_hit hit = missed();
        vrc_scene_cast_ray(s->scenes[k], &ray, s->all.filter, &hit);
        assert_same_bits(&hit, &expected, 1);
    }
    const bool hits = expected.triangle != VRC_NO_TRIANGLE;
    const double near = 1 - 2 * LAYOUT_REACH * s->where->scale / distance;
    brute_check_ray_is_clear(&s->all, &ray, near - FLT_EPSILON,
                             hits ? expected.t - FLT_EPSILON : 2 - near + FLT_EPSILON);
    return hits;
}

static bool try_all_hits(scene_fixture *s)
{
    const vrc_ray ray = next_ray(s);
    vrc_hit hits[FIXTURE_CAPACITY], first = missed();
    const size_t count = run_list_query(s, list_hits, &ray, hits, sizeof *hits, KEEPS_FIRST);
    brute_check_ray(&s->all, s->where, &ray, hits, count, true);
    for (size_t i = 1; i < count; i++) assert_holds(is_before(&hits[i - 1], &hits[i]));
    assert_holds(vrc_scene_cast_ray(s->scenes[0], &ray, s->all.filter, &first) == (count > 0));
    assert_same_bits(&first, hits, count > 0);
    return count > 1;
}

/* Runs of 48 rays with one origin, of any width, around a corner or an edge. */
static void make_packets(scene_fixture *s, vrc_ray *rays)
{
    for (size_t first = 0; first < BATCH_SIZE; first += 48) {
        const vrc_ray middle = edge_case_ray(&s->all, s->where, &s->random);
        const float spread = ldexpf(v3_max_abs(middle.direction), -(int)random_below(&s->random, 28) - 2);
        for (size_t i = first; i < first + 48; i++) {
            rays[i] = middle;
            if (i % 5) rays[i].direction = v3_add(middle.direction, random_point(&s->random, spread));
        }
    }
}

static bool try_batch(scene_fixture *s)
{
    vrc_ray rays[BATCH_SIZE], impossible[IMPOSSIBLE_RAY_COUNT];
    const uint32_t kind = random_below(&s->random, 5);
    make_camera_rays(s->where, TILES, kind == 0, &s->random, rays);
    for (size_t i = 0; kind == 1 && i < BATCH_SIZE; i++)
        rays[i] = edge_case_ray(&s->all, s->where, &s->random);
    if (kind > 2) make_packets(s, rays);
    make_invalid_rays(rays[20], impossible);
    rays[20] = impossible[random_below(&s->random, IMPOSSIBLE_RAY_COUNT)];

    const size_t count = BATCH_SIZE - random_below(&s->random, 20);
    vrc_hit expected[BATCH_SIZE], hits[BATCH_SIZE];
    size_t hit_count = 0;
    memset(expected, 0x55, sizeof expected);
    for (size_t i = 0; i < count; i++) {
        expected[i] = missed();
        hit_count += vrc_scene_cast_ray(s->scenes[0], &rays[i], s->all.filter, &expected[i]);
    }
    for (size_t k = 0; k < s->scene_count; k++) {
        memset(hits, 0x55, sizeof hits);
        assert_holds(vrc_scene_cast_rays(s->scenes[k], rays, count, s->all.filter, hits) == hit_count);
        assert_same_bits(hits, expected, BATCH_SIZE);
    }
    return hit_count > 0;
}

static void cast_inside_a_globe(vrc_kernel kernel)
{
    rng r = {3};
    soup globe = {0};
    soup_add_globe(&globe, 5, 0.4f, &r);
    vrc_mesh *mesh = soup_mesh(&globe, kernel);
    vrc_scene *scene = create_scene(kernel, NULL);
    vrc_instance instance;
    assert_ok(vrc_scene_add(scene, mesh, NULL, &instance));
    for (size_t trial = 0; trial < trial_count(20 * SETTING_COUNT); trial++) {
        const setting *where = &settings[trial % SETTING_COUNT];
        const vrc_mat4 transform = random_transform(where->scale, where->center, &r);
        assert_ok(vrc_scene_move(scene, instance, &transform));
        vrc_ray rays[100];
        vrc_hit hits[COUNT_OF(rays)];
        aim_at_seams(&globe, &transform, where, true, &r, rays, COUNT_OF(rays));
        name_case(where, trial);
        name_floats("transform", &transform, sizeof transform);
        assert_holds(vrc_scene_cast_rays(scene, rays, COUNT_OF(rays), NULL, hits) == COUNT_OF(rays));
        for (size_t i = 0; i < COUNT_OF(rays); i++) {
            assert_holds(vrc_scene_blocks_ray(scene, &rays[i], NULL));
            assert_holds(vrc_scene_cast_ray_all(scene, &rays[i], NULL, hits, COUNT_OF(hits), NULL) == 1);
            assert_holds(hits[0].back_face);
        }
    }
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(mesh);
    soup_free(&globe);
}

static void check_batch(const vrc_scene *scene, const vrc_ray *rays, const vrc_filter *filter)
{
    vrc_hit hits[BATCH_SIZE];
    size_t hit_count = vrc_scene_cast_rays(scene, rays, BATCH_SIZE, filter, hits);
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        vrc_hit expected = missed();
        hit_count -= vrc_scene_cast_ray(scene, &rays[i], filter, &expected);
        assert_same_bits(&hits[i], &expected, 1);
    }
    assert_holds(hit_count == 0);
}

/* A copy of the level, in an earlier or a later slot, ties with every hit. Some props have another kernel. */
static void cast_at_a_level_and_props(vrc_kernel kernel)
{
    rng r = {4};
    soup globe = {0};
    soup_add_globe(&globe, 5, 0.4f, &r);
    vrc_mesh *mesh = soup_mesh(&globe, kernel);
    vrc_scene *scene = create_scene(kernel, NULL);
    vrc_mesh *scalar_mesh = soup_mesh(&globe, VRC_KERNEL_SCALAR);
    vrc_instance levels[2];
    for (size_t i = 0; i < 2; i++) assert_ok(vrc_scene_add(scene, mesh, NULL, &levels[i]));
    const float reach = vrc_mesh_bounds(mesh).max.x;
    for (size_t props = 0; props < 40; props++) {
        vrc_ray rays[BATCH_SIZE];
        for (size_t i = 0; i < BATCH_SIZE; i++)
            rays[i] = (vrc_ray){random_point(&r, reach), 0, random_direction(&r), 2 * reach};
        for (size_t i = 1; i < 64; i++)
            rays[i] =
                (vrc_ray){rays[0].origin, 0, v3_add(rays[0].direction, random_point(&r, 0.02f)), 2 * reach};
        rays[3 * props].direction.x = NAN;
        check_batch(scene, rays, NULL);
        check_batch(scene, rays, &(vrc_filter){.ignore = levels[props % 2]});

        assert_ok(vrc_scene_remove(scene, levels[props % 2]));
        assert_ok(vrc_scene_add(scene, mesh, NULL, &levels[props % 2]));
        const vrc_mat4 transform = random_transform(0.1f, random_point(&r, reach / 2), &r);
        assert_ok(vrc_scene_add(scene, props % 8 == 7 ? scalar_mesh : mesh, &transform, NULL));
    }
    vrc_mesh_destroy(scalar_mesh);
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(mesh);
    soup_free(&globe);
}

/* Every ray starts inside all the instances, so packets are abandoned and every level of the stacks is used.
 */
static void cast_among_nested_instances(vrc_kernel kernel)
{
    rng r = {5};
    vrc_mesh *mesh = box_mesh(kernel, v3(-1, -1, -1), v3(1, 1, 1));
    vrc_scene *scene = create_scene(kernel, NULL);
    for (size_t i = 0; i < 600; i++) {
        const vrc_mat4 transform = random_transform(1, random_point(&r, 0.1f), &r);
        assert_ok(vrc_scene_add(scene, mesh, &transform, NULL));
    }
    vrc_ray rays[BATCH_SIZE];
    for (size_t i = 0; i < BATCH_SIZE; i++)
        rays[i] =
            (vrc_ray){v3(0, 0, 0), 0,
                      i < 32 ? v3_add(v3(1, 0, 0), random_point(&r, 0.01f)) : random_direction(&r), INFINITY};
    check_batch(scene, rays, NULL);
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(mesh);
}

static bool count_and_reject(void *counts, vrc_instance instance, uint32_t triangle)
{
    (void)instance;
    ((size_t *)counts)[triangle]++;
    return false;
}

/* Long triangles among small ones are split, and the callback still gets each once for each ray that hits it.
 */
static void count_callbacks_on_split_triangles(vrc_kernel kernel)
{
    enum { SMALL = 3000, LONG = 60 };
    rng r = {6};
    soup triangles = {0};
    soup_add_scattered(&triangles, SMALL, 5, 0.1f, &r);
    soup_add_scattered(&triangles, LONG, 1, 6, &r);
    vrc_mesh *mesh = soup_mesh(&triangles, kernel);
    vrc_scene *scene = create_scene(kernel, NULL);
    assert_ok(vrc_scene_add(scene, mesh, NULL, NULL));
    vrc_ray rays[BATCH_SIZE];
    vrc_hit hits[BATCH_SIZE];
    for (size_t i = 0; i < BATCH_SIZE; i++)
        rays[i] = (vrc_ray){random_point(&r, 3), 0, random_direction(&r), INFINITY};
    size_t counts[SMALL + LONG] = {0}, total = 0;
    const vrc_filter filter = {.accept = count_and_reject, .user = counts};
    assert_int_equal(vrc_scene_cast_rays(scene, rays, BATCH_SIZE, &filter, hits), 0);
    for (size_t t = 0; t < SMALL + LONG; t++) {
        size_t expected = 0;
        for (size_t i = 0; i < BATCH_SIZE; i++)
            expected += vrc_ray_triangle(&rays[i], &triangles.triangles[t], NULL);
        assert_int_equal(counts[t], expected);
        total += expected;
    }
    assert_true(total > BATCH_SIZE);
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(mesh);
    soup_free(&triangles);
}

/* Sets the mode of game engines and of -ffast-math, on the processors that have one. */
static void flush_denormals(void)
{
#if defined(__x86_64__)
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | 1u << 24));
#endif
}

/* The ray starts on the box's floor, so the first hit has t = 0. */
static void list_hits_in_every_mode(vrc_kernel kernel)
{
#ifdef __wasm__
    static const int roundings[] = {FE_TONEAREST}; /* WebAssembly has no other. */
#else
    static const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
#endif
    vrc_mesh *mesh = box_mesh(kernel, v3(-1, 0, -1), v3(1, 2, 1));
    vrc_scene *scene = create_scene(kernel, NULL);
    const vrc_mat4 shifted = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5f, 0, 0, 1}};
    assert_ok(vrc_scene_add(scene, mesh, NULL, NULL));
    assert_ok(vrc_scene_add(scene, mesh, &shifted, NULL));
    const vrc_ray up = {{0.25f, 0, 0.125f}, 0, {0, 1, 0}, INFINITY};
    for (size_t mode = 0; mode < 2 * COUNT_OF(roundings); mode++) {
        vrc_hit hits[8];
        size_t in_mesh, in_scene;
        fenv_t saved;
        fegetenv(&saved);
        fesetround(roundings[mode / 2]);
        if (mode % 2) flush_denormals();
        vrc_mesh_cast_ray_all(mesh, &up, hits, COUNT_OF(hits), &in_mesh);
        vrc_scene_cast_ray_all(scene, &up, NULL, hits, COUNT_OF(hits), &in_scene);
        fesetenv(&saved);
        assert_int_equal(in_mesh, 2);
        assert_int_equal(in_scene, 4);
    }
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(mesh);
}

PROPERTY(hit_lists_end_in_every_floating_point_mode, on_every_kernel(list_hits_in_every_mode))
PROPERTY(the_closest_hit_is_the_best_of_all_instances, for_each_trial(1000, try_closest))
PROPERTY(distant_origins_lose_no_hit, for_each_trial(400, try_distant))
PROPERTY(all_hits_are_every_crossing_in_order, for_each_trial(300, try_all_hits))
PROPERTY(batches_equal_single_rays, for_each_trial(100, try_batch))
PROPERTY(batches_in_a_level_equal_single_rays, on_every_kernel(cast_at_a_level_and_props))
PROPERTY(batches_among_nested_instances_equal_single_rays, on_every_kernel(cast_among_nested_instances))
PROPERTY(a_batch_offers_a_split_triangle_once, on_every_kernel(count_callbacks_on_split_triangles))
PROPERTY(a_transformed_mesh_is_watertight, on_every_kernel(cast_inside_a_globe))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hit_lists_end_in_every_floating_point_mode),
        cmocka_unit_test(the_closest_hit_is_the_best_of_all_instances),
        cmocka_unit_test(distant_origins_lose_no_hit),
        cmocka_unit_test(all_hits_are_every_crossing_in_order),
        cmocka_unit_test(batches_equal_single_rays),
        cmocka_unit_test(batches_in_a_level_equal_single_rays),
        cmocka_unit_test(batches_among_nested_instances_equal_single_rays),
        cmocka_unit_test(a_batch_offers_a_split_triangle_once),
        cmocka_unit_test(a_transformed_mesh_is_watertight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Random rays at random meshes, on every kernel, against brute force. */
#include "math/vec3.h"
#include "support/brute_force_rays.h"

#define MAX_HITS 256
#define TILES 6
#define BATCH_SIZE (16 * TILES * TILES)

/* One list of triangles, as a mesh for each kernel. */
typedef struct mesh_fixture {
    const setting *where;
    soup triangles;
    brute all;
    vrc_mesh *meshes[KERNEL_COUNT];
    size_t mesh_count;
    rng random;
} mesh_fixture;

typedef void layout(soup *s, rng *r);

static void lay_out_clutter(soup *s, rng *r) { soup_add_scattered(s, 400, 5, 2, r); }
static void lay_out_handful(soup *s, rng *r) { soup_add_scattered(s, 1 + random_below(r, 20), 2, 3, r); }
static void lay_out_globe(soup *s, rng *r) { soup_add_globe(s, 5, 3, r); }

/* Flat boxes, shared edges, T-junctions and faces that coincide: wherever distances tie. */
static void lay_out_room(soup *s, rng *r)
{
    (void)r;
    soup_add_tiles(s, v3(-4, 0, -4), v3(0, 0, 1), v3(1, 0, 0), 8, 8);
    soup_add_tiles(s, v3(-4, 0, -4), v3(0.7f, 0, 0), v3(0, 0, 0.7f), 7, 7);
    soup_add_tiles(s, v3(-4, 0, -4), v3(1, 0, 0), v3(0, 0.5f, 0), 8, 4);
    soup_add_box(s, v3(-4, 0, -4), v3(4, 3, 4));
    soup_add_box(s, v3(0, 0, 0), v3(1, 1, 1));
    soup_add_box(s, v3(1, 0, 0), v3(2, 1, 1));
}

/* Larger than the L1 and L2 caches, where the library may choose other methods. */
static void lay_out_landscape(soup *s, rng *r)
{
    soup_add_globe(s, 80, 0.05f, r);
    soup_scale_and_shift(s, 4, v3(0, 0, 0));
    soup_add_scattered(s, 3000, 6, 0.3f, r);
}

static void run_trials(const setting *where, layout *lay_out, uint64_t seed, size_t trials,
                       void (*try_once)(mesh_fixture *s))
{
    const kernel_list list = supported_kernels();
    mesh_fixture s = {.where = where, .mesh_count = list.count, .random = {seed}};
    lay_out(&s.triangles, &s.random);
    soup_scale_and_shift(&s.triangles, where->scale, where->center);
    brute_add(&s.all, &s.triangles, NULL, (vrc_instance){0, 0});
    s.all.error_bound = 2 * setting_ulp(where, LAYOUT_REACH);
    for (size_t k = 0; k < list.count; k++) s.meshes[k] = soup_mesh(&s.triangles, list.kernels[k]);

    for (size_t trial = 0; trial < trial_count(trials); trial++) {
        name_case(where, trial);
        try_once(&s);
    }
    for (size_t k = 0; k < list.count; k++) vrc_mesh_destroy(s.meshes[k]);
    brute_free(&s.all);
    soup_free(&s.triangles);
}

static void for_each_fixture(size_t trials, void (*try_once)(mesh_fixture *s))
{
    static layout *const layouts[] = {lay_out_clutter, lay_out_handful, lay_out_globe, lay_out_room};
    for (size_t i = 0; i < SETTING_COUNT * COUNT_OF(layouts); i++)
        run_trials(&settings[i / COUNT_OF(layouts)], layouts[i % COUNT_OF(layouts)], i, trials, try_once);
}

static vrc_ray next_ray(mesh_fixture *s)
{
    const vrc_ray ray = edge_case_ray(&s->all, s->where, &s->random);
    name_floats("ray", &ray, sizeof ray);
    return ray;
}

static vrc_hit cast_at_each_triangle(const soup *s, const vrc_ray *ray)
{
    vrc_hit best = missed(), hit;
    for (uint32_t i = 0; i < s->count; i++) {
        if (!vrc_ray_triangle(ray, &s->triangles[i], &hit)) continue;
        hit.triangle = i;
        if (best.triangle == VRC_NO_TRIANGLE || hit.t < best.t) best = hit;
    }
    return best;
}

static void check_every_kernel(const mesh_fixture *s, const vrc_ray *ray, const vrc_hit *expected)
{
    const bool hits = expected->triangle != VRC_NO_TRIANGLE;
    for (size_t k = 0; k < s->mesh_count; k++) {
        vrc_hit hit = missed();
        assert_holds(vrc_mesh_cast_ray(s->meshes[k], ray, &hit) == hits);
        assert_same_bits(&hit, expected, 1);
        assert_holds(vrc_mesh_cast_ray(s->meshes[k], ray, NULL) == hits);
        assert_holds(vrc_mesh_blocks_ray(s->meshes[k], ray) == hits);
    }
}

static void try_closest(mesh_fixture *s)
{
    vrc_ray ray = next_ray(s);
    const vrc_hit expected = cast_at_each_triangle(&s->triangles, &ray);
    const bool hits = expected.triangle != VRC_NO_TRIANGLE;
    brute_check_ray(&s->all, s->where, &ray, &expected, hits, !hits);
    check_every_kernel(s, &ray, &expected);
    if (!hits) return;

    /* Both ends of the range count, to the last bit. */
    const vrc_hit miss = missed();
    ray.t_max = nextafterf(expected.t, -INFINITY);
    check_every_kernel(s, &ray, &miss);
    ray.t_min = ray.t_max = expected.t;
    check_every_kernel(s, &ray, &expected);
}

/* The origin is so far away that the mesh spans only a few of its ULPs. */
static vrc_ray distant_ray(mesh_fixture *s)
{
    const vrc_vec3 target = brute_surface_point(&s->all, s->where, &s->random);
    const float distance = ldexpf(s->where->scale, 6 + (int)random_below(&s->random, 20));
    const vrc_vec3 origin =
        v3_add_scaled(target, edge_case_direction(&s->random), float_min(distance, 9e17f));
    return (vrc_ray){origin, 0, v3_sub(target, origin), INFINITY};
}

static void try_distant(mesh_fixture *s)
{
    const vrc_ray ray = distant_ray(s);
    name_floats("ray", &ray, sizeof ray);
    const vrc_hit expected = cast_at_each_triangle(&s->triangles, &ray);
    check_every_kernel(s, &ray, &expected);
}

static void try_all_hits(mesh_fixture *s)
{
    const vrc_ray ray = next_ray(s);
    vrc_hit expected[MAX_HITS], hits[MAX_HITS], first = missed();
    const size_t count = vrc_mesh_cast_ray_all(s->meshes[0], &ray, expected, MAX_HITS, NULL);
    brute_check_ray(&s->all, s->where, &ray, expected, count, true);
    for (size_t i = 1; i < count; i++) assert_holds(expected[i].t > expected[i - 1].t);
    assert_holds(vrc_mesh_cast_ray(s->meshes[0], &ray, &first) == (count > 0));
    assert_same_bits(&first, expected, count > 0);

    for (size_t k = 0; k < s->mesh_count; k++) {
        const size_t capacity = random_below(&s->random, (uint32_t)count + 3);
        size_t total = SIZE_MAX;
        const size_t written = vrc_mesh_cast_ray_all(s->meshes[k], &ray, hits, capacity, &total);
        assert_holds(total == count && written == (capacity < count ? capacity : count));
        assert_same_bits(hits, expected, written);
    }
}

static void check_batch(const mesh_fixture *s, const vrc_ray *rays, size_t count)
{
    vrc_hit expected[BATCH_SIZE + 1], hits[BATCH_SIZE + 1];
    size_t hit_count = 0;
    for (size_t i = 0; i < count; i++) {
        expected[i] = missed();
        hit_count += vrc_mesh_cast_ray(s->meshes[0], &rays[i], &expected[i]);
    }
    memset(&expected[count], 0x55, sizeof *expected);
    for (size_t k = 0; k < s->mesh_count; k++) {
        memset(hits, 0x55, sizeof hits);
        assert_holds(vrc_mesh_cast_rays(s->meshes[k], rays, count, hits) == hit_count);
        assert_same_bits(hits, expected, count + 1);
    }
}

static void invalidate_some(vrc_ray *rays, rng *r)
{
    for (size_t i = 0; i < BATCH_SIZE; i += 1 + random_below(r, 40)) {
        vrc_ray impossible[IMPOSSIBLE_RAY_COUNT];
        make_invalid_rays(rays[i], impossible);
        rays[i] = impossible[random_below(r, IMPOSSIBLE_RAY_COUNT)];
    }
}

static void try_incoherent_batch(mesh_fixture *s)
{
    vrc_ray rays[BATCH_SIZE];
    for (size_t i = 0; i < BATCH_SIZE; i++) rays[i] = edge_case_ray(&s->all, s->where, &s->random);
    check_batch(s, rays, BATCH_SIZE);
    check_batch(s, rays + 1, random_below(&s->random, 70));
    invalidate_some(rays, &s->random);
    check_batch(s, rays, BATCH_SIZE - random_below(&s->random, 70));
}

static void try_camera_batch(mesh_fixture *s)
{
    vrc_ray rays[BATCH_SIZE];
    make_camera_rays(s->where, TILES, random_below(&s->random, 3) == 0, &s->random, rays);
    check_batch(s, rays, BATCH_SIZE);
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        rays[i].t_min = s->where->scale * random_between(&s->random, -3, 5);
        rays[i].t_max = s->where->scale * random_between(&s->random, 4, 12);
    }
    check_batch(s, rays + 3, BATCH_SIZE - 3);
    invalidate_some(rays, &s->random);
    check_batch(s, rays, BATCH_SIZE - random_below(&s->random, 16));
}

/* Packets of every width around a corner or an edge, where the frustum tests come closest to culling a hit.
 */
static void try_packet_batch(mesh_fixture *s)
{
    vrc_ray rays[BATCH_SIZE];
    for (size_t first = 0; first < BATCH_SIZE; first += 64) {
        const vrc_ray middle = first % 192 ? edge_case_ray(&s->all, s->where, &s->random) : distant_ray(s);
        const float spread =
            ldexpf(v3_max_abs(middle.direction), -(int)random_below(&s->random, first % 128 ? 30 : 5) - 2);
        for (size_t i = first; i < first + 64; i++) {
            rays[i] = middle;
            if (i % 5) rays[i].direction = v3_add(middle.direction, random_point(&s->random, spread));
        }
    }
    check_batch(s, rays, BATCH_SIZE);
}

/* Very short and very long directions, on both sides of the limits of the SIMD code. */
static void try_scaled_batch(mesh_fixture *s)
{
    vrc_ray rays[BATCH_SIZE];
    make_camera_rays(s->where, TILES, random_below(&s->random, 3) == 0, &s->random, rays);
    for (size_t first = 0; first < BATCH_SIZE; first += 32) {
        const float scale = ldexpf(1, (int)random_below(&s->random, 120) - 60);
        for (size_t i = first; i < first + 32; i++) rays[i].direction = v3_scale(rays[i].direction, scale);
    }
    check_batch(s, rays, BATCH_SIZE);
}

static void try_each_kind(mesh_fixture *s)
{
    try_closest(s);
    try_incoherent_batch(s);
    try_camera_batch(s);
    try_packet_batch(s);
}

PROPERTY(the_closest_hit_is_the_best_of_all_triangles, for_each_fixture(400, try_closest))
PROPERTY(distant_origins_lose_no_hit, for_each_fixture(200, try_distant))
PROPERTY(all_hits_are_every_intersection_in_order, for_each_fixture(100, try_all_hits))
PROPERTY(incoherent_batches_equal_single_rays, for_each_fixture(1, try_incoherent_batch))
PROPERTY(camera_batches_equal_single_rays, for_each_fixture(3, try_camera_batch))
PROPERTY(packets_equal_single_rays, for_each_fixture(3, try_packet_batch))
PROPERTY(scaled_directions_equal_single_rays, for_each_fixture(1, try_scaled_batch))
PROPERTY(a_large_mesh_matches_brute_force, run_trials(settings, lay_out_landscape, 1, 4, try_each_kind))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_closest_hit_is_the_best_of_all_triangles),
        cmocka_unit_test(distant_origins_lose_no_hit),
        cmocka_unit_test(all_hits_are_every_intersection_in_order),
        cmocka_unit_test(incoherent_batches_equal_single_rays),
        cmocka_unit_test(camera_batches_equal_single_rays),
        cmocka_unit_test(packets_equal_single_rays),
        cmocka_unit_test(scaled_directions_equal_single_rays),
        cmocka_unit_test(a_large_mesh_matches_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

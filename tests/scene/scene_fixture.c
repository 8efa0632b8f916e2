#include "scene_fixture.h"

#include "math/vec3.h"

#include <stdlib.h>

#define TRIALS_PER_EDIT 10

/* The first shapes are in metres, and their transforms scale them. The next ones already have the setting's
 * scale. The last also has its position, like a level. */
enum { FIRST_SCALED_SHAPE = 4, LEVEL_SHAPE = FIXTURE_SHAPES - 1 };

vrc_scene *create_scene(vrc_kernel kernel, const vrc_allocator *allocator)
{
    const vrc_scene_desc desc = {sizeof desc, kernel, allocator};
    vrc_scene *scene = NULL;
    assert_ok(vrc_scene_create(&desc, &scene, NULL));
    return scene;
}

vrc_mesh *box_mesh(vrc_kernel kernel, vrc_vec3 min, vrc_vec3 max)
{
    soup s = {0};
    soup_add_box(&s, min, max);
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    soup_free(&s);
    return mesh;
}

static void lay_out_shapes(scene_fixture *s)
{
    soup_add_scattered(&s->shapes[1], 60, 1.2f, 0.8f, &s->random);
    soup_add_globe(&s->shapes[2], 2, 0.5f, &s->random);
    soup_add_box(&s->shapes[3], v3(0, 0, 0), v3(1, 2, 0.5f));
    soup_add_scattered(&s->shapes[4], 40, 1.2f, 0.8f, &s->random);
    soup_add_tiles(&s->shapes[5], v3(-1, 0, -1), v3(0, 0, 0.5f), v3(0.5f, 0, 0), 4, 4);
    soup_add_tiles(&s->shapes[LEVEL_SHAPE], v3(-4, -2, -4), v3(0, 0, 2), v3(2, 0, 0), 4, 4);
    soup_add_box(&s->shapes[LEVEL_SHAPE], v3(-2, -2, -2), v3(0, 1, 0));
    for (size_t i = FIRST_SCALED_SHAPE; i < FIXTURE_SHAPES; i++)
        soup_scale_and_shift(&s->shapes[i], s->where->scale,
                             i == LEVEL_SHAPE ? s->where->center : v3(0, 0, 0));
}

static double rounding_bound(const setting *where) { return 4 * setting_ulp(where, LAYOUT_REACH); }

static void init_fixture(scene_fixture *s)
{
    const kernel_list list = supported_kernels();
    counting_allocator_init(&s->counter, 0);
    lay_out_shapes(s);
    s->all.error_bound = rounding_bound(s->where);
    s->scene_count = list.count;
    for (size_t k = 0; k < list.count; k++) {
        s->scenes[k] = create_scene(list.kernels[k], &s->counter.allocator);
        for (size_t i = 0; i < FIXTURE_SHAPES; i++) {
            /* One mesh has another kernel than its scene. */
            vrc_mesh_desc desc = soup_desc(&s->shapes[i]);
            desc.kernel = list.kernels[(k + (i == 2)) % list.count];
            desc.allocator = &s->counter.allocator;
            assert_ok(vrc_mesh_create(&desc, &s->meshes[k][i], NULL));
        }
    }
}

static void free_fixture(scene_fixture *s)
{
    for (size_t k = 0; k < s->scene_count; k++) {
        for (size_t i = 0; i < FIXTURE_SHAPES; i++) vrc_mesh_destroy(s->meshes[k][i]);
        vrc_scene_destroy(s->scenes[k]);
    }
    for (size_t i = 0; i < FIXTURE_SHAPES; i++) soup_free(&s->shapes[i]);
    brute_free(&s->all);
    assert_int_equal(s->counter.live_blocks, 0);
}

vrc_mat4 random_transform(float scale, vrc_vec3 position, rng *r)
{
    vrc_vec3 x = v3(1, 0, 0), y = v3(0, 1, 0);
    if (random_below(r, 4)) {
        x = edge_case_direction(r);
        y = d3_round(d3_perpendicular(d3_from(x)));
    }
    vrc_vec3 z = v3_cross(x, y);
    if (random_below(r, 3) == 0) z = v3_negate(z);
    switch (random_below(r, 6)) {
    case 0: scale *= random_between(r, 0.3f, 2); break;
    case 1: x = v3_scale(x, random_between(r, 0.2f, 2.5f)); break;
    case 2: y = v3_scale(y, 0.01f); break;
    case 3: y = v3_add_scaled(y, x, random_between(r, -1.5f, 1.5f)); break;
    default: break;
    }
    x = v3_scale(x, scale);
    y = v3_scale(y, scale);
    z = v3_scale(z, scale);
    return (vrc_mat4){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, position.x, position.y, position.z, 1}};
}

static vrc_mat4 random_shape_transform(scene_fixture *s, size_t shape)
{
    if (shape == LEVEL_SHAPE) return vrc_mat4_identity();
    const vrc_vec3 position = setting_point(s->where, 3, &s->random);
    return random_transform(shape < FIRST_SCALED_SHAPE ? s->where->scale : 1, position, &s->random);
}

static void add_instance(scene_fixture *s, test_instance *a)
{
    /* It sometimes coincides with the first instance, so that their results tie. */
    const test_instance first = s->instances[0];
    *a = (test_instance){.present = true, .shape = random_below(&s->random, FIXTURE_SHAPES), .layers = 1};
    a->transform =
        first.present && first.shape == a->shape ? first.transform : random_shape_transform(s, a->shape);
    for (size_t k = 0; k < s->scene_count; k++)
        assert_ok(vrc_scene_add(s->scenes[k], s->meshes[k][a->shape], &a->transform, &a->handle));
}

static void edit_instance(scene_fixture *s, test_instance *a)
{
    enum { REMOVE, RELAYER, TELEPORT, JUMP, NUDGE, EDIT_COUNT };
    const uint32_t edit = random_below(&s->random, EDIT_COUNT);
    if (edit == REMOVE) a->present = false;
    if (edit == RELAYER) a->layers = random_below(&s->random, 4) | random_below(&s->random, 2) << 31 | 4;
    if (edit == TELEPORT || edit == JUMP) a->transform = random_shape_transform(s, a->shape);
    if (edit == NUDGE) a->transform.m[12 + random_below(&s->random, 3)] += s->where->scale / 16;
    for (vrc_scene **scene = s->scenes; scene < s->scenes + s->scene_count; scene++) {
        if (edit == REMOVE) assert_ok(vrc_scene_remove(*scene, a->handle));
        if (edit == RELAYER) assert_ok(vrc_scene_set_layers(*scene, a->handle, a->layers));
        if (edit == TELEPORT) assert_ok(vrc_scene_teleport(*scene, a->handle, &a->transform));
        if (edit == JUMP || edit == NUDGE) assert_ok(vrc_scene_move(*scene, a->handle, &a->transform));
    }
}

static bool accept_most(void *user, vrc_instance instance, uint32_t triangle)
{
    assert_holds(vrc_scene_mesh(((const scene_fixture *)user)->scenes[0], instance));
    return (instance.index + triangle) % 3 != 0;
}

static void choose_filter(scene_fixture *s)
{
    static const uint32_t layers[] = {0, 0, 0, 1, 3, 1u << 31 | 2};
    rng *r = &s->random;
    s->filter = (vrc_filter){.struct_size = sizeof s->filter, .user = s};
    s->all.filter = random_below(r, 3) ? &s->filter : NULL;
    if (!s->all.filter) return;
    s->filter.layers = layers[random_below(r, COUNT_OF(layers))];
    if (random_below(r, 3) == 0) s->filter.ignore = s->instances[random_below(r, FIXTURE_INSTANCES)].handle;
    if (random_below(r, 6) == 0) s->filter.only = s->instances[random_below(r, FIXTURE_INSTANCES)].handle;
    if (random_below(r, 3) == 0) s->filter.accept = accept_most;
    if (random_below(r, 4) == 0) s->filter.flags |= VRC_FILTER_FRONT_FACES;
    if (random_below(r, 2) == 0) s->filter.flags |= VRC_FILTER_IGNORE_LEAVING;
}

bool passes_filter(const scene_fixture *s, const test_instance *a)
{
    const vrc_filter *f = &s->filter;
    return a->present && (!f->layers || (f->layers & a->layers)) && !same_instance(f->ignore, a->handle) &&
           (same_instance(f->only, (vrc_instance){0, 0}) || same_instance(f->only, a->handle));
}

static void edit_scenes(scene_fixture *s)
{
    for (test_instance *a = s->instances; a < s->instances + FIXTURE_INSTANCES; a++) {
        if (random_below(&s->random, 2)) continue;
        (a->present ? edit_instance : add_instance)(s, a);
    }
    choose_filter(s);
    brute_clear(&s->all);
    for (const test_instance *a = s->instances; a < s->instances + FIXTURE_INSTANCES; a++)
        if (passes_filter(s, a)) brute_add(&s->all, &s->shapes[a->shape], &a->transform, a->handle);
}

static void check_enough_found(size_t found_count, size_t trials)
{
    assert_true(found_count > SETTING_COUNT * trials / 25);
}

void for_each_trial(size_t trials, bool (*try_once)(scene_fixture *s))
{
    size_t found_count = 0;
    trials = trial_count(trials);
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        scene_fixture s = {.where = &settings[i], .random = {i}};
        init_fixture(&s);
        for (size_t trial = 0; trial < trials; trial++) {
            name_case(s.where, trial);
            if (trial % TRIALS_PER_EDIT == 0) edit_scenes(&s);
            const size_t requests = s.counter.requests;
            found_count += try_once(&s);
            assert_holds(s.counter.requests == requests);
        }
        free_fixture(&s);
    }
    check_enough_found(found_count, trials);
}

void for_each_triangle(size_t trials, bool (*try_once)(scene_fixture *s, const vrc_triangle *triangle))
{
    size_t found_count = 0;
    scene_fixture s = {.random = {1}};
    trials = trial_count(trials);
    for (size_t trial = 0; trial < SETTING_COUNT * trials; trial++) {
        soup one = {0};
        s.where = &settings[trial % SETTING_COUNT];
        s.all.error_bound = rounding_bound(s.where);
        soup_add_scattered(&one, 1, 2, 2, &s.random);
        soup_scale_and_shift(&one, s.where->scale, s.where->center);
        brute_clear(&s.all);
        brute_add(&s.all, &one, NULL, (vrc_instance){0, 0});
        name_case(s.where, trial);
        name_floats("triangle", one.triangles, sizeof *one.triangles);
        found_count += try_once(&s, one.triangles);
        soup_free(&one);
    }
    brute_free(&s.all);
    check_enough_found(found_count, trials);
}

float random_length(scene_fixture *s, float min, float max)
{
    return s->where->scale * random_between(&s->random, min, max);
}

vrc_vec3 point_near_surface(scene_fixture *s, float metres)
{
    const vrc_vec3 point = brute_surface_point(&s->all, s->where, &s->random);
    if (random_below(&s->random, 8) == 0) return point;
    const vrc_vec3 direction = edge_case_direction(&s->random);
    return v3_add_scaled(point, direction, random_length(s, 0, metres));
}

static vrc_vec3 capsule_axis(scene_fixture *s)
{
    const uint32_t kind = random_below(&s->random, 6);
    if (kind == 0) return v3(0, 1, 0);
    if (kind == 1) return v3(0, random_below(&s->random, 2) ? 1e-6f : 0, 0);
    if (kind > 2 || s->all.count == 0) return edge_case_direction(&s->random);
    const dvec3 *p = s->all.triangles[random_below(&s->random, (uint32_t)s->all.count)].corners.corner;
    return d3_round(d3_unit_or(d3_sub(p[1], p[0]), d3(1, 0, 0)));
}

vrc_capsule random_capsule(scene_fixture *s, bool is_sphere)
{
    static const float radii[] = {0, 0.01f, 0.1f, 0.3f, 0.3f, 0.8f};
    const float radius = radii[random_below(&s->random, COUNT_OF(radii))];
    const vrc_vec3 a = point_near_surface(s, 0.3f + 2 * radius),
                   axis = is_sphere ? v3(0, 0, 0) : capsule_axis(s);
    const vrc_vec3 along = v3_scale(axis, random_length(s, 0.1f, 1.5f));
    const vrc_vec3 start = random_below(&s->random, 2) ? a : v3_add_scaled(a, along, -0.5f);
    return (vrc_capsule){start, v3_add(start, along), radius * s->where->scale};
}

size_t run_list_query(scene_fixture *s, list_query *list, const void *query, void *items, size_t size,
                      kept_part kept)
{
    size_t count = SIZE_MAX;
    assert_holds(list(s, s->scenes[0], query, items, FIXTURE_CAPACITY, &count) == count);
    char *buffer = malloc((count + 1) * size);
    assert_holds(buffer);
    for (size_t i = 0; i < 2 * s->scene_count; i++) {
        const size_t capacity = i % 2 ? count + 1 : random_below(&s->random, (uint32_t)count + 1);
        const size_t length = capacity < count ? capacity : count;
        size_t total = count + 1;
        const bool counts = random_below(&s->random, 2);
        memset(buffer, 0x55, (count + 1) * size);
        assert_holds(list(s, s->scenes[i / 2], query, buffer, capacity, counts ? &total : NULL) == length);
        assert_holds(!counts || total == count);
        assert_holds(same_bits(buffer, (char *)items + (kept == KEEPS_LAST ? count - length : 0) * size,
                               length * size));
        assert_holds(buffer[length * size] == 0x55);
    }
    free(buffer);
    size_t total = SIZE_MAX;
    assert_holds(list(s, s->scenes[0], query, NULL, 0, &total) == 0 && total == count);
    return count;
}

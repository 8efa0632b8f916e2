/* Adding, moving and removing instances, and refusing to. */
#include "math/vec3.h"
#include "scene_fixture.h"

static const vrc_ray down_at_origin = {{0, 5, 0}, 0, {0, -1, 0}, INFINITY};

/* A scene with one cube from -1 to 1. */
typedef struct fixture {
    counting_allocator counter;
    vrc_mesh *cube;
    vrc_scene *scene;
    vrc_instance instance;
} fixture;

static int set_up(void **state)
{
    static fixture f;
    soup s = {0};
    soup_add_box(&s, v3(-1, -1, -1), v3(1, 1, 1));
    counting_allocator_init(&f.counter, 0);
    vrc_mesh_desc desc = soup_desc(&s);
    desc.allocator = &f.counter.allocator;
    assert_ok(vrc_mesh_create(&desc, &f.cube, NULL));
    soup_free(&s);
    f.scene = create_scene(VRC_KERNEL_BEST, &f.counter.allocator);
    assert_ok(vrc_scene_add(f.scene, f.cube, NULL, &f.instance));
    *state = &f;
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    vrc_scene_destroy(f->scene);
    vrc_mesh_destroy(f->cube);
    return f->counter.live_blocks != 0;
}

static float distance_down(const vrc_scene *scene)
{
    vrc_hit hit;
    return vrc_scene_cast_ray(scene, &down_at_origin, NULL, &hit) ? hit.t : -1;
}

static void check_transform(const fixture *f, vrc_mat4 expected)
{
    vrc_mat4 transform;
    assert_true(vrc_scene_transform(f->scene, f->instance, &transform));
    assert_same_bits(&transform, &expected, 1);
}

static void an_instance_has_defaults_and_keeps_its_values(void **state)
{
    const fixture *f = *state;
    assert_false(same_instance(f->instance, (vrc_instance){0, 0}));
    assert_ptr_equal(vrc_scene_mesh(f->scene, f->instance), f->cube);
    assert_int_equal(vrc_scene_layers(f->scene, f->instance), 1);
    assert_int_equal(vrc_scene_user(f->scene, f->instance), 0);
    check_transform(f, vrc_mat4_identity());

    const vrc_mat4 sheared = vrc_mat4_shear(0.1f, 0.2f, 0.3f, 0, 0, 0.7f);
    assert_ok(vrc_scene_set_layers(f->scene, f->instance, 0x80000002u));
    assert_ok(vrc_scene_set_user(f->scene, f->instance, UINT64_MAX - 1));
    assert_ok(vrc_scene_move(f->scene, f->instance, &sheared));
    assert_int_equal(vrc_scene_layers(f->scene, f->instance), 0x80000002u);
    assert_true(vrc_scene_user(f->scene, f->instance) == UINT64_MAX - 1);
    check_transform(f, sheared);
}

static void an_instance_on_no_layer_is_met_by_nothing(void **state)
{
    const fixture *f = *state;
    assert_ok(vrc_scene_set_layers(f->scene, f->instance, 0));
    assert_false(vrc_scene_blocks_ray(f->scene, &down_at_origin, NULL));
    assert_false(
        vrc_scene_blocks_ray(f->scene, &down_at_origin, &(vrc_filter){sizeof(vrc_filter), .layers = ~0u}));
}

static void each_edit_shows_at_once_and_allocates_nothing(void **state)
{
    const fixture *f = *state;
    const vrc_mat4 raised = vrc_mat4_translation(v3(0, 2, 0));
    const size_t requests = f->counter.requests;
    uint64_t revisions[4] = {vrc_scene_revision(f->scene)};
    assert_ok(vrc_scene_move(f->scene, f->instance, &raised));
    revisions[1] = vrc_scene_revision(f->scene);
    assert_near(distance_down(f->scene), 2, 0);
    assert_vec3_near(vrc_scene_bounds(f->scene).max, 1, 3, 1, 1e-4);

    assert_ok(vrc_scene_teleport(f->scene, f->instance, NULL));
    revisions[2] = vrc_scene_revision(f->scene);
    assert_near(distance_down(f->scene), 4, 0);

    assert_ok(vrc_scene_remove(f->scene, f->instance));
    revisions[3] = vrc_scene_revision(f->scene);
    assert_near(distance_down(f->scene), -1, 0);
    assert_int_equal(vrc_scene_instance_count(f->scene), 0);
    assert_true(vrc_scene_bounds(f->scene).min.x > vrc_scene_bounds(f->scene).max.x);
    for (size_t i = 1; i < COUNT_OF(revisions); i++) assert_true(revisions[i] > revisions[i - 1]);
    assert_int_equal(f->counter.requests, requests);
}

static void check_handle_is_rejected(vrc_scene *scene, vrc_instance handle, vrc_status status)
{
    const uint64_t revision = vrc_scene_revision(scene);
    vrc_mat4 transform = {{7}};
    assert_int_equal(vrc_scene_move(scene, handle, NULL), status);
    assert_int_equal(vrc_scene_teleport(scene, handle, NULL), status);
    assert_int_equal(vrc_scene_set_layers(scene, handle, 2), status);
    assert_int_equal(vrc_scene_set_user(scene, handle, 2), status);
    assert_int_equal(vrc_scene_remove(scene, handle), status);
    assert_null(vrc_scene_mesh(scene, handle));
    assert_false(vrc_scene_transform(scene, handle, &transform));
    assert_true(transform.m[0] == 7 && vrc_scene_revision(scene) == revision);
    assert_true(vrc_scene_layers(scene, handle) == 0 && vrc_scene_user(scene, handle) == 0);
}

static void a_handle_stays_stale_when_its_index_is_used_again(void **state)
{
    fixture *f = *state;
    const vrc_instance first = f->instance;
    for (int i = 0; i < 70000; i++) {
        assert_ok(vrc_scene_set_user(f->scene, f->instance, 9));
        assert_ok(vrc_scene_remove(f->scene, f->instance));
        if (i < 3) check_handle_is_rejected(f->scene, f->instance, VRC_ERROR_STALE_HANDLE);
        assert_ok(vrc_scene_add(f->scene, f->cube, NULL, &f->instance));
        assert_true(f->instance.index == first.index && f->instance.generation != first.generation);
    }
    check_handle_is_rejected(f->scene, first, VRC_ERROR_STALE_HANDLE);
    assert_int_equal(vrc_scene_user(f->scene, f->instance), 0);
    assert_true(
        vrc_scene_blocks_ray(f->scene, &down_at_origin, &(vrc_filter){sizeof(vrc_filter), .ignore = first}));
    assert_false(
        vrc_scene_blocks_ray(f->scene, &down_at_origin, &(vrc_filter){sizeof(vrc_filter), .only = first}));
}

static void arbitrary_handles_are_stale(void **state)
{
    const fixture *f = *state;
    static const uint32_t values[] = {0, 1, 2, 3, 15, 16, 1000, UINT32_MAX};
    assert_ok(vrc_scene_remove(f->scene, f->instance));
    for (size_t i = 0; i < COUNT_OF(values); i++)
        for (size_t j = 0; j < COUNT_OF(values); j++)
            check_handle_is_rejected(f->scene, (vrc_instance){values[i], values[j]}, VRC_ERROR_STALE_HANDLE);
}

static void null_is_refused(void **state)
{
    const fixture *f = *state;
    check_handle_is_rejected(NULL, f->instance, VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_scene_add(NULL, f->cube, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_scene_add(f->scene, NULL, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_scene_create(NULL, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_true(vrc_scene_instance_count(NULL) == 0 && vrc_scene_revision(NULL) == 0);
    assert_true(vrc_scene_bounds(NULL).min.x > vrc_scene_bounds(NULL).max.x);
    assert_false(vrc_scene_transform(f->scene, f->instance, NULL));
    vrc_scene_destroy(NULL);
}

static void check_refused(const fixture *f, vrc_mat4 transform)
{
    const uint64_t revision = vrc_scene_revision(f->scene);
    name_case(settings, 0);
    name_floats("transform", &transform, sizeof transform);
    assert_holds(vrc_scene_add(f->scene, f->cube, &transform, NULL) == VRC_ERROR_INVALID_ARGUMENT);
    assert_holds(vrc_scene_move(f->scene, f->instance, &transform) == VRC_ERROR_INVALID_ARGUMENT);
    assert_holds(vrc_scene_teleport(f->scene, f->instance, &transform) == VRC_ERROR_INVALID_ARGUMENT);
    assert_true(vrc_scene_revision(f->scene) == revision && vrc_scene_instance_count(f->scene) == 1);
    check_transform(f, vrc_mat4_identity());
    assert_near(distance_down(f->scene), 4, 0);
}

static void an_invalid_transform_changes_nothing(void **state)
{
    const fixture *f = *state;
    for (size_t variant = 0; variant < invalid_variant_count(sizeof(vrc_mat4)); variant++) {
        vrc_mat4 transform = vrc_mat4_identity();
        set_invalid_float(&transform, variant);
        check_refused(f, transform);
    }
    check_refused(f, (vrc_mat4){{0}});
    check_refused(f, vrc_mat4_scaling(v3(1, 1e-30f, 1)));
    check_refused(f, vrc_mat4_perspective(1, 1, 0.1f, 100));
    const vrc_mat4 flatten = vrc_mat4_scaling(v3(1, 0, 1));
    rng r = {1};
    for (int i = 0; i < 200; i++) {
        const vrc_mat4 before = vrc_mat4_rotation(random_direction(&r), 1),
                       after = vrc_mat4_rotation(random_direction(&r), 2);
        const vrc_mat4 flat = vrc_mat4_multiply(&flatten, &before);
        check_refused(f, vrc_mat4_multiply(&after, &flat));
    }
}

static void an_extreme_transform_is_accepted(void **state)
{
    const fixture *f = *state;
    static const vrc_vec3 scales[] = {
        {1e-3f, 1e-3f, 1e-3f}, {1e-17f, 1e-17f, 1e-17f}, {1e17f, 1e-6f, -1}, {1e-6f, 2, 1e6f}};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        vrc_mat4 transform = vrc_mat4_scaling(scales[i]);
        transform.m[13] = -1e5f;
        assert_ok(vrc_scene_move(f->scene, f->instance, &transform));
        assert_near(distance_down(f->scene), 100005.0 - scales[i].y, 0.01);
    }
}

static void the_last_element_may_be_rounded_but_not_wrong(void **state)
{
    const fixture *f = *state;
    vrc_mat4 transform = vrc_mat4_identity();
    transform.m[15] = 1.00001f; /* As from cglm's inverse of a sheared matrix. */
    assert_ok(vrc_scene_move(f->scene, f->instance, &transform));
    check_transform(f, vrc_mat4_identity());
    transform.m[15] = 1.01f;
    check_refused(f, transform);
}

static void a_scene_keeps_its_meshes_alive(void **state)
{
    fixture *f = *state;
    vrc_scene *other = create_scene(VRC_KERNEL_BEST, NULL);
    vrc_instance second;
    assert_ok(vrc_scene_add(other, f->cube, NULL, NULL));
    vrc_mesh_destroy(f->cube);
    f->cube = NULL;
    const size_t with_mesh = f->counter.live_blocks;
    assert_ok(vrc_scene_add(f->scene, vrc_scene_mesh(f->scene, f->instance), NULL, &second));
    assert_ok(vrc_scene_remove(f->scene, f->instance));
    assert_near(distance_down(other), 4, 0);
    vrc_scene_destroy(other);
    assert_near(distance_down(f->scene), 4, 0);
    assert_ok(vrc_scene_remove(f->scene, second));
    assert_true(f->counter.live_blocks < with_mesh);
}

/* An add that runs out of memory leaves the scene as it was, and works when it is tried again. */
static bool fill_scene(const vrc_mesh *cube, counting_allocator *counter)
{
    vrc_scene *scene;
    const vrc_status created = vrc_scene_create(
        &(vrc_scene_desc){sizeof(vrc_scene_desc), .allocator = &counter->allocator}, &scene, NULL);
    assert_int_equal(created, scene ? VRC_OK : VRC_ERROR_OUT_OF_MEMORY);
    for (size_t count = 0; scene && count < 100;) {
        const vrc_mat4 stacked = vrc_mat4_translation(v3(0, -3 * (float)count, 0));
        const uint64_t revision = vrc_scene_revision(scene);
        const vrc_status status = vrc_scene_add(scene, cube, &stacked, NULL);
        assert_true(status == VRC_OK ||
                    (status == VRC_ERROR_OUT_OF_MEMORY && vrc_scene_revision(scene) == revision));
        count += status == VRC_OK;
        size_t surfaces;
        vrc_scene_cast_ray_all(scene, &down_at_origin, NULL, NULL, 0, &surfaces);
        assert_true(vrc_scene_instance_count(scene) == count && surfaces == 2 * count);
    }
    vrc_scene_destroy(scene);
    assert_int_equal(counter->live_blocks, 0);
    return counter->requests >= counter->fail_at;
}

static void each_allocation_may_fail(void **state)
{
    const fixture *f = *state;
    counting_allocator counter;
    size_t fail_at = 0;
    do counting_allocator_init(&counter, ++fail_at);
    while (fill_scene(f->cube, &counter));
    assert_true(fail_at > 2);
}

static void a_bad_descriptor_gets_a_message(void **state)
{
    static const vrc_allocator no_functions = {0};
    const vrc_kernel unsupported =
        vrc_kernel_is_supported(VRC_KERNEL_NEON) ? VRC_KERNEL_SSE2 : VRC_KERNEL_NEON;
    const struct {
        vrc_scene_desc desc;
        vrc_status status;
        const char *words;
    } cases[] = {
        {{0, VRC_KERNEL_SCALAR, NULL}, VRC_ERROR_INVALID_ARGUMENT, "struct_size"},
        {{sizeof(vrc_scene_desc), VRC_KERNEL_BEST, &no_functions}, VRC_ERROR_INVALID_ARGUMENT, "allocator"},
        {{sizeof(vrc_scene_desc), unsupported, NULL}, VRC_ERROR_UNSUPPORTED, vrc_kernel_name(unsupported)}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_scene *scene = ((fixture *)*state)->scene;
        vrc_error error;
        assert_int_equal(vrc_scene_create(&cases[i].desc, &scene, &error), cases[i].status);
        assert_null(scene);
        assert_contains(error.message, cases[i].words);
    }
}

#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_instance_has_defaults_and_keeps_its_values),
        FIXTURE_TEST(an_instance_on_no_layer_is_met_by_nothing),
        FIXTURE_TEST(each_edit_shows_at_once_and_allocates_nothing),
        FIXTURE_TEST(a_handle_stays_stale_when_its_index_is_used_again),
        FIXTURE_TEST(arbitrary_handles_are_stale),
        FIXTURE_TEST(null_is_refused),
        FIXTURE_TEST(an_invalid_transform_changes_nothing),
        FIXTURE_TEST(an_extreme_transform_is_accepted),
        FIXTURE_TEST(the_last_element_may_be_rounded_but_not_wrong),
        FIXTURE_TEST(a_scene_keeps_its_meshes_alive),
        FIXTURE_TEST(each_allocation_may_fail),
        FIXTURE_TEST(a_bad_descriptor_gets_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

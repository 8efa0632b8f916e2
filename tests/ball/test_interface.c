/* Defaults, filters, invalid input and memory. */
#include "ball_fixture.h"
#include "support/counting_allocator.h"

#include <string.h>

static const float INVALID_VALUES[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f};

static void check_refused(const vrc_ball_desc *desc, vrc_status status, const char *cause)
{
    vrc_error error;
    vrc_ball *ball = (vrc_ball *)&error;
    assert_int_equal(vrc_ball_create(desc, &ball, &error), status);
    assert_null(ball);
    assert_contains(error.message, cause);
}

static void refuses_bad_descriptors(void **state)
{
    (void)state;
    vrc_ball_desc desc = {.struct_size = sizeof desc};
    const struct {
        float *member;
        const char *name;
        bool is_signed;
    } members[] = {
        {&desc.position.x, "position", true}, {&desc.velocity.y, "velocity", true},
        {&desc.spin.z, "spin", true},         {&desc.orientation.w, "orientation", true},
        {&desc.radius, "radius", false},      {&desc.restitution, "restitution", false},
        {&desc.friction, "friction", false},  {&desc.rolling_resistance, "rolling_resistance", false}};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        for (size_t j = 0; j < COUNT_OF(INVALID_VALUES) + !members[i].is_signed; j++) {
            *members[i].member = j < COUNT_OF(INVALID_VALUES) ? INVALID_VALUES[j] : -1;
            check_refused(&desc, VRC_ERROR_INVALID_ARGUMENT, members[i].name);
        }
        *members[i].member = 0;
    }
    assert_int_equal(vrc_ball_create(&desc, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
    check_refused(NULL, VRC_ERROR_INVALID_ARGUMENT, "NULL");
    check_refused(&(vrc_ball_desc){0}, VRC_ERROR_INVALID_ARGUMENT, "struct_size");
    desc.flags = 2;
    check_refused(&desc, VRC_ERROR_UNSUPPORTED, "flags");
}

static void accepts_null(void **state)
{
    (void)state;
    const vrc_vec3 zero = {0, 0, 0};
    size_t total = 1;
    vrc_ball_destroy(NULL);
    assert_vec3_near(vrc_ball_position(NULL), 0, 0, 0, 0);
    assert_vec3_near(vrc_ball_velocity(NULL), 0, 0, 0, 0);
    assert_null(vrc_ball_get_report(NULL));
    assert_int_equal(vrc_ball_impacts(NULL, NULL, 5, &total), 0);
    assert_int_equal(total, 0);
    assert_int_equal(vrc_ball_teleport(NULL, zero), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_ball_set_motion(NULL, zero, zero), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_ball_step(NULL, NULL, zero, 1), VRC_ERROR_INVALID_ARGUMENT);
}

static void invalid_input_changes_nothing(void **state)
{
    (void)state;
    ball_fixture f =
        fixture_create((vrc_ball_desc){.position = {1, 2, 3}, .velocity = {4, 5, 6}, .radius = 0.5f});
    fixture_add_floor(&f, 5, 1, NULL);
    for (size_t i = 0; i < COUNT_OF(INVALID_VALUES); i++) {
        const vrc_vec3 bad = {0, 0, INVALID_VALUES[i]};
        assert_int_not_equal(vrc_ball_step(f.ball, f.scene, bad, 0.01f), VRC_OK);
        assert_int_not_equal(vrc_ball_step(f.ball, f.scene, f.gravity, INVALID_VALUES[i]), VRC_OK);
        assert_int_equal(vrc_ball_teleport(f.ball, bad), VRC_ERROR_INVALID_ARGUMENT);
        assert_int_equal(vrc_ball_set_motion(f.ball, bad, f.gravity), VRC_ERROR_INVALID_ARGUMENT);
        assert_int_equal(vrc_ball_set_motion(f.ball, f.gravity, bad), VRC_ERROR_INVALID_ARGUMENT);
    }
    assert_int_equal(vrc_ball_step(f.ball, NULL, f.gravity, 1), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_ball_step(f.ball, f.scene, f.gravity, 1e12f), VRC_ERROR_LIMIT);
    assert_ok(vrc_ball_step(f.ball, f.scene, f.gravity, 0));
    assert_ok(vrc_ball_step(f.ball, f.scene, f.gravity, 1e-44f));
    assert_vec3_near(f.now->position, 1, 2, 3, 0);
    assert_vec3_near(f.now->velocity, 4, 5, 6, 0);
    fixture_destroy(&f);
}

static float any_size(rng *random, float least_power, float most_power)
{
    return powf(10, random_between(random, least_power, most_power));
}

static vrc_vec3 any_vector(rng *random, float most_power)
{
    const float size = any_size(random, -20, most_power);
    return random_point(random, size);
}

static void extremes_stay_finite(void **state)
{
    (void)state;
    rng random = {9};
    for (int trial = 0; trial < 60; trial++) {
        vrc_ball_desc desc = {.restitution = (float)(trial % 2)};
        desc.radius = any_size(&random, -5.9f, trial % 4 ? 0 : 5.9f);
        desc.friction = any_size(&random, -10, 17);
        desc.rolling_resistance = any_size(&random, -10, 17);
        desc.velocity = any_vector(&random, 17);
        desc.spin = any_vector(&random, 17);
        ball_fixture f = fixture_create(desc);
        const vrc_instance box = fixture_add_box(&f, xyz(-1, -1, -1), xyz(1, 1, 1));
        for (int frame = 0; frame < 3; frame++) {
            const vrc_vec3 gravity = any_vector(&random, 10);
            const vrc_status status = vrc_ball_step(f.ball, f.scene, gravity, any_size(&random, -30, -1));
            assert_true(status == VRC_OK || status == VRC_ERROR_LIMIT);
            assert_true(isfinite(fixture_energy(&f)));
            assert_near(length_of(vrc_quat_rotate(f.now->orientation, xyz(1, 0, 0))), 1, 1e-5);
            const vrc_mat4 moved = vrc_mat4_translation(any_vector(&random, 10));
            assert_ok(vrc_scene_move(f.scene, box, &moved));
        }
        fixture_destroy(&f);
    }
}

static void a_short_descriptor_gets_the_defaults(void **state)
{
    (void)state;
    vrc_ball_desc desc;
    memset(&desc, 0xff, sizeof desc);
    desc.struct_size = offsetof(vrc_ball_desc, velocity);
    desc.position = xyz(0, 2, 0);
    ball_fixture f = fixture_create((vrc_ball_desc){.radius = 1});
    fixture_add_floor(&f, 5, 1, NULL);
    vrc_ball *ball;
    assert_ok(vrc_ball_create(&desc, &ball, NULL));
    assert_near(vrc_ball_get_report(ball)->orientation.w, 1, 0);
    assert_ok(vrc_ball_step(ball, f.scene, f.gravity, 0.6f));
    assert_vec3_near(vrc_ball_position(ball), 0, 0.5, 0, 1e-5);
    vrc_ball_destroy(ball);
    fixture_destroy(&f);
}

static bool accept_all_but(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)triangle;
    return instance.index != ((const vrc_instance *)user)->index;
}

static void falls_through_what_its_filter_skips(void **state)
{
    (void)state;
    vrc_instance refused;
    const vrc_filter filter = {
        .struct_size = sizeof filter, .layers = 1, .accept = accept_all_but, .user = &refused};
    ball_fixture f =
        fixture_create((vrc_ball_desc){.position = {0, 5, 0}, .radius = 0.25f, .filter = &filter});
    refused = fixture_add_box(&f, xyz(-1, 3, -1), xyz(1, 4, 1));
    const vrc_instance other_layer = fixture_add_box(&f, xyz(-1, 1, -1), xyz(1, 2, 1));
    assert_ok(vrc_scene_set_layers(f.scene, other_layer, 2));
    const vrc_instance floor = fixture_add_floor(&f, 5, 1, NULL);
    for (int frame = 0; frame < 90; frame++) {
        const vrc_mat4 lowered = vrc_mat4_translation(xyz(0, -0.001 * frame, 0));
        assert_ok(vrc_scene_move(f.scene, floor, &lowered));
        fixture_step(&f, 60);
    }
    assert_near(f.now->position.y, 0.25 - 0.089, 1e-3);
    assert_int_equal(f.now->ground.index, floor.index);
    fixture_destroy(&f);
}

static void lists_impacts_in_order_up_to_its_limit(void **state)
{
    (void)state;
    ball_fixture f =
        fixture_create((vrc_ball_desc){.velocity = {100, 0, 0}, .radius = 0.5f, .restitution = 1});
    fixture_add_box(&f, xyz(-1, -1, -1), xyz(1, 1, 1));
    f.gravity = xyz(0, 0, 0);
    fixture_step(&f, 1);
    vrc_ball_impact impacts[3];
    size_t total;
    assert_int_equal(vrc_ball_impacts(f.ball, impacts, 3, &total), 3);
    assert_int_equal(total, 32);
    for (int i = 0; i < 3; i++) {
        assert_near(impacts[i].time, 0.005 + 0.01 * i, 1e-4);
        assert_vec3_near(impacts[i].position, i % 2 ? -1 : 1, 0, 0, 1e-5);
    }
    assert_ok(vrc_ball_step(f.ball, f.scene, f.gravity, 0));
    assert_int_equal(vrc_ball_impacts(f.ball, impacts, 3, NULL), 0);
    fixture_destroy(&f);
}

static void allocates_once(void **state)
{
    (void)state;
    counting_allocator counter;
    counting_allocator_init(&counter, 1);
    const vrc_ball_desc desc = {
        .struct_size = sizeof desc, .position = {0, 1, 0}, .allocator = &counter.allocator};
    check_refused(&desc, VRC_ERROR_OUT_OF_MEMORY, "memory");

    counting_allocator_init(&counter, 0);
    ball_fixture f = fixture_create(desc);
    fixture_add_floor(&f, 1, 50, NULL);
    fixture_run(&f, 1, 60);
    fixture_destroy(&f);
    assert_int_equal(counter.requests, 1);
    assert_int_equal(counter.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_bad_descriptors),
        cmocka_unit_test(accepts_null),
        cmocka_unit_test(invalid_input_changes_nothing),
        cmocka_unit_test(extremes_stay_finite),
        cmocka_unit_test(a_short_descriptor_gets_the_defaults),
        cmocka_unit_test(falls_through_what_its_filter_skips),
        cmocka_unit_test(lists_impacts_in_order_up_to_its_limit),
        cmocka_unit_test(allocates_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Invalid arguments and failing allocations. */
#include "body_fixture.h"
#include "support/counting_allocator.h"

#define assert_refused(call) assert_int_equal((call), VRC_ERROR_INVALID_ARGUMENT)
#define DESC(type, ...) (&(type){.struct_size = sizeof(type), __VA_ARGS__})

static const float invalid_values[] = {NAN, INFINITY, -INFINITY, 1e30f, -1e30f};

BODY_TEST(null_is_refused)
{
    vrc_body *body;
    vrc_mat4 m;
    assert_refused(vrc_body_system_create(NULL, NULL, NULL));
    assert_refused(vrc_body_system_step(NULL, f->scene, FRAME));
    assert_refused(vrc_body_create(NULL, NULL, &body, NULL));
    assert_refused(vrc_body_create(f->system, NULL, &body, NULL));
    assert_refused(vrc_body_reset(NULL, NULL));
    assert_refused(vrc_body_set_pose(NULL, NULL, NULL, 0));
    assert_refused(vrc_body_add_force(NULL, 0, STILL, VRC_AXES_WORLD));
    assert_refused(vrc_body_set_gravity(NULL, STILL));
    assert_refused(vrc_body_pin(NULL, 0, STILL));
    assert_refused(vrc_body_unpin(NULL, 0));
    assert_refused(vrc_body_tie(NULL, 0, NULL, 0, 0, 1));
    assert_refused(vrc_body_untie(NULL, NULL));
    assert_refused(vrc_body_sleep(NULL));
    assert_refused(vrc_body_wake(NULL));
    assert_false(vrc_body_is_asleep(NULL) || vrc_body_count(NULL, VRC_ITEM_BONE) ||
                 vrc_body_mass(NULL, 0) != 0);
    assert_false(vrc_body_transform(NULL, &m) || vrc_body_box_transform(NULL, 0, &m) ||
                 vrc_body_bone_transform(NULL, 0, &m));
    assert_false(vrc_body_particle(NULL, 0, NULL) || vrc_body_bone(NULL, 0, NULL) ||
                 vrc_body_box(NULL, 0, NULL));
    assert_vec3_near(vrc_body_velocity(NULL, VRC_WHOLE_BODY), 0, 0, 0, vrc_body_system_time(NULL));
    assert_ok(vrc_body_system_step(f->system, NULL, FRAME)); /* No bodies and no scene. */
    vrc_body_destroy(NULL);
    vrc_body_system_destroy(NULL);

    vrc_skeleton *skeleton;
    assert_refused(vrc_skeleton_create(NULL, NULL, NULL));
    assert_refused(vrc_skeleton_load(NULL, NULL, &skeleton, NULL));
    assert_refused(vrc_skeleton_load_memory(NULL, 1, NULL, &skeleton, NULL));
    assert_refused(vrc_skeleton_add_particle(NULL, NULL, NULL, NULL));
    assert_refused(vrc_skeleton_add_bone(NULL, NULL, NULL, NULL));
    assert_refused(vrc_skeleton_add_rope(NULL, NULL, NULL));
    assert_refused(vrc_skeleton_add_box(NULL, NULL, NULL, NULL));
    assert_refused(vrc_skeleton_add_link(NULL, 0, 1, 0, 1, NULL));
    assert_refused(vrc_skeleton_add_ball_joint(NULL, 0, 1, 2, 1, NULL));
    assert_refused(vrc_skeleton_add_hinge(NULL, 0, 1, 2, 3, 0, 1, NULL));
    assert_int_equal(vrc_skeleton_find(NULL, VRC_ITEM_BONE, NULL), VRC_NOT_FOUND);
    assert_null(vrc_skeleton_name(NULL, VRC_ITEM_BONE, 0));
}

BODY_TEST(invalid_input_leaves_a_body_as_it_was)
{
    vrc_body *body = fixture_add_body(f, "gravity 0 0 0\nparticle p 1 2 3", STILL, STILL);
    vrc_body *other = fixture_add_body(f, CUBE, STILL, STILL);
    for (size_t i = 0; i < COUNT_OF(invalid_values); i++) {
        const vrc_vec3 bad = {0, invalid_values[i], 0};
        vrc_mat4 away = vrc_mat4_identity();
        away.m[13] = invalid_values[i];
        assert_refused(vrc_body_system_step(f->system, f->scene, invalid_values[i]));
        assert_refused(vrc_body_reset(body, &away));
        assert_refused(vrc_body_set_pose(body, &bad, NULL, 1));
        assert_refused(vrc_body_set_pose(body, &(vrc_vec3){0, 0, 0}, &bad, 1));
        assert_refused(vrc_body_add_force(body, 0, bad, VRC_AXES_WORLD));
        assert_refused(vrc_body_add_impulse(body, VRC_WHOLE_BODY, bad, VRC_AXES_BODY));
        assert_refused(vrc_body_set_gravity(body, bad));
        assert_refused(vrc_body_pin(body, 0, bad));
        assert_refused(vrc_body_tie(body, 0, other, 0, invalid_values[i], INFINITY));
    }
    const vrc_mat4 mirror = vrc_mat4_scaling(v3(-1, 1, 1)), large = vrc_mat4_scaling(v3(2, 2, 2));
    assert_refused(vrc_body_reset(body, &mirror));
    assert_refused(vrc_body_reset(body, &large));
    assert_refused(vrc_body_add_force(body, VRC_NOT_FOUND, STILL, VRC_AXES_WORLD));
    assert_refused(vrc_body_add_force(body, 0, STILL, (vrc_axes)2));
    assert_refused(vrc_body_tie(body, 0, body, 0, 0, 1));
    assert_refused(vrc_body_tie(body, 0, other, 8, 0, 1));
    assert_ok(vrc_body_system_step(f->system, f->scene, 0));
    fixture_run(f, 1);
    assert_vec3_near(center_of(body), 1, 2, 3, 0);
    assert_vec3_near(vrc_body_position(body, 1), 0, 0, 0, 0);
}

static void invalid_input_leaves_a_skeleton_as_it_was(void **state)
{
    (void)state;
    vrc_skeleton *k, *none;
    vrc_body_system *system;
    assert_ok(vrc_skeleton_create(NULL, &k, NULL));
    assert_ok(vrc_skeleton_add_box(k, DESC(vrc_box_desc, .bounds.max = {1, 1, 1}), NULL, NULL));
    for (size_t i = 0; i < COUNT_OF(invalid_values); i++) {
        const float bad = invalid_values[i];
        assert_refused(vrc_skeleton_create(DESC(vrc_skeleton_desc, .drag = bad), &none, NULL));
        assert_refused(vrc_skeleton_create(DESC(vrc_skeleton_desc, .gravity.x = bad), &none, NULL));
        assert_refused(vrc_skeleton_add_particle(k, DESC(vrc_particle_desc, .mass = bad), NULL, NULL));
        assert_refused(vrc_skeleton_add_particle(k, DESC(vrc_particle_desc, .position.z = bad), NULL, NULL));
        assert_refused(vrc_skeleton_add_bone(k, DESC(vrc_bone_desc, .b = 1, .radius = bad), NULL, NULL));
        assert_refused(vrc_skeleton_add_rope(k, DESC(vrc_rope_desc, .b = 1, .mass = bad), NULL));
        assert_refused(vrc_skeleton_add_box(k, DESC(vrc_box_desc, .bounds.max = {1, bad, 1}), NULL, NULL));
        assert_refused(vrc_skeleton_add_link(k, 0, 1, bad, 1, NULL));
        assert_refused(vrc_skeleton_add_ball_joint(k, 0, 1, 3, bad, NULL));
        assert_refused(vrc_skeleton_add_hinge(k, 0, 1, 3, 5, 0, bad, NULL));
    }
    assert_ok(vrc_skeleton_add_link(k, 0, 1, 0, 0.5f, NULL));
    assert_refused(vrc_skeleton_add_bone(k, DESC(vrc_bone_desc, .b = 1), NULL, NULL));
    assert_refused(vrc_body_system_create(DESC(vrc_body_system_desc, .rate = 29), &system, NULL));
    assert_int_equal(vrc_skeleton_count(k, VRC_ITEM_PARTICLE) + vrc_skeleton_count(k, VRC_ITEM_BONE), 8);
    vrc_skeleton_destroy(k);
}

static void not_a_number(void *user, const vrc_body *body, double time, vrc_vec3 *forces)
{
    (void)user, (void)body, (void)time;
    forces[0].x = NAN;
}

BODY_TEST(the_largest_values_stay_finite_and_in_the_room)
{
    fixture_add_box(f, v3(-3, -1, -3), v3(3, 3, 3));
    vrc_body *body = fixture_add_body_with(f, "human.skeleton", (vrc_body_desc){.force = not_a_number});
    assert_ok(vrc_body_set_gravity(body, v3(1e9f, -1e9f, 0)));
    for (uint32_t frame = 0; frame < 5; frame++) {
        assert_ok(vrc_body_add_impulse(body, frame, v3(1e18f, 0, -1e18f), VRC_AXES_BODY));
        assert_ok(vrc_body_add_force(body, VRC_WHOLE_BODY, v3(0, 1e18f, 0), VRC_AXES_WORLD));
        fixture_run(f, FRAME);
        assert_true(v3_is_within(bounds_of(body).min, 3) && v3_is_within(bounds_of(body).max, 3));
    }
}

/* Returns the first failure. */
static vrc_status build_and_step(const body_fixture *f, counting_allocator *counter)
{
    vrc_skeleton *skeleton;
    vrc_body_system *system = NULL;
    vrc_body *bodies[2];
    const vrc_mat4 above = vrc_mat4_translation(v3(0, 2, 0));
    vrc_status status =
        vrc_skeleton_load(SKELETONS "/human.skeleton",
                          DESC(vrc_skeleton_desc, .allocator = &counter->allocator), &skeleton, NULL);
    if (!status)
        status = vrc_body_system_create(DESC(vrc_body_system_desc, .allocator = &counter->allocator), &system,
                                        NULL);
    for (int i = 0; i < 2 && !status; i++)
        status =
            vrc_body_create(system, DESC(vrc_body_desc, .skeleton = skeleton, .transform = i ? &above : NULL),
                            &bodies[i], NULL);
    if (!status) status = vrc_body_tie(bodies[0], 0, bodies[1], 0, 0, 3);
    const size_t requests = counter->requests;
    if (system) assert_ok(vrc_body_system_step(system, f->scene, status ? FRAME : 2));
    assert_int_equal(counter->requests, requests);
    vrc_body_system_destroy(system);
    vrc_skeleton_destroy(skeleton);
    return status;
}

BODY_TEST(each_allocation_may_fail_and_a_step_makes_none)
{
    fixture_add_floor(f);
    counting_allocator counter;
    size_t fail_at = 0;
    do {
        counting_allocator_init(&counter, ++fail_at);
        const vrc_status status = build_and_step(f, &counter);
        assert_int_equal(status, counter.requests < fail_at ? VRC_OK : VRC_ERROR_OUT_OF_MEMORY);
        assert_int_equal(counter.live_blocks, 0);
    } while (counter.requests >= fail_at);
    assert_true(fail_at > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(null_is_refused),
        WITH_FIXTURE(invalid_input_leaves_a_body_as_it_was),
        cmocka_unit_test(invalid_input_leaves_a_skeleton_as_it_was),
        WITH_FIXTURE(the_largest_values_stay_finite_and_in_the_room),
        WITH_FIXTURE(each_allocation_may_fail_and_a_step_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

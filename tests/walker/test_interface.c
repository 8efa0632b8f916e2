/* Descriptors, invalid input, memory and saved states. */
#include "support/counting_allocator.h"
#include "walker/walker_fixture.h"

#include <float.h>
#include <stdio.h>

static vrc_walker_state state_of(const vrc_walker *walker)
{
    vrc_walker_state state;
    assert_ok(vrc_walker_save(walker, &state));
    return state;
}

static void assert_state(const vrc_walker *walker, const vrc_walker_state *expected)
{
    const vrc_walker_state state = state_of(walker);
    assert_memory_equal(&state, expected, sizeof state);
}

static void assert_refused(vrc_walker_desc desc, const char *word)
{
    vrc_walker *walker = (vrc_walker *)&desc;
    vrc_error error;
    desc.struct_size = sizeof desc;
    assert_int_equal(vrc_walker_create(&desc, &walker, &error), VRC_ERROR_INVALID_ARGUMENT);
    assert_null(walker);
    assert_contains(error.message, word);
}

static void invalid_descriptors_are_refused_by_name(void **state)
{
    (void)state;
    const float bad[] = {NAN, INFINITY, -1, 1e30f};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused((vrc_walker_desc){.radius = bad[i]}, "radius");
        assert_refused((vrc_walker_desc){.height = bad[i]}, "height");
        assert_refused((vrc_walker_desc){.step_height = bad[i]}, "step_height");
        assert_refused((vrc_walker_desc){.max_slope = bad[i]}, "max_slope");
        assert_refused((vrc_walker_desc){.crouch_height = bad[i]}, "crouch_height");
        assert_refused((vrc_walker_desc){.eye_height = bad[i]}, "eye_height");
        assert_refused((vrc_walker_desc){.gravity = bad[i]}, "gravity");
        assert_refused((vrc_walker_desc){.position.z = 1e10f * bad[i]}, "position");
    }
    assert_refused((vrc_walker_desc){.max_slope = 45}, "radians");
    assert_refused((vrc_walker_desc){.radius = 1e-30f}, "radius");
    assert_refused((vrc_walker_desc){.radius = 1, .height = 1}, "twice");
    assert_refused((vrc_walker_desc){.crouch_height = 0.5f}, "crouch_height");
    assert_refused((vrc_walker_desc){.eye_height = 2}, "eye_height");

    vrc_walker *walker;
    const vrc_walker_desc unsized = {0}, newer = {.struct_size = sizeof newer, .flags = 4};
    assert_int_equal(vrc_walker_create(&unsized, &walker, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_walker_create(&newer, &walker, NULL), VRC_ERROR_UNSUPPORTED);
    assert_int_equal(vrc_walker_create(NULL, &walker, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_walker_create(&newer, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
}

static void it_allocates_once(void **state)
{
    walker_fixture *f = *state;
    counting_allocator counter;
    counting_allocator_init(&counter, 1);
    f->desc.allocator = &counter.allocator;
    assert_int_equal(vrc_walker_create(&f->desc, &f->walker, NULL), VRC_ERROR_OUT_OF_MEMORY);
    assert_null(f->walker);

    /* This fan has more triangles than the triangle cache holds. */
    for (int i = 0; i < 600; i++) {
        const float from = (float)(0.6 * i * DEGREES), to = (float)(0.6 * (i + 1) * DEGREES);
        soup_add(&f->pending, v3(0, 0, 0), v3(3 * cosf(from), 0, 3 * sinf(from)),
                 v3(3 * cosf(to), 0, 3 * sinf(to)));
    }
    add_wall(f, 0.5, -1, 0.5, 1);
    counting_allocator_init(&counter, 0);
    f->dt = 0.1;
    spawn(f, -0.2, 0, 0);
    set_velocity(f, 1, 0);
    run(f, 0.6);
    assert_near(f->position.x, 0.2, 0.005);
    assert_between(f->position.y, 0, 0.002);
    assert_int_equal(counter.requests, 1);
    reset_fixture(f);
    assert_int_equal(counter.live_blocks, 0);
}

static void invalid_input_changes_nothing(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    start(f, 0, 0, 0);
    set_velocity(f, 1e-30, 1e-30);
    assert_true(is_still(f));
    const vrc_walker_state before = state_of(f->walker);
    set_velocity(f, 1, 0);
    assert_ok(vrc_walker_step(f->walker, f->scene, &f->input, 0));

    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const vrc_walker_input inputs[] = {{.struct_size = sizeof *inputs, .velocity.x = bad[i]},
                                           {.struct_size = sizeof *inputs, .jump_speed = bad[i]},
                                           {.struct_size = 0}};
        for (size_t j = 0; j < COUNT_OF(inputs); j++)
            assert_int_equal(vrc_walker_step(f->walker, f->scene, &inputs[j], 0.1f),
                             VRC_ERROR_INVALID_ARGUMENT);
        assert_int_equal(vrc_walker_step(f->walker, f->scene, NULL, bad[i]), VRC_ERROR_INVALID_ARGUMENT);
        assert_int_equal(vrc_walker_teleport(f->walker, v3(0, bad[i], 0)), VRC_ERROR_INVALID_ARGUMENT);
    }
    assert_int_equal(vrc_walker_step(f->walker, f->scene, NULL, -1), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_walker_step(f->walker, NULL, NULL, 1), VRC_ERROR_INVALID_ARGUMENT);
    assert_state(f->walker, &before);
}

static void null_walkers_are_handled(void **state)
{
    const walker_fixture *f = *state;
    vrc_walker_state saved = {{0}};
    const vrc_sphere sphere = {{0, 0, 0}, 1};
    assert_int_equal(vrc_walker_step(NULL, f->scene, NULL, 1), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_walker_teleport(NULL, sphere.center), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_walker_save(NULL, &saved), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_walker_restore(NULL, f->scene, &saved), VRC_ERROR_INVALID_ARGUMENT);
    assert_vec3_near(vrc_walker_position(NULL), 0, 0, 0, 0);
    assert_false(vrc_walker_is_grounded(NULL) || vrc_walker_get_report(NULL));
    assert_false(vrc_walker_can_stand(NULL, f->scene, sphere.center, NULL, NULL));
    assert_false(vrc_walker_find_place(NULL, f->scene, NULL, NULL));
    assert_false(vrc_walker_cast_arc(NULL, f->scene, &(vrc_arc){.duration = 1}, NULL, NULL));
    assert_near(vrc_walker_head_depth(NULL, f->scene, &sphere, NULL, NULL), 0, 0);
    assert_vec3_near(vrc_walker_follow_camera(NULL, f->scene, &sphere, NULL), 0, 0, 0, 0);
    vrc_walker_destroy(NULL);
}

static void headset_queries_refuse_invalid_input(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    start(f, 0, 0, 0);
    const vrc_vec3 eye = report(f)->eye;
    const float bad[] = {NAN, INFINITY, -FLT_MAX};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const vrc_vec3 point = {bad[i], 0, 0};
        const vrc_sphere spheres[] = {{point, 1}, {eye, bad[i]}};
        const vrc_arc arcs[] = {{point, {0, 0, 0}, 9, 9},
                                {eye, point, 9, 9},
                                {eye, {0, 0, 0}, bad[i], 9},
                                {eye, {0, 0, 0}, 9, bad[i]}};
        assert_false(vrc_walker_can_stand(f->walker, f->scene, point, NULL, NULL));
        for (size_t j = 0; j < COUNT_OF(arcs); j++)
            assert_false(vrc_walker_cast_arc(f->walker, f->scene, &arcs[j], NULL, NULL));
        for (size_t j = 0; j < COUNT_OF(spheres); j++) {
            assert_near(vrc_walker_head_depth(f->walker, f->scene, &spheres[j], NULL, NULL), 0, 0);
            assert_vec3_near(vrc_walker_follow_camera(f->walker, f->scene, &spheres[j], NULL), eye.x, eye.y,
                             eye.z, 0);
        }
    }
    assert_false(vrc_walker_cast_arc(f->walker, f->scene, NULL, NULL, NULL));
    assert_false(vrc_walker_find_place(f->walker, NULL, NULL, NULL));
    assert_near(vrc_walker_head_depth(f->walker, f->scene, NULL, NULL, NULL), 0, 0);
}

static void enormous_inputs_keep_it_in_its_room(void **state)
{
    walker_fixture *f = *state;
    add_block(f, -2, 2, 0, 3);
    start(f, 0, 0, 0);
    const float times[] = {1e-45f, 0.02f, FLT_MAX};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const vrc_walker_input input = {sizeof input, {FLT_MAX, 0, -FLT_MAX}, .jump_speed = FLT_MAX};
        assert_ok(vrc_walker_step(f->walker, f->scene, &input, times[i]));
        const dvec3 position = local_point(f, report(f)->position);
        assert_between(fmax(fabs(position.x), fabs(position.z)), 0, 1.7);
        assert_between(position.y, 0, 1.2);
        const vrc_walker_state saved = state_of(f->walker);
        assert_ok(vrc_walker_restore(f->walker, f->scene, &saved));
    }
}

static void it_falls_no_further_than_its_range(void **state)
{
    walker_fixture *f = *state;
    f->desc.gravity = 1000;
    f->dt = 60;
    spawn(f, 0, -9.99e8 / fmax(f->variant->scale, 1), 0);
    run(f, 300);
    assert_between(v3_dot(report(f)->position, f->variant->up), f->variant->up.y == 1 ? -1e9 : -1.000001e9,
                   -4e7);
}

static void play_frame(walker_fixture *f, test_instance *table, int frame)
{
    rng r = {(uint64_t)frame / 20};
    const vrc_vec3 direction = random_point(&r, 3);
    const affine turn = rotation_y(frame * 0.01);
    if (frame % 100 < 50) move_instance(f, table, &turn);
    set_velocity(f, direction.x - f->position.x, direction.z - f->position.z);
    jump(f, frame % 70 == 0 ? 3 : 0);
    f->input.crouch = direction.y > 1;
    step(f);
}

static void replay_after_restore_is_deterministic(void **state)
{
    enum { FRAMES = 400, SAVE_EVERY = 37 };
    walker_fixture *f = *state;
    const affine home = affine_identity();
    add_block(f, -1, 1, 0, 0.2);
    test_instance *table = add_instance(f, &home);
    add_floor(f);
    add_wall(f, 2.5, -3, 2.5, 3);
    start(f, 0, 0.2, 0);
    static vrc_walker_state states[FRAMES];
    static vrc_mat4 transforms[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frame(f, table, frame);
        states[frame] = state_of(f->walker);
        transforms[frame] = table->transform;
    }
    for (int from = 0; from < FRAMES; from += SAVE_EVERY) {
        spawn(f, 9, 9, 9);
        table->transform = transforms[from];
        assert_ok(vrc_scene_move(f->scene, table->instance, &table->transform));
        assert_ok(vrc_walker_restore(f->walker, f->scene, &states[from]));
        f->position = local_point(f, report(f)->position);
        for (int frame = from + 1; frame < FRAMES && frame < from + 2 * SAVE_EVERY; frame++) {
            play_frame(f, table, frame);
            assert_state(f->walker, &states[frame]);
        }
    }
}

static void a_damaged_state_is_refused(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    start(f, 0, 0, 0);
    const vrc_walker_state valid = state_of(f->walker);
    for (size_t bit = 0; bit < 8 * sizeof valid.bytes; bit++) {
        vrc_walker_state damaged = valid;
        damaged.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        const bool is_later = bit / 32 == 1 && bit != 33;
        assert_int_equal(vrc_walker_restore(f->walker, f->scene, &damaged),
                         is_later ? VRC_ERROR_UNSUPPORTED : VRC_ERROR_FORMAT);
        assert_state(f->walker, &valid);
    }

    f->desc.radius = 0.4f;
    spawn(f, 0, 0, 0);
    assert_int_equal(vrc_walker_restore(f->walker, f->scene, &valid), VRC_ERROR_FORMAT);
}

static void a_state_of_the_first_version_still_opens(void **state)
{
    walker_fixture *f = *state;
    /* In the air at (1, 2, 3), with a radius of 0.25 and a height of 1, and rising at 4 m/s. */
    vrc_walker_state saved = {{'W', 'A', 'L', 'K', 1, 0, 0, 0, 1, 0, 1}};
    const struct {
        size_t offset;
        uint16_t leading_bits;
    } doubles[] = {{12, 0x3ff0}, {20, 0x4000}, {28, 0x4008}, {36, 0x3fd0}, {44, 0x3ff0}, {144, 0x4010}};
    for (size_t i = 0; i < COUNT_OF(doubles); i++) {
        saved.bytes[doubles[i].offset + 6] = (uint8_t)doubles[i].leading_bits;
        saved.bytes[doubles[i].offset + 7] = (uint8_t)(doubles[i].leading_bits >> 8);
    }
    assert_ok(vrc_walker_create(&f->desc, &f->walker, NULL));
    assert_ok(vrc_walker_restore(f->walker, f->scene, &saved));
    assert_true(report(f)->crushed);
    assert_ok(vrc_walker_step(f->walker, f->scene, NULL, 0.1f));
    assert_vec3_near(report(f)->position, 1, 2.0015 + 0.4 - 0.04905, 3, 1e-5);
}

static void restore_file(walker_fixture *f, const char *path)
{
    vrc_walker_state saved;
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t count = fread(&saved, sizeof saved, 1, file);
    fclose(file);
    assert_int_equal(count, 1);
    assert_ok(vrc_walker_restore(f->walker, f->scene, &saved));
}

/* The sample of version 2 rides a platform at 3 m/s, between two of its ticks. */
static void the_frozen_states_still_open(void **state)
{
    walker_fixture *f = *state;
    assert_ok(vrc_walker_create(&f->desc, &f->walker, NULL));
    restore_file(f, STATES "/standing.state");
    assert_true(report(f)->grounded && !report(f)->crushed);

    restore_file(f, STATES "/riding.state");
    assert_vec3_near(report(f)->position, 3, 0.0015, 0, 1e-5);
    assert_ok(vrc_walker_step(f->walker, f->scene,
                              &(vrc_walker_input){sizeof(vrc_walker_input), .jump_speed = 4}, 0.001f));
    assert_ok(vrc_walker_step(f->walker, f->scene, NULL, 0.1f));
    assert_near(report(f)->velocity.x, 3, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(invalid_descriptors_are_refused_by_name),
        walker_test(it_allocates_once),
        walker_test(invalid_input_changes_nothing),
        walker_test(null_walkers_are_handled),
        walker_test(headset_queries_refuse_invalid_input),
        walker_test(enormous_inputs_keep_it_in_its_room),
        walker_test(it_falls_no_further_than_its_range),
        walker_test(replay_after_restore_is_deterministic),
        walker_test(a_damaged_state_is_refused),
        walker_test(a_state_of_the_first_version_still_opens),
        walker_test(the_frozen_states_still_open),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}

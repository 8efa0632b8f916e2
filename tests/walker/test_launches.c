/* Launches, flight, contacts and the speeds in the report. */
#include "walker/machines.h"

static void a_launch_follows_a_parabola_and_brakes_on_the_ground(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    f->desc.braking = (float)(8 * f->variant->scale);
    start(f, 0, 0, 0);
    launch(f, 4, 6, 0);
    assert_near(local_vector(f, report(f)->momentum).y, 6, 1e-4);
    while (!report(f)->grounded) {
        assert_true(report(f)->landing_speed == 0);
        step(f);
    }
    assert_near(report(f)->landing_speed / f->variant->scale, 6, 0.01);
    assert_near(f->max_position.y, 36 / 19.62, 0.02);
    run(f, 1);
    assert_true(report(f)->landing_speed == 0);
    assert_near(f->position.x, 4 * 12 / 9.81 + 1, 0.07);
    assert_vec3_near(report(f)->momentum, 0, 0, 0, 0);
}

static void knock_back_adds_to_walking(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    start(f, 0, 0, 0);
    launch(f, -9, 0, 0);
    set_velocity(f, 0, 1);
    run(f, 1);
    assert_false(f->has_left_ground);
    assert_near(f->position.x, -81 / (4 * 9.81), 0.002);
    assert_near(f->position.z, 1, 0.002);
}

static void air_braking_slows_only_the_horizontal_part(void **state)
{
    walker_fixture *f = *state;
    f->desc.air_braking = (float)(10 * f->variant->scale);
    spawn(f, 0, 0, 0);
    launch(f, 5, 0, 0);
    run(f, 1);
    assert_near(f->position.x, 1.25, 0.002);
    assert_near(f->position.y, -4.905, 0.002);
}

static void the_first_wall_or_ceiling_stops_500_metres_a_second(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_wall(f, 10, -50, 10, 50);
    add_ramp(f, -20, 3, 20, 3);
    const dvec3 launches[] = {{500, 0, 0}, {500, 3, 0}, {0, 500, 0}, {500, 500, 0}};
    for (size_t i = 0; i < COUNT_OF(launches); i++) {
        start(f, 0, 0, 0);
        launch(f, launches[i].x, launches[i].y, 0);
        run(f, 0.1);
        assert_near(f->position.x, launches[i].x > 0 ? (9.7 - skin(f)) : 0, 0.002);
        assert_between(f->max_position.y, 0, 1.2);
        assert_near(local_vector(f, report(f)->momentum).x, 0, 0.01);
        assert_between(local_vector(f, report(f)->momentum).y, -2, 3);
    }
}

static void a_wall_leaves_the_momentum_along_it(void **state)
{
    walker_fixture *f = *state;
    add_wall(f, 1, -20, 1, 20);
    spawn(f, 0, 0.5, 0);
    launch(f, 10, 2, 3);
    run(f, 0.3);
    const dvec3 momentum = local_vector(f, report(f)->momentum);
    assert_near(momentum.x, 0, 0.01);
    assert_near(momentum.z, 3, 0.01);
}

static void a_double_jump_lands_on_its_spot_of_a_train(void **state)
{
    walker_fixture *f = *state;
    test_instance *train = add_block_instance(f, -2, 2, -1, 0);
    start(f, 0, 0, 0);
    while (f->time < 0.3) step_with(f, train, translation(5 * next_time(f), 0, 0));
    assert_near(local_vector(f, report(f)->ground_velocity).x, 5, 0.05);
    assert_vec3_near(report(f)->momentum, 0, 0, 0, 0);
    launch(f, 0, 3, 0);
    while (f->time < 0.6) step_with(f, train, translation(5 * next_time(f), 0, 0));
    assert_vec3_near(report(f)->ground_velocity, 0, 0, 0, 0);
    launch(f, local_vector(f, report(f)->momentum).x, 3, 0);
    while (f->time < 2) step_with(f, train, translation(5 * next_time(f), 0, 0));
    assert_ground(f, train->instance);
    assert_near(f->position.x, 5 * f->time, 0.05);
}

static void it_climbs_a_ladder_hangs_on_it_and_lets_go(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_block(f, 1, 4, 0, 3);
    start(f, 0.6, 0, 0);
    f->input.flags = VRC_WALKER_INPUT_FLY;
    f->input.velocity = world_vector(f, d3(1, 2, 0));
    run(f, 1);
    assert_near(f->position.y, 2 + skin(f), 0.002);
    f->input.flags = 0;
    set_velocity(f, 0, 0);
    run(f, 0.3);
    f->input.flags = VRC_WALKER_INPUT_FLY;
    run(f, 1);
    assert_near(f->position.y, (2 + skin(f)) - 9.81 * 0.045, 0.02);
    f->input.velocity = world_vector(f, d3(0, -2, 0));
    run(f, 1);
    assert_true(report(f)->grounded);
    launch(f, 0, 5, 0);
    set_velocity(f, 0, 0);
    run(f, 1);
    assert_near(f->position.y, skin(f) + 25 / (4 * 9.81), 0.002);
}

static void level_flight_leaves_a_step_behind(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_block(f, -1, 1, 0, 0.2);
    start(f, 0, 0.2, 0);
    f->input.flags = VRC_WALKER_INPUT_FLY;
    assert_true(is_still(f));
    set_velocity(f, 2, 0);
    run(f, 1);
    assert_near(f->position.y, 0.2 + skin(f), 0.002);
}

static void contacts_name_the_ground_the_walls_and_the_ceiling(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    const vrc_instance floor = add_instance(f, NULL)->instance;
    add_wall(f, 1, -5, 1, 5);
    add_wall(f, -5, 1, 5, 1);
    add_ramp(f, -2, 2, 2, 2);
    const vrc_instance room = add_instance(f, NULL)->instance;
    start(f, 0, 0, 0);
    set_velocity(f, 2, 2);
    run(f, 1);
    vrc_contact contacts[4];
    size_t total;
    assert_int_equal(vrc_walker_contacts(f->walker, contacts, 1, &total), 1);
    assert_int_equal(total, 3);
    assert_int_equal(vrc_walker_contacts(f->walker, contacts, 4, NULL), 3);
    assert_int_equal(contacts[0].instance.index, floor.index);
    for (int i = 1; i < 3; i++) {
        const dvec3 normal = local_normal(f, contacts[i].normal),
                    point = local_point(f, contacts[i].position);
        assert_int_equal(contacts[i].instance.index, room.index);
        assert_near(fmin(normal.x, normal.z), -1, 1e-3);
        assert_near(d3_dot(normal, point), -1, 0.002);
        assert_between(point.y, 0.29, 1.51);
    }
    set_velocity(f, 0, 0);
    step(f);
    assert_int_equal(vrc_walker_contacts(f->walker, contacts, 4, NULL), 1);
    jump(f, 4);
    do step(f);
    while (vrc_walker_contacts(f->walker, contacts, 4, NULL) == 0);
    assert_near(local_normal(f, contacts[0].normal).y, -1, 1e-3);
    assert_near(local_point(f, contacts[0].position).y, 2, 0.002);
}

static void invalid_launches_and_flags_are_refused(void **state)
{
    walker_fixture *f = *state;
    spawn(f, 0, 0, 0);
    assert_int_equal(vrc_walker_launch(f->walker, v3(0, NAN, 0)), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_walker_set_up(f->walker, v3(0, 0, 0)), VRC_ERROR_INVALID_ARGUMENT);
    f->input.flags = 2;
    assert_int_equal(vrc_walker_step(f->walker, f->scene, &f->input, 1), VRC_ERROR_UNSUPPORTED);
}

static void level_flight_climbs_a_stair(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_block(f, 1, 9, 0, 0.18);
    start(f, 0, 0, 0);
    f->input.flags = VRC_WALKER_INPUT_FLY;
    set_velocity(f, 3, 0);
    run(f, 1);
    assert_near(f->position.x, 3, 0.15);
    assert_near(f->position.y, 0.18 + skin(f), 0.002);
}

static void a_landing_is_relative_to_a_lift(void **state)
{
    walker_fixture *f = *state;
    for (int speed = -4; speed <= 4; speed += 4) {
        reset_fixture(f);
        test_instance *lift = add_block_instance(f, -9, 9, -1, 0);
        spawn(f, 0, 3, 0);
        const double begun = f->time;
        while (!report(f)->grounded)
            step_with(f, lift, translation(next_time(f) - begun, speed * (next_time(f) - begun), 0));
        assert_near(report(f)->landing_speed / f->variant->scale, sqrt(speed * speed + 6 * 9.81),
                    0.05 + 9.81 * f->dt);
        assert_vec3_near(d3_round(local_vector(f, report(f)->ground_velocity)), 1, speed, 0, 0.1);
    }
}

static void a_walker_that_is_put_on_the_floor_does_not_land(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    spawn(f, 0, 0, 0);
    for (int i = 0; i < 5; i++) {
        step(f);
        assert_true(report(f)->landing_speed == 0);
    }
    assert_true(report(f)->grounded);
}

static void a_mover_that_pushes_it_is_a_contact(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_instance(f, NULL);
    test_instance *piston = add_block_instance(f, -2, -0.5, 0.1, 2);
    start(f, 0, 0, 0);
    const double begun = f->time;
    while (f->time < begun + 0.5) step_with(f, piston, translation(next_time(f) - begun, 0, 0));
    vrc_contact contacts[VRC_WALKER_MAX_CONTACTS];
    assert_int_equal(vrc_walker_contacts(f->walker, contacts, COUNT_OF(contacts), NULL), 2);
    assert_int_equal(contacts[1].instance.index, piston->instance.index);
    assert_near(local_normal(f, contacts[1].normal).x, 1, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(a_launch_follows_a_parabola_and_brakes_on_the_ground),
        walker_test(knock_back_adds_to_walking),
        walker_test(air_braking_slows_only_the_horizontal_part),
        walker_test(the_first_wall_or_ceiling_stops_500_metres_a_second),
        walker_test(a_wall_leaves_the_momentum_along_it),
        walker_test(a_double_jump_lands_on_its_spot_of_a_train),
        walker_test(it_climbs_a_ladder_hangs_on_it_and_lets_go),
        walker_test(level_flight_leaves_a_step_behind),
        walker_test(contacts_name_the_ground_the_walls_and_the_ceiling),
        walker_test(invalid_launches_and_flags_are_refused),
        walker_test(level_flight_climbs_a_stair),
        walker_test(a_landing_is_relative_to_a_lift),
        walker_test(a_walker_that_is_put_on_the_floor_does_not_land),
        walker_test(a_mover_that_pushes_it_is_a_contact),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}

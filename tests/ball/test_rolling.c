/* Rolling, slipping and resistance against their closed forms, and rolling over internal edges. */
#include "ball_fixture.h"

static const double RATES[] = {10, 60, 144, 1000};

/* Rolls from x = -4 to 3.5, all scaled by `size`, around `middle`. */
static void check_smooth_crossing(ball_fixture *f, double size, vrc_vec3 middle, double heading,
                                  double rounding)
{
    const dvec3 along = d3(cos(heading), 0, sin(heading));
    const dvec3 start = d3_add_scaled(d3_add(d3_from(middle), d3(0, f->radius, 0)), along, -4 * size);
    assert_ok(vrc_ball_teleport(f->ball, d3_round(start)));
    fixture_roll(f, d3_round(d3_scale(along, 3 * size)));
    for (int frame = 1; frame <= 150; frame++) {
        fixture_step(f, 60);
        const dvec3 expected = d3_add_scaled(start, along, 3 * size * frame / 60);
        assert_vec3_near(f->now->position, expected.x, expected.y, expected.z, 0.002 * size + rounding);
        assert_near(f->now->velocity.y, 0, 0.001 * size);
        assert_near(length_of(f->now->velocity), 3 * size, 0.003 * size);
        assert_true(f->now->grounded);
        size_t impacts = 1;
        vrc_ball_impacts(f->ball, NULL, 0, &impacts);
        assert_int_equal(impacts, 0);
    }
}

static void crosses_the_internal_edges_of_a_mesh(void **state)
{
    (void)state;
    const double sizes[] = {1, 0.1, 0.01, 20}, headings[] = {0, 0.3, radians(45)};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ball_fixture f =
            fixture_create((vrc_ball_desc){.radius = (float)(0.25 * sizes[i]), .restitution = 0.8f});
        fixture_add_floor(&f, 5 * sizes[i], 20, NULL);
        for (size_t j = 0; j < COUNT_OF(headings); j++)
            check_smooth_crossing(&f, sizes[i], xyz(0, 0, 0), headings[j], 0);
        fixture_destroy(&f);
    }
}

/* Cubes that are turned and mirrored, so that their tops differ by rounding. */
static void add_cube_floor(ball_fixture *f, double side, vrc_vec3 middle)
{
    soup s = {0};
    soup_add_box(&s, xyz(-0.5, -0.5, -0.5), xyz(0.5, 0.5, 0.5));
    vrc_mesh *cube = soup_mesh(&s, VRC_KERNEL_BEST);
    for (int i = 0; i < 400; i++) {
        const int column = i % 20 - 10, row = i / 20 - 10;
        const vrc_vec3 place =
            vrc_vec3_add(middle, xyz((column + 0.5) * side, -side / 2, (row + 0.5) * side));
        const vrc_quat turn = vrc_quat_from_axis_angle(xyz(1, 0, 0), (float)radians(90 * (i % 7)));
        const vrc_mat4 transform = vrc_mat4_compose(place, turn, xyz(i % 3 ? side : -side, side, side));
        assert_ok(vrc_scene_add(f->scene, cube, &transform, NULL));
    }
    vrc_mesh_destroy(cube);
    soup_free(&s);
}

static void crosses_the_seams_between_instances(void **state)
{
    (void)state;
    const struct {
        double size, away;
    } cases[] = {{1, 0}, {0.1, 0}, {0.1, 100}, {1, 1000}, {1, 10000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vrc_vec3 middle = xyz(cases[i].away, cases[i].away / 8, -cases[i].away);
        ball_fixture f = fixture_create((vrc_ball_desc){.radius = (float)(0.25 * cases[i].size)});
        add_cube_floor(&f, 0.5 * cases[i].size, middle);
        check_smooth_crossing(&f, cases[i].size, middle, 0, 2e-7 * cases[i].away);
        check_smooth_crossing(&f, cases[i].size, middle, 0.4, 2e-7 * cases[i].away);
        fixture_destroy(&f);
    }
}

/* There are few steps, because climbing each one correctly costs potential energy. */
static void crosses_cracks_and_low_steps(void **state)
{
    (void)state;
    ball_fixture f = fixture_create((vrc_ball_desc){.radius = 0.25f, .restitution = 0.8f});
    for (int i = 0; i < 100; i++)
        fixture_add_box(&f, xyz(0.1 * i - 5, -1, -5),
                        xyz(0.1 * i - 4.9 - 0.25 / 125, i / 10 % 2 ? 0 : -0.25 / 2100, 5));
    check_smooth_crossing(&f, 1, xyz(0, 0, 0), 0, 0);
    check_smooth_crossing(&f, 1, xyz(0, 0, 0), 1.2, 0);
    fixture_destroy(&f);
}

static void crosses_triangles_far_smaller_than_itself(void **state)
{
    (void)state;
    ball_fixture f = fixture_create((vrc_ball_desc){.radius = 2});
    fixture_add_floor(&f, 0.5, 60, NULL);
    check_smooth_crossing(&f, 0.1, xyz(0, 0, 0), 0.2, 0);
    fixture_destroy(&f);
}

static void runs_along_a_panelled_wall(void **state)
{
    (void)state;
    ball_fixture f =
        fixture_create((vrc_ball_desc){.position = {-8, 0.25f, 0.25f}, .radius = 0.25f, .restitution = 0.5f});
    fixture_add_floor(&f, 10, 40, NULL);
    for (int i = 0; i < 40; i++) fixture_add_box(&f, xyz(i * 0.5 - 10, 0, -1), xyz(i * 0.5 - 9.5, 2, 0));
    f.gravity.z = -3;
    assert_ok(vrc_ball_set_motion(f.ball, xyz(2, 0, 0), xyz(0, 8, -8))); /* It rolls on both. */
    for (int frame = 0; frame < 300; frame++) {
        fixture_step(&f, 60);
        assert_vec3_near(f.now->velocity, 2, 0, 0, 1e-3);
    }
    assert_vec3_near(f.now->position, 2, 0.25, 0.25, 1e-3);
    fixture_destroy(&f);
}

/* Lets a ball go on a slope that falls towards +x, and returns how far it went. */
static double descend(vrc_ball_desc desc, double degrees, double seconds, double rate, double *surface_speed)
{
    const double angle = radians(degrees);
    desc.position = xyz(desc.radius * sin(angle), desc.radius * cos(angle), 0);
    ball_fixture f = fixture_create(desc);
    const vrc_mat4 tilt = vrc_mat4_rotation(xyz(0, 0, -1), (float)angle);
    fixture_add_floor(&f, 5 * seconds * seconds, 40, &tilt);
    fixture_run(&f, seconds, rate);
    assert_near(f.now->position.z, 0, 0.0005);
    assert_vec3_near(f.now->ground_normal, sin(angle), cos(angle), 0, 1e-4);
    if (surface_speed) *surface_speed = -f.now->spin.z * desc.radius;
    const double distance = vrc_vec3_distance(f.now->position, desc.position);
    fixture_destroy(&f);
    return distance;
}

static void rolls_down_at_five_sevenths(void **state)
{
    (void)state;
    assert_near(descend((vrc_ball_desc){.radius = 0.25f}, 10, 2, 240, NULL), 2.434, 0.002);
    assert_near(descend((vrc_ball_desc){.radius = 0.025f}, 5, 1, 200, NULL), 0.305, 0.001);
    const float radii[] = {0.005f, 0.025f, 0.25f, 3};
    const double slopes[] = {0.2, 5, 10, 45, 65};
    for (size_t i = 0; i < COUNT_OF(radii); i++)
        for (size_t j = 0; j < COUNT_OF(slopes); j++)
            for (size_t k = 0; k < COUNT_OF(RATES); k++) {
                const double speed = 5.0 / 7 * G * sin(radians(slopes[j]));
                double surface_speed;
                const double distance =
                    descend((vrc_ball_desc){.radius = radii[i]}, slopes[j], 1, RATES[k], &surface_speed);
                assert_near(distance, speed / 2, 0.001 * speed);
                assert_near(surface_speed, speed, 0.002 * speed);
            }
}

static void slips_where_friction_is_too_weak(void **state)
{
    (void)state;
    const double down = G * sin(radians(40)), drag = 0.1 * G * cos(radians(40));
    double surface_speed;
    assert_near(descend((vrc_ball_desc){.radius = 0.25f, .friction = 0.1f}, 40, 1, 60, &surface_speed),
                (down - drag) / 2, 0.002);
    assert_near(surface_speed, 2.5 * drag, 0.002);
    const vrc_ball_desc icy = {.radius = 0.25f, .flags = VRC_BALL_NO_FRICTION};
    assert_near(descend(icy, 40, 1, 60, &surface_speed), down / 2, 0.002);
    assert_near(surface_speed, 0, 0);
}

static void a_skid_becomes_a_roll(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        ball_fixture f = fixture_create((vrc_ball_desc){
            .position = {0, 0.1f, 0}, .velocity = {7, 0, 0}, .radius = 0.1f, .friction = 0.2f});
        fixture_add_floor(&f, 20, 10, NULL);
        fixture_run(&f, 0.5, RATES[i]);
        assert_near(f.now->velocity.x, 7 - 0.2 * G * 0.5, 1e-3);
        fixture_run(&f, 1.5, RATES[i]);
        const double skid_time = 2 / (0.2 * G);
        assert_near(f.now->position.x, 6 * skid_time + 5 * (2 - skid_time), 1e-3);
        assert_vec3_near(f.now->velocity, 5, 0, 0, 1e-3);
        assert_vec3_near(f.now->spin, 0, 0, -50, 1e-2);

        assert_ok(vrc_ball_set_motion(f.ball, xyz(0, 0, 0), xyz(0, 0, 70))); /* Backspin alone. */
        fixture_run(&f, 1.5, RATES[i]);
        assert_vec3_near(f.now->velocity, -2, 0, 0, 1e-3);
        fixture_destroy(&f);
    }
}

static void rolling_resistance_stops_and_holds_it(void **state)
{
    (void)state;
    const vrc_ball_desc desc = {.position = {0, 0.1f, 0}, .radius = 0.1f, .rolling_resistance = 0.1f};
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        ball_fixture f = fixture_create(desc);
        fixture_add_floor(&f, 20, 10, NULL);
        fixture_roll(&f, xyz(2, 0, 0));
        fixture_run(&f, 3, RATES[i]);
        assert_near(f.now->position.x, 2 / (5.0 / 7 * 0.1 * G), 0.002);
        assert_ok(vrc_ball_set_motion(f.ball, f.now->velocity, xyz(0, 20, 0)));
        fixture_run(&f, 1, RATES[i]);
        assert_near(length_of(f.now->velocity), 0, 1e-7);
        assert_near(length_of(f.now->spin), 0, 1e-6);
        fixture_destroy(&f);
    }
    assert_near(descend(desc, 5, 2, 60, NULL), 0, 1e-5);
    assert_near(descend(desc, 10, 1, 60, NULL), 5.0 / 14 * G * (sin(radians(10)) - 0.1 * cos(radians(10))),
                1e-3);
}

static void its_orientation_follows_its_path(void **state)
{
    (void)state;
    /* A quarter turn along x and then one along z take its top to +x and leave it there. */
    ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 0.5f, 0}, .radius = 0.5f});
    fixture_add_floor(&f, 5, 10, NULL);
    fixture_roll(&f, xyz(0.5 * radians(90), 0, 0));
    fixture_run(&f, 1, 60);
    assert_vec3_near(vrc_quat_rotate(f.now->orientation, xyz(0, 1, 0)), 1, 0, 0, 1e-4);
    fixture_roll(&f, xyz(0, 0, 0.5 * radians(90)));
    fixture_run(&f, 1, 7);
    assert_vec3_near(vrc_quat_rotate(f.now->orientation, xyz(0, 1, 0)), 1, 0, 0, 1e-4);
    assert_vec3_near(vrc_quat_rotate(f.now->orientation, xyz(0, 0, 1)), 0, -1, 0, 1e-4);
    fixture_destroy(&f);
}

static void leaves_an_edge_where_it_should(void **state)
{
    (void)state;
    /* Without slip it pivots until the cosine is 10/17, so it leaves with a surface speed of sqrt(10/17 g
     * r). */
    const float radii[] = {0.01f, 0.25f, 4};
    for (size_t i = 0; i < COUNT_OF(radii); i++)
        for (size_t j = 0; j < COUNT_OF(RATES); j++) {
            const double unit = sqrt(G * radii[i]);
            ball_fixture f = fixture_create(
                (vrc_ball_desc){.position = {0, radii[i], 0}, .radius = radii[i], .friction = 1000});
            fixture_add_box(&f, xyz(-9, -1, -9), xyz(0, 0, 9));
            fixture_roll(&f, xyz(0.02 * unit, 0, 0));
            while (f.now->position.y > -radii[i]) fixture_step(&f, RATES[j]);
            assert_near(-f.now->spin.z * radii[i], sqrt(10.0 / 17) * unit, 0.02 * unit);
            fixture_destroy(&f);
        }
}

static void flies_off_a_table_alike_at_any_rate(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        ball_fixture f = fixture_create((vrc_ball_desc){.position = {-1, 0.25f, 0}, .radius = 0.25f});
        fixture_add_box(&f, xyz(-9, -1, -9), xyz(0, 0, 9));
        fixture_roll(&f, xyz(3, 0, 0));
        fixture_run(&f, 1, RATES[i]);
        assert_vec3_near(f.now->position, 2, 0.25 - G / 2 * 4 / 9, 0, 0.04);
        assert_false(f.now->grounded);
        fixture_destroy(&f);
    }
}

static void falls_into_a_hole_unless_it_is_fast(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RATES); i++)
        for (int fast = 0; fast < 2; fast++) {
            ball_fixture f =
                fixture_create((vrc_ball_desc){.position = {-0.1f, 0.025f, 0}, .radius = 0.025f});
            soup s = {0};
            add_band(&s, 20, 0, 0.0375, 0, 32);
            add_band(&s, 0.0375, 0, 0.0375, -0.2, 32);
            soup_place(&s, f.scene, NULL);
            fixture_roll(&f, xyz(fast ? 3 : 0.1, 0, 0));
            fixture_run(&f, 2, RATES[i]);
            if (fast) assert_vec3_near(f.now->position, 5.5, 0.025, 0, 0.5);
            if (!fast) assert_between(f.now->position.y, -20, -0.3);
            fixture_destroy(&f);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crosses_the_internal_edges_of_a_mesh),
        cmocka_unit_test(crosses_the_seams_between_instances),
        cmocka_unit_test(crosses_cracks_and_low_steps),
        cmocka_unit_test(crosses_triangles_far_smaller_than_itself),
        cmocka_unit_test(runs_along_a_panelled_wall),
        cmocka_unit_test(rolls_down_at_five_sevenths),
        cmocka_unit_test(slips_where_friction_is_too_weak),
        cmocka_unit_test(a_skid_becomes_a_roll),
        cmocka_unit_test(rolling_resistance_stops_and_holds_it),
        cmocka_unit_test(its_orientation_follows_its_path),
        cmocka_unit_test(leaves_an_edge_where_it_should),
        cmocka_unit_test(flies_off_a_table_alike_at_any_rate),
        cmocka_unit_test(falls_into_a_hole_unless_it_is_fast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

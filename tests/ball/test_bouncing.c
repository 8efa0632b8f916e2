/* Free fall, impacts, energy and coming to rest. */
#include "ball_fixture.h"

static const double RATES[] = {5, 60, 500};

static void falls_on_a_parabola(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        ball_fixture f =
            fixture_create((vrc_ball_desc){.velocity = {3, 10, -1}, .spin = {1, 2, 3}, .radius = 0.1f});
        fixture_run(&f, 2, RATES[i]);
        assert_vec3_near(vrc_ball_position(f.ball), 6, 20 - 2 * G, -2, 1e-4);
        assert_vec3_near(vrc_ball_velocity(f.ball), 3, 10 - 2 * G, -1, 1e-4);
        assert_vec3_near(f.now->spin, 1, 2, 3, 1e-6);
        fixture_destroy(&f);
    }
}

/* Drops a ball by one metre onto a floor, and checks each of its first impacts. */
static void check_drop(double radius, double x, double z, double rate)
{
    ball_fixture f = fixture_create(
        (vrc_ball_desc){.position = xyz(x, 1 + radius, z), .radius = (float)radius, .restitution = 0.8f});
    const vrc_instance floor = fixture_add_floor(&f, 2, 8, NULL);
    double speed = sqrt(2 * G), time = speed / G;
    int impact_count = 0;
    for (int frame = 0; frame < 2 * rate; frame++) {
        fixture_step(&f, rate);
        vrc_ball_impact impact;
        if (!vrc_ball_impacts(f.ball, &impact, 1, NULL)) continue;
        assert_near(frame / rate + impact.time, time, 0.005);
        assert_near(impact.speed, speed, 0.003 * speed);
        assert_vec3_near(impact.position, x, 0, z, 1e-5);
        assert_vec3_near(impact.normal, 0, 1, 0, 1e-6);
        assert_int_equal(impact.instance.generation, floor.generation);
        speed *= 0.8;
        time += 2 * speed / G;
        impact_count++;
    }
    assert_int_equal(impact_count, 3);
    fixture_run(&f, 3, rate);
    assert_vec3_near(f.now->position, x, radius, z, 1e-5);
    assert_vec3_near(f.now->velocity, 0, 0, 0, 1e-6);
    fixture_destroy(&f);
}

static void bounces_vertically_on_and_beside_internal_edges(void **state)
{
    (void)state;
    const double offsets[] = {0, 1e-5, 0.001, 0.01, 0.1};
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        for (size_t j = 0; j < COUNT_OF(RATES); j++) {
            check_drop(0.25, offsets[i], 0.2, RATES[j]);
            check_drop(0.02, offsets[i], -offsets[i] / 2, RATES[j]);
        }
}

static void an_oblique_impact_changes_the_spin(void **state)
{
    (void)state;
    /* Friction can supply mu (1 + e) times the closing speed, and needs 2/7 of the sliding speed. */
    const double frictions[] = {0.8, 0.05}, taken[] = {2, 0.05 * 1.5 * 4};
    for (size_t i = 0; i < COUNT_OF(frictions); i++)
        for (int shift = 0; shift < 20; shift++) {
            ball_fixture f = fixture_create((vrc_ball_desc){.position = xyz(-1.8 + shift * 0.005, 1.25, 0),
                                                            .velocity = {7, -4, 0},
                                                            .radius = 0.25f,
                                                            .restitution = 0.5f,
                                                            .friction = (float)frictions[i]});
            fixture_add_floor(&f, 2, 8, NULL);
            f.gravity = xyz(0, 0, 0);
            fixture_run(&f, 0.5, 60);
            assert_vec3_near(f.now->velocity, 7 - taken[i], 2, 0, 1e-4);
            assert_vec3_near(f.now->spin, 0, 0, -10 * taken[i], 1e-3);
            fixture_destroy(&f);
        }
}

static void deflects_off_a_convex_edge(void **state)
{
    (void)state;
    const vrc_ball_desc desc = {.position = xyz(sqrt(0.125), 2, 0),
                                .velocity = {0, -5, 0},
                                .radius = 0.5f,
                                .restitution = 1,
                                .flags = VRC_BALL_NO_FRICTION};
    ball_fixture f = fixture_create(desc);
    fixture_add_box(&f, xyz(-1, -1, -1), xyz(0, 0, 1));
    f.gravity = xyz(0, 0, 0);
    fixture_run(&f, 1, 60);
    assert_vec3_near(f.now->velocity, 5, 0, 0, 0.02);
    fixture_destroy(&f);
}

static void full_restitution_keeps_the_bounce_height(void **state)
{
    (void)state;
    ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 1, 0}, .radius = 0.1f, .restitution = 1});
    fixture_add_floor(&f, 2, 8, NULL);
    for (int frame = 0; frame < 3600; frame++) {
        fixture_step(&f, 60);
        assert_between(fixture_energy(&f), 0.998 * G, (1 + 1e-6) * G);
    }
    fixture_destroy(&f);
}

static void never_gains_energy_in_a_rough_cave(void **state)
{
    (void)state;
    rng random = {6};
    for (int trial = 0; trial < 24; trial++) {
        vrc_ball_desc desc = {.restitution = (float)(trial % 3) / 2, .flags = trial % 4 == 0};
        desc.radius = random_between(&random, 0.03f, 0.7f);
        desc.velocity = random_point(&random, 8);
        desc.spin = random_point(&random, 40);
        desc.friction = random_between(&random, 0.1f, 2);
        ball_fixture f = fixture_create(desc);
        soup s = {0};
        soup_add_globe(&s, 4, 0.5f, &random);
        soup_place(&s, f.scene, NULL);
        const double start = fixture_energy(&f) + 2 * G;
        for (int frame = 0; frame < 200; frame++) {
            const double before = fixture_energy(&f);
            fixture_step(&f, 40);
            assert_between(fixture_energy(&f), -2 * G, before + 1e-6 * start);
            assert_between(fixture_depth(&f), 0, 0.002 * f.radius);
            assert_between(length_of(f.now->position), 0, 1.5);
        }
        fixture_destroy(&f);
    }
}

static void check_still(ball_fixture *f)
{
    const vrc_vec3 place = f->now->position;
    for (int frame = 0; frame < 60; frame++) {
        fixture_step(f, 60);
        assert_vec3_near(f->now->position, place.x, place.y, place.z, 1e-5);
        assert_near(length_of(f->now->velocity), 0, 1e-4);
    }
}

static void comes_to_rest_in_a_corner(void **state)
{
    (void)state;
    const double angles[] = {3, 10, 30, 90, 150};
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        const double x = -0.25 / sin(radians(angles[i] / 2));
        ball_fixture f = fixture_create((vrc_ball_desc){.position = xyz(x - 2, 0.25, 0.02),
                                                        .radius = 0.25f,
                                                        .restitution = 0.4f,
                                                        .rolling_resistance = 0.02f});
        fixture_add_floor(&f, 60, 7, NULL);
        fixture_add_corner(&f, angles[i]);
        f.gravity.x = 2;
        fixture_run(&f, 15, 60);
        check_still(&f);
        assert_near(f.now->position.x, x, 0.01);
        assert_near(f.now->position.z, 0, 0.001);
        fixture_destroy(&f);
    }
}

static void comes_to_rest_in_a_funnel_and_on_a_ring(void **state)
{
    (void)state;
    const int sides[] = {3, 5, 16, 64, 200};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        for (int ring = 0; ring < 2; ring++) {
            ball_fixture f = fixture_create((vrc_ball_desc){
                .position = xyz(0.03, ring ? 0.25 : 1, 0.02), .radius = 0.25f, .restitution = 0.3f});
            const double inner = cos(radians(180.0 / sides[i]));
            soup s = {0};
            add_band(&s, ring ? 0.15 / inner : 0, 0, 2 / inner, ring ? 0 : 2, sides[i]);
            soup_place(&s, f.scene, NULL);
            fixture_run(&f, 8, 60);
            check_still(&f);
            assert_vec3_near(f.now->position, 0, ring ? 0.2 : 0.25 * sqrt(2), 0, 5e-4);
            fixture_destroy(&f);
        }
}

/* The bounces from a height h take sqrt(2h / g) (1 + e) / (1 - e) in all. */
static void a_bouncy_ball_comes_to_rest_in_time(void **state)
{
    (void)state;
    const float restitutions[] = {0.85f, 0.9f, 0.95f, 0.99f};
    for (size_t i = 0; i < COUNT_OF(restitutions); i++) {
        const float e = restitutions[i];
        ball_fixture f =
            fixture_create((vrc_ball_desc){.position = {0, 0.3f, 0}, .radius = 0.25f, .restitution = e});
        fixture_add_floor(&f, 5, 1, NULL);
        fixture_run(&f, sqrt(2 * 0.05 / G) * (1 + e) / (1 - e), 60);
        assert_vec3_near(f.now->position, 0, 0.25, 0, 1e-5);
        assert_vec3_near(f.now->velocity, 0, 0, 0, 1e-5);
        fixture_destroy(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(falls_on_a_parabola),
        cmocka_unit_test(bounces_vertically_on_and_beside_internal_edges),
        cmocka_unit_test(an_oblique_impact_changes_the_spin),
        cmocka_unit_test(deflects_off_a_convex_edge),
        cmocka_unit_test(full_restitution_keeps_the_bounce_height),
        cmocka_unit_test(never_gains_energy_in_a_rough_cave),
        cmocka_unit_test(comes_to_rest_in_a_corner),
        cmocka_unit_test(comes_to_rest_in_a_funnel_and_on_a_ring),
        cmocka_unit_test(a_bouncy_ball_comes_to_rest_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Screw motions against closed forms. */
#include "math/screw.h"
#include "support/property.h"

static affine rotation_about(dvec3 axis, dvec3 hinge, double angle)
{
    affine map = affine_identity();
    dvec3 *columns[3] = {&map.x, &map.y, &map.z};
    for (int i = 0; i < 3; i++) {
        const dvec3 v = *columns[i];
        *columns[i] = d3_add_scaled(d3_add_scaled(d3_scale(v, cos(angle)), d3_cross(axis, v), sin(angle)),
                                    axis, d3_dot(axis, v) * (1 - cos(angle)));
    }
    map.origin = d3_sub(hinge, affine_direction(&map, hinge));
    return map;
}

static affine random_transform(rng *r)
{
    affine map;
    do {
        map.x = d3_from(random_point(r, 2));
        map.y = d3_from(random_point(r, 2));
        map.z = d3_from(random_point(r, 2));
    } while (fabs(affine_determinant(&map)) < 0.2);
    map.origin = d3_from(random_point(r, 50));
    return map;
}

static double difference(const affine *a, const affine *b)
{
    return d3_length(d3_sub(a->x, b->x)) + d3_length(d3_sub(a->y, b->y)) + d3_length(d3_sub(a->z, b->z)) +
           d3_length(d3_sub(a->origin, b->origin));
}

static void a_rigid_move_turns_at_a_constant_rate_about_its_hinge(void **state)
{
    (void)state;
    const double angles[] = {1e-7, 1e-3, 0.5, 2, 2.2, 3.1, 3.1415};
    rng r = {1};
    for (size_t trial = 0; trial < trial_count(700); trial++) {
        name_case(settings, trial);
        const affine from = random_transform(&r);
        const dvec3 axis = d3_unit_or(d3_from(random_direction(&r)), d3(0, 1, 0));
        const dvec3 hinge = d3_from(random_point(&r, 20));
        const double angle = angles[trial % COUNT_OF(angles)], rise = random_between(&r, -5, 5);
        const double fractions[2] = {1, random_between(&r, -0.5f, 1.5f)};
        affine expected[2];
        for (int i = 0; i < 2; i++) {
            affine move = rotation_about(axis, hinge, fractions[i] * angle);
            move.origin = d3_add_scaled(move.origin, axis, fractions[i] * rise);
            expected[i] = affine_then(&from, &move);
        }
        const vrc_screw screw = vrc_screw_between(&from, &expected[0]);
        const affine found = vrc_screw_at(&screw, fractions[1]);
        assert_at_most(difference(&found, &expected[1]), 1e-9);
    }
}

static void any_move_reaches_its_end_and_is_never_singular(void **state)
{
    (void)state;
    rng r = {2};
    for (size_t trial = 0; trial < trial_count(1000); trial++) {
        name_case(settings, trial);
        const affine from = random_transform(&r);
        affine to = random_transform(&r);
        if (affine_determinant(&from) * affine_determinant(&to) < 0) to.x = d3_negate(to.x);
        const vrc_screw screw = vrc_screw_between(&from, &to);
        const affine first = vrc_screw_at(&screw, 0), last = vrc_screw_at(&screw, 1);
        assert_at_most(difference(&first, &from) + difference(&last, &to), 1e-9);
        for (int i = 1; i < 8; i++) {
            const affine between = vrc_screw_at(&screw, i / 8.0);
            assert_holds(affine_determinant(&between) / affine_determinant(&from) > 1e-3);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rigid_move_turns_at_a_constant_rate_about_its_hinge),
        cmocka_unit_test(any_move_reaches_its_end_and_is_never_singular),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

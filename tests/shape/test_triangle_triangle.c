#include "shape/predicates.h"
#include "support/check.h"
#include "support/random.h"
#include "support/reference.h"

#include <string.h>

/* The answer must not depend on which is first, where a triangle starts, or its winding. */
static bool intersect(vrc_triangle a, vrc_triangle b)
{
    const bool answer = vrc_triangle_triangle(&a, &b);
    for (int i = 0; i < 6; i++) {
        a = i == 3 ? (vrc_triangle){a.b, a.a, a.c} : (vrc_triangle){a.b, a.c, a.a};
        assert_int_equal(vrc_triangle_triangle(&a, &b), answer);
        assert_int_equal(vrc_triangle_triangle(&b, &a), answer);
    }
    return answer;
}

static void named_pairs(void **state)
{
    (void)state;
    const vrc_triangle floor = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}};
    const float tiny = 1e-45f, over_two = nextafterf(2, 3);
    const struct {
        vrc_triangle other;
        bool meets;
    } cases[] = {
        {floor, true},
        {{{1, 1, -1}, {1, 1, 1}, {2, 1, 1}}, true},         /* Through the face. */
        {{{1, 1, 0}, {1, 1, 1}, {2, 1, 1}}, true},          /* A corner on the face, */
        {{{1, 1, tiny}, {1, 1, 1}, {2, 1, 1}}, false},      /* and just over it. */
        {{{2, 2, -1}, {2, 2, 1}, {5, 5, 0}}, true},         /* Edge on edge, */
        {{{2, over_two, -1}, {2, 2, 1}, {5, 5, 0}}, false}, /* and just off it. */
        {{{1, 1, 0}, {2, 1, 0}, {1, 2, 0}}, true},          /* In the plane: inside, */
        {{{3, 3, 0}, {-1, 3, 0}, {3, -1, 0}}, true},        /* as a star, */
        {{{4, 0, 0}, {5, 0, 0}, {5, 1, 0}}, true},          /* corner to corner, */
        {{{2, over_two, 0}, {5, 2, 0}, {2, 5, 0}}, false},  /* and just apart. */
        {{{1, 1, -1}, {1, 1, 1}, {1, 1, 0.5f}}, true},      /* Segments. */
        {{{3, 3, -1}, {3, 3, 1}, {3, 3, 1}}, false},
        {{{5, 0, 0}, {6, 0, 0}, {7, 0, 0}}, false},
        {{{1, 1, 0}, {1, 1, 0}, {1, 1, 0}}, true}, /* Points. */
        {{{3, 3, 0}, {3, 3, 0}, {3, 3, 0}}, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (intersect(floor, cases[i].other) != cases[i].meets) fail_msg("case %d", (int)i);
}

static vrc_triangle move_corners(vrc_triangle t, vrc_vec3 (*move)(vrc_vec3, float), float amount)
{
    return (vrc_triangle){move(t.a, amount), move(t.b, amount), move(t.c, amount)};
}

/* A shear that floats hold exactly, after which products of differences no longer fit a double. */
static vrc_vec3 skew(vrc_vec3 p, float scale)
{
    return vrc_vec3_scale((vrc_vec3){1234567 * p.x + 765431 * p.y - 999983 * p.z + 77,
                                     -345679 * p.x + 1111111 * p.y + 876543 * p.z,
                                     987653 * p.x - 456791 * p.y + 1313131 * p.z},
                          scale);
}

static vrc_triangle random_triangle(rng *r, bool on_grid)
{
    float v[9];
    for (int i = 0; i < 9; i++) v[i] = on_grid ? (float)random_below(r, 3) : random_between(r, -1, 1);
    vrc_triangle t;
    memcpy(&t, v, sizeof t);
    return t;
}

static double distance(const vrc_triangle *a, const vrc_triangle *b)
{
    const dtriangle first = reference_triangle(NULL, a), second = reference_triangle(NULL, b);
    return reference_triangle_to_triangle(&first, &second);
}

/* On such a small grid most pairs touch, are coplanar or are degenerate, and the rest are far apart. */
static void grid_pairs_match_their_distance_at_any_scale(void **state)
{
    (void)state;
    rng r = {1};
    int found = 0;
    for (int i = 0; i < 20000; i++) {
        vrc_triangle a = random_triangle(&r, true), b = random_triangle(&r, true);
        if (i % 4 == 1) a.a.z = a.b.z = a.c.z = b.a.z = b.b.z = b.c.z = 0;
        if (i % 3 == 1) a.c = a.b;
        if (i % 5 == 1) b.c = b.a;
        const bool expected = distance(&a, &b) < 1e-6;
        const float scale = ldexpf(1, (int)random_below(&r, 180) - 145);
        assert_int_equal(intersect(a, b), expected);
        a = move_corners(a, skew, scale);
        b = move_corners(b, skew, scale);
        assert_int_equal(vrc_triangle_triangle(&a, &b), expected);
        found += expected;
    }
    assert_between(found, 5000, 15000);
}

static void random_pairs_match_their_distance(void **state)
{
    (void)state;
    rng r = {2};
    int found = 0;
    for (int i = 0; i < 10000; i++) {
        const vrc_triangle a = random_triangle(&r, false), b = random_triangle(&r, false);
        const bool expected = distance(&a, &b) < 1e-12;
        assert_int_equal(intersect(a, b), expected);
        found += expected;
    }
    assert_between(found, 1000, 5000);
}

/* A sum in doubles loses the small coordinate, so only the exact fallback gets the sign. */
static void signs_are_exact_across_magnitudes(void **state)
{
    (void)state;
    const vrc_vec3 a = {1e18f, 1e18f, 3}, b = {-7e17f, -7e17f, 1e9f}, c = {5, 5, -1e18f};
    const vrc_exact_plane plane = vrc_exact_plane_through(&a, &b, &c);
    for (int side = -1; side <= 1; side++) {
        const vrc_vec3 point = {(float)side * 1e-45f, 0, 0};
        assert_int_equal(vrc_side_of_plane(&plane, &point), side);
        assert_int_equal(vrc_side_of_line(a, b, point), side);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_pairs),
        cmocka_unit_test(grid_pairs_match_their_distance_at_any_scale),
        cmocka_unit_test(random_pairs_match_their_distance),
        cmocka_unit_test(signs_are_exact_across_magnitudes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

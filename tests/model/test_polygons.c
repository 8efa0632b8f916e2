/* Triangulation. Triangles that all have the face's winding and sum to its area cover it exactly. */
#include "models.h"
#include "support/random.h"
#include "text.h"

#include <stdlib.h>

#define TURN 6.283185307179586

typedef struct outline {
    float (*points)[2];
    size_t count;
} outline;

static outline new_outline(size_t capacity) { return (outline){test_calloc(capacity, sizeof(float[2])), 0}; }

static void add_point(outline *o, double x, double y)
{
    o->points[o->count][0] = (float)x;
    o->points[o->count++][1] = (float)y;
}

static void add_polar(outline *o, double radius, double angle)
{
    add_point(o, radius * cos(angle), radius * sin(angle));
}

static double signed_area(const outline *o)
{
    double twice = 0;
    for (size_t i = 0, j = o->count - 1; i < o->count; j = i++)
        twice += (double)o->points[j][0] * o->points[i][1] - (double)o->points[i][0] * o->points[j][1];
    return twice / 2;
}

/* The outline is perpendicular to `axis`, and the face starts at the corner `first`. */
static vrc_model *load_face(const outline *o, int axis, size_t first, bool backwards)
{
    text t = {0};
    text_add(&t, X_HEADER "Mesh { %u;", (unsigned)o->count);
    for (size_t i = 0; i < o->count; i++) {
        float p[3] = {7, 7, 7};
        p[(axis + 1) % 3] = o->points[i][0];
        p[(axis + 2) % 3] = o->points[i][1];
        text_add(&t, "%.9g;%.9g;%.9g;,", p[0], p[1], p[2]);
    }
    text_add(&t, "1; %u;", (unsigned)o->count);
    for (size_t i = 0; i < o->count; i++)
        text_add(&t, "%u,", (unsigned)((first + (backwards ? o->count - i : i)) % o->count));
    text_add(&t, "}");
    vrc_model *model = load_text(t.bytes);
    free(t.bytes);
    return model;
}

static void assert_covered(const outline *o, int axis, size_t first, bool backwards)
{
    vrc_model *model = load_face(o, axis, first, backwards);
    const model_totals totals = totals_of(model);
    const double area = backwards ? -signed_area(o) : signed_area(o);
    assert_int_equal(totals.triangles, o->count - 2);
    assert_near(totals.area, fabs(area), 1e-9 * fabs(area));
    assert_near(totals.volume, 7 * area / 3, 1e-8 * fabs(area));
    vrc_model_destroy(model);
}

static void assert_covered_every_way(outline *o)
{
    for (size_t first = 0; first < o->count; first++)
        for (int backwards = 0; backwards < 2; backwards++)
            assert_covered(o, (int)(first % 3), first, backwards);
}

static void a_convex_face_is_a_fan(void **state)
{
    (void)state;
    outline o = {(float[][2]){{0, 0}, {2, 0}, {3, 1}, {2, 2}, {0, 2}}, 5};
    vrc_model *model = load_face(&o, 2, 0, false);
    const uint32_t fan[] = {0, 1, 2, 0, 2, 3, 0, 3, 4};
    assert_memory_equal(vrc_model_part(model, 0)->indices, fan, sizeof fan);
    vrc_model_destroy(model);
}

static void concave_faces_are_covered(void **state)
{
    (void)state;
    float dart[][2] = {{0, 0}, {4, 2}, {0, 4}, {1, 2}};
    float corner[][2] = {{4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}, {0, 0}};
    float with_straight_corners[][2] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 2}, {2, 2},
                                        {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}};
    float with_repeats[][2] = {{4, 0}, {4, 1}, {1, 1}, {1, 1}, {1, 4}, {0, 4}, {0, 0}, {4, 0}};
    float with_hole[][2] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    float with_two_holes[][2] = {{0, 0}, {9, 0}, {9, 5}, {7, 3}, {7, 1}, {5, 1}, {5, 3}, {7, 3},
                                 {9, 5}, {0, 5}, {0, 0}, {1, 1}, {1, 4}, {3, 4}, {3, 1}, {1, 1}};
    float pinched[][2] = {{0, 0}, {2, 0}, {2, 2}, {4, 2}, {4, 4}, {2, 4}, {2, 2}, {0, 2}};
    outline outlines[] = {{dart, COUNT_OF(dart)},
                          {corner, COUNT_OF(corner)},
                          {with_straight_corners, COUNT_OF(with_straight_corners)},
                          {with_repeats, COUNT_OF(with_repeats)},
                          {with_hole, COUNT_OF(with_hole)},
                          {with_two_holes, COUNT_OF(with_two_holes)},
                          {pinched, COUNT_OF(pinched)}};
    for (size_t i = 0; i < COUNT_OF(outlines); i++) assert_covered_every_way(&outlines[i]);
}

static outline random_star(rng *r, size_t count)
{
    outline o = new_outline(count);
    for (size_t i = 0; i < count; i++)
        add_polar(&o, random_between(r, 1, 10), TURN * (double)i / (double)count);
    return o;
}

/* Integer coordinates, so that many corners are collinear or repeated. */
static outline random_skyline(rng *r, size_t columns)
{
    outline o = new_outline(2 * columns + 2);
    add_point(&o, (double)columns, 0);
    add_point(&o, 0, 0);
    for (size_t x = 0; x < columns; x++) {
        const double height = 1 + random_below(r, 4);
        add_point(&o, (double)x, height);
        add_point(&o, (double)x + 1, height);
    }
    return o;
}

/* A strip that has ears only at its ends. */
static outline spiral(size_t steps)
{
    outline o = new_outline(2 * steps);
    for (size_t i = 0; i < steps; i++) add_polar(&o, 10.5 + (double)i / 100, TURN * (double)i / 100);
    for (size_t i = steps; i-- > 0;) add_polar(&o, 10 + (double)i / 100, TURN * (double)i / 100);
    return o;
}

static void random_faces_are_covered(void **state)
{
    (void)state;
    rng r = {1};
    for (size_t iteration = 0; iteration < 60; iteration++) {
        outline o =
            iteration % 2 ? random_star(&r, 4 + iteration / 2) : random_skyline(&r, 2 + iteration / 4);
        assert_covered_every_way(&o);
        test_free(o.points);
    }
}

/* Quadratic work on these would exceed the triangulator's step limit. */
static void huge_faces_are_covered(void **state)
{
    (void)state;
    rng r = {2};
    const outline outlines[] = {random_star(&r, 30000), random_skyline(&r, 15000), spiral(15000)};
    for (size_t i = 0; i < COUNT_OF(outlines); i++) {
        assert_covered(&outlines[i], 1, 0, false);
        test_free(outlines[i].points);
    }
}

static void a_self_intersecting_face_keeps_its_triangle_count(void **state)
{
    (void)state;
    rng r = {3};
    outline o = new_outline(300);
    while (o.count < 300) {
        const vrc_vec3 p = random_point(&r, 1);
        add_point(&o, p.x, p.y);
        if (o.count < 4 || (o.count > 40 && o.count < 300)) continue;
        vrc_model *model = load_face(&o, 0, 0, false);
        assert_int_equal(totals_of(model).triangles, o.count - 2);
        vrc_model_destroy(model);
    }
    test_free(o.points);
}

static void a_face_over_the_step_limit_is_refused(void **state)
{
    (void)state;
    enum { CORNER_COUNT = 15000 };
    rng r = {4};
    text t = {0};
    text_add(&t, X_HEADER "Mesh { 7; 0;0;0;, 9;1;0;, 4;3;0;, 8;8;0;, 3;5;0;, 1;9;0;, 2;4;0;; 1; %d;",
             CORNER_COUNT);
    for (int i = 0; i < CORNER_COUNT; i++) text_add(&t, "%u,", (unsigned)random_below(&r, 7));
    text_add(&t, "}");
    const vrc_error error = load_error(t.bytes, NULL, VRC_ERROR_LIMIT);
    assert_contains(error.message, "a face of 15000 corners is too tangled");
    free(t.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_convex_face_is_a_fan),
                                       cmocka_unit_test(concave_faces_are_covered),
                                       cmocka_unit_test(random_faces_are_covered),
                                       cmocka_unit_test(huge_faces_are_covered),
                                       cmocka_unit_test(a_self_intersecting_face_keeps_its_triangle_count),
                                       cmocka_unit_test(a_face_over_the_step_limit_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

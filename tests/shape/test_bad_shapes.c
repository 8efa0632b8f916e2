/* Every test of two shapes, with each of its floats made invalid in turn. */
#include "support/check.h"

#include <math.h>
#include <string.h>

/* Every pair of these intersects. */
typedef struct shapes {
    vrc_ray ray;
    vrc_plane plane;
    vrc_sphere sphere, other_sphere;
    vrc_capsule capsule, other_capsule;
    vrc_aabb aabb;
    vrc_obb obb;
    vrc_triangle triangle, other_triangle;
    vrc_vec3 vector;
} shapes;

static const shapes good = {{{0, 5, 0}, 0, {0, -1, 0}, 10},
                            {{0, 1, 0}, 0},
                            {{0, 0, 0}, 1},
                            {{1, 0, 0}, 1},
                            {{0, 0, 0}, {0, 1, 0}, 1},
                            {{1, 0, 0}, {1, 0, 1}, 1},
                            {{-1, -1, -1}, {1, 1, 1}},
                            {{0, 0, 0}, {1, 1, 1}, {0, 0, 0, 1}},
                            {{-1, 0, -1}, {0, 0, 2}, {1, 0, -1}},
                            {{0, -1, 0}, {0, 1, 1}, {0.1f, 1, 0}},
                            {0, -1, 0}};

typedef union result {
    vrc_hit hit;
    vrc_contact contact;
    unsigned char bytes[sizeof(vrc_hit)];
} result;

/* CALL(first member, second member, a call on pointers a and b to them and on `hit` or `contact`). */
#define EACH_TEST(CALL)                                                                                      \
    CALL(ray, plane, vrc_ray_plane(a, b, hit))                                                               \
    CALL(ray, sphere, vrc_ray_sphere(a, b, hit))                                                             \
    CALL(ray, aabb, vrc_ray_aabb(a, b, hit))                                                                 \
    CALL(ray, obb, vrc_ray_obb(a, b, hit))                                                                   \
    CALL(ray, triangle, vrc_ray_triangle(a, b, hit))                                                         \
    CALL(sphere, other_sphere, vrc_sphere_sphere_contact(a, b, contact))                                     \
    CALL(capsule, other_capsule, vrc_capsule_capsule_contact(a, b, contact))                                 \
    CALL(triangle, other_triangle, vrc_triangle_triangle(a, b))                                              \
    CALL(obb, triangle, vrc_obb_triangle_contact(a, b, contact))                                             \
    CALL(sphere, triangle, vrc_sphere_triangle_contact(a, b, contact))                                       \
    CALL(capsule, triangle, vrc_capsule_triangle_contact(a, b, contact))                                     \
    CALL(sphere, triangle, vrc_sphere_triangle_sweep(a, good.vector, b, hit))                                \
    CALL(capsule, triangle, vrc_capsule_triangle_sweep(a, good.vector, b, hit))                              \
    CALL(triangle, vector, (b && vrc_triangle_closest_point(a, *(const vrc_vec3 *)b, hit)))

typedef struct operand {
    size_t offset, size;
} operand;

#define OPERAND(member)                                                                                      \
    {                                                                                                        \
        offsetof(shapes, member), sizeof good.member                                                         \
    }
#define OPERANDS(first, second, call) {OPERAND(first), OPERAND(second)},
static const operand operands[][2] = {EACH_TEST(OPERANDS)};

static bool run(size_t test, const void *a, const void *b, result *out)
{
    vrc_hit *hit = out ? &out->hit : NULL;
    vrc_contact *contact = out ? &out->contact : NULL;
    size_t index = 0;
#define RUN(first, second, call)                                                                             \
    if (index++ == test) return (call);
    EACH_TEST(RUN)
    return false;
}

static const void *part(const shapes *all, size_t test, int which)
{
    return (const char *)all + operands[test][which].offset;
}

static void results_may_be_null_but_shapes_may_not(void **state)
{
    (void)state;
    for (size_t test = 0; test < COUNT_OF(operands); test++) {
        result out;
        assert_true(run(test, part(&good, test, 0), part(&good, test, 1), NULL));
        assert_false(run(test, NULL, part(&good, test, 1), &out));
        assert_false(run(test, part(&good, test, 0), NULL, &out));
    }
}

/* Sets the float at `offset` to `value`. A miss must write nothing, and a hit only finite values. */
static bool run_with_value(size_t test, size_t offset, float value)
{
    shapes changed = good;
    memcpy((char *)&changed + offset, &value, sizeof value);
    const result blank = {.bytes = {0}};
    result out = blank;
    const bool found = run(test, part(&changed, test, 0), part(&changed, test, 1), &out);
    if (!found) assert_memory_equal(out.bytes, blank.bytes, sizeof out.bytes);
    assert_true(isfinite(out.hit.t + vrc_vec3_length(out.hit.position) + vrc_vec3_length(out.hit.normal)));
    return found;
}

static void check_float(size_t test, size_t offset)
{
    const bool is_range = offset == offsetof(shapes, ray.t_min) || offset == offsetof(shapes, ray.t_max);
    assert_false(run_with_value(test, offset, NAN));
    for (int sign = -1; sign <= 1; sign += 2) {
        assert_false(run_with_value(test, offset, (float)sign * INFINITY) && !is_range);
        const float extremes[] = {3e38f, VRC_MAX_COORDINATE, 1e-45f, 0};
        for (size_t i = 0; i < COUNT_OF(extremes); i++)
            run_with_value(test, offset, (float)sign * extremes[i]);
    }
}

static void non_finite_shapes_intersect_nothing(void **state)
{
    (void)state;
    for (size_t test = 0; test < COUNT_OF(operands); test++)
        for (const operand *o = operands[test]; o < operands[test] + 2; o++)
            for (size_t at = 0; at < o->size; at += sizeof(float)) check_float(test, o->offset + at);
    assert_true(isnan(vrc_segment_closest_point(good.vector, good.ray.origin, (vrc_vec3){0, NAN, 0}).x));
}

static void a_negative_size_intersects_nothing(void **state)
{
    (void)state;
    const size_t sizes[] = {offsetof(shapes, sphere.radius), offsetof(shapes, other_sphere.radius),
                            offsetof(shapes, capsule.radius), offsetof(shapes, other_capsule.radius),
                            offsetof(shapes, obb.half_size.y)};
    for (size_t test = 0; test < COUNT_OF(operands); test++)
        for (const operand *o = operands[test]; o < operands[test] + 2; o++)
            for (size_t i = 0; i < COUNT_OF(sizes); i++)
                if (sizes[i] - o->offset < o->size) assert_false(run_with_value(test, sizes[i], -0.001f));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_may_be_null_but_shapes_may_not),
        cmocka_unit_test(non_finite_shapes_intersect_nothing),
        cmocka_unit_test(a_negative_size_intersects_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

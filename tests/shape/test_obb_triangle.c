#include "support/check.h"
#include "support/reference.h"
#include "support/soup.h"

static const vrc_triangle ground = {{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}};

static void a_box_in_a_floor_separates_by_the_smaller_depth(void **state)
{
    (void)state;
    vrc_contact contact;
    vrc_obb box = {.center = {3, 0.75f, 2}, .half_size = {2, 1, 3}};
    assert_true(vrc_obb_triangle_contact(&box, &ground, &contact));
    assert_near(contact.depth, 0.25, 0);
    assert_vec3_near(contact.normal, 0, 1, 0, 0);
    assert_vec3_near(contact.face_normal, 0, 1, 0, 0);
    assert_vec3_near(contact.position, 3, 0, 2, 1e-6);

    box.center.y = -1;
    assert_true(vrc_obb_triangle_contact(&box, &ground, &contact));
    assert_near(contact.depth, 0, 0);
    assert_vec3_near(contact.normal, 0, -1, 0, 0);
    assert_vec3_near(contact.face_normal, 0, -1, 0, 0);
    box.center.y = nextafterf(-1, -2);
    assert_false(vrc_obb_triangle_contact(&box, &ground, NULL));
}

static void a_spike_a_segment_and_a_point_touch_at_their_tip(void **state)
{
    (void)state;
    const vrc_obb box = {.half_size = {1, 1, 1}};
    const vrc_vec3 tip = {0.875f, 0.25f, 0}, left = {5, 0, 1}, right = {5, 0, -1};
    const vrc_triangle shapes[] = {{tip, left, right}, {left, tip, left}, {tip, tip, tip}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        vrc_contact contact;
        assert_true(vrc_obb_triangle_contact(&box, &shapes[i], &contact));
        assert_near(contact.depth, 0.125, 1e-7);
        assert_vec3_near(contact.normal, -1, 0, 0, 0);
        assert_vec3_near(contact.position, tip.x, tip.y, tip.z, 1e-7);
        assert_near(vrc_vec3_length(contact.face_normal), 1, 1e-6);
    }
}

/* How far a point is outside a box along the box's worst axis. */
static double outside(const vrc_obb *box, vrc_vec3 point)
{
    const vrc_vec3 p =
        vrc_quat_rotate(vrc_quat_inverse(box->rotation), vrc_vec3_subtract(point, box->center));
    return d3_max_abs(d3(p.x / box->half_size.x, p.y / box->half_size.y, p.z / box->half_size.z)) - 1;
}

/* The least distance to the box's twelve triangles, or zero for a triangle inside. */
static double distance(const vrc_obb *box, const vrc_triangle *triangle)
{
    if (outside(box, triangle->a) <= 0) return 0;
    const vrc_mat4 transform = vrc_mat4_compose(box->center, box->rotation, box->half_size);
    const dtriangle other = reference_triangle(NULL, triangle);
    double least = INFINITY;
    soup cube = {0};
    soup_add_box(&cube, (vrc_vec3){-1, -1, -1}, (vrc_vec3){1, 1, 1});
    for (uint32_t i = 0; i < cube.count; i++) {
        const dtriangle face = reference_triangle(&transform, &cube.triangles[i]);
        least = fmin(least, reference_triangle_to_triangle(&face, &other));
    }
    soup_free(&cube);
    return least;
}

static double distance_after(vrc_obb box, vrc_vec3 direction, float length, const vrc_triangle *triangle)
{
    box.center = vrc_vec3_add(box.center, vrc_vec3_scale(direction, length));
    return distance(&box, triangle);
}

static void check_contact(rng *r, const vrc_obb *box, const vrc_triangle *triangle,
                          const vrc_contact *contact)
{
    const dtriangle face = reference_triangle(NULL, triangle);
    assert_near(reference_point_to_triangle(d3_from(contact->position), &face), 0, 1e-6);
    assert_between(outside(box, contact->position), -1, 1e-5);
    assert_near(distance_after(*box, contact->normal, contact->depth + 0.001f, triangle), 0.001, 1e-5);
    assert_near(distance_after(*box, random_direction(r), contact->depth * 0.999f, triangle), 0, 1e-6);
}

static void random_pairs_match_the_faces_of_the_box(void **state)
{
    (void)state;
    rng r = {3};
    int found = 0;
    for (int i = 0; i < 2000; i++) {
        vrc_obb box = {.center = random_point(&r, 1)};
        box.half_size = vrc_vec3_add(random_point(&r, 0.4f), (vrc_vec3){0.5f, 0.5f, 0.5f});
        box.rotation = vrc_quat_from_axis_angle(random_direction(&r), (float)i);
        vrc_triangle triangle = {.a = random_point(&r, 2)};
        triangle.b = random_point(&r, 2);
        triangle.c = i % 8 ? random_point(&r, 2) : triangle.b;

        vrc_contact contact;
        const bool expected = distance(&box, &triangle) < 1e-9;
        assert_int_equal(vrc_obb_triangle_contact(&box, &triangle, NULL), expected);
        assert_int_equal(vrc_obb_triangle_contact(&box, &triangle, &contact), expected);
        if (expected) check_contact(&r, &box, &triangle, &contact);
        found += expected;
    }
    assert_between(found, 400, 1600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_in_a_floor_separates_by_the_smaller_depth),
        cmocka_unit_test(a_spike_a_segment_and_a_point_touch_at_their_tip),
        cmocka_unit_test(random_pairs_match_the_faces_of_the_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

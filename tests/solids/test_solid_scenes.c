/* Filters, lists and mesh pairs on solids, in cases with known answers. */
#include "scene/filter.h"
#include "solid_kinds.h"

#define ORIGIN v3(0, 0, 0)

static const vrc_filter leaving = {.flags = VRC_FILTER_IGNORE_LEAVING},
                        fronts = {.flags = VRC_FILTER_FRONT_FACES};

static bool reject(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)user, (void)instance, (void)triangle;
    return false;
}

static void a_shape_inside_has_one_contact_unless_it_is_filtered(void **state)
{
    (void)state;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        vrc_scene *scene = empty_scene();
        place_solid(scene, kind, ORIGIN, 2);
        const vrc_sphere sphere = {{0, 1.5f, 0}, 0.25f};
        vrc_contact contacts[2];
        assert_int_equal(vrc_scene_sphere_contacts(scene, &sphere, NULL, contacts, 2, NULL), 1);
        assert_near(contacts[0].depth, 0.75, 0);
        assert_vec3_near(contacts[0].position, 0, 2, 0, 0);
        assert_vec3_near(contacts[0].normal, 0, 1, 0, 0);
        assert_vec3_near(contacts[0].face_normal, 0, 1, 0, 0);
        assert_true(vrc_scene_sweep_sphere(scene, &sphere, v3(0, 9, 0), NULL, NULL));
        assert_false(vrc_scene_sweep_sphere(scene, &sphere, v3(0, 9, 0), &leaving, NULL));
        assert_true(vrc_scene_sweep_sphere(scene, &sphere, v3(0, -0.1f, 0), &leaving, NULL));

        const vrc_filter filters[] = {fronts, {.accept = reject}};
        for (const vrc_filter *filter = filters; filter < filters + COUNT_OF(filters); filter++) {
            assert_false(vrc_scene_overlaps_sphere(scene, &sphere, filter));
            assert_false(vrc_scene_overlaps_obb(scene, &(vrc_obb){.half_size = {1, 1, 1}}, filter));
            assert_false(vrc_scene_sweep_sphere(scene, &sphere, v3(0, 9, 0), filter, NULL));
            assert_false(vrc_scene_closest_point(scene, sphere.center, 9, filter, NULL));
            assert_false(vrc_scene_blocks_ray(scene, &(vrc_ray){sphere.center, 0, {1, 0, 0}, 9}, filter));
        }
        vrc_scene_destroy(scene);
    }
}

static void a_centre_on_the_surface_is_led_outwards(void **state)
{
    (void)state;
    const vrc_vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        vrc_scene *scene = empty_scene();
        place_solid(scene, kind, ORIGIN, 1);
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            vrc_contact contact;
            assert_true(
                vrc_scene_sphere_contacts(scene, &(vrc_sphere){sides[i], 0.25f}, NULL, &contact, 1, NULL));
            assert_near(contact.depth, 0.25, 0);
            assert_vec3_near(contact.normal, sides[i].x, sides[i].y, sides[i].z, 0);
        }
        vrc_scene_destroy(scene);
    }
}

static void a_buried_surface_is_no_exit(void **state)
{
    (void)state;
    for (int overlap = 0; overlap <= 1; overlap++) {
        soup s = {0};
        soup_add_box(&s, v3(-9, -9, -9), v3((float)overlap, 2, 9));
        soup_add_box(&s, v3(0, -8, -8), v3(9, 2, 8));
        vrc_scene *scene = empty_scene();
        place_mesh(scene, solid_of_soup(&s, VRC_KERNEL_BEST), ORIGIN, 1);
        vrc_contact contact;
        assert_true(
            vrc_scene_sphere_contacts(scene, &(vrc_sphere){{-0.2f, 0, 0}, 0.5f}, NULL, &contact, 1, NULL));
        assert_near(contact.depth, 2.5, 0);
        assert_vec3_near(contact.normal, 0, 1, 0, 0);
        vrc_scene_destroy(scene);
    }
}

static void a_shape_that_leaves_one_piece_hits_the_next(void **state)
{
    (void)state;
    soup s = {0};
    soup_add_box(&s, v3(-1, -1, -1), v3(1, 1, 1));
    soup_add_box(&s, v3(4, -1, -1), v3(5, 1, 1));
    vrc_scene *scene = empty_scene();
    place_mesh(scene, solid_of_soup(&s, VRC_KERNEL_BEST), ORIGIN, 1);
    vrc_hit hit;
    assert_true(
        vrc_scene_sweep_sphere(scene, &(vrc_sphere){{0.5f, 0, 0}, 0.25f}, v3(13, 0, 0), &leaving, &hit));
    assert_near(hit.t, 0.25, 0);
    vrc_scene_destroy(scene);
}

static void a_shape_slides_over_the_seams_of_flush_solids(void **state)
{
    (void)state;
    for (int support = CAPSULE; support < KIND_COUNT; support++) {
        for (int next = 0; next < KIND_COUNT; next++) {
            vrc_scene *scene = empty_scene();
            place_solid(scene, support, ORIGIN, 1);
            place_solid(scene, next, v3(0, 0, 2), 1);
            const vrc_sphere sphere = {{0, 1.2999f, 0}, 0.3f};
            assert_false(vrc_scene_sweep_sphere(scene, &sphere, v3(0, 0, 5), &leaving, NULL));
            place_solid(scene, next, v3(0, 0.1f, 4), 1);
            assert_true(vrc_scene_sweep_sphere(scene, &sphere, v3(0, 0, 5), &leaving, NULL));
            vrc_scene_destroy(scene);
        }
    }
}

static void a_round_instance_is_listed_by_its_whole_bounds(void **state)
{
    (void)state;
    vrc_scene *scene = empty_scene();
    place_solid(scene, CAPSULE, v3(5, 0, 0), 2);
    vrc_scene_triangle found;
    assert_int_equal(
        vrc_scene_triangles_in_box(scene, &(vrc_aabb){{7, 2, 4}, {8, 8, 8}}, NULL, &found, 1, NULL), 1);
    assert_vec3_near(found.corners.a, 5, 0, -2, 0);
    assert_vec3_near(found.corners.b, 5, 0, 2, 0);
    assert_int_equal(
        vrc_scene_triangles_in_box(scene, &(vrc_aabb){{7.1f, 0, 0}, {8, 8, 8}}, NULL, &found, 1, NULL), 0);
    vrc_scene_destroy(scene);
}

static void an_instance_inside_a_solid_is_one_pair(void **state)
{
    (void)state;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        vrc_scene *scene = empty_scene();
        soup s = {0};
        soup_add_box(&s, v3(-9, -9, -9), v3(9, 9, 9));
        const vrc_instance hollow = soup_place(&s, scene, NULL), solid = place_solid(scene, kind, ORIGIN, 2);
        assert_false(vrc_scene_instances_intersect(scene, solid, hollow, NULL));

        soup_add(&s, v3(5, 0, 0), v3(6, 0, 0), v3(5, 1, 0));
        soup_add(&s, v3(0, 0, 0), v3(1, 0, 0), v3(0, 1, 0));
        const vrc_instance pieces = soup_place(&s, scene, NULL);
        vrc_triangle_pair pairs[2];
        assert_int_equal(vrc_scene_intersecting_triangles(scene, pieces, solid, NULL, pairs, 2, NULL), 1);
        assert_int_equal(pairs[0].a, 1);
        assert_int_equal(vrc_scene_intersecting_triangles(scene, solid, pieces, NULL, pairs, 2, NULL), 1);
        assert_int_equal(pairs[0].b, 1);
        assert_false(vrc_scene_instances_intersect(scene, solid, pieces, &(vrc_filter){.accept = reject}));
        for (int inner = 0; inner < KIND_COUNT; inner++) {
            assert_true(
                vrc_scene_instances_intersect(scene, solid, place_solid(scene, inner, ORIGIN, 0.2f), NULL));
            assert_false(vrc_scene_instances_intersect(
                scene, solid, place_solid(scene, inner, v3(2.3f, 0, 0), 0.2f), NULL));
        }
        vrc_scene_destroy(scene);
    }
}

static void a_one_way_instance_is_met_only_from_the_front_or_outside(void **state)
{
    (void)state;
    const vrc_filter one_way = {.flags = VRC_FILTER_ONE_WAY};
    for (int kind = 0; kind <= KIND_COUNT; kind++) {
        vrc_scene *scene = empty_scene();
        soup s = {0};
        if (kind == KIND_COUNT) soup_add_tiles(&s, v3(-1, 1, -1), v3(0, 0, 2), v3(2, 0, 0), 1, 1);
        const vrc_instance instance =
            s.count ? soup_place(&s, scene, NULL) : place_solid(scene, kind, ORIGIN, 1);
        for (uint64_t flags = 0; flags <= VRC_INSTANCE_ONE_WAY; flags += VRC_INSTANCE_ONE_WAY) {
            assert_ok(vrc_scene_set_flags(scene, instance, flags));
            for (int is_above = 0; is_above <= 1; is_above++) {
                const vrc_sphere sphere = {{0, is_above ? 1.49f : 0.6f, 0}, 0.5f};
                const vrc_ray ray = {sphere.center, 0, {0, is_above ? -1 : 1, 0}, 9};
                const bool is_met = is_above || !flags;
                vrc_hit hit;
                assert_int_equal(vrc_scene_overlaps_sphere(scene, &sphere, &one_way), is_met);
                assert_int_equal(
                    vrc_scene_overlaps_obb(scene, &(vrc_obb){.center = sphere.center, .half_size.y = 0.5f},
                                           &one_way),
                    is_met);
                assert_int_equal(vrc_scene_sweep_sphere(scene, &sphere, ray.direction, &one_way, &hit),
                                 is_met);
                assert_int_equal(vrc_scene_cast_ray(scene, &ray, &one_way, &hit), is_met);
                assert_int_equal(vrc_scene_cast_rays(scene, &ray, 1, &one_way, &hit), is_met);
            }
        }
        const vrc_sphere partly_through = {{0, 1.2f, 0}, 0.5f};
        assert_int_equal(vrc_scene_sweep_sphere(scene, &partly_through, ORIGIN, &one_way, NULL),
                         kind < KIND_COUNT);
        vrc_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_inside_has_one_contact_unless_it_is_filtered),
        cmocka_unit_test(a_centre_on_the_surface_is_led_outwards),
        cmocka_unit_test(a_buried_surface_is_no_exit),
        cmocka_unit_test(a_shape_that_leaves_one_piece_hits_the_next),
        cmocka_unit_test(a_shape_slides_over_the_seams_of_flush_solids),
        cmocka_unit_test(a_round_instance_is_listed_by_its_whole_bounds),
        cmocka_unit_test(an_instance_inside_a_solid_is_one_pair),
        cmocka_unit_test(a_one_way_instance_is_met_only_from_the_front_or_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Contacts with a solid as a whole: through its holes, out of a convex solid, and where two surfaces cross.
 */
#include "solid_kinds.h"

#include <math.h>
#include <vrcollide/convex.h>

#define ORIGIN v3(0, 0, 0)

/* Adds the cube from -1 to 1 without its top, and without its bottom if it is a tube. */
static void add_open_cube(soup *s, bool is_tube)
{
    soup cube = {0};
    soup_add_box(&cube, v3(-1, -1, -1), v3(1, 1, 1));
    for (uint32_t i = 0; i < cube.count; i++) {
        const vrc_triangle t = cube.triangles[i];
        const float height = t.a.y + t.b.y + t.c.y;
        if (height != 3 && !(is_tube && height == -3)) soup_add(s, t.a, t.b, t.c);
    }
    soup_free(&cube);
}

/* With one flat hole, the inside ends at the plane of the hole. A second piece takes the AABB beyond it. */
static void a_shape_overlaps_through_a_hole_with_its_centre_outside(void **state)
{
    (void)state;
    soup s = {0};
    add_open_cube(&s, false);
    soup_add_box(&s, v3(8, 8, 8), v3(9, 9, 9));
    vrc_mesh *mesh = solid_of_soup(&s, VRC_KERNEL_BEST);
    rng r = {1};
    for (int i = 0; i < 200; i++) {
        const vrc_quat turn = vrc_quat_from_axis_angle(random_point(&r, 1), 0.03f * (float)i);
        const vrc_mat4 pose = vrc_mat4_compose(v3(5, 6, 7), turn, v3(i % 2 ? 1 : -1.5f, 1, 1));
        vrc_scene *scene = empty_scene();
        vrc_instance solid;
        assert_ok(vrc_scene_add(scene, mesh, &pose, &solid));
        const float depth = (i % 4 < 2 ? 1.0f : -1.0f) * random_between(&r, 0.002f, 0.15f);
        const vrc_vec3 across = random_point(&r, 0.6f);
        const vrc_vec3 up = vrc_mat4_transform_direction(&pose, v3(0, 1, 0));
        const vrc_vec3 lowest = vrc_mat4_transform_point(&pose, v3(across.x, 1 - depth, across.z));
        const vrc_vec3 above = v3_add(lowest, v3_scale(up, 0.2f)), far = v3_add(lowest, v3_scale(up, 5));
        const vrc_sphere sphere = {above, 0.2f};
        const vrc_capsule capsule = {far, above, 0.2f};
        const vrc_obb box = {v3_add(lowest, v3_scale(up, 2)), {0.1f, 2, 0.1f}, turn};
        const vrc_vec3 points[3] = {far, lowest, v3_add(far, v3(0.5f, 0.5f, 0.5f))};
        const vrc_convex hull = {points, 3, 0};
        const bool overlaps = depth > 0;
        vrc_contact contacts[5];
        assert_int_equal(vrc_scene_sphere_contacts(scene, &sphere, NULL, &contacts[0], 2, NULL), overlaps);
        assert_int_equal(vrc_scene_capsule_contacts(scene, &capsule, NULL, &contacts[1], 2, NULL), overlaps);
        assert_int_equal(vrc_scene_obb_contacts(scene, &box, NULL, &contacts[2], 2, NULL), overlaps);
        assert_int_equal(vrc_scene_convex_contacts(scene, &hull, NULL, NULL, &contacts[3], 2, NULL),
                         overlaps);
        for (int k = 0; overlaps && k < 4; k++) {
            assert_near(contacts[k].depth, depth, 1e-4);
            assert_vec3_near(contacts[k].normal, up.x, up.y, up.z, 1e-4);
        }
        vrc_hit hit;
        assert_int_equal(vrc_scene_overlaps_sphere(scene, &sphere, NULL), overlaps);
        assert_int_equal(vrc_scene_overlaps_obb(scene, &box, NULL), overlaps);
        assert_int_equal(vrc_scene_overlaps_convex(scene, &hull, NULL, NULL), overlaps);
        assert_int_equal(vrc_scene_sweep_capsule(scene, &capsule, up, NULL, &hit), overlaps);
        assert_int_equal(vrc_scene_sweep_obb(scene, &box, up, NULL, &hit), overlaps);
        const vrc_capsule higher = {v3_add(far, up), v3_add(above, up), 0.2f};
        vrc_instance touched;
        assert_int_equal(vrc_scene_instances_touching(scene, &higher, v3_negate(up), NULL, &touched, 1, NULL),
                         overlaps);
        vrc_mesh *pieces[2];
        assert_ok(vrc_mesh_create_capsule(&capsule, NULL, &pieces[0], NULL));
        const vrc_mesh_desc triangle = {
            .struct_size = sizeof triangle, .vertex_count = 3, .triangle_count = 1, .positions = points};
        assert_ok(vrc_mesh_create(&triangle, &pieces[1], NULL));
        for (int k = 0; k < 2; k++)
            assert_int_equal(
                vrc_scene_instances_intersect(scene, solid, place_mesh(scene, pieces[k], ORIGIN, 1), NULL),
                overlaps);
        vrc_scene_destroy(scene);
    }
    vrc_mesh_destroy(mesh);
}

static void a_long_capsule_through_a_tube_overlaps_it(void **state)
{
    (void)state;
    soup s = {0};
    add_open_cube(&s, true);
    vrc_scene *scene = empty_scene();
    place_mesh(scene, solid_of_soup(&s, VRC_KERNEL_BEST), ORIGIN, 1);
    assert_true(vrc_scene_overlaps_capsule(scene, &(vrc_capsule){{0.3f, -9, 0}, {0.3f, 90, 0}, 0.1f}, NULL));
    assert_false(vrc_scene_overlaps_capsule(scene, &(vrc_capsule){{0, 0.95f, 0}, {0, 90, 0}, 0.01f}, NULL));
    vrc_scene_destroy(scene);
}

/* A post on the diagonal of a face leaves each triangle sooner sideways than upwards. */
static void the_deepest_contact_leads_out_of_a_convex_solid(void **state)
{
    (void)state;
    for (int kind = BOX; kind <= HULL; kind++) {
        vrc_scene *scene = empty_scene();
        place_solid(scene, kind, ORIGIN, 2);
        const vrc_obb post = {.center = {0, 2.5f, 0}, .half_size = {0.0625f, 1, 0.0625f}};
        const vrc_vec3 ends[2] = {{0, 1.5f, 0}, {0, 3.5f, 0}};
        const vrc_convex rod = {ends, 2, 0};
        vrc_contact contacts[3][4];
        vrc_hit hits[2];
        assert_int_equal(vrc_scene_obb_contacts(scene, &post, NULL, contacts[0], 4, NULL), 2);
        assert_int_equal(vrc_scene_convex_contacts(scene, &rod, NULL, NULL, contacts[1], 4, NULL), 2);
        assert_true(vrc_scene_sweep_obb(scene, &post, v3(1, 0, 0), NULL, &hits[0]));
        assert_true(vrc_scene_sweep_convex(scene, &rod, NULL, v3(1, 0, 0), NULL, &hits[1]));
        for (int i = 0; i < 2; i++) {
            assert_near(contacts[i][0].depth, 0.5, 1e-6);
            assert_vec3_near(contacts[i][0].normal, 0, 1, 0, 1e-6);
            assert_vec3_near(hits[i].normal, 0, 1, 0, 1e-6);
        }
        /* This axis goes in by the top and out by the side, and its centre is beyond the side. */
        const vrc_capsule slanted = {{1, 2.5f, 0}, {5, -1.5f, 0}, 0.25f};
        assert_true(vrc_scene_capsule_contacts(scene, &slanted, NULL, contacts[2], 4, NULL));
        assert_true(vrc_scene_sweep_capsule(scene, &slanted, ORIGIN, NULL, &hits[0]));
        assert_near(contacts[2][0].depth, 0.25 + 0.5 * sqrt(0.5), 1e-6);
        assert_vec3_near(contacts[2][0].normal, sqrt(0.5), sqrt(0.5), 0, 1e-6);
        assert_vec3_near(hits[0].normal, sqrt(0.5), sqrt(0.5), 0, 1e-6);
        vrc_scene_destroy(scene);
    }
}

static void a_box_that_lands_flush_with_a_side_hits_the_top(void **state)
{
    (void)state;
    for (int kind = BOX; kind < KIND_COUNT; kind++)
        for (int side = -1; side <= 1; side += 2) {
            vrc_scene *scene = empty_scene();
            place_solid(scene, kind, ORIGIN, 1);
            const vrc_obb box = {.center = {0.25f * (float)side, 1.75f, 0},
                                 .half_size = {0.25f, 0.25f, 0.25f}};
            vrc_hit hit;
            assert_true(vrc_scene_sweep_obb(scene, &box, v3((float)side, -1, 0), NULL, &hit));
            assert_near(hit.t, 0.5, 1e-6);
            assert_vec3_near(hit.normal, 0, 1, 0, 1e-6);
            vrc_scene_destroy(scene);
        }
}

static void crossing_instances_give_a_point_on_both_surfaces(void **state)
{
    (void)state;
    const vrc_vec3 places[] = {{1, 0, 0}, {0.9f, 0.3f, 0.2f}, {0, 1.3f, 0}, {0, 0.75f, 0.5f}};
    for (int pair = 0; pair < KIND_COUNT * KIND_COUNT; pair++)
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            vrc_scene *scene = empty_scene();
            const vrc_instance a = place_solid(scene, pair / KIND_COUNT, ORIGIN, 1);
            const vrc_instance b = place_solid(scene, pair % KIND_COUNT, places[i], 0.5f);
            float distance;
            vrc_vec3 on_a, on_b;
            assert_true(vrc_scene_instances_distance(scene, a, b, 1, NULL, &distance, &on_a, &on_b));
            assert_near(distance, 0, 0);
            assert_vec3_near(on_a, on_b.x, on_b.y, on_b.z, 0);
            assert_near(vrc_mesh_signed_distance(vrc_scene_mesh(scene, a), on_a, 1), 0, 1e-6);
            const vrc_vec3 local = v3_scale(v3_sub(on_b, places[i]), 2);
            assert_near(vrc_mesh_signed_distance(vrc_scene_mesh(scene, b), local, 1), 0, 1e-6);
            vrc_scene_destroy(scene);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_overlaps_through_a_hole_with_its_centre_outside),
        cmocka_unit_test(a_long_capsule_through_a_tube_overlaps_it),
        cmocka_unit_test(the_deepest_contact_leads_out_of_a_convex_solid),
        cmocka_unit_test(a_box_that_lands_flush_with_a_side_hits_the_top),
        cmocka_unit_test(crossing_instances_give_a_point_on_both_surfaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Convex queries and the distance between instances, against spheres, capsules and meshes with an inside. */
#include "convex_shapes.h"

#include <vrcollide/solid.h>

enum { SPHERE, CAPSULE, BOX, HULL, KIND_COUNT };

/* Each reaches `size` along x from its position. */
static vrc_instance add_solid(vrc_scene *scene, int kind, float size, vrc_vec3 position)
{
    vrc_mesh *mesh;
    vrc_vec3 corners[8];
    box_corners(v3(1, 2, 2), corners);
    assert_ok(kind == SPHERE ? vrc_mesh_create_sphere(&(vrc_sphere){.radius = 1}, NULL, &mesh, NULL)
              : kind == CAPSULE
                  ? vrc_mesh_create_capsule(&(vrc_capsule){{0, -1, 0}, {0, 1, 0}, 1}, NULL, &mesh, NULL)
              : kind == BOX ? vrc_mesh_create_box(&(vrc_obb){.half_size = {1, 2, 2}}, NULL, &mesh, NULL)
                            : vrc_mesh_create_hull(corners, 8, NULL, &mesh, NULL));
    const vrc_mat4 transform = vrc_mat4_compose(position, vrc_quat_identity(), v3(-size, size, size));
    vrc_instance instance;
    assert_ok(vrc_scene_add(scene, mesh, &transform, &instance));
    vrc_mesh_destroy(mesh);
    return instance;
}

static void a_box_hits_and_leaves_each_kind(void **state)
{
    (void)state;
    const vrc_filter sliding = {.struct_size = sizeof sliding, .flags = VRC_FILTER_IGNORE_LEAVING};
    const vrc_filter front = {.struct_size = sizeof front, .flags = VRC_FILTER_FRONT_FACES};
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        vrc_scene *scene = new_scene(VRC_KERNEL_BEST);
        add_solid(scene, kind, 2, v3(0, 0, 0));
        vrc_obb box = {.center = {6.25f, 0, 0}, .half_size = {0.25f, 0.5f, 0.5f}};
        vrc_hit hit;
        assert_true(vrc_scene_sweep_obb(scene, &box, v3(-16, 0, 0), &front, &hit) && !hit.back_face);
        assert_near(hit.t, 0.25, 1e-7);
        assert_near(hit.position.x, 2, 1e-6);
        assert_vec3_near(hit.normal, 1, 0, 0, 1e-6);

        box.center.x = 2.25f;
        assert_false(vrc_scene_sweep_obb(scene, &box, v3(0, 9, 3), &sliding, NULL));
        assert_true(vrc_scene_sweep_obb(scene, &box, v3(-0.01f, 9, 3), &sliding, &hit) && hit.t == 0);

        box.center.x = 1;
        assert_true(vrc_scene_sweep_obb(scene, &box, v3(9, 0, 0), NULL, &hit) && hit.t == 0);
        assert_vec3_near(hit.normal, 1, 0, 0, 1e-6);
        assert_false(vrc_scene_sweep_obb(scene, &box, v3(9, 0, 0), &sliding, NULL));
        assert_true(vrc_scene_sweep_obb(scene, &box, v3(-9, 0, 0), &sliding, &hit) && hit.t == 0);
        assert_false(vrc_scene_sweep_obb(scene, &box, v3(-9, 0, 0), &front, NULL));

        vrc_vec3 corners[8];
        box_corners(box.half_size, corners);
        const vrc_mat4 transform = vrc_mat4_translation(box.center);
        const vrc_convex convex = {corners, 8, 0.125f};
        vrc_contact contacts[2];
        assert_true(vrc_scene_overlaps_convex(scene, &convex, &transform, NULL));
        assert_int_equal(vrc_scene_convex_contacts(scene, &convex, &transform, NULL, contacts, 2, NULL), 1);
        assert_near(contacts[0].depth, 1.375, 1e-6);
        assert_near(contacts[0].position.x, 2, 1e-6);
        assert_vec3_near(contacts[0].normal, 1, 0, 0, 1e-6);
        vrc_scene_destroy(scene);
    }
}

static void two_points_with_a_radius_are_a_capsule(void **state)
{
    (void)state;
    rng r = {1};
    vrc_scene *scene = new_scene(VRC_KERNEL_BEST);
    for (int i = 0; i < 24; i++) {
        const float size = random_between(&r, 0.2f, 1);
        add_solid(scene, i % KIND_COUNT, size, random_point(&r, 5));
    }
    size_t hit_count = 0;
    for (size_t trial = 0; trial < trial_count(5000); trial++) {
        name_case(settings, trial);
        vrc_vec3 points[2] = {random_point(&r, 6)};
        points[1] = v3_add(points[0], random_point(&r, 0.7f));
        const vrc_convex convex = {points, 2, random_between(&r, 0, 0.5f)};
        const vrc_capsule capsule = {points[0], points[1], convex.radius};
        const vrc_vec3 motion = random_point(&r, 6);
        const vrc_filter filter = {.struct_size = sizeof filter,
                                   .flags = trial % 2 ? VRC_FILTER_FRONT_FACES : 0};
        size_t total, expected_total;
        vrc_scene_convex_contacts(scene, &convex, NULL, &filter, NULL, 0, &total);
        vrc_scene_capsule_contacts(scene, &capsule, &filter, NULL, 0, &expected_total);
        vrc_hit hit = {.t = 1}, expected = hit;
        assert_holds(total == expected_total &&
                     vrc_scene_sweep_convex(scene, &convex, NULL, motion, &filter, &hit) ==
                         vrc_scene_sweep_capsule(scene, &capsule, motion, &filter, &expected));
        assert_at_most(fabsf(hit.t - expected.t), 1e-6);
        if (hit.t == 0 || hit.t == 1) continue;
        hit_count++;
        assert_at_most(v3_length(v3_sub(hit.normal, expected.normal)) +
                           v3_length(v3_sub(hit.position, expected.position)),
                       1e-4);
    }
    assert_holds(hit_count > trial_count(5000) / 8);
    vrc_scene_destroy(scene);
}

static void distances_are_between_surfaces(void **state)
{
    (void)state;
    /* The small solid is apart from the large one, crosses its surface, or is inside it. */
    static const float positions[] = {7, 4.25f, 3.25f}, distances[] = {2.5f, 0, 0.25f};
    for (int i = 0; i < 3 * KIND_COUNT * KIND_COUNT; i++) {
        const int large = i / 3 % KIND_COUNT, small = i / 3 / KIND_COUNT, place = i % 3;
        /* Inside a round solid, the corners of the others are closer to its surface. */
        if (place == 2 && large < BOX && small > large) continue;
        name_case(settings, (size_t)i);
        vrc_scene *scene = new_scene(VRC_KERNEL_BEST);
        const vrc_instance a = add_solid(scene, large, 4, v3(0, 0, 0)),
                           b = add_solid(scene, small, 0.5f, v3(positions[place], 0, 0));
        float distance;
        vrc_vec3 on_a, on_b;
        assert_holds(vrc_scene_instances_distance(scene, a, b, 3, NULL, &distance, &on_a, &on_b));
        assert_at_most(fabsf(distance - distances[place]) + fabsf(v3_length(v3_sub(on_a, on_b)) - distance),
                       1e-6);
        if (place != 1) assert_at_most(fabsf(on_a.x - 4), 1e-6);
        vrc_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_hits_and_leaves_each_kind),
        cmocka_unit_test(two_points_with_a_radius_are_a_capsule),
        cmocka_unit_test(distances_are_between_surfaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

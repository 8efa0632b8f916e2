/* Queries whose answers are known. */
#include "math/vec3.h"
#include "scene_fixture.h"

static const vrc_filter leaving = {sizeof leaving, .flags = VRC_FILTER_IGNORE_LEAVING};
static const vrc_filter front_faces = {sizeof front_faces, .flags = VRC_FILTER_FRONT_FACES};

/* Makes a scene of the triangles alone, and empties the list. */
static vrc_scene *scene_of(soup *s, vrc_kernel kernel, vrc_vec3 scale)
{
    const vrc_mat4 transform = vrc_mat4_scaling(scale);
    vrc_scene *scene = create_scene(kernel, NULL);
    soup_place_on_kernel(s, scene, &transform, kernel);
    return scene;
}

static vrc_scene *tiled_floor(vrc_kernel kernel)
{
    soup s = {0};
    soup_add_tiles(&s, v3(-5, 0, -5), v3(0, 0, 0.5f), v3(0.5f, 0, 0), 20, 20);
    return scene_of(&s, kernel, v3(1, 1, 1));
}

static void hit_a_scaled_ramp(vrc_kernel kernel)
{
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        const float sign = mirrored ? -1 : 1;
        soup s = {0};
        soup_add_quad(&s, v3(0, 0, -1), v3(0, 0, 1), v3(1, 1, 1), v3(1, 1, -1));
        vrc_scene *scene = scene_of(&s, kernel, v3(4 * sign, 2, 1));
        const vrc_vec3 start = v3(2 * sign, 5, 0);
        vrc_hit hit;
        assert_true(
            vrc_scene_cast_ray(scene, &(vrc_ray){start, 0, {0, -1, 0}, INFINITY}, &front_faces, &hit));
        assert_near(hit.t, 4, 1e-6);
        assert_vec3_near(hit.normal, -0.44721 * sign, 0.89443, 0, 1e-5);
        assert_false(
            vrc_scene_blocks_ray(scene, &(vrc_ray){{2 * sign, -5, 0}, 0, {0, 1, 0}, INFINITY}, &front_faces));

        assert_true(
            vrc_scene_sweep_sphere(scene, &(vrc_sphere){start, 0.5f}, v3(0, -10, 0), &front_faces, &hit));
        assert_near(10 * hit.t, 3.44098, 1e-5);
        assert_vec3_near(hit.normal, -0.44721 * sign, 0.89443, 0, 1e-5);
        assert_false(hit.back_face);
        vrc_scene_destroy(scene);
    }
}

static void pass_a_sliver(vrc_kernel kernel)
{
    soup s = {0};
    soup_add(&s, v3(0, 0, 0), v3(3, 0, 4), v3(3.00032f, 0, 3.99976f));
    vrc_scene *scene = scene_of(&s, kernel, v3(1, 1, 1));
    static const vrc_vec3 clear[] = {{-1.5f, 3, -2}, {4.5f, 3, 6}, {3.5f, 3, 0.5f}, {-0.5f, 3, 3.5f}};
    for (size_t i = 0; i < COUNT_OF(clear); i++)
        assert_false(vrc_scene_sweep_sphere(scene, &(vrc_sphere){clear[i], 0.5f}, v3(0, -6, 0), NULL, NULL));
    vrc_hit hit;
    assert_true(vrc_scene_sweep_sphere(scene, &(vrc_sphere){{1.5f, 3, 2}, 0.5f}, v3(0, -6, 0), NULL, &hit));
    assert_near(6 * hit.t, 2.5, 1e-5);
    vrc_scene_destroy(scene);
}

static void hit_a_parallel_edge(vrc_kernel kernel)
{
    soup s = {0};
    soup_add_quad(&s, v3(0, 0, 0), v3(3, 0, 0), v3(3, 3, 0), v3(0, 3, 0));
    vrc_scene *scene = scene_of(&s, kernel, v3(1, 1, 1));
    static const vrc_capsule capsules[] = {{{-2, 0.5f, 0}, {-2, 1.7f, 0}, 0.3f},
                                           {{-2, -1, 0}, {-2, 4, 0}, 0.3f}};
    for (size_t i = 0; i < COUNT_OF(capsules); i++) {
        vrc_hit hit;
        assert_true(vrc_scene_sweep_capsule(scene, &capsules[i], v3(4, 0, 0), NULL, &hit));
        assert_near(4 * hit.t, 1.7, 1e-6);
        assert_vec3_near(hit.normal, -1, 0, 0, 1e-6);
        assert_near(fabsf(hit.face_normal.z), 1, 1e-6);
    }
    vrc_scene_destroy(scene);
}

static void slide_on_a_floor(vrc_kernel kernel)
{
    vrc_scene *scene = tiled_floor(kernel);
    const vrc_capsule standing = {{-4, 0.25f, 0.1f}, {-4, 1.5f, 0.1f}, 0.25f},
                      lying = {standing.a, {-3, 0.25f, 1}, 0.25f};
    const vrc_capsule shapes[] = {standing, lying, {standing.a, standing.a, 0.25f}};
    for (const vrc_capsule *c = shapes; c < shapes + COUNT_OF(shapes); c++) {
        vrc_hit hit;
        assert_true(vrc_scene_overlaps_capsule(scene, c, NULL));
        assert_true(vrc_scene_sweep_capsule(scene, c, v3(0, 1, 0), NULL, &hit) && hit.t == 0);
        assert_vec3_near(hit.normal, 0, 1, 0, 1e-6);
        assert_false(vrc_scene_sweep_capsule(scene, c, v3(0, 1, 0), &leaving, NULL));
        assert_false(vrc_scene_sweep_capsule(scene, c, v3(0, 0, 0), &leaving, NULL));
        assert_false(vrc_scene_sweep_capsule(scene, c, v3(7, 1e-3f, 1), &leaving, NULL));
        assert_false(vrc_scene_sweep_capsule(scene, c, v3(7, 0, 1), &leaving, NULL));
        assert_true(vrc_scene_sweep_capsule(scene, c, v3(7, -0.01f, 1), &leaving, &hit) && hit.t == 0);
    }
    vrc_scene_destroy(scene);
}

static void start_inside_a_floor(vrc_kernel kernel)
{
    vrc_scene *scene = tiled_floor(kernel);
    const vrc_capsule through = {{0.1f, -0.1f, 0.3f}, {0.1f, 1, 0.3f}, 0.3f};
    vrc_hit hit;
    assert_true(vrc_scene_sweep_sphere(scene, &(vrc_sphere){through.a, 0.3f}, v3(1, 0, 0), NULL, &hit));
    assert_true(hit.t == 0 && hit.back_face);
    assert_vec3_near(hit.normal, 0, -1, 0, 1e-6);
    assert_true(vrc_scene_sweep_sphere(scene, &(vrc_sphere){{0.1f, 0, 0.3f}, 0.3f}, v3(1, 0, 0), NULL, &hit));
    assert_true(hit.t == 0 && fabsf(hit.normal.y) == 1);
    vrc_scene_destroy(scene);

    soup s = {0};
    soup_add(&s, v3(-9, 0, -9), v3(0, 0, 9), v3(9, 0, -9));
    scene = scene_of(&s, kernel, v3(1, 1, 1));
    vrc_contact contact;
    assert_true(vrc_scene_sweep_capsule(scene, &through, v3(1, 0, 0), NULL, &hit) && hit.t == 0);
    assert_vec3_near(hit.normal, 0, 1, 0, 1e-6);
    assert_int_equal(vrc_scene_capsule_contacts(scene, &through, NULL, &contact, 1, NULL), 1);
    assert_near(contact.depth, 0.4, 1e-6);
    const vrc_obb sunk = {{0, 0.4f, 0}, {1, 0.5f, 1}, {0, 0, 0, 0}};
    assert_int_equal(vrc_scene_obb_contacts(scene, &sunk, NULL, &contact, 1, NULL), 1);
    assert_near(contact.depth, 0.1, 1e-6);
    assert_vec3_near(contact.normal, 0, 1, 0, 1e-6);
    vrc_scene_destroy(scene);
}

static void count_touching(vrc_kernel kernel)
{
    vrc_scene *scene = tiled_floor(kernel);
    const vrc_vec3 above = v3(0.125f, 2, 0.25f);
    vrc_hit hit;
    assert_true(vrc_scene_overlaps_sphere(scene, &(vrc_sphere){above, 2}, NULL));
    assert_false(vrc_scene_overlaps_sphere(scene, &(vrc_sphere){above, 1.99999f}, NULL));
    assert_true(vrc_scene_overlaps_obb(scene, &(vrc_obb){above, {1, 2, 1}, {0, 0, 0, 1}}, NULL));
    assert_true(vrc_scene_closest_point(scene, above, 2, NULL, &hit) && hit.t == 2);
    assert_true(vrc_scene_closest_point(scene, hit.position, 0, NULL, &hit) && hit.t == 0);
    assert_true(vrc_scene_sweep_sphere(scene, &(vrc_sphere){above, 0.5f}, v3(0, -1.5f, 0), NULL, &hit) &&
                hit.t == 1);
    vrc_scene_destroy(scene);
}

static void stop_at_any_speed(vrc_kernel kernel)
{
    vrc_scene *scene = tiled_floor(kernel);
    static const float radii[] = {0, 1e-6f, 0.3f};
    for (int power = 1; power <= 17; power++)
        for (size_t i = 0; i < 2 * COUNT_OF(radii); i++) {
            const float speed = powf(10, (float)power), height = i % 2 ? speed / 2 : 2, radius = radii[i / 2];
            const vrc_capsule capsule = {{1, height, 1}, {1.5f, height, 1}, radius};
            vrc_hit hit;
            assert_true(vrc_scene_sweep_sphere(scene, &(vrc_sphere){capsule.a, radius}, v3(0, -speed, 0),
                                               NULL, &hit));
            assert_near((double)hit.t * speed, (double)height - radius, 1e-6 * height);
            assert_true(vrc_scene_sweep_capsule(scene, &capsule, v3(0, -speed, 0), NULL, &hit));
            assert_near((double)hit.t * speed, (double)height - radius, 1e-6 * height);
        }
    vrc_scene_destroy(scene);
}

/* In the mesh's own space such a direction is too long or too short for a float. */
static void take_every_length_of_direction(vrc_kernel kernel)
{
    for (int size = -20; size <= 20; size += 10) {
        const float half = ldexpf(1, size), scale = 1 / half;
        soup s = {0};
        soup_add_box(&s, v3(-half, -half, -half), v3(half, half, half));
        vrc_scene *scene = scene_of(&s, kernel, v3(scale, scale, scale));
        for (int power = -126; power <= 126; power++) {
            const vrc_ray ray = {{0, 0, 0}, 0, {ldexpf(0.7f, power), ldexpf(1, power), 0}, INFINITY};
            vrc_hit hit;
            name_case(settings, 0);
            name_floats("scale", &scale, sizeof scale);
            name_floats("ray", &ray, sizeof ray);
            assert_holds(vrc_scene_cast_ray(scene, &ray, NULL, &hit) && hit.t == ldexpf(1, -power));
        }
        vrc_scene_destroy(scene);
    }
}

static void stack_cubes(vrc_kernel kernel)
{
    vrc_mesh *cube = box_mesh(kernel, v3(-1, -1, -1), v3(1, 1, 1));
    vrc_scene *scene = create_scene(kernel, NULL);
    const vrc_mat4 on_top = vrc_mat4_translation(v3(0, 2, 0)),
                   shrunk = vrc_mat4_scaling(v3(0.1f, 0.1f, 0.1f));
    vrc_instance lower, upper, inner;
    assert_ok(vrc_scene_add(scene, cube, NULL, &lower));
    assert_ok(vrc_scene_add(scene, cube, &on_top, &upper));
    assert_false(vrc_scene_overlaps_sphere(scene, &(vrc_sphere){{0, 0, 0}, 0.9f}, NULL));
    vrc_hit hits[5];
    assert_int_equal(
        vrc_scene_cast_ray_all(scene, &(vrc_ray){{0, 5, 0}, 0, {0, -1, 0}, INFINITY}, NULL, hits, 5, NULL),
        4);
    assert_true(hits[1].t == 4 && hits[2].t == 4);
    assert_true(same_instance(hits[1].instance, lower) && same_instance(hits[2].instance, upper));

    assert_ok(vrc_scene_add(scene, cube, &shrunk, &inner));
    assert_true(vrc_scene_instances_intersect(scene, lower, upper, NULL));
    assert_false(vrc_scene_instances_intersect(scene, lower, inner, NULL));
    assert_false(vrc_scene_instances_intersect(scene, lower, lower, NULL));
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(cube);
}

static void hit_degenerate_triangles(vrc_kernel kernel)
{
    soup s = {0};
    soup_add(&s, v3(0, 0, 0), v3(0, 0, 0), v3(0, 0, 0));
    soup_add(&s, v3(2, 0, 0), v3(4, 0, 0), v3(3, 0, 0));
    vrc_scene *scene = scene_of(&s, kernel, v3(1, 1, 1));
    for (uint32_t i = 0; i < 2; i++) {
        const vrc_vec3 above = v3(3.5f * (float)i, 1, 0);
        vrc_hit hit;
        assert_true(vrc_scene_closest_point(scene, above, INFINITY, NULL, &hit) && hit.triangle == i &&
                    hit.t == 1);
        assert_true(vrc_scene_sweep_sphere(scene, &(vrc_sphere){above, 0.25f}, v3(0, -1, 0), NULL, &hit));
        assert_near(hit.t, 0.75, 1e-6);
        assert_vec3_near(hit.normal, 0, 1, 0, 1e-6);
        assert_true(vrc_scene_overlaps_obb(scene, &(vrc_obb){above, {0.1f, 1.1f, 0.1f}, {0, 0, 0, 0}}, NULL));
    }
    vrc_scene_destroy(scene);
}

static void frustum_culling_sorts_back_to_front(void **state)
{
    (void)state;
    static const vrc_vec3 places[] = {{0, 0, -10},  {0, 0, 10},   {3, 0, -30},
                                      {40, 0, -10}, {0, 0, -200}, {0, 1, -5}};
    vrc_scene *scene = create_scene(VRC_KERNEL_BEST, NULL);
    vrc_instance placed[COUNT_OF(places)], seen[COUNT_OF(places)];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        soup s = {0};
        soup_add_box(&s, places[i], v3_add(places[i], v3(1, 1, 1)));
        placed[i] = soup_place(&s, scene, NULL);
    }
    const vrc_mat4 projection = vrc_mat4_perspective(1, 1.5f, 0.1f, 100);
    const vrc_frustum frustum = vrc_frustum_from_matrix(&projection);
    assert_int_equal(
        vrc_scene_instances_back_to_front(scene, &frustum, v3(0, 0, 0), NULL, seen, COUNT_OF(seen), NULL), 3);
    assert_same_bits(seen, ((vrc_instance[]){placed[2], placed[0], placed[5]}), 3);
    vrc_scene_destroy(scene);
}

PROPERTY(a_scaled_or_mirrored_ramp_has_correct_normals, on_every_kernel(hit_a_scaled_ramp))
PROPERTY(a_sweep_past_a_sliver_misses, on_every_kernel(pass_a_sliver))
PROPERTY(a_capsule_hits_a_parallel_edge, on_every_kernel(hit_a_parallel_edge))
PROPERTY(a_resting_shape_may_slide_or_leave, on_every_kernel(slide_on_a_floor))
PROPERTY(an_initial_overlap_gives_a_separating_normal, on_every_kernel(start_inside_a_floor))
PROPERTY(touching_is_a_hit, on_every_kernel(count_touching))
PROPERTY(no_sweep_tunnels_at_any_speed, on_every_kernel(stop_at_any_speed))
PROPERTY(directions_of_every_length_hit, on_every_kernel(take_every_length_of_direction))
PROPERTY(meshes_are_surfaces_and_each_has_its_hit, on_every_kernel(stack_cubes))
PROPERTY(a_degenerate_triangle_is_a_segment_or_a_point, on_every_kernel(hit_degenerate_triangles))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frustum_culling_sorts_back_to_front),
        cmocka_unit_test(a_scaled_or_mirrored_ramp_has_correct_normals),
        cmocka_unit_test(a_sweep_past_a_sliver_misses),
        cmocka_unit_test(a_capsule_hits_a_parallel_edge),
        cmocka_unit_test(a_resting_shape_may_slide_or_leave),
        cmocka_unit_test(an_initial_overlap_gives_a_separating_normal),
        cmocka_unit_test(touching_is_a_hit),
        cmocka_unit_test(no_sweep_tunnels_at_any_speed),
        cmocka_unit_test(directions_of_every_length_hit),
        cmocka_unit_test(meshes_are_surfaces_and_each_has_its_hit),
        cmocka_unit_test(a_degenerate_triangle_is_a_segment_or_a_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

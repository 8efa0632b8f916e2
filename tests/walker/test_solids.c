/* Spheres, capsules and the insides of solids, against closed forms. */
#include "walker/machines.h"

#include <vrcollide/solid.h>

static vrc_mat4 placed_at(const walker_fixture *f, double x, double y)
{
    const affine move = translation(x, y, 0), whole = affine_then(&move, &f->to_world);
    return affine_round(&whole);
}

static vrc_instance place(walker_fixture *f, vrc_mesh *mesh)
{
    const vrc_mat4 transform = placed_at(f, 0, 0);
    vrc_instance instance;
    assert_ok(vrc_scene_add(f->scene, mesh, &transform, &instance));
    vrc_mesh_destroy(mesh);
    return instance;
}

static vrc_instance add_capsule(walker_fixture *f, vrc_vec3 a, vrc_vec3 b, float radius)
{
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_capsule(&(vrc_capsule){a, b, radius}, NULL, &mesh, NULL));
    return place(f, mesh);
}

static vrc_instance add_sphere(walker_fixture *f, vrc_vec3 center, float radius)
{
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_sphere(&(vrc_sphere){center, radius}, NULL, &mesh, NULL));
    return place(f, mesh);
}

static vrc_instance add_box(walker_fixture *f, vrc_vec3 center, vrc_vec3 half_size)
{
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_box(&(vrc_obb){.center = center, .half_size = half_size}, NULL, &mesh, NULL));
    return place(f, mesh);
}

static dvec3 lower_center(const walker_fixture *f) { return local_point(f, report(f)->capsule.a); }

static void it_walks_on_a_sphere_and_falls_off_its_side(void **state)
{
    walker_fixture *f = *state;
    const vrc_instance sphere = add_sphere(f, v3(0, 0, 0), 4);
    start(f, -2, 4, 0.5);
    assert_true(is_still(f));
    set_velocity(f, 2, 0);
    while (f->position.x < 2.5) {
        step(f);
        assert_ground(f, sphere);
        assert_near(d3_length(lower_center(f)), 4.3 + skin(f), 0.0007);
        const dvec3 normal = local_normal(f, report(f)->ground_normal);
        assert_near(d3_length(d3_sub(normal, d3_scale(lower_center(f), 1 / (4.3 + skin(f))))), 0, 0.05);
    }
    run(f, 2);
    assert_false(report(f)->grounded);
}

static void it_slides_round_a_pillar(void **state)
{
    walker_fixture *f = *state;
    add_capsule(f, v3(0, -1, 0), v3(0, 5, 0), 1);
    add_floor(f);
    start(f, -2, 0, 0.3);
    set_velocity(f, 2, 0);
    for (int i = 0; i < 4 / f->dt; i++) {
        step(f);
        assert_between(hypot(f->position.x, f->position.z), 1.3, 10);
    }
    assert_near(f->position.z, 1.3 + skin(f), 0.03);
    assert_near(f->max_position.y, skin(f), 0.001);
}

static void it_climbs_a_thin_log_but_not_a_thick_one(void **state)
{
    walker_fixture *f = *state;
    add_capsule(f, v3(0, 0.15f, -2), v3(0, 0.15f, 2), 0.15f);
    add_capsule(f, v3(3, 0.4f, -2), v3(3, 0.4f, 2), 0.4f);
    add_floor(f);
    start(f, -1, 0, 0);
    set_velocity(f, 2, 0);
    run(f, 3);
    assert_near(f->max_position.y, 0.3 + skin(f), 0.05);
    assert_near(f->position.x, 2.3 - skin(f), 0.002);
    assert_true(is_still(f));
}

static void a_sphere_carries_and_a_capsule_pushes(void **state)
{
    walker_fixture *f = *state;
    const vrc_instance sphere = add_sphere(f, v3(0, 5, 0), 1),
                       post = add_capsule(f, v3(0, 0, 0), v3(0, 2, 0), 0.5f);
    add_floor(f);
    for (int is_pushed = 0; is_pushed < 2; is_pushed++) {
        start(f, is_pushed, is_pushed ? 0 : 6, 0);
        double x = 0;
        while (x < 1) {
            x += 3 * f->dt;
            const vrc_mat4 transform = placed_at(f, x, is_pushed ? 0 : x);
            assert_ok(vrc_scene_move(f->scene, is_pushed ? post : sphere, &transform));
            step(f);
        }
        assert_near(hypot(f->position.x - x, f->position.z), is_pushed ? (0.8 + skin(f)) : 0, 0.003);
        assert_near(f->position.y, is_pushed ? skin(f) : (6 + skin(f)) + x, 0.003);
    }
}

static void it_leaves_a_solid_by_the_nearest_surface_that_has_room(void **state)
{
    walker_fixture *f = *state;
    add_box(f, v3(0, 5, 0), v3(5, 5, 5));
    add_sphere(f, v3(20, 1, 0), 4);
    soup_add_box(&f->pending, v3(-25, 0, -5), v3(-15, 10, 5));
    vrc_mesh_desc desc = soup_desc(&f->pending);
    desc.flags = VRC_MESH_SOLID;
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    place(f, mesh);
    f->pending.count = 0;
    add_floor(f);
    const dvec3 cases[][2] = {{{3, 0, 1}, {5.3, 0, 1}},
                              {{1, 7, 1}, {1, 10, 1}},
                              {{20, 0.1, -2}, {20, 0, -4.3}},
                              {{-21, 0, 2}, {-21, 0, 5.3}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start(f, cases[i][0].x, cases[i][0].y, cases[i][0].z);
        assert_near(d3_length(d3_sub(f->position, cases[i][1])), 0, 0.02);
        assert_true(report(f)->grounded && !report(f)->crushed);
        assert_false(vrc_walker_can_stand(f->walker, f->scene,
                                          world_point(f, d3(cases[i][0].x, 0, cases[i][0].z)), NULL, NULL));
    }
}

static void it_is_crushed_in_a_solid_that_fills_its_room(void **state)
{
    walker_fixture *f = *state;
    add_block(f, -2, 2, 0, 3);
    start(f, 0, 0, 0);
    const vrc_instance solid = add_box(f, v3(0, 1, 0), v3(3, 3, 3));
    set_velocity(f, 1, 0);
    run(f, 0.2);
    assert_true(report(f)->crushed);
    assert_near(f->position.x, 0, 0.001);
    assert_ok(vrc_scene_remove(f->scene, solid));
    step(f);
    assert_false(report(f)->crushed);
}

static void it_walks_all_round_a_planet(void **state)
{
    walker_fixture *f = *state;
    const vrc_instance planet = add_sphere(f, v3(0, 0, 0), 3);
    start(f, 0, 3, 0);
    double angle = 0;
    while (angle < 400 * DEGREES) {
        const dvec3 up = d3_unit_or(lower_center(f), d3(0, 1, 0));
        assert_ok(vrc_walker_set_up(f->walker, world_vector(f, up)));
        f->input.velocity = world_vector(f, d3(4 * up.y, -4 * up.x, 0));
        step(f);
        assert_ground(f, planet);
        assert_near(d3_length(lower_center(f)), 3.3 + skin(f), 0.0007);
        angle += asin(d3_length(d3_cross(up, lower_center(f))) / (3.3 + skin(f)));
        assert_between(f->time, 0, 6);
    }
    assert_near(f->time, angle * (3.3 + skin(f)) / 4, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(it_walks_on_a_sphere_and_falls_off_its_side),
        walker_test(it_slides_round_a_pillar),
        walker_test(it_climbs_a_thin_log_but_not_a_thick_one),
        walker_test(a_sphere_carries_and_a_capsule_pushes),
        walker_test(it_leaves_a_solid_by_the_nearest_surface_that_has_room),
        walker_test(it_is_crushed_in_a_solid_that_fills_its_room),
        walker_test(it_walks_all_round_a_planet),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}

/* Sweeps with VRC_FILTER_IGNORE_LEAVING that start at rest on a floor. */
#include "math/vec3.h"
#include "scene_fixture.h"

#define RADIUS 0.3f

static const vrc_filter leaving = {sizeof leaving, .flags = VRC_FILTER_IGNORE_LEAVING};

static void add_box(vrc_scene *scene, vrc_kernel kernel, vrc_vec3 min, vrc_vec3 max)
{
    vrc_mesh *mesh = box_mesh(kernel, min, max);
    assert_ok(vrc_scene_add(scene, mesh, NULL, NULL));
    vrc_mesh_destroy(mesh);
}

/* The tiles are boxes, so each seam also has two vertical faces. A kerb of 1 cm stands at x = 4. */
static vrc_scene *make_floor(vrc_kernel kernel)
{
    vrc_scene *scene = create_scene(kernel, NULL);
    for (int x = 0; x < 4; x++) add_box(scene, kernel, v3((float)x, -1, 0), v3((float)x + 1, 0, 1));
    add_box(scene, kernel, v3(4, -1, 0), v3(5, 0.01f, 1));
    return scene;
}

static void slide_from(const vrc_scene *scene, float x, float length, float depth)
{
    vrc_capsule capsule = {v3(x, 2, 0.5f), v3(x, 2 + length, 0.5f), RADIUS};
    vrc_hit hit;
    assert_true(vrc_scene_sweep_capsule(scene, &capsule, v3(0, -3, 0), &leaving, &hit));
    capsule.a.y -= 3 * hit.t + depth;
    capsule.b.y -= 3 * hit.t + depth;
    assert_false(vrc_scene_sweep_capsule(scene, &capsule, v3(2, 0, 0), &leaving, &hit));
    assert_false(vrc_scene_sweep_capsule(scene, &capsule, v3(2, 0.001f, 0), &leaving, NULL));
    assert_true(vrc_scene_sweep_capsule(scene, &capsule, v3(2, -0.01f, 0), &leaving, &hit));
    assert_near(hit.t, 0, 1e-3);

    const double above_kerb = capsule.a.y - 0.01;
    assert_true(vrc_scene_sweep_capsule(scene, &capsule, v3(4, 0, 0), &leaving, &hit));
    assert_near(x + 4 * hit.t, 4 - sqrt(RADIUS * RADIUS - above_kerb * above_kerb), 1e-5);
}

static void slide_over_seams(vrc_kernel kernel)
{
    static const float depths[] = {0, 1e-5f, 1e-3f, 0.015f}, before_seam[] = {0.3f, 0.01f, 1e-4f, 0};
    vrc_scene *scene = make_floor(kernel);
    for (size_t i = 0; i < COUNT_OF(depths); i++)
        for (size_t j = 0; j < COUNT_OF(before_seam); j++) {
            slide_from(scene, 1 - before_seam[j], 0, depths[i]);
            slide_from(scene, 1 - before_seam[j], 1.2f, depths[i]);
        }
    vrc_scene_destroy(scene);
}

static void hit_a_ledge_from_the_air(vrc_kernel kernel)
{
    vrc_scene *scene = make_floor(kernel);
    vrc_hit hit;
    const vrc_sphere sphere = {v3(-1, RADIUS - 1e-3f, 0.5f), RADIUS};
    assert_true(vrc_scene_sweep_sphere(scene, &sphere, v3(2, 0, 0), &leaving, &hit));
    assert_vec3_near(hit.position, 0, 0, 0.5, 1e-6);
    vrc_scene_destroy(scene);
}

PROPERTY(a_resting_shape_slides_over_seams_and_stops_at_a_kerb, on_every_kernel(slide_over_seams))
PROPERTY(a_shape_without_support_hits_a_ledge, on_every_kernel(hit_a_ledge_from_the_air))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resting_shape_slides_over_seams_and_stops_at_a_kerb),
        cmocka_unit_test(a_shape_without_support_hits_a_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

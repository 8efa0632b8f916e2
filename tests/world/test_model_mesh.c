#include "support/check.h"

/* The upper one is mirrored, with its corners in the order that exporters then write. */
static const char two_floors[] = "xof 0303txt 0032\n"
                                 "Mesh low { 4; -1;0;-1;, -1;0;1;, 1;0;1;, 1;0;-1;; 1; 4;0,1,2,3;; }\n"
                                 "Frame { FrameTransformMatrix { -2,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1;; }\n"
                                 "  Mesh high { 3; 0;0;-1;, 0;0;1;, 1;0;0;; 1; 3;0,2,1;; } }\n";

static void a_mesh_holds_every_part_in_model_space(void **state)
{
    (void)state;
    vrc_model *model;
    vrc_mesh *mesh;
    assert_ok(vrc_model_load_memory(two_floors, sizeof two_floors - 1, NULL, &model, NULL));
    const vrc_build_desc desc = {.struct_size = sizeof desc, .kernel = VRC_KERNEL_SCALAR};
    assert_ok(vrc_mesh_from_model_with(model, &desc, &mesh, NULL));
    assert_int_equal(vrc_mesh_kernel(mesh), VRC_KERNEL_SCALAR);

    vrc_hit hits[3];
    assert_int_equal(vrc_mesh_cast_ray_all(mesh, &(vrc_ray){{-0.9f, 5, 0}, 0, {0, -1, 0}, 9}, hits, 3, NULL),
                     2);
    assert_near(hits[0].t, 2, 0);
    assert_false(hits[0].back_face || hits[1].back_face);
    uint32_t within = 9;
    assert_string_equal(vrc_model_triangle_part(model, hits[0].triangle, &within)->name, "high");
    assert_int_equal(within, 0);
    assert_string_equal(vrc_model_triangle_part(model, hits[1].triangle, NULL)->name, "low");
    assert_null(vrc_model_triangle_part(model, 3, NULL));
    vrc_mesh_destroy(mesh);
    assert_int_equal(vrc_mesh_from_model(model, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
    vrc_model_destroy(model);
}

static void a_null_model_is_refused(void **state)
{
    (void)state;
    vrc_mesh *mesh;
    assert_int_equal(vrc_mesh_from_model(NULL, &mesh, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_null(mesh);
    assert_null(vrc_model_triangle_part(NULL, 0, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_holds_every_part_in_model_space),
        cmocka_unit_test(a_null_model_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

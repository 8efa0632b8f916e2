#include "support/check.h"
#include "support/counting_allocator.h"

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

static vrc_model *load_two_floors(void)
{
    vrc_model *model;
    assert_ok(vrc_model_load_memory(two_floors, sizeof two_floors - 1, NULL, &model, NULL));
    return model;
}

static void parts_can_be_left_out_or_reordered(void **state)
{
    (void)state;
    vrc_model *model = load_two_floors();
    const uint32_t parts[] = {1, 0, 2};
    const vrc_ray down = {{-0.9f, 5, 0}, 0, {0, -1, 0}, 9};
    vrc_mesh *mesh;
    for (size_t count = 0; count <= 2; count++) {
        assert_ok(vrc_mesh_from_model_parts(model, parts, count, NULL, &mesh, NULL));
        vrc_hit hits[3];
        assert_int_equal(vrc_mesh_cast_ray_all(mesh, &down, hits, 3, NULL), count);
        for (size_t i = 0; i < count; i++)
            assert_string_equal(
                vrc_model_triangle_part_among(model, parts, count, hits[i].triangle, NULL)->name,
                hits[i].position.y > 1 ? "high" : "low");
        assert_null(vrc_model_triangle_part_among(model, parts, count, vrc_mesh_triangle_count(mesh), NULL));
        vrc_mesh_destroy(mesh);
    }
    vrc_error error;
    assert_int_equal(vrc_mesh_from_model_parts(model, parts, 3, NULL, &mesh, &error),
                     VRC_ERROR_INVALID_ARGUMENT);
    assert_contains(error.message, "parts[2] is out of range");
    assert_null(mesh);
    vrc_model_destroy(model);
}

/* A failure that freed the model, or a success that did not, would show under the sanitizers. */
static void a_world_takes_a_model_only_on_success(void **state)
{
    (void)state;
    vrc_model *model = load_two_floors();
    counting_allocator counter;
    const vrc_world_desc desc = {.struct_size = sizeof desc, .allocator = &counter.allocator};
    vrc_world *world = NULL;
    for (size_t fail_at = 1; !world; fail_at++) {
        counting_allocator_init(&counter, fail_at);
        const vrc_status status = vrc_world_from_model(model, "art/a \"big\" #1.x", &desc, &world, NULL);
        assert_true(world ? status == VRC_OK : status == VRC_ERROR_OUT_OF_MEMORY && !counter.live_blocks);
    }
    assert_int_equal(vrc_world_object_count(world), 1);
    const vrc_world_object *object = vrc_world_object_at(world, 0);
    assert_ptr_equal(object->model->model, model);
    assert_string_equal(object->model->name, "a \"big\" #1.x");
    assert_string_equal(object->model->path, "art/a \"big\" #1.x");
    assert_ptr_equal(vrc_scene_mesh(vrc_world_scene(world), object->instance), object->model->mesh);

    const vrc_mat4 raised = vrc_mat4_translation((vrc_vec3){0, 10, 0});
    assert_ok(vrc_world_move(world, object, &raised));
    assert_vec3_near(vrc_world_bounds(world).min, -2, 10, -1, 0);
    assert_vec3_near(vrc_world_bounds(world).max, 1, 13, 1, 0);
    vrc_world_destroy(world);
    assert_int_equal(counter.live_blocks, 0);

    assert_ok(vrc_world_from_model(load_two_floors(), NULL, NULL, &world, NULL));
    assert_non_null(vrc_world_find_model(world, "model"));
    vrc_world_destroy(world);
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
        cmocka_unit_test(parts_can_be_left_out_or_reordered),
        cmocka_unit_test(a_world_takes_a_model_only_on_success),
        cmocka_unit_test(a_null_model_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a model holds: frames, references, vertex data, materials and handedness. */
#include "models.h"
#include "text.h"

#include <stdlib.h>

/* The parts of the sample, in the order of the file. */
enum { FLOOR, UPPER_FLOOR, SIGN, WALL, GABLE, PART_COUNT };

static vrc_model *load_sample(const char *name, const vrc_load_desc *desc)
{
    const text file = text_of_sample(name);
    vrc_model *model;
    assert_ok(vrc_model_load_memory(file.bytes, file.size, desc, &model, NULL));
    free(file.bytes);
    return model;
}

static void assert_bounds(const vrc_model *model, vrc_vec3 min, vrc_vec3 max)
{
    const vrc_aabb box = vrc_model_bounds(model);
    assert_vec3_near(box.min, min.x, min.y, min.z, 0);
    assert_vec3_near(box.max, max.x, max.y, max.z, 0);
}

static void frames_nest_and_share_what_they_refer_to(void **state)
{
    (void)state;
    vrc_model *model = load_sample("text.x", &keep_coordinates);
    static const char *const names[] = {"House", "Upstairs", "Sign"};
    assert_int_equal(vrc_model_frame_count(model), 3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_string_equal(vrc_model_frame(model, i)->name, names[i]);
        assert_int_equal(vrc_model_frame(model, i)->parent, i ? i - 1 : VRC_NO_FRAME);
    }
    assert_vec3_near(vrc_mat4_position(&vrc_model_frame(model, 1)->transform), 0, 3, 0, 0);
    assert_int_equal(vrc_model_part_count(model), PART_COUNT);
    assert_ptr_equal(vrc_model_part(model, FLOOR)->positions, vrc_model_part(model, UPPER_FLOOR)->positions);
    assert_ptr_equal(vrc_model_part(model, FLOOR)->indices, vrc_model_part(model, UPPER_FLOOR)->indices);
    assert_vec3_near(
        vrc_mat4_transform_point(&vrc_model_part(model, UPPER_FLOOR)->transform, (vrc_vec3){4, 0, 1}), 11, 3,
        6, 0);
    assert_near(totals_of(model).area, 7 + 15 + 7 + 1, 1e-9);
    assert_bounds(model, (vrc_vec3){10, 0, -2}, (vrc_vec3){14, 4.5f, 6});
    assert_int_equal(vrc_model_warning_count(model), 0);
    vrc_model_destroy(model);
}

static void materials_and_vertex_data_reach_their_parts(void **state)
{
    (void)state;
    vrc_model *model = load_sample("text.x", &keep_coordinates);
    const vrc_part *floor = vrc_model_part(model, FLOOR), *gable = vrc_model_part(model, GABLE),
                   *sign = vrc_model_part(model, SIGN);
    assert_string_equal(vrc_model_part(model, WALL)->material->name, "Brick");
    assert_string_equal(gable->material->texture, "maps\\glass.png");
    assert_memory_equal(gable->material->color, ((float[]){0.25f, 0.5f, 0.75f, 0.5f}), sizeof(float[4]));
    assert_memory_equal(gable->material->specular, ((float[]){1, 1, 1}), sizeof(float[3]));
    assert_memory_equal(gable->material->emissive, ((float[]){0, 0.125f, 0}), sizeof(float[3]));
    assert_near(gable->material->shininess, 8, 0);
    assert_memory_equal(floor->material->color, ((float[]){1, 1, 1, 1}), sizeof(float[4]));

    const size_t top = gable->indices[1];
    assert_vec3_near(gable->positions[top], 2, 4.5, 0, 0);
    assert_vec3_near(gable->normals[top], 0, 0, -1, 0);
    assert_memory_equal(gable->texcoords + 2 * top, ((float[]){0.5f, 0}), sizeof(float[2]));
    assert_memory_equal(gable->colors + 4 * top, ((float[]){1, 0, 0, 1}), sizeof(float[4]));
    assert_memory_equal(gable->colors + 4 * (size_t)gable->indices[0], ((float[]){1, 1, 1, 1}),
                        sizeof(float[4]));

    assert_memory_equal(floor->texcoords + 8, ((float[]){0, 0, 1, 0}), sizeof(float[4]));
    assert_null(floor->colors);
    assert_vec3_near(sign->normals[2], 0, 0, -1, 0);
    assert_memory_equal(sign->colors, ((float[]){1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0}), sizeof(float[12]));
    assert_null(sign->texcoords);
    vrc_model_destroy(model);
}

static void assert_normals_face_the_front(const vrc_part *part)
{
    for (uint32_t t = 0; t < part->triangle_count; t++) {
        const dtriangle triangle = triangle_of(part, t);
        const dvec3 front = d3_unit_or(reference_normal(&triangle), d3(0, 0, 0));
        for (size_t i = 0; i < 3; i++) {
            const vrc_vec3 normal = part->normals[part->indices[3 * (size_t)t + i]];
            assert_vec3_near(vrc_mat4_transform_normal(&part->transform, normal), front.x, front.y, front.z,
                             1e-6);
        }
    }
}

/* The floor upstairs is under a mirror, and has computed normals. The sign is too, but its corners are
 * not ordered for that. */
static void the_default_mirrors_z_and_keeps_front_faces(void **state)
{
    (void)state;
    vrc_model *model = load_sample("text.x", NULL);
    assert_bounds(model, (vrc_vec3){10, 0, -6}, (vrc_vec3){14, 4.5f, 2});
    assert_vec3_near(vrc_mat4_transform_point(&vrc_model_frame(model, 0)->transform, (vrc_vec3){1, 0, -2}),
                     12, 0, -1, 0);
    assert_vec3_near(vrc_model_part(model, 0)->normals[0], 0, 1, 0, 0);
    for (size_t i = 0; i < PART_COUNT; i++)
        if (i != SIGN) assert_normals_face_the_front(vrc_model_part(model, i));
    vrc_model_destroy(model);
}

static void a_vertex_is_split_only_where_its_normals_differ(void **state)
{
    (void)state;
    static const struct {
        const char *normal_faces;
        uint32_t vertex_count;
    } cases[] = {{"3;0,0,0;, 3;0,0,0", 4},
                 {"3;1,1,1;, 3;0,0,0", 6},
                 {"3;0,1,2;, 3;0,2,3", 4},
                 {"3;0,1,2;, 3;0,1,3", 5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text t = {0};
        text_add(
            &t, X_HEADER "Mesh {" TWO_TRIANGLES "MeshNormals { 4; 2;0;0;, 0;3;0;, 0;0;4;, 0;0;-5;; 2; %s } }",
            cases[i].normal_faces);
        vrc_model *model = load_text(t.bytes);
        const vrc_part *part = vrc_model_part(model, 0);
        assert_int_equal(part->vertex_count, cases[i].vertex_count);
        assert_vec3_near(part->normals[part->indices[3]], 1, 0, 0, 0);
        assert_near(totals_of(model).area, 12, 0);
        vrc_model_destroy(model);
        free(t.bytes);
    }
}

static void invalid_attributes_warn_and_keep_the_geometry(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"MeshNormals { 1; 0;0;1;; 2; 3;0,0,0;, 3;0,0,1;; }", "normals"},
        {"MeshNormals { 1; 0;0;1;; 1; 3;0,0,0;; }", "normals"},
        {"MeshNormals { 1; 0;0;1;; 2; 4;0,0,0,0;, 2;0,0;; }", "normals"},
        {"MeshNormals { 1; 0;0;-1;; 2; 3;0,0,0;, 3;0,0,0;, 3;9,9,9;; }", "more values"},
        {"MeshNormals { 4000000000; 0;0;1;; }", "normals"},
        {"MeshNormals { 2; 0;0;0;, -1.#IND00;1.#QNAN0;1.#INF;; 2; 3;0,0,1;, 3;1,0,0;; }", "no direction"},
        {"MeshNormals { 4; 0;0;-1;, nan;0;0;, -nan(ind);inf;-Infinity;, 0;0;0;; }", "no direction"},
        {"MeshTextureCoords { 3; 0;0;, 0;1;, 1;1;; }", "texture coordinates"},
        {"MeshTextureCoords { 4; 0;0;, 0;1;, 1;1;; }", "texture coordinates"},
        {"MeshTextureCoords { 4; 0;0;, 0;1;, 1;1;, 1.#QNAN0;1e99;; }", "not finite"},
        {"MeshVertexColors { 1; 4; 1;1;1;1;; }", "colours"},
        {"MeshVertexColors { 1; 0; 1;nan;1;1;; }", "not finite"},
        {"DeclData { 1; 2;0;3;0;; 3; 0,0,0; }", "packed data"},
        {"DeclData { 1; 99;0;3;0;; 0; }", "packed data"},
        {"FVFData { 258; 4000000000; }", "packed data"},
        {"MeshMaterialList { 1; 2; 0,7; Material {" WHITE "} }", "materials that its list lacks"},
        {"MeshMaterialList { 1; 1; -1; Material {" WHITE "} }", "materials that its list lacks"},
        {"MeshMaterialList { 1; 3; 0,0,0; Material {" WHITE "} }", "material indices"},
        {"MeshMaterialList { }", "material indices"},
        {"MeshMaterialList { 1; 1; 0; { Lost } }", "no material is named \"Lost\""},
        {"MeshMaterialList { 1; 1; 0; Material { 1;0;0;1;; } }", "lacks some values"},
        {"MeshMaterialList { 1; 1; 0; Material {" WHITE "TextureFilename { } } }", "no file name"},
        {"} Frame { FrameTransformMatrix { 1,0,0; }", "the identity"},
        {"} Frame {" MOVED(1, 2, 3; 4), "over 16 values"},
        {"} Frame { { Lost }", "no mesh or frame is named \"Lost\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text t = {0};
        text_add(&t, X_HEADER "Mesh {" TWO_TRIANGLES "%s }", cases[i][0]);
        vrc_model *model = load_text(t.bytes);
        assert_near(totals_of(model).area, 12, 0);
        assert_normals_face_the_front(vrc_model_part(model, 0));
        assert_contains(vrc_model_warning(model, 0), cases[i][1]);
        assert_contains(vrc_model_warning(model, 0), "line 2: ");
        vrc_model_destroy(model);
        free(t.bytes);
    }
}

static void an_out_of_range_colour_keeps_the_others(void **state)
{
    (void)state;
    vrc_model *model =
        load_text(X_HEADER "Mesh {" TRIANGLE "MeshVertexColors { 2; 7; 0;0;0;0;, 1; 1;0;0;1;; } }");
    assert_memory_equal(vrc_model_part(model, 0)->colors, ((float[]){1, 1, 1, 1, 1, 0, 0, 1}),
                        sizeof(float[8]));
    vrc_model_destroy(model);
}

static void empty_arrays_and_meshes_are_valid(void **state)
{
    (void)state;
    vrc_model *model =
        load_text(X_HEADER "Mesh { 0; ; 0; ; MeshMaterialList { 0; 0; ; } MeshNormals { 0;; 0;; } }"
                           "Mesh { 2; 9;9;9;, 8;8;8;; 0; ; } Mesh { 2; 9;9;9;, 8;8;8;; 2; 2;0,1;, 0;; }"
                           "Mesh {" TRIANGLE "SkinWeights { \"Idle\"; 0; ; ; 1,0,0,0;; } }");
    assert_int_equal(vrc_model_part_count(model), 1);
    assert_int_equal(vrc_model_warning_count(model), 0);
    assert_bounds(model, (vrc_vec3){0, 0, 0}, (vrc_vec3){4, 3, 0});
    vrc_model_destroy(model);

    model = load_text(X_HEADER);
    assert_int_equal(vrc_model_part_count(model) + vrc_model_material_count(model), 0);
    assert_true(vrc_model_bounds(model).min.x > vrc_model_bounds(model).max.x);
    vrc_model_destroy(model);
}

static void a_repeated_name_means_the_nearest_before(void **state)
{
    (void)state;
#define USER "Mesh {" TWO_TRIANGLES "MeshMaterialList { 1; 1; 0; { Same } } }"
#define SAME(texture) "Material Same {" WHITE "TextureFilename { \"" texture "\"; } }"
    vrc_model *model = load_text(X_HEADER USER SAME("a") "Frame Same { }" USER SAME("b") USER SAME("unused"));
    assert_int_equal(vrc_model_part_count(model), 3);
    assert_int_equal(vrc_model_material_count(model), 2);
    assert_string_equal(vrc_model_part(model, 0)->material->texture, "a");
    assert_string_equal(vrc_model_part(model, 1)->material->texture, "a");
    assert_string_equal(vrc_model_part(model, 2)->material->texture, "b");
    vrc_model_destroy(model);
}

static void a_matrix_moves_its_whole_frame(void **state)
{
    (void)state;
    vrc_model *model = load_text(X_HEADER MOVED(9, 9, 9) "Frame { Mesh {" TRIANGLE "}" MOVED(
        10, 20, 30) "ObjectMatrixComment { 2,0,0,0, 0,2,0,0, 0,0,2,0, 5,5,5,1;; } }");
    assert_bounds(model, (vrc_vec3){10, 20, 30}, (vrc_vec3){14, 23, 30});
    vrc_model_destroy(model);
}

static void vec_points_are_rotated_to_y_up(void **state)
{
    (void)state;
    vrc_model *model = load_sample("points.vec", NULL), *kept = load_sample("points.vec", &keep_coordinates);
    const vrc_part *part = vrc_model_part(model, 0);
    assert_int_equal(part->vertex_count, 2);
    assert_int_equal(part->triangle_count, 0);
    assert_vec3_near(part->positions[0], 1, 3, -2, 0);
    assert_bounds(model, (vrc_vec3){-32768, -1, -32767}, (vrc_vec3){1, 3, -2});
    assert_vec3_near(vrc_model_part(kept, 0)->positions[1], -32768, 32767, -1, 0);
    vrc_model_destroy(kept);
    vrc_model_destroy(model);

    model = load_bytes("\0\0\0\0", 4);
    assert_int_equal(vrc_model_part_count(model), 0);
    vrc_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_nest_and_share_what_they_refer_to),
        cmocka_unit_test(materials_and_vertex_data_reach_their_parts),
        cmocka_unit_test(the_default_mirrors_z_and_keeps_front_faces),
        cmocka_unit_test(a_vertex_is_split_only_where_its_normals_differ),
        cmocka_unit_test(invalid_attributes_warn_and_keep_the_geometry),
        cmocka_unit_test(an_out_of_range_colour_keeps_the_others),
        cmocka_unit_test(empty_arrays_and_meshes_are_valid),
        cmocka_unit_test(a_repeated_name_means_the_nearest_before),
        cmocka_unit_test(a_matrix_moves_its_whole_frame),
        cmocka_unit_test(vec_points_are_rotated_to_y_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What all formats share. */
#include "gltf_text.h"

static void an_obj_keeps_its_concave_face_and_material(void **state)
{
    (void)state;
    saved("floor.mtl", "newmtl Tiles\nKd 1 0.5 0\nd 0.25\nNs 20\nmap_Kd tiles.png\n");
    vrc_model *model = import(saved("floor.obj", "mtllib floor.mtl\nusemtl Tiles\nvt 0.5 0.25\n"
                                                 "v 4 0 0\nv 0 0 0\nv 0 0 4\nv 1 0 4\nv 1 0 1\nv 4 0 1\n"
                                                 "f 1/1 2/1 3/1 4/1 5/1 6/1\n"),
                              NULL);
    const vrc_part *part = vrc_model_part(model, 0);
    assert_int_equal(totals_of(model).triangles, 4);
    assert_near(totals_of(model).area, 7, 1e-9);
    assert_vec3_near(vrc_model_bounds(model).max, 4, 0, 4, 0);
    assert_vec3_near(part->normals[0], 0, 1, 0, 0);
    assert_memory_equal(part->texcoords, ((float[]){0.5f, 0.75f}), sizeof(float[2]));
    assert_memory_equal(part->material->color, ((float[]){1, 0.5f, 0, 0.25f}), sizeof(float[4]));
    assert_string_equal(part->material->name, "Tiles");
    assert_string_equal(part->material->texture, "tiles.png");
    assert_int_equal(vrc_model_material_count(model), 1);
    vrc_model_destroy(model);
}

/* A floor with a gentle ridge, and a wall at its end. */
static const char *saved_corner(void)
{
    return saved("corner.obj", "v 0 0 0\nv 0 0 1\nv 8 1 1\nv 8 1 0\nv 16 0 1\nv 16 0 0\nv 0 1 0\nv 0 1 1\n"
                               "f 1 2 3 4\nf 4 3 5 6\nf 1 7 8 2\n");
}

static void computed_normals_are_smooth_at_bends_and_sharp_at_corners(void **state)
{
    (void)state;
    vrc_model *model = import(saved_corner(), NULL);
    const vrc_part *part = vrc_model_part(model, 0);
    assert_int_equal(part->vertex_count, 10);
    assert_vec3_near(part->normals[part->indices[0]], -1 / sqrt(65), 8 / sqrt(65), 0, 1e-6);
    assert_vec3_near(part->normals[part->indices[2]], 0, 1, 0, 1e-6);
    for (size_t i = 12; i < 18; i++) assert_vec3_near(part->normals[part->indices[i]], 1, 0, 0, 0);
    vrc_model_destroy(model);
}

static void a_gltf_keeps_its_nodes_and_image(void **state)
{
    (void)state;
    vrc_model *model = import(FILES "/mirrored.gltf", NULL);
    assert_int_equal(vrc_model_part_count(model), 2);
    const vrc_part *plain = vrc_model_part(model, 0), *mirrored = vrc_model_part(model, 1);
    assert_string_equal(vrc_model_frame(model, mirrored->frame)->name, "Mirror");
    assert_int_equal(vrc_model_frame(model, mirrored->frame)->parent, plain->frame);
    assert_ptr_equal(plain->positions, mirrored->positions);
    assert_vec3_near(vrc_model_bounds(model).min, 9, 0, 0, 0);
    for (size_t i = 0; i < 2; i++) {
        const dtriangle triangle = triangle_of(vrc_model_part(model, i), 0);
        assert_near(reference_normal(&triangle).z, 1, 0);
    }
    assert_int_equal(plain->material->texture_size, 4);
    assert_memory_equal(plain->material->texture_data, "\x89PNG", 4);
    vrc_model_destroy(model);
}

/* The file is in centimetres with z up. */
static void an_fbx_comes_out_in_metres_with_y_up(void **state)
{
    (void)state;
    vrc_model *model = import(FILES "/z_up.fbx", NULL), *kept = import(FILES "/z_up.fbx", &keep_coordinates);
    assert_vec3_near(vrc_model_bounds(model).min, 0, 0, -2, 1e-6);
    assert_vec3_near(vrc_model_bounds(model).max, 1, 3, 0, 1e-6);
    assert_vec3_near(vrc_model_bounds(kept).max, 100, 200, 300, 0);
    vrc_model_destroy(kept);
    vrc_model_destroy(model);
}

static void a_point_cloud_gives_loose_points(void **state)
{
    (void)state;
    vrc_model *model =
        import(saved("cloud.ply", "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\n"
                                  "property float y\nproperty float z\nend_header\n1 2 3\n4 5 6\n"),
               NULL);
    assert_int_equal(vrc_model_part(model, 0)->triangle_count, 0);
    assert_vec3_near(vrc_model_bounds(model).max, 4, 5, 6, 0);
    vrc_model_destroy(model);
}

#define STL_FACET(x) "facet normal 0 0 1 outer loop vertex " x " 0 0 vertex " x " 4 0 vertex " x " 0 3 "

/* A triangle of 0.4 by 0.3 whose corner is at (500000.1, 5429000.1, 0). */
static void assert_moved_whole(const char *path)
{
    vrc_model *model = import(path, NULL);
    double offset[3];
    vrc_model_offset(model, offset);
    assert_near(totals_of(model).area, 0.06, 1e-6);
    assert_near(vrc_model_bounds(model).min.x + offset[0], 500000.1, 1e-6);
    assert_near(vrc_model_bounds(model).min.y + offset[1], 5429000.1, 1e-6);
    assert_warns(model, "moved to the origin from (500000, 5429000, 0)");
    vrc_model_destroy(model);
}

static void surveyed_coordinates_are_moved_or_reported(void **state)
{
    (void)state;
    assert_moved_whole(saved(
        "far.obj", "v 500000.1 5429000.1 0\r\nV\t+500000,5 5.4290001E6 0\nv 500000.1 5429000.4 0\nf 1 2 3"));
    assert_moved_whole(saved_gltf(MESH_OF(POSITIONS(CORNERS))
                                      ONE_NODE(",'translation':[500000.1,5429000.1,0],'scale':[0.1,0.1,1]"),
                                  ""));
    assert_moved_whole(saved_gltf(
        MESH_OF(
            POSITIONS(CORNERS)) "'nodes':[{'children':[1],'translation':[1,0,0],'scale':[-2,2,2]},"
                                "{'children':[2],'matrix':[-1,0,0,0,0,1,0,0,0,0,1,0,-249999.55,2714500,0,1]},"
                                "{'mesh':0,'translation':[0,0.05,0],'scale':[0.05,0.05,1]}]",
        ""));
    vrc_model *model =
        import(saved("far.off", "OFF\n3 1 0\n0 5429000 0\n4 5429000 0\n0 5429003 0\n3 0 1 2\n"), NULL);
    assert_warns(model, "floats lose its detail");
    vrc_model_destroy(model);
}

static void a_part_of_an_assembly_keeps_its_place(void **state)
{
    (void)state;
    vrc_model *model =
        import(saved("bolt.stl", "solid\n" STL_FACET("12000") "endloop endfacet\nendsolid"), NULL);
    assert_vec3_near(vrc_model_bounds(model).min, 12000, 0, 0, 0);
    assert_int_equal(vrc_model_warning_count(model), 0);
    vrc_model_destroy(model);
}

static void titles_comments_and_split_keywords_are_accepted(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"title.obj", "Exported by Modeller 3.1 2020\nv 0 0 0\nv 4 0 0\nv 0 3 0\nvc 1 0 0\nf 1 2 3\n"},
        {"split.stl", "solid a\n# A note\n" STL_FACET("0") "\nend loop\nend facet\nend solid a\n"},
        {"one_line.stl", "solid a " STL_FACET("0") "endloop endfacet endsolid a"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_model *model = import(saved(cases[i][0], cases[i][1]), NULL);
        assert_near(totals_of(model).area, 6, 0);
        vrc_model_destroy(model);
    }
}

static void our_own_formats_go_to_our_own_reader(void **state)
{
    (void)state;
    const char *const paths[] = {SAMPLES "/bzip.x", SAMPLES "/points.vec",
                                 saved("renamed.dat", X_HEADER "Mesh {" TRIANGLE "}")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        vrc_model *model = import(paths[i], NULL), *expected;
        assert_ok(vrc_model_load(paths[i], NULL, &expected, NULL));
        assert_same_model(model, expected);
        vrc_model_destroy(expected);
        vrc_model_destroy(model);
    }
}

static void failures_name_the_file_and_the_cause(void **state)
{
    (void)state;
    const vrc_load_desc one_triangle = {.struct_size = sizeof one_triangle, .max_triangles = 1};
    assert_refused(vrc_model_import, "absent.obj", NULL, VRC_ERROR_IO, "absent.obj: no such file");
    assert_refused(vrc_model_import, NULL, NULL, VRC_ERROR_INVALID_ARGUMENT, "NULL");
    assert_refused(vrc_model_import, saved("letter.doc", "Dear reader,\n"), NULL, VRC_ERROR_FORMAT,
                   "letter.doc: Assimp cannot read it");
    assert_refused(vrc_model_import, saved("nan.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n"), NULL,
                   VRC_ERROR_FORMAT, "not finite");
    assert_refused(vrc_model_import, FILES "/mirrored.gltf", &one_triangle, VRC_ERROR_LIMIT,
                   "more triangles");
    assert_int_equal(vrc_model_import(FILES "/mirrored.gltf", NULL, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
}

static void every_failed_allocation_is_handled(void **state)
{
    (void)state;
    assert_handles_failed_allocations(vrc_model_import, FILES "/mirrored.gltf");
    assert_handles_failed_allocations(vrc_model_import, saved_corner());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_keeps_its_concave_face_and_material),
        cmocka_unit_test(computed_normals_are_smooth_at_bends_and_sharp_at_corners),
        cmocka_unit_test(a_gltf_keeps_its_nodes_and_image),
        cmocka_unit_test(an_fbx_comes_out_in_metres_with_y_up),
        cmocka_unit_test(a_point_cloud_gives_loose_points),
        cmocka_unit_test(surveyed_coordinates_are_moved_or_reported),
        cmocka_unit_test(a_part_of_an_assembly_keeps_its_place),
        cmocka_unit_test(titles_comments_and_split_keywords_are_accepted),
        cmocka_unit_test(our_own_formats_go_to_our_own_reader),
        cmocka_unit_test(failures_name_the_file_and_the_cause),
        cmocka_unit_test(every_failed_allocation_is_handled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

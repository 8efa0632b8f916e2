/* OBJ and MTL. */
#include "imports.h"

/* The last vertex is unused, so that losing an earlier one changes the area and breaks no index. */
#define VERTICES "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 9 9 9\n"
#define RED_TRIANGLE "usemtl red\n" VERTICES "f 1 2 3\n"

static vrc_model *import_text(const char *text) { return import(saved("model.obj", text), NULL); }

static void every_way_of_saving_a_triangle_gives_it(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "\xef\xbb\xbf" VERTICES "f 1 2 3",
        "v .0 .0 .0\nv +4. 0 0\nv 0 .3e1 -0\nv 9 9 9\nf 1 2 3",
        "  v 0 0 0\n\tv\t4\t0\t0 \n  v 0 3 0\n\n  v 9 9 9\n  f 1 2 3\n\x1a",
        "v 0 0 0\r\nv 4 0 0\r\nv 0 3 0\r\nv 9 9 9\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 4 0 0\rv 0 3 0\rv 9 9 9\rf 1 2 3\r",
        "V 0 0 0\nV 4 0 0\nV 0 3 0\nF 1 2 3",
        "v\xc2\xa0"
        "0 0 0\nv 4,0 0,0 0,0\n\xef\xbb\xbfv 0 3 0 1\nv 9 9 9\nf 1 2 3",
        "# from C:\\models\\\nv 0 0 0 # origin\nv 4 \\\n0 0\nv 0 3 0#top\nv 9 9 9\nf 1 2\\\r\n 3 # first",
        VERTICES "f -4 -3 -2\nv 7 7 7",
        "f 1/ 2// 3\n" VERTICES,
        VERTICES "v nan 1.#INF -inf\nvt 0\nvn 0 0 2\ns off\nf 1/1/1 2/1/1 3/-1/-1",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        vrc_model *model = import_text(texts[i]);
        assert_near(totals_of(model).area, 6, 0);
        assert_vec3_near(vrc_model_bounds(model).max, 4, 3, 0, 0);
        assert_vec3_near(vrc_model_part(model, 0)->normals[0], 0, 0, 1, 0);
        assert_int_equal(vrc_model_warning_count(model), 0);
        vrc_model_destroy(model);
    }
    vrc_model *model = import_text("v 0 0 0\nv 0 0 3\nv 4 0 3\nv 4 0 0\nf 1 2 3 # first\nf 1 3 4 # second\n");
    assert_near(totals_of(model).area, 12, 0);
    vrc_model_destroy(model);
}

static void geometry_that_cannot_be_read_is_refused_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"v 0 0 0\nv \xe2\x88\x92"
         "4 0 0\n",
         "line 2: \"\xe2\x88\x92"
         "4\" is not a number"},
        {"v 0 0 0\r\n\r\nv 4m 0 0\r\n", "line 3: \"4m\" is not a number"},
        {"v 1, 2, 3\n", "line 1: \"1,\" is not a number"},
        {"v 0 0\n", "line 1: a vertex has 2 numbers"},
        {"v1 0 0\n" VERTICES, "line 1: \"v1\" is not an OBJ statement"},
        {VERTICES "?v 1 0 0\n", "line 5: \"?v\" is not an OBJ statement"},
        {VERTICES "f 1 2 5\nf 1 2 3", "line 5: it uses vertex 5"},
        {VERTICES "f 0 1 2", "line 5: \"0\" is not the index"},
        {VERTICES "f 1 2 -5", "line 5: \"-5\" is not the index"},
        {VERTICES "f 1 2 4294967299", "line 5: \"4294967299\" is not the index"},
        {VERTICES "f 1 2 3.5", "line 5: \"3.5\" is not the index"},
        {"\xff\xfev", "UTF-16"},
        {"Dear reader,\n", "no vertices"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(vrc_model_import, saved("bad.obj", cases[i][0]), NULL, VRC_ERROR_FORMAT, cases[i][1]);
    assert_refused(vrc_model_import, saved("bad.obj", VERTICES "surf 0 1 0 1 1 2 3 4"), NULL,
                   VRC_ERROR_UNSUPPORTED, "line 5: it has a free-form surface");
}

static void any_other_line_that_cannot_be_read_leaves_a_warning(void **state)
{
    (void)state;
    saved("no_newmtl.mtl", "Kd 1 0 0\n");
    saved("utf16.mtl", "\xff\xfen");
    saved("word.mtl", "newmtl red\nKd one 0 0\n");
    static const char *const cases[][2] = {
        {"Ground floor 2\n" VERTICES "f 1 2 3", "line 1: \"Ground\" is not an OBJ statement"},
        {VERTICES "f 1 2 3\nf 1 2", "line 6: it has too few vertices"},
        {VERTICES "f 1 2 3\nl 1 4", "line 6: lines and curves were left out"},
        {VERTICES "vt a b\nf 1/1 2/1 3/1", "line 5: the texture coordinates cannot be read"},
        {VERTICES "f 1/1 2/1 3/1", "line 5: the faces from here on use texture coordinates"},
        {VERTICES "f 1//1 2//1 3//1", "line 5: the faces from here on use normals"},
        {"mtllib absent.mtl\n" RED_TRIANGLE, "\"absent.mtl\" was not found"},
        {"mtllib utf16.mtl\n" RED_TRIANGLE, "\"utf16.mtl\" was left out: it is UTF-16"},
        {"mtllib no_newmtl.mtl\n" RED_TRIANGLE, "no_newmtl.mtl: line 1: \"Kd\" comes before any newmtl"},
        {"mtllib no_newmtl.mtl\n" RED_TRIANGLE, "no material library defines \"red\""},
        {"mtllib word.mtl\n" RED_TRIANGLE, "word.mtl: line 2: \"Kd\" cannot be read"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_model *model = import_text(cases[i][0]);
        assert_near(totals_of(model).area, 6, 0);
        assert_warns(model, cases[i][1]);
        vrc_model_destroy(model);
    }
}

static void a_library_is_found_however_it_is_named(void **state)
{
    (void)state;
    saved("Walls.mtl", "\xef\xbb\xbf  NEWMTL red # brick\r\n\tkd .8 0.2 0.1\r\n");
    saved("old walls.mtl", "newmtl red\nKd 0.8 0.2 0.1\nKa 0 0 0\nillum 2\nmap_Bump x.png");
    saved("other.mtl", "newmtl blue\nKd 0 0 1");
    static const char *const texts[] = {
        "mtllib walls.mtl\n" RED_TRIANGLE,          "mtllib old walls.mtl\n" RED_TRIANGLE,
        "mtllib \"old walls.mtl\"\n" RED_TRIANGLE,  "mtllib other.mtl Walls.mtl # both\n" RED_TRIANGLE,
        "mtllib C:\\art\\WALLS.MTL\n" RED_TRIANGLE, RED_TRIANGLE "mtllib .\\Walls.mtl",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        vrc_model *model = import_text(texts[i]);
        assert_memory_equal(vrc_model_material(model, 0)->color, ((float[]){0.8f, 0.2f, 0.1f, 1}),
                            sizeof(float[4]));
        assert_int_equal(vrc_model_warning_count(model), 0);
        vrc_model_destroy(model);
    }
}

static void a_texture_keeps_its_name_and_options(void **state)
{
    (void)state;
    saved("maps.mtl", "newmtl Material #2\nTr 0.25\nKe 1 1 1\nmap_Ke glow.png\n"
                      "map_Kd -clamp off -s 4 2 1 -o 1 0 brick #2.png\nnewmtl Material #3\nKd 0 0 0\n");
    vrc_model *model =
        import_text("mtllib maps.mtl\nusemtl Material #2\nvt 0.5 0.125\n" VERTICES "f 1/1 2/1 3/1");
    const vrc_part *part = vrc_model_part(model, 0);
    assert_string_equal(part->material->texture, "brick #2.png");
    assert_memory_equal(part->material->color, ((float[]){1, 1, 1, 0.75f}), sizeof(float[4]));
    assert_near(part->material->emissive[0], 0, 0);
    assert_memory_equal(part->texcoords, ((float[]){3, 0.75f}), sizeof(float[2]));
    vrc_model_destroy(model);
}

static void groups_become_frames_under_one_named_as_the_file(void **state)
{
    (void)state;
    vrc_model *model =
        import_text("v 0 0 0\nv 4 0 0 1 0 0\nv 0 3 0\nf 1 2 3\no Front door\nf 1 2 3\nusemtl a\nf 3 2 1");
    assert_int_equal(vrc_model_frame_count(model), 3);
    assert_string_equal(vrc_model_frame(model, 0)->name, "model.obj");
    assert_string_equal(vrc_model_frame(model, 2)->name, "Front door");
    assert_int_equal(vrc_model_frame(model, 2)->parent, 0);
    assert_int_equal(vrc_model_part_count(model), 3);
    assert_int_equal(vrc_model_part(model, 2)->frame, 2);
    assert_memory_equal(vrc_model_part(model, 0)->colors, ((float[]){1, 1, 1, 1, 1, 0, 0, 1}),
                        sizeof(float[8]));
    vrc_model_destroy(model);

    model = import(saved("scan.txt", "# A point cloud\n\n" VERTICES), NULL);
    assert_int_equal(vrc_model_part(model, 0)->vertex_count, 4);
    assert_null(vrc_model_part(model, 0)->indices);
    vrc_model_destroy(model);
}

static void damage_and_failed_allocations_are_handled(void **state)
{
    (void)state;
    saved("all.mtl", "newmtl red\nKd 1 0 0\nmap_Kd -s 2 2 all.mtl\n");
    saved("all.obj",
          "mtllib all.mtl\ng a\nvt 0 1\nvn 0 0 1\n" RED_TRIANGLE "f 1/1/1 2/1/1 \\\n-2/1/1 4/1/1\np 1\n");
    assert_handles_failed_allocations(vrc_model_import, "all.obj");
    assert_survives_damage("all.obj", "damaged.obj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_a_triangle_gives_it),
        cmocka_unit_test(geometry_that_cannot_be_read_is_refused_with_its_line),
        cmocka_unit_test(any_other_line_that_cannot_be_read_leaves_a_warning),
        cmocka_unit_test(a_library_is_found_however_it_is_named),
        cmocka_unit_test(a_texture_keeps_its_name_and_options),
        cmocka_unit_test(groups_become_frames_under_one_named_as_the_file),
        cmocka_unit_test(damage_and_failed_allocations_are_handled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

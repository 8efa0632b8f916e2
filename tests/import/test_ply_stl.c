/* The PLY and STL files that Assimp alone misreads. */
#include "shapes.h"

#include <string.h>

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define INDICES "property list uchar int vertex_indices\n"
#define PLY(vertex_count, rest) "ply\nformat ascii 1.0\nelement vertex " #vertex_count "\n" XYZ rest
#define ONE_FACE(data) PLY(3, "element face 1\n" INDICES "end_header\n" data)
#define CORNERS "0 0 0\n4 0 0\n0 3 0\n"
#define FACET(last) "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 0\n" last "endloop\nendfacet\n"

static const shape triangle = {6, {0, 0, 0}, {4, 3, 0}};

static void add_word(text *t, uint32_t word, bool is_big_endian)
{
    for (int i = 0; i < 4; i++)
        text_append(t, &(unsigned char){word >> 8 * (is_big_endian ? 3 - i : i) & 0xff}, 1);
}

/* The first byte of the first float is a line feed in little-endian order. It adds 1e-44. */
static void add_corners(text *t, bool is_big_endian)
{
    const uint32_t words[] = {10, 0, 0, 0x40800000, 0, 0, 0, 0x40400000, 0};
    for (size_t i = 0; i < COUNT_OF(words); i++) add_word(t, words[i], is_big_endian);
}

static void binary_ply_data_may_start_with_a_line_feed(void **state)
{
    (void)state;
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        text t = {0};
        text_add(&t,
                 "ply\nformat binary_%s_endian 1.0\nelement vertex 3\n" XYZ "element face 1\n" INDICES
                 "end_header\n",
                 is_big_endian ? "big" : "little");
        add_corners(&t, is_big_endian);
        text_append(&t, "\3", 1);
        for (uint32_t i = 0; i < 3; i++) add_word(&t, i, is_big_endian);
        text_save(&t, "binary.ply");
        assert_shape("binary.ply", triangle);
        t.size--;
        assert_broken(saved_text("cut.ply", t), "the file ends before");
    }
}

static void strips_give_all_their_triangles_with_one_winding(void **state)
{
    (void)state;
    static const char strips[] = PLY(6, "element tristrips 1\n" INDICES "end_header\n"
                                        "0 0 0\n0 0 3\n4 0 0\n4 0 3\n8 0 0\n8 0 3\n9 0 1 2 3 -1 2 3 4 5\n");
    assert_shape_however_saved("strips.ply", strips, (shape){24, {0, 0, 0}, {8, 0, 3}});
    vrc_model *model = import("strips.ply", NULL);
    for (uint32_t i = 0; i < 4; i++) {
        const dtriangle t = triangle_of(vrc_model_part(model, 0), i);
        assert_near(reference_normal(&t).y, 12, 0);
    }
    vrc_model_destroy(model);
}

#define RGB "property uchar red\nproperty uchar green\nproperty uchar blue\n"

static void colours_of_vertices_and_of_faces_stay_apart(void **state)
{
    (void)state;
    const char *const files[] = {
        PLY(6, RGB "element face 2\n" INDICES "end_header\n0 0 0 255 0 0\n0 0 1 255 0 0\n1 0 1 255 0 0\n"
                   "0 0 0 0 0 255\n1 0 1 0 0 255\n1 0 0 0 0 255\n3 0 1 2\n3 3 4 5\n"),
        PLY(4, "element face 2\n" INDICES RGB
               "end_header\n0 0 0\n0 0 1\n1 0 1\n1 0 0\n3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n")};
    for (size_t f = 0; f < COUNT_OF(files); f++) {
        vrc_model *model = import(saved("colours.ply", files[f]), NULL);
        const vrc_part *part = vrc_model_part(model, 0);
        for (size_t i = 0; i < 6; i++)
            assert_memory_equal(&part->colors[4 * part->indices[i]], ((float[]){i < 3, 0, i >= 3, 1}),
                                sizeof(float[4]));
        vrc_model_destroy(model);
    }
}

static void each_corner_keeps_its_texture_coordinates(void **state)
{
    (void)state;
    vrc_model *model =
        import(saved("seam.ply",
                     "ply\nformat ascii 1.0\ncomment TextureFile red brick.png\nelement vertex 3\n" XYZ
                     "element face 2\n" INDICES "property list uchar float texcoord\nend_header\n" CORNERS
                     "3 0 1 2 6 0 1 0 1 0 1\n3 2 1 0 6 1 0 1 0 1 0\n"),
               NULL);
    const vrc_part *part = vrc_model_part(model, 0);
    for (size_t i = 0; i < 6; i++)
        assert_memory_equal(&part->texcoords[2 * part->indices[i]], ((float[]){i >= 3, i >= 3}),
                            sizeof(float[2]));
    assert_string_equal(part->material->texture, "red brick.png");
    vrc_model_destroy(model);
}

static void a_ply_that_differs_from_its_header_is_refused(void **state)
{
    (void)state;
    assert_broken(saved("bad.ply", ONE_FACE(CORNERS)), "line 13: the file ends");
    assert_broken(saved("bad.ply", ONE_FACE(CORNERS "3 0 1 2\n3 2 1 0\n")), "line 14: it has more data");
    assert_broken(saved("bad.ply", ONE_FACE("0 0 0\n4 0\n0 3 0\n3 0 1 2\n")),
                  "line 12: the values do not match");
    assert_broken(saved("bad.ply", ONE_FACE("0 0 0\n4m 0 0\n0 3 0\n3 0 1 2\n")),
                  "line 11: \"4m\" is not a number");
    assert_broken(saved("bad.ply", ONE_FACE(CORNERS "3 0 1 3\n")), "face 0 uses vertex 3");
    assert_broken(saved("bad.ply", PLY(4000000000, "end_header\n")), "does not fit the file");
}

static void tiny_triangles_do_not_collapse(void **state)
{
    (void)state;
    vrc_model *model = import(saved("tiny.ply", ONE_FACE("0 0 0\n4e-7 0 0\n0 3e-7 0\n3 0 1 2\n")), NULL);
    assert_near(totals_of(model).area, 6e-14, 1e-19);
    vrc_model_destroy(model);
}

static void surveyed_coordinates_move_to_the_origin(void **state)
{
    (void)state;
    vrc_model *model =
        import(saved("far.ply", ONE_FACE("0 5429000.1 0\n4 5429000.1 0\n0 5429000.2 0\n3 0 1 2\n")), NULL);
    double offset[3];
    vrc_model_offset(model, offset);
    assert_near(vrc_model_bounds(model).max.y + offset[1], 5429000.2, 1e-6);
    assert_near(totals_of(model).area, 0.2, 1e-6);
    vrc_model_destroy(model);
}

static const char *saved_binary_stl(uint32_t stated_count, size_t padding)
{
    text t = {0};
    text_add(&t, "%-80s", "solid floor");
    add_word(&t, stated_count, false);
    text_append(&t, (char[12]){0}, 12);
    add_corners(&t, false);
    text_append(&t, (char[128]){0}, 2 + padding);
    return saved_text("binary.stl", t);
}

static void a_binary_stl_may_be_padded_and_titled_solid(void **state)
{
    (void)state;
    for (size_t padding = 0; padding <= 100; padding += 50)
        assert_shape(saved_binary_stl(1, padding), triangle);
    assert_broken(saved_binary_stl(2, 0), "states 2 facets, but it holds 1");
    assert_broken(saved_binary_stl(0, 0), "states 0 facets, but it holds 1");
}

static void a_text_stl_is_read_whole_or_refused(void **state)
{
    (void)state;
    assert_shape_however_saved("text.stl", "\nSOLID a b\n" FACET("VERTEX 0 3 0\n") "ENDSOLID\n", triangle);
    assert_broken(saved("bad.stl", "solid\n" FACET("vertex 0 3 0\nvertex 4 3 0\n")),
                  "line 9: the facet does not have three");
    assert_broken(saved("bad.stl", "solid\n" FACET("vertx 0 3 0\n")), "line 6: \"vertx\"");
    assert_broken(saved("bad.stl", "solid\nendsolid\n"), "no facets");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(binary_ply_data_may_start_with_a_line_feed),
        cmocka_unit_test(strips_give_all_their_triangles_with_one_winding),
        cmocka_unit_test(colours_of_vertices_and_of_faces_stay_apart),
        cmocka_unit_test(each_corner_keeps_its_texture_coordinates),
        cmocka_unit_test(a_ply_that_differs_from_its_header_is_refused),
        cmocka_unit_test(tiny_triangles_do_not_collapse),
        cmocka_unit_test(surveyed_coordinates_move_to_the_origin),
        cmocka_unit_test(a_binary_stl_may_be_padded_and_titled_solid),
        cmocka_unit_test(a_text_stl_is_read_whole_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

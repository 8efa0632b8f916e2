/* DXF drawings. A drawing's point (x, y, z) becomes (x, z, -y). */
#include "shapes.h"

/* In these texts a space stands for a line's end. */
#define DRAWING(blocks, entities)                                                                            \
    "0 SECTION 2 BLOCKS " blocks "0 ENDSEC 0 SECTION 2 ENTITIES " entities "0 ENDSEC 0 EOF "
#define BLOCK(header, entities) "0 BLOCK 2 " header " " entities "0 ENDBLK "
#define FACE "0 3DFACE 10 0 20 0 30 0 11 4 21 0 31 0 12 4 22 0 32 3 13 0 23 0 33 3 " /* 4 along x, 3 up. */
#define WALL BLOCK("Wall", FACE)
#define WALL_VERTEX(x, z) "0 VERTEX 70 192 10 " #x " 20 0 30 " #z " "

static const shape wall = {12, {0, 0, 0}, {4, 3, 0}};

static const char *drawing(const char *groups)
{
    return saved_text("drawing.dxf", text_replacing(groups, " ", "\n"));
}

static void a_block_is_scaled_turned_and_moved_about_its_base(void **state)
{
    (void)state;
    const text turned = text_replacing(DRAWING(WALL, "0 INSERT 2 WALL 10 10 50 90 "), " ", "\n");
    assert_shape_however_saved("turned.dxf", turned.bytes, (shape){12, {10, 0, -4}, {10, 3, 0}});
    free(turned.bytes);
    assert_shape(drawing(DRAWING(WALL, "0 INSERT 2 Wall 10 10 41 2 42 2 43 2 ")),
                 (shape){48, {10, 0, 0}, {18, 6, 0}});
    assert_shape(drawing(DRAWING(BLOCK("Wall 10 1", FACE), "0 INSERT 2 Wall 41 2 50 90 ")),
                 (shape){24, {0, 0, -6}, {0, 3, 2}});
}

static void blocks_nest_repeat_and_mirror(void **state)
{
    (void)state;
    assert_shape(drawing(DRAWING(BLOCK("Room", "0 INSERT 2 Wall 20 5 " FACE) WALL, "0 INSERT 2 Room 50 90 ")),
                 (shape){24, {-5, 0, -4}, {0, 3, 0}});
    assert_shape(drawing(DRAWING(WALL, "0 INSERT 2 Wall 41 0.5 70 3 71 2 44 5 45 7 ")),
                 (shape){36, {0, 0, -7}, {12, 3, 0}});
    assert_shape(drawing(DRAWING(WALL, "0 INSERT 2 Wall 10 10 210 0 220 0 230 -1 ")),
                 (shape){12, {-14, -3, 0}, {-10, 0, 0}});
}

static void meshes_and_solids_give_their_faces(void **state)
{
    (void)state;
#define VERTICES WALL_VERTEX(0, 0) WALL_VERTEX(4, 0) WALL_VERTEX(0, 3) WALL_VERTEX(4, 3)
    assert_shape(
        drawing(DRAWING("", "0 POLYLINE 70 64 " VERTICES "0 VERTEX 70 128 71 1 72 -2 73 4 74 -3 0 SEQEND ")),
        wall);
    assert_shape(drawing(DRAWING("", "0 POLYLINE 70 16 71 2 72 2 " VERTICES "0 SEQEND ")), wall);
    assert_shape(drawing(DRAWING("", "0 SOLID 10 0 20 0 11 4 21 0 12 0 22 3 13 4 23 3 ")),
                 (shape){12, {0, 0, -3}, {4, 0, 0}});
    assert_shape(drawing(DRAWING("", FACE FACE "67 1 ")), wall);
}

static void a_surveyed_drawing_moves_to_the_origin(void **state)
{
    (void)state;
    vrc_model *model = import(drawing(DRAWING(WALL, "0 INSERT 2 Wall 20 5429000.1 ")), NULL);
    double offset[3];
    vrc_model_offset(model, offset);
    assert_near(vrc_model_bounds(model).max.z + offset[2], -5429000.1, 1e-6);
    assert_near(vrc_model_bounds(model).max.y + offset[1], 3, 1e-6);
    vrc_model_destroy(model);
}

static void the_unit_is_reported_and_not_applied(void **state)
{
    (void)state;
#define IN_UNIT(code) "0 SECTION 2 HEADER 9 $LUNITS 70 2 9 $INSUNITS 70 " #code " 0 ENDSEC " DRAWING("", FACE)
    const struct {
        const char *text;
        double unit;
    } cases[] = {{IN_UNIT(4), 0.001}, {IN_UNIT(2), 0.3048}, {IN_UNIT(0), 0},
                 {IN_UNIT(-1), 0},    {IN_UNIT(99), 0},     {DRAWING("", FACE), 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_model *model = import(drawing(cases[i].text), NULL);
        assert_near(vrc_model_unit(model), cases[i].unit, 0);
        assert_near(vrc_model_bounds(model).max.x, 4, 0);
        vrc_model_destroy(model);
    }
}

static void surfaces_that_are_not_read_are_named(void **state)
{
    (void)state;
    vrc_model *model = import(drawing(DRAWING("", "0 3DSOLID 0 LINE 39 3 " FACE)), NULL);
    assert_warns(model, "line 12: the entities of type \"3dsolid\"");
    assert_warns(model, "thickness");
    vrc_model_destroy(model);
    assert_refused(vrc_model_import, drawing(DRAWING("", "0 3DSOLID ")), NULL, VRC_ERROR_UNSUPPORTED,
                   "3dsolid");
}

static void broken_and_huge_drawings_are_refused(void **state)
{
    (void)state;
    assert_broken(drawing(DRAWING("", "0 INSERT 2 Wall ")), "line 12: there is no block \"wall\"");
    assert_broken(drawing(DRAWING(BLOCK("A", "0 INSERT 2 A "), "0 INSERT 2 A ")), "contains itself");
    assert_broken(drawing("0 SECTION 2 ENTITIES " FACE), "the file ends within a section");
    assert_broken(drawing(DRAWING("", "0 3DFACE 10 one ")), "line 14: \"one\" is not a number");
    assert_refused(vrc_model_import, drawing(DRAWING(WALL, "0 INSERT 2 Wall 70 30000 71 30000 ")), NULL,
                   VRC_ERROR_LIMIT, "more triangles");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_scaled_turned_and_moved_about_its_base),
        cmocka_unit_test(blocks_nest_repeat_and_mirror),
        cmocka_unit_test(meshes_and_solids_give_their_faces),
        cmocka_unit_test(a_surveyed_drawing_moves_to_the_origin),
        cmocka_unit_test(the_unit_is_reported_and_not_applied),
        cmocka_unit_test(surfaces_that_are_not_read_are_named),
        cmocka_unit_test(broken_and_huge_drawings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* IFC through the real IfcConvert. It is skipped without that program. */
#include "ifc_text.h"
#include "imports.h"
#include "model/text.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IN_METRES(elements) IFC_START("IFC4", IFC_METRES, "0.,0.,0.") elements IFC_END

static void assert_is_wall(vrc_model *model)
{
    double offset[3];
    vrc_model_offset(model, offset);
    assert_memory_equal(offset, ((double[3]){0}), sizeof offset);
    assert_near(totals_of(model).area, 26.8, 1e-5);
    assert_near(totals_of(model).volume, 2.4, 1e-5);
    assert_vec3_near(vrc_model_bounds(model).min, 0, 0, -0.2, 1e-6);
    assert_vec3_near(vrc_model_bounds(model).max, 4, 3, 0, 1e-6);
    vrc_model_destroy(model);
}

static void any_file_name_stays_a_file_name(void **state)
{
    (void)state;
    const char *const names[] = {"wall.ifc", "--help.IFC", "a b;$(c)'\"%s\n\xc3\xa9.ifc", "renamed.dae"};
    for (size_t i = 0; i < COUNT_OF(names); i++) assert_is_wall(import(saved(names[i], IFC_WALL_FILE), NULL));
}

static void a_byte_order_mark_and_crlf_change_nothing(void **state)
{
    (void)state;
    const text t = text_replacing("\xef\xbb\xbf\n" IFC_WALL_FILE, "\n", "\r\n");
    assert_is_wall(import(saved("windows.ifc", t.bytes), NULL));
    free(t.bytes);
}

static void an_element_is_a_child_of_its_storey(void **state)
{
    (void)state;
    static const char file[] = IN_METRES(
        IFC_WALL "#30=IFCBUILDINGSTOREY('0000000000000000000030',$,'First floor',$,$,#10,$,$,.ELEMENT.,0.);"
                 "#31=IFCSPACE('0000000000000000000031',$,'Hall',$,$,#10,$,$,.ELEMENT.,$,$);"
                 "#32=IFCRELAGGREGATES('0000000000000000000032',$,'(#110)',$,#30,(#31));"
                 "#33=IfcRelContainedInSpatialStructure('0000000000000000000033',$,$,$,( #110 ), #31);\n");
    vrc_model *model = import(saved("storey.ifc", file), NULL);
    const vrc_frame *wall = vrc_model_frame(model, vrc_model_part(model, 0)->frame);
    assert_string_equal(wall->name, "North");
    assert_int_equal(wall->parent, 0);
    assert_string_equal(vrc_model_frame(model, 0)->name, "First floor");
    assert_string_equal(vrc_model_frame(model, 0)->type, "IfcBuildingStorey");
    assert_near(vrc_model_unit(model), 1, 0);
    assert_is_wall(model);
}

static void feet_become_metres(void **state)
{
    (void)state;
    vrc_model *model = import(saved("feet.ifc", IFC_START("IFC2X3", IFC_FEET, "0.,0.,0.")
                                                    IFC_ELEMENT(11, "IFCCOLUMN", "", "SweptSolid", "")
                                                        IFC_BOX(11, "5.,-5.", "10.,10.", "10.") IFC_END),
                              NULL);
    assert_vec3_near(vrc_model_bounds(model).max, 3.048, 3.048, 3.048, 1e-6);
    vrc_model_destroy(model);
}

static void a_hole_in_a_profile_stays_open(void **state)
{
    (void)state;
    static const char slab[] =
        IN_METRES(IFC_ELEMENT(11, "IFCSLAB", "", "SweptSolid",
                              ",$") "#111=IFCEXTRUDEDAREASOLID(#114,#4,#7,0.5);#114="
                                    "IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,#115,(#116));"
                                    "#115=IFCINDEXEDPOLYCURVE(#117,$,$);#117=IFCCARTESIANPOINTLIST2D(((0.,0.)"
                                    ",(6.,0.),(6.,6.),(0.,6.),(0.,0.)));"
                                    "#116=IFCINDEXEDPOLYCURVE(#118,$,$);#118=IFCCARTESIANPOINTLIST2D(((2.,2.)"
                                    ",(4.,2.),(4.,4.),(2.,4.),(2.,2.)));");
    vrc_model *model = import(saved("hole.ifc", slab), NULL);
    assert_near(totals_of(model).area, 2 * 32 + 32 * 0.5, 1e-5);
    vrc_model_destroy(model);
}

/* A survey's coordinates may be in a placement, or in the vertices themselves. */
static void a_surveyed_model_moves_to_the_origin(void **state)
{
    (void)state;
    const char *const files[] = {
        IFC_START("IFC4", IFC_METRES, "456000.01,5429000.02,110.") IFC_WALL IFC_END,
        IN_METRES(IFC_ELEMENT(
            11, "IFCWALL", "", "Tessellation",
            ",$") "#111=IFCTRIANGULATEDFACESET(#114,$,$,((1,2,3)),$);#114=IFCCARTESIANPOINTLIST3D(("
                  "(456000.01,5429000.02,110.),(456004.01,5429000.22,110.),(456000.01,5429000.02,113.)));")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        vrc_model *model = import(saved("surveyed.ifc", files[i]), NULL);
        const vrc_aabb box = vrc_model_bounds(model);
        double offset[3];
        vrc_model_offset(model, offset);
        assert_vec3_near(box.max, 0, 0, 0, 5);
        assert_near(box.max.x + offset[0], 456004.01, 1e-6);
        assert_near(box.max.y + offset[1], 113, 1e-6);
        assert_near(box.max.z + offset[2], -5429000.02, 1e-6);
        assert_near(box.min.z + offset[2], -5429000.22, 1e-6);
        vrc_model_destroy(model);
    }
}

#define DOOR_NAME "T\\X\\FCr ''A''; \\S\\d \\X2\\6238D83DDEAA\\X0\\ \\\\"

static void elements_keep_their_types_and_names_and_spaces_are_left_out(void **state)
{
    (void)state;
    static const char room[] = IN_METRES(
        IFC_WALL "/* #120=IFCWINDOW('; */" IFC_ELEMENT(12, "IFCDOOR", DOOR_NAME, "SweptSolid", ",$,$,$,$,$")
            IFC_BOX(12, "5.,0.", "1.,0.1", "2.") IFC_ELEMENT(13, "IFCSPACE", "Hall", "SweptSolid", ",$,$,$")
                IFC_BOX(13, "0.,0.", "9.,9.", "3.") IFC_ELEMENT(14, "IFCSPATIALZONE", "Fire", "SweptSolid",
                                                                ",$") IFC_BOX(14, "0.,0.", "8.,8.", "3."));
    vrc_model *model = import(saved("room.ifc", room), NULL);
    assert_int_equal(vrc_model_part_count(model), 2);
    assert_int_equal(vrc_model_warning_count(model), 0);
    for (size_t i = 0; i < 2; i++) {
        const vrc_part *part = vrc_model_part(model, i);
        const vrc_frame *frame = vrc_model_frame(model, part->frame);
        const bool is_door = part->positions[0].x > 4.25;
        assert_string_equal(frame->type, is_door ? "IfcDoor" : "IfcWall");
        assert_string_equal(frame->name,
                            is_door ? "T\xc3\xbcr 'A'; \xc3\xa4 \xe6\x88\xb8\xf0\x9f\x9a\xaa \\" : "North");
    }
    vrc_model_destroy(model);
}

#define FLAT_BEAM IFC_ELEMENT(12, "IFCBEAM", "Flat", "SweptSolid", ",$") IFC_BOX(12, "0.,0.", "1.,1.", "0.")

static void an_element_that_fails_is_named_in_a_warning(void **state)
{
    (void)state;
    vrc_model *model = import(saved("flat.ifc", IN_METRES(IFC_WALL FLAT_BEAM)), NULL);
    assert_warns(model, "line 10: IfcBeam \"Flat\" (#120) is left out");
    assert_warns(model, "#121=IfcExtrudedAreaSolid");
    assert_is_wall(model);
}

static void broken_files_are_refused(void **state)
{
    (void)state;
    const vrc_load_desc few = {.struct_size = sizeof few, .max_triangles = 11};
    assert_refused(vrc_model_import, saved("wall.ifc", IFC_WALL_FILE), &few, VRC_ERROR_LIMIT,
                   "more triangles");
    assert_refused(vrc_model_import, saved("empty.ifc", IN_METRES(FLAT_BEAM)), NULL, VRC_ERROR_FORMAT,
                   "IfcConvert");
    assert_refused(vrc_model_import, saved("future.ifc", IFC_START("IFC99", IFC_METRES, "0.,0.,0.") IFC_END),
                   NULL, VRC_ERROR_FORMAT, "IFC99");
}

static void *import_quietly(void *path)
{
    vrc_model *model;
    vrc_model_import(path, NULL, &model, NULL);
    return model;
}

static void threads_get_their_own_results(void **state)
{
    (void)state;
    char *paths[] = {(char *)saved("wall.ifc", IFC_WALL_FILE),
                     (char *)saved("flat.ifc", IN_METRES(IFC_WALL FLAT_BEAM))};
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, import_quietly, paths[i % 2]), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *model;
        pthread_join(threads[i], &model);
        assert_int_equal(vrc_model_warning_count(model) > 0, i % 2);
        assert_is_wall(model);
    }
}

int main(void)
{
    vrc_model *model;
    vrc_error error;
    if (vrc_model_import(saved("wall.ifc", IFC_WALL_FILE), NULL, &model, &error) != VRC_OK &&
        strstr(error.message, "needs IfcConvert")) {
        puts(error.message);
        return TEST_SKIPPED;
    }
    vrc_model_destroy(model);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_file_name_stays_a_file_name),
        cmocka_unit_test(a_byte_order_mark_and_crlf_change_nothing),
        cmocka_unit_test(an_element_is_a_child_of_its_storey),
        cmocka_unit_test(feet_become_metres),
        cmocka_unit_test(a_hole_in_a_profile_stays_open),
        cmocka_unit_test(a_surveyed_model_moves_to_the_origin),
        cmocka_unit_test(elements_keep_their_types_and_names_and_spaces_are_left_out),
        cmocka_unit_test(an_element_that_fails_is_named_in_a_warning),
        cmocka_unit_test(broken_files_are_refused),
        cmocka_unit_test(threads_get_their_own_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

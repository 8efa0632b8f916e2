/* The transforms of Collada and FBX that Assimp alone gets wrong. Each file holds a rectangle of 4 by 3. */
#include "shapes.h"

#define COLLADA(asset, node)                                                                                 \
    "<?xml version='1.0'?>\n<COLLADA version='1.4.1'><asset>" asset "</asset>\n"                             \
    "<library_geometries><geometry id='g'><mesh><source id='s'>"                                             \
    "<float_array id='a' count='12'>0 0 0 4 0 0 4 3 0 0 3 0</float_array>"                                   \
    "<technique_common><accessor source='#a' count='4' stride='3'>"                                          \
    "<param name='X'/><param name='Y'/><param name='Z'/></accessor></technique_common></source>"             \
    "<vertices id='v'><input semantic='POSITION' source='#s'/></vertices>"                                   \
    "<triangles count='2'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2 0 2 3</p></triangles>"   \
    "</mesh></geometry></library_geometries>\n<library_visual_scenes><visual_scene id='scene'><node>" node   \
    "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"                            \
    "<scene><instance_visual_scene url='#scene'/></scene></COLLADA>\n"

#define FBX(parent, child)                                                                                   \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"                     \
    "Geometry: 1, \"Geometry::g\", \"Mesh\" {\nVertices: *12 {\na: 0,0,0,4,0,0,4,3,0,0,3,0\n}\n"             \
    "PolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\n}\n"                                                          \
    "Model: 2, \"Model::parent\", \"Null\" {\nVersion: 232\nProperties70: {\n" parent "}\n}\n"               \
    "Model: 3, \"Model::child\", \"Mesh\" {\nVersion: 232\nProperties70: {\n" child "}\n}\n}\n"              \
    "Connections: {\nC: \"OO\",2,0\nC: \"OO\",3,2\nC: \"OO\",1,3\n}\n"
#define LOCAL(kind, ...) "P: \"Lcl " #kind "\", \"Lcl " #kind "\", \"\", \"A\"," #__VA_ARGS__ "\n"
#define VECTOR(name, ...) "P: \"" #name "\", \"Vector3D\", \"\", \"\"," #__VA_ARGS__ "\n"
#define INHERITS(type) "P: \"InheritType\", \"enum\", \"\", \"\"," #type "\n"
#define IN_METRES                                                                                            \
    "GlobalSettings: {\nProperties70: {\nP: \"UnitScaleFactor\", \"double\", \"\", \"\",100\n}\n}\n"
#define SAVED_FBX(parent, child) saved("nodes.fbx", FBX(parent, child) IN_METRES)

static void a_skew_shears(void **state)
{
    (void)state;
    assert_shape(
        saved("skew.dae", COLLADA("", "<skew sid='k'>45 0 1 0 1 0 0</skew><translate>0 1 0</translate>")),
        (shape){12, {1, 1, 0}, {8, 4, 0}});
    assert_broken(saved("skew.dae", COLLADA("", "<skew>45 1 0 0 1 0 0</skew>")),
                  "line 4: the angle and the axes");
}

static void the_up_axis_may_have_spaces_around_it(void **state)
{
    (void)state;
    assert_shape_however_saved("up.dae", COLLADA("<up_axis><!-- X_UP -->\n Z_UP\n</up_axis>", ""),
                               (shape){12, {0, 0, -3}, {4, 0, 0}});
}

static void the_axis_of_a_rotation_may_have_any_length(void **state)
{
    (void)state;
    assert_shape(saved("turn.dae", COLLADA("", "<rotate>0 0 5 90</rotate>")),
                 (shape){12, {-3, 0, 0}, {0, 4, 0}});
}

static void a_node_with_another_unit_or_up_axis_is_refused(void **state)
{
    (void)state;
    assert_shape(
        saved("same.dae", COLLADA("<unit meter='0.5'/>", "<asset><unit name='meter' meter='.5'/></asset>")),
        (shape){3, {0, 0, 0}, {2, 1.5f, 0}});
    assert_refused(vrc_model_import, saved("unit.dae", COLLADA("", "<asset><unit meter='0.01'/></asset>")),
                   NULL, VRC_ERROR_UNSUPPORTED, "line 4: a <node> has another <unit>");
    assert_refused(vrc_model_import, saved("up.dae", COLLADA("", "<asset><up_axis>Z_UP</up_axis></asset>")),
                   NULL, VRC_ERROR_UNSUPPORTED, "another <up_axis>");
}

static void only_a_stated_unit_is_reported(void **state)
{
    (void)state;
    const char *const paths[] = {saved("none.dae", COLLADA("", "")),
                                 saved("half.dae", COLLADA("<unit meter='0.5'/>", "")),
                                 saved("metres.fbx", FBX("", "") IN_METRES)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        vrc_model *model = import(paths[i], NULL);
        assert_near(vrc_model_unit(model), i > 0, 0);
        vrc_model_destroy(model);
    }
}

static void a_child_may_decline_its_parents_scale(void **state)
{
    (void)state;
    assert_shape_however_saved("nodes.fbx", FBX(LOCAL(Scaling, 2, 2, 2), INHERITS(2)) IN_METRES,
                               (shape){12, {0, 0, 0}, {4, 3, 0}});
    /* The parent's scale still moves the child's origin. */
    assert_shape(SAVED_FBX(LOCAL(Scaling, 2, 5, 1),
                           INHERITS(2) LOCAL(Translation, 1, 1, 0) LOCAL(Rotation, 0, 0, 90)
                               VECTOR(GeometricTranslation, 1, 0, 0)),
                 (shape){12, {-1, 6, 0}, {2, 10, 0}});
}

static void a_parents_scale_may_come_before_the_childs_rotation(void **state)
{
    (void)state;
    assert_shape(SAVED_FBX(LOCAL(Scaling, 2, 1, 1), INHERITS(0) LOCAL(Rotation, 0, 0, 90)),
                 (shape){24, {-3, 0, 0}, {0, 8, 0}});
    assert_shape(SAVED_FBX(LOCAL(Scaling, 2, 1, 1), INHERITS(1) LOCAL(Rotation, 0, 0, 90)),
                 (shape){24, {-6, 0, 0}, {0, 4, 0}});
    assert_refused(vrc_model_import, SAVED_FBX(LOCAL(Scaling, -2, 1, 1), INHERITS(2)), NULL,
                   VRC_ERROR_UNSUPPORTED, "node \"child\" has InheritType 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skew_shears),
        cmocka_unit_test(the_up_axis_may_have_spaces_around_it),
        cmocka_unit_test(the_axis_of_a_rotation_may_have_any_length),
        cmocka_unit_test(a_node_with_another_unit_or_up_axis_is_refused),
        cmocka_unit_test(only_a_stated_unit_is_reported),
        cmocka_unit_test(a_child_may_decline_its_parents_scale),
        cmocka_unit_test(a_parents_scale_may_come_before_the_childs_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* glTF: accessors, primitives, nodes, compression and refusals. */
#include "gltf_text.h"

#include "model/text.h"

#include <stdlib.h>

#define TRIANGLE_MESH MESH_OF(POSITIONS(CORNERS))
#define MORPHED_MESH                                                                                         \
    "'meshes':[{'weights':[1],'primitives':[{" POSITIONS(STRIP) ",'mode':5,'targets':[{'POSITION':" RAISE    \
                                                                "}]}]}],"
#define SKINNED_MESH                                                                                         \
    MESH_OF("'attributes':{'POSITION':" CORNERS ",'JOINTS_0':" JOINTS ",'WEIGHTS_0':" WEIGHTS "}")
#define SKIN "'skins':[{'joints':[1,2],'inverseBindMatrices':" BIND_MATRICES "}],"

/* Every triangle of these faces +z. */
static void each_feature_gives_its_area_and_bounds(void **state)
{
    (void)state;
    static const struct {
        const char *members;
        double area, min_x, max_x, max_y;
    } cases[] = {
        {MESH_OF(POSITIONS(STRIP) ",'mode':5") ONE_NODE(""), 12, 0, 4, 3},
        {MESH_OF(POSITIONS(STRIP) ",'mode':6,'indices':" FAN_ORDER) ONE_NODE(""), 12, 0, 4, 3},
        {MORPHED_MESH ONE_NODE(""), 20, 0, 4, 5},
        {MORPHED_MESH ONE_NODE(",'weights':[0.5]"), 16, 0, 4, 4},
        {TRIANGLE_MESH ONE_NODE(",'scale':[-1,2,1],'translation':[1,0,0]"), 12, -3, 1, 6},
        {TRIANGLE_MESH ONE_NODE(",'rotation':[0,0,0.70710678,0.70710678]"), 6, -3, 0, 4},
        {TRIANGLE_MESH ONE_NODE(",'matrix':[1,0,0,0, 1,1,0,0, 0,0,1,0, 5,0,0,1]"), 6, 5, 9, 3},
        {TRIANGLE_MESH ONE_NODE(
             ",'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':" PLACES "}}}"),
         18, 10, 34, 3},
        {TRIANGLE_MESH "'scene':1.0,'scenes':[{},{'nodes':[1e0]}],'nodes':[{'mesh':0},{'mesh':0.0,'name':"
                       "null,'translation':[2,0,0]}]",
         6, 2, 6, 3},
        {TRIANGLE_MESH "'nodes':[{'mesh':0},{'children':[0],'translation':[2,0,0]}]", 6, 2, 6, 3},
        /* The joints undo the bind matrices, the second is 2 higher, and the mesh's own node does not count.
         */
        {SKINNED_MESH SKIN "'nodes':[{'mesh':0,'skin':0,'scale':[0.01,0.01,-0.01],'translation':[7,0,0]},"
                           "{'scale':[0.01,0.01,0.01],'children':[2]},{'translation':[0,200,0]}]",
         8, 0, 4, 4},
        {SKINNED_MESH
         "'skins':[{'joints':[1,1]}],'nodes':[{'mesh':0,'skin':0,'scale':[0,0,0]},{'translation':[1,0,0]}]",
         6, 1, 5, 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_model *model = import_gltf(cases[i].members);
        const vrc_aabb box = vrc_model_bounds(model);
        assert_near(totals_of(model).area, cases[i].area, 1e-5);
        assert_vec3_near(box.min, cases[i].min_x, 0, 0, 1e-5);
        assert_vec3_near(box.max, cases[i].max_x, cases[i].max_y, 0, 1e-5);
        const vrc_part *part = vrc_model_part(model, 0);
        for (uint32_t t = 0; t < part->triangle_count; t++) {
            const dtriangle triangle = triangle_of(part, t);
            assert_true(reference_normal(&triangle).z > 0);
        }
        vrc_model_destroy(model);
    }
}

static void quantized_positions_have_their_size(void **state)
{
    (void)state;
    vrc_model *model = import_gltf("'extensionsRequired':['KHR_mesh_quantization']," MESH_OF(
        POSITIONS(QUANTIZED)) ONE_NODE(",'scale':[0.001,0.001,0.001]"));
    assert_vec3_near(vrc_model_bounds(model).max, 1, 0, 1, 1e-6);
    vrc_model_destroy(model);
}

/* Each file is a rectangle of 4 by 3. gltfpack made the first, with 14 bits for a coordinate. */
static void compressed_meshes_are_unpacked_within_the_limit(void **state)
{
    (void)state;
    const vrc_load_desc small = {.struct_size = sizeof small, .max_inflated_size = 30};
    const char *const paths[] = {FILES "/meshopt.glb", FILES "/draco.gltf"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        vrc_model *model = import(paths[i], NULL);
        assert_near(totals_of(model).area, 12, 1e-3);
        assert_vec3_near(vrc_model_bounds(model).max, 4, 3, 0, 4.0 / (1 << 14));
        assert_vec3_near(vrc_model_part(model, 0)->normals[0], 0, 0, 1, 1e-6);
        vrc_model_destroy(model);
        assert_refused(vrc_model_import, paths[i], &small, VRC_ERROR_LIMIT, "unpacks to more");
        assert_handles_failed_allocations(vrc_model_import, paths[i]);
    }
}

static void names_and_the_hierarchy_reach_the_model(void **state)
{
    (void)state;
    vrc_model *model = import_gltf(TRIANGLE_MESH "'scenes':[{'nodes':[2,0]}],'nodes':[{'children':[1]},"
                                                 "{'name':'IfcDoor_T\xfcr','mesh':0},{'name':'Spawn'}]");
    const char *const names[] = {"ROOT", "Spawn", "nodes[0]", "IfcDoor_T\xfcr"};
    assert_int_equal(vrc_model_frame_count(model), COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(vrc_model_frame(model, i)->name, names[i]);
    assert_int_equal(vrc_model_frame(model, 3)->parent, 2);
    assert_string_equal(vrc_model_frame(model, 3)->type, "IfcDoor");
    assert_int_equal(vrc_model_part(model, 0)->frame, 3);
    vrc_model_destroy(model);
}

static void a_byte_order_mark_and_deep_extras_change_nothing(void **state)
{
    (void)state;
    text t = {0};
    text_repeat(&t, "\xef\xbb\xbf {\"scenes\":[{\"nodes\":[0]}],\"extras\":", 1);
    text_repeat(&t, "[", 200000);
    text_repeat(&t, "]", 200000);
    text_repeat(&t,
                ",\r\n\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],"
                "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
                "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"type\":\"VEC3\",\"count\":3}],"
                "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],"
                "\"buffers\":[{\"byteLength\":9,\"uri\":\"data:;base64,AAAABwAAAAIA\"}]}",
                1);
    text_save(&t, "marked.json");
    free(t.bytes);
    vrc_model *model = import("marked.json", NULL);
    assert_near(totals_of(model).area, 7, 0);
    vrc_model_destroy(model);
}

static void broken_geometry_is_refused_with_its_cause(void **state)
{
    (void)state;
#define USING_EXTRA MESH_OF(POSITIONS(EXTRA)) ONE_NODE("")
#define FLOAT_VECTORS ",{'componentType':5126,'type':'VEC3',"
    static const char *const cases[][3] = {
        {MESH_OF(POSITIONS(CORNERS) ",'indices':" FAN_ORDER) ONE_NODE(""), "",
         "uses vertex 3, and has only 3"},
        {MESH_OF(POSITIONS(UV_0)) ONE_NODE(""), "", "accessor 4 has the wrong type for POSITION"},
        {MESH_OF(POSITIONS(CORNERS) ",'mode':7") ONE_NODE(""), "", "unknown mode 7"},
        {USING_EXTRA, "", "accessor 11, which it lacks"},
        {USING_EXTRA, FLOAT_VECTORS "'bufferView':0,'count':300}", "accessor 11 passes the end"},
        {USING_EXTRA, FLOAT_VECTORS "'bufferView':0,'count':3,'byteOffset':2147483647}",
         "accessor 11 passes the end"},
        {USING_EXTRA, FLOAT_VECTORS "'bufferView':0,'count':3,'byteOffset':-4}",
         "\"byteOffset\" in accessors[11]"},
        {USING_EXTRA, FLOAT_VECTORS "'bufferView':1,'count':3}", "elements of accessor 11 overlap"},
        {USING_EXTRA, FLOAT_VECTORS "'bufferView':2,'count':3}", "buffer view 2, which it lacks"},
        {USING_EXTRA,
         FLOAT_VECTORS "'count':3,'sparse':{'count':1,'values':{'bufferView':0},"
                       "'indices':{'bufferView':1,'byteOffset':6,'componentType':5121}}}",
         "sparse index of accessor 11"},
        {TRIANGLE_MESH ONE_NODE(",'translation':['1',0,0]"), "",
         "\"translation\" in nodes[0] is not an array of 3 numbers"},
        {TRIANGLE_MESH ONE_NODE(",'children':[0]"), "", "contains itself"},
        {TRIANGLE_MESH ONE_NODE(",'children':[1]"), "", "node 1, which it lacks"},
        {SKINNED_MESH "'skins':[{'joints':[0]}]," ONE_NODE(",'skin':0"), "", "joint 1, which it lacks"},
        {TRIANGLE_MESH "'scenes':[{}]", "", "places none of its meshes"},
        {TRIANGLE_MESH ONE_NODE("") ",", "", "line 4: not valid JSON"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(vrc_model_import, saved_gltf(cases[i][0], cases[i][1]), NULL, VRC_ERROR_FORMAT,
                       cases[i][2]);
    assert_refused(vrc_model_import,
                   saved_gltf("'extensionsRequired':['KHR_lights_punctual','EXT_voxels']", ""), NULL,
                   VRC_ERROR_UNSUPPORTED, "not supported: \"EXT_voxels\"");
    assert_refused(vrc_model_import, saved_gltf(USING_EXTRA, FLOAT_VECTORS "'count':2000000000}"), NULL,
                   VRC_ERROR_LIMIT, "limit");
}

/* A triangle of area 6. Its buffer starts with the bytes of a UTF-16 byte-order mark. */
static const char *saved_version_1(const char *node, const char *members)
{
    const struct {
        uint8_t unused[4];
        float corners[9];
        uint16_t indices[4];
    } data = {{0xff, 0xfe}, {0, 0, 0, 4, 0, 0, 0, 3, 0}, {0, 1, 2}};
    save_bytes("old.bin", &data, sizeof data);
    char json[1024];
    snprintf(json, sizeof json,
             "{'asset':{'version':'1.0'},'buffers':{'b':{'uri':'old.bin','byteLength':48}},"
             "'bufferViews':{'v':{'buffer':'b','byteOffset':4,'byteLength':44}},'accessors':{"
             "'p':{'bufferView':'v','byteOffset':0,'componentType':5126,'type':'VEC3','count':3},"
             "'i':{'bufferView':'v','byteOffset':36,'componentType':5123,'type':'SCALAR','count':3}},"
             "'meshes':{'m':{'primitives':[{'attributes':{'POSITION':'p'},'indices':'i'}]}},"
             "'nodes':{'n':{'meshes':['m'],%s}},'scene':'s','scenes':{'s':{'nodes':['n']}}%s}",
             node, members);
    return saved_json("old.gltf", json);
}

static void version_1_is_read_right_or_refused(void **state)
{
    (void)state;
    const char *const same_places[] = {"'translation':[4,3,0],'rotation':[0,0,0,1],'scale':[1,1,1]",
                                       "'rotation':[0,0,1,0],'scale':[-2,-2,1]",
                                       "'matrix':[2,0,0,0,0,1,0,0,0,0,1,0,0,3,0,1]"};
    for (size_t i = 0; i < COUNT_OF(same_places); i++) {
        vrc_model *model = import(saved_version_1(same_places[i], ""), NULL);
        assert_vec3_near(vrc_model_bounds(model).max, 8, 6, 0, 1e-6);
        vrc_model_destroy(model);
    }
    const char *const refused[][3] = {
        {"'translation':[1,0,0],'scale':[2,2,2]", "", "glTF 1.0 with a node"},
        {"'translation':[1,0,0],'rotation':[0,0,1,0]", "", "glTF 1.0 with a node"},
        {"'skin':'k'", "", "glTF 1.0 with a skin"},
        {"'name':''", ",'extensionsUsed':['WEB3D_quantized_attributes']", "glTF 1.0 with WEB3D"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_refused(vrc_model_import, saved_version_1(refused[i][0], refused[i][1]), NULL,
                       VRC_ERROR_UNSUPPORTED, refused[i][2]);
}

static void damage_and_failed_allocations_are_handled(void **state)
{
    (void)state;
    const char *path = saved_gltf(SKINNED_MESH SKIN "'nodes':[{'mesh':0,'skin':0},{'children':[2]},{}]", "");
    assert_handles_failed_allocations(vrc_model_import, path);
    assert_survives_damage(path, "damaged.gltf");
    assert_survives_damage(FILES "/meshopt.glb", "damaged.glb");
    assert_survives_damage(FILES "/draco.gltf", "damaged.gltf");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_feature_gives_its_area_and_bounds),
        cmocka_unit_test(quantized_positions_have_their_size),
        cmocka_unit_test(compressed_meshes_are_unpacked_within_the_limit),
        cmocka_unit_test(names_and_the_hierarchy_reach_the_model),
        cmocka_unit_test(a_byte_order_mark_and_deep_extras_change_nothing),
        cmocka_unit_test(broken_geometry_is_refused_with_its_cause),
        cmocka_unit_test(version_1_is_read_right_or_refused),
        cmocka_unit_test(damage_and_failed_allocations_are_handled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

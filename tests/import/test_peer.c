/* Compares the glTF and OBJ readers with Assimp's on public files. Each test is skipped without its files. */
#include "core/file.h"
#include "imports.h"
#include "math/dvec3.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

typedef struct measures {
    double area;
    dvec3 min, max;
} measures;

static void require_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (file)
        fclose(file);
    else
        skip();
}

static void add_triangle(measures *m, const dvec3 corners[3])
{
    m->area += d3_length(d3_cross(d3_sub(corners[1], corners[0]), d3_sub(corners[2], corners[0]))) / 2;
    for (const dvec3 *p = corners; p < corners + 3; p++) {
        m->min = d3(fmin(m->min.x, p->x), fmin(m->min.y, p->y), fmin(m->min.z, p->z));
        m->max = d3(fmax(m->max.x, p->x), fmax(m->max.y, p->y), fmax(m->max.z, p->z));
    }
}

static measures measure_with_assimp(const char *path)
{
    measures m = {0, {DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}};
    const struct aiScene *scene = aiImportFile(path, aiProcess_Triangulate | aiProcess_PreTransformVertices);
    assert_non_null(scene);
    for (unsigned i = 0; scene && i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
            if (face->mNumIndices != 3) continue;
            dvec3 corners[3];
            for (int k = 0; k < 3; k++) {
                const struct aiVector3D v = mesh->mVertices[face->mIndices[k]];
                corners[k] = d3(v.x, v.y, v.z);
            }
            add_triangle(&m, corners);
        }
    }
    aiReleaseImport(scene);
    return m;
}

/* Assimp transforms in floats, and may cut a face that is not flat along another diagonal. */
static void assert_agrees(const char *path, const char *peer_path)
{
    require_file(path);
    print_message("%s\n", vrc_file_name(path));
    const measures peer = measure_with_assimp(peer_path);
    vrc_model *model = import(path, NULL);
    const vrc_aabb box = vrc_model_bounds(model);
    const double tolerance = 1e-5 * d3_length(d3_sub(peer.max, peer.min));
    assert_near(totals_of(model).area, peer.area, 1e-4 * peer.area);
    assert_vec3_near(box.min, peer.min.x, peer.min.y, peer.min.z, tolerance);
    assert_vec3_near(box.max, peer.max.x, peer.max.y, peer.max.z, tolerance);
    vrc_model_destroy(model);
}

#define GLTF(name) ASSIMP_MODELS "/glTF2/" name
#define MODE(number) GLTF("glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_" number ".gltf")
#define OBJ(name) ASSIMP_MODELS "/OBJ/" name ".obj"

static void both_readers_agree_on_assimps_test_models(void **state)
{
    (void)state;
    static const char *const paths[] = {
        GLTF("2CylinderEngine-glTF-Binary/2CylinderEngine.glb"),
        GLTF("draco/2CylinderEngine.gltf"),
        GLTF("BoxBadNormals-glTF-Binary/BoxBadNormals.glb"),
        GLTF("BoxTexcoords-glTF/boxTexcoords.gltf"),
        GLTF("BoxTextured-glTF/BoxTextured.gltf"),
        GLTF("BoxTextured-glTF-Binary/BoxTextured.glb"),
        GLTF("BoxTextured-glTF-Embedded/BoxTextured.gltf"),
        GLTF("BoxTextured-glTF-pbrSpecularGlossiness/BoxTextured.gltf"),
        GLTF("ClearCoat-glTF/ClearCoatTest.gltf"),
        GLTF("cameras/Cameras.gltf"),
        GLTF("textureTransform/TextureTransformTest.gltf"),
        MODE("04"),
        MODE("05"),
        MODE("06"),
        MODE("11"),
        MODE("12"),
        MODE("13"),
        MODE("14"),
        MODE("15"),
        OBJ("WusonOBJ"),
        OBJ("box"),
        OBJ("box_longline"),
        OBJ("box_mat_with_spaces"),
        OBJ("box_without_lineending"),
        OBJ("concave_polygon"),
        OBJ("cube_mtllib_after_g"),
        OBJ("cube_usemtl"),
        OBJ("cube_with_vertexcolors"),
        OBJ("empty_mat"),
        OBJ("multiple_spaces"),
        OBJ("regr01"),
        OBJ("regr_3429812"),
        OBJ("spider"),
        OBJ("testmixed"),
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++) assert_agrees(paths[i], paths[i]);
}

static void both_readers_agree_on_real_levels(void **state)
{
    (void)state;
    assert_agrees(VRC_LEVELS "/dungeon.obj", VRC_LEVELS "/dungeon.obj");
    assert_agrees(VRC_LEVELS "/apartment_meshopt.glb", VRC_LEVELS "/apartment.glb");
    vrc_model *model = import(VRC_LEVELS "/apartment_meshopt.glb", NULL);
    assert_int_equal(totals_of(model).triangles, 177934);
    vrc_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_readers_agree_on_assimps_test_models),
        cmocka_unit_test(both_readers_agree_on_real_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* glTF: colours, alpha, textures and their coordinates. */
#include "gltf_text.h"

#include <string.h>

#define PBR(members) "'pbrMetallicRoughness':{" members "}"
#define TEXTURE(members) PBR("'baseColorTexture':{'index':0" members "}")
#define TRANSFORM(members) ",'extensions':{'KHR_texture_transform':{" members "}}"
#define FAINT PBR("'baseColorFactor':[1,1,1,0.3]")

static vrc_model *import_material(const char *material, const char *image)
{
    char members[1024];
    snprintf(members, sizeof members,
             MESH_OF("'material':0,'attributes':{'POSITION':" CORNERS ",'TEXCOORD_0':" UV_0
                     ",'TEXCOORD_1':" UV_1 ",'COLOR_0':" WEIGHTS "}")
                 ONE_NODE("") ",'materials':[{%s}],'textures':[{'source':0}],'images':[{%s}]",
             material, image);
    return import_gltf(members);
}

static void texture_coordinates_follow_the_base_colour_texture(void **state)
{
    (void)state;
    static const struct {
        const char *material;
        size_t vertex;
        double u, v;
    } cases[] = {
        {TEXTURE(""), 2, 0, 1},
        {TEXTURE(",'texCoord':1"), 0, 1, 0.2},
        {TEXTURE(TRANSFORM("'scale':[8,8]")), 1, 8, 0},
        {TEXTURE(TRANSFORM("'texCoord':1,'offset':[1,2]")), 0, 2, 2.2},
        {TEXTURE(TRANSFORM("'rotation':1.57079632679,'scale':[2,3],'offset':[0,1]")), 1, 0, -1},
        {"'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0,'texCoord':1}}}",
         0, 1, 0.2},
    };
    saved("red brick.png", "image");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_model *model = import_material(cases[i].material, "'uri':'red%20brick.png'");
        const vrc_part *part = vrc_model_part(model, 0);
        assert_near(part->texcoords[2 * cases[i].vertex], cases[i].u, 1e-6);
        assert_near(part->texcoords[2 * cases[i].vertex + 1], cases[i].v, 1e-6);
        assert_string_equal(part->material->texture, "red brick.png");
        assert_non_null(strstr(part->material->texture_path, "red brick.png"));
        assert_null(part->material->texture_data);
        vrc_model_destroy(model);
    }
}

static void alpha_follows_the_mode_and_transmission(void **state)
{
    (void)state;
    static const struct {
        const char *material;
        vrc_alpha_mode mode;
        double alpha, vertex_alpha, cutoff;
    } cases[] = {
        {FAINT, VRC_ALPHA_OPAQUE, 1, 1, 0},
        {FAINT ",'alphaMode':'BLEND'", VRC_ALPHA_BLEND, 0.3, 0, 0},
        {FAINT ",'alphaMode':'MASK','alphaCutoff':0.25", VRC_ALPHA_MASK, 0.3, 0, 0.25},
        {"'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}", VRC_ALPHA_BLEND, 0.25, 1, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_model *model = import_material(cases[i].material, "");
        const vrc_part *part = vrc_model_part(model, 0);
        assert_int_equal(part->material->alpha_mode, cases[i].mode);
        assert_near(part->material->color[3], cases[i].alpha, 1e-7);
        assert_near(part->material->alpha_cutoff, cases[i].cutoff, 0);
        assert_near(part->colors[3], cases[i].vertex_alpha, 0);
        vrc_model_destroy(model);
    }
}

/* In 8-bit sRGB, a linear 0.216 is 128 and a linear 0.5 is 188. */
static void linear_colours_become_srgb(void **state)
{
    (void)state;
    vrc_model *model =
        import_material(PBR("'baseColorFactor':[0.216,0,1,1]") ",'emissiveFactor':[0.5,0,0]", "");
    const vrc_part *part = vrc_model_part(model, 0);
    assert_near(255 * part->material->color[0], 128, 0.5);
    assert_near(part->material->color[2], 1, 0);
    assert_near(255 * part->material->emissive[0], 188, 0.5);
    assert_near(255 * part->colors[8], 188, 0.5);
    vrc_model_destroy(model);
}

static void an_emissive_texture_does_not_light_the_whole_surface(void **state)
{
    (void)state;
    vrc_model *model =
        import_material("'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0}", "'uri':'glow.png'");
    assert_memory_equal(vrc_model_material(model, 0)->emissive, ((float[]){0, 0, 0}), sizeof(float[3]));
    vrc_model_destroy(model);
}

static void an_embedded_image_is_handed_over_undecoded(void **state)
{
    (void)state;
    vrc_model *model = import_material(TEXTURE(""), "'uri':'data:image/webp;base64,UklGRg=='");
    assert_int_equal(vrc_model_material(model, 0)->texture_size, 4);
    assert_memory_equal(vrc_model_material(model, 0)->texture_data, "RIFF", 4);
    vrc_model_destroy(model);
    model = import_material(TEXTURE(""), "'bufferView':1");
    assert_int_equal(vrc_model_material(model, 0)->texture_size, 24);
    vrc_model_destroy(model);
}

static void a_broken_material_leaves_a_warning_and_the_geometry(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {TEXTURE(""), "'bufferView':9", "buffer view 9, which it lacks"},
        {PBR("'baseColorTexture':{'index':1}"), "", "texture 1, which it lacks"},
        {PBR("'baseColorFactor':[1,0,0]"), "", "\"baseColorFactor\" in materials[0]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_model *model = import_material(cases[i][0], cases[i][1]);
        assert_near(totals_of(model).area, 6, 0);
        assert_warns(model, cases[i][2]);
        vrc_model_destroy(model);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texture_coordinates_follow_the_base_colour_texture),
        cmocka_unit_test(alpha_follows_the_mode_and_transmission),
        cmocka_unit_test(linear_colours_become_srgb),
        cmocka_unit_test(an_emissive_texture_does_not_light_the_whole_surface),
        cmocka_unit_test(an_embedded_image_is_handed_over_undecoded),
        cmocka_unit_test(a_broken_material_leaves_a_warning_and_the_geometry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "model/x/templates.h"

#include "core/lexer.h"

#include <string.h>

/* Every word that starts an object is compared with each alias. */
enum { MAX_ALIASES = 64 };

typedef struct x_alias {
    vrc_token name;
    x_type type;
} x_alias;

#define WORD(name) .text = (name), .length = sizeof(name) - 1

static const struct {
    vrc_token name;
    const char *guid;
} standard[X_OTHER] = {
    [X_FRAME] = {{WORD("Frame")}, "<3d82ab46-62da-11cf-ab39-0020af71e433>"},
    [X_MATRIX] = {{WORD("FrameTransformMatrix")}, "<f6f23f41-7686-11cf-8f52-0040333594a3>"},
    [X_MESH] = {{WORD("Mesh")}, "<3d82ab44-62da-11cf-ab39-0020af71e433>"},
    [X_NORMALS] = {{WORD("MeshNormals")}, "<f6f23f43-7686-11cf-8f52-0040333594a3>"},
    [X_TEXCOORDS] = {{WORD("MeshTextureCoords")}, "<f6f23f40-7686-11cf-8f52-0040333594a3>"},
    [X_COLORS] = {{WORD("MeshVertexColors")}, "<1630b821-7842-11cf-8f52-0040333594a3>"},
    [X_MATERIAL_LIST] = {{WORD("MeshMaterialList")}, "<f6f23f42-7686-11cf-8f52-0040333594a3>"},
    [X_MATERIAL] = {{WORD("Material")}, "<3d82ab4d-62da-11cf-ab39-0020af71e433>"},
    [X_TEXTURE] = {{WORD("TextureFilename")}, "<a42790e1-7810-11cf-8f52-0040333594a3>"},
    [X_DECL_DATA] = {{WORD("DeclData")}, "<bf22e553-292c-4781-9fea-62bd554bdd93>"},
    [X_FVF_DATA] = {{WORD("FVFData")}, "<b6e70a0e-8ef9-4e83-94ad-ecc8b0c04897>"},
    [X_PATCH_MESH] = {{WORD("PatchMesh")}, "<d02c95cc-edba-4305-9b5d-1820d7704bbf>"},
    [X_PATCH_MESH_9] = {{WORD("PatchMesh9")}, "<b9ec94e1-b9a6-4251-ba18-94893f02c0ea>"},
    [X_PROGRESSIVE_MESH] = {{WORD("ProgressiveMesh")}, "<8a63c360-997d-11d0-941c-0080c80cfa7b>"},
    [X_TEMPLATE] = {{WORD("template")}, NULL},
};

static bool is_named(x_token token, vrc_token name)
{
    const vrc_token word = {.text = token.text, .length = token.length};
    return word.length == name.length &&
           (memcmp(word.text, name.text, word.length) == 0 || vrc_token_compare(word, name) == 0);
}

x_type vrc_x_type_of(const x_templates *templates, x_token word)
{
    for (x_type type = 0; type < X_OTHER; type++)
        if (is_named(word, standard[type].name)) return type;
    for (size_t i = 0; i < templates->aliases.count; i++)
        if (is_named(word, templates->aliases.items[i].name)) return templates->aliases.items[i].type;
    return X_OTHER;
}

void vrc_x_declare_template(x_templates *templates, loader *l, const char *name, const char *guid,
                            file_location location)
{
    const size_t length = strlen(name);
    if (!length || vrc_x_type_of(templates, (x_token){X_WORD, name, length}) != X_OTHER) return;
    x_type type = 0;
    while (type < X_TEMPLATE && strcmp(guid, standard[type].guid) != 0) type++;
    if (type == X_TEMPLATE) return;
    if (templates->aliases.count == MAX_ALIASES)
        vrc_loader_stop(l, VRC_ERROR_LIMIT, location, "standard templates are renamed more than %d times",
                        MAX_ALIASES);
    const x_alias alias = {vrc_token_from(vrc_loader_copy_string(l, name, length)), type};
    (void)list_add(l, templates->aliases, alias);
}

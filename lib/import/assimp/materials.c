#include "import/assimp/convert.h"

#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct material_reader {
    graph *graph;
    const struct aiScene *scene;
    const void **image_copies; /* For each of the scene's textures, our copy or NULL. */
} material_reader;

/* Leaves `out` as it is where the material lacks the key. */
static void read_floats(const struct aiMaterial *from, const char *key, unsigned type, unsigned index,
                        float *out, unsigned max_count)
{
    ai_real values[4];
    unsigned count = max_count;
    if (aiGetMaterialFloatArray(from, key, type, index, values, &count) != AI_SUCCESS) return;
    for (unsigned i = 0; i < count && i < max_count; i++)
        if (isfinite(values[i])) out[i] = (float)values[i];
}

static const char *without_folder(const char *path)
{
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\') path = c + 1;
    return path;
}

/* An embedded image is named "*INDEX", or by its original file name. Returns mNumTextures for none. */
static unsigned long find_image(const struct aiScene *scene, const char *name)
{
    if (*name == '*') return strtoul(name + 1, NULL, 10);
    unsigned i = 0;
    while (i < scene->mNumTextures &&
           strcmp(without_folder(scene->mTextures[i]->mFilename.data), without_folder(name)) != 0)
        i++;
    return i;
}

static void read_texture(material_reader *r, const struct aiMaterial *from, vrc_material *material)
{
    loader *l = r->graph->loader;
    struct aiString name;
    if (aiGetMaterialString(from, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != AI_SUCCESS || name.length == 0)
        return;
    const unsigned long index = find_image(r->scene, name.data);
    if (index >= r->scene->mNumTextures) {
        material->texture = copy_string(l, &name);
        return;
    }
    const struct aiTexture *image = r->scene->mTextures[index];
    material->texture = copy_string(l, &image->mFilename);
    if (image->mHeight != 0) {
        vrc_loader_warn(l, NO_LOCATION, "the texture of material \"%.48s\" is bare pixels, and was left out",
                        material->name);
        return;
    }
    if (!r->image_copies[index]) {
        void *copy = vrc_loader_alloc_model(l, image->mWidth, 1);
        if (!copy) return;
        r->image_copies[index] = memcpy(copy, image->pcData, image->mWidth);
    }
    material->texture_data = r->image_copies[index];
    material->texture_size = image->mWidth;
}

static bool add_material(material_reader *r, const struct aiMaterial *from)
{
    loader *l = r->graph->loader;
    struct aiString name;
    const bool has_name = aiGetMaterialString(from, AI_MATKEY_NAME, &name) == AI_SUCCESS;
    vrc_material *material = vrc_graph_new_material(r->graph, has_name ? copy_string(l, &name) : "");
    if (!material) return false;
    read_floats(from, AI_MATKEY_COLOR_DIFFUSE, material->color, 4);
    if (material->color[3] == 1) read_floats(from, AI_MATKEY_OPACITY, &material->color[3], 1);
    read_floats(from, AI_MATKEY_COLOR_SPECULAR, material->specular, 3);
    read_floats(from, AI_MATKEY_COLOR_EMISSIVE, material->emissive, 3);
    read_floats(from, AI_MATKEY_SHININESS, &material->shininess, 1);
    read_texture(r, from, material);
    return list_add(l, r->graph->materials, (material_slot){material});
}

bool vrc_import_materials(graph *g, const struct aiScene *scene)
{
    material_reader r = {g, scene, vrc_loader_alloc_scratch(g->loader, scene->mNumTextures, sizeof(void *))};
    if (!r.image_copies) return false;
    for (unsigned i = 0; i < scene->mNumTextures; i++) r.image_copies[i] = NULL;
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        if (!add_material(&r, scene->mMaterials[i])) return false;
    return loader_ok(g->loader);
}

/* Small glTF files for tests. All share one buffer and its accessors, and ' stands for ". */
#ifndef TESTS_IMPORT_GLTF_TEXT_H
#define TESTS_IMPORT_GLTF_TEXT_H

#include "imports.h"

#include <stddef.h>
#include <stdio.h>

/* The accessors. */
#define CORNERS "0"        /* A triangle of area 6 that faces +z. */
#define STRIP "1"          /* The same and a fourth corner, for a rectangle of 4 by 3. */
#define RAISE "2"          /* Sparse, with no buffer view: the last two of four vertices move up by 2. */
#define QUANTIZED "3"      /* Shorts, 8 bytes apart: (0, 0, 0), (0, 0, 1000), (1000, 0, 0). */
#define UV_0 "4"           /* (0, 0), (1, 0), (0, 1). */
#define UV_1 "5"           /* Normalised bytes: (1, 0.2), and then zeros. */
#define PLACES "6"         /* x is 10, 20 and 30. */
#define FAN_ORDER "7"      /* Indices 0, 1, 3, 2. */
#define JOINTS "8"         /* Joints 0 and 1 for each of three vertices. */
#define WEIGHTS "9"        /* All on the first, all on the first, and half on each. */
#define BIND_MATRICES "10" /* Two that scale by 100. */
#define EXTRA "11"         /* The one that a test adds. */

#define MESH_OF(primitive) "'meshes':[{'primitives':[{" primitive "}]}],"
#define POSITIONS(accessor) "'attributes':{'POSITION':" accessor "}"
#define ONE_NODE(members) "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0" members "}]"

typedef struct gltf_data {
    float corners[4][3], raise[2][3];
    int16_t quantized[3][4];
    float uv_0[3][2];
    uint8_t uv_1[4][2];
    float places[3][3];
    uint8_t fan_order[4], joints[3][4];
    float weights[3][4], bind_matrices[2][16];
    uint8_t raised[4];
} gltf_data;

/* Writes model.gltf and its buffer. `extra` is "", or a comma and one more accessor. */
static inline const char *saved_gltf(const char *members, const char *extra)
{
    static const gltf_data data = {
        {{0, 0, 0}, {4, 0, 0}, {0, 3, 0}, {4, 3, 0}},
        {{0, 2, 0}, {0, 2, 0}},
        {{0, 0, 0, 7}, {0, 0, 1000, 7}, {1000, 0, 0, 7}},
        {{0, 0}, {1, 0}, {0, 1}},
        {{255, 51}},
        {{10, 0, 0}, {20, 0, 0}, {30, 0, 0}},
        {0, 1, 3, 2},
        {{0, 1}, {0, 1}, {0, 1}},
        {{1}, {1}, {0.5f, 0.5f}},
        {{100, [5] = 100, [10] = 100, [15] = 1}, {100, [5] = 100, [10] = 100, [15] = 1}},
        {2, 3}};
    save_bytes("a+b c.bin", &data, sizeof data);
    char text[4096];
    snprintf(
        text, sizeof text,
        "{'asset':{'version':'2.0'},'buffers':[{'uri':'a+b%%20c.bin','byteLength':%zu}],\n"
        "'bufferViews':[{'buffer':0,'byteLength':%zu},{'buffer':0,'byteOffset':%zu,'byteLength':24,'"
        "byteStride':8}],\n"
        "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3},"
        "{'bufferView':0,'componentType':5126,'type':'VEC3','count':4},"
        "{'componentType':5126,'type':'VEC3','count':4,'sparse':{'count':2,"
        "'indices':{'bufferView':0,'byteOffset':%zu,'componentType':5121},'values':{'bufferView':0,'"
        "byteOffset':%zu}}},"
        "{'bufferView':1,'componentType':5122,'type':'VEC3','count':3},"
        "{'bufferView':0,'byteOffset':%zu,'componentType':5126,'type':'VEC2','count':3},"
        "{'bufferView':0,'byteOffset':%zu,'componentType':5121,'normalized':true,'type':'VEC2','count':3},"
        "{'bufferView':0,'byteOffset':%zu,'componentType':5126,'type':'VEC3','count':3},"
        "{'bufferView':0,'byteOffset':%zu,'componentType':5121,'type':'SCALAR','count':4},"
        "{'bufferView':0,'byteOffset':%zu,'componentType':5121,'type':'VEC4','count':3},"
        "{'bufferView':0,'byteOffset':%zu,'componentType':5126,'type':'VEC4','count':3},"
        "{'bufferView':0,'byteOffset':%zu,'componentType':5126,'type':'MAT4','count':2}%s],\n%s}",
        sizeof data - 2, sizeof data - 2, offsetof(gltf_data, quantized), offsetof(gltf_data, raised),
        offsetof(gltf_data, raise), offsetof(gltf_data, uv_0), offsetof(gltf_data, uv_1),
        offsetof(gltf_data, places), offsetof(gltf_data, fan_order), offsetof(gltf_data, joints),
        offsetof(gltf_data, weights), offsetof(gltf_data, bind_matrices), extra, members);
    return saved_json("model.gltf", text);
}

static inline vrc_model *import_gltf(const char *members) { return import(saved_gltf(members, ""), NULL); }

#endif

/* DeclData and FVFData, which hold a Direct3D vertex buffer as 32-bit words. */
#include "model/x/parser.h"

#include <string.h>

#define ABSENT UINT32_MAX

/* The size of a vertex and the offsets of its attributes, in 32-bit words. */
typedef struct vertex_layout {
    uint32_t size;
    uint32_t normal, texcoord, color;
    bool has_float_color;
} vertex_layout;

enum { TYPE_FLOAT2 = 1, TYPE_FLOAT3 = 2, TYPE_FLOAT4 = 3, TYPE_COLOR = 4 };
enum { USAGE_NORMAL = 3, USAGE_TEXCOORD = 5, USAGE_COLOR = 10 };
enum { MAX_ELEMENTS = 64 };

static bool read_declaration(x_tokens *t, vertex_layout *layout)
{
    /* By D3DDECLTYPE. */
    static const unsigned char sizes[] = {1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2, 0};
    uint32_t count, element[4];
    if (!x_read_integers(t, &count, 1) || count > MAX_ELEMENTS) return false;
    for (; count > 0; count--) {
        if (!x_read_integers(t, element, 4) || element[0] >= sizeof sizes) return false;
        const uint32_t type = element[0], usage = element[2], at = layout->size;
        layout->size += sizes[type];
        if (element[3] != 0) continue; /* A nonzero usage index: only the first set is read. */
        if (usage == USAGE_NORMAL && (type == TYPE_FLOAT3 || type == TYPE_FLOAT4)) layout->normal = at;
        if (usage == USAGE_TEXCOORD && type >= TYPE_FLOAT2 && type <= TYPE_FLOAT4) layout->texcoord = at;
        if (usage == USAGE_COLOR && (type == TYPE_COLOR || type == TYPE_FLOAT4)) {
            layout->color = at;
            layout->has_float_color = type == TYPE_FLOAT4;
        }
    }
    return true;
}

enum { FVF_NORMAL = 0x10, FVF_POINT_SIZE = 0x20, FVF_DIFFUSE = 0x40, FVF_SPECULAR = 0x80, MAX_FVF_SETS = 8 };

/* The position is left out, even where the code names it. */
static bool read_fvf_code(x_tokens *t, vertex_layout *layout)
{
    static const unsigned char set_sizes[] = {2, 3, 4, 1};
    uint32_t code;
    if (!x_read_integers(t, &code, 1)) return false;
    if (code & FVF_NORMAL) {
        layout->normal = 0;
        layout->size = 3;
    }
    if (code & FVF_POINT_SIZE) layout->size++;
    if (code & FVF_DIFFUSE) layout->color = layout->size++;
    if (code & FVF_SPECULAR) layout->size++;
    const uint32_t set_count = code >> 8 & 15;
    if (set_count > MAX_FVF_SETS) return false;
    for (uint32_t set = 0; set < set_count; set++) {
        const uint32_t size = set_sizes[code >> (16 + 2 * set) & 3];
        if (set == 0 && size >= 2) layout->texcoord = layout->size;
        layout->size += size;
    }
    return true;
}

static color unpack_color(const uint32_t *words, bool is_float)
{
    color c;
    if (is_float) return *(color *)memcpy(&c, words, sizeof c);
    static const unsigned shifts[] = {16, 8, 0, 24};
    for (int i = 0; i < 4; i++) c.rgba[i] = (float)(*words >> shifts[i] & 255) / 255;
    return c;
}

/* Attributes already read from MeshNormals, MeshTextureCoords or MeshVertexColors take precedence. */
static void unpack(x_parser *p, const vertex_layout *layout)
{
    polygon_mesh *m = &p->mesh;
    loader *l = p->loader;
    const size_t count = m->positions.count;
    const bool normals = layout->normal != ABSENT && !m->normals.count && list_reset(l, m->normals, count);
    const bool texcoords =
        layout->texcoord != ABSENT && !m->texcoords.count && list_reset(l, m->texcoords, count);
    const bool colors = layout->color != ABSENT && !m->colors.count && list_reset(l, m->colors, count);
    if (!normals && !texcoords && !colors) return;
    const uint32_t *words = p->integers.items;
    for (size_t i = 0; i < count; i++, words += layout->size) {
        if (normals) memcpy(&m->normals.items[i], words + layout->normal, sizeof(vrc_vec3));
        if (texcoords) memcpy(&m->texcoords.items[i], words + layout->texcoord, sizeof(texcoord));
        if (colors) m->colors.items[i] = unpack_color(words + layout->color, layout->has_float_color);
    }
}

void vrc_x_read_vertex_buffer(x_parser *p, const x_object *object)
{
    vertex_layout layout = {0, ABSENT, ABSENT, ABSENT, false};
    uint32_t count;
    if ((object->type == X_DECL_DATA ? read_declaration : read_fvf_code)(p->tokens, &layout) &&
        x_read_count(p->tokens, &count, 1) && count == (uint64_t)layout.size * p->mesh.positions.count &&
        list_reset(p->loader, p->integers, count) && x_read_integers(p->tokens, p->integers.items, count))
        unpack(p, &layout);
    else
        vrc_x_warn_mesh(p, object, "packed data", "do not fit its vertices; they were left out");
    vrc_x_close_object(&p->objects);
}

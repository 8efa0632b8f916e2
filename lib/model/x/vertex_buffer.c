/* DeclData and FVFData, which hold a Direct3D vertex buffer as 32-bit words. */
#include "model/x/parser.h"
#include "model/x/vertex_element.h"

#include <string.h>

#define ABSENT UINT32_MAX

typedef struct element {
    uint32_t offset; /* In 32-bit words, or ABSENT. */
    uint32_t type;
} element;

typedef struct vertex_layout {
    uint32_t size; /* In 32-bit words. */
    element normal, texcoord, color;
} vertex_layout;

enum { USAGE_NORMAL = 3, USAGE_TEXCOORD = 5, USAGE_COLOR = 10 };
enum { MAX_ELEMENTS = 64 };

/* Normals without a sign, and colours that are whole numbers, are left out: only a shader knows their scale.
 */
static bool read_declaration(x_tokens *t, vertex_layout *layout)
{
    uint32_t count, fields[4];
    if (!x_read_integers(t, &count, 1) || count > MAX_ELEMENTS) return false;
    for (; count > 0; count--) {
        if (!x_read_integers(t, fields, 4) || fields[0] >= X_ELEMENT_TYPES) return false;
        const element e = {layout->size, fields[0]};
        const x_element_type *type = &vrc_x_element_types[e.type];
        const uint32_t usage = fields[2];
        layout->size += x_element_size(type);
        if (fields[3] != 0) continue; /* A nonzero usage index: only the first set is read. */
        if (usage == USAGE_NORMAL && type->components >= 3 && type->is_signed) layout->normal = e;
        if (usage == USAGE_TEXCOORD && type->components >= 2) layout->texcoord = e;
        if (usage == USAGE_COLOR && type->components >= 3 && (type->is_float || type->is_normalized))
            layout->color = e;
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
        layout->normal = (element){0, X_FLOAT3};
        layout->size = 3;
    }
    if (code & FVF_POINT_SIZE) layout->size++;
    if (code & FVF_DIFFUSE) layout->color = (element){layout->size++, X_D3DCOLOR};
    if (code & FVF_SPECULAR) layout->size++;
    const uint32_t set_count = code >> 8 & 15;
    if (set_count > MAX_FVF_SETS) return false;
    for (uint32_t set = 0; set < set_count; set++) {
        const uint32_t size = set_sizes[code >> (16 + 2 * set) & 3];
        if (set == 0 && size >= 2) layout->texcoord = (element){layout->size, X_FLOAT2};
        layout->size += size;
    }
    return true;
}

/* Stores the first `size` bytes of an element's four floats. */
static void unpack_element(element e, const uint32_t *vertex, void *out, size_t size)
{
    float values[4];
    vrc_x_unpack_element(e.type, vertex + e.offset, values);
    memcpy(out, values, size);
}

/* Attributes already read from MeshNormals, MeshTextureCoords or MeshVertexColors take precedence. */
static void unpack(x_parser *p, const vertex_layout *layout)
{
    polygon_mesh *m = &p->mesh;
    loader *l = p->loader;
    const size_t count = m->positions.count;
    const bool normals =
        layout->normal.offset != ABSENT && !m->normals.count && list_reset(l, m->normals, count);
    const bool texcoords =
        layout->texcoord.offset != ABSENT && !m->texcoords.count && list_reset(l, m->texcoords, count);
    const bool colors = layout->color.offset != ABSENT && !m->colors.count && list_reset(l, m->colors, count);
    if (!normals && !texcoords && !colors) return;
    const uint32_t *words = p->integers.items;
    for (size_t i = 0; i < count; i++, words += layout->size) {
        if (normals) unpack_element(layout->normal, words, &m->normals.items[i], sizeof(vrc_vec3));
        if (texcoords) unpack_element(layout->texcoord, words, &m->texcoords.items[i], sizeof(texcoord));
        if (colors) unpack_element(layout->color, words, &m->colors.items[i], sizeof(color));
    }
}

void vrc_x_read_vertex_buffer(x_parser *p, const x_object *object)
{
    vertex_layout layout = {0, {ABSENT, 0}, {ABSENT, 0}, {ABSENT, 0}};
    uint32_t count;
    if ((object->type == X_DECL_DATA ? read_declaration : read_fvf_code)(p->tokens, &layout) &&
        x_read_count(p->tokens, &count, 1) && count == (uint64_t)layout.size * p->mesh.positions.count &&
        list_reset(p->loader, p->integers, count) && x_read_integers(p->tokens, p->integers.items, count))
        unpack(p, &layout);
    else
        vrc_x_warn_mesh(p, object, "packed data", "do not fit its vertices; they were left out");
    vrc_x_close_object(&p->objects);
}

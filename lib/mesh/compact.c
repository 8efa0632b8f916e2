/* The leaves are packed from the last to the first, because a leaf shares the vertices of those after it. A
 * position is a number of words back from the end of the packed leaves. */
#include "mesh/compact.h"

#include "core/memory.h"

#include <string.h>

enum {
    MAX_CORNERS = 3 * VRC_MAX_WIDTH,
    VERTEX_WORDS = 3,
    BUCKET_BITS = 11,
    END_PADDING = VRC_MAX_WIDTH / 4 /* A vertex is loaded as four words, and a row of bytes as int16_t too. */
};

typedef struct packer {
    size_t width;
    uint32_t *end;
    size_t position;                 /* Of the last leaf that was packed. */
    size_t latest[1 << BUCKET_BITS]; /* The position of the last vertex with each hash, or 0. */
} packer;

/* The distinct corners of a leaf. Corners are equal only if their bits are. */
typedef struct leaf_vertices {
    uint32_t words[MAX_CORNERS][VERTEX_WORDS];
    size_t position[MAX_CORNERS]; /* Of a copy that is packed already, or 0. */
    uint8_t of_corner[MAX_CORNERS];
    size_t count;
} leaf_vertices;

static size_t bucket_of(const uint32_t *vertex)
{
    const uint64_t odd = 0x9E3779B97F4A7C15u;
    return (size_t)(((vertex[0] * odd + vertex[1]) * odd + vertex[2]) * odd >> (64 - BUCKET_BITS));
}

static bool is_same_vertex(const uint32_t *a, const uint32_t *b)
{
    return !((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]));
}

static void find_vertices(const packer *p, const float *leaf, leaf_vertices *v)
{
    v->count = 0;
    for (size_t corner = 0; corner < 3 * p->width; corner++) {
        uint32_t *words = v->words[v->count];
        for (size_t axis = 0; axis < 3; axis++) memcpy(words + axis, leaf + 3 * axis * p->width + corner, 4);
        size_t i = 0;
        while (!is_same_vertex(v->words[i], words)) i++;
        v->of_corner[corner] = (uint8_t)i;
        if (i < v->count) continue;
        const size_t latest = p->latest[bucket_of(words)];
        v->position[v->count++] = latest && is_same_vertex(p->end - latest, words) ? latest : 0;
    }
}

/* Returns the leaf's position, and forgets the copies that are out of its reach. Each of those makes the leaf
 * longer, which may put others out of reach. */
static size_t place_leaf(const packer *p, size_t header_words, leaf_vertices *v)
{
    for (size_t position = 0;;) {
        size_t needed = p->position + header_words;
        for (size_t i = 0; i < v->count; i++) {
            if (position > v->position[i] + UINT8_MAX) v->position[i] = 0;
            if (!v->position[i]) needed += VERTEX_WORDS;
        }
        if (needed == position) return position;
        position = needed;
    }
}

static uint32_t choose_base(const uint32_t *indices, size_t width)
{
    uint32_t low = indices[0], high = low;
    for (size_t lane = 1; lane < width && indices[lane] != VRC_NO_TRIANGLE; lane++)
        low = indices[lane] < low ? indices[lane] : low, high = indices[lane] > high ? indices[lane] : high;
    if (high - low < UINT8_MAX) return (low + INT8_MAX) | VRC_BYTE_INDICES;
    return high - low < UINT16_MAX ? low + INT16_MAX : VRC_NO_TRIANGLE;
}

static size_t index_size_of(uint32_t base)
{
    return base == VRC_NO_TRIANGLE ? 4 : base & VRC_BYTE_INDICES ? 1 : 2;
}

static void write_index(uint32_t index, uint32_t base, uint8_t *to)
{
    const int64_t offset = (int64_t)index - (base & ~VRC_BYTE_INDICES);
    const bool is_used = index != VRC_NO_TRIANGLE;
    if (base == VRC_NO_TRIANGLE)
        memcpy(to, &index, sizeof index);
    else if (base & VRC_BYTE_INDICES)
        *to = (uint8_t)(is_used ? offset : INT8_MIN);
    else
        memcpy(to, &(int16_t){(int16_t)(is_used ? offset : INT16_MIN)}, sizeof(int16_t));
}

static size_t header_words_of(size_t width, uint32_t base)
{
    return 1 + width * (3 + index_size_of(base)) / 4;
}

static void pack_leaf(packer *p, const float *leaf)
{
    leaf_vertices v;
    find_vertices(p, leaf, &v);
    const uint32_t *indices = vrc_leaf_indices(leaf, p->width);
    const uint32_t base = choose_base(indices, p->width);
    const size_t header_words = header_words_of(p->width, base);
    const size_t position = place_leaf(p, header_words, &v);
    p->position = position;

    for (size_t i = 0, next = position - header_words; i < v.count; i++) {
        if (v.position[i]) continue;
        memcpy(p->end - next, v.words[i], sizeof v.words[i]);
        p->latest[bucket_of(v.words[i])] = v.position[i] = next;
        next -= VERTEX_WORDS;
    }
    *(p->end - position) = base;
    uint8_t *offsets = (uint8_t *)(p->end - position + 1);
    for (size_t corner = 0; corner < 3 * p->width; corner++)
        offsets[corner] = (uint8_t)(position - v.position[v.of_corner[corner]]);
    for (size_t lane = 0; lane < p->width; lane++)
        write_index(indices[lane], base, offsets + 3 * p->width + lane * index_size_of(base));
}

/* Packs the leaves, and overwrites the first word of each plain leaf with its position. */
static void pack_leaves(packer *p, const vrc_mesh *mesh)
{
    memset(p->end - END_PADDING, 0, END_PADDING * sizeof *p->end);
    p->position = END_PADDING;
    for (size_t i = mesh->leaf_count; i--;) {
        float *leaf = vrc_bvh_leaf_at(&mesh->bvh, mesh->first_leaf) + i * VRC_LEAF_ROWS * p->width;
        pack_leaf(p, leaf);
        memcpy(leaf, &(uint32_t){(uint32_t)p->position}, sizeof(uint32_t));
    }
}

/* `end` is the ref that a leaf at position 0 would have. */
static void redirect_leaves(const vrc_bvh *bvh, uint32_t ref, uint32_t end)
{
    const float *node = vrc_bvh_node_at(bvh, ref);
    uint32_t *refs = vrc_node_refs(node, bvh->width), position;
    for (unsigned lane = 0, count = vrc_node_child_count(node, bvh->width); lane < count; lane++) {
        if (!vrc_ref_is_leaf(refs[lane])) {
            redirect_leaves(bvh, refs[lane], end);
            continue;
        }
        memcpy(&position, vrc_bvh_leaf_at(bvh, refs[lane]), sizeof position);
        refs[lane] = end - 2 * position;
    }
}

static bool replace_block(vrc_mesh *mesh, const packer *p)
{
    const size_t node_bytes = (size_t)(mesh->first_leaf - 1) * VRC_REF_UNIT, leaf_bytes = 4 * p->position;
    const size_t bit_bytes = mesh->split_bits ? (mesh->triangle_count + 31) / 32 * sizeof(uint32_t) : 0;
    const size_t size = node_bytes + leaf_bytes + bit_bytes;
    unsigned char *block = size / 2 < UINT32_MAX ? vrc_allocate_aligned(&mesh->allocator, size, 1) : NULL;
    if (!block) return false;
    redirect_leaves(&mesh->bvh, mesh->unique_bvh.root, (uint32_t)((node_bytes + leaf_bytes) / 2 + 1));
    memcpy(block, mesh->bvh.block, node_bytes);
    memcpy(block + node_bytes, p->end - p->position, leaf_bytes);
    if (mesh->split_bits) mesh->split_bits = memcpy(block + size - bit_bytes, mesh->split_bits, bit_bytes);
    vrc_release_aligned(&mesh->allocator, mesh->bvh.block);
    mesh->bvh.block = mesh->unique_bvh.block = block;
    mesh->bvh.format = mesh->unique_bvh.format = VRC_FORMAT_COMPACT;
    mesh->block_size = size;
    return true;
}

bool vrc_compact_mesh(vrc_mesh *mesh)
{
    packer p = {.width = mesh->bvh.width};
    const size_t max_words = header_words_of(p.width, VRC_NO_TRIANGLE) + 3 * p.width * VERTEX_WORDS;
    uint32_t *packed =
        vrc_allocate(&mesh->allocator, mesh->leaf_count + (size_t)1, max_words * sizeof *packed);
    if (!packed) return false;
    p.end = packed + (mesh->leaf_count + (size_t)1) * max_words;
    pack_leaves(&p, mesh);
    const bool is_replaced = replace_block(mesh, &p);
    vrc_release(&mesh->allocator, packed);
    return is_replaced;
}

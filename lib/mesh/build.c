/* Runs the steps of a build. */
#include "mesh/build.h"

#include "core/memory.h"
#include "mesh/source.h"
#include "mesh/split_triangles.h"

/* Spatial splits add at most one fragment for this many triangles. On real levels, more fragments cost memory
 * and save almost no work. */
enum { TRIANGLES_PER_FRAGMENT = 14 };

/* What a build spends on speed. */
typedef struct economy {
    uint32_t triangles_per_fragment;
    float node_cost; /* See vrc_build::node_cost. */
} economy;

/* A compact mesh has fewer fragments and fuller nodes. The values keep real levels within 24 bytes a triangle
 * on 8 and 16 lanes. Narrow nodes take more bytes a triangle, so they must save more. */
static economy choose_economy(const vrc_mesh *mesh)
{
    if (!(mesh->flags & VRC_MESH_COMPACT)) return (economy){TRIANGLES_PER_FRAGMENT, 0};
    return mesh->kernel->width == VRC_MAX_WIDTH ? (economy){16, 2} : (economy){100, 30};
}

static vrc_prim_ref prim_of_triangle(const vrc_mesh_desc *desc, uint32_t index)
{
    const vrc_triangle t = vrc_source_triangle(desc, index);
    const vrc_aabb box = aabb_of_triangle(&t);
    return (vrc_prim_ref){box.min, index | VRC_PRIM_TAG, box.max, 0};
}

static void make_prims(void *context, uint32_t chunk)
{
    const vrc_build *build = context;
    const vrc_mesh_desc desc = *build->desc;
    for (uint32_t i = chunk * VRC_BUILD_CHUNK; i < (chunk + 1) * VRC_BUILD_CHUNK && i < desc.triangle_count;
         i++)
        build->prims[i] = prim_of_triangle(&desc, i);
}

static bool allocate_prims(vrc_build *build, uint32_t count, uint32_t room)
{
    build->prim_count = count, build->prim_capacity = count + room;
    build->prims = vrc_allocate_aligned(build->allocator, build->prim_capacity, sizeof *build->prims);
    return build->prims != NULL;
}

static bool build_from_prims(vrc_build *build)
{
    if (!vrc_build_sah(build)) return false;
    vrc_build_divide_leaves(build);
    vrc_build_reinsert(build);
    return vrc_build_collapse(build);
}

static void release_build(const vrc_build *build)
{
    vrc_release(build->allocator, build->collapse_table);
    vrc_release_aligned(build->allocator, build->nodes);
    vrc_release_aligned(build->allocator, build->prims);
}

/* Sets the bit of each triangle that has a fragment, and returns their number. */
static uint32_t mark_split_triangles(const vrc_build *build, uint32_t *bits)
{
    uint32_t count = 0;
    for (const vrc_binary_node *node = build->nodes; node < build->nodes + build->node_count; node++) {
        for (uint32_t i = 0; !node->height && node->max[3] > 0 && i < node->prim_count; i++) {
            const vrc_prim_ref *prim = &build->prims[node->child[0] + i];
            const uint32_t index = prim->tagged_index & ~VRC_PRIM_TAG;
            if (prim->split_max_abs == 0 || vrc_is_bit_set(bits, index)) continue;
            bits[index / 32] |= 1u << index % 32;
            count++;
        }
    }
    return count;
}

/* Builds an unsplit BVH of the triangles that `split` has cut. */
static bool build_whole_triangles(const vrc_build *split, vrc_build *whole)
{
    if (!split->prim_count || split->nodes[split->root].max[3] == 0) return true;
    const uint32_t word_count = vrc_chunks_of(split->prim_count, 32);
    uint32_t *bits = vrc_allocate_zeroed(split->allocator, word_count, sizeof *bits);
    const bool has_prims = bits && allocate_prims(whole, mark_split_triangles(split, bits), 0);
    for (uint32_t word = 0, count = 0; has_prims && word < word_count; word++)
        for (uint32_t rest = bits[word]; rest; rest &= rest - 1)
            whole->prims[count++] = prim_of_triangle(split->desc, 32 * word + vrc_lowest_bit(rest));
    vrc_release(split->allocator, bits);
    return has_prims && build_from_prims(whole);
}

bool vrc_build_bvh(vrc_mesh *mesh, const vrc_mesh_desc *desc, bool may_split)
{
    const economy e = choose_economy(mesh);
    vrc_build build = {.desc = desc,
                       .allocator = &mesh->allocator,
                       .width = mesh->kernel->width,
                       .node_cost = e.node_cost},
              whole = build;
    const uint32_t count = desc->triangle_count;
    if (!allocate_prims(&build, count, may_split ? count / e.triangles_per_fragment : 0)) return false;
    vrc_build_run(&build, make_prims, &build, vrc_chunks_of(count, VRC_BUILD_CHUNK));
    const bool is_built = build_from_prims(&build) && build_whole_triangles(&build, &whole) &&
                          vrc_build_write(mesh, &build, &whole);
    release_build(&whole);
    release_build(&build);
    return is_built;
}

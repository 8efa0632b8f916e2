#include "mesh/fill_leaf.h"

#include "mesh/source.h"
#include "mesh/split_triangles.h"
#include "simd/baseline.h"

/* A vertex is loaded as four floats. For the last one that would pass the end of the array, so it is read
 * from `last`, a longer copy. */
VRC_INLINE vf load_corner(const vrc_mesh_desc *desc, const unsigned char *last, size_t corner)
{
    const size_t index = vrc_source_index(desc, corner);
    const unsigned char *vertex = (const unsigned char *)desc->positions + index * desc->position_stride;
    vf loaded;
    memcpy(&loaded, index + 1 == desc->vertex_count ? last : vertex, sizeof loaded);
    return loaded;
}

VRC_INLINE size_t first_corner(const uint32_t *indices, size_t lane)
{
    return 3 * (size_t)((indices[lane] == VRC_NO_TRIANGLE ? indices[0] : indices[lane]) & ~VRC_WHOLE_TAG);
}

/* x, y and z of four points. */
typedef struct points {
    vf x, y, z;
} points;

VRC_INLINE points transpose(vf p0, vf p1, vf p2, vf p3)
{
    const vf xy02 = vf_zip_low(p0, p2), xy13 = vf_zip_low(p1, p3);
    return (points){vf_zip_low(xy02, xy13), vf_zip_high(xy02, xy13),
                    vf_zip_low(vf_zip_high(p0, p2), vf_zip_high(p1, p3))};
}

VRC_INLINE float reduce_max(vf a) { return -vf_reduce_min(vf_mul(a, vf_splat(-1))); }

VRC_INLINE vrc_aabb fill(float *leaf, size_t width, vrc_mesh_desc desc)
{
    unsigned char last[sizeof(vf)] = {0};
    const vrc_vec3 last_vertex = vrc_source_vertex(&desc, desc.vertex_count - 1);
    memcpy(last, &last_vertex, sizeof last_vertex);

    const uint32_t *indices = vrc_leaf_indices(leaf, width);
    const vf huge = vf_splat(INFINITY), tiny = vf_splat(-INFINITY);
    points min = {huge, huge, huge}, max = {tiny, tiny, tiny};
    for (size_t lane = 0; lane < width; lane += VRC_LANES) {
        const size_t t0 = first_corner(indices, lane), t1 = first_corner(indices, lane + 1),
                     t2 = first_corner(indices, lane + 2), t3 = first_corner(indices, lane + 3);
        for (size_t i = 0; i < 3; i++) {
            const points p = transpose(load_corner(&desc, last, t0 + i), load_corner(&desc, last, t1 + i),
                                       load_corner(&desc, last, t2 + i), load_corner(&desc, last, t3 + i));
            float *x = leaf + i * width + lane;
            vf_store(x, p.x), vf_store(x + 3 * width, p.y), vf_store(x + 6 * width, p.z);
            min = (points){vf_min(min.x, p.x), vf_min(min.y, p.y), vf_min(min.z, p.z)};
            max = (points){vf_max(max.x, p.x), vf_max(max.y, p.y), vf_max(max.z, p.z)};
        }
    }
    return (vrc_aabb){{vf_reduce_min(min.x), vf_reduce_min(min.y), vf_reduce_min(min.z)},
                      {reduce_max(max.x), reduce_max(max.y), reduce_max(max.z)}};
}

/* Each type of index gets a copy of the loop without tests for the others. */
vrc_aabb vrc_fill_leaf(float *leaf, size_t width, const vrc_mesh_desc *desc)
{
    // NOLINTBEGIN(bugprone-branch-clone)
    if (!desc->indices) return fill(leaf, width, *desc);
    if (desc->index_size == sizeof(uint16_t)) return fill(leaf, width, *desc);
    return fill(leaf, width, *desc);
    // NOLINTEND(bugprone-branch-clone)
}

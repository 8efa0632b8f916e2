#include "large/saved_bytes.h"

#include "large/same_results.h"
#include "math/aabb.h"

#include <stdlib.h>
#include <vrcollide/solid.h>

saved_bytes save_mesh(const vrc_mesh *mesh)
{
    const size_t size = vrc_mesh_save(mesh, NULL, 0);
    const saved_bytes saved = {malloc(size), size};
    assert_holds(saved.data && vrc_mesh_save(mesh, saved.data, size) == size);
    return saved;
}

saved_bytes copy_bytes(const void *data, size_t size)
{
    const saved_bytes copy = {malloc(size ? size : 1), size};
    assert_holds(copy.data);
    if (size) memcpy(copy.data, data, size);
    return copy;
}

uint32_t saved_word(saved_bytes saved, size_t offset)
{
    uint32_t word = 0;
    for (size_t i = 0; i < 4; i++) word |= (uint32_t)saved.data[offset + i] << 8 * i;
    return word;
}

void set_saved_word(saved_bytes saved, size_t offset, uint32_t word)
{
    for (size_t i = 0; i < 4; i++) saved.data[offset + i] = (uint8_t)(word >> 8 * i);
}

size_t saved_cache_offset(saved_bytes saved)
{
    return SAVED_HEADER_BYTES + (size_t)saved_word(saved, SAVED_GEOMETRY_SIZE);
}

void fit_checksum(saved_bytes saved)
{
    if (saved.size < SAVED_CHECKSUM_BYTES) return;
    const size_t end = saved.size - SAVED_CHECKSUM_BYTES;
    uint64_t sums[4] = {0};
    for (size_t offset = 0; offset + 4 <= end; offset += 4)
        for (size_t i = 0; i < 4; i++) sums[i] += i ? sums[i - 1] : saved_word(saved, offset);
    for (size_t i = 0; i < 8; i++)
        set_saved_word(saved, end + 4 * i, (uint32_t)(sums[i / 2] >> 32 * (i % 2)));
}

/* Parallel rays take the packet path, and scattered ones the stream path. */
static void cast_batches(const vrc_mesh *mesh, vrc_vec3 target, rng *r)
{
    enum { RAYS = 128 };
    const float reach = aabb_max_abs(vrc_mesh_bounds(mesh));
    vrc_ray rays[RAYS];
    vrc_hit hits[RAYS];
    for (int i = 0; i < RAYS; i++) {
        const vrc_vec3 direction = i < 32 ? v3(0.1f, -1, 0.2f) : random_direction(r);
        const vrc_vec3 near = v3_add(target, random_point(r, reach / 16));
        rays[i] = (vrc_ray){v3_sub(near, v3_scale(direction, reach)), 0, direction, INFINITY};
    }
    vrc_mesh_cast_rays(mesh, rays, RAYS, hits);
    for (int i = 0; i < RAYS; i++)
        assert_holds(hits[i].triangle == VRC_NO_TRIANGLE || hits[i].triangle < vrc_mesh_triangle_count(mesh));
}

static void step_a_walker(const vrc_scene *scene, vrc_vec3 position)
{
    const vrc_walker_desc desc = {.struct_size = sizeof desc, .position = position};
    const vrc_walker_input input = {.struct_size = sizeof input, .velocity = {3, 0, 1}};
    vrc_walker *walker;
    if (vrc_walker_create(&desc, &walker, NULL) != VRC_OK) return;
    (void)vrc_walker_step(walker, scene, &input, 0.02f);
    vrc_walker_destroy(walker);
}

void exercise_mesh(const vrc_mesh *mesh)
{
    vrc_triangle triangles[4] = {0};
    vrc_mesh_copy_triangles(mesh, triangles, COUNT_OF(triangles));
    rng r = {1};
    cast_batches(mesh, triangles[0].a, &r);
    const placed_mesh placed = place_mesh(mesh);
    if (!placed.scene) return;
    for (size_t i = 0; i < COUNT_OF(triangles); i++) {
        query_set q = queries_near(&placed, triangles[i].b, &r);
        if (i == 0) q.b = placed.rotated, q.box = vrc_mesh_bounds(mesh);
        query_results results;
        run_query_set(placed.scene, &q, NULL, &results);
        vrc_mesh_signed_distance(mesh, q.point, INFINITY);
    }
    step_a_walker(placed.scene, triangles[0].c);
    vrc_scene_destroy(placed.scene);
}

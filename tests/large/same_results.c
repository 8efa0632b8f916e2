#include "large/same_results.h"

#include "math/aabb.h"

#include <stdlib.h>
#include <vrcollide/solid.h>

placed_mesh place_mesh(const vrc_mesh *mesh)
{
    const vrc_aabb box = vrc_mesh_bounds(mesh);
    const vrc_vec3 c = vrc_mesh_triangle_count(mesh) ? v3_scale(v3_add(box.min, box.max), 0.5f) : v3(0, 0, 0);
    const vrc_vec3 x = {0.6f, 0.8f, 0}, y = {-0.48f, 0.36f, 0.8f}, z = {0.64f, -0.48f, 0.6f};
    const vrc_vec3 t = v3_sub(c, v3_add(v3_add(v3_scale(x, c.x), v3_scale(y, c.y)), v3_scale(z, c.z)));
    const vrc_mat4 rotation = {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1}};

    placed_mesh placed = {0};
    const vrc_scene_desc desc = {.struct_size = sizeof desc, .kernel = vrc_mesh_kernel(mesh)};
    assert_ok(vrc_scene_create(&desc, &placed.scene, NULL));
    if (vrc_scene_add(placed.scene, mesh, NULL, &placed.in_place) == VRC_OK &&
        vrc_scene_add(placed.scene, mesh, &rotation, &placed.rotated) == VRC_OK)
        return placed;
    vrc_scene_destroy(placed.scene);
    return (placed_mesh){0};
}

query_set queries_near(const placed_mesh *placed, vrc_vec3 point, rng *r)
{
    const vrc_aabb bounds = vrc_mesh_bounds(vrc_scene_mesh(placed->scene, placed->in_place));
    const float size = random_between(r, 0, 0.1f) * v3_max_abs(v3_sub(bounds.max, bounds.min));
    const vrc_vec3 center = v3_add(point, random_point(r, size)), half = v3_abs(random_point(r, size));
    query_set q =
        query_set_at(center, placed->in_place, random_below(r, 16) ? placed->in_place : placed->rotated);
    q.motion = random_point(r, 4 * size);
    q.ray = (vrc_ray){v3_sub(point, q.motion), 0, q.motion, INFINITY};
    q.sphere = (vrc_sphere){center, size};
    q.capsule = (vrc_capsule){center, v3_add(center, half), size / 2};
    q.obb = (vrc_obb){.center = center, .half_size = half, .rotation = {0.36f, 0.48f, 0, 0.8f}};
    q.point = center;
    q.box = (vrc_aabb){v3_sub(center, half), v3_add(center, half)};
    return q;
}

static vrc_triangle *triangles_of(const vrc_mesh *mesh)
{
    const size_t count = vrc_mesh_triangle_count(mesh);
    vrc_triangle *triangles = calloc(count + 1, sizeof *triangles);
    assert_holds(triangles && vrc_mesh_copy_triangles(mesh, triangles, count) == count);
    return triangles;
}

/* Returns whether a closest point was found. */
static bool compare_queries(const placed_mesh placed[2], const query_set *q)
{
    query_results results[2];
    float distances[2];
    for (int i = 0; i < 2; i++) {
        run_query_set(placed[i].scene, q, NULL, &results[i]);
        distances[i] =
            vrc_mesh_signed_distance(vrc_scene_mesh(placed[i].scene, placed[i].in_place), q->point, INFINITY);
    }
    assert_same_bits(&results[0], &results[1], 1);
    assert_same_bits(&distances[0], &distances[1], 1);
    return results[0].found & QUERY_POINT;
}

void assert_same_results(const vrc_mesh *a, const vrc_mesh *b, size_t trials)
{
    const uint32_t count = vrc_mesh_triangle_count(a);
    assert_int_equal(vrc_mesh_triangle_count(b), count);
    vrc_triangle *triangles[2] = {triangles_of(a), triangles_of(b)};
    assert_same_bits(triangles[0], triangles[1], count);

    const placed_mesh placed[2] = {place_mesh(a), place_mesh(b)};
    assert_holds(placed[0].scene && placed[1].scene);
    const vrc_aabb bounds[2][2] = {{vrc_mesh_bounds(a), vrc_scene_bounds(placed[0].scene)},
                                   {vrc_mesh_bounds(b), vrc_scene_bounds(placed[1].scene)}};
    assert_same_bits(&bounds[0], &bounds[1], 1);

    rng r = {count};
    for (size_t trial = 0; count && trial < trials; trial++) {
        const vrc_triangle *t = &triangles[0][random_below(&r, count)];
        if (isnan(t->a.y + t->c.y)) continue; /* A hole in a height field. */
        const query_set q =
            queries_near(&placed[0], v3_scale(v3_add(t->a, trial % 2 ? t->a : t->c), 0.5f), &r);
        assert_holds(compare_queries(placed, &q));
    }
    for (int i = 0; i < 2; i++) {
        vrc_scene_destroy(placed[i].scene);
        free(triangles[i]);
    }
}

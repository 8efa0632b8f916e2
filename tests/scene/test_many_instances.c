/* Many instances, many moves, and layouts that would make an unbalanced BVH deep. */
#include "math/vec3.h"
#include "query_set.h"
#include "scene/scene_internal.h"
#include "scene_fixture.h"

#include <stdlib.h>

/* Instances of a unit cube, each scaled to its own box. */
typedef struct cube_scene {
    vrc_scene *scene;
    vrc_mesh *cube;
    vrc_instance *handles;
    vrc_aabb *boxes;
    size_t count;
} cube_scene;

static cube_scene create_cube_scene(vrc_kernel kernel, size_t count)
{
    const cube_scene c = {create_scene(kernel, NULL), box_mesh(kernel, v3(0, 0, 0), v3(1, 1, 1)),
                          calloc(count, sizeof *c.handles), calloc(count, sizeof *c.boxes), count};
    assert_holds(c.handles && c.boxes);
    return c;
}

static void destroy_cube_scene(const cube_scene *c)
{
    vrc_scene_destroy(c->scene);
    vrc_mesh_destroy(c->cube);
    free(c->handles);
    free(c->boxes);
}

/* Moves a cube, or adds it if it is not in the scene. */
static void put(const cube_scene *c, size_t i, vrc_vec3 corner, float size)
{
    const vrc_mat4 transform = {
        {size, 0, 0, 0, 0, size, 0, 0, 0, 0, size, 0, corner.x, corner.y, corner.z, 1}};
    c->boxes[i] = (vrc_aabb){corner, v3_add(corner, v3(size, size, size))};
    if (vrc_scene_mesh(c->scene, c->handles[i]))
        assert_ok(vrc_scene_move(c->scene, c->handles[i], &transform));
    else
        assert_ok(vrc_scene_add(c->scene, c->cube, &transform, &c->handles[i]));
}

/* Finds the cube's floor and walls from its centre. */
static void check_is_found(const cube_scene *c, size_t i)
{
    const vrc_aabb box = c->boxes[i];
    const vrc_vec3 center = v3_scale(v3_add(box.min, box.max), 0.5f);
    const vrc_ray ray = {center, 0.99f, {0, box.min.y - center.y, 0}, 1.01f};
    vrc_hit hits[16];
    size_t at = 0;
    const size_t count = vrc_scene_cast_ray_all(c->scene, &ray, NULL, hits, COUNT_OF(hits), NULL);
    while (at < count && !same_instance(hits[at].instance, c->handles[i])) at++;
    assert_true(at < count);
    assert_true(
        vrc_scene_overlaps_sphere(c->scene, &(vrc_sphere){center, 0.6f * (box.max.x - box.min.x)}, NULL));
}

static size_t count_in_box(const cube_scene *c, vrc_aabb box, float margin)
{
    size_t count = 0;
    for (size_t i = 0; i < c->count; i++) {
        const vrc_vec3 gap = v3_max(v3_sub(c->boxes[i].min, box.max), v3_sub(box.min, c->boxes[i].max));
        count += gap.x <= margin && gap.y <= margin && gap.z <= margin;
    }
    return count;
}

/* The SAH cost: the summed area of the nodes, which is proportional to a random ray's work. */
static double sah_cost(const vrc_bvh *bvh, uint32_t ref)
{
    const float *node = vrc_bvh_node_at(bvh, ref);
    double area = 0;
    for (unsigned lane = 0; lane < vrc_node_child_count(node, bvh->width); lane++) {
        const uint32_t child = vrc_node_refs(node, bvh->width)[lane];
        if (vrc_ref_is_leaf(child)) continue;
        const vrc_aabb box = vrc_node_aabb(node, bvh->width, lane);
        const dvec3 size = d3_from(v3_sub(box.max, box.min));
        area += d3_dot(size, d3(size.y, size.z, size.x)) + sah_cost(bvh, child);
    }
    return area;
}

static void check_sah_cost_matches_a_rebuild(const cube_scene *c, vrc_kernel kernel)
{
    const cube_scene fresh = create_cube_scene(kernel, c->count);
    for (size_t i = 0; i < c->count; i++) put(&fresh, i, c->boxes[i].min, 1);
    const vrc_bvh *edited = &c->scene->instance_bvh.bvh, *rebuilt = &fresh.scene->instance_bvh.bvh;
    assert_between(sah_cost(edited, edited->root) / sah_cost(rebuilt, rebuilt->root), 0.5, 1.3);
    destroy_cube_scene(&fresh);
}

static void move_at_random(vrc_kernel kernel, size_t count, size_t move_count)
{
    const cube_scene c = create_cube_scene(kernel, count);
    const float extent = 2 * cbrtf((float)count);
    rng r = {1};
    for (size_t i = 0; i < count; i++) put(&c, i, random_point(&r, extent), 1);
    for (size_t move = 0; move < move_count; move++) {
        const uint32_t i = random_below(&r, (uint32_t)count), kind = random_below(&r, 16);
        if (kind == 0) assert_ok(vrc_scene_remove(c.scene, c.handles[i]));
        put(&c, i, kind < 4 ? random_point(&r, extent) : v3_add(c.boxes[i].min, random_point(&r, 0.3f)), 1);
        if (move % 64 == 0) check_is_found(&c, i);
    }
    assert_int_equal(vrc_scene_instance_count(c.scene), count);
    for (size_t i = 0; i < count; i++) check_is_found(&c, i);
    check_sah_cost_matches_a_rebuild(&c, kernel);
    for (int i = 0; i < 50; i++) {
        const vrc_vec3 corner = random_point(&r, extent);
        const vrc_aabb box = {corner, v3_add(corner, v3(9, 9, 9))};
        size_t total;
        vrc_scene_instances_in_box(c.scene, &box, NULL, NULL, 0, &total);
        assert_between(total, count_in_box(&c, box, -1e-3f), count_in_box(&c, box, 1e-3f));
    }
    destroy_cube_scene(&c);
}

static void move_a_few(vrc_kernel kernel) { move_at_random(kernel, 700, 20000); }

static void sorted_inserts_and_removals(void **state)
{
    (void)state;
    const cube_scene c = create_cube_scene(VRC_KERNEL_BEST, 100000);
    for (size_t i = 0; i < c.count; i++) put(&c, i, v3(2 * (float)i, 0, 0), 1);
    for (size_t i = 0; i < c.count; i++) {
        if (i % 8 == 0) check_is_found(&c, i);
        assert_ok(vrc_scene_remove(c.scene, c.handles[i]));
    }
    assert_int_equal(vrc_scene_instance_count(c.scene), 0);
    destroy_cube_scene(&c);
}

static void grow_geometrically(vrc_kernel kernel)
{
    const cube_scene c = create_cube_scene(kernel, 1500);
    float size = 1e-15f;
    for (size_t i = 0; i < c.count; i++) {
        put(&c, i, v3(size, size, size), size);
        size *= 1.05f;
    }
    for (size_t i = 0; i < c.count; i++) check_is_found(&c, i);
    destroy_cube_scene(&c);
}

static void add_coincident_instances(vrc_kernel kernel)
{
    const cube_scene c = create_cube_scene(kernel, 20000);
    for (size_t i = 0; i < c.count; i++) put(&c, i, v3(0, 0, 0), 1);
    const vrc_ray ray = {{0.3f, 5, 0.6f}, 0, {0, -1, 0}, INFINITY};
    vrc_hit hit;
    size_t total;
    assert_int_equal(vrc_scene_cast_ray_all(c.scene, &ray, NULL, &hit, 1, &total), 1);
    assert_true(total == 2 * c.count && same_instance(hit.instance, c.handles[0]));
    assert_true(vrc_scene_cast_ray(c.scene, &ray, NULL, &hit) && same_instance(hit.instance, c.handles[0]));
    assert_true(vrc_scene_sweep_sphere(c.scene, &(vrc_sphere){ray.origin, 0.2f}, v3(0, -9, 0), NULL, &hit));
    assert_true(same_instance(hit.instance, c.handles[0]));
    assert_true(vrc_scene_closest_point(c.scene, ray.origin, INFINITY, NULL, &hit));
    assert_true(same_instance(hit.instance, c.handles[0]));
    destroy_cube_scene(&c);
}

/* Every node of the mesh contains the origin, so a query there traverses the whole BVH. */
static void nest_shells(vrc_kernel kernel)
{
    soup s = {0};
    for (int power = -50; power < 50; power++) {
        const float half = ldexpf(0.7f, power);
        soup_add_box(&s, v3(-half, -half, -half), v3(half, half, half));
    }
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    vrc_scene *scene = create_scene(kernel, NULL);
    const vrc_mat4 rotated = vrc_mat4_rotation(v3(1, 2, 3), 1);
    vrc_instance a, b;
    assert_ok(vrc_scene_add(scene, mesh, NULL, &a));
    assert_ok(vrc_scene_add(scene, mesh, NULL, &b));
    assert_ok(vrc_scene_move(scene, b, &rotated));
    query_set p = query_set_at(v3(0, 0, 0), a, b);
    p.sphere.radius = 1e17f;
    query_results out;
    run_query_set(scene, &p, NULL, &out);
    assert_int_equal(out.found, QUERY_ALL);
    size_t total;
    vrc_scene_sphere_contacts(scene, &p.sphere, NULL, NULL, 0, &total);
    assert_int_equal(total, 2 * s.count);
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

PROPERTY(boxes_nested_through_thirty_powers_of_ten, on_every_kernel(nest_shells))
PROPERTY(a_million_moves, move_at_random(VRC_KERNEL_BEST, 10000, 1000000))
PROPERTY(moves_on_every_kernel, on_every_kernel(move_a_few))
PROPERTY(sizes_in_geometric_progression, on_every_kernel(grow_geometrically))
PROPERTY(instances_all_in_one_place, on_every_kernel(add_coincident_instances))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorted_inserts_and_removals),
        cmocka_unit_test(boxes_nested_through_thirty_powers_of_ten),
        cmocka_unit_test(a_million_moves),
        cmocka_unit_test(moves_on_every_kernel),
        cmocka_unit_test(sizes_in_geometric_progression),
        cmocka_unit_test(instances_all_in_one_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

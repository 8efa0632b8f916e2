/* Mesh against mesh on fans of long thin triangles, whose AABBs all overlap. */
#include "mesh/triangle_pairs.h"
#include "support/property.h"
#include "support/soup.h"

static vrc_mesh *make_fan(soup *s, uint32_t count, vrc_kernel kernel)
{
    vrc_vec3 last = v3(1, 0, 0);
    for (uint32_t i = 1; i <= count; i++) {
        const double angle = 6.283185307179586 * i / count;
        const vrc_vec3 next = v3((float)cos(angle), 0, (float)sin(angle));
        soup_add(s, v3(0, 0, 0), last, next);
        last = next;
    }
    return soup_mesh(s, kernel);
}

static vrc_mat4 random_pose(rng *r)
{
    const vrc_quat rotation = vrc_quat_from_axis_angle(random_direction(r), 1.2f);
    return vrc_mat4_compose(random_point(r, 0.2f), rotation, v3(1, 1, 1));
}

static void match_brute_force(vrc_kernel kernel)
{
    enum { COUNT = 500 };
    static vrc_scene_triangle world[2 * COUNT];
    soup s = {0};
    vrc_mesh *fan = make_fan(&s, COUNT, kernel);
    rng r = {1};
    for (size_t trial = 0; trial < 4; trial++) {
        vrc_scene *scene;
        vrc_instance instances[2];
        assert_ok(vrc_scene_create(NULL, &scene, NULL));
        for (int i = 0; i < 2; i++) {
            vrc_mat4 pose = random_pose(&r);
            pose.m[0] *= trial % 2 ? -2 : 1;
            pose.m[12] += trial / 2 ? 1000 : 0;
            assert_ok(vrc_scene_add(scene, fan, &pose, &instances[i]));
        }
        const vrc_aabb all = vrc_scene_bounds(scene);
        assert_int_equal(vrc_scene_triangles_in_box(scene, &all, NULL, world, COUNT_OF(world), NULL),
                         COUNT_OF(world));
        size_t expected = 0, total;
        for (size_t i = 0; i < (size_t)COUNT * COUNT; i++)
            expected += vrc_triangle_triangle(&world[i / COUNT].corners, &world[COUNT + i % COUNT].corners);
        vrc_scene_intersecting_triangles(scene, instances[0], instances[1], NULL, NULL, 0, &total);
        assert_true(expected > 100);
        assert_int_equal(total, expected);
        vrc_scene_destroy(scene);
    }
    vrc_mesh_destroy(fan);
    soup_free(&s);
}

typedef struct counting_query {
    vrc_pair_query base;
    size_t work;
} counting_query;

static void count_triangle(vrc_pair_query *query, int side, const vrc_triangle *corners, uint32_t index)
{
    (void)side, (void)corners, (void)index;
    ((counting_query *)query)->work++;
}

static bool count_candidate(vrc_pair_query *query, const vrc_triangle *corners, uint32_t index)
{
    count_triangle(query, 0, corners, index);
    return true;
}

static size_t work_for(uint32_t count, vrc_kernel kernel)
{
    soup s = {0};
    rng r = {2};
    vrc_mesh *fan = make_fan(&s, count, kernel);
    const vrc_mat4 pose = random_pose(&r);
    const affine there = affine_from(&pose), maps[2] = {there, affine_inverse(&there)};
    counting_query query = {{.begin_triangle = count_triangle, .visit_candidate = count_candidate}, 0};
    for (int i = 0; i < 2; i++) {
        const vrc_vec3 x = d3_round(maps[i].x), y = d3_round(maps[i].y), z = d3_round(maps[i].z),
                       o = d3_round(maps[i].origin);
        query.base.sides[i] = (vrc_pair_side){
            fan,
            maps[i],
            {{{x.x, y.x, z.x, o.x}, {x.y, y.y, z.y, o.y}, {x.z, y.z, z.z, o.z}}, false, 4e-6f},
            1};
    }
    vrc_visit_triangle_pairs(&query.base);
    vrc_mesh_destroy(fan);
    soup_free(&s);
    return query.work;
}

static void grow_linearly(vrc_kernel kernel)
{
    assert_between((double)work_for(10000, kernel) / (double)work_for(1000, kernel), 3, 20);
}

PROPERTY(crossing_fans_give_every_pair, on_every_kernel(match_brute_force))
PROPERTY(ten_times_the_triangles_take_about_ten_times_the_tests, on_every_kernel(grow_linearly))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_fans_give_every_pair),
        cmocka_unit_test(ten_times_the_triangles_take_about_ten_times_the_tests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

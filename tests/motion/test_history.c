/* What a scene can tell of its edits: against a full log, and after more moves than it keeps. */
#include "scene/edits.h"
#include "scene/instance_path.h"
#include "support/property.h"
#include "support/soup.h"

enum { INSTANCE_COUNT = 60, EDIT_COUNT = 4000 };

static vrc_mesh *unit_cube(void)
{
    soup s = {0};
    soup_add_box(&s, v3(0, 0, 0), v3(1, 1, 1));
    vrc_mesh *cube = soup_mesh(&s, VRC_KERNEL_BEST);
    soup_free(&s);
    return cube;
}

static vrc_aabb cube_at(vrc_vec3 corner) { return (vrc_aabb){corner, v3_add(corner, v3(1, 1, 1))}; }

static void move_to(vrc_scene *scene, vrc_instance instance, vrc_vec3 position)
{
    const vrc_mat4 transform = vrc_mat4_translation(position);
    assert_ok(vrc_scene_move(scene, instance, &transform));
}

typedef struct logged_edit {
    uint64_t revision;
    vrc_aabb touched[2];
} logged_edit;

static logged_edit random_edit(vrc_scene *scene, const vrc_mesh *cube, vrc_instance *instance, vrc_vec3 *at,
                               rng *r)
{
    const uint32_t kind = instance->generation ? 1 + random_below(r, 24) : 0;
    const vrc_aabb before = kind ? cube_at(*at) : aabb_empty();
    if (kind < 2) *at = random_point(r, 60);
    if (kind > 3) *at = v3_add(*at, random_point(r, 2));
    const vrc_mat4 transform = vrc_mat4_translation(*at);
    if (kind == 0) assert_ok(vrc_scene_add(scene, cube, &transform, instance));
    if (kind == 1) assert_ok(vrc_scene_teleport(scene, *instance, &transform));
    if (kind == 2) assert_ok(vrc_scene_set_layers(scene, *instance, vrc_scene_layers(scene, *instance) ^ 1));
    if (kind == 3) assert_ok(vrc_scene_remove(scene, *instance));
    if (kind == 3) *instance = (vrc_instance){0, 0};
    if (kind > 3) move_to(scene, *instance, *at);
    return (logged_edit){vrc_scene_revision(scene),
                         {before, kind > 3 ? aabb_union(before, cube_at(*at)) : cube_at(*at)}};
}

static void find_every_edit(vrc_kernel kernel)
{
    static logged_edit log[EDIT_COUNT];
    vrc_instance instances[INSTANCE_COUNT] = {0};
    vrc_vec3 positions[INSTANCE_COUNT] = {0};
    vrc_mesh *cube = unit_cube();
    vrc_scene *scene;
    assert_ok(vrc_scene_create(&(vrc_scene_desc){sizeof(vrc_scene_desc), kernel, NULL}, &scene, NULL));
    rng r = {3};
    size_t unedited = 0;
    for (uint32_t n = 0; n < EDIT_COUNT; n++) {
        name_case(settings, n);
        const uint32_t i = random_below(&r, INSTANCE_COUNT),
                       oldest = n - random_below(&r, n + 1) / (1 + n % 2 * 50);
        log[n] = random_edit(scene, cube, &instances[i], &positions[i], &r);
        const logged_edit *edit = &log[oldest + random_below(&r, n - oldest + 1)];
        const vrc_aabb touched = edit->touched[random_below(&r, 2)], corner = {touched.max, touched.max};
        if (!aabb_is_empty(touched))
            assert_holds(vrc_scene_edited_in(scene, log[oldest].revision - 1, &corner));

        const vrc_aabb elsewhere = cube_at(random_point(&r, 60));
        unedited += !vrc_scene_edited_in(scene, log[n].revision - 1, &elsewhere);
    }
    assert_holds(unedited > EDIT_COUNT * 0.9);
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(cube);
}

PROPERTY(every_edit_is_found_where_it_was_made, on_every_kernel(find_every_edit))

static vrc_vec3 along_a_line(int move) { return v3(0.25f * (float)move, 0, 0); }
static vrc_vec3 round_a_corner(int move)
{
    return move < 500 ? along_a_line(move) : v3(125, 0, 0.25f * (float)(move - 500));
}

static void follow_many_moves(vrc_vec3 (*position)(int move))
{
    enum { MOVES = 1000 };
    vrc_mesh *cube = unit_cube();
    vrc_scene *scene;
    vrc_instance instance;
    assert_ok(vrc_scene_create(NULL, &scene, NULL));
    assert_ok(vrc_scene_add(scene, cube, NULL, &instance));
    const uint64_t first = vrc_scene_revision(scene);
    for (int i = 1; i <= MOVES; i++) move_to(scene, instance, position(i));

    for (int start = 0; start < MOVES; start += 37) {
        vrc_instance_path path;
        assert_true(vrc_instance_path_open(&path, scene, instance, first + (uint64_t)start, NULL));
        for (int i = start; i <= MOVES; i += 11) {
            const vrc_vec3 expected = position(i);
            const affine pose = vrc_instance_path_at(&path, (double)(i - start) / (MOVES - start));
            assert_vec3_near(d3_round(pose.origin), expected.x, expected.y, expected.z, 1e-3);
        }
    }
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(cube);
}

PROPERTY(a_thousand_moves_along_a_line_are_remembered, follow_many_moves(along_a_line))
PROPERTY(so_is_a_corner_among_them, follow_many_moves(round_a_corner))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_edit_is_found_where_it_was_made),
        cmocka_unit_test(a_thousand_moves_along_a_line_are_remembered),
        cmocka_unit_test(so_is_a_corner_among_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The parts that a local scene hands out, and sweeps against them. */
#include "motion/local_scene.h"
#include "support/property.h"
#include "support/soup.h"

typedef struct fixture {
    vrc_scene *scene;
    vrc_scene_sync sync;
    vrc_local_scene local;
    vrc_capsule shape;
} fixture;

static const vrc_aabb NEARBY = {{-1, -1, -1}, {1, 1, 1}};

static bool read_shape(const void *object, size_t index, vrc_capsule *capsule)
{
    *capsule = ((const fixture *)object)->shape;
    return index == 0;
}

static void open_fixture(fixture *f)
{
    *f = (fixture){.shape.radius = 0.1f};
    assert_ok(vrc_scene_create(NULL, &f->scene, NULL));
}

static vrc_instance add_box(fixture *f, vrc_vec3 min, vrc_vec3 max)
{
    soup s = {0};
    soup_add_box(&s, min, max);
    const vrc_instance instance = soup_place(&s, f->scene, NULL);
    soup_free(&s);
    return instance;
}

static void move_along_x(fixture *f, vrc_instance instance, float x)
{
    const vrc_mat4 transform = vrc_mat4_translation(v3(x, 0, 0));
    assert_ok(vrc_scene_move(f->scene, instance, &transform));
}

static bool begin_step(fixture *f)
{
    vrc_local_scene_open(&f->local, f->scene, &f->sync, &(vrc_filter){.struct_size = sizeof(vrc_filter)},
                         read_shape, f);
    return vrc_local_scene_set_region(&f->local, NEARBY);
}

static void every_mover_is_a_part_of_its_own(void **state)
{
    (void)state;
    enum { COUNT = 5 * VRC_MOVER_BATCH };
    fixture f;
    open_fixture(&f);
    vrc_instance boxes[COUNT];
    for (int i = 0; i < COUNT; i++) boxes[i] = add_box(&f, v3(0, 0, 0), v3(1, 1, 1));
    vrc_scene_sync_update(&f.sync, f.scene);
    for (int i = COUNT - 1; i > 0; i -= 2) move_along_x(&f, boxes[i], 0.5f);
    assert_true(begin_step(&f));

    for (int outside_region = 0; outside_region < 2; outside_region++) {
        vrc_scene_part part;
        vrc_scene_part_first(&part, &f.local, aabb_expanded(NEARBY, (float)outside_region));
        vrc_instance found[COUNT];
        assert_int_equal(vrc_scene_instances_in_box(f.scene, &NEARBY, &part.filter, found, COUNT, NULL),
                         COUNT / 2);
        for (int i = 0; i < COUNT / 2; i++) {
            assert_true(vrc_same_instance(found[i], boxes[2 * i]));
            assert_true(vrc_scene_part_next(&part));
            assert_true(vrc_same_instance(part.filter.only, boxes[2 * i + 1]));
        }
        assert_false(vrc_scene_part_next(&part));
    }
    vrc_scene_destroy(f.scene);
}

static void an_anchor_gives_the_exact_start_after_irregular_moves(void **state)
{
    (void)state;
    fixture f;
    open_fixture(&f);
    const vrc_instance deck = add_box(&f, v3(-9, -1, -9), v3(9, 0, 9));
    rng r = {1};
    for (int i = 0; i < 50; i++) move_along_x(&f, deck, random_between(&r, -3, 3));
    move_along_x(&f, deck, 0.25f);
    vrc_scene_sync_update(&f.sync, f.scene);
    vrc_scene_sync_anchor(&f.sync, deck);
    for (int i = 0; i < 300; i++) move_along_x(&f, deck, random_between(&r, -3, 3));
    move_along_x(&f, deck, 2);

    vrc_instance_path path;
    assert_true(begin_step(&f) && vrc_local_scene_path(&f.local, deck, &path));
    assert_near(vrc_instance_path_between(&path, 0, 1).origin.x, 1.75, 0);
    vrc_scene_destroy(f.scene);
}

static void a_door_strikes_when_its_angle_says_so(void **state)
{
    (void)state;
    for (int degrees = 30; degrees < 180; degrees += 37) {
        fixture f;
        open_fixture(&f);
        const vrc_instance door = add_box(&f, v3(0, -1, 0), v3(1, 1, 0.02f));
        const float angle = VRC_RADIANS((float)degrees), at = 0.75f * angle;
        f.shape.a = f.shape.b = v3(0.8f * cosf(at), 0, -0.8f * sinf(at));
        vrc_scene_sync_update(&f.sync, f.scene);
        const vrc_mat4 open = vrc_mat4_rotation(v3(0, 1, 0), angle);
        assert_ok(vrc_scene_move(f.scene, door, &open));
        assert_true(begin_step(&f));

        vrc_scene_part part;
        vrc_hit hit;
        vrc_scene_part_first(&part, &f.local, NEARBY);
        assert_false(vrc_scene_part_sweep(&part, &f.shape, d3(0, 0, 0), 0, 1, &hit));
        assert_true(vrc_scene_part_next(&part) &&
                    vrc_scene_part_sweep(&part, &f.shape, d3(0, 0, 0), 0, 1, &hit));
        assert_near(hit.t * angle, at - asin(0.1 / 0.8), 0.01);
        dvec3 spin;
        assert_near(d3_length(vrc_instance_path_velocity(part.path, hit.t, d3_from(f.shape.a), &spin)),
                    0.8 * angle, 1e-5);
        assert_near(spin.y, angle, 1e-6);
        vrc_scene_destroy(f.scene);
    }
}

/* A thin wall starts at x = -5, and is moved to each of the places before a new object at the origin steps.
 */
static bool is_followed(const float *places, size_t count)
{
    fixture f;
    open_fixture(&f);
    const vrc_instance wall = add_box(&f, v3(-5.01f, -1, -1), v3(-5, 1, 1));
    for (size_t i = 0; i < count; i++) move_along_x(&f, wall, places[i] + 5);
    const bool has_mover = begin_step(&f);
    vrc_scene_destroy(f.scene);
    return has_mover;
}

static void a_new_object_follows_only_a_move_that_strikes_it(void **state)
{
    (void)state;
    assert_true(is_followed((const float[]){-2.5f, -1.5f, -0.5f, 0.5f}, 4));
    assert_true(is_followed((const float[]){-0.11f, 0.02f}, 2));
    assert_false(is_followed((const float[]){3}, 1));
    assert_false(is_followed((const float[]){-1, 3}, 2));
    assert_false(is_followed((const float[]){-3.5f, -2.5f, -1.5f, -0.5f}, 4));
    assert_false(is_followed((const float[]){-2, -1, 0, 1}, 4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mover_is_a_part_of_its_own),
        cmocka_unit_test(an_anchor_gives_the_exact_start_after_irregular_moves),
        cmocka_unit_test(a_door_strikes_when_its_angle_says_so),
        cmocka_unit_test(a_new_object_follows_only_a_move_that_strikes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

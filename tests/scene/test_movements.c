/* The pose history of kinematic instances. */
#include "math/vec3.h"
#include "scene_fixture.h"

#define INSTANCE_COUNT 40
#define STEP_COUNT 3000
#define POSE_HISTORY_SIZE 8

/* Where along x a unit cube has been since it was added or teleported, and the revision that put it there. */
typedef struct history {
    vrc_instance handle;
    float x[POSE_HISTORY_SIZE + 1]; /* The newest first. */
    uint64_t revision[POSE_HISTORY_SIZE + 1];
    size_t count;
} history;

static void record(history *h, float x, uint64_t revision, bool moved)
{
    memmove(h->x + 1, h->x, POSE_HISTORY_SIZE * sizeof *h->x);
    memmove(h->revision + 1, h->revision, POSE_HISTORY_SIZE * sizeof *h->revision);
    h->x[0] = x;
    h->revision[0] = revision;
    h->count = moved ? h->count + (h->count <= POSE_HISTORY_SIZE) : 1;
}

static void edit(vrc_scene *scene, const vrc_mesh *cube, history *h, rng *r)
{
    const uint32_t kind = h->count ? random_below(r, 16) : 0;
    const float x = kind < 3 ? random_between(r, -50, 50) : h->x[0] + random_between(r, -6, 6);
    const vrc_mat4 transform = vrc_mat4_translation(v3(x, 0, 0));
    if (kind == 0 && h->count) assert_ok(vrc_scene_remove(scene, h->handle));
    if (kind == 0) assert_ok(vrc_scene_add(scene, cube, &transform, &h->handle));
    if (kind == 1) assert_ok(vrc_scene_teleport(scene, h->handle, &transform));
    if (kind > 1) assert_ok(vrc_scene_move(scene, h->handle, &transform));
    record(h, x, vrc_scene_revision(scene), kind > 1);
}

static size_t check_movement(const history *h, uint64_t since, const vrc_aabb *box, const vrc_movement *found,
                             size_t count)
{
    size_t then = 0;
    while (then + 1 < h->count && h->revision[then] > since) then++;
    const vrc_movement *m = found;
    while (m < found + count && !same_instance(m->instance, h->handle)) m++;
    /* Older moves are simplified, which tests/motion checks. */
    if (then == POSE_HISTORY_SIZE && h->revision[then] > since) return m < found + count;
    if (m == found + count) {
        const float low = float_min(h->x[0], h->x[then]), high = float_max(h->x[0], h->x[then]) + 1;
        assert_holds(then == 0 || high < box->min.x || low > box->max.x);
        return 0;
    }
    const vrc_mat4 from = vrc_mat4_translation(v3(h->x[then], 0, 0)),
                   to = vrc_mat4_translation(v3(h->x[0], 0, 0));
    assert_holds(then > 0);
    assert_same_bits(&m->from, &from, 1);
    assert_same_bits(&m->to, &to, 1);
    return 1;
}

static void check_movements(const vrc_scene *scene, const history *histories, rng *r)
{
    const uint64_t now = vrc_scene_revision(scene), ago = random_below(r, 8 * INSTANCE_COUNT);
    const uint64_t since = ago < now ? now - ago : 0;
    const float x = random_between(r, -50, 50);
    vrc_aabb box = {{x, 0.4f, 0.4f}, {x + 2, 0.6f, 0.6f}};
    vrc_movement found[INSTANCE_COUNT], first;
    size_t total, known = 0;
    const size_t count = vrc_scene_movements(scene, since, &box, NULL, found, INSTANCE_COUNT, NULL);
    for (size_t i = 0; i < INSTANCE_COUNT; i++)
        if (histories[i].count) known += check_movement(&histories[i], since, &box, found, count);
    assert_holds(known == count);
    for (size_t i = 1; i < count; i++) assert_holds(found[i - 1].instance.index < found[i].instance.index);
    assert_holds(vrc_scene_movements(scene, since, &box, NULL, &first, 1, &total) == (count > 0) &&
                 total == count);
    assert_same_bits(&first, found, count > 0);

    assert_holds(vrc_scene_movements(scene, now, &box, NULL, found, 1, NULL) == 0);
    assert_holds(vrc_scene_movements(scene, UINT64_MAX, &box, NULL, found, 1, NULL) == 0);
    box.min.y = box.max.y = 1000;
    assert_holds(vrc_scene_movements(scene, since, &box, NULL, found, 1, NULL) == 0);
}

static void follow_random_moves(vrc_kernel kernel)
{
    vrc_mesh *cube = box_mesh(kernel, v3(0, 0, 0), v3(1, 1, 1));
    vrc_scene *scene = create_scene(kernel, NULL);
    history histories[INSTANCE_COUNT] = {0};
    rng r = {1};
    for (size_t step = 0; step < trial_count(STEP_COUNT); step++) {
        name_case(settings, step);
        edit(scene, cube, &histories[random_below(&r, INSTANCE_COUNT)], &r);
        check_movements(scene, histories, &r);
    }
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(cube);
}

/* The door's tip swings through a region that is outside both its start AABB and its end AABB. */
static void swept_bounds_cover_a_rotation(void **state)
{
    (void)state;
    soup s = {0};
    soup_add_box(&s, v3(0, 0, -0.05f), v3(2, 2, 0.05f));
    vrc_scene *scene = create_scene(VRC_KERNEL_BEST, NULL);
    const vrc_mat4 before = vrc_mat4_rotation(v3(0, 1, 0), -0.8f),
                   after = vrc_mat4_rotation(v3(0, 1, 0), 0.8f);
    const vrc_instance door = soup_place(&s, scene, &before);
    const uint64_t revision = vrc_scene_revision(scene);
    assert_ok(vrc_scene_move(scene, door, &after));
    const vrc_aabb tip = {{1.9f, 1, -0.05f}, {1.95f, 1.1f, 0.05f}};
    vrc_movement movement;
    assert_int_equal(vrc_scene_movements(scene, revision, &tip, NULL, &movement, 1, NULL), 1);
    vrc_scene_destroy(scene);
}

PROPERTY(the_last_moves_are_remembered, on_every_kernel(follow_random_moves))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swept_bounds_cover_a_rotation),
        cmocka_unit_test(the_last_moves_are_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Balls and bodies rest on, roll over, are pushed by and leave each kind of solid. */
#include "solid_kinds.h"

#include <string.h>

#define FRAME (1.0f / 60)
#define GRAVITY v3(0, -9.81f, 0)
#define ORIGIN v3(0, 0, 0)

/* Each is centred on the origin, and its underside is 0.25 below that. The ball comes last. */
static const char *const skeletons[] = {
    "skeleton 1\nparticle a 0 0 0 radius .25",
    "skeleton 1\nparticle a -.3 0 0 radius .25\nparticle b .3 0 0 radius .25\nbone a b",
    "skeleton 1\nbox crate -.4 -.25 -.4 .4 .25 .4"};
enum { CRATE = 2, BALL = 3, SUBJECT_COUNT };

typedef struct subject {
    vrc_scene *scene;
    vrc_ball *ball;
    vrc_body_system *system;
    vrc_body *body;
} subject;

static subject create(int which, vrc_scene *scene, vrc_vec3 position, vrc_vec3 velocity)
{
    subject s = {.scene = scene};
    if (which == BALL) {
        const vrc_ball_desc desc = {
            .struct_size = sizeof desc, .position = position, .velocity = velocity, .radius = 0.25f};
        assert_ok(vrc_ball_create(&desc, &s.ball, NULL));
        return s;
    }
    vrc_skeleton *skeleton;
    assert_ok(vrc_skeleton_load_memory(skeletons[which], strlen(skeletons[which]), NULL, &skeleton, NULL));
    const vrc_mat4 transform = vrc_mat4_translation(position);
    const vrc_body_desc desc = {
        .struct_size = sizeof desc, .skeleton = skeleton, .transform = &transform, .velocity = velocity};
    assert_ok(vrc_body_system_create(NULL, &s.system, NULL));
    assert_ok(vrc_body_create(s.system, &desc, &s.body, NULL));
    vrc_skeleton_destroy(skeleton);
    return s;
}

static void destroy(subject s)
{
    vrc_ball_destroy(s.ball);
    vrc_body_system_destroy(s.system);
    vrc_scene_destroy(s.scene);
}

static vrc_vec3 step(subject s)
{
    assert_ok(s.ball ? vrc_ball_step(s.ball, s.scene, GRAVITY, FRAME)
                     : vrc_body_system_step(s.system, s.scene, FRAME));
    return s.ball ? vrc_ball_position(s.ball) : vrc_body_position(s.body, VRC_WHOLE_BODY);
}

static vrc_vec3 run(subject s, int frames)
{
    for (int frame = 1; frame < frames; frame++) step(s);
    return step(s);
}

static double speed_of(subject s)
{
    return vrc_vec3_length(s.ball ? vrc_ball_velocity(s.ball) : vrc_body_velocity(s.body, VRC_WHOLE_BODY));
}

static void for_each_pair(void (*check)(int which, int kind))
{
    for (int which = 0; which < SUBJECT_COUNT; which++)
        for (int kind = 0; kind < KIND_COUNT; kind++) check(which, kind);
}

/* The small solids fit between the crate's edges. */
static void rest(int which, int kind)
{
    vrc_scene *scene = empty_scene();
    for (int i = 0; i < 4; i++) {
        const float reach = which == CRATE ? 0.15f : 0, size = which == CRATE ? 0.08f : 3;
        if (i == 0 || which == CRATE)
            place_solid(scene, kind, v3(i & 1 ? reach : -reach, -size, i & 2 ? reach : -reach), size);
    }
    const subject s = create(which, scene, v3(0, 0.6f, 0), v3(0, which == CRATE ? -8 : 0, 0));
    assert_vec3_near(run(s, 45), 0, 0.25, 0, 0.01);
    assert_between(speed_of(s), 0, 0.02);
    destroy(s);
}

static void pass_over(int which, int kind)
{
    vrc_scene *scene = empty_scene();
    const vrc_mesh *mesh = vrc_scene_mesh(scene, place_solid(scene, kind, ORIGIN, 1));
    const subject s = create(which, scene, v3(0.2f, 1.26f, 0), v3(4, 0, 0));
    vrc_vec3 position = ORIGIN;
    for (int frame = 0; frame < 120; frame++) {
        position = step(s);
        assert_between(vrc_mesh_signed_distance(mesh, position, 1), 0.24, 1);
    }
    assert_true(position.x > 1 && position.y < -1);
    destroy(s);
}

static void be_pushed(int which, int kind)
{
    vrc_scene *scene = empty_scene();
    place_solid(scene, BOX, v3(0, -50, 0), 50);
    const vrc_instance pusher = place_solid(scene, kind, v3(-2, 0.25f, 0), 1);
    const subject s = create(which, scene, v3(0, 0.25f, 0), ORIGIN);
    for (int frame = 0; frame < 120; frame++) {
        const float x = -2 + 2 * FRAME * (float)frame;
        const vrc_mat4 transform = vrc_mat4_translation(v3(x, 0.25f, 0));
        assert_ok(vrc_scene_move(scene, pusher, &transform));
        const vrc_vec3 position = step(s);
        assert_between(position.x - x, 1.2, 3);
        assert_between(position.y, 0.24, 0.5);
        assert_between(speed_of(s), 0, 4.1);
    }
    destroy(s);
}

/* The solid is there from the start, or is added after the first step. */
static void leave(int which, int kind)
{
    const float depths[] = {0.05f, 0.4f, 2.5f};
    for (size_t i = 0; i < 2 * COUNT_OF(depths); i++) {
        const subject s = create(which, empty_scene(), v3(0, -depths[i / 2], 0), ORIGIN);
        if (i % 2) step(s);
        place_solid(s.scene, kind, v3(0, -10, 0), 10);
        for (int frame = 0; frame < 60; frame++) assert_between(step(s).y, -depths[i / 2] - 0.01, 0.5);
        assert_vec3_near(step(s), 0, 0.25, 0, 0.02);
        destroy(s);
    }
}

/* The nearest surface is the solid's underside. */
static void leave_above_the_floor(int which, int kind)
{
    const subject s = create(which, empty_scene(), v3(0.3f, 0.26f, 0), ORIGIN);
    soup floor = {0};
    soup_add_tiles(&floor, v3(-50, 0, -50), v3(0, 0, 100), v3(100, 0, 0), 1, 1);
    soup_place(&floor, s.scene, NULL);
    const vrc_mesh *mesh = vrc_scene_mesh(s.scene, place_solid(s.scene, kind, v3(0, 1, 0), 1));
    const vrc_vec3 position = run(s, 30);
    assert_between(position.y, 0.24, 2.3);
    assert_between(vrc_mesh_signed_distance(mesh, v3_sub(position, v3(0, 1, 0)), 1), 0.24, 1);
    destroy(s);
}

static void they_do_not_leave_through_the_floor(void **state)
{
    (void)state, for_each_pair(leave_above_the_floor);
}
static void they_rest_on_each_kind(void **state) { (void)state, for_each_pair(rest); }
static void they_pass_over_each_kind(void **state) { (void)state, for_each_pair(pass_over); }
static void they_are_pushed_by_each_kind(void **state) { (void)state, for_each_pair(be_pushed); }
static void they_leave_a_solid_that_they_start_in(void **state) { (void)state, for_each_pair(leave); }

/* A solid ball that rolls from the top of a sphere leaves it where the cosine of its angle is 10/17. It then
 * keeps its horizontal speed. */
static void a_ball_leaves_a_sphere_at_the_textbook_angle(void **state)
{
    (void)state;
    subject s = {.scene = empty_scene()};
    place_solid(s.scene, SPHERE, ORIGIN, 3.75f);
    const vrc_ball_desc desc = {
        .struct_size = sizeof desc, .position = {0.05f, 4, 0}, .radius = 0.25f, .friction = 100};
    assert_ok(vrc_ball_create(&desc, &s.ball, NULL));
    for (int frame = 0; frame < 600 && step(s).y > 0; frame++) continue;
    const double cosine = 10.0 / 17, speed = sqrt(9.81 * 4 * cosine);
    assert_near(vrc_ball_velocity(s.ball).x, speed * cosine, 0.03);
    destroy(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_rest_on_each_kind),
        cmocka_unit_test(they_pass_over_each_kind),
        cmocka_unit_test(they_are_pushed_by_each_kind),
        cmocka_unit_test(they_leave_a_solid_that_they_start_in),
        cmocka_unit_test(they_do_not_leave_through_the_floor),
        cmocka_unit_test(a_ball_leaves_a_sphere_at_the_textbook_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Bodies that have too little room. */
#include "body_fixture.h"

#include <stdlib.h>

BODY_TEST(a_pinched_ragdoll_gets_a_few_times_the_speed_of_the_mover)
{
    fixture_add_floor(f);
    fixture_add_box(f, v3(2, 0, -20), v3(2.3f, 3, 20));
    const vrc_instance ram = fixture_add_box(f, v3(-0.5f, 0, -0.5f), v3(0.5f, 1, 0.5f));
    for (int trial = 0; trial < 6; trial++) {
        fixture_clear(f);
        const float yaw = 0.15f * (float)trial - 0.4f;
        const vrc_mat4 start = placed(v3(-1, 0, 0), v3(0, 1, 0), yaw),
                       standing = placed(v3(1, 0.01f, 0), v3(0, 1, 0), (float)trial);
        assert_ok(vrc_scene_teleport(f->scene, ram, &start));
        const vrc_body *human =
            fixture_add_body_with(f, "human.skeleton", (vrc_body_desc){.transform = &standing});
        fixture_run(f, 3);
        for (int frame = 1; frame <= 120; frame++) {
            const vrc_mat4 pose = placed(v3(fminf(1.5f, (float)frame / 30 - 1), 0, 0), v3(0, 1, 0), yaw);
            assert_ok(vrc_scene_move(f->scene, ram, &pose));
            fixture_run(f, FRAME);
            assert_between(top_speed_of(human), 0, 10);
            assert_between(bounds_of(human).max.x, -20, 2);
            assert_between(bounds_of(human).min.y, 0, 2);
        }
    }
}

BODY_TEST(a_body_reports_that_it_is_crushed_while_it_is)
{
    fixture_add_floor(f);
    const vrc_instance press = fixture_add_box(f, v3(-3, 0, -3), v3(3, 1, 3));
    for (int is_box = 0; is_box < 2; is_box++) {
        fixture_clear(f);
        const vrc_mat4 open = vrc_mat4_translation(v3(0, 0.6f, 0));
        assert_ok(vrc_scene_teleport(f->scene, press, &open));
        const vrc_body *body =
            fixture_add_body(f, is_box ? CUBE : "particle p 0 0 0 radius .25", v3(0, 0.25f, 0), STILL);
        for (int frame = 0; frame < 240; frame++) {
            const float gap = fmaxf(0.46f, 0.2f + (float)abs(frame - 120) / 300);
            const vrc_mat4 pose = vrc_mat4_translation(v3(0, gap, 0));
            assert_ok(vrc_scene_move(f->scene, press, &pose));
            fixture_run(f, FRAME);
            if (gap > 0.52f) assert_false(vrc_body_is_crushed(body));
            if (gap == 0.46f) assert_true(vrc_body_is_crushed(body));
            assert_vec3_near(center_of(body), 0, 0.23, 0, 0.03);
        }
    }
    assert_false(vrc_body_is_crushed(NULL));
}

BODY_TEST(a_body_is_not_freed_through_a_second_surface)
{
    for (int i = 0; i < 2; i++) {
        const float y = 0.6f * (float)i;
        soup sheet = {0};
        soup_add_quad(&sheet, v3(-9, y, -9), v3(-9, y, 9), v3(9, y, 9), v3(9, y, -9));
        soup_place(&sheet, f->scene, NULL);
    }
    const vrc_body *human = fixture_add_body(f, "human.skeleton", v3(0, -0.7f, 0), STILL);
    for (int frame = 0; frame < 120; frame++) {
        fixture_run(f, FRAME);
        assert_between(bounds_of(human).min.y, 0, 0.6);
        assert_between(bounds_of(human).max.y, 0, 0.6);
        assert_between(top_speed_of(human), 0, 5);
    }
}

static bool count_touch(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)instance, (void)triangle;
    return ++*(int *)user > 0;
}

BODY_TEST(the_work_for_a_body_made_inside_dense_geometry_is_bounded)
{
    rng r = {7};
    soup clutter = {0};
    soup_add_scattered(&clutter, 60000, 1, 0.03f, &r);
    soup_place(&clutter, f->scene, NULL);
    int touches;
    const vrc_filter filter = {.accept = count_touch, .user = &touches};
    const vrc_mat4 inside = vrc_mat4_translation(v3(0, -0.9f, 0));
    fixture_add_body_with(f, "human.skeleton", (vrc_body_desc){.transform = &inside, .filter = &filter});
    for (int frame = 0; frame < 20; frame++) {
        touches = 0;
        fixture_run(f, FRAME);
        assert_between(touches, 0, 5000);
    }
}

BODY_TEST(a_crushed_ragdoll_falls_asleep)
{
    fixture_add_floor(f);
    const vrc_instance press = fixture_add_box(f, v3(-3, 2, -3), v3(3, 3, 3));
    for (int gap = 6; gap <= 20; gap += 2) {
        fixture_clear(f);
        assert_ok(vrc_scene_teleport(f->scene, press, NULL));
        const vrc_body *human = fixture_add_body(f, "human.skeleton", v3(0, 0.02f, 0), STILL);
        for (int frame = 0; frame <= 60; frame++) {
            const vrc_mat4 pose = vrc_mat4_translation(v3(0, ((float)gap / 100 - 2) * (float)frame / 60, 0));
            assert_ok(vrc_scene_move(f->scene, press, &pose));
            fixture_run(f, FRAME);
        }
        fixture_run(f, 4);
        assert_true(vrc_body_is_asleep(human));
    }
}

/* Bodies rely on this to skip most of the triangles of dense geometry. */
BODY_TEST(a_full_contact_list_is_the_same_without_its_total)
{
    rng r = {8};
    soup clutter = {0};
    soup_add_scattered(&clutter, 20000, 1, 0.05f, &r);
    for (int copy = 0; copy < 2; copy++) soup_place(&clutter, f->scene, NULL); /* Every depth is a tie. */
    soup_free(&clutter);
    for (size_t trial = 0; trial < 300; trial++) {
        vrc_capsule capsule = {.a = random_point(&r, 0.7f), .radius = 0.3f};
        capsule.b = v3_add(capsule.a, random_point(&r, 0.2f * (float)(trial % 3)));
        const size_t capacity = 1 + trial % 16;
        vrc_contact all[16], pruned[16];
        size_t total;
        vrc_scene_capsule_contacts(f->scene, &capsule, NULL, all, capacity, &total);
        assert_true(total > capacity);
        assert_int_equal(vrc_scene_capsule_contacts(f->scene, &capsule, NULL, pruned, capacity, NULL),
                         capacity);
        for (size_t i = 0; i < capacity; i++) {
            assert_int_equal(pruned[i].triangle, all[i].triangle);
            assert_int_equal(pruned[i].instance.index, all[i].instance.index);
        }
    }
}

/* The rest pose is symmetric, so its spine lies in the upright sheet. */
BODY_TEST(no_bone_stays_through_the_shelves_that_it_is_made_in)
{
    soup shelves = {0};
    for (int i = 0; i < 6; i++) {
        const float y = 0.35f * (float)i;
        soup_add_quad(&shelves, v3(-2, y, -2), v3(-2, y, 2), v3(2, y, 2), v3(2, y, -2));
    }
    soup_add_quad(&shelves, v3(0, 0, -2), v3(0, 2, -2), v3(0, 2, 2), v3(0, 0, 2));
    soup_add_quad(&shelves, v3(-2, 0, 0), v3(-2, 2, 0), v3(2, 2, 0), v3(2, 0, 0));
    soup_place(&shelves, f->scene, NULL);
    soup_free(&shelves);
    rng r = {3};
    for (int trial = 0; trial < 40; trial++) {
        fixture_clear(f);
        const vrc_vec3 at = random_point(&r, 0.2f);
        const vrc_body *human = fixture_add_body(f, "human.skeleton",
                                                 v3(trial % 2 ? at.x : 0, at.y, trial % 3 ? at.z : 0), STILL);
        fixture_run(f, 0.25);
        vrc_capsule bone;
        for (uint32_t i = 0; i < vrc_body_count(human, VRC_ITEM_BONE); i++) {
            vrc_body_bone(human, i, &bone);
            bone.radius = 1e-5f;
            assert_false(vrc_scene_overlaps_capsule(f->scene, &bone, NULL));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_pinched_ragdoll_gets_a_few_times_the_speed_of_the_mover),
        WITH_FIXTURE(a_body_reports_that_it_is_crushed_while_it_is),
        WITH_FIXTURE(a_body_is_not_freed_through_a_second_surface),
        WITH_FIXTURE(the_work_for_a_body_made_inside_dense_geometry_is_bounded),
        WITH_FIXTURE(a_crushed_ragdoll_falls_asleep),
        WITH_FIXTURE(no_bone_stays_through_the_shelves_that_it_is_made_in),
        WITH_FIXTURE(a_full_contact_list_is_the_same_without_its_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

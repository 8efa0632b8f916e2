/* One-way platforms and walls. */
#include "walker/machines.h"

/* A mesh in world space is wound the other way in a mirrored variant, so these are always instanced. */
static test_instance *add_one_way(walker_fixture *f)
{
    const variant *original = f->variant;
    variant whole = *original;
    whole.is_subdivided = false;
    f->variant = &whole;
    const affine still = affine_identity();
    test_instance *p = add_instance(f, &still);
    f->variant = original;
    f->may_penetrate = true;
    assert_ok(vrc_scene_set_flags(f->scene, p->instance, VRC_INSTANCE_ONE_WAY));
    return p;
}

static test_instance *add_platform(walker_fixture *f, float height)
{
    soup_add_tiles(&f->pending, v3(-2, height, -2), v3(0, 0, 4), v3(4, 0, 0), 16, 16);
    return add_one_way(f);
}

static void only_a_jump_that_clears_it_lands_on_it(void **state)
{
    walker_fixture *f = *state;
    const test_instance *platform = add_platform(f, 1);
    add_floor(f);
    const double heights[] = {0.5, 0.8, 0.97, 1.05, 2};
    for (size_t i = 0; i < 2 * COUNT_OF(heights); i++) {
        const double height = heights[i / 2], speed = i % 2 ? 1.5 : 0;
        start(f, -1.5, 0, 0.1);
        set_velocity(f, speed, 0);
        jump(f, sqrt(2 * 9.81 * height));
        run(f, 1.5);
        assert_near(f->max_position.y, height, 0.02);
        assert_near(f->position.x, -1.5 + speed * 1.5, 0.002);
        assert_near(f->position.y, height > 1 ? (1 + skin(f)) : skin(f), 0.001);
        if (height > 1) assert_ground(f, platform->instance);
    }
}

static void it_is_never_pushed_out_of_a_platform(void **state)
{
    walker_fixture *f = *state;
    add_platform(f, 0.2f);
    add_platform(f, 1);
    add_floor(f);
    start(f, 1.9, 0, 0);
    assert_near(d3_length(d3_sub(f->position, d3(1.9, skin(f), 0))), 0, 0.001);
    set_velocity(f, -1, 0);
    run(f, 1);
    assert_near(d3_length(d3_sub(f->position, d3(0.9, skin(f), 0))), 0, 0.002);
    assert_true(vrc_walker_can_stand(f->walker, f->scene, world_point(f, d3(0, 1, 0)), NULL, NULL));
    const vrc_sphere head = {world_point(f, d3(0.5, 1.05, 0)), (float)(0.1 * f->variant->scale)};
    assert_near(vrc_walker_head_depth(f->walker, f->scene, &head, NULL, NULL), 0, 0);
}

static void it_stands_on_the_edge_and_lands_at_any_speed(void **state)
{
    walker_fixture *f = *state;
    const test_instance *platform = add_platform(f, 0);
    start(f, 1, 0, 0);
    set_velocity(f, 1.1, 0);
    run(f, 1);
    set_velocity(f, 0, 0);
    assert_true(is_still(f));
    spawn(f, 0, 20, 0);
    launch(f, 0, -500, 0);
    run(f, 0.2);
    assert_ground(f, platform->instance);
}

static void a_wall_blocks_from_its_front_only(void **state)
{
    walker_fixture *f = *state;
    add_wall(f, 0, 2, 0, -2);
    add_one_way(f);
    add_floor(f);
    start(f, -1, 0, 0);
    set_velocity(f, 2, 0);
    run(f, 1);
    assert_near(f->position.x, 1, 0.002);
    set_velocity(f, -2, 0);
    run(f, 1);
    assert_near(f->position.x, 0.3 + skin(f), 0.002);
}

static void a_platform_sinks_through_it_and_then_lifts_it(void **state)
{
    walker_fixture *f = *state;
    test_instance *platform = add_platform(f, 2);
    add_floor(f);
    start(f, 0, 0, 0);
    double y = 0;
    while (y > -2.1) step_with(f, platform, translation(0, y -= 4 * f->dt, 0));
    assert_near(f->max_position.y, skin(f), 0.001);
    assert_false(report(f)->crushed);
    while (y < 0) step_with(f, platform, translation(0, y += 4 * f->dt, 0));
    assert_near(f->position.y, y + (2 + skin(f)), 0.002);
}

/* Each frame is run again from its saved state, with an empty cache. */
static void every_feature_rolls_back_bit_for_bit(void **state)
{
    walker_fixture *f = *state;
    add_platform(f, 0.9f);
    add_block(f, -2.5, 2.5, 0, 4);
    add_block(f, 0, 1, 0, 0);
    start(f, 0, 0, 0);
    vrc_walker *straight = f->walker;
    f->walker = NULL;
    start(f, 0, 0, 0);
    rng r = {7};
    for (int frame = 0; frame < 600; frame++) {
        vrc_walker_state saved, replayed;
        const vrc_vec3 kick = world_vector(f, d3_from(random_point(&r, 8)));
        if (frame % 23 == 0) assert_ok(vrc_walker_launch(straight, kick));
        if (frame % 200 > 150)
            assert_ok(vrc_walker_set_up(straight, frame % 200 < 199 ? kick : f->variant->up));
        if (frame % 17 == 0) f->input.velocity = v3_scale(kick, 0.3f);
        f->input.flags = frame % 90 > 70 ? VRC_WALKER_INPUT_FLY : 0;
        assert_ok(vrc_walker_save(straight, &saved));
        assert_ok(vrc_walker_restore(f->walker, f->scene, &saved));
        step(f);
        assert_ok(vrc_walker_step(straight, f->scene, &f->input, (float)f->dt));
        assert_ok(vrc_walker_save(straight, &saved));
        assert_ok(vrc_walker_save(f->walker, &replayed));
        assert_memory_equal(&saved, &replayed, sizeof saved);
        assert_between(f->position.y, -0.01, 4.01);
        assert_between(fmax(fabs(f->position.x) - 0.5, fabs(f->position.z)), 0, 2.01);
    }
    vrc_walker_destroy(straight);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(only_a_jump_that_clears_it_lands_on_it),
        walker_test(it_is_never_pushed_out_of_a_platform),
        walker_test(it_stands_on_the_edge_and_lands_at_any_speed),
        walker_test(a_wall_blocks_from_its_front_only),
        walker_test(a_platform_sinks_through_it_and_then_lifts_it),
        walker_test(every_feature_rolls_back_bit_for_bit),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}

#include "level.h"
#include "math/vec3.h"
#include "parts.h"

enum { FRAME_COUNT = 1800, FRAMES_PER_TILT = 90 };

static size_t hash_step(uint64_t *hash, const vrc_ball *ball)
{
    const vrc_ball_report *report = vrc_ball_get_report(ball);
    MIX(hash, report->position);
    MIX(hash, report->velocity);
    MIX(hash, report->spin);
    MIX(hash, report->orientation);
    vrc_ball_impact impacts[4];
    const size_t count = vrc_ball_impacts(ball, impacts, COUNT_OF(impacts), NULL);
    mix_bytes(hash, impacts, count * sizeof *impacts);
    return count;
}

/* Half a minute of bouncing and rolling while the yard tilts, which starts with a drop on the platform. */
void hash_ball_run(uint64_t *hash, vrc_kernel kernel)
{
    const level l = make_level(kernel);
    const vrc_ball_desc desc = {.struct_size = sizeof desc,
                                .position = {1, 2, 0},
                                .spin = {3, 1, 0},
                                .radius = 0.2f,
                                .restitution = 0.5f,
                                .rolling_resistance = 0.01f};
    vrc_ball *ball;
    assert_ok(vrc_ball_create(&desc, &ball, NULL));

    rng r = {6};
    vrc_vec3 gravity = {0, -9.81f, 0};
    size_t impacts = 0, grounded = 0;
    for (int frame = 1; frame <= FRAME_COUNT; frame++) {
        if (frame % FRAMES_PER_TILT == 0) gravity = v3_add(v3(0, -9.81f, 0), random_point(&r, 4));
        move_platform(&l, frame);
        assert_ok(vrc_ball_step(ball, l.scene, gravity, 1.0f / 60));
        impacts += hash_step(hash, ball);
        grounded += vrc_ball_get_report(ball)->grounded;
    }
    assert_true(impacts > 20 && grounded > 100);
    vrc_ball_destroy(ball);
    vrc_scene_destroy(l.scene);
}

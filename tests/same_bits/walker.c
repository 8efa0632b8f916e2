#include "level.h"
#include "math/vec3.h"
#include "parts.h"

#include <vrcollide/solid.h>

enum { FRAME_COUNT = 3600, FRAMES_PER_INPUT = 45 };

static vrc_walker_input random_input(rng *r)
{
    vrc_walker_input input = {.struct_size = sizeof input, .velocity = random_point(r, 5)};
    input.jump_speed = random_below(r, 5) == 0 ? 4 : 0;
    input.crouch = random_below(r, 6) == 0;
    return input;
}

/* A minute of wandering, which starts on the platform. */
void hash_walker(uint64_t *hash, vrc_kernel kernel)
{
    const level l = make_level(kernel);
    const vrc_walker_desc desc = {.struct_size = sizeof desc, .position = {1, 0.5f, 0}};
    vrc_walker *walker;
    assert_ok(vrc_walker_create(&desc, &walker, NULL));
    const vrc_walker_report *report = vrc_walker_get_report(walker);

    rng r = {5};
    vrc_walker_input input = {.struct_size = sizeof input};
    int grounded = 0, riding = 0;
    for (int frame = 1; frame <= FRAME_COUNT; frame++) {
        if (frame % FRAMES_PER_INPUT == 0) input = random_input(&r);
        move_platform(&l, frame);
        assert_ok(vrc_walker_step(walker, l.scene, &input, 1.0f / 60));
        vrc_walker_state state;
        assert_ok(vrc_walker_save(walker, &state));
        MIX(hash, state);
        MIX(hash, report->eye);
        MIX(hash, report->velocity);
        MIX(hash, report->turn);
        grounded += report->grounded;
        riding += report->turn != 0;
    }
    assert_between(grounded, FRAME_COUNT / 2.0, FRAME_COUNT - 100);
    assert_true(riding > 0);
    vrc_walker_destroy(walker);
    vrc_scene_destroy(l.scene);
}

static void add_round_solids(vrc_scene *scene, vrc_kernel kernel, rng *r)
{
    for (int i = 0; i < 12; i++) {
        const vrc_vec3 a = random_position(r);
        const vrc_capsule shape = {a, v3_add(a, random_point(r, 1)), 0.5f};
        const vrc_instance_desc desc = {.struct_size = sizeof desc,
                                        .flags = i % 3 ? 0 : VRC_INSTANCE_ONE_WAY};
        vrc_mesh *mesh;
        assert_ok(vrc_mesh_create_capsule(&shape, &(vrc_build_desc){sizeof(vrc_build_desc), .kernel = kernel},
                                          &mesh, NULL));
        assert_ok(vrc_scene_add_with(scene, mesh, &desc, NULL));
        vrc_mesh_destroy(mesh);
    }
}

/* Launches and flight among round solids, while the up direction sways. */
void hash_walker_launches(uint64_t *hash, vrc_kernel kernel)
{
    const level l = make_level(kernel);
    rng r = {6};
    add_round_solids(l.scene, kernel, &r);
    const vrc_walker_desc desc = {.struct_size = sizeof desc, .position = {1, 0.5f, 0}};
    vrc_walker *walker;
    assert_ok(vrc_walker_create(&desc, &walker, NULL));
    vrc_walker_input input = {.struct_size = sizeof input};
    int pressed = 0;
    for (int frame = 1; frame <= FRAME_COUNT / 2; frame++) {
        if (frame % FRAMES_PER_INPUT == 0) input = random_input(&r);
        input.flags = frame % 200 < 10 ? VRC_WALKER_INPUT_FLY : 0;
        if (frame % 70 == 0) assert_ok(vrc_walker_launch(walker, random_point(&r, 3)));
        if (frame % 20 == 0) assert_ok(vrc_walker_set_up(walker, v3_add(v3(0, 4, 0), random_point(&r, 1))));
        move_platform(&l, frame);
        assert_ok(vrc_walker_step(walker, l.scene, &input, 1.0f / 60));
        vrc_walker_state state;
        assert_ok(vrc_walker_save(walker, &state));
        MIX(hash, state);
        vrc_contact contacts[4] = {{0}};
        pressed += vrc_walker_contacts(walker, contacts, COUNT_OF(contacts), NULL) > 1;
        MIX(hash, contacts);
    }
    assert_true(pressed > 20);
    vrc_walker_destroy(walker);
    vrc_scene_destroy(l.scene);
}

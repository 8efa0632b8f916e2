#include "level.h"
#include "math/vec3.h"
#include "parts.h"

enum { WALKER_COUNT = 24, FRAME_COUNT = 240 };

/* Walkers start four to a spot, and press towards the platform. */
void hash_crowd(uint64_t *hash, vrc_kernel kernel)
{
    const level l = make_level(kernel);
    vrc_walker *walkers[WALKER_COUNT];
    vrc_walker_input inputs[WALKER_COUNT];
    const vrc_walker_input *pointers[WALKER_COUNT];
    for (int i = 0; i < WALKER_COUNT; i++) {
        const vrc_walker_desc desc = {.struct_size = sizeof desc, .position = {(float)(i % 6) - 2, 1, 1}};
        assert_ok(vrc_walker_create(&desc, &walkers[i], NULL));
        assert_ok(vrc_walker_attach(walkers[i], l.scene, NULL, NULL));
        pointers[i] = &inputs[i];
    }
    rng r = {8};
    size_t blocked = 0;
    for (int frame = 1; frame <= FRAME_COUNT; frame++) {
        move_platform(&l, frame);
        for (int i = 0; i < WALKER_COUNT; i++) {
            const vrc_vec3 velocity = v3_sub(random_point(&r, 1), vrc_walker_position(walkers[i]));
            inputs[i] = (vrc_walker_input){sizeof inputs[i], velocity, .crouch = (frame / 20 + i) % 7 == 0};
        }
        assert_ok(vrc_walker_step_all(walkers, pointers, WALKER_COUNT, l.scene, NULL, 1.0f / 30));
        for (int i = 0; i < WALKER_COUNT; i++) {
            vrc_walker_state state;
            assert_ok(vrc_walker_save(walkers[i], &state));
            MIX(hash, state);
            vrc_contact contacts[4] = {{0}};
            blocked += vrc_walker_contacts(walkers[i], contacts, COUNT_OF(contacts), NULL) > 2;
            MIX(hash, contacts);
        }
    }
    assert_true(blocked > FRAME_COUNT);
    vrc_scene_destroy(l.scene);
    for (int i = 0; i < WALKER_COUNT; i++) vrc_walker_destroy(walkers[i]);
}

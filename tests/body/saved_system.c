#include "saved_system.h"

#include "math/vec3.h"
#include "support/check.h"
#include "support/fnv1a.h"
#include "support/soup.h"

#include <string.h>

static vrc_body *add_body(vrc_body_system *system, const char *text, vrc_vec3 position)
{
    vrc_skeleton *skeleton;
    vrc_body *body;
    assert_ok(vrc_skeleton_load_memory(text, strlen(text), NULL, &skeleton, NULL));
    const vrc_mat4 transform = vrc_mat4_translation(position);
    const vrc_body_desc desc = {.struct_size = sizeof desc, .skeleton = skeleton, .transform = &transform};
    assert_ok(vrc_body_create(system, &desc, &body, NULL));
    vrc_skeleton_destroy(skeleton);
    return body;
}

saved_system saved_system_create(const vrc_allocator *allocator)
{
    saved_system s;
    const vrc_body_system_desc desc = {.struct_size = sizeof desc, .allocator = allocator};
    assert_ok(vrc_scene_create(NULL, &s.scene, NULL));
    assert_ok(vrc_body_system_create(&desc, &s.system, NULL));
    soup floor = {0}, deck = {0};
    soup_add_box(&floor, v3(-20, -1, -20), v3(20, 0, 20));
    soup_add_box(&deck, v3(-1, 0, -1), v3(1, 0.25f, 1));
    soup_place(&floor, s.scene, NULL);
    s.platform = soup_place(&deck, s.scene, NULL);
    s.crate = add_body(s.system, "skeleton 1\nbox c -.25 -.25 -.25 .25 .25 .25", v3(0, 0.5f, 0));
    s.rope = add_body(s.system, "skeleton 1\nparticle a 0 0 0\nparticle b 0 0 1\nrope a b segments 2",
                      v3(0, 0.1f, 3));
    s.pebble = add_body(s.system, "skeleton 1\nparticle p 0 0 0", v3(9, 0.05f, 0));
    return s;
}

void saved_system_destroy(saved_system *s)
{
    vrc_body_destroy(s->crate);
    vrc_body_destroy(s->rope);
    vrc_body_destroy(s->pebble);
    vrc_body_system_destroy(s->system);
    vrc_scene_destroy(s->scene);
}

void saved_system_advance(saved_system *s, int frame)
{
    const vrc_mat4 pose = vrc_mat4_translation(v3((float)(frame - frame % 2) / 240, 0, 0));
    assert_ok(vrc_scene_move(s->scene, s->platform, &pose));
    if (frame == 1) assert_ok(vrc_body_tie(s->rope, 0, s->crate, 0, 0, 5));
    assert_ok(vrc_body_system_step(s->system, s->scene, 1.0f / 60));
}

size_t checked_size(const uint8_t *bytes, size_t size)
{
    while (size > 8 && bytes[size - 1] == 0) size--;
    return size - 8;
}

void mend_checksum(uint8_t *bytes, size_t checked)
{
    const uint64_t hash = fnv1a(FNV1A_OFFSET_BASIS, bytes, checked);
    for (size_t i = 0; i < 8; i++) bytes[checked + i] = (uint8_t)(hash >> 8 * i);
}

/* The saved state of a ball or of a body system, with a checksum that fits, and steps from whatever is
 * accepted. */
#include "body/saved_system.h"
#include "fuzz/fuzz.h"
#include "math/vec3.h"

#include <stdlib.h>
#include <string.h>

static void try_ball(const saved_system *s, const uint8_t *bytes, size_t size)
{
    const vrc_ball_desc desc = {.struct_size = sizeof desc, .radius = 0.25f};
    vrc_ball *ball;
    if (vrc_ball_create(&desc, &ball, NULL) != VRC_OK) abort();
    if (vrc_ball_restore(ball, s->scene, bytes, size) == VRC_OK) {
        const vrc_mat4 pose = vrc_mat4_translation(v3(1, 0, 0));
        if (vrc_scene_move(s->scene, s->platform, &pose) != VRC_OK) abort();
        if (vrc_ball_step(ball, s->scene, v3(0, -9.81f, 0), 0.05f) != VRC_OK ||
            !v3_is_finite(vrc_ball_position(ball)))
            abort();
    }
    vrc_ball_destroy(ball);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 16) return 0;
    uint8_t *bytes = malloc(size);
    if (!bytes) abort();
    memcpy(bytes, data, size);
    mend_checksum(bytes, checked_size(bytes, size));

    saved_system s = saved_system_create(NULL);
    try_ball(&s, bytes, size);
    if (vrc_body_system_restore(s.system, s.scene, bytes, size) == VRC_OK)
        for (int frame = 2; frame < 4; frame++) saved_system_advance(&s, frame);
    saved_system_destroy(&s);
    free(bytes);
    return 0;
}

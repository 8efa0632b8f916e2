#include "inputs/movers.h"

#include "scenes/shapes.h"

vrc_vec3 mover_half_size(size_t mover)
{
    static const vrc_vec3 sizes[MOVER_COUNT] = {
        {0.7f, 0.05f, 0.7f}, {0.5f, 1, 0.03f}, {1, 0.05f, 0.05f}, {0.3f, 0.5f, 0.5f}};
    return sizes[mover];
}

vrc_mat4 mover_transform(size_t mover, vrc_vec3 place, size_t frame)
{
    const float angle = 2 * FRAME_SECONDS * (float)frame, stroke = (1 - cosf(angle)) / 2;
    const float yaws[MOVER_COUNT] = {[MOVER_DOOR] = 1.5f * stroke, [MOVER_BAR] = angle};
    const vrc_quat rotation = vrc_quat_from_axis_angle(v3(0, 1, 0), yaws[mover]);
    const vrc_vec3 centers[MOVER_COUNT] = {
        [MOVER_LIFT] = {0, 0.4f * stroke - 0.06f, 0},
        [MOVER_DOOR] = v3_add(v3(-0.5f, 1, 1.1f), vrc_quat_rotate(rotation, v3(0.5f, 0, 0))),
        [MOVER_BAR] = {0, 0.5f, -1.1f},
        [MOVER_PUSHER] = {1.6f - stroke, 0.5f, 0}};
    return vrc_mat4_compose(v3_add(place, centers[mover]), rotation, v3(1, 1, 1));
}

vrc_vec3 circling_velocity(size_t frame) { return on_circle(1.5f, 2 * FRAME_SECONDS * (float)frame); }

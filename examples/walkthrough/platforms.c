#include "platforms.h"

#include <math.h>
#include <stdlib.h>

#include "util.h"

#define CYCLE_SECONDS 14

platforms platforms_find(vrc_world *world)
{
    platforms all = {.world = world};
    for (size_t i = 0; i < vrc_world_object_count(world); i++) {
        const vrc_world_object *object = vrc_world_object_at(world, i);
        if (!object->name[0]) continue;
        char *end_name = format_string("%s.end", object->name), *start = format_string("%.9s", object->name);
        const vrc_world_object *end = vrc_world_find_object(world, end_name);
        if (end || equal_ignoring_case(start, "turntable")) {
            all.items = reserve(all.items, &all.capacity, all.count + 1, sizeof *all.items);
            all.items[all.count++] = (platform){object, end, object->local, 0};
        }
        free(start);
        free(end_name);
    }
    return all;
}

static vrc_mat4 pose_of(const platform *m)
{
    if (!m->end) return vrc_mat4_turn_local(&m->start_pose, (vrc_vec3){0, 1, 0}, m->phase);

    /* Clamping the cosine makes the platform wait at both ends. */
    const float fraction = clamp(0.5f - 0.65f * cosf(m->phase), 0, 1);
    const vrc_vec3 delta =
        vrc_vec3_subtract(vrc_mat4_position(&m->end->local), vrc_mat4_position(&m->start_pose));
    const vrc_mat4 shift = vrc_mat4_translation(vrc_vec3_scale(delta, fraction));
    return vrc_mat4_multiply(&shift, &m->start_pose);
}

void platforms_step(platforms *all, float dt, bool crushed)
{
    for (size_t i = 0; i < all->count; i++) {
        platform *m = &all->items[i];
        if (crushed && m->end && m->phase > PI) m->phase = 2 * PI - m->phase;
        m->phase = fmodf(m->phase + dt * 2 * PI / CYCLE_SECONDS, 2 * PI);
        const vrc_mat4 pose = pose_of(m);
        vrc_world_move(all->world, m->object, &pose);
    }
}

void platforms_free(platforms *all) { free(all->items); }

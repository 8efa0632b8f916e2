#include "soak/machines.h"

#include "math/vec3.h"
#include "support/check.h"
#include "support/soup.h"

static vrc_mat4 transform_at(const machine *m, double time)
{
    const float phase = (float)(1 - cos(m->frequency * time)) / 2;
    const vrc_quat rotation =
        vrc_quat_from_axis_angle(v3(0, 1, 0), m->yaw + m->swing * phase + m->spin * (float)time);
    return vrc_mat4_compose(v3_add_scaled(m->home, m->stroke, phase), rotation, v3(1, 1, 1));
}

machines machines_create(vrc_scene *scene, vrc_vec3 site, rng *r)
{
    machines all = {.at = {
                        {.box = {{-0.8f, -0.05f, -0.8f}, {0.8f, 0.02f, 0.8f}}, .stroke = {0, 2.5f, 0}},
                        {.box = {{0, 0.02f, -0.02f}, {1, 2, 0.02f}}, .swing = 2},
                        {.box = {{-1.2f, 0.1f, -0.05f}, {1.2f, 0.6f, 0.05f}}, .spin = 1},
                        {.box = {{-0.7f, 2.2f, -0.7f}, {0.7f, 3, 0.7f}}, .stroke = {0, -2.1f, 0}},
                        {.box = {{-0.05f, 0, -1}, {0.05f, 2, 1}}, .stroke = {3, 0, 0}},
                    }};
    const double ticks[] = {0, 0, 1.0 / 50, 1.0 / 240};
    all.tick = ticks[random_below(r, COUNT_OF(ticks))];
    for (machine *m = all.at; m < all.at + MACHINE_COUNT; m++) {
        const vrc_vec3 offset = random_point(r, 2);
        m->home = v3(site.x + offset.x, site.y, site.z + offset.z);
        m->yaw = random_between(r, -3, 3);
        m->frequency = random_between(r, 0.5f, 2.5f);
        m->spin *= m->frequency;
        const vrc_mat4 transform = transform_at(m, 0);
        m->stroke = vrc_mat4_transform_direction(&transform, m->stroke);
        m->before = m->now = affine_from(&transform);
        soup s = {0};
        soup_add_box(&s, m->box.min, m->box.max);
        m->instance = soup_place(&s, scene, &transform);
        soup_free(&s);
        const double speed =
            (v3_length(m->stroke) + m->swing * m->box.max.x) * m->frequency / 2 + m->spin * m->box.max.x;
        all.max_speed = double_max(all.max_speed, speed);
    }
    return all;
}

void machines_run_until(machines *all, vrc_scene *scene, double time)
{
    for (machine *m = all->at; m < all->at + MACHINE_COUNT; m++) m->before = m->now;
    while (all->time < time && all->time + all->tick <= time) {
        all->time = all->tick > 0 ? all->time + all->tick : time;
        for (machine *m = all->at; m < all->at + MACHINE_COUNT; m++) {
            const vrc_mat4 transform = transform_at(m, all->time);
            assert_ok(vrc_scene_move(scene, m->instance, &transform));
            m->now = affine_from(&transform);
        }
    }
}

/* Tests the two large faces, in the machine's own frame. */
static bool is_crossed(const machine *m, dvec3 from, dvec3 to, double bevel)
{
    const dvec3 half = d3_scale(d3_sub(d3_from(m->box.max), d3_from(m->box.min)), 0.5);
    const dvec3 middle = d3_add(d3_from(m->box.min), half);
    const dvec3 a = d3_sub(affine_unrotate(&m->before, d3_sub(from, m->before.origin)), middle);
    const dvec3 b = d3_sub(affine_unrotate(&m->now, d3_sub(to, m->now.origin)), middle);
    const int thin = half.x < half.y && half.x < half.z ? 0 : half.y < half.z ? 1 : 2;
    const double start = d3_component(a, thin), end = d3_component(b, thin), face = d3_component(half, thin);
    if (fabs(start) <= face || (fabs(end) >= face && start * end > 0)) return false;
    const dvec3 at = d3_add_scaled(a, d3_sub(b, a), (start - copysign(face, start)) / (start - end));
    for (int axis = 0; axis < 3; axis++)
        if (axis != thin && fabs(d3_component(at, axis)) > d3_component(half, axis) - bevel) return false;
    return true;
}

bool machines_are_crossed(const machines *all, dvec3 from, dvec3 to, double bevel)
{
    for (const machine *m = all->at; m < all->at + MACHINE_COUNT; m++)
        if (is_crossed(m, from, to, bevel)) return true;
    return false;
}

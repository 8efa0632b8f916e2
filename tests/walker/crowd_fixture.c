#include "crowd_fixture.h"

#include <stdlib.h>

void crowd_open(crowd *c)
{
    *c = (crowd){0};
    counting_allocator_init(&c->memory, 0);
    const vrc_scene_desc desc = {.struct_size = sizeof desc, .allocator = &c->memory.allocator};
    assert_ok(vrc_scene_create(&desc, &c->scene, NULL));
    c->floor = crowd_add_box(c, v3(-300, -1, -300), v3(300, 0, 300));
}

void crowd_close(crowd *c)
{
    for (size_t i = 0; i < c->count; i++) vrc_walker_destroy(c->walkers[i]);
    vrc_scene_destroy(c->scene);
    assert_int_equal(c->memory.live_blocks, 0);
}

int crowd_setup(void **state)
{
    *state = malloc(sizeof(crowd));
    if (*state) crowd_open(*state);
    return *state == NULL;
}

int crowd_teardown(void **state)
{
    crowd_close(*state);
    free(*state);
    return 0;
}

vrc_instance crowd_add_box(crowd *c, vrc_vec3 min, vrc_vec3 max)
{
    soup box = {0};
    soup_add_box(&box, min, max);
    return soup_place(&box, c->scene, NULL);
}

vrc_walker *crowd_add(crowd *c, vrc_vec3 position, vrc_vec3 velocity)
{
    const size_t i = c->count++;
    const vrc_walker_desc desc = {
        .struct_size = sizeof desc, .position = position, .allocator = &c->memory.allocator};
    assert_ok(vrc_walker_create(&desc, &c->walkers[i], NULL));
    assert_ok(vrc_walker_attach(c->walkers[i], c->scene, NULL, &c->instances[i]));
    c->inputs[i] = (vrc_walker_input){.struct_size = sizeof(vrc_walker_input), .velocity = velocity};
    return c->walkers[i];
}

void crowd_add_rows(crowd *c, size_t count, size_t columns)
{
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / columns, column = i % columns;
        crowd_add(c, v3(-1 - 0.7f * (float)row, 0.002f, 0.7f * ((float)column - (float)(columns - 1) / 2)),
                  v3(0, 0, 0));
    }
}

void crowd_add_door(crowd *c, float width)
{
    crowd_add_box(c, v3(0, 0, -50), v3(0.2f, 3, -width / 2));
    crowd_add_box(c, v3(0, 0, width / 2), v3(0.2f, 3, 50));
}

vrc_body *crowd_add_crate(vrc_body_system **system, vrc_vec3 center)
{
    const vrc_vec3 half = {0.3f, 0.3f, 0.3f};
    const vrc_box_desc box = {
        .struct_size = sizeof box, .bounds = {v3_sub(center, half), v3_add(center, half)}, .mass = 20};
    vrc_skeleton *skeleton;
    vrc_body *crate;
    assert_ok(vrc_skeleton_create(NULL, &skeleton, NULL));
    assert_ok(vrc_skeleton_add_box(skeleton, &box, NULL, NULL));
    assert_ok(vrc_body_system_create(NULL, system, NULL));
    assert_ok(vrc_body_create(*system, &(vrc_body_desc){sizeof(vrc_body_desc), .skeleton = skeleton}, &crate,
                              NULL));
    vrc_skeleton_destroy(skeleton);
    return crate;
}

size_t crowd_head_for_door(crowd *c, float speed)
{
    size_t through = 0;
    for (size_t i = 0; i < c->count; i++) {
        const vrc_vec3 p = crowd_position(c, i), to_door = p.x < 0 ? v3(0.1f - p.x, 0, -p.z) : v3(1, 0, 0);
        c->inputs[i].velocity = v3_scale(to_door, speed / sqrtf(v3_dot(to_door, to_door)));
        through += p.x > 0.2f;
    }
    return through;
}

double crowd_overlap(const crowd *c)
{
    double deepest = 0;
    for (size_t i = 0; i < c->count; i++) {
        const vrc_capsule a = vrc_walker_get_report(c->walkers[i])->capsule;
        for (size_t j = 0; j < i; j++) {
            const vrc_capsule *b = &vrc_walker_get_report(c->walkers[j])->capsule;
            const double x = a.a.x - b->a.x, z = a.a.z - b->a.z, reach = a.radius + b->radius;
            if (x * x + z * z > reach * reach) continue;
            const double y = fmaxf(fmaxf(a.a.y - b->b.y, b->a.y - a.b.y), 0);
            deepest = fmax(deepest, reach - sqrt(x * x + y * y + z * z));
        }
    }
    return deepest;
}

void crowd_step(crowd *c, float dt)
{
    const vrc_walker_input *inputs[MAX_CROWD];
    for (size_t i = 0; i < c->count; i++) inputs[i] = &c->inputs[i];
    const size_t requests = c->memory.requests;
    assert_ok(vrc_walker_step_all(c->walkers, inputs, c->count, c->scene, c->tasks, dt));
    assert_int_equal(c->memory.requests, requests);
    c->max_overlap = fmax(c->max_overlap, crowd_overlap(c));
    for (size_t i = 0; i < c->count; i++) {
        const vrc_walker_report *now = vrc_walker_get_report(c->walkers[i]);
        assert_true(v3_is_finite(now->position));
        c->max_height = fmax(c->max_height, now->position.y);
        c->max_speed = fmax(c->max_speed, hypotf(now->velocity.x, now->velocity.z));
    }
}

void crowd_run(crowd *c, float seconds, float dt)
{
    for (long i = lroundf(seconds / dt); i > 0; i--) crowd_step(c, dt);
}

void assert_same_crowds(const crowd *a, const crowd *b)
{
    assert_int_equal(a->count, b->count);
    for (size_t i = 0; i < a->count; i++) {
        vrc_walker_state first, second;
        assert_ok(vrc_walker_save(a->walkers[i], &first));
        assert_ok(vrc_walker_save(b->walkers[i], &second));
        assert_memory_equal(&first, &second, sizeof first);
    }
}

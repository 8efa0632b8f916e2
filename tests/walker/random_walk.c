#include "walker/random_walk.h"

#include "math/vec3.h"
#include "support/check.h"
#include "support/reference.h"
#include "walker/brute_force.h"

#include <stdlib.h>

/* The walker is teleported every STEPS_PER_PLACE steps, so that it visits every part of a level. */
enum { MAX_STRAIGHT_STEPS = 60, STEPS_PER_PLACE = 1000, DIRECTION_COUNT = 16 };

typedef struct walk_state {
    vrc_scene *scene;
    vrc_walker *walker;
    const soup *level;
    soup near; /* The triangles around `center`, to speed up the checks. */
    vrc_vec3 center;
    vrc_aabb bounds;
    rng random;
    long step;
    double deepest, distance;
} walk_state;

long random_walk_steps(long standard)
{
    const char *asked = getenv("VRC_WALK_STEPS");
    return asked ? strtol(asked, NULL, 10) : standard;
}

static void fail_at(const walk_state *w, const char *fault)
{
    const vrc_vec3 position = vrc_walker_position(w->walker);
    fail_msg("%s in step %ld, at (%.9g, %.9g, %.9g)", fault, w->step, position.x, position.y, position.z);
}

static void gather_near(walk_state *w, vrc_vec3 position)
{
    if (w->near.count && v3_max_abs(v3_sub(position, w->center)) < 1) return;
    w->center = position;
    w->near.count = 0;
    copy_triangles_in_box(&w->near, w->level, v3_sub(position, v3(3, 3, 3)), v3_add(position, v3(3, 5, 3)));
}

/* A step much longer than the walker's width may round a corner, so only short steps get the tunnelling
 * check. */
static void check_step(walk_state *w, const vrc_capsule *previous)
{
    const vrc_walker_report *report = vrc_walker_get_report(w->walker);
    const vrc_vec3 position = report->position, delta = v3_sub(report->capsule.a, previous->a);
    if (!(position.x > w->bounds.min.x && position.y > w->bounds.min.y && position.z > w->bounds.min.z &&
          position.x < w->bounds.max.x && position.y < w->bounds.max.y && position.z < w->bounds.max.z))
        fail_at(w, "out of the world");
    gather_near(w, position);
    w->deepest = fmax(w->deepest, soup_penetration_depth(&report->capsule, &w->near, NULL));
    w->distance += v3_length(delta);
    if (w->deepest > 0.0005 || report->crushed) fail_at(w, "penetrating");
    const vrc_vec3 lift = v3_scale(v3_sub(previous->b, previous->a), 0.5f);
    if (v3_length(delta) < 2.5f * previous->radius &&
        segment_crosses_soup(v3_add(previous->a, lift), v3_add(report->capsule.a, lift), &w->near))
        fail_at(w, "tunnelled");
}

static vrc_vec3 heading(double turns, float speed)
{
    const double angle = 2 * 3.14159265358979323846 * turns;
    return v3(speed * (float)cos(angle), 0, speed * (float)sin(angle));
}

/* Whether walking in some direction, with or without jumps, moves the walker 0.5 m horizontally. Restores its
 * state afterwards. */
static bool can_leave(const walk_state *w)
{
    vrc_walker_state state;
    assert_ok(vrc_walker_save(w->walker, &state));
    const vrc_vec3 from = vrc_walker_position(w->walker);
    bool has_left = false;
    for (int i = 0; i < 2 * DIRECTION_COUNT && !has_left; i++) {
        const vrc_walker_input input = {sizeof input, heading((double)i / DIRECTION_COUNT, 3),
                                        .jump_speed = i < DIRECTION_COUNT ? 0 : 6};
        for (int j = 0; j < 120 && !has_left; j++) {
            assert_ok(vrc_walker_step(w->walker, w->scene, &input, 1.0f / 60));
            const vrc_vec3 delta = v3_sub(vrc_walker_position(w->walker), from);
            has_left = hypotf(delta.x, delta.z) > 0.5f;
        }
        assert_ok(vrc_walker_restore(w->walker, w->scene, &state));
    }
    return has_left;
}

static void walk_straight(walk_state *w)
{
    vrc_walker_input input = {.struct_size = sizeof input};
    const float fraction = random_between(&w->random, 0, 1),
                dt = 1 / (15 * exp2f(random_between(&w->random, 0, 4)));
    input.velocity = heading(random_between(&w->random, 0, 1), 1 + 19 * fraction * fraction);
    for (uint32_t left = 1 + random_below(&w->random, MAX_STRAIGHT_STEPS); left > 0; left--, w->step++) {
        const vrc_capsule previous = vrc_walker_get_report(w->walker)->capsule;
        input.jump_speed = random_below(&w->random, 80) == 0 ? random_between(&w->random, 2, 6) : 0;
        assert_ok(vrc_walker_step(w->walker, w->scene, &input, dt));
        check_step(w, &previous);
    }
    if (!can_leave(w)) fail_at(w, "trapped");
}

/* Some standing positions are enclosed, as in a cupboard. This picks one that the walker can leave. */
static void move_elsewhere(walk_state *w)
{
    for (int tries = 0; tries < 10000; tries++) {
        const vrc_triangle *t = &w->level->triangles[random_below(&w->random, w->level->count)];
        const vrc_vec3 centroid = v3_scale(v3_add(v3_add(t->a, t->b), t->c), 1.0f / 3);
        vrc_vec3 place;
        if (!vrc_walker_can_stand(w->walker, w->scene, centroid, NULL, &place) || place.y >= w->bounds.max.y)
            continue;
        assert_ok(vrc_walker_teleport(w->walker, place));
        if (can_leave(w)) return;
    }
    fail_msg("found no place to stand");
}

static vrc_aabb enclose(soup *level)
{
    vrc_aabb box = {level->triangles[0].a, level->triangles[0].a};
    for (uint32_t i = 0; i < level->count; i++) {
        const vrc_triangle *t = &level->triangles[i];
        box.min = v3_min(box.min, v3_min(v3_min(t->a, t->b), t->c));
        box.max = v3_max(box.max, v3_max(v3_max(t->a, t->b), t->c));
    }
    box = (vrc_aabb){v3_sub(box.min, v3(1, 0.1f, 1)), v3_add(box.max, v3(1, 3, 1))};
    soup_add_box(level, box.min, box.max);
    return box;
}

void random_walk(soup *level, long steps, uint64_t seed, vrc_walker_desc size)
{
    walk_state w = {.level = level, .bounds = enclose(level), .random = {seed}};
    vrc_mesh *mesh = soup_mesh(level, VRC_KERNEL_BEST);
    assert_ok(vrc_scene_create(NULL, &w.scene, NULL));
    assert_ok(vrc_scene_add(w.scene, mesh, NULL, NULL));
    size.struct_size = sizeof size;
    assert_ok(vrc_walker_create(&size, &w.walker, NULL));
    while (w.step < steps) {
        move_elsewhere(&w);
        for (const long end = w.step + STEPS_PER_PLACE; w.step < end;) walk_straight(&w);
    }
    print_message("%ld steps, %.0f m, at most %.3g m inside\n", w.step, w.distance, w.deepest);
    assert_true(w.distance > 0.02 * (double)steps);
    vrc_walker_destroy(w.walker);
    vrc_scene_destroy(w.scene);
    vrc_mesh_destroy(mesh);
    soup_free(&w.near);
    soup_free(level);
}

void random_walk_model(vrc_model *model, float scale, long steps)
{
    soup level = {0};
    for (size_t i = 0; i < vrc_model_part_count(model); i++) {
        const vrc_part *part = vrc_model_part(model, i);
        for (size_t j = 0; j < part->triangle_count; j++) {
            vrc_vec3 corner[3];
            for (size_t k = 0; k < 3; k++)
                corner[k] = d3_round(reference_transform(&part->transform,
                                                         d3_from(part->positions[part->indices[3 * j + k]])));
            soup_add(&level, corner[0], corner[1], corner[2]);
        }
    }
    vrc_model_destroy(model);
    soup_scale_and_shift(&level, scale, v3(0, 0, 0));
    random_walk(&level, steps, level.count, (vrc_walker_desc){0});
}

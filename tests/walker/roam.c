#include "walker/roam.h"

#include "math/vec3.h"
#include "support/check.h"
#include "support/reference.h"
#include "walker/judge.h"

#include <stdlib.h>

/* A walker is put somewhere new this often, so that it gets to every part of a level. */
enum { LONGEST_BOUT = 60, STEPS_PER_PLACE = 1000, BEARINGS = 16 };

typedef struct roaming {
    vrc_scene *scene;
    vrc_walker *walker;
    const soup *level;
    soup near; /* The triangles around `centre`, which only saves the judge time. */
    vrc_vec3 centre;
    vrc_aabb bounds;
    rng random;
    long step;
    double deepest, distance;
} roaming;

long roam_length(long usual)
{
    const char *asked = getenv("VRC_WALK_STEPS");
    return asked ? strtol(asked, NULL, 10) : usual;
}

static void fail_at(const roaming *r, const char *fault)
{
    const vrc_vec3 at = vrc_walker_position(r->walker);
    fail_msg("%s in step %ld, at (%.9g, %.9g, %.9g)", fault, r->step, at.x, at.y, at.z);
}

static void gather_near(roaming *r, vrc_vec3 at)
{
    if (r->near.count && v3_max_abs(v3_sub(at, r->centre)) < 1) return;
    r->centre = at;
    r->near.count = 0;
    add_near(&r->near, r->level, v3_sub(at, v3(3, 3, 3)), v3_add(at, v3(3, 5, 3)));
}

/* A step that is much longer than the walker is wide may go round a corner, so only shorter ones are traced.
 */
static void judge_step(roaming *r, const vrc_capsule *before)
{
    const vrc_walker_report *report = vrc_walker_get_report(r->walker);
    const vrc_vec3 at = report->position, way = v3_sub(report->capsule.a, before->a);
    if (!(at.x > r->bounds.min.x && at.y > r->bounds.min.y && at.z > r->bounds.min.z &&
          at.x < r->bounds.max.x && at.y < r->bounds.max.y && at.z < r->bounds.max.z))
        fail_at(r, "out of the world");
    gather_near(r, at);
    r->deepest = fmax(r->deepest, depth_in_soup(&report->capsule, &r->near, NULL));
    r->distance += v3_length(way);
    if (r->deepest > 0.0005 || report->crushed) fail_at(r, "inside something");
    const vrc_vec3 lift = v3_scale(v3_sub(before->b, before->a), 0.5f);
    if (v3_length(way) < 2.5f * before->radius &&
        path_crosses_soup(v3_add(before->a, lift), v3_add(report->capsule.a, lift), &r->near))
        fail_at(r, "through something");
}

static vrc_vec3 heading(double turns, float speed)
{
    const double angle = 2 * 3.14159265358979323846 * turns;
    return v3(speed * (float)cos(angle), 0, speed * (float)sin(angle));
}

/* Whether walking in some direction, with or without jumps, gets it half a metre across. Leaves it where it
 * was. */
static bool can_leave(const roaming *r)
{
    vrc_walker_state state;
    assert_ok(vrc_walker_save(r->walker, &state));
    const vrc_vec3 from = vrc_walker_position(r->walker);
    bool has_left = false;
    for (int i = 0; i < 2 * BEARINGS && !has_left; i++) {
        const vrc_walker_input input = {sizeof input, heading((double)i / BEARINGS, 3), i < BEARINGS ? 0 : 6,
                                        0, NULL};
        for (int j = 0; j < 120 && !has_left; j++) {
            assert_ok(vrc_walker_step(r->walker, r->scene, &input, 1.0f / 60));
            const vrc_vec3 way = v3_sub(vrc_walker_position(r->walker), from);
            has_left = hypotf(way.x, way.z) > 0.5f;
        }
        assert_ok(vrc_walker_restore(r->walker, r->scene, &state));
    }
    return has_left;
}

static void walk_bout(roaming *r)
{
    vrc_walker_input input = {.struct_size = sizeof input};
    const float pace = random_between(&r->random, 0, 1),
                dt = 1 / (15 * exp2f(random_between(&r->random, 0, 4)));
    input.velocity = heading(random_between(&r->random, 0, 1), 1 + 19 * pace * pace);
    for (uint32_t left = 1 + random_below(&r->random, LONGEST_BOUT); left > 0; left--, r->step++) {
        const vrc_capsule before = vrc_walker_get_report(r->walker)->capsule;
        input.jump_speed = random_below(&r->random, 80) == 0 ? random_between(&r->random, 2, 6) : 0;
        assert_ok(vrc_walker_step(r->walker, r->scene, &input, dt));
        judge_step(r, &before);
    }
    if (!can_leave(r)) fail_at(r, "trapped");
}

/* Some places to stand are in cupboards, so a new one must be one that can be left. */
static void move_elsewhere(roaming *r)
{
    for (int tries = 0; tries < 10000; tries++) {
        const vrc_triangle *t = &r->level->triangles[random_below(&r->random, r->level->count)];
        const vrc_vec3 middle = v3_scale(v3_add(v3_add(t->a, t->b), t->c), 1.0f / 3);
        vrc_vec3 place;
        if (!vrc_walker_can_stand(r->walker, r->scene, middle, NULL, &place) || place.y >= r->bounds.max.y)
            continue;
        assert_ok(vrc_walker_teleport(r->walker, place));
        if (can_leave(r)) return;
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

void roam(soup *level, long steps, uint64_t seed, vrc_walker_desc size)
{
    roaming r = {.level = level, .bounds = enclose(level), .random = {seed}};
    vrc_mesh *mesh = soup_mesh(level, VRC_KERNEL_BEST);
    assert_ok(vrc_scene_create(NULL, &r.scene, NULL));
    assert_ok(vrc_scene_add(r.scene, mesh, NULL, NULL));
    size.struct_size = sizeof size;
    assert_ok(vrc_walker_create(&size, &r.walker, NULL));
    while (r.step < steps) {
        move_elsewhere(&r);
        for (const long end = r.step + STEPS_PER_PLACE; r.step < end;) walk_bout(&r);
    }
    print_message("%ld steps, %.0f m, at most %.3g m inside\n", r.step, r.distance, r.deepest);
    assert_true(r.distance > 0.02 * (double)steps);
    vrc_walker_destroy(r.walker);
    vrc_scene_destroy(r.scene);
    vrc_mesh_destroy(mesh);
    soup_free(&r.near);
    soup_free(level);
}

void roam_model(vrc_model *model, float scale, long steps)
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
    roam(&level, steps, level.count, (vrc_walker_desc){0});
}

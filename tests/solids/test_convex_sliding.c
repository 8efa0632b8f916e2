/* Sharp shapes that slide with VRC_FILTER_IGNORE_LEAVING: they catch on no seam, and pass through nothing. */
#include "convex_shapes.h"

static const vrc_filter sliding = {.struct_size = sizeof sliding, .flags = VRC_FILTER_IGNORE_LEAVING};

/* A floor from -8 to 8 at y = 0 of a frame, with a wall at x = 7. */
typedef struct yard {
    vrc_scene *scene;
    vrc_quat rotation;
    vrc_vec3 origin;
    double ulp;
} yard;

static vrc_vec3 turned(const yard *y, vrc_vec3 v) { return vrc_quat_rotate(y->rotation, v); }
static vrc_vec3 placed(const yard *y, vrc_vec3 p) { return v3_add(y->origin, turned(y, p)); }

static double coordinate(const yard *y, vrc_vec3 p, vrc_vec3 axis)
{
    return d3_dot(d3_sub(d3_from(p), d3_from(y->origin)), d3_from(turned(y, axis)));
}

enum { TILES, FLUSH_BOXES, BOX_INSTANCES, FLOOR_KINDS };

static yard make_yard(int kind, bool is_sloped, float offset, rng *r)
{
    yard y = {new_scene(VRC_KERNEL_BEST),
              {0, 0, 0, 1},
              v3_scale(v3(1, 0.3f, -0.7f), offset),
              FLT_EPSILON * (offset + 8)};
    if (is_sloped) y.rotation = vrc_quat_from_axis_angle(random_direction(r), 0.6f);
    soup s = {0};
    if (kind == TILES) soup_add_tiles(&s, v3(-8, 0, -8), v3(0, 0, 0.5f), v3(0.5f, 0, 0), 32, 32);
    for (int x = -8; x < 8 && kind != TILES; x++)
        for (int z = -8; z < 8; z++) {
            const vrc_vec3 corner = v3((float)x, 0, (float)z);
            if (kind == FLUSH_BOXES) {
                soup_add_box(&s, v3_add(corner, v3(0, -1, 0)), v3_add(corner, v3(1, 0, 1)));
                continue;
            }
            const vrc_mat4 pose = vrc_mat4_compose(placed(&y, corner), y.rotation, v3(1, 1, 1));
            soup_add_box(&s, v3(0, -1, 0), v3(1, 0, 1));
            soup_place(&s, y.scene, &pose);
        }
    soup_add_tiles(&s, v3(7, 0, -8), v3(0, 0, 1), v3(0, 1, 0), 16, 3);
    for (uint32_t i = 0; i < s.count; i++) {
        const vrc_triangle t = s.triangles[i];
        s.triangles[i] = (vrc_triangle){placed(&y, t.a), placed(&y, t.b), placed(&y, t.c)};
    }
    soup_place(&s, y.scene, NULL);
    return y;
}

/* Collide and slide. No hit may face the motion unless it is on the wall. Returns the number of hits. */
static int slide(const yard *y, vrc_obb *box, vrc_vec3 motion)
{
    for (int i = 0; i < 8; i++) {
        vrc_hit hit;
        const bool has_hit = vrc_scene_sweep_obb(y->scene, box, motion, &sliding, &hit);
        box->center = v3_add_scaled(box->center, motion, has_hit ? hit.t : 1);
        if (!has_hit) return i;
        assert_at_most(0.99, v3_dot(hit.normal, turned(y, v3(0, 1, 0))));
        motion = v3_scale(motion, 1 - hit.t);
        motion = v3_add_scaled(motion, hit.normal, -v3_dot(motion, hit.normal));
    }
    return 8;
}

static void slide_in(const yard *y, rng *r, bool is_exact)
{
    const vrc_vec3 up = v3(0, 1, 0);
    const bool on_lattice = random_below(r, 2);
    const vrc_quat yaw = vrc_quat_from_axis_angle(up, on_lattice ? 0 : random_between(r, 0, 6));
    vrc_vec3 start = random_point(r, 2);
    if (on_lattice) start = v3(roundf(2 * start.x) / 2, 0, roundf(2 * start.z) / 2);
    start.y = random_between(r, 1, 3);
    vrc_obb box = {placed(y, start), {0.5f, 0.4f, 0.5f}, vrc_quat_multiply(y->rotation, yaw)};
    vrc_hit hit;
    const vrc_vec3 drop = turned(y, v3(0, -5, 0));
    assert_holds(vrc_scene_sweep_obb(y->scene, &box, drop, &sliding, &hit));
    assert_at_most(0.999, v3_dot(hit.normal, turned(y, up)));
    box.center = v3_add_scaled(box.center, drop, hit.t);
    const float sunk = random_below(r, 3) ? 0 : 0.002f;
    box.center = v3_add_scaled(box.center, turned(y, up), -sunk);

    vrc_vec3 heading = on_lattice ? v3(1, 0, (float)random_below(r, 2)) : random_direction(r);
    heading.y = 0;
    const int steps = random_below(r, 2) ? 1 : 16;
    const float descent = random_below(r, 2) ? 0 : random_below(r, 2) ? 0.01f : 1e-5f;
    for (int i = 0; i < steps; i++) {
        const int hits =
            slide(y, &box, turned(y, v3_scale(v3_add_scaled(heading, up, -descent), 4 / (float)steps)));
        if (is_exact) assert_at_most(hits, descent > 0);
    }
    assert_at_most(fabs(coordinate(y, box.center, v3(1, 0, 0)) - (start.x + 4 * heading.x)),
                   0.01 + 16 * y->ulp);
    assert_at_most(fabs(coordinate(y, box.center, v3(0, 0, 1)) - (start.z + 4 * heading.z)),
                   0.01 + 16 * y->ulp);
    assert_at_most(0.4 - sunk - coordinate(y, box.center, up), 16 * y->ulp);
    if (!is_exact) return;

    assert_holds(vrc_scene_sweep_obb(y->scene, &box, v3(20, 0, 0), &sliding, &hit));
    assert_at_most(fabs(coordinate(y, hit.position, v3(1, 0, 0)) - 7) + fabsf(hit.normal.x + 1),
                   1e-6 + y->ulp);
}

static void a_box_slides_over_seams(void **state)
{
    (void)state;
    static const float offsets[] = {0, 100, 1000, 8000};
    rng r = {1};
    for (size_t i = 0; i < COUNT_OF(offsets) * 2 * FLOOR_KINDS; i++) {
        const yard y = make_yard((int)(i / 2 % FLOOR_KINDS), i % 2, offsets[i / 2 / FLOOR_KINDS], &r);
        for (size_t trial = 0; trial < trial_count(i % 2 ? 150 : 30); trial++) {
            name_case(settings, 100000 * i + trial);
            slide_in(&y, &r, i % 2 == 0);
        }
        vrc_scene_destroy(y.scene);
    }
}

static void a_box_on_seams_gets_the_normal_of_the_floor(void **state)
{
    (void)state;
    rng r = {3};
    const yard y = make_yard(FLUSH_BOXES, false, 0, &r);
    for (size_t trial = 0; trial < 300; trial++) {
        name_case(settings, trial);
        const vrc_vec3 p = random_point(&r, 6);
        const vrc_obb box = {.center = {roundf(p.x) / 2, 0.5f + (float)(trial % 2), roundf(p.z) / 2},
                             .half_size = {0.5f, 0.5f, 1}};
        vrc_hit hit;
        assert_holds(vrc_scene_sweep_obb(y.scene, &box, v3(0, -2, 0), trial % 4 < 2 ? NULL : &sliding, &hit));
        assert_holds(hit.t == (float)(trial % 2) / 2 && hit.normal.y == 1);
    }
    vrc_scene_destroy(y.scene);
}

static vrc_scene *floor_with_box(vrc_vec3 min, vrc_vec3 max)
{
    vrc_scene *scene = new_scene(VRC_KERNEL_BEST);
    soup s = {0};
    soup_add_tiles(&s, v3(-8, 0, -8), v3(0, 0, 1), v3(1, 0, 0), 16, 16);
    soup_add_box(&s, min, max);
    soup_place(&s, scene, NULL);
    return scene;
}

static void a_low_step_and_a_short_push_are_hits(void **state)
{
    (void)state;
    vrc_scene *scene = floor_with_box(v3(2, 0, -2), v3(4, 1e-4f, 2));
    for (int i = 0; i < 2; i++) {
        const vrc_obb box = {.center = {0, 0.5f - 0.01f * (float)i, 0}, .half_size = {0.5f, 0.5f, 0.5f}};
        vrc_hit hit;
        assert_true(vrc_scene_sweep_obb(scene, &box, v3(3, 0, 0), &sliding, &hit));
        assert_near(hit.t, 0.5, 1e-7);
        assert_vec3_near(hit.normal, -1, 0, 0, 1e-7);
        assert_true(vrc_scene_sweep_obb(scene, &box, v3(0, -1e-9f, 0), &sliding, &hit) && hit.t == 0);
        assert_vec3_near(hit.normal, 0, 1, 0, 1e-7);
        assert_false(vrc_scene_sweep_obb(scene, &box, v3(0, 1, 0), &sliding, NULL));
        assert_true(vrc_scene_sweep_obb(scene, &box, v3(0, 1, 0), NULL, &hit) && hit.t == 0);
    }
    vrc_scene_destroy(scene);
}

static void a_box_slides_onto_a_flush_top_from_the_air(void **state)
{
    (void)state;
    vrc_scene *scene = floor_with_box(v3(2, 0, -2), v3(4, 0.7f, 2));
    const vrc_obb box = {.center = {0, 0.7f + 0.3f, 0}, .half_size = {0.3f, 0.3f, 0.3f}};
    assert_false(vrc_scene_sweep_obb(scene, &box, v3(6, 0, 0), &sliding, NULL));
    vrc_scene_destroy(scene);
}

/* Points, rods, plates and lumps wander in a closed room, from starts that may overlap it. */
static void the_centre_never_leaves_a_room(void **state)
{
    (void)state;
    vrc_scene *scene = new_scene(VRC_KERNEL_BEST);
    soup s = {0};
    const vrc_vec3 axes[3] = {{0.5f, 0, 0}, {0, 0.5f, 0}, {0, 0, 0.5f}};
    for (int i = 0; i < 6; i++)
        soup_add_tiles(&s, v3_add_scaled(v3(-1, -1, -1), axes[i % 3], i < 3 ? 0 : 4), axes[(i + 1) % 3],
                       axes[(i + 2) % 3], 4, 4);
    soup_place(&s, scene, NULL);
    rng r = {2};
    for (size_t trial = 0; trial < trial_count(1500); trial++) {
        name_case(settings, trial);
        static const float sizes[] = {0, 0.01f, 0.25f, 0.5f};
        vrc_obb box = {.center = random_point(&r, 0.99f)};
        box.half_size.x = sizes[random_below(&r, 4)];
        box.half_size.y = sizes[random_below(&r, 4)];
        box.half_size.z = sizes[1 + random_below(&r, 3)];
        if (trial % 2) box.center = v3(roundf(box.center.x) / 2, roundf(box.center.y) / 2, box.center.z);
        if (trial % 4 > 1) box.rotation = vrc_quat_from_axis_angle(random_direction(&r), 1);
        vrc_vec3 motion = v3(0, 0, box.center.z < 0 ? -3 : 3);
        for (int step = 0; step < 12; step++) {
            vrc_hit hit = {.t = 1};
            vrc_scene_sweep_obb(scene, &box, motion, &sliding, &hit);
            box.center = v3_add_scaled(box.center, motion, hit.t);
            assert_at_most(v3_max_abs(box.center), 1 + 1e-5);
            if (v3_max_abs(box.center) > 1 - 1e-5) break; /* A flat shape has come to lie in a wall. */
            motion = step % 3 == 2 ? random_point(&r, 50)
                                   : v3_add_scaled(motion, hit.normal, -v3_dot(motion, hit.normal));
        }
    }
    vrc_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_slides_over_seams),
        cmocka_unit_test(a_box_on_seams_gets_the_normal_of_the_floor),
        cmocka_unit_test(a_low_step_and_a_short_push_are_hits),
        cmocka_unit_test(a_box_slides_onto_a_flush_top_from_the_air),
        cmocka_unit_test(the_centre_never_leaves_a_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

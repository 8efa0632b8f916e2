#include "walker/walker_fixture.h"

#include "walker/brute_force.h"

#include <stdio.h>
#include <stdlib.h>

static const variant VARIANTS[] = {
    {"plain", 0, 1, {0, 0, 0}, false, false, false, {0, 1, 0}, FRAME},
    {"rotated and subdivided", 0.6, 1, {3, 1, -2}, false, true, false, {0, 1, 0}, FRAME},
    {"mirrored at 10 Hz", -2.2, 1, {0, 0, 0}, true, false, true, {0, 1, 0}, 0.1},
    {"at 1000 Hz", 1, 1, {0, 0, 0}, false, false, true, {0, 1, 0}, 0.001},
    {"far away at 144 Hz", 0, 1, {4000, 500, -3000}, false, false, false, {0, 1, 0}, 1.0 / 144},
    {"small and subdivided at 30 Hz", 4, 0.05, {0, 0, 0}, true, true, true, {0, 1, 0}, 1.0 / 30},
    {"in centimetres", 0.3, 100, {0, 0, 0}, false, false, false, {0, 1, 0}, FRAME},
    {"z-up", 0, 1, {0, 0, 0}, false, false, false, {0, 0, 1}, FRAME},
    {"overhead at a slant", 2, 1, {1, 2, 3}, true, false, true, {0.48f, -0.6f, 0.64f}, FRAME},
};

static dvec3 d3_min(dvec3 a, dvec3 b) { return d3(fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)); }
static dvec3 d3_max(dvec3 a, dvec3 b) { return d3(fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)); }

affine translation(double x, double y, double z)
{
    return (affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {x, y, z}};
}

affine rotation_y(double angle)
{
    return (affine){{cos(angle), 0, -sin(angle)}, {0, 1, 0}, {sin(angle), 0, cos(angle)}, {0, 0, 0}};
}

static void begin(walker_fixture *f, const variant *v)
{
    const affine size = {
        {v->mirrored ? -v->scale : v->scale, 0, 0}, {0, v->scale, 0}, {0, 0, v->scale}, {0, 0, 0}};
    const affine turn = rotation_y(v->yaw);
    *f = (walker_fixture){.variant = v, .to_world = affine_then(&size, &turn), .dt = v->dt};
    if (v->up.y != 1) {
        const dvec3 up = d3_unit_or(d3_from(v->up), d3(0, 1, 0)), side = d3_perpendicular(up);
        f->to_world = affine_then(&f->to_world, &(affine){side, up, d3_cross(side, up), {0, 0, 0}});
    }
    f->to_world.origin = v->offset;
    f->from_world = affine_inverse(&f->to_world);
    f->desc = (vrc_walker_desc){.struct_size = sizeof f->desc,
                                .radius = 0.3f,
                                .height = 1.8f,
                                .step_height = 0.35f,
                                .gravity = 9.81f};
    f->input.struct_size = sizeof f->input;
    assert_ok(vrc_scene_create(NULL, &f->scene, NULL));
}

static void end(walker_fixture *f)
{
    vrc_walker_destroy(f->walker);
    vrc_scene_destroy(f->scene);
    for (size_t i = 0; i < f->instance_count; i++) soup_free(&f->instances[i].triangles);
    soup_free(&f->pending);
}

void reset_fixture(walker_fixture *f)
{
    end(f);
    begin(f, f->variant);
}

int setup_fixture(void **state)
{
    walker_fixture *f = malloc(sizeof *f);
    if (!f) return -1;
    begin(f, *state);
    *state = f;
    return 0;
}

int teardown_fixture(void **state)
{
    end(*state);
    free(*state);
    return 0;
}

int run_walker_tests(const struct CMUnitTest *tests, size_t count)
{
    int failures = 0;
    for (size_t i = 0; i < count; i++) {
        struct CMUnitTest group[COUNT_OF(VARIANTS)];
        char names[COUNT_OF(VARIANTS)][128];
        for (size_t j = 0; j < COUNT_OF(VARIANTS); j++) {
            snprintf(names[j], sizeof names[j], "%s, %s", tests[i].name, VARIANTS[j].name);
            group[j] = tests[i];
            group[j].name = names[j];
            group[j].initial_state = (void *)&VARIANTS[j];
        }
        failures += cmocka_run_group_tests_name(tests[i].name, group, NULL, NULL);
    }
    return failures;
}

static vrc_vec3 point(double x, double y, double z) { return d3_round(d3(x, y, z)); }

void add_floor(walker_fixture *f)
{
    soup_add_tiles(&f->pending, v3(-60, 0, -60), v3(0, 0, 120), v3(120, 0, 0), 1, 1);
}

void add_block(walker_fixture *f, double x0, double x1, double y0, double y1)
{
    soup_add_box(&f->pending, point(x0, y0, -2), point(x1, y1, 2));
}

void add_ramp(walker_fixture *f, double x0, double y0, double x1, double y1)
{
    soup_add_quad(&f->pending, point(x0, y0, -2), point(x0, y0, 2), point(x1, y1, 2), point(x1, y1, -2));
}

void add_wall(walker_fixture *f, double x0, double z0, double x1, double z1)
{
    soup_add_quad(&f->pending, point(x0, 0, z0), point(x1, 0, z1), point(x1, 3, z1), point(x0, 3, z0));
}

void add_stairs(walker_fixture *f, double run, double rise, int count)
{
    for (int i = 0; i < count; i++) add_block(f, run * i, 8, 0, rise * (i + 1));
}

vrc_vec3 world_point(const walker_fixture *f, dvec3 p) { return d3_round(affine_point(&f->to_world, p)); }
vrc_vec3 world_vector(const walker_fixture *f, dvec3 v)
{
    return d3_round(affine_direction(&f->to_world, v));
}
dvec3 local_vector(const walker_fixture *f, vrc_vec3 v)
{
    return affine_direction(&f->from_world, d3_from(v));
}
dvec3 local_normal(const walker_fixture *f, vrc_vec3 n)
{
    return d3_scale(local_vector(f, n), f->variant->scale);
}
dvec3 local_point(const walker_fixture *f, vrc_vec3 p) { return affine_point(&f->from_world, d3_from(p)); }

static void add_subdivided(soup *s, vrc_vec3 a, vrc_vec3 b, vrc_vec3 c, int cuts, rng *r)
{
    if (cuts == 0) {
        soup_add(s, a, b, c);
        return;
    }
    const vrc_vec3 between = v3_add_scaled(a, v3_sub(b, a), random_between(r, 0.2f, 0.8f));
    add_subdivided(s, c, a, between, cuts - 1, r);
    add_subdivided(s, c, b, between, cuts - 1, r);
    if (random_below(r, 4) == 0) soup_add(s, a, between, b); /* Degenerate. */
}

/* A mesh that needs no transform is in world space already. */
static vrc_mat4 instance_transform(const walker_fixture *f, const affine *transform)
{
    if (!transform && !f->variant->is_instanced) return vrc_mat4_identity();
    const affine whole = transform ? affine_then(transform, &f->to_world) : f->to_world;
    return affine_round(&whole);
}

test_instance *add_instance(walker_fixture *f, const affine *transform)
{
    assert_true(f->instance_count < COUNT_OF(f->instances));
    test_instance *p = &f->instances[f->instance_count++];
    rng r = {f->instance_count};
    for (uint32_t i = 0; i < f->pending.count; i++) {
        vrc_triangle t = f->pending.triangles[i];
        if (!transform && !f->variant->is_instanced)
            t = (vrc_triangle){world_point(f, d3_from(t.a)), world_point(f, d3_from(t.b)),
                               world_point(f, d3_from(t.c))};
        add_subdivided(&p->triangles, t.a, t.b, t.c,
                       f->variant->is_subdivided && f->pending.count < 1000 ? 3 : 0, &r);
    }
    f->pending.count = 0;
    p->transform = instance_transform(f, transform);
    vrc_mesh *mesh = soup_mesh(&p->triangles, VRC_KERNEL_BEST);
    assert_ok(vrc_scene_add(f->scene, mesh, &p->transform, &p->instance));
    vrc_mesh_destroy(mesh);
    return p;
}

void move_instance(walker_fixture *f, test_instance *p, const affine *transform)
{
    p->transform = instance_transform(f, transform);
    assert_ok(vrc_scene_move(f->scene, p->instance, &p->transform));
}

void spawn(walker_fixture *f, double x, double y, double z)
{
    if (f->pending.count) add_instance(f, NULL);
    vrc_walker_desc desc = f->desc;
    float *lengths[] = {&desc.radius, &desc.height, &desc.step_height, &desc.gravity};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) *lengths[i] *= (float)f->variant->scale;
    f->position = d3(x, y, z);
    desc.position = world_point(f, f->position);
    vrc_walker_destroy(f->walker);
    assert_ok(vrc_walker_create(&desc, &f->walker, NULL));
    if (f->variant->up.y != 1) assert_ok(vrc_walker_set_up(f->walker, f->variant->up));
    set_velocity(f, 0, 0);
    reset_tracking(f);
}

void start(walker_fixture *f, double x, double y, double z)
{
    spawn(f, x, y, z);
    run(f, 0.5);
    reset_tracking(f);
}

void set_velocity(walker_fixture *f, double x, double z) { f->input.velocity = world_vector(f, d3(x, 0, z)); }
void jump(walker_fixture *f, double speed) { f->input.jump_speed = (float)(speed * f->variant->scale); }
const vrc_walker_report *report(const walker_fixture *f) { return vrc_walker_get_report(f->walker); }

void reset_tracking(walker_fixture *f)
{
    f->min_position = f->max_position = f->position;
    f->has_left_ground = false;
    f->time = 0;
}

double penetration_depth(const walker_fixture *f)
{
    double depth = 0;
    for (size_t i = 0; i < f->instance_count; i++)
        depth = fmax(depth, soup_penetration_depth(&report(f)->capsule, &f->instances[i].triangles,
                                                   &f->instances[i].transform));
    return depth / f->variant->scale;
}

void step(walker_fixture *f)
{
    assert_ok(vrc_walker_step(f->walker, f->scene, &f->input, (float)f->dt));
    const bool is_new_frame = (int)((f->time + f->dt) * 100) != (int)(f->time * 100);
    f->input.jump_speed = 0;
    f->time += f->dt;
    f->previous = f->position;
    f->position = local_point(f, vrc_walker_position(f->walker));
    f->min_position = d3_min(f->min_position, f->position);
    f->max_position = d3_max(f->max_position, f->position);
    f->has_left_ground |= !vrc_walker_is_grounded(f->walker);
    assert_true(d3_fits_float(f->position));
    if (is_new_frame && !f->may_penetrate) assert_between(penetration_depth(f), 0, 0.001);
}

void run(walker_fixture *f, double seconds)
{
    for (long i = lround(seconds / f->dt); i > 0; i--) step(f);
}

bool is_still(walker_fixture *f)
{
    reset_tracking(f);
    run(f, 1);
    return !f->has_left_ground && d3_length(d3_sub(f->max_position, f->min_position)) <= 0.001;
}

/* The rally's human, thrown at hills in random orientations. Nothing sleeps, and each library steps at its
 * default rate. The two models fall differently, so the check is only that both end up on the ground. */
#include "math/vec3.h"
#include "peers/bullet_ragdolls.h"
#include "queries/agents.h"
#include "queries/cases.h"
#include "support/random.h"

#include <stdlib.h>

#define SPACING 4.0f
#define BORDER 12.0f

typedef struct ragdoll_context {
    ragdoll_setup setup;
    vrc_skeleton *skeleton;
    vrc_scene *scene;
    vrc_body_system *system;
    vrc_body **bodies;
    vrc_vec3 *centers;
    bullet_ragdolls *bullet;
} ragdoll_context;

static float ground_under(const vrc_scene *scene, vrc_vec3 point)
{
    vrc_hit hit = {.position.y = NAN};
    vrc_scene_cast_ray(scene, &(vrc_ray){{point.x, 100, point.z}, 0, {0, -1, 0}, INFINITY}, NULL, &hit);
    return hit.position.y;
}

static vrc_body *add_body(const ragdoll_context *ctx, const vrc_mat4 *placement, vrc_vec3 velocity)
{
    const vrc_body_desc desc = {.struct_size = sizeof desc,
                                .flags = VRC_BODY_STAYS_AWAKE,
                                .skeleton = ctx->skeleton,
                                .transform = placement,
                                .velocity = velocity};
    vrc_body *body;
    bench_require(vrc_body_create(ctx->system, &desc, &body, NULL), "making a ragdoll");
    return body;
}

static void prepare_ours(void *context)
{
    ragdoll_context *ctx = context;
    renew_system(&ctx->system);
    for (size_t i = 0; i < ctx->setup.count; i++)
        ctx->bodies[i] = add_body(ctx, &ctx->setup.placements[i], ctx->setup.velocities[i]);
}

static void run_ours(void *context)
{
    const ragdoll_context *ctx = context;
    for (unsigned frame = 0; frame < ctx->setup.frames; frame++)
        vrc_body_system_step(ctx->system, ctx->scene, 1.0f / 60);
    for (size_t i = 0; i < ctx->setup.count; i++)
        ctx->centers[i] = vrc_body_position(ctx->bodies[i], VRC_WHOLE_BODY);
}

/* One that lies across a crest has its center a little inside the hill. */
static bool lies_on_ground(const ragdoll_context *ctx, vrc_vec3 center)
{
    const float height = center.y - ground_under(ctx->scene, center);
    return height > -0.2f && height < 0.9f;
}

static bool is_wholly_above(const ragdoll_context *ctx, const vrc_body *body)
{
    vrc_sphere sphere;
    for (uint32_t i = 0; vrc_body_particle(body, i, &sphere); i++)
        if (!(sphere.center.y > ground_under(ctx->scene, sphere.center))) return false;
    return true;
}

#ifdef BENCH_BULLET
static void prepare_bullet(void *context)
{
    ragdoll_context *ctx = context;
    bullet_ragdolls_destroy(ctx->bullet);
    ctx->bullet = bullet_ragdolls_create(&ctx->setup);
}

static void run_bullet(void *context) { bullet_ragdolls_run(((ragdoll_context *)context)->bullet); }
#endif

static void compare_ragdolls(bench *b, ragdoll_context *ctx, const char *size)
{
    comparison c = {.scene = "terrain",
                    .variant = size,
                    .unit = "ragdoll frames",
                    .count = ctx->setup.count * ctx->setup.frames,
                    .output = ctx->centers,
                    .output_bytes = ctx->setup.count * sizeof *ctx->centers};
    comparison_add_job(&c, BENCH_OURS, run_ours, prepare_ours, ctx);
#ifdef BENCH_BULLET
    if (!bench_get_options(b)->alone) comparison_add_job(&c, "bullet", run_bullet, prepare_bullet, ctx);
#endif
    comparison_run(b, &c);

    size_t off_ground = 0;
    for (size_t i = 0; i < ctx->setup.count; i++)
        off_ground += !lies_on_ground(ctx, ctx->centers[i]) || !is_wholly_above(ctx, ctx->bodies[i]);
    bench_check(b, "the ground", off_ground, ctx->setup.count, 0);
#ifdef BENCH_BULLET
    if (!ctx->bullet) return;
    off_ground = 0;
    for (size_t i = 0; i < ctx->setup.count; i++)
        off_ground += !lies_on_ground(ctx, bullet_ragdolls_center(ctx->bullet, i));
    bench_check(b, "bullet", off_ground, ctx->setup.count, 0.05);
    bullet_ragdolls_destroy(ctx->bullet);
#endif
}

/* On a grid, with the waist 1.5 m above the ground, at 3 m/s. */
static void scatter(const ragdoll_context *ctx, size_t side, vrc_mat4 *placements, vrc_vec3 *velocities)
{
    rng r = {71};
    for (size_t i = 0; i < ctx->setup.count; i++) {
        const size_t row = i / side, column = i % side;
        vrc_vec3 waist = v3(BORDER + SPACING * (float)column, 0, BORDER + SPACING * (float)row);
        waist.y = ground_under(ctx->scene, waist) + 1.5f;
        const vrc_vec3 axis = random_direction(&r);
        const vrc_quat rotation = vrc_quat_from_axis_angle(axis, random_between(&r, 1, 3));
        placements[i] =
            vrc_mat4_compose(v3_sub(waist, vrc_quat_rotate(rotation, v3(0, 1, 0))), rotation, v3(1, 1, 1));
        velocities[i] = v3_scale(random_direction(&r), 3);
    }
}

static void drop_ragdolls(bench *b, const char *size, size_t count)
{
    if (!bench_wants(b, "terrain", size)) return;
    const size_t side = (size_t)ceil(sqrt((double)count));
    const float width = 2 * BORDER + SPACING * (float)side;
    bench_scene terrain = bench_make_terrain((size_t)(8 * width * width));
    vrc_mat4 *placements = bench_allocate(count, sizeof *placements);
    vrc_vec3 *velocities = bench_allocate(count, sizeof *velocities);
    vrc_capsule bones[MAX_BONES];
    ragdoll_context ctx = {.setup = {NULL, bones, 0, 0, placements, velocities, count, 120},
                           .scene = bench_create_scene(b, &terrain),
                           .bodies = bench_allocate(count, sizeof(vrc_body *)),
                           .centers = bench_allocate(count, sizeof(vrc_vec3))};
    ctx.skeleton = load_human();
    ctx.setup.bone_count = measure_skeleton(ctx.skeleton, bones, &ctx.setup.mass);
#ifdef BENCH_BULLET
    if (!bench_get_options(b)->alone) ctx.setup.ground = bullet_mesh_create(&terrain);
#endif
    scatter(&ctx, side, placements, velocities);

    compare_ragdolls(b, &ctx, size);

#ifdef BENCH_BULLET
    bullet_mesh_destroy(ctx.setup.ground);
#endif
    vrc_body_system_destroy(ctx.system);
    vrc_skeleton_destroy(ctx.skeleton);
    vrc_scene_destroy(ctx.scene);
    free(ctx.centers);
    free(ctx.bodies);
    free(velocities);
    free(placements);
    bench_scene_free(&terrain);
}

void run_ragdolls(bench *b)
{
    if (bench_get_options(b)->quick) {
        drop_ragdolls(b, "4", 4);
    } else {
        drop_ragdolls(b, "100", 100);
        drop_ragdolls(b, "1000", 1000);
    }
}

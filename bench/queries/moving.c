/* A walker or a ragdoll among a lift, a door, a rotating bar and a pusher. Each episode starts at another
 * place in the level. A step includes moving the four. The libraries diverge, so the check is that the
 * walker's center, or that of the ragdoll's first bone, crosses no surface of the level. */
#include "harness/steps.h"
#include "inputs/movers.h"
#include "math/vec3.h"
#include "peers/bullet_ragdolls.h"
#include "peers/bullet_walkers.h"
#include "queries/agents.h"
#include "queries/cases.h"

#include <stdlib.h>

enum { EPISODE_FRAMES = 180 };

/* The lowest particles of the rest pose then clear the floor. */
#define RAGDOLL_CLEARANCE 0.1f

typedef struct moving_context {
    const vrc_vec3 *places;
    bool is_walker;
    vrc_vec3 *path; /* The center after each step. */

    vrc_scene *scene;
    vrc_instance movers[MOVER_COUNT];
    const vrc_skeleton *skeleton;
    vrc_walker *walker;
    vrc_body_system *system;
    vrc_body *body;

    ragdoll_setup setup;
    bullet_rider *bullet_walker;
    bullet_ragdolls *bullet_ragdoll;
} moving_context;

static vrc_vec3 ragdoll_start(vrc_vec3 place) { return v3_add(place, v3(0, RAGDOLL_CLEARANCE, 0)); }

static void prepare_ours(void *context, size_t step)
{
    moving_context *m = context;
    if (step % EPISODE_FRAMES != 0) return;
    const vrc_vec3 place = m->places[step / EPISODE_FRAMES];
    for (size_t i = 0; i < MOVER_COUNT; i++) {
        const vrc_mat4 transform = mover_transform(i, place, 0);
        bench_require(vrc_scene_teleport(m->scene, m->movers[i], &transform), "placing a mover");
    }
    vrc_walker_destroy(m->walker);
    m->walker = create_walker(place);
    renew_system(&m->system);
    m->body = create_body(m->system, m->skeleton, ragdoll_start(place), VRC_BODY_STAYS_AWAKE);
}

static void step_ours(void *context, size_t step)
{
    const moving_context *m = context;
    const size_t frame = step % EPISODE_FRAMES + 1;
    for (size_t i = 0; i < MOVER_COUNT; i++) {
        const vrc_mat4 transform = mover_transform(i, m->places[step / EPISODE_FRAMES], frame);
        bench_require(vrc_scene_move(m->scene, m->movers[i], &transform), "moving a mover");
    }
    vrc_capsule capsule;
    if (m->is_walker) {
        step_walker(m->walker, m->scene, circling_velocity(frame));
        capsule = vrc_walker_get_report(m->walker)->capsule;
    } else {
        bench_require(vrc_body_system_step(m->system, m->scene, FRAME_SECONDS), "stepping a ragdoll");
        vrc_body_bone(m->body, 0, &capsule);
    }
    m->path[step] = vrc_vec3_lerp(capsule.a, capsule.b, 0.5f);
}

#ifdef BENCH_BULLET
static void empty_bullet(moving_context *m)
{
    bullet_rider_destroy(m->bullet_walker);
    bullet_ragdolls_destroy(m->bullet_ragdoll);
    m->bullet_walker = NULL;
    m->bullet_ragdoll = NULL;
}

static void prepare_bullet(void *context, size_t step)
{
    moving_context *m = context;
    if (step % EPISODE_FRAMES != 0) return;
    const vrc_vec3 place = m->places[step / EPISODE_FRAMES];
    empty_bullet(m);
    if (m->is_walker) {
        m->bullet_walker = bullet_rider_create(m->setup.ground, place);
        return;
    }
    const vrc_mat4 placement = vrc_mat4_translation(ragdoll_start(place));
    const vrc_vec3 velocity = {0, 0, 0};
    ragdoll_setup setup = m->setup;
    setup.placements = &placement;
    setup.velocities = &velocity;
    m->bullet_ragdoll = bullet_ragdolls_create(&setup);
    bullet_ragdolls_add_movers(m->bullet_ragdoll, place);
}

static void step_bullet(void *context, size_t step)
{
    const moving_context *m = context;
    const size_t frame = step % EPISODE_FRAMES + 1;
    m->path[step] = m->is_walker ? bullet_rider_step(m->bullet_walker, frame)
                                 : bullet_ragdolls_step(m->bullet_ragdoll, frame);
}
#endif

static size_t count_crossings(const vrc_scene *level, const vrc_vec3 *path, size_t step_count)
{
    size_t count = 0;
    for (size_t i = 1; i < step_count; i++) {
        const vrc_ray ray = {path[i - 1], 0, v3_sub(path[i], path[i - 1]), 1};
        count += i % EPISODE_FRAMES != 0 &&
                 (!isfinite(v3_length(path[i])) || vrc_scene_blocks_ray(level, &ray, NULL));
    }
    return count;
}

static void compare(bench *b, step_comparison c, moving_context *ours, const vrc_scene *level)
{
    if (!bench_wants(b, c.scene, c.variant)) return;
    c.simulations[0] = (simulation){BENCH_OURS, prepare_ours, step_ours, ours};
#ifdef BENCH_BULLET
    moving_context theirs = *ours;
    theirs.path = bench_allocate(c.step_count, sizeof *theirs.path);
    if (theirs.setup.ground) c.simulations[1] = (simulation){"bullet", prepare_bullet, step_bullet, &theirs};
#endif
    step_comparison_run(b, &c);
    bench_check(b, "the level", count_crossings(level, ours->path, c.step_count), c.step_count, 0);
#ifdef BENCH_BULLET
    if (theirs.setup.ground)
        bench_figure(b, c.scene, c.variant, "bullet",
                     (double)count_crossings(level, theirs.path, c.step_count), "crossings");
    empty_bullet(&theirs);
    free(theirs.path);
#endif
}

static void move_in(bench *b, const bench_scene *level)
{
    if (!level->has_players) return;
    const size_t episodes = bench_size(b, 12, 1), step_count = episodes * EPISODE_FRAMES;
    vrc_scene *still = bench_create_scene(b, level);
    vrc_vec3 *places = find_places(level, still, episodes, &(rng){81});
    vrc_skeleton *human = load_human();
    vrc_capsule bones[MAX_BONES];
    moving_context m = {.places = places,
                        .path = bench_allocate(step_count, sizeof *m.path),
                        .scene = bench_create_scene(b, level),
                        .skeleton = human,
                        .setup = {.bones = bones, .count = 1}};
    m.setup.bone_count = measure_skeleton(human, bones, &m.setup.mass);
    for (size_t i = 0; i < MOVER_COUNT; i++) {
        vrc_mesh *box = create_box_mesh(b, mover_half_size(i));
        bench_require(vrc_scene_add(m.scene, box, NULL, &m.movers[i]), "adding a mover");
        vrc_mesh_destroy(box);
    }
#ifdef BENCH_BULLET
    if (!bench_get_options(b)->alone) m.setup.ground = bullet_mesh_create(level);
#endif

    m.is_walker = true;
    compare(b, (step_comparison){.scene = level->name, .variant = "walker", .step_count = step_count}, &m,
            still);
    m.is_walker = false;
    compare(b, (step_comparison){.scene = level->name, .variant = "ragdoll", .step_count = step_count}, &m,
            still);

#ifdef BENCH_BULLET
    bullet_mesh_destroy(m.setup.ground);
#endif
    vrc_body_system_destroy(m.system);
    vrc_walker_destroy(m.walker);
    vrc_scene_destroy(m.scene);
    vrc_scene_destroy(still);
    vrc_skeleton_destroy(human);
    free(m.path);
    free(places);
}

void run_moving(bench *b) { bench_each_scene(b, move_in); }

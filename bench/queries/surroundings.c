/* What should not change the cost of a step: instances that move far away, and a rotation of the level. The
 * changed scene is the first candidate, so a ratio of 0.5 means that it doubles the cost. */
#include "harness/steps.h"
#include "inputs/movers.h"
#include "queries/agents.h"
#include "queries/cases.h"
#include "scenes/shapes.h"

#include <stdlib.h>

enum { EPISODE_FRAMES = 180, FAR_MOVERS = 1000 };

typedef struct surroundings {
    const vrc_vec3 *places;
    vrc_scene *scene;
    float yaw; /* Of the level and the walks. */
    vrc_vec3 far_corner;
    vrc_scene *mover_scene;
    vrc_instance movers[FAR_MOVERS];
    size_t mover_count;

    vrc_walker *walker;
    const vrc_skeleton *skeleton;
    vrc_body_system *system;
    vrc_body *body;
} surroundings;

static void move_far_movers(const surroundings *s, size_t step)
{
    for (size_t i = 0; i < s->mover_count; i++) {
        const size_t row = i / 32, column = i % 32;
        const vrc_vec3 place = v3_add(s->far_corner, v3(4 * (float)row, 0, 4 * (float)column));
        const vrc_mat4 transform = mover_transform(i % MOVER_COUNT, place, step);
        bench_require(vrc_scene_move(s->mover_scene, s->movers[i], &transform), "moving a mover");
    }
}

static void prepare_walk(void *context, size_t step)
{
    surroundings *s = context;
    if (step % EPISODE_FRAMES == 0) {
        vrc_walker_destroy(s->walker);
        s->walker = create_walker(rotate_about_y(s->places[step / EPISODE_FRAMES], s->yaw));
    }
    move_far_movers(s, step);
}

static void walk(void *context, size_t step)
{
    const surroundings *s = context;
    step_walker(s->walker, s->scene, rotate_about_y(circling_velocity(step), s->yaw));
}

static void step_sleeper(void *context, size_t step)
{
    const surroundings *s = context;
    (void)step;
    bench_require(vrc_body_system_step(s->system, s->scene, FRAME_SECONDS), "stepping a sleeping body");
}

/* A new body's first step is left out, because it does work that a sleeping body does not repeat. */
static void prepare_sleeper(void *context, size_t step)
{
    surroundings *s = context;
    if (step % EPISODE_FRAMES == 0) {
        renew_system(&s->system);
        s->body =
            create_body(s->system, s->skeleton, s->places[step / EPISODE_FRAMES], VRC_BODY_STARTS_ASLEEP);
        step_sleeper(s, step);
    }
    move_far_movers(s, step);
}

static void release(surroundings *s)
{
    vrc_body_system_destroy(s->system);
    vrc_walker_destroy(s->walker);
    vrc_scene_destroy(s->scene);
}

static void compare_far(bench *b, const bench_scene *level)
{
    if (!level->has_players) return;
    const size_t episodes = bench_size(b, 2, 1);
    vrc_skeleton *human = load_human();
    surroundings none = {.scene = bench_create_scene(b, level), .skeleton = human};
    vrc_vec3 *places = find_places(level, none.scene, episodes, &(rng){82});
    none.places = places;
    surroundings far = none;
    far.scene = far.mover_scene = bench_create_scene(b, level);
    far.far_corner = v3_add(level->bounds.max, v3(1000, 0, 0));
    far.mover_count = bench_size(b, FAR_MOVERS, 20);
    vrc_mesh *box = create_box_mesh(b, v3(0.5f, 0.5f, 0.5f));
    const vrc_mat4 start = vrc_mat4_translation(far.far_corner);
    for (size_t i = 0; i < far.mover_count; i++)
        bench_require(vrc_scene_add(far.scene, box, &start, &far.movers[i]), "adding a mover");
    vrc_mesh_destroy(box);

    /* The same moves in another scene evict as much from the CPU's caches. */
    surroundings other = far;
    other.scene = none.scene;

    for (int sleeps = 0; sleeps < 2; sleeps++) {
        step_function *prepare = sleeps ? prepare_sleeper : prepare_walk,
                      *step = sleeps ? step_sleeper : walk;
        const step_comparison c = {level->name,
                                   sleeps ? "sleeper" : "walker",
                                   episodes * EPISODE_FRAMES,
                                   {{BENCH_OURS, prepare, step, &far},
                                    {"no-movers", prepare, step, &none},
                                    {"other-scene", prepare, step, &other}}};
        if (bench_wants(b, c.scene, c.variant)) step_comparison_run(b, &c);
    }
    const vrc_vec3 difference = v3_sub(vrc_walker_position(far.walker), vrc_walker_position(none.walker));
    bench_check(b, "the walker's end", v3_length(difference) != 0, 1, 0);
    bench_check(b, "sleep", far.body && !(vrc_body_is_asleep(far.body) && vrc_body_is_asleep(none.body)), 1,
                0);

    other.scene = NULL;
    release(&other);
    release(&far);
    release(&none);
    vrc_skeleton_destroy(human);
    free(places);
}

static vrc_scene *rotate_instance(const bench *b, const bench_scene *level, float yaw)
{
    const vrc_vec3 x = rotate_about_y(v3(1, 0, 0), yaw), z = rotate_about_y(v3(0, 0, 1), yaw);
    const vrc_mat4 rotation = {{x.x, 0, x.z, 0, 0, 1, 0, 0, z.x, 0, z.z, 0, 0, 0, 0, 1}};
    vrc_scene *scene = bench_create_scene(b, NULL);
    vrc_mesh *mesh = bench_create_mesh(b, level, NULL);
    bench_require(vrc_scene_add(scene, mesh, &rotation, NULL), level->name);
    vrc_mesh_destroy(mesh);
    return scene;
}

static vrc_scene *rotate_vertices(const bench *b, const bench_scene *level, float yaw)
{
    bench_scene rotated = *level;
    rotated.positions = bench_allocate(level->vertex_count, sizeof *rotated.positions);
    for (uint32_t i = 0; i < level->vertex_count; i++)
        rotated.positions[i] = rotate_about_y(level->positions[i], yaw);
    vrc_scene *scene = bench_create_scene(b, &rotated);
    free(rotated.positions);
    return scene;
}

static void compare_rotated(bench *b, const bench_scene *level)
{
    if (!level->has_players) return;
    const size_t episodes = bench_size(b, 24, 1);
    surroundings straight = {.scene = bench_create_scene(b, level)};
    vrc_vec3 *places = find_places(level, straight.scene, episodes, &(rng){83});
    straight.places = places;
    for (int is_instance = 0; is_instance < 2; is_instance++) {
        surroundings rotated = {.places = places, .yaw = TURN / 8};
        rotated.scene = (is_instance ? rotate_instance : rotate_vertices)(b, level, rotated.yaw);
        const step_comparison c = {
            level->name,
            is_instance ? "instance" : "vertices",
            episodes * EPISODE_FRAMES,
            {{BENCH_OURS, prepare_walk, walk, &rotated}, {"straight", prepare_walk, walk, &straight}}};
        if (bench_wants(b, c.scene, c.variant)) step_comparison_run(b, &c);
        release(&rotated);
    }
    release(&straight);
    free(places);
}

void run_far(bench *b) { bench_each_scene(b, compare_far); }
void run_rotated(bench *b) { bench_each_scene(b, compare_rotated); }

/* Adding and moving instances. Embree's time includes the commit, without which its rays see nothing. */
#include "peers/embree.h"
#include "queries/cases.h"
#include "queries/random_instances.h"

#include <stdlib.h>
#include <string.h>

/* Metres a frame along each axis, at most: 6 m/s at 60 Hz. */
#define DRIFT_STEP 0.1f

/* One candidate's copy of the instances. */
typedef struct edit_context {
    const bench *b;
    const ray_scene *instances;
    vrc_mat4 *placements;
    bool jumps; /* To anywhere each frame; otherwise each instance moves at its own constant velocity. */
    rng random;

    const vrc_mesh *mesh;
    vrc_scene *scene;
    vrc_instance *handles;

    const embree_api *api;
    embree_scene *embree;
} edit_context;

static void next_frame(void *context)
{
    edit_context *m = context;
    rng velocities = {51};
    for (size_t i = 0; i < m->instances->placement_count; i++) {
        float *position = &m->placements[i].m[12];
        const vrc_vec3 v = m->jumps ? random_point(&m->random, m->instances->bounds.max.x)
                                    : random_point(&velocities, DRIFT_STEP);
        const float keep = m->jumps ? 0 : 1;
        position[0] = keep * position[0] + v.x;
        position[1] = keep * position[1] + v.y;
        position[2] = keep * position[2] + v.z;
    }
}

static void empty_ours(void *context)
{
    edit_context *m = context;
    vrc_scene_destroy(m->scene);
    m->scene = bench_create_scene(m->b, NULL);
}

static void add_ours(void *context)
{
    const edit_context *m = context;
    for (size_t i = 0; i < m->instances->placement_count; i++)
        bench_require(vrc_scene_add(m->scene, m->mesh, &m->placements[i], &m->handles[i]),
                      "adding an instance");
}

static void move_ours(void *context)
{
    const edit_context *m = context;
    for (size_t i = 0; i < m->instances->placement_count; i++)
        bench_require(vrc_scene_move(m->scene, m->handles[i], &m->placements[i]), "moving an instance");
}

static void empty_embree(void *context)
{
    const edit_context *m = context;
    m->api->drop_instances(m->embree);
}

static void add_embree(void *context)
{
    const edit_context *m = context;
    m->api->place(m->embree, m->placements, m->instances->placement_count, true);
}

static void move_embree(void *context)
{
    const edit_context *m = context;
    m->api->move(m->embree, m->placements);
}

/* The two have seen different numbers of frames, so Embree first takes our last. After the
 * last variant the rays are timed too, which shows what all the moves have done to the BVHs. */
static void compare_rays(bench *b, const char *size, const edit_context *ours, const edit_context *theirs)
{
    theirs->api->move(theirs->embree, ours->placements);
    comparison c = open_ray_comparison(b, ours->instances, RAYS_INCOHERENT);
    c.scene = size;
    c.variant = "rays-after";
    c.count = bench_size(b, 32768, 4096);
    comparison_add_solver(&c, BENCH_OURS, cast_scene_rays, ours->scene, NULL);
    comparison_add_solver(&c, theirs->api->names[EMBREE_ROBUST], theirs->api->cast_rays, theirs->embree,
                          NULL);
    (ours->jumps ? comparison_run : comparison_check)(b, &c);
    close_ray_comparison(&c);
}

static void compare_edits(bench *b, const char *size, const char *variant, edit_context *ours,
                          edit_context *theirs)
{
    const bool adds = strcmp(variant, "add") == 0;
    comparison c = {
        .scene = size, .variant = variant, .unit = "instances", .count = ours->instances->placement_count};
    ours->jumps = theirs->jumps = strcmp(variant, "jump") == 0;
    empty_ours(ours);
    add_ours(ours);
    comparison_add_job(&c, BENCH_OURS, adds ? add_ours : move_ours, adds ? empty_ours : next_frame, ours);
    if (theirs->api) {
        empty_embree(theirs);
        add_embree(theirs);
        comparison_add_job(&c, theirs->api->names[EMBREE_ROBUST], adds ? add_embree : move_embree,
                           adds ? empty_embree : next_frame, theirs);
    }
    comparison_run(b, &c);
    if (theirs->api) compare_rays(b, size, ours, theirs);
}

static edit_context make_edit_context(const bench *b, const ray_scene *instances)
{
    vrc_mat4 *placements = bench_allocate(instances->placement_count, sizeof *placements);
    memcpy(placements, instances->placements, instances->placement_count * sizeof *placements);
    return (edit_context){.b = b, .instances = instances, .placements = placements, .random = {52}};
}

static void edit_instances(bench *b, const bench_scene *blob, const char *size, size_t count)
{
    static const char *const variants[] = {"add", "drift", "jump"};
    if (!bench_wants(b, size, NULL)) return;
    ray_scene instances = make_random_instances(blob, count, 53);
    vrc_mesh *mesh = bench_create_mesh(b, blob, NULL);
    const embree_pair embree = embree_pair_build(b, blob);
    edit_context ours = make_edit_context(b, &instances), theirs = make_edit_context(b, &instances);
    ours.mesh = mesh;
    ours.handles = bench_allocate(count, sizeof *ours.handles);
    theirs.api = embree.api;
    theirs.embree = embree.modes[EMBREE_ROBUST];

    for (size_t i = 0; i < COUNT_OF(variants); i++)
        if (bench_wants(b, size, variants[i])) compare_edits(b, size, variants[i], &ours, &theirs);

    free(theirs.placements);
    free(ours.placements);
    free(ours.handles);
    vrc_scene_destroy(ours.scene);
    embree_pair_close(&embree);
    vrc_mesh_destroy(mesh);
    free_random_instances(&instances);
}

void run_move(bench *b)
{
    bench_scene blob = bench_make_blob(500);
    if (bench_get_options(b)->quick) {
        edit_instances(b, &blob, "1k", 1000);
    } else {
        edit_instances(b, &blob, "10k", 10000);
        edit_instances(b, &blob, "100k", 100000);
    }
    bench_scene_free(&blob);
}

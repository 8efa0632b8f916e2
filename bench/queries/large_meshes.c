/* Refitting a mesh and loading a saved one, beside building it. */
#include "inputs/rays.h"
#include "peers/embree_refit.h"
#include "queries/cases.h"

#include <math.h>
#include <stdlib.h>
#include <vrcollide/saved_mesh.h>

typedef struct mesh_job {
    const bench *b;
    const bench_scene *scene;
    vrc_mesh *mesh;
    void *bytes;
    size_t size;
} mesh_job;

static vrc_mesh_desc deformable_desc(const mesh_job *job)
{
    vrc_mesh_desc desc = bench_mesh_desc(job->b, job->scene);
    desc.flags = VRC_MESH_DEFORMABLE;
    return desc;
}

static void build_deformable(void *context)
{
    mesh_job *job = context;
    const vrc_mesh_desc desc = deformable_desc(job);
    bench_require(vrc_mesh_create(&desc, &job->mesh, NULL), "building");
}

static void refit(void *context)
{
    const mesh_job *job = context;
    const vrc_mesh_desc desc = deformable_desc(job);
    bench_require(vrc_mesh_refit(job->mesh, &desc, NULL), "refitting");
}

static void build_plain(void *context)
{
    mesh_job *job = context;
    job->mesh = bench_create_mesh(job->b, job->scene, NULL);
}

static void load(void *context)
{
    mesh_job *job = context;
    const vrc_build_desc desc = {.struct_size = sizeof desc, .kernel = bench_get_options(job->b)->kernel};
    bench_require(vrc_mesh_load_memory(job->bytes, job->size, &desc, &job->mesh, NULL), "loading");
}

static void drop(void *context)
{
    mesh_job *job = context;
    vrc_mesh_destroy(job->mesh);
    job->mesh = NULL;
}

/* Shows with rays that the meshes hold the same surfaces, and frees ours. `peer` may be NULL. */
static void check_and_drop(bench *b, mesh_job *ours, mesh_job *built, const embree_scene *peer)
{
    const embree_api *embree = find_embree(b);
    const ray_scene layout = ray_scene_of(ours->scene);
    comparison c = open_ray_comparison(b, &layout, RAYS_INCOHERENT);
    comparison_add_solver(&c, BENCH_OURS, cast_single_rays, ours->mesh, NULL);
    comparison_add_solver(&c, BENCH_OURS "-build", cast_single_rays, built->mesh, NULL);
    if (embree) comparison_add_solver(&c, embree->names[EMBREE_DEFAULT], embree->cast_rays, peer, NULL);
    comparison_check(b, &c);
    close_ray_comparison(&c);
    drop(ours);
    drop(built);
}

/* The meshes are built of the scene as it is, and refitted to a copy with waves of 5 cm. */
static void refit_scene(bench *b, const bench_scene *original)
{
    bench_scene scene = *original;
    scene.positions = bench_allocate(scene.vertex_count + 1, sizeof *scene.positions);
    for (uint32_t i = 0; i < scene.vertex_count; i++) scene.positions[i] = original->positions[i];
    mesh_job ours = {.b = b, .scene = &scene}, built = ours;
    build_deformable(&ours);
    comparison c = {
        .scene = scene.name, .variant = "refit", .unit = "triangles", .count = scene.triangle_count};
    comparison_add_job(&c, BENCH_OURS, refit, NULL, &ours);
    comparison_add_job(&c, BENCH_OURS "-build", build_deformable, drop, &built);

    const embree_api *embree = find_embree(b);
    embree_scene *peer = embree ? embree->open(bench_get_options(b)->kernel, EMBREE_DEFAULT) : NULL;
#ifdef BENCH_EMBREE
    if (embree) {
        embree_build_deformable(peer, &scene);
        comparison_add_job(&c, embree->names[EMBREE_DEFAULT], embree_refit, NULL, peer);
    }
#endif
    for (uint32_t i = 0; i < scene.vertex_count; i++)
        scene.positions[i].y += 0.05f * sinf(scene.positions[i].x);
    comparison_run(b, &c);
    check_and_drop(b, &ours, &built, peer);
    if (embree) embree->close(peer);
    free(scene.positions);
}

static void load_scene(bench *b, const bench_scene *scene)
{
    mesh_job ours = {.b = b, .scene = scene}, built = ours;
    build_plain(&ours);
    ours.size = vrc_mesh_save(ours.mesh, NULL, 0);
    ours.bytes = bench_allocate(ours.size, 1);
    vrc_mesh_save(ours.mesh, ours.bytes, ours.size);
    bench_figure(b, scene->name, "size", BENCH_OURS, (double)ours.size / scene->triangle_count,
                 "bytes/triangle");

    comparison c = {
        .scene = scene->name, .variant = "load", .unit = "triangles", .count = scene->triangle_count};
    comparison_add_job(&c, BENCH_OURS, load, drop, &ours);
    comparison_add_job(&c, BENCH_OURS "-build", build_plain, drop, &built);
    comparison_run(b, &c);
    check_and_drop(b, &ours, &built, NULL);
    free(ours.bytes);
}

void run_refit(bench *b) { bench_each_large_scene(b, refit_scene); }
void run_saved(bench *b) { bench_each_large_scene(b, load_scene); }

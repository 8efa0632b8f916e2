/* Refitting a mesh and loading a saved one, beside building it. */
#include "inputs/rays.h"
#include "peers/embree_refit.h"
#include "queries/cases.h"

#include <math.h>
#include <stdlib.h>
#include <vrcollide/large_mesh.h>

typedef struct mesh_job {
    const bench *b;
    const bench_scene *scene;
    vrc_mesh *mesh;
    void *bytes;
    size_t size;
} mesh_job;

static vrc_mesh_desc deformable_desc(const mesh_job *job)
{
    return (vrc_mesh_desc){.struct_size = sizeof(vrc_mesh_desc),
                           .vertex_count = job->scene->vertex_count,
                           .triangle_count = job->scene->triangle_count,
                           .positions = job->scene->positions,
                           .indices = job->scene->indices,
                           .kernel = bench_get_options(job->b)->kernel,
                           .flags = VRC_MESH_DEFORMABLE};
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

static void cast_rays(const void *mesh, const void *queries, size_t count, answer *answers)
{
    vrc_hit hit;
    for (size_t i = 0; i < count; i++)
        answers[i] = vrc_mesh_cast_ray(mesh, (const vrc_ray *)queries + i, &hit) ? hit.t : MISS;
}

/* Shows with rays that the meshes hold the same surfaces, and frees ours. `peer` may be NULL. */
static void check_and_drop(bench *b, mesh_job *ours, mesh_job *built, const embree_scene *peer)
{
    const embree_api *embree = find_embree(b);
    const ray_scene layout = ray_scene_of(ours->scene);
    comparison c = open_ray_comparison(b, &layout, RAYS_INCOHERENT);
    comparison_add_solver(&c, BENCH_OURS, cast_rays, ours->mesh, NULL);
    comparison_add_solver(&c, BENCH_OURS "-build", cast_rays, built->mesh, NULL);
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

/* The named scenes, and a terrain of 4,097 by 4,097 vertices. */
static void run_on_large_scenes(bench *b, void (*run)(bench *b, const bench_scene *scene))
{
    bench_each_scene(b, run);
    if (!bench_wants(b, "terrain4097", NULL)) return;
    const size_t cells = bench_size(b, 4096, 32);
    bench_scene terrain = bench_make_terrain(2 * cells * cells);
    terrain.name = "terrain4097";
    run(b, &terrain);
    bench_scene_free(&terrain);
}

void run_refit(bench *b) { run_on_large_scenes(b, refit_scene); }
void run_saved(bench *b) { run_on_large_scenes(b, load_scene); }

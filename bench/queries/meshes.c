/* A mesh against rotated and translated copies of itself. */
#include "inputs/surface.h"
#include "math/vec3.h"
#include "peers/fcl.h"
#include "queries/cases.h"
#include "queries/random_instances.h"

#include <stdlib.h>

typedef struct posed_scene {
    vrc_scene *scene;
    vrc_instance fixed;
    vrc_triangle_pair *pairs;
    size_t capacity;
} posed_scene;

static void count_pairs(const void *target, const void *queries, size_t count, answer *answers)
{
    const posed_scene *p = target;
    const vrc_instance *copies = queries;
    for (size_t i = 0; i < count; i++)
        answers[i] = (answer)vrc_scene_intersecting_triangles(p->scene, p->fixed, copies[i], NULL, p->pairs,
                                                              p->capacity, NULL);
}

static void intersect(const void *target, const void *queries, size_t count, answer *answers)
{
    const posed_scene *p = target;
    const vrc_instance *copies = queries;
    for (size_t i = 0; i < count; i++)
        answers[i] = vrc_scene_instances_intersect(p->scene, p->fixed, copies[i], NULL);
}

/* Adds copies centred within `half_extent` of the mesh along each axis, and allocates their pairs. */
static posed_scene pose(const bench *b, const bench_scene *scene, const vrc_mesh *mesh, float half_extent,
                        vrc_mat4 *poses, vrc_instance *copies, size_t count)
{
    const vrc_vec3 center = v3_scale(v3_add(scene->bounds.min, scene->bounds.max), 0.5f);
    posed_scene p = {.scene = bench_create_scene(b, NULL)};
    bench_require(vrc_scene_add(p.scene, mesh, NULL, &p.fixed), "adding an instance");
    rng r = {81};
    for (size_t i = 0; i < count; i++) {
        const vrc_vec3 position = v3_add(center, random_point(&r, half_extent));
        poses[i] = random_placement(scene, 1, position, &r);
        bench_require(vrc_scene_add(p.scene, mesh, &poses[i], &copies[i]), "adding an instance");
        size_t total;
        vrc_scene_intersecting_triangles(p.scene, p.fixed, copies[i], NULL, NULL, 0, &total);
        if (total > p.capacity) p.capacity = total;
    }
    p.pairs = bench_allocate(p.capacity, sizeof *p.pairs);
    return p;
}

typedef struct meshes {
    const bench_scene *scene;
    const vrc_mesh *ours;
    const fcl_api *fcl;
    const fcl_mesh *theirs;
} meshes;

/* For all pairs the copies overlap deeply. For a yes or no they are further off, so that both occur. */
static void compare_poses(bench *b, const meshes *m, bool all_pairs)
{
    const char *variant = all_pairs ? "pairs" : "any";
    if (!bench_wants(b, m->scene->name, variant)) return;
    const size_t count = all_pairs ? bench_size(b, 8, 2) : bench_size(b, 128, 16);
    const float half_extent = aabb_diagonal(m->scene->bounds) * (all_pairs ? 0.1f : 0.45f);
    vrc_mat4 *poses = bench_allocate(count, sizeof *poses);
    vrc_instance *copies = bench_allocate(count, sizeof *copies);
    const posed_scene p = pose(b, m->scene, m->ours, half_extent, poses, copies, count);

    /* FCL places its triangles in double precision, so pairs that barely touch may fall either way. */
    comparison c = {.scene = m->scene->name,
                    .variant = variant,
                    .unit = "poses",
                    .count = count,
                    .relative_tolerance = 0.005};
    comparison_add_solver(&c, BENCH_OURS, all_pairs ? count_pairs : intersect, &p, copies);
    if (m->fcl)
        comparison_add_solver(&c, "fcl", all_pairs ? m->fcl->count_pairs : m->fcl->intersect, m->theirs,
                              poses);
    comparison_run(b, &c);

    free(p.pairs);
    vrc_scene_destroy(p.scene);
    free(copies);
    free(poses);
}

static void collide_with_itself(bench *b, const bench_scene *scene)
{
    vrc_mesh *ours = bench_create_mesh(b, scene, NULL);
    const fcl_api *fcl = find_fcl(b);
    fcl_mesh *theirs = fcl ? fcl->create(scene) : NULL;
    const meshes m = {scene, ours, fcl, theirs};
    compare_poses(b, &m, true);
    compare_poses(b, &m, false);
    if (fcl) fcl->destroy(theirs);
    vrc_mesh_destroy(ours);
}

void run_meshes(bench *b) { bench_each_scene(b, collide_with_itself); }

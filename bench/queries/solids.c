/* Raycasts and shape casts among spheres, capsules, boxes and hulls in equal numbers. */
#include "math/vec3.h"
#include "peers/bullet.h"
#include "peers/bullet_solids.h"
#include "queries/cases.h"
#include "queries/random_instances.h"
#include "queries/sweeps.h"

#include <stdlib.h>

#define VOLUME_PER_SOLID 27.0f
#define RAY_LENGTH 50.0f
#define SWEEP_LENGTH 5.0f

static vrc_mesh *make_shape(const bench *b, size_t index, rng *r, solid_shape *s)
{
    const vrc_build_desc desc = {.struct_size = sizeof desc, .kernel = bench_get_options(b)->kernel};
    s->size = v3_add(v3(0.5f, 0.5f, 0.5f), random_point(r, 0.25f));
    for (size_t i = 0; i < SOLID_HULL_POINTS; i++)
        s->points[i] = v3_scale(random_direction(r), 1.5f * s->size.x);
    const vrc_capsule capsule = {{0, -s->size.y, 0}, {0, s->size.y, 0}, s->size.x};
    vrc_mesh *mesh;
    bench_require(index % 4 == 0
                      ? vrc_mesh_create_sphere(&(vrc_sphere){.radius = s->size.x}, &desc, &mesh, NULL)
                  : index % 4 == 1 ? vrc_mesh_create_capsule(&capsule, &desc, &mesh, NULL)
                  : index % 4 == 2 ? vrc_mesh_create_box(&(vrc_obb){.half_size = s->size}, &desc, &mesh, NULL)
                                   : vrc_mesh_create_hull(s->points, SOLID_HULL_POINTS, &desc, &mesh, NULL),
                  "creating a solid");
    s->kind = vrc_mesh_get_kind(mesh);
    return mesh;
}

static vrc_scene *make_field(const bench *b, float reach, solid_field *field)
{
    rng r = {71};
    vrc_mesh *meshes[SOLID_SHAPE_COUNT];
    for (size_t i = 0; i < SOLID_SHAPE_COUNT; i++) meshes[i] = make_shape(b, i, &r, &field->shapes[i]);
    const vrc_scene_desc desc = {.struct_size = sizeof desc, .kernel = bench_get_options(b)->kernel};
    vrc_scene *scene;
    bench_require(vrc_scene_create(&desc, &scene, NULL), "creating a scene");
    for (size_t i = 0; i < field->count; i++) {
        const vrc_vec3 position = random_point(&r, reach), axis = random_direction(&r);
        const vrc_quat rotation = vrc_quat_from_axis_angle(axis, random_between(&r, 0, 6));
        field->transforms[i] = vrc_mat4_compose(position, rotation, v3(1, 1, 1));
        bench_require(vrc_scene_add(scene, meshes[i % SOLID_SHAPE_COUNT], &field->transforms[i], NULL),
                      "adding a solid");
    }
    for (size_t i = 0; i < SOLID_SHAPE_COUNT; i++) vrc_mesh_destroy(meshes[i]);
    return scene;
}

/* Libraries differ for a query that starts inside a solid, so none does. */
static vrc_vec3 free_point(const vrc_scene *scene, float reach, float half_height, rng *r)
{
    for (;;) {
        const vrc_vec3 p = random_point(r, reach), up = v3(0, half_height, 0);
        if (!vrc_scene_overlaps_capsule(scene, &(vrc_capsule){v3_sub(p, up), v3_add(p, up), 0.31f}, NULL))
            return p;
    }
}

static void compare(bench *b, const vrc_scene *ours, const bullet_solids *theirs, float reach, size_t variant)
{
    static const char *const names[] = {"ray", "sphere", "capsule"};
    solver *const solvers[] = {cast_scene_rays, sweep_spheres, sweep_capsules};
    if (!bench_wants(b, "mixed", names[variant])) return;
    const size_t count = bench_size(b, 4096, 500);
    const float half_height = variant == 2 ? 0.6f : 0;
    vrc_ray *rays = bench_allocate(count, sizeof *rays);
    sweep *sweeps = bench_allocate(count, sizeof *sweeps);
    rng r = {72};
    for (size_t i = 0; i < count; i++) {
        const vrc_vec3 start = free_point(ours, reach, half_height, &r), direction = random_direction(&r);
        rays[i] = (vrc_ray){start, 0, direction, RAY_LENGTH};
        sweeps[i] = (sweep){.center = start,
                            .motion = v3_scale(direction, SWEEP_LENGTH),
                            .length = SWEEP_LENGTH,
                            .radius = 0.3f,
                            .half_height = half_height};
    }
    /* Bullet's iterations stop within about a centimetre of a surface, which is far along a grazing path. */
    comparison c = {.scene = "mixed",
                    .variant = names[variant],
                    .unit = variant ? "sweeps" : "rays",
                    .queries = variant ? (const void *)sweeps : rays,
                    .count = count,
                    .tolerance = 0.05,
                    .allowed_fraction = 0.03};
    comparison_add_solver(&c, BENCH_OURS, solvers[variant], ours, NULL);
#ifdef BENCH_BULLET
    comparison_add_solver(&c, "bullet", variant ? bullet_solids_sweep : bullet_solids_cast_rays, theirs,
                          NULL);
#endif
    (void)theirs;
    comparison_run(b, &c);
    free(sweeps);
    free(rays);
}

void run_solids(bench *b)
{
    solid_field field = {.count = bench_size(b, 10000, 500)};
    field.transforms = bench_allocate(field.count, sizeof *field.transforms);
    const float reach = cbrtf(VOLUME_PER_SOLID * (float)field.count) / 2;
    vrc_scene *ours = make_field(b, reach, &field);
    bullet_solids *theirs = NULL;
#ifdef BENCH_BULLET
    if (find_bullet(b)) theirs = bullet_solids_create(&field);
#endif
    for (size_t variant = 0; variant < 3; variant++) compare(b, ours, theirs, reach, variant);
#ifdef BENCH_BULLET
    bullet_solids_destroy(theirs);
#endif
    vrc_scene_destroy(ours);
    free(field.transforms);
}

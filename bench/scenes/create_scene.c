/* Creates a vrc_scene from a benchmark scene. */
#include "harness/bench.h"
#include "scenes/scenes.h"

vrc_scene *bench_create_scene(const bench *b, const bench_scene *scene)
{
    const vrc_scene_desc desc = {.struct_size = sizeof desc, .kernel = bench_get_options(b)->kernel};
    vrc_scene *created;
    bench_require(vrc_scene_create(&desc, &created, NULL), "creating a scene");
    if (!scene) return created;
    vrc_mesh *mesh = bench_create_mesh(b, scene, NULL);
    bench_require(vrc_scene_add(created, mesh, NULL, NULL), scene->name);
    vrc_mesh_destroy(mesh);
    return created;
}

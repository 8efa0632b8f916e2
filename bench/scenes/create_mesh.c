/* Creates a vrc_mesh from a benchmark scene. */
#include "harness/bench.h"
#include "scenes/scenes.h"

vrc_mesh *bench_create_mesh(const bench *b, const bench_scene *scene, const vrc_tasks *tasks)
{
    const vrc_mesh_desc desc = {.struct_size = sizeof desc,
                                .vertex_count = scene->vertex_count,
                                .triangle_count = scene->triangle_count,
                                .positions = scene->positions,
                                .indices = scene->indices,
                                .kernel = bench_get_options(b)->kernel,
                                .tasks = tasks};
    vrc_mesh *mesh;
    vrc_error error;
    if (vrc_mesh_create(&desc, &mesh, &error) != VRC_OK) bench_stop(scene->name, error.message);
    return mesh;
}

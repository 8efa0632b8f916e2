/* Creates a vrc_mesh from a benchmark scene. */
#include "harness/bench.h"
#include "scenes/scenes.h"

vrc_mesh_desc bench_mesh_desc(const bench *b, const bench_scene *scene)
{
    return (vrc_mesh_desc){.struct_size = sizeof(vrc_mesh_desc),
                           .vertex_count = scene->vertex_count,
                           .triangle_count = scene->triangle_count,
                           .positions = scene->positions,
                           .indices = scene->indices,
                           .kernel = bench_get_options(b)->kernel};
}

vrc_mesh *bench_create_mesh(const bench *b, const bench_scene *scene, const vrc_tasks *tasks)
{
    vrc_mesh_desc desc = bench_mesh_desc(b, scene);
    desc.tasks = tasks;
    vrc_mesh *mesh;
    vrc_error error;
    if (vrc_mesh_create(&desc, &mesh, &error) != VRC_OK) bench_stop(scene->name, error.message);
    return mesh;
}

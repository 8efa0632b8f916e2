/* A model file as a scene. */
#include "harness/bench.h"
#include "scenes/shapes.h"

#ifdef BENCH_IMPORT
#include <vrcollide/import.h>
#define load_model vrc_model_import
#else
#define load_model vrc_model_load
#endif

static void add_part(bench_scene *scene, const vrc_part *part, float scale)
{
    const uint32_t first = scene->vertex_count;
    for (uint32_t i = 0; i < part->vertex_count; i++)
        add_vertex(scene, v3_scale(vrc_mat4_transform_point(&part->transform, part->positions[i]), scale));
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        const uint32_t *corners = part->indices + 3 * (size_t)i;
        add_triangle(scene, first + corners[0], first + corners[1], first + corners[2]);
    }
}

bench_scene bench_read_model(const char *path, float scale, float size)
{
    vrc_model *model;
    vrc_error error;
    if (load_model(path, NULL, &model, &error) != VRC_OK) bench_stop("cannot load the model", error.message);

    const vrc_aabb bounds = vrc_model_bounds(model);
    const float longest = v3_max_abs(v3_sub(bounds.max, bounds.min));
    bench_scene scene = {.name = "model"};
    for (size_t i = 0; longest > 0 && i < vrc_model_part_count(model); i++)
        add_part(&scene, vrc_model_part(model, i), size > 0 ? size / longest : scale);
    vrc_model_destroy(model);
    if (scene.triangle_count == 0) bench_stop(path, "has no surface to measure");
    look_from_outside(&scene);
    return scene;
}

/* Chooses the scenes of a run, and makes each when it is first wanted. */
#include "harness/run.h"
#include "scenes/shapes.h"

#include <unistd.h>

/* A statue's size, so that a person's capsule meets hundreds of its triangles and not all of them. */
#define BUNNY_METRES 10.0f
#define BUNNY_TRIANGLES 70000

static bench_scene make_blob(const bench *b) { return bench_make_blob(bench_size(b, BUNNY_TRIANGLES, 3000)); }
static bench_scene make_terrain(const bench *b) { return bench_make_terrain(bench_size(b, 1000000, 5000)); }

static bench_scene make_building(const bench *b)
{
    return b->options.quick ? bench_make_building(3, 2, 2) : bench_make_building(8, 6, 5);
}

void choose_scenes(bench *b)
{
    scene_source *sources = b->scenes = bench_allocate(MAX_SCENES, sizeof *sources);
    if (b->options.model) {
        sources[0] = (scene_source){.name = "model", .metres_per_unit = 1, .size = b->options.model_size};
        snprintf(sources[0].path, sizeof sources[0].path, "%s", b->options.model);
        b->scene_count = 1;
        return;
    }
    if (b->options.levels || !(b->options.made || b->options.quick))
        b->scene_count = find_levels(b->options.levels ? b->options.levels : BENCH_LEVELS, sources);
    if (b->scene_count > 0) return;
    if (b->options.levels) bench_stop(b->options.levels, "is not a folder that holds levels");

    sources[0] = (scene_source){.name = "blob", .make = make_blob};
    sources[1] = (scene_source){.name = "building", .make = make_building};
    sources[2] = (scene_source){.name = "terrain", .make = make_terrain};
    b->scene_count = 3;
#ifdef BENCH_BUNNY
    if (!b->options.quick && access(BENCH_BUNNY, R_OK) == 0)
        sources[0] = (scene_source){.name = "bunny", .path = BENCH_BUNNY, .size = BUNNY_METRES};
#endif
}

static const bench_scene *get_scene(const bench *b, scene_source *source)
{
    bench_scene *scene = &source->scene;
    if (scene->name) return scene;
    *scene = source->make ? source->make(b)
                          : bench_read_model(source->path, source->metres_per_unit, source->size);
    scene->name = source->name;
    place_cameras(b, scene);
    printf("  (%s: %u triangles, seen from %s)\n", scene->name, (unsigned)scene->triangle_count,
           scene->has_players ? "where players stand" : "outside");
    return scene;
}

void bench_each_scene(bench *b, void (*run)(bench *b, const bench_scene *scene))
{
    for (scene_source *source = b->scenes; source < b->scenes + b->scene_count; source++) {
        if (!bench_wants(b, source->name, NULL)) continue;
        report_progress(source->name, "setting up", 0, 0);
        run(b, get_scene(b, source));
    }
}

void bench_each_large_scene(bench *b, void (*run)(bench *b, const bench_scene *scene))
{
    bench_each_scene(b, run);
    if (!bench_wants(b, "terrain4097", NULL)) return;
    const size_t cells = bench_size(b, 4096, 32);
    bench_scene terrain = bench_make_terrain(2 * cells * cells);
    terrain.name = "terrain4097";
    run(b, &terrain);
    bench_scene_free(&terrain);
}

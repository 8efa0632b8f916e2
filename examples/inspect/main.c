/* Tells what a model file or a saved mesh holds, and how well it will collide. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "inspect.h"
#include "model_file.h"
#include "util.h"

typedef struct request {
    const char *path, *ray, *save;
    int dot, keep_coordinates, solid, compact;
    uint32_t depth;
} request;

static request read_request(int argc, char **argv)
{
    static request r;
    static const char *depth = "2";
    struct poptOption options[] = {
        {"ray", 0, POPT_ARG_STRING, &r.ray, 0, "also cast a ray from a point along a direction",
         "X,Y,Z,DX,DY,DZ"},
        {"dot", 0, POPT_ARG_NONE, &r.dot, 0, "print only the BVH, for Graphviz", NULL},
        {"depth", 0, POPT_ARG_STRING, &depth, 0, "levels below the root that --dot shows (default 2)", "N"},
        {"keep-coordinates", 0, POPT_ARG_NONE, &r.keep_coordinates, 0,
         "keep the file's own axes and handedness", NULL},
        {"save", 0, POPT_ARG_STRING, &r.save, 0, "also save the collision mesh", "FILE"},
        {"solid", 0, POPT_ARG_NONE, &r.solid, 0, "give the mesh an inside", NULL},
        {"compact", 0, POPT_ARG_NONE, &r.compact, 0, "build a compact mesh", NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, model_options, 0, NULL, NULL},
        POPT_TABLEEND};
    char usage[256];
    snprintf(usage, sizeof usage,
             "[OPTIONS] FILE\nPrints a model's hierarchy, counts, bounds, materials and health.\n"
             "FILE is %s, or a saved mesh.\n",
             model_formats);
    if (!options_read("inspect", usage, options, &r.path, argc, argv)) exit(EXIT_SUCCESS);
    r.depth = options_read_count("inspect", "--depth", depth);
    if (!r.path) die("inspect: name a model file; --help tells more");
    if (r.dot && r.ray) die("inspect: --dot prints only the tree, so it cannot go with --ray");
    if (r.save) check_save_path(r.save);
    return r;
}

/* The direction is made of unit length, so that t is a distance. */
static vrc_ray read_ray(const char *text)
{
    float v[6];
    size_t count = 0;
    const char *rest = text;
    for (char *end; count < LENGTH_OF(v); count++, rest = end + strspn(end, ", ")) {
        v[count] = strtof(rest, &end);
        if (end == rest || !(fabsf(v[count]) <= VRC_MAX_COORDINATE)) break;
    }
    if (count < LENGTH_OF(v) || *rest)
        die("inspect: --ray takes six numbers such as 0,5,0,0,-1,0, not \"%s\"", text);
    if (v[3] == 0 && v[4] == 0 && v[5] == 0) die("inspect: the direction of --ray is zero");
    return (vrc_ray){.origin = {v[0], v[1], v[2]},
                     .direction = vrc_vec3_normalize((vrc_vec3){v[3], v[4], v[5]}),
                     .t_max = INFINITY};
}

static void print_hit(const vrc_model *model, const vrc_mesh *mesh, const vrc_ray *ray)
{
    vrc_hit hit;
    if (!vrc_mesh_cast_ray(mesh, ray, &hit)) {
        say("ray: misses");
        return;
    }
    const vrc_part *part = vrc_model_triangle_part(model, hit.triangle, NULL);
    say("ray: hits the %s of triangle %u", hit.back_face ? "back" : "front", hit.triangle);
    say("  distance: %.7g", hit.t);
    say("  position: (%.7g, %.7g, %.7g)", XYZ(hit.position));
    say("  normal: (%g, %g, %g)", XYZ(hit.normal));
    if (part) say("  part: \"%s\", material %u", part->name, part->material->index);
}

static vrc_model *open_model(const request *r)
{
    const vrc_load_desc desc = {.struct_size = sizeof desc,
                                .flags = r->keep_coordinates ? VRC_LOAD_KEEP_COORDINATES : 0};
    vrc_model *model;
    vrc_error error;
    if (load_model(r->path, &desc, &model, &error) != VRC_OK) die("%s", error.message);
    if (!r->dot) print_model(model);
    for (size_t i = 0; r->dot && i < vrc_model_warning_count(model); i++)
        warn("%s: %s", r->path, vrc_model_warning(model, i));
    return model;
}

int main(int argc, char **argv)
{
    const request r = read_request(argc, argv);
    const vrc_ray ray = r.ray ? read_ray(r.ray) : (vrc_ray){0};
    const vrc_build_desc build = {.struct_size = sizeof build,
                                  .flags =
                                      (r.solid ? VRC_MESH_SOLID : 0) | (r.compact ? VRC_MESH_COMPACT : 0)};
    vrc_mesh *mesh = load_saved_mesh(r.path, &build);
    vrc_model *model = mesh ? NULL : open_model(&r);
    vrc_error error;
    if (model && vrc_mesh_from_model_with(model, &build, &mesh, &error) != VRC_OK)
        die("%s: %s", r.path, error.message);
    if (!model && !r.dot) print_mesh(mesh);
    if (r.save) save_mesh(mesh, r.save);

    if (r.dot)
        print_dot(mesh, r.depth);
    else
        print_health(mesh);
    if (r.ray) print_hit(model, mesh, &ray);
    vrc_mesh_destroy(mesh);
    vrc_model_destroy(model);
    if (fflush(stdout) != 0 || ferror(stdout)) die("inspect: the output could not be written");
    return EXIT_SUCCESS;
}

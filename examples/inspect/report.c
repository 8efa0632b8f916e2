#include <stdlib.h>

#include "inspect.h"
#include "util.h"

enum { MAX_INDENT = 32 };

static const char *shown(const char *name) { return *name ? name : "(no name)"; }

static int indent(uint32_t depth) { return 2 + 2 * (int)(depth < MAX_INDENT ? depth : MAX_INDENT); }

static void print_bounds(vrc_aabb box)
{
    if (box.min.x <= box.max.x)
        say("bounds: (%.7g, %.7g, %.7g) to (%.7g, %.7g, %.7g)", XYZ(box.min), XYZ(box.max));
    else
        say("bounds: empty");
}

static void print_counts(const vrc_model *model)
{
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < vrc_model_part_count(model); i++) {
        vertices += vrc_model_part(model, i)->vertex_count;
        triangles += vrc_model_part(model, i)->triangle_count;
    }
    say("frames: %zu", vrc_model_frame_count(model));
    say("parts: %zu", vrc_model_part_count(model));
    say("vertices: %zu", vertices);
    say("triangles: %zu", triangles);
    print_bounds(vrc_model_bounds(model));
    double offset[3];
    vrc_model_offset(model, offset);
    if (offset[0] != 0 || offset[1] != 0 || offset[2] != 0)
        say("offset: (%.3f, %.3f, %.3f)", offset[0], offset[1], offset[2]);
}

static void print_part(const vrc_part *part, uint32_t depth)
{
    if (part->triangle_count == 0)
        say("%*spart %s: %u points", indent(depth), "", shown(part->name), part->vertex_count);
    else
        say("%*spart %s: %u triangles, %u vertices, material %u%s%s", indent(depth), "", shown(part->name),
            part->triangle_count, part->vertex_count, part->material->index,
            part->texcoords ? ", texture coordinates" : "", part->colors ? ", colours" : "");
}

/* A frame, or the top of the model, with a list of the parts that it holds. */
typedef struct frame_node {
    uint32_t depth;
    size_t first_part;
} frame_node;

static size_t node_index(uint32_t frame) { return frame == VRC_NO_FRAME ? 0 : (size_t)frame + 1; }

static void print_hierarchy(const vrc_model *model)
{
    const size_t frame_count = vrc_model_frame_count(model), part_count = vrc_model_part_count(model);
    frame_node *nodes = allocate(frame_count + 1, sizeof *nodes);
    size_t *next_part = allocate(part_count, sizeof *next_part);
    for (size_t h = 0; h <= frame_count; h++) nodes[h].first_part = part_count;
    for (size_t p = part_count; p-- > 0;) {
        frame_node *h = &nodes[node_index(vrc_model_part(model, p)->frame)];
        next_part[p] = h->first_part;
        h->first_part = p;
    }

    say("hierarchy:");
    for (size_t h = 0; h <= frame_count; h++) {
        if (h > 0) {
            const vrc_frame *frame = vrc_model_frame(model, h - 1);
            const uint32_t depth = nodes[node_index(frame->parent)].depth;
            const vrc_vec3 position = vrc_mat4_position(&frame->transform);
            say("%*sframe %s at (%g, %g, %g)%s%s", indent(depth), "", shown(frame->name), XYZ(position),
                *frame->type ? ", " : "", frame->type);
            nodes[h].depth = depth + 1;
        }
        for (size_t p = nodes[h].first_part; p < part_count; p = next_part[p])
            print_part(vrc_model_part(model, p), nodes[h].depth);
    }
    free(next_part);
    free(nodes);
}

static void print_materials(const vrc_model *model)
{
    say("materials: %zu", vrc_model_material_count(model));
    for (size_t i = 0; i < vrc_model_material_count(model); i++) {
        const vrc_material *m = vrc_model_material(model, i);
        say("  %zu %s: colour (%g, %g, %g), alpha %g%s%s%s", i, shown(m->name), m->color[0], m->color[1],
            m->color[2], m->color[3], *m->texture ? ", texture " : "", m->texture,
            m->texture_data ? ", image inside the file" : "");
    }
}

void print_model(const vrc_model *model)
{
    print_counts(model);
    print_hierarchy(model);
    print_materials(model);
    say("warnings: %zu", vrc_model_warning_count(model));
    for (size_t i = 0; i < vrc_model_warning_count(model); i++) say("  %s", vrc_model_warning(model, i));
}

void print_mesh(const vrc_mesh *mesh)
{
    static const char *const kinds[] = {"triangles", "sphere",      "capsule",
                                        "box",       "convex hull", "height field"};
    const size_t kind = vrc_mesh_get_kind(mesh);
    const uint64_t flags = vrc_mesh_flags(mesh);
    say("saved mesh: %s%s%s%s", kind < LENGTH_OF(kinds) ? kinds[kind] : "a newer kind",
        flags & VRC_MESH_SOLID ? ", solid" : "", flags & VRC_MESH_COMPACT ? ", compact" : "",
        flags & VRC_MESH_DEFORMABLE ? ", deformable" : "");
    vrc_sphere sphere;
    vrc_capsule capsule;
    vrc_obb box;
    if (vrc_mesh_sphere(mesh, &sphere))
        say("centre: (%.7g, %.7g, %.7g), radius %.7g", XYZ(sphere.center), sphere.radius);
    if (vrc_mesh_capsule(mesh, &capsule))
        say("axis: (%.7g, %.7g, %.7g) to (%.7g, %.7g, %.7g), radius %.7g", XYZ(capsule.a), XYZ(capsule.b),
            capsule.radius);
    if (vrc_mesh_box(mesh, &box))
        say("centre: (%.7g, %.7g, %.7g), half size (%.7g, %.7g, %.7g)", XYZ(box.center), XYZ(box.half_size));
    say("triangles: %u", vrc_mesh_triangle_count(mesh));
    print_bounds(vrc_mesh_bounds(mesh));
    say("memory: %zu bytes", vrc_mesh_memory(mesh));
}

void print_health(const vrc_mesh *mesh)
{
    vrc_mesh_health health;
    const vrc_status status = vrc_mesh_check_health(mesh, &health);
    if (status != VRC_OK) die("inspect: the edges could not be counted: %s", vrc_status_name(status));
    say("degenerate triangles: %u", health.degenerate_triangles);
    say("open edges: %u", health.open_edges);
    say("edges of more than two triangles: %u", health.non_manifold_edges);
    say("edges of inconsistent winding: %u", health.unbalanced_edges);
}

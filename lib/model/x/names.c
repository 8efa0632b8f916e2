#include "model/x/names.h"

#include <stdlib.h>
#include <string.h>

typedef struct x_definition {
    const char *name;
    size_t order; /* How many definitions came before it. */
    x_type type;
    uint32_t target;
} x_definition;

typedef struct x_reference {
    const char *name;
    size_t order;
    file_location location;
    uint32_t owner;
    bool is_from_slot;
} x_reference;

void vrc_x_define(x_names *names, loader *l, const x_object *object, uint32_t target)
{
    const char *const keys[] = {object->name, object->guid};
    for (size_t i = 0; i < 2; i++) {
        const x_definition definition = {keys[i], names->definitions.count, object->type, target};
        if (*keys[i] && !list_add(l, names->definitions, definition)) return;
    }
}

void vrc_x_add_reference(x_names *names, loader *l, const x_object *object, uint32_t owner, bool is_from_slot)
{
    const char *key = *object->name ? object->name : object->guid;
    const x_reference reference = {vrc_loader_copy_string(l, key, strlen(key)), names->definitions.count,
                                   object->location, owner, is_from_slot};
    (void)list_add(l, names->references, reference);
}

static int compare_names(const x_definition *a, const x_definition *b)
{
    return a->type != b->type ? (int)a->type - (int)b->type : strcmp(a->name, b->name);
}

static int compare(const void *first, const void *second)
{
    const x_definition *a = first, *b = second;
    const int by_name = compare_names(a, b);
    return by_name ? by_name : (a->order > b->order) - (a->order < b->order);
}

static uint32_t find(const x_names *names, const x_reference *reference, x_type type)
{
    const x_definition *sorted = names->definitions.items, key = {reference->name, reference->order, type, 0};
    size_t after = 0;
    for (size_t end = names->definitions.count; after < end;) {
        const size_t middle = after + (end - after) / 2;
        if (compare(&sorted[middle], &key) < 0)
            after = middle + 1;
        else
            end = middle;
    }
    if (after > 0 && !compare_names(&sorted[after - 1], &key)) return sorted[after - 1].target;
    if (after < names->definitions.count && !compare_names(&sorted[after], &key)) return sorted[after].target;
    return GRAPH_NONE;
}

static void resolve_slot(const x_names *names, graph *g, const x_reference *reference)
{
    const uint32_t slot = find(names, reference, X_MATERIAL);
    if (slot != GRAPH_NONE)
        g->materials.items[reference->owner] = g->materials.items[slot];
    else
        vrc_loader_warn(g->loader, reference->location, "no material is named \"%.48s\"; white was used",
                        reference->name);
}

/* A mesh comes first, because a frame often has the name of the mesh that it places. */
static void resolve_edge(const x_names *names, graph *g, const x_reference *reference)
{
    graph_edge *edge = &g->edges.items[reference->owner];
    const uint32_t mesh = find(names, reference, X_MESH);
    edge->target = mesh != GRAPH_NONE ? mesh : find(names, reference, X_FRAME);
    if (mesh != GRAPH_NONE) {
        edge->kind = EDGE_TO_MESH;
        g->meshes.items[mesh].is_referenced = true;
    } else if (edge->target != GRAPH_NONE) {
        edge->kind = EDGE_TO_NODE;
        g->nodes.items[edge->target].is_referenced = true;
    } else {
        vrc_loader_warn(g->loader, reference->location,
                        "no mesh or frame is named \"%.48s\"; nothing was placed", reference->name);
    }
}

void vrc_x_resolve(x_names *names, graph *g)
{
    if (!loader_ok(g->loader) || names->references.count == 0) return;
    if (names->definitions.count > 0)
        qsort(names->definitions.items, names->definitions.count, sizeof(x_definition), compare);
    for (size_t i = 0; i < names->references.count; i++) {
        const x_reference *reference = &names->references.items[i];
        (reference->is_from_slot ? resolve_slot : resolve_edge)(names, g, reference);
    }
}

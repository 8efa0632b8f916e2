#include "model/x/names.h"

#include <stdlib.h>
#include <string.h>

/* An empty member is one that the key does not have. */
typedef struct x_key {
    const char *name, *guid;
} x_key;

typedef struct x_definition {
    x_key key;
    size_t order; /* How many definitions came before it. */
    x_type type;
    uint32_t target;
} x_definition;

typedef struct x_reference {
    x_key key;
    size_t order;
    file_location location;
    uint32_t owner;
    bool is_from_slot;
} x_reference;

enum { MAX_KEYS = 3 };

/* The keys that an object is defined and looked up under, the most exact first. Returns their count. */
static size_t keys_of(x_key whole, x_key keys[MAX_KEYS])
{
    size_t count = 0;
    if (*whole.name && *whole.guid) keys[count++] = whole;
    if (*whole.guid) keys[count++] = (x_key){"", whole.guid};
    if (*whole.name) keys[count++] = (x_key){whole.name, ""};
    return count;
}

void vrc_x_define(x_names *names, loader *l, const x_object *object, uint32_t target)
{
    x_key keys[MAX_KEYS];
    const size_t count = keys_of((x_key){object->name, object->guid}, keys);
    for (size_t i = 0; i < count; i++) {
        const x_definition definition = {keys[i], names->definitions.count, object->type, target};
        if (!list_add(l, names->definitions, definition)) return;
    }
}

static const char *copy_of(loader *l, const char *text)
{
    return *text ? vrc_loader_copy_string(l, text, strlen(text)) : "";
}

void vrc_x_add_reference(x_names *names, loader *l, const x_object *object, uint32_t owner, bool is_from_slot)
{
    const x_key key = {copy_of(l, object->name), copy_of(l, object->guid)};
    const x_reference reference = {key, names->definitions.count, object->location, owner, is_from_slot};
    (void)list_add(l, names->references, reference);
}

static int compare_names(const x_definition *a, const x_definition *b)
{
    if (a->type != b->type) return (int)a->type - (int)b->type;
    const int by_name = strcmp(a->key.name, b->key.name);
    return by_name ? by_name : strcmp(a->key.guid, b->key.guid);
}

static int compare(const void *first, const void *second)
{
    const x_definition *a = first, *b = second;
    const int by_name = compare_names(a, b);
    return by_name ? by_name : (a->order > b->order) - (a->order < b->order);
}

static const x_definition *find_key(const x_names *names, x_definition key)
{
    const x_definition *sorted = names->definitions.items;
    size_t after = 0;
    for (size_t end = names->definitions.count; after < end;) {
        const size_t middle = after + (end - after) / 2;
        if (compare(&sorted[middle], &key) < 0)
            after = middle + 1;
        else
            end = middle;
    }
    if (after > 0 && !compare_names(&sorted[after - 1], &key)) return &sorted[after - 1];
    if (after < names->definitions.count && !compare_names(&sorted[after], &key)) return &sorted[after];
    return NULL;
}

/* A mesh comes before a frame, because a frame often has the name of the mesh that it places. */
static const x_definition *find(const x_names *names, const x_reference *reference)
{
    const x_type type = reference->is_from_slot ? X_MATERIAL : X_MESH;
    x_key keys[MAX_KEYS];
    const size_t count = keys_of(reference->key, keys);
    const x_definition *found = NULL;
    for (size_t i = 0; i < count && !found; i++) {
        found = find_key(names, (x_definition){keys[i], reference->order, type, 0});
        if (!found && type == X_MESH)
            found = find_key(names, (x_definition){keys[i], reference->order, X_FRAME, 0});
    }
    return found;
}

static const char *label_of(const x_reference *reference)
{
    return *reference->key.name ? reference->key.name : reference->key.guid;
}

static void resolve_slot(const x_names *names, graph *g, const x_reference *reference)
{
    const x_definition *found = find(names, reference);
    if (found)
        g->materials.items[reference->owner] = g->materials.items[found->target];
    else
        vrc_loader_warn(g->loader, reference->location, "no material is named \"%.48s\"; white was used",
                        label_of(reference));
}

static void resolve_edge(const x_names *names, graph *g, const x_reference *reference)
{
    graph_edge *edge = &g->edges.items[reference->owner];
    const x_definition *found = find(names, reference);
    edge->target = found ? found->target : GRAPH_NONE;
    if (!found) {
        vrc_loader_warn(g->loader, reference->location,
                        "no mesh or frame is named \"%.48s\"; nothing was placed", label_of(reference));
    } else if (found->type == X_MESH) {
        edge->kind = EDGE_TO_MESH;
        g->meshes.items[edge->target].is_referenced = true;
    } else {
        edge->kind = EDGE_TO_NODE;
        g->nodes.items[edge->target].is_referenced = true;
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

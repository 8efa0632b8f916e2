/* What a world holds, and the stages that load one:
 *   statement.c      reads each statement,
 *   contents.c       stores it in the world's arrays,
 *   resolve_names.c  turns names into pointers,
 *   files.c          loads each model file once, and has meshes.c build each geometry once,
 *   instances.c      puts the objects in the scenes, and later moves them. */
#ifndef VRC_WORLD_WORLD_INTERNAL_H
#define VRC_WORLD_WORLD_INTERNAL_H

#include "world/names.h"
#include "world/statement.h"

#include <vrcollide/world.h>

/* Models and instances come in these two kinds. */
typedef enum vrc_role { VRC_SOLID, VRC_VISIBLE, VRC_ROLES } vrc_role;

/* One mention of a geometry. The first that reads a model from a path owns that model. The first with a key
 * owns the mesh. */
typedef struct vrc_mesh_entry {
    vrc_geometry geometry;
    const char *written; /* The file, or the keyword of a shape. */
    char *path;
    char *key; /* The geometry's bytes as text, and then the normalised path. */
    uint32_t line;
    vrc_model *model;
    vrc_mesh *mesh;
    vrc_aabb bounds; /* Of the mesh, and of its model's points. */
} vrc_mesh_entry;

typedef struct vrc_model_entry {
    vrc_world_model base;
    uint32_t mesh[VRC_ROLES];
    bool is_decoration;
    vrc_aabb bounds; /* Of its meshes and its points. */
} vrc_model_entry;

typedef struct vrc_object_entry {
    vrc_world_object base;
    struct vrc_object_entry *parent, *first_child, *next_sibling;
    const char *model_name, *parent_name; /* Empty for none. */
    uint32_t line, layers;
    uint64_t flags; /* Of its collision instance. */
    bool has_role[VRC_ROLES];
} vrc_object_entry;

struct vrc_world {
    vrc_allocator allocator;
    char *strings;
    vrc_array meshes, models, objects, starts, waypoints, lights;
    vrc_names model_names, object_names;
    vrc_world_fog fog;
    bool has_fog;
    vrc_scene *scenes[VRC_ROLES];
    vrc_array instance_objects[VRC_ROLES]; /* Maps an instance's index to its object's index. */
};

/* The state of one load. Every stage records its error in `lexer`, which keeps the first. */
typedef struct vrc_world_loader {
    vrc_world *world;
    vrc_world_desc desc;
    vrc_load_desc model_desc;
    const char *path; /* Of the .world file, or NULL. */
    vrc_lexer lexer;
    char *free_strings;
    vrc_model *lone_model; /* Stands in for the only file, in a world that is made from one model. */
} vrc_world_loader;

static inline bool vrc_world_loader_ok(const vrc_world_loader *loader)
{
    return loader->lexer.status == VRC_OK;
}

/* Returns `is_allocated`. If it is false, records an out-of-memory error. */
bool vrc_world_check_allocation(vrc_world_loader *loader, bool is_allocated);

/* Appends to one of the world's arrays, or fails the load. */
void vrc_world_append(vrc_world_loader *loader, vrc_array *array, const void *item, size_t size);

void vrc_world_add_statement(vrc_world_loader *loader, const vrc_statement *statement);
void vrc_world_resolve_names(vrc_world_loader *loader);
void vrc_world_load_files(vrc_world_loader *loader);
void vrc_world_add_instances(vrc_world_loader *loader);

/* Builds entry->mesh. `model` is that of the entry's file, for the kinds that read one. */
vrc_status vrc_world_build_mesh(const vrc_world_loader *loader, vrc_mesh_entry *entry, const vrc_model *model,
                                vrc_error *error);

/* The next object in a pre-order traversal of the subtree at `root`, or NULL after the last. */
static inline vrc_object_entry *vrc_next_in_subtree(const vrc_object_entry *root,
                                                    const vrc_object_entry *object)
{
    if (object->first_child) return object->first_child;
    while (object != root && !object->next_sibling) object = object->parent;
    return object == root ? NULL : object->next_sibling;
}

#endif

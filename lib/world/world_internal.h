/* What a world holds, and the stages that load one:
 *   statement.c  reads each statement,
 *   contents.c   files it in the world's arrays,
 *   link.c       turns names into pointers,
 *   files.c      loads and builds the models,
 *   place.c      puts the objects in the scenes, and later moves them. */
#ifndef VRC_WORLD_WORLD_INTERNAL_H
#define VRC_WORLD_WORLD_INTERNAL_H

#include "world/names.h"
#include "world/statement.h"

#include <vrcollide/world.h>

/* Models and instances come in these two kinds. */
typedef enum vrc_role { VRC_SOLID, VRC_VISIBLE, VRC_ROLES } vrc_role;

/* One mention of a model file. Of those with the same shortest path, the first owns the model and the mesh.
 */
typedef struct vrc_model_file {
    const char *written;
    char *path, *shortest_path;
    uint32_t line;
    vrc_model *model;
    vrc_mesh *mesh;
} vrc_model_file;

typedef struct vrc_model_entry {
    vrc_world_model shown;
    uint32_t file[VRC_ROLES];
    bool is_decoration;
} vrc_model_entry;

typedef struct vrc_object_entry {
    vrc_world_object shown;
    struct vrc_object_entry *parent, *first_child, *next_sibling;
    const char *model_name, *parent_name; /* Empty for none. */
    uint32_t line, layers;
    bool has_role[VRC_ROLES];
} vrc_object_entry;

struct vrc_world {
    vrc_allocator allocator;
    char *strings;
    vrc_array files, models, objects, starts, waypoints, lights;
    vrc_names model_names, object_names;
    vrc_world_fog fog;
    bool has_fog;
    vrc_scene *scenes[VRC_ROLES];
    vrc_array placed[VRC_ROLES]; /* For each index of an instance, the number of its object. */
};

/* A load under way. The first failure sticks in `words`, which is also how later stages report theirs. */
typedef struct vrc_loading {
    vrc_world *world;
    vrc_world_desc desc;
    vrc_load_desc model_desc;
    const char *path; /* Of the .world file, or NULL. */
    vrc_lexer words;
    char *free_strings;
} vrc_loading;

static inline bool vrc_loading_goes_on(const vrc_loading *loading) { return loading->words.status == VRC_OK; }

/* Passes a success on, and reports a failure as a lack of memory. */
bool vrc_loading_had_memory(vrc_loading *loading, bool had_memory);

/* Appends to one of the world's arrays, or fails the load. */
bool vrc_loading_append(vrc_loading *loading, vrc_array *array, const void *item, size_t size);

void vrc_world_add_statement(vrc_loading *loading, const vrc_statement *statement);
void vrc_world_link(vrc_loading *loading);
void vrc_world_load_files(vrc_loading *loading);
void vrc_world_place_objects(vrc_loading *loading);

/* What follows an object when `top` and all below it are walked, parents first; NULL after the last. */
static inline vrc_object_entry *vrc_next_below(const vrc_object_entry *top, const vrc_object_entry *object)
{
    if (object->first_child) return object->first_child;
    while (object != top && !object->next_sibling) object = object->parent;
    return object == top ? NULL : object->next_sibling;
}

#endif

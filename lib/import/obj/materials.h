/* The materials of an OBJ file, from its MTL libraries. A fault in a library is a warning. */
#ifndef VRC_IMPORT_OBJ_MATERIALS_H
#define VRC_IMPORT_OBJ_MATERIALS_H

#include "core/hash_table.h"
#include "import/obj/lines.h"

typedef struct obj_material {
    float uv_scale[2], uv_offset[2];
    bool is_defined;
} obj_material;

/* Initialise it with the importer alone. */
typedef struct obj_materials {
    importer *importer;
    LIST(obj_material) list; /* One for each slot of the graph. */
    LIST(const char *) libraries;
    vrc_hash_table slot_table, library_table;
    bool has_read_library;
} obj_materials;

/* The slot of the material with this name, which may be defined later. GRAPH_NONE when the load has failed.
 */
uint32_t vrc_obj_material_slot(obj_materials *m, obj_word name);

/* Reads the libraries that the rest of an mtllib line names. */
void vrc_obj_read_libraries(obj_materials *m, obj_lines *lines);

/* Warns of materials that no library defines, and frees the tables. */
void vrc_obj_end_materials(obj_materials *m);

#endif

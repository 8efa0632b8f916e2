/* IfcOpenShell's program IfcConvert triangulates an IFC file. It writes an OBJ file, because that has world
 * coordinates in double precision and names each element by its instance number. No output of IfcConvert has
 * both the triangles and the elements' types and names, so those are read from the IFC file itself. */
#ifndef VRC_IMPORT_IFC_H
#define VRC_IMPORT_IFC_H

#include "import/files.h"

/* A subtype of IfcProduct. */
typedef struct ifc_type {
    const char *name;
    bool is_physical; /* False for spaces, openings, annotations and the like, which the model leaves out. */
} ifc_type;

/* An instance of a subtype of IfcProduct. */
typedef struct ifc_element {
    uint64_t number; /* 12 for #12. */
    ifc_type type;
    const char *name; /* In UTF-8, in the model's memory. */
    file_location line;
    struct ifc_element *container; /* The place that holds it or the whole that it is part of, or NULL. */
    uint32_t node;                 /* Of a storey, once it has one; otherwise zero. */
    bool has_representation, has_triangles;
} ifc_element;

typedef LIST(ifc_element) ifc_elements;

/* The type with this name in any letter case. Its name is NULL if there is none. */
ifc_type vrc_ifc_find_type(const char *name, size_t length);

/* Lists the elements of a NUL-terminated IFC file by number. Refuses one that is cut short. */
bool vrc_ifc_scan(loader *l, const char *text, ifc_elements *elements);

/* NULL if there is none. */
ifc_element *vrc_ifc_find_element(const ifc_elements *elements, uint64_t number);

/* Decodes what stands between the quotes of a STEP string, into the model's memory. */
const char *vrc_ifc_decode_string(loader *l, const char *text, const char *end);

/* Adds a node for each physical element in IfcConvert's OBJ and MTL files, and sets the model's offset. */
bool vrc_ifc_read_geometry(graph *g, FILE *obj, FILE *mtl, ifc_elements *elements);

#endif

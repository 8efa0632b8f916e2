/* The standard templates, by name and by GUID. */
#ifndef VRC_MODEL_X_TEMPLATES_H
#define VRC_MODEL_X_TEMPLATES_H

#include "model/x/tokens.h"

/* The templates that we read, and then the other things that an object can hold. */
typedef enum x_type {
    X_FRAME,
    X_MATRIX,
    X_MESH,
    X_NORMALS,
    X_TEXCOORDS,
    X_COLORS,
    X_MATERIAL_LIST,
    X_MATERIAL,
    X_TEXTURE,
    X_DECL_DATA,
    X_FVF_DATA,
    X_PATCH_MESH,
    X_PATCH_MESH_9,
    X_PROGRESSIVE_MESH,
    X_TEMPLATE,
    X_OTHER,
    X_REFERENCE,
    X_NO_MORE /* The closing brace of the object that was open, or the end of the file or of the load. */
} x_type;

/* The other names that a file has given to standard templates. Initialise it with {0}. */
typedef struct x_templates {
    LIST(struct x_alias) aliases;
} x_templates;

/* Records a template's declaration. A new name with a standard GUID stands for that standard template. */
void vrc_x_declare_template(x_templates *templates, loader *l, const char *name, const char *guid,
                            file_location location);

/* The template that a word names, ignoring case; or X_OTHER. */
x_type vrc_x_type_of(const x_templates *templates, x_token word);

#endif

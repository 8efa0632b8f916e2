/* References by name or GUID. They are resolved at the end, since one may come before its object. */
#ifndef VRC_MODEL_X_NAMES_H
#define VRC_MODEL_X_NAMES_H

#include "model/graph.h"
#include "model/x/objects.h"

/* Initialise it with {0}. */
typedef struct x_names {
    LIST(struct x_definition) definitions;
    LIST(struct x_reference) references;
} x_names;

/* Defines a name. `target` is the graph index of the node, mesh or material slot. The object's name and GUID
 * must stay valid until the load ends. */
void vrc_x_define(x_names *names, loader *l, const x_object *object, uint32_t target);

/* Records a reference. `owner` is the material slot or the edge that will point to its target. */
void vrc_x_add_reference(x_names *names, loader *l, const x_object *object, uint32_t owner,
                         bool is_from_slot);

/* A GUID counts before a name. Where both repeat, a reference means the last one before it, or else the first
 * one after it. */
void vrc_x_resolve(x_names *names, graph *g);

#endif

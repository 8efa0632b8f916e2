/* The interface between vrc_model_import and the reader of each format. C++ sources include it too. */
#ifndef VRC_IMPORT_READER_H
#define VRC_IMPORT_READER_H

#include <stdio.h>
#include <vrcollide/model.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "model/graph.h"

/* One import. */
typedef struct importer {
    struct loader *loader;
    struct graph *graph;        /* It has only its root when the reader starts. The caller flattens it. */
    const char *path;           /* Of the model: a regular file within the limit on size. */
    struct file_finder *finder; /* NULL until the first lookup. */
} importer;

/* A reader adds the model to the graph, or stops the loader and returns false. It opens files only through
 * files.h. It sets vrc_material::texture to the name that the model gives, and the caller looks that up. */
bool vrc_read_ifc(importer *im);
bool vrc_read_gltf(importer *im);
bool vrc_read_obj(importer *im);
bool vrc_read_with_assimp(importer *im);

/* Whether a file's name or its first bytes make it IFC. */
bool vrc_is_ifc(const char *path, const void *start, size_t size);

#ifdef __cplusplus
}
#endif
#endif

/** @file
 * libvrcollide-import: glTF, GLB, OBJ, IFC, and FBX, 3DS and the other formats that Assimp reads.
 * It is a separate, optional library, so vrcollide.h does not include this header. */
#ifndef VRCOLLIDE_IMPORT_H
#define VRCOLLIDE_IMPORT_H

#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Marks what libvrcollide-import exports. */
#if defined(_WIN32) && defined(VRC_BUILDING_IMPORT_DLL)
#define VRC_IMPORT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define VRC_IMPORT_API __attribute__((visibility("default")))
#else
#define VRC_IMPORT_API
#endif

/**
 * Loads a model of any format; docs/models.md lists them. glTF, FBX, Collada and IFC are converted to y up
 * and metres. Of these, VRC_LOAD_KEEP_COORDINATES affects only FBX. Line primitives are skipped.
 *
 * It reads only regular files in and below the model's folder and vrc_load_desc::folders. A texture or
 * material elsewhere leaves a warning, and a buffer elsewhere is VRC_ERROR_IO. The allocator serves the
 * model, but not all of the parsing. Any number of threads may import at once.
 *
 * @param path   In UTF-8.
 * @param desc   NULL for the defaults.
 * @param out    Receives the model, or NULL on failure. Free it with vrc_model_destroy().
 * @param error  Names the file and the cause. May be NULL.
 * @return       As vrc_model_load().
 */
VRC_IMPORT_API vrc_status vrc_model_import(const char *path, const vrc_load_desc *desc, vrc_model **out,
                                           vrc_error *error);

#ifdef __cplusplus
}
#endif
#endif

/** @file
 * libvrcollide-import: glTF, GLB, OBJ, FBX, 3DS, IFC and the other formats that Assimp reads.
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
 * Loads a model of any format: .x and .vec with vrc_model_load(), and the rest with Assimp. glTF, FBX,
 * Collada and IFC are converted to y up and metres. Of these, VRC_LOAD_KEEP_COORDINATES affects only FBX.
 * Line primitives are skipped.
 *
 * The allocator and the limits apply to the model, but not to Assimp's parsing, so import only trusted files.
 * This function is not thread-safe, because Assimp keeps its last error in a global.
 *
 * @param path   In UTF-8. Files that it names, such as an OBJ's materials, are looked for beside it.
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

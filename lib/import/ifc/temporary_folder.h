/* A new folder that only this user can enter, in the system's folder for temporary files. */
#ifndef VRC_IMPORT_IFC_TEMPORARY_FOLDER_H
#define VRC_IMPORT_IFC_TEMPORARY_FOLDER_H

#include "import/reader.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Creates the folder with one file in it, calls `use` with the folder's absolute path, and removes the folder
 * with all that it then holds. Stops the loader on failure. */
bool vrc_with_temporary_folder(loader *l, const char *file_name, const char *bytes, size_t size,
                               void (*use)(void *context, const char *folder), void *context);

#ifdef __cplusplus
}
#endif
#endif

/* The only way in which readers reach files. A model may name regular files in and below its own folder and
 * those of vrc_load_desc::folders, with symbolic links resolved. */
#ifndef VRC_IMPORT_FILES_H
#define VRC_IMPORT_FILES_H

#include "import/reader.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum lookup_result { FILE_FOUND, FILE_MISSING, FILE_NOT_REGULAR, FILE_OUTSIDE } lookup_result;

typedef struct file_lookup {
    lookup_result result;
    const char *path;          /* For FILE_FOUND, the absolute path in scratch memory. Otherwise NULL. */
    bool names_forbidden_file; /* The name as written leads to something that exists and may not be read. */
} file_lookup;

/* Looks for a file that the model names. A relative name starts at the model's folder. Backslashes separate
 * folders, and letter case may differ. Of a name that leads to nothing, ever shorter endings and then
 * textures/NAME are tried in each allowed folder. Opens no file and leaves no warning. */
file_lookup vrc_import_find(importer *im, const char *name);

/* Frees what lookups have remembered. */
void vrc_import_end_lookups(importer *im);

/* The end of a sentence whose subject is the file, such as "was not found". */
const char *vrc_import_describe(lookup_result result);

/* The path of a file that the model can do without, or NULL with a warning. `role` is such as "texture". */
const char *vrc_import_find_optional(importer *im, const char *name, const char *role);

/* The path of a file that the model needs, or NULL with the loader stopped. */
const char *vrc_import_find_required(importer *im, const char *name, const char *role);

/* In scratch memory, with a NUL after the last byte. vrc_loader_free_scratch frees it early. */
typedef struct file_content {
    char *bytes;
    size_t size;
} file_content;

/* Reads importer::path or a path that was found. Stops the loader if it cannot, or if a limit is passed. */
bool vrc_import_read(importer *im, const char *path, file_content *out);

/* Stops the loader if a file of this size passes the limit. */
bool vrc_import_check_size(loader *l, uint64_t size);

/* Looks up the texture of each material of the finished model. */
void vrc_import_find_textures(importer *im);

#ifdef __cplusplus
}
#endif
#endif

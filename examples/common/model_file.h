/* Loading models: with libvrcollide-import where it is built, and otherwise only .x and .vec files. */
#ifndef COMMON_MODEL_FILE_H
#define COMMON_MODEL_FILE_H

#include <vrcollide/vrcollide.h>

#include "options.h"

/* The formats, as words for --help. */
extern const char model_formats[];

/* A table to include, with --folder. */
extern struct poptOption model_options[];

/* vrc_model_import() with the folders that --folder named. `desc` may be NULL. */
vrc_status load_model(const char *path, const vrc_load_desc *desc, vrc_model **out, vrc_error *error);

/* Loads a .world, with readers for every kind of model, image and file; or a model, as a world of one object.
 * `load` may be NULL. */
vrc_status load_level(const char *path, const vrc_load_desc *load, vrc_world **out, vrc_error *error);

/* The image that `file` names, for free(). NULL, with a warning, if it is missing or outside that file's
 * folder and those of --folder. */
char *find_texture(const char *file, const char *name);

/* The same for a material of the model at `path`. With the import library, the warning is the model's. */
char *model_texture_path(const vrc_material *material, const char *path);

#endif

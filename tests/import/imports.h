/* Writing and importing models. Any failure fails the running test. FILES is the folder of samples. */
#ifndef TESTS_IMPORT_IMPORTS_H
#define TESTS_IMPORT_IMPORTS_H

#include "model/models.h"

#include <vrcollide/import.h>

/* Writes a file and returns its path. Each test program runs in a folder of its own. */
const char *saved(const char *path, const char *content);

/* The same, with " for each '. */
const char *saved_json(const char *path, const char *content);

void save_bytes(const char *path, const void *bytes, size_t size);

/* Imports a model, and checks all that the header promises of it. `desc` may be NULL. */
vrc_model *import(const char *path, const vrc_load_desc *desc);

void assert_warns(const vrc_model *model, const char *words);

/* Cuts a file short and alters it at each byte. Each copy must give a valid model or a message. */
void assert_survives_damage(const char *path, const char *copy_path);

#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "inspect.h"
#include "output_file.h"
#include "paths.h"
#include "util.h"

#define SIGNATURE "VRCMESH"

static const output_kind saved_mesh = {"it exists and is not a saved mesh", {SIGNATURE}};

static bool has_signature(const char *path)
{
    char start[sizeof SIGNATURE];
    FILE *file = path_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file) return false;
    const bool is_read = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return is_read && memcmp(start, SIGNATURE, sizeof start) == 0;
}

vrc_mesh *load_saved_mesh(const char *path, const vrc_build_desc *desc)
{
    if (!has_signature(path)) return NULL;
    void *bytes;
    size_t size;
    const char *cause = read_whole_file(path, &bytes, &size);
    if (cause) die("%s: %s", path, cause);
    vrc_mesh *mesh;
    vrc_error error;
    const vrc_status status = vrc_mesh_load_memory(bytes, size, desc, &mesh, &error);
    free(bytes);
    if (status != VRC_OK) die("%s: %s", path, error.message);
    return mesh;
}

void check_save_path(const char *path)
{
    const char *cause = output_check(path, &saved_mesh);
    if (cause) die("cannot write %s: %s", path, cause);
}

void save_mesh(const vrc_mesh *mesh, const char *path)
{
    const size_t size = vrc_mesh_save(mesh, NULL, 0);
    void *bytes = allocate(size, 1);
    vrc_mesh_save(mesh, bytes, size);
    const char *cause = output_save(path, &saved_mesh, bytes, size);
    free(bytes);
    if (cause) die("cannot write %s: %s", path, cause);
}

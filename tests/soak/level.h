/* A level of the soak test, in metres. */
#ifndef TESTS_SOAK_LEVEL_H
#define TESTS_SOAK_LEVEL_H

#include "support/soup.h"

typedef struct level {
    soup triangles;
    vrc_mesh *mesh;
} level;

/* False when the file is absent, or needs the import library and that is. */
bool level_load(level *out, const char *path, float scale);
void level_free(level *loaded);

/* A random place where a walker of the default size can stand. The scene holds the level. */
vrc_vec3 level_choose_site(const level *loaded, const vrc_scene *scene, rng *r);

#endif

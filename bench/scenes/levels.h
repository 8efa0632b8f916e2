/* The real levels, which are the model files of one folder. */
#ifndef BENCH_LEVELS_H
#define BENCH_LEVELS_H

#include "scenes/scenes.h"

#define MAX_SCENES 32

/* A named scene that is made or read when it is first wanted. */
typedef struct scene_source {
    char name[32];
    bench_scene (*make)(const bench *b); /* NULL for a file. */
    char path[4096];
    float metres_per_unit;
    float size; /* Metres along the longest side. Unless it is zero, it replaces metres_per_unit. */
    bench_scene scene;
} scene_source;

/* Lists the levels in order of name, and returns their count. It is zero if the folder is absent. */
size_t find_levels(const char *folder, scene_source levels[MAX_SCENES]);

#endif

/* Finds the real levels. */
#include "scenes/levels.h"

#include "harness/bench.h"

#include <ctype.h>
#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A file with "_meshopt" in its name is a compressed copy of another level. */
static int is_level(const struct dirent *entry)
{
    static const char *const patterns[] = {
        "*.[xX]",
#ifdef BENCH_IMPORT
        "*.[gG][lL][bB]",
        "*.[gG][lL][tT][fF]",
        "*.[oO][bB][jJ]",
#endif
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], entry->d_name, FNM_PERIOD) == 0) return !strstr(entry->d_name, "_meshopt");
    return 0;
}

/* The name has only letters, digits and underscores, so it suits a command line and a CSV file. */
static void describe_level(scene_source *level, const char *folder, const char *file)
{
    snprintf(level->path, sizeof level->path, "%s/%s", folder, file);
    snprintf(level->name, sizeof level->name, "%.*s", (int)(strrchr(file, '.') - file), file);
    for (char *c = level->name; *c; c++)
        if (!isalnum((unsigned char)*c)) *c = '_';
    level->metres_per_unit = strcmp(level->name, "hotel_room") == 0 ? 0.001f : 1;
}

size_t find_levels(const char *folder, scene_source levels[MAX_SCENES])
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_level, alphasort);
    if (count < 0) return 0;
    if (count > MAX_SCENES) bench_stop(folder, "holds more than 32 levels");
    for (int i = 0; i < count; i++) {
        describe_level(&levels[i], folder, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
    return (size_t)count;
}

#include "level.h"

#include <stdlib.h>

static maze load_maze(const char *path)
{
    size_t size;
    char *text = read_grid_file(path, &size);
    maze m;
    grid_error error;
    const bool is_read = maze_read(text, size, &m, &error);
    free(text);
    if (!is_read) die("%s: %s", path, error.message);
    return m;
}

level *open_level(const level_source *source, vrc_error *error)
{
    const building_settings *s = &source->settings;
    if (!is_maze(source)) return open_world(source->path, s, error);
    level *l = open_maze(source->path ? load_maze(source->path)
                                      : maze_generate((int)source->rows, (int)source->columns, source->seed),
                         source->path);
    if (!s->has_start) return l;
    vrc_walker *walker;
    if (vrc_walker_create(&s->walker, &walker, error) != VRC_OK) die("%s", error->message);
    if (!building_floor_below(l->solid, walker, s->start, &l->start.position))
        die("walkthrough: the walker cannot stand at or below --start");
    if (s->has_heading) l->start.heading = s->heading;
    vrc_walker_destroy(walker);
    return l;
}

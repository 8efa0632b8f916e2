#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "walkthrough.h"

static const char keys[] = "1 2 3 4\twalk, mouse only, fly, orbit\n"
                           "W A S D, mouse\tmove and look; Shift is faster\n"
                           "Space, C\tjump, crouch\n"
                           "Left, right click\tname an object, teleport\n"
                           "V, X, B\tcollision model, split screen, from behind\n"
                           "F, N, L\tfog, snow, lantern\n"
                           "R, T, P\trestart, tour, print the position\n"
                           "Tab\tfree the mouse\n";

typedef struct level_options {
    const char *file, *up, *maze_size;
    float scale;
    uint32_t seed;
} level_options;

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

static maze generate_maze(const char *size, uint32_t seed)
{
    uint32_t rows, columns;
    if (!options_read_size(size, MAZE_MAX_CELLS, &rows, &columns) || rows > MAZE_MAX_CELLS / columns)
        die("walkthrough: --maze takes ROWSxCOLS, with 1 to %d cells in all, not \"%s\"", MAZE_MAX_CELLS,
            size);
    return maze_generate((int)rows, (int)columns, seed);
}

static vrc_mat4 placement_of(const level_options *o, const char *path)
{
    static const char *const names[] = {"x", "y", "z", "-x", "-y", "-z"};
    static const vrc_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    size_t i = 0;
    while (i < LENGTH_OF(names) && !equal_ignoring_case(o->up + (o->up[0] == '+'), names[i])) i++;
    if (i == LENGTH_OF(names)) die("walkthrough: --up takes x, y, z, -x, -y or -z, not \"%s\"", o->up);
    if (o->scale <= 0) die("walkthrough: --scale must be above zero");

    vrc_vec3 up = axes[i];
    if (path_has_extension(path, ".x")) up.z = -up.z; /* The loader has mirrored the file's z. */
    return vrc_mat4_compose((vrc_vec3){0, 0, 0}, vrc_quat_between(up, axes[1]),
                            (vrc_vec3){o->scale, o->scale, o->scale});
}

static level *open_level(const app *a, const level_options *o)
{
    if (o->maze_size && o->file) die("walkthrough: give either a file or --maze");
    if (o->maze_size || (o->file && path_has_extension(o->file, ".maze"))) {
        if (o->scale != 1 || !equal_ignoring_case(o->up, "y"))
            die("walkthrough: --scale and --up are not for mazes");
        return open_maze(o->file ? load_maze(o->file) : generate_maze(o->maze_size, o->seed), o->file);
    }
    char *path = o->file ? format_string("%s", o->file) : app_data_path(a, "house/house.world");
    const vrc_mat4 placement = placement_of(o, path);
    level *l = open_world(path, &placement);
    free(path);
    return l;
}

static mode mode_named(const char *name)
{
    for (mode m = WALKING; m < MODE_COUNT; m++)
        if (equal_ignoring_case(name, mode_names[m])) return m;
    die("walkthrough: --mode takes walk, mouse, fly or orbit, not \"%s\"", name);
}

void read_command_line(walkthrough *w, int argc, char **argv)
{
    static level_options o = {.up = "y"};
    static const char *mode_name = "walk", *scale = "1", *seed = "1";
    struct poptOption options[] = {
        {"scale", 0, POPT_ARG_STRING, &scale, 0, "metres in one of the file's units", "FACTOR"},
        {"up", 0, POPT_ARG_STRING, &o.up, 0, "the model's upward axis: x, y, z, -x, -y or -z", "AXIS"},
        {"maze", 0, POPT_ARG_STRING, &o.maze_size, 0, "make a maze", "ROWSxCOLS"},
        {"seed", 0, POPT_ARG_STRING, &seed, 0, "which maze; by default 1", "N"},
        {"tour", 0, POPT_ARG_NONE, &w->tour.is_running, 0, "walk the level's route", NULL},
        {"mode", 0, POPT_ARG_STRING, &mode_name, 0, "walk, mouse, fly or orbit", "MODE"},
        {"collision", 0, POPT_ARG_NONE, &w->shows_collision, 0, "show the collision model", NULL},
        {"split", 0, POPT_ARG_NONE, &w->is_split, 0, "show beside the view what its frustum culls", NULL},
        {"behind", 0, POPT_ARG_NONE, &w->is_from_behind, 0, "follow the walker from behind", NULL},
        {"fog", 0, POPT_ARG_NONE, &w->weather.has_fog, 0, "start in fog", NULL},
        {"snow", 0, POPT_ARG_NONE, &w->weather.has_snow, 0, "start in falling snow", NULL},
        {"lantern", 0, POPT_ARG_NONE, &w->weather.has_lantern, 0, "start at dusk, with a lantern", NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, model_options, 0, NULL, NULL},
        POPT_TABLEEND};
    const char *usage = "[OPTIONS] [FILE]\nWalks through a building, a level or a maze.\n"
                        "FILE is a .world, a .maze or a model; by default the included house.\n";
    w->app = app_create(&(app_desc){"walkthrough", usage, keys, options}, &o.file, argc, argv);
    char *end;
    o.scale = strtof(scale, &end);
    if (end == scale || *end || !isfinite(o.scale))
        die("walkthrough: --scale takes a number, not \"%s\"", scale);
    o.seed = options_read_count("walkthrough", "--seed", seed);
    w->mode = mode_named(mode_name);
    w->level = open_level(w->app, &o);
}

#include <math.h>

#include "walkthrough.h"

#define MAX_COORDINATE 1e8f

static const char keys[] = "1 2 3 4\twalk, mouse only, fly, orbit\n"
                           "W A S D, mouse\tmove and look; Shift is faster\n"
                           "Space, C\tjump, crouch\n"
                           "Left, right click\tprint a part's name, teleport\n"
                           "M, G\tplan or cutaway, note the viewpoint\n"
                           "V, X, B\tcollision model, split screen, from behind\n"
                           "F, N, L\tfog, snow, lantern\n"
                           "R, T, P\trestart, tour, print the position\n"
                           "Tab\tfree the mouse\n";

static void read_source(walkthrough *w, const char *maze_size, const char *seed)
{
    level_source *s = &w->source;
    s->settings = building_read_options("walkthrough");
    s->seed = options_read_count("walkthrough", "--seed", seed);
    if (maze_size && s->path) die("walkthrough: give either a file or --maze");
    if (maze_size && (!options_read_size(maze_size, MAZE_MAX_CELLS, &s->rows, &s->columns) ||
                      s->rows > MAZE_MAX_CELLS / s->columns))
        die("walkthrough: --maze takes ROWSxCOLS, with 1 to %d cells in all, not \"%s\"", MAZE_MAX_CELLS,
            maze_size);
    if (!maze_size && !s->path) s->path = app_data_path(w->app, "house/house.world");

    const bool is_scaled = s->settings.scale > 0 && s->settings.scale != 1;
    const bool is_turned = vrc_vec3_length(s->settings.up) > 0 && s->settings.up.y != 1;
    if (is_maze(s) && (is_scaled || is_turned)) die("walkthrough: --scale and --up are not for mazes");
}

static mode mode_named(const char *name)
{
    for (mode m = WALKING; m < MODE_COUNT; m++)
        if (equal_ignoring_case(name, mode_names[m])) return m;
    die("walkthrough: --mode takes walk, mouse, fly or orbit, not \"%s\"", name);
}

static viewpoint read_viewpoint(const char *text, mode m)
{
    float v[6] = {0};
    const bool has_extra = m == FLYING || m == ORBITING;
    if (options_read_numbers(text, v, has_extra ? 6 : 5) < 3 || fabsf(v[4]) > 90.001f ||
        fabsf(v[0]) + fabsf(v[1]) + fabsf(v[2]) > MAX_COORDINATE || (m == ORBITING && v[5] < 0))
        die("walkthrough: in %s mode --view takes X,Y,Z,HEADING,PITCH%s, with a pitch from -90 to 90, not "
            "\"%s\"",
            mode_names[m],
            m == FLYING     ? ",ROLL"
            : m == ORBITING ? ",DISTANCE"
                            : "",
            text);
    return (viewpoint){{v[0], v[1], v[2]}, remainderf(v[3], 360) * DEGREES, v[4] * DEGREES, v[5]};
}

void read_command_line(walkthrough *w, int argc, char **argv)
{
    static const char *mode_name = "walk", *maze_size, *seed = "1", *view, *zoom = "1", *cut;
    struct poptOption options[] = {
        {"maze", 0, POPT_ARG_STRING, &maze_size, 0, "make a maze", "ROWSxCOLS"},
        {"seed", 0, POPT_ARG_STRING, &seed, 0, "which maze; by default 1", "N"},
        {"tour", 0, POPT_ARG_NONE, &w->tour.is_running, 0, "walk the level's route", NULL},
        {"mode", 0, POPT_ARG_STRING, &mode_name, 0, "walk, mouse, fly or orbit", "MODE"},
        {"view", 0, POPT_ARG_STRING, &view, 0, "begin at a viewpoint that the G key has printed",
         "X,Y,Z,HEADING,PITCH"},
        {"plan", 0, POPT_ARG_NONE, &w->plan.is_shown, 0, "show the storey's plan, or in orbit mode a cutaway",
         NULL},
        {"zoom", 0, POPT_ARG_STRING, &zoom, 0, "enlarge the plan", "FACTOR"},
        {"cut", 0, POPT_ARG_STRING, &cut, 0, "show the plan or cutaway at this height", "METRES"},
        {"collision", 0, POPT_ARG_NONE, &w->shows_collision, 0, "show the collision model", NULL},
        {"split", 0, POPT_ARG_NONE, &w->is_split, 0, "show beside the view what its frustum culls", NULL},
        {"behind", 0, POPT_ARG_NONE, &w->is_from_behind, 0, "follow the walker from behind", NULL},
        {"fog", 0, POPT_ARG_NONE, &w->weather.has_fog, 0, "start in fog", NULL},
        {"snow", 0, POPT_ARG_NONE, &w->weather.has_snow, 0, "start in falling snow", NULL},
        {"lantern", 0, POPT_ARG_NONE, &w->weather.has_lantern, 0, "start at dusk, with a lantern", NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, building_options, 0, NULL, NULL},
        POPT_TABLEEND};
    const char *usage = "[OPTIONS] [FILE]\nWalks through a building, a level or a maze.\n"
                        "FILE is a .world, a .maze or a model; by default the included house.\n";
    w->app = app_create(&(app_desc){"walkthrough", usage, keys, options}, &w->source.path, argc, argv);
    read_source(w, maze_size, seed);
    w->mode = mode_named(mode_name);
    w->has_first_view = view != NULL;
    if (view) w->first_view = read_viewpoint(view, w->mode);
    w->plan.zoom = options_read_number("walkthrough", "--zoom", zoom, MIN_ZOOM, MAX_ZOOM);
    w->fixed_cut =
        cut ? options_read_number("walkthrough", "--cut", cut, -MAX_COORDINATE, MAX_COORDINATE) : NAN;
    if (cut) w->plan.is_shown = true;
    if (w->plan.is_shown) w->app->shows_help = false;
}

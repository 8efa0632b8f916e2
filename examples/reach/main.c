/* Reports which floor of a building a person of a given size can get to, and draws a plan of each storey. */
#include <stdlib.h>
#include <string.h>

#include "output_file.h"
#include "paths.h"
#include "reach.h"

static const output_kind plan_kind = {"it is not a plan that reach wrote; give another folder with --out",
                                      {PLAN_SIGNATURE}};

char *describe_walker(const vrc_walker_desc *w)
{
    return format_string("walker: radius %g m, height %g m, step height %g m, slope %.3g degrees", w->radius,
                         w->height, w->step_height, w->max_slope / DEGREES);
}

char *describe_storey(const survey *s, size_t index)
{
    const char *name = s->storeys[index].name;
    return format_string(name[0] ? "%d (%.60s)" : "%d%s", (int)index + 1, name);
}

char *describe_limit(const vrc_floor_barrier *barrier)
{
    static const char *const words[] = {"narrow", "low", "high"};
    if (barrier->kind < LENGTH_OF(words))
        return format_string("too %s: %.2f m", words[barrier->kind], barrier->limit);
    return format_string("too steep: %.0f deg", barrier->limit / DEGREES);
}

char *describe_obstacle(const survey *s, const vrc_floor_barrier *barrier)
{
    const building_part part =
        building_part_at(s->building, s->building->solid, barrier->instance, barrier->triangle);
    const bool needs_type = part.type[0] && strncmp(part.name, part.type, strlen(part.type)) != 0;
    return format_string("%s%s%.200s", needs_type ? part.type : "", needs_type ? " " : "", part.name);
}

static void print_barriers(const survey *s)
{
    if (s->barrier_count)
        say("barrier  kind and limit      storey    behind m2  at x,y,z                in the way");
    for (size_t i = 0; i < s->barrier_count; i++) {
        const vrc_floor_barrier *barrier = &s->barriers[i];
        const vrc_vec3 p = barrier->position;
        const space *behind = &s->spaces[barrier->to];
        char *limit = describe_limit(barrier), *obstacle = describe_obstacle(s, barrier);
        char *place = format_string("%.2f,%.2f,%.2f", tidy(p.x), tidy(p.y), tidy(p.z));
        say("%7d  %-19s %6d %12.1f  %-23s %s%s", (int)i + 1, limit, (int)storey_at(s, p) + 1,
            behind->area_behind, place, obstacle, behind->has_ground ? " (leads outside)" : "");
        free(limit);
        free(obstacle);
        free(place);
    }
    if (s->barrier_count) say("%s", "");
}

/* Returns the area that can be reached. */
static double print_storeys(const survey *s)
{
    double total[OUTSIDE] = {0};
    say("height m   reached m2   no way back m2   not reached m2   storey");
    for (size_t i = 0; i < s->storey_count; i++) {
        const double *area = s->storeys[i].area;
        char *name = describe_storey(s, i);
        say("%8.2f %12.1f %16.1f %16.1f   %s", tidy(s->storeys[i].level), area[REACHED], area[ONE_WAY],
            area[UNREACHED], name);
        free(name);
        for (int k = 0; k < OUTSIDE; k++) total[k] += area[k];
    }
    say("%8s %12.1f %16.1f %16.1f", "total", total[REACHED], total[ONE_WAY], total[UNREACHED]);
    if (s->area_beyond > 0) say("also reached: %.0f m2 of the site, beyond the plans", s->area_beyond);
    say("%s", "");
    return total[REACHED] + total[ONE_WAY] + s->area_beyond;
}

static char *plan_path(const char *folder, const char *file, size_t index)
{
    const char *name = path_name(file), *dot = strrchr(name, '.');
    const int length = (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name));
    return format_string("%s/%.*s-storey-%d.svg", folder, length, name, (int)index + 1);
}

static bool save_plans(const survey *s, const char *folder, const char *file)
{
    bool is_saved = true;
    for (size_t i = 0; i < s->storey_count; i++) {
        char *path = plan_path(folder, file, i);
        const text svg = draw_plan(s, i, path_name(file));
        const char *cause = output_save(path, &plan_kind, svg.bytes, svg.size);
        if (cause)
            warn("cannot write %s: %s", path, cause);
        else
            say("plan: %s", path);
        is_saved &= !cause;
        free(svg.bytes);
        free(path);
    }
    char *next = plan_path(folder, file, s->storey_count);
    if (path_is_file(next)) warn("%s is not from this run", next);
    free(next);
    return is_saved;
}

static void print_opening(const building *b)
{
    for (size_t i = 0; i < vrc_world_model_count(b->world); i++) {
        const vrc_world_model *m = vrc_world_model_at(b->world, i);
        const size_t count = vrc_model_warning_count(m->collision_model), shown = 4;
        for (size_t k = 0; k < count && k < shown; k++)
            warn("%s: %s", m->name, vrc_model_warning(m->collision_model, k));
        if (count > shown) warn("%s: and %d more", m->name, (int)(count - shown));
    }
    if (b->scale_note) say("%s", b->scale_note);
    char *walker = describe_walker(&b->settings.walker);
    say("%s", walker);
    free(walker);
    if (b->has_start) say("start: %.2f,%.2f,%.2f", tidy(b->start.x), tidy(b->start.y), tidy(b->start.z));
    say("%s", "");
}

int main(int argc, char **argv)
{
    static const char *file, *folder = ".", *cell_size, *max_drop;
    struct poptOption options[] = {
        {"out", 'o', POPT_ARG_STRING, &folder, 0, "where the plans go; by default the working folder",
         "FOLDER"},
        {"max-drop", 0, POPT_ARG_STRING, &max_drop, 0, "the longest fall; by default any", "METRES"},
        {"cell-size", 0, POPT_ARG_STRING, &cell_size, 0, "of the grid; by default 5/6 of the radius",
         "METRES"},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, building_options, 0, NULL, NULL},
        POPT_TABLEEND};
    const char *usage = "[OPTIONS] FILE\nFinds the floor that a person can get to, and draws a plan of each "
                        "storey.\nFILE is a model or a .world. For a wheelchair, try --step-height 0.02.\n";
    if (!options_read("reach", usage, options, &file, argc, argv)) return EXIT_SUCCESS;
    if (!file) die("reach: give a model or a .world; --help lists the options");
    building_settings settings = building_read_options("reach");
    const float cell = cell_size ? options_read_number("reach", "--cell-size", cell_size, 0.01f, 100) : 0;
    /* Zero would select the default. */
    const float drop = max_drop ? 1e-4f + options_read_number("reach", "--max-drop", max_drop, 0, 1e6f) : 0;

    vrc_error error;
    building *b = building_open(file, &settings, &error);
    if (!b) die("%s", error.message);
    const char *cause = make_folder(folder);
    if (cause) die("reach: cannot make the folder \"%s\": %s", folder, cause);
    print_opening(b);
    survey s = survey_building(b, cell, drop);
    const double area = print_storeys(&s);
    print_barriers(&s);
    const bool is_saved = save_plans(&s, folder, file);
    if (area == 0) warn("the walker can stand on no floor of the model; try --scale or --up");
    say("reachable: %.0f m2", area);
    survey_free(&s);
    building_destroy(b);
    return is_saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

#include <math.h>
#include <stdlib.h>

#include "building.h"
#include "model_file.h"
#include "util.h"

static const char *scale, *up, *start, *radius, *height, *eye_height, *step_height, *slope, **doors;
static int has_shut_doors, has_no_ground;

struct poptOption building_options[] = {
    {"scale", 0, POPT_ARG_STRING, &scale, 0, "metres in one of the file's units", "FACTOR"},
    {"up", 0, POPT_ARG_STRING, &up, 0, "the model's upward axis: x, y, z, -x, -y or -z", "AXIS"},
    {"doors", 0, POPT_ARG_ARGV, &doors, 0, "parts with such a name let one through; may be repeated",
     "PATTERN"},
    {"shut-doors", 0, POPT_ARG_NONE, &has_shut_doors, 0, "keep IFC doors solid", NULL},
    {"no-ground", 0, POPT_ARG_NONE, &has_no_ground, 0, "add no ground plane", NULL},
    {"start", 0, POPT_ARG_STRING, &start, 0, "start on the floor below this point; the heading is in degrees",
     "X,Y,Z[,HEADING]"},
    {"radius", 0, POPT_ARG_STRING, &radius, 0, "the walker's radius; by default 0.3", "METRES"},
    {"height", 0, POPT_ARG_STRING, &height, 0, "its height; by default 1.8", "METRES"},
    {"eye-height", 0, POPT_ARG_STRING, &eye_height, 0, "by default 0.92 of its height", "METRES"},
    {"step-height", 0, POPT_ARG_STRING, &step_height, 0, "its highest step; by default 0.35", "METRES"},
    {"slope", 0, POPT_ARG_STRING, &slope, 0, "its steepest slope; by default 45", "DEGREES"},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, model_options, 0, NULL, NULL},
    POPT_TABLEEND};

static vrc_vec3 read_axis(const char *program)
{
    static const char *const names[] = {"x", "y", "z", "-x", "-y", "-z"};
    static const vrc_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (equal_ignoring_case(up + (up[0] == '+'), names[i])) return axes[i];
    die("%s: --up takes x, y, z, -x, -y or -z, not \"%s\"", program, up);
}

static vrc_walker_desc read_walker(const char *program)
{
    const float eye_fraction = 0.92f;
    vrc_walker_desc w = {.struct_size = sizeof w, .height = 1.8f, .step_height = 0.35f, .max_slope = 45};
    if (eye_height) w.eye_height = options_read_number(program, "--eye-height", eye_height, 0.01f, 100);
    if (radius) w.radius = options_read_number(program, "--radius", radius, 0.01f, 100);
    w.height = height ? options_read_number(program, "--height", height, 0.02f, 200)
                      : fmaxf(w.eye_height > w.height ? w.eye_height / eye_fraction : w.height, 2 * w.radius);
    if (!radius) w.radius = fminf(0.3f, w.height / 2);
    if (w.height < 2 * w.radius) die("%s: --height must be at least twice --radius", program);
    if (w.height < w.eye_height) die("%s: --eye-height must not be more than --height", program);
    if (step_height) w.step_height = options_read_number(program, "--step-height", step_height, 0, 100);
    w.step_height = fminf(w.step_height, 0.75f * w.height);
    if (w.step_height == 0) w.flags = VRC_WALKER_NO_STEPS;
    if (slope) w.max_slope = options_read_number(program, "--slope", slope, 0, 85);
    w.max_slope = fmaxf(w.max_slope, 0.1f) * DEGREES; /* Zero would select the default. */
    return w;
}

building_settings building_read_options(const char *program)
{
    building_settings s = {.doors = doors,
                           .has_shut_doors = has_shut_doors,
                           .has_no_ground = has_no_ground,
                           .walker = read_walker(program)};
    if (scale) {
        if (options_read_numbers(scale, &s.scale, 1) != 1)
            die("%s: --scale takes a number, not \"%s\"", program, scale);
        if (s.scale <= 0) die("%s: --scale must be above zero", program);
    }
    if (up) s.up = read_axis(program);
    for (const char **door = doors; door && *door; door++)
        if (!**door) die("%s: --doors takes a name, and --shut-doors keeps doors solid", program);
    if (start) {
        float v[4] = {0};
        const size_t count = options_read_numbers(start, v, LENGTH_OF(v));
        if (count < 3) die("%s: --start takes X,Y,Z or X,Y,Z,HEADING, not \"%s\"", program, start);
        s.has_start = true;
        s.has_heading = count == 4;
        s.start = (vrc_vec3){v[0], v[1], v[2]};
        s.heading = remainderf(v[3], 360) * DEGREES;
    }
    return s;
}

/* A race on motorised walking frames through a care home, and a viewer for skeleton scripts. */
#include "race_screen.h"
#include "skeleton_viewer.h"

#include <stdlib.h>

typedef struct rally_options {
    const char *track, *skeleton, *driver, *python;
    uint32_t laps;
    int autoplay;
} rally_options;

static void show_skeleton(app *a, const rally_options *chosen)
{
    script source = script_open(a, chosen->skeleton, chosen->python, NULL);
    if (!source.skeleton && a->frames) die("there is no skeleton to show");
    run_skeleton_viewer(a, &source);
    script_close(&source);
}

static void play_race(app *a, const rally_options *chosen)
{
    char *track = app_data_path(a, "track/care_home.world"), *driver = app_data_path(a, "skeletons/human.py");
    script human = script_open(a, chosen->driver ? chosen->driver : driver, chosen->python, DRIVER_HANDS);
    if (!human.skeleton) die("there is no driver to race with");
    race r = {.human = &human, .laps = chosen->laps, .autoplay = chosen->autoplay};
    race_load(&r, chosen->track ? chosen->track : track);
    run_race(a, &r);
    race_free(&r);
    script_close(&human);
    free(driver);
    free(track);
}

int main(int argc, char **argv)
{
    static rally_options chosen = {.python = "python3"};
    static const char *laps = "3";
    struct poptOption options[] = {
        {"autoplay", 0, POPT_ARG_NONE, &chosen.autoplay, 0, "drive the player too, until the finish", NULL},
        {"laps", 0, POPT_ARG_STRING, &laps, 0, "the length of the race; by default 3", "N"},
        {"driver", 0, POPT_ARG_STRING, &chosen.driver, 0, "the people's .py or .skeleton file", "FILE"},
        {"skeleton", 0, POPT_ARG_STRING, &chosen.skeleton, 0,
         "no race: show one .py or .skeleton file to drop and drag", "FILE"},
        {"python", 0, POPT_ARG_STRING, &chosen.python, 0, "the interpreter; by default python3", "PROGRAM"},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, model_options, 0, NULL, NULL},
        POPT_TABLEEND};
    const app_desc desc = {
        .name = "rally",
        .usage =
            "[OPTIONS] [TRACK]\nRace a motorised walking frame through a care home.\n"
            "A skeleton is reloaded when it is saved.\nTRACK is a .world file; by default the care home.\n",
        .keys = "Arrows, W A S D\tdrive\nR\tget back on, upright\nF\tstick figures\nN\tnew race\n",
        .options = options};
    app *a = app_create(&desc, &chosen.track, argc, argv);
    chosen.laps = options_read_count(desc.name, "--laps", laps);
    if (chosen.laps == 0) die("--laps must be at least 1");
    if (chosen.skeleton)
        show_skeleton(a, &chosen);
    else
        play_race(a, &chosen);
    app_destroy(a);
    return 0;
}

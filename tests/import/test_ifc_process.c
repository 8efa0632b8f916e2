/* How IfcConvert is found and run. A shell script stands in for it, so these tests need no IfcOpenShell. */
#include "ifc_text.h"
#include "imports.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define WRITES_TRIANGLE                                                                                      \
    "printf 'newmtl Brick\\nKd 1 0.5 0\\nd 2.5e-1\\n' >model.mtl\n"                                          \
    "printf 'g id-110\\nv 0 0 0\\nv 4 0 0\\nv 0 0 3\\nusemtl Brick\\nf 1 2 3\\n' >model.obj\n"
#define STAND_IN(script)                                                                                     \
    assert_int_equal(chmod(saved("bin/IfcConvert", "#!/bin/sh\nPATH=/bin:/usr/bin\n" script), 0700), 0)

static char temporary[] = "tmp-XXXXXX";

static int make_folders(void **state)
{
    (void)state;
    mkdir("bin", 0700);
    unlink("bin/IfcConvert");
    saved("wall.ifc", IFC_WALL_FILE);
    return mkdir(temporary, 0700) || setenv("TMPDIR", temporary, 1) || setenv("PATH", "absent::bin", 1);
}

/* This fails the test if an import has left anything behind. */
static int remove_empty_temporary_folder(void **state)
{
    (void)state;
    return rmdir(temporary);
}

static void without_the_program_the_refusal_names_the_command(void **state)
{
    (void)state;
    assert_refused(vrc_model_import, "wall.ifc", NULL, VRC_ERROR_UNSUPPORTED,
                   "conda install -c conda-forge ifcopenshell");
    assert_refused(vrc_model_import, saved("wall.ply", IFC_WALL_FILE), NULL, VRC_ERROR_UNSUPPORTED,
                   "ifcopenshell");
}

static void it_runs_in_a_private_folder(void **state)
{
    (void)state;
    STAND_IN("ls -ld . | grep -q ^drwx------ && pwd | grep -q /tmp- || exit 1\n"
             "mkdir sub; : >sub/.left\n" WRITES_TRIANGLE);
    vrc_model *model = import("wall.ifc", NULL);
    assert_near(totals_of(model).area, 6, 0);
    assert_memory_equal(vrc_model_material(model, 0)->color, ((float[]){1, 0.5f, 0, 0.25f}),
                        sizeof(float[4]));
    vrc_model_destroy(model);
}

static void its_failures_are_errors(void **state)
{
    (void)state;
    STAND_IN(WRITES_TRIANGLE "kill -KILL $$\n");
    assert_refused(vrc_model_import, "wall.ifc", NULL, VRC_ERROR_FORMAT, "signal 9");
    STAND_IN("echo 'libTKernel.so is missing' >&2; exit 127\n");
    assert_refused(vrc_model_import, "wall.ifc", NULL, VRC_ERROR_FORMAT, "127: libTKernel.so is missing");
    STAND_IN("yes | head -n 100000\n");
    assert_refused(vrc_model_import, "wall.ifc", NULL, VRC_ERROR_FORMAT, "no triangles");
    STAND_IN(WRITES_TRIANGLE "echo 'f 1 2 4' >>model.obj\n");
    assert_refused(vrc_model_import, "wall.ifc", NULL, VRC_ERROR_FORMAT, "f 1 2 4");
}

static void files_that_it_would_misread_do_not_reach_it(void **state)
{
    (void)state;
    STAND_IN(WRITES_TRIANGLE);
    assert_refused(vrc_model_import, saved("cut.ifc", IFC_START("IFC4", IFC_METRES, "0.,0.,0.") IFC_WALL),
                   NULL, VRC_ERROR_FORMAT, "line 10: the file ends before END-ISO-10303-21");
    assert_refused(vrc_model_import, saved("a.ifczip", "PK\3\4"), NULL, VRC_ERROR_UNSUPPORTED, "unzip");
    assert_refused(vrc_model_import, saved("a.ifcxml", "<ifcXML/>"), NULL, VRC_ERROR_UNSUPPORTED, "ifcXML");
}

static void a_caller_may_ignore_its_children(void **state)
{
    (void)state;
    STAND_IN(WRITES_TRIANGLE);
    signal(SIGCHLD, SIG_IGN);
    vrc_model_destroy(import("wall.ifc", NULL));
    signal(SIGCHLD, SIG_DFL);
}

/* The stand-in has started when its id is in the file. */
static bool has_started(void *user)
{
    char text[32] = "";
    FILE *file = fopen("started", "r");
    if (!file) return false;
    if (fgets(text, sizeof text, file)) *(pid_t *)user = (pid_t)strtol(text, NULL, 10);
    fclose(file);
    return *(pid_t *)user > 0;
}

static void cancelling_ends_it_and_removes_its_folder(void **state)
{
    (void)state;
    unlink("started");
    STAND_IN("echo $$ >../../started; exec sleep 600\n");
    pid_t id = 0;
    const vrc_load_desc desc = {.struct_size = sizeof desc, .is_cancelled = has_started, .user = &id};
    assert_refused(vrc_model_import, "wall.ifc", &desc, VRC_ERROR_CANCELLED, "cancelled");
    assert_true(id > 0);
    assert_int_equal(kill(id, 0), -1);
}

static void every_failed_allocation_is_handled(void **state)
{
    (void)state;
    STAND_IN(WRITES_TRIANGLE);
    assert_handles_failed_allocations(vrc_model_import, "wall.ifc");
}

#define IN_FOLDERS(test) cmocka_unit_test_setup_teardown(test, make_folders, remove_empty_temporary_folder)

int main(void)
{
    if (!mkdtemp(temporary) || rmdir(temporary)) return 1;
    const struct CMUnitTest tests[] = {
        IN_FOLDERS(without_the_program_the_refusal_names_the_command),
        IN_FOLDERS(it_runs_in_a_private_folder),
        IN_FOLDERS(its_failures_are_errors),
        IN_FOLDERS(files_that_it_would_misread_do_not_reach_it),
        IN_FOLDERS(a_caller_may_ignore_its_children),
        IN_FOLDERS(cancelling_ends_it_and_removes_its_folder),
        IN_FOLDERS(every_failed_allocation_is_handled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

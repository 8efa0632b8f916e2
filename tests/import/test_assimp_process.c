/* What running Assimp in a process of its own guarantees. */
#include "import/assimp/protocol.h"
#include "model/invariants.h"
#include "shapes.h"

#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define OFF_TRIANGLE "OFF\n3 1 0\n0 0 0\n4 0 0\n0 3 0\n3 0 1 2\n"
#define SCENE_OF(object) "LWSC\n3\nLoadObjectLayer 1 " object "\n"

static const shape triangle = {6, {0, 0, 0}, {4, 3, 0}};

static void a_scene_includes_only_files_that_it_may_name(void **state)
{
    (void)state;
    mkdir("level", 0700);
    saved("level/near.off", OFF_TRIANGLE);
    saved("far.off", OFF_TRIANGLE);
    vrc_model *model =
        import(saved("level/two.lws", SCENE_OF("near.off\nLoadObjectLayer 1 ../far.off")), NULL);
    assert_int_equal(totals_of(model).triangles, 1);
    assert_warns(model, "far.off\" is outside");
    vrc_model_destroy(model);

    const vrc_load_desc desc = {.struct_size = sizeof desc, .folders = (const char *[]){".", NULL}};
    model = import("level/two.lws", &desc);
    assert_int_equal(totals_of(model).triangles, 2);
    vrc_model_destroy(model);

    unlink("level/pipe.off");
    assert_int_equal(mkfifo("level/pipe.off", 0600), 0);
    model = import(saved("level/pipe.lws", SCENE_OF("near.off\nLoadObjectLayer 1 pipe.off")), NULL);
    assert_warns(model, "pipe.off\" is a folder, a pipe");
    vrc_model_destroy(model);
}

static void assimp_reads_no_obj_even_within_a_scene(void **state)
{
    (void)state;
    saved("part.obj", "v 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3\n");
    assert_refused(vrc_model_import, saved("part.lws", SCENE_OF("part.obj")), NULL, VRC_ERROR_UNSUPPORTED,
                   "Wavefront");
}

static void any_text_format_may_be_utf16(void **state)
{
    (void)state;
    assert_shape_however_saved("-triangle.off", OFF_TRIANGLE, triangle);
}

static void an_empty_result_is_an_error(void **state)
{
    (void)state;
    assert_broken(saved("nothing.ase", "*3DSMAX_ASCIIEXPORT 200\n*SCENE {\n}\n"), "no triangles");
    assert_broken(saved("cube.m3d", "3DMO\x40\1\1\1 v HEAD f "), "Assimp");
}

static void faces_that_assimp_makes_up_are_an_error(void **state)
{
    (void)state;
    assert_broken(saved("index.off", "OFF\n3 1 0\n0 0 0\n4 0 0\n0 3 0\n3 0 1 9\n"), "out of range");
}

static void limits_hold(void **state)
{
    (void)state;
    const vrc_load_desc one = {.struct_size = sizeof one, .max_triangles = 1};
    assert_refused(vrc_model_import, saved("quad.off", "OFF\n4 1 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n"),
                   &one, VRC_ERROR_LIMIT, "more triangles");
    /* Assimp allocates 1.2 GB for this count. */
    const vrc_load_desc small = {.struct_size = sizeof small, .max_memory = 1 << 20};
    if (ASSIMP_LIMITS_MEMORY)
        assert_refused(vrc_model_import, saved("huge.off", "OFF\n100000000 1 0\n0 0 0\n"), &small,
                       VRC_ERROR_LIMIT, "memory");
}

/* Assimp instances the node within itself until its stack overflows. */
static void a_crash_of_assimp_is_an_error(void **state)
{
    (void)state;
    assert_broken(saved("loop.dae",
                        "<COLLADA version='1.4.1'><library_visual_scenes><visual_scene id='s'><node id='n'>"
                        "<instance_node url='#n'/></node></visual_scene></library_visual_scenes>"
                        "<scene><instance_visual_scene url='#s'/></scene></COLLADA>"),
                  "Assimp");
}

typedef struct job {
    char path[16], missing[16];
    vrc_model *model;
} job;

static void *run_job(void *argument)
{
    job *j = argument;
    vrc_model_import(j->path, NULL, &j->model, NULL);
    return NULL;
}

static void each_thread_gets_the_messages_of_its_own_file(void **state)
{
    (void)state;
    saved("near.off", OFF_TRIANGLE);
    job jobs[8];
    pthread_t threads[COUNT_OF(jobs)];
    for (unsigned i = 0; i < COUNT_OF(jobs); i++) {
        snprintf(jobs[i].path, sizeof jobs[i].path, "%u.lws", i);
        snprintf(jobs[i].missing, sizeof jobs[i].missing, "absent%u.off", i);
        text t = {0};
        text_add(&t, SCENE_OF("near.off\nLoadObjectLayer 1 %s"), jobs[i].missing);
        saved_text(jobs[i].path, t);
    }
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &jobs[i]), 0);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        pthread_join(threads[i], NULL);
        assert_warns(jobs[i].model, jobs[i].missing);
        for (size_t w = 0; w < vrc_model_warning_count(jobs[i].model); w++) {
            const char *warning = vrc_model_warning(jobs[i].model, w);
            assert_ptr_equal(strstr(warning, "absent"), strstr(warning, jobs[i].missing));
        }
        vrc_model_destroy(jobs[i].model);
    }
}

static void every_failed_allocation_is_handled(void **state)
{
    (void)state;
    assert_handles_failed_allocations(vrc_model_import, FILES "/z_up.fbx");
}

/* A model from these folders is valid, and is empty only with a warning. */
static void every_sample_of_assimp_loads_or_is_refused(void **state)
{
    (void)state;
    glob_t found;
    if (glob(ASSIMP_MODELS "/*/*", 0, NULL, &found) != 0) skip();
    size_t loaded_count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i] + sizeof ASSIMP_MODELS;
        if (strstr(path, "IFC/") || strstr(path, "OBJ/") || strncmp(path, "X/", 2) == 0 ||
            strstr(path, "OutOfMemory"))
            continue;
        vrc_model *model;
        if (vrc_model_import(found.gl_pathv[i], NULL, &model, NULL) != VRC_OK) continue;
        assert_string_equal(violated_invariant(model), "");
        if (!vrc_model_part_count(model)) assert_warns(model, "no triangles");
        loaded_count++;
        vrc_model_destroy(model);
    }
    globfree(&found);
    assert_true(loaded_count >= 150);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_includes_only_files_that_it_may_name),
        cmocka_unit_test(assimp_reads_no_obj_even_within_a_scene),
        cmocka_unit_test(any_text_format_may_be_utf16),
        cmocka_unit_test(an_empty_result_is_an_error),
        cmocka_unit_test(faces_that_assimp_makes_up_are_an_error),
        cmocka_unit_test(limits_hold),
        cmocka_unit_test(a_crash_of_assimp_is_an_error),
        cmocka_unit_test(each_thread_gets_the_messages_of_its_own_file),
        cmocka_unit_test(every_failed_allocation_is_handled),
        cmocka_unit_test(every_sample_of_assimp_loads_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

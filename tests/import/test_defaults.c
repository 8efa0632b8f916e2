/* Which files an import may read, its limits, and threads. */
#include "core/file.h"
#include "imports.h"

#ifdef _WIN32
int main(void) { return TEST_SKIPPED; }
#else

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FACE "usemtl red\nv 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3\n"

static const char *const further_folders[] = {"absent", "level_2", NULL};
static const vrc_load_desc with_folders = {.struct_size = sizeof with_folders, .folders = further_folders};

/* The models go in level/. The name of the folder beside it starts in the same way. */
static int make_folders(void **state)
{
    (void)state;
    mkdir("level", 0700);
    mkdir("level/Maps", 0700);
    mkdir("level_2", 0700);
    saved("level/Maps/Brick.png", "image");
    saved("level_2/far", "newmtl red\nKd 1 0 0\n# Long enough to be a buffer of 36 bytes.");
    const char *const links[][2] = {
        {"../level_2/far", "level/link"}, {"../level_2", "level/door"}, {"Maps/Brick.png", "level/inner"}};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        unlink(links[i][1]);
        if (symlink(links[i][0], links[i][1]) != 0) return -1;
    }
    unlink("level/pipe");
    return mkfifo("level/pipe", 0600);
}

static const char *saved_with(const char *path, const char *before, const char *name, const char *after)
{
    char text[2048];
    snprintf(text, sizeof text, "%s%s%s", before, name, after);
    return saved_json(path, text);
}

static const char *naming_library(const char *name)
{
    return saved_with("level/a.obj", "mtllib ", name, "\n" FACE);
}

static const char *naming_texture(const char *name)
{
    saved_with("level/maps.mtl", "newmtl red\nmap_Kd ", name, "");
    return naming_library("maps.mtl");
}

static const char *naming_x_texture(const char *name)
{
    return saved_with("level/a.x",
                      X_HEADER "Mesh {" TRIANGLE "MeshMaterialList { 1; 1; 0;; Material {" WHITE
                               "TextureFilename { '",
                      name, "'; } } } }");
}

static const char *naming_buffer(const char *name)
{
    return saved_with("level/a.gltf", "{'asset':{'version':'2.0'},'buffers':[{'byteLength':36,'uri':'", name,
                      "'}],'bufferViews':[{'buffer':0,'byteLength':36}],'nodes':[{'mesh':0}],"
                      "'accessors':[{'bufferView':0,'componentType':5121,'type':'VEC3','count':3}],"
                      "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]}");
}

static const char *naming_version_1_buffer(const char *name)
{
    return saved_with("level/old.gltf", "{'asset':{'version':'1.0'},'buffers':{'b':{'byteLength':36,'uri':'",
                      name,
                      "'}},'bufferViews':{'v':{'buffer':'b','byteLength':36}},'nodes':{'n':{'meshes':['m']}},"
                      "'accessors':{'p':{'bufferView':'v','componentType':5126,'type':'VEC3','count':3}},"
                      "'meshes':{'m':{'primitives':[{'attributes':{'POSITION':'p'}}]}},"
                      "'scene':'s','scenes':{'s':{'nodes':['n']}}}");
}

static void assert_never_read(const char *name, const char *cause)
{
    const char *(*const writers[])(const char *) = {naming_library, naming_texture, naming_x_texture};
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        vrc_model *model = import(writers[i](name), NULL);
        const vrc_material *material = vrc_model_material(model, 0);
        assert_near(totals_of(model).area, 6, 0);
        assert_warns(model, vrc_file_name(name));
        assert_warns(model, cause);
        assert_true(material->color[1] > 0);
        assert_string_equal(material->texture, "");
        assert_string_equal(material->texture_path, "");
        vrc_model_destroy(model);
    }
    assert_refused(vrc_model_import, naming_buffer(name), NULL, VRC_ERROR_IO, cause);
    assert_refused(vrc_model_import, naming_version_1_buffer(name), NULL, VRC_ERROR_IO, cause);
}

static void a_file_outside_is_read_only_from_a_further_folder(void **state)
{
    (void)state;
    char folder[1024], absolute[1100];
    assert_non_null(getcwd(folder, sizeof folder));
    snprintf(absolute, sizeof absolute, "%s/level_2/far", folder);
    const char *const names[] = {"../level_2/far", "Maps/../../LEVEL_2/far", "link", "door/far", absolute};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_never_read(names[i], "is outside the model's folder");
        vrc_model *model = import(naming_library(names[i]), &with_folders);
        assert_near(vrc_model_material(model, 0)->color[1], 0, 0);
        vrc_model_destroy(model);
        model = import(naming_texture(names[i]), &with_folders);
        assert_string_equal(vrc_model_material(model, 0)->texture_path, absolute);
        vrc_model_destroy(model);
        vrc_model_destroy(import(naming_buffer(names[i]), &with_folders));
    }
    assert_refused(vrc_model_import, naming_buffer("%2e%2e%2flevel_2%5cfar"), NULL, VRC_ERROR_IO,
                   "is outside");
}

static void nothing_waits_on_a_pipe(void **state)
{
    (void)state;
    assert_never_read("pipe", "a pipe");
    assert_refused(vrc_model_import, "level/pipe", NULL, VRC_ERROR_IO, "a pipe");
}

static void a_texture_inside_is_found_however_it_is_named(void **state)
{
    (void)state;
    const char *const names[] = {"Maps/Brick.png", "maps\\BRICK.PNG",          "../level/Maps/./Brick.png",
                                 "inner",          "/gone/art/maps/brick.png", "D:\\art\\Inner"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        vrc_model *model = import(naming_texture(names[i]), NULL);
        assert_string_equal(vrc_model_material(model, 0)->texture, names[i]);
        assert_non_null(strstr(vrc_model_material(model, 0)->texture_path, "/level/Maps/Brick.png"));
        assert_int_equal(vrc_model_warning_count(model), 0);
        vrc_model_destroy(model);
    }
}

static void a_missing_texture_is_named_in_a_warning(void **state)
{
    (void)state;
    const char *const paths[] = {naming_texture("gone.png"), naming_x_texture("gone.png")};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        vrc_model *model = import(paths[i], NULL);
        assert_warns(model, "the texture \"gone.png\" was not found");
        assert_string_equal(vrc_model_material(model, 0)->texture, "gone.png");
        vrc_model_destroy(model);
    }
}

static void a_file_past_a_limit_is_refused(void **state)
{
    (void)state;
    assert_int_equal(truncate(saved("huge.obj", FACE), ((off_t)1 << 30) + 1),
                     0); /* It takes no disk space. */
    assert_refused(vrc_model_import, "huge.obj", NULL, VRC_ERROR_LIMIT, "the limit is 1073741824");
    unlink("huge.obj");
    const vrc_load_desc few_bytes = {.struct_size = sizeof few_bytes, .max_file_size = 1000},
                        one_triangle = {.struct_size = sizeof one_triangle, .max_triangles = 1},
                        little_memory = {.struct_size = sizeof little_memory, .max_memory = 20000};
    assert_int_equal(truncate(saved("level/large.bin", "data"), 1001), 0);
    assert_refused(vrc_model_import, naming_buffer("large.bin"), &few_bytes, VRC_ERROR_LIMIT,
                   "large.bin: the file has 1001 bytes");
    assert_refused(vrc_model_import, saved("two.obj", FACE FACE), &one_triangle, VRC_ERROR_LIMIT,
                   "line 10: it has more triangles");
    assert_refused(vrc_model_import, FILES "/mirrored.gltf", &little_memory, VRC_ERROR_LIMIT, "more memory");
}

typedef struct job {
    const char *path, *message; /* An empty message means success. */
    int wrong_results;
} job;

static void *import_often(void *argument)
{
    job *j = argument;
    for (int i = 0; i < 200; i++) {
        vrc_model *model;
        vrc_error error;
        vrc_model_import(j->path, NULL, &model, &error);
        j->wrong_results +=
            *j->message ? !strstr(error.message, j->message) : vrc_model_part_count(model) != 1;
        vrc_model_destroy(model);
    }
    return NULL;
}

static void threads_get_their_own_results(void **state)
{
    (void)state;
    job jobs[] = {{FILES "/draco.gltf", "", 0},
                  {FILES "/meshopt.glb", "", 0},
                  {naming_texture("inner"), "", 0},
                  {saved("bad.obj", "v x"), "\"x\" is not a number", 0},
                  {saved("bad.gltf", "{"), "not valid JSON", 0}};
    pthread_t threads[COUNT_OF(jobs)];
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, import_often, &jobs[i]), 0);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) pthread_join(threads[i], NULL);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) assert_int_equal(jobs[i].wrong_results, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_outside_is_read_only_from_a_further_folder),
        cmocka_unit_test(nothing_waits_on_a_pipe),
        cmocka_unit_test(a_texture_inside_is_found_however_it_is_named),
        cmocka_unit_test(a_missing_texture_is_named_in_a_warning),
        cmocka_unit_test(a_file_past_a_limit_is_refused),
        cmocka_unit_test(threads_get_their_own_results),
    };
    return cmocka_run_group_tests(tests, make_folders, NULL);
}
#endif

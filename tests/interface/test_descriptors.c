/* Every descriptor is taken from a program built against an older header, in which it is shorter, and against
 * a newer one, in which it is longer. test_headers.py checks that none is missing here. */
#include "files.h"
#include "support/check.h"
#include "support/soup.h"

#include <stdlib.h>
#include <string.h>

/* Passes a descriptor to the call that takes it, and frees whatever that makes. */
typedef vrc_status user(const void *desc);

#define CHECK(use, type, ...) check_sizes(use, &(type){sizeof(type), __VA_ARGS__}, sizeof(type))

/* Uses the first `kept` bytes of a descriptor, followed by `filler`, as one of `struct_size` bytes. */
static vrc_status use_as(user *use, const void *desc, size_t kept, int filler, uint32_t struct_size)
{
    enum { ROOM = 256 };
    void *copy = malloc(ROOM);
    assert_non_null(copy);
    memset(copy, filler, ROOM);
    memcpy(copy, desc, kept);
    memcpy(copy, &struct_size, sizeof struct_size);
    const vrc_status status = use(copy);
    free(copy);
    return status;
}

static void check_sizes(user *use, const void *desc, uint32_t size)
{
    /* What follows an older struct is not the library's to read. These bytes would be refused or crash. */
    const uint32_t zero = 0;
    uint32_t older = size;
    do {
        assert_ok(use_as(use, desc, older, 0xff, older));
        older -= sizeof zero;
    } while (memcmp((const char *)desc + older, &zero, sizeof zero) == 0);

    /* A newer member is fine at its default, but one that is set must not be silently ignored. */
    assert_ok(use_as(use, desc, size, 0, size + 16));
    assert_int_equal(use_as(use, desc, size, 1, size + 16), VRC_ERROR_UNSUPPORTED);
}

static vrc_scene *make_floor(void)
{
    vrc_scene *scene;
    soup floor = {0};
    assert_ok(vrc_scene_create(NULL, &scene, NULL));
    soup_add_box(&floor, (vrc_vec3){-5, -1, -5}, (vrc_vec3){5, 0, 5});
    soup_place(&floor, scene, NULL);
    return scene;
}

static vrc_status create_mesh(const void *desc)
{
    vrc_mesh *mesh;
    const vrc_status status = vrc_mesh_create(desc, &mesh, NULL);
    vrc_mesh_destroy(mesh);
    return status;
}

static vrc_status create_height_field(const void *desc)
{
    vrc_mesh *mesh;
    const vrc_status status = vrc_mesh_create_height_field(desc, &mesh, NULL);
    vrc_mesh_destroy(mesh);
    return status;
}

static vrc_status create_scene(const void *desc)
{
    vrc_scene *scene;
    const vrc_status status = vrc_scene_create(desc, &scene, NULL);
    vrc_scene_destroy(scene);
    return status;
}

static vrc_status add_instance(const void *desc)
{
    vrc_scene *scene = make_floor();
    const vrc_status status =
        vrc_scene_add_with(scene, vrc_scene_mesh(scene, (vrc_instance){0, 1}), desc, NULL);
    vrc_scene_destroy(scene);
    return status;
}

/* A query has no status: with a filter that it cannot honour, it finds nothing. */
static vrc_status cast_ray(const void *filter)
{
    vrc_scene *scene = make_floor();
    const vrc_ray ray = {.origin = {0, 1, 0}, .direction = {0, -1, 0}, .t_max = 2};
    const bool found = vrc_scene_cast_ray(scene, &ray, filter, NULL);
    vrc_scene_destroy(scene);
    return found ? VRC_OK : VRC_ERROR_UNSUPPORTED;
}

static void meshes_and_scenes(void **state)
{
    (void)state;
    const vrc_triangle triangle = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    CHECK(create_mesh, vrc_mesh_desc, .vertex_count = 3, .triangle_count = 1, .positions = &triangle);
    CHECK(create_height_field, vrc_height_field_desc, 2, 2, .heights = (const float[4]){0, 1, 0, 1});
    CHECK(create_scene, vrc_scene_desc, .kernel = VRC_KERNEL_BEST);
    CHECK(add_instance, vrc_instance_desc, .layers = 0);
    CHECK(cast_ray, vrc_filter, .layers = 0);
}

static vrc_status load_model(const void *desc)
{
    vrc_model *model;
    const vrc_status status = vrc_model_load_memory(MODEL_TEXT, strlen(MODEL_TEXT), desc, &model, NULL);
    vrc_model_destroy(model);
    return status;
}

static vrc_status build_mesh(const void *desc)
{
    vrc_model *model;
    vrc_mesh *mesh;
    assert_ok(vrc_model_load_memory(MODEL_TEXT, strlen(MODEL_TEXT), NULL, &model, NULL));
    const vrc_status status = vrc_mesh_from_model_with(model, desc, &mesh, NULL);
    vrc_mesh_destroy(mesh);
    vrc_model_destroy(model);
    return status;
}

static vrc_status load_world(const void *desc)
{
    const char *text = "world 1\n";
    vrc_world *world;
    const vrc_status status = vrc_world_load_memory(text, strlen(text), "empty.world", desc, &world, NULL);
    vrc_world_destroy(world);
    return status;
}

static void files(void **state)
{
    (void)state;
    CHECK(load_model, vrc_load_desc, .flags = 0);
    CHECK(build_mesh, vrc_build_desc, .kernel = VRC_KERNEL_BEST);
    CHECK(load_world, vrc_world_desc, .flags = 0);
}

static vrc_status create_walker(const void *desc)
{
    vrc_walker *walker;
    const vrc_status status = vrc_walker_create(desc, &walker, NULL);
    vrc_walker_destroy(walker);
    return status;
}

static vrc_status step_walker(const void *input)
{
    const vrc_walker_desc desc = {.struct_size = sizeof desc};
    vrc_scene *scene = make_floor();
    vrc_walker *walker;
    assert_ok(vrc_walker_create(&desc, &walker, NULL));
    const vrc_status status = vrc_walker_step(walker, scene, input, 0.01f);
    vrc_walker_destroy(walker);
    vrc_scene_destroy(scene);
    return status;
}

static vrc_status create_ball(const void *desc)
{
    vrc_ball *ball;
    const vrc_status status = vrc_ball_create(desc, &ball, NULL);
    vrc_ball_destroy(ball);
    return status;
}

static vrc_status create_floor_map(const void *desc)
{
    vrc_scene *scene = make_floor();
    vrc_floor_map *map;
    const vrc_status status = vrc_floor_map_create(scene, desc, &map, NULL);
    vrc_floor_map_destroy(map);
    vrc_scene_destroy(scene);
    return status;
}

static void walkers_and_balls(void **state)
{
    (void)state;
    CHECK(create_walker, vrc_walker_desc, .flags = 0);
    CHECK(create_floor_map, vrc_floor_map_desc, .cell_size = 1);
    CHECK(step_walker, vrc_walker_input, .crouch = 0);
    CHECK(create_ball, vrc_ball_desc, .radius = 0.5f);
}

/* Two loose particles, which the calls below add to. */
static vrc_skeleton *pair;

static vrc_status create_skeleton(const void *desc)
{
    vrc_skeleton *skeleton;
    const vrc_status status = vrc_skeleton_create(desc, &skeleton, NULL);
    vrc_skeleton_destroy(skeleton);
    return status;
}

static vrc_status add_particle(const void *desc) { return vrc_skeleton_add_particle(pair, desc, NULL, NULL); }
static vrc_status add_bone(const void *desc) { return vrc_skeleton_add_bone(pair, desc, NULL, NULL); }
static vrc_status add_rope(const void *desc) { return vrc_skeleton_add_rope(pair, desc, NULL); }
static vrc_status add_box(const void *desc) { return vrc_skeleton_add_box(pair, desc, NULL, NULL); }

static vrc_status create_system(const void *desc)
{
    vrc_body_system *system;
    const vrc_status status = vrc_body_system_create(desc, &system, NULL);
    vrc_body_system_destroy(system);
    return status;
}

static vrc_status create_body(const void *desc)
{
    vrc_body_system *system;
    vrc_body *body;
    assert_ok(vrc_body_system_create(NULL, &system, NULL));
    const vrc_status status = vrc_body_create(system, desc, &body, NULL);
    vrc_body_system_destroy(system);
    return status;
}

static void bodies(void **state)
{
    (void)state;
    assert_ok(vrc_skeleton_create(NULL, &pair, NULL));
    assert_ok(add_particle(&(vrc_particle_desc){sizeof(vrc_particle_desc), .position = {0, 1, 0}}));
    CHECK(create_skeleton, vrc_skeleton_desc, .flags = 0);
    CHECK(add_particle, vrc_particle_desc, .flags = 0);
    CHECK(add_bone, vrc_bone_desc, .b = 1);
    CHECK(add_rope, vrc_rope_desc, .b = 1);
    CHECK(add_box, vrc_box_desc, .bounds.max = {1, 1, 1});
    CHECK(create_system, vrc_body_system_desc, .rate = 0);
    CHECK(create_body, vrc_body_desc, .skeleton = pair);
    vrc_skeleton_destroy(pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(meshes_and_scenes), cmocka_unit_test(files),
                                       cmocka_unit_test(walkers_and_balls), cmocka_unit_test(bodies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

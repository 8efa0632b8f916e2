/* Drivers sit on the rally's vehicle, stay there while it drives, and are thrown by a crash. */
#include <math.h>
#include <string.h>

#include "support/check.h"
#include "vehicle.h"

#define DT (1.0f / 60)
#define WALL_Z (-40.0f)

static const vrc_aabb BOUNDS = {{-0.34f, 0, -0.42f}, {0.34f, 1, 0.42f}};

/* A short figure with its arms out, its feet apart, toes, one pelvis, and bones that point either way. */
static const char STICK_FIGURE[] =
    "skeleton 1\n"
    "particle p 3 0.7 0\nparticle n 3 1.15 0\nparticle h 3 1.3 0\n"
    "particle a 2.85 0.38 0\nparticle b 2.7 0.08 0\nparticle c 2.7 0.05 -0.15\n"
    "particle d 3.15 0.38 0\nparticle e 3.3 0.08 0\nparticle f 3.3 0.05 -0.15\n"
    "particle i 2.7 1.15 0\nparticle left_hand 2.4 1.15 0\nparticle j 3.3 1.15 0\nparticle right_hand 3.6 "
    "1.15 0\n"
    "particle s 3 0.95 0\nbone p s\nbone s n\nbone n h\nbone a p\nbone a b\nbone b c\nbone p d\nbone e "
    "d\nbone f e\n"
    "bone n i\nbone left_hand i\nbone j n\nbone j right_hand\n";

typedef struct figure {
    const char *text; /* NULL for the rally's own human. */
    const char *head, *hips[2], *knees[2], *ankles[2];
} figure;

static figure human = {
    NULL, "head", {"left_hip", "right_hip"}, {"left_knee", "right_knee"}, {"left_foot", "right_foot"}};
static figure stick = {STICK_FIGURE, "h", {"p", "p"}, {"a", "d"}, {"b", "e"}};

/* In the vehicle's space. */
static vrc_vec3 place_of(const vehicle *v, const char *name)
{
    const vrc_mat4 pose = vehicle_pose(v);
    vrc_mat4 inverse;
    assert_true(vrc_mat4_inverse(&pose, &inverse));
    const uint32_t particle = vrc_skeleton_find(v->skeleton, VRC_ITEM_PARTICLE, name);
    assert_int_not_equal(particle, VRC_NOT_FOUND);
    return vrc_mat4_transform_point(&inverse, vrc_body_position(v->driver, particle));
}

static void assert_seated(const vehicle *v, const figure *f)
{
    assert_between(vrc_vec3_distance(place_of(v, f->knees[0]), place_of(v, f->knees[1])), 0.1, 0.18);
    assert_between(vrc_vec3_distance(place_of(v, f->ankles[0]), place_of(v, f->ankles[1])), 0.1, 0.18);
    assert_between(place_of(v, f->head).y, 1.2, 1.45);
    for (int i = 0; i < 2; i++) {
        const vrc_vec3 hip = place_of(v, f->hips[i]), knee = place_of(v, f->knees[i]),
                       ankle = place_of(v, f->ankles[i]);
        assert_between(hip.y, 0.63, 0.7);
        assert_near(hip.z, 0.21, 0.01);
        const vrc_vec3 thigh = vrc_vec3_normalize(vrc_vec3_subtract(knee, hip)),
                       shin = vrc_vec3_normalize(vrc_vec3_subtract(ankle, knee));
        assert_between(thigh.z, -1, -0.95);
        assert_between(shin.y, -1, -0.95);
        assert_vec3_near(place_of(v, DRIVER_HANDS[i]), i ? 0.28 : -0.28, 1, -0.17, 0.01);
    }
}

static void assert_bones_keep_their_lengths(const vehicle *v)
{
    const vrc_body_desc desc = {.struct_size = sizeof desc, .skeleton = v->skeleton};
    vrc_body *standing;
    assert_ok(vrc_body_create(v->system, &desc, &standing, NULL));
    vrc_capsule rest, posed;
    for (uint32_t i = 0; vrc_body_bone(standing, i, &rest) && vrc_body_bone(v->driver, i, &posed); i++)
        assert_near(vrc_vec3_distance(posed.a, posed.b), vrc_vec3_distance(rest.a, rest.b), 1e-4);
    vrc_body_destroy(standing);
}

static void step(vehicle *v, float throttle, float steering)
{
    v->controls = (controls){throttle, steering};
    assert_ok(vrc_body_system_step(v->system, v->scene, DT));
    vehicle_carry_driver(v, DT);
}

static void drive_and_crash(vehicle *v, const figure *f)
{
    const vrc_vec3 start = {0, 0, 0}, ahead = {0, 0, -1};
    vehicle_place(v, start, ahead);
    assert_bones_keep_their_lengths(v);
    for (int i = 0; i < 360; i++) { /* It waits, speeds up, turns hard and brakes. */
        assert_seated(v, f);
        step(v, i < 90 ? 0 : i < 300 ? 1 : -0.6f, i > 210 ? 1 : 0);
    }
    vehicle_place(v, start, ahead);
    for (int i = 0; i < 600 && v->is_seated; i++) step(v, 1, 0);
    assert_between(vehicle_position(v).z, WALL_Z, WALL_Z + 1);
    for (int i = 0; i < 240; i++) step(v, 1, 0);
    assert_between(vrc_body_position(v->driver, VRC_WHOLE_BODY).y, 0, 0.45);
    assert_between(vrc_body_position(v->driver, VRC_WHOLE_BODY).z, WALL_Z, WALL_Z + 3);
    vehicle_place(v, start, ahead);
    assert_seated(v, f);
}

static void a_driver_sits_until_a_crash(void **state)
{
    const figure *f = *state;
    const vrc_vec3 floor_and_wall[] = {{-200, 0, -99},    {0, 0, 200},      {200, 0, -99},
                                       {-50, -1, WALL_Z}, {50, -1, WALL_Z}, {0, 50, WALL_Z}};
    const vrc_mesh_desc mesh_desc = {
        .struct_size = sizeof mesh_desc, .positions = floor_and_wall, .vertex_count = 6, .triangle_count = 2};
    vrc_mesh *mesh;
    vrc_scene *scene;
    vrc_body_system *system;
    vrc_skeleton *skeleton;
    assert_ok(vrc_mesh_create(&mesh_desc, &mesh, NULL));
    assert_ok(vrc_scene_create(NULL, &scene, NULL));
    assert_ok(vrc_scene_add(scene, mesh, NULL, NULL));
    assert_ok(vrc_body_system_create(NULL, &system, NULL));
    assert_ok(f->text ? vrc_skeleton_load_memory(f->text, strlen(f->text), NULL, &skeleton, NULL)
                      : vrc_skeleton_load(HUMAN, NULL, &skeleton, NULL));
    vehicle v;
    vehicle_create(&v, system, scene, BOUNDS, 1);
    vehicle_set_driver(&v, skeleton);
    drive_and_crash(&v, f);
    vehicle_destroy(&v);
    vrc_skeleton_destroy(skeleton);
    vrc_body_system_destroy(system);
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(a_driver_sits_until_a_crash, &human),
                                       cmocka_unit_test_prestate(a_driver_sits_until_a_crash, &stick)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

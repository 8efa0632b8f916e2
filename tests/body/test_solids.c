/* A ragdoll and each kind of solid. The simpler bodies are tested with the solids. */
#include "body_fixture.h"

enum { KINDS = 4 };

/* Each has a radius or a half size of 20 m, and its top at the origin. */
static vrc_instance add_solid(body_fixture *f, int kind, uint64_t flags)
{
    vrc_vec3 corners[8];
    for (int i = 0; i < 8; i++) corners[i] = v3(i & 1 ? 20 : -20, i & 2 ? 0 : -40, i & 4 ? 20 : -20);
    const vrc_sphere sphere = {{0, -20, 0}, 20};
    const vrc_capsule capsule = {{-5, -20, 0}, {5, -20, 0}, 20};
    const vrc_obb box = {{0, -20, 0}, {20, 20, 20}, {0, 0, 0, 1}};
    vrc_mesh *mesh;
    assert_ok(kind == 0   ? vrc_mesh_create_sphere(&sphere, NULL, &mesh, NULL)
              : kind == 1 ? vrc_mesh_create_capsule(&capsule, NULL, &mesh, NULL)
              : kind == 2 ? vrc_mesh_create_box(&box, NULL, &mesh, NULL)
                          : vrc_mesh_create_hull(corners, 8, NULL, &mesh, NULL));
    const vrc_instance_desc desc = {.struct_size = sizeof desc, .flags = flags};
    vrc_instance solid;
    assert_ok(vrc_scene_add_with(f->scene, mesh, &desc, &solid));
    vrc_mesh_destroy(mesh);
    return solid;
}

BODY_TEST(a_ragdoll_ends_asleep_on_top_from_above_or_inside)
{
    const float heights[] = {1, -0.5f, -1.4f, -4};
    for (int i = 0; i < 8 * KINDS; i++) {
        const vrc_instance solid = add_solid(f, i % KINDS, i / KINDS % 2 ? VRC_INSTANCE_ONE_WAY : 0);
        const vrc_body *ragdoll = fixture_add_body(f, "human.skeleton", v3(0, heights[i / 8], 0), STILL);
        fixture_run(f, 5);
        assert_true(vrc_body_is_asleep(ragdoll));
        assert_between(depth_of(f, ragdoll), 0, 0.005);
        assert_between(bounds_of(ragdoll).min.y, -0.1, 0.15);
        fixture_clear(f);
        assert_ok(vrc_scene_remove(f->scene, solid));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {WITH_FIXTURE(a_ragdoll_ends_asleep_on_top_from_above_or_inside)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

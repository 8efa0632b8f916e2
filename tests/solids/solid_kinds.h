/* One solid of each kind, each about 2 m wide and centred on the origin. */
#ifndef TESTS_SOLIDS_SOLID_KINDS_H
#define TESTS_SOLIDS_SOLID_KINDS_H

#include "math/vec3.h"
#include "support/check.h"
#include "support/soup.h"

#include <vrcollide/solid.h>

enum { SPHERE, CAPSULE, BOX, HULL, SOLID_MESH, KIND_COUNT };

/* Also empties the list. */
static inline vrc_mesh *solid_of_soup(soup *s, vrc_kernel kernel)
{
    vrc_mesh_desc desc = soup_desc(s);
    desc.flags = VRC_MESH_SOLID, desc.kernel = kernel;
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    soup_free(s);
    return mesh;
}

/* Each has its top at y = 1 and a side at x = 1. The capsule lies along z. The hull is a cube with a point at
 * each end of the z axis, and the mesh is a cube. */
static inline vrc_mesh *unit_solid(int kind, vrc_kernel kernel)
{
    const vrc_build_desc desc = {.struct_size = sizeof desc, .kernel = kernel};
    vrc_vec3 points[10] = {[8] = {0, 0, 2}, [9] = {0, 0, -2}};
    for (int i = 0; i < 8; i++) points[i] = v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    vrc_mesh *mesh = NULL;
    if (kind == SPHERE) assert_ok(vrc_mesh_create_sphere(&(vrc_sphere){.radius = 1}, &desc, &mesh, NULL));
    if (kind == CAPSULE)
        assert_ok(vrc_mesh_create_capsule(&(vrc_capsule){{0, 0, -1}, {0, 0, 1}, 1}, &desc, &mesh, NULL));
    if (kind == BOX) assert_ok(vrc_mesh_create_box(&(vrc_obb){.half_size = {1, 1, 1}}, &desc, &mesh, NULL));
    if (kind == HULL) assert_ok(vrc_mesh_create_hull(points, COUNT_OF(points), &desc, &mesh, NULL));
    if (kind != SOLID_MESH) return mesh;
    soup s = {0};
    soup_add_box(&s, v3(-1, -1, -1), v3(1, 1, 1));
    return solid_of_soup(&s, kernel);
}

/* Also releases the mesh. */
static inline vrc_instance place_mesh(vrc_scene *scene, vrc_mesh *mesh, vrc_vec3 position, float scale)
{
    const vrc_mat4 transform = vrc_mat4_compose(position, vrc_quat_identity(), v3(scale, scale, scale));
    vrc_instance instance;
    assert_ok(vrc_scene_add(scene, mesh, &transform, &instance));
    vrc_mesh_destroy(mesh);
    return instance;
}

static inline vrc_instance place_solid(vrc_scene *scene, int kind, vrc_vec3 position, float scale)
{
    return place_mesh(scene, unit_solid(kind, VRC_KERNEL_BEST), position, scale);
}

static inline vrc_scene *empty_scene(void)
{
    vrc_scene *scene;
    assert_ok(vrc_scene_create(NULL, &scene, NULL));
    return scene;
}

#endif

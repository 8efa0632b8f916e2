#include "support/check.h"
#include "support/soup.h"

vrc_instance soup_place_on_kernel(soup *s, vrc_scene *scene, const vrc_mat4 *transform, vrc_kernel kernel)
{
    vrc_mesh *mesh = soup_mesh(s, kernel);
    vrc_instance instance = {0, 0};
    assert_ok(vrc_scene_add(scene, mesh, transform, &instance));
    vrc_mesh_destroy(mesh);
    soup_free(s);
    return instance;
}

/* Loads a model and raycasts down at its centre: minimal examples/minimal/pyramid.x */
#include <stdio.h>
#include <vrcollide/vrcollide.h>

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: %s MODEL.x\n", argv[0]);
        return 2;
    }
    vrc_model *model = NULL;
    vrc_mesh *mesh = NULL;
    vrc_error error;
    vrc_status status = vrc_model_load(argv[1], NULL, &model, &error);
    if (status == VRC_OK) status = vrc_mesh_from_model(model, &mesh, &error);
    vrc_model_destroy(model); /* The mesh has its own copy of the triangles. */
    if (status != VRC_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    const vrc_aabb box = vrc_mesh_bounds(mesh);
    const vrc_vec3 above = {(box.min.x + box.max.x) / 2, box.max.y + 1, (box.min.z + box.max.z) / 2};
    const vrc_ray ray = {.origin = above, .direction = {0, -1, 0}, .t_max = VRC_MAX_COORDINATE};
    vrc_hit hit;
    if (vrc_mesh_cast_ray(mesh, &ray, &hit))
        printf("The ray hits triangle %u of %u at (%g, %g, %g).\n", hit.triangle,
               vrc_mesh_triangle_count(mesh), hit.position.x, hit.position.y, hit.position.z);
    else
        printf("The ray misses all %u triangles.\n", vrc_mesh_triangle_count(mesh));

    vrc_mesh_destroy(mesh);
    return 0;
}

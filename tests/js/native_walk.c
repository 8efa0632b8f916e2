/* Walks with the native library, for same_bits.test.js to compare with the npm package.
 * Standard input has a triangle count and the triangles, and then five floats for each step: the velocity,
 * the jump speed and whether to crouch. Standard output gets the position and the saved state after each
 * step. */
#include <stdio.h>
#include <vrcollide/vrcollide.h>

enum { MAX_TRIANGLES = 4096 };

static bool add_level(vrc_scene *scene)
{
    static vrc_triangle triangles[MAX_TRIANGLES];
    uint32_t count;
    if (fread(&count, sizeof count, 1, stdin) != 1 || count > MAX_TRIANGLES ||
        fread(triangles, sizeof *triangles, count, stdin) != count)
        return false;
    const vrc_mesh_desc desc = {.struct_size = sizeof desc,
                                .vertex_count = 3 * count,
                                .triangle_count = count,
                                .positions = triangles};
    vrc_mesh *mesh;
    const bool ok =
        vrc_mesh_create(&desc, &mesh, NULL) == VRC_OK && vrc_scene_add(scene, mesh, NULL, NULL) == VRC_OK;
    vrc_mesh_destroy(mesh);
    return ok;
}

static bool walk(vrc_walker *walker, const vrc_scene *scene)
{
    for (float step[5]; fread(step, sizeof step, 1, stdin) == 1;) {
        const vrc_walker_input input = {.struct_size = sizeof input,
                                        .velocity = {step[0], step[1], step[2]},
                                        .jump_speed = step[3],
                                        .crouch = step[4] != 0};
        vrc_walker_state state;
        if (vrc_walker_step(walker, scene, &input, 1.0f / 60) != VRC_OK ||
            vrc_walker_save(walker, &state) != VRC_OK)
            return false;
        const vrc_vec3 position = vrc_walker_position(walker);
        if (fwrite(&position, sizeof position, 1, stdout) != 1 ||
            fwrite(&state, sizeof state, 1, stdout) != 1)
            return false;
    }
    return true;
}

int main(void)
{
    const vrc_walker_desc desc = {.struct_size = sizeof desc, .position = {0, 2, 0}};
    vrc_scene *scene = NULL;
    vrc_walker *walker = NULL;
    const bool ok = vrc_scene_create(NULL, &scene, NULL) == VRC_OK && add_level(scene) &&
                    vrc_walker_create(&desc, &walker, NULL) == VRC_OK && walk(walker, scene);
    vrc_walker_destroy(walker);
    vrc_scene_destroy(scene);
    return ok ? 0 : 1;
}

#include "soak/level.h"

#include "math/vec3.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef HAS_IMPORT
#include <vrcollide/import.h>
#endif

bool level_load(level *out, const char *path, float scale)
{
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    fclose(file);
    vrc_model *model;
#ifdef HAS_IMPORT
    assert_ok(vrc_model_import(path, NULL, &model, NULL));
#else
    if (strcmp(strrchr(path, '.'), ".x") != 0) return false;
    assert_ok(vrc_model_load(path, NULL, &model, NULL));
#endif
    vrc_mesh *unscaled;
    assert_ok(vrc_mesh_from_model(model, &unscaled, NULL));
    vrc_model_destroy(model);
    const uint32_t count = vrc_mesh_triangle_count(unscaled);
    out->triangles = (soup){calloc(count, sizeof(vrc_triangle)), count, count};
    assert_int_equal(vrc_mesh_copy_triangles(unscaled, out->triangles.triangles, count), count);
    vrc_mesh_destroy(unscaled);
    soup_scale_and_shift(&out->triangles, scale, v3(0, 0, 0));
    out->mesh = soup_mesh(&out->triangles, VRC_KERNEL_BEST);
    return true;
}

void level_free(level *loaded)
{
    vrc_mesh_destroy(loaded->mesh);
    soup_free(&loaded->triangles);
}

/* Looking down from beside a random triangle favours the places that have the most detail. */
vrc_vec3 level_choose_site(const level *loaded, const vrc_scene *scene, rng *r)
{
    vrc_walker *walker;
    assert_ok(vrc_walker_create(&(vrc_walker_desc){.struct_size = sizeof(vrc_walker_desc)}, &walker, NULL));
    vrc_vec3 site;
    for (bool is_found = false; !is_found;) {
        const vrc_vec3 corner = loaded->triangles.triangles[random_below(r, loaded->triangles.count)].a;
        const vrc_ray down = {v3_add(corner, random_point(r, 1)), 0, {0, -1, 0}, 4};
        vrc_hit hit;
        is_found = vrc_scene_cast_ray(scene, &down, NULL, &hit) &&
                   vrc_walker_can_stand(walker, scene, hit.position, NULL, &site);
    }
    vrc_walker_destroy(walker);
    return site;
}

#include "level.h"

#include "math/vec3.h"
#include "support/check.h"
#include "support/soup.h"

/* A rotation about y by twice the angle that has this tangent. It needs no trigonometry. */
static vrc_mat4 yaw_transform(float tangent, vrc_vec3 position)
{
    const float tangent_squared = tangent * tangent;
    const float cosine = (1 - tangent_squared) / (1 + tangent_squared),
                sine = 2 * tangent / (1 + tangent_squared);
    return (vrc_mat4){
        {cosine, 0, -sine, 0, 0, 1, 0, 0, sine, 0, cosine, 0, position.x, position.y, position.z, 1}};
}

static vrc_vec3 floor_corner(int x, int z)
{
    rng own = {(uint64_t)x * 100 + (uint64_t)z};
    return v3((float)x, random_between(&own, 0, 0.15f), (float)z);
}

static soup make_yard(void)
{
    soup s = {0};
    for (int x = -8; x < 8; x++)
        for (int z = -8; z < 8; z++)
            soup_add_quad(&s, floor_corner(x, z), floor_corner(x, z + 1), floor_corner(x + 1, z + 1),
                          floor_corner(x + 1, z));
    soup_add_box(&s, v3(-8, -1, -8), v3(8, 8, 8));
    for (int step = 0; step < 8; step++)
        soup_add_box(&s, v3(2 + 0.3f * (float)step, 0, 3), v3(6, 0.2f * (float)(step + 1), 6));
    soup_add_tiles(&s, v3(-2, 0, 3), v3(-0.5f, 0.2f, 0), v3(0, 0, 0.5f), 8, 6);
    return s;
}

level make_level(vrc_kernel kernel)
{
    level l;
    const vrc_scene_desc desc = {.struct_size = sizeof desc, .kernel = kernel};
    assert_ok(vrc_scene_create(&desc, &l.scene, NULL));
    soup s = make_yard();
    soup_place_on_kernel(&s, l.scene, NULL, kernel);

    rng r = {3};
    for (int rock = 0; rock < 20; rock++) {
        const vrc_vec3 center = random_position(&r);
        vrc_mat4 transform = yaw_transform(random_between(&r, -1, 1), v3(center.x, center.y / 4, center.z));
        transform.m[4] = random_between(&r, -0.3f, 0.3f);
        transform.m[5] = rock % 2 ? 0.4f : -0.7f;
        soup_add_globe(&s, 3, 0.3f, &r);
        soup_scale_and_shift(&s, 0.6f, v3(0, 0, 0));
        soup_place_on_kernel(&s, l.scene, &transform, kernel);
    }

    soup_add_box(&s, v3(-2, 0, -1), v3(2, 0.2f, 1));
    l.platform = soup_place_on_kernel(&s, l.scene, NULL, kernel);
    return l;
}

void move_platform(const level *l, int frame)
{
    const float swing = fabsf((float)((frame + 360) % 480) / 120 - 2) - 1;
    const vrc_mat4 transform = yaw_transform(swing, v3(0, 0.3f * swing * swing, 2 * swing));
    assert_ok(vrc_scene_move(l->scene, l->platform, &transform));
}

vrc_vec3 random_position(rng *r)
{
    const vrc_vec3 p = random_point(r, 7);
    return v3(p.x, 0.8f + p.y / 7, p.z);
}

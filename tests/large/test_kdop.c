/* The k-DOP, which is found by a pruned traversal, is compared with one of every corner in double precision.
 */
#include "mesh/split_level.h"

static double support_of(const soup *s, dvec3 direction)
{
    double support = -INFINITY;
    for (const vrc_triangle *t = s->triangles; t < s->triangles + s->count; t++) {
        const vrc_vec3 corners[] = {t->a, t->b, t->c};
        for (size_t i = 0; i < 3; i++) support = fmax(support, d3_dot(d3_from(corners[i]), direction));
    }
    return support;
}

static void compare_supports(vrc_kernel kernel)
{
    for (size_t trial = 0; trial < 2 * (size_t)SETTING_COUNT; trial++) {
        const setting *where = &settings[trial / 2];
        name_case(where, trial);
        rng r = {trial};
        soup s = {0};
        if (trial % 2) soup_add_level(&s, 500, &r);
        soup_add_scattered(&s, 500, LEVEL_REACH - 1, 0.5f, &r);
        soup_scale_and_shift(&s, where->scale, where->center);
        vrc_mesh *mesh = soup_mesh(&s, kernel);
        for (int i = 0; i < 27; i++) {
            const int x = i / 9 - 1, y = i / 3 % 3 - 1, z = i % 3 - 1;
            const double support = support_of(&s, d3(x, y, z));
            assert_between(mesh->kdop.support[i], support,
                           support + 12 * FLT_EPSILON * aabb_max_abs(mesh->bounds));
        }
        vrc_mesh_destroy(mesh);
        soup_free(&s);
    }
}

PROPERTY(the_kdop_encloses_the_triangles_tightly, on_every_kernel(compare_supports))

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_kdop_encloses_the_triangles_tightly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

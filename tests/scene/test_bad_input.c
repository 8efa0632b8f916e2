/* A query with invalid input finds nothing, and the other queries are unaffected. */
#include "math/vec3.h"
#include "query_set.h"
#include "scene_fixture.h"

/* A floor and a wall through it, on which every query of `good` finds something. */
typedef struct fixture {
    vrc_scene *scene;
    query_set good;
} fixture;

static int set_up(void **state)
{
    static fixture c;
    const vrc_mat4 nudge = vrc_mat4_translation(v3(0.1f, 0, 0));
    soup s = {0};
    c.scene = create_scene(VRC_KERNEL_BEST, NULL);
    soup_add_tiles(&s, v3(-4, 0, -4), v3(0, 0, 1), v3(1, 0, 0), 8, 8);
    const vrc_instance floor = soup_place(&s, c.scene, NULL);
    soup_add_box(&s, v3(0.7f, -1, -1), v3(0.8f, 1, 1));
    const vrc_instance wall = soup_place(&s, c.scene, NULL);
    assert_ok(vrc_scene_move(c.scene, wall, &nudge));
    c.good = query_set_at(v3(0, 0, 0), floor, wall);
    *state = &c;
    return 0;
}

static int tear_down(void **state)
{
    vrc_scene_destroy(((fixture *)*state)->scene);
    return 0;
}

static uint64_t found_by(const vrc_scene *scene, const query_set *p, const vrc_filter *filter)
{
    query_results out;
    run_query_set(scene, p, filter, &out);
    return out.found;
}

static void check_invalid_floats(const fixture *c, size_t offset, size_t size, uint64_t queries)
{
    for (size_t variant = 0; variant < invalid_variant_count(size); variant++) {
        query_set p = c->good;
        set_invalid_float((char *)&p + offset, variant);
        name_case(settings, variant);
        name_floats("input", (char *)&p + offset, size);
        assert_holds(found_by(c->scene, &p, NULL) == (QUERY_ALL & ~queries));
    }
}

#define check_invalid_member(c, member, queries)                                                             \
    check_invalid_floats((c), offsetof(query_set, member), sizeof(c)->good.member, (queries))

static void invalid_shapes_and_motions_find_nothing(void **state)
{
    const fixture *c = *state;
    assert_int_equal(found_by(c->scene, &c->good, NULL), QUERY_ALL);
    check_invalid_member(c, sphere, QUERY_SPHERE);
    check_invalid_member(c, capsule, QUERY_CAPSULE);
    check_invalid_member(c, obb.center, QUERY_OBB);
    check_invalid_member(c, obb.half_size, QUERY_OBB);
    check_invalid_member(c, motion, QUERY_SWEEPS);
    check_invalid_member(c, point, QUERY_POINT);
}

static void invalid_rays_find_nothing(void **state)
{
    const fixture *c = *state;
    vrc_ray rays[IMPOSSIBLE_RAY_COUNT];
    make_invalid_rays(c->good.ray, rays);
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        query_set p = c->good;
        p.ray = rays[i];
        assert_int_equal(found_by(c->scene, &p, NULL), QUERY_ALL & ~QUERY_RAYS);
    }
}

static void a_nan_anywhere_finds_nothing(void **state)
{
    const fixture *c = *state;
    const float nan = NAN;
    for (size_t offset = 0; offset < offsetof(query_set, a); offset += sizeof nan) {
        query_set p = c->good;
        memcpy((char *)&p + offset, &nan, sizeof nan);
        const uint64_t lost = QUERY_ALL & ~found_by(c->scene, &p, NULL);
        name_case(settings, offset / sizeof nan);
        assert_holds(lost == QUERY_RAYS || lost == QUERY_SPHERE || lost == QUERY_CAPSULE ||
                     lost == QUERY_OBB || lost == QUERY_SWEEPS || lost == QUERY_POINT || lost == QUERY_EYE ||
                     lost == QUERY_BOX || lost == QUERY_FRUSTUM);
    }
}

/* Some values may mean "no limit", but none may give a NaN. */
static void no_value_anywhere_gives_a_nan(void **state)
{
    const fixture *c = *state;
    for (size_t variant = 0; variant < invalid_variant_count(offsetof(query_set, a)); variant++) {
        query_set p = c->good;
        query_results out;
        set_invalid_float(&p, variant);
        run_query_set(c->scene, &p, NULL, &out);
        for (const vrc_hit *h = out.hits; h < out.hits + COUNT_OF(out.hits); h++)
            assert_true(isfinite(h->t) && v3_is_finite(h->position) && v3_is_finite(h->normal));
        for (size_t i = 0; i < COUNT_OF(out.contacts); i++)
            assert_true(isfinite(out.contacts[i]->depth) && v3_is_finite(out.contacts[i]->position) &&
                        v3_is_finite(out.contacts[i]->normal));
    }
}

static void negative_sizes_find_nothing(void **state)
{
    const fixture *c = *state;
    query_set p = c->good;
    p.sphere.radius = p.capsule.radius = p.obb.half_size.z = p.max_distance = -0.5f;
    p.box.min.x = 0.85f;
    p.box.max.x = 0.84f;
    assert_int_equal(found_by(c->scene, &p, NULL), QUERY_RAYS | QUERY_FRUSTUM | QUERY_PAIR);
}

static void the_largest_shapes_find_everything(void **state)
{
    const fixture *c = *state;
    const vrc_vec3 limit = v3(VRC_MAX_COORDINATE, VRC_MAX_COORDINATE, VRC_MAX_COORDINATE);
    query_set p = c->good;
    p.sphere.radius = p.capsule.radius = VRC_MAX_COORDINATE / 2;
    p.obb.half_size = v3_scale(limit, 0.25f);
    p.motion = v3_scale(limit, -0.25f);
    p.point = limit;
    p.box = (vrc_aabb){v3_negate(limit), limit};
    assert_int_equal(found_by(c->scene, &p, NULL), QUERY_ALL);
}

static void no_scene_and_an_empty_one_find_nothing(void **state)
{
    const fixture *c = *state;
    vrc_scene *scene = create_scene(VRC_KERNEL_BEST, NULL);
    query_results out, nothing;
    memset(&nothing, 0, sizeof nothing);
    nothing.hits[1] = missed();
    run_query_set(NULL, &c->good, NULL, &out);
    assert_same_bits(&out, &nothing, 1);
    run_query_set(scene, &c->good, NULL, &out);
    assert_same_bits(&out, &nothing, 1);
    const vrc_instance a = soup_place(&(soup){0}, scene, NULL), b = soup_place(&(soup){0}, scene, NULL);
    const query_set p = query_set_at(v3(0, 0, 0), a, b);
    run_query_set(scene, &p, NULL, &out);
    assert_same_bits(&out, &nothing, 1);
    vrc_scene_destroy(scene);
}

static void null_shapes_find_nothing(void **state)
{
    const vrc_scene *scene = ((const fixture *)*state)->scene;
    const vrc_vec3 down = v3(0, -1, 0);
    query_results out;
    memset(out.totals, 0xff, sizeof out.totals);
    assert_false(vrc_scene_cast_ray(scene, NULL, NULL, out.hits) || vrc_scene_blocks_ray(scene, NULL, NULL));
    assert_false(vrc_scene_cast_rays(scene, NULL, 1, NULL, out.hits));
    assert_false(vrc_scene_sweep_sphere(scene, NULL, down, NULL, out.hits));
    assert_false(vrc_scene_sweep_capsule(scene, NULL, down, NULL, out.hits));
    assert_false(vrc_scene_overlaps_sphere(scene, NULL, NULL) ||
                 vrc_scene_overlaps_capsule(scene, NULL, NULL));
    assert_false(vrc_scene_overlaps_obb(scene, NULL, NULL));
    assert_false(vrc_scene_cast_ray_all(scene, NULL, NULL, out.hits, 1, &out.totals[0]));
    assert_false(vrc_scene_sphere_contacts(scene, NULL, NULL, out.contacts[0], 1, &out.totals[1]));
    assert_false(vrc_scene_capsule_contacts(scene, NULL, NULL, out.contacts[0], 1, &out.totals[2]));
    assert_false(vrc_scene_obb_contacts(scene, NULL, NULL, out.contacts[0], 1, &out.totals[3]));
    assert_false(vrc_scene_triangles_in_box(scene, NULL, NULL, out.triangles, 1, &out.totals[4]));
    assert_false(vrc_scene_instances_in_box(scene, NULL, NULL, out.instances[0], 1, &out.totals[5]));
    assert_false(vrc_scene_movements(scene, 0, NULL, NULL, out.movements, 1, &out.totals[6]));
    assert_false(vrc_scene_instances_in_frustum(scene, NULL, NULL, out.instances[0], 1, &out.totals[7]));
    assert_false(
        vrc_scene_instances_back_to_front(scene, NULL, down, NULL, out.instances[0], 1, &out.totals[8]));
    for (size_t i = 0; i <= 8; i++) assert_int_equal(out.totals[i], 0);
}

static void null_buffers_are_not_written(void **state)
{
    const vrc_scene *scene = ((const fixture *)*state)->scene;
    const query_set *p = &((const fixture *)*state)->good;
    assert_false(vrc_scene_cast_rays(scene, &p->ray, 1, NULL, NULL));
    assert_false(vrc_scene_cast_ray_all(scene, &p->ray, NULL, NULL, 9, NULL));
    assert_false(vrc_scene_sphere_contacts(scene, &p->sphere, NULL, NULL, 9, NULL));
    assert_false(vrc_scene_capsule_contacts(scene, &p->capsule, NULL, NULL, 9, NULL));
    assert_false(vrc_scene_obb_contacts(scene, &p->obb, NULL, NULL, 9, NULL));
    assert_false(vrc_scene_triangles_in_box(scene, &p->box, NULL, NULL, 9, NULL));
    assert_false(vrc_scene_instances_in_box(scene, &p->box, NULL, NULL, 9, NULL));
    assert_false(vrc_scene_movements(scene, 0, &p->box, NULL, NULL, 9, NULL));
    assert_false(vrc_scene_instances_in_frustum(scene, &p->frustum, NULL, NULL, 9, NULL));
    assert_false(vrc_scene_instances_back_to_front(scene, &p->frustum, p->eye, NULL, NULL, 9, NULL));
    assert_false(vrc_scene_intersecting_triangles(scene, p->a, p->b, NULL, NULL, 9, NULL));
}

static bool refuse(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)user;
    (void)instance;
    (void)triangle;
    return false;
}

static void every_query_reads_filters_of_any_size(void **state)
{
    const fixture *c = *state;
    struct {
        vrc_filter known;
        uint64_t added;
    } filter = {{0}, 0};
    assert_int_equal(found_by(c->scene, &c->good, &filter.known), QUERY_ALL);
    filter.known.struct_size = sizeof filter;
    assert_int_equal(found_by(c->scene, &c->good, &filter.known), QUERY_ALL);
    filter.known.accept = refuse;
    assert_int_equal(found_by(c->scene, &c->good, &filter.known), 0);
    filter.known.struct_size = offsetof(vrc_filter, accept);
    assert_int_equal(found_by(c->scene, &c->good, &filter.known), QUERY_ALL);
    filter.known.layers = 2;
    assert_int_equal(found_by(c->scene, &c->good, &filter.known), 0);
}

static void triangle_sweeps_reject_invalid_input(void **state)
{
    const query_set *good = &((const fixture *)*state)->good;
    const vrc_triangle floor = {{-1, 0, -1}, {0, 0, 2}, {2, 0, 0}};
    assert_true(vrc_capsule_triangle_sweep(&good->capsule, good->motion, &floor, NULL));
    assert_true(vrc_sphere_triangle_sweep(&good->sphere, good->motion, &floor, NULL));
    assert_false(vrc_capsule_triangle_sweep(NULL, good->motion, &floor, NULL));
    assert_false(vrc_capsule_triangle_sweep(&good->capsule, good->motion, NULL, NULL));
    assert_false(vrc_sphere_triangle_sweep(NULL, good->motion, &floor, NULL));
    assert_false(vrc_sphere_triangle_sweep(&good->sphere, good->motion, NULL, NULL));
    for (size_t variant = 0; variant < invalid_variant_count(sizeof floor); variant++) {
        vrc_triangle triangle = floor;
        vrc_capsule capsule = good->capsule;
        vrc_sphere sphere = good->sphere;
        vrc_vec3 motion = good->motion;
        set_invalid_float(&triangle, variant);
        set_invalid_float(&capsule, variant % invalid_variant_count(sizeof capsule));
        set_invalid_float(&sphere, variant % invalid_variant_count(sizeof sphere));
        set_invalid_float(&motion, variant % invalid_variant_count(sizeof motion));
        assert_false(vrc_capsule_triangle_sweep(&good->capsule, good->motion, &triangle, NULL));
        assert_false(vrc_capsule_triangle_sweep(&good->capsule, motion, &floor, NULL));
        assert_false(vrc_capsule_triangle_sweep(&capsule, good->motion, &floor, NULL));
        assert_false(vrc_sphere_triangle_sweep(&sphere, good->motion, &floor, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invalid_shapes_and_motions_find_nothing),
        cmocka_unit_test(invalid_rays_find_nothing),
        cmocka_unit_test(a_nan_anywhere_finds_nothing),
        cmocka_unit_test(no_value_anywhere_gives_a_nan),
        cmocka_unit_test(negative_sizes_find_nothing),
        cmocka_unit_test(the_largest_shapes_find_everything),
        cmocka_unit_test(no_scene_and_an_empty_one_find_nothing),
        cmocka_unit_test(null_shapes_find_nothing),
        cmocka_unit_test(null_buffers_are_not_written),
        cmocka_unit_test(every_query_reads_filters_of_any_size),
        cmocka_unit_test(triangle_sweeps_reject_invalid_input),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

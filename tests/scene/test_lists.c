/* Lists of triangles, pairs and instances against brute force. */
#include "math/vec3.h"
#include "scene_fixture.h"

static vrc_aabb next_box(scene_fixture *s)
{
    const vrc_vec3 center = point_near_surface(s, 2),
                   half = v3_abs(random_point(&s->random, 1.5f * s->where->scale));
    const vrc_aabb box = {v3_sub(center, half), v3_add(center, half)};
    name_floats("box", &box, sizeof box);
    return box;
}

static size_t list_triangles(const scene_fixture *s, const vrc_scene *scene, const void *box, void *items,
                             size_t capacity, size_t *total)
{
    return vrc_scene_triangles_in_box(scene, box, s->all.filter, items, capacity, total);
}

static uint64_t sort_key(uint32_t major, uint32_t minor) { return (uint64_t)major << 32 | minor; }

static bool try_triangles_in_box(scene_fixture *s)
{
    const vrc_aabb box = next_box(s);
    const dvec3 low = d3_from(box.min), high = d3_from(box.max), middle = d3_scale(d3_add(low, high), 0.5);
    vrc_scene_triangle found[FIXTURE_CAPACITY];
    bool listed[FIXTURE_CAPACITY] = {false};
    const size_t count = run_list_query(s, list_triangles, &box, found, sizeof *found, KEEPS_FIRST);
    for (const vrc_scene_triangle *f = found; f < found + count; f++) {
        const brute_triangle *t = brute_find(&s->all, f->instance, f->triangle);
        const dtriangle given = reference_triangle(NULL, &f->corners);
        for (int i = 0; i < 3; i++)
            assert_at_most(distance_between(given.corner[i], t->corners.corner[i]), s->all.error_bound);
        assert_holds(brute_is_near(t, low, high, s->all.error_bound) && brute_may_see(&s->all, t, middle));
        assert_holds(f == found || sort_key(f[-1].instance.index, f[-1].triangle) <
                                       sort_key(f->instance.index, f->triangle));
        listed[t - s->all.triangles] = true;
    }
    for (size_t i = 0; i < s->all.count; i++) {
        const brute_triangle *t = &s->all.triangles[i];
        assert_holds(listed[i] || !brute_is_near(t, low, high, -s->all.error_bound) ||
                     !brute_must_see(&s->all, t, middle));
    }
    return count > 0;
}

static bool count_down(void *left, const vrc_scene_triangle *triangle)
{
    (void)triangle;
    return --*(long *)left != 0;
}

static bool try_visiting_triangles(scene_fixture *s)
{
    const vrc_aabb box = next_box(s);
    size_t total;
    vrc_scene_triangles_in_box(s->scenes[0], &box, s->all.filter, NULL, 0, &total);
    for (size_t k = 0; k < s->scene_count; k++) {
        long spare = (long)total + 1, half = ((long)total + 1) / 2;
        vrc_scene_visit_triangles(s->scenes[k], &box, s->all.filter, count_down, &spare);
        vrc_scene_visit_triangles(s->scenes[k], &box, s->all.filter, count_down, &half);
        vrc_scene_visit_triangles(s->scenes[k], &box, s->all.filter, NULL, NULL);
        assert_holds(spare == 1 && half == 0);
    }
    return total > 0;
}

/* Two instances, and a filter with no more than a callback. */
typedef struct instance_pair {
    vrc_instance a, b;
    vrc_filter filter;
    brute first, second;
} instance_pair;

static size_t list_pairs(const scene_fixture *s, const vrc_scene *scene, const void *query, void *items,
                         size_t capacity, size_t *total)
{
    (void)s;
    const instance_pair *c = query;
    return vrc_scene_intersecting_triangles(scene, c->a, c->b, &c->filter, items, capacity, total);
}

static bool edge_crosses(const dtriangle *edges, const dtriangle *face, double margin)
{
    for (int i = 0; i < 3; i++)
        if (reference_crosses(edges->corner[i], edges->corner[(i + 1) % 3], face, margin)) return true;
    return false;
}

static void check_pair(const instance_pair *c, const brute_triangle *a, const brute_triangle *b, bool listed)
{
    const double error_bound = c->first.error_bound;
    const bool accepted = brute_accepts(&c->first, a) && brute_accepts(&c->second, b);
    if (listed) {
        assert_holds(accepted);
        assert_at_most(reference_triangle_to_triangle(&a->corners, &b->corners), error_bound);
    } else if (accepted && brute_is_near(a, b->low, b->high, 0)) {
        assert_holds(!edge_crosses(&a->corners, &b->corners, error_bound) &&
                     !edge_crosses(&b->corners, &a->corners, error_bound));
    }
}

static bool try_pairs(scene_fixture *s)
{
    const test_instance *a = &s->instances[random_below(&s->random, FIXTURE_INSTANCES)];
    const test_instance *b = &s->instances[random_below(&s->random, FIXTURE_INSTANCES)];
    instance_pair c = {
        .a = a->handle, .b = b->handle, .filter = {sizeof c.filter, .accept = s->filter.accept, .user = s}};
    c.first = c.second = (brute){.error_bound = s->all.error_bound, .filter = &c.filter};
    if (a != b && a->present && b->present) {
        brute_add(&c.first, &s->shapes[a->shape], &a->transform, a->handle);
        brute_add(&c.second, &s->shapes[b->shape], &b->transform, b->handle);
    }
    vrc_triangle_pair pairs[FIXTURE_CAPACITY];
    const size_t count = run_list_query(s, list_pairs, &c, pairs, sizeof *pairs, KEEPS_FIRST);
    size_t next = 0;
    for (uint32_t i = 0; i < c.first.count; i++)
        for (uint32_t j = 0; j < c.second.count; j++) {
            const bool listed = next < count && pairs[next].a == i && pairs[next].b == j;
            check_pair(&c, &c.first.triangles[i], &c.second.triangles[j], listed);
            next += listed;
        }
    assert_holds(next == count);
    for (size_t k = 0; k < s->scene_count; k++)
        assert_holds(vrc_scene_instances_intersect(s->scenes[k], c.a, c.b, &c.filter) == (count > 0));
    brute_free(&c.first);
    brute_free(&c.second);
    return count > 0;
}

/* The AABB of the mesh's transformed AABB: an upper bound on the instance's AABB. */
static void outer_bounds(const scene_fixture *s, const test_instance *a, dvec3 *low, dvec3 *high)
{
    const vrc_aabb box = vrc_mesh_bounds(s->meshes[0][a->shape]);
    *low = d3(INFINITY, INFINITY, INFINITY);
    *high = d3_negate(*low);
    for (int i = 0; i < 8; i++) {
        const dvec3 corner =
            d3((i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y, (i & 4 ? box.max : box.min).z);
        *low = reference_min(*low, reference_transform(&a->transform, corner));
        *high = reference_max(*high, reference_transform(&a->transform, corner));
    }
}

/* The AABB of the transformed triangles: a lower bound on the instance's AABB. */
static void inner_bounds(const scene_fixture *s, const test_instance *a, dvec3 *low, dvec3 *high)
{
    *low = d3(INFINITY, INFINITY, INFINITY);
    *high = d3_negate(*low);
    const soup *shape = &s->shapes[a->shape];
    for (uint32_t i = 0; i < shape->count; i++) {
        const dtriangle placed = reference_triangle(&a->transform, &shape->triangles[i]);
        for (int k = 0; k < 3; k++)
            *low = reference_min(*low, placed.corner[k]), *high = reference_max(*high, placed.corner[k]);
    }
}

/* The minimum, over the planes, of the signed distance of the box's support point. */
static double support_distance(dvec3 low, dvec3 high, const vrc_frustum *frustum)
{
    double least = INFINITY;
    for (const vrc_plane *p = frustum->planes; p < frustum->planes + 6; p++) {
        const dvec3 n = d3_from(p->normal);
        const dvec3 furthest =
            d3(n.x > 0 ? high.x : low.x, n.y > 0 ? high.y : low.y, n.z > 0 ? high.z : low.z);
        least = double_min(least, d3_dot(n, furthest) - p->offset);
    }
    return least;
}

static void check_instances(const scene_fixture *s, const vrc_frustum *frustum, const vrc_instance *found,
                            size_t count)
{
    size_t known = 0;
    for (const test_instance *a = s->instances; a < s->instances + FIXTURE_INSTANCES; a++) {
        const bool accepted = passes_filter(s, a) && s->shapes[a->shape].count > 0 &&
                              brute_accepts(&s->all, &(brute_triangle){.triangle_index = VRC_NO_TRIANGLE,
                                                                       .instance = a->handle});
        if (!accepted) continue;
        size_t times = 0;
        for (size_t i = 0; i < count; i++) times += same_instance(found[i], a->handle);
        dvec3 low, high;
        (times ? outer_bounds : inner_bounds)(s, a, &low, &high);
        const double reach = support_distance(low, high, frustum);
        assert_holds(times == 1 ? reach >= -4 * s->all.error_bound
                                : times == 0 && reach <= s->all.error_bound);
        known += times;
    }
    assert_holds(known == count);
}

static void check_by_index(const vrc_instance *found, size_t count)
{
    for (size_t i = 1; i < count; i++) assert_holds(found[i - 1].index < found[i].index);
}

static size_t list_in_box(const scene_fixture *s, const vrc_scene *scene, const void *box, void *items,
                          size_t capacity, size_t *total)
{
    return vrc_scene_instances_in_box(scene, box, s->all.filter, items, capacity, total);
}

static bool try_instances_in_box(scene_fixture *s)
{
    const vrc_aabb box = next_box(s);
    const vrc_frustum sides = {{{{1, 0, 0}, box.min.x},
                                {{0, 1, 0}, box.min.y},
                                {{0, 0, 1}, box.min.z},
                                {{-1, 0, 0}, -box.max.x},
                                {{0, -1, 0}, -box.max.y},
                                {{0, 0, -1}, -box.max.z}}};
    vrc_instance found[FIXTURE_CAPACITY];
    const size_t count = run_list_query(s, list_in_box, &box, found, sizeof *found, KEEPS_FIRST);
    check_instances(s, &sides, found, count);
    check_by_index(found, count);
    return count > 0;
}

typedef struct view {
    vrc_frustum frustum;
    vrc_vec3 eye;
} view;

static size_t list_in_frustum(const scene_fixture *s, const vrc_scene *scene, const void *query, void *items,
                              size_t capacity, size_t *total)
{
    return vrc_scene_instances_in_frustum(scene, &((const view *)query)->frustum, s->all.filter, items,
                                          capacity, total);
}

static size_t list_back_to_front(const scene_fixture *s, const vrc_scene *scene, const void *query,
                                 void *items, size_t capacity, size_t *total)
{
    const view *v = query;
    return vrc_scene_instances_back_to_front(scene, &v->frustum, v->eye, s->all.filter, items, capacity,
                                             total);
}

static double distance_to_center(const scene_fixture *s, vrc_instance instance, vrc_vec3 eye)
{
    const test_instance *a = s->instances;
    while (!same_instance(a->handle, instance)) a++;
    dvec3 low, high;
    outer_bounds(s, a, &low, &high);
    return distance_between(d3_scale(d3_add(low, high), 0.5), d3_from(eye));
}

static bool try_frustum(scene_fixture *s)
{
    view v = {.eye = setting_point(s->where, 6, &s->random)};
    for (vrc_plane *p = v.frustum.planes; p < v.frustum.planes + 6; p++) {
        p->normal = edge_case_direction(&s->random);
        p->offset = v3_dot(p->normal, s->where->center) - random_length(s, -1, 4);
    }
    name_floats("frustum", &v.frustum, sizeof v.frustum);
    vrc_instance found[FIXTURE_CAPACITY];
    const size_t count = run_list_query(s, list_in_frustum, &v, found, sizeof *found, KEEPS_FIRST);
    check_instances(s, &v.frustum, found, count);
    check_by_index(found, count);

    assert_holds(run_list_query(s, list_back_to_front, &v, found, sizeof *found, KEEPS_LAST) == count);
    check_instances(s, &v.frustum, found, count);
    for (size_t i = 1; i < count; i++)
        assert_at_most(distance_to_center(s, found[i], v.eye),
                       distance_to_center(s, found[i - 1], v.eye) + s->all.error_bound);
    return count > 1;
}

static bool try_bounds(scene_fixture *s)
{
    const vrc_aabb box = vrc_scene_bounds(s->scenes[0]);
    const dvec3 low = d3_from(box.min), high = d3_from(box.max);
    for (const brute_triangle *t = s->all.triangles; t < s->all.triangles + s->all.count; t++) {
        const dvec3 outside = reference_max(d3_sub(low, t->low), d3_sub(t->high, high));
        assert_at_most(double_max(double_max(outside.x, outside.y), outside.z), 0);
    }
    for (size_t k = 1; k < s->scene_count; k++) {
        const vrc_aabb other = vrc_scene_bounds(s->scenes[k]);
        assert_same_bits(&other, &box, 1);
    }
    return s->all.count > 0;
}

PROPERTY(a_box_lists_the_triangles_that_it_touches, for_each_trial(200, try_triangles_in_box))
PROPERTY(a_visitor_gets_the_triangles_until_it_stops, for_each_trial(100, try_visiting_triangles))
PROPERTY(two_instances_list_the_pairs_that_cross, for_each_trial(400, try_pairs))
PROPERTY(a_box_lists_the_instances_that_it_touches, for_each_trial(400, try_instances_in_box))
PROPERTY(a_frustum_lists_its_instances_in_either_order, for_each_trial(400, try_frustum))
PROPERTY(the_bounds_hold_every_triangle, for_each_trial(200, try_bounds))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_lists_the_triangles_that_it_touches),
        cmocka_unit_test(a_visitor_gets_the_triangles_until_it_stops),
        cmocka_unit_test(two_instances_list_the_pairs_that_cross),
        cmocka_unit_test(a_box_lists_the_instances_that_it_touches),
        cmocka_unit_test(a_frustum_lists_its_instances_in_either_order),
        cmocka_unit_test(the_bounds_hold_every_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

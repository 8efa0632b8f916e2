/* Overlaps and contacts against brute force. */
#include "math/vec3.h"
#include "scene_fixture.h"

typedef struct solid {
    enum { SPHERE, CAPSULE, BOX } kind;
    vrc_capsule capsule; /* A sphere's has one point. */
    vrc_obb box;
} solid;

static size_t list_contacts(const scene_fixture *s, const vrc_scene *scene, const void *query, void *contacts,
                            size_t capacity, size_t *total)
{
    const solid *shape = query;
    const vrc_sphere sphere = {shape->capsule.a, shape->capsule.radius};
    if (shape->kind == SPHERE)
        return vrc_scene_sphere_contacts(scene, &sphere, s->all.filter, contacts, capacity, total);
    if (shape->kind == BOX)
        return vrc_scene_obb_contacts(scene, &shape->box, s->all.filter, contacts, capacity, total);
    return vrc_scene_capsule_contacts(scene, &shape->capsule, s->all.filter, contacts, capacity, total);
}

static bool overlaps(const scene_fixture *s, const vrc_scene *scene, const solid *shape)
{
    const vrc_sphere sphere = {shape->capsule.a, shape->capsule.radius};
    if (shape->kind == SPHERE) return vrc_scene_overlaps_sphere(scene, &sphere, s->all.filter);
    if (shape->kind == BOX) return vrc_scene_overlaps_obb(scene, &shape->box, s->all.filter);
    return vrc_scene_overlaps_capsule(scene, &shape->capsule, s->all.filter);
}

static dvec3 center_of(const solid *shape)
{
    return shape->kind == BOX ? d3_from(shape->box.center) : capsule_center(&shape->capsule);
}

/* Whether the shape touches a triangle once it has moved by `shift` and grown by `margin`. */
static bool touches(const solid *shape, dvec3 shift, double margin, const brute_triangle *t)
{
    dtriangle moved = t->corners;
    for (int i = 0; i < 3; i++) moved.corner[i] = d3_sub(moved.corner[i], shift);
    if (shape->kind == BOX) return reference_box_touches(&shape->box, margin, &moved);
    const dvec3 a = d3_from(shape->capsule.a), b = d3_from(shape->capsule.b);
    return reference_segment_to_triangle(a, b, &moved) <= shape->capsule.radius + margin ||
           reference_crosses(a, b, &moved, fabs(margin));
}

/* If the axis reaches the triangle, the depth is along the face normal, to where the capsule touches the
 * plane. */
static void check_capsule_depth(const brute *all, const solid *shape, const brute_triangle *t,
                                const vrc_contact *contact)
{
    const dvec3 a = d3_from(shape->capsule.a), b = d3_from(shape->capsule.b),
                normal = d3_from(contact->normal);
    const dvec3 position = d3_from(contact->position);
    const double distance = reference_segment_to_triangle(a, b, &t->corners);
    const double height =
        double_min(d3_dot(d3_sub(a, position), normal), d3_dot(d3_sub(b, position), normal));
    assert_at_most(fabs(shape->capsule.radius - height - contact->depth), all->error_bound);
    assert_at_most(reference_point_to_segment(position, a, b), distance + all->error_bound);
    if (distance > all->error_bound) assert_at_most(fabs(height - distance), all->error_bound);
    if (reference_crosses(a, b, &t->corners, all->error_bound))
        assert_same_bits(&contact->normal, &contact->face_normal, 1);
}

static void check_contact(const brute *all, const solid *shape, const vrc_contact *contact)
{
    const brute_triangle *t = brute_find(all, contact->instance, contact->triangle);
    assert_holds(brute_may_see(all, t, center_of(shape)));
    assert_holds(touches(shape, d3(0, 0, 0), all->error_bound, t));
    brute_check_face(all, t, contact->position, contact->face_normal,
                     shape->kind == SPHERE ? center_of(shape) : t->corners.corner[0]);
    assert_unit(contact->normal);
    assert_holds(contact->depth >= 0);

    const dvec3 separation = d3_scale(d3_from(contact->normal), contact->depth);
    assert_holds(!touches(shape, separation, -2 * all->error_bound, t));
    if (shape->kind == BOX)
        assert_holds(touches(shape, separation, 2 * all->error_bound, t));
    else
        check_capsule_depth(all, shape, t, contact);
}

static bool is_before(const vrc_contact *a, const vrc_contact *b)
{
    if (a->depth != b->depth) return a->depth > b->depth;
    return a->instance.index != b->instance.index ? a->instance.index < b->instance.index
                                                  : a->triangle < b->triangle;
}

static void check_none_is_missing(const scene_fixture *s, const solid *shape, const vrc_contact *contacts,
                                  size_t count)
{
    const dvec3 center = center_of(shape);
    for (const brute_triangle *t = s->all.triangles; t < s->all.triangles + s->all.count; t++) {
        if (!brute_is_near(t, center, center, 2 * s->where->scale)) continue;
        size_t times = 0;
        for (size_t i = 0; i < count; i++)
            times +=
                contacts[i].triangle == t->triangle_index && same_instance(contacts[i].instance, t->instance);
        assert_holds(times <= 1);
        if (times == 0 && brute_must_see(&s->all, t, center))
            assert_holds(!touches(shape, d3(0, 0, 0), -s->all.error_bound, t));
    }
}

static bool try_solid(scene_fixture *s, const solid *shape)
{
    vrc_contact contacts[FIXTURE_CAPACITY];
    const size_t count = run_list_query(s, list_contacts, shape, contacts, sizeof *contacts, KEEPS_FIRST);
    for (size_t i = 0; i < count; i++) check_contact(&s->all, shape, &contacts[i]);
    for (size_t i = 1; i < count; i++) assert_holds(is_before(&contacts[i - 1], &contacts[i]));
    check_none_is_missing(s, shape, contacts, count);
    for (size_t k = 0; k < s->scene_count; k++) assert_holds(overlaps(s, s->scenes[k], shape) == (count > 0));
    return count > 0;
}

static solid next_round_solid(scene_fixture *s, bool is_sphere)
{
    const solid shape = {.kind = is_sphere ? SPHERE : CAPSULE, .capsule = random_capsule(s, is_sphere)};
    name_floats("capsule", &shape.capsule, sizeof shape.capsule);
    return shape;
}

static bool try_round(scene_fixture *s, bool is_sphere)
{
    const solid shape = next_round_solid(s, is_sphere);
    return try_solid(s, &shape);
}

static bool try_sphere(scene_fixture *s) { return try_round(s, true); }
static bool try_capsule(scene_fixture *s) { return try_round(s, false); }

static bool try_one_triangle(scene_fixture *s, const vrc_triangle *triangle)
{
    const solid shape = next_round_solid(s, random_below(&s->random, 2));
    const vrc_sphere sphere = {shape.capsule.a, shape.capsule.radius};
    vrc_contact contact;
    const bool touching = shape.kind == SPHERE
                              ? vrc_sphere_triangle_contact(&sphere, triangle, &contact)
                              : vrc_capsule_triangle_contact(&shape.capsule, triangle, &contact);
    if (touching) check_contact(&s->all, &shape, &contact);
    check_none_is_missing(s, &shape, &contact, touching);
    return touching;
}

static bool try_box(scene_fixture *s)
{
    solid shape = {.kind = BOX, .box.center = point_near_surface(s, 1)};
    shape.box.half_size = v3_abs(random_point(&s->random, 0.8f * s->where->scale));
    if (random_below(&s->random, 8) == 0) shape.box.half_size.y = 0;
    const vrc_vec3 axis = edge_case_direction(&s->random);
    if (random_below(&s->random, 4))
        shape.box.rotation = vrc_quat_from_axis_angle(axis, random_between(&s->random, -3, 3));
    name_floats("box", &shape.box, sizeof shape.box);
    return try_solid(s, &shape);
}

PROPERTY(a_sphere_has_a_contact_for_each_triangle, for_each_trial(300, try_sphere))
PROPERTY(a_capsule_has_a_contact_for_each_triangle, for_each_trial(300, try_capsule))
PROPERTY(single_triangle_contacts_match_brute_force, for_each_triangle(2000, try_one_triangle))
PROPERTY(a_box_has_a_contact_for_each_triangle, for_each_trial(300, try_box))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_has_a_contact_for_each_triangle),
        cmocka_unit_test(a_capsule_has_a_contact_for_each_triangle),
        cmocka_unit_test(single_triangle_contacts_match_brute_force),
        cmocka_unit_test(a_box_has_a_contact_for_each_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

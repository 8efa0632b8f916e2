/* The instances that a moving capsule touches, against brute force. */
#include "math/vec3.h"
#include "scene_fixture.h"

typedef struct moving_capsule {
    vrc_capsule capsule;
    vrc_vec3 motion;
} moving_capsule;

static size_t list_touching(const scene_fixture *s, const vrc_scene *scene, const void *query, void *items,
                            size_t capacity, size_t *total)
{
    const moving_capsule *m = query;
    return vrc_scene_instances_touching(scene, &m->capsule, m->motion, s->all.filter, items, capacity, total);
}

/* Returns how often the instance is listed. */
static size_t check_instance(const scene_fixture *s, const moving_capsule *m, vrc_instance instance,
                             const vrc_instance *found, size_t count)
{
    const bool culls = brute_has_flag(&s->all, VRC_FILTER_FRONT_FACES);
    bool may_touch = false, must_touch = false;
    for (const brute_triangle *t = s->all.triangles; t < s->all.triangles + s->all.count; t++) {
        if (!same_instance(t->instance, instance)) continue;
        const double gap = reference_sweep_to_triangle(d3_from(m->capsule.a), d3_from(m->capsule.b),
                                                       d3_from(m->motion), &t->corners) -
                           m->capsule.radius;
        const int side = culls ? brute_side(&s->all, t, capsule_center(&m->capsule)) : 1;
        may_touch |= gap <= s->all.error_bound && side >= 0;
        must_touch |= gap < -s->all.error_bound && side > 0;
    }
    const bool is_accepted =
        brute_accepts(&s->all, &(brute_triangle){.triangle_index = VRC_NO_TRIANGLE, .instance = instance});
    size_t times = 0;
    for (size_t i = 0; i < count; i++) times += same_instance(found[i], instance);
    assert_holds(times == 1 ? is_accepted && may_touch : times == 0 && !(is_accepted && must_touch));
    return times;
}

static void set_flags(scene_fixture *s, vrc_instance instance, uint64_t flags)
{
    for (size_t k = 0; k < s->scene_count; k++) vrc_scene_set_flags(s->scenes[k], instance, flags);
}

static bool try_touching(scene_fixture *s)
{
    moving_capsule m = {random_capsule(s, random_below(&s->random, 3) == 0), {0, 0, 0}};
    if (random_below(&s->random, 4))
        m.motion = v3_scale(v3_sub(point_near_surface(s, 0.5f), m.capsule.a), 1.5f);
    name_floats("capsule and motion", &m, sizeof m);
    for (const test_instance *a = s->instances; a < s->instances + FIXTURE_INSTANCES; a++)
        set_flags(s, a->handle, random_below(&s->random, 4));

    vrc_instance found[FIXTURE_CAPACITY];
    const size_t count = run_list_query(s, list_touching, &m, found, sizeof *found, KEEPS_FIRST);
    size_t known = 0;
    for (const test_instance *a = s->instances; a < s->instances + FIXTURE_INSTANCES; a++) {
        if (a->present) known += check_instance(s, &m, a->handle, found, count);
        set_flags(s, a->handle, 0);
    }
    assert_holds(known == count);
    for (size_t i = 1; i < count; i++) assert_holds(found[i - 1].index < found[i].index);
    return count > 1;
}

PROPERTY(touched_instances_match_brute_force, for_each_trial(trial_count(100), try_touching))

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(touched_instances_match_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "body_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int fixture_setup(void **state)
{
    body_fixture *f = *state = calloc(1, sizeof *f);
    return !f || vrc_scene_create(NULL, &f->scene, NULL) || vrc_body_system_create(NULL, &f->system, NULL);
}

int fixture_teardown(void **state)
{
    body_fixture *f = *state;
    vrc_body_system_destroy(f->system);
    vrc_scene_destroy(f->scene);
    free(f);
    return 0;
}

void fixture_clear(body_fixture *f)
{
    vrc_body_system_destroy(f->system);
    assert_ok(vrc_body_system_create(NULL, &f->system, NULL));
}

vrc_instance fixture_add_floor(body_fixture *f)
{
    soup triangles = {0};
    soup_add_quad(&triangles, v3(-50, 0, -50), v3(-50, 0, 50), v3(50, 0, 50), v3(50, 0, -50));
    return soup_place(&triangles, f->scene, NULL);
}

vrc_instance fixture_add_box(body_fixture *f, vrc_vec3 min, vrc_vec3 max)
{
    soup triangles = {0};
    soup_add_box(&triangles, min, max);
    return soup_place(&triangles, f->scene, NULL);
}

vrc_body *fixture_add_body_with(body_fixture *f, const char *statements, vrc_body_desc desc)
{
    const bool is_file = strstr(statements, ".skeleton") != NULL;
    char text[1024];
    (void)snprintf(text, sizeof text, "%s%s", is_file ? SKELETONS "/" : "skeleton 1\n", statements);
    vrc_skeleton *skeleton;
    vrc_error error;
    if (is_file ? vrc_skeleton_load(text, NULL, &skeleton, &error)
                : vrc_skeleton_load_memory(text, strlen(text), NULL, &skeleton, &error))
        fail_msg("%s", error.message);
    desc.struct_size = sizeof desc;
    desc.skeleton = skeleton;
    vrc_body *body;
    assert_ok(vrc_body_create(f->system, &desc, &body, NULL));
    vrc_skeleton_destroy(skeleton);
    return body;
}

vrc_body *fixture_add_body(body_fixture *f, const char *statements, vrc_vec3 position, vrc_vec3 velocity)
{
    const vrc_mat4 transform = vrc_mat4_translation(position);
    return fixture_add_body_with(f, statements,
                                 (vrc_body_desc){.transform = &transform, .velocity = velocity});
}

void fixture_run(body_fixture *f, double seconds)
{
    for (long frame = lround(seconds * 60); frame > 0; frame--)
        assert_ok(vrc_body_system_step(f->system, f->scene, FRAME));
}

vrc_mat4 placed(vrc_vec3 position, vrc_vec3 axis, float angle)
{
    return vrc_mat4_compose(position, vrc_quat_from_axis_angle(axis, angle), v3(1, 1, 1));
}

vrc_vec3 center_of(const vrc_body *body) { return vrc_body_position(body, VRC_WHOLE_BODY); }

double distance_between(const vrc_body *body, uint32_t a, uint32_t b)
{
    return vrc_vec3_distance(vrc_body_position(body, a), vrc_body_position(body, b));
}

vrc_aabb bounds_of(const vrc_body *body)
{
    vrc_aabb box = {center_of(body), center_of(body)};
    assert_true(v3_is_finite(box.min));
    for (uint32_t i = 0; i < vrc_body_count(body, VRC_ITEM_PARTICLE); i++)
        box = (vrc_aabb){v3_min(box.min, vrc_body_position(body, i)),
                         v3_max(box.max, vrc_body_position(body, i))};
    return box;
}

double top_speed_of(const vrc_body *body)
{
    double top = 0;
    for (uint32_t i = 0; i < vrc_body_count(body, VRC_ITEM_PARTICLE); i++) {
        assert_true(v3_is_finite(vrc_body_velocity(body, i)));
        top = fmax(top, v3_length(vrc_body_velocity(body, i)));
    }
    return top;
}

double energy_of(const vrc_body *body)
{
    double energy = 0;
    for (uint32_t i = 0; i < vrc_body_count(body, VRC_ITEM_PARTICLE); i++) {
        const vrc_vec3 velocity = vrc_body_velocity(body, i);
        energy += vrc_body_mass(body, i) *
                  (v3_dot(velocity, velocity) / 2 + GRAVITY * vrc_body_position(body, i).y);
    }
    return energy;
}

double strain_of(const vrc_body *body, const vrc_body *at_rest)
{
    double worst = 0;
    vrc_capsule now, then;
    for (uint32_t i = 0; vrc_body_bone(body, i, &now) && vrc_body_bone(at_rest, i, &then); i++) {
        const double strain = fabsf(vrc_vec3_distance(now.a, now.b) / vrc_vec3_distance(then.a, then.b) - 1);
        assert_true(isfinite(strain));
        worst = fmax(worst, strain);
    }
    return worst;
}

double depth_of(const body_fixture *f, const vrc_body *body)
{
    double worst = 0;
    vrc_contact contact;
    vrc_sphere ball;
    vrc_capsule bone;
    for (uint32_t i = 0; vrc_body_particle(body, i, &ball); i++)
        if (vrc_scene_sphere_contacts(f->scene, &ball, NULL, &contact, 1, NULL))
            worst = fmax(worst, contact.depth);
    for (uint32_t i = 0; vrc_body_bone(body, i, &bone); i++)
        if (vrc_scene_capsule_contacts(f->scene, &bone, NULL, &contact, 1, NULL))
            worst = fmax(worst, contact.depth);
    return worst;
}

#include "soak/agents.h"

#include "math/vec3.h"
#include "support/check.h"

#include <string.h>

static const char *const CRATE = "skeleton 1\nbox crate -0.2 0 -0.25 0.2 0.4 0.25 mass 10\n";

static vrc_skeleton *load_skeleton(uint32_t choice)
{
    vrc_skeleton *skeleton;
    if (choice == 0)
        assert_ok(vrc_skeleton_load_memory(CRATE, strlen(CRATE), NULL, &skeleton, NULL));
    else
        assert_ok(vrc_skeleton_load(EXAMPLES "/rally/skeletons/human.skeleton", NULL, &skeleton, NULL));
    return skeleton;
}

static vrc_walker *create_walker(float radius, vrc_vec3 position)
{
    vrc_walker *walker;
    assert_ok(vrc_walker_create(&(vrc_walker_desc){sizeof(vrc_walker_desc), position, .radius = radius},
                                &walker, NULL));
    return walker;
}

/* Where a wide walker can stand; failing that, the site itself. */
static vrc_vec3 choose_place(const vrc_scene *scene, vrc_vec3 site, rng *r)
{
    vrc_walker *wide = create_walker(0.4f, site);
    vrc_vec3 place = site;
    for (int i = 0; i < 20; i++) {
        const vrc_vec3 offset = random_point(r, 2.5f);
        if (vrc_walker_can_stand(wide, scene, v3(site.x + offset.x, site.y, site.z + offset.z), NULL, &place))
            break;
    }
    vrc_walker_destroy(wide);
    return place;
}

agent agent_create(agent_kind kind, const vrc_scene *scene, vrc_body_system *system, vrc_vec3 site, rng *r)
{
    agent a = {kind, .input.struct_size = sizeof a.input, .radius = random_between(r, 0.15f, 0.3f)};
    const vrc_vec3 place = choose_place(scene, site, r);
    if (kind == AGENT_WALKER) a.walker = create_walker(a.radius, place);
    if (kind == AGENT_BALL) {
        a.radius *= random_between(r, 0.15f, 1);
        const vrc_ball_desc desc = {sizeof desc, v3(place.x, place.y + 0.5f, place.z), .radius = a.radius,
                                    .restitution = random_between(r, 0, 0.8f), .rolling_resistance = 0.2f};
        assert_ok(vrc_ball_create(&desc, &a.ball, NULL));
    }
    if (kind == AGENT_BODY) {
        vrc_skeleton *skeleton = load_skeleton(random_below(r, 2));
        const vrc_mat4 transform = vrc_mat4_translation(v3(place.x, place.y + 0.02f, place.z));
        const vrc_body_desc desc = {sizeof desc, .skeleton = skeleton, .transform = &transform};
        assert_ok(vrc_body_create(system, &desc, &a.body, NULL));
        vrc_skeleton_destroy(skeleton);
        a.radius = 0.04f;
    }
    return a;
}

void agent_join_crowd(agent *a, vrc_scene *scene)
{
    a->is_in_crowd = true;
    assert_ok(vrc_walker_attach(a->walker, scene, NULL, NULL));
}

void agent_destroy(agent *a)
{
    vrc_walker_destroy(a->walker);
    vrc_ball_destroy(a->ball);
    vrc_body_destroy(a->body);
}

/* Gravity mostly tilts by less than the slope limit, and sometimes points anywhere. */
static void launch_or_turn(const agent *a, rng *r)
{
    const uint32_t choice = random_below(r, 16);
    const vrc_vec3 direction = random_direction(r);
    if (choice < 4)
        assert_ok(vrc_walker_launch(a->walker, v3_scale(direction, MAX_OWN_SPEED)));
    else
        assert_ok(vrc_walker_set_up(a->walker, v3_add(direction, v3(0, choice == 4 ? 0 : 2, 0))));
}

void agent_drive(agent *a, rng *r)
{
    a->input.jump_speed = 0;
    if (!r) a->input.velocity = v3(0, 0, 0);
    if (!r && a->is_in_crowd) assert_ok(vrc_walker_set_up(a->walker, v3(0, 1, 0)));
    if (!r || random_below(r, a->walker ? 30 : 120) != 0) return;
    const vrc_vec3 direction = random_direction(r);
    const vrc_vec3 velocity = v3_scale(direction, random_between(r, 0, MAX_OWN_SPEED));
    a->input.velocity = velocity;
    a->input.jump_speed = velocity.y > 2 ? 4 : 0;
    a->input.crouch = velocity.y < -3;
    if (a->is_in_crowd) launch_or_turn(a, r);
    if (a->ball) assert_ok(vrc_ball_set_motion(a->ball, velocity, v3(0, 0, 0)));
    if (a->body) {
        const vrc_vec3 change = v3_sub(velocity, vrc_body_velocity(a->body, VRC_WHOLE_BODY));
        assert_ok(vrc_body_add_impulse(a->body, VRC_WHOLE_BODY,
                                       v3_scale(change, vrc_body_mass(a->body, VRC_WHOLE_BODY)),
                                       VRC_AXES_WORLD));
    }
}

void agent_step(agent *a, const vrc_scene *scene, float dt)
{
    if (a->walker && !a->is_in_crowd) assert_ok(vrc_walker_step(a->walker, scene, &a->input, dt));
    if (a->ball) assert_ok(vrc_ball_step(a->ball, scene, v3(0, -GRAVITY, 0), dt));
}

agent_state agent_observe(const agent *a)
{
    agent_state state;
    state.point_count = 1;
    state.is_grounded = false;
    if (a->walker) {
        /* Its vertical velocity includes steps and crouches. */
        const vrc_walker_report *report = vrc_walker_get_report(a->walker);
        state.points[0] = state.center = d3_from(report->capsule.a);
        const dvec3 velocity = d3_from(report->velocity), up = d3_from(report->up);
        state.velocity = d3_add_scaled(velocity, up, -d3_dot(velocity, up));
        state.is_grounded = report->grounded;
        state.is_crushed = report->crushed;
    } else if (a->ball) {
        const vrc_ball_report *report = vrc_ball_get_report(a->ball);
        state.points[0] = state.center = d3_from(report->position);
        state.velocity = d3_from(report->velocity);
        state.is_crushed = report->crushed;
    } else {
        state.point_count = vrc_body_count(a->body, VRC_ITEM_PARTICLE);
        for (uint32_t i = 0; i < state.point_count; i++)
            state.points[i] = d3_from(vrc_body_position(a->body, i));
        state.center = d3_from(vrc_body_position(a->body, VRC_WHOLE_BODY));
        state.velocity = d3_from(vrc_body_velocity(a->body, VRC_WHOLE_BODY));
        state.is_crushed = vrc_body_is_crushed(a->body);
    }
    return state;
}

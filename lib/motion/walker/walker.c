#include "motion/walker/walker_internal.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "math/vec3.h"

static const double LONGEST_STEP = 60;

void vrc_walker_publish(vrc_walker *walker)
{
    const vrc_figure *figure = &walker->figure;
    const vrc_progress *now = &walker->now;
    const vrc_pillar *pillar = &now->pillar;
    const dvec3 base = pillar->base;
    const bool grounded = now->stance != VRC_IN_THE_AIR;
    walker->report = (vrc_walker_report){
        .position = d3_round(vrc_figure_position(figure, pillar)),
        .eye = d3_round(d3(base.x, base.y + vrc_walker_eye_rest(figure, pillar) + now->eye_lag, base.z)),
        .velocity = d3_round(now->velocity),
        .capsule = {d3_round(d3(base.x, base.y + pillar->radius, base.z)),
                    d3_round(d3(base.x, base.y + pillar->height - pillar->radius, base.z)),
                    (float)(pillar->radius - figure->skin)},
        .ground_normal = grounded ? d3_round(now->foothold.normal) : v3(0, 1, 0),
        .ground = grounded ? now->foothold.id.instance : (vrc_instance){0, 0},
        .ground_triangle = grounded ? now->foothold.id.triangle : VRC_NO_TRIANGLE,
        .turn = (float)now->turn,
        .grounded = grounded,
        .crouched = now->crouched,
        .crushed = now->room != VRC_ROOMY,
    };
}

vrc_status vrc_walker_create(const vrc_walker_desc *user_desc, vrc_walker **out, vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    if (!user_desc) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "desc is NULL");

    vrc_walker_desc desc;
    vrc_figure figure;
    vrc_allocator allocator;
    vrc_status status = vrc_read_desc(user_desc, &desc, sizeof desc, "vrc_walker_desc", error);
    if (status == VRC_OK) status = vrc_figure_from(&desc, &figure, error);
    if (status == VRC_OK) status = vrc_choose_allocator(desc.allocator, &allocator, error);
    if (status != VRC_OK) return status;
    if (!v3_is_within(desc.position, VRC_WALKER_RANGE))
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "position is not a number or is beyond 1e9");

    vrc_walker *walker = vrc_allocate_zeroed(&allocator, 1, sizeof *walker);
    if (!walker) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the walker");
    walker->allocator = allocator;
    walker->figure = figure;
    *out = walker;
    return vrc_walker_teleport(walker, desc.position);
}

void vrc_walker_destroy(vrc_walker *walker)
{
    if (walker) vrc_release(&walker->allocator, walker);
}

vrc_status vrc_walker_teleport(vrc_walker *walker, vrc_vec3 position)
{
    if (!walker || !v3_is_within(position, VRC_WALKER_RANGE)) return VRC_ERROR_INVALID_ARGUMENT;
    const vrc_figure *figure = &walker->figure;
    const bool crouched = walker->now.crouched;
    const double height = crouched ? figure->crouch_height : figure->height;
    walker->now = (vrc_progress){
        .pillar = vrc_figure_pillar(figure, d3_from(position), figure->radius, height), .crouched = crouched};
    walker->scene = walker->patch.scene = NULL;
    vrc_walker_publish(walker);
    return VRC_OK;
}

static vrc_status read_input(const vrc_walker_input *user, float dt, vrc_walker_input *input)
{
    const vrc_status status = vrc_read_desc(user, input, sizeof *input, "vrc_walker_input", NULL);
    if (status != VRC_OK) return status;
    const bool is_finite = v3_is_finite(input->velocity) && isfinite(input->jump_speed) && isfinite(dt);
    return is_finite && dt >= 0 ? VRC_OK : VRC_ERROR_INVALID_ARGUMENT;
}

static dvec3 within_range(dvec3 v)
{
    return d3(double_clamp(v.x, -VRC_WALKER_RANGE, VRC_WALKER_RANGE),
              double_clamp(v.y, -VRC_WALKER_RANGE, VRC_WALKER_RANGE),
              double_clamp(v.z, -VRC_WALKER_RANGE, VRC_WALKER_RANGE));
}

/* Catches up with the scene's edits, and returns how far the ground carried the walker. */
static dvec3 meet_changes(vrc_walker *walker, vrc_stepping *step, double dt)
{
    const vrc_scene *scene = step->setting.nearby.scene;
    const bool has_changed = vrc_patch_renew(&walker->patch, &step->setting.nearby);
    const uint64_t revision = walker->patch.revision;
    dvec3 carried = d3(0, 0, 0);
    const bool has_ridden = walker->scene == scene && vrc_walker_ride(step, walker->revision, dt, &carried);
    if (!has_ridden && (has_changed || walker->now.room != VRC_ROOMY)) vrc_walker_break_free(step);
    walker->scene = scene;
    walker->revision = revision;
    return carried;
}

vrc_status vrc_walker_step(vrc_walker *walker, const vrc_scene *scene, const vrc_walker_input *user_input,
                           float dt)
{
    if (!walker) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_progress *now = &walker->now;
    vrc_stepping step = {.setting.figure = &walker->figure, .patch = &walker->patch, .now = now};
    vrc_walker_input input;
    vrc_status status = read_input(user_input, dt, &input);
    if (status == VRC_OK) status = vrc_nearby_open(&step.setting.nearby, scene, input.filter);
    if (status != VRC_OK || dt == 0) return status;
    step.setting.nearby.patch = &walker->patch;

    const double time = double_min(dt, LONGEST_STEP);
    const dvec3 start = now->pillar.base;
    now->turn = 0;
    const dvec3 ground_velocity = within_range(d3_scale(meet_changes(walker, &step, time), 1 / time));
    vrc_walker_take_posture(&step, input.crouch != 0);
    if (now->room == VRC_ROOMY || now->room == VRC_SQUEEZED)
        vrc_walker_travel(&step, &input, ground_velocity, time);
    now->pillar.base = within_range(now->pillar.base);
    now->climb = double_clamp(now->climb, -VRC_WALKER_RANGE, VRC_WALKER_RANGE);
    now->velocity = within_range(d3_scale(d3_sub(now->pillar.base, start), 1 / time));
    vrc_walker_publish(walker);
    return VRC_OK;
}

vrc_vec3 vrc_walker_position(const vrc_walker *walker)
{
    return walker ? walker->report.position : v3(0, 0, 0);
}

bool vrc_walker_is_grounded(const vrc_walker *walker) { return walker && walker->report.grounded; }

const vrc_walker_report *vrc_walker_get_report(const vrc_walker *walker)
{
    return walker ? &walker->report : NULL;
}

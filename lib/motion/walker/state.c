/* Serialises a walker's pose: a magic number, a version, then little-endian integers and IEEE floats
 * and doubles. Version 1 takes 192 bytes, and version 2 takes 237. Version 2 stores the velocity and the
 * turn, which only the report shows, as floats, and adds the ground's clock, the launch and the up
 * directions. Zeros follow, and the last 8 of the 256 bytes are a checksum. */
#include "motion/state_archive.h"
#include "motion/walker/walker_internal.h"

#include <string.h>

enum { STATE_MAGIC = 0x4b4c4157 /* "WALK" */, STATE_VERSION = 2 };

static const double MAX_NUMBER = 2.0 * VRC_WALKER_MAX_COORDINATE;

static void archive_as_float(vrc_archive *a, double *number)
{
    float rounded = (float)*number;
    vrc_archive_float(a, &rounded, MAX_NUMBER);
    *number = rounded;
}

static void archive_direction(vrc_archive *a, vrc_vec3 *v)
{
    vrc_archive_vec3(a, v, 1);
    a->is_valid &= fabs(d3_length(d3_from(*v)) - 1) <= 4 * FLT_EPSILON;
}

static void archive_pose(vrc_archive *a, vrc_walker_pose *p, uint32_t version)
{
    p->ground_state = (vrc_ground_state)vrc_archive_integer(a, p->ground_state, 1, VRC_WEDGED);
    p->crush_state = (vrc_crush_state)vrc_archive_integer(a, p->crush_state, 1, VRC_STUCK);
    vrc_archive_bool(a, &p->crouched);
    vrc_archive_dvec3(a, &p->capsule.base, MAX_NUMBER);
    vrc_archive_double(a, &p->capsule.radius, MAX_NUMBER);
    vrc_archive_double(a, &p->capsule.height, MAX_NUMBER);
    vrc_archive_dvec3(a, &p->contact.point, MAX_NUMBER);
    vrc_archive_dvec3(a, &p->contact.normal, MAX_NUMBER);
    vrc_archive_instance(a, &p->contact.id.instance);
    vrc_archive_u32(a, &p->contact.id.triangle);
    vrc_archive_instance(a, &p->pusher);
    vrc_archive_dvec3(a, &p->inherited_velocity, MAX_NUMBER);
    vrc_archive_double(a, &p->vertical_speed, MAX_NUMBER);
    vrc_archive_double(a, &p->eye_lag, MAX_NUMBER);
    if (version == 1) {
        vrc_archive_dvec3(a, &p->velocity, MAX_NUMBER);
        vrc_archive_double(a, &p->turn, MAX_NUMBER);
        return;
    }
    double *const reported[] = {&p->velocity.x, &p->velocity.y, &p->velocity.z, &p->turn};
    for (size_t i = 0; i < sizeof reported / sizeof *reported; i++) archive_as_float(a, reported[i]);
    vrc_archive_move_clock(a, &p->ground_clock);
    archive_direction(a, &p->up);
    archive_direction(a, &p->wanted_up);
    vrc_archive_double(a, &p->launch_velocity.x, MAX_NUMBER);
    vrc_archive_double(a, &p->launch_velocity.z, MAX_NUMBER);
    vrc_archive_float(a, &p->landing_speed, MAX_NUMBER);
    vrc_archive_bool(a, &p->keeps_momentum);
    while (a->position + sizeof(uint64_t) < a->size) vrc_archive_integer(a, 0, 1, 0);
    vrc_archive_checksum(a);
}

vrc_status vrc_walker_save(const vrc_walker *walker, vrc_walker_state *state)
{
    if (!walker || !state) return VRC_ERROR_INVALID_ARGUMENT;
    memset(state, 0, sizeof *state);
    vrc_archive a = vrc_archive_writer(state->bytes, sizeof state->bytes);
    vrc_walker_pose pose = walker->pose;
    vrc_archive_integer(&a, STATE_MAGIC, 4, UINT32_MAX);
    vrc_archive_integer(&a, STATE_VERSION, 4, UINT32_MAX);
    vrc_archive_integer(&a, walker->sync.scene != NULL, 1, 1);
    archive_pose(&a, &pose, STATE_VERSION);
    return VRC_OK;
}

static bool matches_params(const vrc_walker_pose *p, const vrc_walker_params *params)
{
    const double height = p->crouched ? params->crouch_height : params->height;
    const vrc_upright_capsule *capsule = &p->capsule,
                              whole = vrc_params_capsule(params, d3(0, 0, 0), params->radius, height);
    if (p->ground_state != VRC_AIRBORNE && !(p->contact.normal.y >= params->slope_cos)) return false;
    if (p->crush_state == VRC_FREE) return capsule->radius == whole.radius && capsule->height == whole.height;
    const double min_radius = vrc_walker_can_move(p) ? params->radius / 2 : FLT_MIN;
    return capsule->radius >= min_radius && capsule->radius <= whole.radius &&
           capsule->height + params->linear_slop >= 2 * capsule->radius &&
           capsule->height <= params->height + 2 * params->skin;
}

vrc_status vrc_walker_restore(vrc_walker *walker, const vrc_scene *scene, const vrc_walker_state *state)
{
    if (!walker || !scene || !state) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_archive a = vrc_archive_reader(state->bytes, sizeof state->bytes);
    if (vrc_archive_integer(&a, 0, 4, UINT32_MAX) != STATE_MAGIC) return VRC_ERROR_FORMAT;
    const uint32_t version = (uint32_t)vrc_archive_integer(&a, 0, 4, UINT32_MAX);
    if (version == 0 || version > STATE_VERSION) return version ? VRC_ERROR_UNSUPPORTED : VRC_ERROR_FORMAT;

    const bool has_stepped = vrc_archive_integer(&a, 0, 1, 1);
    vrc_walker_pose pose = {.up = {0, 1, 0}, .wanted_up = {0, 1, 0}};
    archive_pose(&a, &pose, version);
    if (!a.is_valid || !matches_params(&pose, &walker->params)) return VRC_ERROR_FORMAT;

    walker->pose = pose;
    vrc_walker_update_frames(walker);
    walker->sync = (vrc_scene_sync){0};
    walker->cache.scene = NULL;
    walker->contacts.count = 0;
    walker->last_motion = d3(0, 0, 0);
    vrc_walker_update_instance(walker, true);
    if (has_stepped) vrc_walker_sync(walker, scene);
    vrc_walker_update_report(walker);
    return VRC_OK;
}

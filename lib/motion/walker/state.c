/* Serialises a walker's pose: a magic number, a version, then little-endian integers and IEEE floats
 * and doubles. Both versions take 192 bytes. Version 2 stores the velocity and the turn, which only the
 * report shows, as floats, and adds the ground's clock. */
#include "motion/walker/walker_internal.h"

#include <string.h>

enum { STATE_MAGIC = 0x4b4c4157 /* "WALK" */, STATE_VERSION = 2 };

/* Reads or writes, so that the layout is described once. */
typedef struct archive {
    uint8_t *cursor;
    bool is_reading;
    bool is_valid; /* Whether every number so far is in range. */
} archive;

static uint64_t archive_bits(archive *a, uint64_t bits, int size)
{
    uint64_t result = 0;
    for (int i = 0; i < size; i++, a->cursor++) {
        if (!a->is_reading) *a->cursor = (uint8_t)(bits >> 8 * i);
        result |= (uint64_t)*a->cursor << 8 * i;
    }
    return result;
}

static uint32_t archive_u32(archive *a, uint32_t word) { return (uint32_t)archive_bits(a, word, 4); }

static unsigned archive_enum(archive *a, unsigned value, unsigned last)
{
    value = (unsigned)archive_bits(a, value, 1);
    a->is_valid &= value <= last;
    return value <= last ? value : 0;
}

static void archive_double(archive *a, double *number)
{
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    bits = archive_bits(a, bits, 8);
    memcpy(number, &bits, sizeof bits);
    a->is_valid &= fabs(*number) <= 2 * VRC_WALKER_MAX_COORDINATE;
}

static float archive_float(archive *a, float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    bits = archive_u32(a, bits);
    memcpy(&number, &bits, sizeof bits);
    a->is_valid &= fabsf(number) <= 2 * VRC_WALKER_MAX_COORDINATE;
    return number;
}

static void archive_clock(archive *a, vrc_move_clock *clock)
{
    clock->elapsed = archive_float(a, clock->elapsed);
    clock->moves = archive_float(a, clock->moves);
    clock->idle = archive_float(a, clock->idle);
    clock->last_moves = (uint16_t)archive_bits(a, clock->last_moves, 2);
    clock->irregular_steps = (uint16_t)archive_bits(a, clock->irregular_steps, 2);
    a->is_valid &= clock->elapsed >= 0 && (clock->moves == 0 || clock->moves >= 1) && clock->idle >= 0;
}

static void archive_vector(archive *a, dvec3 *v)
{
    archive_double(a, &v->x);
    archive_double(a, &v->y);
    archive_double(a, &v->z);
}

static void archive_instance(archive *a, vrc_instance *instance)
{
    instance->index = archive_u32(a, instance->index);
    instance->generation = archive_u32(a, instance->generation);
}

static void archive_pose(archive *a, vrc_walker_pose *p, uint32_t version)
{
    p->ground_state = (vrc_ground_state)archive_enum(a, p->ground_state, VRC_WEDGED);
    p->crush_state = (vrc_crush_state)archive_enum(a, p->crush_state, VRC_STUCK);
    p->crouched = archive_enum(a, p->crouched, 1);
    archive_vector(a, &p->capsule.base);
    archive_double(a, &p->capsule.radius);
    archive_double(a, &p->capsule.height);
    archive_vector(a, &p->contact.point);
    archive_vector(a, &p->contact.normal);
    archive_instance(a, &p->contact.id.instance);
    p->contact.id.triangle = archive_u32(a, p->contact.id.triangle);
    archive_instance(a, &p->pusher);
    archive_vector(a, &p->inherited_velocity);
    archive_double(a, &p->vertical_speed);
    archive_double(a, &p->eye_lag);
    if (version == 1) {
        archive_vector(a, &p->velocity);
        archive_double(a, &p->turn);
        return;
    }
    double *const reported[] = {&p->velocity.x, &p->velocity.y, &p->velocity.z, &p->turn};
    for (size_t i = 0; i < sizeof reported / sizeof *reported; i++)
        *reported[i] = archive_float(a, (float)*reported[i]);
    archive_clock(a, &p->ground_clock);
}

vrc_status vrc_walker_save(const vrc_walker *walker, vrc_walker_state *state)
{
    if (!walker || !state) return VRC_ERROR_INVALID_ARGUMENT;
    memset(state, 0, sizeof *state);
    archive a = {state->bytes, false, true};
    vrc_walker_pose pose = walker->pose;
    archive_u32(&a, STATE_MAGIC);
    archive_u32(&a, STATE_VERSION);
    archive_enum(&a, walker->sync.scene != NULL, 1);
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
    return capsule->radius >= params->radius / 2 && capsule->radius <= whole.radius &&
           capsule->height + params->linear_slop >= 2 * capsule->radius &&
           capsule->height <= params->height + 2 * params->skin;
}

vrc_status vrc_walker_restore(vrc_walker *walker, const vrc_scene *scene, const vrc_walker_state *state)
{
    if (!walker || !scene || !state) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_walker_state copy = *state;
    archive a = {copy.bytes, true, true};
    if (archive_u32(&a, 0) != STATE_MAGIC) return VRC_ERROR_FORMAT;
    const uint32_t version = archive_u32(&a, 0);
    if (version == 0 || version > STATE_VERSION) return version ? VRC_ERROR_UNSUPPORTED : VRC_ERROR_FORMAT;

    const bool has_stepped = archive_enum(&a, 0, 1);
    vrc_walker_pose pose = {0};
    archive_pose(&a, &pose, version);
    if (!a.is_valid || !matches_params(&pose, &walker->params)) return VRC_ERROR_FORMAT;

    walker->pose = pose;
    walker->sync.scene = walker->cache.scene = NULL;
    if (has_stepped) vrc_walker_sync(walker, scene);
    vrc_walker_update_report(walker);
    return VRC_OK;
}

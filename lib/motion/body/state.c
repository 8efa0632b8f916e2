/* Saving and restoring a system. The state holds, in this order: the system's clock, a roster of its bodies
 * in the order of their creation, each body in the order of the system's list, a checksum, and padding.
 *
 * A restore reads the bytes twice. The first pass only checks them, and the second applies them. */
#include "motion/body/state.h"

#include "core/hash_table.h"
#include "motion/body/broad_phase.h"

enum { STATE_VERSION = 1 };

/* Hashes the little-endian bytes of each number. */
static void mix(uint64_t *hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[sizeof(double)];
        vrc_archive archive = vrc_archive_writer(bytes, sizeof bytes);
        double number = numbers[i] + 0.0; /* Without a negative zero. */
        vrc_archive_double(&archive, &number, INFINITY);
        *hash = vrc_hash_bytes(*hash, bytes, sizeof bytes);
    }
}
#define MIX(hash, ...) mix(hash, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

void vrc_body_set_identity(vrc_body *body)
{
    const vrc_skeleton_sizes *n = &body->count;
    uint64_t hash = VRC_HASH_START;
    MIX(&hash, (double)n->particles, (double)n->bones, (double)n->boxes, (double)n->links, (double)n->hinges,
        body->constants.drag, body->constants.friction, body->constants.max_passes);
    for (const vrc_particle_extra *e = body->extras; e < body->extras + n->particles; e++)
        MIX(&hash, e->rest.x, e->rest.y, e->rest.z, e->mass, e->starts_pinned);
    for (const vrc_body_capsule *c = body->capsules; c < body->capsules + body->capsule_count; c++)
        MIX(&hash, (double)(c->a - body->particles), (double)(c->b - body->particles), c->radius);
    for (const vrc_distance_constraint *link = body->links; link < body->links + n->links; link++)
        MIX(&hash, link->a, link->b, link->shortest, link->longest);
    for (const vrc_hinge *h = body->hinges; h < body->hinges + n->hinges; h++)
        MIX(&hash, h->base, h->joint, h->axis, h->tip, h->middle_cos, h->middle_sin, h->half_cos);
    body->skeleton_hash = hash;
    body->serial = body->system->created_count++;
}

static void archive_clock(vrc_state_pass *pass, vrc_body_system *system)
{
    vrc_archive *a = &pass->archive;
    const uint64_t max_count = UINT64_C(1) << 62;
    a->is_valid &= vrc_archive_integer(a, system->rate, 4, UINT32_MAX) == system->rate;
    const uint64_t substeps = vrc_archive_integer(a, system->substeps, 8, max_count);
    const uint64_t exact_substeps = vrc_archive_integer(a, system->exact_substeps, 4, INT32_MAX);
    const uint64_t created_count = vrc_archive_integer(a, system->created_count, 8, max_count);
    double lag = system->lag, revision_lag = system->revision_lag;
    vrc_archive_double(a, &lag, 2);
    vrc_archive_double(a, &revision_lag, 2);
    a->is_valid &= lag >= -2e-4; /* A step rounds the time up by less. */
    bool has_scene = system->scene != NULL, is_unsorted = system->is_unsorted;
    vrc_archive_bool(a, &has_scene);
    vrc_archive_bool(a, &is_unsorted);
    pass->created_count = created_count;
    if (!pass->applies) return;
    system->substeps = substeps;
    system->exact_substeps = (uint32_t)exact_substeps;
    system->created_count = created_count;
    system->lag = lag;
    system->revision_lag = revision_lag;
    system->is_unsorted = is_unsorted;
    system->scene = has_scene ? pass->scene : NULL;
    system->revision = system->call_revision = vrc_scene_revision(system->scene);
    system->checks_sleepers = true;
}

/* A body is the saved one if it has its skeleton, and either its serial number or its first position. The
 * second serves a system that was made without the bodies which had been destroyed before the save. */
static void archive_roster(vrc_state_pass *pass, const vrc_body_system *system)
{
    vrc_archive *a = &pass->archive;
    const size_t count = system->body_count - system->gap_count;
    a->is_valid &= vrc_archive_integer(a, count, 8, UINT64_MAX) == count;
    uint64_t min_serial = 0;
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = system->by_age[i];
        if (!body) continue;
        const uint64_t serial = vrc_archive_integer(a, body->serial, 8, UINT64_MAX);
        a->is_valid &= vrc_archive_integer(a, body->skeleton_hash, 8, UINT64_MAX) == body->skeleton_hash;
        dvec3 origin = body->initial_transform.origin;
        vrc_archive_dvec3(a, &origin, DBL_MAX);
        a->is_valid &=
            serial >= min_serial && serial < pass->created_count &&
            (serial == body->serial || d3_max_abs(d3_sub(origin, body->initial_transform.origin)) == 0);
        min_serial = serial + 1;
        if (!a->input) continue;
        body->restoring.serial = serial;
        body->restoring.is_read = false;
        if (pass->applies) body->serial = serial;
    }
}

/* Names a body by its serial number. Reading, it returns NULL for one that is not in the roster. */
static vrc_body *archive_reference(vrc_archive *a, const vrc_body_system *system, vrc_body *body)
{
    const uint64_t serial = vrc_archive_integer(a, a->input ? 0 : body->serial, 8, UINT64_MAX);
    if (!a->input) return body;
    for (size_t low = 0, high = system->body_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const uint64_t found = system->by_age[middle]->restoring.serial;
        if (found == serial) return system->by_age[middle];
        if (found < serial)
            low = middle + 1;
        else
            high = middle;
    }
    a->is_valid = false;
    return NULL;
}

static void archive_tie(vrc_state_pass *pass, vrc_body *body, size_t index)
{
    vrc_archive *a = &pass->archive;
    vrc_tie tie = a->input ? (vrc_tie){0} : body->ties[index];
    tie.other = archive_reference(a, body->system, tie.other);
    if (!tie.other) return;
    vrc_archive_bool(a, &tie.is_owner);
    const uint32_t ours = (uint32_t)vrc_archive_integer(a, tie.link.a, 4, body->count.particles - 1),
                   theirs = (uint32_t)vrc_archive_integer(a, tie.link.b, 4, tie.other->count.particles - 1);
    float shortest = (float)tie.link.shortest, longest = (float)tie.link.longest;
    vrc_archive_float(a, &shortest, FLT_MAX);
    vrc_archive_float(a, &longest, INFINITY);
    a->is_valid &= tie.other != body && vrc_is_length_range(shortest, longest);
    if (!a->input || index >= body->tie_capacity) return;
    tie.link = vrc_make_link(ours, theirs, shortest, longest);
    if (pass->applies) body->ties[index] = tie;
    body->ties[index].restoring_other = tie.other;
}

static void archive_ties(vrc_state_pass *pass, vrc_body *body)
{
    vrc_archive *a = &pass->archive;
    const size_t count = (size_t)vrc_archive_integer(a, body->tie_count, 4, UINT32_MAX);
    for (size_t i = 0; i < count && (a->is_valid || !a->input); i++) archive_tie(pass, body, i);
    pass->lacks_room |= count > body->tie_capacity;
    if (a->input) body->restoring.tie_count = count;
    if (pass->applies) body->tie_count = count;
}

static vrc_status archive_system(vrc_state_pass *pass, vrc_body_system *system)
{
    vrc_archive *a = &pass->archive;
    const vrc_status status = vrc_archive_header(a, "BODY", STATE_VERSION);
    if (status != VRC_OK) return status;
    archive_clock(pass, system);
    archive_roster(pass, system);
    for (size_t i = 0; i < system->body_count; i++) {
        if (!system->bodies[i]) continue;
        vrc_body *body = archive_reference(a, system, system->bodies[i]);
        if (a->input && (!a->is_valid || body->restoring.is_read)) return VRC_ERROR_FORMAT;
        if (a->input) body->restoring.is_read = true;
        if (pass->applies) system->bodies[body->index = i] = body;
        vrc_archive_body(pass, body);
        archive_ties(pass, body);
    }
    return VRC_OK;
}

size_t vrc_body_system_save(const vrc_body_system *system, void *bytes, size_t capacity)
{
    if (!system) return 0;
    vrc_body_system *unchanged = (vrc_body_system *)system; /* A pass that writes changes nothing. */
    vrc_state_pass measured = {.archive = vrc_archive_writer(NULL, 0)};
    archive_system(&measured, unchanged);
    vrc_archive_checksum(&measured.archive);
    const size_t size = measured.archive.position + measured.padding;
    if (!bytes || capacity < size) return size;
    vrc_state_pass written = {.archive = vrc_archive_writer(bytes, size)};
    archive_system(&written, unchanged);
    vrc_archive_checksum(&written.archive);
    memset((uint8_t *)bytes + written.archive.position, 0, written.padding);
    return size;
}

static void check_end(vrc_state_pass *pass)
{
    vrc_archive *a = &pass->archive;
    a->is_valid &= pass->padding <= a->size;
    if (!a->is_valid) return;
    uint8_t bits = 0;
    for (size_t i = a->size - pass->padding; i < a->size; i++) bits |= a->input[i];
    a->is_valid &= bits == 0;
    a->size -= pass->padding;
    vrc_archive_checksum(a);
}

/* Destroying a body would leave a dangling pointer in a tie that only the other body stores. */
static bool are_ties_mutual(const vrc_body_system *system)
{
    for (size_t i = 0; i < system->body_count; i++) {
        const vrc_body *body = system->bodies[i];
        for (const vrc_tie *tie = body->ties; tie < body->ties + body->restoring.tie_count; tie++) {
            const vrc_body *other = tie->restoring_other;
            size_t k = 0;
            while (k < other->restoring.tie_count && other->ties[k].restoring_other != body) k++;
            if (k == other->restoring.tie_count) return false;
        }
    }
    return true;
}

vrc_status vrc_body_system_restore(vrc_body_system *system, const vrc_scene *scene, const void *bytes,
                                   size_t size)
{
    if (!system || !bytes) return VRC_ERROR_INVALID_ARGUMENT;
    if (system->gap_count) vrc_close_body_gaps(system);
    vrc_state_pass checked = {.archive = vrc_archive_reader(bytes, size), .scene = scene}, applied = checked;
    const vrc_status status = archive_system(&checked, system);
    if (status != VRC_OK) return status;
    check_end(&checked);
    if (!checked.archive.is_valid) return VRC_ERROR_FORMAT;
    if (checked.lacks_room) return VRC_ERROR_LIMIT;
    if (!are_ties_mutual(system)) return VRC_ERROR_FORMAT;

    applied.applies = true;
    archive_system(&applied, system);
    system->settled_count = 0;
    for (size_t i = 0; i < system->body_count; i++) system->settled_count += system->bodies[i]->has_settled;
    vrc_refit_bodies(system);
    return VRC_OK;
}

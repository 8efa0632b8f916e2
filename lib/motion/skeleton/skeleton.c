/* A skeleton's storage: its arrays, its names, and one link for each pair of particles. */
#include "motion/skeleton/skeleton_internal.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/lexer.h"
#include "core/memory.h"
#include "math/vec3.h"

#include <string.h>

vrc_status vrc_choose_constants(const vrc_skeleton_desc *desc, vrc_body_constants *out, vrc_error *error)
{
    const vrc_status invalid = VRC_ERROR_INVALID_ARGUMENT;
    if (desc->flags & ~(uint32_t)(VRC_SKELETON_NO_GRAVITY | VRC_SKELETON_NO_FRICTION))
        return vrc_fail(error, invalid, "the skeleton's flags hold an unknown bit");
    if (!v3_is_within(desc->gravity, VRC_BODY_MAX_COORDINATE))
        return vrc_fail(error, invalid, "gravity must be finite and at most 1e9");
    if (!(desc->drag >= 0 && desc->drag <= 1e6f))
        return vrc_fail(error, invalid, "drag must be from 0 to 1e6");
    if (!(desc->friction >= 0 && desc->friction <= 1e6f))
        return vrc_fail(error, invalid, "friction must be from 0 to 1e6");
    if (desc->max_passes > 10000) return vrc_fail(error, invalid, "there can be at most 10000 passes");

    const bool has_gravity = v3_max_abs(desc->gravity) > 0 || (desc->flags & VRC_SKELETON_NO_GRAVITY);
    const bool has_friction = desc->friction > 0 || (desc->flags & VRC_SKELETON_NO_FRICTION);
    out->gravity = d3_from(has_gravity ? desc->gravity : v3(0, -9.81f, 0));
    out->drag = desc->drag;
    out->friction = has_friction ? desc->friction : 0.6f;
    out->max_passes = desc->max_passes ? desc->max_passes : 64;
    return VRC_OK;
}

vrc_status vrc_skeleton_create(const vrc_skeleton_desc *desc, vrc_skeleton **out, vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;

    vrc_skeleton_desc options;
    vrc_skeleton empty = {0};
    vrc_status status = vrc_read_desc(desc, &options, sizeof options, "vrc_skeleton_desc", error);
    if (status == VRC_OK) status = vrc_choose_constants(&options, &empty.constants, error);
    if (status == VRC_OK) status = vrc_choose_allocator(options.allocator, &empty.allocator, error);
    if (status != VRC_OK) return status;

    *out = vrc_allocate(&empty.allocator, 1, sizeof empty);
    if (!*out) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the skeleton");
    **out = empty;
    return VRC_OK;
}

void vrc_skeleton_destroy(vrc_skeleton *skeleton)
{
    if (!skeleton) return;
    const vrc_allocator *allocator = &skeleton->allocator;
    vrc_release(allocator, skeleton->particles);
    vrc_release(allocator, skeleton->bones);
    vrc_release(allocator, skeleton->boxes);
    vrc_release(allocator, skeleton->links);
    vrc_release(allocator, skeleton->hinges);
    for (int kind = 0; kind < VRC_ITEM_KINDS; kind++) vrc_release(allocator, skeleton->names[kind].slots);
    vrc_release(allocator, skeleton->pairs.slots);
    vrc_release(allocator, skeleton);
}

/* Returns the array, grown if necessary. If memory runs out, it is unchanged and `enough` becomes false. */
static void *grow_array(vrc_skeleton *skeleton, void *items, size_t *capacity, size_t needed,
                        size_t item_size, bool *enough)
{
    if (needed <= *capacity) return items;
    void *grown = vrc_grow(&skeleton->allocator, items, capacity, needed, item_size);
    if (!grown) *enough = false;
    return grown ? grown : items;
}

vrc_status vrc_skeleton_reserve(vrc_skeleton *skeleton, vrc_skeleton_sizes extra, vrc_error *error)
{
    vrc_skeleton *s = skeleton;
    const size_t limit = (size_t)16 * VRC_MAX_PARTICLES;
    if (extra.particles > VRC_MAX_PARTICLES - s->count.particles)
        return vrc_fail(error, VRC_ERROR_LIMIT, "a skeleton holds at most %d particles", VRC_MAX_PARTICLES);
    if (extra.bones > limit - s->count.bones || extra.links > limit - s->count.links ||
        extra.hinges > limit - s->count.hinges)
        return vrc_fail(error, VRC_ERROR_LIMIT, "a skeleton holds at most %zu bones, links or hinges", limit);

    bool enough = vrc_hash_table_reserve(&s->names[VRC_ITEM_PARTICLE], &s->allocator, extra.particles) &&
                  vrc_hash_table_reserve(&s->names[VRC_ITEM_BONE], &s->allocator, extra.bones) &&
                  vrc_hash_table_reserve(&s->names[VRC_ITEM_BOX], &s->allocator, extra.boxes) &&
                  vrc_hash_table_reserve(&s->pairs, &s->allocator, extra.links);
#define GROW(array)                                                                                          \
    s->array =                                                                                               \
        grow_array(s, s->array, &s->capacity.array, s->count.array + extra.array, sizeof *s->array, &enough)
    GROW(particles);
    GROW(bones);
    GROW(boxes);
    GROW(links);
    GROW(hinges);
#undef GROW
    return enough ? VRC_OK : vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the skeleton");
}

/* ---- Names ---- */

uint32_t vrc_count_items(const vrc_skeleton_sizes *sizes, vrc_item_kind kind)
{
    switch (kind) {
    case VRC_ITEM_PARTICLE: return (uint32_t)sizes->particles;
    case VRC_ITEM_BONE: return (uint32_t)sizes->bones;
    case VRC_ITEM_BOX: return (uint32_t)sizes->boxes;
    }
    return 0;
}

uint32_t vrc_skeleton_count(const vrc_skeleton *skeleton, vrc_item_kind kind)
{
    return skeleton ? vrc_count_items(&skeleton->count, kind) : 0;
}

const char *vrc_skeleton_name(const vrc_skeleton *skeleton, vrc_item_kind kind, uint32_t number)
{
    if (number >= vrc_skeleton_count(skeleton, kind)) return NULL;
    if (kind == VRC_ITEM_PARTICLE) return skeleton->particles[number].name;
    return kind == VRC_ITEM_BONE ? skeleton->bones[number].name : skeleton->boxes[number].name;
}

static uint64_t name_hash(const char *name)
{
    uint64_t hash = VRC_HASH_START;
    for (; *name; name++) hash = vrc_hash_bytes(hash, &(char){(char)(*name | 0x20)}, 1); /* Folds the case. */
    return hash;
}

uint32_t vrc_skeleton_find(const vrc_skeleton *skeleton, vrc_item_kind kind, const char *name)
{
    if (!name || !vrc_skeleton_count(skeleton, kind)) return VRC_NOT_FOUND;
    const uint64_t hash = name_hash(name);
    for (size_t probe = 0;;) {
        const uint32_t number = vrc_hash_table_next(&skeleton->names[kind], hash, &probe);
        const char *stored = vrc_skeleton_name(skeleton, kind, number);
        if (!stored || vrc_token_compare(vrc_token_from(stored), vrc_token_from(name)) == 0) return number;
    }
}

vrc_status vrc_skeleton_check_name(const vrc_skeleton *skeleton, vrc_item_kind kind, const char *name,
                                   vrc_error *error)
{
    if (name && strlen(name) >= VRC_NAME_SIZE)
        return vrc_fail(error, VRC_ERROR_LIMIT, "the name \"%.20s...\" is too long", name);
    if (vrc_skeleton_find(skeleton, kind, name) != VRC_NOT_FOUND)
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the name \"%s\" is taken", name);
    return VRC_OK;
}

/* Counts an item that has been written at the end of its array, and gives it its name. */
static uint32_t register_item(vrc_hash_table *names, size_t *count, char stored[VRC_NAME_SIZE],
                              const char *name)
{
    const uint32_t number = (uint32_t)(*count)++;
    stored[0] = '\0';
    if (name && name[0]) {
        memcpy(stored, name, strlen(name) + 1);
        vrc_hash_table_insert(names, name_hash(name), number);
    }
    return number;
}

uint32_t vrc_skeleton_append_particle(vrc_skeleton *skeleton, vrc_skeleton_particle particle,
                                      const char *name)
{
    vrc_skeleton_particle *stored = &skeleton->particles[skeleton->count.particles];
    *stored = particle;
    return register_item(&skeleton->names[VRC_ITEM_PARTICLE], &skeleton->count.particles, stored->name, name);
}

uint32_t vrc_skeleton_append_bone(vrc_skeleton *skeleton, vrc_skeleton_bone bone, const char *name)
{
    vrc_skeleton_bone *stored = &skeleton->bones[skeleton->count.bones];
    *stored = bone;
    vrc_skeleton_append_link(skeleton, vrc_skeleton_rod(skeleton, bone.a, bone.b));
    return register_item(&skeleton->names[VRC_ITEM_BONE], &skeleton->count.bones, stored->name, name);
}

uint32_t vrc_skeleton_append_box(vrc_skeleton *skeleton, vrc_skeleton_box box, const char *name)
{
    vrc_skeleton_box *stored = &skeleton->boxes[skeleton->count.boxes];
    *stored = box;
    return register_item(&skeleton->names[VRC_ITEM_BOX], &skeleton->count.boxes, stored->name, name);
}

/* ---- Links ---- */

bool vrc_is_length_range(float shortest, float longest)
{
    return shortest >= 0 && shortest <= VRC_BODY_MAX_COORDINATE && longest >= shortest;
}

vrc_distance_constraint vrc_make_link(uint32_t a, uint32_t b, double shortest, double longest)
{
    /* The tolerance is 2% of the length; the iteration that measures this error also corrects it. Its minimum
     * is about the distance that gravity moves a particle in one substep. */
    const double length = isfinite(longest) ? longest : shortest;
    return (vrc_distance_constraint){a, b, shortest, longest, 1 / double_max(0.02 * length, 2e-4)};
}

vrc_distance_constraint vrc_skeleton_rod(const vrc_skeleton *skeleton, uint32_t a, uint32_t b)
{
    const double length = d3_length(d3_sub(skeleton->particles[a].position, skeleton->particles[b].position));
    return vrc_make_link(a, b, length, length);
}

static uint64_t pair_hash(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a * VRC_MAX_PARTICLES + b : (uint64_t)b * VRC_MAX_PARTICLES + a;
}

vrc_distance_constraint *vrc_skeleton_link_between(const vrc_skeleton *skeleton, uint32_t a, uint32_t b)
{
    for (size_t probe = 0;;) {
        const uint32_t number = vrc_hash_table_next(&skeleton->pairs, pair_hash(a, b), &probe);
        if (number == VRC_NO_ITEM) return NULL;
        vrc_distance_constraint *link = &skeleton->links[number];
        if (pair_hash(link->a, link->b) == pair_hash(a, b)) return link;
    }
}

vrc_status vrc_skeleton_check_links(const vrc_skeleton *skeleton, const vrc_distance_constraint *links,
                                    size_t count, vrc_error *error)
{
    for (const vrc_distance_constraint *link = links; link < links + count; link++) {
        const vrc_distance_constraint *old = vrc_skeleton_link_between(skeleton, link->a, link->b);
        /* Two ways of stating one length may differ by rounding. */
        if (old && (link->shortest > old->longest * 1.0001 || old->shortest > link->longest * 1.0001))
            return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT,
                            "no distance between particles %u \"%s\" and %u \"%s\" meets all their limits",
                            (unsigned)link->a, skeleton->particles[link->a].name, (unsigned)link->b,
                            skeleton->particles[link->b].name);
    }
    return VRC_OK;
}

void vrc_skeleton_append_link(vrc_skeleton *skeleton, vrc_distance_constraint link)
{
    vrc_distance_constraint *old = vrc_skeleton_link_between(skeleton, link.a, link.b);
    if (old) {
        const double shortest = double_clamp(link.shortest, old->shortest, old->longest);
        old->longest = double_clamp(link.longest, shortest, old->longest);
        old->shortest = shortest;
        old->inverse_tolerance = double_max(old->inverse_tolerance, link.inverse_tolerance);
        return;
    }
    vrc_hash_table_insert(&skeleton->pairs, pair_hash(link.a, link.b), (uint32_t)skeleton->count.links);
    skeleton->links[skeleton->count.links++] = link;
}

/* ---- Other checks ---- */

vrc_status vrc_skeleton_check_particles(const vrc_skeleton *skeleton, const uint32_t *particles, size_t count,
                                        vrc_error *error)
{
    const vrc_status invalid = VRC_ERROR_INVALID_ARGUMENT;
    vrc_clear_error(error);
    if (!skeleton) return vrc_fail(error, invalid, "the skeleton is NULL");
    for (size_t i = 0; i < count; i++) {
        if (particles[i] >= skeleton->count.particles)
            return vrc_fail(error, invalid, "there is no particle %u", (unsigned)particles[i]);
        for (size_t k = 0; k < i; k++)
            if (particles[k] == particles[i])
                return vrc_fail(error, invalid, "particle %u \"%s\" is given twice", (unsigned)particles[i],
                                skeleton->particles[particles[i]].name);
    }
    return VRC_OK;
}

vrc_status vrc_skeleton_check_mass_and_radius(double mass, double radius, vrc_error *error)
{
    if (!(mass >= 1e-9f && mass <= 1e9f))
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "a particle's mass must be from 1e-9 to 1e9");
    if (!(radius >= 1e-4f && radius <= 1e4f))
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "a radius must be from 1e-4 to 1e4");
    return VRC_OK;
}

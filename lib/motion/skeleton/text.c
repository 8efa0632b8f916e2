/* The skeleton file format of docs/bodies.md. Each statement becomes one of the public calls. */
#include "core/desc.h"
#include "core/error.h"
#include "core/file.h"
#include "core/lexer.h"
#include "core/memory.h"
#include "math/trig.h"
#include "motion/skeleton/skeleton_internal.h"

#include <string.h>

enum { NEWEST_VERSION = 1, MAX_FILE_SIZE = 64 << 20 };

typedef struct reader {
    vrc_lexer lexer;
    vrc_skeleton *skeleton;
    vrc_skeleton_desc constants;
    vrc_error call_error; /* Of the statement's call. */
} reader;

typedef struct name {
    char text[VRC_NAME_SIZE];
} name;

static name read_name(reader *r, const char *what)
{
    name result = {""};
    const vrc_token word = vrc_lexer_name(&r->lexer, what);
    if (word.length >= VRC_NAME_SIZE)
        vrc_lexer_fail(&r->lexer, VRC_ERROR_LIMIT, word.line, "the name \"%.*s...\" is longer than %d bytes",
                       VRC_TOKEN_ARGS(word), VRC_NAME_SIZE - 1);
    else if (word.text)
        memcpy(result.text, word.text, word.length);
    return result;
}

static void read_particles(reader *r, uint32_t *particles, int count)
{
    for (int i = 0; i < count; i++) {
        const name wanted = read_name(r, "a particle's name");
        particles[i] = vrc_skeleton_find(r->skeleton, VRC_ITEM_PARTICLE, wanted.text);
        if (particles[i] == VRC_NOT_FOUND)
            vrc_lexer_fail(&r->lexer, VRC_ERROR_FORMAT, r->lexer.last.line,
                           "no particle named \"%s\" comes before this line", wanted.text);
    }
}

static vrc_vec3 read_vector(reader *r)
{
    vrc_vec3 v;
    v.x = vrc_lexer_number(&r->lexer);
    v.y = vrc_lexer_number(&r->lexer);
    v.z = vrc_lexer_number(&r->lexer);
    return v;
}

/* Each of these reads "KEYWORD VALUE" if that comes next. */
static bool accept_number(reader *r, const char *keyword, float *value)
{
    if (!vrc_lexer_accept(&r->lexer, keyword)) return false;
    *value = vrc_lexer_number(&r->lexer);
    return true;
}

/* A descriptor would read zero as its default. */
static void require_positive(reader *r, double value, const char *keyword)
{
    if (!(value > 0))
        vrc_lexer_fail(&r->lexer, VRC_ERROR_FORMAT, r->lexer.last.line, "the %s must be above zero", keyword);
}

static bool accept_positive(reader *r, const char *keyword, float *value)
{
    if (!accept_number(r, keyword, value)) return false;
    require_positive(r, *value, keyword);
    return true;
}

static bool accept_count(reader *r, const char *keyword, uint32_t *value)
{
    if (!vrc_lexer_accept(&r->lexer, keyword)) return false;
    *value = vrc_lexer_uint32(&r->lexer);
    require_positive(r, *value, keyword);
    return true;
}

static float radians(float degrees) { return (float)(degrees / 180.0 * VRC_PI_DOUBLE); }

static void read_particle(reader *r)
{
    const name own = read_name(r, "a name");
    vrc_particle_desc desc = {.struct_size = sizeof desc, .name = own.text, .position = read_vector(r)};
    for (;;) {
        if (vrc_lexer_accept(&r->lexer, "pinned"))
            desc.flags = VRC_PARTICLE_PINNED;
        else if (!accept_positive(r, "mass", &desc.mass) && !accept_positive(r, "radius", &desc.radius))
            break;
    }
    vrc_skeleton_add_particle(r->skeleton, &desc, NULL, &r->call_error);
}

static void read_bone(reader *r)
{
    uint32_t ends[2];
    read_particles(r, ends, 2);
    name own = {""};
    vrc_bone_desc desc = {.struct_size = sizeof desc, .a = ends[0], .b = ends[1]};
    for (;;) {
        if (vrc_lexer_accept(&r->lexer, "name"))
            own = read_name(r, "a name");
        else if (!accept_positive(r, "radius", &desc.radius))
            break;
    }
    desc.name = own.text;
    vrc_skeleton_add_bone(r->skeleton, &desc, NULL, &r->call_error);
}

/* Reads "min" and "max" in either order, and tells whether there was any. */
static bool accept_range(reader *r, float *low, float *high)
{
    bool found = false;
    while (accept_number(r, "min", low) || accept_number(r, "max", high)) found = true;
    return found;
}

static void read_link(reader *r)
{
    uint32_t ends[2];
    read_particles(r, ends, 2);
    if (r->lexer.status != VRC_OK) return;
    float shortest = 0, longest = INFINITY;
    if (accept_number(r, "length", &shortest))
        longest = shortest;
    else if (!accept_range(r, &shortest, &longest))
        shortest = longest = (float)vrc_skeleton_rod(r->skeleton, ends[0], ends[1]).longest;
    vrc_skeleton_add_link(r->skeleton, ends[0], ends[1], shortest, longest, &r->call_error);
}

static void read_ball_joint(reader *r)
{
    uint32_t p[3];
    read_particles(r, p, 3);
    float cone = 180;
    accept_number(r, "cone", &cone);
    vrc_skeleton_add_ball_joint(r->skeleton, p[0], p[1], p[2], radians(cone), &r->call_error);
}

static void read_hinge(reader *r)
{
    uint32_t p[4];
    read_particles(r, p, 4);
    float low = -180, high = 180;
    accept_range(r, &low, &high);
    vrc_skeleton_add_hinge(r->skeleton, p[0], p[1], p[2], p[3], radians(low), radians(high), &r->call_error);
}

static void read_rope(reader *r)
{
    uint32_t ends[2];
    read_particles(r, ends, 2);
    vrc_rope_desc desc = {.struct_size = sizeof desc, .a = ends[0], .b = ends[1]};
    while (accept_count(r, "segments", &desc.segments) || accept_positive(r, "mass", &desc.mass) ||
           accept_positive(r, "radius", &desc.radius))
        continue;
    vrc_skeleton_add_rope(r->skeleton, &desc, &r->call_error);
}

static void read_box(reader *r)
{
    const name own = read_name(r, "a name");
    vrc_box_desc desc = {.struct_size = sizeof desc, .name = own.text};
    desc.bounds.min = read_vector(r);
    desc.bounds.max = read_vector(r);
    while (accept_positive(r, "mass", &desc.mass) || accept_positive(r, "radius", &desc.radius)) continue;
    vrc_skeleton_add_box(r->skeleton, &desc, NULL, &r->call_error);
}

static bool accept_constant(reader *r)
{
    vrc_skeleton_desc *desc = &r->constants;
    if (vrc_lexer_accept(&r->lexer, "gravity")) {
        desc->gravity = read_vector(r);
        desc->flags |= VRC_SKELETON_NO_GRAVITY;
    } else if (accept_number(r, "friction", &desc->friction)) {
        desc->flags |= VRC_SKELETON_NO_FRICTION;
    } else if (!accept_number(r, "drag", &desc->drag) && !accept_count(r, "passes", &desc->max_passes)) {
        return false;
    }
    vrc_choose_constants(desc, &r->skeleton->constants, &r->call_error);
    return true;
}

static const char *const keywords[] = {"particle", "bone",    "link", "ball_joint", "hinge",  "rope",
                                       "box",      "gravity", "drag", "friction",   "passes", NULL};
static void (*const part_readers[])(reader *) = {read_particle, read_bone, read_link, read_ball_joint,
                                                 read_hinge,    read_rope, read_box};

static void read_statement(reader *r)
{
    const vrc_token first = r->lexer.next;
    const int kind = vrc_token_find(first, keywords);
    if (kind < 0 || !first.starts_line) {
        vrc_lexer_fail(&r->lexer, VRC_ERROR_FORMAT, first.line,
                       first.starts_line ? "\"%.*s\" is not a statement"
                                         : "\"%.*s\" does not belong on this line",
                       VRC_TOKEN_ARGS(first));
        return;
    }
    if (!accept_constant(r)) {
        vrc_lexer_advance(&r->lexer);
        part_readers[kind](r);
    }
    const vrc_status status = r->call_error.status;
    if (status != VRC_OK)
        vrc_lexer_fail(&r->lexer, status == VRC_ERROR_INVALID_ARGUMENT ? VRC_ERROR_FORMAT : status,
                       first.line, "%s", r->call_error.message);
}

static vrc_status read_text(const void *bytes, size_t size, const char *path, const vrc_skeleton_desc *desc,
                            vrc_skeleton **out, vrc_error *error)
{
    reader r = {0};
    vrc_status status = vrc_read_desc(desc, &r.constants, sizeof r.constants, "vrc_skeleton_desc", error);
    if (status == VRC_OK) status = vrc_skeleton_create(desc, &r.skeleton, error);
    if (status != VRC_OK) return status;
    vrc_lexer_open(&r.lexer, bytes, size, path, error);
    vrc_lexer_version(&r.lexer, "skeleton", NEWEST_VERSION, keywords);
    while (r.lexer.next.text) read_statement(&r);
    if (r.skeleton->count.particles == 0)
        vrc_lexer_fail(&r.lexer, VRC_ERROR_FORMAT, 0, "the skeleton has no particles");
    if (r.lexer.status == VRC_OK)
        *out = r.skeleton;
    else
        vrc_skeleton_destroy(r.skeleton);
    return r.lexer.status;
}

vrc_status vrc_skeleton_load_memory(const void *bytes, size_t size, const vrc_skeleton_desc *desc,
                                    vrc_skeleton **out, vrc_error *error)
{
    if (out) *out = NULL;
    if (!out || !bytes) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the bytes or out is NULL");
    if (size > MAX_FILE_SIZE) return vrc_fail(error, VRC_ERROR_LIMIT, "a skeleton's text is at most 64 MB");
    return read_text(bytes, size, NULL, desc, out, error);
}

vrc_status vrc_skeleton_load(const char *path, const vrc_skeleton_desc *desc, vrc_skeleton **out,
                             vrc_error *error)
{
    if (out) *out = NULL;
    if (!out || !path) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the path or out is NULL");
    vrc_skeleton_desc options;
    vrc_allocator memory;
    char *bytes = NULL;
    size_t size = 0;
    vrc_status status = vrc_read_desc(desc, &options, sizeof options, "vrc_skeleton_desc", error);
    if (status == VRC_OK) status = vrc_choose_allocator(options.allocator, &memory, error);
    if (status == VRC_OK) status = vrc_read_file(path, &memory, MAX_FILE_SIZE, &bytes, &size, error);
    if (status != VRC_OK) return status;
    status = read_text(bytes, size, path, desc, out, error);
    vrc_release(&memory, bytes);
    return status;
}

/* The calls that add to a skeleton. Each part is reduced to particles and constraints. */
#include "core/desc.h"
#include "core/error.h"
#include "math/trig.h"
#include "math/vec3.h"
#include "motion/skeleton/skeleton_internal.h"

#include <stdio.h>
#include <string.h>

#define REFUSE(...) vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

/* The float nearest to pi lies above it, and must pass as an angle. */
static const float half_turn = (float)VRC_PI_DOUBLE;

static double or_default(float value, double fallback) { return value == 0 ? fallback : value; }

static vrc_status read_part(const vrc_skeleton *skeleton, const void *desc, void *out, size_t size,
                            const char *name, vrc_error *error)
{
    vrc_clear_error(error);
    if (!skeleton || !desc) return REFUSE("the skeleton or the %s is NULL", name);
    return vrc_read_desc(desc, out, size, name, error);
}

static vrc_status add_links(vrc_skeleton *skeleton, const vrc_distance_constraint *links, size_t count,
                            vrc_error *error)
{
    vrc_status status = vrc_skeleton_check_links(skeleton, links, count, error);
    if (status == VRC_OK)
        status = vrc_skeleton_reserve(skeleton, (vrc_skeleton_sizes){.links = count}, error);
    for (size_t i = 0; status == VRC_OK && i < count; i++) vrc_skeleton_append_link(skeleton, links[i]);
    return status;
}

vrc_status vrc_skeleton_add_particle(vrc_skeleton *skeleton, const vrc_particle_desc *desc, uint32_t *number,
                                     vrc_error *error)
{
    vrc_particle_desc d;
    vrc_status status = read_part(skeleton, desc, &d, sizeof d, "vrc_particle_desc", error);
    if (status != VRC_OK) return status;
    if ((d.flags & ~(uint32_t)VRC_PARTICLE_PINNED) || d.reserved) return REFUSE("an unknown bit is set");
    if (!v3_is_within(d.position, VRC_BODY_MAX_COORDINATE)) return REFUSE("a position must lie within 1e9");

    const vrc_skeleton_particle particle = {d3_from(d.position), or_default(d.mass, 1),
                                            or_default(d.radius, 0.05f), d.flags & VRC_PARTICLE_PINNED, ""};
    status = vrc_skeleton_check_mass_and_radius(particle.mass, particle.radius, error);
    if (status == VRC_OK) status = vrc_skeleton_check_name(skeleton, VRC_ITEM_PARTICLE, d.name, error);
    if (status == VRC_OK)
        status = vrc_skeleton_reserve(skeleton, (vrc_skeleton_sizes){.particles = 1}, error);
    if (status != VRC_OK) return status;
    const uint32_t added = vrc_skeleton_append_particle(skeleton, particle, d.name);
    if (number) *number = added;
    return VRC_OK;
}

vrc_status vrc_skeleton_add_link(vrc_skeleton *skeleton, uint32_t a, uint32_t b, float shortest,
                                 float longest, vrc_error *error)
{
    const vrc_status status = vrc_skeleton_check_particles(skeleton, (uint32_t[]){a, b}, 2, error);
    if (status != VRC_OK) return status;
    if (!vrc_is_length_range(shortest, longest))
        return REFUSE("a link's shortest length must be from 0 to 1e9, and its longest no less");
    const vrc_distance_constraint link = vrc_make_link(a, b, shortest, longest);
    return add_links(skeleton, &link, 1, error);
}

static double smaller_radius(const vrc_skeleton *skeleton, uint32_t a, uint32_t b)
{
    return double_min(skeleton->particles[a].radius, skeleton->particles[b].radius);
}

vrc_status vrc_skeleton_add_bone(vrc_skeleton *skeleton, const vrc_bone_desc *desc, uint32_t *number,
                                 vrc_error *error)
{
    vrc_bone_desc d;
    vrc_status status = read_part(skeleton, desc, &d, sizeof d, "vrc_bone_desc", error);
    if (status == VRC_OK) status = vrc_skeleton_check_particles(skeleton, (uint32_t[]){d.a, d.b}, 2, error);
    if (status != VRC_OK) return status;

    const vrc_skeleton_bone bone = {d.a, d.b, or_default(d.radius, smaller_radius(skeleton, d.a, d.b)), ""};
    const vrc_distance_constraint rod = vrc_skeleton_rod(skeleton, d.a, d.b);
    status = vrc_skeleton_check_mass_and_radius(1, bone.radius, error);
    if (status == VRC_OK) status = vrc_skeleton_check_name(skeleton, VRC_ITEM_BONE, d.name, error);
    if (status == VRC_OK) status = vrc_skeleton_check_links(skeleton, &rod, 1, error);
    if (status == VRC_OK)
        status = vrc_skeleton_reserve(skeleton, (vrc_skeleton_sizes){.bones = 1, .links = 1}, error);
    if (status != VRC_OK) return status;
    const uint32_t added = vrc_skeleton_append_bone(skeleton, bone, d.name);
    if (number) *number = added;
    return VRC_OK;
}

/* How far apart the far ends of two rods are when one is bent by an angle from the other's line. */
static double span(double first, double second, double bend)
{
    return sqrt(double_max(first * first + second * second + 2 * first * second * vrc_cos(bend), 0));
}

vrc_status vrc_skeleton_add_ball_joint(vrc_skeleton *skeleton, uint32_t base, uint32_t joint, uint32_t tip,
                                       float cone, vrc_error *error)
{
    const vrc_status status =
        vrc_skeleton_check_particles(skeleton, (uint32_t[]){base, joint, tip}, 3, error);
    if (status != VRC_OK) return status;
    if (!(cone >= 0 && cone <= half_turn)) return REFUSE("a cone must be from 0 to half a turn");

    vrc_distance_constraint links[3] = {vrc_skeleton_rod(skeleton, base, joint),
                                        vrc_skeleton_rod(skeleton, joint, tip)};
    const double first = links[0].longest, second = links[1].longest;
    if (first == 0 || second == 0) return REFUSE("a ball joint's base and tip must lie away from the joint");
    links[2] = vrc_make_link(base, tip, span(first, second, cone), INFINITY);
    /* A narrow cone changes the span very little, so the tolerance is the change over two degrees. */
    const double wider = span(first, second, cone + VRC_PI_DOUBLE / 90);
    links[2].inverse_tolerance = 1 / double_max(fabs(links[2].shortest - wider), 1e-30);
    return add_links(skeleton, links, 3, error);
}

bool vrc_skeleton_is_off_line(const vrc_skeleton *skeleton, uint32_t from, uint32_t to, uint32_t particle)
{
    const dvec3 origin = skeleton->particles[from].position;
    const dvec3 along = d3_sub(skeleton->particles[to].position, origin);
    const dvec3 arm = d3_sub(skeleton->particles[particle].position, origin);
    return d3_length(d3_cross(along, arm)) > 1e-3 * d3_length(along) * d3_length(arm);
}

vrc_status vrc_skeleton_add_hinge(vrc_skeleton *skeleton, uint32_t base, uint32_t joint, uint32_t axis,
                                  uint32_t tip, float min_angle, float max_angle, vrc_error *error)
{
    vrc_status status =
        vrc_skeleton_check_particles(skeleton, (uint32_t[]){base, joint, axis, tip}, 4, error);
    if (status != VRC_OK) return status;
    if (!(min_angle >= -2 * half_turn && min_angle <= max_angle && max_angle <= 2 * half_turn))
        return REFUSE("a hinge's limits must be in order and within a turn of zero");
    if (!vrc_skeleton_is_off_line(skeleton, joint, axis, base) ||
        !vrc_skeleton_is_off_line(skeleton, joint, axis, tip))
        return REFUSE("a hinge's base and tip must lie off the line from its joint to its axis particle");

    const vrc_distance_constraint links[5] = {
        vrc_skeleton_rod(skeleton, joint, axis), vrc_skeleton_rod(skeleton, base, joint),
        vrc_skeleton_rod(skeleton, base, axis), vrc_skeleton_rod(skeleton, tip, joint),
        vrc_skeleton_rod(skeleton, tip, axis)};
    status = vrc_skeleton_reserve(skeleton, (vrc_skeleton_sizes){.hinges = 1}, error);
    if (status == VRC_OK) status = add_links(skeleton, links, 5, error);
    const double middle = ((double)min_angle + max_angle) / 2, half = ((double)max_angle - min_angle) / 2;
    if (status == VRC_OK && half < VRC_PI_DOUBLE)
        skeleton->hinges[skeleton->count.hinges++] = (vrc_hinge){
            base, joint, axis, tip, vrc_cos(middle), vrc_sin(middle), vrc_cos(half), vrc_sin(half)};
    return status;
}

vrc_status vrc_skeleton_add_rope(vrc_skeleton *skeleton, const vrc_rope_desc *desc, vrc_error *error)
{
    vrc_rope_desc d;
    vrc_status status = read_part(skeleton, desc, &d, sizeof d, "vrc_rope_desc", error);
    if (status == VRC_OK) status = vrc_skeleton_check_particles(skeleton, (uint32_t[]){d.a, d.b}, 2, error);
    if (status != VRC_OK) return status;

    const vrc_skeleton_particle a = skeleton->particles[d.a], b = skeleton->particles[d.b];
    const uint32_t segments = d.segments ? d.segments : 10;
    vrc_skeleton_particle particle = {a.position, or_default(d.mass, double_min(a.mass, b.mass)),
                                      or_default(d.radius, smaller_radius(skeleton, d.a, d.b)), false, ""};
    const vrc_distance_constraint whole = vrc_skeleton_rod(skeleton, d.a, d.b);
    const vrc_skeleton_sizes extra = {.particles = segments - 1, .bones = segments, .links = segments};
    status = vrc_skeleton_check_mass_and_radius(particle.mass, particle.radius, error);
    if (status == VRC_OK && segments == 1) status = vrc_skeleton_check_links(skeleton, &whole, 1, error);
    if (status == VRC_OK) status = vrc_skeleton_reserve(skeleton, extra, error);
    if (status != VRC_OK) return status;

    uint32_t last = d.a;
    for (uint32_t i = 1; i <= segments; i++) {
        particle.position = d3_add_scaled(a.position, d3_sub(b.position, a.position), (double)i / segments);
        const uint32_t next = i < segments ? vrc_skeleton_append_particle(skeleton, particle, NULL) : d.b;
        vrc_skeleton_append_bone(skeleton, (vrc_skeleton_bone){last, next, particle.radius, ""}, NULL);
        last = next;
    }
    return VRC_OK;
}

/* Room for one byte more than a name may have, so that a name which is too long stays so. */
typedef char corner_name[VRC_NAME_SIZE + 1];

static vrc_status name_corners(const vrc_skeleton *skeleton, const char *box, corner_name *names,
                               vrc_error *error)
{
    vrc_status status = vrc_skeleton_check_name(skeleton, VRC_ITEM_BOX, box, error);
    for (int i = 0; status == VRC_OK && i < VRC_BOX_CORNERS; i++) {
        names[i][0] = '\0';
        if (box && box[0]) (void)snprintf(names[i], sizeof names[i], "%.62s.%c", box, '0' + i);
        status = vrc_skeleton_check_name(skeleton, VRC_ITEM_PARTICLE, names[i], error);
    }
    return status;
}

vrc_status vrc_skeleton_add_box(vrc_skeleton *skeleton, const vrc_box_desc *desc, uint32_t *number,
                                vrc_error *error)
{
    vrc_box_desc d;
    vrc_status status = read_part(skeleton, desc, &d, sizeof d, "vrc_box_desc", error);
    if (status != VRC_OK) return status;
    if (d.reserved) return REFUSE("an unknown bit is set");
    if (!v3_is_within(d.bounds.min, VRC_BODY_MAX_COORDINATE) ||
        !v3_is_within(d.bounds.max, VRC_BODY_MAX_COORDINATE))
        return REFUSE("a box's bounds must lie within 1e9");

    const dvec3 low = d3_from(d.bounds.min), high = d3_from(d.bounds.max), size = d3_sub(high, low);
    const double shortest = double_min(double_min(size.x, size.y), size.z);
    const double r = or_default(d.radius, double_min(shortest / 4, 0.05f)), mass = or_default(d.mass, 8) / 8;
    if (!(shortest > 0 && shortest > 2 * r))
        return REFUSE("each side of a box must be longer than zero, and than twice its radius");

    corner_name names[VRC_BOX_CORNERS];
    const vrc_skeleton_sizes extra = {.particles = VRC_BOX_CORNERS, .boxes = 1};
    status = vrc_skeleton_check_mass_and_radius(mass, r, error);
    if (status == VRC_OK) status = name_corners(skeleton, d.name, names, error);
    if (status == VRC_OK) status = vrc_skeleton_reserve(skeleton, extra, error);
    if (status != VRC_OK) return status;

    const uint32_t first = (uint32_t)skeleton->count.particles;
    for (int i = 0; i < VRC_BOX_CORNERS; i++) {
        const dvec3 corner = d3(i & 1 ? high.x - r : low.x + r, i & 2 ? high.y - r : low.y + r,
                                i & 4 ? high.z - r : low.z + r);
        vrc_skeleton_append_particle(skeleton, (vrc_skeleton_particle){corner, mass, r, false, ""}, names[i]);
    }
    const uint32_t added = vrc_skeleton_append_box(skeleton, (vrc_skeleton_box){first, r, ""}, d.name);
    if (number) *number = added;
    return VRC_OK;
}

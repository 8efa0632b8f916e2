#include "seat.h"

#include <math.h>
#include <stdlib.h>

#include "util.h"

/* Places on the left of a vehicle, as fractions of its bounds. */
static const vrc_vec3 SEAT = {0.5f, 0.6f, 0.75f}, GRIP = {0.09f, 1, 0.3f};
static const float ANKLE_HEIGHT = 0.24f;

static const vrc_vec3 UP = {0, 1, 0};

/* Two bones, each with its end `a` towards the trunk, and the transforms that pose them. */
typedef struct limb {
    vrc_capsule upper, lower;
    vrc_mat4 upper_pose, lower_pose;
    bool exists;
} limb;

static vrc_vec3 axis_of(const vrc_capsule *bone) { return vrc_vec3_subtract(bone->b, bone->a); }

static float length_of(const vrc_capsule *bone) { return vrc_vec3_distance(bone->a, bone->b); }

static bool is_at(vrc_vec3 a, vrc_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static vrc_capsule reversed(vrc_capsule bone) { return (vrc_capsule){bone.b, bone.a, bone.radius}; }

/* Of the bones that end at `tip` and do not come from `other`, finds the one whose far end is highest. */
static bool find_parent(const vrc_body *body, vrc_vec3 tip, vrc_vec3 other, vrc_capsule *parent)
{
    bool found = false;
    vrc_capsule bone;
    for (uint32_t i = 0; vrc_body_bone(body, i, &bone); i++) {
        if (is_at(bone.a, tip)) bone = reversed(bone);
        if (!is_at(bone.b, tip) || is_at(bone.a, other) || (found && bone.a.y <= parent->a.y)) continue;
        *parent = bone;
        found = true;
    }
    return found;
}

/* The shin is the lowest long, steep bone on its side. `side` is -1 for the left. */
static limb find_leg(const vrc_body *body, float side, float middle, float height)
{
    limb leg = {0};
    vrc_capsule bone;
    for (uint32_t i = 0; vrc_body_bone(body, i, &bone); i++) {
        if (bone.a.y < bone.b.y) bone = reversed(bone);
        const float drop = bone.a.y - bone.b.y;
        if (side * (bone.b.x - middle) <= 0 || drop < 0.1f * height || drop < 0.6f * length_of(&bone))
            continue;
        if (!leg.exists || bone.b.y < leg.lower.b.y) leg = (limb){.lower = bone, .exists = true};
    }
    leg.exists = leg.exists && side * (leg.lower.a.x - middle) > 0 &&
                 find_parent(body, leg.lower.a, leg.lower.b, &leg.upper);
    return leg;
}

static limb find_arm(const vrc_body *body, vrc_vec3 hand)
{
    limb arm = {0};
    arm.exists =
        find_parent(body, hand, hand, &arm.lower) && find_parent(body, arm.lower.a, hand, &arm.upper);
    return arm;
}

/* Follows `pose` with the least rotation about the bone's root that points it along `direction`. */
static vrc_mat4 aim_bone(const vrc_mat4 *pose, const vrc_capsule *bone, vrc_vec3 direction)
{
    const vrc_quat turn = vrc_quat_between(vrc_mat4_transform_direction(pose, axis_of(bone)), direction);
    const vrc_vec3 root = vrc_mat4_transform_point(pose, bone->a);
    const vrc_mat4 about_root =
        vrc_mat4_compose(vrc_vec3_subtract(root, vrc_quat_rotate(turn, root)), turn, (vrc_vec3){1, 1, 1});
    return vrc_mat4_multiply(&about_root, pose);
}

/* The knee goes forward and against the other one. It rises as far as the shin needs. */
static void bend_leg(limb *leg, const vrc_mat4 *trunk, float knee_x, float ankle_y)
{
    const vrc_vec3 hip = vrc_mat4_transform_point(trunk, leg->upper.a);
    const float thigh = length_of(&leg->upper);
    const float x = clamp((knee_x - hip.x) / thigh, -0.5f, 0.5f),
                y = clamp((ankle_y + length_of(&leg->lower) - hip.y) / thigh, -0.1f, 0.7f);
    leg->upper_pose = aim_bone(trunk, &leg->upper, (vrc_vec3){x, y, -sqrtf(1 - x * x - y * y)});
    leg->lower_pose = aim_bone(&leg->upper_pose, &leg->lower, (vrc_vec3){0, -1, -0.05f});
}

/* Two-bone inverse kinematics, with the elbow down. */
static void reach_for(limb *arm, const vrc_mat4 *trunk, vrc_vec3 grip)
{
    const vrc_vec3 to_grip = vrc_vec3_subtract(grip, vrc_mat4_transform_point(trunk, arm->upper.a));
    const float a = length_of(&arm->upper), b = length_of(&arm->lower), c = vrc_vec3_length(to_grip);
    const float cosine = clamp((a * a + c * c - b * b) / fmaxf(2 * a * c, 1e-12f), -1, 1);
    const vrc_vec3 along = vrc_vec3_normalize(to_grip);
    const vrc_vec3 down = vrc_vec3_normalize(vrc_vec3_cross(along, vrc_vec3_cross(along, UP)));
    const vrc_vec3 to_elbow =
        vrc_vec3_add(vrc_vec3_scale(along, a * cosine), vrc_vec3_scale(down, a * sqrtf(1 - cosine * cosine)));
    arm->upper_pose = aim_bone(trunk, &arm->upper, to_elbow);
    arm->lower_pose = aim_bone(&arm->upper_pose, &arm->lower, vrc_vec3_subtract(to_grip, to_elbow));
}

/* Whether a few bones lead from a point to a limb's tip without passing its middle, as from a toe. */
static bool hangs_on(const vrc_body *body, const limb *l, vrc_vec3 point)
{
    vrc_capsule bone = {point, point, 0};
    for (int i = 0; i < 4 && !is_at(bone.a, l->lower.a); i++) {
        if (is_at(bone.a, l->lower.b)) return true;
        if (!find_parent(body, bone.a, bone.b, &bone)) break;
    }
    return false;
}

/* The transform that moves a particle. One that is on no bone, such as a hinge's axis, goes with the upper
 * bone of a limb if it is beside the middle joint. */
static const vrc_mat4 *pose_of(const vrc_body *body, const limb limbs[4], const vrc_mat4 *trunk,
                               vrc_vec3 point)
{
    vrc_capsule bone;
    const bool is_on_bone = find_parent(body, point, point, &bone);
    const vrc_mat4 *pose = trunk;
    float nearest = INFINITY;
    for (const limb *l = limbs; l < limbs + 4; l++) {
        if (!l->exists) continue;
        if (hangs_on(body, l, point)) return &l->lower_pose;
        const float away = vrc_vec3_distance(point, l->lower.a);
        if (away >= nearest || away > (is_on_bone ? 0 : 0.6f * length_of(&l->upper))) continue;
        nearest = away;
        pose = &l->upper_pose;
    }
    return pose;
}

static vrc_vec3 place_on(vrc_aabb box, vrc_vec3 fraction)
{
    const vrc_vec3 size = vrc_vec3_subtract(box.max, box.min);
    return vrc_vec3_add(box.min, (vrc_vec3){fraction.x * size.x, fraction.y * size.y, fraction.z * size.z});
}

vrc_vec3 *seated_pose(const vrc_body *body, const uint32_t hands[2], vrc_aabb vehicle)
{
    const uint32_t count = vrc_body_count(body, VRC_ITEM_PARTICLE);
    vrc_vec3 *pose = allocate(count, sizeof *pose);
    float low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        pose[i] = vrc_body_position(body, i);
        low = fminf(low, pose[i].y);
        high = fmaxf(high, pose[i].y);
    }
    const vrc_vec3 center = vrc_body_position(body, VRC_WHOLE_BODY), seat = place_on(vehicle, SEAT);
    limb limbs[4] = {find_leg(body, -1, center.x, high - low), find_leg(body, 1, center.x, high - low),
                     find_arm(body, pose[hands[0]]), find_arm(body, pose[hands[1]])};

    /* A figure with no pair of legs rests on the seat with its lowest particle. */
    vrc_vec3 base = {center.x, low, center.z};
    limbs[0].exists = limbs[1].exists = limbs[0].exists && limbs[1].exists;
    if (limbs[0].exists) {
        base = vrc_vec3_lerp(limbs[0].upper.a, limbs[1].upper.a, 0.5f);
        base.y -= limbs[0].upper.radius;
    }
    const vrc_mat4 trunk =
        vrc_mat4_compose(vrc_vec3_subtract(seat, base), vrc_quat_identity(), (vrc_vec3){1, 1, 1});
    for (int i = 0; i < 2; i++) {
        const float knee_x = seat.x + (i ? 1.1f : -1.1f) * limbs[i].upper.radius;
        if (limbs[i].exists)
            bend_leg(&limbs[i], &trunk, knee_x, place_on(vehicle, (vrc_vec3){0, ANKLE_HEIGHT, 0}).y);
        if (limbs[2 + i].exists)
            reach_for(&limbs[2 + i], &trunk,
                      place_on(vehicle, (vrc_vec3){i ? 1 - GRIP.x : GRIP.x, GRIP.y, GRIP.z}));
    }
    for (uint32_t i = 0; i < count; i++)
        pose[i] = vrc_mat4_transform_point(pose_of(body, limbs, &trunk, pose[i]), pose[i]);
    return pose;
}

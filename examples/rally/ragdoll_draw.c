#include "ragdoll_draw.h"

#include <string.h>

static const color SKIN = {0.94f, 0.74f, 0.62f, 1}, HAIR = {0.92f, 0.92f, 0.94f, 1};
static const color TROUSERS = {0.36f, 0.35f, 0.40f, 1}, SLIPPERS = {0.55f, 0.16f, 0.18f, 1};
static const color DARK = {0.12f, 0.10f, 0.10f, 1};

/* An ellipsoid on every bone whose name holds a word. Its offset is in the bone's frame, from the tip. */
static const struct attachment {
    const char *bone;
    vrc_vec3 offset, radii;
    const color *color; /* NULL for the colour of the clothes. */
} ATTACHMENTS[] = {
    {"neck", {0, 0, 0}, {0.10f, 0.115f, 0.105f}, &SKIN},
    {"neck", {0, 0.025f, 0.025f}, {0.11f, 0.105f, 0.105f}, &HAIR},
    {"neck", {0, 0, -0.105f}, {0.018f, 0.026f, 0.026f}, &SKIN},
    {"neck", {-0.04f, 0.035f, -0.088f}, {0.014f, 0.014f, 0.012f}, &DARK},
    {"neck", {0.04f, 0.035f, -0.088f}, {0.014f, 0.014f, 0.012f}, &DARK},
    {"spine", {0, -0.1f, -0.02f}, {0.185f, 0.28f, 0.135f}, NULL},
    {"forearm", {0, 0.015f, 0}, {0.052f, 0.065f, 0.052f}, &SKIN},
    {"shin", {0, 0.02f, 0.05f}, {0.066f, 0.045f, 0.13f}, &SLIPPERS},
};

static const struct bone_color {
    const char *bone;
    const color *color;
} BONE_COLORS[] = {{"neck", &SKIN}, {"hips", &TROUSERS}, {"thigh", &TROUSERS}, {"shin", &TROUSERS}};

void draw_stick_figure(renderer *r, const vrc_body *body, color c)
{
    vrc_capsule bone;
    vrc_sphere ball;
    for (uint32_t i = 0; vrc_body_bone(body, i, &bone); i++)
        draw_cylinder(r, bone.a, bone.b, 0.012f, plain(c));
    for (uint32_t i = 0; vrc_body_particle(body, i, &ball); i++)
        draw_sphere(r, ball.center, ball.radius / 2, plain(WHITE));
}

/* Returns whether the bone has any. */
static bool draw_attachments(renderer *r, const vrc_body *body, uint32_t bone, const char *name,
                             color clothes)
{
    vrc_capsule ends;
    vrc_mat4 frame;
    vrc_body_bone(body, bone, &ends);
    vrc_body_bone_transform(body, bone, &frame);
    bool any = false;
    for (const struct attachment *t = ATTACHMENTS; t < ATTACHMENTS + LENGTH_OF(ATTACHMENTS); t++) {
        if (!strstr(name, t->bone)) continue;
        const vrc_vec3 offset = {t->offset.x, t->offset.y + vrc_vec3_distance(ends.a, ends.b), t->offset.z};
        const vrc_mat4 local = vrc_mat4_compose(offset, vrc_quat_identity(), t->radii);
        const vrc_mat4 world = vrc_mat4_multiply(&frame, &local);
        draw_mesh(r, shape_mesh(r, SHAPE_SPHERE), &world, plain(t->color ? *t->color : clothes));
        any = true;
    }
    return any;
}

void draw_ragdoll(renderer *r, const vrc_body *body, const vrc_skeleton *skeleton, color clothes)
{
    bool has_attachments = false;
    vrc_capsule bone;
    for (uint32_t i = 0; vrc_body_bone(body, i, &bone); i++) {
        const char *name = vrc_skeleton_name(skeleton, VRC_ITEM_BONE, i);
        color c = clothes;
        for (size_t k = 0; k < LENGTH_OF(BONE_COLORS); k++)
            if (strstr(name, BONE_COLORS[k].bone)) c = *BONE_COLORS[k].color;
        draw_capsule(r, bone.a, bone.b, bone.radius, plain(c));
        has_attachments |= draw_attachments(r, body, i, name, clothes);
    }
    vrc_sphere ball;
    for (uint32_t i = 0; !has_attachments && vrc_body_particle(body, i, &ball); i++)
        draw_sphere(r, ball.center, ball.radius, plain(clothes));
    vrc_obb box;
    for (uint32_t i = 0; vrc_body_box(body, i, &box); i++) {
        const vrc_mat4 world = vrc_mat4_compose(box.center, box.rotation, box.half_size);
        draw_mesh(r, shape_mesh(r, SHAPE_BOX), &world, plain(clothes));
    }
}

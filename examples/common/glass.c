#include "glass.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "util.h"

/* Whether a name has one of the words in a list such as " one two ". Words end at anything but a letter, and
 * before a capital that follows a small letter. */
static bool has_word(const char *name, const char *list)
{
    for (const unsigned char *c = (const unsigned char *)name; *c;) {
        char word[32] = " ";
        size_t length = 1;
        for (; isalpha(*c) && !(length > 1 && isupper(*c) && islower(c[-1])); c++)
            if (length < sizeof word - 2) word[length++] = (char)tolower(*c);
        word[length] = ' ';
        if (strstr(list, word)) return true;
        if (length == 1) c++;
    }
    return false;
}

bool names_glass(const char *name)
{
    return has_word(name, " glass glazing glas verglasung beglazing verre vitrage vidrio vidro vetro ") &&
           !has_word(name, " wool wol laine lana fiber fibre fibra mat foam cellular insulation reinforced "
                           "mirror spandrel opaque mosaic tile tiles frame bead bar handle ");
}

vrc_triangle part_triangle(const vrc_part *part, size_t index)
{
    const uint32_t *corners = &part->indices[3 * index];
    return (vrc_triangle){vrc_mat4_transform_point(&part->transform, part->positions[corners[0]]),
                          vrc_mat4_transform_point(&part->transform, part->positions[corners[1]]),
                          vrc_mat4_transform_point(&part->transform, part->positions[corners[2]])};
}

static pane pane_of(const vrc_triangle *t)
{
    const vrc_vec3 cross = vrc_vec3_cross(vrc_vec3_subtract(t->b, t->a), vrc_vec3_subtract(t->c, t->a));
    const float longest = fmaxf(vrc_vec3_distance(t->a, t->b),
                                fmaxf(vrc_vec3_distance(t->b, t->c), vrc_vec3_distance(t->c, t->a)));
    return (pane){vrc_vec3_normalize(cross), longest > 0 ? vrc_vec3_length(cross) / longest : 0};
}

bool is_like_pane(const pane *p, const vrc_triangle *triangle)
{
    if (p->width == 0) return false;
    const pane own = pane_of(triangle);
    return own.width > 0.4f * p->width && fabsf(vrc_vec3_dot(own.normal, p->normal)) > 0.95f;
}

static bool has_type(const vrc_frame *frame, const char *type)
{
    return strncmp(*frame->type ? frame->type : frame->name, type, strlen(type)) == 0;
}

static bool is_window(const vrc_frame *frame)
{
    return has_type(frame, "IfcWindow") ||
           (has_type(frame, "IfcPlate") && (names_glass(frame->name) || has_word(frame->name, " glazed ")));
}

typedef struct window {
    uint32_t root; /* The window that this frame is or belongs to, or VRC_NO_FRAME. */
    pane widest;
    bool has_glass;
} window;

pane *find_panes(const vrc_model *model)
{
    window *windows = allocate(vrc_model_frame_count(model), sizeof *windows);
    const vrc_frame *frame;
    for (uint32_t i = 0; (frame = vrc_model_frame(model, i)); i++) {
        windows[i].root = frame->parent == VRC_NO_FRAME ? VRC_NO_FRAME : windows[frame->parent].root;
        if (is_window(frame)) windows[i].root = i;
    }
    pane *panes = allocate(vrc_model_part_count(model), sizeof *panes);
    const vrc_part *part;
    for (size_t i = 0; (part = vrc_model_part(model, i)); i++) {
        if (part->frame == VRC_NO_FRAME || windows[part->frame].root == VRC_NO_FRAME) continue;
        window *w = &windows[windows[part->frame].root];
        const vrc_material *m = part->material;
        w->has_glass |= (m->alpha_mode == VRC_ALPHA_BLEND && m->color[3] > 0 && m->color[3] <= 0.5f) ||
                        names_glass(m->name);
        for (size_t k = 0; k < part->triangle_count; k++) {
            const vrc_triangle t = part_triangle(part, k);
            const pane own = pane_of(&t);
            if (own.width > w->widest.width) w->widest = own;
        }
    }
    for (size_t i = 0; (part = vrc_model_part(model, i)); i++) {
        const uint32_t root = part->frame == VRC_NO_FRAME ? VRC_NO_FRAME : windows[part->frame].root;
        if (root != VRC_NO_FRAME && !windows[root].has_glass) panes[i] = windows[root].widest;
    }
    free(windows);
    return panes;
}

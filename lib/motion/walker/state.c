/* A walker's progress as bytes: a mark, a version, and then little-endian integers and IEEE doubles. */
#include "motion/walker/walker_internal.h"

#include <string.h>

enum { STATE_MARK = 0x4b4c4157 /* "WALK" */, STATE_VERSION = 1 };

/* One description of the layout serves both directions. */
typedef struct tape {
    uint8_t *at;
    bool is_reading;
    bool is_sound; /* Whether every number so far is in range. */
} tape;

static uint64_t pass_bits(tape *t, uint64_t bits, int size)
{
    uint64_t passed = 0;
    for (int i = 0; i < size; i++, t->at++) {
        if (!t->is_reading) *t->at = (uint8_t)(bits >> 8 * i);
        passed |= (uint64_t)*t->at << 8 * i;
    }
    return passed;
}

static uint32_t pass_word(tape *t, uint32_t word) { return (uint32_t)pass_bits(t, word, 4); }

static unsigned pass_choice(tape *t, unsigned choice, unsigned last)
{
    choice = (unsigned)pass_bits(t, choice, 1);
    t->is_sound &= choice <= last;
    return choice <= last ? choice : 0;
}

static void pass_number(tape *t, double *number)
{
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    bits = pass_bits(t, bits, 8);
    memcpy(number, &bits, sizeof bits);
    t->is_sound &= fabs(*number) <= 2 * VRC_WALKER_RANGE;
}

static void pass_vector(tape *t, dvec3 *v)
{
    pass_number(t, &v->x);
    pass_number(t, &v->y);
    pass_number(t, &v->z);
}

static void pass_instance(tape *t, vrc_instance *instance)
{
    instance->index = pass_word(t, instance->index);
    instance->generation = pass_word(t, instance->generation);
}

static void pass_progress(tape *t, vrc_progress *p)
{
    p->stance = (vrc_stance)pass_choice(t, p->stance, VRC_CRADLED);
    p->room = (vrc_room)pass_choice(t, p->room, VRC_BURIED);
    p->crouched = pass_choice(t, p->crouched, 1);
    pass_vector(t, &p->pillar.base);
    pass_number(t, &p->pillar.radius);
    pass_number(t, &p->pillar.height);
    pass_vector(t, &p->foothold.point);
    pass_vector(t, &p->foothold.normal);
    pass_instance(t, &p->foothold.id.instance);
    p->foothold.id.triangle = pass_word(t, p->foothold.id.triangle);
    pass_instance(t, &p->crusher);
    pass_vector(t, &p->drift);
    pass_number(t, &p->climb);
    pass_number(t, &p->eye_lag);
    pass_vector(t, &p->velocity);
    pass_number(t, &p->turn);
}

vrc_status vrc_walker_save(const vrc_walker *walker, vrc_walker_state *state)
{
    if (!walker || !state) return VRC_ERROR_INVALID_ARGUMENT;
    memset(state, 0, sizeof *state);
    tape t = {state->bytes, false, true};
    vrc_progress progress = walker->now;
    pass_word(&t, STATE_MARK);
    pass_word(&t, STATE_VERSION);
    pass_choice(&t, walker->scene != NULL, 1);
    pass_progress(&t, &progress);
    return VRC_OK;
}

static bool suits_figure(const vrc_progress *p, const vrc_figure *figure)
{
    const double height = p->crouched ? figure->crouch_height : figure->height;
    const vrc_pillar *pillar = &p->pillar,
                     whole = vrc_figure_pillar(figure, d3(0, 0, 0), figure->radius, height);
    if (p->stance != VRC_IN_THE_AIR && !(p->foothold.normal.y >= figure->slope_cos)) return false;
    if (p->room == VRC_ROOMY) return pillar->radius == whole.radius && pillar->height == whole.height;
    return pillar->radius >= figure->radius / 2 && pillar->radius <= whole.radius &&
           pillar->height + figure->tolerance >= 2 * pillar->radius &&
           pillar->height <= figure->height + 2 * figure->skin;
}

vrc_status vrc_walker_restore(vrc_walker *walker, const vrc_scene *scene, const vrc_walker_state *state)
{
    if (!walker || !scene || !state) return VRC_ERROR_INVALID_ARGUMENT;
    vrc_walker_state copy = *state;
    tape t = {copy.bytes, true, true};
    if (pass_word(&t, 0) != STATE_MARK) return VRC_ERROR_FORMAT;
    const uint32_t version = pass_word(&t, 0);
    if (version != STATE_VERSION) return version > STATE_VERSION ? VRC_ERROR_UNSUPPORTED : VRC_ERROR_FORMAT;

    const bool has_stepped = pass_choice(&t, 0, 1);
    vrc_progress progress = {0};
    pass_progress(&t, &progress);
    if (!t.is_sound || !suits_figure(&progress, &walker->figure)) return VRC_ERROR_FORMAT;

    walker->now = progress;
    walker->scene = has_stepped ? scene : NULL;
    walker->revision = vrc_scene_revision(scene);
    walker->patch.scene = NULL;
    vrc_walker_publish(walker);
    return VRC_OK;
}

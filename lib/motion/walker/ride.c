/* Riding and being pushed. The moves since the last step are played again in stages so short that no
 * surface can pass through the walker. */
#include "math/trig.h"

#include "motion/walker/walker_internal.h"

enum { MOST_STAGES = 4096 };

/* What goes on around a walker between two steps. */
typedef struct commotion {
    dvec3 drift; /* How far it is carried through the air. */
    vrc_instance_motion passages[VRC_MAX_INSTANCE_MOTIONS];
    size_t count;
    double travel; /* The furthest that anything near goes past it. */
} commotion;

/* Along the chord. An arc is at most pi/2 times that, and a stride leaves room for it. */
static double travel_in(const vrc_instance_motion *passage, const vrc_aabb *box)
{
    double furthest = 0;
    for (int i = 0; i < 8; i++) {
        const dvec3 corner = d3(i & 1 ? box->max.x : box->min.x, i & 2 ? box->max.y : box->min.y,
                                i & 4 ? box->max.z : box->min.z);
        furthest = double_max(furthest, d3_length(d3_sub(affine_point(&passage->delta, corner), corner)));
    }
    return furthest;
}

/* Finds what has moved within `spare` of the walker. */
static void find_passages(const vrc_stepping *step, uint64_t revision, double spare, commotion *c)
{
    const vrc_nearby *nearby = &step->setting.nearby;
    const vrc_pillar reach = vrc_pillar_grown(&step->now->pillar, spare);
    const vrc_aabb box = vrc_pillar_bounds(&reach), body = vrc_pillar_bounds(&step->now->pillar);
    c->count = vrc_find_instance_motions(nearby->scene, revision, &box, &nearby->filter, c->passages);
    double furthest = 0;
    for (size_t i = 0; i < c->count; i++) furthest = double_max(furthest, travel_in(&c->passages[i], &body));
    c->travel = furthest + d3_length(c->drift);
}

static void find_commotion(const vrc_stepping *step, uint64_t revision, double dt, commotion *c)
{
    c->drift = d3_scale(step->now->drift, dt);
    c->count = 0;
    c->travel = d3_length(c->drift);
    if (revision == step->patch->revision) return;

    /* What is near may take the walker to other things that have moved. */
    const double radius = step->now->pillar.radius;
    find_passages(step, revision, radius, c);
    if (c->travel > radius / 2) find_passages(step, revision, radius + c->travel, c);
}

/* Whether the walker rested on a face of the instance before its passage. */
static bool was_underfoot(const vrc_stepping *step, const vrc_instance_motion *passage)
{
    const vrc_nearby *nearby = &step->setting.nearby;
    vrc_setting before = {
        step->setting.figure,
        {.scene = nearby->scene, .filter = nearby->filter, .passages = passage, .passage_count = 1}};
    before.nearby.filter.only = passage->instance;
    const vrc_approach approach = {.height = step->now->pillar.base.y};
    vrc_underfoot under;
    vrc_find_ground(&before, &step->now->pillar, &approach, &under);
    return under.has_ground && !under.ground.on_edge;
}

/* Where ground that moves is flush with ground that does not, the foothold may be on either. */
static const vrc_instance_motion *find_carrier(const vrc_stepping *step, const commotion *c)
{
    if (step->now->stance == VRC_IN_THE_AIR) return NULL;
    for (size_t i = 0; i < c->count; i++)
        if (vrc_same_instance(c->passages[i].instance, step->now->foothold.id.instance))
            return &c->passages[i];
    for (size_t i = 0; i < c->count; i++)
        if (was_underfoot(step, &c->passages[i])) return &c->passages[i];
    return NULL;
}

/* The middle of the round end is what rides, so that the walker stays on ground that tilts. */
static dvec3 carry(vrc_progress *now, const vrc_instance_motion *carrier, double start, double end)
{
    const affine map = vrc_instance_motion_between(carrier, start, end);
    const dvec3 middle = d3_add(now->pillar.base, d3(0, now->pillar.radius, 0));
    const dvec3 motion = d3_sub(affine_point(&map, middle), middle);
    now->foothold.point = d3_sub(affine_point(&map, now->foothold.point), motion);
    now->turn += vrc_atan2(map.z.x - map.x.z, map.x.x + map.z.z);
    return motion;
}

bool vrc_walker_ride(vrc_stepping *step, uint64_t revision, double dt, dvec3 *carried)
{
    vrc_progress *now = step->now;
    if (now->room == VRC_PINNED || now->room == VRC_BURIED) return false;
    commotion c;
    find_commotion(step, revision, dt, &c);
    if (c.count == 0 && c.travel == 0) return false;

    vrc_nearby *nearby = &step->setting.nearby;
    const vrc_instance_motion *carrier = find_carrier(step, &c);
    const int stages = (int)double_min(c.travel / step->setting.figure->stride + 1, MOST_STAGES);
    const dvec3 drift = vrc_figure_limit_stride(step->setting.figure, d3_scale(c.drift, 1.0 / stages));
    const double height = now->pillar.base.y;
    nearby->passages = c.passages;
    for (int i = 1; i <= stages && now->room != VRC_PINNED; i++) {
        const double start = (double)(i - 1) / stages, end = (double)i / stages;
        const dvec3 motion = carrier ? carry(now, carrier, start, end) : drift;
        nearby->moment = end;
        nearby->passage_count = i < stages ? c.count : 0;
        vrc_walker_give_way(step, motion);
        if (carrier) *carried = d3_add(*carried, motion);
    }
    nearby->passages = NULL;
    nearby->passage_count = 0;

    const bool has_met_ceiling = now->pillar.base.y - height < c.drift.y / 2;
    if (has_met_ceiling) now->drift.y = double_min(now->drift.y, 0);
    return true;
}

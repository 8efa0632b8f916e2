#include "motion/walker/nearby.h"
#include "shape/bounds.h"

#include "math/vec3.h"
#include "scene/filter.h"

vrc_status vrc_nearby_open(vrc_nearby *nearby, const vrc_scene *scene, const vrc_filter *filter)
{
    *nearby = (vrc_nearby){.scene = scene};
    if (!scene) return VRC_ERROR_INVALID_ARGUMENT;
    const vrc_status status = vrc_read_filter(filter, &nearby->filter, NULL);
    nearby->filter.flags = 0;
    return status;
}

/* A callback may change its mind at any time. */
static bool filters_agree(const vrc_filter *a, const vrc_filter *b)
{
    return !a->accept && !b->accept && a->layers == b->layers && vrc_same_instance(a->ignore, b->ignore) &&
           vrc_same_instance(a->only, b->only);
}

bool vrc_patch_renew(vrc_patch *patch, const vrc_nearby *nearby)
{
    const uint64_t revision = vrc_scene_revision(nearby->scene);
    if (patch->scene == nearby->scene && patch->revision == revision &&
        filters_agree(&patch->filter, &nearby->filter))
        return false;
    patch->scene = nearby->scene;
    patch->revision = revision;
    patch->filter = nearby->filter;
    patch->has_box = false;
    return true;
}

static bool patch_spans(const vrc_patch *patch, const vrc_pillar *pillar)
{
    const vrc_vec3 low = patch->box.min, high = patch->box.max;
    const dvec3 base = pillar->base;
    return patch->has_box && low.x <= base.x - pillar->radius && base.x + pillar->radius <= high.x &&
           low.z <= base.z - pillar->radius && base.z + pillar->radius <= high.z && low.y <= base.y &&
           base.y + pillar->height <= high.y;
}

static bool keep_triangle(void *user, const vrc_scene_triangle *triangle)
{
    vrc_patch *patch = user;
    patch->is_crowded = patch->count == VRC_PATCH_CAPACITY;
    if (patch->is_crowded) return false;
    patch->bounds[patch->count] = aabb_of_triangle(&triangle->corners);
    patch->triangles[patch->count++] = *triangle;
    return true;
}

/* Returns whether all the triangles fit. */
static bool fetch(vrc_patch *patch, const vrc_pillar *needed, dvec3 heading, double spare)
{
    vrc_pillar wanted = vrc_pillar_grown(needed, spare);
    wanted.base =
        d3_add_scaled(wanted.base, d3_unit_or(heading, d3(0, 0, 0)), 0.9 * spare); /* Still around it. */
    patch->box = vrc_pillar_bounds(&wanted);
    patch->has_box = true;
    patch->is_crowded = false;
    patch->count = 0;
    vrc_scene_visit_triangles(patch->scene, &patch->box, &patch->filter, keep_triangle, patch);
    return !patch->is_crowded;
}

/* A scene that has just changed is likely to again, and a crowded place to stay so: take little then. */
void vrc_patch_cover(vrc_patch *patch, const vrc_pillar *needed, dvec3 heading)
{
    if (patch_spans(patch, needed)) return;
    if (patch->has_box && !patch->is_crowded && fetch(patch, needed, heading, needed->radius)) return;
    fetch(patch, needed, heading, needed->radius / 6);
}

typedef struct visiting {
    const vrc_nearby *nearby;
    const vrc_pillar *region;
    vrc_facet_visitor *visit;
    void *user;
    affine back; /* For a passing instance: from where it is now to where it is seen. */
} visiting;

static vrc_facet facet_of(const vrc_scene_triangle *t)
{
    return (vrc_facet){{d3_from(t->corners.a), d3_from(t->corners.b), d3_from(t->corners.c)},
                       {t->instance, t->triangle}};
}

static bool touches_box(const vrc_pillar *pillar, const vrc_aabb *box)
{
    const dvec3 base = pillar->base;
    const double bottom = base.y + pillar->radius, top = base.y + pillar->height - pillar->radius;
    const dvec3 apart = d3(base.x - double_clamp(base.x, box->min.x, box->max.x),
                           double_max(double_max(box->min.y - top, bottom - box->max.y), 0),
                           base.z - double_clamp(base.z, box->min.z, box->max.z));
    return d3_dot(apart, apart) <= pillar->radius * pillar->radius;
}

static void visit_resting(const visiting *v, const vrc_scene_triangle *triangle, const vrc_aabb *bounds)
{
    if (!touches_box(v->region, bounds)) return;
    for (size_t i = 0; i < v->nearby->passage_count; i++)
        if (vrc_same_instance(v->nearby->passages[i].instance, triangle->instance)) return;
    const vrc_facet facet = facet_of(triangle);
    v->visit(v->user, &facet);
}

static bool take_resting(void *user, const vrc_scene_triangle *triangle)
{
    const vrc_aabb bounds = aabb_of_triangle(&triangle->corners);
    visit_resting(user, triangle, &bounds);
    return true;
}

static bool take_passing(void *user, const vrc_scene_triangle *triangle)
{
    const visiting *v = user;
    vrc_facet facet = facet_of(triangle);
    for (int i = 0; i < 3; i++) facet.corner[i] = affine_point(&v->back, facet.corner[i]);
    v->visit(v->user, &facet);
    return true;
}

static vrc_aabb bounds_of_image(const affine *map, const vrc_pillar *pillar)
{
    const double half = pillar->height / 2;
    const dvec3 middle = affine_point(map, vrc_pillar_middle(pillar));
    const dvec3 across = d3_scale(d3_add(d3_abs(map->x), d3_abs(map->z)), pillar->radius);
    return aabb_around(middle, d3_add_scaled(across, d3_abs(map->y), half));
}

static void visit_passage(visiting *v, const vrc_instance_motion *passage)
{
    const affine forward = vrc_instance_motion_between(passage, v->nearby->moment, 1);
    const vrc_aabb box = bounds_of_image(&forward, v->region);
    vrc_filter only = v->nearby->filter;
    only.only = passage->instance;
    v->back = affine_inverse(&forward);
    vrc_scene_visit_triangles(v->nearby->scene, &box, &only, take_passing, v);
}

/* Sifts without branches first, since which boxes are near cannot be predicted. */
static void visit_patch(const visiting *v, const vrc_patch *patch, const vrc_aabb *box)
{
    uint16_t sifted[VRC_PATCH_CAPACITY], *end = sifted;
    for (size_t i = 0; i < patch->count; i++) {
        const vrc_aabb *b = &patch->bounds[i];
        const vrc_vec3 apart = v3_max(v3_sub(b->min, box->max), v3_sub(box->min, b->max));
        *end = (uint16_t)i;
        end += float_max(float_max(apart.x, apart.y), apart.z) <= 0;
    }
    for (const uint16_t *i = sifted; i < end; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): all before `end` is written. */
        visit_resting(v, &patch->triangles[*i], &patch->bounds[*i]);
}

void vrc_nearby_visit(const vrc_nearby *nearby, const vrc_pillar *region, vrc_facet_visitor *visit,
                      void *user)
{
    visiting v = {.nearby = nearby, .region = region, .visit = visit, .user = user};
    const vrc_patch *patch = nearby->patch;
    const vrc_aabb box = vrc_pillar_bounds(region);
    if (patch && !patch->is_crowded && patch_spans(patch, region))
        visit_patch(&v, patch, &box);
    else
        vrc_scene_visit_triangles(nearby->scene, &box, &nearby->filter, take_resting, &v);
    for (size_t i = 0; i < nearby->passage_count; i++) visit_passage(&v, &nearby->passages[i]);
}

typedef struct sounding {
    const vrc_pillar *pillar;
    double limit, least_gap;
    vrc_facet deepest;
} sounding;

static void sound(void *user, const vrc_facet *facet)
{
    sounding *s = user;
    vrc_gap gap;
    if (!vrc_facet_gap(facet, s->pillar, s->limit, &gap) || gap.gap > s->least_gap) return;
    if (gap.gap == s->least_gap && !vrc_facet_precedes(facet->id, s->deepest.id)) return;
    s->least_gap = gap.gap;
    s->deepest = *facet;
}

bool vrc_nearby_overlap(const vrc_nearby *nearby, const vrc_pillar *pillar, double tolerance,
                        vrc_facet *deepest)
{
    sounding s = {.pillar = pillar, .limit = -tolerance};
    vrc_nearby_visit(nearby, pillar, sound, &s);
    if (deepest) *deepest = s.deepest;
    return s.least_gap < 0;
}

/* The downward cast that ground detection is built on. */
#ifndef VRC_MOTION_WALKER_GROUND_QUERY_H
#define VRC_MOTION_WALKER_GROUND_QUERY_H

#include "motion/walker/ground.h"

/* Steep hits are sorted into this many sectors by the direction of their normals. */
enum { VRC_SECTOR_COUNT = 8 };

/* The results that a query must find. Finding fewer is faster in a dense mesh. */
enum { VRC_FIND_HIGHEST = 1, VRC_FIND_WALKABLE = 2, VRC_FIND_ALL = 3 };

/* A downward cast of a capsule against the triangles under it. */
typedef struct vrc_ground_query {
    const vrc_walker_params *params;
    vrc_upright_capsule capsule;
    const vrc_ground_contact *from; /* May be NULL. */
    double lowest;                  /* Hits with a lower base are ignored. */
    double edge_top;                /* An edge is reachable up to this base height. */
    double slope_top;               /* A face is reachable up to this base height. */
    double step_top;                /* Above those, the limit on the contact point's height. */
    double overhead;                /* A contact point above this is never reachable. */
    vrc_drop_hit highest, walkable; /* The highest hit, and the highest within the slope limit. */
    vrc_world_dtriangle highest_triangle;
    vrc_drop_hit *steep; /* If not NULL, receives the highest steep hit in each sector. */
    unsigned wanted;     /* VRC_FIND_ bits. */
    double cutoff;       /* No hit with a lower base can change what is wanted. */
    bool may_be_flush; /* Always set if another walkable hit is within a seam's height of the highest one. */
} vrc_ground_query;

static inline bool vrc_is_walkable(const vrc_walker_params *params, dvec3 normal)
{
    return normal.y >= params->slope_cos;
}

/* How far the plane of a ground contact rises between the contact and a point. */
static inline double vrc_rise_towards(const vrc_ground_contact *from, dvec3 point)
{
    const dvec3 delta = d3_sub(point, from->point);
    return -(from->normal.x * delta.x + from->normal.z * delta.z) / from->normal.y;
}

static inline bool vrc_hit_is_above(const vrc_drop_hit *a, const vrc_drop_hit *b)
{
    return a->height > b->height || (a->height == b->height && vrc_triangle_id_less(a->id, b->id));
}

/* Finds what the lower hemisphere hits as the base descends to `q->lowest`. */
bool vrc_run_ground_query(const vrc_walker_scene *local, vrc_ground_query *q, unsigned wanted);

#endif

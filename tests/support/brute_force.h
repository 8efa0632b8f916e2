/* A brute-force reference: every triangle of a mesh or a scene in one list, each tested in turn. */
#ifndef TESTS_BRUTE_H
#define TESTS_BRUTE_H

#include "support/reference.h"
#include "support/soup.h"

typedef struct brute_triangle {
    dtriangle corners;
    dvec3 low, high;
    dvec3 front;  /* Unit length, and outwards even under a mirror; zero if degenerate. */
    double width; /* The least of its three heights. */
    uint32_t triangle_index;
    vrc_instance instance;
} brute_triangle;

/* Start with {0}. The triangles are in the order of adding. */
typedef struct brute {
    brute_triangle *triangles;
    size_t count;
    double error_bound;       /* The rounding bound on a result's position. */
    const vrc_filter *filter; /* Only its callback and flags are looked at. May be NULL. */
} brute;

void brute_add(brute *all, const soup *s, const vrc_mat4 *transform, vrc_instance instance);
void brute_clear(brute *all); /* Leaves a list that is empty but not NULL. */
void brute_free(brute *all);

/* The triangle that a result names. Fails the test if there is none, or if the callback rejects it. */
const brute_triangle *brute_find(const brute *all, vrc_instance instance, uint32_t triangle_index);

bool brute_accepts(const brute *all, const brute_triangle *t);
bool brute_has_flag(const brute *all, uint64_t flag);

/* 1 for a point in front of the triangle's plane, -1 behind it, and 0 where rounding could decide. */
int brute_side(const brute *all, const brute_triangle *t, dvec3 point);

/* Whether the filter certainly passes the triangle, for a query from this point. */
bool brute_must_see(const brute *all, const brute_triangle *t, dvec3 viewpoint);

/* Whether the filter may pass it, within rounding. */
bool brute_may_see(const brute *all, const brute_triangle *t, dvec3 viewpoint);

/* Whether the triangle's box is within `margin`, which may be negative, of this one along every axis. */
bool brute_is_near(const brute_triangle *t, dvec3 low, dvec3 high, double margin);

/* Checks that a position is on the triangle, and that the face's normal is on the viewpoint's side. */
void brute_check_face(const brute *all, const brute_triangle *t, vrc_vec3 position, vrc_vec3 face_normal,
                      dvec3 viewpoint);

/* Checks what every kind of hit has in common, and returns its triangle. */
const brute_triangle *brute_check_hit(const brute *all, const vrc_hit *hit, dvec3 viewpoint);

void assert_unit(vrc_vec3 normal);

static inline bool same_instance(vrc_instance a, vrc_instance b)
{
    return a.index == b.index && a.generation == b.generation;
}

static inline double distance_between(dvec3 a, dvec3 b) { return d3_length(d3_sub(a, b)); }

#endif

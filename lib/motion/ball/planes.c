/* Planes are added one by one, as in Seidel's "Small-dimensional linear programming and convex hulls made
 * easy" (1991): when the current solution violates a new plane, the new solution lies on that plane. Unlike
 * relaxation, this is exact in the narrowest wedge. */
#include "motion/ball/planes.h"

/* A wedge that would eject the ball this many times faster than it closes counts as crushing it. */
static const double MAX_LEVERAGE = 50;

/* Normals are floats, so parallel walls may differ by 1e-7 radians. A squared sine below PARALLEL is
 * therefore rounding error. A plane may be violated by TOLERANCE times the scale. */
static const double PARALLEL = 1e-14, TOLERANCE = 1e-6;

typedef struct problem {
    const ball_contacts *contacts;
    const double *needed;
    double tolerance;
    size_t active[3]; /* The active set: the planes that the solution must lie on. */
} problem;

/* The shortest push that lies exactly on the first `count` active planes, by Gram-Schmidt. */
static bool push_onto_active(const problem *p, size_t count, ball_push *push)
{
    dvec3 normal[3], orthogonal[3];
    *push = (ball_push){{0, 0, 0}, {0}};
    for (size_t i = 0; i < count; i++) {
        orthogonal[i] = normal[i] = p->contacts->at[p->active[i]].normal;
        for (size_t j = 0; j < i; j++)
            orthogonal[i] =
                d3_add_scaled(orthogonal[i], orthogonal[j],
                              -d3_dot(orthogonal[i], orthogonal[j]) / d3_dot(orthogonal[j], orthogonal[j]));
        const double sine_squared = d3_dot(orthogonal[i], orthogonal[i]);
        if (sine_squared < PARALLEL) return false;
        const double deficit = p->needed[p->active[i]] - d3_dot(push->total, normal[i]);
        push->total = d3_add_scaled(push->total, orthogonal[i], deficit / sine_squared);
    }

    dvec3 residual = push->total;
    for (size_t i = count; i-- > 0;) {
        const double part = d3_dot(residual, orthogonal[i]) / d3_dot(orthogonal[i], orthogonal[i]);
        push->along[p->active[i]] = double_max(part, 0);
        residual = d3_add_scaled(residual, normal[i], -part);
    }
    return true;
}

/* Solves for the planes before `end`, while staying on the active ones. */
static bool solve(problem *p, size_t active_count, size_t end, ball_push *push)
{
    if (!push_onto_active(p, active_count, push)) return false;
    for (size_t i = 0; i < end; i++) {
        if (d3_dot(push->total, p->contacts->at[i].normal) >= p->needed[i] - p->tolerance) continue;
        if (active_count == 3) return false;
        p->active[active_count] = i;
        if (!solve(p, active_count + 1, i, push)) return false;
    }
    return true;
}

bool vrc_ball_solve_planes(const ball_contacts *contacts, const double *needed, double scale, ball_push *push)
{
    problem p = {contacts, needed, TOLERANCE * scale, {0}};
    return solve(&p, 0, contacts->count, push) && d3_length(push->total) <= MAX_LEVERAGE * scale;
}

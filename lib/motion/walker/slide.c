/* Each iteration tests one position. The triangle that penetrates deepest there joins the obstacles. Each
 * obstacle is replaced by its tangent plane, and the plane solver gives the next position. Flat walls take
 * two iterations, and edges a few more. Internal edges cannot stop the capsule, because a wall's face always
 * penetrates deeper than the edge beside it. Only a position that was tested and found free of overlap is
 * returned. */
#include "motion/walker/slide.h"

#include "motion/walker/neighbours.h"
#include "motion/walker/plane_solver.h"

enum { MAX_OBSTACLES = 8, MAX_ITERATIONS = 14 };

/* Keeps the slope finite where the side of the lower hemisphere touches an edge. */
static const double MIN_GROUND_NORMAL_Y = 0.05;

/* A push straight out of a wall must gain at least this share of the separation that it would on a floor. */
static const double MIN_STRAIGHT_SHARE = 0.25;

/* In substeps. With the move itself, it stays too short to tunnel. */
static const double MAX_OVERHANG_PUSH = 2;

typedef struct slide_solver {
    const vrc_walker_env *env;
    const vrc_slide *slide;
    vrc_upright_capsule capsule; /* At the position being tested. */
    vrc_ground_result below;
    vrc_world_dtriangle obstacles[MAX_OBSTACLES];
    vrc_separation planes[MAX_OBSTACLES]; /* Of the obstacles, at the last solution. */
    int obstacle_count;     /* The total found. When the array is full, the newest replaces the oldest. */
    bool is_under_overhang; /* Whether the last solution straightened a gradient. */
} slide_solver;

static int stored_obstacles(const slide_solver *s)
{
    return s->obstacle_count < MAX_OBSTACLES ? s->obstacle_count : MAX_OBSTACLES;
}

/* Returns whether the obstacle is new. */
static bool add_obstacle(slide_solver *s, const vrc_world_dtriangle *triangle)
{
    for (int i = 0; i < stored_obstacles(s); i++)
        if (vrc_same_triangle(s->obstacles[i].id, triangle->id)) return false;
    s->obstacles[s->obstacle_count++ % MAX_OBSTACLES] = *triangle;
    return true;
}

/* Whether two triangles push the capsule in similar directions, seen from above. */
static bool have_similar_normals(const vrc_upright_capsule *capsule, const vrc_world_dtriangle *first,
                                 const vrc_world_dtriangle *second)
{
    vrc_separation a, b;
    vrc_upright_separation(first, capsule, INFINITY, &a);
    vrc_upright_separation(second, capsule, INFINITY, &b);
    return vrc_is_same_side(a.normal, b.normal);
}

/* Returns whether the position is free of overlap. */
static bool test_position(slide_solver *s, dvec3 offset)
{
    s->capsule.base = d3_add(s->slide->capsule.base, offset);
    if (s->slide->approach) {
        const vrc_upright_capsule tried = s->capsule;
        vrc_find_ground(s->env, &tried, s->slide->approach, &s->below);
        if (s->below.has_ground) s->capsule.base.y = s->below.ground.height;
    }

    vrc_world_dtriangle deepest;
    if (!vrc_walker_scene_overlap(&s->env->local, &s->capsule, s->env->params->linear_slop, &deepest)) {
        if (!s->env->neighbours || !vrc_neighbours_overlap(s->env, &s->capsule, &deepest)) return true;
        add_obstacle(s, &deepest);
        return false;
    }

    /* A low wall is added first, because it may hide a step, the deepest triangle, from the ground query. */
    const bool wall_is_first =
        s->below.has_wall && !have_similar_normals(&s->capsule, &s->below.wall, &deepest);
    if (!wall_is_first || !add_obstacle(s, &s->below.wall)) add_obstacle(s, &deepest);
    return false;
}

static bool is_ceiling(const slide_solver *s, dvec3 normal) { return -normal.y >= s->env->params->slope_cos; }

/* The gradient of a separation over the allowed moves. On the ground, the height follows the slope. */
static dvec3 gradient_of(const slide_solver *s, dvec3 normal)
{
    if (s->below.has_ground) {
        const dvec3 ground = s->below.ground.normal;
        const double fraction = normal.y / double_max(ground.y, MIN_GROUND_NORMAL_Y);
        return d3(normal.x - fraction * ground.x, 0, normal.z - fraction * ground.z);
    }
    return s->slide->is_horizontal && !is_ceiling(s, normal) ? d3(normal.x, 0, normal.z) : normal;
}

/* An overhanging wall or a handrail comes closer as the capsule rises onto a step. Seen from above that is a
 * corner, which would hold a walker that presses against the wall. So on a step such a wall pushes only
 * straight out. Returns whether it changed the gradient. */
static bool straighten_gradient(const slide_solver *s, dvec3 normal, dvec3 *gradient)
{
    if (!s->below.has_ground || !s->below.ground.on_edge || normal.y > 0 || is_ceiling(s, normal))
        return false;
    const dvec3 level = d3(normal.x, 0, normal.z);
    const double share = d3_dot(*gradient, level) / d3_dot(level, level);
    if (!(share > MIN_STRAIGHT_SHARE)) return false;
    *gradient = d3_scale(level, share);
    return true;
}

/* How far the capsule may end from its start. Rising beside an overhang adds to the move. */
static double max_offset(const slide_solver *s)
{
    const vrc_walker_params *params = s->env->params;
    const double detour = s->is_under_overhang ? MAX_OVERHANG_PUSH * params->max_substep_distance : 0;
    return s->slide->max_distance + detour + vrc_seam_height(params);
}

/* Finds the offset from the start that is closest to the target, using the current tangent planes. */
static bool solve_offset(slide_solver *s, dvec3 *offset)
{
    const double linear_slop = s->env->params->linear_slop;
    const dvec3 here = d3_sub(s->capsule.base, s->slide->capsule.base);
    vrc_half_space spaces[MAX_OBSTACLES];
    int count = 0, straightened = 0;
    for (int i = 0; i < stored_obstacles(s); i++) {
        vrc_upright_separation(&s->obstacles[i], &s->capsule, INFINITY, &s->planes[i]);
        const vrc_separation plane = s->planes[i];
        dvec3 gradient = gradient_of(s, plane.normal);
        straightened += straighten_gradient(s, plane.normal, &gradient);
        const double gain = d3_length(gradient);
        if (gain < 1e-4) continue; /* No allowed move changes the separation. */
        const dvec3 normal = d3_scale(gradient, 1 / gain);

        /* Limits the push from a contact that only touches. A small gradient would make it long. */
        const double wanted = double_min(linear_slop, plane.distance + linear_slop * gain * 4);
        const double push = (plane.distance < -linear_slop ? linear_slop : wanted) - plane.distance;
        spaces[count++] = (vrc_half_space){normal, d3_dot(normal, here) + push / gain};
    }

    /* After a landing the target stays down. Otherwise the next iteration would be airborne again. */
    dvec3 target = s->slide->motion;
    const bool has_landed = s->below.has_ground && !s->slide->approach->contact;
    if (has_landed) target.y = double_min(target.y, here.y);
    s->is_under_overhang = straightened > 0;
    return vrc_solve_planes(spaces, count, target, linear_slop / 8, offset) &&
           d3_length(*offset) <= max_offset(s);
}

static void store_result(const slide_solver *s, vrc_slide_result *end)
{
    end->base = s->capsule.base;
    end->on_ground = s->below.has_ground;
    end->is_under_overhang = s->is_under_overhang;
    if (end->on_ground) end->ground = s->below.ground;
    end->touch_count = 0;
    for (int i = 0; i < stored_obstacles(s) && end->touch_count < VRC_MAX_SLIDE_TOUCHES; i++)
        if (s->planes[i].distance < 4 * s->env->params->linear_slop)
            end->touches[end->touch_count++] = (vrc_touch){s->obstacles[i], s->planes[i]};
}

static bool is_among(const dvec3 *offsets, int count, dvec3 offset, double tolerance)
{
    for (int i = 0; i < count; i++)
        if (d3_max_abs(d3_sub(offsets[i], offset)) <= tolerance) return true;
    return false;
}

/* Returns whether it found a position free of overlap. */
static bool iterate(slide_solver *s, vrc_slide_result *end)
{
    const double linear_slop = s->env->params->linear_slop;
    double min_error = INFINITY;
    bool has_restarted = false;
    dvec3 offset = s->slide->motion, next = offset;
    dvec3 tested[MAX_ITERATIONS]; /* Since the last new obstacle. A return to one of them is a cycle. */
    int tested_count = 0;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++, offset = next) {
        const int known = s->obstacle_count;
        const bool is_free = test_position(s, offset);
        const bool has_next = s->obstacle_count == 0 || solve_offset(s, &next);
        const bool stays = has_next && d3_length(d3_sub(next, offset)) <= linear_slop / 2;
        const double error = d3_length(d3_sub(offset, s->slide->motion));
        end->converged = is_free && stays;
        if (is_free && (stays || error < min_error)) {
            min_error = error;
            store_result(s, end);
        }
        if (end->converged) break;
        if (s->obstacle_count > known) tested_count = 0;
        if (has_next && !stays && is_among(tested, tested_count, next, linear_slop / 2)) break;
        tested[tested_count++] = offset;
        if (has_next && (!stays || s->obstacle_count > known)) continue;

        /* Tangent planes from deep inside curved obstacles can exclude every position. Those at the start
         * cannot, so restart there once. */
        if (has_restarted || d3_length(offset) == 0) break;
        has_restarted = true;
        next = d3(0, 0, 0);
    }
    return min_error < INFINITY;
}

bool vrc_slide_capsule(const vrc_walker_env *env, const vrc_slide *slide, vrc_slide_result *end)
{
    slide_solver s; /* Not zeroed, because most slides hit no obstacle. */
    s.env = env;
    s.slide = slide;
    s.capsule = slide->capsule;
    s.below.has_ground = s.below.has_wall = false;
    s.obstacle_count = 0;
    s.is_under_overhang = false;
    store_result(&s, end);
    const bool is_found = iterate(&s, end);
    end->obstructed = s.obstacle_count > 0;
    if (end->obstructed) end->obstacle = s.obstacles[0].id;
    return is_found;
}

#include "motion/path_sweep.h"

/* In the instance's frame the shape moves on a curve, which is cut into chords. Each is off by at most this
 * fraction of the radius, unless that takes more than MAX_CHORDS for one move. */
static const double CHORD_ERROR = 1.0 / 16;
enum { MAX_CHORDS = 256 };

typedef struct path_sweep {
    vrc_instance_path *path;
    const vrc_capsule *capsule;
    dvec3 motion;
    double start, end;
} path_sweep;

typedef struct axis {
    dvec3 a, b;
} axis;

/* Where the capsule is at a fraction of the sweep, relative to the instance in its present pose. */
static axis axis_at(const path_sweep *sweep, double fraction)
{
    const double time = sweep->start + (sweep->end - sweep->start) * fraction;
    const affine map = vrc_instance_path_between(sweep->path, time, 1);
    return (axis){affine_point(&map, d3_add_scaled(d3_from(sweep->capsule->a), sweep->motion, fraction)),
                  affine_point(&map, d3_add_scaled(d3_from(sweep->capsule->b), sweep->motion, fraction))};
}

static dvec3 middle_of(axis line) { return d3_scale(d3_add(line.a, line.b), 0.5); }

/* The middle's distance from the chord falls with the square of the count. A cast does not turn the capsule,
 * so the error at its ends falls only with the count. */
static int count_chords(const path_sweep *sweep, axis from, axis to, double middle_fraction)
{
    const dvec3 middle = middle_of(axis_at(sweep, middle_fraction));
    const double sag = d3_length(d3_sub(middle, d3_scale(d3_add(middle_of(from), middle_of(to)), 0.5)));
    const double turn = d3_length(d3_sub(d3_sub(to.b, to.a), d3_sub(from.b, from.a))) / 2;
    const double error = CHORD_ERROR * sweep->capsule->radius + DBL_MIN;
    return (int)double_min(1 + double_max(sqrt(sag / error), turn / error), MAX_CHORDS);
}

static void map_hit_back(const path_sweep *sweep, double fraction, vrc_hit *hit)
{
    const affine back =
        vrc_instance_path_between(sweep->path, 1, sweep->start + (sweep->end - sweep->start) * fraction);
    const affine normals = affine_cofactors(&back);
    const dvec3 normal = d3_from(hit->normal), face_normal = d3_from(hit->face_normal);
    hit->t = (float)fraction;
    hit->position = d3_round(affine_point(&back, d3_from(hit->position)));
    hit->normal = d3_round(d3_unit_or(affine_direction(&normals, normal), normal));
    hit->face_normal = d3_round(d3_unit_or(affine_direction(&normals, face_normal), face_normal));
}

bool vrc_path_sweep(const vrc_scene *scene, vrc_instance_path *path, const vrc_filter *filter,
                    const vrc_capsule *capsule, dvec3 motion, double start, double end, vrc_hit *hit)
{
    const path_sweep sweep = {path, capsule, motion, start, end};
    axis from = axis_at(&sweep, 0);
    for (double time = start, first = 0; first < 1;) {
        time = vrc_instance_path_next_waypoint(path, time);
        const double last = time < 1 && time < end ? (time - start) / (end - start) : 1;
        const axis goal = axis_at(&sweep, last);
        const int chords = count_chords(&sweep, from, goal, (first + last) / 2);
        for (int i = 1; i <= chords; i++) {
            const axis to = i == chords ? goal : axis_at(&sweep, first + (last - first) * i / chords);
            const vrc_capsule shape = {d3_round(from.a), d3_round(from.b), capsule->radius};
            const vrc_vec3 delta = d3_round(d3_sub(middle_of(to), middle_of(from)));
            vrc_hit found;
            if (vrc_scene_sweep_capsule(scene, &shape, delta, filter, &found)) {
                map_hit_back(&sweep, first + (last - first) * (i - 1 + (double)found.t) / chords, &found);
                if (hit) *hit = found;
                return true;
            }
            from = to;
        }
        first = last;
    }
    return false;
}

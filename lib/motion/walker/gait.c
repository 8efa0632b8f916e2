/* Walking, jumping and falling. Time is cut into slices in which the walker goes no further than a stride.
 * In each it moves horizontally and then, if it is in the air, vertically. */
#include "motion/walker/cradle.h"
#include "motion/walker/walker_internal.h"

static const double LONGEST_SLICE = 1.0 / 30;
enum { MOST_SLICES = 10000, MOST_VERTICAL_MOVES = 40000 };

/* The way round a corner can end a little further off than the straight one. */
static const double LONGEST_DETOUR = 1.125;

/* A ceiling ends a jump when it lets less than this share of a rise through. */
static const double LEAST_RISE = 0.6;

/* As shares of a way: the least progress that counts along a groove, and the move towards its end. */
static const double LEAST_PROGRESS = 1.0 / 256, GROOVE_END = 1.0 / 8;

typedef struct journey {
    vrc_stepping *step;
    dvec3 wish, ground_velocity;
    int moves_left; /* Vertical ones. This bounds the work of an absurdly fast fall along a wall. */
} journey;

static dvec3 level(dvec3 v) { return d3(v.x, 0, v.z); }

/* Fetches what one move can touch. */
static void look_around(const journey *j)
{
    const vrc_figure *figure = j->step->setting.figure;
    const vrc_pillar *pillar = &j->step->now->pillar;
    const double below = figure->step_height / 2, above = figure->step_height + figure->stride;
    const vrc_pillar needed = {d3(pillar->base.x, pillar->base.y - below, pillar->base.z),
                               pillar->radius + figure->stride, pillar->height + below + above};
    vrc_patch_cover(j->step->patch, &needed, j->wish);
}

static bool move(const journey *j, dvec3 motion, bool is_level, const vrc_approach *approach,
                 vrc_slide_end *end)
{
    const vrc_slide slide = {j->step->now->pillar, motion, LONGEST_DETOUR * d3_length(motion), is_level,
                             approach};
    return vrc_slide_pillar(&j->step->setting, &slide, end);
}

static void take_off(const journey *j, double speed)
{
    j->step->now->stance = VRC_IN_THE_AIR;
    j->step->now->drift = j->ground_velocity;
    j->step->now->climb = speed;
}

static void stand(const journey *j, vrc_stance stance, vrc_foothold foothold)
{
    vrc_progress *now = j->step->now;
    now->stance = stance;
    now->foothold = foothold;
    now->drift = d3(0, 0, 0);
    now->climb = 0;
}

static void stand_on(const journey *j, const vrc_perch *ground)
{
    stand(j, VRC_ON_GROUND, vrc_foothold_on(j->step->setting.figure, ground));
}

static vrc_cradle cradle_at(const journey *j, dvec3 base)
{
    vrc_pillar pillar = j->step->now->pillar;
    pillar.base = base;
    return vrc_feel_cradle(&j->step->setting, &pillar);
}

/* Stands the walker at `base` if things hold it there. */
static bool try_cradle(const journey *j, dvec3 base)
{
    const vrc_cradle cradle = cradle_at(j, base);
    if (!cradle.holds) return false;
    j->step->now->pillar.base = base;
    stand(j, VRC_CRADLED, (vrc_foothold){base, d3(0, 1, 0), cradle.side});
    return true;
}

/* A cradled walker stays where it is rather than go where it would only slide back from. */
static bool stays_cradled(const journey *j, dvec3 way, dvec3 base)
{
    return try_cradle(j, base) ||
           (d3_dot(cradle_at(j, base).slip, way) < 0 && try_cradle(j, j->step->now->pillar.base));
}

static double miss_of(const journey *j, dvec3 way, const vrc_slide_end *end)
{
    return d3_length(level(d3_sub(end->base, d3_add(j->step->now->pillar.base, way))));
}

/* Ground can be so broken that following it leads nowhere. Keeping level may then get further. */
static void try_keeping_level(const journey *j, dvec3 way, const vrc_approach *approach, vrc_slide_end *best)
{
    vrc_slide_end end;
    move(j, way, true, NULL, &end);
    if (miss_of(j, way, &end) > miss_of(j, way, best) - d3_length(way) / 8) return;
    vrc_slide down = {j->step->now->pillar, d3(0, 0, 0), 0, true, approach};
    down.pillar.base = end.base;
    vrc_slide_pillar(&j->step->setting, &down, best);
}

/* Stepping down from an edge can put it behind where it was, and the next slice would step up again. */
static bool is_retreat(const journey *j, dvec3 way, const vrc_slide_end *end)
{
    const double hair = vrc_figure_hair(j->step->setting.figure);
    return end->on_ground &&
           d3_dot(d3_sub(end->base, j->step->now->pillar.base), way) < -hair * d3_length(way);
}

static void walk(const journey *j, dvec3 way)
{
    vrc_progress *now = j->step->now;
    const vrc_approach approach = {now->pillar.base.y, d3_length(way), &now->foothold, way};
    vrc_slide_end end;
    const bool is_found = move(j, way, true, &approach, &end);
    if (!end.is_settled || is_retreat(j, way, &end)) try_keeping_level(j, way, &approach, &end);
    const dvec3 moved = d3_sub(end.base, now->pillar.base);
    if (is_retreat(j, way, &end) || (!is_found && d3_length(moved) == 0)) return;
    if (end.on_ground) {
        now->pillar.base = end.base;
        const double slope = d3_length(way) * j->step->setting.figure->slope_tan;
        if (end.ground.on_edge || fabs(moved.y) > slope) now->eye_lag -= moved.y;
        stand_on(j, &end.ground);
    } else if (now->stance != VRC_CRADLED || !stays_cradled(j, way, end.base)) {
        now->pillar.base = end.base;
        take_off(j, 0);
    }
}

/* A cradle may be a groove that rises or falls gently, though each of its sides would bar the way. It is
 * followed unless there is ground to step onto that leads further. */
static bool follow_groove(const journey *j, dvec3 way)
{
    const vrc_progress *now = j->step->now;
    dvec3 along;
    if (!vrc_find_groove(&j->step->setting, &now->pillar, way, &along)) return false;

    const vrc_approach approach = {now->pillar.base.y, d3_length(way), &now->foothold, way};
    vrc_slide_end followed, stepped;
    move(j, along, false, NULL, &followed);
    move(j, way, true, &approach, &stepped);
    if (stepped.on_ground && miss_of(j, way, &stepped) < miss_of(j, way, &followed)) return false;
    if (d3_dot(d3_sub(followed.base, now->pillar.base), way) < LEAST_PROGRESS * d3_dot(way, way))
        return false;
    if (try_cradle(j, followed.base)) return true;

    /* The groove ends within the way. From nearer its end, there may be ground in reach. */
    move(j, d3_scale(along, GROOVE_END), false, NULL, &followed);
    try_cradle(j, followed.base);
    return false;
}

static void glide(const journey *j, dvec3 way)
{
    if (d3_length(way) == 0) return;
    vrc_progress *now = j->step->now;
    const vrc_approach approach = {now->pillar.base.y, d3_length(way), NULL, way};
    vrc_slide_end end;
    move(j, way, true, &approach, &end);
    now->pillar.base = end.base;
    if (end.on_ground && now->climb <= 0) stand_on(j, &end.ground);
}

/* These two return whether the flight goes on. */
static bool rise(const journey *j, double height)
{
    vrc_progress *now = j->step->now;
    vrc_slide_end end;
    move(j, d3(0, height, 0), false, NULL, &end);
    const bool is_stopped = end.obstructed && end.base.y - now->pillar.base.y < LEAST_RISE * height;
    now->pillar.base = end.base;
    if (is_stopped) now->climb = double_min(now->climb, 0);
    return !is_stopped;
}

static bool sink(const journey *j, double depth)
{
    vrc_progress *now = j->step->now;
    const vrc_approach approach = {now->pillar.base.y, 0, NULL, j->wish};
    vrc_slide_end end;
    move(j, d3(0, -depth, 0), false, &approach, &end);
    now->pillar.base = end.base;
    if (end.on_ground) stand_on(j, &end.ground);
    return !end.on_ground && !(end.obstructed && try_cradle(j, end.base));
}

/* Crosses as much of a long vertical way as is plainly free, and returns what is left. */
static double skip_free_air(const journey *j, double way)
{
    const vrc_setting *setting = &j->step->setting;
    vrc_pillar *pillar = &j->step->now->pillar;
    double part = way;
    while (fabs(part) > 2 * setting->figure->stride) {
        vrc_pillar swept = {pillar->base, pillar->radius, pillar->height + fabs(part)};
        swept.base.y += double_min(part, 0);
        if (!vrc_nearby_overlap(&setting->nearby, &swept, setting->figure->tolerance, NULL)) {
            pillar->base.y += part;
            return way - part;
        }
        part /= 4;
    }
    return way;
}

static void fly(journey *j, double time)
{
    const vrc_figure *figure = j->step->setting.figure;
    vrc_progress *now = j->step->now;
    double way = (now->climb - figure->gravity * time / 2) * time;
    now->climb -= figure->gravity * time;
    way = double_clamp(way, -VRC_WALKER_RANGE - now->pillar.base.y, VRC_WALKER_RANGE - now->pillar.base.y);
    while (j->moves_left-- > 0) {
        way = skip_free_air(j, way);
        const double part = double_clamp(way, -figure->stride, figure->stride);
        look_around(j);
        const bool goes_on = part > 0 ? rise(j, part) : sink(j, -part);
        way -= part;
        if (!goes_on || way == 0) return;
    }
}

static void pass_slice(journey *j, double time)
{
    vrc_progress *now = j->step->now;
    const dvec3 way = vrc_figure_limit_stride(j->step->setting.figure, d3_scale(j->wish, time));

    look_around(j);
    if (now->stance == VRC_IN_THE_AIR)
        glide(j, way);
    else if (now->stance == VRC_ON_GROUND || !follow_groove(j, way))
        walk(j, way);
    if (now->stance == VRC_IN_THE_AIR) fly(j, time);
    vrc_walker_glide_eye(j->step, time);
}

void vrc_walker_travel(vrc_stepping *step, const vrc_walker_input *input, dvec3 ground_velocity, double dt)
{
    journey j = {step, level(d3_from(input->velocity)), ground_velocity, MOST_VERTICAL_MOVES};
    if (input->jump_speed > 0 && step->now->stance != VRC_IN_THE_AIR) take_off(&j, input->jump_speed);

    const double speed = d3_length(j.wish);
    const double needed = double_max(speed * dt / step->setting.figure->stride, dt / LONGEST_SLICE);
    const int slices = (int)double_min(needed + 1, MOST_SLICES);
    for (int i = 0; i < slices; i++) pass_slice(&j, dt / slices);
}

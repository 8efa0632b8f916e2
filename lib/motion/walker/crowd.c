/* Steps many walkers. Platforms first carry them all, so that those on one platform keep their places. Each
 * then walks while its neighbours stand still, which needs no prediction and holds at any speed.
 *
 * Walkers that can meet in the step get different colours, by greedy graph colouring in the order of the
 * array. One colour walks at a time, on any threads, and the scene is edited only between colours. */
#include "motion/walker/walker_internal.h"

/* A walker for which no colour is left walks alone, after all the others. */
enum { COLOUR_COUNT = 32, TASK_COUNT = 16 };

/* Fewer walkers than this take less time than waking a thread. */
enum { MIN_WALKERS_FOR_TASKS = 16 };

/* Walkers that can be stepped at the same time, as one linked list for each task. */
typedef struct batch {
    size_t count;
    vrc_walker *lists[TASK_COUNT];
} batch;

typedef struct crowd {
    vrc_walker *const *walkers;
    size_t count;
    vrc_scene *scene;
    const vrc_tasks *tasks;
    float dt;
    const batch *current;
} crowd;

static void leave_crowd(vrc_walker *walker)
{
    walker->schedule = (vrc_walker_schedule){0};
    vrc_crowd_member *member = &walker->member;
    member->heading = member->carry_velocity = member->velocity = d3(0, 0, 0);
    member->has_walked = false;
}

static vrc_status join_crowd(const crowd *c, vrc_walker *walker, const vrc_walker_input *input)
{
    if (!walker || walker->schedule.is_listed) return VRC_ERROR_INVALID_ARGUMENT;
    const vrc_scene *own = walker->member.character.scene;
    if (own && own != c->scene) return VRC_ERROR_INVALID_ARGUMENT;
    const vrc_status status = vrc_walker_read_request(input, c->dt, &walker->request);
    walker->schedule.is_listed = status == VRC_OK;
    return status;
}

static void run_tasks(crowd *c, void (*task)(void *, uint32_t), size_t walker_count)
{
    if (c->tasks && walker_count >= MIN_WALKERS_FOR_TASKS)
        c->tasks->run(c->tasks->user, task, c, TASK_COUNT);
    else
        for (uint32_t i = 0; i < TASK_COUNT; i++) task(c, i);
}

static size_t walkers_in_task(const crowd *c) { return c->count / TASK_COUNT + 1; }

static void carry_task(void *context, uint32_t task)
{
    const crowd *c = context;
    for (size_t i = task * walkers_in_task(c); i < c->count && i < (task + 1) * walkers_in_task(c); i++) {
        vrc_walker *walker = c->walkers[i];
        const vrc_walker_request *request = &walker->request;
        vrc_walker_begin_step(walker, c->scene, &walker->request);
        const dvec3 carried = d3_sub(vrc_to_world(walker->frame, walker->pose.capsule.base), request->start);
        const dvec3 velocity = vrc_read_in_frame(walker->frame, request->input.velocity);
        walker->member.velocity = d3_from(walker->report.velocity);
        walker->member.carry_velocity = d3_scale(carried, 1 / request->time);
        walker->member.heading =
            vrc_to_world(walker->frame, d3_unit_or(d3(velocity.x, 0, velocity.z), d3(0, 0, 0)));
    }
}

static void walk_task(void *context, uint32_t task)
{
    const crowd *c = context;
    for (vrc_walker *walker = c->current->lists[task]; walker; walker = walker->schedule.next)
        vrc_walker_end_step(walker, c->scene, &walker->request, walker->schedule.has_neighbours);
}

/* Two walkers can meet only within twice the reach of the faster one, so that one finds the other. */
static vrc_aabb meeting_region(const vrc_walker *walker)
{
    const vrc_walker_params *params = &walker->params;
    const vrc_walker_pose *pose = &walker->pose;
    const vrc_walker_input *input = &walker->request.input;
    const double time = walker->request.time;
    const double speed = d3_length(d3_from(input->velocity)) + d3_length(pose->launch_velocity) +
                         fabs(pose->vertical_speed) + double_max(input->jump_speed, 0) +
                         params->gravity * time / 2 + vrc_parting_speed(params);
    vrc_upright_capsule region =
        vrc_upright_expanded(&pose->capsule, 2 * (VRC_MAX_DETOUR * speed * time + params->skin));
    region.base.y -= params->step_height;
    region.height += 2 * params->step_height + double_max(params->height - pose->capsule.height, 0);
    return vrc_capsule_world_aabb(walker->frame, &region);
}

typedef struct colouring {
    vrc_walker_schedule *own;
    size_t later_count; /* Of the neighbours that have no colour yet. */
    vrc_walker_schedule *later[VRC_MAX_NEIGHBOURS];
} colouring;

static void avoid_colour(void *user, vrc_character *character, const vrc_near_triangle *axis)
{
    (void)axis;
    colouring *c = user;
    vrc_walker_schedule *other = &vrc_walker_of(character)->schedule;
    c->own->has_neighbours = true;
    if (!other->is_listed) return;
    other->has_neighbours = true;
    c->own->taken_colours |= other->colour_bit;
    if (!other->is_coloured && c->later_count++ < VRC_MAX_NEIGHBOURS) c->later[c->later_count - 1] = other;
}

/* Returns COLOUR_COUNT for a walker that must walk alone. The search ignores the walker's filter, since the
 * neighbour's may differ. */
static unsigned choose_colour(const crowd *all, vrc_walker *walker)
{
    vrc_walker_schedule *own = &walker->schedule;
    const vrc_crowd_member *member = &walker->member;
    colouring c;
    c.own = own, c.later_count = 0;
    vrc_visit_characters(all->scene, NULL, &member->character, meeting_region(walker), avoid_colour, &c);
    own->is_coloured = true;
    if (c.later_count > VRC_MAX_NEIGHBOURS || own->taken_colours == UINT32_MAX) return COLOUR_COUNT;
    unsigned colour = 0;
    while (own->taken_colours >> colour & 1) colour++;
    own->colour_bit = UINT32_C(1) << colour;
    for (size_t i = 0; i < c.later_count; i++) c.later[i]->taken_colours |= own->colour_bit;
    return colour;
}

static void show_result(vrc_walker *walker)
{
    walker->member.has_walked = true;
    walker->member.velocity = d3_from(walker->report.velocity);
    vrc_walker_update_instance(walker, walker->request.has_escaped);
}

static void walk_all(crowd *c)
{
    batch batches[COLOUR_COUNT] = {0};
    for (size_t i = 0; i < c->count; i++) {
        vrc_walker *walker = c->walkers[i];
        const unsigned colour = choose_colour(c, walker);
        if (colour == COLOUR_COUNT) continue;
        vrc_walker **list = &batches[colour].lists[i / walkers_in_task(c)];
        walker->schedule.next = *list;
        *list = walker;
        batches[colour].count++;
    }
    for (const batch *b = batches; b < batches + COLOUR_COUNT; b++) {
        if (b->count == 0) continue;
        c->current = b;
        run_tasks(c, walk_task, b->count);
        for (int task = 0; task < TASK_COUNT; task++)
            for (vrc_walker *walker = b->lists[task]; walker; walker = walker->schedule.next)
                show_result(walker);
    }
    c->current = NULL;
    for (size_t i = 0; i < c->count; i++) {
        vrc_walker *walker = c->walkers[i];
        if (walker->member.has_walked) continue;
        vrc_walker_end_step(walker, c->scene, &walker->request, true);
        show_result(walker);
    }
}

vrc_status vrc_walker_step_all(vrc_walker *const *walkers, const vrc_walker_input *const *inputs,
                               size_t count, vrc_scene *scene, const vrc_tasks *tasks, float dt)
{
    if (!scene || (count && !walkers) || (tasks && !tasks->run) || !(dt >= 0 && dt <= FLT_MAX))
        return VRC_ERROR_INVALID_ARGUMENT;
    crowd c = {walkers, count, scene, tasks, dt, NULL};
    for (size_t i = 0; i < count; i++) {
        const vrc_status status = join_crowd(&c, walkers[i], inputs ? inputs[i] : NULL);
        if (status == VRC_OK) continue;
        while (i > 0) leave_crowd(walkers[--i]);
        return status;
    }
    if (dt > 0) {
        run_tasks(&c, carry_task, count);
        for (size_t i = 0; i < count; i++) vrc_walker_place_instance(walkers[i]);
        walk_all(&c);
        for (size_t i = 0; i < count; i++)
            if (walkers[i]->schedule.has_neighbours) vrc_walker_share_contacts(walkers[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (dt == 0) vrc_walker_update_instance(walkers[i], false);
        leave_crowd(walkers[i]);
    }
    return VRC_OK;
}

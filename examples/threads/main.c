/* One job system steps a crowd of walkers and casts rays. The results are the same on any number of threads.
 * cc examples/threads/main.c -lvrcollide -pthread */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <vrcollide/vrcollide.h>

enum { MAX_THREADS = 4, WALKERS = 200, COLUMNS = 20, TICKS = 120 };

static void check(vrc_status status)
{
    if (status == VRC_OK) return;
    fprintf(stderr, "threads: %s\n", vrc_status_name(status));
    exit(EXIT_FAILURE);
}

typedef struct job {
    void (*task)(void *context, uint32_t index);
    void *context;
    uint32_t count;
    atomic_uint next;
} job;

static void *work(void *argument)
{
    job *j = argument;
    for (uint32_t index = j->next++; index < j->count; index = j->next++) j->task(j->context, index);
    return NULL;
}

/* A vrc_tasks::run that starts its threads at each call. A game would pass the tasks to its thread pool. */
static void run(void *user, void (*task)(void *context, uint32_t index), void *context, uint32_t count)
{
    const int thread_count = *(const int *)user;
    job j = {task, context, count, 0};
    pthread_t threads[MAX_THREADS];
    int started = 0;
    while (started < thread_count - 1 && pthread_create(&threads[started], NULL, work, &j) == 0) started++;
    work(&j);
    while (started > 0) pthread_join(threads[--started], NULL);
}

typedef struct crowd {
    vrc_scene *scene;
    vrc_walker *walkers[WALKERS];
    vrc_instance capsules[WALKERS];
    bool sees_lamp[WALKERS];
} crowd;

/* Queries only read the scene, so any number of threads may run them between two edits. */
static void look_at_lamp(void *context, uint32_t i)
{
    crowd *c = context;
    const vrc_vec3 eye = vrc_walker_get_report(c->walkers[i])->eye, lamp = {30, 4, 0};
    const vrc_ray ray = {.origin = eye, .direction = vrc_vec3_subtract(lamp, eye), .t_max = 1};
    const vrc_filter filter = {.struct_size = sizeof filter, .ignore = c->capsules[i]};
    c->sees_lamp[i] = !vrc_scene_blocks_ray(c->scene, &ray, &filter);
}

/* Two groups walk into one another. */
static void simulate(int thread_count)
{
    const vrc_tasks tasks = {run, &thread_count};
    crowd c;
    vrc_mesh *ground;
    check(vrc_scene_create(NULL, &c.scene, NULL));
    check(
        vrc_mesh_create_box(&(vrc_obb){.center = {0, -1, 0}, .half_size = {50, 1, 50}}, NULL, &ground, NULL));
    check(vrc_scene_add(c.scene, ground, NULL, NULL));
    vrc_mesh_destroy(ground);

    const vrc_walker_input east = {.struct_size = sizeof east, .velocity = {2, 0, 0.2f}};
    const vrc_walker_input west = {.struct_size = sizeof west, .velocity = {-2, 0, 0}};
    const vrc_walker_input *inputs[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        const int column = i % COLUMNS - COLUMNS / 2, row = i / COLUMNS;
        const vrc_walker_desc desc = {.struct_size = sizeof desc, .position = {(float)column, 0, (float)row}};
        check(vrc_walker_create(&desc, &c.walkers[i], NULL));
        check(vrc_walker_attach(c.walkers[i], c.scene, NULL, &c.capsules[i]));
        inputs[i] = column < 0 ? &east : &west;
    }
    for (int tick = 0; tick < TICKS; tick++)
        check(vrc_walker_step_all(c.walkers, inputs, WALKERS, c.scene, &tasks, 1.0f / 60));
    run(&thread_count, look_at_lamp, &c, WALKERS);

    int seeing = 0;
    double spread = 0;
    for (int i = 0; i < WALKERS; i++) {
        seeing += c.sees_lamp[i];
        spread += vrc_vec3_length(vrc_walker_position(c.walkers[i])) / (double)WALKERS;
        vrc_walker_destroy(c.walkers[i]);
    }
    printf("Threads: %d. Mean distance from the origin: %.15f m. Walkers that see the lamp: %d.\n",
           thread_count, spread, seeing);
    vrc_scene_destroy(c.scene);
}

int main(void)
{
    for (int thread_count = 1; thread_count <= MAX_THREADS; thread_count *= 2) simulate(thread_count);
    return 0;
}

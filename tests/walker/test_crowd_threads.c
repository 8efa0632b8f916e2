/* vrc_walker_step_all gives the same bits on any number of threads, and with its tasks in any order. */
#include "crowd_fixture.h"

#include <pthread.h>

enum { MAX_THREADS = 5 };

typedef struct runner {
    uint32_t thread_count;
    size_t calls;
} runner;

typedef struct share {
    void (*task)(void *context, uint32_t index);
    void *context;
    uint32_t first, stride, count;
} share;

static void *run_share_backwards(void *argument)
{
    const share *s = argument;
    for (uint32_t i = s->first; i < s->count; i += s->stride) s->task(s->context, s->count - 1 - i);
    return NULL;
}

static void run_on_threads(void *user, void (*task)(void *, uint32_t), void *context, uint32_t count)
{
    runner *r = user;
    const uint32_t thread_count = r->thread_count;
    pthread_t threads[MAX_THREADS];
    share shares[MAX_THREADS];
    r->calls++;
    for (uint32_t i = 0; i < thread_count; i++) {
        shares[i] = (share){task, context, i, thread_count, count};
        assert_int_equal(pthread_create(&threads[i], NULL, run_share_backwards, &shares[i]), 0);
    }
    for (uint32_t i = 0; i < thread_count; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
}

/* A crowd at a door on a moving floor, with jumps, launches, a long step, and 30 walkers on one spot. */
static void simulate(crowd *c)
{
    crowd_add_door(c, 2.4f);
    crowd_add_rows(c, 120, 12);
    for (int i = 0; i < 30; i++) crowd_add(c, v3(-3, 0, 8), v3(0, 0, 0));
    rng r = {3};
    for (int frame = 0; frame < 30; frame++) {
        const vrc_mat4 transform = vrc_mat4_translation(v3(0, 0, 0.01f * (float)frame));
        assert_ok(vrc_scene_move(c->scene, c->floor, &transform));
        crowd_head_for_door(c, 4);
        const uint32_t chosen = random_below(&r, 150);
        assert_ok(vrc_walker_launch(c->walkers[chosen], random_point(&r, 20)));
        crowd_step(c, frame == 20 ? 0.4f : 1.0f / 30);
    }
}

static void threads_do_not_change_the_result(void **state)
{
    crowd *alone = *state;
    simulate(alone);
    static crowd threaded;
    for (uint32_t count = 1; count <= MAX_THREADS; count += count / 2 + 1) {
        runner r = {count, 0};
        const vrc_tasks tasks = {run_on_threads, &r};
        crowd_open(&threaded);
        threaded.tasks = &tasks;
        simulate(&threaded);
        assert_true(r.calls > 60);
        assert_same_crowds(alone, &threaded);
        crowd_close(&threaded);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {crowd_test(threads_do_not_change_the_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

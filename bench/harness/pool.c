#include "harness/pool.h"

#include "harness/bench.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { IDLE, HAS_JOB, STOPPED };

typedef struct pool {
    pthread_t thread;
    atomic_int state;
    void (*task)(void *context, uint32_t index);
    void *context;
    uint32_t count;
    atomic_uint next;
} pool;

static void take_tasks(pool *p)
{
    for (uint32_t i; (i = atomic_fetch_add(&p->next, 1)) < p->count;) p->task(p->context, i);
}

static void *serve(void *argument)
{
    pool *p = argument;
    for (int state; (state = atomic_load(&p->state)) != STOPPED; sched_yield()) {
        if (state == IDLE) continue;
        take_tasks(p);
        atomic_store(&p->state, IDLE);
    }
    return NULL;
}

static void run(void *user, void (*task)(void *context, uint32_t index), void *context, uint32_t count)
{
    pool *p = user;
    p->task = task, p->context = context, p->count = count;
    atomic_store(&p->next, 0);
    atomic_store(&p->state, HAS_JOB);
    take_tasks(p);
    while (atomic_load(&p->state) != IDLE) sched_yield();
}

vrc_tasks bench_pool_start(void)
{
    pool *p = bench_allocate(1, sizeof *p);
    if (pthread_create(&p->thread, NULL, serve, p) != 0) bench_stop("thread", "could not be started");
    return (vrc_tasks){run, p};
}

void bench_pool_stop(const vrc_tasks *tasks)
{
    pool *p = tasks->user;
    atomic_store(&p->state, STOPPED);
    pthread_join(p->thread, NULL);
    free(p);
}

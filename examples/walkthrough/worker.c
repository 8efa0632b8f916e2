#include "worker.h"

#include <pthread.h>
#include <time.h>

#define STACK_SIZE (8u << 20) /* A main thread's. By default a thread may get as little as 128 KiB. */

bool start_worker(void *(*work)(void *unused))
{
    pthread_t thread;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes)) return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    const bool has_started = pthread_create(&thread, &attributes, work, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

void sleep_milliseconds(int count) { nanosleep(&(struct timespec){0, count * 1000000L}, NULL); }

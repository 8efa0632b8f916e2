/* One worker thread. It has its own file, since <time.h> and the renderer both declare `daylight`. */
#ifndef WALKTHROUGH_WORKER_H
#define WALKTHROUGH_WORKER_H

#include <stdbool.h>

/* Calls `work` on a new thread, which needs no joining. Returns false if there can be none. */
bool start_worker(void *(*work)(void *unused));

void sleep_milliseconds(int count); /* Less than 1000. */

#endif

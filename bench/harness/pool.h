/* A job system for tasks of microseconds. Its second thread spins between them, as a game's workers do within
 * a frame. */
#ifndef BENCH_POOL_H
#define BENCH_POOL_H

#include <vrcollide/vrcollide.h>

/* Starts the second thread, which occupies a processor until bench_pool_stop(). */
vrc_tasks bench_pool_start(void);
void bench_pool_stop(const vrc_tasks *tasks);

#endif

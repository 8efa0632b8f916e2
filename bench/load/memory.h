/* The peak memory of one job. */
#ifndef BENCH_LOAD_MEMORY_H
#define BENCH_LOAD_MEMORY_H

#include "harness/comparison.h"

/* Runs a job once in a copy of this process, and returns by how many bytes that raised the copy's peak
 * of resident memory. Memory that this process has freed but still holds would make it too low. */
size_t peak_memory_of(const candidate *loader);

#endif

/* A small mesh of each kind. files/NAME.vrcmesh is that mesh as release 1.1 saved it. Those files never
 * change.
 */
#ifndef TESTS_LARGE_SAVED_SAMPLES_H
#define TESTS_LARGE_SAVED_SAMPLES_H

#include "large/saved_bytes.h"

typedef struct saved_sample {
    const char *name;
    vrc_mesh *(*make)(const vrc_build_desc *desc);
    uint64_t flags;
} saved_sample;

extern const saved_sample saved_samples[];
extern const size_t saved_sample_count;

vrc_mesh *make_sample(const saved_sample *sample, vrc_kernel kernel);

/* Reads files/NAME.vrcmesh. */
saved_bytes read_frozen_sample(const char *name);

#endif

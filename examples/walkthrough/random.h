/* Deterministic random numbers. Any state is valid. */
#ifndef WALKTHROUGH_RANDOM_H
#define WALKTHROUGH_RANDOM_H

#include <stdint.h>

/* The high half of Knuth's 64-bit linear congruential generator. */
static inline uint32_t random_next(uint64_t *state)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 32);
}

static inline float random_between(uint64_t *state, float low, float high)
{
    return low + (high - low) * (float)(random_next(state) >> 8) / (1 << 24);
}

#endif

/* Shared by the seeded property tests: kernels, scales and offsets, and failures that print their case. */
#ifndef TESTS_PROPERTY_H
#define TESTS_PROPERTY_H

#include "support/check.h"
#include "support/kernels.h"
#include "support/random.h"

#include <string.h>

/* Those that this processor runs, the scalar one first. */
typedef struct kernel_list {
    vrc_kernel kernels[KERNEL_COUNT];
    size_t count;
} kernel_list;

kernel_list supported_kernels(void);
void on_every_kernel(void (*test)(vrc_kernel kernel));

/* Writes a NaN, an infinity or a huge value to one float of a struct. Each `variant` below
 * invalid_variant_count(size) is a different pair of float and value. */
void set_invalid_float(void *floats, size_t variant);
size_t invalid_variant_count(size_t size);

/* A scale and an offset for geometry that was laid out in metres around the origin. */
typedef struct setting {
    const char *name;
    float scale;
    vrc_vec3 center;
} setting;

#define SETTING_COUNT 7
extern const setting settings[SETTING_COUNT];

/* A point within `reach` metres of the setting's centre along each axis. */
vrc_vec3 setting_point(const setting *where, float reach, rng *r);

/* The gap between floats at `reach` metres from the setting's centre, or up to twice that. */
double setting_ulp(const setting *where, float reach);

/* `usual`, times the environment's VRC_TEST_EFFORT where that is set. It may be a fraction. */
size_t trial_count(size_t usual);

/* Defines a cmocka test that is one call. */
#define PROPERTY(name, call)                                                                                 \
    static void name(void **state)                                                                           \
    {                                                                                                        \
        (void)state;                                                                                         \
        call;                                                                                                \
    }

/* Names the case that the checks below print when they fail. The first starts a name and the second adds the
 * exact value of `size` bytes of floats to it. */
void name_case(const setting *where, size_t trial);
void name_floats(const char *name, const void *floats, size_t size);

#define assert_holds(condition) ((condition) ? (void)0 : fail_case(#condition, __FILE__, __LINE__))
#define assert_at_most(value, limit) check_at_most((value), (limit), #value " <= " #limit, __FILE__, __LINE__)
#define assert_same_bits(a, b, count) assert_holds(same_bits((a), (b), (count) * sizeof *(a)))

static inline bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

_Noreturn void fail_case(const char *what, const char *file, int line);
void check_at_most(double value, double limit, const char *what, const char *file, int line);

#endif

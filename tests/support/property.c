#include "support/property.h"

#include "math/vec3.h"

#include <float.h>
#include <stdlib.h>

#define MAX_NAMED_VALUES 4
#define MAX_NAMED_FLOATS 24

const setting settings[SETTING_COUNT] = {
    {"plain", 1, {0, 0, 0}},
    {"small", 1e-4f, {0, 0, 0}},
    {"large", 1e4f, {0, 0, 0}},
    {"tiny", 1e-15f, {0, 0, 0}},
    {"huge", 1e14f, {0, 0, 0}},
    {"far", 1, {5000, 300, -7000}},
    {"small and far", 1e-3f, {-3, 2, 1}},
};

static struct {
    const setting *where;
    size_t trial, value_count;
    struct {
        const char *name;
        float floats[MAX_NAMED_FLOATS];
        size_t count;
    } values[MAX_NAMED_VALUES];
} named;

kernel_list supported_kernels(void)
{
    kernel_list list = {.count = 0};
    for (size_t k = 0; k < KERNEL_COUNT; k++)
        if (vrc_kernel_is_supported(all_kernels[k])) list.kernels[list.count++] = all_kernels[k];
    assert_true(list.count > 0);
    return list;
}

void on_every_kernel(void (*test)(vrc_kernel kernel))
{
    const kernel_list list = supported_kernels();
    for (size_t i = 0; i < list.count; i++) test(list.kernels[i]);
}

static const float impossible[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 4 * VRC_MAX_COORDINATE};

void set_invalid_float(void *floats, size_t variant)
{
    memcpy((char *)floats + variant / COUNT_OF(impossible) * sizeof(float),
           &impossible[variant % COUNT_OF(impossible)], sizeof(float));
}

size_t invalid_variant_count(size_t size) { return size / sizeof(float) * COUNT_OF(impossible); }

vrc_vec3 setting_point(const setting *where, float reach, rng *r)
{
    return v3_add(where->center, random_point(r, reach * where->scale));
}

double setting_ulp(const setting *where, float reach)
{
    return FLT_EPSILON * ((double)v3_max_abs(where->center) + (double)reach * where->scale);
}

size_t trial_count(size_t usual)
{
    const char *text = getenv("VRC_TEST_EFFORT");
    const double effort = text ? strtod(text, NULL) : 1;
    assert_true(effort > 0);
    return (size_t)ceil((double)usual * effort);
}

void name_case(const setting *where, size_t trial)
{
    named.where = where;
    named.trial = trial;
    named.value_count = 0;
}

void name_floats(const char *name, const void *floats, size_t size)
{
    assert_true(named.value_count < MAX_NAMED_VALUES && size <= sizeof named.values[0].floats);
    named.values[named.value_count].name = name;
    named.values[named.value_count].count = size / sizeof(float);
    memcpy(named.values[named.value_count++].floats, floats, size);
}

void fail_case(const char *what, const char *file, int line)
{
    print_error("%s does not hold\n", what);
    if (named.where) print_error("in trial %lu, %s\n", (unsigned long)named.trial, named.where->name);
    for (size_t i = 0; i < named.value_count; i++) {
        print_error("%s:", named.values[i].name);
        for (size_t j = 0; j < named.values[i].count; j++) print_error(" %.9g", named.values[i].floats[j]);
        print_error("\n");
    }
    name_case(NULL, 0);
    _fail(file, line);
    abort(); /* cmocka has jumped away, which analysers cannot tell. */
}

void check_at_most(double value, double limit, const char *what, const char *file, int line)
{
    if (value <= limit) return;
    print_error("%.9g is above %.9g\n", value, limit);
    fail_case(what, file, line);
}

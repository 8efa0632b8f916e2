/* Calls every function in the header with valid arguments, then with each pointer and number in them
 * corrupted in turn, and with each allocation failing in turn. The calls are written by write_calls.py. */
#include "support/check.h"
#include "valid_args.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const float bad_floats[] = {NAN,      INFINITY, -INFINITY,          -1,
                                   -FLT_MAX, FLT_MAX,  VRC_MAX_COORDINATE, FLT_TRUE_MIN};
static const int bad_bytes[] = {0xff, 0x7f}; /* An integer full of these is negative or enormous. */

/* One call, in which at most one thing is wrong. */
typedef struct trial {
    size_t choice;      /* Which of all the ways of corrupting, counting from 1; 0 for none. */
    size_t offered;     /* How many ways the call has offered so far. */
    size_t allocation;  /* Which of the call's requests fails, counting from 1; 0 for none. */
    const char *lvalue; /* What was corrupted. */
    double value;
    vrc_status status; /* The result of a function that has one. */
    bool accepted;     /* It succeeded, or found something. */
    bool wrong_out;    /* It failed without setting its object to NULL, or succeeded without making one. */
} trial;

typedef struct public_function {
    const char *name, *header;
    void (*call)(trial *t, valid_args args);
    bool changes_objects;
} public_function;

static bool is_chosen(trial *t, const char *lvalue, double value)
{
    if (++t->offered != t->choice) return false;
    t->lvalue = lvalue;
    t->value = value;
    return true;
}

static void corrupt_float(trial *t, const char *lvalue, float *number)
{
    for (size_t i = 0; i < COUNT_OF(bad_floats); i++)
        if (is_chosen(t, lvalue, bad_floats[i])) *number = bad_floats[i];
}

static void corrupt_integer(trial *t, const char *lvalue, void *number, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(bad_bytes); i++)
        if (is_chosen(t, lvalue, bad_bytes[i])) memset(number, bad_bytes[i], size);
}

#define CORRUPT_FLOAT(lvalue) corrupt_float(t, #lvalue, &(lvalue))
#define CORRUPT_INTEGER(lvalue) corrupt_integer(t, #lvalue, &(lvalue), sizeof(lvalue))
#define CORRUPT_POINTER(lvalue) ((lvalue) = is_chosen(t, #lvalue, 0) ? NULL : (lvalue))
#define NOTE_STATUS(call) (t->accepted = (t->status = (call)) == VRC_OK)
#define NOTE_ANSWER(call) (t->accepted = (call) != 0)
#define NOT_WRITTEN ((void *)t)

static bool was_made(trial *t, const void *out, const void *made)
{
    t->wrong_out = out && (made == NOT_WRITTEN || (made != NULL) != (t->status == VRC_OK));
    return made != NOT_WRITTEN;
}

#include "calls.inc"

/* The header says that these are not read. */
static bool may_ignore_nan(const public_function *f, const trial *t)
{
    return strcmp(f->header, "math.h") == 0 || strcmp(t->lvalue, "args.walker_input.velocity.y") == 0 ||
           (strcmp(f->name, "vrc_floor_map_create") == 0 && strstr(t->lvalue, "position")) ||
           (strcmp(f->name, "vrc_walker_configure") == 0 && strstr(t->lvalue, "position")) ||
           (strcmp(f->name, "vrc_walker_attach") == 0 && strstr(t->lvalue, "mat4"));
}

static const char *fault_in_result(const public_function *f, const trial *t, bool lacked_memory)
{
    if (t->wrong_out) return "its object does not agree with its status";
    if (lacked_memory)
        return t->status == VRC_ERROR_OUT_OF_MEMORY ? NULL : "it does not say that memory ran out";
    if (!t->lvalue) return t->status == VRC_OK ? NULL : "it refuses valid arguments";
    if (isnan(t->value) && !may_ignore_nan(f, t) && t->accepted) return "it accepts a NaN";
    return NULL;
}

static counting_allocator counter;
static valid_args objects;

/* Returns whether the trial's fault came about, so false after the last. */
static bool run(const public_function *f, trial t, int *faults)
{
    const uint64_t before = valid_args_hash(&objects);
    const size_t requests = counter.requests;
    counter.fail_at = t.allocation ? requests + t.allocation : 0;
    f->call(&t, objects);
    const bool lacked_memory = t.allocation && counter.requests >= counter.fail_at;
    counter.fail_at = 0;

    const char *fault = fault_in_result(f, &t, lacked_memory);
    if (!f->changes_objects && counter.requests != requests) fault = "it allocates";
    if ((t.status != VRC_OK || !f->changes_objects) && valid_args_hash(&objects) != before)
        fault = "it changes an object";
    if (f->changes_objects) {
        if (!valid_args_step(&objects)) fault = "it leaves an object at a position that is not finite";
        valid_args_destroy(&objects);
        if (counter.live_blocks) fault = "it leaks";
        counting_allocator_init(&counter, 0);
        valid_args_create(&objects, &counter);
    }
    if (fault) {
        print_error("%s, with %s at %g and allocation %d failing: %s\n", f->name,
                    t.lvalue ? t.lvalue : "nothing", t.value, (int)t.allocation, fault);
        ++*faults;
    }
    return t.lvalue || lacked_memory;
}

static void each_argument_is_corrupted_in_turn(void **state)
{
    (void)state;
    int faults = 0;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        for (size_t n = 1; run(&functions[i], (trial){.choice = n}, &faults); n++) continue;
    assert_int_equal(faults, 0);
}

static void each_allocation_fails_in_turn(void **state)
{
    (void)state;
    int faults = 0;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        for (size_t n = 1; run(&functions[i], (trial){.allocation = n}, &faults); n++) continue;
    assert_int_equal(faults, 0);
}

static int set_up(void **state)
{
    (void)state;
    counting_allocator_init(&counter, 0);
    valid_args_create(&objects, &counter);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    valid_args_destroy(&objects);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_argument_is_corrupted_in_turn),
                                       cmocka_unit_test(each_allocation_fails_in_turn)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

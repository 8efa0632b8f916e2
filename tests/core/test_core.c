#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "support/check.h"
#include "support/counting_allocator.h"

typedef struct test_desc {
    uint32_t struct_size, first, second;
} test_desc;

static void older_and_newer_descriptors_are_read(void **state)
{
    (void)state;
    test_desc out;
    vrc_error error;
    const uint32_t older[] = {8, 5, 99}, newer[] = {16, 5, 6, 0}, unsupported[] = {16, 5, 6, 7},
                   unset[] = {0, 5};
    assert_ok(vrc_read_desc(older, &out, sizeof out, "test_desc", &error));
    assert_true(out.first == 5 && out.second == 0);
    assert_ok(vrc_read_desc(newer, &out, sizeof out, "test_desc", &error));
    assert_true(out.first == 5 && out.second == 6);
    assert_int_equal(vrc_read_desc(unsupported, &out, sizeof out, "test_desc", &error),
                     VRC_ERROR_UNSUPPORTED);
    assert_int_equal(vrc_read_desc(unset, &out, sizeof out, "test_desc", &error), VRC_ERROR_INVALID_ARGUMENT);
    assert_contains(error.message, "sizeof(test_desc)");
}

static void messages_hold_no_control_characters(void **state)
{
    (void)state;
    vrc_error error;
    vrc_set_error(&error, VRC_ERROR_FORMAT, "name %s", "a\x1b[2J\n%n");
    vrc_set_error(&error, error.status, "file: %s", error.message);
    assert_string_equal(error.message, "file: name a?[2J?%n");
    assert_string_equal(vrc_status_name(error.status), "broken file");
}

static void a_failed_growth_keeps_the_array(void **state)
{
    (void)state;
    counting_allocator counter;
    counting_allocator_init(&counter, 2);
    size_t capacity = 0;
    int *items = vrc_grow(&counter.allocator, NULL, &capacity, 3, sizeof *items);
    items[2] = 42;
    assert_null(vrc_grow(&counter.allocator, items, &capacity, 100, sizeof *items));
    assert_null(vrc_allocate(&counter.allocator, SIZE_MAX / 2, 4));
    items = vrc_grow(&counter.allocator, items, &capacity, 100, sizeof *items);
    assert_true(capacity >= 100 && items[2] == 42);
    vrc_release(&counter.allocator, items);

    void *lines = vrc_allocate_aligned(&counter.allocator, 3, 64);
    assert_int_equal((uintptr_t)lines % 64, 0);
    vrc_release_aligned(&counter.allocator, lines);
    assert_int_equal(counter.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(older_and_newer_descriptors_are_read),
        cmocka_unit_test(messages_hold_no_control_characters),
        cmocka_unit_test(a_failed_growth_keeps_the_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The bytes of a saved system: what a restore accepts, and what it refuses. */
#include "body_fixture.h"
#include "saved_system.h"
#include "support/counting_allocator.h"

#include <stdio.h>

enum { MAX_STATE = 20000, SAVED_FRAME = 60 };

static uint8_t good[MAX_STATE], before[MAX_STATE], after[MAX_STATE];

static size_t run_and_save(saved_system *s)
{
    for (int frame = 1; frame <= SAVED_FRAME; frame++) saved_system_advance(s, frame);
    const size_t size = vrc_body_system_save(s->system, good, MAX_STATE);
    assert_in_range(size, 1, MAX_STATE);
    return size;
}

static void the_size_is_constant_and_nothing_is_allocated(void **state)
{
    (void)state;
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    saved_system s = saved_system_create(&counter.allocator), other = saved_system_create(&counter.allocator);
    saved_system_advance(&s, 1);
    const size_t size = vrc_body_system_save(s.system, NULL, 0), requests = counter.requests;
    memset(good, 0, sizeof good);
    assert_int_equal(vrc_body_system_save(s.system, good, size - 1), size);
    assert_int_equal(good[0], 0);
    for (int frame = 2; frame < SAVED_FRAME; frame++) {
        saved_system_advance(&s, frame);
        assert_int_equal(vrc_body_system_save(s.system, good, size), size);
        assert_ok(vrc_body_system_restore(other.system, s.scene, good, size));
    }
    assert_int_equal(counter.requests, requests);
    assert_int_equal(vrc_body_system_save(NULL, good, size), 0);
    assert_int_equal(vrc_body_system_restore(NULL, s.scene, good, size), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_body_system_restore(s.system, s.scene, NULL, size), VRC_ERROR_INVALID_ARGUMENT);

    for (int i = 0; i < 8; i++) assert_ok(vrc_body_tie(s.rope, 0, s.crate, 0, 0, 5));
    const size_t tied_size = vrc_body_system_save(s.system, good, MAX_STATE);
    assert_int_equal(vrc_body_system_restore(other.system, s.scene, good, tied_size), VRC_ERROR_LIMIT);
    saved_system_destroy(&s);
    saved_system_destroy(&other);
}

static void damaged_bytes_change_nothing(void **state)
{
    (void)state;
    saved_system s = saved_system_create(NULL);
    const size_t size = run_and_save(&s);
    saved_system_advance(&s, SAVED_FRAME + 2);
    vrc_body_system_save(s.system, before, size);
    for (size_t i = 0; i < size; i += i < 200 ? 1 : 7) {
        assert_int_equal(vrc_body_system_restore(s.system, s.scene, good, i), VRC_ERROR_FORMAT);
        good[i] ^= 0x10;
        assert_int_equal(vrc_body_system_restore(s.system, s.scene, good, size),
                         i / 4 == 1 ? VRC_ERROR_UNSUPPORTED : VRC_ERROR_FORMAT);
        good[i] ^= 0x10;
    }
    assert_int_equal(vrc_body_system_restore(s.system, s.scene, good, size + 1), VRC_ERROR_FORMAT);
    vrc_body_system_save(s.system, after, size);
    assert_memory_equal(before, after, size);
    saved_system_destroy(&s);
}

static void altered_bytes_with_a_fitting_checksum_are_safe(void **state)
{
    (void)state;
    saved_system s = saved_system_create(NULL);
    const size_t size = run_and_save(&s), checked = checked_size(good, size);
    saved_system_destroy(&s);
    rng r = {17};
    int accepted = 0;
    for (int i = 0; i < 1000; i++) {
        memcpy(after, good, size);
        for (int k = 0; k <= i % 4; k++)
            after[random_below(&r, (uint32_t)checked)] ^= (uint8_t)(1 << random_below(&r, 8));
        mend_checksum(after, checked);
        s = saved_system_create(NULL);
        if (vrc_body_system_restore(s.system, s.scene, after, size) == VRC_OK) {
            accepted++;
            saved_system_advance(&s, SAVED_FRAME + 1);
            assert_true(v3_is_finite(center_of(s.crate)) && v3_is_finite(center_of(s.rope)));
        }
        saved_system_destroy(&s);
    }
    assert_in_range(accepted, 500, 990);
}

static vrc_status restore_into(body_fixture *f, const void *bytes, size_t size, const char *second, float x)
{
    fixture_clear(f);
    fixture_add_body(f, CUBE, STILL, STILL);
    if (second) fixture_add_body(f, second, v3(x, 0, 0), STILL);
    return vrc_body_system_restore(f->system, NULL, bytes, size);
}

BODY_TEST(other_bodies_are_refused)
{
    fixture_add_body(f, CUBE, STILL, STILL);
    vrc_body *destroyed = fixture_add_body(f, CUBE, v3(1, 0, 0), STILL);
    fixture_add_body(f, CUBE, v3(2, 0, 0), STILL);
    assert_ok(vrc_body_system_step(f->system, NULL, 1));
    vrc_body_destroy(destroyed);
    const size_t size = vrc_body_system_save(f->system, NULL, 0);
    static uint8_t bytes[2 * MAX_STATE];
    assert_int_equal(vrc_body_system_save(f->system, bytes, sizeof bytes), size);
    assert_int_equal(restore_into(f, bytes, size, NULL, 2), VRC_ERROR_FORMAT);
    assert_int_equal(restore_into(f, bytes, size, "drag 1\n" CUBE, 2), VRC_ERROR_FORMAT);
    assert_int_equal(restore_into(f, bytes, size, "box cube -.25 -.25 -.25 .25 .25 .3\n", 2),
                     VRC_ERROR_FORMAT);
    assert_int_equal(restore_into(f, bytes, size, CUBE, 1), VRC_ERROR_FORMAT);
    assert_near(vrc_body_system_time(f->system), 0, 0);
    assert_ok(restore_into(f, bytes, size, CUBE, 2));
    assert_near(vrc_body_system_time(f->system), 1, 0);
    fixture_add_body(f, CUBE, STILL, STILL);
    assert_int_equal(vrc_body_system_restore(f->system, NULL, bytes, size), VRC_ERROR_FORMAT);
}

static void the_frozen_state_of_version_1_loads(void **state)
{
    (void)state;
    FILE *file = fopen(FROZEN_STATE, "rb");
    assert_non_null(file);
    const size_t size = fread(good, 1, sizeof good, file);
    fclose(file);
    saved_system s = saved_system_create(NULL);
    assert_ok(vrc_body_system_restore(s.system, s.scene, good, size));
    assert_near(vrc_body_system_time(s.system), 1, 0);
    assert_vec3_near(center_of(s.crate), 0.25, 0.5, 0, 0.02);
    assert_true(vrc_body_is_asleep(s.pebble) && !vrc_body_is_asleep(s.rope));
    assert_int_equal(vrc_body_system_save(s.system, after, size), size);
    assert_memory_equal(after, good, size);
    saved_system_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_size_is_constant_and_nothing_is_allocated),
                                       cmocka_unit_test(damaged_bytes_change_nothing),
                                       cmocka_unit_test(altered_bytes_with_a_fitting_checksum_are_safe),
                                       WITH_FIXTURE(other_bodies_are_refused),
                                       cmocka_unit_test(the_frozen_state_of_version_1_loads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

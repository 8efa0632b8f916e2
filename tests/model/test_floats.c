/* Both readers of decimal numbers, against strtof. */
#include "core/decimal.h"
#include "support/check.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_reads_as_strtof(const char *text)
{
    char *expected_end;
    const float expected = strtof(text, &expected_end);
    float value = 0;
    const char *end = vrc_parse_float(text, text + strlen(text), &value);
    if (end != expected_end || value != expected || !signbit(value) != !signbit(expected))
        fail_msg("%s gave %.9g", text, value);
    if (decimal_read_plain_float(text, &value) == expected_end &&
        (value != expected || !signbit(value) != !signbit(expected)))
        fail_msg("%s gave %.9g as a plain number", text, value);
}

static void assert_prints_and_reads(double value, int digits, bool has_exponent)
{
    char text[256];
    snprintf(text, sizeof text, has_exponent ? "%.*e" : "%.*f", digits, value);
    assert_reads_as_strtof(text);
}

static void ordinary_numbers_match_strtof(void **state)
{
    (void)state;
    rng r = {1};
    for (int i = 0; i < 40000; i++) {
        const double fraction = random_bits(&r) / 2147483648.0 - 1;
        const double value = ldexp(fraction, (int)random_below(&r, 40) - 15);
        assert_prints_and_reads(value, i % 21, i % 4 == 0);
    }
}

/* Rounding to a double first goes wrong near the middle between two floats. */
static void numbers_near_a_tie_match_strtof(void **state)
{
    (void)state;
    rng r = {2};
    for (int i = 0; i < 30000; i++) {
        const bool has_exponent = i % 3 == 0;
        const double middle = 0x800000 + random_below(&r, 0x800000) + 0.5;
        const int exponent = has_exponent ? (int)random_below(&r, 253) - 149 : (int)random_below(&r, 50) - 35;
        assert_prints_and_reads(ldexp(middle, exponent), i % 50 ? 8 + i % 13 : 130, has_exponent);
    }
}

static void edge_cases_match_strtof(void **state)
{
    (void)state;
    static const char *const texts[] = {"0",
                                        "-0.0",
                                        "+1",
                                        ".5",
                                        "-5.",
                                        "1e",
                                        "1e+",
                                        "1.e2;",
                                        "1E-2x",
                                        "1.2.3",
                                        "16777217",
                                        "1e-45",
                                        "7e-46",
                                        "1e-38",
                                        "3.4028235e38",
                                        "3.4028236e38",
                                        "1e999999999999999999999",
                                        "1e-999999999999999999999",
                                        "0e99999",
                                        "0.000000000000000000000000000001",
                                        "18446744073709551617",
                                        "000000000000000000000001"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_reads_as_strtof(texts[i]);
}

static void other_text_is_no_number(void **state)
{
    (void)state;
    static const char *const texts[] = {"", "-", ".", "-.e1", " 1", "--1", "nan", "inf"};
    float value;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_null(vrc_parse_float(texts[i], texts[i] + strlen(texts[i]), &value));
        assert_null(decimal_read_plain_float(texts[i], &value));
    }
    const char *longer = "1.259";
    assert_ptr_equal(vrc_parse_float(longer, longer + 4, &value), longer + 4);
    assert_near(value, 1.25, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_numbers_match_strtof),
        cmocka_unit_test(numbers_near_a_tie_match_strtof),
        cmocka_unit_test(edge_cases_match_strtof),
        cmocka_unit_test(other_text_is_no_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

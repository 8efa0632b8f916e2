/* The skeleton file format. */
#include "body_fixture.h"
#include "motion/skeleton/skeleton_internal.h"

static vrc_skeleton *load(const char *text)
{
    vrc_skeleton *skeleton;
    vrc_error error;
    if (vrc_skeleton_load_memory(text, strlen(text), NULL, &skeleton, &error)) fail_msg("%s", error.message);
    return skeleton;
}

static void every_statement_is_read(void **state)
{
    (void)state;
    vrc_skeleton *f;
    assert_ok(vrc_skeleton_load(SKELETONS "/../../../tests/body/every_statement.skeleton", NULL, &f, NULL));
    assert_int_equal(vrc_skeleton_count(f, VRC_ITEM_PARTICLE), 5 + 8 + 3);
    assert_int_equal(vrc_skeleton_count(f, VRC_ITEM_BONE), 1 + 4);
    assert_int_equal(vrc_skeleton_find(f, VRC_ITEM_PARTICLE, "A Weight"), 1);
    assert_int_equal(vrc_skeleton_find(f, VRC_ITEM_PARTICLE, "crate.7"), 12);
    assert_int_equal(vrc_skeleton_find(f, VRC_ITEM_PARTICLE, "arm"), VRC_NOT_FOUND);
    assert_string_equal(vrc_skeleton_name(f, VRC_ITEM_BONE, 0), "arm");
    assert_string_equal(vrc_skeleton_name(f, VRC_ITEM_BONE, 1), "");
    assert_string_equal(vrc_skeleton_name(f, VRC_ITEM_BOX, 0), "crate");

    assert_vec3_near(d3_round(f->constants.gravity), 0, -5, 1, 0);
    assert_true(f->constants.drag == 0.25 && f->constants.friction == 0.4f && f->constants.max_passes == 20);
    assert_true(f->particles[0].pinned && !f->particles[1].pinned);
    assert_true(f->particles[1].mass == 2.5 && f->particles[1].radius == 0.1f && f->particles[5].mass == 2);
    assert_vec3_near(d3_round(f->particles[12].position), 2.96, 0.96, 0.46, 1e-6);
    assert_true(vrc_skeleton_link_between(f, 0, 4)->shortest == 0 &&
                vrc_skeleton_link_between(f, 0, 4)->longest == 3);
    assert_true(isinf(vrc_skeleton_link_between(f, 2, 4)->longest));
    assert_near(vrc_skeleton_link_between(f, 0, 12)->shortest, 3.6, 1e-6);
    assert_near(f->hinges[0].half_cos, 0.64278761, 1e-6);
    vrc_skeleton_destroy(f);
}

static void the_descriptor_gives_the_constants_that_the_file_does_not(void **state)
{
    (void)state;
    const char *text = "skeleton 1\ndrag 2\nparticle a 0 0 0";
    const vrc_skeleton_desc desc = {.struct_size = sizeof desc, .drag = 1, .friction = 0.25f};
    vrc_skeleton *f;
    assert_ok(vrc_skeleton_load_memory(text, strlen(text), &desc, &f, NULL));
    assert_true(f->constants.drag == 2 && f->constants.friction == 0.25);
    vrc_skeleton_destroy(f);
}

static void typed_text_reads_like_clean_text(void **state)
{
    (void)state;
    const char *texts[] = {
        "\xef\xbb\xbfskeleton 1\r\nparticle a 1 2 3 mass 4\r\nparticle b 0 0 0\r\nbone a b",
        ("My figure\n\n# by me\nSKELETON 1\n\tParticle A\t1.0 +2 3e0 MASS 4 // heavy\n\n"
         "particle \"b\" 0 0 0\nBONE a B\n"),
        "skeleton 1\rparticle a 1, 2, 3\r  mass 4\rparticle b 0 0 0\rbone a b\r"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        vrc_skeleton *f = load(texts[i]);
        assert_vec3_near(d3_round(f->particles[0].position), 1, 2, 3, 0);
        assert_true(f->particles[0].mass == 4 && f->count.particles == 2 && f->count.bones == 1);
        vrc_skeleton_destroy(f);
    }
}

static void a_mistake_names_its_line_and_cause(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"bone a nobody", "no particle named \"nobody\""},
        {"bone a a", "given twice"},
        {"bone a", "a particle's name"},
        {"particle A 0 0 0", "is taken"},
        {"particle c 0 0 0 mass 0", "above zero"},
        {"particle c 0 0 0 mas 1", "\"mas\" does not belong"},
        {"particle c 0 0 0 7", "\"7\" does not belong"},
        {"particle c 0 0 nan", "nan"},
        {"particle c 0 0 1e10", "within 1e9"},
        {"particle c 0,5 1 2", "0,5"},
        {"muscle a b", "\"muscle\" is not a statement"},
        {"link a b min 2 max 1", "no less"},
        {"rope a b segments 70000", "at most 65536"},
        {"rope a b segments 0", "above zero"},
        {"box c 0 0 0 1 0 1", "each side"},
        {"friction -1", "friction must"},
        {"particle cccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc 0 0 0", "longer than 63"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256] = "skeleton 1\nparticle a 0 0 0\nparticle b 1 0 0\n";
        strncat(text, cases[i][0], 100);
        vrc_skeleton *skeleton;
        vrc_error error;
        assert_int_not_equal(vrc_skeleton_load_memory(text, strlen(text), NULL, &skeleton, &error), VRC_OK);
        assert_null(skeleton);
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(error.line, 4);
    }
}

static void a_file_that_is_no_skeleton_is_refused(void **state)
{
    (void)state;
    vrc_skeleton *skeleton;
    vrc_error error;
    assert_int_equal(vrc_skeleton_load_memory("skeleton 2", 10, NULL, &skeleton, NULL),
                     VRC_ERROR_UNSUPPORTED);
    assert_int_equal(vrc_skeleton_load_memory("skeleton 1", 10, NULL, &skeleton, NULL), VRC_ERROR_FORMAT);
    assert_int_equal(vrc_skeleton_load_memory("", 0, NULL, &skeleton, NULL), VRC_ERROR_FORMAT);
    assert_int_equal(vrc_skeleton_load(SKELETONS "/human.py", NULL, &skeleton, &error), VRC_ERROR_FORMAT);
    assert_contains(error.message, "human.py");
    assert_int_equal(vrc_skeleton_load(SKELETONS "/none.skeleton", NULL, &skeleton, NULL), VRC_ERROR_IO);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_statement_is_read),
        cmocka_unit_test(the_descriptor_gives_the_constants_that_the_file_does_not),
        cmocka_unit_test(typed_text_reads_like_clean_text),
        cmocka_unit_test(a_mistake_names_its_line_and_cause),
        cmocka_unit_test(a_file_that_is_no_skeleton_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

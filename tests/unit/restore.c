/* A stored run keeps its meaning when its source would now be read as something else. Each test
 * stands in for a later reader by changing the source. */
#include "../support/check.h"

#include "puzzle/catalogue/catalogue.h"
#include "puzzle/catalogue/restore.h"
#include "puzzle/formats/formats.h"

static void check_restored(const char *source, const char *later_reading, bool with_model) {
    pyr_problem *original = open_problem((pyr_rules){.puzzle = "mine", .source = source});
    pyr_problem *restored = NULL;
    pyr_description description;
    pyr_text model = {0};
    OK(pyr_description_init(&description, original, &error));
    pyr_model_write(&model, &original->puzzle);
    pyr_stored_problem stored = {.rules = description.rules,
                                 .definition = description.definition,
                                 .model = with_model ? pyr_text_string(&model) : NULL};
    stored.rules.source = later_reading;
    OK(pyr_problem_restore(&restored, &stored, NULL, &error));
    assert_int_equal(restored->stickers, original->stickers);
    assert_int_equal(restored->move_count, original->move_count);
    assert_true(
        pyr_equal(restored->action.colouring, original->action.colouring, original->stickers));
    for (size_t move = 0; move < original->move_count; move++)
        assert_true(pyr_equal(restored->moves[move].toward, original->moves[move].toward,
                              original->stickers));
    assert_int_equal(restored->puzzle.facets != NULL, original->puzzle.facets != NULL);
    pyr_text_clear(&model);
    pyr_description_clear(&description);
    pyr_problem_close(restored);
    pyr_problem_close(original);
}

TEST(a_model_needs_no_source) {
    static const char *const puzzles[] = {"2x2x2", "skewb", "pancake:5", "quadrants"};
    static const char *const formats[] = {"tws", "kpuzzle", "gap", "plain"};
    for (size_t i = 0; i < PYR_COUNT(puzzles) * PYR_COUNT(formats); i++) {
        pyr_problem *problem = open_problem((pyr_rules){.puzzle = puzzles[i / PYR_COUNT(formats)]});
        pyr_text source = {0};
        pyr_text warnings = {0};
        OK(pyr_format_write(&source, &warnings, formats[i % PYR_COUNT(formats)], problem, &error));
        check_restored(pyr_text_string(&source), "not a puzzle at all", true);
        pyr_text_clear(&source);
        pyr_text_clear(&warnings);
        pyr_problem_close(problem);
    }
}

TEST(format_1_falls_back_on_its_definition) {
    static const char source[] = "a := (1,2,3); b := (3,4,5); Print((1,2) in Group(a, b));";
    check_restored(source, source, false);
    check_restored(source, "a := (1,2,3); b := (3,4,5);", false);
    check_restored(source, "a := (1,2,3); b := (3,4,9);", false);
    check_restored(source, "not a puzzle at all", false);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_model_needs_no_source),
                                       cmocka_unit_test(format_1_falls_back_on_its_definition)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

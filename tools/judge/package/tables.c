#include "judge/package/tables.h"

#include <inttypes.h>

static void write_tests(pyr_text *text, const suite *tests) {
    const bool grouped = tests->subtasks.count > 0;
    pyr_text_printf(text, "test\tdepth\tshortest_solutions\twhy%s\n", grouped ? "\tsubtask" : "");
    for (size_t i = 0; i < tests->tests.count; i++) {
        const test *one = test_at(tests, i);
        pyr_text_printf(text, "%s\t%zu\t%" PRIu64 "\t%s", one->name, depth_of(&one->made),
                        one->made.solutions, one->why);
        if (grouped)
            pyr_text_printf(text, "\t%zu", one->subtask);
        pyr_text_put(text, "\n");
    }
}

static void write_subtasks(pyr_text *text, const suite *tests) {
    pyr_text_put(text, "subtask\tmax_moves\tpoints\ttests\n");
    for (size_t number = 1; number <= tests->subtasks.count; number++) {
        const subtask *one = &tests->subtasks.numbered[number];
        pyr_text_printf(text, "%zu\t%d\t%d\t%zu\n", number, one->max_moves, one->points,
                        tests_in_subtask(tests, number));
    }
}

static void write_defeats(pyr_text *text, const suite *tests) {
    pyr_text_put(text, "solution\tverdict\tfault\tdefeated_by\n");
    for (int number = 1; number < SOLUTIONS; number++) {
        const solution *one = solution_at(number);
        const char *separator = "";
        if (tests->harmless[number])
            continue;
        pyr_text_printf(text, "%s\t%s\t%s\t", one->name, one->verdict, one->what);
        for (size_t i = 0; i < tests->tests.count; i++) {
            if (test_at(tests, i)->defeats[number]) {
                pyr_text_printf(text, "%s%s", separator, test_at(tests, i)->name);
                separator = " ";
            }
        }
        pyr_text_put(text, "\n");
    }
}

static void write_families(pyr_text *text, const suite *tests) {
    pyr_text_put(text, "family\tmembers\tdefeated\tfault\n");
    for (size_t i = 0; i < FAMILIES; i++)
        pyr_text_printf(text, "%s\t%zu\t%zu\t%s\n", family_at(i)->name, tests->shares[i].members,
                        tests->shares[i].defeated, family_at(i)->what);
}

static void write_limits(pyr_text *text, const suite *tests, const judge_context *judge) {
    pyr_text_printf(text, "moves %d\nseconds %" PRIu64 "\nmegabytes %" PRIu64 "\n",
                    judge->rules.max_moves, tests->allowed.seconds, tests->allowed.megabytes);
    if (judge->repaint_fixed)
        pyr_text_printf(text, "repaint %s\n", lines_of(&test_at(tests, 0)->made.given).repaint);
}

pyr_status add_tables(package *self, pyr_error *error) {
    cli_folder *folder = self->folder;
    write_tests(&folder->text, self->tests);
    PYR_TRY(cli_folder_add(folder, error, "tests.tsv"));
    if (self->tests->subtasks.count > 0) {
        write_subtasks(&folder->text, self->tests);
        PYR_TRY(cli_folder_add(folder, error, "subtasks.tsv"));
    }
    write_defeats(&folder->text, self->tests);
    PYR_TRY(cli_folder_add(folder, error, "defeats.tsv"));
    write_families(&folder->text, self->tests);
    PYR_TRY(cli_folder_add(folder, error, "families.tsv"));
    write_limits(&folder->text, self->tests, self->judge);
    return cli_folder_add(folder, error, LIMITS_FILE);
}

/* Filling a folder with a suite, alone or as a judge's package. */
#include "judge/package/package.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- Tables ----
 *
 * The tables that say what a suite holds, and what it defeats. */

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

static pyr_status add_tables(package *self, pyr_error *error) {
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

/* ---- Solutions ---- */

enum {
    EASY_FOR_SLOW_SOLUTIONS = 6 /* they pass a subtask of so many moves with time to spare */
};

/* Takes the folder's text as the source. */
static pyr_status add_solution(package *self, const char *verdict, const char *name,
                               const char *ending, const char *language, pyr_error *error) {
    packaged_solution one = {.verdict = verdict, .language = language};
    (void)snprintf(one.path, sizeof one.path, "%s/%s/%s%s", self->format->solutions, verdict, name,
                   ending);
    PYR_TRY(pyr_list_append(&self->solutions, &one, 1, error));
    return cli_folder_add(self->folder, error, "%s", one.path);
}

/* NULL if these tests do not defeat the solution, or if its score would depend on the machine. */
static const char *expected_verdict(const package *self, int number) {
    const suite *tests = self->tests;
    const char *verdict = solution_at(number)->verdict;
    if (number == REFERENCE)
        return verdict;
    if (!suite_defeats(tests, number))
        return NULL;
    if (!is_scored(self) || !self->format->accepts_partly)
        return verdict;
    for (size_t group = 1; group <= tests->subtasks.count; group++) {
        if (subtask_defeats(tests, group, number))
            continue;
        if (number >= PLAIN_BREADTH &&
            tests->subtasks.numbered[group].max_moves > EASY_FOR_SLOW_SOLUTIONS)
            return NULL;
        verdict = "partially_accepted";
    }
    return verdict;
}

static pyr_status add_shipped_solutions(package *self, pyr_error *error) {
    const contest *rules = &self->judge->rules;
    for (int number = REFERENCE; number < SOLUTIONS; number++) {
        const char *verdict = expected_verdict(self, number);
        if (verdict == NULL)
            continue;
        write_solution(&self->folder->text, rules, number);
        PYR_TRY(add_solution(self, verdict, solution_at(number)->name, ".c", "c.gcc", error));
    }
    write_python_solution(&self->folder->text, rules);
    return add_solution(self, "accepted", solution_at(REFERENCE)->name, ".py", "python.3", error);
}

static pyr_status add_setters_solutions(package *self, pyr_error *error) {
    const pyr_list *added = &self->tests->added.solutions;
    const bool accepts_partly = is_scored(self) && self->format->accepts_partly;
    for (size_t i = 0; i < added->count; i++) {
        const added_solution *one = pyr_list_at(added, i);
        const char *verdict = one->verdict;
        if (strcmp(verdict, "partially_accepted") == 0 && !accepts_partly)
            verdict = "rejected";
        pyr_text_add(&self->folder->text, pyr_text_string(&one->source), one->source.bytes.count);
        PYR_TRY(add_solution(self, verdict, one->name, "", one->language, error));
    }
    return PYR_OK;
}

/* ---- The whole ---- */

static pyr_status add_everything(package *self, pyr_error *error) {
    const layout *format = self->format;
    if (format->checker != NULL) {
        cli_folder *folder = self->folder;
        PYR_TRY(add_statement(self, error));
        write_checker(&folder->text, &self->judge->rules, format->judge);
        PYR_TRY(cli_folder_add(folder, error, "%s", format->checker));
        write_validator(&folder->text, self->judge, &self->tests->subtasks, format->judge);
        PYR_TRY(cli_folder_add(folder, error, "%s", format->validator));
        PYR_TRY(add_shipped_solutions(self, error));
    }
    PYR_TRY(add_setters_solutions(self, error));
    for (size_t i = 0; i < self->tests->tests.count; i++)
        PYR_TRY(format->add_test(self, i, error));
    PYR_TRY(add_tables(self, error));
    return format->finish != NULL ? format->finish(self, error) : PYR_OK;
}

pyr_status add_package(cli_folder *folder, const layout *format, const suite *tests,
                       const judge_context *judge, pyr_error *error) {
    package self = {.folder = folder,
                    .format = format,
                    .tests = tests,
                    .judge = judge,
                    .solutions = pyr_list_of(sizeof(packaged_solution))};
    const pyr_status status = add_everything(&self, error);
    pyr_list_clear(&self.solutions);
    return status;
}

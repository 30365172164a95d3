#include "judge/package/package.h"

#include <stdio.h>

#include "judge/package/layouts.h"
#include "judge/package/sources.h"
#include "judge/package/statement.h"
#include "judge/package/tables.h"

enum {
    EASY_FOR_SLOW_SOLUTIONS = 6 /* they pass a subtask of so many moves with time to spare */
};

/* ---- Tests ---- */

void write_test_input(const package *self, size_t index) {
    write_input(&self->folder->text, &test_at(self->tests, index)->made.given);
}

void write_test_answer(const package *self, size_t index) {
    pyr_text_printf(&self->folder->text, "%s\n", test_at(self->tests, index)->made.answer.text);
}

pyr_status add_test_files(package *self, size_t index, const char *stem, pyr_error *error) {
    write_test_input(self, index);
    PYR_TRY(cli_folder_add(self->folder, error, "%s.in", stem));
    write_test_answer(self, index);
    return cli_folder_add(self->folder, error, "%s.ans", stem);
}

pyr_status add_described_test(package *self, size_t index, const char *stem, pyr_error *error) {
    PYR_TRY(add_test_files(self, index, stem, error));
    pyr_text_printf(&self->folder->text, "%s\n", test_at(self->tests, index)->why);
    return cli_folder_add(self->folder, error, "%s.desc", stem);
}

static pyr_status add_bare_test(package *self, size_t index, pyr_error *error) {
    return add_described_test(self, index, test_at(self->tests, index)->name, error);
}

static pyr_status add_numbered_test(package *self, size_t index, pyr_error *error) {
    const char *name = test_at(self->tests, index)->name;
    char stem[32];
    (void)snprintf(stem, sizeof stem, "tests/%.*s", (int)strcspn(name, "-"), name);
    return add_test_files(self, index, stem, error);
}

const layout BARE_SUITE = {.add_test = add_bare_test, .solutions = "submissions"};

static const layout PLAIN = {.name = "plain",
                             .add_test = add_numbered_test,
                             .judge = AS_TESTLIB,
                             .checker = "checker.c",
                             .validator = "validator.c",
                             .solutions = "submissions",
                             .tex = "statement/problem.en.tex",
                             .pdf = "statement/problem.pdf",
                             .page = "statement/problem.html"};

pyr_status layout_named(const layout **format, const char *name, pyr_error *error) {
    static const layout *const all[] = {&KATTIS_LEGACY, &KATTIS_2025, &DOMJUDGE, &CMS,
                                        &POLYGON,       &PLAIN,       NULL};
    for (size_t i = 0; name != NULL && all[i] != NULL; i++) {
        *format = all[i];
        if (strcmp(name, all[i]->name) == 0)
            return PYR_OK;
    }
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "give --format kattis, kattis-2025, domjudge, cms, polygon or plain");
}

/* ---- Solutions ---- */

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

static pyr_status add_problem(package *self, pyr_error *error) {
    const layout *format = self->format;
    cli_folder *folder = self->folder;
    PYR_TRY(add_statement(self, error));
    PYR_TRY(add_editorial(self, error));
    write_checker(&folder->text, &self->judge->rules, format->judge);
    PYR_TRY(cli_folder_add(folder, error, "%s", format->checker));
    write_validator(&folder->text, self->judge, &self->tests->subtasks, format->judge);
    PYR_TRY(cli_folder_add(folder, error, "%s", format->validator));
    return add_shipped_solutions(self, error);
}

static pyr_status add_everything(package *self, pyr_error *error) {
    const layout *format = self->format;
    if (format->checker != NULL)
        PYR_TRY(add_problem(self, error));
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

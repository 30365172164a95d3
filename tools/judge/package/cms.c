/* The "Italian" format of CMS, which its importer reads from task.yaml. */
#include <inttypes.h>

#include "judge/package/build.h"
#include "judge/package/layouts.h"
#include "judge/package/typeset.h"

static pyr_status add_cms_test(package *self, size_t index, pyr_error *error) {
    write_test_input(self, index);
    PYR_TRY(cli_folder_add(self->folder, error, "input/input%zu.txt", index));
    write_test_answer(self, index);
    return cli_folder_add(self->folder, error, "output/output%zu.txt", index);
}

/* With no subtasks, all the tests are one group. Otherwise the sample is a group with no points. */
void write_group_scores(pyr_text *text, const suite *tests) {
    const subtask_list *subtasks = &tests->subtasks;
    pyr_text_printf(text, "[[%d, %zu]", subtasks->count == 0 ? 100 : 0, tests_in_subtask(tests, 0));
    for (size_t number = 1; number <= subtasks->count; number++)
        pyr_text_printf(text, ", [%d, %zu]", subtasks->numbered[number].points,
                        tests_in_subtask(tests, number));
    pyr_text_put(text, "]");
}

/* CMS runs the checker as it finds it, and with none it would compare the outputs byte by byte. */
static pyr_status add_compiled_checker(package *self, pyr_error *error) {
    const build_request request = {.program = "cc",
                                   .command =
                                       "cc -O2 -static -o built \"$1\" || cc -O2 -o built \"$1\"",
                                   .source = self->format->checker,
                                   .product = "check/checker",
                                   .executable = true,
                                   .needed = true};
    return add_built_file(self, &request, error);
}

static pyr_status finish_cms(package *self, pyr_error *error) {
    const suite *tests = self->tests;
    pyr_text *text = &self->folder->text;
    pyr_text_printf(text,
                    "name: " PROBLEM_ID "\ntitle: " PROBLEM_TITLE "\nprimary_language: en\n"
                    "time_limit: %" PRIu64 "\nmemory_limit: %" PRIu64 "\n"
                    "infile: \"\"\noutfile: \"\"\nn_input: %zu\npublic_testcases: all\n"
                    "token_mode: disabled\nscore_mode: max_subtask\n"
                    "score_type: GroupMin\nscore_type_parameters: ",
                    tests->allowed.seconds, tests->allowed.megabytes, tests->tests.count);
    write_group_scores(text, tests);
    pyr_text_put(text, "\n");
    PYR_TRY(cli_folder_add(self->folder, error, "task.yaml"));
    return add_compiled_checker(self, error);
}

const layout CMS = {
    .name = "cms",
    .add_test = add_cms_test,
    .finish = finish_cms,
    .judge = AS_CMS,
    .checker = "check/checker.c",
    .validator = "gen/validator.c",
    .solutions = "sol",
    .tex = "statement/statement.tex",
    .pdf = "statement/statement.pdf",
    .page = "statement/statement.html",
    .advice = "CMS runs check/checker as it is. If its machine differs from this one, compile "
              "check/checker.c there.",
    .needs_pdf = true};

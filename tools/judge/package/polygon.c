/* The layout in which Polygon exports a problem, and which other judges' importers read. They
 * compile the checker as C++, with a macro that names their own dialect. */
#include <inttypes.h>

#include "judge/package/layouts.h"
#include "judge/package/typeset.h"

static pyr_status add_polygon_test(package *self, size_t index, pyr_error *error) {
    write_test_input(self, index);
    PYR_TRY(cli_folder_add(self->folder, error, "tests/%02zu", index + 1));
    write_test_answer(self, index);
    return cli_folder_add(self->folder, error, "tests/%02zu.a", index + 1);
}

static void write_statements(pyr_text *text, const package *self) {
    const layout *format = self->format;
    const char *const paths[] = {format->tex, format->page, format->pdf};
    const char *const types[] = {"application/x-tex", "text/html", "application/pdf"};
    pyr_text_put(text, "  <statements>\n");
    for (size_t i = 0; i < PYR_COUNT(paths); i++)
        if (cli_folder_has(self->folder, paths[i]))
            pyr_text_printf(text, "    <statement language=\"english\" path=\"%s\" type=\"%s\"/>\n",
                            paths[i], types[i]);
    pyr_text_put(text, "  </statements>\n");
}

/* A group's points are the sum of its tests', so its last test has them all. */
static void write_test(pyr_text *text, const suite *tests, size_t index) {
    const test *one = test_at(tests, index);
    const bool ends_group =
        index + 1 == tests->tests.count || test_at(tests, index + 1)->subtask != one->subtask;
    pyr_text_printf(text, "        <test method=\"manual\"%s",
                    one->sample ? " sample=\"true\"" : "");
    if (tests->subtasks.count > 0)
        pyr_text_printf(text, " group=\"%zu\" points=\"%d\"", one->subtask,
                        ends_group ? tests->subtasks.numbered[one->subtask].points : 0);
    pyr_text_put(text, " description=\"");
    pyr_text_markup(text, one->why, false);
    pyr_text_put(text, "\"/>\n");
}

static void write_groups(pyr_text *text, const subtask_list *subtasks) {
    pyr_text_put(text, "      <groups>\n");
    for (size_t number = 0; number <= subtasks->count; number++)
        pyr_text_printf(
            text,
            "        <group name=\"%zu\" points=\"%d\" points-policy=\"complete-group\" "
            "feedback-policy=\"icpc\"/>\n",
            number, subtasks->numbered[number].points);
    pyr_text_put(text, "      </groups>\n");
}

static void write_judging(pyr_text *text, const suite *tests) {
    pyr_text_printf(text,
                    "  <judging input-file=\"\" output-file=\"\">\n"
                    "    <testset name=\"tests\">\n"
                    "      <time-limit>%" PRIu64 "</time-limit>\n"
                    "      <memory-limit>%" PRIu64 "</memory-limit>\n"
                    "      <test-count>%zu</test-count>\n"
                    "      <input-path-pattern>tests/%%02d</input-path-pattern>\n"
                    "      <answer-path-pattern>tests/%%02d.a</answer-path-pattern>\n"
                    "      <tests>\n",
                    1000 * tests->allowed.seconds, PYR_MIB * tests->allowed.megabytes,
                    tests->tests.count);
    for (size_t i = 0; i < tests->tests.count; i++)
        write_test(text, tests, i);
    pyr_text_put(text, "      </tests>\n");
    if (tests->subtasks.count > 0)
        write_groups(text, &tests->subtasks);
    pyr_text_put(text, "    </testset>\n  </judging>\n");
}

static const char *tag_of(const char *verdict) {
    if (strcmp(verdict, "accepted") == 0)
        return "accepted";
    if (strcmp(verdict, "wrong_answer") == 0)
        return "wrong-answer";
    return strcmp(verdict, "time_limit_exceeded") == 0 ? "time-limit-exceeded" : "rejected";
}

static void write_assets(pyr_text *text, const package *self) {
    pyr_text_printf(
        text,
        "  <assets>\n"
        "    <checker type=\"testlib\"><source path=\"%s\" type=\"cpp.g++17\"/></checker>\n"
        "    <validators>\n"
        "      <validator><source path=\"%s\" type=\"cpp.g++17\"/></validator>\n"
        "    </validators>\n"
        "    <solutions>\n",
        self->format->checker, self->format->validator);
    for (size_t i = 0; i < self->solutions.count; i++) {
        const packaged_solution *one = pyr_list_at(&self->solutions, i);
        pyr_text_printf(text,
                        "      <solution tag=\"%s\"><source path=\"%s\" type=\"%s\"/></solution>\n",
                        i == 0 ? "main" : tag_of(one->verdict), one->path, one->language);
    }
    pyr_text_put(text, "    </solutions>\n  </assets>\n");
}

/* CMS's importer ignores the groups of problem.xml, and would give points for each test. */
static pyr_status add_cms_scoring(package *self, pyr_error *error) {
    pyr_text *text = &self->folder->text;
    pyr_text_put(text, "# Read by the Polygon importer of CMS.\n"
                       "datasets = {\"tests\": {\"score_type\": \"GroupMin\", "
                       "\"score_type_parameters\": ");
    write_group_scores(text, self->tests);
    pyr_text_put(text, "}}\n");
    return cli_folder_add(self->folder, error, "files/cms_conf.py");
}

static pyr_status finish_polygon(package *self, pyr_error *error) {
    pyr_text *text = &self->folder->text;
    pyr_text_put(text,
                 "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"no\"?>\n"
                 "<problem revision=\"1\" short-name=\"" PROBLEM_ID "\">\n"
                 "  <names><name language=\"english\" value=\"" PROBLEM_TITLE "\"/></names>\n");
    write_statements(text, self);
    write_judging(text, self->tests);
    write_assets(text, self);
    pyr_text_put(text, "</problem>\n");
    PYR_TRY(cli_folder_add(self->folder, error, "problem.xml"));
    return add_cms_scoring(self, error);
}

const layout POLYGON = {
    .name = "polygon",
    .add_test = add_polygon_test,
    .finish = finish_polygon,
    .judge = AS_TESTLIB,
    .checker = "files/check.cpp",
    .validator = "files/validator.cpp",
    .solutions = "solutions",
    .tex = "statements/english/problem.tex",
    .pdf = "statements/.pdf/english/problem.pdf",
    .page = "statements/.html/english/problem.html",
    .advice = "This is what Polygon exports, for judges that import it. To Polygon itself, upload "
              "the tests and programs by hand.",
    .zipped_at_root = true};

/* The layouts of the judges. */
#include "judge/package/package.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

/* ---- The files of a test ---- */

/* Each of these makes the folder's text a file of a test. */
static void write_test_input(const package *self, size_t index) {
    write_input(&self->folder->text, &test_at(self->tests, index)->made.given);
}

static void write_test_answer(const package *self, size_t index) {
    pyr_text_printf(&self->folder->text, "%s\n", test_at(self->tests, index)->made.answer.text);
}

/* Adds STEM.in and STEM.ans. */
static pyr_status add_test_files(package *self, size_t index, const char *stem, pyr_error *error) {
    write_test_input(self, index);
    PYR_TRY(cli_folder_add(self->folder, error, "%s.in", stem));
    write_test_answer(self, index);
    return cli_folder_add(self->folder, error, "%s.ans", stem);
}

/* Adds those, and STEM.desc. */
static pyr_status add_described_test(package *self, size_t index, const char *stem,
                                     pyr_error *error) {
    PYR_TRY(add_test_files(self, index, stem, error));
    pyr_text_printf(&self->folder->text, "%s\n", test_at(self->tests, index)->why);
    return cli_folder_add(self->folder, error, "%s.desc", stem);
}

/* ---- CMS ----
 *
 * The "Italian" format of CMS, which its importer reads from task.yaml. */

static pyr_status add_cms_test(package *self, size_t index, pyr_error *error) {
    write_test_input(self, index);
    PYR_TRY(cli_folder_add(self->folder, error, "input/input%zu.txt", index));
    write_test_answer(self, index);
    return cli_folder_add(self->folder, error, "output/output%zu.txt", index);
}

/* The points and the number of tests of each group, as CMS's GroupMin takes them. With no subtasks,
 * all the tests are one group. Otherwise the sample is a group with no points. */
static void write_group_scores(pyr_text *text, const suite *tests) {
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

static const layout CMS = {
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

/* ---- Kattis ----
 *
 * Kattis's two formats, and DOMjudge's, which is the older of them with a file of its own. */

static cli_path folder_of_subtask(size_t number) {
    cli_path folder;
    (void)snprintf(folder.text, sizeof folder.text, "data/secret/subtask%02zu", number);
    return folder;
}

static cli_path stem_of(const package *self, size_t index, bool grouped) {
    const test *one = test_at(self->tests, index);
    if (one->sample)
        return cli_join("data/sample", one->name);
    if (grouped)
        return cli_join(folder_of_subtask(one->subtask).text, one->name);
    return cli_join("data/secret", one->name);
}

static pyr_status add_legacy_test(package *self, size_t index, pyr_error *error) {
    return add_described_test(self, index, stem_of(self, index, is_scored(self)).text, error);
}

/* The statement shows a sample wrapped, and contestants download it as it is. */
static pyr_status add_shown_sample(package *self, size_t index, const char *stem,
                                   pyr_error *error) {
    const lines input = lines_of(&test_at(self->tests, index)->made.given);
    pyr_text *text = &self->folder->text;
    pyr_text_printf(text, "%s\n", input.state);
    write_wrapped(text, input.repaint, strlen(input.repaint));
    pyr_text_put(text, "\n");
    PYR_TRY(cli_folder_add(self->folder, error, "%s.in.statement", stem));
    write_test_input(self, index);
    return cli_folder_add(self->folder, error, "%s.in.download", stem);
}

/* In double quotes, and in ASCII, since YAML forbids some characters that JSON allows. */
static void write_yaml_string(pyr_text *text, const char *string) {
    pyr_text_put(text, "\"");
    while (*string != '\0') {
        const unsigned character = pyr_next_character(&string);
        if (character == '"' || character == '\\')
            pyr_text_printf(text, "\\%c", (char)character);
        else if (character >= ' ' && character <= '~')
            pyr_text_printf(text, "%c", (char)character);
        else
            pyr_text_printf(text, character <= 0xffff ? "\\u%04X" : "\\U%08X", character);
    }
    pyr_text_put(text, "\"");
}

static pyr_status add_2025_test(package *self, size_t index, pyr_error *error) {
    const test *one = test_at(self->tests, index);
    const cli_path stem = stem_of(self, index, self->tests->subtasks.count > 0);
    PYR_TRY(add_test_files(self, index, stem.text, error));
    if (one->sample)
        PYR_TRY(add_shown_sample(self, index, stem.text, error));
    pyr_text_put(&self->folder->text, "description: ");
    write_yaml_string(&self->folder->text, one->why);
    pyr_text_put(&self->folder->text, "\n");
    return cli_folder_add(self->folder, error, "%s.yaml", stem.text);
}

/* A version 4 UUID, made from the tests so that the same package has the same one. */
static void write_uuid(pyr_text *text, const suite *tests) {
    XXH128_hash_t hash = {0};
    for (size_t i = 0; i < tests->tests.count; i++)
        hash = XXH3_128bits_withSeed(&test_at(tests, i)->made.given, sizeof(instance), hash.low64);
    pyr_text_printf(
        text, "uuid: %08" PRIx64 "-%04" PRIx64 "-4%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64 "\n",
        hash.high64 >> 32, hash.high64 >> 16 & 0xffff, hash.high64 & 0xfff, hash.low64 >> 52,
        hash.low64 & 0xffffffffffff);
}

/* What both formats have in problem.yaml. It ends within `limits`. */
static void write_common_settings(const package *self) {
    pyr_text *text = &self->folder->text;
    pyr_text_put(text, "name: " PROBLEM_TITLE "\n");
    write_uuid(text, self->tests);
    pyr_text_printf(text,
                    "source: pyramid-judge, after POJ 3564\nlicense: educational\n"
                    "limits:\n  memory: %" PRIu64 "\n",
                    self->tests->allowed.megabytes);
}

/* A subtask scores its points or nothing, the subtasks add up, and the sample does not count. */
static pyr_status add_legacy_scoring(package *self, pyr_error *error) {
    const subtask_list *subtasks = &self->tests->subtasks;
    cli_folder *folder = self->folder;
    pyr_text_printf(&folder->text,
                    "on_reject: continue\nrange: 0 %d\ngrader_flags: ignore_sample\n",
                    total_points(subtasks));
    PYR_TRY(cli_folder_add(folder, error, "data/testdata.yaml"));
    pyr_text_put(&folder->text, "accept_score: 0\nrange: 0 0\ngrader_flags: first_error\n");
    PYR_TRY(cli_folder_add(folder, error, "data/sample/testdata.yaml"));
    pyr_text_put(&folder->text, "grader_flags: first_error accept_if_any_accepted\n");
    PYR_TRY(cli_folder_add(folder, error, "data/secret/testdata.yaml"));
    for (size_t number = 1; number <= subtasks->count; number++) {
        const int points = subtasks->numbered[number].points;
        pyr_text_printf(&folder->text,
                        "on_reject: break\naccept_score: %d\nrange: 0 %d\ngrader_flags: min\n"
                        "input_validator_flags: --group %zu\n",
                        points, points, number);
        PYR_TRY(cli_folder_add(folder, error, "%s/testdata.yaml", folder_of_subtask(number).text));
    }
    return PYR_OK;
}

static pyr_status finish_legacy(package *self, pyr_error *error) {
    pyr_text_put(&self->folder->text, "validation: custom\n");
    if (is_scored(self))
        pyr_text_put(&self->folder->text,
                     "type: scoring\ngrading:\n  show_test_data_groups: true\n");
    write_common_settings(self);
    PYR_TRY(cli_folder_add(self->folder, error, "problem.yaml"));
    return is_scored(self) ? add_legacy_scoring(self, error) : PYR_OK;
}

static pyr_status finish_domjudge(package *self, pyr_error *error) {
    PYR_TRY(finish_legacy(self, error));
    pyr_text_printf(&self->folder->text, "name = \"" PROBLEM_TITLE "\"\ntimelimit = %" PRIu64 "\n",
                    self->tests->allowed.seconds);
    return cli_folder_add(self->folder, error, "domjudge-problem.ini");
}

/* Without this, BAPCtools expects the checker to accept an answer in the other case. */
static const char CASE_SENSITIVE[] = "output_validator_args: [case_sensitive]\n";

/* The format has points, but BAPCtools refuses a problem that uses them. So a subtask is a group
 * with its own bound, and its points are only a comment. */
static pyr_status add_2025_groups(package *self, pyr_error *error) {
    const subtask_list *subtasks = &self->tests->subtasks;
    cli_folder *folder = self->folder;
    for (size_t number = 1; number <= subtasks->count; number++) {
        pyr_text_printf(&folder->text,
                        "# max_score: %d\ninput_validator_args: [\"--group\", \"%zu\"]\n",
                        subtasks->numbered[number].points, number);
        PYR_TRY(
            cli_folder_add(folder, error, "%s/test_group.yaml", folder_of_subtask(number).text));
    }
    return PYR_OK;
}

static pyr_status finish_2025(package *self, pyr_error *error) {
    cli_folder *folder = self->folder;
    pyr_text_put(&folder->text, "problem_format_version: 2025-09\n");
    write_common_settings(self);
    pyr_text_printf(&folder->text, "  time_limit: %" PRIu64 "\n", self->tests->allowed.seconds);
    PYR_TRY(cli_folder_add(folder, error, "problem.yaml"));
    pyr_text_put(&folder->text, CASE_SENSITIVE);
    PYR_TRY(cli_folder_add(folder, error, "data/sample/test_group.yaml"));
    pyr_text_put(&folder->text, CASE_SENSITIVE);
    PYR_TRY(cli_folder_add(folder, error, "data/secret/test_group.yaml"));
    return add_2025_groups(self, error);
}

static const layout KATTIS_LEGACY = {
    .name = "kattis",
    .add_test = add_legacy_test,
    .finish = finish_legacy,
    .judge = AS_KATTIS,
    .checker = "output_validators/checker/checker.c",
    .validator = "input_validators/validator.c",
    .solutions = "submissions",
    .tex = "problem_statement/problem.en.tex",
    .pdf = "problem.pdf",
    .advice = "Kattis wants the folder's name to be lower-case letters and digits. It sets the "
              "time limit itself, from the slowest accepted solution.",
    .accepts_partly = true,
    .sets_own_time_limit = true};

static const layout KATTIS_2025 = {
    .name = "kattis-2025",
    .add_test = add_2025_test,
    .finish = finish_2025,
    .judge = AS_KATTIS,
    .checker = "output_validator/checker.c",
    .validator = "input_validators/validator.c",
    .solutions = "submissions",
    .tex = "statement/problem.en.tex",
    .pdf = "problem.pdf",
    .advice = "BAPCtools reads this format, and wants the folder's name to be lower-case letters "
              "and digits.",
    .cannot_score = true};

static const layout DOMJUDGE = {
    .name = "domjudge",
    .add_test = add_legacy_test,
    .finish = finish_domjudge,
    .judge = AS_KATTIS,
    .checker = "output_validators/checker/checker.c",
    .validator = "input_validators/validator.c",
    .solutions = "submissions",
    .tex = "problem_statement/problem.en.tex",
    .pdf = "problem.pdf",
    .page = "problem.html",
    .advice = "DOMjudge imports the file that --zip writes, with problem.yaml at its root.",
    .cannot_score = true,
    .zipped_at_root = true};

/* ---- Polygon ----
 *
 * The layout in which Polygon exports a problem, and which other judges' importers read. They
 * compile the checker as C++, with a macro that names their own dialect. */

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

static const layout POLYGON = {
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

/* ---- Plain folders, and the choice ---- */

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

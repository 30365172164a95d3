/* Kattis's two formats, and DOMjudge's, which is the older of them with a file of its own. */
#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

#include "judge/package/layouts.h"
#include "judge/package/typeset.h"

/* ---- Tests ---- */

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

/* ---- Settings ---- */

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

const layout KATTIS_LEGACY = {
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

const layout KATTIS_2025 = {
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

const layout DOMJUDGE = {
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

/* Running a solution on every test in a folder. */
#include "judge/run/run.h"

#include <stdio.h>

#include "base/input.h"
#include "base/number.h"
#include "common/output.h"
#include "judge/package/package.h"

typedef struct stress_run {
    stress_request request;
    judge_context judge; /* with the folder's bound and re-paint */
    listing files;
    attempt latest;
    size_t done;
    size_t failures;
    pyr_error first_failure;
    pyr_text answer;
    pyr_text purpose;
    pyr_text out;
} stress_run;

static void stress_run_clear(stress_run *self) {
    clear_listing(&self->files);
    clear_attempt(&self->latest);
    pyr_text_clear(&self->answer);
    pyr_text_clear(&self->purpose);
    pyr_text_clear(&self->out);
}

/* ---- The folder's limits ---- */

static const char *value_of(const pyr_text *file, const char *key) {
    const char *at = strstr(pyr_text_string(file), key);
    return at != NULL ? at + strlen(key) + strspn(at + strlen(key), " ") : "";
}

static uint64_t setting(const pyr_text *file, const char *key, uint64_t otherwise) {
    const char *at = value_of(file, key);
    const uint64_t value = pyr_scan_digits(&at);
    return value > 0 && value <= UINT32_MAX ? value : otherwise;
}

static pyr_status apply_limits(stress_run *self, const pyr_text *file, pyr_error *error) {
    child_limits *allowed = &self->request.who.allowed;

    if (allowed->seconds == 0)
        allowed->seconds = (double)setting(file, "seconds", CONTEST_LIMITS.seconds);
    if (allowed->bytes == 0)
        allowed->bytes = setting(file, "megabytes", CONTEST_LIMITS.megabytes) * PYR_MIB;
    if (!self->request.bound_given)
        self->judge.rules.max_moves = (int)PYR_MIN(setting(file, "moves", CONTEST_MOVES), LONGEST);
    if (self->judge.repaint_fixed || *value_of(file, "repaint") == '\0')
        return PYR_OK;
    return fix_repaint(&self->judge, value_of(file, "repaint"), error);
}

static pyr_status settle_limits(stress_run *self, pyr_error *error) {
    const cli_path path = cli_join(self->request.folder, LIMITS_FILE);
    PYR_SCOPED(pyr_text) file = {0};
    pyr_error absent;
    (void)pyr_input_read(&file, path.text, PYR_MIB, &absent);
    return pyr_blame(apply_limits(self, &file, error), error, "%s", path.text);
}

/* ---- The tests ---- */

static pyr_status print_row(stress_run *self, const char *name, pyr_error *error) {
    const attempt *latest = &self->latest;
    if (self->request.json) {
        json_t *object = json_object();
        pyr_json_set(&object, "test", pyr_json_string(name));
        add_attempt_to_json(&object, latest);
        PYR_TRY(cli_emit_json(object, error));
    } else {
        pyr_text_printf(&self->out, "%-32s %-7s %7.3f %8.1f\n", name, latest->code,
                        latest->result.seconds, (double)latest->result.bytes / (double)PYR_MIB);
        PYR_TRY(cli_emit(&self->out, error));
    }
    return cli_flush(error);
}

/* `source` is what a message calls the test. */
static pyr_status run_test(stress_run *self, const char *name, const char *source,
                           const instance *given, const char *answer, pyr_error *error) {
    const pyr_status status =
        make_attempt(&self->latest, &self->request.who, given, answer, &self->judge, error);
    if (status == PYR_DAMAGED)
        pyr_error_wrap(error, "%s", source);
    PYR_TRY(status);
    self->done++;
    if (has_failed(&self->latest) && self->failures++ == 0) {
        PYR_SCOPED(pyr_text) text = {0};
        describe_attempt(&text, &self->latest, pyr_text_string(&self->purpose));
        pyr_error_set(&self->first_failure, "%s: %s%s", source, self->latest.said.message,
                      pyr_text_string(&text));
    }
    return print_row(self, name, error);
}

/* Takes the answer from its file, or works it out if there is none. */
static pyr_status read_test(trial *made, stress_run *self, const test_files *files,
                            pyr_error *error) {
    pyr_text_reset(&self->answer);
    pyr_text_reset(&self->purpose);
    PYR_TRY(read_input(&made->given, files->input.text, error));
    if (cli_exists(files->description.text))
        PYR_TRY(pyr_input_read(&self->purpose, files->description.text, PYR_MIB, error));
    if (cli_exists(files->answer.text))
        return pyr_input_read(&self->answer, files->answer.text, PYR_MIB, error);
    const pyr_status status = prove(made, &self->judge, (proof){.within_bound = true}, error);
    PYR_TRY(pyr_blame(status, error, "%s", files->input.text));
    pyr_text_put(&self->answer, made->answer.text);
    return pyr_text_check(&self->answer, error);
}

static pyr_status run_stored_test(stress_run *self, const test_files *files, pyr_error *error) {
    trial made;
    const pyr_status status = read_test(&made, self, files, error);
    if (status != PYR_OK)
        return status == PYR_BAD_INPUT ? PYR_DAMAGED : status; /* the fault is the suite's */
    return run_test(self, files->name.text, files->input.text, &made.given,
                    pyr_text_string(&self->answer), error);
}

static pyr_status run_random_test(stress_run *self, size_t number, pyr_error *error) {
    judge_context drawer = self->judge;
    pyr_random random = pyr_random_stream(drawer.seed, number);
    trial made;
    pyr_label name;
    if (!self->request.bound_given)
        drawer.rules.max_moves = PYR_MIN(drawer.rules.max_moves, CONTEST_MOVES);
    PYR_TRY(draw_instance(&made, &drawer, &random, error));
    (void)snprintf(name.text, sizeof name.text, "random-%zu", number);
    pyr_text_reset(&self->purpose);
    return run_test(self, name.text, name.text, &made.given, made.answer.text, error);
}

static bool goes_on(const stress_run *self) {
    return self->failures == 0 || !self->request.stop_early;
}

pyr_status stress(const stress_request *request, const judge_context *judge, pyr_error *error) {
    PYR_SCOPED(stress_run) self = {.request = *request, .judge = *judge};
    test_files files;
    PYR_TRY(list_folder(&self.files, self.request.folder, error));
    PYR_TRY(settle_limits(&self, error));
    if (!self.request.json)
        pyr_text_printf(&self.out, "%-32s %-7s %7s %8s\n", "test", "verdict", "seconds", "MiB");
    for (size_t i = 0; i < self.files.names.count && goes_on(&self); i++)
        if (find_test_files(&files, &self.files, i))
            PYR_TRY(run_stored_test(&self, &files, error));
    if (self.done == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s holds no NAME.in files", self.request.folder);
    for (size_t number = 1; number <= self.request.random && goes_on(&self); number++)
        PYR_TRY(run_random_test(&self, number, error));
    if (self.failures > 0)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "%zu of %zu tests failed. The first is %s",
                        self.failures, self.done, self.first_failure.message);
    cli_note(self.judge.quiet, "all %zu tests accepted", self.done);
    return PYR_OK;
}

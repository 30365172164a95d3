#include "judge/run/finding.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/number.h"
#include "common/files.h"
#include "common/folder.h"
#include "common/output.h"

static const char *const DEAREST_NAMES[RESOURCES] = {"slowest", "hungriest"};

typedef struct reporter {
    const findings *all;
    const hack_request *request;
    const contest *rules;
    pyr_text explanation;
    pyr_text file;
    pyr_text out;
    json_t *object;
} reporter;

pyr_status check_hack_folder(const char *folder, pyr_error *error) {
    PYR_TRY(cli_require_out(folder, error));
    if (access(cli_join(folder, ".").text, W_OK) == 0 || errno == ENOENT)
        return PYR_OK;
    if (errno == ENOTDIR)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s is not a folder; choose another --out", folder);
    return cli_file_fault(folder, error);
}

/* ---- Writing a test ---- */

static cli_path path_of(const char *folder, const char *name, unsigned number, const char *ending) {
    pyr_label file;
    (void)snprintf(file.text, sizeof file.text, "%.10s-%u%.5s", name, number, ending);
    return cli_join(folder, file.text);
}

/* Gives the path of the input, which is written last. The explanation is the description. */
static pyr_status write_test(cli_path *input, reporter *self, const char *name, const trial *made,
                             pyr_error *error) {
    const char *folder = self->request->folder;
    cli_path answer;
    cli_path description;
    unsigned number = 0;
    do {
        number++;
        *input = path_of(folder, name, number, ".in");
        answer = path_of(folder, name, number, ".ans");
        description = path_of(folder, name, number, ".desc");
    } while (cli_exists(input->text) || cli_exists(answer.text) || cli_exists(description.text));
    PYR_TRY(cli_write_text(description.text, &self->explanation, error));
    pyr_text_reset(&self->file);
    pyr_text_printf(&self->file, "%s\n", made->answer.text);
    PYR_TRY(cli_write_text(answer.text, &self->file, error));
    pyr_text_reset(&self->file);
    write_input(&self->file, &made->given);
    return cli_write_text(input->text, &self->file, error);
}

static void add_trial_to_json(json_t **object, const trial *made, const char *path) {
    const lines input = lines_of(&made->given);
    pyr_json_set(object, "test", pyr_json_string(path));
    pyr_json_set(object, "state", json_string(input.state));
    pyr_json_set(object, "repaint", json_string(input.repaint));
    pyr_json_set(object, "solution", json_string(made->answer.text));
}

/* ---- A failure ---- */

/* Where the program's moves lead, if that is not to a goal. */
static void explain_moves(pyr_text *text, const findings *all, const contest *rules) {
    const char *output = pyr_text_string(&all->failure.result.output);
    const size_t length = strspn(output, MOVE_NAMES);
    instance played = all->breaker.made.given;
    move_string moves = {0};
    if (length == 0 || length > LONGEST)
        return;
    memcpy(moves.text, output, length);
    play_moves(&played, rules, &moves);
    if (!is_solved(rules, played.colours))
        pyr_text_printf(text, "\n  leaves   %s", lines_of(&played).state);
}

static pyr_status report_failure(reporter *self, pyr_error *error) {
    const findings *all = self->all;
    const trial *made = &all->breaker.made;
    pyr_text *text = &self->explanation;
    pyr_repaint repaint;
    cli_path input;
    pyr_text_printf(text, "a solution got %s: %s", all->failure.code, all->failure.said.message);
    describe_attempt(text, &all->failure, "");
    explain_moves(text, all, self->rules);
    PYR_TRY(pyr_repaint_read(&repaint, lines_of(&made->given).repaint, error));
    pyr_text_printf(text, "\n  re-paint %s", repaint.cycles);
    pyr_text_printf(text, "\n  found    in a test of %zu moves: %s\n", all->first_depth,
                    all->breaker.kind->why);
    PYR_TRY(write_test(&input, self, "hack", made, error));
    add_trial_to_json(&self->object, made, input.text);
    add_attempt_to_json(&self->object, &all->failure);
    pyr_text_printf(&self->out, "%s: %s", input.text, pyr_text_string(text));
    return PYR_OK;
}

/* ---- No failure ---- */

static pyr_status report_dearest(reporter *self, resource by, pyr_error *error) {
    const dearest *most = &self->all->most[by];
    const trial *made = &most->held.made;
    const lines text = lines_of(&made->given);
    const bool keep = self->request->keep_dearest;
    pyr_label used = pyr_size_label(most->used);
    cli_path input;
    if (by == TIME)
        (void)snprintf(used.text, sizeof used.text, "%.3f s", most->used);
    pyr_text_reset(&self->explanation);
    pyr_text_printf(&self->explanation, "the %s instance found for a solution, which used %s\n",
                    DEAREST_NAMES[by], used.text);
    if (keep) {
        PYR_TRY(write_test(&input, self, DEAREST_NAMES[by], made, error));
        pyr_text_printf(&self->out, "%s: ", input.text);
    }
    pyr_text_printf(&self->out, "%s  input    %s\\n%s\n  answer   %s\n",
                    pyr_text_string(&self->explanation), text.state, text.repaint,
                    made->answer.text);
    json_t *object = json_object();
    add_trial_to_json(&object, made, keep ? input.text : NULL);
    if (by == TIME)
        pyr_json_set(&object, "seconds", json_real(most->used));
    else
        pyr_json_set(&object, "bytes", pyr_json_number((uint64_t)most->used));
    pyr_json_set(&self->object, DEAREST_NAMES[by], object);
    return PYR_OK;
}

static pyr_status report(reporter *self, pyr_error *error) {
    const findings *all = self->all;
    pyr_json_set(&self->object, "found", json_boolean(all->found));
    pyr_json_set(&self->object, "runs", pyr_json_number(all->runs));
    if (all->found)
        PYR_TRY(report_failure(self, error));
    else
        pyr_text_printf(&self->out, "no failure in %zu runs\n", all->runs);
    for (resource by = TIME; by < RESOURCES && !all->found; by++)
        if (all->most[by].held.kind != NULL)
            PYR_TRY(report_dearest(self, by, error));
    if (self->request->json)
        return cli_emit_json(json_incref(self->object), error);
    return cli_emit(&self->out, error);
}

pyr_status report_findings(const findings *all, const hack_request *request, const contest *rules,
                           pyr_error *error) {
    reporter self = {.all = all, .request = request, .rules = rules, .object = json_object()};
    const pyr_status status = report(&self, error);
    json_decref(self.object);
    pyr_text_clear(&self.explanation);
    pyr_text_clear(&self.file);
    pyr_text_clear(&self.out);
    return status;
}

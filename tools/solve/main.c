/* pyramid-solve: shortest solutions, from a stored run where there is one. */
#include <inttypes.h>
#include <string.h>

#include "base/machine.h"
#include "base/resources.h"
#include "common/output.h"
#include "common/positions.h"

/* ---- Printing an answer ---- */

typedef struct answer_style {
    bool json;
    bool all;
    bool count;
    bool depth;
    bool batch;
    bool fast;
} answer_style;

static json_t *begin_object(const char *state, const char *status) {
    return json_pack("{s:o, s:s}", "state", pyr_json_string(state), "status", status);
}

static const char *source_of(const pyr_solution *answer) {
    const pyr_search_info *search = &answer->search;
    if (!answer->shortest)
        return "fast";
    if (!search->from_store)
        return "search";
    return search->searched > 0 ? "table and search" : "table";
}

typedef struct listing {
    bool json;
    size_t count;
    pyr_status status; /* of printing */
    pyr_error error;
} listing;

static bool print_solution(void *context, const char *solution) {
    listing *self = context;
    if (self->json)
        self->status = cli_emit_string(&self->count, solution, &self->error);
    else
        self->status = cli_print(&self->error, "%s\n", solution);
    return self->status == PYR_OK;
}

static pyr_status print_all(pyr_handle *handle, bool json, pyr_error *error) {
    listing self = {.json = json};
    const pyr_status status = pyr_handle_list_solutions(handle, print_solution, &self, error);

    if (self.status != PYR_OK) {
        *error = self.error;
        return self.status;
    }
    cli_name_the_stop(status, error);
    if (status != PYR_OK)
        pyr_error_wrap(error, "the list of solutions is partial");
    return status;
}

static pyr_status print_json(pyr_handle *handle, const char *state, const pyr_solution *answer,
                             mpz_srcptr count, const answer_style *style, pyr_error *error) {
    json_t *object = begin_object(state, "solved");
    pyr_json_set(&object, "length", pyr_json_number(answer->length));
    pyr_json_set(&object, "shortest", json_boolean(!style->fast));
    pyr_json_set(&object, "source", json_string(source_of(answer)));
    pyr_json_set(&object, "run",
                 pyr_json_string(answer->search.from_store ? answer->search.run : NULL));
    if (style->count)
        pyr_json_set(&object, "count", pyr_json_digits(count));
    if (!style->depth)
        pyr_json_set(&object, "solution", pyr_json_string(answer->moves));
    if (!style->all)
        return cli_emit_json(object, error);
    PYR_TRY(cli_begin_strings(object, "solutions", error));
    PYR_TRY(print_all(handle, true, error));
    return cli_end_strings(error);
}

static pyr_status print_text(pyr_handle *handle, const pyr_solution *answer, mpz_srcptr count,
                             const answer_style *style, pyr_error *error) {
    if (style->all) {
        PYR_TRY(print_all(handle, false, error));
        return style->batch ? cli_print(error, "--\n") : PYR_OK;
    }
    if (style->depth)
        return cli_print(error, "%zu\n", answer->length);
    if (!style->count)
        return cli_print(error, "%s\n", answer->moves);
    PYR_SCOPED(pyr_text) text = {0};
    pyr_text_integer(&text, count);
    pyr_text_put(&text, "\n");
    return cli_emit(&text, error);
}

/* The handle has just solved the position. */
static pyr_status print_answer(pyr_handle *handle, const char *state, const pyr_solution *answer,
                               const answer_style *style, pyr_error *error) {
    PYR_INTEGER(count);
    const pyr_status status =
        style->count ? pyr_handle_count_solutions(count, handle, error) : PYR_OK;
    cli_name_the_stop(status, error);
    PYR_TRY(status);
    if (style->json)
        return print_json(handle, state, answer, count, style, error);
    return print_text(handle, answer, count, style, error);
}

static void complete_message(pyr_status status, const pyr_handle *handle,
                             const pyr_solution *answer, pyr_error *error) {
    const pyr_puzzle_info puzzle = pyr_handle_puzzle(handle);
    const char *repaint = cli_repaint_label(&puzzle);
    cli_name_the_stop(status, error);
    const pyr_error cause = *error;
    if (status != PYR_UNSOLVABLE && answer->length > 1)
        pyr_error_set(error, "%s; any solution has at least %zu moves", cause.message,
                      answer->length);
    if (repaint != NULL)
        pyr_error_wrap(error, "with the re-paint %s", repaint);
    if (status == PYR_UNSOLVABLE)
        pyr_error_wrap(error, "unsolvable");
}

/* The bounds can meet before the first of the shortest solutions is found. */
static bool is_best_shortest(const pyr_solution *answer) {
    return answer->best_length == answer->length;
}

static json_t *best_so_far(const pyr_solution *answer) {
    json_t *object = json_object();
    pyr_json_set(&object, "length", pyr_json_number(answer->best_length));
    pyr_json_set(&object, "shortest", json_boolean(is_best_shortest(answer)));
    pyr_json_set(&object, "solution", pyr_json_string(answer->best_moves));
    return object;
}

/* It has just failed to, with this status and `error`. Adds the re-paint and the proven bound to
 * the message, and returns the status. A batch gets a line, to keep its output in step. */
static pyr_status print_refusal(pyr_status status, const pyr_handle *handle, const char *state,
                                const pyr_solution *answer, const answer_style *style,
                                pyr_error *error) {
    const char *verdict = status == PYR_UNSOLVABLE ? "unsolvable" : "unknown";
    const bool has_best = answer->best_length > 0 && status != PYR_TOO_DEEP;
    complete_message(status, handle, answer, error);
    if (has_best)
        cli_note(false, "the best solution so far has %zu moves, and is %s: %s",
                 answer->best_length,
                 is_best_shortest(answer) ? "shortest, but not proven the first in order"
                                          : "not proven shortest",
                 answer->best_moves);
    if (style->json) {
        json_t *object = begin_object(state, verdict);
        pyr_json_set(&object, "solution", json_null());
        pyr_json_set(&object, "reason", pyr_json_string(error->message));
        if (status != PYR_UNSOLVABLE)
            pyr_json_set(&object, "lower_bound", pyr_json_number(answer->length));
        if (has_best)
            pyr_json_set(&object, "best_so_far", best_so_far(answer));
        PYR_TRY(cli_emit_json(object, error));
    } else if (style->batch) {
        PYR_TRY(cli_print(error, "%s\n%s", verdict, style->all ? "--\n" : ""));
    }
    return status;
}

/* Says on standard error where an answer came from. */
static void explain_answer(const pyr_solution *answer, double seconds) {
    const pyr_search_info *search = &answer->search;
    const char *run = search->run;
    if (search->method == PYR_IN_STAGES) {
        cli_note(false, "found in stages, a few colours at a time, in %.3f s", seconds);
        return;
    }
    if (search->method == PYR_BY_BEAM)
        cli_note(false, "%s %zu, by a beam", answer->shortest ? "depth" : "length", answer->length);
    else if (search->method == PYR_ON_ORBITS)
        cli_note(false,
                 "%s %zu, by meeting in the middle on turn orbits: %" PRIu64
                 " matches in a table of radius %zu built in memory",
                 answer->shortest ? "depth" : "length", answer->length, search->matches,
                 search->orbit_radius);
    else if (search->from_store && search->searched == 0)
        cli_note(false, "depth %zu, from the stored table of run %s", answer->length, run);
    else if (search->from_store)
        cli_note(
            false,
            "depth %zu: searched %zu out to the stored table of run %s, which ends at depth %zu",
            answer->length, search->searched, run, search->table_depth);
    else
        cli_note(false,
                 "depth %zu, by meeting in the middle: searched %zu out to a table of depth %zu "
                 "built in memory",
                 answer->length, search->searched, search->table_depth);
    cli_note(search->lookups == 0, "the search was guided by %zu lookups in pruning tables",
             search->lookups);
    if (search->probes > 0)
        cli_note(false, "%" PRIu64 " probes in %.3f s (%.3g a second); %.3f s in all",
                 search->probes, search->probe_seconds,
                 (double)search->probes / search->probe_seconds, seconds);
}

/* ---- The command ---- */

enum {
    CONTEST_MOVES = 9 /* nothing as shallow as this is worth a new run */
};

typedef struct program {
    cli_arguments arguments;
    cli_positions positions;
    pyr_query query;
    answer_style style;
    const char *quotients;
    bool verbose;
    double time_limit;

    pyr_handle *handle;

    bool cannot_keep; /* deep positions */
} program;

static const char NAME[] = "pyramid-solve";

static pyr_status check_options(program *self, pyr_error *error) {
    answer_style *style = &self->style;
    pyr_query *query = &self->query;
    PYR_TRY(cli_choose_positions(&self->positions, &self->arguments, error));
    query->every = style->all || style->count;
    /* A position that may be kept needs its first solution. */
    query->length_only = style->depth && !self->arguments.database_named;
    style->json = self->arguments.json;
    style->fast = query->fast;
    query->no_moves = style->depth || (query->every && !style->json);
    query->no_quotients = strcmp(self->quotients, "off") == 0;
    if (!query->no_quotients && strcmp(self->quotients, "auto") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--quotients is auto or off, not '%.60s'",
                        self->quotients);
    if (style->all && style->count && !style->json)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--all and --count go together only with --json");
    if (query->fast && (query->every || query->stored_only))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "--fast does not go with --all, --count or --stored-only");
    if (style->depth && (query->every || query->fast))
        return PYR_FAIL(error, PYR_BAD_INPUT, "--depth does not go with --all, --count or --fast");

    return PYR_OK;
}

static bool is_worth_keeping(const program *self, const pyr_solution *answer) {
    if (!answer->shortest || self->cannot_keep)
        return false;
    if (answer->search.run != NULL)
        return self->arguments.database_named && answer->length > answer->search.run_depth;
    return self->arguments.database_given && answer->length > CONTEST_MOVES;
}

/* The answer has been printed by then, so a failure to keep it is only a warning. */
static void check_keeping(program *self, pyr_status status, const pyr_error *error) {
    if (status == PYR_OK)
        return;
    cli_note(false, "warning: deep positions are not being kept: %s", error->message);
    self->cannot_keep = true;
}

static bool is_refusal(pyr_status status) {
    return status == PYR_UNSOLVABLE || status == PYR_LIMIT || status == PYR_TOO_DEEP ||
           status == PYR_GAVE_UP;
}

static pyr_status solve_one(program *self, size_t index, pyr_error *error) {
    pyr_handle *handle = self->handle;
    pyr_query query = self->query;
    pyr_solution answer;
    pyr_position taken;
    PYR_TRY(cli_take_position(&taken, &self->positions, index, handle, error));
    query.max_depth = PYR_MIN(query.max_depth, taken.max_depth);
    const double began = pyr_machine_seconds();
    const pyr_status status = pyr_handle_solve(&answer, handle, taken.state, &query, error);
    if (is_refusal(status) || status == PYR_CANCELLED)
        return print_refusal(status, handle, taken.state, &answer, &self->style, error);
    PYR_TRY(status);
    PYR_TRY(print_answer(handle, taken.state, &answer, &self->style, error));
    cli_note(!self->query.fast, "%zu moves; not proven shortest", answer.length);
    if (self->verbose)
        explain_answer(&answer, pyr_machine_seconds() - began);
    if (is_worth_keeping(self, &answer)) {
        pyr_error warning;
        PYR_TRY(cli_flush(error));
        check_keeping(self, pyr_handle_keep_solved(handle, NAME, &warning), &warning);
    }
    return PYR_OK;
}

/* A limit outranks an unsolvable position, since it leaves a question open. */
static pyr_status solve_batch(program *self, pyr_error *error) {
    const size_t count = self->positions.count;
    size_t unsolvable = 0;
    size_t unknown = 0;
    for (size_t i = 0; i < count; i++) {
        const pyr_progress progress = {.activity = "solving the batch",
                                       .fraction = (double)i / (double)count,
                                       .done = (double)i};
        pyr_status status = pyr_hooks_poll(&self->arguments.options.hooks, &progress, error);
        cli_name_the_stop(status, error);
        if (status == PYR_OK)
            status = solve_one(self, i, error);
        if (status == PYR_OK)
            continue;
        pyr_error_wrap(error, "instance %zu", i + 1);
        if (!is_refusal(status))
            return status;
        cli_note(self->arguments.quiet, "%s", error->message);
        if (status == PYR_UNSOLVABLE)
            unsolvable++;
        else
            unknown++;
    }
    pyr_error_set(error, "of %zu instances, %zu unsolvable and %zu unknown", count, unsolvable,
                  unknown);
    if (unknown > 0)
        return PYR_LIMIT;
    return unsolvable > 0 ? PYR_UNSOLVABLE : PYR_OK;
}

static pyr_status prepare(program *self, pyr_error *error) {
    pyr_hooks hooks = self->arguments.options.hooks;
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    PYR_TRY(cli_refuse_forward_run(self->handle, &self->arguments, error));
    PYR_TRY(cli_read_positions(&self->positions, self->handle, error));
    self->style.batch = self->positions.file.several || self->positions.count > 1;
    if (self->style.batch) /* its progress is the batch's, and not each search's */
        hooks.report = NULL;
    pyr_handle_set_hooks(self->handle, &hooks);
    return PYR_OK;
}

static pyr_status act(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(check_options(self, error));
    PYR_TRY(prepare(self, error));
    cli_set_time_limit(self->time_limit);
    const pyr_status status =
        self->style.batch ? solve_batch(self, error) : solve_one(self, 0, error);
    pyr_error warning;
    if (!self->cannot_keep)
        check_keeping(self, pyr_handle_flush(self->handle, &warning), &warning);
    return status;
}

int main(int argc, char **argv) {
    program self = {.query.max_depth = PYR_ANY_DEPTH, .quotients = "auto"};
    const cli_option options[] = {{"state", .text = &self.positions.state},
                                  {"scramble", .text = &self.positions.scramble},
                                  {"batch", .flag = &self.positions.file.several},
                                  {"all", .flag = &self.style.all},
                                  {"count", .flag = &self.style.count},
                                  {"depth", .flag = &self.style.depth},
                                  {"fast", .flag = &self.query.fast},
                                  {"quotients", .text = &self.quotients},
                                  {"stored-only", .flag = &self.query.stored_only},
                                  {"max-depth", .size_number = &self.query.max_depth},
                                  {"time-limit", .seconds = &self.time_limit},
                                  {"verbose", .flag = &self.verbose},
                                  {0}};
    const cli_command command = {.act = act, .most_operands = 1};
    const cli_tool tool = {NAME, &self, options, &command, 1};
    pyr_error error;
    const pyr_status status = cli_run(&self.arguments, &tool, argc, argv, &error);
    cli_clear_positions(&self.positions);
    pyr_close(self.handle);
    return cli_finish(NAME, status, &error);
}

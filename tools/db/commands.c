#include "db/commands.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "common/output.h"

pyr_status open_database(program *self, pyr_error *error) {
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    PYR_TRY(pyr_db_open(self->handle, error));
    return self->run != NULL ? pyr_db_find_run(&self->found, self->handle, self->run, error)
                             : PYR_OK;
}

pyr_status choose_format(const char **format, const program *self, const char *usual,
                         pyr_error *error) {
    if (self->arguments.json && self->format != NULL && strcmp(self->format, "json") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give only one of --json and --format");
    if (self->format != NULL)
        *format = self->format;
    else
        *format = self->arguments.json ? "json" : usual;
    return PYR_OK;
}

static pyr_status refuse_two_runs(const program *self, pyr_error *error) {
    if (self->arguments.operand_count > 0 && self->run != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the run once, with or without --run");
    return PYR_OK;
}

/* Opens the database, and turns the handle to the run that the command is for. */
static pyr_status open_run(program *self, pyr_error *error) {
    PYR_TRY(refuse_two_runs(self, error));
    if (self->arguments.operand_count > 0)
        self->run = self->arguments.operands[0];
    PYR_TRY(open_database(self, error));
    if (self->run == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the run, as in the examples of --help");
    return pyr_handle_set_rules(self->handle, NULL, self->found.name, error);
}

/* ---- verify ---- */

static pyr_status print_verdict(void *context, const pyr_verdict *verdict, pyr_error *error) {
    program *self = context;
    if (verdict->fault != NULL)
        cli_note(false, "pyramid-db: run %s: %s", verdict->run, verdict->fault);
    if (self->arguments.json) {
        json_t *object = json_object();
        pyr_json_set(&object, "run", pyr_json_string(verdict->run));
        pyr_json_set(&object, "ok", json_boolean(verdict->fault == NULL));
        pyr_json_set(&object, "fault", pyr_json_string(verdict->fault));
        pyr_json_set(&object, "states_checked", pyr_json_number(verdict->states));
        pyr_json_set(&object, "layers_recounted", pyr_json_number(verdict->recounted));
        PYR_TRY(cli_emit_item(&self->visited, object, error));
    } else if (verdict->fault != NULL) {
        PYR_TRY(cli_print(error, "%s: damaged\n", verdict->run));
    } else {
        PYR_TRY(cli_print(
            error,
            "%s: ok (%zu layers, %s of table, %zu positions, %zu solutions, %" PRIu64 " states)\n",
            verdict->run, verdict->layers, pyr_size_label((double)verdict->table_bytes).text,
            verdict->positions, verdict->solutions, verdict->states));
    }
    if (verdict->fault == NULL && verdict->recounted > 0 && verdict->recounted < verdict->layers)
        cli_note(self->arguments.quiet,
                 "%s has no table, so only the first %zu of its %zu layers were counted again",
                 verdict->run, verdict->recounted, verdict->layers);
    return PYR_OK;
}

pyr_status verify_runs(void *context, pyr_error *error) {
    program *self = context;
    const size_t count = self->arguments.operand_count;
    const char **names = NULL;

    PYR_TRY(open_database(self, error));
    PYR_TRY(refuse_two_runs(self, error));
    if (self->all && (self->samples_given || self->seed_given))
        return PYR_FAIL(error, PYR_BAD_INPUT, "--all does not go with --samples or --seed");
    PYR_TAKE(names, &self->pool, count + 1, error);
    names[0] = self->found.name;
    for (size_t i = 0; i < count; i++) {
        PYR_TRY(pyr_db_find_run(&self->found, self->handle, self->arguments.operands[i], error));
        names[i] = self->found.name;
    }

    const pyr_verification verification = {
        .runs = {.items = names, .count = self->run != NULL ? 1 : count},
        .all = self->all,
        .samples = self->sampling.samples,
        .seed = self->sampling.seed,
        .visit = print_verdict,
        .context = self};
    const pyr_status status = pyr_db_verify(self->handle, &verification, error);
    if (self->arguments.json &&
        (status == PYR_OK || status == PYR_DAMAGED || status == PYR_INCOMPATIBLE))
        PYR_TRY(cli_end_items(self->visited, error));
    return status;
}

/* ---- solve ---- */

pyr_status solve_hardest(void *context, pyr_error *error) {
    program *self = context;
    pyr_solved_hardest result;
    PYR_TRY(open_run(self, error));
    const pyr_status status = pyr_handle_solve_hardest(&result, self->handle, &self->wanted, error);
    if (status == PYR_CANCELLED)
        return PYR_FAIL(error, status,
                        "interrupted; %zu of the %zu positions have stored solutions",
                        result.solved_before + result.solved, result.positions);
    PYR_TRY(status);
    if (!self->arguments.json)
        return cli_print(
            error, "%s: %zu hardest positions at depth %zu; %zu solved now, %zu before\n",
            self->found.label, result.positions, result.depth, result.solved, result.solved_before);
    json_t *object = json_object();
    pyr_json_set(&object, "run", pyr_json_string(self->found.name));
    pyr_json_set(&object, "depth", pyr_json_number(result.depth));
    pyr_json_set(&object, "positions", pyr_json_number(result.positions));
    pyr_json_set(&object, "solved", pyr_json_number(result.solved));
    pyr_json_set(&object, "solved_before", pyr_json_number(result.solved_before));
    return cli_emit_json(object, error);
}

/* ---- estimate ---- */

pyr_status estimate_layers(void *context, pyr_error *error) {
    program *self = context;
    pyr_estimates *estimates = NULL;

    PYR_TRY(open_run(self, error));
    PYR_TRY(pyr_handle_estimate(&estimates, self->handle, &self->sampling, error));
    pyr_text_printf(&self->out,
                    "Estimates, not counts; with 95%% intervals.\n%6s %10s %10s %10s  %s\n",
                    "depth", "classes", "low", "high", "from");
    for (size_t i = 0; i < estimates->count; i++) {
        const pyr_estimate *layer = &estimates->layers[i];
        pyr_text_printf(&self->out, "%5zu%c %10.3g %10.3g %10.3g  %s\n", layer->depth,
                        layer->or_deeper ? '+' : ' ', layer->classes, layer->low, layer->high,
                        layer->method);
    }
    pyr_free(estimates);
    if (self->arguments.json)
        return export_json(self->handle, "depth_estimates", self->found.name, error);
    return cli_emit(&self->out, error);
}

/* ---- hunt and bound ---- */

/* Running out of time is no failure. */
static pyr_status end_timed_work(pyr_bounds *bounds, const program *self, pyr_status status,
                                 pyr_error *error) {
    cli_set_time_limit(0);
    if (status == PYR_CANCELLED && cli_was_signalled())
        return PYR_FAIL(error, status,
                        "interrupted; what is proven is stored, and the same command carries on");
    if (status != PYR_CANCELLED)
        PYR_TRY(status);
    return pyr_handle_bounds(bounds, self->handle, error);
}

static pyr_status print_range(const pyr_bounds *bounds, pyr_error *error) {
    PYR_SCOPED(pyr_text) range = {0};
    cli_write_range(&range, bounds);
    PYR_TRY(pyr_text_check(&range, error));
    return cli_print(error, "the greatest depth is %s\n", pyr_text_string(&range));
}

static pyr_status print_hunt(const program *self, const pyr_hunted *hunted,
                             const pyr_bounds *bounds, pyr_error *error) {
    if (self->arguments.json) {
        json_t *object = json_object();
        pyr_json_set(&object, "run", pyr_json_string(self->found.name));
        pyr_json_set(&object, "candidates", pyr_json_number(hunted->candidates));
        pyr_json_set(&object, "candidates_in_all", pyr_json_number(hunted->candidates_in_all));
        pyr_json_set(&object, "state", pyr_json_string(bounds->deepest));
        pyr_json_set(&object, "at_least", pyr_json_number(bounds->deepest_needs));
        pyr_json_set(&object, "exact", json_boolean(bounds->is_exact));
        cli_set_range(&object, bounds);
        return cli_emit_json(object, error);
    }
    PYR_TRY(cli_print(error, "%s: %" PRIu64 " candidates tried now, %" PRIu64 " in all\n",
                      self->found.label, hunted->candidates, hunted->candidates_in_all));
    if (bounds->deepest != NULL)
        PYR_TRY(cli_print(error, "the record, %s, needs %s%zu moves\n", bounds->deepest,
                          bounds->is_exact ? "" : "at least ", bounds->deepest_needs));
    return print_range(bounds, error);
}

pyr_status hunt_positions(void *context, pyr_error *error) {
    program *self = context;
    const pyr_hunt hunt = {.candidates = self->samples_given ? self->sampling.samples : UINT64_MAX,
                           .max_depth = self->sampling.max_depth,
                           .seed = self->sampling.seed};
    pyr_hunted hunted;
    pyr_bounds bounds;
    PYR_TRY(open_run(self, error));
    cli_set_time_limit(self->time_limit);
    const pyr_status status = pyr_handle_hunt(&hunted, self->handle, &hunt, error);
    PYR_TRY(end_timed_work(&bounds, self, status, error));
    return print_hunt(self, &hunted, &bounds, error);
}

/* Orbits are not open below the lower bound, where some must be. */
static size_t open_bounds(const pyr_bounded *work, const pyr_bounds *bounds) {
    return PYR_MIN(work->covered_within - PYR_MIN(work->covered_within, bounds->at_least),
                   PYR_OPEN_COUNTS);
}

static pyr_status print_bound_json(const program *self, const pyr_bounded *work,
                                   const pyr_bounds *bounds, pyr_error *error) {
    json_t *object = json_object();
    json_t *open = json_array();
    for (size_t less = 0; less < open_bounds(work, bounds); less++) {
        json_t *one = json_object();
        pyr_json_set(&one, "bound", pyr_json_number(work->covered_within - less - 1));
        pyr_json_set(&one, "orbits", pyr_json_number(work->open[less]));
        pyr_json_append(&open, one);
    }
    pyr_json_set(&object, "run", pyr_json_string(self->found.name));
    cli_set_range(&object, bounds);
    pyr_json_set(&object, "orbits", work->orbits > 0 ? pyr_json_number(work->orbits) : json_null());
    pyr_json_set(&object, "open", open);
    pyr_json_set(&object, "seconds_left",
                 work->seconds_left > 0 ? json_real(work->seconds_left) : json_null());
    pyr_json_set(&object, "replayed", pyr_json_number(work->replayed));
    pyr_json_set(&object, "handed_over", pyr_json_number(work->handed_over));
    return cli_emit_json(object, error);
}

static pyr_status print_bound(program *self, const pyr_bounded *work, const pyr_bounds *bounds,
                              pyr_error *error) {
    pyr_text *out = &self->out;
    pyr_text_printf(out, "%s: ", self->found.label);
    if (work->orbits > 0)
        pyr_text_printf(out, "%" PRIu64 " turn orbits have all %" PRIu64 " classes; ", work->orbits,
                        work->classes);
    pyr_text_printf(out, "%" PRIu64 " solutions replayed now\n", work->replayed);
    for (size_t less = 0; less < open_bounds(work, bounds); less++) {
        pyr_text_printf(out, "open at %zu: %" PRIu64 " orbits", work->covered_within - less - 1,
                        work->open[less]);
        if (less == 0 && work->seconds_left > 0)
            pyr_text_printf(out, ", which will take about %s",
                            pyr_time_label(work->seconds_left).text);
        pyr_text_put(out, "\n");
    }
    PYR_TRY(cli_emit(out, error));
    return print_range(bounds, error);
}

pyr_status bound_depth(void *context, pyr_error *error) {
    program *self = context;
    const size_t enough = self->sampling.max_depth != SIZE_MAX ? self->sampling.max_depth : 0;
    pyr_bounded work;
    pyr_bounds bounds;
    PYR_TRY(open_run(self, error));
    cli_set_time_limit(self->time_limit);
    const pyr_status status = pyr_handle_bound(&work, self->handle, enough, error);
    PYR_TRY(end_timed_work(&bounds, self, status, error));
    if (bounds.at_most == PYR_ANY_DEPTH)
        return PYR_FAIL(error, PYR_CANCELLED, "no upper bound was proven within the time limit");
    if (self->arguments.json)
        return print_bound_json(self, &work, &bounds, error);
    return print_bound(self, &work, &bounds, error);
}

/* ---- quotients ---- */

PYR_RELEASED_BY(pyr_quotients, pyr_free)

static pyr_status print_quotient(program *self, const pyr_quotient_info *quotient,
                                 pyr_error *error) {
    if (!self->arguments.json)
        return cli_print(error, "%s: %" PRIu64 " classes, mean depth %.2f, greatest %zu\n",
                         quotient->run, quotient->classes, quotient->mean_depth, quotient->depth);
    json_t *object = json_object();
    pyr_json_set(&object, "run", pyr_json_string(quotient->run));
    pyr_json_set(&object, "goal", pyr_json_string(quotient->rules.goal));
    pyr_json_set(&object, "solved", pyr_json_string(quotient->rules.solved));
    pyr_json_set(&object, "omit", pyr_json_string(quotient->rules.omit));
    pyr_json_set(&object, "classes", pyr_json_number(quotient->classes));
    pyr_json_set(&object, "mean_depth", json_real(quotient->mean_depth));
    pyr_json_set(&object, "greatest_depth", pyr_json_number(quotient->depth));
    return cli_emit_item(&self->visited, object, error);
}

pyr_status store_quotients(void *context, pyr_error *error) {
    program *self = context;
    PYR_OWNED(pyr_quotients) *quotients = NULL;
    PYR_TRY(open_run(self, error));
    PYR_TRY(pyr_handle_store_quotients(&quotients, self->handle, "pyramid-db quotients", error));
    for (size_t i = 0; i < quotients->count; i++)
        PYR_TRY(print_quotient(self, &quotients->items[i], error));
    cli_note(self->arguments.quiet || quotients->count > 0,
             "no pruning table within this memory would help to solve %s", self->found.label);
    return self->arguments.json ? cli_end_items(self->visited, error) : PYR_OK;
}

/* ---- states ---- */

static pyr_status print_state(program *self, const pyr_listed_state *state, const char *format,
                              pyr_error *error) {
    if (strcmp(format, "json") == 0) {
        json_t *object = json_object();
        pyr_json_set(&object, "state", pyr_json_string(state->text));
        pyr_json_set(&object, "depth", pyr_json_number(state->depth));
        return cli_emit_item(&self->visited, object, error);
    }
    if (strcmp(format, "csv") == 0) {
        write_csv_field(&self->out, state->text, true);
        pyr_text_number(&self->out, ",", state->depth);
    } else {
        pyr_text_put(&self->out, state->text);
    }
    pyr_text_put(&self->out, "\n");
    self->visited++;
    return cli_emit(&self->out, error);
}

static pyr_status print_listing(program *self, const char *format, pyr_error *error) {
    pyr_listed_state state;
    if (strcmp(format, "csv") == 0)
        PYR_TRY(cli_print(error, "state,depth\n"));
    PYR_TRY(pyr_handle_next_state(&state, self->handle, error));
    while (state.text != NULL) {
        PYR_TRY(print_state(self, &state, format, error));
        PYR_TRY(pyr_handle_next_state(&state, self->handle, error));
    }
    return strcmp(format, "json") == 0 ? cli_end_items(self->visited, error) : PYR_OK;
}

/* What cannot be finished is refused before anything is printed. */
static pyr_status begin_listing(const program *self, pyr_error *error) {
    const bool is_one_layer = self->depth != PYR_ANY_DEPTH;
    const size_t last = is_one_layer ? self->depth : self->sampling.max_depth;
    pyr_run_info run;
    PYR_TRY(pyr_handle_run(&run, self->handle, error));
    if (run.name == NULL)
        return PYR_FAIL(error, PYR_BUSY, "run %s has been removed meanwhile", self->found.name);
    PYR_TRY(pyr_handle_begin_listing(self->handle, is_one_layer ? last : 0,
                                     last == PYR_ANY_DEPTH && !run.complete ? run.depth : last,
                                     error));
    PYR_TRY(pyr_handle_check_listing(self->handle, error));
    if (last == PYR_ANY_DEPTH && !run.complete)
        cli_note(self->arguments.quiet,
                 "run %s is partial, so these are its classes only to depth %zu", self->found.name,
                 run.depth);
    return PYR_OK;
}

pyr_status print_states(void *context, pyr_error *error) {
    program *self = context;
    const char *format = NULL;
    if (self->depth != PYR_ANY_DEPTH && self->sampling.max_depth != PYR_ANY_DEPTH)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give only one of --depth and --max-depth");
    PYR_TRY(choose_format(&format, self, "text", error));
    if (strcmp(format, "text") != 0 && strcmp(format, "csv") != 0 && strcmp(format, "json") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the format of states is text, csv or json, not '%.60s'", format);
    PYR_TRY(open_run(self, error));
    PYR_TRY(begin_listing(self, error));
    const pyr_status status = print_listing(self, format, error);
    if (status != PYR_OK && self->visited > 0)
        pyr_error_wrap(error, "the list is partial");
    return status;
}

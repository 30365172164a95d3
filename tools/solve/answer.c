#include "solve/answer.h"

#include <inttypes.h>

#include "common/output.h"
#include "common/progress.h"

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
    pyr_text text = {0};
    pyr_text_integer(&text, count);
    pyr_text_put(&text, "\n");
    const pyr_status status = cli_emit(&text, error);
    pyr_text_clear(&text);
    return status;
}

pyr_status print_answer(pyr_handle *handle, const char *state, const pyr_solution *answer,
                        const answer_style *style, pyr_error *error) {
    mpz_t count;
    mpz_init(count);
    pyr_status status = style->count ? pyr_handle_count_solutions(count, handle, error) : PYR_OK;
    cli_name_the_stop(status, error);
    if (status == PYR_OK && style->json)
        status = print_json(handle, state, answer, count, style, error);
    else if (status == PYR_OK)
        status = print_text(handle, answer, count, style, error);
    mpz_clear(count);
    return status;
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

pyr_status print_refusal(pyr_status status, const pyr_handle *handle, const char *state,
                         const pyr_solution *answer, const answer_style *style, pyr_error *error) {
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

void explain_answer(const pyr_solution *answer, double seconds) {
    const pyr_search_info *search = &answer->search;
    const char *run = search->run;
    if (search->method == PYR_IN_STAGES) {
        cli_note(false, "found in stages, a few colours at a time, in %.3f s", seconds);
        return;
    }
    if (search->method == PYR_ON_ORBITS)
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
    cli_note(!search->fringed, "a filter of depth %zu saved the search a move",
             search->table_depth + 1);
    if (search->probes > 0)
        cli_note(false, "%" PRIu64 " probes in %.3f s (%.3g a second); %.3f s in all",
                 search->probes, search->probe_seconds,
                 (double)search->probes / search->probe_seconds, seconds);
}

#include "judge/suite/stored.h"

#include <stdlib.h>

#include "base/hooks.h"

typedef struct reader {
    const judge_context *judge;
    const char *run;
    long most_moves;
    long deepest;
    pyr_list found; /* of instances, the shallowest first */
} reader;

static pyr_status take_row(void *context, const pyr_row *row, pyr_error *error) {
    reader *self = context;
    const long depth = strtol(pyr_row_text(row, "depth"), NULL, 10);
    instance given;
    if (*pyr_row_text(row, "input") == '\0' || *pyr_row_text(row, "repaint") == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s has no instances of the contest", self->run);
    if (depth == 0 || depth > self->most_moves)
        return PYR_OK;
    self->deepest = PYR_MAX(self->deepest, depth);
    PYR_TRY(parse_row(&given, row, error));
    return pyr_list_append(&self->found, &given, 1, error);
}

static pyr_status read_rows(reader *self, pyr_error *error) {
    pyr_handle *handle = self->judge->handle;
    pyr_run_name run;
    PYR_TRY(pyr_db_find_run(&run, handle, self->run, error));
    return pyr_db_view(handle, "instances", run.name,
                       &(pyr_row_visitor){.visit = take_row, .context = self}, error);
}

static pyr_status take_deepest(pyr_list *trials, judge_context *judge, reader *self, size_t count,
                               pyr_error *error) {
    const instance *found = self->found.items;
    if (self->found.count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s has no positions within --max-depth",
                        self->run);
    if (!has_allowed_repaint(found, judge))
        return PYR_FAIL(error, PYR_BAD_INPUT, "the run's re-paint is not the one given");
    judge->repaint_fixed = true;
    memcpy(judge->repaint, found->repaint, TRIANGLES);
    for (size_t i = self->found.count; i-- > 0 && trials->count < count;)
        PYR_TRY(pyr_list_append(trials, &(trial){.given = found[i]}, 1, error));
    return PYR_OK;
}

pyr_status read_stored(pyr_list *trials, judge_context *judge, const char *run, size_t count,
                       bool bound_given, pyr_error *error) {
    reader self = {.judge = judge,
                   .run = run,
                   .most_moves = bound_given ? judge->rules.max_moves : LONGEST,
                   .found = pyr_list_of(sizeof(instance))};
    pyr_status status = read_rows(&self, error);
    if (status == PYR_OK)
        status = take_deepest(trials, judge, &self, count, error);
    if (!bound_given)
        judge->rules.max_moves = (int)self.deepest;
    pyr_list_clear(&self.found);
    return status;
}

pyr_status prove_stored(pyr_list *trials, judge_context *judge, bool bound_given,
                        pyr_error *error) {
    size_t deepest = 0;
    for (size_t i = 0; i < trials->count; i++) {
        const pyr_progress progress = {.activity = "solving stored positions",
                                       .fraction = (double)i / (double)trials->count};
        trial *made = pyr_list_at(trials, i);
        PYR_TRY(pyr_hooks_poll(&judge->hooks, &progress, error));
        PYR_TRY(prove(made, judge, (proof){0}, error));
        deepest = PYR_MAX(deepest, depth_of(made));
    }
    if (!bound_given)
        judge->rules.max_moves = (int)deepest;
    return PYR_OK;
}

#include "solve/keeper.h"

#include <inttypes.h>

#include "common/output.h"
#include "puzzle/colouring.h"
#include "store/writer.h"

enum {
    CONTEST_MOVES = 9 /* nothing as shallow as this is worth a new run */
};

static const double FLUSH_SECONDS = 1;

keeper keeper_of(const cli_arguments *arguments, pyr_store **store) {
    return (keeper){.arguments = arguments,
                    .store = store,
                    .waiting = {.kind = PYR_DEEP_POSITION},
                    .last_flush = pyr_machine_seconds()};
}

static void note_failure(keeper *self, pyr_status status, const pyr_error *error) {
    cli_note(status == PYR_OK, "warning: deep positions are not being kept: %s", error->message);
    self->failed = self->failed || status != PYR_OK;
}

void keeper_flush(keeper *self) {
    pyr_error error;
    if (self->waiting.fields.bytes.count > 0 && !self->failed)
        note_failure(self, pyr_findings_store(&self->waiting, *self->store, &error), &error);
    pyr_text_clear(&self->waiting.fields);
    self->last_flush = pyr_machine_seconds();
}

/* The new run has only its layer 0. */
static pyr_status add_run(keeper *self, bench *work, pyr_error *error) {
    if (*self->store == NULL) {
        PYR_TRY(pyr_store_open(self->store, self->arguments->database, PYR_CREATE, error));
        pyr_store_close(*self->store);
        PYR_TRY(pyr_store_open(self->store, self->arguments->database, PYR_READ, error));
    }
    pyr_analysis analysis;
    pyr_writer *writer = NULL;
    pyr_status status = pyr_analysis_init(&analysis, work->problem, error);
    if (status == PYR_OK)
        status = pyr_writer_open(&writer, *self->store,
                                 &(pyr_record){.analysis = &analysis,
                                               .description = &work->description,
                                               .name = NULL,
                                               .command = "pyramid-solve"},
                                 error);
    pyr_writer_close(writer);
    pyr_analysis_clear(&analysis);
    PYR_TRY(status);
    return pyr_run_defined_as(&work->run, *self->store, work->description.definition, error);
}

static pyr_status add_row(keeper *self, bench *work, const pyr_colour *position, size_t depth,
                          bool counted, pyr_error *error) {
    pyr_findings *row = &self->waiting;
    pyr_colour state[PYR_MAX_POINTS];
    if (work->run.id == 0)
        PYR_TRY(add_run(self, work, error));
    pyr_copy(state, position, work->problem->stickers);
    pyr_problem_normalise(state, work->problem);
    pyr_findings_add(row, "%" PRId64, work->run.id);
    pyr_findings_add(row, "%zu", depth);
    pyr_colouring_write(&row->fields, &work->problem->puzzle, state);
    pyr_findings_end(row);
    PYR_TRY(pyr_solver_first(&row->fields, NULL, work->solver, error));
    pyr_findings_end(row);
    mpz_t count;
    mpz_init(count);
    const pyr_status status = counted ? pyr_solver_count(count, work->solver, error) : PYR_OK;
    if (counted)
        pyr_text_integer(&row->fields, count);
    pyr_findings_end(row);
    mpz_clear(count);
    return status;
}

void keeper_offer(keeper *self, bench *work, const pyr_colour *position, size_t depth,
                  bool counted) {
    const bool deep = work->run.id != 0 ? self->arguments->database_named && depth > work->run.depth
                                        : self->arguments->database_given && depth > CONTEST_MOVES;
    pyr_error error;
    if (!deep || self->failed)
        return;
    note_failure(self, add_row(self, work, position, depth, counted, &error), &error);
    if (pyr_machine_seconds() - self->last_flush > FLUSH_SECONDS)
        keeper_flush(self);
}

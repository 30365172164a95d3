#include "macro/context.h"

#include "perm/notation.h"
#include "puzzle/colouring.h"
#include "puzzle/effect.h"
#include "puzzle/sequence.h"

static const double PATHS_FOR_SHORTEST = 1e12;

pyr_status play(macro_context *self, const char *sequence, pyr_error *error) {
    const pyr_problem *problem = self->problem;
    played *last = &self->last;
    PYR_TRY(pyr_sequence_expand(&last->turns, &last->length, sequence, &problem->puzzle,
                                problem->metric, error));
    pyr_perm_identity(last->perm, problem->stickers);
    pyr_sequence_apply(last->perm, &problem->puzzle, &last->turns);
    return PYR_OK;
}

pyr_status shorten(macro_context *self, pyr_error *error) {
    pyr_point undone[PYR_MAX_POINTS];
    if (self->labelled == NULL) {
        PYR_TRY(pyr_problem_label(&self->labelled, self->problem, error));
        PYR_TRY(cli_quick_open(&self->exact, self->labelled, NULL, PATHS_FOR_SHORTEST,
                               &self->arguments.resources, error));
        self->exact.reach = self->max_depth != UINT64_MAX ? self->max_depth : self->exact.reach;
    }
    pyr_perm_invert(undone, self->last.perm, self->problem->stickers);
    return cli_quick_solve(&self->exact, undone, SIZE_MAX, error);
}

static pyr_text *fresh_note(macro_context *self) {
    pyr_text_reset(&self->note);
    return &self->note;
}

const char *spell_moves(macro_context *self) {
    pyr_sequence_write(fresh_note(self), &self->problem->puzzle, &self->last.turns,
                       self->problem->metric);
    return pyr_text_string(&self->note);
}

const char *spell_cycles(macro_context *self, const pyr_point *perm) {
    pyr_perm_write_cycles(fresh_note(self), perm, self->problem->stickers);
    return pyr_text_string(&self->note);
}

const char *spell_effect(macro_context *self, const pyr_point *perm) {
    pyr_effect_write(fresh_note(self), &self->problem->puzzle, perm);
    return pyr_text_string(&self->note);
}

const char *spell_state(macro_context *self, const pyr_colour *colouring) {
    pyr_colouring_write(fresh_note(self), &self->problem->puzzle, colouring);
    return pyr_text_string(&self->note);
}

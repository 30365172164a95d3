#include "macro/context.h"

#include "perm/notation.h"
#include "puzzle/colouring.h"
#include "puzzle/effect.h"
#include "puzzle/sequence.h"

static const double PATHS_FOR_SHORTEST = 1e12;

pyr_status play(macro_context *self, const char *sequence, pyr_error *error) {
    const pyr_problem *problem = self->problem;
    played *last = &self->last;
    const pyr_hooks *hooks = &self->handle->resources.hooks;
    PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
    PYR_TRY(pyr_sequence_expand(&last->turns, &last->length, sequence, &problem->puzzle,
                                problem->metric, hooks, error));
    pyr_perm_identity(last->perm, problem->stickers);
    return pyr_sequence_apply(last->perm, &problem->puzzle, &last->turns, hooks, error);
}

static pyr_status open_labelled(macro_context *self, pyr_error *error) {
    pyr_problem *problem = NULL;
    PYR_TRY(pyr_problem_label(&problem, self->problem, error));
    PYR_TRY(pyr_handle_adopt(&self->labelled, problem, &self->handle->resources, error));
    self->reach = self->max_depth;
    if (self->max_depth != PYR_ANY_DEPTH)
        return PYR_OK;
    return pyr_handle_quick_depth(&self->reach, self->labelled, PATHS_FOR_SHORTEST, error);
}

pyr_status shorten(cli_shortest *shortest, macro_context *self, pyr_error *error) {
    pyr_point undone[PYR_MAX_POINTS];
    if (self->labelled == NULL)
        PYR_TRY(open_labelled(self, error));
    pyr_perm_invert(undone, self->last.perm, self->problem->stickers);
    return cli_seek_shortest(shortest, self->labelled, undone, self->reach, error);
}

void add_shortest_length(json_t **object, const cli_shortest *shortest) {
    pyr_json_set(object, shortest->found ? "shortest_length" : "lower_bound",
                 pyr_json_number(shortest->length));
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

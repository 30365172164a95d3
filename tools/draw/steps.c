#include "draw/steps.h"

#include "puzzle/colouring.h"
#include "puzzle/sequence.h"

static pyr_picture *last_picture(const steps *self) {
    return pyr_list_at(&self->pictures, self->pictures.count - 1);
}

/* Adds a picture of a copy of the colouring, which the caller may then change. */
static pyr_status add_picture(pyr_colour **copy, steps *self, const pyr_colour *colouring,
                              pyr_error *error) {
    PYR_TAKE(*copy, &self->pool, self->puzzle->stickers, error);
    pyr_copy(*copy, colouring, self->puzzle->stickers);
    const pyr_picture picture = {.puzzle = self->puzzle, .colouring = *copy};
    return pyr_list_append(&self->pictures, &picture, 1, error);
}

pyr_status begin_steps(steps *self, const pyr_puzzle *puzzle, const pyr_colour *position,
                       const char *caption, pyr_error *error) {
    pyr_colour *copy = NULL;
    *self = (steps){.puzzle = puzzle,
                    .pictures = pyr_list_of(sizeof(pyr_picture)),
                    .moves = pyr_list_of(sizeof(const char *))};
    PYR_TRY(add_picture(&copy, self, position, error));
    if (caption == NULL)
        return PYR_OK;
    return pyr_pool_copy(&last_picture(self)->caption, &self->pool, caption, error);
}

/* The picture before the move gets an arrow for it. The caller makes the move on *colouring. */
static pyr_status add_step(pyr_colour **colouring, steps *self, const char *name,
                           pyr_error *error) {
    pyr_text caption = {0};
    if (self->moves.count == MOST_MOVES)
        return PYR_FAIL(error, PYR_BAD_INPUT, "at most %d moves can be drawn", MOST_MOVES);
    if (strlen(name) == 1)
        last_picture(self)->turn = *name;
    PYR_TRY(pyr_list_append(&self->moves, &name, 1, error));
    PYR_TRY(add_picture(colouring, self, last_picture(self)->colouring, error));
    pyr_text_printf(&caption, "after move %zu: %s", self->moves.count, name);
    return pyr_text_keep(&last_picture(self)->caption, &self->pool, &caption, error);
}

pyr_status add_path(steps *self, const pyr_problem *problem, const pyr_list *path,
                    pyr_error *error) {
    for (size_t i = 0; i < path->count; i++) {
        const pyr_move *move = &problem->moves[*(const pyr_step *)pyr_list_at(path, i)];
        pyr_colour *colouring = NULL;
        PYR_TRY(add_step(&colouring, self, move->name, error));
        pyr_apply(colouring, move->toward, problem->stickers);
    }
    return PYR_OK;
}

static pyr_status add_turn(steps *self, pyr_turn *turn, pyr_error *error) {
    pyr_colour *colouring = NULL;
    const char *name = NULL;
    pyr_text text = {0};
    pyr_power_write(&text, self->puzzle, turn->base, turn->power);
    PYR_TRY(pyr_text_keep(&name, &self->pool, &text, error));
    PYR_TRY(add_step(&colouring, self, name, error));
    const pyr_list alone = {.items = turn, .size = sizeof *turn, .count = 1};
    return pyr_sequence_apply(colouring, self->puzzle, &alone, NULL, error);
}

pyr_status add_sequence(steps *self, const char *sequence, pyr_error *error) {
    pyr_list turns = pyr_list_of(sizeof(pyr_turn));
    pyr_status status = pyr_sequence_parse(&turns, sequence, self->puzzle, error);
    for (size_t i = 0; i < turns.count && status == PYR_OK; i++)
        status = add_turn(self, pyr_list_at(&turns, i), error);
    pyr_list_clear(&turns);
    return status;
}

json_t *steps_as_json(const steps *self) {
    json_t *list = json_array();
    for (size_t i = 0; i < self->pictures.count; i++) {
        const pyr_picture *picture = pyr_list_at(&self->pictures, i);
        const char *move = i > 0 ? *(const char **)pyr_list_at(&self->moves, i - 1) : NULL;
        json_t *step = json_object();
        pyr_text state = {0};
        pyr_colouring_write(&state, self->puzzle, picture->colouring);
        pyr_json_set(&step, "move", pyr_json_string(move));
        pyr_json_set(&step, "state", pyr_json_take(&state));
        pyr_json_append(&list, step);
        pyr_text_clear(&state);
    }
    return list;
}

void clear_steps(steps *self) {
    pyr_list_clear(&self->pictures);
    pyr_list_clear(&self->moves);
    pyr_pool_clear(&self->pool);
}

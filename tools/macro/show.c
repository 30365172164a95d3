#include "common/board.h"
#include "common/output.h"
#include "macro/context.h"
#include "puzzle/sequence.h"

enum {
    EXACT_JSON_BITS = 53 /* a larger number is given as a string */
};

static const char *parity_of(const macro_context *self) {
    return pyr_perm_is_odd(self->last.perm, self->problem->stickers) ? "odd" : "even";
}

static pyr_status print_json(macro_context *self, const pyr_colour *state, const mpz_t order,
                             const cli_shortest *shortest, pyr_error *error) {
    const bool small = mpz_sizeinbase(order, 2) <= EXACT_JSON_BITS;
    json_t *object = json_object();
    pyr_json_set(&object, "state", pyr_json_string(spell_state(self, state)));
    pyr_json_set(&object, "cycles", pyr_json_string(spell_cycles(self, self->last.perm)));
    pyr_json_set(&object, "effect", pyr_json_string(spell_effect(self, self->last.perm)));
    pyr_json_set(&object, "order",
                 small ? pyr_json_number(mpz_get_ui(order)) : pyr_json_digits(order));
    pyr_json_set(&object, "parity", json_string(parity_of(self)));
    pyr_json_set(&object, "sequence", pyr_json_string(spell_moves(self)));
    pyr_json_set(&object, "length", pyr_json_number(self->last.length));
    pyr_json_set(&object, "shortest", pyr_json_string(shortest->moves));
    add_shortest_length(&object, shortest);
    return cli_emit_json(object, error);
}

static void write_text(macro_context *self, const pyr_colour *state, const mpz_t order,
                       const cli_shortest *shortest) {
    pyr_text *out = &self->out;
    if (self->problem->puzzle.places != NULL)
        cli_draw_board(out, &self->problem->puzzle, state, self->last.perm);
    pyr_text_printf(out, "state     %s\n", spell_state(self, state));
    pyr_text_printf(out, "cycles    %s\n", spell_cycles(self, self->last.perm));
    pyr_text_printf(out, "effect    %s\norder     ", spell_effect(self, self->last.perm));
    pyr_text_integer(out, order);
    pyr_text_printf(out, "\nparity    %s\n", parity_of(self));
    pyr_text_printf(out, "sequence  %s (%zu moves)\n", spell_moves(self), self->last.length);
    if (shortest->found)
        pyr_text_printf(out, "shortest  %s (%zu moves)\n", shortest->moves, shortest->length);
    else
        pyr_text_printf(out,
                        "shortest  not found; it has at least %zu moves, and --max-depth "
                        "searches further\n",
                        shortest->length);
}

pyr_status show(macro_context *self, pyr_error *error) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    pyr_colour state[PYR_MAX_POINTS];
    cli_shortest shortest;
    if (self->operand == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give a sequence, as in: show '[x, u]'");
    PYR_TRY(play(self, self->operand, error));
    bool is_turned = false;
    PYR_TRY(pyr_sequence_ends_turned(&is_turned, self->operand, puzzle, error));
    cli_note(self->arguments.quiet || !is_turned,
             "the sequence leaves the cube held in another way; what follows is of its face turns, "
             "as seen from the centres");
    PYR_TRY(shorten(&shortest, self, error));
    pyr_pull(state, puzzle->solved, self->last.perm, puzzle->stickers);
    pyr_status status = PYR_OK;
    mpz_t order;
    mpz_init(order);
    pyr_perm_order(order, self->last.perm, puzzle->stickers);
    if (self->arguments.json)
        status = print_json(self, state, order, &shortest, error);
    else
        write_text(self, state, order, &shortest);
    mpz_clear(order);
    return status;
}

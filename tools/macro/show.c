#include "common/board.h"
#include "common/output.h"
#include "macro/context.h"

/* A member of the JSON object, or a line of text. */
static void field(macro_context *self, const char *key, const char *value) {
    if (self->arguments.json)
        cli_json_string(&self->out, key, value);
    else
        pyr_text_printf(&self->out, "%-9s %s\n", key, value);
}

static void show_order(macro_context *self) {
    mpz_t order;
    mpz_init(order);
    pyr_perm_order(order, self->last.perm, self->problem->stickers);
    pyr_text_put(&self->out, self->arguments.json ? ", \"order\": " : "order     ");
    const char *quote = self->arguments.json && mpz_sizeinbase(order, 2) > 53 ? "\"" : "";
    pyr_text_put(&self->out, quote);
    pyr_text_integer(&self->out, order);
    pyr_text_put(&self->out, self->arguments.json ? quote : "\n");
    mpz_clear(order);
}

static void show_lengths(macro_context *self) {
    const cli_quick *exact = &self->exact;
    pyr_text *out = &self->out;
    if (!self->arguments.json) {
        pyr_text_printf(out, "sequence  %s (%zu moves)\n", spell_moves(self), self->last.length);
        if (exact->found)
            pyr_text_printf(out, "shortest  %s (%zu moves)\n", pyr_text_string(&exact->text),
                            exact->length);
        else
            pyr_text_printf(out,
                            "shortest  not found; it has at least %zu moves, and --max-depth "
                            "searches further\n",
                            exact->length);
        return;
    }
    cli_json_string(out, "sequence", spell_moves(self));
    cli_json_number(out, "length", self->last.length);
    cli_json_string(out, "shortest", exact->found ? pyr_text_string(&exact->text) : NULL);
    cli_json_number(out, exact->found ? "shortest_length" : "lower_bound", exact->length);
    pyr_text_put(out, "}\n");
}

pyr_status show(macro_context *self, pyr_error *error) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    const pyr_point *perm = self->last.perm;
    pyr_colour state[PYR_MAX_POINTS];
    if (self->operand == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give a sequence, as in: show '[x, u]'");
    PYR_TRY(play(self, self->operand, error));
    PYR_TRY(shorten(self, error));
    pyr_pull(state, puzzle->solved, perm, puzzle->stickers);
    if (self->arguments.json)
        pyr_text_put(&self->out, "{");
    else if (puzzle->places != NULL)
        cli_draw_board(&self->out, puzzle, state, perm);
    field(self, "state", spell_state(self, state));
    field(self, "cycles", spell_cycles(self, perm));
    field(self, "effect", spell_effect(self, perm));
    show_order(self);
    field(self, "parity", pyr_perm_is_odd(perm, puzzle->stickers) ? "odd" : "even");
    show_lengths(self);
    return PYR_OK;
}

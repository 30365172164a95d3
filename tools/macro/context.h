/* What the commands of pyramid-macro share. */
#ifndef TOOLS_MACRO_CONTEXT_H
#define TOOLS_MACRO_CONTEXT_H

#include "base/json.h"
#include "common/options.h"
#include "common/quick.h"

/* A sequence, and what playing it does. */
typedef struct played {
    pyr_list turns; /* cancelled */
    size_t length;
    pyr_point perm[PYR_MAX_POINTS];
} played;

typedef struct macro_context {
    cli_arguments arguments;
    const char *operand;
    const char *effect; /* the filters of find */
    const char *keep;
    const char *target;
    uint64_t pieces;
    uint64_t limit;
    const char *state; /* the position to explain */
    const char *scramble;
    uint64_t max_depth;

    pyr_handle *handle;
    const pyr_problem *problem; /* the handle's */
    pyr_handle *labelled;       /* the same moves, with every sticker told apart */
    size_t reach;               /* of a search on that */
    pyr_list symmetries;        /* that keep the moves */
    played last;
    pyr_text note; /* for a string that is about to be printed */
    pyr_text out;
} macro_context;

/* Reads a sequence into self->last. */
pyr_status play(macro_context *self, const char *sequence, pyr_error *error);

/* Seeks the shortest sequence with the same permutation as self->last. */
pyr_status shorten(cli_shortest *shortest, macro_context *self, pyr_error *error);

/* Adds the length of a shortest sequence to an object, or the bound on it. */
void add_shortest_length(json_t **object, const cli_shortest *shortest);

/* Each writes into self->note, and returns it. */
const char *spell_moves(macro_context *self);
const char *spell_cycles(macro_context *self, const pyr_point *perm);
const char *spell_effect(macro_context *self, const pyr_point *perm);
const char *spell_state(macro_context *self, const pyr_colour *colouring);

pyr_status show(macro_context *self, pyr_error *error);
pyr_status find(macro_context *self, pyr_error *error);
pyr_status prove(macro_context *self, pyr_error *error);
pyr_status explain(macro_context *self, pyr_error *error);

#endif

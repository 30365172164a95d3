/* A position, and what each of some moves makes of it in turn. */
#ifndef TOOLS_DRAW_STEPS_H
#define TOOLS_DRAW_STEPS_H

#include "base/json.h"
#include "draw/picture.h"
#include "puzzle/problem.h"

enum {
    MOST_MOVES = 1000
};

/* A zeroed one may be cleared. */
typedef struct steps {
    const pyr_puzzle *puzzle;
    pyr_list pictures; /* of pyr_picture: the position, and then one for each move */
    pyr_list moves;    /* of their names */
    pyr_pool pool;
} steps;

/* Begins with the position alone. The caption may be NULL, and is copied. */
pyr_status begin_steps(steps *self, const pyr_puzzle *puzzle, const pyr_colour *position,
                       const char *caption, pyr_error *error);

/* Each adds a picture for every move. PYR_BAD_INPUT if there would be more than MOST_MOVES. */
pyr_status add_path(steps *self, const pyr_problem *problem, const pyr_list *path,
                    pyr_error *error);
pyr_status add_sequence(steps *self, const char *sequence, pyr_error *error);

/* An array with the `move` and the `state` of each step. */
json_t *steps_as_json(const steps *self);

void clear_steps(steps *self);

#endif

/* A wrong solution is a right one with a statement added. Each such statement is written under
 * `if (MISTAKE(NAME))`, and reads its parameters as FLAW(name). The tool decides both as it runs. A
 * packaged program has its own statement, with the numbers written in, and none of the others
 * (package/sources.c). This file never goes into a package, nor does a line marked TOOL_ONLY. */
#ifndef KIT_MISTAKE_H
#define KIT_MISTAKE_H

#include <stdint.h>
#include <string.h>

/* wrong/wrong.c and wrong/family.c say what each is. */
enum {
    NO_MISTAKE,
    REVERSIBLE,
    WRONG_WAY_ROUND,
    BACKWARD_WITH_P,
    ANTICLOCKWISE,
    ONE_FACE_BACKWARDS,
    ONE_GOAL,
    UNMIRRORED_GOALS,
    STOPS_SHORT,
    FORBIDS_A_PAIR,
    CAPS_REPAINTS,
    NO_LAST_REPAINT,
    PRUNES_ACROSS_REPAINT,
    CANCELS_ACROSS_REPAINT,
    FACES_COMMUTE,
    TURNS_FIRST,
    IGNORES_HARMLESS_REPAINT,
    FIRST_MEETING,
    ANY_MEETING,
    LOSES_TRIANGLES,
    FOLDS_TRIANGLES,
    TRUSTS_A_HASH,
    NO_ZERO_MOVES,
    SECOND_HALF_REVERSED,
    OVERESTIMATES /* is made by iterative deepening; all the others by meeting in the middle */
};

typedef struct flaw {
    int mistake;
    int64_t lost, onto;     /* sets of triangles, with the last triangle in the lowest bit */
    int64_t base;           /* of a polynomial hash */
    int64_t first, second;  /* the moves of a forbidden pair */
    int64_t most_repaints;  /* on one side of the search */
    int64_t mended_by_move; /* the most triangles that a move is taken to put right */

    /* These two are no mistake, but they decide which tests expose one. */
    const char *order; /* in which the moves are tried; NULL for the usual */
    int table_depth;   /* to search from the goal before anything else; 0 to balance the sides */
} flaw;

#define MISTAKE(name) (moves->rules->flaw.mistake == (name))
#define FLAW(parameter) (moves->rules->flaw.parameter)

#define MOVE_IN_PLACE(place)                                                                       \
    (FLAW(order) == NULL ? (place) : (int)(strchr(moves->names, FLAW(order)[place]) - moves->names))

#define ASKED_TO_STOP(rules)                                                                       \
    ((rules)->should_stop != NULL && (rules)->should_stop((rules)->context))

#endif

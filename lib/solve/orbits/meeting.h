/* Meeting in the middle on turn orbits, which are the sets of classes that the turns alone
 * connect. The method is this project's own, and docs/solve.md teaches it.
 *
 * Let the position's side have radius k, and the table's m. Take a solution of k + m + 2 moves, and
 * call its first k + 1 moves its opening. Cut it after the opening's last re-paint, and before the
 * next re-paint. The first part leads to a member of the position's side, and the last part from a
 * member of the table. Only turns lie between, so those two members are in one turn orbit. Hence a
 * sweep that looks up every member of the side finds the opening of every such solution. */
#ifndef PYR_SOLVE_ORBITS_MEETING_H
#define PYR_SOLVE_ORBITS_MEETING_H

#include "solve/orbits/orbit_table.h"
#include "solve/orbits/turn_group.h"

typedef enum pyr_wanted {
    PYR_ANY_SOLUTION, /* the sweep ends once the best solution is short enough */
    PYR_FIRST_OPENING,
    PYR_ALL_OPENINGS
} pyr_wanted;

/* The shortest solution that is known. */
typedef struct pyr_best {
    size_t length; /* PYR_ANY_DEPTH if none is */
    pyr_list steps;
} pyr_best;

typedef struct pyr_meeting {
    const pyr_resources *resources;
    const pyr_turn_group *group;
    const pyr_piece_hashes *hashes;
    const pyr_orbit_table *table;
    const pyr_side *side; /* of a kind that has the paths that are wanted */
    pyr_wanted wanted;    /* for openings, no shorter solution may exist */
    size_t enough;        /* moves, for PYR_ANY_SOLUTION */
    size_t most_matches;  /* that are examined for each member; SIZE_MAX to miss nothing */
} pyr_meeting;

typedef struct pyr_meeting_tally {
    uint64_t probes;
    uint64_t matches;
} pyr_meeting_tally;

/* Improves `best` by any match that it can, even if it fails. `openings` is an empty list of paths
 * of k + 1 steps. They come back once each, in the order of the moves. Neither depends on the
 * number of threads, except that the best solution does when only the first opening is wanted. */
pyr_status pyr_meeting_run(pyr_list *openings, pyr_best *best, pyr_meeting_tally *tally,
                           const pyr_meeting *meeting, pyr_error *error);

#endif

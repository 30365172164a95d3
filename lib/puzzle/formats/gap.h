/* The two ways of reading a file for GAP, and what they share. As in CayleyPy's files, a move's
 * name loses its M_, and `ip` lists the sets of points that look alike. */
#ifndef PYR_PUZZLE_FORMATS_GAP_H
#define PYR_PUZZLE_FORMATS_GAP_H

#include "puzzle/formats/gap_tokens.h"

typedef struct pyr_gap_outline {
    const char *end; /* of the program, which may quit before its file ends */
    size_t tokens;
    bool has_group;
} pyr_gap_outline;

/* Refuses the code at the cursor unless all of it is in GAP's language. */
pyr_status pyr_gap_check_syntax(pyr_gap_outline *outline, pyr_reading *in);

/* For a file that has a Group: its generators are the moves. */
pyr_status pyr_gap_read_group(pyr_reading *in, const pyr_gap_token *first);

/* For one that has none: every permutation that is written out is a move. */
pyr_status pyr_gap_scan(pyr_reading *in);

/* `alike` is a forest of the points (perm.h). */
pyr_status pyr_gap_make_puzzle(pyr_reading *in, size_t degree, pyr_point *alike);

const char *pyr_gap_move_name(const char *variable);

#endif

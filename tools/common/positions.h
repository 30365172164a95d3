/* The positions that a tool is given. All are read before any is used, so a fault late in a batch
 * is found at once. */
#ifndef TOOLS_COMMON_POSITIONS_H
#define TOOLS_COMMON_POSITIONS_H

#include "common/options.h"
#include "common/queue.h"
#include "puzzle/builtin/tetrahedron.h"

typedef struct cli_position {
    const char *metric; /* these two are as its file says, or NULL and PYR_ANY_DEPTH */
    size_t max_depth;
    pyr_point repaint[PYR_TRIANGLES]; /* if the puzzle has one */
    pyr_colour colouring[PYR_MAX_POINTS];
} cli_position;

typedef struct cli_positions {
    /* The caller sets these. The positions are the state, or those of the file. With neither, a
     * scramble starts from the solved one, and otherwise standard input is read. */
    const char *state;
    const char *scramble;
    const char *path;
    bool batch;          /* a scramble file with several positions sets this */
    bool makes_no_moves; /* so an instance may leave its re-paint out */

    cli_queue queue;    /* of cli_position, as far as the puzzle has stickers */
    const char *metric; /* of the position that was taken last */
} cli_positions;

/* Clear the queue even if this fails. */
pyr_status cli_read_positions(cli_positions *positions, pyr_handle *handle,
                              const cli_arguments *arguments, pyr_error *error);

/* Turns the handle to a position's re-paint and metric, and gives the position scrambled. The
 * solver is kept for as long as the positions share those. */
pyr_status cli_take_position(cli_position *position, cli_positions *positions, size_t index,
                             pyr_handle *handle, const cli_arguments *arguments, pyr_error *error);

#endif

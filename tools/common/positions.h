/* The positions that a tool is given. All are read before any is used, so a fault late in a batch
 * is found at once. */
#ifndef TOOLS_COMMON_POSITIONS_H
#define TOOLS_COMMON_POSITIONS_H

#include "common/options.h"

/* The positions are the state, or those of the file. With neither, a scramble starts from the
 * solved one, and otherwise standard input is read. */
typedef struct cli_position_request {
    const char *state;
    const char *scramble;
    const char *path;
    bool batch;          /* a scramble file with several positions sets this */
    bool makes_no_moves; /* so an instance may leave its re-paint out */
} cli_position_request;

/* Each item is a colouring, followed by its re-paint if the puzzle has one. It is not scrambled
 * yet, since that needs the puzzle with that re-paint. */
pyr_status cli_read_positions(pyr_list *positions, cli_position_request *request,
                              pyr_handle *handle, const cli_arguments *arguments, pyr_error *error);

/* Turns the handle to the re-paint of an item, and scrambles its colouring. The solver is kept for
 * as long as the positions share a re-paint. */
pyr_status cli_take_position(pyr_colour *item, const cli_position_request *request,
                             pyr_handle *handle, const cli_arguments *arguments, pyr_error *error);

#endif

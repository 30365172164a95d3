/* The positions that a tool is given. All are read before any is used, so a fault late in a batch
 * is found at once. */
#ifndef COMMON_POSITIONS_H
#define COMMON_POSITIONS_H

#include "base/text.h"
#include "common/options.h"

typedef struct cli_positions {
    /* The caller sets these. The positions are the state, or those of the file. With neither, a
     * scramble starts from the solved one, and otherwise standard input is read. */
    const char *state;
    const char *scramble;
    pyr_positions_file file;

    size_t count;
    pyr_positions *read; /* NULL unless they come from the file */
    pyr_text taken;
} cli_positions;

/* Takes the file from the command line, if it is there. */
pyr_status cli_choose_positions(cli_positions *positions, cli_arguments *arguments,
                                pyr_error *error);

pyr_status cli_read_positions(cli_positions *positions, pyr_handle *handle, pyr_error *error);

/* As pyr_positions_take, and with the scramble made. */
pyr_status cli_take_position(pyr_position *position, cli_positions *positions, size_t index,
                             pyr_handle *handle, pyr_error *error);

/* Comes before closing the handle. */
void cli_clear_positions(cli_positions *positions);

#endif

/* Puzzles in files: twsearch's .tws, KPuzzle JSON, GAP's language, and a plain format of our own.
 */
#ifndef PYR_PUZZLE_FORMATS_FORMATS_H
#define PYR_PUZZLE_FORMATS_FORMATS_H

#include "base/input.h"
#include "puzzle/problem.h"

#define PYR_MAX_PUZZLE_BYTES (32 * PYR_MIB)

/* Reads decoded text, in the format that its first words show. The puzzle keeps the text. `group`
 * chooses among those of a file for GAP, by its name or its line, and may be NULL. */
pyr_status pyr_format_read(pyr_puzzle *puzzle, const char *name, const char *group,
                           pyr_cursor cursor, pyr_error *error);

/* Whether the text is a twsearch scramble file or a KPuzzle pattern, and not plain positions. */
bool pyr_format_has_positions(pyr_cursor cursor);

/* Appends its colourings, of which there is at least one, each at the start of an item of
 * `positions`. The hooks, which may be NULL, get a notice of each command that is passed over. */
pyr_status pyr_format_read_positions(pyr_list *positions, pyr_cursor cursor,
                                     const pyr_puzzle *puzzle, const pyr_hooks *hooks,
                                     pyr_error *error);

/* Makes its one position the solved one, even if that has other pieces (restate.h). */
pyr_status pyr_format_read_goal(pyr_puzzle *puzzle, pyr_cursor cursor, pyr_error *error);

/* Writes the problem's puzzle with its allowed moves, as "tws", "kpuzzle", "gap" or "plain".
 * `losses` gets a line for each thing that the format cannot say. */
pyr_status pyr_format_write(pyr_text *text, pyr_text *losses, const char *format,
                            const pyr_problem *problem, pyr_error *error);

#endif

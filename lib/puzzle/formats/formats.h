/* Puzzles in files: twsearch's .tws, KPuzzle JSON, GAP's language, and a plain format of our own.
 */
#ifndef PYR_PUZZLE_FORMATS_FORMATS_H
#define PYR_PUZZLE_FORMATS_FORMATS_H

#include "puzzle/formats/reading.h"
#include "puzzle/problem.h"

#define PYR_MAX_PUZZLE_BYTES (32 * PYR_MIB)

/* Reads decoded text, in the format that its first words show. The puzzle keeps the text. `group`
 * chooses among those of a file for GAP, by its name or its line, and may be NULL. So may
 * the resources, here and below; a file that would outgrow them is PYR_LIMIT. */
pyr_status pyr_format_read(pyr_puzzle *puzzle, const char *name, const char *group,
                           pyr_cursor cursor, const pyr_resources *resources, pyr_error *error);

/* Whether the text is a twsearch scramble file or a KPuzzle pattern, and not plain positions. */
bool pyr_format_has_positions(pyr_cursor cursor);

/* Visits its positions, of which there is at least one. */
pyr_status pyr_format_read_positions(pyr_position_visitor visitor, pyr_cursor cursor,
                                     const pyr_puzzle *puzzle, const pyr_resources *resources,
                                     pyr_error *error);

/* Makes its one position the solved one, even if that has other pieces (restate.h). */
pyr_status pyr_format_read_goal(pyr_puzzle *puzzle, pyr_cursor cursor,
                                const pyr_resources *resources, pyr_error *error);

/* Writes the problem's puzzle with its allowed moves, as "tws", "kpuzzle", "gap" or "plain".
 * `losses` gets a line for each thing that the format cannot say. PYR_BAD_INPUT if the depths would
 * then change, whatever options the file were read with. */
pyr_status pyr_format_write(pyr_text *text, pyr_text *losses, const char *format,
                            const pyr_problem *problem, pyr_error *error);

#endif

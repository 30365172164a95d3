/* Puzzles in files. */
#ifndef PYR_PUZZLE_FORMATS_FORMATS_H
#define PYR_PUZZLE_FORMATS_FORMATS_H

#include "puzzle/problem.h"

/* Writes the problem's puzzle with its allowed moves. `losses` gets a line for each thing that the
 * format cannot say. */
pyr_status pyr_format_write(pyr_text *text, pyr_text *losses, const char *format,
                            const pyr_problem *problem, pyr_error *error);

#endif

/* Names that the program which a file is written for can read. `losses` gets a line for each name
 * that changes. */
#ifndef PYR_PUZZLE_FORMATS_EXPORT_NAMES_H
#define PYR_PUZZLE_FORMATS_EXPORT_NAMES_H

#include "puzzle/problem.h"

typedef enum pyr_format {
    PYR_TWS,
    PYR_KPUZZLE,
    PYR_GAP,
    PYR_PLAIN
} pyr_format;

/* Gives a name for each base move that is allowed, and NULL for the others. */
pyr_status pyr_export_move_names(const char ***names, pyr_pool *pool, pyr_text *losses,
                                 pyr_format format, const pyr_problem *problem, pyr_error *error);

/* Replaces the sets by copies whose names can stand on a line of a .tws file. */
pyr_status pyr_export_set_names(const pyr_set **sets, size_t count, pyr_pool *pool,
                                pyr_text *losses, pyr_error *error);

#endif

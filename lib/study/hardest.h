/* Solving stored positions that have no solutions: the hardest of a run that has no table, or those
 * that a run with a table was stopped before it could solve, or had no memory for. The solver knows
 * nothing of the layers, so it checks their depth a second way. */
#ifndef PYR_STUDY_HARDEST_H
#define PYR_STUDY_HARDEST_H

#include "pyramid.h"

/* Solves those that the run's table holds. */
pyr_status pyr_handle_finish_positions(pyr_handle *handle, pyr_error *error);

#endif

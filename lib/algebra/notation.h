/* Permutations as people write them. A list pulls, like the array itself. Cycles push, as in
 * GAP: (2,5,8) sends what is at 2 to 5. */
#ifndef PYR_ALGEBRA_NOTATION_H
#define PYR_ALGEBRA_NOTATION_H

#include "algebra/perm.h"
#include "base/input.h"

/* Reads cycles if the text starts with a round bracket, and otherwise a list of `degree`
 * integers, bare or in square brackets. Stops at the first character that belongs to neither.
 * Cycles that share a point are multiplied from left to right. */
pyr_status pyr_perm_read(pyr_point *perm, pyr_cursor *cursor, size_t degree, pyr_error *error);

/* The same for decoded text that holds nothing else. `file` is as in pyr_cursor. */
pyr_status pyr_perm_read_whole(pyr_point *perm, const char *file, const char *text, size_t degree,
                               pyr_error *error);

/* The same for an option's value. */
pyr_status pyr_perm_parse(pyr_point *perm, const char *given, size_t degree, pyr_error *error);

/* "2 3 1" */
void pyr_perm_write_list(pyr_text *text, const pyr_point *perm, size_t degree);

/* "(1,3,2)", or "()" for the identity. */
void pyr_perm_write_cycles(pyr_text *text, const pyr_point *perm, size_t degree);

/* The same, kept in a pool. */
pyr_status pyr_keep_cycles(const char **cycles, pyr_pool *pool, const pyr_point *perm,
                           size_t degree, pyr_error *error);

#endif

#include "puzzle/contest.h"

#include "algebra/notation.h"
#include "base/number.h"
#include "puzzle/colouring.h"

pyr_status pyr_contest_read(pyr_colour *colouring, pyr_point *repaint, bool *has_repaint,
                            pyr_cursor *cursor, const pyr_puzzle *puzzle, pyr_error *error) {
    PYR_TRY(pyr_colouring_read(colouring, cursor, puzzle, error));
    cursor->at += strspn(cursor->at, " \n,;");
    const char next = *cursor->at;
    *has_repaint = puzzle->repaint != NULL && (pyr_is_digit(next) || next == '[' || next == '(');
    return *has_repaint ? pyr_perm_read(repaint, cursor, pyr_as_defined(puzzle)->stickers, error)
                        : PYR_OK;
}

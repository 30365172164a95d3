/* How the states of a puzzle are laid out as the rows and columns of a matrix. docs/dense.md has
 * examples.
 *
 * A state is written as a few digits. Each digit looks at some of the stickers, and in a puzzle of
 * pieces it may see only which piece a sticker belongs to, or only which side of it shows. One
 * digit is the column. The others make a numeral, which stands for the row. A digit has few values,
 * so what the moves do to them is tabulated, and the rest is arithmetic. */
#ifndef PYR_SEARCH_MATRIX_LAYOUT_H
#define PYR_SEARCH_MATRIX_LAYOUT_H

#include "base/json.h"
#include "puzzle/problem.h"

/* The digits of a row are numbered from 0. */
enum {
    PYR_LEAD,
    PYR_MAX_ROW_DIGITS = 4,
    PYR_COLUMN_DIGIT = PYR_MAX_ROW_DIGITS,
    PYR_DIGITS,
    PYR_NO_DIGIT = PYR_DIGITS
};

typedef enum pyr_form {
    PYR_NO_FORM,
    /* The moves keep the digits apart. */
    PYR_PRODUCT,
    /* The lead digit is a base: one orbit with its colours merged. Each of its values has a
     * carrier, which is a permutation that takes the target's base to it. A carried digit looks at
     * the places to which the carrier has taken its stickers. */
    PYR_BASED,
    /* One orbit is cut in two, the lead digit and the columns, and some moves cross the cut. A row
     * has a column for each arrangement of the colours that its lead digit leaves over. */
    PYR_CUT
} pyr_form;

typedef struct pyr_layout {
    pyr_form form;
    size_t row_digits;
    /* By sticker of the target: the digit that sees its piece, and the one that sees its side. In a
     * puzzle that is not made of pieces, the first sees the whole colour. */
    uint8_t piece_in[PYR_MAX_POINTS];
    uint8_t side_in[PYR_MAX_POINTS];
    /* A base tells the colours below `kept` apart. Of the others it sees only whether they are
     * below `split`. */
    size_t kept;
    size_t split;
    bool carried[PYR_DIGITS];
    bool ordered;  /* a table gives each numeral its row (orbits.h); otherwise the two are equal */
    bool is_early; /* that of a descriptor before version 4, which is read but is no longer made */
} pyr_layout;

/* Steps through the digits of the row, and then the column, from PYR_LEAD to PYR_DIGITS. */
static inline size_t pyr_next_digit(const pyr_layout *layout, size_t digit) {
    return digit + 1 == layout->row_digits ? PYR_COLUMN_DIGIT : digit + 1;
}

/* NULL unless pieces and sides can be seen apart. */
static inline const pyr_facet *pyr_facets_of(const pyr_problem *problem) {
    return problem->action.renaming ? NULL : problem->puzzle.facets;
}

/* Gives each sticker the first one of its piece, or itself if there are no facets. */
void pyr_first_stickers(pyr_point *firsts, const pyr_problem *problem);

json_t *pyr_layout_json(const pyr_layout *layout, size_t stickers);

/* False if it is no layout of this problem. */
bool pyr_layout_read(pyr_layout *layout, const json_t *json, const pyr_problem *problem);

/* Early descriptors have a "split", whose "kind" is "stickers", "twists" or "cosets". Its "in_rows"
 * has a 1 or a 0 for each sticker, and so many of the last colours are "merged". */
bool pyr_layout_read_early(pyr_layout *layout, const char *kind, const char *in_rows, size_t merged,
                           const pyr_problem *problem);

/* ---- What a digit sees ---- */

typedef enum pyr_aspect {
    PYR_WHOLE,
    PYR_PIECE, /* as the colour of its side 0 */
    PYR_SIDE,
    PYR_MERGED /* as a base sees it */
} pyr_aspect;

/* A value of a digit is a colouring of its points. */
typedef struct pyr_view {
    const pyr_problem *problem;
    size_t degree;
    pyr_point *stickers; /* by point */
    uint8_t *aspects;    /* by point */
    pyr_point *point_of; /* by sticker. One point may stand for all the stickers of a piece */
    size_t kept;
    size_t split;
    unsigned bits; /* of a colour in a key */
    size_t words;  /* in a key */
} pyr_view;

enum {
    PYR_MAX_VALUE_WORDS = PYR_MAX_POINTS / (64 / PYR_POINT_BITS)
};

pyr_status pyr_view_init(pyr_view *view, pyr_pool *pool, const pyr_layout *layout, size_t digit,
                         const pyr_problem *problem, pyr_error *error);

/* Puts the points in another order, as pyr_apply would. */
void pyr_view_reorder(pyr_view *view, const pyr_point *order);

/* The value that a colouring has at `places`, which are the view's stickers unless it is carried.
 */
void pyr_view_look(pyr_colour *value, const pyr_view *view, const pyr_colour *colouring,
                   const pyr_point *places);

/* What a permutation of the stickers does to the points. It must keep them together. */
void pyr_view_restrict(pyr_point *result, const pyr_view *view, const pyr_point *perm);

/* The renaming must keep sides, if the view sees them apart from pieces. */
void pyr_view_rename(pyr_colour *result, const pyr_view *view, const pyr_colour *names,
                     const pyr_colour *value);

void pyr_view_pack(uint64_t *key, const pyr_view *view, const pyr_colour *value);

#endif

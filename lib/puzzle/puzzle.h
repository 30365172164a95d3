/* The model. A puzzle is a solved colouring and named permutations, and nothing else. */
#ifndef PYR_PUZZLE_PUZZLE_H
#define PYR_PUZZLE_PUZZLE_H

#include "base/text.h"
#include "perm/perm.h"

typedef enum pyr_metric {
    PYR_FORWARD, /* each move only as defined */
    PYR_QUARTER, /* and its inverse */
    PYR_HALF     /* every power */
} pyr_metric;

typedef enum pyr_role {
    PYR_TWO_WAY,
    PYR_ONE_WAY, /* no other power of it is a move, in any metric */
    PYR_SPARE    /* a rotation or an alias, which is a move only if the rules name it */
} pyr_role;

typedef struct pyr_base_move {
    const char *name;
    const pyr_point *perm;
    uint64_t order; /* UINT64_MAX if it is that large */
    pyr_role role;
} pyr_base_move;

/* Where a sticker is drawn. Rows and columns count stickers. */
typedef struct pyr_place {
    uint16_t row;
    uint16_t column;
} pyr_place;

/* Pieces of one kind, such as the edges. The moves need not keep them whole. */
typedef struct pyr_set {
    const char *name; /* of one piece */
    size_t pieces;
    size_t sides;        /* stickers on each */
    pyr_point *stickers; /* piece by piece, in the order that a twist carries them round */
} pyr_set;

/* What a colour stands for in a puzzle that is given as pieces (pieces.h). */
typedef struct pyr_facet {
    uint16_t set;
    uint16_t label;
    uint16_t side;
    uint16_t period;
} pyr_facet;

typedef struct pyr_puzzle {
    const char *name;
    size_t stickers;
    size_t colours;
    const char **colour_names;
    pyr_colour *solved;
    pyr_list moves;      /* of pyr_base_move */
    pyr_list sets;       /* of pyr_set; every sticker is in one */
    pyr_list symmetries; /* permutations: every symmetry of the solid or board, if known */
    pyr_facet *facets;   /* by colour; NULL unless the puzzle is given as pieces */
    bool from_zero;      /* its labels are written from 0 */
    const char *source;  /* the text of its file, or NULL */
    pyr_place *places;   /* by sticker; NULL if the puzzle has no picture */
    bool triangular;     /* its stickers are triangles, and those that begin a row point down */
    bool letters;        /* moves are letters, written without spaces, and capitals undo them */
    bool any_goal;       /* by default, any renaming of the solved colours is a goal */
    bool renamed_states; /* the rules in force rename colours, so a state may have any names */
    pyr_metric metric;   /* the default */
    const pyr_point *repaint; /* the move that each instance supplies; NULL if there is none */
    pyr_pool pool;
} pyr_puzzle;

/* Makes room for the colouring and the colours' names, which the caller then fills in. */
pyr_status pyr_puzzle_init(pyr_puzzle *puzzle, const char *name, size_t stickers, size_t colours,
                           pyr_error *error);

/* Names colour i by the i-th character of `names`. */
pyr_status pyr_puzzle_name_colours(pyr_puzzle *puzzle, const char *names, pyr_error *error);

/* Names the colours 1, 2, 3 ... If there is one for each sticker, they are solved in that order. */
pyr_status pyr_puzzle_number_colours(pyr_puzzle *puzzle, pyr_error *error);

pyr_status pyr_puzzle_add_move(pyr_puzzle *puzzle, const char *name, const pyr_point *perm,
                               pyr_role role, pyr_error *error);

/* `stickers` is copied; if it is NULL, the set takes the stickers that follow those of earlier
 * sets. */
pyr_status pyr_puzzle_add_set(pyr_puzzle *puzzle, const char *name, size_t pieces, size_t sides,
                              const pyr_point *stickers, pyr_error *error);

void pyr_puzzle_clear(pyr_puzzle *puzzle);

static inline const pyr_base_move *pyr_puzzle_move(const pyr_puzzle *puzzle, size_t index) {
    return pyr_list_at(&puzzle->moves, index);
}

/* Returns the number of moves if none has the name. */
size_t pyr_puzzle_find_move(const pyr_puzzle *puzzle, const char *name, size_t length);

static inline const pyr_set *pyr_puzzle_set(const pyr_puzzle *puzzle, size_t index) {
    return pyr_list_at(&puzzle->sets, index);
}

static inline const pyr_point *pyr_set_piece(const pyr_set *set, size_t piece) {
    return set->stickers + piece * set->sides;
}

/* A colour that a colouring has more often than a state can. */
typedef struct pyr_surplus {
    size_t colour;
    size_t found;
    size_t allowed;
} pyr_surplus;

/* Compares how often each colour appears among the marked stickers, or among all if `marked` is
 * NULL. With `renaming`, the most frequent colours of the two are compared, then the next, and so
 * on. False if there is no surplus. */
bool pyr_find_surplus(pyr_surplus *surplus, const pyr_puzzle *puzzle, const pyr_colour *colouring,
                      const pyr_colour *target, const bool *marked, bool renaming);

/* Names the marked stickers: "the tips and centres" if they are whole sets, or "stickers 1,5,9". */
void pyr_puzzle_write_stickers(pyr_text *text, const pyr_puzzle *puzzle, const bool *marked);

/* Writes the name of a power of a base move: a, A, a2 for letters; otherwise R, R', R2, R2'. */
void pyr_puzzle_write_power(pyr_text *text, const pyr_puzzle *puzzle, size_t base, int64_t power);

#endif

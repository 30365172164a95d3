/* The model. A puzzle is a solved colouring and named permutations, and nothing else. */
#ifndef PYR_PUZZLE_PUZZLE_H
#define PYR_PUZZLE_PUZZLE_H

#include "algebra/perm.h"
#include "base/map.h"
#include "base/text.h"

enum {
    PYR_MAX_ROTATIONS = 240
};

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
    bool from_rules; /* it is a power or a sequence that the rules name, and not the puzzle's own */
    bool repaints;   /* it is the re-paint, or a sequence with that in it */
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
    size_t first_piece;  /* the number of pieces in the sets before it */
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
    pyr_list rotations;  /* permutations: every way to hold it, if known. The identity is first */
    pyr_facet *facets;   /* by colour; NULL unless the puzzle is given as pieces */
    pyr_map labels;      /* from a set and a label to 1 + the colour of that label's side 0 */
    bool from_zero;      /* its labels are written from 0 */
    const char *source;  /* the text of its file, or NULL */
    pyr_place *places;   /* by sticker; NULL if the puzzle has no picture */
    bool triangular;     /* its stickers are triangles, and those that begin a row point down */
    bool letters;        /* moves are letters, written without spaces, and capitals undo them */
    bool is_cube;        /* its sequences may have rotations, wide moves and slices (sequence.c) */
    bool has_fixed_centres; /* they have no stickers here, but show how the puzzle is held */
    bool any_goal;          /* by default, any renaming of the solved colours is a goal */
    bool renamed_states;    /* the rules in force rename colours, so a state may have any names */
    pyr_metric metric;      /* the default */
    /* A hint to the solver, or 0. A good quotient sees every twist, and where so many of the first
     * set's last pieces are, in any order. */
    size_t hinted_pieces;
    const char *doubt; /* why its file leaves the generators open, or NULL if it does not */
    /* The move that each instance supplies, or NULL. It is on the stickers as they are defined. */
    const pyr_point *repaint;
    /* The rest is NULL unless the rules have restated the puzzle (restate.h). */
    struct pyr_puzzle *original;
    const pyr_point *kept; /* by sticker: its number in the original */
    const char *omit_rule; /* these two are in one fixed spelling; NULL if they change nothing */
    const char *solved_rule;
    pyr_pool pool;
} pyr_puzzle;

static inline const pyr_puzzle *pyr_as_defined(const pyr_puzzle *puzzle) {
    return puzzle->original != NULL ? puzzle->original : puzzle;
}

/* Makes room for the colouring and the colours' names, which the caller then fills in. */
pyr_status pyr_puzzle_init(pyr_puzzle *puzzle, const char *name, size_t stickers, size_t colours,
                           pyr_error *error);

/* Names colour i by the i-th character of `names`. */
pyr_status pyr_puzzle_name_colours(pyr_puzzle *puzzle, const char *names, pyr_error *error);

/* Names the colours 1, 2, 3 ... If there is one for each sticker, they are solved in that order. */
pyr_status pyr_puzzle_number_colours(pyr_puzzle *puzzle, pyr_error *error);

/* Keeps just the colours of the solved colouring, with their names and in their order. Not for a
 * puzzle that is given as pieces. */
void pyr_puzzle_drop_unused_colours(pyr_puzzle *puzzle);

pyr_status pyr_puzzle_add_move(pyr_puzzle *puzzle, const char *name, const pyr_point *perm,
                               pyr_role role, pyr_error *error);

/* `stickers` is copied; if it is NULL, the set takes the stickers that follow the last one of the
 * set before. */
pyr_status pyr_puzzle_add_set(pyr_puzzle *puzzle, const char *name, size_t pieces, size_t sides,
                              const pyr_point *stickers, pyr_error *error);

/* Makes the rotations, as the group that these permutations generate. If that has more than
 * PYR_MAX_ROTATIONS elements, or only one, there are none. */
pyr_status pyr_puzzle_set_rotations(pyr_puzzle *puzzle, const pyr_list *generators,
                                    pyr_error *error);

void pyr_puzzle_clear(pyr_puzzle *puzzle);

static inline const pyr_base_move *pyr_puzzle_move(const pyr_puzzle *puzzle, size_t index) {
    return pyr_list_at(&puzzle->moves, index);
}

/* The move that was added last, to be changed. */
static inline pyr_base_move *pyr_puzzle_newest_move(pyr_puzzle *puzzle) {
    return pyr_list_at(&puzzle->moves, puzzle->moves.count - 1);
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

/* Counts them by their sets, as in "4 tips and 2 edge stickers". The sets' names must take an s. */
void pyr_puzzle_write_pieces(pyr_text *text, const pyr_puzzle *puzzle, const bool *marked);

/* Writes nothing for 1, and otherwise ', 2 or 2'. */
void pyr_write_exponent(pyr_text *text, int64_t power);

/* Writes the plain name of a power of a base move: a, A, a2 for letters; otherwise R, R', R2, R2'.
 * Another move may have that name, so what is to be read again needs pyr_power_write. */
void pyr_puzzle_write_power(pyr_text *text, const pyr_puzzle *puzzle, size_t base, int64_t power);

#endif

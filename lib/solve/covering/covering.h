/* An upper bound on the pyramid's greatest depth, by covering every turn orbit with balls of turns.
 * It is the coset method of Rokicki, Kociemba, Davidson and Dethridge (2013), with the re-paint in
 * place of their second search. docs/bounds.md teaches it.
 *
 *     covering.c    the passes over all the orbits, and their file
 *     growth.c      finds each orbit and its first entry, and counts the classes
 *     refinement.c  gathers entries for the orbits that are open, until they cover
 *     solution.c    follows the entries to the goal, and makes entries of a solution */
#ifndef PYR_SOLVE_COVERING_COVERING_H
#define PYR_SOLVE_COVERING_COVERING_H

#include "search/checkpoint_file.h"
#include "solve/covering/cover.h"
#include "solve/covering/gather.h"

typedef enum pyr_pass_kind {
    PYR_GROWING,  /* finds the orbits whose first entries have the pass's depth */
    PYR_WIDENING, /* gives those orbits lists */
    PYR_REFINING  /* lowers the bounds of the open orbits of that depth or more */
} pyr_pass_kind;

/* How far the work has got. These are the numbers of its file. */
typedef struct pyr_covering_state {
    uint64_t version;
    uint64_t capacity;
    uint64_t expected; /* orbits */
    uint64_t pass;
    uint64_t depth;
    uint64_t cursor;  /* the slots before it are done in this pass */
    uint64_t deepest; /* of the first entries */
    uint64_t is_widened;
    uint64_t crossed; /* entrances, in growing */
} pyr_covering_state;

/* What a thread works with. */
typedef struct pyr_coverer {
    pyr_gatherer gatherer;
    pyr_cover cover;
    pyr_list left;
} pyr_coverer;

typedef struct pyr_covering {
    const pyr_analysis *analysis;
    pyr_resources resources;
    pyr_hooks silent;
    pyr_piece_layout layout;
    pyr_turn_group group;
    pyr_turnings *turnings;
    pyr_namer *namer;
    pyr_crossings crossings;
    pyr_ledger ledger;
    pyr_coverer *threads;
    size_t most_effort;
    uint64_t spare_memory; /* of the resources, which it leaves for a solver */

    pyr_covering_state state;
    _Atomic uint64_t orbits;
    _Atomic uint64_t classes;
    _Atomic uint64_t crossed;
    /* No class is deeper than this, and the orbits that have it are *open*. 0 while growing. */
    size_t bound;
    uint64_t with_bound[UINT8_MAX + 1]; /* orbits, when they were last counted */
    /* The colourings that the last stretch could not bring below the bound, in the problem's order.
     * Their orbits stay open until they are given solutions. */
    pyr_list left;

    /* Of the pass, since it began or was taken up. */
    uint64_t first_cursor;
    double began;
    uint64_t stretch; /* of slots, to be done next */
    pyr_pool pool;
} pyr_covering;

/* The problem must have a layout, and its group be counted. The covering carries on from the file
 * if that is open. PYR_LIMIT if the orbits do not fit. Close it even if this fails. */
pyr_status pyr_covering_open(pyr_covering **covering, const pyr_analysis *analysis,
                             const pyr_checkpoint_file *file, const pyr_resources *resources,
                             pyr_error *error);

/* Accepts NULL. */
void pyr_covering_close(pyr_covering *covering);
PYR_RELEASED_BY(pyr_covering, pyr_covering_close)

/* Works for a second or so, or as long as one orbit takes. If it is stopped or finds no more room,
 * all that it has proven stands. */
pyr_status pyr_covering_advance(pyr_covering *covering, pyr_error *error);

/* Counts the orbits with each bound afresh. */
void pyr_covering_count(pyr_covering *covering);

/* A forecast for lowering the bound by one, or 0 if it is too early for one. */
double pyr_covering_seconds_left(const pyr_covering *covering);

uint64_t pyr_covering_bytes(const pyr_covering *covering);

/* *fault is as for pyr_checkpoint_file_replace. */
pyr_status pyr_covering_save(int *fault, pyr_covering *covering, const pyr_checkpoint_file *file,
                             pyr_error *error);

/* ---- solution.c ---- */

/* Puts in `steps` a solution within the bound of the position's orbit, and replays it. */
pyr_status pyr_covering_solve(pyr_list *steps, pyr_covering *covering, const pyr_colour *position,
                              pyr_error *error);

/* A random state of some orbit that has the bound. */
void pyr_draw_from_open_orbit(pyr_colour *position, const pyr_covering *covering,
                              pyr_random *random);

/* A turning of an orbit's base, in the problem's order. */
void pyr_position_in_orbit(pyr_colour *position, const pyr_covering *covering, const pyr_slot *slot,
                           pyr_turning turning);

pyr_status pyr_covering_add_solution(pyr_covering *covering, const pyr_colour *position,
                                     const pyr_list *steps, pyr_error *error);

/* ---- growth.c and refinement.c, for covering.c ---- */

/* The slots of one task. */
typedef struct pyr_slot_range {
    uint64_t first;
    uint64_t end;
} pyr_slot_range;

double pyr_estimate_orbits(const pyr_covering *covering);
pyr_status pyr_add_goal_orbit(pyr_covering *covering, pyr_error *error);
pyr_status pyr_grow_orbits(pyr_covering *covering, pyr_slot_range range, pyr_error *error);

/* Adds the orbits and their classes to the counts, from their names alone. */
pyr_status pyr_count_orbits(pyr_covering *covering, pyr_slot_range range, pyr_error *error);

enum {
    PYR_MOST_EFFORT = 5
};

/* What a thread needs for so much effort on an orbit. */
double pyr_bytes_for_effort(const pyr_crossings *crossings, size_t effort);

pyr_status pyr_refine_orbits(pyr_covering *covering, pyr_coverer *coverer, pyr_slot_range range,
                             pyr_error *error);

#endif

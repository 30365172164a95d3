/* The solver's use of meeting.h: how large a table to keep, and whether to meet on orbits at
 * all. Costs are counted as in goal.h.
 *
 * Where a re-paint has few turn orbits, nearly everything matches, and meeting on states is better.
 * That is not predicted but seen. A position is swept for every length in turn, from the least, so
 * the matches of each sweep foretell those of the next. The early sweeps cost little, and they give
 * a short solution long before it is proven. */
#ifndef PYR_SOLVE_ORBITS_ORBIT_SEARCH_H
#define PYR_SOLVE_ORBITS_ORBIT_SEARCH_H

#include "search/engine/analysis.h"
#include "solve/orbits/meeting.h"

/* Of a sweep, however short. */
#define PYR_LEAST_ORBIT_COST 1e5

/* Must not be moved. A zeroed one may be cleared. */
typedef struct pyr_orbit_search {
    const pyr_analysis *analysis;
    pyr_resources resources; /* the caller keeps `memory` at what this search alone may hold */
    pyr_piece_layout layout;
    pyr_piece_hashes *hashes; /* NULL until the first sweep, as is the group */
    pyr_turn_group group;
    pyr_orbit_table table;
    size_t too_large; /* the least radius that was found not to fit */
    double swept;     /* the cost of the probes of this table */
    pyr_pool pool;

    /* Of the position in hand. */
    pyr_colour position[PYR_TRIANGLES];
    size_t last_length;     /* the caller's guess at the last that will be swept for, or 0 */
    size_t length;          /* that the last sweep was for; 0 before the first */
    pyr_meeting_tally last; /* of that sweep */
    double growth;          /* of the matches, that is expected for each further length */
    pyr_meeting_tally done; /* by all the sweeps */
    double seconds;
} pyr_orbit_search;

/* The problem must have a layout, and its moves must be analysed. This builds nothing yet. */
void pyr_orbit_search_init(pyr_orbit_search *search, const pyr_analysis *analysis,
                           const pyr_resources *resources);
void pyr_orbit_search_clear(pyr_orbit_search *search);
uint64_t pyr_orbit_search_bytes(const pyr_orbit_search *search);

/* Turns to a position, which is in the problem's own order. */
void pyr_orbit_search_begin(pyr_orbit_search *search, const pyr_colour *position);

/* The length that the next sweep of the position would be for. */
size_t pyr_orbit_search_next_length(const pyr_orbit_search *search);

/* What a sweep for that length, or a greater one, is likely to cost. Infinite if there can be none.
 */
double pyr_orbit_search_cost(const pyr_orbit_search *search, size_t length);

/* About what it will hold after the next sweep. */
uint64_t pyr_orbit_search_next_bytes(const pyr_orbit_search *search);

/* Makes the next sweep, whose cost must be finite, after enlarging the table if that pays. Clear
 * `openings` even if this fails. With too little memory it does nothing, and the cost then rises.
 */
pyr_status pyr_orbit_search_sweep(pyr_list *openings, pyr_best *best, pyr_orbit_search *search,
                                  pyr_wanted wanted, size_t enough, pyr_error *error);

/* Improves `best` with a fixed effort, which need not find any solution. The result depends only on
 * the position, unless the memory is too small for the usual table. */
pyr_status pyr_orbit_search_quickly(pyr_best *best, pyr_orbit_search *search, pyr_error *error);

#endif

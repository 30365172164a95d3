/* Finding which rows belong together, from the generators alone.
 *
 * The local moves are as many base moves as still generate a small group on the rows' stickers. On
 * the pyramid they are the turns, which move the tips and centres in just 324 ways. That group cuts
 * the rows into small orbits, which only the other moves, the far ones, ever leave. */
#ifndef PYR_SEARCH_DENSE_ORBITS_H
#define PYR_SEARCH_DENSE_ORBITS_H

#include "search/table/matrix.h"

typedef struct pyr_local_group {
    size_t order; /* 1 if no move is local */
    size_t moves;
    size_t far_moves;
    bool is_local[PYR_MAX_MOVES];
    /* By element and then by local move, the element that it leads to. Element 0 is the identity,
     * and each of the others appears before its own line does. */
    pyr_list products; /* of uint16_t */
} pyr_local_group;

/* Finds all but the products, and leaves nothing to clear. */
pyr_status pyr_local_group_find(pyr_local_group *group, const pyr_problem *problem,
                                const pyr_split *split, pyr_error *error);

/* Adds the products. Clear the group even if this fails. */
pyr_status pyr_local_group_tabulate(pyr_local_group *group, const pyr_problem *problem,
                                    const pyr_split *split, pyr_error *error);
void pyr_local_group_clear(pyr_local_group *group);

static inline size_t pyr_local_product(const pyr_local_group *group, size_t element, size_t move) {
    return ((const uint16_t *)group->products.items)[element * group->moves + move];
}

/* Gives the row that each element takes `row` to, with the renaming on the way. An orbit that is
 * smaller than the group has its rows several times. */
void pyr_orbit_unfold(pyr_link *images, const pyr_local_group *group, const pyr_matrix *matrix,
                      uint32_t row);

/* Renumbers the rows orbit by orbit, with the orbits that far moves join near each other. The order
 * depends on nothing but the problem. `starts` is an empty list of uint32_t, and gets the first row
 * of each orbit. */
pyr_status pyr_orbits_arrange(pyr_list *starts, pyr_matrix *matrix, const pyr_local_group *group,
                              const pyr_hooks *hooks, pyr_error *error);

#endif

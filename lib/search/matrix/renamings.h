/* The renamings of the colours that a matrix takes out of its rows.
 *
 * A value of the lead digit stands for all its renamings. A state is renamed to match that value
 * before its other digits are read. Renamings that a layout cannot use leave copies of each class
 * in the matrix, which a search reaches at the same depth. */
#ifndef PYR_SEARCH_MATRIX_RENAMINGS_H
#define PYR_SEARCH_MATRIX_RENAMINGS_H

#include "search/matrix/layout.h"

enum {
    PYR_MAX_RENAMINGS = 720
};

/* A group, with the identity first. */
typedef struct pyr_renamings {
    size_t count;
    size_t colours;
    pyr_colour *names; /* for each renaming, the new name of each colour */
    uint16_t *openers; /* by colour: how many give it the least name, and then room for them all */
    /* These are NULL until the group is tabulated. */
    uint16_t *products;
    uint16_t *inverses;
} pyr_renamings;

static inline const pyr_colour *pyr_names_of(const pyr_renamings *group, size_t renaming) {
    return group->names + renaming * group->colours;
}

/* The renaming that does `inner` and then `outer`. */
static inline uint32_t pyr_compose(const pyr_renamings *group, size_t outer, size_t inner) {
    return group->products[outer * group->count + inner];
}

/* Lists those that a layout can use. The count is 0 if it cannot take the problem's goals. */
pyr_status pyr_renamings_list(pyr_renamings *group, pyr_pool *pool, const pyr_layout *layout,
                              const pyr_problem *problem, pyr_error *error);

/* Puts those that are `wanted` first, and then makes the tables. */
pyr_status pyr_renamings_tabulate(pyr_renamings *group, pyr_pool *pool, const bool *wanted,
                                  pyr_error *error);

/* The first renaming that makes the least value of this one. */
size_t pyr_least_renaming(const pyr_renamings *group, const pyr_view *view,
                          const pyr_colour *value);

/* Whether a renaming leaves a value as it is. */
bool pyr_renaming_keeps(const pyr_renamings *group, size_t renaming, const pyr_view *view,
                        const pyr_colour *value);

/* A stored renaming has four bits for each colour if any renaming is a goal, and is otherwise its
 * place in the list. The second gives false if the code is no renaming. */
uint32_t pyr_renaming_code(const pyr_renamings *group, size_t renaming, const pyr_action *action);
bool pyr_renaming_decode(pyr_colour *names, const pyr_renamings *group, uint32_t code,
                         const pyr_action *action);

#endif

/* Permutations that act on a colouring, and what can be said of them without a chain. */
#ifndef PYR_ALGEBRA_ACTION_H
#define PYR_ALGEBRA_ACTION_H

#include "algebra/perm.h"
#include "base/memory.h"

/* Several goals, which a group of rotations makes of a colouring. If each of them is a renaming of
 * it, then those renamings are a group too, and keep every depth. A class is then the `count`
 * colourings that they make of one. Otherwise a class is one colouring. */
typedef struct pyr_rotated_goals {
    size_t count;                /* 0 if the colouring has no such goals */
    const pyr_colour *goals;     /* one after another. The first is the colouring itself */
    const pyr_colour *renamings; /* likewise: the new name of each colour. NULL if there are none */
} pyr_rotated_goals;

/* Permutations acting on a colouring. */
typedef struct pyr_action {
    size_t degree;
    size_t colours;
    bool renaming; /* any renaming of the colouring is as good as the colouring */
    const pyr_colour *colouring;
    pyr_rotated_goals rotated; /* never together with `renaming` */
    size_t generator_count;
    const pyr_point *generators; /* one after another */
} pyr_action;

static inline const pyr_point *pyr_action_generator(const pyr_action *action, size_t index) {
    return action->generators + index * action->degree;
}

/* The colourings that are goals, before any renaming. */
static inline size_t pyr_goal_count(const pyr_action *action) {
    return PYR_MAX(action->rotated.count, 1);
}

static inline const pyr_colour *pyr_action_goal(const pyr_action *action, size_t index) {
    return index == 0 ? action->colouring : action->rotated.goals + index * action->degree;
}

/* The classes at depth 0. They are those of the first so many goals. */
static inline size_t pyr_goal_classes(const pyr_action *action) {
    return action->rotated.renamings != NULL ? 1 : pyr_goal_count(action);
}

/* Whether a class has more than one colouring. */
static inline bool pyr_has_classes(const pyr_action *action) {
    return action->renaming || action->rotated.renamings != NULL;
}

/* For such an action: gives the least colouring of a class. `result` may be `colouring`. */
void pyr_action_normalise(pyr_colour *result, const pyr_action *action,
                          const pyr_colour *colouring);

/* `image` is the colouring with its points permuted. Tells whether it is also the colouring with
 * other names, and if so gives the new name of each colour that is in use. */
bool pyr_action_find_renaming(pyr_colour *names, const pyr_action *action, const pyr_colour *image);

/* Gives each point the least point of its orbit. */
void pyr_action_orbits(pyr_point *roots, const pyr_action *action);

/* The action on the points for which `keep` is true, which must be a union of orbits. It has
 * no rotated goals. */
pyr_status pyr_action_restrict(pyr_action *part, pyr_pool *pool, const pyr_action *action,
                               const bool *keep, pyr_error *error);

/* Joins two blocks of a forest, and then whichever others that forces (Atkinson's method). Each
 * point is left with its root. */
void pyr_action_join_blocks(pyr_point *forest, const pyr_action *action, pyr_point a, pyr_point b);

/* Whether some generator is an odd permutation. */
bool pyr_action_is_odd(const pyr_action *action);

/* The ways to rearrange the colours within each orbit. That bounds the colourings that the group
 * reaches, and needs no chain. */
double pyr_action_arrangements(const pyr_action *action);

/* The same for one colouring. Two points are in one orbit if they have the same root. */
double pyr_arrangements_in_orbits(const pyr_colour *colouring, const pyr_point *roots,
                                  size_t degree);

/* The number of colourings in a class. */
void pyr_class_size(mpz_t size, const pyr_action *action);

/* Whether any generator moves the point. */
bool pyr_action_moves(const pyr_action *action, size_t point);

#endif

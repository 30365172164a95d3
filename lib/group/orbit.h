/* A group, a colouring, and the exact size of everything about the colouring's orbit. */
#ifndef PYR_GROUP_ORBIT_H
#define PYR_GROUP_ORBIT_H

#include "group/stabiliser.h"

/* Permutations acting on a colouring. */
typedef struct pyr_action {
    size_t degree;
    size_t colours;
    bool renaming; /* any renaming of the colouring is as good as the colouring */
    const pyr_colour *colouring;
    size_t generator_count;
    const pyr_point *generators; /* one after another */
} pyr_action;

static inline const pyr_point *pyr_action_generator(const pyr_action *action, size_t index) {
    return action->generators + index * action->degree;
}

/* Gives each point the least point of its orbit. */
void pyr_action_orbits(pyr_point *roots, const pyr_action *action);

/* The action on the points for which `keep` is true, which must be a union of orbits. */
pyr_status pyr_action_restrict(pyr_action *part, pyr_pool *pool, const pyr_action *action,
                               const bool *keep, pyr_error *error);

/* Joins two blocks of a forest, and then whichever others that forces (Atkinson's method). Each
 * point is left with its root. */
void pyr_action_join_blocks(pyr_point *forest, const pyr_action *action, pyr_point a, pyr_point b);

/* Whether some generator is an odd permutation. */
bool pyr_action_is_odd(const pyr_action *action);

/* Builds the chain of the group that the generators make. Clear it even if this fails. */
pyr_status pyr_action_chain(pyr_chain *chain, const pyr_action *action, const pyr_hooks *hooks,
                            pyr_error *error);

/* The ways to rearrange the colours within each orbit. That bounds the colourings that the group
 * reaches, and needs no chain. */
double pyr_action_arrangements(const pyr_action *action);

/* Must not be moved. */
typedef struct pyr_orbit {
    pyr_chain chain;
    pyr_stabiliser stabiliser; /* of the colouring, or of its class if there is renaming */
    pyr_counts counts;
} pyr_orbit;

/* Fails with PYR_GAVE_UP after some seconds' worth of work. Clear the orbit even if this fails. */
pyr_status pyr_orbit_init(pyr_orbit *orbit, const pyr_action *action, const pyr_hooks *hooks,
                          pyr_error *error);
void pyr_orbit_clear(pyr_orbit *orbit);

pyr_status pyr_action_count(pyr_counts *counts, const pyr_action *action, const pyr_hooks *hooks,
                            pyr_error *error);

void pyr_counts_copy(pyr_counts *copy, const pyr_counts *counts);

/* The counts in the order that they are declared, for code that treats them all alike. */
enum {
    PYR_COUNT_KINDS = 5
};

const char *pyr_count_name(size_t kind);
mpz_srcptr pyr_count_of(const pyr_counts *counts, size_t kind);

/* The number of colourings in a class. */
void pyr_class_size(mpz_t size, const pyr_action *action);

#endif

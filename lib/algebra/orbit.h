/* A group, a colouring, and the exact size of everything about the colouring's orbit. */
#ifndef PYR_ALGEBRA_ORBIT_H
#define PYR_ALGEBRA_ORBIT_H

#include "algebra/action.h"
#include "algebra/stabiliser.h"

pyr_status pyr_action_order(mpz_t order, const pyr_action *action, const pyr_hooks *hooks,
                            pyr_error *error);

/* The colourings that the group reaches from one goal. */
typedef struct pyr_component {
    const pyr_colour *goal;
    pyr_stabiliser stabiliser; /* of that goal, or of its class if any renaming is as good */
    double share;              /* of the solvable colourings */
} pyr_component;

/* Must not be moved. */
typedef struct pyr_orbit {
    pyr_chain chain;
    /* The first is that of the colouring. Rotated goals that it lacks have others. */
    pyr_component *components;
    size_t component_count;
    pyr_counts counts;
    pyr_pool pool;
} pyr_orbit;

/* Fails with PYR_GAVE_UP after some seconds' worth of work. Clear the orbit even if this fails. */
pyr_status pyr_orbit_init(pyr_orbit *orbit, const pyr_action *action, pyr_effort effort,
                          pyr_error *error);
void pyr_orbit_clear(pyr_orbit *orbit);

/* Finds the component that a colouring is in, or NULL if it is unsolvable. If `element` is not
 * NULL, it gets one that turns the colouring into that component's goal. */
pyr_status pyr_orbit_locate(pyr_component **component, pyr_point *element, pyr_orbit *orbit,
                            const pyr_colour *colouring, pyr_error *error);

pyr_status pyr_orbit_holds(bool *solvable, pyr_orbit *orbit, const pyr_colour *colouring,
                           pyr_error *error);

/* A random element takes this goal to a uniformly random class. */
const pyr_colour *pyr_orbit_random_goal(const pyr_orbit *orbit, pyr_random *random);

void pyr_counts_copy(pyr_counts *copy, const pyr_counts *counts);

#endif

/* What a sweep is likely to take, by the formula of Korf, Reid and Edelkamp (2001): the states at
 * each distance from the position, times the share of them that the guide lets through. Costs are
 * counted in probes of a filter. */
#ifndef PYR_SOLVE_STATES_WORKLOAD_H
#define PYR_SOLVE_STATES_WORKLOAD_H

#include "solve/quotients/guide.h"

/* A sweep makes another layer if each thread would have few children to start from, or if enough of
 * them are repeats. What that share saves adds up over the moves that are left to the table. */
static inline bool pyr_stays_breadth_first(double children, double repeats, size_t moves) {
    return children <= 1e5 || repeats * (double)moves >= 1.5;
}

enum {
    PYR_KNOWN_BRANCHINGS = 8 /* the last stands for all that follow it */
};

/* How the paths multiply at each move: those that a first solution may have, and those that any
 * may. */
typedef struct pyr_branching {
    double first[PYR_KNOWN_BRANCHINGS];
    double every[PYR_KNOWN_BRANCHINGS];
} pyr_branching;

pyr_branching pyr_branching_of(const pyr_pairs *pairs);

typedef struct pyr_workload {
    const double *branching;    /* one of those two */
    const pyr_outlook *outlook; /* of the problem's own layers; it may be empty */
    const pyr_pruning *pruning;
    double starts;
    size_t length;
    double memory; /* for the layers */
} pyr_workload;

typedef struct pyr_sweep_size {
    double children;
    double probes; /* of those, the ones at the goal's table */
    double cost;   /* of the others */
} pyr_sweep_size;

pyr_sweep_size pyr_foresee_sweep(const pyr_workload *workload, size_t table_depth);

#endif

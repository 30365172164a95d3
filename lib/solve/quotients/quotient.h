/* One quotient of a problem, from the first look at it to its pruning table. Costs are counted in
 * probes of a filter, as in states/goal.h. */
#ifndef PYR_SOLVE_QUOTIENTS_QUOTIENT_H
#define PYR_SOLVE_QUOTIENTS_QUOTIENT_H

#include "solve/quotients/guide.h"

enum {
    PYR_MAX_TABLE_LOOKUPS = 12,
    PYR_ANTIPODES_KEPT = 100
};

typedef enum pyr_quotient_stage {
    PYR_SIZED,   /* its cost and its bytes are rough */
    PYR_PLANNED, /* they are as good as can be */
    PYR_WANTED,
    PYR_BUILT,
    PYR_DISCARDED
} pyr_quotient_stage;

typedef struct pyr_quotient {
    pyr_problem *problem;
    pyr_analysis analysis;
    pyr_list projections;
    size_t lookups; /* that differ, of those that a position can use */
    pyr_quotient_stage stage;
    bool is_stored;
    pyr_outlook outlook;
    double cost;       /* of building its table, or of loading it */
    double bytes;      /* of that table */
    double peak_bytes; /* while it is made */
    pyr_pruning_table table;
    pyr_list antipodes; /* some of its deepest colourings, once it has had a table */
    pyr_pool pool;
} pyr_quotient;

/* Takes the problem over. *quotient is NULL unless that is proven to be a quotient of the whole. */
pyr_status pyr_quotient_open(pyr_quotient **quotient, pyr_problem *problem, pyr_analysis *whole,
                             pyr_error *error);

/* Accepts NULL. */
void pyr_quotient_close(pyr_quotient *quotient);
PYR_RELEASED_BY(pyr_quotient, pyr_quotient_close)

/* Whether the first, through some projection, already sees all that the second does. */
bool pyr_quotient_covers(const pyr_quotient *one, const pyr_quotient *other,
                         const pyr_problem *whole);

/* The least that a class of a table is likely to cost. */
double pyr_cost_per_class(const pyr_problem *problem);

/* Counts the first layers of a problem, and guesses the rest. With too little memory it leaves the
 * outlook as it is. */
pyr_status pyr_sample_outlook(pyr_outlook *outlook, pyr_analysis *analysis,
                              const pyr_resources *resources, pyr_error *error);

/* The job that makes a table for a quotient. */
pyr_job pyr_quotient_job(void);

/* Asks the dense engine what the table would take. PYR_LIMIT if it cannot make one. */
pyr_status pyr_quotient_plan(pyr_quotient *quotient, const pyr_resources *resources,
                             pyr_error *error);

/* These two give it its table, from a stored one or by enumeration. After PYR_LIMIT it has none. */
pyr_status pyr_quotient_load(pyr_quotient *quotient, const pyr_table *stored,
                             const pyr_resources *resources, pyr_error *error);
pyr_status pyr_quotient_build(pyr_quotient *quotient, const pyr_resources *resources,
                              pyr_error *error);

/* Drops each projection that gives the same answers as an earlier one, on some random states. */
pyr_status pyr_quotient_drop_twins(pyr_quotient *quotient, const pyr_problem *whole,
                                   pyr_error *error);

/* Adds the lookups of its table that a position can use, while the guide has room. */
pyr_status pyr_quotient_guide(pyr_guide *guide, pyr_quotient *quotient, const pyr_problem *whole,
                              const pyr_colour *position, pyr_error *error);

#endif

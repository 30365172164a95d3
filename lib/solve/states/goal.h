/* The goal's side of a meeting in the middle: the table that a search aims for, and the filter of
 * its last layer. It starts as the stored table, if there is one. It moves into memory, or grows,
 * when that costs less than the sweeps that it saves. Costs are counted in probes of a filter. */
#ifndef PYR_SOLVE_STATES_GOAL_H
#define PYR_SOLVE_STATES_GOAL_H

#include "search/engine/engine.h"
#include "search/table/descent.h"
#include "search/table/resident.h"
#include "solve/states/filter.h"
#include "solve/states/workload.h"

/* Must not be moved. */
typedef struct pyr_goal {
    pyr_analysis *analysis;
    pyr_resources resources;
    const pyr_table *stored; /* or NULL */
    size_t lookups;          /* of positions in the stored table */
    bool tried_loading;
    pyr_resident resident;  /* the stored table in memory, once it has been asked often enough */
    pyr_engine *engine;     /* NULL while the stored table is in use */
    const pyr_table *table; /* whichever of those three is in use */
    pyr_resources readers;  /* the resources, with only the threads that may read that table */
    pyr_descent descent;
    pyr_circuit circuit; /* absent unless the table is reduced and has a filter */
    pyr_filter filter;
    double swept; /* the cost of all sweeps out to this table */
} pyr_goal;

/* Clear the goal even if this fails. */
pyr_status pyr_goal_init(pyr_goal *goal, pyr_analysis *analysis, const pyr_table *stored,
                         const pyr_resources *resources, pyr_error *error);
void pyr_goal_clear(pyr_goal *goal);

/* Drops all that it has built or loaded. */
pyr_status pyr_goal_restart(pyr_goal *goal, pyr_error *error);

/* The bytes that its table and filter hold. */
uint64_t pyr_goal_bytes(const pyr_goal *goal);

/* Is told of each new position, and brings the stored table into memory once that pays. */
pyr_status pyr_goal_expect_lookup(pyr_goal *goal, pyr_error *error);

/* Adds the number of a state's shortest ways down to `total`. The stored table is brought into
 * memory if they prove to be many. */
pyr_status pyr_goal_count_paths(mpz_t total, pyr_goal *goal, const pyr_colour *state, size_t depth,
                                pyr_error *error);

/* Gives up a stored table that has no filter, if a sweep of so many paths would take too long. */
pyr_status pyr_goal_leave_slow_table(pyr_goal *goal, double paths, pyr_error *error);

/* What it costs to add a layer. */
double pyr_goal_growth_cost(const pyr_goal *goal);
pyr_status pyr_goal_grow(pyr_goal *goal, pyr_error *error);

/* What a sweep costs, with the filter that would be built for it. */
double pyr_goal_sweep_cost(const pyr_goal *goal, pyr_sweep_size size);

typedef struct pyr_goal_plan {
    double cost;
    bool grows; /* it begins by adding a layer */
} pyr_goal_plan;

/* The cheapest way to settle a length, with the table grown as far as pays. Growth is free up to
 * the cost of the sweeps so far. */
pyr_goal_plan pyr_goal_forecast(const pyr_goal *goal, const pyr_workload *workload);

/* Builds the filter if so many probes pay for it, and charges them to the table. */
pyr_status pyr_goal_prepare_sweep(pyr_goal *goal, double paths, pyr_error *error);

#endif

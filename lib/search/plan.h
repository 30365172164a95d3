/* Deciding, before an enumeration starts, which engine will do it and whether it fits. */
#ifndef PYR_SEARCH_PLAN_H
#define PYR_SEARCH_PLAN_H

#include "base/machine.h"
#include "search/engine/engine.h"

typedef struct pyr_plan {
    /* The question, which the caller sets. */
    pyr_analysis *analysis;
    pyr_job job;
    pyr_resources resources;
    const char *store_folder; /* where the results will be stored; NULL if they will not be */
    /* What to carry on from, or NULL: the run's table if the job wants one, and otherwise the
     * contents of its checkpoint file. */
    const pyr_table *stored;
    bool lists_last_layer;
    bool lists_earlier_layers;

    /* The answer. */
    const pyr_engine_type *engine;
    pyr_engine_setup setup; /* without a sink */
    bool resumes;           /* the engine takes that over */
    pyr_cost cost;          /* at most */
    double work;            /* roughly; forecast.c does better */
    uint64_t async_bytes;   /* of that memory, for parts on their way to the store */
    double counting_bytes;  /* of it, for counting the solutions of positions */
    pyr_disk store_disk;
    pyr_disk scratch_disk;
    bool fits_memory;
    bool fits_disk;
} pyr_plan;

/* *engine is NULL for "auto", or for a NULL name. */
pyr_status pyr_engine_named(const pyr_engine_type **engine, const char *name, pyr_error *error);

bool pyr_job_uses_symmetry(const pyr_job *job);

/* PYR_BAD_INPUT if its engine or its symmetry is unknown. */
pyr_status pyr_job_check(const pyr_job *job, pyr_error *error);

/* Fills in the answer. A plan that does not fit is no failure, but insisting on an engine that
 * cannot take this problem is. */
pyr_status pyr_plan_make(pyr_plan *plan, pyr_error *error);

static inline bool pyr_plan_fits(const pyr_plan *plan) {
    return plan->fits_memory && plan->fits_disk;
}

/* Gives a plan that lacks memory a cost whose memory is enough, and is a round figure. An engine
 * that has more may arrange itself to need more. */
pyr_status pyr_plan_ask_for_memory(pyr_cost *cost, const pyr_plan *plan, pyr_error *error);

/* The exact count of the classes if there is one, and otherwise a bound. */
double pyr_plan_most_classes(const pyr_plan *plan);

/* Given an outlook with some first layers, adds what is stored and guesses the rest of the job. */
void pyr_plan_complete_outlook(pyr_outlook *outlook, const pyr_plan *plan);

/* Whether the last layer, of at most `size` classes, has to be kept to be sampled or listed. */
bool pyr_plan_keeps_last(const pyr_plan *plan, double size);

/* ---- Advice ----
 *
 * What can be done instead of a plan that does not fit. */

/* The least depth to which the plan's job would not fit. The search ends past the job's own depth,
 * or at 1,000. */
pyr_status pyr_plan_first_misfit(size_t *depth, const pyr_plan *plan, pyr_error *error);

/* Says why the job does not fit, and which depths would. `subject` begins the message. Returns
 * PYR_LIMIT, unless it is stopped or fails itself. */
pyr_status pyr_plan_refuse(const pyr_plan *plan, const char *subject, pyr_error *error);

/* ---- forecast.c ---- */

/* Takes a small part of the time that it foretells, or else a moment. It uses no disk, and no other
 * rank. The plan must fit. */
pyr_status pyr_forecast_make(pyr_forecast *forecast, const pyr_plan *plan, pyr_error *error);

#endif

/* Choosing the pruning tables that pay, among the quotients that are stored or proposed. */
#ifndef PYR_SOLVE_QUOTIENTS_CHOICE_H
#define PYR_SOLVE_QUOTIENTS_CHOICE_H

#include "solve/quotients/quotient.h"

/* ---- Stored runs ---- */

typedef struct pyr_shelved_run {
    pyr_problem *problem;
    pyr_outlook outlook; /* its layers */
    bool has_matrix;
} pyr_shelved_run;

/* Where the complete runs of a puzzle are kept. A zeroed shelf is empty. */
typedef struct pyr_shelf {
    /* Appends those that may be quotients. Their problems are the caller's, even if this fails. */
    pyr_status (*list)(void *context, pyr_list *runs, pyr_error *error);
    /* Calls pyr_quotient_load with the table of one. PYR_LIMIT if it cannot be used after all. */
    pyr_status (*load)(void *context, pyr_quotient *quotient, const pyr_resources *resources,
                       pyr_error *error);
    void *context;
} pyr_shelf;

/* ---- The choice ---- */

typedef struct pyr_choice {
    pyr_analysis *whole;
    pyr_resources resources; /* its memory is for all the tables, with one in the making */
    pyr_shelf shelf;
    bool has_begun;
    pyr_list proposals; /* that have not been looked at */
    pyr_list quotients; /* of pointers to those that have */
    double looking_cost;
    pyr_pruning pruning; /* by the tables that are wanted or built */
    pyr_pool pool;
} pyr_choice;

/* `shelf` may be NULL. This does no work yet. */
void pyr_choice_init(pyr_choice *choice, pyr_analysis *whole, const pyr_shelf *shelf,
                     const pyr_resources *resources);
void pyr_choice_clear(pyr_choice *choice);

static inline pyr_quotient *pyr_quotient_at(const pyr_choice *choice, size_t index) {
    return *(pyr_quotient **)pyr_list_at(&choice->quotients, index);
}

/* What the tables are for. */
typedef struct pyr_need {
    /* The cost of the search with tables that prune so well. */
    double (*cost)(const void *context, const pyr_pruning *pruning);
    const void *context;
    double weight;         /* it counts so many times, for the sake of later searches */
    double rival;          /* the cost of a method that needs no tables, or infinity */
    double most_cost;      /* of new tables */
    uint64_t spare_memory; /* for looking at quotients, while all other tables are still held */
} pyr_need;

/* Marks the tables that are wanted, if there are any that save more than they cost. */
pyr_status pyr_choose_tables(bool *wants_any, pyr_choice *choice, const pyr_need *need,
                             pyr_error *error);

/* Makes the tables that are wanted, or else unmarks them. */
pyr_status pyr_make_wanted_tables(pyr_choice *choice, pyr_error *error);
void pyr_forgo_wanted_tables(pyr_choice *choice);

/* The bytes of the tables that are built, and the most there will be while the others are made. */
uint64_t pyr_choice_bytes(const pyr_choice *choice);
double pyr_choice_peak_bytes(const pyr_choice *choice);

/* Makes a position's guide from the tables that are built. */
pyr_status pyr_choice_guide(pyr_guide *guide, const pyr_choice *choice, const pyr_colour *position,
                            pyr_error *error);

#endif

/* Shortest solutions, by meeting a table in the middle. */
#ifndef PYR_SOLVE_SOLVER_H
#define PYR_SOLVE_SOLVER_H

#include "engine/engine.h"
#include "table/descent.h"

typedef struct pyr_solver pyr_solver;

typedef struct pyr_solver_setup {
    const pyr_problem *problem;
    pyr_resources resources; /* its scratch folder is not used */
    const pyr_table *stored; /* or NULL */
    bool stored_only;        /* look the position up, and do not search */
    size_t max_depth;
    bool fast;  /* settle for any solution where a shortest one would take long */
    bool every; /* the solutions will be counted or listed */
    /* Optional. Hears of each rise in the lower bound that a sweep proves. */
    void (*ruled_out)(void *context, size_t length);
    void *context;
} pyr_solver_setup;

/* Where an answer came from. */
typedef struct pyr_answer {
    /* Of the shortest solutions; if there is no answer, no solution is shorter than this. */
    size_t length;
    bool staged;        /* the solution came from staged.h, and says nothing of the depth */
    bool from_store;    /* the table was the stored one, and not one built for the purpose */
    bool fringed;       /* the search had a filter of what lies one move past the table */
    size_t table_depth; /* of the table */
    size_t searched;    /* moves from the position out to the table */
    uint64_t probes;
    double probe_seconds;
} pyr_answer;

/* A solver keeps what it builds for the positions that follow. Close it even if this fails. */
pyr_status pyr_solver_open(pyr_solver **solver, const pyr_solver_setup *setup, pyr_error *error);
void pyr_solver_close(pyr_solver *solver);

/* Finds the position's depth. Fails with PYR_UNSOLVABLE only on proof, which it seeks before any
 * long search, and with PYR_LIMIT if the setup's limits keep it from an answer. */
pyr_status pyr_solver_solve(pyr_answer *answer, pyr_solver *solver, const pyr_colour *position,
                            pyr_error *error);

/* Changes `max_depth` and `every` for the positions that follow. */
void pyr_solver_adjust(pyr_solver *solver, size_t max_depth, bool every);

/* Lists the shortest solutions of the position solved last, each replayed, in the order of the
 * problem's moves. Without `every`, only the first is sure to be listed. */
pyr_status pyr_solver_list(pyr_solver *solver, const pyr_path_visitor *visitor, pyr_error *error);

/* Appends the first of them to `text`, and its steps to `steps` unless that is NULL. */
pyr_status pyr_solver_first(pyr_text *text, pyr_list *steps, pyr_solver *solver, pyr_error *error);

/* Counts them. Needs `every`. */
pyr_status pyr_solver_count(mpz_t count, pyr_solver *solver, pyr_error *error);

#endif

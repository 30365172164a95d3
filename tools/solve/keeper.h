/* Keeping the positions that lie beyond a run, so that its record can be raised. */
#ifndef TOOLS_SOLVE_KEEPER_H
#define TOOLS_SOLVE_KEEPER_H

#include "common/options.h"
#include "puzzle/catalogue/description.h"
#include "solve/solver.h"
#include "store/findings.h"
#include "store/run.h"

/* A solver for one re-paint, kept for as long as the positions share it. */
typedef struct bench {
    pyr_problem *problem;
    pyr_description description;
    pyr_run run;
    pyr_solver *solver;
} bench;

typedef struct keeper {
    const cli_arguments *arguments;
    pyr_store **store; /* is opened if a run has to be added */
    pyr_findings waiting;
    double last_flush;
    bool failed;
} keeper;

keeper keeper_of(const cli_arguments *arguments, pyr_store **store);

/* Offers the position that was solved last. The answer has been printed by then, so a failure to
 * keep it is only a warning. */
void keeper_offer(keeper *self, bench *work, const pyr_colour *position, size_t depth,
                  bool counted);
void keeper_flush(keeper *self);

#endif

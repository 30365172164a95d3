/* The wrong and the too-slow solutions, and whether a test defeats one. */
#ifndef TOOLS_JUDGE_WRONG_H
#define TOOLS_JUDGE_WRONG_H

#include "judge/kit/mistake.h"
#include "judge/trial.h"

/* A solution's number is its mistake, or one of these. Number 0 is the reference solution. */
enum {
    PLAIN_BREADTH = MISTAKES_END,
    PLAIN_DEEPENING,
    SOLUTIONS
};

typedef struct limits {
    uint64_t seconds;
    uint64_t megabytes;
} limits;

typedef struct wrong_solution {
    char name[32];       /* fit for a file */
    const char *macro;   /* as MISTAKE() takes it */
    const char *what;    /* it does wrong */
    const char *verdict; /* that it should get, as Kattis names it */
    const char *sources; /* in the kit, without their endings */
    const char *entry;
} wrong_solution;

wrong_solution wrong_solution_at(int number);

/* A mistaken solution is run. A slow one is defeated if the nodes or states that it is known to
 * need cannot fit in the limits. Safe in several threads. */
pyr_status is_defeated(bool *defeated, int number, const trial *made, limits allowed,
                       const judge_context *judge, pyr_error *error);

/* Runs the reference solution, holds it to the proven answer, and widens the limits to suit it. */
pyr_status try_reference(limits *allowed, const trial *made, const contest *rules,
                         pyr_error *error);

#endif

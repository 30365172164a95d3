/* The solutions that a package ships, and whether a test defeats one. */
#ifndef TOOLS_JUDGE_WRONG_WRONG_H
#define TOOLS_JUDGE_WRONG_WRONG_H

#include "judge/trial.h"

/* Solution 0 is the reference solution. Then come the mistaken ones, and two that are too slow. */
enum {
    REFERENCE = 0,
    PLAIN_BREADTH = 24,
    PLAIN_DEEPENING,
    SOLUTIONS
};

/* Parameters of the shipped solutions, at which recipes aim. */
#define FIRST_FOUR INT64_C(0xf00000000)
#define LAST_FOUR INT64_C(0xf)
#define USUAL_BASE 1000003

typedef struct limits {
    uint64_t seconds;
    uint64_t megabytes;
} limits;

static const limits CONTEST_LIMITS = {.seconds = 2, .megabytes = 128};

typedef struct solution {
    const char *name;    /* fit for a file */
    const char *what;    /* it does */
    const char *verdict; /* that it should get, as Kattis names it */
    const char *sources; /* in the kit, without their endings */
    const char *entry;
    const char *macro; /* its mistake, as MISTAKE() takes it */
    flaw flaw;
} solution;

const solution *solution_at(int number);

/* Whether a file has the name of one of those, whatever its ending. */
bool is_shipped_name(const char *file);

/* Runs the program that the rules' flaw makes, and tells whether it fails to give a solution of
 * the length of the trial's answer. Safe in several threads. */
pyr_status exposes_flaw(bool *exposed, const trial *made, const contest *rules, pyr_error *error);

/* A mistaken solution is run. A slow one is defeated if the nodes or states that it is known to
 * need cannot fit in the limits. Safe in several threads. */
pyr_status is_defeated(bool *defeated, int number, const trial *made, limits allowed,
                       const judge_context *judge, pyr_error *error);

/* Runs the reference solution, holds it to the proven answer, and widens the limits to suit it. */
pyr_status try_reference(limits *allowed, const trial *made, const contest *rules,
                         pyr_error *error);

#endif

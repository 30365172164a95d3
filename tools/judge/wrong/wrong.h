/* The solutions that a package ships, and whether a test defeats one. */
#ifndef TOOLS_JUDGE_WRONG_WRONG_H
#define TOOLS_JUDGE_WRONG_WRONG_H

#include "base/random.h"
#include "judge/kit/mistake.h"
#include "judge/trial.h"

/* ---- What they cost ----
 *
 * What an instance costs the usual approaches, in nodes and states and never in seconds. */

typedef enum method {
    BREADTH,   /* is charged for the colourings nearer than the goal, and for their neighbours */
    DEEPENING, /* stops at the first solution, and never turns one face twice running */
    /* These two list half of the bound from the goal, or one move more. They then search
     * breadth first from the position, and stop at the first meeting. */
    SMALL_TABLE,
    LARGE_TABLE
} method;

typedef struct approach {
    method kind;
    const char *order; /* in which it tries the moves */
} approach;

enum {
    ORDERS = 4,
    APPROACHES = 1 + 3 * ORDERS /* the order makes no difference to BREADTH */
};

/* In which contestants try the moves. */
extern const char *const USUAL_ORDERS[ORDERS];

approach approach_at(size_t index);

/* Such as "meet 5+4 xuvwXUVW*": five moves from the position, and four from the goal. */
typedef struct approach_name {
    char text[48];
} approach_name;

approach_name name_of_approach(approach way, int max_moves);

typedef enum measure {
    NODES,  /* generated */
    STATES, /* held in memory */
    MEASURES
} measure;

typedef struct cost {
    uint64_t of[MEASURES];
} cost;

/* Proves the trial, and measures the approaches whose bits are set. Safe in several threads. */
pyr_status measure_trial(cost *costs, trial *made, unsigned wanted, const judge_context *judge,
                         pyr_error *error);

/* How many states lie within each distance of a search's start. */
typedef struct balls {
    uint64_t within[LONGEST + 1];
    size_t depth; /* the greatest that was counted */
} balls;

/* Counting stops at `depth`, at the first ball of more than `enough` states, or when the balls
 * stop growing. */
pyr_status count_balls(balls *found, const pyr_rules *rules, size_t depth, uint64_t enough,
                       const judge_context *judge, pyr_error *error);

/* ---- The solutions ---- */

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

/* ---- family.c ---- */

enum {
    FAMILIES = 6,
    SHALLOWEST_FAMILY = 3 /* under a lower bound, many members are never wrong */
};

typedef struct family {
    const char *name;
    const char *what; /* its members do */
    int mistake;
    int deepest; /* test that a member is run on */
    /* Sets the parameters. If the re-paint is free, the member is wrong on some instance. */
    void (*draw)(flaw *member, int max_moves, pyr_random *random);
} family;

const family *family_at(size_t index);

/* A random member, for a problem with this bound. */
flaw draw_member(const family *kind, int max_moves, pyr_random *random);

#endif

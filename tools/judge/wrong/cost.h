/* What an instance costs the usual approaches, in nodes and states and never in seconds. */
#ifndef TOOLS_JUDGE_COST_H
#define TOOLS_JUDGE_COST_H

#include "judge/trial.h"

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

/* The colourings nearer to the position than the goal is. Counting stops past `enough`. */
pyr_status count_nearer(uint64_t *count, const trial *made, uint64_t enough,
                        const judge_context *judge, pyr_error *error);

/* The nodes that iterative deepening generates up to this solution, or UINT64_MAX if more. */
uint64_t deepening_nodes(const move_string *solution, const char *order, bool prunes);

#endif

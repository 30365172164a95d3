/* A breadth-first search that is too simple to be wrong. It takes the moves and the goals from
 * the problem, and shares nothing else with the library. */
#ifndef TESTS_SUPPORT_NAIVE_H
#define TESTS_SUPPORT_NAIVE_H

#include "puzzle/problem.h"

enum {
    NAIVE_MAX_DEPTH = 200
};

typedef struct naive_state {
    struct naive_state *same_hash;
    struct naive_state *next; /* in the order found */
    size_t depth;
    uint64_t paths; /* shortest ones to the target */
    pyr_colour colouring[];
} naive_state;

typedef struct naive {
    const pyr_problem *problem;
    naive_state **chains;
    naive_state *first;
    size_t count;
    size_t depth;
    bool complete;
    uint64_t layers[NAIVE_MAX_DEPTH + 1];
} naive;

/* Finishes each layer that it begins, and begins none once it has `enough` states. */
naive naive_search(const pyr_problem *problem, size_t enough);

/* NULL if the colouring was not reached. */
const naive_state *naive_find(const naive *search, const pyr_colour *colouring);

/* Writes the shortest path that comes first in the order of the moves. */
void naive_first_path(pyr_step *path, const naive *search, const pyr_colour *colouring);

void naive_free(naive *search);

#endif

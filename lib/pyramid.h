/* libpyramid: permutation puzzles and their exact counts.
 *
 * A move is an array that pulls: new[i] = old[p[i]]. Sequences act left to right.
 * The library never prints, never exits and has no mutable globals. A function that can fail
 * returns a status and describes the failure in its last argument. */
#ifndef PYRAMID_H
#define PYRAMID_H

#include <stddef.h>
#include <stdint.h>

#include <gmp.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PYR_VERSION "0.1.0"

typedef enum pyr_status {
    PYR_OK,
    PYR_UNSOLVABLE, /* a proven no */
    PYR_BAD_INPUT,
    PYR_LIMIT, /* a limit on memory, disk, effort or depth kept it from an answer */
    PYR_NO_MEMORY,
    PYR_CANCELLED,
    PYR_IO,
    PYR_DAMAGED /* data contradicts its checksum or the exact counts */
} pyr_status;

typedef struct pyr_error {
    char message[1024];
} pyr_error;

/* What is to be studied, in the words of the command-line options. NULL takes the default. */
typedef struct pyr_rules {
    const char *puzzle;
    const char *repaint;
    const char *goal;
    const char *metric;
    const char *moves;
    const char *from;
    const char *source; /* the text of a puzzle file; `puzzle` is then only its name */
} pyr_rules;

/* A puzzle together with its allowed moves and its goal or start. */
typedef struct pyr_problem pyr_problem;

pyr_status pyr_problem_open(pyr_problem **problem, const pyr_rules *rules, pyr_error *error);
void pyr_problem_close(pyr_problem *problem);

typedef struct pyr_counts {
    mpz_t order;     /* of the group that the moves generate */
    mpz_t reachable; /* colourings reached from the solved colouring, or from the start */
    mpz_t goals;     /* solved colourings among the reachable ones */
    mpz_t classes;   /* reachable / goals */
    mpz_t solvable;  /* colourings that can be solved */
} pyr_counts;

void pyr_counts_init(pyr_counts *counts);
void pyr_counts_clear(pyr_counts *counts);

/* Computes the counts from a stabiliser chain, so nothing is enumerated. */
pyr_status pyr_count(pyr_counts *counts, const pyr_problem *problem, pyr_error *error);

/* Counts the classes at each depth, up to `max_depth` or the last. `layers` has room for one more
 * than `max_depth`, and *count is how many were filled. */
pyr_status pyr_count_layers(uint64_t *layers, size_t *count, const pyr_problem *problem,
                            size_t max_depth, pyr_error *error);

/* Writes a shortest solution of a position. Fails with PYR_UNSOLVABLE on proof, and with PYR_LIMIT
 * if there is none of at most `max_depth` moves. */
pyr_status pyr_solve(char *solution, size_t room, const pyr_problem *problem, const char *state,
                     size_t max_depth, pyr_error *error);

#ifdef __cplusplus
}
#endif

#endif

/* The shortest paths from a colouring, down through a table to the target. For one thread.
 * Each function is told the colouring's depth, and reads only the layers below it. */
#ifndef PYR_SEARCH_TABLE_DESCENT_H
#define PYR_SEARCH_TABLE_DESCENT_H

#include "search/table/reader.h"

typedef struct pyr_descent {
    /* Once so many moves have been tried in all, work ends with PYR_GAVE_UP. The caller may set it.
     */
    uint64_t most_moves;
    pyr_reader reader;
    const pyr_hooks *hooks;
    uint64_t moves_tried;
    pyr_list states; /* a node for each depth on the way down */
    /* The rest is for counting. */
    pyr_list tallies;    /* by depth */
    pyr_list neighbours; /* of the node in hand */
    pyr_list waiting;    /* a stack of the nodes whose counts the tallies still lack */
    pyr_map known;       /* a node's name and then its depth -> its count (descent.c) */
    pyr_list large;      /* of mpz_t: the counts that the map has no room for */
    size_t bytes;        /* of those two */
    size_t most_added;   /* to those bytes, for one colouring */
} pyr_descent;

/* Counting remembers the count of each state on the way. With less room it repeats some work. */
double pyr_bytes_per_count(const pyr_codec *codec);

/* Clear the descent even if this fails. A zeroed descent may be cleared too. */
pyr_status pyr_descent_init(pyr_descent *descent, const pyr_codec *codec, const pyr_table *table,
                            const pyr_hooks *hooks, pyr_error *error);
void pyr_descent_clear(pyr_descent *descent);

/* Is told of each path in turn. Setting *more to false ends the listing. */
typedef struct pyr_path_visitor {
    pyr_status (*visit)(void *context, bool *more, const pyr_step *path, size_t length,
                        pyr_error *error);
    void *context;
} pyr_path_visitor;

/* Lists the shortest paths in the order of the problem's moves. Each is written after the first
 * `prefix` steps of `path`, which has room for `depth` more. */
pyr_status pyr_descent_list(bool *more, pyr_descent *descent, const pyr_colour *colouring,
                            size_t depth, pyr_step *path, size_t prefix,
                            const pyr_path_visitor *visitor, pyr_error *error);

/* Writes the first of them. */
pyr_status pyr_descent_first(pyr_step *path, pyr_descent *descent, const pyr_colour *colouring,
                             size_t depth, pyr_error *error);

/* Adds their number to `total`, in about so many bytes of memory. */
pyr_status pyr_descent_count(mpz_t total, pyr_descent *descent, const pyr_colour *colouring,
                             size_t depth, double memory, pyr_error *error);

#endif

/* Tries every path of one length from a colouring, for those that end in a table's last layer. */
#ifndef PYR_SOLVE_STATES_SWEEP_H
#define PYR_SOLVE_STATES_SWEEP_H

#include "puzzle/pairs.h"
#include "search/table/reader.h"
#include "solve/states/filter.h"

typedef struct pyr_sweep {
    const pyr_resources *resources;
    const pyr_pairs *pairs;
    pyr_reader *reader;         /* confirms each hit exactly */
    const pyr_filter *filter;   /* if it is absent, every path is put to the reader */
    const pyr_circuit *circuit; /* absent unless the filter holds representatives */
    const pyr_fringe *fringe;   /* of the same layer, or absent; it needs the filter */
    const pyr_colour *start;    /* no shorter path from it may reach the table */
    size_t length;              /* at least 1 */
    bool every;                 /* find all the paths, and not only the first */
    size_t best_length;         /* for its progress */
} pyr_sweep;

/* `hits` is an empty list of paths of that length. They come back in the order of the problem's
 * moves, whatever the number of threads. Adds the paths tried to *probes_tried. */
pyr_status pyr_sweep_run(pyr_list *hits, uint64_t *probes_tried, const pyr_sweep *sweep,
                         pyr_error *error);

#endif

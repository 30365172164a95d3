/* The positions that are kept with a run, and the bounds on its greatest depth.
 *
 * A function that writes takes a run by its definition, since its id may pass to another run at any
 * time. If the run has been removed, that is PYR_BUSY. */
#ifndef PYR_STORE_POSITIONS_H
#define PYR_STORE_POSITIONS_H

#include "search/sample.h"
#include "store/run.h"

typedef enum pyr_bound_method {
    PYR_BY_COUNTING,
    PYR_BY_QUOTIENT,
    PYR_BY_STAGES, /* this and the next give upper bounds */
    PYR_BY_ORBITS
} pyr_bound_method;

typedef struct pyr_stored_bound {
    pyr_bound_method method;
    size_t depth;
    const char *quotient; /* the definition of that run, or NULL */
} pyr_stored_bound;

static inline bool pyr_is_upper(const pyr_stored_bound *bound) {
    return bound->method >= PYR_BY_STAGES;
}

/* A stored run read whole, as verifying and merging need it. It must not be moved. */
typedef struct pyr_contents {
    pyr_run run;
    pyr_instances positions; /* by depth */
    pyr_list bounds;         /* their texts are in the positions' pool */
    pyr_problem *problem;
    pyr_analysis analysis;
} pyr_contents;

/* The rows come from one state of the file. Clear the contents even if this fails. */
pyr_status pyr_contents_read(pyr_contents *contents, pyr_store *store, const char *name,
                             pyr_error *error);

/* Then makes a full analysis, and opens the table. */
pyr_status pyr_contents_analyse(pyr_contents *contents, const pyr_hooks *hooks, pyr_error *error);

void pyr_contents_clear(pyr_contents *contents);

static inline const pyr_instance *pyr_contents_position(const pyr_contents *contents,
                                                        size_t index) {
    return pyr_list_at(&contents->positions.list, index);
}

/* What is stored of a run's greatest depth. */
typedef struct pyr_deepest {
    size_t least_diameter;   /* the column `diameter_at_least` of the view `runs` */
    size_t most_diameter;    /* and `diameter_at_most`, or PYR_ANY_DEPTH */
    size_t depth;            /* that some position is known to need, or else of the last layer */
    pyr_instances positions; /* some that need it. An open one comes first */
} pyr_deepest;

/* Clear the result even if this fails. */
pyr_status pyr_read_deepest(pyr_deepest *deepest, pyr_store *store, int64_t run, pyr_error *error);

static inline void pyr_deepest_clear(pyr_deepest *deepest) {
    pyr_instances_clear(&deepest->positions);
}

/* Whether a position that its table holds lacks its count of solutions. The run may be absent. */
pyr_status pyr_run_has_unsolved_positions(bool *found, pyr_store *store, const pyr_run *run,
                                          pyr_error *error);

pyr_status pyr_find_run_to_change(int64_t *id, pyr_store *store, const char *definition,
                                  pyr_error *error);

/* Adds what is new. A position of a layer only gives its solution to the one that is there, unless
 * that one's have been counted. An open position keeps the better of each bound, and goes once it
 * is stored as a deep one. */
pyr_status pyr_store_positions(pyr_store *store, const char *definition,
                               const pyr_instance *positions, size_t count, pyr_error *error);

/* Keeps the better of this bound and any other by its method. PYR_DAMAGED if a lower bound would
 * then be above an upper one, as also in the function before. */
pyr_status pyr_store_bound(pyr_store *store, const char *definition, const pyr_stored_bound *bound,
                           pyr_error *error);

/* The rest work within a transaction, whose caller checks and seals the run's proofs. */

pyr_status pyr_insert_bound(pyr_store *store, int64_t run, const pyr_stored_bound *bound,
                            pyr_error *error);

/* New positions replace the old of their kind: the samples of a depth, and all the hardest if
 * `with_hardest`. Otherwise the new hardest are passed over. */
pyr_status pyr_replace_positions(pyr_store *store, int64_t run, const pyr_list *positions,
                                 bool with_hardest, pyr_error *error);

/* Gives a position its symmetry class, unless the symmetries are one, or may not be all. */
pyr_status pyr_classify_position(pyr_instance *position, pyr_pool *pool,
                                 const pyr_symmetries *symmetries, const pyr_colour *colouring,
                                 pyr_error *error);

/* Puts all the positions of a run in their symmetry classes, afresh. */
pyr_status pyr_classify_positions(pyr_store *store, int64_t run, const pyr_symmetries *symmetries,
                                  pyr_error *error);

#endif

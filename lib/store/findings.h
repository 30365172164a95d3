/* Results that are not runs. Each kind has a table in sql/schema.sql, which explains its columns,
 * and is read through a view.
 *
 * Each function stores all its rows in one transaction. A run is given by its definition, since its
 * id may pass to another run at any time. If it has been removed, that is PYR_BUSY. */
#ifndef PYR_STORE_FINDINGS_H
#define PYR_STORE_FINDINGS_H

#include "enumerate/sample.h"
#include "puzzle/catalogue/description.h"
#include "puzzle/catalogue/family.h"
#include "solve/estimate.h"
#include "store/store.h"

typedef struct pyr_worst_case {
    size_t max_moves;
    const char *approach;
    const char *measure;
    uint64_t score;
    const char *state;
    const char *repaint;
    const char *solution;
    size_t random_instances;
    size_t random_beaten;
    uint64_t random_median;
    uint64_t random_worst;
    size_t steps;
    uint64_t seed;
} pyr_worst_case;

/* Each replaces one that scores no more. */
pyr_status pyr_store_worst_cases(pyr_store *store, const pyr_worst_case *cases, size_t count,
                                 pyr_error *error);

typedef struct pyr_found_macro {
    const char *cycles;
    size_t length;
    const char *effect;
    size_t pieces;
    const char *brackets;
    const char *sequence;
} pyr_found_macro;

/* Each replaces one that is longer. */
pyr_status pyr_store_macros(pyr_store *store, const pyr_description *rules,
                            const pyr_found_macro *macros, size_t count, pyr_error *error);

typedef struct pyr_deep_position {
    const char *definition;
    size_t depth;
    const char *state;
    const char *solution;
    const char *solutions;      /* in decimal; NULL unless they were counted */
    const char *symmetry_class; /* NULL unless all the run's symmetries are known */
    size_t self_symmetries;
} pyr_deep_position;

pyr_status pyr_store_deep_positions(pyr_store *store, const pyr_deep_position *positions,
                                    size_t count, pyr_error *error);

typedef struct pyr_open_position {
    const char *state;
    size_t at_least;
    size_t at_most;       /* the length of the solution */
    const char *solution; /* NULL if none is known */
} pyr_open_position;

/* Keeps the better of each bound, if the position is there already. It goes when the position is
 * stored as a deep one. */
pyr_status pyr_store_open_position(pyr_store *store, const char *definition,
                                   const pyr_open_position *position, pyr_error *error);

/* Records how many candidates the hunts with a seed have tried. */
pyr_status pyr_store_hunt(pyr_store *store, const char *definition, uint64_t seed,
                          uint64_t candidates, pyr_error *error);

/* Gives their solutions to those of the run's positions that are still there, unless theirs have
 * been counted. */
pyr_status pyr_store_solutions(pyr_store *store, const char *definition,
                               const pyr_instance *instances, size_t count, pyr_error *error);

typedef struct pyr_surveyed {
    const char *definition;
    const char *survey;
    size_t kind;
    size_t kinds;
    size_t members;
    const pyr_member *listed; /* all of them */
} pyr_surveyed;

pyr_status pyr_store_surveyed(pyr_store *store, const pyr_surveyed *surveyed, pyr_error *error);

/* They replace all of the run's. `estimates` is a list of pyr_estimate. */
pyr_status pyr_store_estimates(pyr_store *store, const char *definition, const pyr_list *estimates,
                               const pyr_sampling *sampling, pyr_error *error);

/* Copies the findings of the run with this definition, which both databases have; or, given NULL,
 * all that belong to no run. */
pyr_status pyr_findings_copy(pyr_store *into, pyr_store *from, const char *definition,
                             pyr_error *error);

#endif

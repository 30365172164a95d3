/* Reading a stored run. */
#ifndef PYR_STORE_RUN_H
#define PYR_STORE_RUN_H

#include "base/number.h"
#include "puzzle/catalogue/restore.h"
#include "search/table/table.h"
#include "store/store.h"

/* A zeroed run is absent. */
typedef struct pyr_run {
    int64_t id;
    const char *name; /* its earliest */
    pyr_stored_problem problem;
    size_t depth;
    bool complete;
    uint64_t *layers;
    size_t symmetries;        /* 0 if that is not known */
    uint64_t *up_to_symmetry; /* by depth; likewise */
    const char *taken_from;   /* the run that gave it its last layers, or NULL */
    /* Of the job that published last. */
    const char *engine;
    const char *command;
    uint64_t seed;
    double seconds; /* of all its jobs */

    bool has_table;
    pyr_table table;      /* reads from the store, once pyr_run_open_table has been called */
    const char *encoding; /* these two are the table's descriptor, as it is stored */
    const char *descriptor;
    const char *counts[PYR_COUNT_KINDS]; /* in decimal; NULL if they are unknown */
    int64_t checksum;                    /* of what was read */
    pyr_pool pool;
} pyr_run;

/* Each fails with PYR_DAMAGED if the run contradicts its checksum; clear the run even then. The
 * first leaves the run absent if there is none, or if `store` is NULL. */
pyr_status pyr_run_defined_as(pyr_run *run, pyr_store *store, const char *definition,
                              pyr_error *error);
pyr_status pyr_run_named(pyr_run *run, pyr_store *store, const char *name, pyr_error *error);

/* Within a transaction: records the checksum of the run as it now stands. */
pyr_status pyr_run_seal(pyr_store *store, int64_t id, pyr_error *error);

void pyr_run_clear(pyr_run *run);

/* Opens the run's problem, as pyr_problem_restore does. */
pyr_status pyr_run_restore(pyr_problem **problem, const pyr_run *run, const pyr_rules *changes,
                           pyr_error *error);

/* Reads the state of a position that is stored with a run. PYR_DAMAGED if it is none. */
pyr_status pyr_parse_stored_state(pyr_colour *colouring, const char *state,
                                  const pyr_problem *problem, const pyr_store *store,
                                  pyr_error *error);

/* Reads the descriptor of the run's table, if it has one. The codec is that of its problem. */
pyr_status pyr_run_open_table(pyr_run *run, const pyr_codec *codec, pyr_error *error);

/* NULL if it has none. */
static inline const pyr_table *pyr_run_table(const pyr_run *run) {
    return run->has_table ? &run->table : NULL;
}

/* The run's layers, as a table with no parts. */
static inline pyr_table pyr_run_layers(const pyr_run *run) {
    return (pyr_table){.depth = run->depth,
                       .complete = run->complete,
                       .layers = run->layers,
                       .up_to_symmetry = run->up_to_symmetry};
}

/* Whether there is nothing of the job left to do. The run may be absent. */
bool pyr_run_covers(const pyr_run *run, const pyr_job *job);

/* Lists the first name of every run, or all the names. The strings are kept in `pool`. */
pyr_status pyr_run_names(pyr_strings *names, pyr_pool *pool, pyr_store *store, bool with_aliases,
                         pyr_error *error);

/* The id of the run that has a definition; 0 if none has. */
pyr_status pyr_run_id_defined_as(int64_t *id, pyr_store *store, const char *definition,
                                 pyr_error *error);

/* The id of the run that has a name; 0 if none has. */
pyr_status pyr_run_id(int64_t *id, pyr_store *store, const char *name, pyr_error *error);

/* The same, where it is a fault if none has. */
pyr_status pyr_run_require(int64_t *id, pyr_store *store, const char *name, pyr_error *error);

/* Lists the first names of the runs with this fingerprint, or with none yet, earliest first. They
 * have so many `classes`, which is NULL if that is unknown, and reach `depth`. */
pyr_status pyr_runs_like(pyr_strings *names, pyr_pool *pool, pyr_store *store, uint64_t fingerprint,
                         const char *classes, size_t depth, pyr_error *error);

/* Lists the first names of the complete runs of a puzzle with this re-paint, which may be NULL. */
pyr_status pyr_complete_runs_of(pyr_strings *names, pyr_pool *pool, pyr_store *store,
                                const pyr_rules *rules, pyr_error *error);

/* Lists pairs of first names: a partial run, and a complete one of its puzzle and re-paint that is
 * deeper than its layers and than any quotient has shown it to be. One of the two has this
 * definition, unless that is NULL. */
pyr_status pyr_runs_and_deeper_runs(pyr_strings *names, pyr_pool *pool, pyr_store *store,
                                    const char *definition, pyr_error *error);

/* For a reader of the views: checks the checksums of the run with this name, or of everything. */
pyr_status pyr_store_check_runs(pyr_store *store, const char *name, pyr_error *error);

/* ---- Names and labels ----
 *
 * The ways in which a person may refer to a stored run. Each function gives the run's name, kept in
 * `pool`, or fails with PYR_BAD_INPUT. */

/* Takes a name, or a label such as (1,10) or (1,10)-fixed. */
pyr_status pyr_name_of_label(const char **name, pyr_pool *pool, pyr_store *store, const char *given,
                             pyr_error *error);

/* Also takes a re-paint, in any spelling but a file. That means its run under the default rules, or
 * else its only run. */
pyr_status pyr_name_meant(const char **name, pyr_pool *pool, pyr_store *store, const char *given,
                          pyr_error *error);

/* The other way round: gives what people are shown in place of a name. */
pyr_status pyr_label_of_name(const char **label, pyr_pool *pool, pyr_store *store, const char *name,
                             pyr_error *error);

#endif

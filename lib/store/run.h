/* Reading a stored run. */
#ifndef PYR_STORE_RUN_H
#define PYR_STORE_RUN_H

#include "puzzle/catalogue/restore.h"
#include "store/store.h"
#include "table/table.h"

typedef struct pyr_digest {
    char text[33];
} pyr_digest;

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

/* Whether a position that its table holds lacks its count of solutions. The run may be absent. */
pyr_status pyr_run_has_unsolved_positions(bool *found, pyr_store *store, const pyr_run *run,
                                          pyr_error *error);

/* Lists the first name of every run, or all the names. The strings are kept in `pool`. */
pyr_status pyr_run_names(pyr_list *names, pyr_pool *pool, pyr_store *store, bool with_aliases,
                         pyr_error *error);

/* The id of the run that has a definition; 0 if none has. */
pyr_status pyr_run_id_defined_as(int64_t *id, pyr_store *store, const char *definition,
                                 pyr_error *error);

/* The id of the run that has a name; 0 if none has. */
pyr_status pyr_run_id(int64_t *id, pyr_store *store, const char *name, pyr_error *error);

/* The same, where it is a fault if none has. */
pyr_status pyr_run_require(int64_t *id, pyr_store *store, const char *name, pyr_error *error);

/* Names a definition in the table of parts and in the name of a lock file. */
pyr_digest pyr_definition_digest(const char *definition);

#endif

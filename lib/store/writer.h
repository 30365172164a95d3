/* Recording an enumeration. Readers see whole checkpoints only, and nothing stored is lost: a
 * checkpoint replaces the layers, the table or the hardest positions only with deeper ones. */
#ifndef PYR_STORE_WRITER_H
#define PYR_STORE_WRITER_H

#include "search/enumerate.h"
#include "store/store.h"

typedef struct pyr_writer pyr_writer;

/* Where what is written came from. */
typedef struct pyr_origin {
    const char *command;
    const char *engine;
    uint64_t seed;
    double seconds;         /* that were spent elsewhere */
    const char *taken_from; /* the run that the layers come from, or NULL if they are computed */
} pyr_origin;

/* Fails if the name belongs to a run other than the one with this id, which may be 0. */
pyr_status pyr_check_name_is_free(pyr_store *store, const char *name, int64_t own_id,
                                  pyr_error *error);

/* Claims the run with this definition, so that nobody else changes it. It will be known by `name`,
 * as well as by any names that it has. Close the writer even if this fails. */
pyr_status pyr_writer_open(pyr_writer **writer, pyr_store *store, const char *definition,
                           const char *name, pyr_error *error);

/* For a writer that has much to write: lets others read meanwhile, and clears up after those that
 * were killed. */
pyr_status pyr_writer_settle_in(pyr_writer *writer, pyr_error *error);

/* Adds the run with its layer 0 if it is new, and names it. The analysis is a full one, of the
 * problem that any table will be made for. */
pyr_status pyr_writer_enrol(pyr_writer *writer, const pyr_analysis *analysis,
                            const pyr_origin *origin, pyr_error *error);

/* Of a writer that is enrolled. */
pyr_sink pyr_writer_sink(pyr_writer *writer);

/* Discards whatever was written and not published. Accepts NULL. */
void pyr_writer_close(pyr_writer *writer);
PYR_RELEASED_BY(pyr_writer, pyr_writer_close)

#endif

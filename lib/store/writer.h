/* Recording an enumeration. Readers see whole checkpoints only, and nothing stored is lost: a
 * checkpoint replaces the layers, the table or the hardest positions only with deeper ones. */
#ifndef PYR_STORE_WRITER_H
#define PYR_STORE_WRITER_H

#include "enumerate/enumerate.h"
#include "puzzle/catalogue/description.h"
#include "store/run.h"

typedef struct pyr_writer pyr_writer;

typedef struct pyr_record {
    const pyr_analysis *analysis;
    const pyr_description *description;
    const char *name; /* to give the run; NULL for its default name, if it is new */
    const char *command;
    const char *engine;
    uint64_t seed;
    double seconds; /* that were spent elsewhere */
} pyr_record;

/* The name that the run goes by in this record. `run` may be absent. */
const char *pyr_record_name(const pyr_record *record, const pyr_run *run);

/* Fails if the record would take the name of a run other than `run`, which may be absent. */
pyr_status pyr_record_check_name(const pyr_record *record, pyr_store *store, const pyr_run *run,
                                 pyr_error *error);

/* Claims the run, adds it with its layer 0 if it is new, and names it. Close the writer even if
 * this fails. */
pyr_status pyr_writer_open(pyr_writer **writer, pyr_store *store, const pyr_record *record,
                           pyr_error *error);

/* The run as it was when it was claimed. */
const pyr_run *pyr_writer_run(const pyr_writer *writer);

pyr_sink pyr_writer_sink(pyr_writer *writer);

/* Discards whatever was written and not published. Accepts NULL. */
void pyr_writer_close(pyr_writer *writer);

#endif

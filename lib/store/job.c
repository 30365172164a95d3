#include "store/job.h"

bool pyr_run_covers(const pyr_run *run, const pyr_job *job) {
    if (job->tabled)
        return run->has_table && (run->table.complete || run->table.depth >= job->max_depth);
    return run->id != 0 && (run->complete || (run->depth >= job->max_depth && run->depth > 0));
}

static pyr_status carry_on(pyr_writer *writer, pyr_enumeration *enumeration, pyr_error *error) {
    const pyr_run *stored = pyr_writer_run(writer);
    const bool tabled = enumeration->job->tabled;
    if (pyr_run_covers(stored, enumeration->job))
        return PYR_OK;
    enumeration->sink = pyr_writer_sink(writer);
    if (stored->has_table && tabled && pyr_can_resume(enumeration->plan->method, &stored->table))
        enumeration->stored = &stored->table;
    if (stored->has_table || (!tabled && stored->depth > 0))
        enumeration->first_checkpoint = 1 + (tabled ? stored->table.depth : stored->depth);
    return pyr_enumerate(enumeration, error);
}

pyr_status pyr_store_enumerate(pyr_store *store, const pyr_record *record,
                               pyr_enumeration enumeration, pyr_error *error) {
    pyr_writer *writer = NULL;
    pyr_status status = pyr_writer_open(&writer, store, record, error);
    if (status == PYR_OK)
        status = carry_on(writer, &enumeration, error);
    pyr_writer_close(writer);
    return status;
}

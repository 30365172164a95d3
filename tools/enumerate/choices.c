#include "enumerate/choices.h"

#include "store/contents.h"

static size_t count_positions(const pyr_contents *stored, size_t depth, bool hardest) {
    size_t count = 0;
    for (size_t i = 0; i < stored->instances.list.count; i++) {
        const pyr_instance *position = pyr_list_at(&stored->instances.list, i);
        if (position->depth == depth && position->hardest == hardest)
            count++;
    }
    return count;
}

/* The deepest layer that is not stored whole shows how many samples were asked for last. */
static bool has_samples(const pyr_contents *stored, size_t wanted) {
    for (size_t depth = stored->run.table.depth + 1; depth-- > 0;) {
        const size_t count = count_positions(stored, depth, false);
        if (count < stored->run.layers[depth] || count > wanted)
            return count == wanted;
    }
    return true;
}

/* NULL if every option that was given is met. */
static const char *unmet_option(const pyr_contents *stored, const pyr_job *job,
                                position_choices given) {
    const size_t last = stored->run.depth;
    if (given.hardest &&
        count_positions(stored, last, true) != PYR_MIN(job->hardest, stored->run.layers[last]))
        return "--hardest";
    if (given.samples && job->with_table && !has_samples(stored, job->samples))
        return "--samples";
    return given.seed && stored->seed != job->seed ? "--seed" : NULL;
}

pyr_status require_stored_choices(pyr_handle *handle, const pyr_job *job, position_choices given,
                                  pyr_error *error) {
    if (!given.hardest && !given.samples && !given.seed)
        return PYR_OK;
    pyr_contents stored;
    pyr_status status = pyr_contents_read_rows(&stored, handle->store, handle->run.name, error);
    const char *option = status == PYR_OK ? unmet_option(&stored, job, given) : NULL;
    if (option != NULL)
        status = PYR_FAIL(error, PYR_BAD_INPUT,
                          "run %s is already stored, with positions that another %s chose; leave "
                          "that out, or pyramid-db remove the run to choose again",
                          handle->run.name, option);
    pyr_contents_clear(&stored);
    return status;
}

#include "base/watch.h"

pyr_status pyr_watch_poll(const pyr_watch *watch, const pyr_progress *progress, pyr_error *error) {
    if (watch->report != NULL && progress != NULL)
        watch->report(watch->context, progress);
    if (watch->wants_stop != NULL && watch->wants_stop(watch->context))
        return PYR_FAIL(error, PYR_CANCELLED, "stopped on request");
    return PYR_OK;
}

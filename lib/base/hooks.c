#include "base/hooks.h"

pyr_status pyr_hooks_poll(const pyr_hooks *hooks, const pyr_progress *progress, pyr_error *error) {
    if (hooks->report != NULL && progress != NULL)
        hooks->report(hooks->context, progress);
    if (hooks->should_stop != NULL && hooks->should_stop(hooks->context))
        return PYR_FAIL(error, PYR_CANCELLED, "stopped on request");
    return PYR_OK;
}

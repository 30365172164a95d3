#include "base/hooks.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/machine.h"

bool pyr_hooks_should_stop(const pyr_hooks *hooks) {
    return hooks != NULL && hooks->should_stop != NULL && hooks->should_stop(hooks->context);
}

pyr_status pyr_stopped(pyr_error *error) {
    return PYR_FAIL(error, PYR_CANCELLED, "stopped on request");
}

pyr_status pyr_hooks_poll(const pyr_hooks *hooks, const pyr_progress *progress, pyr_error *error) {
    if (hooks != NULL && hooks->report != NULL && progress != NULL)
        hooks->report(hooks->context, progress);
    return pyr_hooks_should_stop(hooks) ? pyr_stopped(error) : PYR_OK;
}

void pyr_hooks_notice(const pyr_hooks *hooks, const char *format, ...) {
    if (hooks == NULL || hooks->notice == NULL)
        return;
    pyr_error notice;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(notice.message, sizeof notice.message, format, arguments);
    va_end(arguments);
    hooks->notice(hooks->context, notice.message);
}

pyr_hooks pyr_hooks_silent(const pyr_hooks *hooks) {
    if (hooks == NULL)
        return (pyr_hooks){0};
    return (pyr_hooks){.should_stop = hooks->should_stop, .context = hooks->context};
}

static bool grace_has_run_out(void *context) {
    pyr_grace *grace = context;
    if (!pyr_hooks_should_stop(grace->hooks))
        return false;
    const double now = pyr_machine_seconds();
    if (grace->deadline == 0)
        grace->deadline = now + grace->seconds;
    return now > grace->deadline;
}

pyr_hooks pyr_hooks_with_grace(pyr_grace *grace) {
    return (pyr_hooks){.should_stop = grace_has_run_out, .context = grace};
}

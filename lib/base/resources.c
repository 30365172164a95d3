#include "base/resources.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/machine.h"
#include "base/number.h"

/* ---- Hooks ---- */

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

/* ---- Room for input ---- */

#define LEAST_ROOM (2 * PYR_MIB)

uint64_t pyr_room_for_input(const pyr_resources *resources) {
    if (resources == NULL)
        return UINT64_MAX;
    return PYR_MAX(resources->memory, PYR_RESERVED_MEMORY + LEAST_ROOM) - PYR_RESERVED_MEMORY;
}

pyr_status pyr_check_room(const pyr_resources *resources, uint64_t bytes, const char *what,
                          pyr_error *error) {
    if (resources == NULL || bytes <= pyr_room_for_input(resources))
        return PYR_OK;
    return PYR_FAIL(error, PYR_LIMIT, "%s does not fit in %s of memory; allow more with --memory",
                    what, pyr_size_label((double)resources->memory).text);
}

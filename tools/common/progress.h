/* Standard error, and requests to stop. Both belong to the whole process, so their state is here
 * and is not passed around. */
#ifndef TOOLS_COMMON_PROGRESS_H
#define TOOLS_COMMON_PROGRESS_H

#include "base/error.h"

/* From now on SIGINT, SIGTERM and SIGHUP ask the work to stop, and a second one ends the process.
 * The hooks show progress and notices unless `quiet`: a bar on a terminal, and otherwise a line now
 * and then. */
pyr_hooks cli_start_watching(bool quiet);

/* The work is also asked to stop after this long. */
void cli_set_time_limit(double seconds);

/* If that is why the work stopped, makes the message say so. */
void cli_name_the_stop(pyr_status status, pyr_error *error);

bool cli_was_signalled(void);

/* Takes the bar off the screen, before something else is written there. */
void cli_wipe_progress(void);

/* A line on standard error, unless `quiet`. */
void cli_note(bool quiet, const char *format, ...) PYR_PRINTF(2, 3);

#endif

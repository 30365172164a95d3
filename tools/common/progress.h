/* Showing progress, and noticing Ctrl-C. */
#ifndef TOOLS_COMMON_PROGRESS_H
#define TOOLS_COMMON_PROGRESS_H

#include "base/hooks.h"
#include "store/store.h"

typedef struct cli_progress {
    const char *step_name; /* what the depth of a report is the depth of */
    bool quiet;
    bool terminal;
    bool drawn; /* a bar is on the screen */
    double step_began;
    double last_drawn;
    double last_yield;
    pyr_store *store;
    double deadline; /* on pyr_machine_seconds; 0 for none */
} cli_progress;

/* The watch draws a bar on a terminal, and asks to stop after SIGINT, SIGTERM or SIGHUP. A second
 * signal ends the process at once. */
pyr_hooks cli_progress_start(cli_progress *progress, const char *step_name, bool quiet);

/* From now on the watch also lets writers into the store, since a search can last for hours. */
void cli_progress_share(cli_progress *progress, pyr_store *store);

/* Wipes the bar, and returns the seconds since the last call or the start. */
double cli_progress_next(cli_progress *progress);

#endif

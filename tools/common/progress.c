#include "common/progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "base/machine.h"

enum {
    BAR_WIDTH = 24
};

static const double REDRAW_SECONDS = 0.2;
static const double YIELD_SECONDS = 0.02;
static const double SAME_SIGNAL_SECONDS = 0.1;

static _Atomic double first_signal; /* when it came; 0 before it */

/* One request can arrive twice, as when it is sent to a process and then to its group. */
static void on_signal(int number) {
    const double now = pyr_machine_seconds();
    if (first_signal == 0) {
        first_signal = now;
    } else if (now - first_signal > SAME_SIGNAL_SECONDS) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}

static bool should_stop(void *context) {
    cli_progress *progress = context;
    const double now = pyr_machine_seconds();
    if (progress->store != NULL && now - progress->last_yield > YIELD_SECONDS) {
        pyr_store_yield(progress->store);
        progress->last_yield = now;
    }
    return first_signal != 0 || (progress->deadline != 0 && now > progress->deadline);
}

void cli_progress_share(cli_progress *progress, pyr_store *store) {
    progress->store = store;
    progress->last_yield = pyr_machine_seconds();
}

static void draw(void *context, const pyr_progress *step) {
    cli_progress *progress = context;
    const double now = pyr_machine_seconds();
    if (now - progress->last_drawn < REDRAW_SECONDS || step->fraction <= 0)
        return;
    const double seconds = now - progress->step_began;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < step->fraction * BAR_WIDTH ? '#' : '.';
    (void)fprintf(stderr, "\r%s %zu [%s] %3.0f%%  %.3g/s  %.0f s left\033[K", progress->step_name,
                  step->depth, bar, 100 * step->fraction, step->done / seconds,
                  seconds / step->fraction - seconds);
    progress->last_drawn = now;
    progress->drawn = true;
}

pyr_hooks cli_progress_start(cli_progress *progress, const char *step_name, bool quiet) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction action;
        if (signals[i] == SIGHUP && sigaction(SIGHUP, NULL, &action) == 0 &&
            action.sa_handler == SIG_IGN)
            continue; /* under nohup */
        action = (struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART};
        (void)sigaction(signals[i], &action, NULL);
    }
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is an error like a full disk */
    *progress =
        (cli_progress){.step_name = step_name, .quiet = quiet, .terminal = isatty(STDERR_FILENO)};
    progress->step_began = progress->last_drawn = pyr_machine_seconds();
    return (pyr_hooks){.report = progress->terminal && !quiet ? draw : NULL,
                       .should_stop = should_stop,
                       .context = progress};
}

double cli_progress_next(cli_progress *progress) {
    const double began = progress->step_began;
    if (progress->drawn)
        (void)fputs("\r\033[K", stderr);
    progress->drawn = false;
    progress->step_began = pyr_machine_seconds();
    return progress->step_began - began;
}

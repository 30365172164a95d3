/* Standard error, and requests to stop. Both belong to the whole process, so their state is here
 * and is not passed around. */
#include "common/output.h"

#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/machine.h"

enum {
    BAR_WIDTH = 24
};

static const double REDRAW_SECONDS = 0.2;
static const double FIRST_LINE_SECONDS = 5;
static const double LATER_LINE_SECONDS = 30;
static const double SAME_SIGNAL_SECONDS = 0.1;

static _Atomic double first_signal; /* when it came; 0 before it */
static double time_limit;           /* 0 for none */
static double deadline;

static struct {
    pthread_mutex_t lock;
    bool is_terminal;
    atomic_bool has_bar;
    double next_showing;
    pyr_progress last; /* the last report */
    double step_began;
} screen = {.lock = PTHREAD_MUTEX_INITIALIZER};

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

/* They interrupt a call that is waiting, such as a read from a pipe. */
static void catch_signals(void) {
    const struct sigaction action = {.sa_handler = on_signal};
    struct sigaction on_hangup;
    (void)sigaction(SIGINT, &action, NULL);
    (void)sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN) /* nohup */
        (void)sigaction(SIGHUP, &action, NULL);
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is an error like a full disk */
}

bool cli_was_signalled(void) {
    return first_signal != 0;
}

static bool should_stop(void *context) {
    (void)context;
    return cli_was_signalled() || (time_limit != 0 && pyr_machine_seconds() > deadline);
}

void cli_set_time_limit(double seconds) {
    time_limit = seconds;
    deadline = pyr_machine_seconds() + seconds;
}

void cli_name_the_stop(pyr_status status, pyr_error *error) {
    if (status == PYR_CANCELLED && !cli_was_signalled() && time_limit != 0)
        pyr_error_set(error, "the time limit of %g s was reached", time_limit);
}

void cli_wipe_progress(void) {
    if (atomic_exchange(&screen.has_bar, false))
        (void)fputs("\r\033[K", stderr);
}

static void show(const pyr_progress *step, double seconds) {
    (void)fprintf(stderr, "%s%s", screen.is_terminal ? "\r" : "", step->activity);
    if (step->depth > 0)
        (void)fprintf(stderr, " %zu", step->depth);
    if (step->best_length > 0)
        (void)fprintf(stderr, " (best so far %zu)", step->best_length);
    if (screen.is_terminal) {
        char bar[BAR_WIDTH + 1] = {0};
        for (int i = 0; i < BAR_WIDTH; i++)
            bar[i] = i < step->fraction * (double)BAR_WIDTH ? '#' : '.';
        (void)fprintf(stderr, " [%s]", bar);
        screen.has_bar = true;
    }
    (void)fprintf(stderr, " %3.0f%%", 100 * step->fraction);
    if (step->done > 0)
        (void)fprintf(stderr, "  %.3g/s", step->done / seconds);
    (void)fprintf(stderr, "  %.0f s left%s", seconds / step->fraction - seconds,
                  screen.is_terminal ? "\033[K" : "\n");
}

static void report(void *context, const pyr_progress *step) {
    const double now = pyr_machine_seconds();
    (void)context;
    (void)pthread_mutex_lock(&screen.lock);
    const pyr_progress *last = &screen.last;
    if (last->activity == NULL || strcmp(last->activity, step->activity) != 0 ||
        last->depth != step->depth || step->fraction < last->fraction / 2)
        screen.step_began = now;
    screen.last = *step;
    if (now >= screen.next_showing && now > screen.step_began && step->fraction > 0) {
        show(step, now - screen.step_began);
        screen.next_showing = now + (screen.is_terminal ? REDRAW_SECONDS : LATER_LINE_SECONDS);
    }
    (void)pthread_mutex_unlock(&screen.lock);
}

void cli_note(bool quiet, const char *format, ...) {
    if (quiet)
        return;
    (void)fflush(stdout); /* keeps the two streams in order; cli_finish reports a failure */
    cli_wipe_progress();
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
}

static void notice(void *context, const char *message) {
    (void)context;
    cli_note(false, "%s", message);
}

pyr_hooks cli_start_watching(bool quiet) {
    catch_signals();
    if (quiet)
        return (pyr_hooks){.should_stop = should_stop};
    screen.is_terminal = isatty(STDERR_FILENO);
    screen.next_showing =
        pyr_machine_seconds() + (screen.is_terminal ? REDRAW_SECONDS : FIRST_LINE_SECONDS);
    return (pyr_hooks){.report = report, .notice = notice, .should_stop = should_stop};
}

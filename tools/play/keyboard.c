#include "play/keyboard.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"

enum {
    ESCAPE = 0x1b,
    END_OF_TEXT = 0x04,
    SEQUENCE_MILLISECONDS = 100 /* the rest of an escape sequence comes within this */
};

static struct termios usual;
static struct termios keyed;
static volatile sig_atomic_t changed;

void keyboard_close(void) {
    if (changed)
        (void)tcsetattr(STDIN_FILENO, TCSANOW, &usual);
}

static void on_signal(int number);

static void catch_signal(int number) {
    (void)sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_NODEFER},
                    NULL);
}

/* Only a signal that stops the process comes back from raise(). */
static void on_signal(int number) {
    const int cause = errno;
    if (number != SIGCONT) {
        keyboard_close();
        (void)signal(number, SIG_DFL);
        (void)raise(number);
        catch_signal(number);
    }
    (void)tcsetattr(STDIN_FILENO, TCSANOW, &keyed);
    errno = cause;
}

pyr_status keyboard_open(pyr_error *error) {
    static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGTRAP,   SIGABRT, SIGBUS,
                                  SIGFPE,  SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE,   SIGALRM, SIGTERM,
                                  SIGXCPU, SIGXFSZ, SIGSYS,  SIGPROF, SIGVTALRM, SIGTSTP, SIGCONT};
    if (tcgetattr(STDIN_FILENO, &usual) != 0)
        return PYR_OK;
    keyed = usual;
    keyed.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    keyed.c_cc[VMIN] = 1;
    keyed.c_cc[VTIME] = 0;
    changed = 1;
    for (size_t i = 0; i < PYR_COUNT(signals); i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            catch_signal(signals[i]);
    }
    if (tcsetattr(STDIN_FILENO, TCSANOW, &keyed) != 0)
        return PYR_FAIL(error, PYR_IO, "cannot set up the terminal: %s", strerror(errno));
    return PYR_OK;
}

/* Waits for ever if `milliseconds` is negative. */
static int next_byte(int milliseconds) {
    unsigned char byte = 0;
    const int ready = poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds);
    if (ready < 0 && errno == EINTR)
        return KEY_REDRAW;
    return ready > 0 && read(STDIN_FILENO, &byte, 1) == 1 ? byte : KEY_QUIT;
}

/* After Esc [ come parameters and then one final byte; the Linux console doubles the bracket. */
int keyboard_read(void) {
    for (;;) {
        int byte = next_byte(-1);
        if (byte != ESCAPE)
            return byte == END_OF_TEXT ? KEY_QUIT : byte;
        byte = next_byte(SEQUENCE_MILLISECONDS);
        if (byte == ESCAPE) /* as Alt and an arrow can send */
            byte = next_byte(SEQUENCE_MILLISECONDS);
        if (byte != '[' && byte != 'O')
            return KEY_QUIT;
        do
            byte = next_byte(SEQUENCE_MILLISECONDS);
        while ((byte >= ' ' && byte < '@') || byte == '[');
    }
}

/* measure TIMES COMMAND...: runs a shell-free command several times, and prints the median seconds
 * and the peak resident bytes. $BEFORE, if set, is a file that is removed before each run, and
 * $INPUT is the command's standard input. Its output goes to $OUTPUT. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/number.h"

enum {
    MAX_TIMES = 1000
};

static void redirect(int stream, const char *variable, int flags) {
    const char *path = getenv(variable);
    const int file = open(path != NULL ? path : "/dev/null", flags, 0666);
    if (file < 0 || dup2(file, stream) < 0)
        _exit(126);
}

static bool run_once(double *seconds, char **command) {
    const char *before = getenv("BEFORE");
    if (before != NULL)
        (void)unlink(before);
    const double start = pyr_machine_seconds();
    const pid_t child = fork();
    if (child == 0) {
        redirect(STDIN_FILENO, "INPUT", O_RDONLY);
        redirect(STDOUT_FILENO, "OUTPUT", O_WRONLY | O_CREAT | O_TRUNC);
        (void)execvp(command[0], command);
        _exit(127);
    }
    int status = 0;
    const bool ended = child > 0 && waitpid(child, &status, 0) == child;
    *seconds = pyr_machine_seconds() - start;
    return ended && status == 0;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv) {
    double seconds[MAX_TIMES];
    uint64_t times = 0;
    pyr_error error;
    struct rusage usage;
    if (argc < 3 || pyr_parse_number(&times, argv[1], 1, MAX_TIMES, &error) != PYR_OK)
        return 2;
    for (size_t i = 0; i < times; i++) {
        if (!run_once(&seconds[i], argv + 2)) {
            (void)fprintf(stderr, "measure: %s failed\n", argv[2]);
            return 1;
        }
    }
    qsort(seconds, times, sizeof *seconds, compare);
    if (getrusage(RUSAGE_CHILDREN, &usage) != 0)
        return 1;
#ifdef __APPLE__
    const long unit = 1;
#else
    const long unit = 1024;
#endif
    return printf("%.6f %ld\n", seconds[times / 2], usage.ru_maxrss * unit) < 0;
}

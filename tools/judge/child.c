/* The program gets a process group of its own. On Linux, /proc also finds the processes that leave
 * the group: orphans are handed to this process, so every one of them stays a descendant of it. */
#include "judge/child.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/machine.h"
#include "base/number.h"

enum {
    OUTPUT,
    COMPLAINTS,
    EXEC_FAULT, /* carries errno if the program cannot be started */
    PIPES,
    COMPLAINT_BYTES = 200,
    TICK_MILLISECONDS = 10
};

typedef struct process {
    long id;
    long parent;
    double seconds;
    uint64_t bytes;
} process;

typedef struct family {
    double seconds;
    uint64_t bytes;
} family;

static bool read_process(process *found, long id) {
    char text[1024];
    (void)snprintf(text, sizeof text, "/proc/%ld/stat", id);
    FILE *file = fopen(text, "r");
    if (file == NULL)
        return false;
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    (void)fclose(file);
    char *at = strrchr(text, ')');
    long fields[25] = {0}; /* numbered as in proc(5) */
    if (at == NULL || strlen(at) < 3)
        return false;
    at += 3;
    for (size_t i = 4; i < PYR_COUNT(fields); i++)
        fields[i] = strtol(at, &at, 10);
    const long ticks = fields[14] + fields[15] + fields[16] + fields[17];
    *found = (process){id, fields[4], (double)ticks / (double)sysconf(_SC_CLK_TCK),
                       (uint64_t)fields[24] * (uint64_t)sysconf(_SC_PAGESIZE)};
    return true;
}

static bool is_descendant(process one) {
    while (one.parent > 1 && one.parent != getpid() && read_process(&one, one.parent))
        continue;
    return one.parent == getpid();
}

/* Adds up this process's descendants, and kills them if asked to. That waits until all are found,
 * because an emulator or an old kernel does not hand us the children of the dead. */
static family survey(bool killing) {
    family all = {0};
    pyr_list doomed = pyr_list_of(sizeof(pid_t));
    pyr_error ignored; /* with no memory to wait in, the process is killed at once */
    DIR *listing = opendir("/proc");
    for (const struct dirent *item = NULL; listing != NULL && (item = readdir(listing)) != NULL;) {
        process one;
        if (!pyr_is_digit(*item->d_name) || !read_process(&one, strtol(item->d_name, NULL, 10)) ||
            !is_descendant(one))
            continue;
        all = (family){all.seconds + one.seconds, all.bytes + one.bytes};
        const pid_t id = (pid_t)one.id;
        if (killing && pyr_list_append(&doomed, &id, 1, &ignored) != PYR_OK)
            (void)kill(id, SIGKILL);
    }
    if (listing != NULL)
        (void)closedir(listing);
    for (size_t i = 0; i < doomed.count; i++)
        (void)kill(*(pid_t *)pyr_list_at(&doomed, i), SIGKILL);
    pyr_list_clear(&doomed);
    return all;
}

static void become(char **command, int input, int (*pipes)[2], const allowance *allowed) {
    const rlim_t seconds = (rlim_t)allowed->seconds + 2; /* in case this process is killed */
    (void)setpgid(0, 0);
    (void)setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (dup2(input, STDIN_FILENO) >= 0 && dup2(pipes[OUTPUT][1], STDOUT_FILENO) >= 0 &&
        dup2(pipes[COMPLAINTS][1], STDERR_FILENO) >= 0)
        (void)execvp(command[0], command);
    const int cause = errno;
    _exit(write(pipes[EXEC_FAULT][1], &cause, sizeof cause) > 0 ? 127 : 126);
}

/* Reads what is waiting, and tells whether there was any. A pipe that has ended is ignored. */
static bool drain(conduct *seen, struct pollfd *pipes, int milliseconds) {
    bool any = false;
    if (poll(pipes, 2, milliseconds) <= 0)
        return false;
    for (size_t i = OUTPUT; i <= COMPLAINTS; i++) {
        char bytes[1 << 16];
        const ssize_t count = pipes[i].revents != 0 ? read(pipes[i].fd, bytes, sizeof bytes) : -1;
        const size_t room = COMPLAINT_BYTES - seen->complaints.bytes.count;
        if (count == 0)
            pipes[i].fd = -1;
        else if (count > 0 && i == OUTPUT)
            pyr_text_add(&seen->output, bytes, (size_t)count);
        else if (count > 0)
            pyr_text_add(&seen->complaints, bytes, PYR_MIN((size_t)count, room));
        any = any || count > 0;
    }
    return any;
}

static ending verdict_so_far(const conduct *seen, double clock, const allowance *allowed) {
    if (seen->output.bytes.count > allowed->output_bytes)
        return FLOODED;
    if (seen->bytes > allowed->bytes)
        return OUT_OF_MEMORY;
    return seen->seconds > allowed->seconds || clock > 2 * allowed->seconds ? OUT_OF_TIME : EXITED;
}

/* The child is left unreaped, so that its number still names its group. */
static bool has_ended(pid_t child) {
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)child, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid != 0;
}

static void kill_and_reap(conduct *seen, pid_t child) {
    double seconds = 0;
    for (pid_t reaped = 0; reaped >= 0 || errno == EINTR;) {
        struct rusage used;
        int status = 0;
        (void)survey(true);
        if (child > 0 && kill(-child, SIGKILL) != 0)
            (void)kill(child, SIGKILL);
        reaped = wait4(-1, &status, 0, &used);
        if (reaped < 0)
            continue;
        seconds += (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                   (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
#ifndef __APPLE__
        used.ru_maxrss *= 1024;
#endif
        seen->bytes = PYR_MAX(seen->bytes, (uint64_t)used.ru_maxrss);
        seen->wait_status = reaped == child ? status : seen->wait_status;
        child = reaped == child ? 0 : child;
    }
    seen->seconds = PYR_MAX(seen->seconds, seconds);
}

static pyr_status follow(conduct *seen, pid_t child, int (*pipes)[2], const allowance *allowed,
                         const pyr_watch *watch, pyr_error *error) {
    struct pollfd open[] = {{pipes[OUTPUT][0], POLLIN}, {pipes[COMPLAINTS][0], POLLIN}};
    const double began = pyr_machine_seconds();
    pyr_status status = PYR_OK;
    for (double surveyed = began; seen->end == EXITED && status == PYR_OK && !has_ended(child);) {
        (void)drain(seen, open, open[OUTPUT].fd < 0 ? 1 : TICK_MILLISECONDS);
        const double now = pyr_machine_seconds();
        if (now - surveyed > TICK_MILLISECONDS / 1e3) {
            const family all = survey(false);
            seen->seconds = PYR_MAX(seen->seconds, all.seconds);
            seen->bytes = PYR_MAX(seen->bytes, all.bytes);
            surveyed = now;
        }
        seen->end = verdict_so_far(seen, now - began, allowed);
        status = pyr_watch_poll(watch, NULL, error);
    }
    kill_and_reap(seen, child);
    while (seen->output.bytes.count <= allowed->output_bytes && drain(seen, open, 0))
        continue;
    if (seen->end == EXITED)
        seen->end = verdict_so_far(seen, 0, allowed);
    if (seen->end == EXITED && seen->wait_status != 0)
        seen->end = CRASHED;
    return status;
}

static pyr_status launch(conduct *seen, char **command, int input, int (*pipes)[2],
                         const allowance *allowed, const pyr_watch *watch, pyr_error *error) {
    for (size_t i = 0; i < PIPES; i++)
        if (pipe(pipes[i]) != 0 || fcntl(pipes[i][0], F_SETFD, FD_CLOEXEC) != 0 ||
            fcntl(pipes[i][1], F_SETFD, FD_CLOEXEC) != 0)
            return PYR_FAIL(error, PYR_IO, "cannot make a pipe: %s", strerror(errno));
    const pid_t child = fork();
    if (child < 0)
        return PYR_FAIL(error, PYR_LIMIT, "cannot start a process: %s", strerror(errno));
    if (child == 0)
        become(command, input, pipes, allowed);
    for (size_t i = 0; i < PIPES; i++) {
        (void)close(pipes[i][1]);
        pipes[i][1] = -1;
    }
    int cause = 0;
    const bool failed = read(pipes[EXEC_FAULT][0], &cause, sizeof cause) > 0;
    PYR_TRY(follow(seen, child, pipes, allowed, watch, error));
    if (failed)
        return PYR_FAIL(error, PYR_BAD_INPUT, "cannot run %s: %s", command[0], strerror(cause));
    return pyr_text_check(&seen->output, error);
}

pyr_status run_child(conduct *seen, char **command, const char *input, const allowance *allowed,
                     const pyr_watch *watch, pyr_error *error) {
    int pipes[PIPES][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
#ifdef __linux__
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    *seen = (conduct){.output = seen->output, .complaints = seen->complaints};
    pyr_text_reset(&seen->output);
    pyr_text_reset(&seen->complaints);
    const int file = open(input, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return PYR_FAIL(error, PYR_IO, "%s: %s", input, strerror(errno));
    const pyr_status status = launch(seen, command, file, pipes, allowed, watch, error);
    (void)close(file);
    for (size_t i = 0; i < (size_t)2 * PIPES; i++)
        if (pipes[i / 2][i % 2] >= 0)
            (void)close(pipes[i / 2][i % 2]);
    return status;
}

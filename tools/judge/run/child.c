/* The program gets a process group of its own. On Linux, /proc also finds the processes that leave
 * the group: orphans are handed to this process, so every one of them stays a descendant of it. */
#include "judge/run/run.h"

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

#include "base/machine.h"
#include "base/number.h"
#include "base/resources.h"

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    OUTPUT,
    ERRORS,
    EXEC_FAULT, /* carries errno if the program cannot be started */
    PIPES,
    ERROR_BYTES = 200,
    TICK_MILLISECONDS = 10
};

typedef struct process {
    long id;
    long parent;
    double seconds;
    uint64_t bytes;
} process;

typedef struct usage {
    double seconds;
    uint64_t bytes;
} usage;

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
    *found = (process){.id = id,
                       .parent = fields[4],
                       .seconds = (double)ticks / (double)sysconf(_SC_CLK_TCK),
                       .bytes = (uint64_t)fields[24] * (uint64_t)sysconf(_SC_PAGESIZE)};
    return true;
}

static bool is_descendant(process one) {
    while (one.parent > 1 && one.parent != getpid() && read_process(&one, one.parent))
        continue;
    return one.parent == getpid();
}

/* Adds up this process's descendants, and kills them if asked to. That waits until all are found,
 * because an emulator or an old kernel does not hand us the children of the dead. */
static usage measure_descendants(bool killing) {
    usage all = {0};
    PYR_SCOPED(pyr_list) to_kill = pyr_list_of(sizeof(pid_t));
    pyr_error ignored; /* with no memory to wait in, the process is killed at once */
    DIR *listing = opendir("/proc");
    for (const struct dirent *item = NULL; listing != NULL && (item = readdir(listing)) != NULL;) {
        process one;
        if (!pyr_is_digit(*item->d_name) || !read_process(&one, strtol(item->d_name, NULL, 10)) ||
            !is_descendant(one))
            continue;
        all = (usage){.seconds = all.seconds + one.seconds, .bytes = all.bytes + one.bytes};
        const pid_t id = (pid_t)one.id;
        if (killing && pyr_list_append(&to_kill, &id, 1, &ignored) != PYR_OK)
            (void)kill(id, SIGKILL);
    }
    if (listing != NULL)
        (void)closedir(listing);
    for (size_t i = 0; i < to_kill.count; i++)
        (void)kill(*(pid_t *)pyr_list_at(&to_kill, i), SIGKILL);
    return all;
}

static void exec_command(char **command, int input, int (*pipes)[2], const child_limits *allowed) {
    const rlim_t seconds = (rlim_t)allowed->seconds + 2; /* in case this process is killed */
    (void)setpgid(0, 0);
    (void)setrlimit(RLIMIT_CPU, &(struct rlimit){.rlim_cur = seconds, .rlim_max = seconds});
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){.rlim_cur = 0, .rlim_max = 0});
    if (dup2(input, STDIN_FILENO) >= 0 && dup2(pipes[OUTPUT][1], STDOUT_FILENO) >= 0 &&
        dup2(pipes[ERRORS][1], STDERR_FILENO) >= 0)
        (void)execvp(command[0], command);
    const int cause = errno;
    _exit(write(pipes[EXEC_FAULT][1], &cause, sizeof cause) > 0 ? 127 : 126);
}

/* Reads what is waiting, and tells whether there was any. A pipe that has ended is ignored. */
static bool drain(child_result *result, struct pollfd *pipes, int milliseconds) {
    bool any = false;
    if (poll(pipes, 2, milliseconds) <= 0)
        return false;
    for (size_t i = OUTPUT; i <= ERRORS; i++) {
        char bytes[1 << 16];
        const ssize_t count = pipes[i].revents != 0 ? read(pipes[i].fd, bytes, sizeof bytes) : -1;
        const size_t available = ERROR_BYTES - result->errors.bytes.count;
        if (count == 0)
            pipes[i].fd = -1;
        else if (count > 0 && i == OUTPUT)
            pyr_text_add(&result->output, bytes, (size_t)count);
        else if (count > 0)
            pyr_text_add(&result->errors, bytes, PYR_MIN((size_t)count, available));
        any = any || count > 0;
    }
    return any;
}

static child_ending verdict_so_far(const child_result *result, double clock,
                                   const child_limits *allowed) {
    if (result->output.bytes.count > allowed->output_bytes)
        return FLOODED;
    if (result->bytes > allowed->bytes)
        return OUT_OF_MEMORY;
    return result->seconds > allowed->seconds || clock > 2 * allowed->seconds ? OUT_OF_TIME
                                                                              : EXITED;
}

/* The child is left unreaped, so that its number still names its group. */
static bool has_ended(pid_t child) {
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)child, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid != 0;
}

/* A child's peak includes the copy of this process that it was until exec. So a peak past the limit
 * shows nothing, unless it is also more than this process holds. */
static bool is_own_peak(uint64_t peak, const child_limits *allowed) {
    process self;
    return peak <= allowed->bytes || !read_process(&self, getpid()) || peak > self.bytes;
}

static void kill_and_reap(child_result *result, pid_t child, const child_limits *allowed) {
    double seconds = 0;
    for (pid_t reaped = 0; reaped >= 0 || errno == EINTR;) {
        struct rusage used;
        int status = 0;
        (void)measure_descendants(true);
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
        if (is_own_peak((uint64_t)used.ru_maxrss, allowed))
            result->bytes = PYR_MAX(result->bytes, (uint64_t)used.ru_maxrss);
        if (reaped == child) {
            result->wait_status = status;
            child = 0;
        }
    }
    result->seconds = PYR_MAX(result->seconds, seconds);
}

static pyr_status follow(child_result *result, pid_t child, int (*pipes)[2],
                         const child_limits *allowed, const pyr_hooks *hooks, pyr_error *error) {
    struct pollfd open[] = {{.fd = pipes[OUTPUT][0], .events = POLLIN},
                            {.fd = pipes[ERRORS][0], .events = POLLIN}};
    const double began = pyr_machine_seconds();
    pyr_status status = PYR_OK;
    for (double surveyed = began; result->end == EXITED && status == PYR_OK && !has_ended(child);) {
        (void)drain(result, open, open[OUTPUT].fd < 0 ? 1 : TICK_MILLISECONDS);
        const double now = pyr_machine_seconds();
        if (now - surveyed > (double)TICK_MILLISECONDS / 1e3) {
            const usage all = measure_descendants(false);
            result->seconds = PYR_MAX(result->seconds, all.seconds);
            result->bytes = PYR_MAX(result->bytes, all.bytes);
            surveyed = now;
        }
        result->end = verdict_so_far(result, now - began, allowed);
        status = pyr_hooks_poll(hooks, NULL, error);
    }
    kill_and_reap(result, child, allowed);
    while (result->output.bytes.count <= allowed->output_bytes && drain(result, open, 0))
        continue;
    if (result->end == EXITED)
        result->end = verdict_so_far(result, 0, allowed);
    if (result->end == EXITED && result->wait_status != 0)
        result->end = CRASHED;
    return status;
}

static pyr_status launch(child_result *result, char **command, int input, int (*pipes)[2],
                         const child_limits *allowed, const pyr_hooks *hooks, pyr_error *error) {
    for (size_t i = 0; i < PIPES; i++)
        if (pipe(pipes[i]) != 0 || fcntl(pipes[i][0], F_SETFD, FD_CLOEXEC) != 0 ||
            fcntl(pipes[i][1], F_SETFD, FD_CLOEXEC) != 0)
            return PYR_FAIL(error, PYR_IO, "cannot make a pipe: %s", strerror(errno));
    const pid_t child = fork();
    if (child < 0)
        return PYR_FAIL(error, PYR_LIMIT, "cannot start a process: %s", strerror(errno));
    if (child == 0)
        exec_command(command, input, pipes, allowed);
    for (size_t i = 0; i < PIPES; i++) {
        (void)close(pipes[i][1]);
        pipes[i][1] = -1;
    }
    int cause = 0;
    const bool failed = read(pipes[EXEC_FAULT][0], &cause, sizeof cause) > 0;
    PYR_TRY(follow(result, child, pipes, allowed, hooks, error));
    if (failed)
        return PYR_FAIL(error, PYR_BAD_INPUT, "cannot run %s: %s", command[0], strerror(cause));
    return pyr_text_check(&result->output, error);
}

pyr_status run_child(child_result *result, char **command, const char *input,
                     const child_limits *allowed, const pyr_hooks *hooks, pyr_error *error) {
    int pipes[PIPES][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
#ifdef __linux__
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    *result = (child_result){.output = result->output, .errors = result->errors};
    pyr_text_reset(&result->output);
    pyr_text_reset(&result->errors);
    FILE *file = tmpfile(); /* and not a pipe, since some programs seek in their input or map it */
    pyr_status status = PYR_OK;
    if (file == NULL || fputs(input, file) < 0 || fseek(file, 0, SEEK_SET) != 0)
        status = PYR_FAIL(error, PYR_IO, "cannot write a temporary file: %s", strerror(errno));
    else
        status = launch(result, command, fileno(file), pipes, allowed, hooks, error);
    if (file != NULL)
        (void)fclose(file);
    for (size_t i = 0; i < (size_t)2 * PIPES; i++)
        if (pipes[i / 2][i % 2] >= 0)
            (void)close(pipes[i / 2][i % 2]);
    return status;
}

void clear_child_result(child_result *result) {
    pyr_text_clear(&result->output);
    pyr_text_clear(&result->errors);
}

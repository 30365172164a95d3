#include "base/machine.h"

#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>
#endif

enum {
    PATH_BYTES = 4096
};

#ifdef __linux__

/* The `index`th number in a small file; UINT64_MAX if there is none, as for "max" or "-1". */
static uint64_t number_in(const char *folder, const char *name, int index) {
    char text[2 * PATH_BYTES];
    (void)snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "r");
    if (file == NULL)
        return UINT64_MAX;
    const char *at = fgets(text, sizeof text, file);
    (void)fclose(file);
    for (; at != NULL && index > 0; index--) {
        at = strchr(at, ' ');
        if (at != NULL)
            at++;
    }
    return at != NULL && pyr_is_digit(*at) ? pyr_scan_digits(&at) : UINT64_MAX;
}

/* Past memory.high a process is not killed, but it is slowed to a crawl. */
static uint64_t memory_limit_in(const char *folder) {
    static const char *const files[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
    uint64_t tightest = UINT64_MAX;
    for (size_t i = 0; i < PYR_COUNT(files); i++) {
        const uint64_t limit = number_in(folder, files[i], 0);
        tightest = PYR_MIN(tightest, limit);
    }
    return tightest;
}

static uint64_t core_limit_in(const char *folder) {
    uint64_t quota = number_in(folder, "cpu.max", 0);
    uint64_t period = number_in(folder, "cpu.max", 1);
    if (quota == UINT64_MAX) {
        quota = number_in(folder, "cpu.cfs_quota_us", 0);
        period = number_in(folder, "cpu.cfs_period_us", 0);
    }
    return quota == UINT64_MAX || period == 0 ? UINT64_MAX : pyr_divide_up(quota, period);
}

/* The tightest limit on this process's control groups and their ancestors, in either version. */
static uint64_t group_limit(const char *controller, uint64_t (*limit_in)(const char *)) {
    uint64_t tightest = UINT64_MAX;
    FILE *groups = fopen("/proc/self/cgroup", "r");
    if (groups == NULL)
        return tightest;
    char line[PATH_BYTES / 2];
    while (fgets(line, sizeof line, groups) != NULL) {
        line[strcspn(line, "\n")] = '\0';
        char *names = strchr(line, ':');
        char *path = names == NULL ? NULL : strchr(++names, ':');
        if (path == NULL)
            continue;
        *path++ = '\0';
        if (*names != '\0' && strstr(names, controller) == NULL)
            continue;
        for (char *end = path + strlen(path); end != NULL; end = strrchr(path, '/')) {
            char folder[PATH_BYTES + 32];
            *end = '\0';
            (void)snprintf(folder, sizeof folder, "/sys/fs/cgroup/%s%s", names, path);
            const uint64_t limit = limit_in(folder);
            tightest = PYR_MIN(tightest, limit);
        }
    }
    (void)fclose(groups);
    return tightest;
}

static uint64_t allowed_cores(void) {
    cpu_set_t set;
    const uint64_t quota = group_limit("cpu", core_limit_in);
    if (sched_getaffinity(0, sizeof set, &set) != 0)
        return quota;
    const uint64_t pinned = (uint64_t)CPU_COUNT(&set);
    return PYR_MIN(pinned, quota);
}

static uint64_t allowed_memory(void) {
    return group_limit("memory", memory_limit_in);
}

static bool is_in_memory(const char *folder) {
    struct statfs system;
    return statfs(folder, &system) == 0 &&
           (system.f_type == TMPFS_MAGIC || (uint32_t)system.f_type == RAMFS_MAGIC);
}

#else

static bool is_in_memory(const char *folder) {
    (void)folder;
    return false;
}

static uint64_t allowed_cores(void) {
    return UINT64_MAX;
}

static uint64_t allowed_memory(void) {
    return UINT64_MAX;
}

#endif

size_t pyr_machine_threads(size_t processes) {
    const uint64_t online = (uint64_t)PYR_MAX(1, sysconf(_SC_NPROCESSORS_ONLN));
    const char *setting = getenv("OMP_NUM_THREADS");
    uint64_t threads = setting != NULL ? pyr_scan_digits(&setting) : 0;
    if (threads == 0) {
        const uint64_t allowed = allowed_cores();
        threads = PYR_MIN(online, allowed);
    }
    if (processes > 1)
        threads = PYR_MIN(threads, online / processes);
    return PYR_MAX(1, PYR_MIN(threads, PYR_MAX_THREADS));
}

uint64_t pyr_machine_memory(void) {
    const long pages = sysconf(_SC_PHYS_PAGES);
    const uint64_t installed =
        pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : 1024 * PYR_MIB;
    uint64_t bytes = allowed_memory();
    bytes = PYR_MIN(bytes, installed);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = PYR_MIN(bytes, limit.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        bytes = PYR_MIN(bytes, limit.rlim_cur);
    return bytes / 4 * 3;
}

pyr_status pyr_usual_memory(uint64_t *memory, size_t processes, pyr_error *error) {
    const char *setting = getenv("PYRAMID_MEMORY");
    if (setting == NULL || *setting == '\0') {
        *memory = pyr_machine_memory() / processes;
        return PYR_OK;
    }
    return pyr_blame(pyr_parse_size(memory, setting, error), error, "PYRAMID_MEMORY");
}

pyr_status pyr_machine_disk(pyr_disk *disk, const char *folder, pyr_error *error) {
    struct stat entry;
    struct statvfs system;
    if (stat(folder, &entry) != 0 || statvfs(folder, &system) != 0)
        return PYR_FAIL(error, PYR_IO, "cannot use the folder %s: %s", folder, strerror(errno));
    if (!S_ISDIR(entry.st_mode))
        return PYR_FAIL(error, PYR_IO, "%s is not a folder", folder);
    *disk = (pyr_disk){.device = (uint64_t)entry.st_dev,
                       .free = (uint64_t)system.f_bavail * system.f_frsize,
                       .in_memory = is_in_memory(folder)};
    return PYR_OK;
}

double pyr_machine_seconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

const char *pyr_temporary_folder(void) {
    const char *named = getenv("TMPDIR");
    return named != NULL && *named != '\0' ? named : "/tmp";
}

/* Linked into a tool, this makes one of its allocations or writes go wrong.
 *
 *   FAIL_ALLOCATION=N   the Nth allocation of our own code fails
 *   FAIL_WRITE=N        the Nth write to the database or a scratch file fails, as on a full disk
 *   KILL_WRITE=N        the process is killed at that write, after half of it
 *   KILL_FILE=N         the process is killed before it opens or renames its Nth file
 *   NO_SHARED_MAPS=1    no file can be mapped shared, as on some network file systems
 *   NO_THREADS=1        no thread can be started
 *   SAY_REMOVALS=1      it names each file that goes, and says if all that SQLite wrote is synced
 *   STILL_CLOCK=1       no time passes, so that every run makes the same checkpoints
 *
 * It says FIRED when it makes a fault. At its end it says how many chances there were, and how many
 * of the writes went to scratch files. */
#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <pthread.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The linker's --wrap gives the names. */
#define REAL(name) __asm__("__real_" #name)
#define WRAP(name) __asm__("__wrap_" #name)

void *real_calloc(size_t count, size_t size) REAL(calloc);
void *real_realloc(void *old, size_t size) REAL(realloc);
void *real_mmap(void *at, size_t size, int rights, int flags, int file, off_t offset) REAL(mmap);
ssize_t real_pwrite(int file, const void *bytes, size_t size, off_t offset) REAL(pwrite);
void *faulty_calloc(size_t count, size_t size) WRAP(calloc);
void *faulty_realloc(void *old, size_t size) WRAP(realloc);
void *faulty_mmap(void *at, size_t size, int rights, int flags, int file, off_t offset) WRAP(mmap);
ssize_t faulty_pwrite(int file, const void *bytes, size_t size, off_t offset) WRAP(pwrite);

FILE *real_fopen(const char *path, const char *mode) REAL(fopen);
int real_rename(const char *from, const char *to) REAL(rename);
FILE *faulty_fopen(const char *path, const char *mode) WRAP(fopen);
int faulty_rename(const char *from, const char *to) WRAP(rename);

typedef void *thread_body(void *context);
int real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, thread_body *body,
                        void *context) REAL(pthread_create);
int faulty_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, thread_body *body,
                          void *context) WRAP(pthread_create);

int real_clock_gettime(clockid_t clock, struct timespec *now) REAL(clock_gettime);
int faulty_clock_gettime(clockid_t clock, struct timespec *now) WRAP(clock_gettime);

static atomic_long files_touched;
static atomic_long allocations;
static atomic_long writes;
static atomic_long scratch_writes;
static atomic_uint_fast64_t unsynced_files;

static uint64_t bit_of(int file) {
    return (uint64_t)1 << file % 64;
}

static bool is_chosen(const char *variable, long number) {
    const char *given = getenv(variable);
    if (given == NULL || strtol(given, NULL, 10) != number)
        return false;
    (void)fputs("FIRED\n", stderr);
    return true;
}

static bool allocation_fails(void) {
    if (!is_chosen("FAIL_ALLOCATION", ++allocations))
        return false;
    errno = ENOMEM;
    return true;
}

void *faulty_calloc(size_t count, size_t size) {
    return allocation_fails() ? NULL : real_calloc(count, size);
}

void *faulty_realloc(void *old, size_t size) {
    return allocation_fails() ? NULL : real_realloc(old, size);
}

void *faulty_mmap(void *at, size_t size, int rights, int flags, int file, off_t offset) {
    if ((flags & MAP_SHARED) != 0 && is_chosen("NO_SHARED_MAPS", 1)) {
        errno = ENODEV;
        return MAP_FAILED;
    }
    if ((flags & MAP_SHARED) != 0)
        return real_mmap(at, size, rights, flags, file, offset);
    return allocation_fails() ? MAP_FAILED : real_mmap(at, size, rights, flags, file, offset);
}

static ssize_t write_or_fail(int file, const void *bytes, size_t size, off_t offset) {
    const long number = ++writes;
    if (is_chosen("KILL_WRITE", number) && real_pwrite(file, bytes, size / 2, offset) >= 0)
        (void)raise(SIGKILL);
    if (!is_chosen("FAIL_WRITE", number))
        return real_pwrite(file, bytes, size, offset);
    errno = ENOSPC;
    return -1;
}

/* Of the files that our own code writes, only scratch files have no name. */
ssize_t faulty_pwrite(int file, const void *bytes, size_t size, off_t offset) {
    struct stat facts;
    if (fstat(file, &facts) == 0 && facts.st_nlink == 0)
        scratch_writes++;
    return write_or_fail(file, bytes, size, offset);
}

/* SQLite's single bytes only lengthen its index of the log, which need not last. */
static ssize_t write_for_sqlite(int file, const void *bytes, size_t size, off_t offset) {
    if (size > 1)
        unsynced_files |= bit_of(file);
    return write_or_fail(file, bytes, size, offset);
}

/* A process that is killed loses nothing that it has written, so the tests need not wait for the
 * disk. This takes the place of the C library's function, for SQLite too. */
__attribute__((visibility("default"))) int fdatasync(int fildes) {
    unsynced_files &= ~bit_of(fildes);
    return 0;
}

__attribute__((visibility("default"))) int unlink(const char *name) {
    const int result = unlinkat(AT_FDCWD, name, 0);
    if (result == 0 && getenv("SAY_REMOVALS") != NULL)
        (void)fprintf(stderr, "REMOVED %s %s\n", name, unsynced_files != 0 ? "unsynced" : "synced");
    return result;
}

static void touch_file(void) {
    if (is_chosen("KILL_FILE", ++files_touched))
        (void)raise(SIGKILL);
}

FILE *faulty_fopen(const char *path, const char *mode) {
    touch_file();
    return real_fopen(path, mode);
}

int faulty_rename(const char *from, const char *to) {
    touch_file();
    return real_rename(from, to);
}

int faulty_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, thread_body *body,
                          void *context) {
    if (is_chosen("NO_THREADS", 1))
        return EAGAIN;
    return real_pthread_create(thread, attributes, body, context);
}

int faulty_clock_gettime(clockid_t clock, struct timespec *now) {
    if (clock != CLOCK_MONOTONIC || getenv("STILL_CLOCK") == NULL)
        return real_clock_gettime(clock, now);
    *now = (struct timespec){.tv_sec = 1};
    return 0;
}

static void *faulty_malloc(size_t size) {
    return faulty_calloc(1, size);
}

__attribute__((constructor)) static void take_over_libraries(void) {
    json_set_alloc_funcs(faulty_malloc, free);
    sqlite3_vfs *files = sqlite3_vfs_find(NULL);
    (void)files->xSetSystemCall(files, "mmap", (sqlite3_syscall_ptr)faulty_mmap);
    (void)files->xSetSystemCall(files, "pwrite64", (sqlite3_syscall_ptr)write_for_sqlite);
    (void)files->xSetSystemCall(files, "pwrite", (sqlite3_syscall_ptr)write_for_sqlite);
}

__attribute__((destructor)) static void give_totals(void) {
    (void)fprintf(stderr, "ALLOCATION %ld\nWRITE %ld\nFILE %ld\nSCRATCH %ld\n", (long)allocations,
                  (long)writes, (long)files_touched, (long)scratch_writes);
}

#include "store/locks.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/input.h"
#include "base/machine.h"
#include "store/sql.h"

enum {
    LONGEST_SLEEP_MILLISECONDS = 20,
    PROBE_BYTES = 4096
};

/* A shorter wait is not mentioned, and is not stopped: it may be for a run's last checkpoint. */
static const double SHORT_WAIT_SECONDS = 0.5;
static const double PARTING_SECONDS = 0.45;

int pyr_wait_for_lock(void *context, int tries) {
    pyr_store *store = context;
    if (tries == 0) {
        store->wait_began = pyr_machine_seconds();
        store->said_waiting = false;
    }
    const double waited = pyr_machine_seconds() - store->wait_began;
    if (waited >= store->patience)
        return false;
    if (waited >= SHORT_WAIT_SECONDS && pyr_hooks_should_stop(&store->hooks))
        return false;
    if (waited >= SHORT_WAIT_SECONDS && !store->said_waiting) {
        pyr_hooks_notice(&store->hooks,
                         "waiting up to %.0f s for %s, which another program is writing or has "
                         "not finished reading",
                         store->patience, store->path);
        store->said_waiting = true;
    }
    (void)sqlite3_sleep(PYR_MIN(1 + tries / 4, LONGEST_SLEEP_MILLISECONDS));
    return true;
}

static int try_once(pyr_store *store, const char *sql) {
    (void)sqlite3_busy_handler(store->db, NULL, NULL);
    const int result = sqlite3_exec(store->db, sql, NULL, NULL, NULL);
    (void)sqlite3_busy_handler(store->db, pyr_wait_for_lock, store);
    return result;
}

static int keep_trying(pyr_store *store, const char *sql) {
    for (int tries = 0;; tries++) {
        const int result = try_once(store, sql);
        if (result != SQLITE_BUSY || !pyr_wait_for_lock(store, tries))
            return result;
    }
}

/* Negative if there is no log. SQLite holds no lock on it, so closing it releases none. */
static int open_log(const pyr_store *store) {
    return open(sqlite3_filename_wal(sqlite3_db_filename(store->db, "main")), O_RDONLY | O_CLOEXEC);
}

/* Before SQLite 3.51.3, a write and a checkpoint that start at the same instant can corrupt the
 * file. A commit may end in a checkpoint, after it has given up SQLite's write lock. So our writers
 * also hold a lock on the log, until both are over. */
static bool lock_log(pyr_store *store, int log) {
    for (int tries = 0; log >= 0 && flock(log, LOCK_EX | LOCK_NB) != 0; tries++) {
        if (errno != EWOULDBLOCK)
            break; /* a file system without such locks has SQLite's alone */
        if (!pyr_wait_for_lock(store, tries))
            return false;
    }
    return true;
}

static void close_log(int log) {
    if (log >= 0)
        (void)close(log);
}

void pyr_start_writing_back(const pyr_store *store) {
    const int log = open_log(store);
#ifdef __linux__
    if (log >= 0)
        (void)sync_file_range(log, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    close_log(log);
}

pyr_status pyr_transaction_begin(pyr_transaction *transaction, pyr_store *store, pyr_error *error) {
    PYR_TRY(pyr_sql_check(store, keep_trying(store, "BEGIN EXCLUSIVE"), error));
    *transaction = (pyr_transaction){.store = store, .log = open_log(store)};
    store->in_transaction = true;
    return lock_log(store, transaction->log) ? PYR_OK : pyr_sql_check(store, SQLITE_BUSY, error);
}

pyr_status pyr_commit(pyr_transaction *transaction, pyr_error *error) {
    if (transaction->store != NULL)
        PYR_TRY(pyr_sql_script(transaction->store, "COMMIT", error));
    pyr_transaction_clear(transaction);
    return PYR_OK;
}

void pyr_transaction_clear(pyr_transaction *transaction) {
    pyr_store *store = transaction->store;
    if (store == NULL)
        return;
    if (!sqlite3_get_autocommit(store->db))
        (void)sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    close_log(transaction->log);
    store->in_transaction = false;
    transaction->store = NULL;
}

/* SQLite would mark the file as being in write-ahead mode first, and only then fail to read it. */
static bool can_share_memory(int file) {
    void *memory = mmap(NULL, PROBE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED)
        return false;
    (void)munmap(memory, PROBE_BYTES);
    return true;
}

pyr_status pyr_start_logging(pyr_store *store, int probe, pyr_error *error) {
    if (store->logging || !can_share_memory(probe))
        return PYR_OK;
    PYR_TRY(pyr_sql_check(store, keep_trying(store, "PRAGMA journal_mode = WAL"), error));
    store->logging = true;
    return pyr_sql_script(store, "PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 512",
                          error);
}

void pyr_stop_logging(pyr_store *store) {
    static const char leave[] = "PRAGMA journal_mode = DELETE";
    const int log = open_log(store);
    if (log < 0 && !store->logging)
        return;
    store->patience = PARTING_SECONDS;
    /* The log is emptied first, while readers may still come and go. */
    if (store->logging && lock_log(store, log))
        (void)try_once(store, "PRAGMA wal_checkpoint(TRUNCATE)");
    close_log(log);
    if (!store->logging)
        (void)try_once(store, leave);
    else if (keep_trying(store, leave) == SQLITE_BUSY)
        pyr_hooks_notice(&store->hooks,
                         "%s is open in another program, so it stays in write-ahead mode until a "
                         "pyramid tool has it to itself",
                         store->path);
}

/* ---- New files ---- */

static const char MARK[] = "-new-";

/* The pool's address tells the threads of a process apart. */
pyr_status pyr_name_draft(const char **draft, pyr_pool *pool, const char *path, pyr_error *error) {
    return pyr_keep_printed(draft, pool, error, "%s%s%ld-%p", path, MARK, (long)getpid(),
                            (void *)pool);
}

static bool is_dead_draft(const char *entry, const char *name) {
    if (strncmp(entry, name, strlen(name)) != 0 ||
        strncmp(entry + strlen(name), MARK, strlen(MARK)) != 0)
        return false;
    const char *rest = entry + strlen(name) + strlen(MARK);
    const uint64_t process = pyr_scan_digits(&rest);
    return process > 0 && process <= INT_MAX && strncmp(rest, "-0x", strlen("-0x")) == 0 &&
           kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

void pyr_remove_dead_drafts(const char *path) {
    const char *name = pyr_last_name(path);
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *entries = opendir(folder);
    if (entries == NULL)
        return;
    for (const struct dirent *entry = NULL; (entry = readdir(entries)) != NULL;)
        if (is_dead_draft(entry->d_name, name))
            (void)unlinkat(dirfd(entries), entry->d_name, 0);
    (void)closedir(entries);
}

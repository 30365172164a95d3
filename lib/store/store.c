/* A writer puts the file in write-ahead mode, so that readers are never locked out, and takes it
 * out again at the end: a file left in that mode cannot be read from a read-only folder. */
#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/text.h"
#include "store/sql.h"

enum {
    APPLICATION_ID = 0x50595241, /* "PYRA" */
    FORMAT_VERSION = 1,
    HEADER_BYTES = 100,
    PATIENCE_MILLISECONDS = 60000,
    PARTING_MILLISECONDS = 200
};

static pyr_status system_fault(const char *path, pyr_error *error) {
    return PYR_FAIL(error, PYR_IO, "%s: %s", path, strerror(errno));
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static pyr_status check_version(int64_t version, const char *path, pyr_error *error) {
    if (version > FORMAT_VERSION)
        return PYR_FAIL(error, PYR_IO,
                        "%s comes from a newer version of pyramid: its format is %lld, and this "
                        "version reads up to %d",
                        path, (long long)version, FORMAT_VERSION);
    if (version < 1)
        return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: it has no format version", path);
    return PYR_OK;
}

static bool has_side_file(const char *path) {
    static const char *const endings[] = {"-wal", "-journal"};
    char name[PATH_MAX + 16];
    for (size_t i = 0; i < PYR_COUNT(endings) && realpath(path, name) != NULL; i++) {
        memcpy(name + strlen(name), endings[i], strlen(endings[i]) + 1);
        if (access(name, F_OK) == 0)
            return true;
    }
    return false;
}

/* SQLite notices missing pages, but fills out half a page with zeros. That is as it should be
 * only while a side file shows that a write is under way or has failed. */
static pyr_status check_length(const char *path, uint32_t page, pyr_error *error) {
    struct stat entry;
    if (!has_side_file(path) && stat(path, &entry) == 0 && entry.st_size % page != 0 &&
        !has_side_file(path))
        return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: it ends in the middle of a page", path);
    return PYR_OK;
}

/* Reads the header by hand, since SQLite may alter a file merely by opening it. */
static pyr_status inspect(bool *exists, const char *path, pyr_error *error) {
    static const char magic[] = "SQLite format 3";
    uint8_t header[HEADER_BYTES] = {0};
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    *exists = file >= 0;
    if (file < 0)
        return errno == ENOENT ? PYR_OK : system_fault(path, error);
    const ssize_t count = pread(file, header, sizeof header, 0);
    const pyr_status status = count < 0 ? system_fault(path, error) : PYR_OK;
    (void)close(file);
    *exists = count > 0;
    if (count <= 0)
        return status;
    if (memcmp(header, magic, sizeof magic) != 0)
        return PYR_FAIL(error, PYR_IO, "%s is not a pyramid database, nor any SQLite file", path);
    if (count < HEADER_BYTES)
        return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: it ends inside its header", path);
    if (big_endian(header + 68) != APPLICATION_ID)
        return PYR_FAIL(error, PYR_IO, "%s is not a pyramid database, but some other SQLite file",
                        path);
    PYR_TRY(check_version((int32_t)big_endian(header + 60), path, error));
    const uint32_t page = big_endian(header + 16) >> 16;
    return check_length(path, page == 1 ? 65536 : PYR_MAX(page, 1), error);
}

static pyr_status execute(pyr_store *store, const char *sql, pyr_error *error) {
    return pyr_sql_check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL), error);
}

static pyr_status connect(pyr_store *store, const char *path, int flags, pyr_error *error) {
    /* SQLite gives names such as ":memory:" and "file:x" other meanings. */
    pyr_text plain = {0};
    const char *name = NULL;
    pyr_text_printf(&plain, "%s%s", path[0] == '/' ? "" : "./", path);
    PYR_TRY(pyr_text_keep(&name, &store->pool, &plain, error));
    const int result = sqlite3_open_v2(name, &store->db, flags | SQLITE_OPEN_NOMUTEX, NULL);
    PYR_TRY(pyr_sql_check(store, result, error));
    return pyr_sql_check(store, sqlite3_busy_timeout(store->db, PATIENCE_MILLISECONDS), error);
}

/* Gives an empty database its schema, unless another process just has. */
static pyr_status install_schema(pyr_store *store, pyr_error *error) {
    char stamp[100];
    int64_t version = 0;
    PYR_TRY(pyr_sql_integer(&version, store, "PRAGMA user_version", NULL, error));
    if (version != 0)
        return PYR_OK;
    (void)snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                   APPLICATION_ID, FORMAT_VERSION);
    PYR_TRY(execute(store, stamp, error));
    PYR_TRY(execute(store, pyr_sql_schema, error));
    return execute(store, pyr_sql_views, error);
}

static pyr_status build(pyr_store *store, const char *path, pyr_error *error) {
    char layout[100];
    (void)snprintf(layout, sizeof layout, "PRAGMA page_size = %d; PRAGMA auto_vacuum = INCREMENTAL",
                   PYR_PAGE_BYTES);
    pyr_status status = connect(store, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    if (status == PYR_OK)
        status = execute(store, layout, error);
    if (status == PYR_OK)
        status = pyr_sql_begin(store, error);
    if (status == PYR_OK)
        status = pyr_sql_end(store, install_schema(store, error), error);
    (void)sqlite3_close(store->db);
    store->db = NULL;
    return status;
}

/* Builds the file under another name first, so that no reader finds it without its views. */
static pyr_status create(pyr_store *store, pyr_error *error) {
    pyr_text text = {0};
    const char *draft = NULL;
    pyr_text_printf(&text, "%s-new-%ld", store->path, (long)getpid());
    PYR_TRY(pyr_text_keep(&draft, &store->pool, &text, error));
    const pyr_status status = build(store, draft, error);
    const bool placed = status == PYR_OK && link(draft, store->path) == 0;
    (void)unlink(draft);
    if (status != PYR_OK || placed)
        return status;
    /* There are no links here, or the file is there but empty, or another process made it. */
    bool exists = false;
    PYR_TRY(inspect(&exists, store->path, error));
    return exists ? PYR_OK : build(store, store->path, error);
}

static pyr_status require_ok(void *context, sqlite3_stmt *row, pyr_error *error) {
    const pyr_store *store = context;
    const char *verdict = pyr_column(row, 0);
    if (verdict != NULL && strcmp(verdict, "ok") == 0)
        return PYR_OK;
    return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: %s", store->path,
                    verdict != NULL ? verdict : "");
}

pyr_status pyr_store_check_pages(pyr_store *store, const char *table, pyr_error *error) {
    char sql[100] = "PRAGMA integrity_check";
    if (table != NULL)
        (void)snprintf(sql, sizeof sql, "PRAGMA integrity_check(%s)", table);
    return pyr_sql_rows(store, sql, NULL, require_ok, store, error);
}

/* A change of mode needs the file to itself, and SQLite does not always wait for that. */
static int change_mode(pyr_store *store, const char *sql, int milliseconds) {
    const double deadline = pyr_machine_seconds() + milliseconds / 1000.0;
    int result = sqlite3_busy_timeout(store->db, milliseconds);
    while (result == SQLITE_OK || (result == SQLITE_BUSY && pyr_machine_seconds() < deadline)) {
        result = sqlite3_exec(store->db, sql, NULL, NULL, NULL);
        if (result != SQLITE_BUSY)
            break;
        (void)sqlite3_sleep(2);
    }
    return result;
}

/* Chunks are left out: they can be gigabytes, and each is checked when it is read. */
static pyr_status prepare_to_write(pyr_store *store, pyr_error *error) {
    static const char *const tables[] = {"run", "run_name", "layer", "instance", "part"};
    if (sqlite3_db_readonly(store->db, "main") == 1)
        return PYR_FAIL(error, PYR_IO, "%s is read-only", store->path);
    for (size_t i = 0; i < PYR_COUNT(tables); i++)
        PYR_TRY(pyr_store_check_pages(store, tables[i], error));
    /* Where the file system cannot share memory, SQLite keeps the mode that it has. */
    store->logging = true;
    PYR_TRY(pyr_sql_check(
        store, change_mode(store, "PRAGMA journal_mode = WAL", PATIENCE_MILLISECONDS), error));
    return execute(store,
                   "PRAGMA synchronous = NORMAL;"
                   "PRAGMA secure_delete = OFF; PRAGMA wal_autocheckpoint = 512",
                   error);
}

static pyr_status attach(pyr_store *store, pyr_access mode, pyr_error *error) {
    /* Even a reader asks to write, so that it can clear up after a writer that was killed. */
    PYR_TRY(connect(store, store->path, SQLITE_OPEN_READWRITE, error));
    PYR_TRY(execute(store, "PRAGMA cache_size = 16", error));
    PYR_TRY(execute(store, "PRAGMA foreign_keys = ON", error));
    store->reading = mode == PYR_READ;
    if (store->reading)
        PYR_TRY(execute(store, "BEGIN", error));
    int64_t version = 0;
    PYR_TRY(pyr_sql_integer(&version, store, "PRAGMA user_version", NULL, error));
    PYR_TRY(check_version(version, store->path, error));
    PYR_TRY(pyr_sql_prepare(&store->reader, store, "SELECT checksum, data FROM chunk WHERE id = ?",
                            error));
    return mode == PYR_READ ? PYR_OK : prepare_to_write(store, error);
}

pyr_status pyr_store_open(pyr_store **store, const char *path, pyr_access mode, pyr_error *error) {
    bool exists = false;
    *store = NULL;
    PYR_TRY(inspect(&exists, path, error));
    if (!exists && mode != PYR_CREATE)
        return PYR_OK;
    pyr_pool pool = {0};
    PYR_TAKE(*store, &pool, 1, error);
    (*store)->pool = pool;
    pyr_status status = pyr_pool_copy(&(*store)->path, &(*store)->pool, path, error);
    if (status == PYR_OK && !exists)
        status = create(*store, error);
    if (status == PYR_OK)
        status = attach(*store, mode, error);
    if (status != PYR_OK) {
        pyr_store_close(*store);
        *store = NULL;
    }
    return status;
}

pyr_status pyr_store_require(pyr_store **store, const char *path, pyr_access mode,
                             pyr_error *error) {
    PYR_TRY(pyr_store_open(store, path, mode, error));
    if (*store == NULL)
        return PYR_FAIL(error, PYR_IO, "there is no database at %s; pyramid-enumerate makes one",
                        path);
    return PYR_OK;
}

void pyr_store_yield(pyr_store *store) {
    if (store == NULL || !store->reading)
        return;
    pyr_lock_take(&store->chunk_lock);
    pyr_sql_leave_chunk(store);
    (void)sqlite3_exec(store->db, "COMMIT; BEGIN", NULL, NULL, NULL); /* else the old state stays */
    pyr_lock_release(&store->chunk_lock);
}

void pyr_store_close(pyr_store *store) {
    if (store == NULL)
        return;
    (void)sqlite3_finalize(store->reader);
    if (store->logging) {
        /* The log is emptied first, while readers may still come and go. Leaving the mode fails
         * if one is connected; that loses nothing, and the next writer tries again. */
        (void)change_mode(store, "PRAGMA wal_checkpoint(TRUNCATE); PRAGMA journal_mode = DELETE",
                          PARTING_MILLISECONDS);
    }
    (void)sqlite3_close(store->db);
    pyr_pool_clear(&store->pool);
}

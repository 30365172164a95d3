#include "store/store.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/checksums.h"
#include "store/locks.h"
#include "store/migrate.h"
#include "store/schema.h"

/* SQLite's header, and the places in it that we read. */
enum {
    HEADER_BYTES = 100,
    PAGE_SIZE_AT = 16,
    READ_VERSION_AT = 19,
    USER_VERSION_AT = 60,
    APPLICATION_ID_AT = 68,
    READ_VERSION_WITH_LOG = 2
};

static const double PATIENCE_SECONDS = 60;

/* An empty file counts as none. */
static pyr_status find_file(bool *exists, const char *path, pyr_error *error) {
    struct stat entry;
    *exists = false;
    if (stat(path, &entry) != 0)
        return errno == ENOENT ? PYR_OK : PYR_FAIL(error, PYR_IO, "%s: %s", path, strerror(errno));
    if (S_ISDIR(entry.st_mode))
        return PYR_FAIL(error, PYR_IO, "%s: %s", path, strerror(EISDIR));
    if (S_ISFIFO(entry.st_mode))
        return PYR_FAIL(error, PYR_IO, "%s is a pipe, and a database must be a file", path);
    *exists = entry.st_size > 0;
    return PYR_OK;
}

/* Names the file by a URI, because SQLite gives plain names such as ":memory:" other meanings.
 * `query` is what follows the path. Nothing is read or changed yet. */
static pyr_status connect(pyr_store *store, const char *path, const char *query, int flags,
                          pyr_error *error) {
    pyr_text *uri = &store->sql;
    pyr_text_clear(uri);
    pyr_text_put(uri, path[0] == '/' ? "file://" : "file:./");
    for (const char *at = path; *at != '\0'; at++)
        pyr_text_printf(uri, strchr("%?#", *at) != NULL ? "%%%02x" : "%c", *at);
    pyr_text_put(uri, query);
    PYR_TRY(pyr_text_check(uri, error));
    (void)sqlite3_close(store->db);
    const int result = sqlite3_open_v2(pyr_text_string(uri), &store->db,
                                       flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
    store->file->db = store->db;
    PYR_TRY(pyr_sql_check(store, result, error));
    return pyr_sql_check(store, sqlite3_busy_handler(store->db, pyr_wait_for_lock, store), error);
}

static pyr_status build(pyr_store *store, const char *path, pyr_error *error) {
    pyr_status status = connect(store, path, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    if (status == PYR_OK)
        status = pyr_schema_install(store, error);
    (void)sqlite3_close(store->db);
    store->db = store->file->db = NULL;
    return status;
}

/* Builds the file under another name first, so that no reader finds it without its views. */
static pyr_status create(pyr_store *store, pyr_error *error) {
    const char *draft = NULL;
    PYR_TRY(pyr_name_draft(&draft, &store->pool, store->path, error));
    const pyr_status status = build(store, draft, error);
    const bool placed = status == PYR_OK && link(draft, store->path) == 0;
    (void)unlink(draft);
    if (status != PYR_OK || placed)
        return status;
    /* There are no links here, or the file is there but empty, or another process made it. */
    bool exists = false;
    PYR_TRY(find_file(&exists, store->path, error));
    return exists ? PYR_OK : build(store, store->path, error);
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool has_content(const char *path) {
    struct stat entry;
    return stat(path, &entry) == 0 && entry.st_size > 0;
}

static bool has_side_file(const pyr_store *store) {
    const char *name = sqlite3_db_filename(store->db, "main");
    return access(sqlite3_filename_wal(name), F_OK) == 0 ||
           access(sqlite3_filename_journal(name), F_OK) == 0;
}

/* SQLite notices missing pages, but fills out half a page with zeros. That is as it should be
 * only while a side file shows that a write is under way or has failed. */
static pyr_status check_length(const pyr_store *store, const uint8_t *header, pyr_error *error) {
    const uint32_t code = big_endian(header + PAGE_SIZE_AT) >> 16;
    const uint32_t page = code == 1 ? 65536 : PYR_MAX(code, 1);
    struct stat entry;
    if (!has_side_file(store) && stat(store->path, &entry) == 0 && entry.st_size % page != 0 &&
        !has_side_file(store))
        return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: it ends in the middle of a page",
                        store->path);
    return PYR_OK;
}

/* The header is read before any statement, since even a query may alter a file. It is read through
 * SQLite's own descriptor: closing another would drop all of this process's locks on the file. */
static pyr_status inspect(uint8_t *header, const pyr_store *store, pyr_error *error) {
    static const char magic[] = "SQLite format 3";
    const char *path = store->path;
    sqlite3_file *file = NULL;
    PYR_TRY(pyr_sql_check(
        store, sqlite3_file_control(store->db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file),
        error));
    const int result = file->pMethods->xRead(file, header, HEADER_BYTES, 0);
    if (result != SQLITE_OK && result != SQLITE_IOERR_SHORT_READ)
        return PYR_FAIL(error, PYR_IO, "%s: %s", path, sqlite3_errstr(result));
    if (memcmp(header, magic, sizeof magic) != 0)
        return PYR_FAIL(error, PYR_INCOMPATIBLE,
                        "%s is not a pyramid database, nor any SQLite file", path);
    if (result != SQLITE_OK)
        return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: it ends inside its header", path);
    if (big_endian(header + APPLICATION_ID_AT) != PYR_APPLICATION_ID)
        return PYR_FAIL(error, PYR_INCOMPATIBLE,
                        "%s is not a pyramid database, but some other SQLite file", path);
    PYR_TRY(pyr_check_version(store, (int32_t)big_endian(header + USER_VERSION_AT), error));
    return check_length(store, header, error);
}

/* Close the store even if this fails. */
static pyr_status allocate(pyr_store **store, const char *path, pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*store, &pool, 2, error);
    pyr_store *self = *store;
    *self = (pyr_store){.file = self + 1,
                        .patience = PATIENCE_SECONDS,
                        .chunk_lock = PTHREAD_MUTEX_INITIALIZER,
                        .pool = pool};
    PYR_TAKE(self->chunk, &self->pool, PYR_CHUNK_BYTES, error);
    PYR_TRY(pyr_pool_copy(&self->path, &self->pool, path, error));
    self->file->path = self->path;
    return PYR_OK;
}

static pyr_status close_on_failure(pyr_store **store, pyr_status status) {
    if (status != PYR_OK) {
        pyr_store_close(*store);
        *store = NULL;
    }
    return status;
}

static pyr_status open_file(pyr_store *store, bool exists, const pyr_hooks *hooks,
                            pyr_error *error) {
    if (hooks != NULL)
        store->hooks = store->file->hooks = *hooks;
    if (!exists)
        PYR_TRY(create(store, error));
    uint8_t header[HEADER_BYTES] = {0};
    /* Even a reader asks to write, so that it can clear up after a writer that was killed. */
    PYR_TRY(connect(store, store->path, "", SQLITE_OPEN_READWRITE, error));
    PYR_TRY(inspect(header, store, error));
    pyr_status status = pyr_read_version(store, error);
    /* A file in write-ahead mode needs side files, which a read-only folder does not allow. If its
     * log holds nothing, the file itself holds everything. */
    if (status == PYR_IO && header[READ_VERSION_AT] == READ_VERSION_WITH_LOG &&
        !has_content(sqlite3_filename_wal(sqlite3_db_filename(store->db, "main")))) {
        PYR_TRY(connect(store, store->path, "?immutable=1", SQLITE_OPEN_READONLY, error));
        status = pyr_read_version(store, error);
    }
    PYR_TRY(status);

    PYR_TRY(pyr_add_hash_functions(store, error));
    return pyr_sql_script(store, "PRAGMA cache_size = 16", error);
}

pyr_status pyr_store_open(pyr_store **store, const char *path, pyr_if_absent if_absent,
                          const pyr_hooks *hooks, pyr_error *error) {
    bool exists = false;
    *store = NULL;
    PYR_TRY(find_file(&exists, path, error));
    if (!exists && if_absent == PYR_OPTIONAL)
        return PYR_OK;
    if (!exists && if_absent == PYR_REQUIRED)
        return PYR_FAIL(error, PYR_IO, "there is no database at %s; pyramid-enumerate makes one",
                        path);
    pyr_status status = allocate(store, path, error);
    if (status == PYR_OK)
        status = open_file(*store, exists, hooks, error);
    return close_on_failure(store, status);
}

/* A view or a virtual table in the place of one of ours could run anything when it is read. */
static pyr_status borrow(pyr_store *store, sqlite3 *connection, pyr_error *error) {
    int64_t application = 0;
    int64_t has_tables = 0;
    store->db = store->file->db = connection;
    store->borrowed = true;
    PYR_TRY(pyr_sql_integer(&application, store, "PRAGMA main.application_id", NULL, error));
    if (application != PYR_APPLICATION_ID)
        return PYR_FAIL(error, PYR_INCOMPATIBLE, "%s is not a pyramid database", store->path);
    PYR_TRY(pyr_read_version(store, error));

    PYR_TRY(pyr_sql_integer(&has_tables, store,
                            "SELECT count(*) = 5 AND min(sql GLOB 'CREATE TABLE *')"
                            " FROM main.sqlite_schema WHERE type <> 'trigger'"
                            " AND lower(name) IN ('run', 'run_name', 'layer', 'part', 'chunk')",
                            NULL, error));
    if (!has_tables)
        return PYR_FAIL(error, PYR_INCOMPATIBLE, "%s does not have the tables that pyramid made",
                        store->path);
    return PYR_OK;
}

pyr_status pyr_store_borrow(pyr_store **store, sqlite3 *connection, pyr_error *error) {
    const char *file = sqlite3_db_filename(connection, "main");
    *store = NULL;
    pyr_status status =
        allocate(store, file != NULL && *file != '\0' ? file : "the main database", error);
    if (status == PYR_OK)
        status = borrow(*store, connection, error);
    return close_on_failure(store, status);
}

const char *pyr_store_file(const pyr_store *store) {
    return sqlite3_db_filename(store->file->db, "main");
}

const char *pyr_store_path(const pyr_store *store) {
    return store->path;
}

/* A reader leaves a file of an older format exactly as it is. */
void pyr_store_close(pyr_store *store) {
    if (store == NULL)
        return;
    pyr_drop_copy(store);
    (void)sqlite3_finalize(store->chunk_reader);
    (void)sqlite3_finalize(store->insert);
    if (!store->borrowed && store->version == PYR_FORMAT_VERSION)
        pyr_stop_logging(store);
    if (!store->borrowed)
        (void)sqlite3_close(store->db);
    pyr_text_clear(&store->sql);
    pyr_pool_clear(&store->pool);
}

double pyr_store_set_patience(pyr_store *store, double seconds) {
    const double before = store->patience;
    store->patience = seconds;
    return before;
}

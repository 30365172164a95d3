#include "store/chunks.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/machine.h"
#include "base/resources.h"
#include "store/locks.h"
#include "store/schema.h"

enum {
    TRANSACTION_BYTES = 32 * PYR_CHUNK_BYTES
};

static const double READ_LOCK_SECONDS = 0.02;

typedef struct stored_part {
    pyr_store *store;
    int64_t id;
    uint64_t size;
} stored_part;

static int64_t chunk_id(int64_t part, uint64_t offset) {
    return (int64_t)(((uint64_t)part << 32) + offset / PYR_CHUNK_BYTES);
}

static int64_t checksum_of(const void *data, size_t size, int64_t id) {
    return (int64_t)XXH3_64bits_withSeed(data, size, (uint64_t)id);
}

typedef struct chunk_request {
    const stored_part *part;
    int64_t id;
    size_t size;
} chunk_request;

static pyr_status damaged(const chunk_request *chunk, const char *cause, pyr_error *error) {
    return PYR_FAIL(error, PYR_DAMAGED, "%s is damaged: chunk %" PRIu32 " of part %" PRId64 " %s",
                    chunk->part->store->path, (uint32_t)chunk->id, chunk->part->id, cause);
}

static pyr_status keep_chunk(void *context, sqlite3_stmt *row, pyr_error *error) {
    const chunk_request *wanted = context;
    const void *data = sqlite3_column_blob(row, 1);
    if (data == NULL || (size_t)sqlite3_column_bytes(row, 1) != wanted->size ||
        sqlite3_column_int64(row, 0) != checksum_of(data, wanted->size, wanted->id))
        return damaged(wanted, "fails its checksum", error);
    memcpy(wanted->part->store->chunk, data, wanted->size);
    wanted->part->store->chunk_id = wanted->id;
    return PYR_OK;
}

/* Ids of parts are never used again, so a chunk cannot be mistaken for another. */
static pyr_status explain_absence(const chunk_request *wanted, pyr_error *error) {
    pyr_store *store = wanted->part->store;
    int64_t published = 0;
    PYR_TRY(pyr_sql_integer(&published, store->file,
                            "SELECT number NOT NULL FROM main.part WHERE id = ?",
                            PYR_ARGS(pyr_int(wanted->part->id)), error));
    if (published)
        return damaged(wanted, "is missing", error);
    return PYR_FAIL(error, PYR_BUSY, "another process has just changed the run in %s", store->path);
}

/* A statement that is kept would prevent a connection's owner from closing it. */
static pyr_status fetch_chunk(pyr_store *store, chunk_request *wanted, pyr_error *error) {
    static const char sql[] = "SELECT checksum, data FROM main.chunk WHERE id = ?";
    const pyr_value *id = PYR_ARGS(pyr_int(wanted->id));
    pyr_store *file = store->file;
    if (store->borrowed)
        return pyr_sql_rows(file, sql, id, keep_chunk, wanted, error);
    if (store->chunk_reader == NULL)
        PYR_TRY(pyr_sql_prepare(&store->chunk_reader, file, sql, error));
    if (store->read_lock_deadline != 0 && sqlite3_get_autocommit(file->db))
        PYR_TRY(pyr_sql_script(file, "BEGIN", error));
    return pyr_sql_repeat(file, store->chunk_reader, id, keep_chunk, wanted, error);
}

static pyr_status load_chunk(const stored_part *part, uint64_t offset, pyr_error *error) {
    pyr_store *store = part->store;
    const uint64_t start = offset - offset % PYR_CHUNK_BYTES;
    chunk_request wanted = {.part = part,
                            .id = chunk_id(part->id, offset),
                            .size = PYR_MIN(PYR_CHUNK_BYTES, part->size - start)};
    if (store->chunk_id == wanted.id)
        return PYR_OK;
    PYR_TRY(fetch_chunk(store, &wanted, error));
    return store->chunk_id == wanted.id ? PYR_OK : explain_absence(&wanted, error);
}

static pyr_status read_part(void *context, void *buffer, uint64_t offset, size_t size,
                            pyr_error *error) {
    const stored_part *part = context;
    pyr_status status = PYR_OK;
    (void)pthread_mutex_lock(&part->store->chunk_lock);
    for (size_t done = 0, count = 0; done < size && status == PYR_OK; done += count) {
        const size_t within = (offset + done) % PYR_CHUNK_BYTES;
        count = PYR_MIN(size - done, PYR_CHUNK_BYTES - within);
        status = load_chunk(part, offset + done, error);
        if (status == PYR_OK)
            memcpy((uint8_t *)buffer + done, part->store->chunk + within, count);
    }
    (void)pthread_mutex_unlock(&part->store->chunk_lock);
    return status;
}

void pyr_store_hold_read_lock(pyr_store *store) {
    if (store != NULL && !store->borrowed)
        store->read_lock_deadline = pyr_machine_seconds() + READ_LOCK_SECONDS;
}

void pyr_store_release_read_lock(pyr_store *store) {
    if (store == NULL || store->read_lock_deadline == 0)
        return;
    store->read_lock_deadline = 0;
    if (!sqlite3_get_autocommit(store->file->db))
        (void)sqlite3_exec(store->file->db, "COMMIT", NULL, NULL, NULL);
}

/* The check may come from within a read, while that waits for a lock. */
void pyr_store_expire_read_lock(pyr_store *store) {
    if (store == NULL || store->read_lock_deadline == 0 ||
        pyr_machine_seconds() < store->read_lock_deadline)
        return;
    if (pthread_mutex_trylock(&store->chunk_lock) != 0)
        return;
    pyr_store_release_read_lock(store);
    (void)pthread_mutex_unlock(&store->chunk_lock);
}

pyr_status pyr_part_open(pyr_source *source, pyr_pool *pool, pyr_store *store, int64_t id,
                         uint64_t size, pyr_error *error) {
    stored_part *part = NULL;
    PYR_TAKE(part, pool, 1, error);
    *part = (stored_part){.store = store, .id = id, .size = size};
    if (store->borrowed) /* its owner may have put another database in its place */
        store->chunk_id = 0;
    *source = (pyr_source){.size = size,
                           .read = read_part,
                           .context = part,
                           .checked = true,
                           .caller_only = store->borrowed};
    return PYR_OK;
}

pyr_drafter pyr_drafter_of(pyr_store *store, const char *owner) {
    return (pyr_drafter){.store = store,
                         .owner = owner,
                         .drafts = pyr_list_of(sizeof(pyr_draft)),
                         .waiting = pyr_list_of(1)};
}

static pyr_status write_chunks(pyr_drafter *self, const uint8_t *bytes, size_t size,
                               pyr_error *error) {
    pyr_store *store = self->store;
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    pyr_draft *draft = pyr_list_at(&self->drafts, self->drafts.count - 1);
    if (draft->id == 0) {
        PYR_TRY(pyr_sql_run(store, "INSERT INTO part (owner) VALUES (?)",
                            PYR_ARGS(pyr_string(self->owner)), error));
        draft->id = sqlite3_last_insert_rowid(store->db);
    }
    if (self->insert == NULL)
        PYR_TRY(pyr_sql_prepare(&self->insert, store,
                                "INSERT INTO chunk (id, checksum, data) VALUES (?, ?, ?)", error));
    for (size_t done = 0; done < size; done += PYR_CHUNK_BYTES) {
        const size_t count = PYR_MIN(PYR_CHUNK_BYTES, size - done);
        const int64_t id = chunk_id(draft->id, draft->size);
        PYR_TRY(pyr_sql_check(
            store, sqlite3_bind_blob(self->insert, 3, bytes + done, (int)count, SQLITE_STATIC),
            error));
        PYR_TRY(pyr_sql_repeat(store, self->insert,
                               PYR_ARGS(pyr_int(id), pyr_int(checksum_of(bytes + done, count, id))),
                               NULL, NULL, error));
        draft->size += count;
    }
    PYR_TRY(pyr_commit(&transaction, error));
    pyr_start_writing_back(store);
    return PYR_OK;
}

static pyr_status write_waiting(pyr_drafter *self, pyr_error *error) {
    const size_t size = self->waiting.count;
    self->waiting.count = 0;
    return size > 0 ? write_chunks(self, self->waiting.items, size, error) : PYR_OK;
}

pyr_status pyr_drafter_finish(pyr_drafter *drafter, pyr_error *error) {
    drafter->appending = false;
    return write_waiting(drafter, error);
}

pyr_status pyr_drafter_append(pyr_drafter *drafter, size_t number, const void *bytes, size_t size,
                              pyr_error *error) {
    pyr_list *drafts = &drafter->drafts;
    if (!drafter->appending ||
        ((pyr_draft *)pyr_list_at(drafts, drafts->count - 1))->number != number) {
        PYR_TRY(pyr_drafter_finish(drafter, error));
        PYR_TRY(pyr_list_append(drafts, &(pyr_draft){.number = number}, 1, error));
        drafter->appending = true;
    }
    for (size_t done = 0, count = 0; done < size; done += count) {
        const uint8_t *next = (const uint8_t *)bytes + done;
        count = PYR_MIN(size - done, TRANSACTION_BYTES - drafter->waiting.count);
        if (count == TRANSACTION_BYTES)
            PYR_TRY(write_chunks(drafter, next, count, error));
        else
            PYR_TRY(pyr_list_append(&drafter->waiting, next, count, error));
        if (drafter->waiting.count == TRANSACTION_BYTES)
            PYR_TRY(write_waiting(drafter, error));
    }
    return PYR_OK;
}

void pyr_drafter_clear(pyr_drafter *drafter) {
    (void)sqlite3_finalize(drafter->insert);
    pyr_list_clear(&drafter->drafts);
    pyr_list_clear(&drafter->waiting);
}

/* ---- Claims ---- */

/* The last holder may have removed the file between our opening it and locking it. */
static bool is_still_named(int file, const char *path) {
    struct stat opened;
    struct stat named;
    return fstat(file, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

pyr_status pyr_claim_take(pyr_claim *claim, pyr_store *store, pyr_digest owner, const char *name,
                          pyr_error *error) {
    *claim = (pyr_claim){.owner = owner};
    PYR_TRY(pyr_store_prepare_to_write(store, error));
    const char *path = NULL;
    PYR_TRY(pyr_keep_printed(&path, &store->pool, error, "%s-lock-%.16s", pyr_store_file(store),
                             claim->owner.text));
    while (claim->path == NULL) {
        claim->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (claim->file < 0)
            return PYR_FAIL(error, PYR_IO, "%s: %s", path, strerror(errno));
        const int cause = flock(claim->file, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
        if (cause == 0 && is_still_named(claim->file, path))
            claim->path = path;
        else
            (void)close(claim->file);
        if (cause == EWOULDBLOCK)
            return PYR_FAIL(error, PYR_BUSY, "another process is working on run %s in %s", name,
                            store->path);
        if (cause != 0)
            return PYR_FAIL(error, PYR_IO, "cannot lock %s: %s", path, strerror(cause));
    }
    return PYR_OK;
}

void pyr_claim_clear(pyr_claim *claim) {
    if (claim->path == NULL)
        return;
    (void)unlink(claim->path);
    (void)close(claim->file);
    claim->path = NULL;
}

/* ---- Discarding ---- */

static const double GRACE_SECONDS = 0.5;

pyr_status pyr_parts_withdraw(pyr_store *store, const pyr_claim *claim, pyr_error *error) {
    return pyr_sql_run(store, "UPDATE part SET number = NULL WHERE owner = ?",
                       PYR_ARGS(pyr_string(claim->owner.text)), error);
}

/* Deletes some of a part's chunks, and the part itself once they are gone. */
static pyr_status discard_some(pyr_store *store, int64_t part, pyr_error *error) {
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    PYR_TRY(pyr_sql_run(store,
                        "DELETE FROM chunk WHERE id IN (SELECT id FROM chunk"
                        " WHERE id >= ?1 << 32 AND id < (?1 + 1) << 32 ORDER BY id DESC LIMIT 256)",
                        PYR_ARGS(pyr_int(part)), error));
    if (sqlite3_changes(store->db) > 0)
        PYR_TRY(pyr_sql_run(store, "PRAGMA incremental_vacuum", NULL, error));
    else
        PYR_TRY(
            pyr_sql_run(store, "DELETE FROM part WHERE id = ?", PYR_ARGS(pyr_int(part)), error));
    return pyr_commit(&transaction, error);
}

pyr_status pyr_parts_discard(pyr_store *store, const pyr_claim *claim, pyr_error *error) {
    pyr_grace grace = {.hooks = &store->hooks, .seconds = GRACE_SECONDS};
    const pyr_hooks patient = pyr_hooks_with_grace(&grace);
    for (;;) {
        int64_t part = 0;
        PYR_TRY(pyr_sql_integer(&part, store,
                                "SELECT max(id) FROM part WHERE owner = ? AND number IS NULL",
                                PYR_ARGS(pyr_string(claim->owner.text)), error));
        if (part == 0)
            return PYR_OK;
        PYR_TRY(pyr_hooks_poll(&patient, NULL, error));
        PYR_TRY(discard_some(store, part, error));
    }
}

static pyr_status sweep_owner(pyr_store *store, const char *owner, pyr_error *error) {
    pyr_claim claim;
    pyr_digest digest;
    (void)snprintf(digest.text, sizeof digest.text, "%s", owner);
    pyr_status status = pyr_claim_take(&claim, store, digest, owner, error);
    if (status == PYR_OK)
        status = pyr_parts_discard(store, &claim, error);
    pyr_claim_clear(&claim);
    return status == PYR_BUSY ? PYR_OK : status;
}

pyr_status pyr_parts_sweep(pyr_store *store, pyr_error *error) {
    if (store->swept)
        return PYR_OK;
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    PYR_TRY(pyr_sql_run(
        store,
        "UPDATE part SET number = NULL WHERE owner NOT IN (SELECT digest(definition) FROM run)",
        NULL, error));
    PYR_TRY(pyr_commit(&transaction, error));
    pyr_strings owners = {0};
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_TRY(pyr_sql_strings(
        &owners, &pool, store,
        "SELECT DISTINCT owner FROM part WHERE number IS NULL AND owner NOT GLOB '*[^0-9a-f]*'",
        NULL, error));
    for (size_t i = 0; i < owners.count; i++)
        PYR_TRY(sweep_owner(store, owners.items[i], error));
    store->swept = true;
    return PYR_OK;
}

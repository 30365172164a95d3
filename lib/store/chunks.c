#include "store/chunks.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    TRANSACTION_BYTES = 32 * PYR_CHUNK_BYTES
};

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

static pyr_status load_chunk(const stored_part *part, uint64_t offset, pyr_error *error) {
    pyr_store *store = part->store;
    const int64_t id = chunk_id(part->id, offset);
    if (store->chunk != NULL && store->chunk_id == id)
        return PYR_OK;
    pyr_sql_leave_chunk(store);
    PYR_TRY(pyr_sql_check(store, sqlite3_bind_int64(store->reader, 1, id), error));
    const int result = sqlite3_step(store->reader);
    PYR_TRY(pyr_sql_check(store, result, error));
    const size_t size = PYR_MIN(PYR_CHUNK_BYTES, part->size - (offset - offset % PYR_CHUNK_BYTES));
    const void *data = result == SQLITE_ROW ? sqlite3_column_blob(store->reader, 1) : NULL;
    if (data == NULL || (size_t)sqlite3_column_bytes(store->reader, 1) != size ||
        sqlite3_column_int64(store->reader, 0) != checksum_of(data, size, id))
        return PYR_FAIL(
            error, PYR_DAMAGED, "%s is damaged: chunk %" PRIu64 " of part %" PRId64 " %s",
            store->path, offset / PYR_CHUNK_BYTES, part->id,
            result == SQLITE_ROW ? "fails its checksum"
                                 : "is missing (unless another process has just changed the run)");
    store->chunk = data;
    store->chunk_id = id;
    return PYR_OK;
}

static pyr_status read_part(void *context, void *buffer, uint64_t offset, size_t size,
                            pyr_error *error) {
    const stored_part *part = context;
    pyr_status status = PYR_OK;
    pyr_lock_take(&part->store->chunk_lock);
    for (size_t done = 0, count = 0; done < size && status == PYR_OK; done += count) {
        const size_t within = (offset + done) % PYR_CHUNK_BYTES;
        count = PYR_MIN(size - done, PYR_CHUNK_BYTES - within);
        status = load_chunk(part, offset + done, error);
        if (status == PYR_OK)
            memcpy((uint8_t *)buffer + done, part->store->chunk + within, count);
    }
    pyr_lock_release(&part->store->chunk_lock);
    return status;
}

pyr_status pyr_part_open(pyr_source *source, pyr_pool *pool, pyr_store *store, int64_t id,
                         uint64_t size, pyr_error *error) {
    stored_part *part = NULL;
    PYR_TAKE(part, pool, 1, error);
    *part = (stored_part){.store = store, .id = id, .size = size};
    *source = (pyr_source){.size = size, .read = read_part, .context = part};
    return PYR_OK;
}

pyr_drafter pyr_drafter_of(pyr_store *store, const char *owner) {
    return (pyr_drafter){.store = store,
                         .owner = owner,
                         .drafts = pyr_list_of(sizeof(pyr_draft)),
                         .waiting = pyr_list_of(1)};
}

static pyr_status insert_chunks(pyr_drafter *self, const uint8_t *bytes, size_t size,
                                pyr_error *error) {
    pyr_store *store = self->store;
    pyr_draft *draft = pyr_list_at(&self->drafts, self->drafts.count - 1);
    if (draft->id == 0) {
        PYR_TRY(pyr_sql_run(store, "INSERT INTO part (owner) VALUES (?)",
                            PYR_ARGS(pyr_string(self->owner)), error));
        draft->id = sqlite3_last_insert_rowid(store->db);
    }
    if (self->insert == NULL)
        PYR_TRY(pyr_sql_prepare(&self->insert, store, "INSERT INTO chunk VALUES (?, ?, ?)", error));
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
    return PYR_OK;
}

/* Sets the disk to work on the log now, so that SQLite's next sync finds little to wait for. It is
 * only a hint. SQLite holds no lock on the log, so closing it here releases none. */
static void start_writing_back(const pyr_store *store) {
#ifdef __linux__
    const char *log = sqlite3_filename_wal(sqlite3_db_filename(store->db, "main"));
    const int file = open(log, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        (void)sync_file_range(file, 0, 0, SYNC_FILE_RANGE_WRITE);
        (void)close(file);
    }
#else
    (void)store;
#endif
}

static pyr_status write_chunks(pyr_drafter *self, const uint8_t *bytes, size_t size,
                               pyr_error *error) {
    PYR_TRY(pyr_sql_begin(self->store, error));
    PYR_TRY(pyr_sql_end(self->store, insert_chunks(self, bytes, size, error), error));
    start_writing_back(self->store);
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

/* Deletes some of a part's chunks, and the part itself once they are gone. */
static pyr_status discard_some(pyr_store *store, int64_t part, pyr_error *error) {
    PYR_TRY(pyr_sql_run(store,
                        "DELETE FROM chunk WHERE id IN (SELECT id FROM chunk"
                        " WHERE id >= ?1 << 32 AND id < (?1 + 1) << 32 ORDER BY id DESC LIMIT 256)",
                        PYR_ARGS(pyr_int(part)), error));
    if (sqlite3_changes(store->db) > 0)
        return pyr_sql_run(store, "PRAGMA incremental_vacuum", NULL, error);
    return pyr_sql_run(store, "DELETE FROM part WHERE id = ?", PYR_ARGS(pyr_int(part)), error);
}

pyr_status pyr_parts_discard(pyr_store *store, const char *owner, pyr_error *error) {
    for (;;) {
        int64_t part = 0;
        PYR_TRY(pyr_sql_integer(&part, store,
                                "SELECT max(id) FROM part WHERE owner = ? AND number IS NULL",
                                PYR_ARGS(pyr_string(owner)), error));
        if (part == 0)
            return PYR_OK;
        PYR_TRY(pyr_sql_begin(store, error));
        PYR_TRY(pyr_sql_end(store, discard_some(store, part, error), error));
    }
}

/* Running statements. Private to this folder. */
#ifndef PYR_STORE_SQL_H
#define PYR_STORE_SQL_H

#include <sqlite3.h>

#include "base/parallel.h"
#include "store/store.h"

enum {
    PYR_PAGE_BYTES = 32768,
    PYR_CHUNK_BYTES = PYR_PAGE_BYTES - 64
};

struct pyr_store {
    sqlite3 *db;
    const char *path;
    bool reading; /* it stays in a transaction, except while it writes */
    bool logging; /* this connection has switched the file to its write-ahead log */
    /* The chunk that was read last, which stays in SQLite's cache while `reader` rests on it. */
    sqlite3_stmt *reader;
    const uint8_t *chunk;
    int64_t chunk_id;
    pyr_lock chunk_lock;
    pyr_pool pool;
};

/* The text of sql/, which the Makefile compiles in. */
extern const char pyr_sql_schema[];
extern const char pyr_sql_views[];

/* A parameter. Write PYR_ARGS(pyr_int(1), pyr_string("a")) for a statement's ?1 and ?2. */
typedef struct pyr_value {
    int type;
    int64_t integer;
    double real;
    const char *text;
} pyr_value;

#define PYR_ARGS(...) ((const pyr_value[]){__VA_ARGS__, {0}})

static inline pyr_value pyr_int(int64_t value) {
    return (pyr_value){.type = SQLITE_INTEGER, .integer = value};
}

static inline pyr_value pyr_size(uint64_t value) {
    return pyr_int((int64_t)value);
}

static inline pyr_value pyr_real(double value) {
    return (pyr_value){.type = SQLITE_FLOAT, .real = value};
}

/* NULL gives NULL. */
static inline pyr_value pyr_string(const char *value) {
    return (pyr_value){.type = SQLITE_TEXT, .text = value};
}

/* Turns SQLite's result into a status, with the file's name in the message. */
pyr_status pyr_sql_check(const pyr_store *store, int result, pyr_error *error);

pyr_status pyr_sql_prepare(sqlite3_stmt **statement, pyr_store *store, const char *sql,
                           pyr_error *error);

typedef pyr_status pyr_row_reader(void *context, sqlite3_stmt *row, pyr_error *error);

/* Runs a prepared statement and resets it. `arguments` and `read` may be NULL. */
pyr_status pyr_sql_repeat(pyr_store *store, sqlite3_stmt *statement, const pyr_value *arguments,
                          pyr_row_reader *read, void *context, pyr_error *error);

/* The same for a statement that is run once. */
pyr_status pyr_sql_rows(pyr_store *store, const char *sql, const pyr_value *arguments,
                        pyr_row_reader *read, void *context, pyr_error *error);
pyr_status pyr_sql_run(pyr_store *store, const char *sql, const pyr_value *arguments,
                       pyr_error *error);

/* The first column of the last row; 0 if there is none. */
pyr_status pyr_sql_integer(int64_t *value, pyr_store *store, const char *sql,
                           const pyr_value *arguments, pyr_error *error);

/* A reader resting on a chunk holds the connection to an old state of the file. */
void pyr_sql_leave_chunk(pyr_store *store);

pyr_status pyr_sql_begin(pyr_store *store, pyr_error *error);

/* Commits if `status` is PYR_OK, and otherwise rolls back and returns it. */
pyr_status pyr_sql_end(pyr_store *store, pyr_status status, pyr_error *error);

/* SQLite's own check of one table, or of the whole file if `table` is NULL. */
pyr_status pyr_store_check_pages(pyr_store *store, const char *table, pyr_error *error);

/* A column's text, or NULL. */
static inline const char *pyr_column(sqlite3_stmt *row, int column) {
    return (const char *)sqlite3_column_text(row, column);
}

#endif

/* Running statements. Private to this folder. */
#ifndef PYR_STORE_SQL_H
#define PYR_STORE_SQL_H

#include <pthread.h>

#include "base/number.h"
#include "base/resources.h"
#include "base/text.h"

/* The extension has a copy of this folder that calls its host's SQLite, whichever that is. */
#ifdef PYR_IN_EXTENSION
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

enum {
    PYR_MAX_COLUMNS = 64,
    PYR_PAGE_BYTES = 32768,
    PYR_CHUNK_BYTES = PYR_PAGE_BYTES - 64
};

PYR_RELEASED_BY(sqlite3_stmt, sqlite3_finalize)

typedef struct pyr_store pyr_store;

struct pyr_store {
    /* Has the tables of the current format. It is the file's own connection, unless the file is
     * older and is only being read: then it is that of a private copy (migrate.h). */
    sqlite3 *db;
    pyr_store *file; /* for statements that must reach the file itself, and for nothing else */
    const char *path;
    pyr_hooks hooks;

    bool borrowed;       /* the file's connection is the caller's */
    int64_t version;     /* of the file's format, when it was last looked at */
    int64_t copied;      /* a hash of the file's state when the copy was made */
    bool wants_all_rows; /* so a copy holds the positions and the findings too */
    bool has_views;      /* the current ones, in the file or for this connection alone */
    bool in_snapshot;
    bool in_transaction; /* that writes */
    bool ready_to_write; /* the file has been checked and migrated */
    bool logging;        /* this connection has switched the file to its write-ahead log */
    bool swept;          /* of parts that nobody owns */

    int64_t tidy_version; /* PRAGMA data_version when no row was without its run; 0 before */

    double patience;
    double wait_began;
    bool said_waiting;

    sqlite3_stmt *insert; /* the last one, since rows of a kind come together */
    pyr_text sql;

    pthread_mutex_t chunk_lock;        /* of the next four */
    _Atomic double read_lock_deadline; /* 0 unless the lock is being held */
    sqlite3_stmt *chunk_reader;
    uint8_t *chunk;   /* a copy of the one that was read last */
    int64_t chunk_id; /* 0 if there is none */
    pyr_pool pool;
};

/* A parameter. Write PYR_ARGS(pyr_int(1), pyr_string("a")) for a statement's ?1 and ?2. */
typedef struct pyr_value {
    const char *column; /* that it belongs in, for the functions that write rows */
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

/* In decimal. A seed is stored so, since it may pass 2^63. */
pyr_label pyr_number_label(uint64_t number);

static inline pyr_value pyr_named(const char *column, pyr_value value) {
    value.column = column;
    return value;
}

/* Turns SQLite's result into a status, with the file's name in the message. */
pyr_status pyr_sql_check(const pyr_store *store, int result, pyr_error *error);

pyr_status pyr_sql_prepare(sqlite3_stmt **statement, pyr_store *store, const char *sql,
                           pyr_error *error);

/* Prepares a statement and gives it its arguments, which may be NULL. Step through its rows, and
 * then ask pyr_sql_end whether they were all read. */
pyr_status pyr_sql_query(sqlite3_stmt **statement, pyr_store *store, const char *sql,
                         const pyr_value *arguments, pyr_error *error);
pyr_status pyr_sql_end(pyr_store *store, sqlite3_stmt *statement, pyr_error *error);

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

/* Gives the first column of every row, kept in `pool`. */
pyr_status pyr_sql_strings(pyr_strings *strings, pyr_pool *pool, pyr_store *store, const char *sql,
                           const pyr_value *arguments, pyr_error *error);

/* Runs any number of statements, which have no parameters. */
pyr_status pyr_sql_script(pyr_store *store, const char *sql, pyr_error *error);

/* Writes a row of named values. `into` is such as "INSERT INTO layer". The `condition` may be NULL;
 * it follows WHERE, may go on with ON CONFLICT, and knows each value as :column. */
pyr_status pyr_sql_insert(pyr_store *store, const char *into, const pyr_value *row,
                          const char *condition, pyr_error *error);

/* Sets the named columns of the row with this id. */
pyr_status pyr_sql_update(pyr_store *store, const char *table, int64_t id, const pyr_value *columns,
                          pyr_error *error);

/* Copies the rows of a query, whose columns are named as the table's are. `into` and `condition`
 * are as for pyr_sql_insert. */
pyr_status pyr_sql_copy(pyr_store *store, const char *into, const char *condition, pyr_store *from,
                        const char *query, const pyr_value *arguments, pyr_error *error);

/* Copies the rows of one of our tables, with the columns that `store` has. */
pyr_status pyr_sql_copy_table(pyr_store *store, pyr_store *from, const char *table,
                              pyr_error *error);

/* Runs statements that have just been written into store->sql. */
pyr_status pyr_sql_written(pyr_store *store, pyr_error *error);

/* Keeps a column's text in a pool. NULL stays NULL. */
pyr_status pyr_column_keep(const char **kept, pyr_pool *pool, sqlite3_stmt *row, int column,
                           pyr_error *error);

/* A column's text, or NULL. */
static inline const char *pyr_column(sqlite3_stmt *row, int column) {
    return (const char *)sqlite3_column_text(row, column);
}

#endif

#include "extension/states.h"

#include <stdlib.h>
#include <string.h>

#include "extension/constraints.h"

typedef struct states_table {
    sqlite3_vtab base;
    host *owner;
} states_table;

typedef struct states_cursor {
    sqlite3_vtab_cursor base;
    host *owner;
    open_run *run;      /* its own, since other calls come between its rows */
    wanted_rows wanted; /* its texts last only until the first row is found */
    bool is_listing;    /* or else it has looked one state up */
    pyr_listed_state row;
} states_cursor;

static int connect_table(sqlite3 *connection, void *owner, int count, const char *const *arguments,
                         sqlite3_vtab **table, char **message) {
    (void)count;
    (void)arguments;
    (void)message;
    const int result = sqlite3_declare_vtab(
        connection, "CREATE TABLE x(state TEXT, depth INTEGER, run HIDDEN, layer HIDDEN,"
                    " PRIMARY KEY (run, state)) WITHOUT ROWID");
    if (result != SQLITE_OK)
        return result;
    states_table *self = malloc(sizeof *self);
    if (self == NULL)
        return SQLITE_NOMEM;
    *self = (states_table){.owner = owner};
    *table = &self->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table) {
    free(table);
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor) {
    states_cursor *self = malloc(sizeof *self);
    if (self == NULL)
        return SQLITE_NOMEM;
    *self = (states_cursor){.owner = ((states_table *)table)->owner};
    *cursor = &self->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
    states_cursor *self = (states_cursor *)cursor;
    host_give_back(self->owner, self->run);
    free(self);
    return SQLITE_OK;
}

static int report(states_cursor *self, pyr_status status, const pyr_error *error) {
    sqlite3_vtab *table = self->base.pVtab;
    if (status == PYR_OK)
        return SQLITE_OK;
    sqlite3_free(table->zErrMsg);
    table->zErrMsg = sqlite3_mprintf("pyramid_states: %s", result_message(status, error));
    return result_code(status);
}

/* Only the state that stands for a class has a row, and text that is no state has none. */
static pyr_status look_up(states_cursor *self, const wanted_rows *wanted, pyr_error *error) {
    pyr_handle *handle = self->run->handle;
    const pyr_query query = {.max_depth = wanted->last_depth};
    const char *standing = NULL;
    pyr_status status = pyr_handle_class(&standing, handle, wanted->state, error);
    if (status == PYR_OK && strcmp(standing, wanted->state) != 0)
        return PYR_OK;
    if (status == PYR_OK)
        status = pyr_handle_depth(&self->row.depth, handle, wanted->state, &query, error);
    if (status == PYR_OK && self->row.depth >= wanted->first_depth)
        status = pyr_handle_class(&self->row.text, handle, wanted->state, error);
    const bool is_absent =
        status == PYR_BAD_INPUT || status == PYR_UNSOLVABLE || status == PYR_TOO_DEEP;
    return is_absent ? PYR_OK : status;
}

/* A cursor lasts for one statement, in which a join may start it again for each of many rows. */
static pyr_status take_run(states_cursor *self, pyr_error *error) {
    const char *name = self->wanted.run;
    const bool checked = self->run != NULL && strcmp(self->run->name, name) == 0;
    host_give_back(self->owner, self->run);
    return host_take(&self->run, self->owner, name, ON_RULES_AND_DEPTH, checked, error);
}

static pyr_status find_next_row(void *context, pyr_error *error) {
    states_cursor *self = context;
    return pyr_handle_next_state(&self->row, self->run->handle, error);
}

static pyr_status find_first_row(void *context, pyr_error *error) {
    states_cursor *self = context;
    wanted_rows *wanted = &self->wanted;
    pyr_status status = take_run(self, error);
    if (status != PYR_OK)
        return status;
    pyr_handle *handle = self->run->handle;
    /* No rows would be a wrong answer, so the library is asked for the layer, and refuses. */
    const size_t deepest = deepest_named(wanted);
    if (!self->run->complete && deepest > self->run->depth)
        return pyr_handle_begin_listing(handle, deepest, deepest, error);
    if (wanted->last_depth > self->run->depth)
        wanted->last_depth = self->run->depth;
    if (wanted->none || wanted->first_depth > wanted->last_depth)
        return PYR_OK;
    if (wanted->state != NULL)
        return look_up(self, wanted, error);
    self->is_listing = true;
    status = pyr_handle_begin_listing(handle, wanted->first_depth, wanted->last_depth, error);
    return status == PYR_OK ? find_next_row(self, error) : status;
}

static int begin_rows(sqlite3_vtab_cursor *cursor, int number, const char *plan, int count,
                      sqlite3_value **values) {
    states_cursor *self = (states_cursor *)cursor;
    pyr_error error;
    (void)number;
    (void)count;
    self->is_listing = false;
    self->row = (pyr_listed_state){0};
    pyr_status status = read_constraints(&self->wanted, plan, values, &error);
    if (status == PYR_OK && self->wanted.run != NULL)
        status = host_call(self->owner, find_first_row, self, &error);
    return report(self, status, &error);
}

static int next_row(sqlite3_vtab_cursor *cursor) {
    states_cursor *self = (states_cursor *)cursor;
    pyr_error error;
    self->row.text = NULL;
    if (!self->is_listing)
        return SQLITE_OK;
    return report(self, host_call(self->owner, find_next_row, self, &error), &error);
}

static int is_at_end(sqlite3_vtab_cursor *cursor) {
    return ((states_cursor *)cursor)->row.text == NULL;
}

static int give_column(sqlite3_vtab_cursor *cursor, sqlite3_context *result, int index) {
    const states_cursor *self = (states_cursor *)cursor;
    if (index == STATE_COLUMN)
        sqlite3_result_text(result, self->row.text, -1, SQLITE_TRANSIENT);
    else if (index == RUN_COLUMN)
        sqlite3_result_text(result, self->run->name, -1, SQLITE_TRANSIENT);
    else if (index == DEPTH_COLUMN || self->wanted.layer != PYR_ANY_DEPTH)
        sqlite3_result_int64(result, (sqlite3_int64)self->row.depth);
    return SQLITE_OK;
}

/* Without xCreate it is a table that is always there, and that no file can hold. */
int add_states_table(sqlite3 *connection, host *owner) {
    static const sqlite3_module module = {.xConnect = connect_table,
                                          .xBestIndex = choose_constraints,
                                          .xDisconnect = disconnect_table,
                                          .xOpen = open_cursor,
                                          .xClose = close_cursor,
                                          .xFilter = begin_rows,
                                          .xNext = next_row,
                                          .xEof = is_at_end,
                                          .xColumn = give_column};
    return sqlite3_create_module_v2(connection, "pyramid_states", &module, host_share(owner),
                                    host_let_go);
}

/* The table pyramid_states(run [, depth]): a row for every class. */
#include "extension/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Constraints ----
 *
 * Some constraints cut the work short. SQLite offers them when it plans a statement, and gives
 * their values when it runs it. */

/* The last two are hidden, and take the arguments. */
typedef enum column {
    STATE_COLUMN,
    DEPTH_COLUMN,
    RUN_COLUMN,
    LAYER_COLUMN
} column;

/* The rows that a plan asks for. Its texts last as long as the values do. */
typedef struct wanted_rows {
    bool none;
    const char *run;
    const char *state; /* or NULL for any */
    size_t layer;      /* the second argument, or PYR_ANY_DEPTH */
    size_t first_depth;
    size_t last_depth;
} wanted_rows;

typedef enum letter {
    USELESS = '\0',
    RUN = 'r',
    LAYER = 'l',
    STATE = 's',
    AT = '=',
    ABOVE = '>',
    FROM = ']',
    BELOW = '<',
    UP_TO = '['
} letter;

enum {
    LONGEST_PLAN = 15
};

/* Guesses, which need only put the plans in the right order. */
static const double ROWS_OF_A_RUN = 1e9;
static const double ROWS_OF_A_LAYER = 1e6;
static const double COST_OF_A_LOOKUP = 100;
static const double COST_WITHOUT_A_RUN = 1e99;

static const double DEEPER_THAN_ANY_RUN = 1e9;

static letter letter_for_depth(int operation) {
    switch (operation) {
    case SQLITE_INDEX_CONSTRAINT_EQ:
        return AT;
    case SQLITE_INDEX_CONSTRAINT_GT:
        return ABOVE;
    case SQLITE_INDEX_CONSTRAINT_GE:
        return FROM;
    case SQLITE_INDEX_CONSTRAINT_LT:
        return BELOW;
    case SQLITE_INDEX_CONSTRAINT_LE:
        return UP_TO;
    default:
        return USELESS;
    }
}

static letter letter_for(sqlite3_index_info *offer, int index) {
    const struct sqlite3_index_constraint *constraint = &offer->aConstraint[index];
    if (constraint->iColumn == DEPTH_COLUMN)
        return letter_for_depth(constraint->op);
    if (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ)
        return USELESS;
    if (constraint->iColumn == RUN_COLUMN)
        return RUN;
    if (constraint->iColumn == LAYER_COLUMN)
        return LAYER;
    return sqlite3_stricmp(sqlite3_vtab_collation(offer, index), "BINARY") == 0 ? STATE : USELESS;
}

static void estimate(sqlite3_index_info *offer, const char *plan) {
    double rows = ROWS_OF_A_RUN / (double)(strlen(plan) + 1);
    if (strchr(plan, LAYER) != NULL || strchr(plan, AT) != NULL)
        rows = ROWS_OF_A_LAYER;
    offer->estimatedRows = strchr(plan, STATE) != NULL ? 1 : (sqlite3_int64)rows;
    offer->estimatedCost = strchr(plan, STATE) != NULL ? COST_OF_A_LOOKUP : rows;
    if (strchr(plan, RUN) == NULL)
        offer->estimatedCost = COST_WITHOUT_A_RUN;
}

static bool lacks_an_argument(sqlite3_index_info *offer, const char *plan) {
    for (int i = 0; i < offer->nConstraint; i++) {
        const letter kind = letter_for(offer, i);
        if ((kind == RUN || kind == LAYER) && strchr(plan, (int)kind) == NULL)
            return true;
    }
    return false;
}

/* Room is kept for one of each of the kinds that are not about the depth. */
static bool can_take(letter kind, const char *plan) {
    if (kind == RUN || kind == LAYER || kind == STATE)
        return strchr(plan, (int)kind) == NULL;
    return kind != USELESS && strlen(plan) < LONGEST_PLAN - 3;
}

/* The table's xBestIndex. The plan that it makes is a letter for each value. SQLite still tests all
 * but the arguments on each row. */
static int choose_constraints(sqlite3_vtab *table, sqlite3_index_info *offer) {
    char plan[LONGEST_PLAN + 1] = "";
    int taken = 0;
    (void)table;
    for (int i = 0; i < offer->nConstraint; i++) {
        const letter kind = letter_for(offer, i);
        if (!offer->aConstraint[i].usable || !can_take(kind, plan))
            continue;
        plan[taken++] = (char)kind;
        offer->aConstraintUsage[i].argvIndex = taken;
        offer->aConstraintUsage[i].omit = kind == RUN || kind == LAYER;
    }
    if (lacks_an_argument(offer, plan))
        return SQLITE_CONSTRAINT; /* it comes from a table that must be joined first */
    estimate(offer, plan);
    offer->orderByConsumed = offer->nOrderBy == 1 && offer->aOrderBy[0].iColumn == DEPTH_COLUMN &&
                             !offer->aOrderBy[0].desc;
    offer->idxStr = sqlite3_mprintf("%s", plan);
    offer->needToFreeIdxStr = true;
    return offer->idxStr != NULL ? SQLITE_OK : SQLITE_NOMEM;
}

/* SQLite puts any text after every number. */
static double number_in(sqlite3_value *value) {
    const int type = sqlite3_value_numeric_type(value);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT ? sqlite3_value_double(value) : INFINITY;
}

static void narrow(wanted_rows *wanted, letter kind, double bound) {
    double first = (double)wanted->first_depth;
    double last = (double)wanted->last_depth;
    if (isfinite(bound))
        bound = fmin(bound, DEEPER_THAN_ANY_RUN - 1);
    if (kind == AT || kind == FROM)
        first = fmax(first, ceil(bound));
    if (kind == AT || kind == UP_TO)
        last = fmin(last, floor(bound));
    if (kind == ABOVE)
        first = fmax(first, floor(bound) + 1);
    if (kind == BELOW)
        last = fmin(last, ceil(bound) - 1);
    if (first > last) {
        wanted->none = true;
        return;
    }
    wanted->first_depth = (size_t)first;
    wanted->last_depth = (size_t)last;
}

static pyr_status read_layer(wanted_rows *wanted, sqlite3_value *value, pyr_error *error) {
    const double depth = number_in(value);
    if (depth < 0 || isinf(depth) || depth != floor(depth))
        return PYR_FAIL(error, PYR_BAD_INPUT, "the depth must be a whole number, from 0");
    wanted->layer = (size_t)fmin(depth, DEEPER_THAN_ANY_RUN);
    narrow(wanted, AT, depth);
    return PYR_OK;
}

static pyr_status read_constraints(wanted_rows *wanted, const char *plan, sqlite3_value **values,
                                   pyr_error *error) {
    *wanted = (wanted_rows){.layer = PYR_ANY_DEPTH, .last_depth = (size_t)DEEPER_THAN_ANY_RUN};
    if (strchr(plan, RUN) == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "name a run, as in pyramid_states('identity', 9)");
    for (size_t i = 0; plan[i] != '\0'; i++) {
        if (sqlite3_value_type(values[i]) == SQLITE_NULL)
            wanted->none = true;
        else if (plan[i] == RUN)
            PYR_TRY(argument_text(&wanted->run, values[i], error));
        else if (plan[i] == STATE)
            PYR_TRY(argument_text(&wanted->state, values[i], error));
        else if (plan[i] == LAYER)
            PYR_TRY(read_layer(wanted, values[i], error));
        else
            narrow(wanted, (letter)plan[i], number_in(values[i]));
    }
    return PYR_OK;
}

/* The greatest depth that the argument or a constraint asks for by its number. */
static size_t deepest_named(const wanted_rows *wanted) {
    if (wanted->layer != PYR_ANY_DEPTH)
        return wanted->layer;
    if (wanted->none)
        return 0;
    const bool has_end = wanted->last_depth < (size_t)DEEPER_THAN_ANY_RUN;
    return has_end ? wanted->last_depth : wanted->first_depth;
}

/* ---- The virtual table ---- */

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
    PYR_TRY(take_run(self, error));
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
    PYR_TRY(pyr_handle_begin_listing(handle, wanted->first_depth, wanted->last_depth, error));
    return find_next_row(self, error);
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

#include "extension/constraints.h"

#include <math.h>
#include <string.h>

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

/* SQLite still tests all but the arguments on each row. */
int choose_constraints(sqlite3_vtab *table, sqlite3_index_info *offer) {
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
        return refuse(PYR_BAD_INPUT, "the depth must be a whole number, from 0", error);
    wanted->layer = (size_t)fmin(depth, DEEPER_THAN_ANY_RUN);
    narrow(wanted, AT, depth);
    return PYR_OK;
}

pyr_status read_constraints(wanted_rows *wanted, const char *plan, sqlite3_value **values,
                            pyr_error *error) {
    pyr_status status = PYR_OK;
    *wanted = (wanted_rows){.layer = PYR_ANY_DEPTH, .last_depth = (size_t)DEEPER_THAN_ANY_RUN};
    if (strchr(plan, RUN) == NULL)
        return refuse(PYR_BAD_INPUT, "name a run, as in pyramid_states('identity', 9)", error);
    for (size_t i = 0; plan[i] != '\0' && status == PYR_OK; i++) {
        if (sqlite3_value_type(values[i]) == SQLITE_NULL)
            wanted->none = true;
        else if (plan[i] == RUN)
            status = argument_text(&wanted->run, values[i], error);
        else if (plan[i] == STATE)
            status = argument_text(&wanted->state, values[i], error);
        else if (plan[i] == LAYER)
            status = read_layer(wanted, values[i], error);
        else
            narrow(wanted, (letter)plan[i], number_in(values[i]));
    }
    return status;
}

size_t deepest_named(const wanted_rows *wanted) {
    if (wanted->layer != PYR_ANY_DEPTH)
        return wanted->layer;
    if (wanted->none)
        return 0;
    const bool has_end = wanted->last_depth < (size_t)DEEPER_THAN_ANY_RUN;
    return has_end ? wanted->last_depth : wanted->first_depth;
}

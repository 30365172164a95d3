/* pyramid_depth and the other SQL functions, each of a run and a state. */
#include "extension/host.h"

#include <stdlib.h>

enum {
    MOST_ARGUMENTS = 3,
    MOST_TRIES = 3 /* while a writer keeps replacing the table */
};

typedef struct question {
    pyr_handle *handle;
    const char *state;
    const char *sequence; /* only for pyramid_apply */
} question;

/* Sets the result, or leaves it NULL. */
typedef pyr_status answerer(sqlite3_context *result, const question *asked, pyr_error *error);

static pyr_status give_depth(sqlite3_context *result, const question *asked, pyr_error *error) {
    size_t depth = 0;
    const pyr_status status = pyr_handle_depth(&depth, asked->handle, asked->state, NULL, error);
    if (status == PYR_OK)
        sqlite3_result_int64(result, (sqlite3_int64)depth);
    return status == PYR_UNSOLVABLE ? PYR_OK : status;
}

static pyr_status give_solution(sqlite3_context *result, const question *asked, pyr_error *error) {
    pyr_solution solution;
    const pyr_status status = pyr_handle_solve(&solution, asked->handle, asked->state, NULL, error);
    if (status == PYR_OK)
        sqlite3_result_text(result, solution.moves, -1, SQLITE_TRANSIENT);
    return status == PYR_UNSOLVABLE ? PYR_OK : status;
}

/* A count that SQLite's integers cannot hold stays exact, as text. */
static pyr_status give_count(sqlite3_context *result, const mpz_t count, pyr_error *error) {
    if (mpz_fits_slong_p(count)) {
        sqlite3_result_int64(result, mpz_get_si(count));
        return PYR_OK;
    }
    char *digits = malloc(mpz_sizeinbase(count, 10) + 2);
    if (digits == NULL)
        return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory");
    sqlite3_result_text(result, mpz_get_str(digits, 10, count), -1, SQLITE_TRANSIENT);
    free(digits);
    return PYR_OK;
}

static pyr_status give_solutions(sqlite3_context *result, const question *asked, pyr_error *error) {
    static const pyr_query every = {.max_depth = PYR_ANY_DEPTH, .every = true};
    size_t depth = 0;
    PYR_INTEGER(count);
    pyr_status status = pyr_handle_depth(&depth, asked->handle, asked->state, &every, error);
    if (status == PYR_OK)
        status = pyr_handle_count_solutions(count, asked->handle, error);
    if (status == PYR_OK || status == PYR_UNSOLVABLE)
        status = give_count(result, count, error);
    return status;
}

static pyr_status give_moved(sqlite3_context *result, const question *asked, pyr_error *error) {
    const char *state = NULL;
    const pyr_status status =
        pyr_handle_apply(&state, asked->handle, asked->state, asked->sequence, error);
    sqlite3_result_text(result, state, -1, SQLITE_TRANSIENT);
    return status;
}

static pyr_status give_class(sqlite3_context *result, const question *asked, pyr_error *error) {
    const char *state = NULL;
    const pyr_status status = pyr_handle_class(&state, asked->handle, asked->state, error);
    sqlite3_result_text(result, state, -1, SQLITE_TRANSIENT);
    return status;
}

typedef struct function {
    const char *name;
    int arguments;
    answerer *answer;
    host *owner;
} function;

static const function FUNCTIONS[] = {
    {.name = "pyramid_depth", .arguments = 2, .answer = give_depth},
    {.name = "pyramid_solve", .arguments = 2, .answer = give_solution},
    {.name = "pyramid_solutions", .arguments = 2, .answer = give_solutions},
    {.name = "pyramid_apply", .arguments = 3, .answer = give_moved},
    {.name = "pyramid_class", .arguments = 2, .answer = give_class}};

typedef struct invocation {
    const function *called;
    sqlite3_context *result;
    const char *texts[MOST_ARGUMENTS];
} invocation;

static pyr_status try_to_answer(const invocation *self, bool checked, pyr_error *error) {
    host *owner = self->called->owner;
    open_run *run = NULL;
    PYR_TRY(host_take(&run, owner, self->texts[0], ON_RULES, checked, error));
    const question asked = {
        .handle = run->handle, .state = self->texts[1], .sequence = self->texts[2]};
    pyr_status status = self->called->answer(self->result, &asked, error);
    host_give_back(owner, run);
    return status;
}

/* SQLite keeps a note on an argument until the statement ends, if the argument is a constant. So a
 * statement that names its run looks for changes to it only once. */
static pyr_status keep_trying(void *context, pyr_error *error) {
    const invocation *self = context;
    pyr_status status = try_to_answer(self, sqlite3_get_auxdata(self->result, 0) != NULL, error);
    for (int tries = 1; status == PYR_BUSY && tries < MOST_TRIES; tries++)
        status = try_to_answer(self, false, error);
    sqlite3_set_auxdata(self->result, 0, self->called->owner, NULL);
    return status;
}

static pyr_status answer(sqlite3_context *result, const function *called, sqlite3_value **arguments,
                         pyr_error *error) {
    invocation self = {.called = called, .result = result};
    for (int i = 0; i < called->arguments; i++)
        PYR_TRY(argument_text(&self.texts[i], arguments[i], error));
    return host_call(called->owner, keep_trying, &self, error);
}

static void call(sqlite3_context *result, int count, sqlite3_value **arguments) {
    const function *self = sqlite3_user_data(result);
    for (int i = 0; i < count; i++)
        if (sqlite3_value_type(arguments[i]) == SQLITE_NULL)
            return;
    pyr_error error;
    const pyr_status status = answer(result, self, arguments, &error);
    if (status == PYR_OK)
        return;
    char message[sizeof error.message + 32];
    sqlite3_snprintf(sizeof message, message, "%s: %s", self->name, result_message(status, &error));
    sqlite3_result_error(result, message, -1);
    sqlite3_result_error_code(result, result_code(status));
}

static void drop_function(void *self) {
    host_let_go(((function *)self)->owner);
    free(self);
}

/* They are not deterministic, since a name may pass to another run, and not innocuous, since they
 * read the database and may search for hours. */
int add_functions(sqlite3 *connection, host *owner) {
    for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
        function *added = malloc(sizeof *added);
        if (added == NULL)
            return SQLITE_NOMEM;
        *added = FUNCTIONS[i];
        added->owner = host_share(owner);
        const int result =
            sqlite3_create_function_v2(connection, added->name, added->arguments, SQLITE_UTF8,
                                       added, call, NULL, NULL, drop_function);
        if (result != SQLITE_OK)
            return result;
    }
    return SQLITE_OK;
}

#include "store/naming.h"

#include "puzzle/catalogue/catalogue.h"
#include "puzzle/catalogue/description.h"
#include "store/run.h"
#include "store/schema.h"
#include "store/sql.h"

#define FIRST_NAME_OF(id) "(SELECT name FROM main.run_name WHERE run_id = " id " ORDER BY id)"

typedef struct inquiry {
    pyr_store *store;
    const char *given;
    bool only_labels;
    pyr_text names; /* that have been found, with commas between */
    size_t found;

    /* Of the re-paint that is given, under the default rules. */
    pyr_problem *problem;
    pyr_description description;
    const char *suffix; /* what follows the cycles of a label */
    pyr_pool pool;
} inquiry;

static pyr_status add_name(void *context, sqlite3_stmt *row, pyr_error *error) {
    inquiry *self = context;
    const char *name = pyr_column(row, 0);
    if (name != NULL)
        pyr_text_printf(&self->names, "%s%s", self->found++ > 0 ? ", " : "", name);
    return pyr_text_check(&self->names, error);
}

static pyr_status try_query(inquiry *self, const char *sql, const pyr_value *arguments,
                            pyr_error *error) {
    return self->found > 0 ? PYR_OK
                           : pyr_sql_rows(self->store, sql, arguments, add_name, self, error);
}

/* A word is always a name, even if some re-paint has it too. */
static bool may_be_repaint(const char *given) {
    return given[0] == '(' || given[0] == '[' ||
           strncmp(given, "random:", strlen("random:")) == 0 ||
           (pyr_is_digit(given[0]) && given[strspn(given, "0123456789 ,")] == '\0');
}

static pyr_status read_repaint(inquiry *self, pyr_error *error) {
    const char *end = strstr(self->given, ")-");
    const char *repaint = NULL;
    self->suffix = end != NULL ? end + 1 : "";
    PYR_TRY(pyr_pool_copy(&repaint, &self->pool, self->given, error));
    ((char *)repaint)[strlen(repaint) - strlen(self->suffix)] = '\0';
    const pyr_status status =
        pyr_catalogue_problem(&self->problem, &(pyr_rules){.repaint = repaint}, NULL, error);
    if (status == PYR_BAD_INPUT)
        pyr_error_wrap(error, "%s has no run named %.200s", self->store->path, self->given);
    PYR_TRY(status);
    return pyr_description_init(&self->description, self->problem, error);
}

/* The run of its kind would answer for other states than the re-paint's own, so it is only named.
 */
static pyr_status explain_absence(inquiry *self, pyr_error *error) {
    const char *cycles = self->description.repaint_cycles;

    PYR_TRY(pyr_schema_provide(self->store, error));
    PYR_TRY(
        try_query(self,
                  "SELECT " FIRST_NAME_OF("s.run_id") " FROM main.survey_member"
                                                      " JOIN main.surveyed s USING (survey, kind)"
                                                      " WHERE repaint_cycles = ? LIMIT 1",
                  PYR_ARGS(pyr_string(cycles)), error));
    if (self->found == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s has no run with the re-paint %s",
                        self->store->path, cycles);
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "%s has no run with the re-paint %s; run %s is of its kind, and has the same "
                    "layers (see the view survey_members)",
                    self->store->path, cycles, pyr_text_string(&self->names));
}

static pyr_status find_by_repaint(inquiry *self, pyr_error *error) {
    const pyr_description *usual = &self->description;
    PYR_TRY(read_repaint(self, error));
    PYR_TRY(try_query(self,
                      "SELECT name FROM main.run_name JOIN main.run ON run.id = run_id"
                      " WHERE name = ? || ? AND repaint = ?",
                      PYR_ARGS(pyr_string(usual->name), pyr_string(self->suffix),
                               pyr_string(usual->rules.repaint)),
                      error));
    if (self->only_labels || *self->suffix != '\0')
        return PYR_OK;
    PYR_TRY(try_query(self, "SELECT " FIRST_NAME_OF("r.id") " FROM main.run r WHERE definition = ?",
                      PYR_ARGS(pyr_string(usual->definition)), error));
    PYR_TRY(try_query(self, "SELECT " FIRST_NAME_OF("r.id") " FROM main.run r WHERE repaint = ?",
                      PYR_ARGS(pyr_string(usual->rules.repaint)), error));
    if (self->found > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%zu runs have the re-paint %s, so name one: %s",
                        self->found, usual->repaint_cycles, pyr_text_string(&self->names));
    return self->found == 0 ? explain_absence(self, error) : PYR_OK;
}

static pyr_status find(void *context, pyr_error *error) {
    inquiry *self = context;
    int64_t id = 0;
    const pyr_status named = pyr_run_require(&id, self->store, self->given, error);
    if (named == PYR_OK)
        pyr_text_put(&self->names, self->given);
    if (named != PYR_BAD_INPUT || !may_be_repaint(self->given))
        return named;
    const pyr_error no_such_name = *error;
    PYR_TRY(find_by_repaint(self, error));
    if (self->found > 0)
        return PYR_OK;
    *error = no_such_name;
    return named;
}

static pyr_status inquire(const char **name, pyr_pool *pool, inquiry *self, pyr_error *error) {
    pyr_status status = pyr_store_snapshot(self->store, find, self, error);
    if (status == PYR_OK)
        status = pyr_text_keep(name, pool, &self->names, error);
    pyr_text_clear(&self->names);
    pyr_description_clear(&self->description);
    pyr_problem_close(self->problem);
    pyr_pool_clear(&self->pool);
    return status;
}

pyr_status pyr_name_of_label(const char **name, pyr_pool *pool, pyr_store *store, const char *given,
                             pyr_error *error) {
    return inquire(name, pool, &(inquiry){.store = store, .given = given, .only_labels = true},
                   error);
}

pyr_status pyr_name_meant(const char **name, pyr_pool *pool, pyr_store *store, const char *given,
                          pyr_error *error) {
    return inquire(name, pool, &(inquiry){.store = store, .given = given}, error);
}

pyr_status pyr_label_of_name(const char **label, pyr_pool *pool, pyr_store *store, const char *name,
                             pyr_error *error) {
    pyr_list labels = pyr_list_of(sizeof(const char *));
    PYR_TRY(pyr_schema_provide(store, error));
    const pyr_status status = pyr_sql_strings(
        &labels, pool, store, "SELECT label FROM runs WHERE run = ? AND label NOT NULL",
        PYR_ARGS(pyr_string(name)), error);
    *label = labels.count > 0 ? *(const char **)labels.items : name;
    pyr_list_clear(&labels);
    return status;
}

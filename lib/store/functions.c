#include "store/functions.h"

#include "base/json.h"
#include "perm/notation.h"
#include "puzzle/catalogue/catalogue.h"
#include "puzzle/catalogue/family.h"
#include "puzzle/pairs.h"
#include "store/proofs.h"
#include "store/run.h"

static const char *text_of(sqlite3_value *value) {
    return (const char *)sqlite3_value_text(value);
}

static void give_digest(sqlite3_context *context, int count, sqlite3_value **values) {
    const char *definition = text_of(values[0]);
    (void)count;
    if (definition == NULL)
        sqlite3_result_error_nomem(context);
    else
        sqlite3_result_text(context, pyr_definition_digest(definition).text, -1, SQLITE_TRANSIENT);
}

static pyr_status write_conjugates(pyr_text *json, const pyr_rules *rules, pyr_error *error) {
    pyr_list repaints = pyr_list_of(PYR_TRIANGLES * sizeof(pyr_point));
    if (rules->repaint == NULL || pyr_rules_name_a_file(rules))
        return PYR_FAIL(error, PYR_BAD_INPUT, "a surveyed run has no re-paint");
    const pyr_status status = pyr_kind_of(&repaints, rules, error);
    json_t *array = json_array();
    for (size_t i = 0; i < repaints.count; i++) {
        pyr_text cycles = {0};
        pyr_perm_write_cycles(&cycles, pyr_list_at(&repaints, i), PYR_TRIANGLES);
        pyr_json_append(&array, pyr_json_take(&cycles));
        pyr_text_clear(&cycles);
    }
    pyr_json_write(json, array);
    pyr_list_clear(&repaints);
    PYR_TRY(status);
    return pyr_text_check(json, error);
}

/* Damaged rules give NULL. That is for `verify` to report, and must not keep the file from use. */
static void give_conjugates(sqlite3_context *context, int count, sqlite3_value **values) {
    const pyr_rules rules = {.repaint = text_of(values[0]), .moves = text_of(values[1])};
    pyr_text json = {0};
    pyr_error error;
    (void)count;
    const pyr_status status = write_conjugates(&json, &rules, &error);
    if (status == PYR_OK)
        sqlite3_result_text(context, pyr_text_string(&json), -1, SQLITE_TRANSIENT);
    else if (status != PYR_BAD_INPUT)
        sqlite3_result_error_nomem(context);
    pyr_text_clear(&json);
}

static pyr_status find_least_diameter(size_t *depth, const pyr_stored_problem *stored,
                                      const char *digits, pyr_error *error) {
    if (stored->definition == NULL || digits == NULL)
        return PYR_FAIL(error, PYR_DAMAGED, "a run has no definition");
    pyr_problem *problem = NULL;
    pyr_pairs pairs;
    mpz_t classes;
    PYR_TRY(pyr_problem_restore(&problem, stored, NULL, error));
    pyr_status status = pyr_pairs_init(&pairs, problem, NULL, error);
    if (mpz_init_set_str(classes, digits, 10) != 0)
        status = PYR_FAIL(error, PYR_DAMAGED, "a count is not a number");
    if (status == PYR_OK)
        *depth = pyr_pairs_least_diameter(&pairs, classes);
    mpz_clear(classes);
    pyr_pairs_clear(&pairs);
    pyr_problem_close(problem);
    return status;
}

/* A damaged run gives NULL here too. */
static void give_least_diameter(sqlite3_context *context, int count, sqlite3_value **values) {
    const pyr_stored_problem stored = {.definition = text_of(values[1]),
                                       .rules = {.puzzle = text_of(values[2]),
                                                 .source = text_of(values[3]),
                                                 .repaint = text_of(values[4]),
                                                 .goal = text_of(values[5]),
                                                 .metric = text_of(values[6]),
                                                 .moves = text_of(values[7]),
                                                 .from = text_of(values[8])}};
    size_t depth = 0;
    pyr_error error;
    (void)count;
    const pyr_status status = find_least_diameter(&depth, &stored, text_of(values[0]), &error);
    if (status == PYR_OK)
        sqlite3_result_int64(context, (int64_t)depth);
    else if (status == PYR_NO_MEMORY)
        sqlite3_result_error_nomem(context);
}

static void give_checksum_of_proofs(sqlite3_context *context, int count, sqlite3_value **values) {
    int64_t checksum = 0;
    pyr_error error;
    (void)count;
    const pyr_status status = pyr_proofs_checksum(&checksum, sqlite3_user_data(context),
                                                  sqlite3_value_int64(values[0]), &error);
    if (status == PYR_OK)
        sqlite3_result_int64(context, checksum);
    else if (status == PYR_NO_MEMORY)
        sqlite3_result_error_nomem(context);
    else
        sqlite3_result_error(context, error.message, -1);
}

pyr_status pyr_sql_add_functions(pyr_store *store, pyr_error *error) {
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY;
    int result =
        sqlite3_create_function(store->db, "digest", 1, flags, NULL, give_digest, NULL, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_create_function(store->db, "conjugates", 2, flags, NULL, give_conjugates,
                                         NULL, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_create_function(store->db, "least_diameter", 9, flags, NULL,
                                         give_least_diameter, NULL, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_create_function(store->db, "checksum_of_proofs", 1,
                                         SQLITE_UTF8 | SQLITE_DIRECTONLY, store,
                                         give_checksum_of_proofs, NULL, NULL);
    return pyr_sql_check(store, result, error);
}

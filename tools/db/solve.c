#include "db/solve.h"

#include "common/output.h"

static pyr_status print_result(const char *name, const pyr_solved_hardest *result, bool json,
                               pyr_error *error) {
    if (json) {
        json_t *object = json_object();
        pyr_json_set(&object, "run", pyr_json_string(name));
        pyr_json_set(&object, "depth", pyr_json_number(result->depth));
        pyr_json_set(&object, "positions", pyr_json_number(result->positions));
        pyr_json_set(&object, "solved", pyr_json_number(result->solved));
        pyr_json_set(&object, "solved_before", pyr_json_number(result->solved_before));
        return cli_emit_json(object, error);
    }
    pyr_text text = {0};
    pyr_text_printf(&text, "%s: %zu hardest positions at depth %zu; %zu solved now, %zu before\n",
                    name, result->positions, result->depth, result->solved, result->solved_before);
    const pyr_status status = cli_emit(&text, error);
    pyr_text_clear(&text);
    return status;
}

pyr_status solve_run(pyr_handle *handle, const char *name, const char *shown,
                     const pyr_hardest_wanted *wanted, bool json, pyr_error *error) {
    pyr_solved_hardest result;
    const pyr_status status = pyr_handle_solve_hardest(&result, handle, name, wanted, error);
    if (status == PYR_CANCELLED)
        return PYR_FAIL(error, status,
                        "interrupted; %zu of the %zu positions have stored solutions",
                        result.solved_before + result.solved, result.positions);
    PYR_TRY(status);
    return print_result(shown, &result, json, error);
}

#include "judge/summary.h"

#include <inttypes.h>

#include "common/output.h"

/* Of the shipped solutions. */
static share count_defeats(const suite *tests) {
    share all = {0};
    for (int number = 1; number < SOLUTIONS; number++) {
        all.members += tests->harmless[number] ? 0 : 1;
        all.defeated += suite_defeats(tests, number) ? 1 : 0;
    }
    return all;
}

pyr_status name_survivors(const suite *tests, bool usual, bool quiet, pyr_error *error) {
    const share all = count_defeats(tests);
    const size_t harmless = SOLUTIONS - 1 - all.members;
    for (int number = 1; number < SOLUTIONS; number++) {
        const solution *one = solution_at(number);
        if (!tests->harmless[number] && !suite_defeats(tests, number))
            cli_note(quiet && !usual, "no test defeats %s, which %s", one->name, one->what);
    }
    cli_note(quiet || harmless == 0,
             "%zu of the usual mistakes made no difference with this re-paint, and are left out",
             harmless);
    if (usual && all.defeated < all.members)
        return PYR_FAIL(error, PYR_GAVE_UP,
                        "the suite is too weak, so nothing was written; try another --seed");
    return PYR_OK;
}

static json_t *families_as_json(const suite *tests) {
    json_t *array = json_array();
    for (size_t i = 0; i < FAMILIES; i++) {
        json_t *object = json_object();
        pyr_json_set(&object, "family", json_string(family_at(i)->name));
        pyr_json_set(&object, "members", pyr_json_number(tests->shares[i].members));
        pyr_json_set(&object, "defeated", pyr_json_number(tests->shares[i].defeated));
        pyr_json_append(&array, object);
    }
    return array;
}

static json_t *subtasks_as_json(const suite *tests) {
    json_t *array = json_array();
    for (size_t number = 1; number <= tests->subtasks.count; number++) {
        const subtask *one = &tests->subtasks.numbered[number];
        json_t *object = json_object();
        pyr_json_set(&object, "max_moves", json_integer(one->max_moves));
        pyr_json_set(&object, "points", json_integer(one->points));
        pyr_json_set(&object, "tests", pyr_json_number(tests_in_subtask(tests, number)));
        pyr_json_append(&array, object);
    }
    return array;
}

static pyr_status print_as_json(const suite *tests, int max_moves, pyr_error *error) {
    const share all = count_defeats(tests);
    json_t *object = json_object();
    pyr_json_set(&object, "tests", pyr_json_number(tests->tests.count));
    pyr_json_set(&object, "max_moves", json_integer(max_moves));
    pyr_json_set(&object, "seconds", pyr_json_number(tests->allowed.seconds));
    pyr_json_set(&object, "megabytes", pyr_json_number(tests->allowed.megabytes));
    pyr_json_set(&object, "defeated", pyr_json_number(all.defeated));
    pyr_json_set(&object, "wrong_solutions", pyr_json_number(all.members));
    pyr_json_set(&object, "families", families_as_json(tests));
    pyr_json_set(&object, "subtasks", subtasks_as_json(tests));
    return cli_emit_json(object, error);
}

pyr_status print_summary(const suite *tests, const judge_context *judge, bool json,
                         pyr_error *error) {
    if (json)
        return print_as_json(tests, judge->rules.max_moves, error);
    const share all = count_defeats(tests);
    const pyr_status status =
        cli_print(error,
                  "%zu tests of up to %d moves, for limits of %" PRIu64 " s and %" PRIu64
                  " MB; they defeat %zu of %zu wrong solutions\n",
                  tests->tests.count, judge->rules.max_moves, tests->allowed.seconds,
                  tests->allowed.megabytes, all.defeated, all.members);
    for (size_t i = 0; i < FAMILIES; i++) {
        const share *own = &tests->shares[i];
        if (own->members > 0)
            cli_note(judge->quiet, "%4zu%% of %zu random solutions that %s",
                     100 * own->defeated / own->members, own->members, family_at(i)->what);
    }
    return status;
}

#include "judge/suite/suite.h"

#include <stdio.h>

#include "judge/suite/choice.h"
#include "judge/suite/forecast.h"
#include "judge/suite/stored.h"
#include "judge/suite/tryout.h"

static size_t small_subtasks(const subtask_list *subtasks) {
    return subtasks->count > 0 ? subtasks->count - 1 : 0;
}

size_t usual_count(const subtask_list *subtasks) {
    return USUAL_TESTS + TESTS_PER_SMALL_SUBTASK * small_subtasks(subtasks);
}

/* Any count is shared out in the proportions of the usual one. */
static size_t count_for_small_subtask(const suite_request *request) {
    return PYR_MAX(1, request->count * TESTS_PER_SMALL_SUBTASK / usual_count(&request->subtasks));
}

/* The tests at the problem's own bound, and the sample. */
static size_t count_for_the_rest(const suite_request *request) {
    return request->count - small_subtasks(&request->subtasks) * count_for_small_subtask(request);
}

static pyr_status choose_group(suite *made, const choice_request *group, const judge_context *judge,
                               pyr_error *error) {
    const size_t before = made->tests.count;
    PYR_TRY(choose_tests(&made->tests, group, judge, error));
    if (made->tests.count - before < group->count)
        return PYR_FAIL(error, PYR_LIMIT, "only %zu different tests were found; lower --count",
                        made->tests.count);
    return PYR_OK;
}

/* The last subtask is chosen first, and has the tests that the problem would have had alone. */
static pyr_status choose_groups(suite *made, const suite_request *request, const pyr_list *stored,
                                const judge_context *judge, pyr_error *error) {
    const int bound = judge->rules.max_moves;
    choice_request group = {.count = count_for_the_rest(request),
                            .top = request->run != NULL ? PYR_MIN(bound, CONTEST_MOVES) : bound,
                            .subtask = made->subtasks.count,
                            .with_sample = true,
                            .with_worst = request->run == NULL,
                            .stored = stored};
    PYR_TRY(choose_group(made, &group, judge, error));
    for (size_t number = 1; number < made->subtasks.count; number++) {
        group = (choice_request){.count = count_for_small_subtask(request),
                                 .top = made->subtasks.numbered[number].max_moves,
                                 .subtask = number,
                                 .stream = number,
                                 .with_worst = true};
        PYR_TRY(choose_group(made, &group, judge, error));
    }
    return PYR_OK;
}

static bool comes_before(const test *one, const test *other) {
    if (one->sample || other->sample)
        return !other->sample;
    if (one->subtask != other->subtask)
        return one->subtask < other->subtask;
    return depth_of(&one->made) < depth_of(&other->made);
}

/* Stable, so that the order is the same with every C library. */
static void sort_and_number(suite *made) {
    test *tests = made->tests.items;
    for (size_t i = 1; i < made->tests.count; i++) {
        const test moved = tests[i];
        size_t place = i;
        for (; place > 0 && comes_before(&moved, &tests[place - 1]); place--)
            tests[place] = tests[place - 1];
        tests[place] = moved;
    }
    const int digits = PYR_MAX(2, snprintf(NULL, 0, "%zu", made->tests.count));
    for (size_t i = 0; i < made->tests.count; i++) {
        const test plain = tests[i];
        (void)snprintf(tests[i].name, sizeof tests[i].name, "%0*u-%.24s", PYR_MIN(digits, 10),
                       (unsigned)i + 1, plain.name);
    }
}

static pyr_status check_request(const suite_request *request, const judge_context *judge,
                                pyr_error *error) {
    const size_t subtasks = request->subtasks.count;
    if (request->run == NULL && judge->rules.max_moves > DEEPEST_DRAFTED)
        return PYR_FAIL(error, PYR_LIMIT, "past %d moves, take the tests from a stored --run",
                        DEEPEST_DRAFTED);
    if (subtasks > 1 && request->subtasks.numbered[subtasks - 1].max_moves > DEEPEST_DRAFTED)
        return PYR_FAIL(error, PYR_LIMIT, "only the last subtask may allow more than %d moves",
                        DEEPEST_DRAFTED);
    if (subtasks > 0 && request->count <= subtasks)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the sample and %zu subtasks need a --count of %zu",
                        subtasks, subtasks + 1);
    return PYR_OK;
}

/* Whatever may be refused, or warned of, comes before the long work. */
static pyr_status gather_tests(suite *made, pyr_list *stored, judge_context *judge,
                               const suite_request *request, pyr_error *error) {
    size_t deep_tests = count_for_the_rest(request);
    if (request->added != NULL)
        PYR_TRY(open_additions(&made->added, request->added, judge, error));
    if (request->run != NULL) {
        const size_t two_thirds = PYR_MAX(1, 2 * deep_tests / 3);
        PYR_TRY(read_stored(stored, judge, request->run, two_thirds, request->bound_given, error));
        deep_tests = stored->count;
    }
    PYR_TRY(give_forecast(judge, deep_tests, error));
    if (request->run != NULL)
        PYR_TRY(prove_stored(stored, judge, request->bound_given, error));
    PYR_TRY(take_added_tests(&made->tests, &made->added, &made->subtasks, judge, error));
    return choose_groups(made, request, stored, judge, error);
}

pyr_status make_suite(suite *made, judge_context *judge, const suite_request *request,
                      pyr_error *error) {
    *made = (suite){.tests = pyr_list_of(sizeof(test)), .subtasks = request->subtasks};
    PYR_TRY(check_request(request, judge, error));
    pyr_list stored = pyr_list_of(sizeof(trial));
    const pyr_status status = gather_tests(made, &stored, judge, request, error);
    pyr_list_clear(&stored);
    PYR_TRY(status);
    sort_and_number(made);
    return try_out(made, judge, error);
}

void clear_suite(suite *made) {
    pyr_list_clear(&made->tests);
    clear_additions(&made->added);
}

const test *sample_of(const suite *made) {
    return test_at(made, 0)->sample ? test_at(made, 0) : NULL;
}

size_t tests_in_subtask(const suite *made, size_t number) {
    size_t count = 0;
    for (size_t i = 0; i < made->tests.count; i++)
        if (test_at(made, i)->subtask == number)
            count++;
    return count;
}

bool subtask_defeats(const suite *made, size_t number, int solution_number) {
    for (size_t i = 0; i < made->tests.count; i++)
        if (test_at(made, i)->subtask == number && test_at(made, i)->defeats[solution_number])
            return true;
    return false;
}

/* With subtasks, the sample scores nothing and so defeats nothing. */
bool suite_defeats(const suite *made, int solution_number) {
    for (size_t number = PYR_MIN(1, made->subtasks.count); number <= made->subtasks.count; number++)
        if (subtask_defeats(made, number, solution_number))
            return true;
    return false;
}

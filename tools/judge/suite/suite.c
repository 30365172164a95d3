#include "judge/suite/suite.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/parallel.h"
#include "base/resources.h"
#include "common/output.h"
#include "judge/kit/side.h"
#include "judge/suite/draft.h"

/* ---- The forecast ----
 *
 * What a deep version of the problem will cost its contestants and its setter.
 *
 * A search that meets in the middle holds a ball of half the bound around each end. The ball around
 * the goal is counted, and the one around the position is taken to grow alike. */

/* Few judges allow more. */
static const uint64_t SENSIBLE_BYTES = 512 * PYR_MIB;

/* A suite runs the reference solution on each deep test, and then several wrong ones. */
static const double SEARCHES_PER_TEST = 6;
static const double SEARCHES_PER_SUITE = 60;
static const double SECONDS_PER_STATE = 6e-7; /* with the proofs and the families */

/* A ball that was not counted is at least as large as the last that was. */
static uint64_t states_held(const balls *found, size_t bound) {
    return found->within[PYR_MIN(bound / 2, found->depth)] +
           found->within[PYR_MIN(bound - bound / 2, found->depth)];
}

static void warn(const balls *found, size_t bound, uint64_t sensible_states) {
    const uint64_t states = states_held(found, bound);
    size_t sensible = bound;
    while (states_held(found, sensible) > sensible_states)
        sensible--;
    cli_note(false,
             "warning: no contestant could solve this within sensible limits. To meet in the "
             "middle at %zu moves, a program must hold some %" PRIu64 " states or more, which is "
             "%s. With --max-depth %zu it would need under %s.",
             bound, states, pyr_size_label((double)states * BYTES_PER_STATE).text, sensible,
             pyr_size_label((double)SENSIBLE_BYTES).text);
}

/* Warns if no contestant could solve the problem within sensible limits, and says how long a suite
 * with so many tests at the bound will take, if that is long. */
static pyr_status give_forecast(const judge_context *judge, size_t deep_tests, pyr_error *error) {
    const size_t bound = (size_t)judge->rules.max_moves;
    const uint64_t sensible_states = SENSIBLE_BYTES / BYTES_PER_STATE;
    if (bound <= CONTEST_MOVES)
        return PYR_OK;
    instance typical = {0};
    balls found;
    pyr_random random = pyr_random_stream(judge->seed, 0);
    draw_repaint(&typical, judge, &random);
    const lines text = lines_of(&typical);
    PYR_TRY(count_balls(&found, &(pyr_rules){.repaint = text.repaint}, bound - bound / 2,
                        sensible_states / 2, judge, error));
    const uint64_t states = states_held(&found, bound);
    if (states > sensible_states)
        warn(&found, bound, sensible_states);
    const double searches = SEARCHES_PER_SUITE + SEARCHES_PER_TEST * (double)deep_tests;
    const double seconds = searches * (double)states * SECONDS_PER_STATE / (double)judge->threads;
    cli_note(judge->quiet || seconds < 10, "tests of %zu moves are slow to try; expect roughly %s",
             bound, pyr_time_label(seconds).text);
    return PYR_OK;
}

/* ---- Stored instances ----
 *
 * Tests from the deepest positions of a stored run. */

typedef struct reader {
    const char *run;
    long most_moves;
    long deepest;
    pyr_list *found; /* of instances, the shallowest first */
} reader;

static pyr_status take_row(void *context, const pyr_row *row, pyr_error *error) {
    reader *self = context;
    const long depth = strtol(pyr_row_text(row, "depth"), NULL, 10);
    instance given;
    if (*pyr_row_text(row, "input") == '\0' || *pyr_row_text(row, "repaint") == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s has no instances of the contest", self->run);
    if (depth == 0 || depth > self->most_moves)
        return PYR_OK;
    self->deepest = PYR_MAX(self->deepest, depth);
    PYR_TRY(parse_row(&given, row, error));
    return pyr_list_append(self->found, &given, 1, error);
}

/* Appends the run's `count` deepest positions as unproven trials, the deepest first, and fixes the
 * context's re-paint to the run's. With `bound_given` they are within the context's bound;
 * otherwise the bound becomes their greatest stored depth. */
static pyr_status read_stored(pyr_list *trials, judge_context *judge, const char *run, size_t count,
                              bool bound_given, pyr_error *error) {
    PYR_SCOPED(pyr_list) instances = pyr_list_of(sizeof(instance));
    reader self = {.run = run,
                   .most_moves = bound_given ? judge->rules.max_moves : LONGEST,
                   .found = &instances};
    const pyr_row_visitor visitor = {.visit = take_row, .context = &self};
    pyr_run_name stored;
    PYR_TRY(pyr_db_find_run(&stored, judge->handle, run, error));
    PYR_TRY(pyr_db_view(judge->handle, "instances", stored.name, &visitor, error));
    const instance *found = instances.items;
    if (instances.count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s has no positions within --max-depth", run);
    if (!has_allowed_repaint(found, judge))
        return PYR_FAIL(error, PYR_BAD_INPUT, "the run's re-paint is not the one given");
    judge->repaint_fixed = true;
    memcpy(judge->repaint, found->repaint, TRIANGLES);
    if (!bound_given)
        judge->rules.max_moves = (int)self.deepest;
    for (size_t i = instances.count; i-- > 0 && trials->count < count;)
        PYR_TRY(pyr_list_append(trials, &(trial){.given = found[i]}, 1, error));
    return PYR_OK;
}

/* Solves them by the contest's rules, which may take fewer moves than the run's did. Unless
 * `bound_given`, the bound becomes their greatest depth. */
static pyr_status prove_stored(pyr_list *trials, judge_context *judge, bool bound_given,
                               pyr_error *error) {
    size_t deepest = 0;
    for (size_t i = 0; i < trials->count; i++) {
        const pyr_progress progress = {.activity = "solving stored positions",
                                       .fraction = (double)i / (double)trials->count};
        trial *made = pyr_list_at(trials, i);
        PYR_TRY(pyr_hooks_poll(&judge->hooks, &progress, error));
        PYR_TRY(prove(made, judge, (proof){0}, error));
        deepest = PYR_MAX(deepest, depth_of(made));
    }
    if (!bound_given)
        judge->rules.max_moves = (int)deepest;
    return PYR_OK;
}

/* ---- Trying the families out ----
 *
 * Running solutions on a suite: the reference, the wrong ones, and samples of their families.
 *
 * When the re-paint is fixed, many mistakes make no difference: it is no fault to apply a swap the
 * wrong way round. Few such cases can be proven. So a second suite is chosen and then thrown away,
 * and a solution counts as wrong only if one of the two suites defeats it. */

enum {
    MOST_MEMBERS = 100,
    FEW_MEMBERS = 20,   /* where a member is dear to try */
    FEWEST_MEMBERS = 4, /* past the contest's bound, where they would take most of the time */

    SPARES_STREAM = LONGEST + 2, /* past those of the subtasks */
    MEMBERS_STREAM = 1 << 28
};

typedef struct tryout {
    suite *made;
    const judge_context *judge;
    pyr_list spares; /* of tests; there are none unless the re-paint is fixed */
    int spares_bound;
    pthread_mutex_t lock;
} tryout;

static pyr_status run_reference(void *context, size_t thread, size_t index, pyr_error *error) {
    tryout *self = context;
    limits needed = CONTEST_LIMITS;
    (void)thread;
    PYR_TRY(try_reference(&needed, &test_at(self->made, index)->made, &self->judge->rules, error));
    (void)pthread_mutex_lock(&self->lock);
    limits *allowed = &self->made->allowed;
    *allowed = (limits){.seconds = PYR_MAX(allowed->seconds, needed.seconds),
                        .megabytes = PYR_MAX(allowed->megabytes, needed.megabytes)};
    (void)pthread_mutex_unlock(&self->lock);
    return PYR_OK;
}

/* ---- The shipped solutions ---- */

static pyr_status find_if_harmless(const tryout *self, int number, pyr_error *error) {
    judge_context judge = *self->judge;
    bool defeated = suite_defeats(self->made, number);
    judge.rules.max_moves = self->spares_bound;
    for (size_t i = 0; i < self->spares.count && !defeated; i++)
        PYR_TRY(is_defeated(&defeated, number, &test_in(&self->spares, i)->made,
                            self->made->allowed, &judge, error));
    self->made->harmless[number] = !defeated;
    return PYR_OK;
}

/* Where each try is dear, a solution is dropped from a subtask once it is defeated there. */
static pyr_status run_wrong_solution(void *context, size_t thread, size_t task, pyr_error *error) {
    const tryout *self = context;
    const suite *made = self->made;
    const int number = 1 + (int)task;
    const bool dear = self->judge->rules.max_moves > CONTEST_MOVES || number == PLAIN_BREADTH;
    for (size_t i = 0; i < made->tests.count; i++) {
        test *one = test_at(made, i);
        const pyr_progress progress = {
            .activity = "trying wrong solutions",
            .fraction = ((double)task + (double)i / (double)made->tests.count) / (SOLUTIONS - 1)};
        PYR_TRY(pyr_hooks_poll(&self->judge->hooks, thread == 0 ? &progress : NULL, error));
        if (!dear || !subtask_defeats(made, one->subtask, number))
            PYR_TRY(is_defeated(&one->defeats[number], number, &one->made, made->allowed,
                                self->judge, error));
    }
    return self->judge->repaint_fixed ? find_if_harmless(self, number, error) : PYR_OK;
}

/* ---- The families ---- */

enum {
    USUAL_TESTS = 99, /* so that their numbers have two digits */
    TESTS_PER_SMALL_SUBTASK = 20
};

/* A member that meets in the middle has failed once it passes the test's depth, so it stops there.
 * One that deepens may yet find the answer in a later round. */
static pyr_status run_member(bool *defeated, const pyr_list *tests, const flaw *member, int deepest,
                             const judge_context *judge, pyr_error *error) {
    contest rules = judge->rules;
    rules.flaw = *member;
    *defeated = false;
    for (size_t i = 0; i < tests->count && !*defeated; i++) {
        const trial *made = &test_in(tests, i)->made;
        if (member->mistake != OVERESTIMATES)
            rules.max_moves = (int)depth_of(made);
        if ((int)depth_of(made) <= deepest)
            PYR_TRY(exposes_flaw(defeated, made, &rules, error));
    }
    return PYR_OK;
}

/* The members come from a stream that has no part in choosing the tests. */
static pyr_status try_member(void *context, size_t thread, size_t task, pyr_error *error) {
    tryout *self = context;
    const judge_context *judge = self->judge;
    const family *kind = family_at(task % FAMILIES);
    const int deepest =
        judge->repaint_fixed ? PYR_MIN(kind->deepest, CONTEST_MOVES) : kind->deepest;
    pyr_random random = pyr_random_stream(judge->seed, MEMBERS_STREAM + task);
    const flaw member = draw_member(kind, judge->rules.max_moves, &random);
    bool defeated = false;
    (void)thread;
    PYR_TRY(run_member(&defeated, &self->made->tests, &member, deepest, judge, error));
    bool wrong = defeated || !judge->repaint_fixed;
    if (!wrong)
        PYR_TRY(run_member(&wrong, &self->spares, &member, deepest, judge, error));
    /* A run's deep tests are dear, and are kept for a member that is known to be wrong. */
    if (wrong && !defeated && judge->repaint_fixed && judge->rules.max_moves > deepest)
        PYR_TRY(run_member(&defeated, &self->made->tests, &member, kind->deepest, judge, error));
    (void)pthread_mutex_lock(&self->lock);
    share *counts = &self->made->shares[task % FAMILIES];
    counts->members += wrong ? 1 : 0;
    counts->defeated += defeated ? 1 : 0;
    (void)pthread_mutex_unlock(&self->lock);
    return PYR_OK;
}

static size_t members_to_draw(const suite *made, const judge_context *judge) {
    if (judge->rules.max_moves < SHALLOWEST_FAMILY)
        return 0;
    if (judge->rules.max_moves > CONTEST_MOVES)
        return FEWEST_MEMBERS;
    if (judge->repaint_fixed || made->tests.count < USUAL_TESTS)
        return FEW_MEMBERS;
    return MOST_MEMBERS;
}

static pyr_status run_all(tryout *self, pyr_error *error) {
    const judge_context *judge = self->judge;
    const size_t threads = judge->threads;
    const choice_request spares = {
        .count = USUAL_TESTS, .top = self->spares_bound, .stream = SPARES_STREAM};
    PYR_TRY(pyr_parallel(&(pyr_tasks){.count = self->made->tests.count,
                                      .work = run_reference,
                                      .context = self,
                                      .hooks = &judge->hooks,
                                      .activity = "running the reference solution"},
                         threads, error));
    if (judge->repaint_fixed)
        PYR_TRY(choose_tests(&self->spares, &spares, judge, error));
    PYR_TRY(pyr_parallel(
        &(pyr_tasks){.count = SOLUTIONS - 1, .work = run_wrong_solution, .context = self}, threads,
        error));
    return pyr_parallel(&(pyr_tasks){.count = FAMILIES * members_to_draw(self->made, judge),
                                     .work = try_member,
                                     .context = self,
                                     .hooks = &judge->hooks,
                                     .activity = "trying families of wrong solutions"},
                        threads, error);
}

/* ---- The suite ---- */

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
static pyr_status gather_tests(suite *made, judge_context *judge, const suite_request *request,
                               pyr_error *error) {
    PYR_SCOPED(pyr_list) stored = pyr_list_of(sizeof(trial));
    size_t deep_tests = count_for_the_rest(request);
    if (request->added != NULL)
        PYR_TRY(open_additions(&made->added, request->added, judge, error));
    if (request->run != NULL) {
        const size_t two_thirds = PYR_MAX(1, 2 * deep_tests / 3);
        PYR_TRY(read_stored(&stored, judge, request->run, two_thirds, request->bound_given, error));
        deep_tests = stored.count;
    }
    PYR_TRY(give_forecast(judge, deep_tests, error));
    if (request->run != NULL)
        PYR_TRY(prove_stored(&stored, judge, request->bound_given, error));
    PYR_TRY(take_added_tests(&made->tests, &made->added, &made->subtasks, judge, error));
    const int bound = judge->rules.max_moves;
    /* The last subtask is chosen first, and has the tests that the problem would have had alone. */
    choice_request group = {.count = count_for_the_rest(request),
                            .top = request->run != NULL ? PYR_MIN(bound, CONTEST_MOVES) : bound,
                            .subtask = made->subtasks.count,
                            .with_sample = true,
                            .with_worst = request->run == NULL,
                            .stored = &stored};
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

pyr_status make_suite(suite *made, judge_context *judge, const suite_request *request,
                      pyr_error *error) {
    *made = (suite){.tests = pyr_list_of(sizeof(test)), .subtasks = request->subtasks};
    PYR_TRY(check_request(request, judge, error));
    PYR_TRY(gather_tests(made, judge, request, error));
    sort_and_number(made);
    tryout self = {.made = made,
                   .judge = judge,
                   .spares = pyr_list_of(sizeof(test)),
                   .spares_bound = PYR_MIN(judge->rules.max_moves, CONTEST_MOVES),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    const pyr_status status = run_all(&self, error);
    pyr_list_clear(&self.spares);
    return status;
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

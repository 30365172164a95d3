/* When the re-paint is fixed, many mistakes make no difference: it is no fault to apply a swap the
 * wrong way round. Few such cases can be proven. So a second suite is chosen and then thrown away,
 * and a solution counts as wrong only if one of the two suites defeats it. */
#include "judge/suite/tryout.h"

#include <pthread.h>

#include "base/hooks.h"
#include "base/parallel.h"
#include "judge/suite/choice.h"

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

pyr_status try_out(suite *made, const judge_context *judge, pyr_error *error) {
    tryout self = {.made = made,
                   .judge = judge,
                   .spares = pyr_list_of(sizeof(test)),
                   .spares_bound = PYR_MIN(judge->rules.max_moves, CONTEST_MOVES),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    const pyr_status status = run_all(&self, error);
    pyr_list_clear(&self.spares);
    return status;
}

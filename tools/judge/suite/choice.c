/* Choosing the tests for one bound on the moves: a subtask's, or a whole problem's. */
#include "judge/suite/draft.h"

#include <stdio.h>

#include "base/resources.h"
#include "common/output.h"
#include "judge/suite/subtasks.h"
#include "judge/wrong/worst.h"

enum {
    TRIES = 60,
    TRIES_TO_DEFEAT = 6000,
    SHALLOWEST_HUNT = 7, /* in shallower suites a long hunt seldom finds more */
    SHORT_CLIMB = 40,
    FIRST_GOAL = 9, /* so that the sample does not end in the colours of the statement's net */

    FIRST_STREAM = 1 << 29,
    STREAMS_PER_REQUEST = 1 << 10
};

typedef struct chooser {
    pyr_list *tests;
    const choice_request *request;
    judge_context judge; /* whose bound is the request's top */
    size_t chosen;
    uint64_t streams; /* used so far */
    coverage covered;
    size_t goals[2]; /* handed out so far, to tests with several solutions and with one */
} chooser;

static size_t top_of(const chooser *self) {
    return (size_t)self->request->top;
}

static bool is_full(const chooser *self) {
    return self->chosen >= self->request->count;
}

static pyr_random next_stream(chooser *self) {
    const uint64_t first = FIRST_STREAM + self->request->stream * STREAMS_PER_REQUEST;
    return pyr_random_stream(self->judge.seed, first + self->streams++);
}

/* The goals take turns. False if the suite has the instance with each of them already. */
static bool aim(trial *made, const chooser *self) {
    for (size_t skipped = 0; skipped < GOALS; skipped++) {
        const size_t goal = FIRST_GOAL + self->goals[made->solutions == 1] + skipped;
        aim_at_goal(made, &self->judge.rules, goal % GOALS);
        if (is_new_to(self->tests, &made->given))
            return true;
    }
    return false;
}

static pyr_status add_test(chooser *self, const trial *made, const recipe *kind, pyr_error *error) {
    test fresh = {.made = *made, .subtask = self->request->subtask};
    (void)snprintf(fresh.name, sizeof fresh.name, "%s", kind->name);
    (void)snprintf(fresh.why, sizeof fresh.why, "%s", kind->why);
    if (!aim(&fresh.made, self))
        return PYR_OK;
    self->chosen++;
    self->goals[made->solutions == 1]++;
    if (made->solutions == 1 && depth_of(made) == top_of(self))
        cover_moves(&self->covered, &made->answer);
    if (kind->built == NEARLY_SOLVED)
        (void)cover_triangles(&self->covered, made, &self->judge.rules);
    return pyr_list_append(self->tests, &fresh, 1, error);
}

static size_t tries_for(const chooser *self, const recipe *kind) {
    const bool worth_hunting = top_of(self) >= SHALLOWEST_HUNT && top_of(self) <= CONTEST_MOVES &&
                               !self->judge.repaint_fixed;
    if (kind->built == SHORTCUT || (kind->defeats.mistake != NO_MISTAKE && worth_hunting))
        return TRIES_TO_DEFEAT;
    return TRIES;
}

/* Adds a test of this kind, if one turns up. */
static pyr_status add_recipe(chooser *self, const recipe *kind, size_t depth, pyr_random *random,
                             pyr_error *error) {
    const pyr_progress progress = {.activity = "choosing tests",
                                   .fraction = (double)self->chosen / (double)self->request->count};
    drafting request = {.kind = kind, .depth = depth, .judge = &self->judge, .random = random};
    trial best = {0};
    if (depth > top_of(self) || !has_room_for(kind, depth))
        return PYR_OK;
    for (size_t tries = 0; tries < tries_for(self, kind); tries++) {
        trial made;
        bool passes = false;
        /* The moves that would cover most may be ones that are never a lone shortest solution. */
        request.covered = tries < 4 || tries % 2 == 0 ? &self->covered : NULL;
        PYR_TRY(pyr_hooks_poll(&self->judge.hooks, &progress, error));
        PYR_TRY(try_draft(&passes, &made, &request, error));
        trial aimed = made;
        passes = passes && aim(&aimed, self);
        if (passes && made.solutions > best.solutions)
            best = made;
        if (passes && kind->wants != MANY_SOLUTIONS)
            break;
    }
    return best.solutions > 0 ? add_test(self, &best, kind, error) : PYR_OK;
}

static pyr_status add_stored(chooser *self, pyr_error *error) {
    static const recipe kind = {.name = "stored",
                                .why = "among the deepest positions of a stored run"};
    const pyr_list *stored = self->request->stored;
    for (size_t i = 0; stored != NULL && i < stored->count; i++)
        PYR_TRY(add_test(self, pyr_list_at(stored, i), &kind, error));
    return PYR_OK;
}

static pyr_status add_sample(chooser *self, pyr_error *error) {
    const size_t before = self->chosen;
    pyr_random random = next_stream(self);
    for (size_t i = 0; sample_recipe_at(i) != NULL && !is_full(self); i++) {
        const recipe *kind = sample_recipe_at(i);
        PYR_TRY(add_recipe(self, kind, strlen(kind->pattern), &random, error));
        if (self->chosen > before) {
            test *sample = test_in(self->tests, self->tests->count - 1);
            sample->sample = true;
            sample->subtask = 0;
            break;
        }
    }
    return PYR_OK;
}

static pyr_status add_recipes(chooser *self, pyr_error *error) {
    for (size_t i = 0; recipe_at(i) != NULL && !is_full(self); i++) {
        const recipe *kind = recipe_at(i);
        pyr_random random = next_stream(self);
        if (suits_problem(kind, &self->judge))
            PYR_TRY(add_recipe(self, kind, depth_wanted(kind, top_of(self)), &random, error));
    }
    return PYR_OK;
}

static bool has_class(const chooser *self, const trial *made) {
    for (size_t i = 0; i < self->tests->count; i++) {
        const trial *held = &test_in(self->tests, i)->made;
        if (strcmp(held->answer.text, made->answer.text) == 0 &&
            memcmp(held->given.repaint, made->given.repaint, TRIANGLES) == 0)
            return true;
    }
    return false;
}

static pyr_status add_worst(chooser *self, pyr_error *error) {
    worst_cases found;
    if (is_full(self) || top_of(self) > DEEPEST_MEASURED)
        return PYR_OK;
    PYR_TRY(find_worst(&found, &self->judge, 0, SHORT_CLIMB, error));
    cli_note(self->judge.quiet || found.recalled == 0, "using the worst cases in %s",
             self->judge.database);
    for (size_t i = 0; i < (size_t)MEASURES * APPROACHES && !is_full(self); i++) {
        const worst_case *best = &found.best[i % APPROACHES][i / APPROACHES];
        char why[120];
        (void)snprintf(why, sizeof why, "the most %s found for %s",
                       i < APPROACHES ? "nodes" : "memory",
                       name_of_approach(approach_at(i % APPROACHES), self->request->top).text);
        if (best->score > 0 && !has_class(self, &best->made))
            PYR_TRY(add_test(self, &best->made, &(recipe){.name = "worst", .why = why}, error));
    }
    return PYR_OK;
}

static pyr_status add_missing_depths(chooser *self, pyr_error *error) {
    static const recipe kind = {.name = "depth", .why = "every depth has a test", .pattern = ".+"};
    pyr_random random = next_stream(self);
    bool present[LONGEST + 1] = {false};
    for (size_t i = self->tests->count - self->chosen; i < self->tests->count; i++)
        present[depth_of(&test_in(self->tests, i)->made)] = true;
    for (size_t depth = top_of(self) + 1; depth-- > 0 && !is_full(self);)
        if (!present[depth])
            PYR_TRY(add_recipe(self, &kind, depth, &random, error));
    return PYR_OK;
}

static pyr_status add_while_found(chooser *self, const recipe *kind, size_t depth,
                                  pyr_random *random, pyr_error *error) {
    for (size_t before = SIZE_MAX; self->chosen != before && !is_full(self);) {
        before = self->chosen;
        PYR_TRY(add_recipe(self, kind, depth, random, error));
    }
    return PYR_OK;
}

/* The rest are as deep as they can be. */
static pyr_status fill_up(chooser *self, pyr_error *error) {
    static const recipe cover = {
        .name = "cover",
        .why = "a single shortest solution, chosen for patterns of moves that others lack",
        .built = LAST_REPAINT_SWAPS,
        .pattern = ".+",
        .wants = ONE_SOLUTION};
    pyr_random random = next_stream(self);
    for (size_t depth = top_of(self) + 1; depth-- > 0;) {
        PYR_TRY(add_while_found(self, &cover, depth, &random, error));
        PYR_TRY(add_while_found(self, &RANDOM_POSITION, depth, &random, error));
    }
    return PYR_OK;
}

pyr_status choose_tests(pyr_list *tests, const choice_request *request, const judge_context *judge,
                        pyr_error *error) {
    chooser self = {.tests = tests, .request = request, .judge = *judge};
    self.judge.rules.max_moves = request->top;
    PYR_TRY(add_stored(&self, error));
    if (request->with_sample)
        PYR_TRY(add_sample(&self, error));
    PYR_TRY(add_recipes(&self, error));
    if (request->with_worst)
        PYR_TRY(add_worst(&self, error));
    PYR_TRY(add_missing_depths(&self, error));
    return fill_up(&self, error);
}

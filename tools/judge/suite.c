/* A solution that wrongly leaves out some pattern of moves is caught only by a test whose every
 * shortest solution has that pattern. So the tests that have a single solution are chosen to cover
 * between them each move at each place, each pair of moves, and each pair around a re-paint. */
#include "judge/suite.h"

#include "base/parallel.h"
#include "common/output.h"
#include "judge/recipe.h"
#include "judge/worst.h"
#include "store/naming.h"
#include "store/views.h"

enum {
    GOALS = 24,
    TRIES = 60,
    TRIES_TO_DEFEAT = 1500,
    SHALLOWEST_HUNT = 7, /* in shallower suites a long hunt seldom finds more */
    STRINGS_PER_TRY = 400,
    SHORT_CLIMB = 40,

    RECIPES_STREAM = 1 << 29
};

typedef struct coverage {
    bool placed[LONGEST][MOVES];
    bool paired[MOVES][MOVES];
    bool around[MOVES][MOVES];
} coverage;

typedef struct maker {
    suite *made;
    judge_context *judge;
    const suite_request *request;
    size_t top; /* the depth of the deepest tests that are drawn at random */
    coverage covered;
    size_t goals[2]; /* handed out so far, to tests with several solutions and with one */
    pyr_list stored; /* of trial, from the run, the shallowest first */
    pthread_mutex_t lock;
} maker;

static size_t mark(bool *covered, size_t weight) {
    const size_t gain = *covered ? 0 : weight;
    *covered = true;
    return gain;
}

/* Returns how much was new. */
static size_t cover(coverage *covered, const move_string *moves) {
    size_t gain = 0;
    for (size_t i = 0; moves->text[i] != '\0'; i++) {
        const int move = move_named(moves->text[i]);
        gain += mark(&covered->placed[i][move], 2);
        if (i >= 1)
            gain += mark(&covered->paired[move_named(moves->text[i - 1])][move], 4);
        if (i >= 2 && moves->text[i - 1] == '*') {
            const int before = move_named(moves->text[i - 2]);
            gain += mark(&covered->around[before][move], same_face(before, move) ? 8 : 1);
        }
    }
    return gain;
}

static move_string freshest_moves(const maker *self, const move_string *pattern,
                                  pyr_random *random) {
    move_string best = {0};
    for (size_t i = 0, most = 0; i < STRINGS_PER_TRY; i++) {
        move_string moves = *pattern;
        coverage trial_coverage = self->covered;
        fill_moves(&moves, random);
        const size_t gain = 1 + cover(&trial_coverage, &moves);
        if (gain > most)
            best = moves;
        most = PYR_MAX(most, gain);
    }
    return best;
}

static bool is_full(const maker *self) {
    return self->made->tests.count >= self->request->count;
}

static void aim(trial *made, const maker *self) {
    aim_at_goal(made, &self->judge->rules, self->goals[made->solutions == 1] % GOALS);
}

static bool is_new(const maker *self, const trial *made) {
    for (size_t i = 0; i < self->made->tests.count; i++)
        if (memcmp(&test_at(self->made, i)->made.given, &made->given, sizeof made->given) == 0)
            return false;
    return true;
}

static pyr_status add_test(maker *self, const trial *made, const recipe *kind, pyr_error *error) {
    test fresh = {.made = *made, .sample = kind->sample};
    (void)snprintf(fresh.name, sizeof fresh.name, "%s", kind->name);
    (void)snprintf(fresh.why, sizeof fresh.why, "%s", kind->why);
    self->goals[made->solutions == 1]++;
    if (made->solutions == 1 && depth_of(made) == self->top)
        (void)cover(&self->covered, &made->answer);
    return pyr_list_append(&self->made->tests, &fresh, 1, error);
}

static pyr_status meets_demand(bool *met, const maker *self, const trial *made, const recipe *kind,
                               pyr_error *error) {
    *met = is_new(self, made) && (kind->wants != ONE_SOLUTION || made->solutions == 1);
    if (*met && kind->wants == QUICKER_THAN_TURNS) {
        trial turned = *made;
        PYR_TRY(prove(&turned, self->judge, (proof){.moves = "x,u,v,w"}, error));
        *met = depth_of(&turned) > depth_of(made) && depth_of(&turned) <= self->top;
    }
    if (*met && kind->defeats != NO_MISTAKE)
        return is_defeated(met, kind->defeats, made, self->made->allowed, self->judge, error);
    return PYR_OK;
}

static bool fits_pattern(const move_string *moves, const move_string *pattern) {
    for (size_t i = 0; pattern->text[i] != '\0'; i++)
        if (moves->text[i] == '\0' || (pattern->text[i] == 't' && moves->text[i] == '*'))
            return false;
    return true;
}

static pyr_status report_choosing(const maker *self, pyr_error *error) {
    const pyr_progress progress = {.activity = "choosing tests",
                                   .fraction = (double)self->made->tests.count /
                                               (double)self->request->count};
    return pyr_hooks_poll(&self->judge->resources.hooks, &progress, error);
}

/* Adds a test of this kind, if one turns up. */
static pyr_status add_recipe(maker *self, const recipe *kind, size_t depth, pyr_random *random,
                             pyr_error *error) {
    const bool long_hunt =
        kind->defeats != NO_MISTAKE && self->top >= SHALLOWEST_HUNT && self->top <= CONTEST_MOVES;
    trial best = {0};
    move_string pattern;
    if (depth > self->top || !stretch_pattern(&pattern, kind, depth))
        return PYR_OK;
    for (size_t tries = long_hunt ? TRIES_TO_DEFEAT : TRIES; tries > 0; tries--) {
        trial made;
        move_string moves = pattern;
        bool met = false;
        if (kind->wants == ONE_SOLUTION && tries % 2 == 0)
            moves = freshest_moves(self, &pattern, random);
        fill_moves(&moves, random);
        PYR_TRY(report_choosing(self, error));
        PYR_TRY(make_repaint(&made.given, kind, self->judge, random, error));
        colour_for(&made.given, &self->judge->rules, &moves);
        PYR_TRY(prove(&made, self->judge, (proof){0}, error));
        aim(&made, self);
        if (fits_pattern(&made.answer, &pattern))
            PYR_TRY(meets_demand(&met, self, &made, kind, error));
        if (met && made.solutions > best.solutions)
            best = made;
        if (met && kind->wants != MANY_SOLUTIONS)
            break;
    }
    return best.solutions > 0 ? add_test(self, &best, kind, error) : PYR_OK;
}

/* A recipe that is about its re-paint means nothing when the re-paint is given. */
static pyr_status add_recipes(maker *self, pyr_error *error) {
    for (size_t i = 0; recipe_at(i) != NULL && !is_full(self); i++) {
        const recipe *kind = recipe_at(i);
        pyr_random random = pyr_random_stream(self->judge->seed, RECIPES_STREAM + i);
        const size_t depth = kind->depth == AT_BOUND ? self->top : (size_t)kind->depth;
        if (!self->judge->repaint_given || (kind->repaint == NULL && kind->defeats != SHORT_HASH) ||
            kind->sample)
            PYR_TRY(add_recipe(self, kind, depth, &random, error));
    }
    return PYR_OK;
}

static bool has_class(const maker *self, const trial *made) {
    for (size_t i = 0; i < self->made->tests.count; i++) {
        const trial *held = &test_at(self->made, i)->made;
        if (strcmp(held->answer.text, made->answer.text) == 0 &&
            memcmp(held->given.repaint, made->given.repaint, TRIANGLES) == 0)
            return true;
    }
    return false;
}

static pyr_status add_worst(maker *self, pyr_error *error) {
    records found;
    if (is_full(self) || self->request->run != NULL || self->top > DEEPEST_MEASURED)
        return PYR_OK;
    PYR_TRY(find_worst(&found, self->judge, 0, SHORT_CLIMB, error));
    cli_note(self->judge->quiet || found.recalled == 0, "using the worst cases in %s",
             self->judge->handle->database);
    for (size_t i = 0; i < (size_t)MEASURES * APPROACHES && !is_full(self); i++) {
        record *best = &found.best[i % APPROACHES][i / APPROACHES];
        char why[120];
        (void)snprintf(why, sizeof why, "the most %s found for %s",
                       i < APPROACHES ? "nodes" : "memory",
                       name_of_approach(approach_at(i % APPROACHES), (int)self->top).text);
        if (best->score == 0 || has_class(self, &best->made))
            continue;
        aim(&best->made, self);
        PYR_TRY(add_test(self, &best->made, &(recipe){.name = "worst", .why = why}, error));
    }
    return PYR_OK;
}

/* Each depth that has no test gets one, and then the rest are as deep as they can be. */
static pyr_status fill_up(maker *self, pyr_error *error) {
    static const recipe kinds[] = {
        {.name = "depth", .why = "every depth has a test", .pattern = ".+"},
        {.name = "cover",
         .why = "a single shortest solution, chosen for patterns of moves that others lack",
         .pattern = ".+",
         .wants = ONE_SOLUTION},
        {.name = "random", .why = "a random position", .pattern = ".+"}};
    pyr_random random = pyr_random_stream(self->judge->seed, RECIPES_STREAM - 1);
    bool present[LONGEST + 1] = {false};
    for (size_t i = 0; i < self->made->tests.count; i++)
        present[depth_of(&test_at(self->made, i)->made)] = true;
    for (size_t depth = self->top + 1; depth-- > 0 && !is_full(self);)
        if (!present[depth])
            PYR_TRY(add_recipe(self, &kinds[0], depth, &random, error));
    for (size_t level = 2 * self->top + 2; !is_full(self);) {
        const size_t before = self->made->tests.count;
        if (level == 0)
            return PYR_FAIL(error, PYR_LIMIT, "only %zu different tests were found", before);
        PYR_TRY(add_recipe(self, &kinds[1 + level % 2], (level - 1) / 2, &random, error));
        if (self->made->tests.count == before)
            level--;
    }
    return PYR_OK;
}

static pyr_status take_stored(void *context, const pyr_row *row, pyr_error *error) {
    maker *self = context;
    trial made = {0};
    const long most = self->request->bound_given ? self->judge->rules.max_moves : LONGEST;
    if (*pyr_row_text(row, "input") == '\0' || *pyr_row_text(row, "repaint") == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s has no instances of the contest",
                        self->request->run);
    if (strtol(pyr_row_text(row, "depth"), NULL, 10) > most)
        return PYR_OK;
    PYR_TRY(parse_lines(&made.given, pyr_row_text(row, "state"), pyr_row_text(row, "repaint"),
                        self->judge, error));
    return pyr_list_append(&self->stored, &made, 1, error);
}

static pyr_status adopt_repaint(judge_context *judge, const instance *given, pyr_error *error) {
    instance asked;
    set_repaint(&asked, judge->pyramid->puzzle.repaint);
    if (judge->repaint_given && memcmp(asked.repaint, given->repaint, TRIANGLES) != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the run's re-paint is not the one given");
    pyr_problem_close(judge->pyramid);
    judge->repaint_given = true;
    const lines text = lines_of(given);
    return pyr_problem_open(&judge->pyramid, &(pyr_rules){.repaint = text.repaint}, error);
}

static pyr_status read_stored(maker *self, pyr_error *error) {
    pyr_handle *handle = self->judge->handle;
    const char *name = NULL;
    pyr_pool pool = {0};
    PYR_TRY(pyr_handle_open_store(handle, PYR_REQUIRED, error));
    pyr_status status = pyr_name_meant(&name, &pool, handle->store, self->request->run, error);
    if (status == PYR_OK)
        status = pyr_view_visit(handle->store, "instances", name,
                                &(pyr_row_visitor){.visit = take_stored, .context = self}, error);
    pyr_pool_clear(&pool);
    return status;
}

/* Two thirds of the suite are the run's deepest positions, solved again by the contest's rules. */
static pyr_status add_stored(maker *self, pyr_error *error) {
    static const recipe kind = {.name = "stored",
                                .why = "among the deepest positions of a stored run"};
    judge_context *judge = self->judge;
    PYR_TRY(read_stored(self, error));
    if (self->stored.count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "run %s has no positions within --max-depth",
                        self->request->run);
    PYR_TRY(adopt_repaint(judge, &((trial *)self->stored.items)->given, error));
    size_t deepest = 0;
    while (self->stored.count > 0 && 3 * self->made->tests.count < 2 * self->request->count) {
        trial *made = pyr_list_at(&self->stored, --self->stored.count);
        PYR_TRY(report_choosing(self, error));
        PYR_TRY(prove(made, judge, (proof){0}, error));
        aim(made, self);
        deepest = PYR_MAX(deepest, depth_of(made));
        if (is_new(self, made) && depth_of(made) > 0)
            PYR_TRY(add_test(self, made, &kind, error));
    }
    if (!self->request->bound_given)
        judge->rules.max_moves = (int)deepest;
    self->top = (size_t)PYR_MIN(judge->rules.max_moves, CONTEST_MOVES);
    return PYR_OK;
}

static bool comes_before(const test *one, const test *other) {
    if (one->sample || other->sample)
        return !other->sample;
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

static pyr_status run_reference(void *context, size_t thread, size_t index, pyr_error *error) {
    maker *self = context;
    limits needed = {.seconds = 2, .megabytes = 128};
    (void)thread;
    PYR_TRY(try_reference(&needed, &test_at(self->made, index)->made, &self->judge->rules, error));
    (void)pthread_mutex_lock(&self->lock);
    limits *allowed = &self->made->allowed;
    *allowed = (limits){.seconds = PYR_MAX(allowed->seconds, needed.seconds),
                        .megabytes = PYR_MAX(allowed->megabytes, needed.megabytes)};
    (void)pthread_mutex_unlock(&self->lock);
    return PYR_OK;
}

/* Past the contest's bound each try is dear, so a wrong solution is dropped once defeated. */
static pyr_status run_wrong_solution(void *context, size_t thread, size_t task, pyr_error *error) {
    const maker *self = context;
    const int number = SOLUTIONS - 1 - (int)task;
    for (size_t i = 0; i < self->made->tests.count; i++) {
        test *one = test_at(self->made, i);
        const pyr_progress progress = {
            .activity = "trying wrong solutions",
            .fraction = ((double)task + (double)i / (double)self->made->tests.count) /
                        (double)(SOLUTIONS - 1)};
        PYR_TRY(
            pyr_hooks_poll(&self->judge->resources.hooks, thread == 0 ? &progress : NULL, error));
        PYR_TRY(is_defeated(&one->defeats[number], number, &one->made, self->made->allowed,
                            self->judge, error));
        if (one->defeats[number] && self->judge->rules.max_moves > CONTEST_MOVES)
            break;
    }
    return PYR_OK;
}

static pyr_status choose_and_try(maker *self, pyr_error *error) {
    const size_t threads = self->judge->resources.threads;
    if (self->request->run != NULL)
        PYR_TRY(add_stored(self, error));
    PYR_TRY(add_recipes(self, error));
    PYR_TRY(add_worst(self, error));
    PYR_TRY(fill_up(self, error));

    sort_and_number(self->made);
    PYR_TRY(pyr_parallel(&(pyr_tasks){.count = self->made->tests.count,
                                      .work = run_reference,
                                      .context = self,
                                      .hooks = &self->judge->resources.hooks,
                                      .activity = "running the reference solution"},
                         threads, error));
    return pyr_parallel(
        &(pyr_tasks){.count = SOLUTIONS - 1, .work = run_wrong_solution, .context = self}, threads,
        error);
}

pyr_status make_suite(suite *made, judge_context *judge, const suite_request *request,
                      pyr_error *error) {
    *made = (suite){.tests = pyr_list_of(sizeof(test))};
    maker self = {.made = made,
                  .judge = judge,
                  .request = request,
                  .top = (size_t)judge->rules.max_moves,
                  .stored = pyr_list_of(sizeof(trial)),
                  .lock = PTHREAD_MUTEX_INITIALIZER};
    const pyr_status status = choose_and_try(&self, error);
    pyr_list_clear(&self.stored);
    return status;
}

const test *first_defeat(const suite *made, int number) {
    for (size_t i = 0; i < made->tests.count; i++)
        if (test_at(made, i)->defeats[number])
            return test_at(made, i);
    return NULL;
}

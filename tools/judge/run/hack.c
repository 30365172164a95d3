/* The search goes round and round the recipes that suites are made by. After each it tries a random
 * instance, and takes one step of a climb: it changes the instance that has cost the program most
 * time, or most memory, and keeps the change if that costs more still. */
#include "judge/run/hack.h"

#include "base/hooks.h"
#include "base/machine.h"
#include "common/progress.h"
#include "judge/run/finding.h"
#include "judge/suite/draft.h"

enum {
    DRAFTS_PER_ROUND = 100 /* for each recipe */
};

typedef struct hacker {
    const hack_request *request;
    const judge_context *judge;
    pyr_random random;
    double began;
    attempt latest;
    findings all;
} hacker;

static pyr_status run_on(hacker *self, const trial *made, pyr_error *error) {
    const pyr_progress progress = {
        .activity = "hacking",
        .fraction = PYR_MIN(1, (pyr_machine_seconds() - self->began) / self->request->seconds)};
    PYR_TRY(pyr_hooks_poll(&self->judge->hooks, self->all.found ? NULL : &progress, error));
    PYR_TRY(make_attempt(&self->latest, &self->request->who, &made->given, made->answer.text,
                         self->judge, error));
    self->all.runs++;
    return PYR_OK;
}

static void keep_failure(hacker *self) {
    const attempt spare = self->all.failure;
    self->all.failure = self->latest;
    self->latest = spare;
}

static double amount_used(const attempt *latest, resource by) {
    return by == TIME ? latest->result.seconds : (double)latest->result.bytes;
}

static bool is_out_of_time(const attempt *latest) {
    return latest->result.end == OUT_OF_TIME;
}

static bool sets_a_record(const hacker *self) {
    return amount_used(&self->latest, TIME) > self->all.most[TIME].used ||
           amount_used(&self->latest, MEMORY) > self->all.most[MEMORY].used;
}

/* A busy machine can make any run slow. So a record, or a run that is out of time, is made again,
 * and the smaller of the two measurements counts. */
static pyr_status try_candidate(hacker *self, const candidate *next, pyr_error *error) {
    PYR_TRY(run_on(self, &next->made, error));
    const double first[RESOURCES] = {amount_used(&self->latest, TIME),
                                     amount_used(&self->latest, MEMORY)};
    const bool failed_at_first = has_failed(&self->latest);
    if (failed_at_first ? is_out_of_time(&self->latest) : sets_a_record(self))
        PYR_TRY(run_on(self, &next->made, error));
    if (has_failed(&self->latest) && (failed_at_first || !is_out_of_time(&self->latest))) {
        self->all.found = true;
        self->all.breaker = *next;
        self->all.first_depth = depth_of(&next->made);
        keep_failure(self);
        return PYR_OK;
    }
    for (resource by = TIME; by < RESOURCES; by++) {
        const double used = PYR_MIN(first[by], amount_used(&self->latest, by));
        if (used > self->all.most[by].used)
            self->all.most[by] = (dearest){.held = *next, .used = used};
    }
    return PYR_OK;
}

static pyr_status try_recipe(hacker *self, const recipe *kind, size_t depth, pyr_error *error) {
    const drafting request = {
        .kind = kind, .depth = depth, .judge = self->judge, .random = &self->random};
    candidate next = {.kind = kind, .goal = pyr_random_below(&self->random, GOALS)};
    bool passes = false;
    if (depth > (size_t)self->judge->rules.max_moves || !has_room_for(kind, depth))
        return PYR_OK;
    for (size_t drafts = 0; drafts < DRAFTS_PER_ROUND && !passes; drafts++)
        PYR_TRY(try_draft(&passes, &next.made, &request, error));
    if (!passes)
        return PYR_OK;
    aim_at_goal(&next.made, &self->judge->rules, next.goal);
    return try_candidate(self, &next, error);
}

/* Most are at the bound, where a short hash fails. Those with a swap try a key's every weakness in
 * time, even if the program checks its meetings. */
static pyr_status try_random(hacker *self, pyr_error *error) {
    static const recipe swapping = {.name = "swapping",
                                    .why = "the re-paint swaps two triangles",
                                    .repaint = "cycles:2",
                                    .pattern = "*t+*"};
    const uint32_t bound = (uint32_t)self->judge->rules.max_moves;
    const uint32_t lot = pyr_random_below(&self->random, 8);
    if (lot == 0)
        return try_recipe(self, &RANDOM_POSITION, pyr_random_below(&self->random, bound + 1),
                          error);
    if (lot <= 3 && suits_problem(&swapping, self->judge))
        return try_recipe(self, &swapping, bound, error);
    return try_recipe(self, &RANDOM_POSITION, bound, error);
}

static pyr_status climb(hacker *self, resource by, pyr_error *error) {
    static const recipe climbed = {
        .name = "climbed", .why = "the search climbed on time and memory", .pattern = ".+"};
    candidate next = self->all.most[by].held;
    if (next.kind == NULL)
        return PYR_OK;
    move_string moves = next.made.answer;
    next.kind = &climbed;
    mutate(&next.made.given, &moves, false, self->judge, &self->random);
    PYR_TRY(prove(&next.made, self->judge, (proof){0}, error));
    aim_at_goal(&next.made, &self->judge->rules, next.goal);
    return try_candidate(self, &next, error);
}

/* It ends with a find, or when it is stopped. */
static pyr_status search(hacker *self, pyr_error *error) {
    const size_t bound = (size_t)self->judge->rules.max_moves;
    for (size_t index = 0; !self->all.found; index = recipe_at(index + 1) != NULL ? index + 1 : 0) {
        const recipe *kind = recipe_at(index);
        PYR_TRY(pyr_hooks_poll(&self->judge->hooks, NULL, error));
        if (suits_problem(kind, self->judge) && kind->wants != EARLY_MEETING)
            PYR_TRY(try_recipe(self, kind, depth_wanted(kind, bound), error));
        if (!self->all.found)
            PYR_TRY(try_random(self, error));
        if (!self->all.found)
            PYR_TRY(climb(self, index % 3 == 0 ? MEMORY : TIME, error));
    }
    return PYR_OK;
}

static pyr_status fails_alike(void *context, bool *fails, const trial *made, pyr_error *error) {
    hacker *self = context;
    PYR_TRY(run_on(self, made, error));
    *fails = strcmp(self->latest.code, self->all.failure.code) == 0;
    if (*fails)
        keep_failure(self);
    return PYR_OK;
}

/* An instance that passes a limit is left whole, since a smaller one would only just pass it. */
static pyr_status search_and_shrink(hacker *self, pyr_error *error) {
    const shrinker how = {
        .still_fails = fails_alike, .context = self, .judge = self->judge, .random = &self->random};
    PYR_TRY(search(self, error));
    const child_ending end = self->all.failure.result.end;
    if (end == OUT_OF_TIME || end == OUT_OF_MEMORY)
        return PYR_OK;
    cli_note(self->judge->quiet, "run %zu failed; looking for a simpler instance", self->all.runs);
    return shrink(&self->all.breaker, &how, error);
}

static pyr_status hack_and_report(hacker *self, pyr_error *error) {
    PYR_TRY(check_hack_folder(self->request->folder, error));
    cli_set_time_limit(self->request->seconds);
    const pyr_status status = search_and_shrink(self, error);
    const bool out_of_time = status == PYR_CANCELLED && !cli_was_signalled();
    if (!self->all.found && !out_of_time)
        return status;
    PYR_TRY(report_findings(&self->all, self->request, &self->judge->rules, error));
    if (self->all.found)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "the program fails on an instance: %s",
                        self->all.failure.said.message);
    return PYR_OK;
}

pyr_status hack(const hack_request *request, const judge_context *judge, pyr_error *error) {
    hacker self = {.request = request,
                   .judge = judge,
                   .random = pyr_random_stream(judge->seed, 0),
                   .began = pyr_machine_seconds()};
    const pyr_status status = hack_and_report(&self, error);
    clear_attempt(&self.latest);
    clear_attempt(&self.all.failure);
    return status;
}

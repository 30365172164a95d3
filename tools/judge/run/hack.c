/* The search goes round and round the recipes that suites are made by. After each it tries a random
 * instance, and takes one step of a climb: it changes the instance that has cost the program most
 * time, or most memory, and keeps the change if that costs more still. */
#include "judge/run/run.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/number.h"
#include "base/resources.h"
#include "common/files.h"
#include "common/folder.h"
#include "common/output.h"
#include "judge/suite/draft.h"

/* ---- Shrinking ----
 *
 * A fault that depends on a coincidence seldom survives a small change to its instance. So beside
 * dropping moves and triangles, this also draws new and shorter instances of the same kind. */

/* An instance, and where it came from. */
typedef struct candidate {
    trial made;
    const recipe *kind;
    size_t goal;
} candidate;

typedef struct shrinker {
    pyr_status (*still_fails)(void *context, bool *fails, const trial *made, pyr_error *error);
    void *context;
    const judge_context *judge;
    pyr_random *random;
} shrinker;

enum {
    PATIENCE_PER_MOVE = 300 /* steps with no gain, before it gives up */
};

static const double MOST_SECONDS = 8;

typedef enum change {
    DROP_A_MOVE,
    FIX_TRIANGLES,
    NEW_MOVES,
    NEW_DRAFT,
    CHANGES
} change;

static size_t triangles_moved(const instance *given) {
    size_t count = 0;
    for (size_t i = 0; i < TRIANGLES; i++)
        if (given->repaint[i] != i)
            count++;
    return count;
}

static bool is_simpler(const trial *one, const trial *other) {
    if (depth_of(one) != depth_of(other))
        return depth_of(one) < depth_of(other);
    return triangles_moved(&one->given) < triangles_moved(&other->given);
}

/* Takes some triangles out of their cycles. Mostly they are few, but they may be all. */
static void fix_triangles(instance *given, pyr_random *random) {
    unsigned char *repaint = given->repaint;
    const uint32_t most = 1 + pyr_random_below(random, (uint32_t)triangles_moved(given));
    for (uint32_t left = 1 + pyr_random_below(random, most);
         left > 0 && triangles_moved(given) > 0;) {
        const unsigned char triangle = (unsigned char)pyr_random_below(random, TRIANGLES);
        if (repaint[triangle] == triangle)
            continue;
        unsigned char *taker = memchr(repaint, triangle, TRIANGLES);
        *taker = repaint[triangle];
        repaint[triangle] = triangle;
        left--;
    }
}

/* *changed stays false if there is nothing to change in that way. */
static pyr_status change_trial(bool *changed, candidate *next, const shrinker *self,
                               pyr_error *error) {
    const change kind = (change)pyr_random_below(self->random, CHANGES);
    trial *made = &next->made;
    const size_t depth = depth_of(made);
    if (kind == FIX_TRIANGLES ? self->judge->repaint_fixed || triangles_moved(&made->given) == 0
                              : depth == 0)
        return PYR_OK;
    const size_t less = pyr_random_below(self->random, (uint32_t)PYR_MAX(depth, 1));
    if (kind == NEW_DRAFT) {
        const drafting request = {
            .kind = next->kind, .depth = less, .judge = self->judge, .random = self->random};
        return has_room_for(next->kind, less) ? try_draft(changed, made, &request, error) : PYR_OK;
    }
    if (kind == FIX_TRIANGLES) {
        fix_triangles(&made->given, self->random);
    } else if (kind == DROP_A_MOVE) {
        memmove(made->answer.text + less, made->answer.text + less + 1, depth - less);
    } else {
        made->answer = random_moves('.', less, self->random);
    }
    *changed = true;
    colour_for(&made->given, &self->judge->rules, &made->answer);
    return prove(made, self->judge, (proof){0}, error);
}

/* `best` is always the last instance that failed, even if this is stopped. It takes a few seconds
 * at most, and may miss a simpler instance. */
static pyr_status shrink(candidate *best, const shrinker *self, pyr_error *error) {
    const double deadline = pyr_machine_seconds() + MOST_SECONDS;
    size_t idle_steps = 0;
    while (idle_steps++ < PATIENCE_PER_MOVE * PYR_MAX(1, depth_of(&best->made)) &&
           pyr_machine_seconds() < deadline) {
        candidate next = *best;
        bool changed = false;
        bool fails = false;
        PYR_TRY(change_trial(&changed, &next, self, error));
        if (!changed || !is_simpler(&next.made, &best->made))
            continue;
        aim_at_goal(&next.made, &self->judge->rules, next.goal);
        PYR_TRY(self->still_fails(self->context, &fails, &next.made, error));
        if (fails) {
            *best = next;
            idle_steps = 0;
        }
    }
    return PYR_OK;
}

/* ---- What is found ---- */

typedef enum resource {
    TIME,
    MEMORY,
    RESOURCES
} resource;

/* The instance on which the program has used most of a resource. */
typedef struct dearest {
    candidate held;
    double used; /* seconds or bytes */
} dearest;

typedef struct findings {
    size_t runs; /* of the program */
    bool found;
    candidate breaker;
    size_t first_depth; /* of the breaker, before it was shrunk */
    attempt failure;    /* on the breaker */
    dearest most[RESOURCES];
} findings;

static const char *const DEAREST_NAMES[RESOURCES] = {"slowest", "hungriest"};

typedef struct reporter {
    const findings *all;
    const hack_request *request;
    const contest *rules;
    pyr_text explanation;
    pyr_text file;
    pyr_text out;
    json_t *object;
} reporter;

static void reporter_clear(reporter *self) {
    json_decref(self->object);
    pyr_text_clear(&self->explanation);
    pyr_text_clear(&self->file);
    pyr_text_clear(&self->out);
}

/* Refuses a folder that could not take a test. */
static pyr_status check_hack_folder(const char *folder, pyr_error *error) {
    PYR_TRY(cli_require_out(folder, error));
    if (access(cli_join(folder, ".").text, W_OK) == 0 || errno == ENOENT)
        return PYR_OK;
    if (errno == ENOTDIR)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s is not a folder; choose another --out", folder);
    return cli_file_fault(folder, error);
}

/* ---- Writing a test ---- */

static cli_path path_of(const char *folder, const char *name, unsigned number, const char *ending) {
    pyr_label file;
    (void)snprintf(file.text, sizeof file.text, "%.10s-%u%.5s", name, number, ending);
    return cli_join(folder, file.text);
}

/* Gives the path of the input, which is written last. The explanation is the description. */
static pyr_status write_test(cli_path *input, reporter *self, const char *name, const trial *made,
                             pyr_error *error) {
    const char *folder = self->request->folder;
    cli_path answer;
    cli_path description;
    unsigned number = 0;
    do {
        number++;
        *input = path_of(folder, name, number, ".in");
        answer = path_of(folder, name, number, ".ans");
        description = path_of(folder, name, number, ".desc");
    } while (cli_exists(input->text) || cli_exists(answer.text) || cli_exists(description.text));
    PYR_TRY(cli_write_text(description.text, &self->explanation, error));
    pyr_text_reset(&self->file);
    pyr_text_printf(&self->file, "%s\n", made->answer.text);
    PYR_TRY(cli_write_text(answer.text, &self->file, error));
    pyr_text_reset(&self->file);
    write_input(&self->file, &made->given);
    return cli_write_text(input->text, &self->file, error);
}

static void add_trial_to_json(json_t **object, const trial *made, const char *path) {
    const lines input = lines_of(&made->given);
    pyr_json_set(object, "test", pyr_json_string(path));
    pyr_json_set(object, "state", json_string(input.state));
    pyr_json_set(object, "repaint", json_string(input.repaint));
    pyr_json_set(object, "solution", json_string(made->answer.text));
}

/* ---- A failure ---- */

/* Where the program's moves lead, if that is not to a goal. */
static void explain_moves(pyr_text *text, const findings *all, const contest *rules) {
    const char *output = pyr_text_string(&all->failure.result.output);
    const size_t length = strspn(output, MOVE_NAMES);
    instance played = all->breaker.made.given;
    move_string moves = {0};
    if (length == 0 || length > LONGEST)
        return;
    memcpy(moves.text, output, length);
    play_moves(&played, rules, &moves);
    if (!is_solved(rules, played.colours))
        pyr_text_printf(text, "\n  leaves   %s", lines_of(&played).state);
}

static pyr_status report_failure(reporter *self, pyr_error *error) {
    const findings *all = self->all;
    const trial *made = &all->breaker.made;
    pyr_text *text = &self->explanation;
    pyr_repaint repaint;
    cli_path input;
    pyr_text_printf(text, "a solution got %s: %s", all->failure.code, all->failure.said.message);
    describe_attempt(text, &all->failure, "");
    explain_moves(text, all, self->rules);
    PYR_TRY(pyr_repaint_read(&repaint, lines_of(&made->given).repaint, error));
    pyr_text_printf(text, "\n  re-paint %s", repaint.cycles);
    pyr_text_printf(text, "\n  found    in a test of %zu moves: %s\n", all->first_depth,
                    all->breaker.kind->why);
    PYR_TRY(write_test(&input, self, "hack", made, error));
    add_trial_to_json(&self->object, made, input.text);
    add_attempt_to_json(&self->object, &all->failure);
    pyr_text_printf(&self->out, "%s: %s", input.text, pyr_text_string(text));
    return PYR_OK;
}

/* ---- No failure ---- */

static pyr_status report_dearest(reporter *self, resource by, pyr_error *error) {
    const dearest *most = &self->all->most[by];
    const trial *made = &most->held.made;
    const lines text = lines_of(&made->given);
    const bool keep = self->request->keep_dearest;
    pyr_label used = pyr_size_label(most->used);
    cli_path input;
    if (by == TIME)
        (void)snprintf(used.text, sizeof used.text, "%.3f s", most->used);
    pyr_text_reset(&self->explanation);
    pyr_text_printf(&self->explanation, "the %s instance found for a solution, which used %s\n",
                    DEAREST_NAMES[by], used.text);
    if (keep) {
        PYR_TRY(write_test(&input, self, DEAREST_NAMES[by], made, error));
        pyr_text_printf(&self->out, "%s: ", input.text);
    }
    pyr_text_printf(&self->out, "%s  input    %s\\n%s\n  answer   %s\n",
                    pyr_text_string(&self->explanation), text.state, text.repaint,
                    made->answer.text);
    json_t *object = json_object();
    add_trial_to_json(&object, made, keep ? input.text : NULL);
    if (by == TIME)
        pyr_json_set(&object, "seconds", json_real(most->used));
    else
        pyr_json_set(&object, "bytes", pyr_json_number((uint64_t)most->used));
    pyr_json_set(&self->object, DEAREST_NAMES[by], object);
    return PYR_OK;
}

/* A new test takes the first free name, so that nothing is overwritten. */
static pyr_status report_findings(const findings *all, const hack_request *request,
                                  const contest *rules, pyr_error *error) {
    PYR_SCOPED(reporter) self = {
        .all = all, .request = request, .rules = rules, .object = json_object()};
    pyr_json_set(&self.object, "found", json_boolean(all->found));
    pyr_json_set(&self.object, "runs", pyr_json_number(all->runs));
    if (all->found)
        PYR_TRY(report_failure(&self, error));
    else
        pyr_text_printf(&self.out, "no failure in %zu runs\n", all->runs);
    for (resource by = TIME; by < RESOURCES && !all->found; by++)
        if (all->most[by].held.kind != NULL)
            PYR_TRY(report_dearest(&self, by, error));
    if (request->json)
        return cli_emit_json(json_incref(self.object), error);
    return cli_emit(&self.out, error);
}

/* ---- The search ---- */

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

static void hacker_clear(hacker *self) {
    clear_attempt(&self->latest);
    clear_attempt(&self->all.failure);
}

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

pyr_status hack(const hack_request *request, const judge_context *judge, pyr_error *error) {
    PYR_SCOPED(hacker) self = {.request = request,
                               .judge = judge,
                               .random = pyr_random_stream(judge->seed, 0),
                               .began = pyr_machine_seconds()};
    PYR_TRY(check_hack_folder(self.request->folder, error));
    cli_set_time_limit(self.request->seconds);
    const pyr_status status = search_and_shrink(&self, error);
    const bool out_of_time = status == PYR_CANCELLED && !cli_was_signalled();
    if (!self.all.found && !out_of_time)
        return status;
    PYR_TRY(report_findings(&self.all, self.request, &self.judge->rules, error));
    if (self.all.found)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "the program fails on an instance: %s",
                        self.all.failure.said.message);
    return PYR_OK;
}

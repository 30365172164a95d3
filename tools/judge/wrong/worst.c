/* Hill climbing, from the instance that theory says is worst.
 *
 * An approach that stops at its first solution is slowest when there is only one, and it comes
 * last in the approach's order of moves. A climb starts from that solution, and keeps each change
 * of a move or of the re-paint that costs no less. A late move is changed most often, since it
 * matters least to the place in the order. */
#include "judge/wrong/worst.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/parallel.h"
#include "common/output.h"

enum {
    STEPS_PER_BREADTH_STEP = 25, /* it is that much dearer to measure */
    CLIMBS_STREAM = 1 << 30
};

static const char *const MEASURE_NAMES[MEASURES] = {"nodes", "states"};

typedef struct candidate {
    trial made;
    cost costs[APPROACHES];
} candidate;

typedef struct hunt {
    const judge_context *judge;
    unsigned approaches; /* that are measured at this bound */
    size_t sample;
    size_t steps;
    pyr_list candidates; /* the sample, then each climb's best by each measure, then the recalled */
} hunt;

static candidate *candidate_at(const hunt *self, size_t index) {
    return pyr_list_at(&self->candidates, index);
}

static move_string last_moves(const char *order, int length) {
    move_string moves = {0};
    for (int i = 0; i < length; i++) {
        const char *name = order + MOVES - 1;
        while (i > 0 && same_face(move_named(moves.text[i - 1]), move_named(*name)))
            name--;
        moves.text[i] = *name;
    }
    return moves;
}

static pyr_status climb(candidate *best, const hunt *self, size_t index, pyr_error *error) {
    const judge_context *judge = self->judge;
    const approach way = approach_at(index);
    pyr_random random = pyr_random_stream(judge->seed, CLIMBS_STREAM + index);
    const size_t steps = way.kind == BREADTH ? self->steps / STEPS_PER_BREADTH_STEP : self->steps;
    move_string held_moves = last_moves(way.order, judge->rules.max_moves);
    instance held;
    uint64_t height = 0;
    draw_repaint(&held, judge, &random);
    colour_for(&held, &judge->rules, &held_moves);
    for (size_t step = 0; step <= steps; step++) {
        candidate next = {.made.given = held};
        move_string moves = held_moves;
        if (step > 0)
            mutate(&next.made.given, &moves, true, judge, &random);
        PYR_TRY(measure_trial(next.costs, &next.made, 1U << index, judge, error));
        const uint64_t *scores = next.costs[index].of;
        for (size_t by = 0; by < MEASURES; by++)
            if (step == 0 || scores[by] > best[by].costs[index].of[by])
                best[by] = next;
        if (scores[NODES] + scores[STATES] >= height) {
            height = scores[NODES] + scores[STATES];
            held = next.made.given;
            held_moves = moves;
        }
    }
    return PYR_OK;
}

static pyr_status run_climb(void *context, size_t thread, size_t index, pyr_error *error) {
    const hunt *self = context;
    (void)thread;
    candidate *best = candidate_at(self, self->sample + MEASURES * index);
    /* An approach that is not measured gives its places to its neighbour. */
    const bool measured = self->approaches >> index & 1;
    return climb(best, self, measured ? index : index + 1, error);
}

/* One instance is often the best by both measures. */
static bool repeats_the_last(const hunt *self, size_t index) {
    return index > self->sample &&
           memcmp(&candidate_at(self, index)->made.given,
                  &candidate_at(self, index - 1)->made.given, sizeof(instance)) == 0;
}

static pyr_status measure_candidate(void *context, size_t thread, size_t index, pyr_error *error) {
    const hunt *self = context;
    (void)thread;
    candidate *one = candidate_at(self, index);
    pyr_random random = pyr_random_stream(self->judge->seed, index);
    if (index < self->sample)
        PYR_TRY(draw_instance(&one->made, self->judge, &random, error));
    if (!repeats_the_last(self, index))
        PYR_TRY(measure_trial(one->costs, &one->made, self->approaches, self->judge, error));
    return PYR_OK;
}

/* Only the instance is taken from the database: its costs are measured again. */
static pyr_status recall(void *context, const pyr_row *row, pyr_error *error) {
    hunt *self = context;
    const judge_context *judge = self->judge;
    candidate stored = {0};
    if (strtol(pyr_row_text(row, "max_moves"), NULL, 10) != judge->rules.max_moves)
        return PYR_OK;
    PYR_TRY(parse_row(&stored.made.given, row, error));
    if (!has_allowed_repaint(&stored.made.given, judge))
        return PYR_OK;
    return pyr_list_append(&self->candidates, &stored, 1, error);
}

static uint64_t score_of(const hunt *self, size_t entry, size_t index, size_t by) {
    return candidate_at(self, entry)->costs[index].of[by];
}

/* The last of equals wins, so a stored instance stays, and one often serves for several. */
static worst_case rank(const hunt *self, size_t index, size_t by) {
    worst_case best = {0};
    for (size_t entry = 0; entry < self->candidates.count; entry++)
        if (score_of(self, entry, index, by) >= best.score)
            best = (worst_case){.score = score_of(self, entry, index, by),
                                .made = candidate_at(self, entry)->made};
    for (size_t entry = 0; entry < self->sample; entry++) {
        const uint64_t score = score_of(self, entry, index, by);
        size_t below = 0;
        for (size_t other = 0; other < self->sample; other++)
            if (score_of(self, other, index, by) < score)
                below++;
        if (score < best.score)
            best.beaten++;
        best.most = PYR_MAX(best.most, score);
        if (below <= self->sample / 2)
            best.median = PYR_MAX(best.median, score);
    }
    return best;
}

static pyr_status run_hunt(worst_cases *found, hunt *self, pyr_error *error) {
    const judge_context *judge = self->judge;
    const size_t own = self->sample + (size_t)APPROACHES * MEASURES;
    while (self->candidates.count < own)
        PYR_TRY(pyr_list_append(&self->candidates, &(candidate){0}, 1, error));
    if (judge->database != NULL)
        PYR_TRY(pyr_db_view(judge->handle, "worst_cases", NULL,
                            &(pyr_row_visitor){.visit = recall, .context = self}, error));

    PYR_TRY(pyr_parallel(&(pyr_tasks){.count = APPROACHES,
                                      .work = run_climb,
                                      .context = self,
                                      .hooks = &judge->hooks,
                                      .activity = "climbing"},
                         judge->threads, error));
    PYR_TRY(pyr_parallel(&(pyr_tasks){.count = self->candidates.count,
                                      .work = measure_candidate,
                                      .context = self,
                                      .hooks = &judge->hooks,
                                      .activity = "measuring instances"},
                         judge->threads, error));
    *found = (worst_cases){.sampled = self->sample, .recalled = self->candidates.count - own};
    for (size_t index = 0; index < APPROACHES; index++)
        for (size_t by = 0; by < MEASURES; by++)
            found->best[index][by] = rank(self, index, by);
    return PYR_OK;
}

pyr_status find_worst(worst_cases *found, const judge_context *judge, size_t sample, size_t steps,
                      pyr_error *error) {
    if (judge->rules.max_moves > DEEPEST_MEASURED)
        return PYR_FAIL(error, PYR_LIMIT, "the approaches are measured only up to %d moves",
                        DEEPEST_MEASURED);
    const unsigned all = (1U << APPROACHES) - 1;
    hunt self = {.judge = judge,
                 .approaches = judge->rules.max_moves <= CONTEST_MOVES ? all : all - 1,
                 .sample = sample,
                 .steps = steps,
                 .candidates = pyr_list_of(sizeof(candidate))};
    const pyr_status status = run_hunt(found, &self, error);
    pyr_list_clear(&self.candidates);
    return status;
}

pyr_status store_worst_cases(const worst_cases *found, const judge_context *judge, size_t steps,
                             pyr_error *error) {
    pyr_worst_case cases[APPROACHES * MEASURES];
    lines inputs[APPROACHES * MEASURES];
    approach_name names[APPROACHES];
    size_t count = 0;
    for (size_t index = 0; index < APPROACHES; index++) {
        names[index] = name_of_approach(approach_at(index), judge->rules.max_moves);
        for (size_t by = 0; by < MEASURES; by++) {
            const worst_case *best = &found->best[index][by];
            if (best->score == 0)
                continue;
            inputs[count] = lines_of(&best->made.given);
            cases[count] = (pyr_worst_case){.max_moves = (size_t)judge->rules.max_moves,
                                            .approach = names[index].text,
                                            .measure = MEASURE_NAMES[by],
                                            .score = best->score,
                                            .state = inputs[count].state,
                                            .repaint = inputs[count].repaint,
                                            .solution = best->made.answer.text,
                                            .random_instances = found->sampled,
                                            .random_beaten = best->beaten,
                                            .random_median = best->median,
                                            .random_worst = best->most,
                                            .steps = steps,
                                            .seed = judge->seed};
            count++;
        }
    }
    return pyr_db_add_worst_cases(judge->handle, cases, count, error);
}

static json_t *worst_case_as_json(const worst_case *best, const char *name, size_t by,
                                  size_t sampled) {
    const lines input = lines_of(&best->made.given);
    json_t *object = json_object();
    pyr_json_set(&object, "approach", json_string(name));
    pyr_json_set(&object, "measure", json_string(MEASURE_NAMES[by]));
    pyr_json_set(&object, "score", pyr_json_number(best->score));
    pyr_json_set(&object, "random_instances", pyr_json_number(sampled));
    pyr_json_set(&object, "random_beaten", pyr_json_number(best->beaten));
    pyr_json_set(&object, "random_median", pyr_json_number(best->median));
    pyr_json_set(&object, "random_worst", pyr_json_number(best->most));
    pyr_json_set(&object, "state", json_string(input.state));
    pyr_json_set(&object, "repaint", json_string(input.repaint));
    pyr_json_set(&object, "solution", json_string(best->made.answer.text));
    return object;
}

pyr_status print_worst_cases(const worst_cases *found, int max_moves, bool json, pyr_error *error) {
    size_t printed = 0;
    if (!json)
        PYR_TRY(cli_print(error,
                          "%-42s among %zu random instances\n%-21s %-6s %12s %12s %12s %6s  %s\n",
                          "", found->sampled, "approach", "", "worst found", "worst", "median",
                          "beaten", "solution"));
    for (size_t index = 0; index < APPROACHES; index++) {
        const approach_name name = name_of_approach(approach_at(index), max_moves);
        for (size_t by = 0; by < MEASURES && found->best[index][by].score > 0; by++) {
            const worst_case *best = &found->best[index][by];
            if (json)
                PYR_TRY(cli_emit_item(
                    &printed, worst_case_as_json(best, name.text, by, found->sampled), error));
            else
                PYR_TRY(cli_print(error,
                                  "%-21s %-6s %12" PRIu64 " %12" PRIu64 " %12" PRIu64 " %6zu  %s\n",
                                  name.text, MEASURE_NAMES[by], best->score, best->most,
                                  best->median, best->beaten, best->made.answer.text));
        }
    }
    return json ? cli_end_items(printed, error) : PYR_OK;
}

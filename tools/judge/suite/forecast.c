/* A search that meets in the middle holds a ball of half the bound around each end. The ball around
 * the goal is counted, and the one around the position is taken to grow alike. */
#include "judge/suite/forecast.h"

#include <inttypes.h>

#include "base/number.h"
#include "common/progress.h"
#include "judge/kit/side.h"
#include "judge/wrong/cost.h"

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

pyr_status give_forecast(const judge_context *judge, size_t deep_tests, pyr_error *error) {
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

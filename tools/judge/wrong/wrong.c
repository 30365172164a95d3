#include "judge/wrong/wrong.h"

#include "base/hooks.h"
#include "judge/kit/deepening.h"
#include "judge/kit/meet.h"
#include "judge/wrong/cost.h"

/* The limits must suit the reference solution in Python too, with room to spare. */
static const uint64_t REFERENCE_NODES_PER_SECOND = 250000;
static const uint64_t MEMORY_MARGIN = 8;
static const uint64_t INTERPRETER_BYTES = 64 * PYR_MIB;

/* No program that moves 36 triangles one by one is this quick. */
static const uint64_t MOST_NODES_PER_SECOND = 100000000;

#define MISTAKEN(file, which)                                                                      \
    .name = (file), .verdict = "wrong_answer", .sources = "contest side meet", .entry = "meet",    \
    .macro = #which, .flaw.mistake = (which)

static const solution SHIPPED[] = {
    {.name = "reference",
     .verdict = "accepted",
     .sources = "contest side meet",
     .entry = "meet",
     .what = "meets in the middle"},
    {MISTAKEN("reversible", REVERSIBLE), .what = "takes the inverse of the re-paint for a move"},
    {MISTAKEN("wrong_way_round", WRONG_WAY_ROUND), .what = "applies p the wrong way round"},
    {MISTAKEN("backward_with_p", BACKWARD_WITH_P),
     .what = "searches backward with p instead of its inverse"},
    {MISTAKEN("anticlockwise", ANTICLOCKWISE), .what = "swaps clockwise and anticlockwise"},
    {MISTAKEN("one_face_backwards", ONE_FACE_BACKWARDS), .what = "turns face W the wrong way"},
    {MISTAKEN("one_goal", ONE_GOAL), .what = "knows only one solved colouring"},
    {MISTAKEN("unmirrored_goals", UNMIRRORED_GOALS),
     .what = "knows only the 12 solved colourings that are not mirrored"},
    {MISTAKEN("stops_short", STOPS_SHORT), .what = "stops one move short of the bound"},
    {MISTAKEN("no_double_repaint", FORBIDS_A_PAIR), .flaw.first = REPAINT, .flaw.second = REPAINT,
     .what = "never re-paints twice running"},
    {MISTAKEN("few_repaints", CAPS_REPAINTS), .flaw.most_repaints = 3,
     .what = "never re-paints more than three times on one side of the search"},
    {MISTAKEN("no_last_repaint", NO_LAST_REPAINT), .what = "never ends with a re-paint"},
    {MISTAKEN("prunes_across_repaint", PRUNES_ACROSS_REPAINT),
     .what = "never turns one face on both sides of a re-paint"},
    {MISTAKEN("cancels_across_repaint", CANCELS_ACROSS_REPAINT),
     .what = "takes a turn and its inverse to cancel across a re-paint"},
    {MISTAKEN("faces_commute", FACES_COMMUTE),
     .what = "takes two of the turns to commute, as opposite faces do on a cube"},
    {MISTAKEN("turns_first", TURNS_FIRST), .what = "uses the re-paint only if turns alone fail"},
    {MISTAKEN("ignores_harmless_repaint", IGNORES_HARMLESS_REPAINT),
     .what = "drops a re-paint that leaves a solved pyramid solved"},
    {MISTAKEN("first_meeting", FIRST_MEETING),
     .what = "grows each side by one state at a time, and returns the first meeting"},
    {MISTAKEN("any_meeting", ANY_MEETING),
     .what = "searches both sides in full, and returns any meeting"},
    {MISTAKEN("loses_first_four", LOSES_TRIANGLES), .flaw.lost = FIRST_FOUR,
     .what = "packs a state into 64 bits, losing the first four triangles"},
    {MISTAKEN("loses_last_four", LOSES_TRIANGLES), .flaw.lost = LAST_FOUR,
     .what = "packs a state into 64 bits, losing the last four triangles"},
    {MISTAKEN("short_hash", TRUSTS_A_HASH), .flaw.base = USUAL_BASE,
     .what = "takes states with the same 32-bit hash to be the same"},
    {MISTAKEN("no_zero_moves", NO_ZERO_MOVES), .what = "misses the case that needs no move"},
    {MISTAKEN("second_half_reversed", SECOND_HALF_REVERSED),
     .what = "prints the second half of the solution in reverse"},
    {.name = "plain_breadth",
     .verdict = "run_time_error",
     .sources = "contest side breadth",
     .entry = "breadth_first",
     .what = "searches breadth first from the position, and runs out of memory"},
    {.name = "plain_deepening",
     .verdict = "time_limit_exceeded",
     .sources = "contest deepening",
     .entry = "deepen",
     .what = "deepens iteratively, and runs out of time"}};

_Static_assert(PYR_COUNT(SHIPPED) == SOLUTIONS, "the slow solutions are known by their numbers");

const solution *solution_at(int number) {
    return &SHIPPED[number];
}

bool is_shipped_name(const char *file) {
    const size_t length = strcspn(file, ".");
    for (size_t i = 0; i < SOLUTIONS; i++)
        if (strlen(SHIPPED[i].name) == length && strncmp(SHIPPED[i].name, file, length) == 0)
            return true;
    return false;
}

static pyr_status run_search(bool *right, effort *spent, const trial *made, const contest *rules,
                             pyr_error *error) {
    const pyr_hooks hooks = {.should_stop = rules->should_stop, .context = rules->context};
    move_string answer = {0};
    bool found = false;
    *spent = (effort){0};
    if (rules->flaw.mistake == OVERESTIMATES)
        found = deepen(answer.text, rules, &made->given);
    else
        found = meet_with_effort(answer.text, spent, rules, &made->given);
    *right = found && strlen(answer.text) == depth_of(made) && solves(&answer, &made->given, rules);
    PYR_TRY(pyr_hooks_poll(&hooks, NULL, error));
    if (spent->full)
        return PYR_FAIL(error, PYR_LIMIT,
                        "a test of %zu moves is too deep for a contestant's meeting in the middle; "
                        "lower --max-depth",
                        depth_of(made));
    return PYR_OK;
}

pyr_status exposes_flaw(bool *exposed, const trial *made, const contest *rules, pyr_error *error) {
    bool right = false;
    effort spent;
    PYR_TRY(run_search(&right, &spent, made, rules, error));
    *exposed = !right;
    return PYR_OK;
}

pyr_status is_defeated(bool *defeated, int number, const trial *made, limits allowed,
                       const judge_context *judge, pyr_error *error) {
    if (number == PLAIN_DEEPENING) {
        *defeated = deepening_nodes(&made->answer, MOVE_NAMES, false) / MOST_NODES_PER_SECOND >=
                    allowed.seconds;
        return PYR_OK;
    }
    if (number == PLAIN_BREADTH) {
        const uint64_t available = allowed.megabytes * PYR_MIB / BYTES_PER_STATE;
        uint64_t states = 0;
        PYR_TRY(count_nearer(&states, made, available, judge, error));
        *defeated = states > available;
        return PYR_OK;
    }
    contest rules = judge->rules;
    rules.flaw = SHIPPED[number].flaw;
    return exposes_flaw(defeated, made, &rules, error);
}

pyr_status try_reference(limits *allowed, const trial *made, const contest *rules,
                         pyr_error *error) {
    bool right = false;
    effort spent;
    PYR_TRY(run_search(&right, &spent, made, rules, error));
    if (!right)
        return PYR_FAIL(error, PYR_INTERNAL,
                        "the reference solution disagrees with the solver on %s",
                        lines_of(&made->given).state);
    allowed->seconds = PYR_MAX(allowed->seconds, 1 + spent.nodes / REFERENCE_NODES_PER_SECOND);
    while (allowed->megabytes * PYR_MIB < INTERPRETER_BYTES + MEMORY_MARGIN * spent.bytes)
        allowed->megabytes *= 2;
    return PYR_OK;
}

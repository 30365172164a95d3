#include "judge/wrong.h"

#include <ctype.h>

#include "judge/cost.h"
#include "judge/kit/meet.h"

/* The reference solution takes about 50 ns for a node, and is allowed twenty times that. No
 * program that moves 36 triangles one by one makes 1e8 nodes a second. */
static const uint64_t REFERENCE_NODES_PER_SECOND = 1000000;
static const uint64_t MOST_NODES_PER_SECOND = 100000000;
static const uint64_t MEMORY_MARGIN = 4;

static wrong_solution meeting(const char *macro, const char *what, const char *verdict) {
    return (wrong_solution){.macro = macro,
                            .what = what,
                            .verdict = verdict,
                            .sources = "contest side meet",
                            .entry = "meet"};
}

#define DESCRIBE(mistake, fault)                                                                   \
    if (number == (mistake))                                                                       \
        return meeting(#mistake, (fault), "wrong_answer");

static wrong_solution describe(int number) {
    EACH_MISTAKE(DESCRIBE)
    if (number == PLAIN_BREADTH)
        return (wrong_solution){
            .macro = "PLAIN_BREADTH",
            .what = "searches breadth first from the position, and runs out of memory",
            .verdict = "run_time_error",
            .sources = "contest side breadth",
            .entry = "breadth_first"};
    if (number == PLAIN_DEEPENING)
        return (wrong_solution){.macro = "PLAIN_DEEPENING",
                                .what = "deepens iteratively, and runs out of time",
                                .verdict = "time_limit_exceeded",
                                .sources = "contest deepening",
                                .entry = "deepen"};
    return meeting("REFERENCE", "meets in the middle", "accepted");
}

wrong_solution wrong_solution_at(int number) {
    wrong_solution one = describe(number);
    for (size_t i = 0; one.macro[i] != '\0'; i++)
        one.name[i] = (char)tolower((unsigned char)one.macro[i]);
    return one;
}

static bool is_right(const move_string *answer, const trial *made, const contest *rules) {
    game moves;
    unsigned char colours[2][TRIANGLES];
    const size_t length = strlen(answer->text);
    start_game(&moves, rules, &made->given);
    memcpy(colours[0], made->given.colours, TRIANGLES);
    for (size_t i = 0; i < length; i++)
        pull(colours[(i + 1) % 2], colours[i % 2], moves.forward[move_named(answer->text[i])]);
    return length == depth_of(made) && is_solved(rules, colours[length % 2]);
}

static pyr_status run_meeting(bool *right, effort *spent, const trial *made, contest rules,
                              int mistake, pyr_error *error) {
    move_string answer = {0};
    rules.mistake = mistake;
    *right = meet_with_effort(answer.text, spent, &rules, &made->given) &&
             is_right(&answer, made, &rules);
    PYR_TRY(pyr_hooks_poll(&(pyr_hooks){.should_stop = rules.should_stop, .context = rules.context},
                           NULL, error));
    if (spent->full)
        return PYR_FAIL(error, PYR_LIMIT,
                        "a test of %zu moves is too deep for a contestant's meeting in the middle; "
                        "lower --max-depth",
                        depth_of(made));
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
    bool right = false;
    effort spent;
    PYR_TRY(run_meeting(&right, &spent, made, judge->rules, number, error));
    *defeated = !right;
    return PYR_OK;
}

pyr_status try_reference(limits *allowed, const trial *made, const contest *rules,
                         pyr_error *error) {
    bool right = false;
    effort spent;
    PYR_TRY(run_meeting(&right, &spent, made, *rules, NO_MISTAKE, error));
    if (!right)
        return PYR_FAIL(error, PYR_INTERNAL,
                        "the reference solution disagrees with the solver on %s",
                        lines_of(&made->given).state);
    allowed->seconds = PYR_MAX(allowed->seconds, 1 + spent.nodes / REFERENCE_NODES_PER_SECOND);
    while (allowed->megabytes * PYR_MIB < MEMORY_MARGIN * spent.bytes)
        allowed->megabytes *= 2;
    return PYR_OK;
}

#include "judge/wrong/wrong.h"

#include <stdio.h>

#include "base/resources.h"
#include "judge/kit/deepening.h"
#include "judge/kit/meet.h"

/* ---- What they cost ---- */

const char *const USUAL_ORDERS[ORDERS] = {"xuvwXUVW*", "xXuUvVwW*", "*xuvwXUVW", "*WVUXwvux"};

approach approach_at(size_t index) {
    if (index == 0)
        return (approach){.kind = BREADTH, .order = USUAL_ORDERS[0]};
    return (approach){.kind = (method)(DEEPENING + (index - 1) / ORDERS),
                      .order = USUAL_ORDERS[(index - 1) % ORDERS]};
}

static int table_depth(approach way, int max_moves) {
    const int half = max_moves / 2;
    return way.kind == LARGE_TABLE ? PYR_MIN(half + 1, max_moves) : half;
}

approach_name name_of_approach(approach way, int max_moves) {
    approach_name name = {.text = "breadth-first"};
    const int table = table_depth(way, max_moves);
    if (way.kind == DEEPENING)
        (void)snprintf(name.text, sizeof name.text, "deepening %s", way.order);
    else if (way.kind != BREADTH)
        (void)snprintf(name.text, sizeof name.text, "meet %d+%d %s", max_moves - table, table,
                       way.order);
    return name;
}

static uint64_t sum(uint64_t a, uint64_t b) {
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/* The nodes that iterative deepening generates up to this solution, or UINT64_MAX if more. */
static uint64_t deepening_nodes(const move_string *answer, const char *order, bool prunes) {
    const size_t depth = strlen(answer->text);
    uint64_t tree[LONGEST + 1][MOVES]; /* by moves left and last move: a node and all below it */
    uint64_t nodes = 0;
    for (size_t left = 0; left <= depth; left++) {
        for (int last = 0; last < MOVES; last++) {
            tree[left][last] = 1;
            for (int move = 0; left > 0 && move < MOVES; move++)
                if (!prunes || !same_face(last, move))
                    tree[left][last] = sum(tree[left][last], tree[left - 1][move]);
        }
        nodes = sum(nodes, left < depth ? tree[left][REPAINT] : 1);
    }
    for (size_t i = 0; i < depth; i++) {
        const int last = i > 0 ? move_named(answer->text[i - 1]) : REPAINT;
        for (const char *name = order; *name != answer->text[i]; name++)
            if (!prunes || !same_face(last, move_named(*name)))
                nodes = sum(nodes, tree[depth - 1 - i][move_named(*name)]);
        nodes = sum(nodes, 1);
    }
    return nodes;
}

pyr_status count_balls(balls *found, const pyr_rules *rules, size_t depth, uint64_t enough,
                       const judge_context *judge, pyr_error *error) {
    PYR_OWNED(pyr_handle) *handle = NULL;
    size_t count = 0;
    *found = (balls){0};
    PYR_TRY(open_for_thread(&handle, rules, judge, error));
    const pyr_status status =
        pyr_handle_count_layers(found->within, &count, handle, depth, enough, error);
    for (; found->depth + 1 < count; found->depth++)
        found->within[found->depth + 1] += found->within[found->depth];
    return status;
}

/* The colourings nearer to the position than the goal is. Counting stops past `enough`. */
static pyr_status count_nearer(uint64_t *count, const trial *made, uint64_t enough,
                               const judge_context *judge, pyr_error *error) {
    const lines text = lines_of(&made->given);
    const pyr_rules rules = {.repaint = text.repaint, .from = text.state};
    balls found = {0};
    if (depth_of(made) > 0)
        PYR_TRY(count_balls(&found, &rules, depth_of(made) - 1, enough, judge, error));
    *count = found.within[found.depth];
    return PYR_OK;
}

/* Grows a side up to a depth, or until it meets `table`. Returns the nodes generated. */
static uint64_t spread(side *own, const game *moves, const char *order, int depth,
                       const side *table) {
    uint64_t nodes = 0;
    if (own->full || (table != NULL && find(table, moves, own->nodes) != NULL))
        return 0;
    for (uint32_t next = 0; next < own->count && own->nodes[next].depth < depth; next++) {
        if (ASKED_TO_STOP(moves->rules))
            break;
        const int last = next > 0 ? own->nodes[next].move : REPAINT;
        unsigned char colours[TRIANGLES];
        unpack(colours, &own->nodes[next]);
        for (const char *name = order; *name != '\0'; name++) {
            if (same_face(last, move_named(*name)))
                continue;
            const node *child = grow(own, moves, table != NULL ? moves->forward : moves->backward,
                                     next, colours, move_named(*name));
            nodes++;
            if (child != NULL && table != NULL && find(table, moves, child) != NULL)
                return nodes;
        }
    }
    return nodes;
}

static pyr_status measure_meeting(cost *costs, const trial *made, unsigned wanted, method kind,
                                  const contest *rules, pyr_error *error) {
    game moves;
    side table = {0};
    uint64_t listed = 0;
    bool full = false;
    start_game(&moves, rules, &made->given);
    for (size_t index = 0; index < APPROACHES && !full; index++) {
        const approach way = approach_at(index);
        if (way.kind != kind || (wanted >> index & 1) == 0)
            continue;
        if (table.count == 0) {
            start_side(&table, &moves, rules->face_of);
            listed = spread(&table, &moves, way.order, table_depth(way, rules->max_moves), NULL);
        }
        side own;
        start_side(&own, &moves, made->given.colours);
        costs[index].of[NODES] = listed + spread(&own, &moves, way.order, LONGEST, &table);
        costs[index].of[STATES] = (uint64_t)table.count + own.count;
        full = own.full || table.full;
        free_side(&own);
    }
    free_side(&table);
    return full ? PYR_FAIL(error, PYR_NO_MEMORY, "out of memory while measuring an instance")
                : PYR_OK;
}

/* Deepening finds whichever solution costs it least. */
static bool weigh_solution(void *context, const char *moves) {
    cost *costs = context;
    move_string answer = {0};
    memcpy(answer.text, moves, strlen(moves));
    for (size_t index = 0; index < APPROACHES; index++) {
        const approach way = approach_at(index);
        const uint64_t nodes =
            way.kind == DEEPENING ? deepening_nodes(&answer, way.order, true) : 0;
        if (costs[index].of[NODES] == 0 || nodes < costs[index].of[NODES])
            costs[index].of[NODES] = nodes;
    }
    return true;
}

pyr_status measure_trial(cost *costs, trial *made, unsigned wanted, const judge_context *judge,
                         pyr_error *error) {
    memset(costs, 0, APPROACHES * sizeof *costs);

    PYR_TRY(prove(made, judge, (proof){.every = weigh_solution, .context = costs, .shared = true},
                  error));
    if (wanted & 1) {
        PYR_TRY(count_nearer(&costs->of[STATES], made, UINT64_MAX, judge, error));
        costs->of[NODES] = MOVES * costs->of[STATES];
    }
    PYR_TRY(measure_meeting(costs, made, wanted, SMALL_TABLE, &judge->rules, error));
    PYR_TRY(measure_meeting(costs, made, wanted, LARGE_TABLE, &judge->rules, error));
    /* A meeting that was stopped has measured nothing. */
    return pyr_hooks_poll(&judge->hooks, NULL, error);
}

/* ---- The solutions ---- */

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

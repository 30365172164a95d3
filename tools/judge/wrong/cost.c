#include "judge/wrong/cost.h"

#include <stdio.h>

#include "base/hooks.h"
#include "judge/kit/side.h"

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

uint64_t deepening_nodes(const move_string *solution, const char *order, bool prunes) {
    const size_t depth = strlen(solution->text);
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
        const int last = i > 0 ? move_named(solution->text[i - 1]) : REPAINT;
        for (const char *name = order; *name != solution->text[i]; name++)
            if (!prunes || !same_face(last, move_named(*name)))
                nodes = sum(nodes, tree[depth - 1 - i][move_named(*name)]);
        nodes = sum(nodes, 1);
    }
    return nodes;
}

pyr_status count_balls(balls *found, const pyr_rules *rules, size_t depth, uint64_t enough,
                       const judge_context *judge, pyr_error *error) {
    pyr_handle *handle = NULL;
    size_t count = 0;
    *found = (balls){0};
    PYR_TRY(open_for_thread(&handle, rules, judge, error));
    const pyr_status status =
        pyr_handle_count_layers(found->within, &count, handle, depth, enough, error);
    for (; found->depth + 1 < count; found->depth++)
        found->within[found->depth + 1] += found->within[found->depth];
    pyr_close(handle);
    return status;
}

pyr_status count_nearer(uint64_t *count, const trial *made, uint64_t enough,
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
    move_string solution = {0};
    memcpy(solution.text, moves, strlen(moves));
    for (size_t index = 0; index < APPROACHES; index++) {
        const approach way = approach_at(index);
        const uint64_t nodes =
            way.kind == DEEPENING ? deepening_nodes(&solution, way.order, true) : 0;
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

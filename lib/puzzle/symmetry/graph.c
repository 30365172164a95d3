#include "puzzle/symmetry/graph.h"

#include "base/number.h"

typedef struct arc {
    uint16_t move; /* these three are vertices */
    uint16_t sticker;
    uint16_t source;
    uint16_t cycle; /* the length of the one that they lie on */
} arc;

/* Each has a part to play in a hash, so that no two can be mistaken for each other. */
enum {
    MOVE = 1,
    STICKER = 3,
    SOURCE = 5,
    COLOUR = 7,
    SINGLED_OUT = 9
};

/* Of a hash table with room for every label. */
static size_t table_slots(const pyr_graph *graph) {
    return (size_t)2 << pyr_bits_for(graph->vertices);
}

static size_t count_cells(pyr_graph *graph, const uint64_t *labels) {
    const size_t mask = table_slots(graph) - 1;
    uint64_t *table = graph->scratch;
    size_t cells = 0;
    memset(table, 0, (mask + 1) * sizeof *table);
    for (size_t vertex = 0; vertex < graph->vertices; vertex++) {
        const uint64_t label = labels[vertex] | 1;
        size_t slot = label >> 32 & mask;
        while (table[slot] != 0 && table[slot] != label)
            slot = (slot + 1) & mask;
        cells += table[slot] == 0;
        table[slot] = label;
    }
    return cells;
}

/* Mixes into each label those of the vertex's neighbours. */
static void spread(pyr_graph *graph, uint64_t *labels) {
    const pyr_colour *target = graph->problem->action.colouring;
    uint64_t *heard = graph->scratch;
    memset(heard, 0, graph->vertices * sizeof *heard);
    for (size_t i = 0; i < graph->arcs.count; i++) {
        const arc each = ((const arc *)graph->arcs.items)[i];
        const uint64_t hash =
            pyr_scramble(MOVE * labels[each.move] + STICKER * labels[each.sticker] +
                         SOURCE * labels[each.source] + each.cycle);
        heard[each.move] += MOVE * hash;
        heard[each.sticker] += STICKER * hash;
        heard[each.source] += SOURCE * hash;
    }
    for (size_t sticker = graph->first_sticker; sticker < graph->first_colour; sticker++) {
        const size_t colour = graph->first_colour + target[sticker - graph->first_sticker];
        const uint64_t hash = pyr_scramble(STICKER * labels[sticker] + COLOUR * labels[colour]);
        heard[sticker] += STICKER * hash;
        heard[colour] += COLOUR * hash;
    }
    for (size_t vertex = 0; vertex < graph->vertices; vertex++)
        labels[vertex] = pyr_scramble(labels[vertex] + heard[vertex]);
}

/* Spreads the labels until that splits no more cells. */
static pyr_status refine(pyr_graph *graph, uint64_t *labels, pyr_effort *effort, pyr_error *error) {
    size_t cells = count_cells(graph, labels);
    for (size_t before = 0; cells > before; cells = count_cells(graph, labels)) {
        PYR_TRY(pyr_spend(effort, graph->arcs.count + 2 * graph->vertices, error));
        before = cells;
        spread(graph, labels);
    }
    return PYR_OK;
}

static pyr_status add_move(pyr_graph *graph, const pyr_point *perm, size_t move, pyr_error *error) {
    bool is_done[PYR_MAX_POINTS];
    PYR_ZERO(is_done, graph->problem->stickers);
    for (size_t start = 0; start < graph->problem->stickers; start++) {
        if (is_done[start] || perm[start] == start)
            continue;
        uint16_t cycle = 1;
        for (size_t at = perm[start]; at != start; at = perm[at])
            cycle++;
        for (size_t at = start; !is_done[at]; at = perm[at]) {
            const arc each = {.move = (uint16_t)move,
                              .sticker = (uint16_t)(graph->first_sticker + at),
                              .source = (uint16_t)(graph->first_sticker + perm[at]),
                              .cycle = cycle};
            PYR_TRY(pyr_list_append(&graph->arcs, &each, 1, error));
            is_done[at] = true;
            graph->is_moved[at] = true;
        }
    }
    return PYR_OK;
}

pyr_status pyr_graph_init(pyr_graph *graph, const pyr_problem *problem, pyr_effort *effort,
                          pyr_error *error) {
    const pyr_point **distinct = NULL;
    size_t moves = 0;
    *graph = (pyr_graph){.problem = problem, .arcs = pyr_list_of(sizeof(arc))};
    PYR_TAKE(distinct, &graph->pool, problem->move_count, error);
    for (size_t move = 0; move < problem->move_count; move++)
        if (pyr_problem_find_move(problem, problem->moves[move].toward) == move)
            distinct[moves++] = problem->moves[move].toward;
    graph->moves = distinct;
    graph->first_sticker = moves;
    graph->first_colour = moves + problem->stickers;
    graph->vertices = graph->first_colour + problem->action.colours;
    PYR_TAKE(graph->is_moved, &graph->pool, problem->stickers, error);
    PYR_TAKE(graph->labels, &graph->pool, graph->vertices, error);
    PYR_TAKE(graph->scratch, &graph->pool, table_slots(graph), error);
    for (size_t move = 0; move < moves; move++)
        PYR_TRY(add_move(graph, distinct[move], move, error));
    for (size_t vertex = 0; vertex < graph->vertices; vertex++) {
        if (vertex < graph->first_sticker)
            graph->labels[vertex] = pyr_scramble(MOVE);
        else
            graph->labels[vertex] = pyr_scramble(vertex < graph->first_colour ? STICKER : COLOUR);
    }
    return refine(graph, graph->labels, effort, error);
}

void pyr_graph_clear(pyr_graph *graph) {
    pyr_list_clear(&graph->arcs);
    pyr_pool_clear(&graph->pool);
}

/* A hash of the lengths of the cycles of a product, which a relabelling keeps. */
static uint64_t shape_of_product(const pyr_point *one, const pyr_point *other, size_t stickers) {
    bool is_done[PYR_MAX_POINTS];
    uint64_t shape = 0;
    PYR_ZERO(is_done, stickers);
    for (size_t start = 0; start < stickers; start++) {
        uint64_t length = 0;
        for (size_t at = start; !is_done[at]; at = one[other[at]], length++)
            is_done[at] = true;
        if (length > 1)
            shape += pyr_scramble(length);
    }
    return shape;
}

/* Where all the moves shift the same stickers, the arcs say nothing of how one move stands to
 * another, and every order of them would be tried. Their products tell them apart. */
static pyr_status relate_moves(uint64_t *labels, const pyr_graph *graph, size_t move,
                               pyr_effort *effort, pyr_error *error) {
    const size_t stickers = graph->problem->stickers;
    PYR_TRY(pyr_spend(effort, graph->first_sticker * stickers, error));
    for (size_t other = 0; other < graph->first_sticker; other++)
        labels[other] = pyr_scramble(
            labels[other] + shape_of_product(graph->moves[move], graph->moves[other], stickers));
    return PYR_OK;
}

pyr_status pyr_graph_single_out(uint64_t *labels, pyr_graph *graph, const uint64_t *given,
                                size_t vertex, pyr_effort *effort, pyr_error *error) {
    memcpy(labels, given, graph->vertices * sizeof *labels);
    labels[vertex] = pyr_scramble(labels[vertex] + SINGLED_OUT);
    if (vertex >= graph->first_sticker)
        return refine(graph, labels, effort, error);
    const size_t cells = count_cells(graph, labels);
    PYR_TRY(refine(graph, labels, effort, error));
    if (count_cells(graph, labels) > cells)
        return PYR_OK;
    PYR_TRY(relate_moves(labels, graph, vertex, effort, error));
    return refine(graph, labels, effort, error);
}

uint64_t pyr_graph_digest(const pyr_graph *graph, const uint64_t *labels) {
    uint64_t digest = 0;
    for (size_t vertex = 0; vertex < graph->vertices; vertex++)
        digest += labels[vertex];
    return digest;
}

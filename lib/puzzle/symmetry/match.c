#include "puzzle/symmetry/match.h"

#include <stdlib.h>

#include "base/number.h"

/* ---- The graph ----
 *
 * A problem as a graph whose automorphisms are its relabellings.
 *
 * The vertices are the moves, then the stickers, then the colours. An arc joins a move to a sticker
 * that it moves and to the sticker that it pulls there. Each sticker is joined to its colour in the
 * target. A move that is listed twice has one vertex.
 *
 * Vertices are told apart by labels, which are hashes of what surrounds them. A relabelling can
 * only take a vertex to one with the same label; the vertices that share a label are a cell. If two
 * hashes collide, a search has more to try, and misses nothing. */

typedef struct pyr_graph {
    const pyr_problem *problem;
    size_t first_sticker; /* the vertex; those before it are moves */
    size_t first_colour;
    size_t vertices;
    const pyr_point **moves; /* by vertex */
    bool *is_moved;          /* by sticker */
    pyr_list arcs;
    uint64_t *labels; /* refined, with no vertex singled out */
    uint64_t *scratch;
    pyr_pool pool;
} pyr_graph;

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

/* Clear the graph even if this fails. A zeroed graph may be cleared too. */
static pyr_status graph_init(pyr_graph *graph, const pyr_problem *problem, pyr_effort *effort,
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

static void graph_clear(pyr_graph *graph) {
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

/* Copies labels, gives one vertex a label of its own, and lets that news spread. */
static pyr_status graph_single_out(uint64_t *labels, pyr_graph *graph, const uint64_t *given,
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

/* A hash of the labels in any order. Where two differ, no relabelling respects the labels. */
static uint64_t graph_digest(const pyr_graph *graph, const uint64_t *labels) {
    uint64_t digest = 0;
    for (size_t vertex = 0; vertex < graph->vertices; vertex++)
        digest += labels[vertex];
    return digest;
}

/* ---- The search ---- */

enum {
    LONGEST_BASE = 256,
    MOST_LABELS = 1 << 21, /* at all the levels of the base */
    SORTING_EFFORT = 32    /* for each vertex */
};

static const uint64_t BUDGET = 300000000; /* about a second */

/* Where the search stands once the first so many vertices of the base are singled out. */
typedef struct level {
    uint64_t *labels;       /* in the graph of the base */
    uint64_t *image_labels; /* in the other graph, with the images of those vertices singled out */
    uint64_t digest;
    size_t vertex; /* the next of the base */
} level;

typedef struct ranked {
    uint64_t label;
    uint16_t colour_rank; /* of a sticker */
    uint16_t vertex;
} ranked;

typedef struct matcher {
    pyr_graph graph; /* of the problem that is relabelled */
    pyr_graph other;
    pyr_effort effort;
    level levels[LONGEST_BASE + 1];
    size_t base_length;
    ranked *ranks; /* by vertex, of each graph in turn */
    pyr_relabelling found;
    pyr_pool pool;
} matcher;

static int compare_ranked(const void *first, const void *second) {
    const ranked *a = first;
    const ranked *b = second;
    if (a->label != b->label)
        return a->label < b->label ? -1 : 1;
    if (a->colour_rank != b->colour_rank)
        return a->colour_rank - b->colour_rank;
    return a->vertex - b->vertex;
}

/* Sorts the moves by their labels, and likewise the stickers and the colours. The stickers of a
 * cell follow the order of their colours. */
static void rank_vertices(ranked *ranks, const pyr_graph *graph, const uint64_t *labels) {
    const pyr_problem *problem = graph->problem;
    ranked *stickers = ranks + graph->first_sticker;
    ranked *colours = ranks + graph->first_colour;
    uint16_t rank_of[PYR_MAX_POINTS];
    for (size_t vertex = 0; vertex < graph->vertices; vertex++)
        ranks[vertex] = (ranked){.label = labels[vertex], .vertex = (uint16_t)vertex};
    qsort(colours, problem->action.colours, sizeof *ranks, compare_ranked);
    for (size_t rank = 0; rank < problem->action.colours; rank++)
        rank_of[colours[rank].vertex - graph->first_colour] = (uint16_t)rank;
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        stickers[sticker].colour_rank = rank_of[problem->action.colouring[sticker]];
    qsort(stickers, problem->stickers, sizeof *ranks, compare_ranked);
    qsort(ranks, graph->first_sticker, sizeof *ranks, compare_ranked);
}

/* ---- The base ---- */

/* Gives the least vertex of the largest cell among some ranks; false if each has one vertex.
 * Stickers that never move are passed over, since their order will do for pairing them. */
static bool find_largest_cell(size_t *vertex, const matcher *self, size_t first, size_t end) {
    const pyr_graph *graph = &self->graph;
    size_t largest = 1;
    for (size_t next = first; first < end; first = next) {
        size_t least = self->ranks[first].vertex;
        for (; next < end && self->ranks[next].label == self->ranks[first].label; next++)
            least = PYR_MIN(least, self->ranks[next].vertex);
        if (next - first > largest &&
            (least < graph->first_sticker || graph->is_moved[least - graph->first_sticker])) {
            largest = next - first;
            *vertex = least;
        }
    }
    return largest > 1;
}

/* All the moves of the base come before any sticker. */
static pyr_status choose_base(matcher *self, pyr_error *error) {
    pyr_graph *graph = &self->graph;
    self->levels[0] = (level){.labels = graph->labels, .image_labels = self->other.labels};
    for (level *at = self->levels;; at++) {
        at->digest = graph_digest(graph, at->labels);
        PYR_TRY(pyr_spend(&self->effort, SORTING_EFFORT * graph->vertices, error));
        rank_vertices(self->ranks, graph, at->labels);
        if (!find_largest_cell(&at->vertex, self, 0, graph->first_sticker) &&
            !find_largest_cell(&at->vertex, self, graph->first_sticker, graph->first_colour))
            return PYR_OK;
        if (self->base_length == LONGEST_BASE ||
            2 * graph->vertices * self->base_length > MOST_LABELS)
            return PYR_FAIL(error, PYR_GAVE_UP, "there are too many symmetries to search");
        self->base_length++;
        PYR_TAKE(at[1].labels, &self->pool, 2 * graph->vertices, error);
        at[1].image_labels = at[1].labels + graph->vertices;
        PYR_TRY(
            graph_single_out(at[1].labels, graph, at->labels, at->vertex, &self->effort, error));
    }
}

/* ---- Images of the base ---- */

/* The whole base has its images, so the labels pair the stickers. */
static pyr_status try_pairing(bool *found, matcher *self, pyr_error *error) {
    const pyr_graph *graph = &self->graph;
    const pyr_problem *problem = graph->problem;
    ranked *images = self->ranks + graph->vertices;
    PYR_TRY(pyr_spend(&self->effort,
                      SORTING_EFFORT * graph->vertices + problem->move_count * problem->stickers,
                      error));
    rank_vertices(images, &self->other, self->levels[self->base_length].image_labels);
    for (size_t rank = graph->first_sticker; rank < graph->first_colour; rank++)
        self->found.stickers[images[rank].vertex - graph->first_sticker] =
            (pyr_point)(self->ranks[rank].vertex - graph->first_sticker);
    *found = pyr_relabelling_complete(&self->found);
    return PYR_OK;
}

static pyr_status extend(bool *found, matcher *self, size_t depth, pyr_error *error);

/* Looks for a relabelling that takes the base's vertex at this depth to `image`. */
static pyr_status try_image(bool *found, matcher *self, size_t depth, size_t image,
                            pyr_error *error) {
    const level *at = &self->levels[depth];
    *found = false;
    if (at->image_labels[image] != at->labels[at->vertex])
        return PYR_OK;
    PYR_TRY(graph_single_out(at[1].image_labels, &self->other, at->image_labels, image,
                             &self->effort, error));
    return extend(found, self, depth + 1, error);
}

/* Looks for one that agrees with the images chosen so far. */
static pyr_status extend(bool *found, matcher *self, size_t depth, pyr_error *error) {
    const level *at = &self->levels[depth];
    *found = false;
    if (graph_digest(&self->other, at->image_labels) != at->digest)
        return PYR_OK;
    if (depth == self->base_length)
        return try_pairing(found, self, error);
    for (size_t image = 0; image < self->graph.first_colour && !*found; image++)
        PYR_TRY(try_image(found, self, depth, image, error));
    return PYR_OK;
}

/* ---- A problem and itself ---- */

/* Joins each move and sticker of the graph with its image under the relabelling just found. */
static void join_orbits(pyr_point *forest, const matcher *self) {
    const ranked *images = self->ranks + self->graph.vertices;
    for (size_t rank = 0; rank < self->graph.first_colour; rank++)
        (void)pyr_orbits_link(forest, self->ranks[rank].vertex, images[rank].vertex);
}

/* Goes back through the base. At each depth, the generators so far fix the earlier vertices. So
 * one image is tried from each of their orbits, besides that of the vertex itself. */
static pyr_status find_generators(matcher *self, pyr_generators_wanted wanted,
                                  pyr_relabelling_visitor *visit, void *context, pyr_error *error) {
    const pyr_graph *graph = &self->graph;
    pyr_point forest[PYR_MAX_MOVES + PYR_MAX_POINTS];
    pyr_perm_identity(forest, graph->first_colour);
    for (size_t depth = self->base_length; depth-- > 0;) {
        const level *at = &self->levels[depth];
        if ((at->vertex < graph->first_sticker) != (wanted == PYR_MOVING_MOVES))
            continue;
        memcpy(at->image_labels, at->labels, graph->vertices * sizeof *at->labels);
        for (size_t image = at->vertex + 1; image < graph->first_colour; image++) {
            bool found = false;
            if (pyr_orbit_root(forest, (pyr_point)image) == image)
                PYR_TRY(try_image(&found, self, depth, image, error));
            if (!found)
                continue;
            join_orbits(forest, self);
            PYR_TRY(visit(context, &self->found, error));
        }
    }
    return PYR_OK;
}

static pyr_status make_graphs(matcher *self, const pyr_problem *from, const pyr_problem *to,
                              pyr_error *error) {
    PYR_TRY(graph_init(&self->graph, from, &self->effort, error));
    PYR_TRY(graph_init(&self->other, to, &self->effort, error));
    PYR_TAKE(self->ranks, &self->pool, 2 * self->graph.vertices, error);
    return PYR_OK;
}

static void matcher_clear(matcher *self) {
    graph_clear(&self->graph);
    graph_clear(&self->other);
    pyr_pool_clear(&self->pool);
}

pyr_status pyr_match_with_itself(const pyr_problem *problem, pyr_generators_wanted wanted,
                                 pyr_relabelling_visitor *visit, void *context,
                                 const pyr_hooks *hooks, pyr_error *error) {
    if (problem->action.rotated.count > 0)
        return PYR_FAIL(error, PYR_GAVE_UP, "symmetries are not sought for rotated goals");
    PYR_SCOPED(matcher) self = {.effort = pyr_effort_of(BUDGET, hooks)};
    PYR_TRY(pyr_relabelling_init(&self.found, &self.pool, problem, problem, error));
    PYR_TRY(make_graphs(&self, problem, problem, error));
    PYR_TRY(choose_base(&self, error));
    return find_generators(&self, wanted, visit, context, error);
}

/* ---- Two problems ---- */

/* A relabelling takes different moves to different moves, so with as many on each side it misses
 * none. */
static pyr_status match_graphs(bool *found, matcher *self, pyr_error *error) {
    PYR_TRY(make_graphs(self, self->found.from, self->found.to, error));
    if (self->graph.first_sticker != self->other.first_sticker)
        return PYR_OK;
    PYR_TRY(choose_base(self, error));
    return extend(found, self, 0, error);
}

pyr_status pyr_match_problems(bool *found, pyr_relabelling *relabelling, pyr_pool *pool,
                              const pyr_problem *from, const pyr_problem *to,
                              const pyr_hooks *hooks, pyr_error *error) {
    *found = false;
    if (from->stickers != to->stickers || from->action.colours != to->action.colours ||
        from->action.renaming != to->action.renaming || from->forward != to->forward ||
        from->action.rotated.count > 0 || to->action.rotated.count > 0)
        return PYR_OK;
    PYR_TRY(pyr_relabelling_init(relabelling, pool, from, to, error));
    PYR_SCOPED(matcher) self = {.effort = pyr_effort_of(BUDGET, hooks), .found = *relabelling};
    const pyr_status status = match_graphs(found, &self, error);
    return status == PYR_GAVE_UP ? PYR_OK : status;
}

pyr_status pyr_problem_fingerprint(uint64_t *fingerprint, const pyr_problem *problem,
                                   const pyr_hooks *hooks, pyr_error *error) {
    pyr_effort effort = pyr_effort_of(BUDGET, hooks);
    pyr_graph graph;
    const pyr_status status = graph_init(&graph, problem, &effort, error);
    *fingerprint = status == PYR_OK ? graph_digest(&graph, graph.labels) : 0;
    graph_clear(&graph);
    return status == PYR_GAVE_UP ? PYR_OK : status;
}

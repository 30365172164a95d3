/* The dense engine on layouts of every form, against the naive search. It would choose only a few
 * of them by itself. */
#include "../support/check.h"
#include "../support/grown.h"
#include "../support/naive.h"

#include "search/dense/dense.h"
#include "search/matrix/candidates.h"
#include "search/matrix/orbits.h"
#include "search/table/audit.h"

static const double MOST_WORDS = 2e4;
static const double MOST_LOOKUPS = 1e5;

typedef struct survey {
    grown work;
    naive search;
    pyr_measurer measurer;
    pyr_list layouts; /* that are small enough */
} survey;

/* How often each thing has been tried. */
static struct {
    size_t forms[PYR_CUT + 1];
    size_t several_digits;
    size_t several_bands;
    size_t renamed;
    size_t copies;
    size_t ordered;
} tried;

static pyr_status note_layout(pyr_layout_visitor *visitor, const pyr_layout *layout,
                              pyr_error *unused) {
    survey *self = visitor->context;
    pyr_matrix_size size;
    (void)unused;
    OK(pyr_measure_layout(&size, &self->measurer, layout, &error));
    if (size.rows > 0 && size.words <= MOST_WORDS && size.lookups <= MOST_LOOKUPS)
        OK(pyr_list_append(&self->layouts, layout, 1, &error));
    return PYR_OK;
}

static void check_newest_layer(const survey *self) {
    pyr_engine *engine = self->work.engine;
    PYR_SCOPED(pyr_list) colourings = pyr_colouring_list(self->work.problem);
    PYR_SCOPED(pyr_map) listed = pyr_map_of(1);
    uint64_t bookmark = 0;
    do {
        OK(engine->type->list(engine, &colourings, &bookmark, &error));
        for (size_t i = 0; i < colourings.count; i++) {
            const naive_state *state = naive_find(&self->search, pyr_list_at(&colourings, i));
            const uint64_t key = (uintptr_t)state;
            assert_non_null(state);
            assert_int_equal(state->depth, engine->table.depth);
            assert_int_equal(pyr_map_get(&listed, &key), 0);
            OK(pyr_map_put(&listed, &key, 1, &error));
        }
    } while (colourings.count > 0);
    assert_int_equal(listed.count, self->search.layers[engine->table.depth]);
}

/* The table is read as it would be from the store, by its descriptor and its parts alone. */
static void check_stored_depths(const survey *self) {
    const pyr_codec *codec = &self->work.analysis.codec;
    pyr_table table = self->work.engine->table;
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_SCOPED(pyr_text) json = {0};
    PYR_SCOPED(pyr_reader) reader = {0};
    size_t index = 0;
    table.matrix = NULL;
    pyr_descriptor_write(&json, &table.descriptor, table.depth, codec);
    OK(pyr_descriptor_read(&table.descriptor, &pool,
                           &(pyr_stored_descriptor){.json = pyr_text_string(&json)}, codec,
                           &error));
    OK(pyr_reader_init(&reader, codec, &table, &error));
    for (const naive_state *state = self->search.first; state != NULL; state = state->next) {
        size_t depth = 0;
        if (index++ % (1 + self->search.count / 50) != 0)
            continue;
        OK(pyr_reader_depth(&depth, &reader, state->colouring, 0, &error));
        assert_int_equal(depth, state->depth);
    }
}

static void check_layout(survey *self, const pyr_layout *layout, bool audited) {
    grown *work = &self->work;
    pyr_analysis *analysis = &work->analysis;
    pyr_local_group group;
    OK(pyr_local_group_find(&group, work->problem, layout, &error));
    analysis->has_layout = true;
    analysis->layout = *layout;
    analysis->layout.ordered = layout->form == PYR_PRODUCT && group.order > 1;
    OK(pyr_measure_layout(&analysis->size, &self->measurer, &analysis->layout, &error));
    assert_true(grow_to(work, &pyr_dense_engine, PYR_MIN(3, self->search.depth)));
    check_newest_layer(self);
    while (!work->engine->table.complete)
        OK(pyr_engine_grow(work->engine, true, &error));
    const pyr_table *table = &work->engine->table;
    assert_int_equal(table->depth, self->search.depth);
    assert_memory_equal(table->layers, self->search.layers, (table->depth + 1) * sizeof(uint64_t));
    assert_int_equal(table->matrix->words, (uint64_t)analysis->size.words);
    check_stored_depths(self);
    if (audited)
        OK(pyr_audit_all(table, &analysis->codec, &analysis->orbit, &work->resources, &error));
    tried.forms[layout->form]++;
    tried.several_digits += layout->row_digits > 1;
    tried.several_bands += table->matrix->bands.count > 1;
    tried.renamed += table->matrix->renamings_used > 1;
    tried.copies += pyr_has_copies(table->matrix, 0);
    tried.ordered += analysis->layout.ordered;
}

/* Tries about so many layouts, evenly spread, and closes the problem. */
static void check_problem(pyr_problem *problem, size_t layouts) {
    survey self = {.search = naive_search(problem, SIZE_MAX),
                   .layouts = pyr_list_of(sizeof(pyr_layout))};
    grown_init(&self.work, problem);
    self.measurer = pyr_measurer_of(problem, &self.work.analysis.orbit);
    OK(pyr_visit_layouts(
        &(pyr_layout_visitor){.visit = note_layout, .context = &self, .wants_more = true}, problem,
        &self.work.analysis.orbit, &error));
    assert_true(self.layouts.count > 0);
    const size_t step = 1 + self.layouts.count / rounds(layouts);
    for (size_t i = 0; i < self.layouts.count; i += step) {
        OK(pyr_kernel_choose(&self.work.resources.kernel, i / step % 3 == 2 ? "portable" : NULL,
                             &error));
        check_layout(&self, pyr_list_at(&self.layouts, i), i / step % 4 == 0);
    }
    pyr_list_clear(&self.layouts);
    pyr_measurer_clear(&self.measurer);
    naive_free(&self.search);
    grown_clear(&self.work);
}

TEST(coarse_puzzles) {
    static const pyr_rules puzzles[] = {
        {.puzzle = "pancake:7"},
        {.puzzle = "topspin:8:4", .solved = "1 1 2 2 3 3 4 4", .goal = "any"},
        {.puzzle = "quadrants:4x3:2", .solved = "aaaabbbbcccc", .goal = "any"},
        {.puzzle = "quadrants:4x3:2", .solved = "aaaaaabbbbcc", .metric = "forward"},
        {.puzzle = "quadrants", .solved = "1 1 2 2 2 3 3 4 4", .goal = "rotations"},
        {.puzzle = "2x2x2", .goal = "rotations", .solved = "1 1 1 1 2 2 2 2 / 0 0 0 0 ? ? ? ?"},
        {.puzzle = "2x2x2", .moves = "U,R"},
        {.puzzle = "2x2x2", .goal = "rotations", .solved = "1 2 3 4 5 6 7 8 / ? ? ? ? ? ? ? ?"},
        {.puzzle = "3x3x3",
         .omit = "corner",
         .solved = "1 2 3 4 4 4 4 4 4 4 4 4 / 0 0 0 ? ? ? ? ? ? ? ? ?"},
        {.repaint = "scatter", .goal = "fixed", .solved = "aabbbbbbbbbbbbbbbbbbabbbbbbbbbbbbbbb"},
        {.repaint = "(1,4)", .omit = "edge", .solved = "abbbbccccccccccccccccccccccccccccccc"},
        {.puzzle = "topspin:9:4", .solved = "1 2 2 3 3 3 3 3 3", .goal = "any"},
        {.repaint = "(1,10)", .solved = "aaaaaaaaabbbbbbbbbbbbbbbbbbbbbbbbbbb", .moves = "x,u,v,w"},
        {.omit = "tip,centre"}};
    for (size_t i = 0; i < PYR_COUNT(puzzles); i++)
        check_problem(open_problem(puzzles[i]), 12);
    for (pyr_form form = PYR_PRODUCT; form <= PYR_CUT; form++)
        assert_true(tried.forms[form] >= 10);
    assert_true(tried.several_digits >= 10 && tried.several_bands >= 10);
    assert_true(tried.renamed >= 10 && tried.copies >= 10 && tried.ordered >= 1);
}

TEST(seeded_puzzles_with_one_way_moves) {
    static const made_up shapes[] = {
        {1, 9, 3, 1, 1}, {2, 5, 3, 0, 2}, {3, 4, 2, 2, 1}, {1, 12, 2, 1, 2}, {1, 7, 6, 1, 1}};
    for (uint64_t seed = 0; seed < rounds(20); seed++)
        check_problem(seeded_puzzle(seed, shapes[seed % PYR_COUNT(shapes)],
                                    (pyr_rules){.goal = seed % 2 ? "any" : "fixed"}),
                      6);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(coarse_puzzles),
                                       cmocka_unit_test(seeded_puzzles_with_one_way_moves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

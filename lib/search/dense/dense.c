/* The dense engine: breadth-first search on an array of bits (Kunkle and Cooperman, 2007), which
 * stores depths mod 3 (Cooperman and Finkelstein, 1992).
 *
 * One bit for each cell of the matrix says whether it has been seen. A cell is seen at the next
 * depth if some move takes it to a seen cell. docs/dense.md goes through the method, and this
 * file puts its parts together:
 *
 *     row.h, pile.h        packed rows, and the pages that they lie on
 *     partitions.h         which rows belong together
 *     pass.c               a step
 *     cells.c, slices.c    its two ways through a block, which end in advance.c
 *     codes.c, resume.c    the table, and stored work
 *     burnside.c           counts up to symmetry
 *     choice.h, work.h     the layout of the matrix (search/matrix/), by a model of the time
 *     cost.h               the memory and forecasts */
#include "search/dense/dense.h"

#include "search/dense/choice.h"
#include "search/dense/cost.h"
#include "search/dense/search.h"
#include "search/dense/work.h"
#include "search/matrix/build.h"
#include "search/matrix/orbits.h"

/* ---- The newest layer ----
 *
 * Questions about the newest layer of a dense search, as far as this rank holds it. These are the
 * engine's `holds` and `list`. Rows that lie in the scratch file stay there. */

/* The row must have a cell seen. */
static pyr_status find_evicted(const pyr_packed_row **found, const pyr_search *search,
                               const pyr_partition *partition, uint64_t number, pyr_error *error) {
    for (size_t i = 0; i < partition->rows.count; i++) {
        const pyr_page *page = pyr_list_at(&partition->rows, i);
        pyr_row_cursor rows;
        if (number < page->least_row || number > page->greatest_row)
            continue;
        PYR_TRY(pyr_page_view(&rows, search->messages, &search->pager, page, error));
        while ((*found = pyr_next_row(&rows)) != NULL)
            if ((*found)->number == number)
                return PYR_OK;
    }
    return PYR_FAIL(error, PYR_INTERNAL, "a row is missing from its partition");
}

static pyr_status dense_holds(pyr_engine *engine, bool *held, const pyr_colour *colouring,
                              pyr_error *error) {
    pyr_search *search = (pyr_search *)engine;
    pyr_cell cell;
    *held = false;
    PYR_TRY(pyr_locate(&cell, &search->matrix.locator, colouring, error));
    if (cell.row == PYR_NO_ROW)
        return PYR_OK;
    const pyr_partition *partition = pyr_partition_of(&search->partitions, cell.row);
    const size_t place = pyr_place_in(partition, cell.row);
    if (!pyr_is_own(&search->partitions, partition) || search->now.offers[place] == 0)
        return PYR_OK;
    const pyr_packed_row *row = search->now.rows[place];
    if (!partition->resident)
        PYR_TRY(find_evicted(&row, search, partition, cell.row, error));
    *held = pyr_set_holds(&search->shapes[cell.band], pyr_row_offer(row), cell.column);
    return PYR_OK;
}

/* These two give the partition's next row, or NULL. Rows in memory are taken in the order of their
 * numbers, which does not depend on the threads that wrote them. */
static const pyr_packed_row *next_resident_row(pyr_search *search, const pyr_partition *partition) {
    pyr_listing_place *place = &search->listing;
    while (partition->first_row + place->passed < partition->end_row) {
        const size_t index = partition->first_place + place->passed++;
        if (search->now.offers[index] > 0)
            return search->now.rows[index];
    }
    return NULL;
}

static pyr_status next_evicted_row(const pyr_packed_row **row, pyr_search *search,
                                   const pyr_partition *partition, pyr_error *error) {
    pyr_listing_place *place = &search->listing;
    while ((*row = pyr_next_row(&place->rows)) == NULL && place->passed < partition->rows.count)
        PYR_TRY(pyr_page_view(&place->rows, search->messages, &search->pager,
                              pyr_list_at(&partition->rows, place->passed++), error));
    return PYR_OK;
}

/* Of the copies of a class, only the one where its normal form lies is listed. */
static pyr_status list_cell(pyr_list *colourings, pyr_matrix *matrix, const pyr_cell *cell,
                            pyr_error *error) {
    pyr_colour *colouring = pyr_list_at(colourings, colourings->count);
    pyr_cell first = *cell;
    pyr_matrix_colouring(colouring, matrix, cell);
    if (pyr_has_copies(matrix, cell->band)) {
        pyr_problem_normalise(colouring, matrix->problem);
        PYR_TRY(pyr_locate(&first, &matrix->locator, colouring, error));
    }
    colourings->count += first.row == cell->row && first.column == cell->column;
    return PYR_OK;
}

static pyr_status list_row(pyr_list *colourings, pyr_search *search, const pyr_packed_row *row,
                           pyr_error *error) {
    const pyr_worker *worker = search->workers;
    pyr_cell cell = {.numeral = pyr_numeral_at(&search->matrix, row->number),
                     .row = row->number,
                     .band = pyr_band_of(&search->matrix, row->number)};
    const size_t count = pyr_set_cells(worker->listed, worker->unpacked, &search->shapes[cell.band],
                                       pyr_row_offer(row));
    PYR_TRY(pyr_list_reserve(colourings, count, error));
    for (size_t i = 0; i < count; i++) {
        cell.column = worker->listed[i];
        PYR_TRY(list_cell(colourings, &search->matrix, &cell, error));
    }
    return PYR_OK;
}

static pyr_status dense_list(pyr_engine *engine, pyr_list *colourings, uint64_t *bookmark,
                             pyr_error *error) {
    pyr_search *search = (pyr_search *)engine;
    pyr_listing_place *place = &search->listing;
    if ((*bookmark)++ == 0)
        *place = (pyr_listing_place){0};
    colourings->count = 0;
    while (colourings->count == 0 && place->round < pyr_round_count(&search->partitions)) {
        const pyr_partition *partition = pyr_own_partition(&search->partitions, place->round);
        const pyr_packed_row *row = NULL;
        if (partition->resident)
            row = next_resident_row(search, partition);
        else
            PYR_TRY(next_evicted_row(&row, search, partition, error));
        if (row != NULL)
            PYR_TRY(list_row(colourings, search, row, error));
        else
            *place = (pyr_listing_place){.round = place->round + 1};
    }
    return PYR_OK;
}

/* ---- The engine ---- */

static void take_tally(pyr_search *search, const pyr_tally *tally) {
    pyr_engine *engine = &search->engine;
    const uint64_t words =
        engine->setup.tabled ? search->codes.plane_count * search->matrix.words : tally->words;
    engine->unflushed = words * sizeof(uint64_t);
    engine->in_scratch = search->pager.slots * search->pager.page_words * sizeof(uint64_t);
    engine->newest_layer_unknown = tally->rows_with_unknown_newest > 0;
}

static pyr_layer_size measure_layer(pyr_search *search, uint64_t classes) {
    return (pyr_layer_size){.classes = classes,
                            .entries = classes,
                            .up_to_symmetry = pyr_count_up_to_symmetry(search, classes)};
}

static pyr_status step(pyr_engine *engine, pyr_layer_size *size, bool kept, pyr_error *error) {
    pyr_search *search = (pyr_search *)engine;
    const size_t depth = engine->table.depth + 1;
    pyr_tally tally;
    (void)kept;
    if (engine->setup.tabled)
        PYR_TRY(pyr_codes_begin_depth(&search->codes, &engine->table, depth, error));
    if (depth == engine->setup.last_depth)
        search->contents = PYR_NEWEST;
    engine->spoiled = true;
    PYR_TRY(pyr_pass(&tally, search, error));
    engine->spoiled = false;
    take_tally(search, &tally);
    *size = measure_layer(search, tally.newest);
    return PYR_OK;
}

static pyr_status flush(pyr_engine *engine, const pyr_part_sink *sink, const pyr_hooks *hooks,
                        pyr_error *error) {
    pyr_search *search = (pyr_search *)engine;
    if (engine->setup.tabled)
        return pyr_codes_send(&search->codes, sink, hooks, error);
    return pyr_save_rows(search, sink, error);
}

static pyr_status restore(pyr_engine *engine, const pyr_table *stored, pyr_error *error) {
    pyr_search *search = (pyr_search *)engine;
    pyr_tally tally;
    uint64_t found = 0;
    pyr_forget_rows(search);
    PYR_TRY(engine->setup.tabled ? pyr_read_table_rows(search, stored, error)
                                 : pyr_read_saved_rows(search, stored, error));
    PYR_TRY(pyr_settle(&tally, search, error));
    take_tally(search, &tally);
    search->found_weight = 0; /* those cells lie in the stored layers */
    for (size_t depth = 0; depth <= stored->depth; depth++)
        found += stored->layers[depth];
    if (tally.seen != found)
        return PYR_FAIL(error, PYR_DAMAGED, "the stored states do not add up to the stored layers");
    return PYR_OK;
}

/* ---- Opening ---- */

/* A rank with a single partition has no rows waiting, and so nothing to send to the file. */
static pyr_status open_pager(pyr_search *search, const pyr_arrangement *arrangement,
                             pyr_error *error) {
    const pyr_engine_setup *setup = &search->engine.setup;
    const size_t rounds = pyr_round_count(&search->partitions);
    size_t working = 0;
    for (size_t round = 0; round < rounds; round++) {
        const pyr_partition *partition = pyr_own_partition(&search->partitions, round);
        const pyr_bulk own = {.rows = (double)(partition->end_row - partition->first_row),
                              .words = (double)partition->words};
        const size_t frames = pyr_working_frames(setup, arrangement, own, partition->imports);
        working = PYR_MAX(working, frames);
    }
    const size_t frames = PYR_MAX(working, arrangement->frames);
    search->pager = (pyr_pager){.page_words = arrangement->page_words,
                                .frames = frames,
                                .allowance = rounds > 1 ? frames - working : frames,
                                .folder = setup->resources.scratch,
                                .threads = search->threads};
    PYR_TAKE(search->messages, &search->pool, 2 * arrangement->page_words, error);
    return pyr_pager_open(&search->pager, error);
}

static pyr_status equip_for_slices(pyr_worker *worker, pyr_search *search, pyr_error *error) {
    const size_t tiles = search->matrix.widest / PYR_SLICE_WORDS;
    const size_t elements = search->partitions.bundled ? search->matrix.local.order : 0;
    pyr_pool *pool = &search->pool;
    PYR_TAKE(worker->columns, pool,
             PYR_LANES * tiles + (PYR_GROUPS + elements) * pyr_group_stride(tiles), error);
    worker->bytes = worker->columns + PYR_LANES * tiles;
    worker->bundle = worker->bytes + PYR_GROUPS * pyr_group_stride(tiles);
    PYR_TAKE(worker->moves_left, pool, PYR_LANES * search->matrix.problem->move_count, error);
    PYR_TAKE(worker->images, pool, PYR_GROUP * elements, error);
    PYR_TAKE(worker->done, pool, PYR_GROUP * elements, error);
    return PYR_OK;
}

static pyr_status equip_worker(pyr_worker *worker, pyr_search *search, pyr_error *error) {
    const size_t words = search->matrix.widest;
    const size_t tiles = words / PYR_SLICE_WORDS;
    pyr_pool *pool = &search->pool;
    worker->written = pyr_pile_empty();
    PYR_TAKE(worker->neighbours, pool, PYR_GROUP * search->matrix.most_links, error);
    PYR_TAKE(worker->reached, pool, PYR_GROUP * tiles, error);
    PYR_TAKE(worker->merged, pool, words, error);
    PYR_TAKE(worker->unpacked, pool, PYR_GROUP * words, error);
    PYR_TAKE(worker->listed, pool, 64 * words + PYR_LISTING_SLACK, error);
    PYR_TAKE(worker->marks, pool, 64 * words, error);
    return pyr_can_slice(&search->engine.setup.size) ? equip_for_slices(worker, search, error)
                                                     : PYR_OK;
}

static pyr_status list_moves(pyr_search *search, pyr_error *error) {
    const size_t count = search->matrix.problem->move_count;
    PYR_TAKE(search->all_moves.items, &search->pool, count, error);
    PYR_TAKE(search->far_moves.items, &search->pool, count, error);
    for (pyr_step move = 0; move < count; move++) {
        search->all_moves.items[search->all_moves.count++] = move;
        if (!search->partitions.bundled || !search->matrix.local.is_local[move])
            search->far_moves.items[search->far_moves.count++] = move;
    }
    return PYR_OK;
}

static pyr_status make_directory(pyr_directory *directory, pyr_search *search, pyr_error *error) {
    const size_t rows = pyr_place_count(&search->partitions);
    directory->rows = pyr_pool_take(&search->pool, rows, sizeof(const pyr_packed_row *), error);
    if (directory->rows == NULL)
        return PYR_NO_MEMORY;
    PYR_TAKE(directory->offers, &search->pool, rows, error);
    return PYR_OK;
}

/* The ranks may differ in their memory and threads, but must cut and pack the rows alike. */
static pyr_arrangement agree_on_arrangement(const pyr_engine_setup *setup) {
    const pyr_arrangement own = pyr_dense_arrange(setup);
    pyr_arrangement agreed = own;
    pyr_ranks_broadcast(setup->resources.communicator, &agreed, sizeof agreed);
    agreed.frames = own.frames * own.page_words / agreed.page_words;
    agreed.planes_in_memory = own.planes_in_memory;
    agreed.threads = own.threads;
    return agreed;
}

static pyr_status set_up(pyr_search *search, pyr_error *error) {
    const pyr_engine_setup *setup = &search->engine.setup;
    const pyr_resources *resources = &setup->resources;
    const pyr_problem *problem = setup->codec->problem;
    const pyr_arrangement arrangement = agree_on_arrangement(setup);
    search->threads = arrangement.threads;
    search->contents = arrangement.with_newest ? PYR_SEEN_AND_NEWEST : PYR_SEEN;
    search->has_room_for_newest = arrangement.with_newest;
    search->partitions = (pyr_partitions){.matrix = &search->matrix,
                                          .communicator = resources->communicator,
                                          .count = arrangement.partitions,
                                          .bundled = arrangement.bundled};
    PYR_TRY(
        pyr_matrix_init(&search->matrix, problem, &setup->layout, &setup->size, resources, error));
    PYR_TRY(pyr_row_shapes_make(&search->shapes, &search->pool, &search->matrix, resources->kernel,
                                arrangement.squeezed, error));
    search->codes = (pyr_codes){.partitions = &search->partitions,
                                .shapes = search->shapes,
                                .resources = resources,
                                .threads = search->threads,
                                .planes_in_memory = arrangement.planes_in_memory};
    PYR_TRY(pyr_partitions_cut(&search->partitions, resources, error));
    if (search->partitions.links != NULL && !setup->tabled)
        pyr_pool_clear(&search->matrix.links_pool);
    PYR_TRY(list_moves(search, error));
    PYR_TRY(pyr_watch_fixed_states(search, error));
    PYR_TRY(open_pager(search, &arrangement, error));
    PYR_TRY(make_directory(&search->now, search, error));
    PYR_TRY(make_directory(&search->next, search, error));
    PYR_TAKE(search->workers, &search->pool, search->threads, error);
    for (size_t thread = 0; thread < search->threads; thread++)
        PYR_TRY(equip_worker(&search->workers[thread], search, error));
    return PYR_OK;
}

/* Adds the row of a goal, with all the goals in it, and moves *next past those. */
static pyr_status place_goal_row(pyr_search *search, size_t *next, pyr_error *error) {
    const pyr_cell *goals = search->matrix.goals.items;
    const size_t first = *next;
    const pyr_row_shape *shape = &search->shapes[goals[first].band];
    pyr_partition *partition = pyr_partition_of(&search->partitions, goals[first].row);
    uint64_t *plain = (uint64_t *)search->workers->reached;
    uint64_t *packed = search->workers->unpacked;
    memset(plain, 0, shape->words * sizeof *plain);
    for (; *next < search->matrix.goals.count && goals[*next].row == goals[first].row; ++*next)
        pyr_add_cell(plain, goals[*next].column);
    const pyr_packed_row head = pyr_row_offering(
        goals[first].row, pyr_set_pack(packed, shape, plain, (uint32_t)(*next - first)));
    if (!pyr_is_own(&search->partitions, partition))
        return PYR_OK;
    return pyr_pile_add(&search->pager, &partition->rows, &head, packed, error);
}

static pyr_status place_goals(pyr_search *search, pyr_error *error) {
    pyr_tally tally;
    if (search->engine.setup.tabled)
        PYR_TRY(pyr_codes_begin_depth(&search->codes, &search->engine.table, 0, error));
    for (size_t next = 0; next < search->matrix.goals.count;)
        PYR_TRY(place_goal_row(search, &next, error));
    PYR_TRY(pyr_settle(&tally, search, error));
    take_tally(search, &tally);
    return pyr_engine_add_layer(&search->engine, measure_layer(search, tally.seen), error);
}

static pyr_status open_dense(pyr_engine **engine, const pyr_engine_setup *setup, pyr_error *error) {
    pyr_pool pool = {0};
    pyr_search *search = NULL;
    PYR_TAKE(search, &pool, 1, error);
    search->pool = pool;
    search->engine =
        (pyr_engine){.type = &pyr_dense_engine,
                     .setup = *setup,
                     .table = {.descriptor = {.encoding = setup->encoding, .layout = setup->layout},
                               .matrix = &search->matrix}};
    *engine = &search->engine;
    PYR_TRY(set_up(search, error));
    return place_goals(search, error);
}

static void close_dense(pyr_engine *engine) {
    pyr_search *search = (pyr_search *)engine;
    for (size_t thread = 0; search->workers != NULL && thread < search->threads; thread++)
        pyr_list_clear(&search->workers[thread].written);
    pyr_list_clear(&search->watched);
    pyr_codes_clear(&search->codes);
    pyr_pager_close(&search->pager);
    pyr_partitions_clear(&search->partitions);
    pyr_matrix_clear(&search->matrix);
    pyr_pool_clear(&search->pool);
}

/* ---- Before a search ---- */

static bool can_resume(const pyr_table *stored) {
    return !pyr_table_has_keys(stored) && !stored->descriptor.layout.is_early;
}

/* Stored work goes on with its own layout, whichever would be chosen today. */
static pyr_status find_layout(pyr_engine_setup *setup, pyr_analysis *analysis,
                              const pyr_table *stored, pyr_error *error) {
    if (analysis->total == UINT64_MAX)
        return PYR_FAIL(error, PYR_LIMIT,
                        "the dense engine takes under 2^64 classes; try --engine sparse");
    if (stored != NULL) {
        setup->layout = stored->descriptor.layout;
        return pyr_table_measure(&setup->size, stored, analysis->problem, &analysis->orbit, error);
    }
    if (!analysis->has_layout)
        PYR_TRY(pyr_layout_choose(&analysis->layout, &analysis->size, analysis->problem,
                                  &analysis->orbit, error));
    analysis->has_layout = true;
    setup->layout = analysis->layout;
    setup->size = analysis->size;
    if (setup->size.rows == 0)
        return PYR_FAIL(
            error, PYR_LIMIT,
            "the dense engine finds no way to number these classes; try --engine sparse");
    return PYR_OK;
}

static pyr_encoding choose_encoding(const pyr_engine_setup *setup, const pyr_problem *problem) {
    const size_t most_one_way_moves = setup->whole_depths ? 0 : 1;
    return pyr_problem_one_way_moves(problem) <= most_one_way_moves ? PYR_MATRIX_MOD3
                                                                    : PYR_MATRIX_DEPTH;
}

static pyr_status prepare(pyr_engine_setup *setup, pyr_analysis *analysis, const pyr_table *stored,
                          pyr_error *error) {
    pyr_local_group group;
    PYR_TRY(find_layout(setup, analysis, stored, error));
    PYR_TRY(pyr_local_group_find(&group, analysis->problem, &setup->layout, error));
    pyr_keep_every_class(setup);
    setup->encoding =
        stored != NULL ? stored->descriptor.encoding : choose_encoding(setup, analysis->problem);
    setup->local_order = group.order;
    setup->far_moves = group.far_moves;
    return PYR_OK;
}

const pyr_engine_type pyr_dense_engine = {.name = "dense",
                                          .prepare = prepare,
                                          .cost = pyr_dense_cost,
                                          .expect = pyr_dense_expect,
                                          .pace = pyr_dense_pace,
                                          .can_resume = can_resume,
                                          .open = open_dense,
                                          .restore = restore,
                                          .step = step,
                                          .flush = flush,
                                          .close = close_dense,
                                          .holds = dense_holds,
                                          .list = dense_list};

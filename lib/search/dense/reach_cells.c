/* A row goes whichever way is cheaper. It carries over the cells that its neighbours offer, or it
 * asks of each of its own unseen cells whether some move leads to one, and stops at the first that
 * does. In a matrix of cosets each link permutes the columns in its own way, through a table of
 * products that stays in the cache. */
#include "base/prefetch.h"
#include "search/dense/reach.h"

enum {
    ROWS_AHEAD = 2,
    LINES_AHEAD = 4 /* of each of their neighbours */
};

/* Efforts, in the time that it takes to carry one cell. */
static const float COSET_QUESTION_EFFORT = 0.5F;
static const float QUESTION_EFFORT = 4;
static const float TILE_EFFORT = 1;       /* for each slice of a row that is not idle */
static const float LISTING_EFFORT = 0.5F; /* for each cell that is offered in another form */

typedef struct choice {
    enum {
        IDLE,
        CARRY,
        ASK
    } way;
    float effort;
} choice;

static bool has_cosets(const pyr_search *search) {
    return search->matrix.locator.grid.merged > 0;
}

static choice choose_way(const pyr_search *search, size_t row) {
    const pyr_link *links = pyr_links_of(search, row);
    const uint32_t unseen = search->shape.cells - pyr_row_seen(search->now.rows[row]).count;
    const float cells = (float)search->shape.cells;
    const float each_cell = 1 / cells;
    float waiting = (float)unseen;
    float questions = 0;
    float carried = 0;
    for (size_t move = 0; unseen > 0 && move < search->group.moves; move++) {
        const uint16_t offer = search->now.offers[links[move].to];
        if (offer == 0)
            continue;
        const float offered = offer < UINT16_MAX ? (float)offer : cells;
        const bool needs_listing =
            !has_cosets(search) && offer > pyr_most_listed(search->shape.words);
        carried += needs_listing ? (1 + LISTING_EFFORT) * offered : offered;
        questions += waiting;
        waiting *= 1 - offered * each_cell;
    }
    if (carried == 0)
        return (choice){.way = IDLE};
    const float asked =
        (float)unseen + questions * (has_cosets(search) ? COSET_QUESTION_EFFORT : QUESTION_EFFORT);
    return (choice){.way = asked < carried ? ASK : CARRY,
                    .effort = PYR_MIN(asked, carried) + TILE_EFFORT * (float)search->shape.tiles};
}

bool pyr_cells_cost_less(const pyr_search *search, const pyr_row_block *block, double effort) {
    for (size_t row = block->first_row; row < block->end_row && effort > 0; row++)
        effort -= choose_way(search, row).effort;
    return effort > 0;
}

/* ---- Carrying ---- */

/* A byte for each column takes a mere store, where a bit would have to be read first. */
static void carry_cosets(uint8_t *marks, const pyr_search *search, const pyr_worker *worker,
                         pyr_link link, pyr_cell_set offer) {
    const pyr_matrix *matrix = &search->matrix;
    const uint16_t *origins =
        matrix->products + matrix->inverses[link.renaming] * matrix->panel_columns;
    if (pyr_set_is_list(&search->shape, offer)) {
        const pyr_listed_column *columns = (const pyr_listed_column *)offer.data;
        for (size_t i = 0; i < offer.count; i++)
            marks[origins[columns[i]]] = UINT8_MAX;
        return;
    }
    const uint64_t *word = pyr_set_plain(worker->unpacked, &search->shape, offer);
    const size_t width = matrix->panel_columns;
    for (size_t first = 0; first < width; first += 64) {
        const uint16_t *origin = origins + first;
        for (uint64_t cells = *word++; cells != 0; cells &= cells - 1)
            marks[origin[(unsigned)__builtin_ctzll(cells)]] = UINT8_MAX;
    }
}

/* The columns are in order, and so come a panel at a time. */
static void carry_halves(uint64_t *reached, const pyr_search *search, pyr_link link, size_t move,
                         const uint32_t *columns, size_t count) {
    const pyr_matrix *matrix = &search->matrix;
    const size_t panel_cells = matrix->locator.grid.panel_cells;
    const uint16_t *panels =
        matrix->products + matrix->inverses[link.renaming] * matrix->locator.grid.panels;
    const uint32_t *origins = matrix->column_origins + move * search->shape.tiles * PYR_LANES;
    for (size_t panel = 0, i = 0; i < count; panel++) {
        const size_t first = panel * panel_cells;
        const uint32_t *origin = origins + panels[panel] * panel_cells;
        for (; i < count && columns[i] < first + panel_cells; i++)
            pyr_add_cell(reached, origin[columns[i] - first]);
    }
}

static void carry(uint64_t *reached, const pyr_search *search, const pyr_worker *worker,
                  size_t row) {
    const pyr_row_shape *shape = &search->shape;
    const pyr_link *links = pyr_links_of(search, row);
    if (!has_cosets(search))
        memset(reached, 0, shape->words * sizeof *reached);
    for (size_t move = 0; move < search->group.moves; move++) {
        const pyr_cell_set offer = pyr_offer_of(search, links[move].to);
        if (offer.count == 0)
            continue;
        if (has_cosets(search))
            carry_cosets(worker->marks, search, worker, links[move], offer);
        else
            carry_halves(reached, search, links[move], move, worker->listed,
                         pyr_set_cells(worker->listed, worker->unpacked, shape, offer));
    }
    if (has_cosets(search))
        pyr_search_kernel(search)->take_marks(worker->reached, (pyr_slice *)worker->marks,
                                              shape->tiles);
}

/* ---- Asking ----
 *
 * These two drop from the waiting cells those that a move takes to an offered one, and return how
 * many are left. */

/* The answers are gathered before any cell is moved. Otherwise each store would wait for an answer,
 * and might hold up the next question. */
static size_t ask_cosets(uint32_t *waiting, size_t count, const pyr_matrix *matrix, pyr_link link,
                         const uint64_t *offered) {
    const uint16_t *images = matrix->products + link.renaming * matrix->panel_columns;
    size_t kept = 0;
    for (size_t first = 0; first < count; first += 64) {
        const uint32_t *batch = waiting + first;
        const size_t size = PYR_MIN(64, count - first);
        uint64_t hits = 0;
        for (size_t i = size; i-- > 0;)
            hits = 2 * hits + pyr_has_cell(offered, images[batch[i]]);
        for (uint64_t misses = hits ^ UINT64_MAX >> (64 - size); misses != 0; misses &= misses - 1)
            waiting[kept++] = batch[(unsigned)__builtin_ctzll(misses)];
    }
    return kept;
}

static size_t ask_halves(uint32_t *waiting, size_t count, const pyr_search *search, uint32_t row,
                         size_t move, pyr_cell_set offer) {
    const uint32_t panel_cells = (uint32_t)search->matrix.locator.grid.panel_cells;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t column = waiting[i];
        const pyr_cell cell = {
            .row = row, .panel = column / panel_cells, .place = column % panel_cells};
        const pyr_cell image = pyr_matrix_move(&search->matrix, &cell, move);
        waiting[kept] = column;
        kept += !pyr_set_holds(&search->shape, offer, image.panel * panel_cells + image.place);
    }
    return kept;
}

static void ask(uint64_t *reached, const pyr_search *search, const pyr_worker *worker,
                uint32_t row) {
    const pyr_row_shape *shape = &search->shape;
    const pyr_link *links = pyr_links_of(search, row);
    uint32_t *waiting = worker->listed;
    size_t count =
        pyr_set_holes(waiting, worker->unpacked, shape, pyr_row_seen(search->now.rows[row]));
    for (size_t move = 0; move < search->group.moves && count > 0; move++) {
        const pyr_cell_set offer = pyr_offer_of(search, links[move].to);
        if (offer.count == 0)
            continue;
        if (has_cosets(search))
            count = ask_cosets(waiting, count, &search->matrix, links[move],
                               pyr_set_plain(worker->unpacked, shape, offer));
        else
            count = ask_halves(waiting, count, search, row, move, offer);
    }
    memcpy(reached, shape->full, shape->words * sizeof *reached);
    for (size_t i = 0; i < count; i++)
        pyr_drop_cell(reached, waiting[i]);
}

/* ---- A block ---- */

/* A neighbour is found through the directory, so it is fetched in two steps. */
static void fetch_entries(const pyr_search *search, size_t row) {
    const pyr_link *links = pyr_links_of(search, row);
    for (size_t move = 0; move < search->group.moves; move++)
        if (search->now.offers[links[move].to] > 0)
            pyr_prefetch(search->now.rows + links[move].to);
}

static void fetch_neighbours(const pyr_search *search, size_t row) {
    const pyr_link *links = pyr_links_of(search, row);
    for (size_t move = 0; move < search->group.moves; move++)
        for (size_t line = 0; search->now.offers[links[move].to] > 0 && line < LINES_AHEAD; line++)
            pyr_prefetch((const char *)search->now.rows[links[move].to] + 64 * line);
}

pyr_status pyr_reach_by_cells(pyr_search *search, pyr_worker *worker, const pyr_row_block *block,
                              pyr_error *error) {
    uint64_t *reached = (uint64_t *)worker->reached;
    for (uint32_t row = block->first_row; row < block->end_row; row++) {
        const choice chosen = choose_way(search, row);
        if (chosen.way != IDLE && row + 2 * ROWS_AHEAD < block->end_row) {
            fetch_entries(search, row + 2 * ROWS_AHEAD);
            fetch_neighbours(search, row + ROWS_AHEAD);
        }
        if (chosen.way == CARRY)
            carry(reached, search, worker, row);
        else if (chosen.way == ASK)
            ask(reached, search, worker, row);
        PYR_TRY(pyr_advance_row(search, worker, row, chosen.way != IDLE ? worker->reached : NULL,
                                error));
    }
    return PYR_OK;
}

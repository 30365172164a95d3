/* The heart of a dense step: which cells of a block have a move to a cell that is offered. There
 * are two ways to find out. Each hands every row of the block to advance_row, once. */
#include "search/dense/search.h"

/* ---- The rows of the next depth ---- */

static void copy_without_news(pyr_packed_row *row, const pyr_packed_row *old) {
    *row =
        (pyr_packed_row){.number = old->number, .seen = old->seen, .seen_words = old->seen_words};
    if (old->seen_words > 0)
        memcpy(row + 1, old + 1, old->seen_words * sizeof(uint64_t));
}

/* A row that has just filled up needs no room for anything else. Every row of a run's last layer is
 * such a row, so that layer is always known. If rows cannot fill, they have room for both sets. */
static bool wants_newest(const pyr_search *search, uint32_t seen, uint32_t newest) {
    const pyr_row_shape *shape = &search->shape;
    const size_t few = pyr_most_listed(shape->words);
    if (newest == seen)
        return false;
    if (search->contents == PYR_SEEN_AND_NEWEST || seen == shape->cells)
        return true;
    return newest <= few && (seen <= few || shape->cells - seen <= few);
}

static void pack_with_news(pyr_packed_row *row, const pyr_search *search, const pyr_slice *merged,
                           const pyr_slice *fresh) {
    const pyr_row_shape *shape = &search->shape;
    uint64_t *data = (uint64_t *)row + PYR_HEAD_WORDS;
    if (search->contents == PYR_NEWEST) {
        *row = pyr_row_offering(row->number,
                                pyr_set_pack(data, shape, pyr_words_of(fresh), row->newest));
        return;
    }
    row->seen_words = pyr_set_pack(data, shape, pyr_words_of(merged), row->seen).words;
    row->has_newest = wants_newest(search, row->seen, row->newest);
    if (row->has_newest)
        row->newest_words =
            pyr_set_pack(data + row->seen_words, shape, pyr_words_of(fresh), row->newest).words;
}

/* Writes a row of the next depth, which gains the cells in `reached`. That is a plain row, and is
 * spoiled; it is NULL if nothing was reached. */
static pyr_status advance_row(pyr_search *search, pyr_worker *worker, uint32_t number,
                              pyr_slice *reached, pyr_error *error) {
    const pyr_row_shape *shape = &search->shape;
    const pyr_packed_row *old = search->now.rows[number];
    const pyr_cell_set seen = pyr_row_seen(old);
    uint32_t newest = 0;
    if (reached != NULL)
        newest = (uint32_t)pyr_search_kernel(search)->merge(
            worker->merged, pyr_set_plain(worker->unpacked, shape, seen), reached, shape->tiles);
    if (newest == 0 && (old == NULL || search->contents == PYR_NEWEST)) {
        search->next.rows[number] = NULL;
        return PYR_OK;
    }
    pyr_packed_row *row = NULL;
    PYR_TRY(pyr_pile_reserve(&row, &search->pager, &worker->written, search->row_room, error));
    if (newest == 0) {
        copy_without_news(row, old);
    } else {
        *row = (pyr_packed_row){.number = number, .seen = seen.count + newest, .newest = newest};
        pack_with_news(row, search, worker->merged, reached);
    }
    pyr_pile_commit(&worker->written, row);
    pyr_directory_enter(&search->next, row);
    pyr_tally_row(&worker->tally, row);
    return PYR_OK;
}

/* ---- One cell at a time ----
 *
 * A row goes whichever way is cheaper. It carries over the cells that its neighbours offer, or it
 * asks of each of its own unseen cells whether some move leads to one, and stops at the first that
 * does. In a matrix of cosets each link permutes the columns in its own way, through a table of
 * products that stays in the cache. */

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
        PYR_TRY(
            advance_row(search, worker, row, chosen.way != IDLE ? worker->reached : NULL, error));
    }
    return PYR_OK;
}

/* ---- Bit-sliced ----
 *
 * 256 rows are worked on side by side, each in a lane. For each move, take the rows that these go
 * to, turn them on their side so that a column is one slice, and OR each slice into the column that
 * it came from; then turn the result back. There is no work for a single cell.
 *
 * Turning rows on their side has two steps, of which the first makes eight rows into a group of
 * bytes (kernel.h). In a bundle, a group is what one element of the local group makes of eight
 * orbits. A local move then takes whole groups to groups, so the first step is done just once for
 * all of them. A move that leaves the columns as they are needs neither step. */

/* Efforts for each slice of a row, in the time that it takes to carry one cell. */
static const double LOCAL_MOVE_EFFORT = 0.75;
static const double FAR_MOVE_EFFORT = 1.5;
static const double BLOCK_EFFORT = 3;

/* A lane is a row with its panels renamed: the lane's panel p is the row's products[renaming][p].
 */
static const pyr_link NO_LANE = {.to = PYR_NO_ROW};

typedef struct lanes {
    pyr_search *search;
    pyr_worker *worker;
    const pyr_row_block *block;
    size_t first_element; /* in a bundle: that of the first group */
    pyr_link items[PYR_LANES];
} lanes;

static bool is_local(const pyr_search *search, const pyr_row_block *block, size_t move) {
    return block->orbits > 0 && search->group.is_local[move];
}

double pyr_slices_effort(const pyr_search *search, const pyr_row_block *block) {
    double effort = BLOCK_EFFORT;
    for (size_t move = 0; move < search->group.moves; move++)
        effort += is_local(search, block, move) ? LOCAL_MOVE_EFFORT : FAR_MOVE_EFFORT;
    const size_t rows = block->orbits > 0 ? PYR_GROUP * search->group.order : PYR_LANES;
    return effort * (double)(rows * search->shape.tiles);
}

static size_t panel_tiles(const pyr_search *search) {
    return search->matrix.locator.grid.panel_cells / PYR_LANES;
}

/* Where a lane's panel lies in its row, in slices. */
static size_t place_of_panel(const pyr_search *search, pyr_link lane, size_t panel) {
    const pyr_matrix *matrix = &search->matrix;
    return matrix->products[lane.renaming * matrix->locator.grid.panels + panel] *
           panel_tiles(search);
}

static pyr_link move_lane(const pyr_search *search, pyr_link lane, size_t move) {
    const pyr_matrix *matrix = &search->matrix;
    if (lane.to == PYR_NO_ROW)
        return lane;
    const pyr_link link = pyr_links_of(search, lane.to)[move];
    return (pyr_link){
        .to = link.to,
        .renaming = matrix->products[link.renaming * matrix->locator.grid.panels + lane.renaming]};
}

static bool offers_anything(const pyr_search *search, pyr_link lane) {
    return lane.to != PYR_NO_ROW && search->now.offers[lane.to] > 0;
}

/* ---- From rows to columns ---- */

/* Makes a group of what eight lanes offer, and fetches the rows of eight more. */
static void make_group(pyr_slice *bytes, const pyr_search *search, const pyr_worker *worker,
                       const pyr_link *group, const pyr_link *coming) {
    const pyr_row_shape *shape = &search->shape;
    const size_t tiles = panel_tiles(search);
    const uint64_t *plain[PYR_GROUP];
    const uint64_t *ahead[PYR_GROUP];
    for (size_t i = 0; i < PYR_GROUP; i++) {
        plain[i] = shape->empty;
        ahead[i] = shape->empty;
        if (offers_anything(search, group[i]))
            plain[i] = pyr_set_plain(worker->unpacked + i * shape->words, shape,
                                     pyr_offer_of(search, group[i].to));
        if (offers_anything(search, coming[i]))
            ahead[i] = (const uint64_t *)search->now.rows[coming[i].to];
    }
    for (size_t panel = 0; panel < search->matrix.locator.grid.panels; panel++) {
        const uint64_t *rows[PYR_GROUP];
        for (size_t i = 0; i < PYR_GROUP; i++)
            rows[i] = plain[i] + PYR_SLICE_WORDS * place_of_panel(search, group[i], panel);
        pyr_search_kernel(search)->rows_to_bytes(bytes + PYR_GROUP * tiles * panel, rows, ahead,
                                                 tiles);
        for (size_t i = 0; i < PYR_GROUP; i++)
            ahead[i] += PYR_SLICE_WORDS * tiles;
    }
}

/* False if no row that the move leads to has anything to offer. */
static bool find_far_groups(const pyr_slice **groups, const lanes *self, size_t move) {
    const pyr_search *search = self->search;
    pyr_link sources[PYR_LANES];
    bool any = false;
    for (size_t lane = 0; lane < PYR_LANES; lane++) {
        sources[lane] = move_lane(search, self->items[lane], move);
        any |= offers_anything(search, sources[lane]);
    }
    for (size_t group = 0; any && group < PYR_GROUPS; group++) {
        pyr_slice *bytes = self->worker->bytes + group * pyr_group_stride(search->shape.tiles);
        make_group(bytes, search, self->worker, sources + group * PYR_GROUP,
                   sources + PYR_MIN(group + 1, PYR_GROUPS - 1) * PYR_GROUP);
        groups[group] = bytes;
    }
    return any;
}

/* The lanes past the last element are never read, so any group will do for them. */
static void find_local_groups(const pyr_slice **groups, const lanes *self, size_t move) {
    const pyr_search *search = self->search;
    for (size_t group = 0; group < PYR_GROUPS; group++) {
        const size_t element = PYR_MIN(self->first_element + group, search->group.order - 1);
        groups[group] =
            self->worker->bundle + pyr_elements_product(&search->group.elements, element, move) *
                                       pyr_group_stride(search->shape.tiles);
    }
}

static void fill_columns(const lanes *self) {
    const pyr_search *search = self->search;
    const size_t tiles = search->shape.tiles;
    for (size_t move = 0; move < search->group.moves; move++) {
        const pyr_slice *groups[PYR_GROUPS];
        if (search->keeps_columns[move])
            continue;
        if (is_local(search, self->block, move))
            find_local_groups(groups, self, move);
        else if (!find_far_groups(groups, self, move))
            continue;
        pyr_search_kernel(search)->bytes_to_columns(
            self->worker->columns, search->matrix.column_origins + move * tiles * PYR_LANES, groups,
            tiles);
    }
}

/* ---- From columns to rows ---- */

static void include_whole_rows(pyr_slice *reached, const lanes *self, size_t row) {
    const pyr_search *search = self->search;
    const size_t tiles = panel_tiles(search);
    for (size_t move = 0; move < search->group.moves; move++) {
        const pyr_link link = pyr_links_of(search, row)[move];
        if (!search->keeps_columns[move] || !offers_anything(search, link))
            continue;
        const uint64_t *offered =
            pyr_set_plain(self->worker->unpacked, &search->shape, pyr_offer_of(search, link.to));
        for (size_t panel = 0; panel < search->matrix.locator.grid.panels; panel++)
            pyr_search_kernel(search)->include(
                (uint64_t *)(reached + panel * tiles),
                offered + PYR_SLICE_WORDS * place_of_panel(search, link, panel), tiles);
    }
}

static void fetch_row(const pyr_search *search, const pyr_packed_row *row) {
    for (size_t word = 0; row != NULL && word < search->shape.words; word += 8)
        pyr_prefetch_far((const uint64_t *)row + word);
}

/* Fetches what finishing a lane will read. */
static void fetch_for(const pyr_search *search, pyr_link lane) {
    if (lane.to == PYR_NO_ROW)
        return;
    fetch_row(search, search->now.rows[lane.to]);
    for (size_t move = 0; move < search->group.moves; move++) {
        const pyr_link link = pyr_links_of(search, lane.to)[move];
        if (search->keeps_columns[move] && offers_anything(search, link))
            fetch_row(search, search->now.rows[link.to]);
    }
}

static pyr_status finish_group(const lanes *self, const pyr_slice *bytes, size_t first_lane,
                               pyr_error *error) {
    pyr_search *search = self->search;
    const pyr_link *group = self->items + first_lane;
    const size_t tiles = panel_tiles(search);
    pyr_slice *reached = self->worker->reached;
    for (size_t panel = 0; panel < search->matrix.locator.grid.panels; panel++) {
        pyr_slice *rows[PYR_GROUP];
        for (size_t i = 0; i < PYR_GROUP; i++)
            rows[i] = reached + i * search->shape.tiles + place_of_panel(search, group[i], panel);
        pyr_search_kernel(search)->bytes_to_rows(rows, bytes + PYR_GROUP * tiles * panel, tiles);
    }
    for (size_t i = 0; i < PYR_GROUP; i++, reached += search->shape.tiles) {
        if (first_lane + i + 2 < PYR_LANES)
            fetch_for(search, group[i + 2]);
        if (group[i].to == PYR_NO_ROW)
            continue;
        include_whole_rows(reached, self, group[i].to);
        PYR_TRY(advance_row(search, self->worker, group[i].to, reached, error));
    }
    return PYR_OK;
}

static pyr_status reach_lanes(const lanes *self, pyr_error *error) {
    const pyr_search *search = self->search;
    pyr_slice *groups[PYR_GROUPS];
    for (size_t group = 0; group < PYR_GROUPS; group++)
        groups[group] = self->worker->bytes + group * pyr_group_stride(search->shape.tiles);
    fill_columns(self);
    pyr_search_kernel(search)->columns_to_bytes(groups, self->worker->columns, search->shape.tiles);
    for (size_t group = 0; group < PYR_GROUPS; group++)
        PYR_TRY(finish_group(self, groups[group], group * PYR_GROUP, error));
    return PYR_OK;
}

/* ---- Bundles ---- */

static void find_element_lanes(pyr_link *group, const lanes *self, size_t element) {
    const size_t order = self->search->group.order;
    for (size_t orbit = 0; orbit < PYR_GROUP; orbit++) {
        const bool exists = orbit < self->block->orbits && element < order;
        group[orbit] = exists ? self->worker->images[orbit * order + element] : NO_LANE;
    }
}

static void make_bundle(const lanes *self) {
    const pyr_search *search = self->search;
    const pyr_worker *worker = self->worker;
    const size_t order = search->group.order;
    for (size_t orbit = 0; orbit < self->block->orbits; orbit++)
        pyr_orbit_unfold(worker->images + orbit * order, &search->group, &search->matrix,
                         self->block->orbit_starts[orbit]);
    for (size_t element = 0; element < order; element++) {
        pyr_link group[PYR_GROUP];
        pyr_link coming[PYR_GROUP];
        find_element_lanes(group, self, element);
        find_element_lanes(coming, self, element + 1);
        make_group(worker->bundle + element * pyr_group_stride(search->shape.tiles), search, worker,
                   group, coming);
    }
}

/* A row that is in a bundle several times needs only the first of its lanes. */
static void drop_repeated_rows(lanes *self) {
    for (pyr_link *lane = self->items; lane < self->items + PYR_LANES; lane++) {
        if (lane->to == PYR_NO_ROW)
            continue;
        bool *done = &self->worker->done[lane->to - self->block->first_row];
        if (*done)
            *lane = NO_LANE;
        *done = true;
    }
}

static pyr_status reach_bundle(lanes *self, pyr_error *error) {
    make_bundle(self);
    memset(self->worker->done, false, self->block->end_row - self->block->first_row);
    for (; self->first_element < self->search->group.order; self->first_element += PYR_GROUPS) {
        for (size_t group = 0; group < PYR_GROUPS; group++)
            find_element_lanes(self->items + group * PYR_GROUP, self, self->first_element + group);
        drop_repeated_rows(self);
        PYR_TRY(reach_lanes(self, error));
    }
    return PYR_OK;
}

pyr_status pyr_reach_by_slices(pyr_search *search, pyr_worker *worker, const pyr_row_block *block,
                               pyr_error *error) {
    lanes self = {.search = search, .worker = worker, .block = block};
    if (block->orbits > 0)
        return reach_bundle(&self, error);
    for (uint32_t lane = 0; lane < PYR_LANES; lane++) {
        const uint32_t row = block->first_row + lane;
        self.items[lane] = row < block->end_row ? (pyr_link){.to = row} : NO_LANE;
    }
    return reach_lanes(&self, error);
}

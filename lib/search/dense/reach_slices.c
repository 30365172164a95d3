/* 256 rows are worked on side by side, each in a lane. For each move, take the rows that these go
 * to, turn them on their side so that a column is one slice, and OR each slice into the column that
 * it came from; then turn the result back. There is no work for a single cell.
 *
 * Turning rows on their side has two steps, of which the first makes eight rows into a group of
 * bytes (kernel.h). In a bundle, a group is what one element of the local group makes of eight
 * orbits. A local move then takes whole groups to groups, so the first step is done just once for
 * all of them. A move that leaves the columns as they are needs neither step. */
#include "base/prefetch.h"
#include "search/dense/reach.h"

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
        groups[group] = self->worker->bundle + pyr_local_product(&search->group, element, move) *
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
        PYR_TRY(pyr_advance_row(search, self->worker, group[i].to, reached, error));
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

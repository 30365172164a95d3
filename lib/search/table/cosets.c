#include "search/table/cosets.h"

#include "base/number.h"
#include "base/parallel.h"
#include "base/prefetch.h"
#include "search/kernel/kernel.h"

enum {
    ROWS_PER_TASK = 256,
    LOOK_AHEAD = 16 /* links */
};

typedef struct builder {
    pyr_matrix *matrix;
    const pyr_problem *problem;
    size_t merged;
    size_t first; /* of the merged colours */
    size_t order; /* of the group of renamings */
    pyr_numbering rows;
    pyr_point *places;
    pyr_list generators; /* of the renamings so far, as their columns */
} builder;

size_t pyr_cosets_places_at(const pyr_problem *problem) {
    return sizeof(pyr_grid) + pyr_divide_up(problem->stickers, 2) * 2;
}

static void pack_merged(uint64_t *key, const pyr_action *action, const pyr_colour *colouring,
                        size_t merged) {
    pyr_colour coarse[PYR_MAX_POINTS];
    pyr_merge_colours(coarse, colouring, action, merged);
    pyr_half_pack(key, action, coarse, action->degree);
}

static void key_row(pyr_neighbour *next, const pyr_numbering *rows) {
    pack_merged(next->key, &rows->action, next->colouring,
                ((const builder *)rows->context)->merged);
}

static pyr_status find_row(pyr_link *found, pyr_numbering *rows, const pyr_neighbour *next,
                           pyr_error *error) {
    const builder *self = rows->context;
    const uint64_t entry = pyr_map_get(rows->map, next->key);
    found->to = entry != 0 ? pyr_entry_number(entry) : (uint32_t)rows->count;
    if (entry != 0)
        return PYR_OK;
    PYR_TRY(pyr_numbering_add(rows, next->colouring, error));
    for (size_t sticker = 0; sticker < rows->action.degree; sticker++)
        if (next->colouring[sticker] >= self->first)
            self->places[found->to * self->merged + next->colouring[sticker] - self->first] =
                (pyr_point)sticker;
    return pyr_map_put(rows->map, next->key, pyr_entry_of(found->to, 0), error);
}

/* A renaming is the list of the new names of the merged colours. */
static pyr_colour *renaming_at(const builder *self, size_t column) {
    return self->matrix->column_colourings + column * self->merged;
}

/* SIZE_MAX if it is not known yet. */
static size_t column_of(const builder *self, const pyr_colour *renaming) {
    uint64_t key[PYR_MAX_HALF_WORDS];
    pyr_half_pack(key, &self->problem->action, renaming, self->merged);
    return pyr_map_get(&self->matrix->maps[1], key) - 1;
}

static void multiply(pyr_colour *product, const builder *self, size_t outer, size_t inner) {
    for (size_t i = 0; i < self->merged; i++)
        product[i] = renaming_at(self, outer)[renaming_at(self, inner)[i] - self->first];
}

static pyr_status add_renaming(builder *self, const pyr_colour *renaming, pyr_error *error) {
    pyr_map *columns = &self->matrix->maps[1];
    uint64_t key[PYR_MAX_HALF_WORDS];
    if (column_of(self, renaming) != SIZE_MAX)
        return PYR_OK;
    if (columns->count == self->order)
        return PYR_FAIL(error, PYR_INTERNAL, "the cosets contradict their exact count");
    pyr_copy(renaming_at(self, columns->count), renaming, self->merged);
    pyr_half_pack(key, &self->problem->action, renaming, self->merged);
    return pyr_map_put(columns, key, pyr_entry_of(columns->count, 0), error);
}

/* How a moved representative differs from the representative of the row that it lands in. */
static void renaming_of_link(pyr_colour *renaming, const builder *self, size_t row, size_t move) {
    const pyr_colour *before = self->rows.colourings + row * self->problem->stickers;
    const pyr_point *places =
        self->places + self->rows.links[row * self->problem->move_count + move].to * self->merged;
    const pyr_point *from = self->problem->moves[move].toward;
    for (size_t i = 0; i < self->merged; i++)
        renaming[i] = before[from[places[i]]];
}

/* The links' renamings generate the group, and the first few of them usually do. */
static pyr_status list_renamings(builder *self, pyr_error *error) {
    const pyr_map *columns = &self->matrix->maps[1];
    const size_t moves = self->problem->move_count;
    pyr_colour renaming[PYR_MAX_POINTS];
    for (size_t i = 0; i < self->merged; i++)
        renaming[i] = (pyr_colour)(self->first + i);
    PYR_TRY(add_renaming(self, renaming, error));
    for (size_t link = 0; columns->count < self->order && link < self->rows.count * moves; link++) {
        renaming_of_link(renaming, self, link / moves, link % moves);
        if (column_of(self, renaming) != SIZE_MAX)
            continue;
        PYR_TRY(pyr_list_append(&self->generators, &columns->count, 1, error));
        PYR_TRY(add_renaming(self, renaming, error));
        const size_t *generators = self->generators.items;
        for (size_t pair = 0; pair < columns->count * self->generators.count; pair++) {
            multiply(renaming, self, pair / self->generators.count,
                     generators[pair % self->generators.count]);
            PYR_TRY(add_renaming(self, renaming, error));
        }
    }
    if (columns->count != self->order)
        return PYR_FAIL(error, PYR_INTERNAL, "the cosets contradict their exact count");
    return PYR_OK;
}

static pyr_status tabulate_products(void *context, size_t thread, size_t inner, pyr_error *error) {
    const builder *self = context;
    pyr_colour product[PYR_MAX_POINTS];
    (void)thread;
    (void)error;
    for (size_t outer = 0; outer < self->order; outer++) {
        multiply(product, self, outer, inner);
        const size_t column = column_of(self, product);
        self->matrix->products[inner * self->order + outer] = (uint16_t)column;
        if (column == 0)
            self->matrix->inverses[inner] = (uint16_t)outer;
    }
    return PYR_OK;
}

static pyr_status name_links(void *context, size_t thread, size_t task, pyr_error *error) {
    const builder *self = context;
    const size_t moves = self->problem->move_count;
    const size_t end = PYR_MIN((task + 1) * ROWS_PER_TASK, self->rows.count);
    pyr_colour renaming[PYR_MAX_POINTS];
    (void)thread;
    (void)error;
    for (size_t row = task * ROWS_PER_TASK; row < end; row++) {
        for (size_t move = 0, link = row * moves; move < moves; move++, link++) {
            if (link + LOOK_AHEAD < end * moves)
                pyr_prefetch(self->places + self->rows.links[link + LOOK_AHEAD].to * self->merged);
            renaming_of_link(renaming, self, row, move);
            self->rows.links[link].renaming = (uint32_t)column_of(self, renaming);
        }
    }
    return PYR_OK;
}

static pyr_status build(builder *self, const pyr_split *split, const pyr_resources *resources,
                        pyr_error *error) {
    pyr_matrix *matrix = self->matrix;
    pyr_pool *pool = &matrix->pool;
    matrix->maps[1] = pyr_map_of(pyr_half_words(&self->problem->action, self->merged));
    PYR_TAKE(matrix->column_colourings, pool, self->order * self->merged, error);
    PYR_TAKE(matrix->products, pool, self->order * self->order, error);
    PYR_TAKE(matrix->inverses, pool, self->order, error);
    PYR_TRY(pyr_numbering_init(&self->rows, pool, self->problem, split->in_rows,
                               self->rows.capacity, error));
    PYR_TRY(pyr_numbering_run(&self->rows, pool, resources, error));
    PYR_TRY(list_renamings(self, error));
    PYR_TRY(pyr_parallel(&(pyr_tasks){.count = self->order,
                                      .work = tabulate_products,
                                      .commit = NULL,
                                      .context = self,
                                      .hooks = &resources->hooks},
                         resources->threads, error));
    return pyr_parallel(&(pyr_tasks){.count = pyr_divide_up(self->rows.count, ROWS_PER_TASK),
                                     .work = name_links,
                                     .commit = NULL,
                                     .context = self,
                                     .hooks = &resources->hooks},
                        resources->threads, error);
}

pyr_status pyr_cosets_number(pyr_grid *grid, pyr_matrix *matrix, const pyr_problem *problem,
                             const pyr_split *split, const pyr_resources *resources,
                             pyr_error *error) {
    builder self = {.matrix = matrix,
                    .problem = problem,
                    .merged = split->merged,
                    .first = problem->action.colours - split->merged,
                    .order = (size_t)split->panel_columns,
                    .rows = {.make_key = key_row,
                             .find = find_row,
                             .context = &self,
                             .map = &matrix->maps[0],
                             .capacity = (size_t)split->rows},
                    .places = (pyr_point *)grid + pyr_cosets_places_at(problem) / sizeof(pyr_point),
                    .generators = pyr_list_of(sizeof(size_t))};
    const pyr_status status = build(&self, split, resources, error);
    pyr_list_clear(&self.generators);
    matrix->row_moves = self.rows.links;
    matrix->row_colourings = self.rows.colourings;
    matrix->panel_columns = self.order;
    *grid = (pyr_grid){.rows = self.rows.count,
                       .panels = 1,
                       .panel_cells = pyr_divide_up(self.order, PYR_LANES) * PYR_LANES,
                       .merged = self.merged};
    return status;
}

pyr_status pyr_cosets_locate(pyr_cell *cell, pyr_locator *locator, const pyr_colour *colouring,
                             pyr_error *error) {
    const pyr_action *action = &locator->problem->action;
    const size_t merged = locator->grid.merged;
    uint64_t key[PYR_MAX_HALF_WORDS];
    pyr_point places[PYR_MAX_POINTS];
    pyr_colour renaming[PYR_MAX_POINTS];
    uint64_t row = 0;
    uint64_t column = 0;
    pack_merged(key, action, colouring, merged);
    PYR_TRY(pyr_map_get_stored(&row, &locator->buffer, &locator->parts[PYR_MATRIX_ROWS], key,
                               pyr_half_words(action, action->degree), error));
    if (row == 0)
        return PYR_OK;
    PYR_TRY(pyr_source_read(places, &locator->parts[PYR_MATRIX_HEADER],
                            pyr_cosets_places_at(locator->problem) +
                                pyr_entry_number(row) * merged * sizeof *places,
                            merged * sizeof *places, error));
    for (size_t i = 0; i < merged; i++)
        if (places[i] >= action->degree)
            return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: a row has no such sticker");
    pyr_pull(renaming, colouring, places, merged);
    pyr_half_pack(key, action, renaming, merged);
    PYR_TRY(pyr_map_get_stored(&column, &locator->buffer, &locator->columns, key,
                               pyr_half_words(action, merged), error));
    if (column != 0)
        *cell =
            (pyr_cell){.row = pyr_entry_number(row), .panel = 0, .place = pyr_entry_number(column)};
    return PYR_OK;
}

void pyr_cosets_colouring(pyr_colour *colouring, const pyr_matrix *matrix, size_t row,
                          size_t column) {
    const pyr_action *action = &matrix->locator.problem->action;
    const size_t merged = matrix->locator.grid.merged;
    const size_t first = action->colours - merged;
    pyr_copy(colouring, matrix->row_colourings + row * action->degree, action->degree);
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        if (colouring[sticker] >= first)
            colouring[sticker] =
                matrix->column_colourings[column * merged + colouring[sticker] - first];
}

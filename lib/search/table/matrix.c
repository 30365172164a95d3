#include "search/table/matrix.h"

#include "base/number.h"
#include "base/parallel.h"
#include "search/kernel/kernel.h"

/* ---- Matrices of cosets ----
 *
 * A matrix for a puzzle whose stickers do not split, such as a symmetric group.
 *
 * Merge the last few colours, each of which appears once. A row is a colouring that results, so the
 * rows are the cosets of one subgroup in a stabiliser chain. Each row has a representative, and its
 * states are the representative with the merged colours renamed by each element of that subgroup:
 * those renamings are the columns. A move takes a row to a row, and multiplies its columns by one
 * renaming.
 *
 * The header goes on with the places of the merged colours in each representative. The rows' map
 * is keyed by the merged colouring, and the columns' map by the colours found at those places. */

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
} builder;

/* The offset of the places in the header. */
static size_t cosets_places_at(const pyr_problem *problem) {
    return sizeof(pyr_grid) + pyr_divide_up(problem->stickers, 2) * 2;
}

static void pack_merged(uint64_t *key, const pyr_action *action, const pyr_colour *colouring,
                        size_t merged) {
    pyr_colour coarse[PYR_MAX_POINTS];
    pyr_merge_colours(coarse, colouring, action, merged);
    pyr_half_pack(key, action, coarse, action->degree);
}

static void key_coset(pyr_neighbour *next, const pyr_numbering *rows) {
    pack_merged(next->key, &rows->action, next->colouring,
                ((const builder *)rows->context)->merged);
}

static pyr_status find_coset(pyr_link *found, pyr_numbering *rows, const pyr_neighbour *next,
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
    PYR_SCOPED(pyr_list) generators = pyr_list_of(sizeof(size_t)); /* as their columns */
    pyr_colour renaming[PYR_MAX_POINTS];
    for (size_t i = 0; i < self->merged; i++)
        renaming[i] = (pyr_colour)(self->first + i);
    PYR_TRY(add_renaming(self, renaming, error));
    for (size_t link = 0; columns->count < self->order && link < self->rows.count * moves; link++) {
        renaming_of_link(renaming, self, link / moves, link % moves);
        if (column_of(self, renaming) != SIZE_MAX)
            continue;
        PYR_TRY(pyr_list_append(&generators, &columns->count, 1, error));
        PYR_TRY(add_renaming(self, renaming, error));
        const size_t *factors = generators.items;
        for (size_t pair = 0; pair < columns->count * generators.count; pair++) {
            multiply(renaming, self, pair / generators.count, factors[pair % generators.count]);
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
                                      .context = self,
                                      .hooks = &resources->hooks},
                         resources->threads, error));
    return pyr_parallel(&(pyr_tasks){.count = pyr_divide_up(self->rows.count, ROWS_PER_TASK),
                                     .work = name_links,
                                     .context = self,
                                     .hooks = &resources->hooks},
                        resources->threads, error);
}

/* `grid` is the start of the header. */
static pyr_status cosets_number(pyr_grid *grid, pyr_matrix *matrix, const pyr_problem *problem,
                                const pyr_split *split, const pyr_resources *resources,
                                pyr_error *error) {
    builder self = {.matrix = matrix,
                    .problem = problem,
                    .merged = split->merged,
                    .first = problem->action.colours - split->merged,
                    .order = (size_t)split->panel_columns,
                    .rows = {.make_key = key_coset,
                             .find = find_coset,
                             .context = &self,
                             .map = &matrix->maps[0],
                             .capacity = (size_t)split->rows},
                    .places = (pyr_point *)grid + cosets_places_at(problem) / sizeof(pyr_point)};
    PYR_TRY(build(&self, split, resources, error));
    matrix->row_moves = self.rows.links;
    matrix->row_colourings = self.rows.colourings;
    matrix->panel_columns = self.order;
    *grid = (pyr_grid){.rows = self.rows.count,
                       .panels = 1,
                       .panel_cells = pyr_divide_up(self.order, PYR_LANES) * PYR_LANES,
                       .merged = self.merged};
    return PYR_OK;
}

/* Leaves the cell as it is if the colouring is outside the orbit. */
static pyr_status cosets_locate(pyr_cell *cell, pyr_locator *locator, const pyr_colour *colouring,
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
                            cosets_places_at(locator->problem) +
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

static void cosets_colouring(pyr_colour *colouring, const pyr_matrix *matrix, size_t row,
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

/* ---- Matrices of two halves ---- */

enum {
    ROWS,
    COLUMNS
};

enum {
    SMALL_MAP = 1 << 20 /* bytes, which cost less to read whole than a chunk for each lookup */
};

/* Leaves all eight colours as they are. */
static const uint32_t SAME_NAMES = 0x76543210;

static pyr_colour renamed(uint32_t renaming, size_t colour) {
    return renaming >> (4 * colour) & 15;
}

/* The renaming that does `inner` and then `outer`. */
static uint32_t compose(uint32_t outer, uint32_t inner) {
    if (inner == SAME_NAMES)
        return outer;
    uint32_t product = 0;
    for (size_t colour = 0; colour < 8; colour++)
        product |= (uint32_t)renamed(outer, renamed(inner, colour)) << (4 * colour);
    return product;
}

static uint32_t invert(uint32_t renaming) {
    uint32_t inverse = 0;
    for (uint32_t colour = 0; colour < 8; colour++)
        inverse |= colour << (4 * renamed(renaming, colour));
    return inverse;
}

static void rename_all(pyr_colour *colouring, uint32_t renaming, size_t degree) {
    for (size_t i = 0; renaming != SAME_NAMES && i < degree; i++)
        colouring[i] = renamed(renaming, colouring[i]);
}

/* Makes the key of a row, and returns the renaming that normalises it. */
static uint32_t pack_row(uint64_t *key, const pyr_action *action, const pyr_colour *half,
                         size_t degree) {
    uint32_t renaming = SAME_NAMES;
    pyr_colour normal[PYR_MAX_POINTS];
    if (action->renaming) {
        pyr_colour names[PYR_MAX_MATRIX_RENAMED];
        pyr_normalise(normal, names, half, degree, action->colours);
        for (uint32_t colour = 0; colour < action->colours; colour++)
            renaming ^= (colour ^ names[colour]) << (4 * colour);
        half = normal;
    }
    pyr_half_pack(key, action, half, degree);
    return renaming;
}

pyr_status pyr_matrix_read_header(pyr_grid *grid, pyr_split *split, const pyr_source *header,
                                  const pyr_problem *problem, pyr_error *error) {
    uint8_t in_rows[PYR_MAX_POINTS];
    PYR_TRY(pyr_source_read(grid, header, 0, sizeof *grid, error));
    PYR_TRY(pyr_source_read(in_rows, header, sizeof *grid, problem->stickers, error));
    if (grid->merged > problem->action.colours ||
        (grid->by_twist && problem->puzzle.facets == NULL))
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: its header makes no sense");
    *split = (pyr_split){.kind = PYR_BY_STICKERS, .merged = grid->merged};
    if (grid->merged > 0)
        split->kind = PYR_BY_COSETS;
    else if (grid->by_twist)
        split->kind = PYR_BY_TWISTS;
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        split->in_rows[sticker] = in_rows[sticker] != 0;
    return PYR_OK;
}

pyr_status pyr_locator_init(pyr_locator *locator, const pyr_problem *problem,
                            const pyr_split *split, const pyr_source *parts, pyr_error *error) {
    *locator = (pyr_locator){.problem = problem, .parts = parts, .buffer = pyr_list_of(1)};
    pyr_split in_header;
    PYR_TRY(pyr_matrix_read_header(&locator->grid, &in_header, &parts[PYR_MATRIX_HEADER], problem,
                                   error));
    if (!pyr_split_equal(split, &in_header))
        return PYR_FAIL(error, PYR_DAMAGED,
                        "the table is damaged: its header contradicts its descriptor");
    for (int side = ROWS; side <= COLUMNS; side++) {
        pyr_half *half = &locator->halves[side];
        PYR_TAKE(half->stickers, &locator->pool, problem->stickers, error);
        for (size_t sticker = 0; sticker < problem->stickers; sticker++)
            if (split->kind == PYR_BY_TWISTS || split->in_rows[sticker] == (side == ROWS))
                half->stickers[half->degree++] = (pyr_point)sticker;
        half->words = pyr_half_words(&problem->action, half->degree);
    }
    locator->columns = parts[PYR_MATRIX_COLUMNS];
    if (locator->columns.data != NULL || locator->columns.size > SMALL_MAP)
        return PYR_OK;
    uint8_t *copy = NULL;
    PYR_TAKE(copy, &locator->pool, locator->columns.size, error);
    locator->columns.data = copy;
    return pyr_source_read(copy, &parts[PYR_MATRIX_COLUMNS], 0, locator->columns.size, error);
}

void pyr_locator_clear(pyr_locator *locator) {
    pyr_list_clear(&locator->buffer);
    pyr_pool_clear(&locator->pool);
}

static void take_half(pyr_colour *half, const pyr_locator *locator, const pyr_colour *colouring,
                      int side) {
    pyr_pull(half, colouring, locator->halves[side].stickers, locator->halves[side].degree);
    if (locator->grid.by_twist)
        pyr_project_colours(half, &locator->problem->puzzle, side == COLUMNS);
}

pyr_status pyr_locate(pyr_cell *cell, pyr_locator *locator, const pyr_colour *colouring,
                      pyr_error *error) {
    const pyr_action *action = &locator->problem->action;
    const pyr_half *rows = &locator->halves[ROWS];
    const pyr_half *columns = &locator->halves[COLUMNS];
    pyr_colour half[PYR_MAX_POINTS];
    uint64_t key[PYR_MAX_HALF_WORDS];
    uint64_t row = 0;
    uint64_t column = 0;
    *cell = (pyr_cell){.row = PYR_NO_ROW};
    if (locator->grid.merged > 0)
        return cosets_locate(cell, locator, colouring, error);
    take_half(half, locator, colouring, ROWS);
    const uint32_t normaliser = pack_row(key, action, half, rows->degree);
    PYR_TRY(pyr_map_get_stored(&row, &locator->buffer, &locator->parts[PYR_MATRIX_ROWS], key,
                               rows->words, error));
    if (row == 0)
        return PYR_OK;
    take_half(half, locator, colouring, COLUMNS);
    if (action->renaming)
        rename_all(half, compose(pyr_entry_extra(row), normaliser), columns->degree);
    pyr_half_pack(key, action, half, columns->degree);
    PYR_TRY(pyr_map_get_stored(&column, &locator->buffer, &locator->columns, key, columns->words,
                               error));
    if (column != 0)
        *cell = (pyr_cell){.row = pyr_entry_number(row),
                           .panel = pyr_entry_extra(column),
                           .place = pyr_entry_number(column)};
    return PYR_OK;
}

static size_t row_degree(const pyr_problem *problem, const pyr_split *split) {
    size_t degree = 0;
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        degree += split->in_rows[sticker];
    return degree;
}

static size_t header_bytes(const pyr_problem *problem, const pyr_split *split) {
    return cosets_places_at(problem) + (size_t)split->rows * split->merged * sizeof(pyr_point);
}

double pyr_matrix_part_bytes(const pyr_problem *problem, const pyr_split *split) {
    const size_t degree = row_degree(problem, split);
    size_t column_degree = problem->stickers - degree;
    if (split->kind == PYR_BY_COSETS)
        column_degree = split->merged;
    else if (split->kind == PYR_BY_TWISTS)
        column_degree = degree;
    const uint64_t columns = (uint64_t)(split->panels * split->panel_columns);
    return (double)(header_bytes(problem, split) +
                    pyr_map_bytes(pyr_half_words(&problem->action, degree), (uint64_t)split->rows) +
                    pyr_map_bytes(pyr_half_words(&problem->action, column_degree), columns));
}

double pyr_matrix_bytes(const pyr_problem *problem, const pyr_split *split) {
    const size_t each =
        problem->move_count * sizeof(pyr_link) + problem->stickers * sizeof(pyr_colour);
    const double products = split->merged > 0 ? split->panel_columns * split->panel_columns : 0;
    return pyr_matrix_part_bytes(problem, split) + products * sizeof(uint16_t) +
           (split->rows + pyr_split_row_cells(split)) * (double)each;
}

static pyr_status renaming_number(uint32_t *number, pyr_list *renamings, uint32_t renaming,
                                  pyr_error *error) {
    const uint32_t *known = renamings->items;
    for (*number = 0; *number < renamings->count; ++*number)
        if (known[*number] == renaming)
            return PYR_OK;
    return pyr_list_append(renamings, &renaming, 1, error);
}

/* Finds a colouring's row, or makes it the representative of a new one. */
static pyr_status find_row(pyr_link *found, pyr_numbering *rows, const pyr_neighbour *next,
                           pyr_error *error) {
    uint64_t entry = pyr_map_get(rows->map, next->key);
    if (entry == 0) {
        entry = pyr_entry_of(rows->count, invert(next->normaliser));
        PYR_TRY(pyr_map_put(rows->map, next->key, entry, error));
        PYR_TRY(pyr_numbering_add(rows, next->colouring, error));
    }
    found->to = pyr_entry_number(entry);
    return renaming_number(&found->renaming, rows->context,
                           compose(pyr_entry_extra(entry), next->normaliser), error);
}

/* Finds a colouring's column, or adds it to panel 0 and its renamings to the others. */
static pyr_status find_column(pyr_link *found, pyr_numbering *columns, const pyr_neighbour *next,
                              pyr_error *error) {
    const size_t degree = columns->action.degree;
    const pyr_list *renamings = columns->context;
    const uint64_t entry = pyr_map_get(columns->map, next->key);
    *found = (pyr_link){.to = entry != 0 ? pyr_entry_number(entry) : (uint32_t)columns->count,
                        .renaming = pyr_entry_extra(entry)};
    if (entry != 0)
        return PYR_OK;
    for (uint32_t panel = 0; panel < renamings->count; panel++) {
        pyr_colour image[PYR_MAX_POINTS];
        pyr_copy(image, next->colouring, degree);
        rename_all(image, *(const uint32_t *)pyr_list_at(renamings, panel), degree);
        pyr_half_pack(next->key, &columns->action, image, degree);
        PYR_TRY(pyr_map_put(columns->map, next->key, pyr_entry_of(columns->count, panel), error));
    }
    return pyr_numbering_add(columns, next->colouring, error);
}

static void key_row(pyr_neighbour *next, const pyr_numbering *rows) {
    next->normaliser = pack_row(next->key, &rows->action, next->colouring, rows->action.degree);
}

static void key_column(pyr_neighbour *next, const pyr_numbering *columns) {
    pyr_half_pack(next->key, &columns->action, next->colouring, columns->action.degree);
}

/* The rows called for generators of the group of renamings. This completes and tabulates it. */
static pyr_status multiply_renamings(pyr_matrix *matrix, size_t order, pyr_error *error) {
    pyr_list *renamings = &matrix->renamings;
    PYR_TAKE(matrix->products, &matrix->pool, order * order, error);
    PYR_TAKE(matrix->inverses, &matrix->pool, order, error);
    for (size_t newest = 0; newest < renamings->count; newest++) {
        for (size_t pair = 0; pair < 2 * (newest + 1); pair++) {
            const size_t a = pair % 2 == 0 ? newest : pair / 2;
            const size_t b = pair % 2 == 0 ? pair / 2 : newest;
            const uint32_t *known = renamings->items;
            uint32_t product = 0;
            PYR_TRY(renaming_number(&product, renamings, compose(known[a], known[b]), error));
            if (renamings->count > order)
                continue;
            matrix->products[a * order + b] = (uint16_t)product;
            if (product == 0)
                matrix->inverses[a] = (uint16_t)b;
        }
    }
    if (renamings->count != order)
        return PYR_FAIL(error, PYR_INTERNAL, "a half's renamings contradict its exact count");
    return PYR_OK;
}

static pyr_status tabulate_columns(pyr_matrix *matrix, const pyr_grid *grid, size_t move_count,
                                   pyr_error *error) {
    const size_t cells = grid->panels * grid->panel_cells;
    PYR_TAKE(matrix->column_origins, &matrix->pool, move_count * cells, error);
    for (size_t move = 0; move < move_count; move++) {
        uint32_t *origins = matrix->column_origins + move * cells;
        for (size_t column = 0; column < cells; column++) {
            const size_t panel = column / grid->panel_cells;
            const size_t place = column % grid->panel_cells;
            size_t image = column; /* padding stays where it is */
            if (place < matrix->panel_columns) {
                const pyr_link *link = &matrix->column_moves[place * move_count + move];
                image =
                    matrix->products[panel * grid->panels + link->renaming] * grid->panel_cells +
                    link->to;
            }
            origins[image] = (uint32_t)column;
        }
    }
    return PYR_OK;
}

static pyr_status number_halves(pyr_grid *grid, pyr_matrix *matrix, const pyr_problem *problem,
                                const pyr_split *split, const pyr_resources *resources,
                                pyr_error *error) {
    pyr_numbering rows = {.make_key = key_row,
                          .find = find_row,
                          .context = &matrix->renamings,
                          .map = &matrix->maps[ROWS],
                          .capacity = (size_t)split->rows};
    pyr_numbering columns = {.make_key = key_column,
                             .find = find_column,
                             .context = &matrix->renamings,
                             .map = &matrix->maps[COLUMNS],
                             .capacity = (size_t)split->panel_columns};
    bool in_columns[PYR_MAX_POINTS];
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        in_columns[sticker] = split->kind == PYR_BY_TWISTS || !split->in_rows[sticker];
    PYR_TRY(
        pyr_numbering_init(&rows, &matrix->pool, problem, split->in_rows, rows.capacity, error));
    PYR_TRY(pyr_numbering_init(&columns, &matrix->pool, problem, in_columns,
                               columns.capacity * (size_t)split->panels, error));
    if (split->kind == PYR_BY_TWISTS) { /* each half has a copy of the target */
        pyr_project_colours((pyr_colour *)rows.action.colouring, &problem->puzzle, false);
        pyr_project_colours((pyr_colour *)columns.action.colouring, &problem->puzzle, true);
    }
    PYR_TRY(pyr_numbering_run(&rows, &matrix->pool, resources, error));
    PYR_TRY(multiply_renamings(matrix, (size_t)split->panels, error));
    PYR_TRY(pyr_numbering_run(&columns, &matrix->pool, resources, error));
    matrix->row_moves = rows.links;
    matrix->column_moves = columns.links;
    matrix->row_colourings = rows.colourings;
    matrix->column_colourings = columns.colourings;
    matrix->panel_columns = columns.count;
    *grid = (pyr_grid){.rows = rows.count,
                       .panels = matrix->renamings.count,
                       .panel_cells = pyr_divide_up(columns.count, PYR_LANES) * PYR_LANES,
                       .merged = 0,
                       .by_twist = split->kind == PYR_BY_TWISTS};
    return tabulate_columns(matrix, grid, problem->move_count, error);
}

pyr_status pyr_matrix_init(pyr_matrix *matrix, const pyr_problem *problem, const pyr_split *split,
                           const pyr_resources *resources, pyr_error *error) {
    *matrix = (pyr_matrix){.renamings = pyr_list_of(sizeof(uint32_t))};
    const size_t size = header_bytes(problem, split);
    pyr_grid *grid = pyr_pool_take(&matrix->pool, 1, size, error);
    if (grid == NULL)
        return PYR_NO_MEMORY;
    uint8_t *in_rows = (uint8_t *)(grid + 1);
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        in_rows[sticker] = split->in_rows[sticker];
    if (split->kind == PYR_BY_COSETS)
        PYR_TRY(cosets_number(grid, matrix, problem, split, resources, error));
    else
        PYR_TRY(number_halves(grid, matrix, problem, split, resources, error));
    matrix->parts[PYR_MATRIX_HEADER] = pyr_source_on(grid, size);
    matrix->parts[PYR_MATRIX_ROWS] = pyr_map_source(&matrix->maps[ROWS]);
    matrix->parts[PYR_MATRIX_COLUMNS] = pyr_map_source(&matrix->maps[COLUMNS]);
    return pyr_locator_init(&matrix->locator, problem, split, matrix->parts, error);
}

void pyr_matrix_clear(pyr_matrix *matrix) {
    pyr_locator_clear(&matrix->locator);
    pyr_list_clear(&matrix->renamings);
    pyr_map_clear(&matrix->maps[ROWS]);
    pyr_map_clear(&matrix->maps[COLUMNS]);
    pyr_pool_clear(&matrix->pool);
}

pyr_cell pyr_matrix_move(const pyr_matrix *matrix, const pyr_cell *cell, size_t move) {
    const size_t moves = matrix->locator.problem->move_count;
    const size_t panels = matrix->locator.grid.panels;
    const pyr_link row = matrix->row_moves[cell->row * moves + move];
    if (matrix->locator.grid.merged > 0)
        return (pyr_cell){.row = row.to,
                          .panel = 0,
                          .place =
                              matrix->products[row.renaming * matrix->panel_columns + cell->place]};
    const pyr_link column = matrix->column_moves[cell->place * moves + move];
    const size_t panel = matrix->products[cell->panel * panels + column.renaming];
    return (pyr_cell){.row = row.to,
                      .panel = matrix->products[row.renaming * panels + panel],
                      .place = column.to};
}

void pyr_matrix_colouring(pyr_colour *colouring, const pyr_matrix *matrix, size_t row,
                          size_t column) {
    const pyr_half *rows = &matrix->locator.halves[ROWS];
    const pyr_half *columns = &matrix->locator.halves[COLUMNS];
    const size_t cells = matrix->locator.grid.panel_cells;
    if (matrix->locator.grid.merged > 0) {
        cosets_colouring(colouring, matrix, row, column);
        return;
    }
    pyr_colour half[PYR_MAX_POINTS];
    pyr_copy(half, matrix->column_colourings + column % cells * columns->degree, columns->degree);
    rename_all(half, *(const uint32_t *)pyr_list_at(&matrix->renamings, column / cells),
               columns->degree);
    for (size_t i = 0; i < rows->degree; i++)
        colouring[rows->stickers[i]] = matrix->row_colourings[row * rows->degree + i];
    for (size_t i = 0; i < columns->degree; i++)
        colouring[columns->stickers[i]] =
            (pyr_colour)(half[i] + (matrix->locator.grid.by_twist ? colouring[i] : 0));
}

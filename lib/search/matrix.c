#include "search/matrix.h"

#include "base/number.h"
#include "base/parallel.h"
#include "search/kernel/kernel.h"

enum {
    ROWS,
    COLUMNS
};

enum {
    LINKS_PER_TASK = 512,
    NUMBERING_THREADS = 4 /* more would only wait for their turn */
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

static unsigned colour_bits(const pyr_action *action) {
    return PYR_MAX(1, pyr_bits_for(action->colours));
}

static size_t key_words(const pyr_action *action, size_t degree) {
    return pyr_divide_up(degree, 64 / colour_bits(action));
}

static void pack_half(uint64_t *key, const pyr_action *action, const pyr_colour *half,
                      size_t degree) {
    const unsigned bits = colour_bits(action);
    const size_t per_word = 64 / bits;
    for (size_t first = 0; first < degree; first += per_word) {
        uint64_t word = 0;
        for (size_t i = first; i < PYR_MIN(degree, first + per_word); i++)
            word = word << bits | half[i];
        *key++ = word;
    }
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
    pack_half(key, action, half, degree);
    return renaming;
}

static uint64_t entry_of(size_t number, uint32_t extra) {
    return 1 + number + ((uint64_t)extra << 32);
}

static uint32_t number_in(uint64_t entry) {
    return (uint32_t)(entry - 1);
}

static uint32_t extra_in(uint64_t entry) {
    return (uint32_t)(entry >> 32);
}

pyr_status pyr_locator_init(pyr_locator *locator, const pyr_problem *problem,
                            const pyr_source *parts, pyr_error *error) {
    *locator = (pyr_locator){.problem = problem, .parts = parts, .room = pyr_list_of(1)};
    const pyr_source *header = &parts[PYR_MATRIX_HEADER];
    uint8_t in_rows[PYR_MAX_POINTS];
    PYR_TRY(pyr_source_read(&locator->grid, header, 0, sizeof locator->grid, error));
    PYR_TRY(pyr_source_read(in_rows, header, sizeof locator->grid, problem->stickers, error));
    for (int side = ROWS; side <= COLUMNS; side++) {
        pyr_half *half = &locator->halves[side];
        PYR_TAKE(half->stickers, &locator->pool, problem->stickers, error);
        for (size_t sticker = 0; sticker < problem->stickers; sticker++)
            if ((in_rows[sticker] != 0) == (side == ROWS))
                half->stickers[half->degree++] = (pyr_point)sticker;
        half->words = key_words(&problem->action, half->degree);
    }
    return PYR_OK;
}

void pyr_locator_clear(pyr_locator *locator) {
    pyr_list_clear(&locator->room);
    pyr_pool_clear(&locator->pool);
}

pyr_status pyr_locate(pyr_cell *cell, pyr_locator *locator, const pyr_colour *colouring,
                      pyr_error *error) {
    const pyr_action *action = &locator->problem->action;
    const pyr_half *rows = &locator->halves[ROWS];
    const pyr_half *columns = &locator->halves[COLUMNS];
    pyr_colour half[PYR_MAX_POINTS];
    uint64_t key[PYR_MAX_POINTS];
    uint64_t row = 0;
    uint64_t column = 0;
    *cell = (pyr_cell){.row = PYR_NO_ROW};
    pyr_pull(half, colouring, rows->stickers, rows->degree);
    const uint32_t normaliser = pack_row(key, action, half, rows->degree);
    PYR_TRY(pyr_map_get_stored(&row, &locator->room, &locator->parts[PYR_MATRIX_ROWS], key,
                               rows->words, error));
    if (row == 0)
        return PYR_OK;
    pyr_pull(half, colouring, columns->stickers, columns->degree);
    if (action->renaming)
        rename_all(half, compose(extra_in(row), normaliser), columns->degree);
    pack_half(key, action, half, columns->degree);
    PYR_TRY(pyr_map_get_stored(&column, &locator->room, &locator->parts[PYR_MATRIX_COLUMNS], key,
                               columns->words, error));
    if (column != 0)
        *cell = (pyr_cell){number_in(row), extra_in(column), number_in(column)};
    return PYR_OK;
}

static size_t row_degree(const pyr_problem *problem, const pyr_split *split) {
    size_t degree = 0;
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        degree += split->in_rows[sticker];
    return degree;
}

double pyr_matrix_part_bytes(const pyr_problem *problem, const pyr_split *split) {
    const size_t degree = row_degree(problem, split);
    const uint64_t columns = (uint64_t)(split->segments * split->segment_columns);
    return (
        double)(pyr_map_bytes(key_words(&problem->action, degree), (uint64_t)split->rows) +
                pyr_map_bytes(key_words(&problem->action, problem->stickers - degree), columns));
}

double pyr_matrix_bytes(const pyr_problem *problem, const pyr_split *split) {
    const size_t each =
        problem->move_count * sizeof(pyr_link) + problem->stickers * sizeof(pyr_colour);
    return pyr_matrix_part_bytes(problem, split) +
           (split->rows + pyr_split_row_cells(split)) * (double)each;
}

typedef struct neighbour {
    pyr_colour *colouring;
    uint64_t *key;
    uint32_t normaliser;
} neighbour;

/* One half being numbered, by breadth-first search from the target's. */
typedef struct numbering {
    pyr_matrix *matrix;
    int side;
    pyr_action action; /* its generators are the moves toward the target */
    pyr_map *map;
    pyr_map slots; /* a copy for prefetching; the map has its full size from the start */
    pyr_colour *colourings;
    size_t count;
    size_t capacity;
    pyr_link *links;
    size_t wave_first;
    size_t wave_end;
    neighbour *neighbours;
} numbering;

static pyr_status begin_numbering(numbering *half, pyr_matrix *matrix, const pyr_problem *problem,
                                  const pyr_split *split, int side, pyr_error *error) {
    pyr_action whole = problem->action;
    pyr_point *moves = NULL;
    bool keep[PYR_MAX_POINTS];
    PYR_TAKE(moves, &matrix->pool, problem->move_count * problem->stickers, error);
    for (size_t move = 0; move < problem->move_count; move++)
        pyr_copy(moves + move * problem->stickers, problem->moves[move].toward, problem->stickers);
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        keep[sticker] = split->in_rows[sticker] == (side == ROWS);
    whole.generators = moves;
    whole.generator_count = problem->move_count;
    *half = (numbering){.matrix = matrix,
                        .side = side,
                        .map = &matrix->maps[side],
                        .capacity = (size_t)(side == ROWS ? split->rows : split->segment_columns)};
    PYR_TRY(pyr_action_restrict(&half->action, &matrix->pool, &whole, keep, error));
    PYR_TAKE(half->colourings, &matrix->pool, half->capacity * half->action.degree, error);
    *half->map = pyr_map_of(key_words(&whole, half->action.degree));
    return pyr_map_reserve(half->map, half->capacity * (side == ROWS ? 1 : (size_t)split->segments),
                           error);
}

static pyr_status add_colouring(numbering *half, const pyr_colour *colouring, pyr_error *error) {
    if (half->count == half->capacity)
        return PYR_FAIL(error, PYR_DAMAGED, "a half has more colourings than its exact count");
    pyr_copy(half->colourings + half->count++ * half->action.degree, colouring,
             half->action.degree);
    return PYR_OK;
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
static pyr_status find_row(pyr_link *found, numbering *rows, const neighbour *next,
                           pyr_error *error) {
    uint64_t entry = pyr_map_get(rows->map, next->key);
    if (entry == 0) {
        entry = entry_of(rows->count, invert(next->normaliser));
        PYR_TRY(pyr_map_put(rows->map, next->key, entry, error));
        PYR_TRY(add_colouring(rows, next->colouring, error));
    }
    found->to = number_in(entry);
    return renaming_number(&found->renaming, &rows->matrix->renamings,
                           compose(extra_in(entry), next->normaliser), error);
}

/* Finds a colouring's column, or adds it to segment 0 and its renamings to the others. */
static pyr_status find_column(pyr_link *found, numbering *columns, const neighbour *next,
                              pyr_error *error) {
    const size_t degree = columns->action.degree;
    const pyr_list *renamings = &columns->matrix->renamings;
    const uint64_t entry = pyr_map_get(columns->map, next->key);
    *found = (pyr_link){entry != 0 ? number_in(entry) : (uint32_t)columns->count, extra_in(entry)};
    if (entry != 0)
        return PYR_OK;
    for (uint32_t segment = 0; segment < renamings->count; segment++) {
        pyr_colour image[PYR_MAX_POINTS];
        pyr_copy(image, next->colouring, degree);
        rename_all(image, *(const uint32_t *)pyr_list_at(renamings, segment), degree);
        pack_half(next->key, &columns->action, image, degree);
        PYR_TRY(pyr_map_put(columns->map, next->key, entry_of(columns->count, segment), error));
    }
    return add_colouring(columns, next->colouring, error);
}

static void make_key(neighbour *next, const numbering *half) {
    if (half->side == ROWS)
        next->normaliser = pack_row(next->key, &half->action, next->colouring, half->action.degree);
    else
        pack_half(next->key, &half->action, next->colouring, half->action.degree);
}

static pyr_status find(pyr_link *found, numbering *half, const neighbour *next, pyr_error *error) {
    return (half->side == ROWS ? find_row : find_column)(found, half, next, error);
}

/* The links of a wave are cut into tasks. Their keys are made on any thread, and then numbered in
 * order, so the numbering does not depend on the threads. */
static size_t links_in_task(const numbering *half, size_t task) {
    return PYR_MIN(LINKS_PER_TASK, half->wave_end - half->wave_first - task * LINKS_PER_TASK);
}

static pyr_status make_neighbours(void *context, size_t worker, size_t task, pyr_error *error) {
    const numbering *half = context;
    const pyr_action *action = &half->action;
    (void)error;
    for (size_t i = 0; i < links_in_task(half, task); i++) {
        const size_t link = half->wave_first + task * LINKS_PER_TASK + i;
        neighbour *next = &half->neighbours[worker * LINKS_PER_TASK + i];
        pyr_pull(next->colouring,
                 half->colourings + link / action->generator_count * action->degree,
                 pyr_action_generator(action, link % action->generator_count), action->degree);
        make_key(next, half);
        pyr_map_prefetch(&half->slots, next->key);
    }
    return PYR_OK;
}

static pyr_status number_neighbours(void *context, size_t worker, size_t task, pyr_error *error) {
    numbering *half = context;
    pyr_link *links = half->links + half->wave_first + task * LINKS_PER_TASK;
    for (size_t i = 0; i < links_in_task(half, task); i++)
        PYR_TRY(find(&links[i], half, &half->neighbours[worker * LINKS_PER_TASK + i], error));
    return PYR_OK;
}

static pyr_status number_half(numbering *half, size_t threads, pyr_error *error) {
    const pyr_action *action = &half->action;
    pyr_pool *pool = &half->matrix->pool;
    pyr_colour *colourings = NULL;
    uint64_t *keys = NULL;
    threads = PYR_MIN(threads, NUMBERING_THREADS);
    PYR_TAKE(half->links, pool, half->capacity * action->generator_count, error);
    PYR_TAKE(half->neighbours, pool, threads * LINKS_PER_TASK, error);
    PYR_TAKE(colourings, pool, threads * LINKS_PER_TASK * action->degree, error);
    PYR_TAKE(keys, pool, threads * LINKS_PER_TASK * half->map->words, error);
    for (size_t i = 0; i < threads * LINKS_PER_TASK; i++)
        half->neighbours[i] =
            (neighbour){colourings + i * action->degree, keys + i * half->map->words, 0};
    half->slots = *half->map;
    pyr_copy(colourings, action->colouring, action->degree);
    make_key(half->neighbours, half);
    PYR_TRY(find(half->links, half, half->neighbours, error));
    while (half->wave_end < half->count * action->generator_count) {
        half->wave_first = half->wave_end;
        half->wave_end = half->count * action->generator_count;
        const size_t tasks = pyr_divide_up(half->wave_end - half->wave_first, LINKS_PER_TASK);
        PYR_TRY(pyr_parallel(&(pyr_tasks){tasks, make_neighbours, number_neighbours, half}, threads,
                             error));
    }
    return PYR_OK;
}

/* The rows called for generators of the group of renamings. This completes and tabulates it. */
static pyr_status multiply_renamings(pyr_matrix *matrix, size_t order, pyr_error *error) {
    pyr_list *renamings = &matrix->renamings;
    PYR_TAKE(matrix->products, &matrix->pool, order * order, error);
    for (size_t newest = 0; newest < renamings->count; newest++) {
        for (size_t pair = 0; pair < 2 * (newest + 1); pair++) {
            const size_t a = pair % 2 == 0 ? newest : pair / 2;
            const size_t b = pair % 2 == 0 ? pair / 2 : newest;
            const uint32_t *known = renamings->items;
            uint32_t product = 0;
            PYR_TRY(renaming_number(&product, renamings, compose(known[a], known[b]), error));
            if (renamings->count <= order)
                matrix->products[a * order + b] = (uint16_t)product;
        }
    }
    if (renamings->count != order)
        return PYR_FAIL(error, PYR_DAMAGED, "a half's renamings contradict its exact count");
    return PYR_OK;
}

static pyr_status tabulate_columns(pyr_matrix *matrix, const pyr_grid *grid, size_t move_count,
                                   pyr_error *error) {
    const size_t cells = grid->segments * grid->segment_cells;
    PYR_TAKE(matrix->column_origins, &matrix->pool, move_count * cells, error);
    for (size_t move = 0; move < move_count; move++) {
        uint32_t *origins = matrix->column_origins + move * cells;
        for (size_t column = 0; column < cells; column++) {
            const size_t segment = column / grid->segment_cells;
            const size_t place = column % grid->segment_cells;
            size_t image = column; /* padding stays where it is */
            if (place < matrix->segment_columns) {
                const pyr_link *link = &matrix->column_moves[place * move_count + move];
                image = matrix->products[segment * grid->segments + link->renaming] *
                            grid->segment_cells +
                        link->to;
            }
            origins[image] = (uint32_t)column;
        }
    }
    return PYR_OK;
}

static pyr_status list_parts(pyr_matrix *matrix, const pyr_grid *grid, const pyr_problem *problem,
                             const pyr_split *split, pyr_error *error) {
    const size_t size = sizeof *grid + problem->stickers;
    uint8_t *header = NULL;
    PYR_TAKE(header, &matrix->pool, size, error);
    memcpy(header, grid, sizeof *grid);
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        header[sizeof *grid + sticker] = split->in_rows[sticker];
    matrix->parts[PYR_MATRIX_HEADER] = pyr_source_on(header, size);
    matrix->parts[PYR_MATRIX_ROWS] = pyr_map_source(&matrix->maps[ROWS]);
    matrix->parts[PYR_MATRIX_COLUMNS] = pyr_map_source(&matrix->maps[COLUMNS]);
    return pyr_locator_init(&matrix->locator, problem, matrix->parts, error);
}

pyr_status pyr_matrix_init(pyr_matrix *matrix, const pyr_problem *problem, const pyr_split *split,
                           size_t threads, pyr_error *error) {
    *matrix = (pyr_matrix){.renamings = pyr_list_of(sizeof(uint32_t))};
    numbering rows;
    numbering columns;

    PYR_TRY(begin_numbering(&rows, matrix, problem, split, ROWS, error));
    PYR_TRY(begin_numbering(&columns, matrix, problem, split, COLUMNS, error));
    PYR_TRY(number_half(&rows, threads, error));
    PYR_TRY(multiply_renamings(matrix, (size_t)split->segments, error));
    PYR_TRY(number_half(&columns, threads, error));
    matrix->row_moves = rows.links;
    matrix->column_moves = columns.links;
    matrix->row_colourings = rows.colourings;
    matrix->column_colourings = columns.colourings;
    matrix->segment_columns = columns.count;
    const pyr_grid grid = {rows.count, matrix->renamings.count,
                           pyr_divide_up(columns.count, PYR_LANES) * PYR_LANES};
    PYR_TRY(tabulate_columns(matrix, &grid, problem->move_count, error));
    return list_parts(matrix, &grid, problem, split, error);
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
    const size_t segments = matrix->locator.grid.segments;
    const pyr_link row = matrix->row_moves[cell->row * moves + move];
    const pyr_link column = matrix->column_moves[cell->place * moves + move];
    const size_t segment = matrix->products[cell->segment * segments + column.renaming];
    return (pyr_cell){row.to, matrix->products[row.renaming * segments + segment], column.to};
}

void pyr_matrix_colouring(pyr_colour *colouring, const pyr_matrix *matrix, size_t row,
                          size_t column) {
    const pyr_half *rows = &matrix->locator.halves[ROWS];
    const pyr_half *columns = &matrix->locator.halves[COLUMNS];
    const size_t cells = matrix->locator.grid.segment_cells;
    pyr_colour half[PYR_MAX_POINTS];
    pyr_copy(half, matrix->column_colourings + column % cells * columns->degree, columns->degree);
    rename_all(half, *(const uint32_t *)pyr_list_at(&matrix->renamings, column / cells),
               columns->degree);
    for (size_t i = 0; i < rows->degree; i++)
        colouring[rows->stickers[i]] = matrix->row_colourings[row * rows->degree + i];
    for (size_t i = 0; i < columns->degree; i++)
        colouring[columns->stickers[i]] = half[i];
}

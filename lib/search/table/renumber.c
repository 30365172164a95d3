#include "search/table/renumber.h"

#include "base/prefetch.h"

enum {
    ROWS_PER_POLL = 1 << 16,
    SLOTS_PER_READ = 1 << 12,
    CHAINS = 16 /* cycles of rows that are followed side by side, so that their misses overlap */
};

static void renumber_references(pyr_matrix *matrix, const uint32_t *numbers) {
    const size_t links = matrix->locator.grid.rows * matrix->locator.problem->move_count;
    pyr_map *map = &matrix->maps[0];
    for (size_t i = 0; i < links; i++)
        matrix->row_moves[i].to = numbers[matrix->row_moves[i].to];
    for (size_t slot = 0; slot < map->capacity; slot++) {
        uint64_t *entry = map->slots + slot * (map->words + 1);
        if (*entry != 0)
            *entry = pyr_entry_of(numbers[pyr_entry_number(*entry)], pyr_entry_extra(*entry));
    }
}

static void swap_items(void *items, size_t size, size_t a, size_t b) {
    uint8_t held[PYR_MAX_MOVES * sizeof(pyr_link) + PYR_MAX_POINTS * sizeof(pyr_colour)];
    memcpy(held, (char *)items + a * size, size);
    memcpy((char *)items + a * size, (char *)items + b * size, size);
    memcpy((char *)items + b * size, held, size);
}

static void fetch_row(const pyr_matrix *matrix, const uint32_t *numbers, size_t row) {
    const size_t moves = matrix->locator.problem->move_count;
    pyr_prefetch(numbers + row);
    pyr_prefetch(matrix->row_moves + row * moves);
    pyr_prefetch(matrix->row_moves + (row + 1) * moves - 1);
    pyr_prefetch(matrix->row_colourings + row * matrix->locator.halves[0].degree);
}

/* Sends the row that lies at `place` to where it belongs, and takes what was there. False if it was
 * already home. */
static bool send_home(pyr_matrix *matrix, uint32_t *numbers, size_t place) {
    const size_t home = numbers[place];
    if (home == place)
        return false;
    swap_items(matrix->row_moves, matrix->locator.problem->move_count * sizeof(pyr_link), place,
               home);
    swap_items(matrix->row_colourings, matrix->locator.halves[0].degree * sizeof(pyr_colour), place,
               home);
    numbers[place] = numbers[home];
    numbers[home] = (uint32_t)home;
    fetch_row(matrix, numbers, numbers[place]);
    return true;
}

/* The tables are among the largest things in memory, so their rows are moved in place. */
pyr_status pyr_matrix_renumber(pyr_matrix *matrix, uint32_t *numbers, const pyr_hooks *hooks,
                               pyr_error *error) {
    const size_t rows = matrix->locator.grid.rows;
    size_t places[CHAINS] = {0};
    size_t next_place = 0;
    renumber_references(matrix, numbers);
    for (size_t round = 0, busy = 1; busy > 0; round++) {
        if (round % ROWS_PER_POLL == 0)
            PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        busy = 0;
        for (size_t chain = 0; chain < CHAINS; chain++) {
            if (send_home(matrix, numbers, places[chain])) {
                busy++;
            } else if (next_place < rows) {
                places[chain] = next_place++;
                busy++;
            }
        }
    }
    return PYR_OK;
}

static pyr_status numbered_differently(pyr_error *error) {
    return PYR_FAIL(error, PYR_DAMAGED, "the stored table numbers its states differently");
}

/* The context points to the bytes that should come next. */
static pyr_status expect_bytes(void *context, const void *bytes, size_t size, pyr_error *error) {
    const uint8_t **expected = context;
    if (memcmp(bytes, *expected, size) != 0)
        return numbered_differently(error);
    *expected += size;
    return PYR_OK;
}

/* A slot of the stored map must be the matrix's own, but for the row's number. */
static bool match_slot(uint32_t *numbers, bool *taken, const pyr_matrix *matrix,
                       const uint64_t *own, const uint64_t *stored) {
    const pyr_grid *grid = &matrix->locator.grid;
    if (memcmp(own + 1, stored + 1, matrix->maps[0].words * sizeof *own) != 0)
        return false;
    if (*own == 0 || *stored == 0)
        return *own == *stored;
    const uint32_t row = pyr_entry_number(*own);
    const uint32_t number = pyr_entry_number(*stored);
    const bool is_fixed = row == 0 || grid->merged > 0;
    if (number >= grid->rows || taken[number] || (is_fixed && number != row))
        return false;
    taken[number] = true;
    numbers[row] = number;
    return pyr_entry_extra(*own) == pyr_entry_extra(*stored);
}

static pyr_status match_rows(uint32_t *numbers, const pyr_matrix *matrix, const pyr_source *stored,
                             pyr_pool *pool, pyr_error *error) {
    const pyr_map *map = &matrix->maps[0];
    const size_t slot_words = map->words + 1;
    bool *taken = NULL;
    uint64_t *slots = NULL;
    PYR_TAKE(taken, pool, matrix->locator.grid.rows, error);
    PYR_TAKE(slots, pool, SLOTS_PER_READ * slot_words, error);
    for (size_t first = 0; first < map->capacity; first += SLOTS_PER_READ) {
        const size_t count = PYR_MIN(SLOTS_PER_READ, map->capacity - first);
        PYR_TRY(pyr_source_read(slots, stored, first * slot_words * sizeof *slots,
                                count * slot_words * sizeof *slots, error));
        for (size_t i = 0; i < count; i++)
            if (!match_slot(numbers, taken, matrix, map->slots + (first + i) * slot_words,
                            slots + i * slot_words))
                return numbered_differently(error);
    }
    return PYR_OK;
}

pyr_status pyr_matrix_match_stored(uint32_t *numbers, const pyr_matrix *matrix,
                                   const pyr_source *stored, pyr_error *error) {
    for (size_t part = 0; part < PYR_MATRIX_PARTS; part++) {
        const uint8_t *expected = matrix->parts[part].data;
        if (stored[part].size != matrix->parts[part].size)
            return numbered_differently(error);
        if (part != PYR_MATRIX_ROWS)
            PYR_TRY(pyr_source_copy(expect_bytes, &expected, &stored[part], NULL, error));
    }
    pyr_pool pool = {0};
    const pyr_status status = match_rows(numbers, matrix, &stored[PYR_MATRIX_ROWS], &pool, error);
    pyr_pool_clear(&pool);
    return status;
}

pyr_status pyr_matrix_renumber_as_stored(pyr_matrix *matrix, const pyr_source *stored,
                                         const pyr_hooks *hooks, pyr_error *error) {
    pyr_pool pool = {0};
    uint32_t *numbers = NULL;
    PYR_TAKE(numbers, &pool, matrix->locator.grid.rows, error);
    pyr_status status = pyr_matrix_match_stored(numbers, matrix, stored, error);
    if (status == PYR_OK)
        status = pyr_matrix_renumber(matrix, numbers, hooks, error);
    pyr_pool_clear(&pool);
    return status;
}

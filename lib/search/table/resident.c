/* Parts are taken in order, and a part from its start. That takes the most useful bytes first:
 * every path ends in the shallow layers, and a matrix's rows are numbered from the target's. */
#include "search/table/resident.h"

/* ---- The order of the rows ---- */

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
                             pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    const pyr_map *map = &matrix->maps[0];
    const size_t slot_words = map->words + 1;
    bool *taken = NULL;
    uint64_t *slots = NULL;
    PYR_TAKE(taken, &pool, matrix->locator.grid.rows, error);
    PYR_TAKE(slots, &pool, SLOTS_PER_READ * slot_words, error);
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
    return match_rows(numbers, matrix, &stored[PYR_MATRIX_ROWS], error);
}

/* ---- Loading ---- */

/* A part of which only the first bytes are in memory. */
typedef struct partial {
    const pyr_source *whole;
    uint8_t *bytes;
    uint64_t size;
} partial;

static pyr_status read_partial(void *context, void *buffer, uint64_t offset, size_t size,
                               pyr_error *error) {
    const partial *part = context;
    if (offset + size > part->size)
        return pyr_source_read(buffer, part->whole, offset, size, error);
    memcpy(buffer, part->bytes + offset, size);
    return PYR_OK;
}

/* Replaces a source by one that has its first `size` bytes in memory. */
static pyr_status load_part(pyr_source *source, pyr_resident *self, const pyr_source *stored,
                            uint64_t size, const pyr_hooks *hooks, pyr_error *error) {
    partial *part = NULL;

    PYR_TAKE(part, &self->pool, 1, error);
    PYR_TAKE(part->bytes, &self->pool, size, error);
    part->whole = stored;
    part->size = size;
    PYR_TRY(pyr_source_load(part->bytes, stored, size, hooks, error));
    self->bytes += size;
    if (size == stored->size)
        *source = pyr_source_on(part->bytes, size);
    else
        *source = (pyr_source){.size = stored->size,
                               .read = read_partial,
                               .context = part,
                               .checked = stored->checked,
                               .caller_only = stored->caller_only};
    return PYR_OK;
}

static pyr_status load_matrix(pyr_resident *self, const pyr_table *stored,
                              const pyr_problem *problem, const pyr_orbit *orbit, uint64_t memory,
                              const pyr_resources *resources, pyr_error *error) {
    pyr_split split;
    PYR_TRY(pyr_table_measure_split(&split, stored, problem, orbit, error));
    const double bytes = pyr_matrix_bytes(problem, &split);
    if (bytes + (double)pyr_table_bytes(stored) > (double)memory)
        return PYR_OK;
    PYR_TRY(pyr_table_rebuild_matrix(&self->matrix, stored, problem, &split, resources, error));
    self->table.matrix = &self->matrix;
    self->bytes += (uint64_t)bytes;
    return PYR_OK;
}

pyr_status pyr_resident_load(pyr_resident *resident, const pyr_table *stored,
                             const pyr_problem *problem, const pyr_orbit *orbit, uint64_t memory,
                             const pyr_resources *resources, pyr_error *error) {
    pyr_source *parts = NULL;
    *resident = (pyr_resident){.table = *stored};
    PYR_TAKE(parts, &resident->pool, stored->part_count, error);
    resident->table.parts = parts;
    if (!pyr_table_has_keys(stored) && stored->matrix == NULL && orbit != NULL)
        PYR_TRY(load_matrix(resident, stored, problem, orbit, memory, resources, error));
    for (size_t i = 0; i < stored->part_count; i++) {
        const uint64_t size = PYR_MIN(stored->parts[i].size, memory - resident->bytes);
        parts[i] = stored->parts[i];
        if (resident->table.matrix != NULL && i < PYR_MATRIX_PARTS)
            parts[i] = resident->table.matrix->parts[i];
        else if (parts[i].data == NULL && size > 0)
            PYR_TRY(
                load_part(&parts[i], resident, &stored->parts[i], size, &resources->hooks, error));
    }
    return PYR_OK;
}

void pyr_resident_clear(pyr_resident *resident) {
    pyr_matrix_clear(&resident->matrix);
    pyr_pool_clear(&resident->pool);
    *resident = (pyr_resident){0};
}

pyr_status pyr_table_rebuild_matrix(pyr_matrix *matrix, const pyr_table *table,
                                    const pyr_problem *problem, const pyr_split *split,
                                    const pyr_resources *resources, pyr_error *error) {
    PYR_TRY(pyr_matrix_init(matrix, problem, split, resources, error));
    PYR_SCOPED(pyr_pool) pool = {0};
    uint32_t *numbers = NULL;
    PYR_TAKE(numbers, &pool, matrix->locator.grid.rows, error);
    PYR_TRY(pyr_matrix_match_stored(numbers, matrix, table->parts, error));
    return pyr_matrix_renumber(matrix, numbers, &resources->hooks, error);
}

pyr_status pyr_table_measure_split(pyr_split *split, const pyr_table *table,
                                   const pyr_problem *problem, const pyr_orbit *orbit,
                                   pyr_error *error) {
    *split = table->descriptor.split;
    PYR_TRY(pyr_split_measure(split, problem, orbit, error));
    if (split->kind == PYR_NO_SPLIT)
        return PYR_FAIL(error, PYR_DAMAGED,
                        "the table is damaged: these rules have no such matrix");
    return PYR_OK;
}

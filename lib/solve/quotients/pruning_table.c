#include "solve/quotients/pruning_table.h"

#include "base/number.h"
#include "base/parallel.h"
#include "search/matrix/build.h"

enum {
    WORDS_PER_TASK = 1 << 16
};

/* ---- Interleaving ---- */

typedef struct interleaver {
    pyr_pruning_table *table;
    const pyr_table *given;
} interleaver;

static pyr_status interleave(void *context, size_t thread, size_t task, pyr_error *error) {
    const interleaver *self = context;
    const size_t planes = self->table->planes;
    const size_t first_plane = pyr_first_plane(self->given);
    const size_t first = task * WORDS_PER_TASK;
    const size_t count = PYR_MIN(self->table->matrix.words - first, (size_t)WORDS_PER_TASK);
    PYR_SCOPED(pyr_list) buffer = pyr_list_of(1);
    (void)thread;
    for (size_t plane = 0; first_plane + plane < self->given->part_count; plane++) {
        uint64_t *codes = self->table->codes + first * planes + plane;
        const uint8_t *bytes = NULL;
        PYR_TRY(pyr_source_view(&bytes, &buffer, &self->given->parts[first_plane + plane],
                                first * sizeof *codes, count * sizeof *codes, error));
        for (size_t i = 0; i < count; i++)
            memcpy(&codes[i * planes], bytes + i * sizeof *codes, sizeof *codes);
    }
    return PYR_OK;
}

/* One plane among the interleaved ones, as a source. */
typedef struct plane_source {
    const uint64_t *first;
    size_t step;
} plane_source;

static pyr_status read_plane(void *context, void *buffer, uint64_t offset, size_t size,
                             pyr_error *error) {
    const plane_source *self = context;
    uint8_t *bytes = buffer;
    (void)error;
    for (uint64_t at = offset; at < offset + size; at++)
        *bytes++ = (uint8_t)(self->first[at / 8 * self->step] >> at % 8 * 8);
    return PYR_OK;
}

static pyr_status open_reader(pyr_pruning_table *self, const pyr_table *given,
                              const pyr_codec *codec, pyr_error *error) {
    const size_t first_plane = pyr_first_plane(given);
    pyr_source *parts = NULL;
    plane_source *planes = NULL;
    uint64_t *layers = NULL;
    PYR_TAKE(parts, &self->pool, given->part_count, error);
    PYR_TAKE(planes, &self->pool, self->planes, error);
    PYR_TAKE(layers, &self->pool, given->depth + 1, error);
    memcpy(layers, given->layers, (given->depth + 1) * sizeof *layers);
    memcpy(parts, self->matrix.parts, first_plane * sizeof *parts);
    for (size_t i = 0; first_plane + i < given->part_count; i++) {
        planes[i] = (plane_source){.first = self->codes + i, .step = self->planes};
        parts[first_plane + i] = (pyr_source){.size = self->matrix.words * sizeof *self->codes,
                                              .read = read_plane,
                                              .context = &planes[i]};
    }
    self->table = (pyr_table){.descriptor = given->descriptor,
                              .depth = given->depth,
                              .complete = true,
                              .layers = layers,
                              .parts = parts,
                              .part_count = given->part_count,
                              .matrix = &self->matrix};
    return pyr_reader_init(&self->reader, codec, &self->table, error);
}

/* ---- The table ---- */

static pyr_status make_matrix(pyr_pruning_table *self, const pyr_table *given,
                              const pyr_analysis *analysis, const pyr_resources *resources,
                              pyr_error *error) {
    const pyr_layout *layout = &given->descriptor.layout;
    pyr_matrix_size size = {0};
    bool same = false;
    PYR_TRY(pyr_table_check_parts(given, error));
    if (!layout->is_early)
        PYR_TRY(pyr_table_measure(&size, given, analysis->problem, &analysis->orbit, error));
    if (size.rows > 0 && size.rows <= UINT32_MAX && given->depth <= PYR_MAX_BOUND &&
        64 * size.widest <= 1 << PYR_IMAGE_COLUMN_BITS) {
        PYR_TRY(pyr_matrix_init(&self->matrix, analysis->problem, layout, &size, resources, error));
        PYR_TRY(pyr_matrix_matches(&same, &self->matrix, given->parts, error));
    }
    self->bytes = (uint64_t)(size.bytes - size.passing_bytes);
    return same ? PYR_OK : PYR_FAIL(error, PYR_LIMIT, "its table cannot guide a search");
}

pyr_status pyr_pruning_table_init(pyr_pruning_table *table, const pyr_table *given,
                                  const pyr_analysis *analysis, const pyr_resources *resources,
                                  pyr_error *error) {
    *table = (pyr_pruning_table){.planes = 2,
                                 .has_residues = given->descriptor.encoding == PYR_MATRIX_MOD3};
    PYR_TRY(make_matrix(table, given, analysis, resources, error));
    while (pyr_first_plane(given) + table->planes < given->part_count)
        table->planes *= 2;
    const uint64_t words = table->matrix.words;
    PYR_TAKE(table->codes, &table->pool, words * table->planes, error);
    table->bytes += words * table->planes * sizeof *table->codes;
    const pyr_tasks tasks = {.count = pyr_divide_up(words, WORDS_PER_TASK),
                             .work = interleave,
                             .context = &(interleaver){table, given},
                             .hooks = &resources->hooks};
    PYR_TRY(pyr_parallel(&tasks, pyr_table_can_be_shared(given) ? resources->threads : 1, error));
    return open_reader(table, given, &analysis->codec, error);
}

void pyr_pruning_table_clear(pyr_pruning_table *table) {
    pyr_reader_clear(&table->reader);
    pyr_matrix_clear(&table->matrix);
    pyr_pool_clear(&table->pool);
    *table = (pyr_pruning_table){0};
}

static inline pyr_image image_at(const pyr_cell *cell, size_t bound) {
    return (pyr_image){.numeral = (uint32_t)cell->numeral,
                       .column = cell->column & ((1U << PYR_IMAGE_COLUMN_BITS) - 1),
                       .bound = (uint8_t)bound};
}

pyr_status pyr_pruning_table_find(bool *found, pyr_image *image, pyr_pruning_table *table,
                                  const pyr_colour *colouring, pyr_error *error) {
    pyr_cell cell;
    size_t depth = 0;
    PYR_TRY(pyr_locate(&cell, &table->reader.locator, colouring, error));
    PYR_TRY(pyr_reader_depth(&depth, &table->reader, colouring, 0, error));
    *found = depth != PYR_NO_DEPTH;
    *image = image_at(&cell, depth);
    return PYR_OK;
}

/* ---- Moving images ---- */

/* No move lowers a depth by more than one, so the new one is at least the first number from there
 * on that has the right residue. Where moves can be undone, it is just that. */
static inline unsigned next_bound(const pyr_pruning_table *table, const uint64_t *words,
                                  unsigned bit, unsigned before) {
    unsigned code = (unsigned)((words[0] >> bit & 1) | (words[1] >> bit & 1) << 1);
    if (table->has_residues) {
        const unsigned least = before - (before > 0);
        return least + (code + 2 - least % 3) % 3;
    }
    for (size_t plane = 2; plane < table->planes; plane++)
        code |= (unsigned)(words[plane] >> bit & 1) << plane;
    return code - 1;
}

/* A move reads a link, then a column, and then a code, and each may be far away in memory. The
 * processor fetches the most at once from a loop that does nothing else. */
static inline void fetch_all(const void *const *addresses, size_t count) {
    for (size_t i = 0; i < count; i++)
        pyr_prefetch(addresses[i]);
}

void pyr_move_images(const pyr_image_step *steps, size_t count) {
    const void *wanted[PYR_LANES];
    pyr_numeral numerals[PYR_LANES];
    pyr_cell cells[PYR_LANES];
    for (size_t i = 0; i < count; i++) {
        const pyr_matrix *matrix = &steps[i].table->matrix;
        pyr_find_digits(&numerals[i], matrix, steps[i].image->numeral);
        wanted[i] = &matrix->links[pyr_first_link(matrix, &numerals[i], steps[i].move)];
    }
    fetch_all(wanted, count);
    for (size_t i = 0; i < count; i++) {
        const pyr_passage *passages = steps[i].table->matrix.passages.items;
        const pyr_link *link = wanted[i];
        wanted[i] = &passages[link->passage].near.map.images[steps[i].image->column];
    }
    fetch_all(wanted, count);
    for (size_t i = 0; i < count; i++) {
        const pyr_pruning_table *table = steps[i].table;
        pyr_follow_move(&cells[i], &table->matrix, &numerals[i], steps[i].image->column,
                        steps[i].move);
        wanted[i] =
            table->codes + pyr_cell_number(&table->matrix.locator, &cells[i]) / 64 * table->planes;
    }
    fetch_all(wanted, count);
    for (size_t i = 0; i < count; i++)
        *steps[i].image =
            image_at(&cells[i], next_bound(steps[i].table, wanted[i], cells[i].column % 64,
                                           steps[i].image->bound));
}

#include "search/dense/row.h"

#include "search/kernel/kernel.h"

/* ---- Sets of cells ---- */

typedef enum form {
    LIST,
    HOLES,
    PLAIN,
    SQUEEZED
} form;

pyr_status pyr_row_shapes_make(pyr_row_shape **shapes, pyr_pool *pool, const pyr_matrix *matrix,
                               const pyr_kernel *kernel, bool squeezed, pyr_error *error) {
    uint64_t *empty = NULL;
    PYR_TAKE(empty, pool, matrix->widest, error);
    PYR_TAKE(*shapes, pool, matrix->bands.count, error);
    for (size_t band = 0; band < matrix->bands.count; band++) {
        const pyr_band_columns *columns = pyr_columns_of(matrix, band);
        const size_t words = pyr_band_at(matrix, band)->words;
        (*shapes)[band] = (pyr_row_shape){.words = words,
                                          .tiles = words / PYR_SLICE_WORDS,
                                          .cells = columns->count,
                                          .colourings = columns->colourings,
                                          .squeezed = squeezed,
                                          .full = columns->full,
                                          .empty = empty,
                                          .kernel = kernel};
    }
    return PYR_OK;
}

static form form_of(const pyr_row_shape *shape, pyr_cell_set set) {
    if (pyr_set_is_list(shape, set))
        return LIST;
    if (shape->cells - set.count <= pyr_most_listed(shape->words))
        return HOLES;
    return set.words == shape->words ? PLAIN : SQUEEZED;
}

static size_t pack_list(uint64_t *room, const pyr_row_shape *shape, const uint64_t *plain,
                        const uint64_t *other) {
    pyr_listed_column *columns = (pyr_listed_column *)room;
    const size_t count = shape->kernel->list_differences(columns, plain, other, shape->tiles);
    columns[count] = 0;
    return (count + 1) / 2;
}

pyr_cell_set pyr_set_pack(uint64_t *room, const pyr_row_shape *shape, const uint64_t *plain,
                          uint32_t count) {
    pyr_cell_set set = {.count = count, .data = room};
    const form wanted = form_of(shape, set);
    size_t words = shape->words;
    if (wanted == LIST)
        words = pack_list(room, shape, plain, shape->empty);
    else if (wanted == HOLES)
        words = count == shape->cells ? 0 : pack_list(room, shape, plain, shape->full);
    else if (shape->squeezed)
        words = shape->kernel->squeeze(room, plain, shape->full, shape->words);
    if (words >= shape->words) {
        words = shape->words;
        memcpy(room, plain, words * sizeof *plain);
    }
    set.words = (uint32_t)words;
    return set;
}

const uint64_t *pyr_set_plain(uint64_t *buffer, const pyr_row_shape *shape, pyr_cell_set set) {
    const pyr_listed_column *columns = (const pyr_listed_column *)set.data;
    if (set.count == 0)
        return shape->empty;
    if (set.count == shape->cells)
        return shape->full;
    switch (form_of(shape, set)) {
    case LIST:
        memset(buffer, 0, shape->words * sizeof *buffer);
        for (size_t i = 0; i < set.count; i++)
            pyr_add_cell(buffer, columns[i]);
        break;
    case HOLES:
        memcpy(buffer, shape->full, shape->words * sizeof *buffer);
        for (size_t i = 0; i < shape->cells - set.count; i++)
            pyr_drop_cell(buffer, columns[i]);
        break;
    case PLAIN:
        return set.data;
    case SQUEEZED:
        shape->kernel->unsqueeze(buffer, set.data, shape->full, shape->words);
        break;
    }
    return buffer;
}

size_t pyr_set_cells(uint32_t *columns, uint64_t *buffer, const pyr_row_shape *shape,
                     pyr_cell_set set) {
    if (form_of(shape, set) != LIST)
        return shape->kernel->list_differences(columns, pyr_set_plain(buffer, shape, set),
                                               shape->empty, shape->tiles);
    if (set.count > 0)
        memcpy(columns, set.data, set.count * sizeof *columns);
    return set.count;
}

size_t pyr_set_holes(uint32_t *columns, uint64_t *buffer, const pyr_row_shape *shape,
                     pyr_cell_set set) {
    if (form_of(shape, set) != HOLES)
        return shape->kernel->list_differences(columns, pyr_set_plain(buffer, shape, set),
                                               shape->full, shape->tiles);
    memcpy(columns, set.data, (shape->cells - set.count) * sizeof *columns);
    return shape->cells - set.count;
}

size_t pyr_count_below(const pyr_listed_column *columns, size_t count, uint32_t column) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (columns[middle] < column)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_listed(const uint64_t *data, size_t count, uint32_t column) {
    const pyr_listed_column *columns = (const pyr_listed_column *)data;
    const size_t place = pyr_count_below(columns, count, column);
    return place < count && columns[place] == column;
}

static bool squeezed_holds(const uint64_t *data, uint32_t column) {
    for (size_t skipped = 0; skipped < column / (64 * 64); skipped++)
        data += 2 + __builtin_popcountll(data[1]);
    const uint64_t word_bit = (uint64_t)1 << column / 64 % 64;
    if ((data[1] & word_bit) == 0)
        return (data[0] & word_bit) != 0;
    return pyr_has_cell(data + 2 + __builtin_popcountll(data[1] & (word_bit - 1)), column % 64);
}

bool pyr_set_holds(const pyr_row_shape *shape, pyr_cell_set set, uint32_t column) {
    switch (form_of(shape, set)) {
    case LIST:
        return is_listed(set.data, set.count, column);
    case HOLES:
        return !is_listed(set.data, shape->cells - set.count, column);
    case PLAIN:
        return pyr_has_cell(set.data, column);
    default:
        return squeezed_holds(set.data, column);
    }
}

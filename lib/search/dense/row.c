#include "search/dense/row.h"

#include "search/kernel/kernel.h"

/* ---- Sets of cells ---- */

typedef enum form {
    LIST,
    HOLES,
    PLAIN,
    SQUEEZED
} form;

pyr_status pyr_row_shape_init(pyr_row_shape *shape, pyr_pool *pool, const pyr_matrix *matrix,
                              bool squeezed, pyr_error *error) {
    const pyr_grid *grid = &matrix->locator.grid;
    const size_t words = grid->panels * grid->panel_cells / 64;
    uint64_t *full = NULL;
    PYR_TAKE(full, pool, 2 * words, error);
    for (size_t panel = 0; panel < grid->panels; panel++)
        for (size_t place = 0; place < matrix->panel_columns; place++)
            pyr_add_cell(full, panel * grid->panel_cells + place);
    *shape = (pyr_row_shape){.words = words,
                             .tiles = words / PYR_SLICE_WORDS,
                             .cells = (uint32_t)(grid->panels * matrix->panel_columns),
                             .squeezed = squeezed,
                             .full = full,
                             .empty = full + words};
    return PYR_OK;
}

static form form_of(const pyr_row_shape *shape, pyr_cell_set set) {
    if (pyr_set_is_list(shape, set))
        return LIST;
    if (shape->cells - set.count <= pyr_most_listed(shape->words))
        return HOLES;
    return set.words == shape->words ? PLAIN : SQUEEZED;
}

/* Lists the columns in which two plain rows differ. */
static size_t list_differences(pyr_listed_column *columns, const uint64_t *a, const uint64_t *b,
                               size_t words) {
    size_t count = 0;
    for (size_t first = 0; first < words; first += 64) {
        uint64_t differing = 0; /* a mask of words, which spares a branch on each of them */
        for (size_t i = PYR_MIN(words, first + 64); i-- > first;)
            differing = differing << 1 | (a[i] != b[i]);
        for (; differing != 0; differing &= differing - 1) {
            const size_t word = first + (size_t)__builtin_ctzll(differing);
            for (uint64_t cells = a[word] ^ b[word]; cells != 0; cells &= cells - 1)
                columns[count++] = (uint32_t)(64 * word + (size_t)__builtin_ctzll(cells));
        }
    }
    return count;
}

static size_t pack_list(uint64_t *room, const uint64_t *plain, const uint64_t *other,
                        size_t words) {
    pyr_listed_column *columns = (pyr_listed_column *)room;
    const size_t count = list_differences(columns, plain, other, words);
    columns[count] = 0;
    return (count + 1) / 2;
}

static size_t squeeze(uint64_t *room, const pyr_row_shape *shape, const uint64_t *plain) {
    uint64_t *end = room;
    for (size_t first = 0; first < shape->words; first += 64) {
        const size_t count = PYR_MIN(64, shape->words - first);
        uint64_t *masks = end;
        uint64_t empty = 0;
        uint64_t mixed = 0;
        end += 2;
        for (size_t i = 0; i < count; i++) {
            const uint64_t word = plain[first + i];
            const uint64_t is_empty = word == 0;
            const uint64_t is_mixed = (word != shape->full[first + i]) & !is_empty;
            *end = word;
            end += is_mixed;
            empty |= is_empty << i;
            mixed |= is_mixed << i;
        }
        masks[0] = empty;
        masks[1] = mixed;
    }
    return (size_t)(end - room);
}

pyr_cell_set pyr_set_pack(uint64_t *room, const pyr_row_shape *shape, const uint64_t *plain,
                          uint32_t count) {
    pyr_cell_set set = {.count = count, .data = room};
    const form wanted = form_of(shape, set);
    size_t words = shape->words;
    if (wanted == LIST)
        words = pack_list(room, plain, shape->empty, shape->words);
    else if (wanted == HOLES)
        words = count == shape->cells ? 0 : pack_list(room, plain, shape->full, shape->words);
    else if (shape->squeezed)
        words = squeeze(room, shape, plain);
    if (words >= shape->words) {
        words = shape->words;
        memcpy(room, plain, words * sizeof *plain);
    }
    set.words = (uint32_t)words;
    return set;
}

static void unsqueeze(uint64_t *plain, const pyr_row_shape *shape, const uint64_t *data) {
    memcpy(plain, shape->full, shape->words * sizeof *plain);
    for (size_t first = 0; first < shape->words; first += 64) {
        uint64_t empty = *data++;
        uint64_t mixed = *data++;
        for (; empty != 0; empty &= empty - 1)
            plain[first + (size_t)__builtin_ctzll(empty)] = 0;
        for (; mixed != 0; mixed &= mixed - 1)
            plain[first + (size_t)__builtin_ctzll(mixed)] = *data++;
    }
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
        unsqueeze(buffer, shape, set.data);
        break;
    }
    return buffer;
}

size_t pyr_set_cells(uint32_t *columns, uint64_t *buffer, const pyr_row_shape *shape,
                     pyr_cell_set set) {
    if (form_of(shape, set) != LIST)
        return list_differences(columns, pyr_set_plain(buffer, shape, set), shape->empty,
                                shape->words);
    if (set.count > 0)
        memcpy(columns, set.data, set.count * sizeof *columns);
    return set.count;
}

size_t pyr_set_holes(uint32_t *columns, uint64_t *buffer, const pyr_row_shape *shape,
                     pyr_cell_set set) {
    if (form_of(shape, set) != HOLES)
        return list_differences(columns, pyr_set_plain(buffer, shape, set), shape->full,
                                shape->words);
    memcpy(columns, set.data, (shape->cells - set.count) * sizeof *columns);
    return shape->cells - set.count;
}

static bool is_listed(const uint64_t *data, size_t count, uint32_t column) {
    const pyr_listed_column *columns = (const pyr_listed_column *)data;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (columns[middle] < column)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && columns[low] == column;
}

static bool squeezed_holds(const uint64_t *data, uint32_t column) {
    for (size_t skipped = 0; skipped < column / (64 * 64); skipped++)
        data += 2 + __builtin_popcountll(data[1]);
    const uint64_t word_bit = (uint64_t)1 << column / 64 % 64;
    if ((data[1] & word_bit) == 0)
        return (data[0] & word_bit) == 0;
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

#include "search/matrix/matrix.h"

#include "base/number.h"

void pyr_matrix_clear(pyr_matrix *matrix) {
    pyr_locator_clear(&matrix->locator);
    for (size_t digit = 0; digit < PYR_DIGITS; digit++)
        pyr_digit_clear(&matrix->digits[digit]);
    pyr_list_clear(&matrix->passages);
    pyr_list_clear(&matrix->bands);
    pyr_list_clear(&matrix->band_columns);
    pyr_elements_clear(&matrix->local_elements);
    pyr_list_clear(&matrix->orbit_starts);
    pyr_list_clear(&matrix->goals);
    pyr_pool_clear(&matrix->links_pool);
    pyr_pool_clear(&matrix->pool);
}

pyr_status pyr_matrix_add_band(pyr_matrix *matrix, uint64_t rows, size_t cells,
                               pyr_band_columns columns, pyr_error *error) {
    const pyr_band band = {.first_row = matrix->rows,
                           .first_word = matrix->words,
                           .words = pyr_divide_up(cells, PYR_LANES) * PYR_SLICE_WORDS};
    if (columns.full == NULL) {
        uint64_t *full = NULL;
        PYR_TAKE(full, &matrix->pool, band.words, error);
        memset(full, 0xff, cells / 64 * sizeof *full);
        if (cells % 64 != 0)
            full[cells / 64] = ((uint64_t)1 << cells % 64) - 1;
        columns.full = full;
    }
    matrix->rows += rows;
    matrix->words += rows * band.words;
    matrix->widest = PYR_MAX(matrix->widest, band.words);
    PYR_TRY(pyr_list_append(&matrix->bands, &band, 1, error));
    return pyr_list_append(&matrix->band_columns, &columns, 1, error);
}

uint64_t pyr_row_of_word(const pyr_matrix *matrix, uint64_t word) {
    const pyr_band *band = pyr_band_at(matrix, matrix->bands.count - 1);
    while (band->first_word > word)
        band--;
    return band->first_row + (word - band->first_word) / band->words;
}

/* The context points to the bytes that should come next, or to NULL once some have not. */
static pyr_status expect_bytes(void *context, const void *bytes, size_t size, pyr_error *error) {
    const uint8_t **expected = context;
    (void)error;
    if (*expected != NULL)
        *expected = memcmp(bytes, *expected, size) == 0 ? *expected + size : NULL;
    return PYR_OK;
}

pyr_status pyr_matrix_matches(bool *same, const pyr_matrix *matrix, const pyr_source *stored,
                              pyr_error *error) {
    *same = true;
    for (size_t part = 0; *same && part < pyr_numbering_parts(&matrix->layout); part++) {
        const uint8_t *expected = NULL;
        if (stored[part].size == matrix->parts[part].size) {
            expected = matrix->parts[part].data;
            PYR_TRY(pyr_source_copy(expect_bytes, &expected, &stored[part], NULL, error));
        }
        *same = expected != NULL;
    }
    return PYR_OK;
}

size_t pyr_list_exits(pyr_exit *exits, const pyr_matrix *matrix, uint64_t row,
                      const bool *skipped) {
    pyr_numeral from;
    size_t count = 0;
    pyr_find_digits(&from, matrix, pyr_numeral_at(matrix, row));
    for (size_t move = 0; move < matrix->problem->move_count; move++) {
        if (skipped != NULL && skipped[move])
            continue;
        const size_t end = pyr_first_link(matrix, &from, move + 1);
        for (size_t link = pyr_first_link(matrix, &from, move); link < end; link++)
            exits[count++] = (pyr_exit){.to = pyr_follow_link(matrix, &from, move, link),
                                        .passage = matrix->links[link].passage};
    }
    return count;
}

void pyr_matrix_neighbours(pyr_cell *neighbours, const pyr_matrix *matrix, const pyr_cell *cell) {
    pyr_numeral from;
    pyr_find_digits(&from, matrix, cell->numeral);
    for (size_t move = 0; move < matrix->problem->move_count; move++)
        pyr_follow_move(&neighbours[move], matrix, &from, cell->column, move);
}

/* A colour is the sum of what the digits see of it. What a point sees of a whole piece is noted at
 * that piece's first sticker, in `pieces`. */
static void add_value(pyr_colour *colouring, pyr_colour *pieces, const pyr_matrix *matrix,
                      size_t digit, const pyr_colour *value, const pyr_point *places) {
    const pyr_view *view = &matrix->digits[digit].view;
    for (size_t i = 0; i < view->degree; i++) {
        if (view->aspects[i] == PYR_MERGED)
            colouring[places[i]] = value[i] < view->kept ? value[i] : 0;
        else if (matrix->layout.side_in[view->stickers[i]] == digit)
            colouring[places[i]] = value[i];
        else
            pieces[matrix->firsts[places[i]]] = value[i];
    }
}

void pyr_matrix_colouring(pyr_colour *colouring, const pyr_matrix *matrix, const pyr_cell *cell) {
    const pyr_layout *layout = &matrix->layout;
    const size_t stickers = matrix->problem->stickers;
    pyr_numeral numeral = {{0}};
    pyr_find_digits(&numeral, matrix, cell->numeral);
    const pyr_point *carried = matrix->places + numeral.digits[PYR_LEAD] * matrix->place_count;
    pyr_colour pieces[PYR_MAX_POINTS];
    pyr_colour ranked[PYR_MAX_CUT_POINTS];
    PYR_ZERO(colouring, stickers);
    PYR_ZERO(pieces, stickers);
    for (size_t index = PYR_LEAD; index < PYR_DIGITS; index = pyr_next_digit(layout, index)) {
        const pyr_digit *digit = &matrix->digits[index];
        const pyr_colour *value = ranked;
        if (index != PYR_COLUMN_DIGIT)
            value = pyr_value_at(digit, numeral.digits[index]);
        else if (layout->form != PYR_CUT)
            value = pyr_value_at(digit, matrix->column_values[cell->column]);
        else
            pyr_unrank(ranked, digit->view.degree, &matrix->ranking,
                       pyr_columns_of(matrix, cell->band)->content, cell->column);
        add_value(colouring, pieces, matrix, index, value,
                  layout->carried[index] ? carried : digit->view.stickers);
        if (layout->carried[index])
            carried += digit->view.degree;
    }
    for (size_t sticker = 0; sticker < stickers; sticker++)
        colouring[sticker] = (pyr_colour)(colouring[sticker] + pieces[matrix->firsts[sticker]]);
}

bool pyr_is_goal_cell(const pyr_matrix *matrix, const pyr_cell *cell) {
    const pyr_cell *goals = matrix->goals.items;
    for (size_t i = 0; i < matrix->goals.count; i++)
        if (goals[i].row == cell->row && goals[i].column == cell->column)
            return true;
    return false;
}

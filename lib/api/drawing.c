/* Drawing through a handle. */
#include "algebra/notation.h"
#include "api/handle.h"
#include "draw/picture.h"
#include "puzzle/colouring.h"

static pyr_status read_marks(pyr_figure *figure, pyr_pool *pool, const char *permutation,
                             pyr_error *error) {
    const size_t stickers = figure->puzzle->stickers;
    pyr_point perm[PYR_MAX_POINTS];
    bool *marked = NULL;
    PYR_TRY(pyr_perm_parse(perm, permutation, stickers, error));
    PYR_TAKE(marked, pool, stickers, error);
    for (size_t sticker = 0; sticker < stickers; sticker++)
        marked[sticker] = perm[sticker] != sticker;
    if (!pyr_perm_is_identity(perm, stickers))
        figure->marked = marked;
    return PYR_OK;
}

static pyr_status read_picture(pyr_figure *figure, pyr_pool *pool, const pyr_picture *picture,
                               const pyr_puzzle *puzzle, pyr_error *error) {
    pyr_colour *colouring = NULL;
    pyr_point *numbers = NULL;
    if (picture->permutation != NULL)
        puzzle = pyr_as_defined(puzzle);
    PYR_TAKE(colouring, pool, puzzle->stickers, error);
    if (picture->permutation != NULL) {
        PYR_TAKE(numbers, pool, puzzle->stickers, error);
        PYR_TRY(pyr_perm_parse(numbers, picture->permutation, puzzle->stickers, error));
        pyr_pull(colouring, puzzle->solved, numbers, puzzle->stickers);
    } else {
        PYR_TRY(pyr_colouring_parse(colouring, picture->state != NULL ? picture->state : "solved",
                                    puzzle, error));
    }
    *figure = (pyr_figure){
        .puzzle = puzzle, .colouring = colouring, .numbers = numbers, .key = picture->has_key};
    if (picture->arrow != NULL && strlen(picture->arrow) == 1)
        figure->turn = *picture->arrow;
    if (picture->caption != NULL)
        PYR_TRY(pyr_pool_copy(&figure->caption, pool, picture->caption, error));
    return picture->marked != NULL ? read_marks(figure, pool, picture->marked, error) : PYR_OK;
}

static void draw_as_text(pyr_text *text, const pyr_figure *figure, bool ansi) {
    if (figure->puzzle->places != NULL) {
        pyr_draw_text(text, figure, ansi);
        return;
    }
    if (figure->caption != NULL)
        pyr_text_printf(text, "%s\n", figure->caption);
    pyr_colouring_write(text, figure->puzzle, figure->colouring);
    pyr_text_put(text, "\n");
}

pyr_status pyr_handle_draw(const char **drawing, pyr_handle *handle, const pyr_picture *pictures,
                           size_t count, pyr_drawing_format format, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_SCOPED(pyr_pool) pool = {0};
    const bool is_text = format == PYR_TEXT || format == PYR_ANSI;
    pyr_figure *figures = NULL;
    if (count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "there is no picture to draw");
    PYR_TAKE(figures, &pool, count, error);
    for (size_t i = 0; i < count; i++) {
        PYR_TRY(read_picture(&figures[i], &pool, &pictures[i], &handle->problem->puzzle, error));
        if (!is_text && figures[i].puzzle->places == NULL)
            return PYR_FAIL(error, PYR_BAD_INPUT,
                            "only the whole pyramid and the quadrant boards have pictures; "
                            "--format text writes any position");
    }
    pyr_text *text = pyr_handle_fresh_text(handle);
    if (!is_text)
        pyr_draw_sheet(text, figures, count, format == PYR_PDF);
    for (size_t i = 0; is_text && i < count; i++) {
        pyr_text_put(text, i > 0 ? "\n" : "");
        draw_as_text(text, &figures[i], format == PYR_ANSI);
    }
    return pyr_handle_lend_text(drawing, handle, error);
}

pyr_status pyr_handle_plot(const char **svg, pyr_handle *handle, const pyr_plot *plot,
                           pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    if (plot->count == 0 || plot->count > PYR_MAX_SERIES)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a plot has from 1 to %d series", PYR_MAX_SERIES);
    pyr_draw_plot(pyr_handle_fresh_text(handle), plot);
    return pyr_handle_lend_text(svg, handle, error);
}

pyr_status pyr_handle_scatter(const char **svg, pyr_handle *handle, const pyr_mark *marks,
                              size_t count, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    if (count == 0 || count > PYR_MAX_MARKS)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a chart has from 1 to %d marks", PYR_MAX_MARKS);
    pyr_draw_scatter(pyr_handle_fresh_text(handle), marks, count);
    return pyr_handle_lend_text(svg, handle, error);
}

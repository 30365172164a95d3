#include "solve/positions.h"

#include "base/number.h"
#include "puzzle/colouring.h"
#include "puzzle/contest.h"
#include "puzzle/formats/formats.h"
#include "puzzle/sequence.h"

#define INSTANCE_LIMIT PYR_MIB
#define BATCH_LIMIT (64 * PYR_MIB)

static void give_repaint(pyr_colour *position, const pyr_puzzle *puzzle) {
    if (puzzle->repaint != NULL)
        pyr_copy(position + puzzle->stickers, puzzle->repaint, puzzle->stickers);
    else
        pyr_perm_identity(position + puzzle->stickers, puzzle->stickers);
}

/* Adds the solved position with the puzzle's own re-paint. */
static pyr_status add_position(pyr_colour **colouring, pyr_list *positions,
                               const pyr_puzzle *puzzle, pyr_error *error) {
    PYR_TRY(pyr_list_reserve(positions, 1, error));
    *colouring = pyr_list_at(positions, positions->count++);
    pyr_copy(*colouring, puzzle->solved, puzzle->stickers);
    give_repaint(*colouring, puzzle);
    return PYR_OK;
}

static pyr_status read_instance(pyr_list *positions, pyr_cursor *cursor,
                                const position_request *request, const pyr_puzzle *puzzle,
                                pyr_error *error) {
    pyr_colour *colouring = NULL;
    bool has_repaint = false;
    const char *place = cursor->at;
    PYR_TRY(add_position(&colouring, positions, puzzle, error));
    pyr_point *repaint = colouring + puzzle->stickers;
    PYR_TRY(pyr_contest_read(colouring, repaint, &has_repaint, cursor, puzzle, error));
    if (puzzle->repaint == NULL)
        return PYR_OK;
    if (!has_repaint && !request->repaint_given && *cursor->at != '\0')
        return PYR_REJECT(cursor, cursor->at, error,
                          "found %s where the re-paint's %zu numbers should begin",
                          pyr_byte_label(*cursor->at).text, puzzle->stickers);
    if (!has_repaint && !request->repaint_given)
        return PYR_REJECT(cursor, cursor->at, error,
                          "the re-paint is missing: give its %zu numbers, or --repaint",
                          puzzle->stickers);
    if (request->repaint_given && !pyr_equal(repaint, puzzle->repaint, puzzle->stickers))
        return PYR_REJECT(cursor, place, error,
                          "this instance's re-paint is not the one given with --repaint");
    return PYR_OK;
}

static pyr_status read_instances(pyr_list *positions, pyr_cursor *cursor,
                                 const position_request *request, const pyr_puzzle *puzzle,
                                 pyr_error *error) {
    if (pyr_cursor_peek(cursor) == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s is empty", cursor->name);
    while (pyr_cursor_peek(cursor) != '\0') {
        if (positions->count > 0 && !request->batch)
            return PYR_REJECT(cursor, cursor->at, error,
                              "found %s after the instance; --batch reads several",
                              pyr_byte_label(*cursor->at).text);
        PYR_TRY(read_instance(positions, cursor, request, puzzle, error));
    }
    return PYR_OK;
}

/* A scramble file with several entries is a batch by its nature. */
static pyr_status read_foreign(pyr_list *positions, pyr_cursor cursor, position_request *request,
                               const pyr_puzzle *puzzle, pyr_error *error) {
    PYR_TRY(pyr_format_read_positions(positions, cursor, puzzle, error));
    for (size_t i = 0; i < positions->count; i++)
        give_repaint(pyr_list_at(positions, i), puzzle);
    if (positions->count > 1)
        request->batch = true;
    return PYR_OK;
}

static pyr_status read_file(pyr_list *positions, position_request *request,
                            const pyr_puzzle *puzzle, pyr_error *error) {
    const char *path = request->path != NULL ? request->path : "-";
    pyr_text text = {0};
    pyr_status status =
        pyr_input_read(&text, path, request->batch ? BATCH_LIMIT : INSTANCE_LIMIT, error);
    pyr_cursor cursor = pyr_cursor_on(pyr_input_name(path), pyr_text_string(&text));
    if (status == PYR_OK && pyr_format_has_positions(cursor))
        status = read_foreign(positions, cursor, request, puzzle, error);
    else if (status == PYR_OK)
        status = read_instances(positions, &cursor, request, puzzle, error);
    pyr_text_clear(&text);
    return status;
}

pyr_status read_positions(pyr_list *positions, position_request *request, const pyr_puzzle *puzzle,
                          pyr_error *error) {
    *positions = pyr_list_of(2 * puzzle->stickers * sizeof(pyr_colour));
    if (request->state == NULL && request->scramble == NULL)
        return read_file(positions, request, puzzle, error);
    pyr_colour *colouring = NULL;
    PYR_TRY(add_position(&colouring, positions, puzzle, error));
    pyr_list turns = pyr_list_of(sizeof(pyr_turn));
    const pyr_status status = request->state != NULL
                                  ? pyr_colouring_parse(colouring, request->state, puzzle, error)
                                  : pyr_sequence_parse(&turns, request->scramble, puzzle, error);
    if (status == PYR_OK)
        pyr_sequence_apply(colouring, puzzle, &turns);
    else
        pyr_error_wrap(error, request->state != NULL ? "--state" : "--scramble");
    pyr_list_clear(&turns);
    return status;
}

#include "common/positions.h"

#include <ctype.h>

#include "base/number.h"
#include "base/sheet.h"
#include "perm/notation.h"
#include "puzzle/builtin/repaint.h"
#include "puzzle/colouring.h"
#include "puzzle/contest.h"
#include "puzzle/formats/formats.h"
#include "puzzle/sequence.h"

#define INSTANCE_LIMIT PYR_MIB
#define BATCH_LIMIT (64 * PYR_MIB)

static size_t repaint_length(const pyr_puzzle *puzzle) {
    return puzzle->repaint != NULL ? PYR_TRIANGLES : 0;
}

static void give_repaint(pyr_colour *position, const pyr_puzzle *puzzle) {
    if (puzzle->repaint != NULL)
        pyr_copy(position + puzzle->stickers, puzzle->repaint, PYR_TRIANGLES);
}

typedef struct reading {
    pyr_list *positions;
    cli_position_request *request;
    const pyr_puzzle *puzzle;
    bool repaint_used;  /* it is among the moves */
    bool repaint_given; /* by an option, so that an instance may leave it out */
    const pyr_hooks *hooks;
} reading;

/* Makes the solved position, with the puzzle's own re-paint, in the place after the list's last. */
static pyr_status begin_position(pyr_colour **position, pyr_list *positions,
                                 const pyr_puzzle *puzzle, pyr_error *error) {
    PYR_TRY(pyr_list_reserve(positions, 1, error));
    *position = pyr_list_at(positions, positions->count);
    pyr_copy(*position, puzzle->solved, puzzle->stickers);
    give_repaint(*position, puzzle);
    return PYR_OK;
}

static bool lacks_repaint(const reading *self, bool has_repaint) {
    return self->repaint_used && !self->repaint_given && !has_repaint;
}

static bool has_other_repaint(const reading *self, const pyr_point *repaint) {
    const pyr_puzzle *puzzle = self->puzzle;
    return puzzle->repaint != NULL && self->repaint_given &&
           !pyr_equal(repaint, puzzle->repaint, PYR_TRIANGLES);
}

static const char OTHER_REPAINT[] = "this instance's re-paint is not the one given with --repaint";

/* ---- Instances one after another ---- */

static pyr_status read_instance(const reading *self, pyr_cursor *cursor, pyr_error *error) {
    const pyr_puzzle *puzzle = self->puzzle;
    pyr_colour *position = NULL;
    bool has_repaint = false;
    const char *place = cursor->at;
    PYR_TRY(begin_position(&position, self->positions, puzzle, error));
    pyr_point *repaint = position + puzzle->stickers;
    PYR_TRY(pyr_contest_read(position, repaint, &has_repaint, cursor, puzzle, error));
    if (lacks_repaint(self, has_repaint) && *cursor->at != '\0')
        return PYR_REJECT(cursor, cursor->at, error,
                          "found %s where the re-paint's %zu numbers should begin",
                          pyr_byte_label(*cursor->at).text, repaint_length(puzzle));
    if (lacks_repaint(self, has_repaint))
        return PYR_REJECT(cursor, cursor->at, error,
                          "the re-paint is missing: give its %zu numbers, or --repaint",
                          repaint_length(puzzle));
    if (has_other_repaint(self, repaint))
        return PYR_REJECT(cursor, place, error, OTHER_REPAINT);
    self->positions->count++;
    return PYR_OK;
}

/* A scramble file with several entries is a batch by its nature. */
static pyr_status read_foreign(const reading *self, pyr_cursor cursor, pyr_error *error) {
    pyr_list *positions = self->positions;
    PYR_TRY(pyr_format_read_positions(positions, cursor, self->puzzle, self->hooks, error));
    for (size_t i = 0; i < positions->count; i++)
        give_repaint(pyr_list_at(positions, i), self->puzzle);
    if (positions->count > 1)
        self->request->batch = true;
    return PYR_OK;
}

static pyr_status read_instances(void *context, pyr_cursor *cursor, pyr_error *error) {
    const reading *self = context;
    if (pyr_format_has_positions(*cursor))
        return read_foreign(self, *cursor, error);
    if (pyr_cursor_peek(cursor) == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s is empty", cursor->name);
    while (pyr_cursor_peek(cursor) != '\0') {
        if (self->positions->count > 0 && !self->request->batch)
            return PYR_REJECT(
                cursor, cursor->at, error,
                "found %s after the instance; only pyramid-solve --batch reads several",
                pyr_byte_label(*cursor->at).text);
        PYR_TRY(read_instance(self, cursor, error));
    }
    return PYR_OK;
}

/* ---- The rows of a sheet ---- */

/* A cell holds a colouring, and perhaps its re-paint. */
static pyr_status read_cell(pyr_colour *position, bool *has_repaint, const char *cell,
                            const pyr_puzzle *puzzle, pyr_error *error) {
    pyr_cursor cursor = pyr_cursor_on(NULL, cell);
    PYR_TRY(pyr_contest_read(position, position + puzzle->stickers, has_repaint, &cursor, puzzle,
                             error));
    if (pyr_cursor_peek(&cursor) != '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "found %s after the instance",
                        pyr_byte_label(*cursor.at).text);
    return PYR_OK;
}

static pyr_status read_named_cells(pyr_colour *position, bool *has_repaint,
                                   const pyr_sheet_row *row, const pyr_puzzle *puzzle,
                                   pyr_error *error) {
    if (*row->wanted[0] == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "the row's state is empty");
    PYR_TRY(read_cell(position, has_repaint, row->wanted[0], puzzle, error));
    if (puzzle->repaint == NULL || *row->wanted[1] == '\0')
        return PYR_OK;
    *has_repaint = true;
    return pyr_repaint_in_cell(position + puzzle->stickers, row->wanted[1], error);
}

static pyr_status read_unnamed_cells(pyr_colour *position, bool *has_repaint, const pyr_cells *row,
                                     const pyr_puzzle *puzzle, pyr_error *error) {
    size_t found = row->count;
    for (size_t i = 0; i < row->count; i++) {
        pyr_colour other[PYR_MAX_POINTS + PYR_TRIANGLES];
        bool comes_with_repaint = false;
        if (read_cell(other, &comes_with_repaint, row->texts[i], puzzle, error) != PYR_OK)
            continue;
        if (found < i && !pyr_equal(other, position, puzzle->stickers))
            return PYR_FAIL(error, PYR_BAD_INPUT,
                            "the row has two colourings; add a header that calls one `state`");
        found = PYR_MIN(found, i);
        if (!*has_repaint) {
            *has_repaint = comes_with_repaint;
            pyr_copy(position, other, puzzle->stickers + (comes_with_repaint ? PYR_TRIANGLES : 0));
        }
    }
    if (found == row->count)
        return read_cell(position, has_repaint, pyr_likeliest_cell(row, puzzle->stickers), puzzle,
                         error);
    for (size_t i = 0; i < row->count && puzzle->repaint != NULL; i++) {
        const bool may_name_a_run = i < found && isalpha((unsigned char)row->texts[i][0]);
        if (!may_name_a_run)
            PYR_TRY(
                pyr_repaint_notice(position + puzzle->stickers, has_repaint, row->texts[i], error));
    }
    return PYR_OK;
}

static pyr_status read_row(void *context, const pyr_sheet_row *row, pyr_error *error) {
    const reading *self = context;
    const pyr_puzzle *puzzle = self->puzzle;
    pyr_colour *position = NULL;
    bool has_repaint = false;
    PYR_TRY(begin_position(&position, self->positions, puzzle, error));
    if (row->has_header)
        PYR_TRY(read_named_cells(position, &has_repaint, row, puzzle, error));
    else
        PYR_TRY(read_unnamed_cells(position, &has_repaint, row->cells, puzzle, error));
    if (lacks_repaint(self, has_repaint))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the re-paint is missing: give a column `repaint`, or --repaint");
    if (has_other_repaint(self, position + puzzle->stickers))
        return PYR_FAIL(error, PYR_BAD_INPUT, OTHER_REPAINT);
    if (self->positions->count > 0 && !self->request->batch)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "found a second instance; only pyramid-solve --batch reads several");
    self->positions->count++;
    return PYR_OK;
}

static pyr_status read_file(reading *self, pyr_error *error) {
    /* The last is the heading of two columns that the shell has lined up with blanks. */
    static const char *const headings[] = {"state",    "states",       "input",
                                           "instance", "position",     "colouring",
                                           "coloring", "staterepaint", NULL};
    const cli_position_request *request = self->request;
    const pyr_sheet_reader reader = {.headings = {headings, pyr_repaint_headings},
                                     .items = self->positions,
                                     .read_plain = read_instances,
                                     .read_row = read_row,
                                     .context = self};
    return pyr_sheet_read(&reader, request->path != NULL ? request->path : "-",
                          request->batch ? BATCH_LIMIT : INSTANCE_LIMIT, error);
}

static pyr_status note_turned_cube(const reading *self, pyr_error *error) {
    bool is_turned = false;
    const pyr_status status =
        pyr_sequence_ends_turned(&is_turned, self->request->scramble, self->puzzle, error);
    if (status != PYR_OK)
        pyr_error_wrap(error, "--scramble");
    else if (is_turned)
        pyr_hooks_notice(self->hooks, "the scramble leaves the cube held in another way; the "
                                      "solution is for its centres where they began");
    return status;
}

pyr_status cli_read_positions(pyr_list *positions, cli_position_request *request,
                              pyr_handle *handle, const cli_arguments *arguments,
                              pyr_error *error) {
    const pyr_puzzle *puzzle = &handle->problem->puzzle;
    const bool has_repaint = handle->description.rules.repaint != NULL;
    reading self = {.positions = positions,
                    .request = request,
                    .puzzle = puzzle,
                    .repaint_used = has_repaint && !request->makes_no_moves,
                    .repaint_given = arguments->rules.repaint != NULL ||
                                     (arguments->options.run != NULL && has_repaint),
                    .hooks = &handle->resources.hooks};
    *positions = pyr_list_of((puzzle->stickers + repaint_length(puzzle)) * sizeof(pyr_colour));
    if (request->scramble != NULL)
        PYR_TRY(note_turned_cube(&self, error));
    if (request->path != NULL || (request->state == NULL && request->scramble == NULL))
        return read_file(&self, error);
    pyr_colour *colouring = NULL;
    PYR_TRY(begin_position(&colouring, positions, puzzle, error));
    positions->count++;
    if (request->state == NULL)
        return PYR_OK;
    const pyr_status status = pyr_colouring_parse(colouring, request->state, puzzle, error);
    if (status != PYR_OK)
        pyr_error_wrap(error, "--state");
    return status;
}

static pyr_status use_repaint(pyr_handle *handle, const cli_arguments *arguments,
                              const pyr_point *repaint, pyr_error *error) {
    const pyr_puzzle *puzzle = &handle->problem->puzzle;
    if (puzzle->repaint == NULL || pyr_equal(puzzle->repaint, repaint, PYR_TRIANGLES))
        return PYR_OK;
    pyr_rules rules = arguments->rules;
    pyr_text text = {0};
    if (rules.solved != NULL) /* a file is read only once */
        rules.solved = puzzle->solved_rule != NULL ? puzzle->solved_rule : "solved";
    pyr_perm_write_list(&text, repaint, PYR_TRIANGLES);
    rules.repaint = pyr_text_string(&text);
    pyr_status status = pyr_text_check(&text, error);
    if (status == PYR_OK)
        status = pyr_handle_set_rules(handle, &rules, arguments->options.run, error);
    pyr_text_clear(&text);
    return status;
}

pyr_status cli_take_position(pyr_colour *item, const cli_position_request *request,
                             pyr_handle *handle, const cli_arguments *arguments, pyr_error *error) {
    PYR_TRY(use_repaint(handle, arguments, item + handle->problem->stickers, error));
    if (request->scramble == NULL)
        return PYR_OK;
    const pyr_status status =
        pyr_sequence_play(item, request->scramble, &handle->problem->puzzle, error);
    if (status != PYR_OK)
        pyr_error_wrap(error, "--scramble");
    return status;
}

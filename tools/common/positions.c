#include "common/positions.h"

#include <ctype.h>
#include <strings.h>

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

enum {
    QUEUE_SHARE = 16 /* positions are held in this part of the room for input */
};

typedef struct reading {
    cli_positions *positions;
    const pyr_puzzle *puzzle;
    bool repaint_used;  /* it is among the moves */
    bool repaint_given; /* by an option, so that an instance may leave it out */
    const char *metric; /* that an option gives, or NULL */
    const pyr_resources *resources;
} reading;

/* The solved position, with the puzzle's own re-paint. */
static void begin_position(cli_position *position, const pyr_puzzle *puzzle) {
    memset(position, 0, offsetof(cli_position, colouring));
    position->max_depth = PYR_ANY_DEPTH;
    pyr_copy(position->colouring, puzzle->solved, puzzle->stickers);
    if (puzzle->repaint != NULL)
        pyr_copy(position->repaint, puzzle->repaint, PYR_TRIANGLES);
}

static pyr_status keep_position(const reading *self, const cli_position *position,
                                pyr_error *error) {
    PYR_TRY(pyr_hooks_poll(&self->resources->hooks, NULL, error));
    return cli_queue_add(&self->positions->queue, position, error);
}

static bool is_one_too_many(const reading *self) {
    return self->positions->queue.count > 0 && !self->positions->batch;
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
    cli_position position;
    bool has_repaint = false;
    const char *place = cursor->at;
    begin_position(&position, self->puzzle);
    PYR_TRY(pyr_contest_read(position.colouring, position.repaint, &has_repaint, cursor,
                             self->puzzle, error));
    if (lacks_repaint(self, has_repaint) && *cursor->at != '\0')
        return PYR_REJECT(cursor, cursor->at, error,
                          "found %s where the re-paint's %d numbers should begin",
                          pyr_byte_label(*cursor->at).text, PYR_TRIANGLES);
    if (lacks_repaint(self, has_repaint))
        return PYR_REJECT(cursor, cursor->at, error,
                          "the re-paint is missing: give its %d numbers, or --repaint",
                          PYR_TRIANGLES);
    if (has_other_repaint(self, position.repaint))
        return PYR_REJECT(cursor, place, error, OTHER_REPAINT);
    return keep_position(self, &position, error);
}

/* A scramble file with several entries is a batch by its nature. */
static pyr_status take_scramble(void *context, const pyr_file_position *scramble,
                                pyr_error *error) {
    const reading *self = context;
    cli_position position;
    if (scramble->metric != NULL && self->metric != NULL &&
        strcasecmp(scramble->metric, self->metric) != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the file puts this scramble in the %s metric, and --metric in another",
                        scramble->metric);
    begin_position(&position, self->puzzle);
    position.metric = scramble->metric;
    position.max_depth = scramble->max_depth;
    pyr_copy(position.colouring, scramble->colouring, self->puzzle->stickers);
    if (self->positions->queue.count > 0)
        self->positions->batch = true;
    return keep_position(self, &position, error);
}

static pyr_status read_instances(void *context, pyr_cursor *cursor, pyr_error *error) {
    const reading *self = context;
    if (pyr_format_has_positions(*cursor))
        return pyr_format_read_positions(
            (pyr_position_visitor){.visit = take_scramble, .context = context}, *cursor,
            self->puzzle, self->resources, error);
    if (pyr_cursor_peek(cursor) == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s is empty", cursor->name);
    while (pyr_cursor_peek(cursor) != '\0') {
        if (is_one_too_many(self))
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
static pyr_status read_cell(cli_position *position, bool *has_repaint, const char *cell,
                            const pyr_puzzle *puzzle, pyr_error *error) {
    pyr_cursor cursor = pyr_cursor_on(NULL, cell);
    PYR_TRY(pyr_contest_read(position->colouring, position->repaint, has_repaint, &cursor, puzzle,
                             error));
    if (pyr_cursor_peek(&cursor) != '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "found %s after the instance",
                        pyr_byte_label(*cursor.at).text);
    return PYR_OK;
}

static pyr_status read_named_cells(cli_position *position, bool *has_repaint,
                                   const pyr_sheet_row *row, const pyr_puzzle *puzzle,
                                   pyr_error *error) {
    if (*row->wanted[0] == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "the row's state is empty");
    PYR_TRY(read_cell(position, has_repaint, row->wanted[0], puzzle, error));
    if (puzzle->repaint == NULL || *row->wanted[1] == '\0')
        return PYR_OK;
    *has_repaint = true;
    return pyr_repaint_in_cell(position->repaint, row->wanted[1], error);
}

static pyr_status read_unnamed_cells(cli_position *position, bool *has_repaint,
                                     const pyr_cells *row, const pyr_puzzle *puzzle,
                                     pyr_error *error) {
    size_t found = row->count;
    for (size_t i = 0; i < row->count; i++) {
        cli_position other;
        bool comes_with_repaint = false;
        if (read_cell(&other, &comes_with_repaint, row->texts[i], puzzle, error) != PYR_OK)
            continue;
        if (found < i && !pyr_equal(other.colouring, position->colouring, puzzle->stickers))
            return PYR_FAIL(error, PYR_BAD_INPUT,
                            "the row has two colourings; add a header that calls one `state`");
        found = PYR_MIN(found, i);
        pyr_copy(position->colouring, other.colouring, puzzle->stickers);
        if (comes_with_repaint && !*has_repaint) {
            *has_repaint = true;
            pyr_copy(position->repaint, other.repaint, PYR_TRIANGLES);
        }
    }
    if (found == row->count)
        return read_cell(position, has_repaint, pyr_likeliest_cell(row, puzzle->stickers), puzzle,
                         error);
    for (size_t i = 0; i < row->count && puzzle->repaint != NULL; i++) {
        const bool may_name_a_run = i < found && isalpha((unsigned char)row->texts[i][0]);
        if (!may_name_a_run)
            PYR_TRY(pyr_repaint_notice(position->repaint, has_repaint, row->texts[i], error));
    }
    return PYR_OK;
}

static pyr_status read_row(void *context, const pyr_sheet_row *row, pyr_error *error) {
    const reading *self = context;
    const pyr_puzzle *puzzle = self->puzzle;
    cli_position position;
    bool has_repaint = false;
    begin_position(&position, puzzle);
    if (row->has_header)
        PYR_TRY(read_named_cells(&position, &has_repaint, row, puzzle, error));
    else
        PYR_TRY(read_unnamed_cells(&position, &has_repaint, row->cells, puzzle, error));
    if (lacks_repaint(self, has_repaint))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the re-paint is missing: give a column `repaint`, or --repaint");
    if (has_other_repaint(self, position.repaint))
        return PYR_FAIL(error, PYR_BAD_INPUT, OTHER_REPAINT);
    if (is_one_too_many(self))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "found a second instance; only pyramid-solve --batch reads several");
    return keep_position(self, &position, error);
}

static pyr_status read_file(reading *self, pyr_error *error) {
    /* The last is the heading of two columns that the shell has lined up with blanks. */
    static const char *const headings[] = {"state",    "states",       "input",
                                           "instance", "position",     "colouring",
                                           "coloring", "staterepaint", NULL};
    cli_positions *positions = self->positions;
    const pyr_sheet_reader reader = {.headings = {headings, pyr_repaint_headings},
                                     .items = &positions->queue.count,
                                     .read_plain = read_instances,
                                     .read_row = read_row,
                                     .context = self};
    return pyr_sheet_read(&reader, positions->path != NULL ? positions->path : "-",
                          positions->batch ? BATCH_LIMIT : INSTANCE_LIMIT, self->resources, error);
}

pyr_status cli_read_positions(cli_positions *positions, pyr_handle *handle,
                              const cli_arguments *arguments, pyr_error *error) {
    const pyr_puzzle *puzzle = &handle->problem->puzzle;
    const bool has_repaint = handle->description.rules.repaint != NULL;
    const uint64_t queue_memory = pyr_room_for_input(&handle->resources) / QUEUE_SHARE;
    reading self = {.positions = positions,
                    .puzzle = puzzle,
                    .repaint_used = has_repaint && !positions->makes_no_moves,
                    .repaint_given = arguments->rules.repaint != NULL ||
                                     (arguments->options.run != NULL && has_repaint),
                    .metric = arguments->rules.metric,
                    .resources = &handle->resources};
    positions->queue = cli_queue_of(
        offsetof(cli_position, colouring) + puzzle->stickers * sizeof(pyr_colour), queue_memory);
    if (positions->path != NULL || (positions->state == NULL && positions->scramble == NULL))
        return read_file(&self, error);
    cli_position position;
    begin_position(&position, puzzle);
    if (positions->state != NULL) {
        const pyr_status status =
            pyr_colouring_parse(position.colouring, positions->state, puzzle, error);
        if (status != PYR_OK) {
            pyr_error_wrap(error, "--state");
            return status;
        }
    }
    return keep_position(&self, &position, error);
}

/* A file is read only once, so what came from one is given as it was read. */
static pyr_status use_rules_of(const cli_position *position, pyr_handle *handle,
                               const cli_arguments *arguments, pyr_error *error) {
    const pyr_puzzle *puzzle = &handle->problem->puzzle;
    pyr_rules rules = arguments->rules;
    pyr_text repaint = {0};
    if (rules.puzzle != NULL && puzzle->source != NULL) {
        rules.puzzle = puzzle->name;
        rules.source = puzzle->source;
    }
    if (rules.solved != NULL)
        rules.solved = puzzle->solved_rule != NULL ? puzzle->solved_rule : "solved";
    if (position->metric != NULL)
        rules.metric = position->metric;
    if (puzzle->repaint != NULL) {
        pyr_perm_write_list(&repaint, position->repaint, PYR_TRIANGLES);
        rules.repaint = pyr_text_string(&repaint);
    }
    pyr_status status = pyr_text_check(&repaint, error);
    if (status == PYR_OK)
        status = pyr_handle_set_rules(handle, &rules, arguments->options.run, error);
    pyr_text_clear(&repaint);
    return status;
}

pyr_status cli_take_position(cli_position *position, cli_positions *positions, size_t index,
                             pyr_handle *handle, const cli_arguments *arguments, pyr_error *error) {
    const pyr_point *repaint = handle->problem->puzzle.repaint;
    PYR_TRY(cli_queue_get(position, &positions->queue, index, error));
    if (position->metric != positions->metric ||
        (repaint != NULL && !pyr_equal(repaint, position->repaint, PYR_TRIANGLES)))
        PYR_TRY(use_rules_of(position, handle, arguments, error));
    positions->metric = position->metric;
    if (positions->scramble == NULL)
        return PYR_OK;
    const pyr_status status =
        pyr_sequence_play(position->colouring, positions->scramble, &handle->problem->puzzle,
                          &handle->resources.hooks, error);
    if (status == PYR_BAD_INPUT)
        pyr_error_wrap(error, "--scramble");
    return status;
}

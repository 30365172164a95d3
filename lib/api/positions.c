/* Reading a file of positions: contest instances, a sheet, or the files of other programs. */
#include <ctype.h>

#include "api/handle.h"
#include "base/file.h"
#include "base/machine.h"
#include "puzzle/builtin/tetrahedron.h"
#include "puzzle/colouring.h"
#include "puzzle/formats/formats.h"
#include "puzzle/formats/sheet.h"

#define INSTANCE_LIMIT PYR_MIB
#define BATCH_LIMIT (64 * PYR_MIB)

enum {
    QUEUE_SHARE = 16 /* positions are held in this part of the room for input */
};

/* It is stored only as far as the puzzle has stickers. */
typedef struct entry {
    const char *metric; /* these two are as its file says, or NULL and PYR_ANY_DEPTH */
    size_t max_depth;
    pyr_point repaint[PYR_TRIANGLES]; /* if the puzzle has one */
    pyr_colour colouring[PYR_MAX_POINTS];
} entry;

struct pyr_positions {
    pyr_handle *handle;
    bool several;
    bool needs_repaint;       /* from each instance */
    const char *usual_metric; /* of the handle, when the file was read */

    size_t count; /* lowering it takes the latest entries back */
    size_t most_held;
    size_t first_held; /* a multiple of that */
    pyr_list held;     /* the entries from there on */
    bool is_unsaved;   /* some of those are not in the file */
    pyr_spill file;    /* of all the entries, if there are too many to hold */
    uint64_t bytes;    /* that have been taken from the handle's memory */

    pyr_text state;
    pyr_pool pool;
};

static const pyr_puzzle *puzzle_of(const pyr_positions *self) {
    return &self->handle->problem->puzzle;
}

/* Holds the entries among which the one with this index is, or is to be put. */
static pyr_status hold_entries(pyr_positions *self, size_t index, pyr_error *error) {
    const size_t first = index - index % self->most_held;
    pyr_list *held = &self->held;
    if (first == self->first_held)
        return PYR_OK;
    if (self->file.folder == NULL)
        PYR_TRY(pyr_spill_in_folder(&self->file, pyr_temporary_folder(), error));
    if (self->is_unsaved)
        PYR_TRY(pyr_spill_overwrite(&self->file, self->first_held * held->size, held->items,
                                    held->count * held->size, error));
    self->is_unsaved = false;
    self->first_held = SIZE_MAX; /* in case the reading fails */
    held->count = PYR_MIN(self->most_held, self->count - first);
    PYR_TRY(pyr_spill_read(held->items, &self->file, first * held->size, held->count * held->size,
                           error));
    self->first_held = first;
    return PYR_OK;
}

/* The solved position, with the puzzle's own re-paint. */
static void begin_position(entry *position, const pyr_puzzle *puzzle) {
    memset(position, 0, offsetof(entry, colouring));
    position->max_depth = PYR_ANY_DEPTH;
    pyr_copy(position->colouring, puzzle->solved, puzzle->stickers);
    if (puzzle->repaint != NULL)
        pyr_copy(position->repaint, puzzle->repaint, PYR_TRIANGLES);
}

static pyr_status keep_position(pyr_positions *self, const entry *position, pyr_error *error) {
    PYR_TRY(pyr_hooks_poll(&self->handle->resources.hooks, NULL, error));
    PYR_TRY(hold_entries(self, self->count, error));
    self->held.count = self->count++ - self->first_held;
    self->is_unsaved = true;
    return pyr_list_append(&self->held, position, 1, error);
}

static bool is_one_too_many(const pyr_positions *self) {
    return self->count > 0 && !self->several;
}

static bool has_other_repaint(const pyr_positions *self, const pyr_point *repaint) {
    const pyr_puzzle *puzzle = puzzle_of(self);
    return puzzle->repaint != NULL && self->handle->repaint_given &&
           !pyr_equal(repaint, puzzle->repaint, PYR_TRIANGLES);
}

static const char OTHER_REPAINT[] = "this instance's re-paint is not the one given with --repaint";

/* ---- Instances one after another ---- */

static pyr_status read_instance(pyr_positions *self, pyr_cursor *cursor, pyr_error *error) {
    entry position;
    bool has_repaint = false;
    const char *place = cursor->at;
    begin_position(&position, puzzle_of(self));
    PYR_TRY(pyr_contest_read(position.colouring, position.repaint, &has_repaint, cursor,
                             puzzle_of(self), error));
    if (self->needs_repaint && !has_repaint && *cursor->at != '\0')
        return PYR_REJECT(cursor, cursor->at, error,
                          "found %s where the re-paint's %d numbers should begin",
                          pyr_byte_label(*cursor->at).text, PYR_TRIANGLES);
    if (self->needs_repaint && !has_repaint)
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
    pyr_positions *self = context;
    entry position;
    if (scramble->metric != NULL && self->handle->metric_given &&
        strcmp(scramble->metric, self->usual_metric) != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the file puts this scramble in the %s metric, and --metric in another",
                        scramble->metric);
    begin_position(&position, puzzle_of(self));
    position.metric = scramble->metric;
    position.max_depth = scramble->max_depth;
    pyr_copy(position.colouring, scramble->colouring, puzzle_of(self)->stickers);
    if (self->count > 0)
        self->several = true;
    return keep_position(self, &position, error);
}

static pyr_status read_instances(void *context, pyr_cursor *cursor, pyr_error *error) {
    pyr_positions *self = context;
    if (pyr_format_has_positions(*cursor))
        return pyr_format_read_positions(
            (pyr_position_visitor){.visit = take_scramble, .context = context}, *cursor,
            puzzle_of(self), &self->handle->resources, error);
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
static pyr_status read_cell(entry *position, bool *has_repaint, const char *cell,
                            const pyr_puzzle *puzzle, pyr_error *error) {
    pyr_cursor cursor = pyr_cursor_on(NULL, cell);
    PYR_TRY(pyr_contest_read(position->colouring, position->repaint, has_repaint, &cursor, puzzle,
                             error));
    if (pyr_cursor_peek(&cursor) != '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "found %s after the instance",
                        pyr_byte_label(*cursor.at).text);
    return PYR_OK;
}

static pyr_status read_named_cells(entry *position, bool *has_repaint, const pyr_sheet_row *row,
                                   const pyr_puzzle *puzzle, pyr_error *error) {
    if (*row->wanted[0] == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "the row's state is empty");
    PYR_TRY(read_cell(position, has_repaint, row->wanted[0], puzzle, error));
    if (puzzle->repaint == NULL || *row->wanted[1] == '\0')
        return PYR_OK;
    *has_repaint = true;
    return pyr_repaint_in_cell(position->repaint, row->wanted[1], error);
}

static pyr_status read_unnamed_cells(entry *position, bool *has_repaint, const pyr_cells *row,
                                     const pyr_puzzle *puzzle, pyr_error *error) {
    size_t found = row->count;
    for (size_t i = 0; i < row->count; i++) {
        entry other;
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
    pyr_positions *self = context;
    const pyr_puzzle *puzzle = puzzle_of(self);
    entry position;
    bool has_repaint = false;
    begin_position(&position, puzzle);
    if (row->has_header)
        PYR_TRY(read_named_cells(&position, &has_repaint, row, puzzle, error));
    else
        PYR_TRY(read_unnamed_cells(&position, &has_repaint, row->cells, puzzle, error));
    if (self->needs_repaint && !has_repaint)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the re-paint is missing: give a column `repaint`, or --repaint");
    if (has_other_repaint(self, position.repaint))
        return PYR_FAIL(error, PYR_BAD_INPUT, OTHER_REPAINT);
    if (is_one_too_many(self))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "found a second instance; only pyramid-solve --batch reads several");
    return keep_position(self, &position, error);
}

/* ---- The whole file ---- */

static pyr_status read_file(pyr_positions *self, const char *path, pyr_error *error) {
    /* The last is the heading of two columns that the shell has lined up with blanks. */
    static const char *const headings[] = {"state",    "states",       "input",
                                           "instance", "position",     "colouring",
                                           "coloring", "staterepaint", NULL};
    pyr_resources *resources = &self->handle->resources;
    const pyr_sheet_reader reader = {.headings = {headings, pyr_repaint_headings},
                                     .items = &self->count,
                                     .read_plain = read_instances,
                                     .read_row = read_row,
                                     .context = self};
    PYR_TRY(pyr_sheet_read(&reader, path, self->several ? BATCH_LIMIT : INSTANCE_LIMIT, resources,
                           error));
    PYR_TRY(hold_entries(self, 0, error));
    self->bytes = PYR_MIN(resources->memory, self->held.count * self->held.size);
    resources->memory -= self->bytes;
    return PYR_OK;
}

pyr_status pyr_positions_open(pyr_positions **positions, pyr_handle *handle,
                              const pyr_positions_file *file, pyr_error *error) {
    const size_t size = offsetof(entry, colouring) + handle->problem->stickers * sizeof(pyr_colour);
    const bool uses_repaint =
        pyr_problem_repaint(handle->problem) != NULL && !file->needs_no_repaint;
    pyr_pool pool = {0};
    error = PYR_OR_IGNORED(error);
    PYR_TAKE(*positions, &pool, 1, error);
    **positions = (pyr_positions){
        .handle = handle,
        .several = file->several,
        .needs_repaint = uses_repaint && !handle->repaint_given,
        .usual_metric = pyr_metric_name(handle->problem->metric),
        .most_held = PYR_MAX(1, pyr_room_for_input(&handle->resources) / QUEUE_SHARE / size),
        .held = pyr_list_of(size),
        .pool = pool};
    const pyr_status status = read_file(*positions, file->path, error);
    if (status != PYR_OK) {
        pyr_positions_close(*positions);
        *positions = NULL;
    }
    return status;
}

size_t pyr_positions_count(const pyr_positions *positions) {
    return positions->count;
}

/* The handle keeps its solver for as long as the positions share a re-paint and a metric. */
pyr_status pyr_positions_take(pyr_position *position, pyr_positions *positions, size_t index,
                              pyr_error *error) {
    const pyr_problem *problem = positions->handle->problem;
    entry taken;
    error = PYR_OR_IGNORED(error);
    if (index >= positions->count)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the file has only %zu positions", positions->count);
    PYR_TRY(hold_entries(positions, index, error));
    memcpy(&taken, pyr_list_at(&positions->held, index - positions->first_held),
           positions->held.size);
    const char *metric = taken.metric != NULL ? taken.metric : positions->usual_metric;
    const pyr_point *repaint = problem->puzzle.repaint;
    if (strcmp(metric, pyr_metric_name(problem->metric)) != 0 ||
        (repaint != NULL && !pyr_equal(repaint, taken.repaint, PYR_TRIANGLES)))
        PYR_TRY(pyr_handle_vary(positions->handle, taken.repaint, metric, error));

    pyr_text_reset(&positions->state);
    pyr_colouring_write(&positions->state, puzzle_of(positions), taken.colouring);
    *position =
        (pyr_position){.state = pyr_text_string(&positions->state), .max_depth = taken.max_depth};
    return pyr_text_check(&positions->state, error);
}

void pyr_positions_close(pyr_positions *positions) {
    if (positions == NULL)
        return;
    positions->handle->resources.memory += positions->bytes;
    pyr_list_clear(&positions->held);
    pyr_spill_close(&positions->file);
    pyr_text_clear(&positions->state);
    pyr_pool_clear(&positions->pool);
}

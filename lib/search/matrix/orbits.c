#include "search/matrix/orbits.h"

enum {
    LEAST_ELEMENTS = 24,
    MOST_ELEMENTS = 2048,
    MOST_POINTS = 1 << 18, /* in all the elements together */
    MOST_BASES = 16,       /* that are tried */
    ROWS_PER_SIGNPOST = 64
};

static const uint32_t NONE = UINT32_MAX;

/* ---- The local group ---- */

static void mark_row_stickers(bool *in_rows, const pyr_layout *layout, size_t stickers) {
    for (size_t sticker = 0; sticker < stickers; sticker++)
        in_rows[sticker] = layout->piece_in[sticker] < PYR_COLUMN_DIGIT ||
                           layout->side_in[sticker] < PYR_COLUMN_DIGIT;
}

static bool crosses(const pyr_layout *layout, const pyr_point *move, size_t stickers) {
    for (size_t sticker = 0; sticker < stickers; sticker++)
        if (layout->piece_in[move[sticker]] != layout->piece_in[sticker])
            return true;
    return false;
}

/* The order of the group that the generators make on the rows' stickers, or SIZE_MAX if it is very
 * large or hard to find. */
static pyr_status measure_group(size_t *order, pyr_pool *pool, const pyr_action *action,
                                const bool *in_rows, pyr_error *error) {
    pyr_action on_rows;
    PYR_INTEGER(exact);
    PYR_TRY(pyr_action_restrict(&on_rows, pool, action, in_rows, error));
    const pyr_status status = pyr_action_order(exact, &on_rows, NULL, error);
    *order = status == PYR_OK && mpz_fits_uint_p(exact) ? mpz_get_ui(exact) : SIZE_MAX;
    return status == PYR_GAVE_UP ? PYR_OK : status;
}

static void make_local(pyr_local_group *group, const pyr_problem *problem, size_t base) {
    for (size_t move = 0; move < problem->move_count; move++) {
        if (problem->moves[move].base == base) {
            group->is_local[move] = true;
            group->far_moves--;
        }
    }
}

/* Takes each base move in turn, if the group stays small with it. */
pyr_status pyr_local_group_find(pyr_local_group *group, const pyr_problem *problem,
                                const pyr_layout *layout, pyr_error *error) {
    const pyr_local_group trivial = {.order = 1, .far_moves = problem->move_count};
    *group = trivial;
    if (layout->form == PYR_BASED)
        return PYR_OK;
    PYR_SCOPED(pyr_pool) pool = {0};
    const size_t stickers = problem->stickers;
    bool in_rows[PYR_MAX_POINTS];
    pyr_point *generators = NULL;
    mark_row_stickers(in_rows, layout, stickers);
    PYR_TAKE(generators, &pool, MOST_BASES * stickers, error);
    pyr_action trial = problem->action;
    trial.generators = generators;
    size_t taken = 0;
    for (size_t move = 0; move < PYR_MIN(problem->move_count, MOST_BASES); move++) {
        const pyr_point *toward = problem->moves[move].toward;
        if (problem->moves[move].power != 1 || crosses(layout, toward, stickers))
            continue;
        size_t order = 0;
        pyr_copy(generators + taken * stickers, toward, stickers);
        trial.generator_count = taken + 1;
        PYR_TRY(measure_group(&order, &pool, &trial, in_rows, error));
        if (order > PYR_MIN(MOST_ELEMENTS, MOST_POINTS / stickers))
            continue;
        taken++;
        group->order = order;
        make_local(group, problem, problem->moves[move].base);
    }
    if (group->order < LEAST_ELEMENTS)
        *group = trivial;
    return PYR_OK;
}

static pyr_status list_elements(pyr_matrix *matrix, pyr_error *error) {
    const pyr_problem *problem = matrix->problem;
    const size_t stickers = problem->stickers;
    PYR_SCOPED(pyr_pool) pool = {0};
    bool in_rows[PYR_MAX_POINTS];
    pyr_action action = problem->action;
    pyr_action on_rows;
    pyr_point *moves = NULL;
    PYR_TAKE(moves, &pool, problem->move_count * stickers, error);
    for (size_t move = 0; move < problem->move_count; move++) {
        pyr_perm_identity(moves + move * stickers, stickers);
        if (matrix->local.is_local[move])
            pyr_apply(moves + move * stickers, problem->moves[move].toward, stickers);
    }
    action.generators = moves;
    action.generator_count = problem->move_count;
    mark_row_stickers(in_rows, &matrix->layout, stickers);
    PYR_TRY(pyr_action_restrict(&on_rows, &pool, &action, in_rows, error));
    return pyr_elements_list(&matrix->local_elements, &on_rows, matrix->local.order, error);
}

static uint64_t after_move(const pyr_matrix *matrix, uint64_t numeral, size_t move) {
    pyr_numeral from;
    pyr_find_digits(&from, matrix, numeral);
    return pyr_follow_link(matrix, &from, move, pyr_first_link(matrix, &from, move));
}

/* Gives the image of a numeral under each element. An orbit that is smaller than the group has its
 * numerals several times. */
static void unfold(uint64_t *images, const pyr_matrix *matrix, uint64_t numeral) {
    images[0] = numeral;
    for (size_t element = 1; element < matrix->local.order; element++) {
        const pyr_recipe recipe = pyr_elements_recipe(&matrix->local_elements, element);
        images[element] = after_move(matrix, images[recipe.parent], recipe.generator);
    }
}

/* ---- The order of the rows ----
 *
 * The rows are first numbered as their orbits are found. Then the next orbit is always the one that
 * those already placed have the most links to. Orbits wait in one list for each number of links,
 * and of equals the latest to gain a link goes first. */

typedef struct orbit {
    uint32_t numeral;   /* of one of its rows */
    uint32_t first;     /* row, as they were found */
    uint32_t new_first; /* NONE until it is placed */
    uint32_t links;     /* from placed orbits */
    uint32_t before;
    uint32_t after;
} orbit;

typedef struct arranger {
    pyr_matrix *matrix;
    const pyr_hooks *hooks;
    uint64_t *images;
    pyr_list orbits;     /* and one more, which marks the end of the rows */
    uint32_t *signposts; /* the orbits of evenly spaced rows */
    uint32_t *lists;     /* by number of links: the first orbit that waits */
    size_t most_links;   /* that any waiting orbit may have */
    pyr_pool pool;
} arranger;

static void arranger_clear(arranger *self) {
    pyr_list_clear(&self->orbits);
    pyr_pool_clear(&self->pool);
}

static orbit *orbit_at(const arranger *self, size_t index) {
    return (orbit *)self->orbits.items + index;
}

static uint32_t orbit_of(const arranger *self, uint32_t row) {
    uint32_t index = self->signposts[row / ROWS_PER_SIGNPOST];
    while (orbit_at(self, index + 1)->first <= row)
        index++;
    return index;
}

static pyr_status find_orbits(arranger *self, pyr_error *error) {
    const pyr_matrix *matrix = self->matrix;
    uint32_t *rows = matrix->row_numbers;
    uint32_t count = 0;
    memset(rows, 0xff, matrix->rows * sizeof *rows);
    for (uint32_t numeral = 0; numeral < matrix->rows; numeral++) {
        if (rows[numeral] != NONE)
            continue;
        const orbit found = {.numeral = numeral, .first = count, .new_first = NONE};
        PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
        unfold(self->images, matrix, numeral);
        for (size_t element = 0; element < matrix->local.order; element++) {
            uint32_t *row = &rows[self->images[element]];
            if (*row != NONE)
                continue;
            if (count % ROWS_PER_SIGNPOST == 0)
                self->signposts[count / ROWS_PER_SIGNPOST] = (uint32_t)self->orbits.count;
            *row = count++;
        }
        PYR_TRY(pyr_list_append(&self->orbits, &found, 1, error));
    }
    return pyr_list_append(&self->orbits, &(orbit){.first = count}, 1, error);
}

static void join_list(arranger *self, uint32_t index) {
    orbit *joining = orbit_at(self, index);
    joining->before = NONE;
    joining->after = self->lists[joining->links];
    if (joining->after != NONE)
        orbit_at(self, joining->after)->before = index;
    self->lists[joining->links] = index;
    self->most_links = PYR_MAX(self->most_links, joining->links);
}

static void leave_list(arranger *self, const orbit *leaving) {
    if (leaving->before != NONE)
        orbit_at(self, leaving->before)->after = leaving->after;
    else
        self->lists[leaving->links] = leaving->after;
    if (leaving->after != NONE)
        orbit_at(self, leaving->after)->before = leaving->before;
}

static size_t list_count(const arranger *self) {
    return self->matrix->local.order * self->matrix->local.far_moves + 1;
}

static void count_links_from(arranger *self, uint64_t numeral) {
    const pyr_matrix *matrix = self->matrix;
    for (size_t move = 0; move < matrix->problem->move_count; move++) {
        if (matrix->local.is_local[move])
            continue;
        const uint32_t index =
            orbit_of(self, matrix->row_numbers[after_move(matrix, numeral, move)]);
        orbit *neighbour = orbit_at(self, index);
        if (neighbour->new_first != NONE || neighbour->links + 1 == list_count(self))
            continue;
        leave_list(self, neighbour);
        neighbour->links++;
        join_list(self, index);
    }
}

static pyr_status place_orbits(arranger *self, pyr_error *error) {
    pyr_matrix *matrix = self->matrix;
    const size_t count = self->orbits.count - 1;
    uint32_t row = 0;
    PYR_TAKE(self->lists, &self->pool, list_count(self), error);
    memset(self->lists, 0xff, list_count(self) * sizeof *self->lists);
    for (size_t index = count; index-- > 0;)
        join_list(self, (uint32_t)index);
    for (size_t placed = 0; placed < count; placed++) {
        PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
        while (self->lists[self->most_links] == NONE)
            self->most_links--;
        orbit *next = orbit_at(self, self->lists[self->most_links]);
        leave_list(self, next);
        PYR_TRY(pyr_list_append(&matrix->orbit_starts, &row, 1, error));
        next->new_first = row;
        row += next[1].first - next->first;
        unfold(self->images, matrix, next->numeral);
        for (size_t element = 0; element < matrix->local.order; element++)
            count_links_from(self, self->images[element]);
    }
    return pyr_list_append(&matrix->orbit_starts, &row, 1, error);
}

pyr_status pyr_order_rows(pyr_matrix *matrix, const pyr_hooks *hooks, pyr_error *error) {
    PYR_SCOPED(arranger) self = {
        .matrix = matrix, .hooks = hooks, .orbits = pyr_list_of(sizeof(orbit))};
    PYR_TRY(list_elements(matrix, error));
    PYR_TAKE(matrix->row_numbers, &matrix->pool, matrix->rows, error);
    PYR_TAKE(self.images, &self.pool, matrix->local.order, error);
    PYR_TAKE(self.signposts, &self.pool, matrix->rows / ROWS_PER_SIGNPOST + 1, error);
    PYR_TRY(find_orbits(&self, error));
    PYR_TRY(place_orbits(&self, error));
    PYR_TAKE(matrix->numerals, &matrix->pool, matrix->rows, error);
    for (uint32_t numeral = 0; numeral < matrix->rows; numeral++) {
        uint32_t *row = &matrix->row_numbers[numeral];
        const orbit *own = orbit_at(&self, orbit_of(&self, *row));
        *row = own->new_first + (*row - own->first);
        matrix->numerals[*row] = numeral;
    }
    return PYR_OK;
}

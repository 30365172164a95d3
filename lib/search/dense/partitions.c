#include "search/dense/partitions.h"

#include "search/table/resident.h"

/* ---- Orbits of rows ---- */

enum {
    MOST_ELEMENTS = 2048,
    MOST_POINTS = 1 << 18, /* in all the elements together */
    MOST_BASES = 16        /* that are tried */
};

static const uint32_t NONE = UINT32_MAX;

/* ---- The local group ---- */

/* The order of the group that the generators make on the rows' stickers, or SIZE_MAX if it is very
 * large or hard to find. */
static pyr_status measure_group(size_t *order, pyr_pool *pool, const pyr_action *action,
                                const pyr_split *split, pyr_error *error) {
    pyr_action on_rows;
    PYR_INTEGER(exact);
    PYR_TRY(pyr_action_restrict(&on_rows, pool, action, split->in_rows, error));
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

/* Takes each base move in turn, if the group stays small with it.
 * Only a split by stickers has a half that a move acts on by itself. */
pyr_status pyr_local_group_find(pyr_local_group *group, const pyr_problem *problem,
                                const pyr_split *split, pyr_error *error) {
    *group = (pyr_local_group){
        .order = 1, .moves = problem->move_count, .far_moves = problem->move_count};
    if (split->kind != PYR_BY_STICKERS)
        return PYR_OK;
    PYR_SCOPED(pyr_pool) pool = {0};
    const size_t stickers = problem->stickers;
    pyr_point *generators = NULL;
    PYR_TAKE(generators, &pool, MOST_BASES * stickers, error);
    pyr_action trial = problem->action;
    trial.generators = generators;
    size_t taken = 0;
    for (size_t move = 0; move < PYR_MIN(problem->move_count, MOST_BASES); move++) {
        if (problem->moves[move].power != 1)
            continue;
        size_t order = 0;
        pyr_copy(generators + taken * stickers, problem->moves[move].toward, stickers);
        trial.generator_count = taken + 1;
        PYR_TRY(measure_group(&order, &pool, &trial, split, error));
        if (order > PYR_MIN(MOST_ELEMENTS, MOST_POINTS / stickers))
            continue;
        taken++;
        group->order = order;
        make_local(group, problem, problem->moves[move].base);
    }
    return PYR_OK;
}

pyr_status pyr_local_group_tabulate(pyr_local_group *group, pyr_pool *pool,
                                    const pyr_problem *problem, const pyr_split *split,
                                    pyr_error *error) {
    const size_t stickers = problem->stickers;
    pyr_action action = problem->action;
    pyr_action on_rows;
    pyr_point *moves = NULL;
    PYR_TAKE(moves, pool, group->moves * stickers, error);
    for (size_t move = 0; move < group->moves; move++) {
        pyr_perm_identity(moves + move * stickers, stickers);
        if (group->is_local[move])
            pyr_apply(moves + move * stickers, problem->moves[move].toward, stickers);
    }
    action.generators = moves;
    action.generator_count = group->moves;
    PYR_TRY(pyr_action_restrict(&on_rows, pool, &action, split->in_rows, error));
    return pyr_elements_list(&group->elements, &on_rows, group->order, error);
}

void pyr_orbit_unfold(pyr_link *images, const pyr_local_group *group, const pyr_matrix *matrix,
                      uint32_t row) {
    const size_t panels = matrix->locator.grid.panels;
    images[0] = (pyr_link){.to = row, .renaming = 0};
    for (size_t element = 1; element < group->order; element++) {
        const pyr_recipe recipe = pyr_elements_recipe(&group->elements, element);
        const pyr_link from = images[recipe.parent];
        const pyr_link link = matrix->row_moves[from.to * group->moves + recipe.generator];
        images[element] = (pyr_link){
            .to = link.to, .renaming = matrix->products[link.renaming * panels + from.renaming]};
    }
}

/* ---- The order of the rows ----
 *
 * The next orbit is always the one that those already placed have the most links to. Orbits wait in
 * one list for each number of links, and of equals the latest to gain a link goes first. */

typedef struct orbit {
    uint32_t first; /* of its members */
    uint32_t links; /* from placed orbits; NONE once it is placed itself */
    uint32_t before;
    uint32_t after;
} orbit;

typedef struct arranger {
    pyr_matrix *matrix;
    const pyr_local_group *group;
    const pyr_hooks *hooks;
    uint32_t *orbit_of; /* by row */
    uint32_t *members;  /* the rows, orbit by orbit */
    pyr_list orbits;    /* and one more, which marks the end of the members */
    uint32_t *lists;    /* by number of links: the first orbit that waits */
    size_t most_links;  /* that any waiting orbit may have */
    pyr_pool pool;
} arranger;

static void arranger_clear(arranger *self) {
    pyr_list_clear(&self->orbits);
    pyr_pool_clear(&self->pool);
}

static orbit *orbit_at(const arranger *self, size_t index) {
    return pyr_list_at(&self->orbits, index);
}

static pyr_status find_orbits(arranger *self, pyr_error *error) {
    const size_t rows = self->matrix->locator.grid.rows;
    pyr_link *images = NULL;
    uint32_t count = 0;
    PYR_TAKE(images, &self->pool, self->group->order, error);
    memset(self->orbit_of, 0xff, rows * sizeof *self->orbit_of);
    for (uint32_t row = 0; row < rows; row++) {
        if (self->orbit_of[row] != NONE)
            continue;
        PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
        PYR_TRY(pyr_list_append(&self->orbits, &(orbit){.first = count}, 1, error));
        pyr_orbit_unfold(images, self->group, self->matrix, row);
        for (const pyr_link *image = images; image < images + self->group->order; image++) {
            if (self->orbit_of[image->to] == NONE) {
                self->orbit_of[image->to] = (uint32_t)self->orbits.count - 1;
                self->members[count++] = image->to;
            }
        }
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

static void count_links_from(arranger *self, uint32_t row) {
    const pyr_local_group *group = self->group;
    for (size_t move = 0; move < group->moves; move++) {
        if (group->is_local[move])
            continue;
        const uint32_t index =
            self->orbit_of[self->matrix->row_moves[row * group->moves + move].to];
        orbit *neighbour = orbit_at(self, index);
        if (neighbour->links == NONE)
            continue;
        leave_list(self, neighbour);
        neighbour->links++;
        join_list(self, index);
    }
}

/* A move permutes the rows, so it links an orbit at most once for each of its members. */
static pyr_status place_orbits(uint32_t *numbers, pyr_list *starts, arranger *self,
                               pyr_error *error) {
    const size_t count = self->orbits.count - 1;
    const size_t lists = self->group->order * self->group->far_moves + 1;
    uint32_t number = 0;
    PYR_TAKE(self->lists, &self->pool, lists, error);
    memset(self->lists, 0xff, lists * sizeof *self->lists);
    for (size_t index = count; index-- > 0;)
        join_list(self, (uint32_t)index);
    for (size_t placed = 0; placed < count; placed++) {
        PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
        while (self->lists[self->most_links] == NONE)
            self->most_links--;
        orbit *next = orbit_at(self, self->lists[self->most_links]);
        leave_list(self, next);
        next->links = NONE;
        PYR_TRY(pyr_list_append(starts, &number, 1, error));
        for (size_t member = next->first; member < next[1].first; member++) {
            numbers[self->members[member]] = number++;
            count_links_from(self, self->members[member]);
        }
    }
    return PYR_OK;
}

/* Renumbers the rows orbit by orbit, with the orbits that far moves join near each other. The order
 * depends on nothing but the problem. `starts` is an empty list of uint32_t, and gets the first row
 * of each orbit. */
static pyr_status orbits_arrange(pyr_list *starts, pyr_matrix *matrix, const pyr_local_group *group,
                                 const pyr_hooks *hooks, pyr_error *error) {
    PYR_SCOPED(arranger) self = {
        .matrix = matrix, .group = group, .hooks = hooks, .orbits = pyr_list_of(sizeof(orbit))};
    const size_t rows = self.matrix->locator.grid.rows;
    uint32_t *numbers = NULL;
    PYR_TAKE(self.orbit_of, &self.pool, rows, error);
    PYR_TAKE(self.members, &self.pool, rows, error);
    PYR_TAKE(numbers, &self.pool, rows, error);
    PYR_TRY(find_orbits(&self, error));
    PYR_TRY(place_orbits(numbers, starts, &self, error));
    return pyr_matrix_renumber(self.matrix, numbers, self.hooks, error);
}

/* ---- Partitions ---- */

/* A bundle works on the whole group for each of its orbits, however small they are. */
static const double MOST_UNFOLDING = 1.5;

static pyr_status cut_blocks(pyr_partitions *self, size_t rows, pyr_error *error) {
    for (size_t first = 0; first < rows; first += PYR_LANES) {
        const pyr_row_block block = {.first_row = (uint32_t)first,
                                     .end_row = (uint32_t)PYR_MIN(rows, first + PYR_LANES)};
        PYR_TRY(pyr_list_append(&self->blocks, &block, 1, error));
    }
    return PYR_OK;
}

static pyr_status cut_bundles(pyr_partitions *self, size_t rows, pyr_error *error) {
    const uint32_t *starts = self->orbit_starts.items;
    const size_t orbits = self->orbit_starts.count;
    for (size_t first = 0; first < orbits; first += PYR_GROUP) {
        const size_t end = PYR_MIN(orbits, first + PYR_GROUP);
        const pyr_row_block block = {.first_row = starts[first],
                                     .end_row = end < orbits ? starts[end] : (uint32_t)rows,
                                     .orbit_starts = starts + first,
                                     .orbits = end - first};
        PYR_TRY(pyr_list_append(&self->blocks, &block, 1, error));
    }
    return PYR_OK;
}

/* Each partition ends with the block that completes its share of the rows. */
static void deal_blocks(pyr_partitions *self, size_t rows) {
    const size_t ranks = pyr_rank_count(self->communicator);
    const pyr_row_block *next = self->blocks.items;
    size_t rows_of_rank[PYR_MAX_RANKS] = {0};
    size_t row = 0;
    for (size_t index = 0; index < self->count; index++) {
        pyr_partition *partition = &self->items[index];
        *partition = (pyr_partition){.rank = index % ranks,
                                     .round = index / ranks,
                                     .blocks = next,
                                     .first_row = row,
                                     .rows_before = rows_of_rank[index % ranks],
                                     .exports = pyr_list_of(sizeof(pyr_wanted_rows)),
                                     .rows = pyr_pile_empty(),
                                     .inbox = pyr_pile_empty()};
        for (; row < rows * (index + 1) / self->count; next++, partition->block_count++)
            row = next->end_row;
        partition->end_row = row;
        rows_of_rank[partition->rank] += row - partition->first_row;
    }
    self->own_rows = rows_of_rank[pyr_own_rank(self->communicator)];
}

pyr_partition *pyr_partition_of(const pyr_partitions *partitions, size_t row) {
    size_t low = 0;
    for (size_t high = partitions->count - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        if (partitions->items[middle].end_row <= row)
            low = middle + 1;
        else
            high = middle;
    }
    return &partitions->items[low];
}

static pyr_status add_export(pyr_partition *from, size_t to, uint32_t row, pyr_error *error) {
    pyr_list *exports = &from->exports;
    if (exports->count == 0 ||
        ((pyr_wanted_rows *)pyr_list_at(exports, exports->count - 1))->to != to) {
        const pyr_wanted_rows export = {.to = to, .rows = pyr_list_of(sizeof row)};
        PYR_TRY(pyr_list_append(exports, &export, 1, error));
    }
    pyr_wanted_rows *last = pyr_list_at(exports, exports->count - 1);
    return pyr_list_append(&last->rows, &row, 1, error);
}

/* `needed_by` gives, for each row, 1 + the last partition that was found to need it. */
static pyr_status find_imports(pyr_partitions *self, size_t index, uint32_t *needed_by,
                               const pyr_matrix *matrix, pyr_error *error) {
    pyr_partition *partition = &self->items[index];
    const size_t moves = matrix->locator.problem->move_count;
    for (size_t link = partition->first_row * moves; link < partition->end_row * moves; link++) {
        const uint32_t row = matrix->row_moves[link].to;
        const bool is_inside = row >= partition->first_row && row < partition->end_row;
        if (is_inside || needed_by[row] == index + 1)
            continue;
        pyr_partition *holder = pyr_partition_of(self, row);
        needed_by[row] = (uint32_t)index + 1;
        partition->imports++;
        if (pyr_is_own(self, holder))
            PYR_TRY(add_export(holder, index, row, error));
    }
    return PYR_OK;
}

static pyr_status find_crossings(pyr_partitions *self, const pyr_matrix *matrix,
                                 const pyr_hooks *hooks, pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    uint32_t *needed_by = NULL;
    PYR_TAKE(needed_by, &pool, matrix->locator.grid.rows, error);
    for (size_t index = 0; index < self->count; index++) {
        PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        PYR_TRY(find_imports(self, index, needed_by, matrix, error));
    }
    return PYR_OK;
}

pyr_status pyr_partitions_cut(pyr_partitions *partitions, pyr_matrix *matrix,
                              const pyr_local_group *group, const pyr_hooks *hooks,
                              pyr_error *error) {
    const size_t rows = matrix->locator.grid.rows;
    partitions->blocks = pyr_list_of(sizeof(pyr_row_block));
    partitions->orbit_starts = pyr_list_of(sizeof(uint32_t));
    if (group->order > 1)
        PYR_TRY(orbits_arrange(&partitions->orbit_starts, matrix, group, hooks, error));
    if ((double)(partitions->orbit_starts.count * group->order) > MOST_UNFOLDING * (double)rows)
        partitions->bundled = false;
    PYR_TRY(partitions->bundled ? cut_bundles(partitions, rows, error)
                                : cut_blocks(partitions, rows, error));
    PYR_TAKE(partitions->items, &partitions->pool, partitions->count, error);
    deal_blocks(partitions, rows);
    return partitions->count > 1 ? find_crossings(partitions, matrix, hooks, error) : PYR_OK;
}

void pyr_partitions_clear(pyr_partitions *partitions) {
    for (size_t index = 0; partitions->items != NULL && index < partitions->count; index++) {
        pyr_partition *partition = &partitions->items[index];
        for (size_t i = 0; i < partition->exports.count; i++)
            pyr_list_clear(&((pyr_wanted_rows *)pyr_list_at(&partition->exports, i))->rows);
        pyr_list_clear(&partition->exports);
        pyr_list_clear(&partition->rows);
        pyr_list_clear(&partition->inbox);
    }
    pyr_list_clear(&partitions->blocks);
    pyr_list_clear(&partitions->orbit_starts);
    pyr_pool_clear(&partitions->pool);
}

#include "search/dense/orbits.h"

#include "base/number.h"
#include "search/table/renumber.h"

enum {
    MOST_ELEMENTS = 2048,
    MOST_POINTS = 1 << 18, /* in all the elements together */
    MOST_BASES = 16        /* that are tried */
};

static const uint32_t NONE = UINT32_MAX;

/* ---- The local group ---- */

typedef struct closure {
    const pyr_problem *problem;
    pyr_list elements; /* each a permutation of the rows' stickers, padded to whole words */
    pyr_map numbers;   /* element -> 1 + its number */
} closure;

static pyr_status number_of(uint16_t *number, closure *self, const pyr_point *element,
                            pyr_error *error) {
    uint64_t key[PYR_MAX_POINTS / 4];
    memcpy(key, element, self->elements.size);
    const uint64_t known = pyr_map_get(&self->numbers, key);
    *number = (uint16_t)(known != 0 ? known - 1 : self->elements.count);
    if (known != 0)
        return PYR_OK;
    PYR_TRY(pyr_list_append(&self->elements, element, 1, error));
    return pyr_map_put(&self->numbers, key, self->elements.count, error);
}

/* The order of the group that the generators make on the rows' stickers, or SIZE_MAX if it is very
 * large or hard to find. */
static pyr_status measure_group(size_t *order, const pyr_action *action, const pyr_split *split,
                                pyr_error *error) {
    pyr_pool pool = {0};
    pyr_chain chain = {0};
    pyr_action on_rows;
    mpz_t exact;
    mpz_init(exact);
    pyr_status status = pyr_action_restrict(&on_rows, &pool, action, split->in_rows, error);
    if (status == PYR_OK)
        status = pyr_action_chain(&chain, &on_rows, NULL, error);
    if (status == PYR_OK)
        pyr_chain_order(exact, &chain);
    const bool is_known = status == PYR_OK && mpz_fits_uint_p(exact);
    *order = is_known ? mpz_get_ui(exact) : SIZE_MAX;
    mpz_clear(exact);
    pyr_chain_clear(&chain);
    pyr_pool_clear(&pool);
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
static pyr_status choose_bases(pyr_local_group *group, pyr_pool *pool, const pyr_problem *problem,
                               const pyr_split *split, pyr_error *error) {
    const size_t stickers = problem->stickers;
    pyr_point *generators = NULL;
    PYR_TAKE(generators, pool, MOST_BASES * stickers, error);
    pyr_action trial = problem->action;
    trial.generators = generators;
    size_t taken = 0;
    for (size_t move = 0; move < PYR_MIN(problem->move_count, MOST_BASES); move++) {
        if (problem->moves[move].power != 1)
            continue;
        size_t order = 0;
        pyr_copy(generators + taken * stickers, problem->moves[move].toward, stickers);
        trial.generator_count = taken + 1;
        PYR_TRY(measure_group(&order, &trial, split, error));
        if (order > PYR_MIN(MOST_ELEMENTS, MOST_POINTS / stickers))
            continue;
        taken++;
        group->order = order;
        make_local(group, problem, problem->moves[move].base);
    }
    return PYR_OK;
}

/* Only a split by stickers has a half that a move acts on by itself. */
pyr_status pyr_local_group_find(pyr_local_group *group, const pyr_problem *problem,
                                const pyr_split *split, pyr_error *error) {
    *group = (pyr_local_group){.order = 1,
                               .moves = problem->move_count,
                               .far_moves = problem->move_count,
                               .products = pyr_list_of(sizeof(uint16_t))};
    if (split->kind != PYR_BY_STICKERS)
        return PYR_OK;
    pyr_pool pool = {0};
    const pyr_status status = choose_bases(group, &pool, problem, split, error);
    pyr_pool_clear(&pool);
    return status;
}

static pyr_status multiply_out(pyr_local_group *group, closure *self, const pyr_split *split,
                               pyr_error *error) {
    const pyr_problem *problem = self->problem;
    pyr_point element[PYR_MAX_POINTS] = {0};
    uint16_t product = 0;
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        element[sticker] = split->in_rows[sticker] ? (pyr_point)sticker : 0;
    PYR_TRY(number_of(&product, self, element, error));
    for (size_t next = 0; next < self->elements.count; next++) {
        for (size_t move = 0; move < problem->move_count; move++) {
            if (group->is_local[move]) {
                pyr_pull(element, pyr_list_at(&self->elements, next), problem->moves[move].toward,
                         problem->stickers);
                PYR_TRY(number_of(&product, self, element, error));
            }
            PYR_TRY(pyr_list_append(&group->products, &product, 1, error));
        }
    }
    return PYR_OK;
}

pyr_status pyr_local_group_tabulate(pyr_local_group *group, const pyr_problem *problem,
                                    const pyr_split *split, pyr_error *error) {
    const size_t words = pyr_divide_up(problem->stickers * sizeof(pyr_point), sizeof(uint64_t));
    closure self = {.problem = problem,
                    .elements = pyr_list_of(words * sizeof(uint64_t)),
                    .numbers = pyr_map_of(words)};
    const pyr_status status = multiply_out(group, &self, split, error);
    pyr_list_clear(&self.elements);
    pyr_map_clear(&self.numbers);
    return status;
}

void pyr_local_group_clear(pyr_local_group *group) {
    pyr_list_clear(&group->products);
}

void pyr_orbit_unfold(pyr_link *images, const pyr_local_group *group, const pyr_matrix *matrix,
                      uint32_t row) {
    const size_t panels = matrix->locator.grid.panels;
    size_t known = 1;
    images[0] = (pyr_link){.to = row, .renaming = 0};
    for (size_t element = 0; known < group->order; element++) {
        for (size_t move = 0; move < group->moves; move++) {
            if (!group->is_local[move] || pyr_local_product(group, element, move) != known)
                continue;
            const pyr_link from = images[element];
            const pyr_link link = matrix->row_moves[from.to * group->moves + move];
            images[known++] =
                (pyr_link){.to = link.to,
                           .renaming = matrix->products[link.renaming * panels + from.renaming]};
        }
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

static pyr_status arrange(pyr_list *starts, arranger *self, pyr_error *error) {
    const size_t rows = self->matrix->locator.grid.rows;
    uint32_t *numbers = NULL;
    PYR_TAKE(self->orbit_of, &self->pool, rows, error);
    PYR_TAKE(self->members, &self->pool, rows, error);
    PYR_TAKE(numbers, &self->pool, rows, error);
    PYR_TRY(find_orbits(self, error));
    PYR_TRY(place_orbits(numbers, starts, self, error));
    return pyr_matrix_renumber(self->matrix, numbers, self->hooks, error);
}

pyr_status pyr_orbits_arrange(pyr_list *starts, pyr_matrix *matrix, const pyr_local_group *group,
                              const pyr_hooks *hooks, pyr_error *error) {
    arranger self = {
        .matrix = matrix, .group = group, .hooks = hooks, .orbits = pyr_list_of(sizeof(orbit))};
    const pyr_status status = arrange(starts, &self, error);
    pyr_list_clear(&self.orbits);
    pyr_pool_clear(&self.pool);
    return status;
}

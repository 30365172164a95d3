#include "search/matrix/size.h"

#include <math.h>

#include "search/matrix/cut.h"

static const double MOST_VALUES = 0x1p28; /* of a digit of the rows */
static const double MOST_COLUMNS = 0x1p23;
static const double MOST_LINKS = 0x1p32;      /* of the lead digit */
static const double MOST_COLOURINGS = 0x1p63; /* that the cells stand for */

typedef struct count {
    double values; /* HUGE_VAL if they were too hard to count */
    /* By renaming: whether the moves can make it of the first goal. */
    bool is_reached[PYR_MAX_RENAMINGS];
} count;

typedef struct measuring {
    pyr_measurer *measurer;
    const pyr_problem *problem;
    const pyr_layout *layout;
    pyr_matrix_size *size;
    pyr_renamings renamings;
    size_t used;  /* of those */
    double lines; /* rows for each value of the lead digit */
    pyr_view views[PYR_DIGITS];
    pyr_pool pool;
} measuring;

static void measuring_clear(measuring *self) {
    pyr_pool_clear(&self->pool);
}

pyr_measurer pyr_measurer_of(const pyr_problem *problem, const pyr_orbit *orbit) {
    return (pyr_measurer){.problem = problem,
                          .orbit = orbit,
                          .places = pyr_map_of(4),
                          .counts = pyr_list_of(sizeof(count))};
}

void pyr_measurer_clear(pyr_measurer *measurer) {
    pyr_map_clear(&measurer->places);
    pyr_list_clear(&measurer->counts);
}

/* ---- Counting values ---- */

/* Two arrays say what is counted. Gives the count, which is zeroed if it has yet to be made. */
static pyr_status recall(count **found, pyr_measurer *measurer, const uint16_t *one,
                         size_t one_count, const uint16_t *other, size_t other_count,
                         pyr_error *error) {
    const pyr_name_key first = pyr_key_of_name((const char *)one, one_count * sizeof *one);
    const pyr_name_key second = pyr_key_of_name((const char *)other, other_count * sizeof *other);
    const uint64_t key[] = {first.words[0], first.words[1], second.words[0], second.words[1]};
    if (pyr_map_get(&measurer->places, key) == 0) {
        PYR_TRY(pyr_list_append(&measurer->counts, &(count){0}, 1, error));
        PYR_TRY(pyr_map_put(&measurer->places, key, measurer->counts.count, error));
    }
    *found = pyr_list_at(&measurer->counts, pyr_map_get(&measurer->places, key) - 1);
    return PYR_OK;
}

static pyr_status count_orbits(count *result, const pyr_action *action, const pyr_hooks *hooks,
                               pyr_error *error) {
    PYR_SCOPED(pyr_orbit) orbit = {0};
    PYR_TRY(pyr_orbit_init(&orbit, action, pyr_effort_usual(hooks), error));
    result->values = mpz_get_d(orbit.counts.solvable);
    for (size_t goal = 0; goal < action->rotated.count; goal++) {
        pyr_component *component = orbit.components;
        if (orbit.component_count > 1)
            PYR_TRY(
                pyr_orbit_locate(&component, NULL, &orbit, pyr_action_goal(action, goal), error));
        result->is_reached[goal] = component == orbit.components;
    }
    return PYR_OK;
}

/* What a view sees of the rotated goals, or else of the target under each renaming that is marked.
 * Returns how many goals that is. */
static size_t look_at_goals(pyr_colour *goals, const measuring *self, const pyr_view *view,
                            const bool *marked) {
    const pyr_action *action = &self->problem->action;
    size_t made = 0;
    for (; made < pyr_goal_count(action); made++)
        pyr_view_look(goals + made * view->degree, view, pyr_action_goal(action, made),
                      view->stickers);
    for (size_t i = 1; action->renaming && i < self->renamings.count; i++)
        if (marked[i])
            pyr_view_rename(goals + made++ * view->degree, view, pyr_names_of(&self->renamings, i),
                            goals);
    return made;
}

static bool sees_everything(const pyr_view *view) {
    for (size_t i = 0; i < view->degree; i++)
        if (view->aspects[i] != PYR_WHOLE)
            return false;
    return view->degree == view->problem->stickers;
}

/* Counts what the moves make of those goals. */
static pyr_status count_values(count *result, measuring *self, size_t digit, pyr_error *error) {
    const pyr_action *whole = &self->problem->action;
    const pyr_view *view = &self->views[digit];
    pyr_action action = {.degree = view->degree,
                         .colours = whole->colours,
                         .generator_count = whole->generator_count};
    pyr_colour *goals = NULL;
    pyr_point *generators = NULL;
    count *known = NULL;
    *result = (count){.values = 1, .is_reached = {true}};
    if (view->degree == 0)
        return PYR_OK;
    if (!whole->renaming && sees_everything(view)) {
        result->values = mpz_get_d(self->measurer->orbit->counts.solvable);
        return PYR_OK;
    }
    PYR_TAKE(goals, &self->pool,
             PYR_MAX(pyr_goal_count(whole), self->renamings.count) * view->degree, error);
    action.rotated.count = look_at_goals(goals, self, view, self->size->is_used);
    action.colouring = action.rotated.goals = goals;
    PYR_TRY(recall(&known, self->measurer, view->stickers, view->degree, goals,
                   action.rotated.count * view->degree, error));
    if (known->values == 0) {
        PYR_TAKE(generators, &self->pool, whole->generator_count * view->degree, error);
        for (size_t g = 0; g < whole->generator_count; g++)
            pyr_view_restrict(generators + g * view->degree, view, pyr_action_generator(whole, g));
        action.generators = generators;
        const pyr_status status =
            count_orbits(known, &action, self->measurer->orbit->chain.effort.hooks, error);
        if (status == PYR_GAVE_UP)
            known->values = HUGE_VAL;
        else
            PYR_TRY(status);
    }
    *result = *known;
    return PYR_OK;
}

/* Counts the values of the base together with those of a carried digit, or alone. */
static pyr_status count_with_base(double *values, measuring *self, size_t digit, pyr_error *error) {
    const pyr_problem *problem = self->problem;
    const pyr_facet *facets = pyr_facets_of(problem);
    const pyr_view *base = &self->views[PYR_LEAD];
    pyr_colour merged[PYR_MAX_POINTS];
    pyr_colour seen[PYR_MAX_POINTS];
    count *known = NULL;
    PYR_ZERO(seen, problem->stickers);
    pyr_view_look(merged, base, problem->action.colouring, base->stickers);
    for (size_t i = 0; i < base->degree; i++) {
        const pyr_point sticker = base->stickers[i];
        const pyr_colour colour = problem->action.colouring[sticker];
        const pyr_colour side = facets != NULL ? facets[colour].side : 0;
        seen[sticker] = merged[i];
        if (digit != PYR_LEAD && self->layout->piece_in[sticker] == digit)
            seen[sticker] = (pyr_colour)(colour - side);
        if (digit != PYR_LEAD && self->layout->side_in[sticker] == digit)
            seen[sticker] = (pyr_colour)(seen[sticker] + side);
    }
    PYR_TRY(recall(&known, self->measurer, seen, 0, seen, problem->stickers, error));
    if (known->values == 0) {
        PYR_INTEGER(images);
        const pyr_status status = pyr_count_images(images, &self->measurer->orbit->chain, seen,
                                                   problem->action.colours, error);
        known->values = status == PYR_OK ? mpz_get_d(images) : HUGE_VAL;
        if (status != PYR_GAVE_UP)
            PYR_TRY(status);
    }
    *values = known->values;
    return PYR_OK;
}

/* How many pairs there are of a goal and a renaming in use that leaves its value as it is. */
static size_t count_keepers(const measuring *self, size_t digit) {
    const pyr_action *action = &self->problem->action;
    const pyr_view *view = &self->views[digit];
    size_t keepers = 0;
    for (size_t goal = 0; goal < pyr_goal_count(action); goal++) {
        pyr_colour value[PYR_MAX_POINTS];
        pyr_view_look(value, view, pyr_action_goal(action, goal), view->stickers);
        for (size_t i = 0; i < self->renamings.count; i++)
            keepers +=
                self->size->is_used[i] && pyr_renaming_keeps(&self->renamings, i, view, value);
    }
    return keepers;
}

/* ---- Digits ---- */

/* Of any renaming, only those are used that the moves can make of the lead digit. */
static pyr_status measure_lead(bool *usable, measuring *self, pyr_error *error) {
    const pyr_action *action = &self->problem->action;
    pyr_matrix_size *size = self->size;
    count counted;
    if (self->layout->form == PYR_BASED)
        return count_with_base(&size->values[PYR_LEAD], self, PYR_LEAD, error);
    *usable = count_keepers(self, PYR_LEAD) == pyr_goal_count(action);
    if (!*usable)
        return PYR_OK;
    PYR_TRY(count_values(&counted, self, PYR_LEAD, error));
    size->values[PYR_LEAD] = counted.values / (double)self->renamings.count;
    if (action->renaming)
        memcpy(size->is_used, counted.is_reached, sizeof size->is_used);
    return PYR_OK;
}

/* A bound on the transforms of a digit, with their inverses. A carried digit whose points all
 * differ has as many as it has values. */
static double count_transforms(const measuring *self, size_t digit) {
    const pyr_view *view = &self->views[digit];
    const double moves =
        (double)(self->problem->move_count + pyr_problem_one_way_moves(self->problem));
    if (!self->layout->carried[digit])
        return 1 + moves;
    pyr_colour value[PYR_MAX_POINTS];
    bool is_seen[PYR_MAX_POINTS] = {false};
    bool all_differ = true;
    pyr_view_look(value, view, self->problem->action.colouring, view->stickers);
    for (size_t i = 0; i < view->degree; i++) {
        all_differ = all_differ && !is_seen[value[i]];
        is_seen[value[i]] = true;
    }
    const double order = all_differ ? self->size->values[digit] : tgamma((double)view->degree + 1);
    return PYR_MIN(order, 1 + moves * self->size->values[PYR_LEAD]);
}

static void add_digit_costs(const measuring *self, size_t digit) {
    const pyr_view *view = &self->views[digit];
    pyr_matrix_size *size = self->size;
    const double values = size->values[digit];
    const double transforms = count_transforms(self, digit);
    const double renamings = digit != PYR_LEAD ? (double)self->used : 0;
    const double map = (double)pyr_map_bytes(view->words, (uint64_t)values);
    const bool is_renamed = digit == PYR_LEAD && self->renamings.count > 1;
    const double moved =
        values * transforms * (double)(sizeof(uint32_t) + (is_renamed ? sizeof(uint16_t) : 0));
    size->lookups += values * (transforms / 2 + renamings);
    size->part_bytes += map;
    size->bytes += map + values * (double)(view->degree * sizeof(pyr_colour) + sizeof(uint16_t)) +
                   moved + values * renamings * sizeof(uint32_t) +
                   transforms * (double)(view->degree * sizeof(pyr_point) + 200);
    if (digit == PYR_LEAD || digit == PYR_COLUMN_DIGIT)
        size->passing_bytes += moved;
    if (!self->layout->carried[digit])
        return;
    const double links = size->values[PYR_LEAD] * (double)self->problem->move_count;
    const double places = size->values[PYR_LEAD] * (double)(view->degree * sizeof(pyr_point));
    size->lookups += links;
    size->part_bytes += places;
    size->bytes += places + links * sizeof(uint32_t);
}

static pyr_status measure_digit(measuring *self, size_t digit, pyr_error *error) {
    double *values = &self->size->values[digit];
    count counted;
    if (self->layout->carried[digit]) {
        PYR_TRY(count_with_base(values, self, digit, error));
        *values = round(*values / self->size->values[PYR_LEAD]);
        return PYR_OK;
    }
    PYR_TRY(count_values(&counted, self, digit, error));
    *values = counted.values;
    return PYR_OK;
}

/* ---- Columns ---- */

static double padded_words(double columns) {
    return ceil(columns / PYR_LANES) * PYR_SLICE_WORDS;
}

static double whole_blocks(double rows) {
    return ceil(rows / PYR_LANES) * PYR_LANES;
}

static void count_moves(const measuring *self) {
    const pyr_view *view = &self->views[PYR_COLUMN_DIGIT];
    pyr_matrix_size *size = self->size;
    for (size_t move = 0; move < self->problem->move_count; move++) {
        const pyr_point *toward = self->problem->moves[move].toward;
        pyr_point perm[PYR_MAX_POINTS];
        pyr_view_restrict(perm, view, toward);
        if (self->layout->form == PYR_CUT && pyr_crossings(self->layout, view, toward) > 0)
            size->crossing_moves++;
        else if (self->layout->carried[PYR_COLUMN_DIGIT] ||
                 !pyr_perm_is_identity(perm, view->degree))
            size->mapping_moves++;
        else
            size->keeping_moves++;
    }
}

/* The renamings must move every column, or none. */
static pyr_status measure_columns(bool *usable, measuring *self, pyr_error *error) {
    pyr_matrix_size *size = self->size;
    const size_t goals = pyr_goal_count(&self->problem->action);
    const size_t keepers = count_keepers(self, PYR_COLUMN_DIGIT);
    size->panels = keepers == goals ? self->used : 1;
    *usable = keepers == goals || keepers == goals * self->used;
    if (*usable)
        PYR_TRY(measure_digit(self, PYR_COLUMN_DIGIT, error));
    const double columns = size->values[PYR_COLUMN_DIGIT];
    *usable = *usable && columns < MOST_COLUMNS;
    if (!*usable)
        return PYR_OK;
    size->widest = (double)size->panels * padded_words(columns / (double)size->panels);
    size->cells = size->values[PYR_LEAD] * columns;
    size->classes = size->cells;
    size->words = size->values[PYR_LEAD] * size->widest;
    size->lanes =
        self->lines * (self->layout->carried[PYR_COLUMN_DIGIT] ? 1 : size->values[PYR_LEAD]);
    size->sliced_words = self->lines * size->words * whole_blocks(size->lanes) / size->lanes;
    add_digit_costs(self, PYR_COLUMN_DIGIT);
    const double each_column =
        sizeof(uint32_t) + (self->layout->ordered ? 1.125 : 0); /* for a shuffle */
    size->bytes += count_transforms(self, PYR_COLUMN_DIGIT) *
                   (64 * size->widest * each_column + (double)(self->used * sizeof(pyr_passage)));
    return PYR_OK;
}

static bool goals_share_supply(const measuring *self, const pyr_ranking *ranking) {
    const pyr_action *action = &self->problem->action;
    const pyr_view *lead = &self->views[PYR_LEAD];
    const pyr_view *columns = &self->views[PYR_COLUMN_DIGIT];
    for (size_t goal = 1; goal < pyr_goal_count(action); goal++) {
        pyr_colour values[2][PYR_MAX_CUT_POINTS];
        pyr_view_look(values[0], lead, pyr_action_goal(action, goal), lead->stickers);
        pyr_view_look(values[1], columns, pyr_action_goal(action, goal), columns->stickers);
        if (!pyr_is_whole_supply(ranking, values[0], lead->degree, values[1], columns->degree))
            return false;
    }
    return true;
}

/* A move that stays on one side has a map for each renaming that keeps the band. One that crosses
 * has one for any renaming, and another for the far end. Each comes with its inverse. */
static void add_band(const measuring *self, const pyr_ranking *ranking, const pyr_band_size *band) {
    const pyr_view *view = &self->views[PYR_COLUMN_DIGIT];
    pyr_matrix_size *size = self->size;
    const double columns = (double)pyr_arrangements(ranking, band->content);
    const double words = padded_words(columns);
    double strips = 0;
    double passages = 0;
    double maps = 0;
    for (size_t move = 0; move < self->problem->move_count; move++) {
        const pyr_move *made = &self->problem->moves[move];
        const double crossings = (double)pyr_crossings(self->layout, view, made->toward);
        const double patterns = pow((double)ranking->used, crossings);
        const double renamings = (double)(crossings > 0 ? self->used : band->ties);
        strips += crossings > 0 ? PYR_MIN(patterns, columns) : 0;
        passages += PYR_MIN(patterns, columns) * PYR_MIN(patterns * renamings, band->values);
        maps += crossings > 0 ? 2 * (renamings + 1) : renamings * (made->reversible ? 1 : 2);
    }
    size->values[PYR_LEAD] += band->values;
    size->cells += band->values * columns;
    size->classes += band->values * columns / (double)band->stabiliser;
    size->words += band->values * words;
    size->sliced_words += whole_blocks(band->values * self->lines) * words;
    size->widest = PYR_MAX(size->widest, words);
    size->strips = PYR_MAX(size->strips, strips);
    size->lookups += band->values * (2 * strips + (double)band->ties) + maps * columns / 4;
    size->bytes +=
        passages * (2 * sizeof(pyr_passage) + 64) + (1 + maps) * words * 64 * sizeof(uint32_t);
}

static pyr_status measure_cut(bool *usable, measuring *self, pyr_error *error) {
    const pyr_view *columns = &self->views[PYR_COLUMN_DIGIT];
    PYR_SCOPED(pyr_list) bands = pyr_list_of(sizeof(pyr_band_size));
    pyr_ranking ranking;
    PYR_TRY(pyr_ranking_init(&ranking, &self->pool, &self->views[PYR_LEAD], columns, error));
    if (ranking.contents > 0 && goals_share_supply(self, &ranking))
        PYR_TRY(pyr_list_bands(&bands, &ranking, &self->renamings, columns->degree, error));
    for (size_t i = 0; i < bands.count; i++)
        add_band(self, &ranking, pyr_list_at(&bands, i));
    self->size->panels = 1;
    self->size->lanes = self->lines * self->size->values[PYR_LEAD] / (double)bands.count;
    *usable =
        bands.count > 0 && bands.count <= PYR_MAX_BANDS && 64 * self->size->widest < MOST_COLUMNS;
    return PYR_OK;
}

/* ---- The whole ---- */

static pyr_status measure_other_digits(bool *usable, measuring *self, pyr_error *error) {
    for (size_t digit = PYR_LEAD + 1; *usable && digit < self->layout->row_digits; digit++) {
        PYR_TRY(measure_digit(self, digit, error));
        self->lines *= self->size->values[digit];
        *usable = self->size->values[digit] < MOST_VALUES;
    }
    return PYR_OK;
}

/* Leaves the cells and the words as they would be if the lead digit were the only one of a row. */
static pyr_status measure_digits(bool *usable, measuring *self, pyr_error *error) {
    pyr_matrix_size *size = self->size;
    memset(size->is_used, true, self->renamings.count);
    if (self->layout->form != PYR_CUT)
        PYR_TRY(measure_lead(usable, self, error));
    for (size_t i = 0; i < self->renamings.count; i++)
        self->used += size->is_used[i];
    *usable = *usable && size->values[PYR_LEAD] < MOST_VALUES;
    PYR_TRY(measure_other_digits(usable, self, error));
    if (!*usable)
        return PYR_OK;
    return self->layout->form == PYR_CUT ? measure_cut(usable, self, error)
                                         : measure_columns(usable, self, error);
}

pyr_status pyr_measure_layout(pyr_matrix_size *size, pyr_measurer *measurer,
                              const pyr_layout *layout, pyr_error *error) {
    const pyr_problem *problem = measurer->problem;
    PYR_SCOPED(measuring) self = {
        .measurer = measurer, .problem = problem, .layout = layout, .size = size, .lines = 1};
    *size = (pyr_matrix_size){0};
    PYR_TRY(pyr_renamings_list(&self.renamings, &self.pool, layout, problem, error));
    for (size_t digit = PYR_LEAD; digit < PYR_DIGITS; digit = pyr_next_digit(layout, digit))
        PYR_TRY(pyr_view_init(&self.views[digit], &self.pool, layout, digit, problem, error));
    bool usable = self.renamings.count > 0;
    if (usable)
        PYR_TRY(measure_digits(&usable, &self, error));
    const double links = size->values[PYR_LEAD] * ((double)problem->move_count + size->strips);
    if (!usable || size->values[PYR_LEAD] >= MOST_VALUES || links >= MOST_LINKS ||
        self.lines * size->cells * (double)self.used >= MOST_COLOURINGS)
        return PYR_OK;
    for (size_t digit = PYR_LEAD; digit < layout->row_digits; digit++)
        add_digit_costs(&self, digit);
    count_moves(&self);
    size->rows = self.lines * size->values[PYR_LEAD];
    size->cells *= self.lines;
    size->classes *= self.lines;
    if (problem->action.rotated.renamings != NULL)
        size->classes *= (double)self.used / (double)problem->action.rotated.count;
    size->words *= self.lines;
    size->part_bytes += layout->ordered ? size->rows * sizeof(uint32_t) : 0;
    size->link_bytes = links * sizeof(pyr_link);
    size->bytes += size->link_bytes * (layout->form == PYR_CUT ? 1.5 : 1);
    size->bytes += layout->ordered ? size->rows * (2 * sizeof(uint32_t) + 1) : 0;
    return PYR_OK;
}

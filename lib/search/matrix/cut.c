/* A column is the rank of an arrangement. A move that crosses the cut reads the columns' points in
 * another order, with those that leave first. In that order, the columns that send the same colours
 * across are a range. In the row that they go to, with the points that arrive first, they are a
 * range too, and lie in the same order. So two maps of the columns serve for all the strips of a
 * move. */
#include "search/matrix/cut.h"

#include "base/number.h"
#include "base/parallel.h"

static bool is_in_columns(const pyr_layout *layout, size_t sticker) {
    return layout->piece_in[sticker] == PYR_COLUMN_DIGIT;
}

size_t pyr_crossings(const pyr_layout *layout, const pyr_view *columns, const pyr_point *move) {
    size_t count = 0;
    for (size_t i = 0; i < columns->degree; i++)
        count += !is_in_columns(layout, move[columns->stickers[i]]);
    return count;
}

/* ---- Bands ---- */

static bool keeps_colours(const pyr_ranking *ranking, uint32_t content, const pyr_colour *names) {
    for (size_t place = 0; place < ranking->used; place++) {
        const pyr_colour colour = ranking->names[place];
        if (names[colour] != colour && pyr_times_in(ranking, content, colour) > 0)
            return false;
    }
    return true;
}

/* False if a renaming of the content is less, and so stands for it. */
static bool measure_band(pyr_band_size *band, const pyr_ranking *ranking,
                         const pyr_renamings *group) {
    const uint32_t lead = ranking->whole - band->content;
    for (size_t renaming = 0; renaming < group->count; renaming++) {
        const pyr_colour *names = pyr_names_of(group, renaming);
        const uint32_t image = pyr_rename_content(ranking, band->content, names);
        if (image < band->content)
            return false;
        band->ties += image == band->content;
        band->stabiliser += keeps_colours(ranking, lead, names);
    }
    band->values =
        (double)pyr_arrangements(ranking, lead) * (double)band->stabiliser / (double)band->ties;
    return true;
}

pyr_status pyr_list_bands(pyr_list *bands, const pyr_ranking *ranking, const pyr_renamings *group,
                          size_t column_points, pyr_error *error) {
    for (size_t renaming = 0; renaming < group->count; renaming++)
        if (pyr_rename_content(ranking, 0, pyr_names_of(group, renaming)) == UINT32_MAX)
            return PYR_OK;
    for (uint32_t content = 0; content < ranking->contents; content++) {
        pyr_band_size band = {.content = content};
        if (pyr_content_size(ranking, content) == column_points &&
            measure_band(&band, ranking, group))
            PYR_TRY(pyr_list_append(bands, &band, 1, error));
    }
    return PYR_OK;
}

/* ---- The builder ---- */

/* What a move does on both sides. A point of the lead digit that is filled from across the cut
 * pulls from just past that digit's points, where the colours that leave the columns are put. */
typedef struct crossing {
    size_t count;
    pyr_point lead[PYR_MAX_CUT_POINTS];
    pyr_point arriving[PYR_MAX_CUT_POINTS]; /* the lead's points that go to the columns */
    pyr_point near_order[PYR_MAX_CUT_POINTS];
    pyr_point far_order[PYR_MAX_CUT_POINTS];
    bool arrives_first; /* at the columns' first points, so that a strip is a range of columns */
} crossing;

/* A map that reads the points of each column in some order, renames them, and ranks the result. */
typedef struct reading {
    uint32_t content;
    uint32_t renaming;
    pyr_point order[PYR_MAX_CUT_POINTS];
} reading;

typedef struct wanted_map {
    reading reading;
    uint32_t *images;
    uint32_t *origins;
} wanted_map;

typedef struct cutter {
    pyr_matrix *matrix;
    pyr_digit *lead;
    const pyr_view *columns;
    const pyr_ranking *ranking;
    crossing *crossings; /* by move */
    uint32_t *band_of;   /* by content */
    size_t link_count;
    pyr_map passage_numbers;
    pyr_list maps;       /* of wanted_map */
    pyr_map map_numbers; /* a reading -> 1 + twice its place there, + 1 if it is the inverse */
    pyr_pool pool;
} cutter;

static void cutter_clear(cutter *self) {
    pyr_map_clear(&self->passage_numbers);
    pyr_list_clear(&self->maps);
    pyr_map_clear(&self->map_numbers);
    pyr_pool_clear(&self->pool);
}

/* The points at which the most crossing move arrives come first. */
static void order_columns(pyr_matrix *matrix) {
    const pyr_problem *problem = matrix->problem;
    pyr_view *columns = &matrix->digits[PYR_COLUMN_DIGIT].view;
    const pyr_point *widest = NULL;
    size_t most = 0;
    for (size_t move = 0; move < problem->move_count; move++) {
        const size_t count = pyr_crossings(&matrix->layout, columns, problem->moves[move].toward);
        if (count > most)
            widest = problem->moves[move].toward;
        most = PYR_MAX(most, count);
    }
    pyr_point order[PYR_MAX_CUT_POINTS];
    size_t arrivals = 0;
    size_t others = most;
    for (size_t i = 0; i < columns->degree; i++) {
        const bool arrives =
            most > 0 && !is_in_columns(&matrix->layout, widest[columns->stickers[i]]);
        order[arrives ? arrivals++ : others++] = (pyr_point)i;
    }
    pyr_view_reorder(columns, order);
    pyr_copy(matrix->places, columns->stickers, columns->degree);
}

static void trace_move(crossing *traced, const cutter *self, const pyr_point *move) {
    const pyr_layout *layout = &self->matrix->layout;
    const pyr_view *lead = &self->lead->view;
    const pyr_view *columns = self->columns;
    for (size_t i = 0; i < lead->degree; i++) {
        const pyr_point source = move[lead->stickers[i]];
        traced->lead[i] = lead->point_of[source];
        if (is_in_columns(layout, source)) {
            traced->lead[i] = (pyr_point)(lead->degree + traced->count);
            traced->near_order[traced->count++] = columns->point_of[source];
        }
    }
    size_t arrivals = 0;
    size_t others = traced->count;
    for (size_t i = 0; i < columns->degree; i++) {
        const pyr_point source = move[columns->stickers[i]];
        if (is_in_columns(layout, source)) {
            traced->near_order[others] = columns->point_of[source];
            traced->far_order[others++] = (pyr_point)i;
        } else {
            traced->arriving[arrivals] = lead->point_of[source];
            traced->far_order[arrivals++] = (pyr_point)i;
        }
    }
    traced->arrives_first = pyr_perm_is_identity(traced->far_order, columns->degree);
}

/* ---- Rows ----
 *
 * A new value of the lead digit is closed under the moves that do not cross before another is
 * chosen. So those moves seldom call for a renaming. */

static pyr_status add_band(cutter *self, const pyr_band_size *band, const pyr_resources *resources,
                           pyr_error *error) {
    pyr_matrix *matrix = self->matrix;
    pyr_digit *lead = self->lead;
    const size_t before = lead->count;
    pyr_colour value[PYR_MAX_CUT_POINTS];
    pyr_unrank(value, lead->view.degree, self->ranking, self->ranking->whole - band->content, 0);
    do {
        pyr_found_value found;
        PYR_TRY(pyr_digit_find(&found, lead, value, error));
        if (lead->closed < lead->count)
            PYR_TRY(pyr_digit_close(lead, resources, error));
    } while ((double)(lead->count - before) < band->values &&
             pyr_next_arrangement(value, lead->view.degree));
    uint64_t rows = lead->count - before;
    for (size_t digit = 1; digit < matrix->layout.row_digits; digit++)
        rows *= matrix->digits[digit].size;
    const pyr_band_columns columns = {
        .count = (uint32_t)pyr_arrangements(self->ranking, band->content),
        .content = band->content,
        .colourings = (uint32_t)(matrix->renamings.count / band->stabiliser)};
    self->band_of[band->content] = (uint32_t)matrix->bands.count;
    return pyr_matrix_add_band(matrix, rows, columns.count, columns, error);
}

static pyr_status make_rows(cutter *self, const pyr_resources *resources, pyr_error *error) {
    const pyr_problem *problem = self->matrix->problem;
    PYR_SCOPED(pyr_list) bands = pyr_list_of(sizeof(pyr_band_size));
    for (size_t move = 0; move < problem->move_count; move++) {
        crossing *traced = &self->crossings[move];
        trace_move(traced, self, problem->moves[move].toward);
        if (traced->count == 0)
            PYR_TRY(pyr_digit_add_transform(&self->lead->transform_of[move], self->lead,
                                            traced->lead, error));
    }
    PYR_TRY(pyr_list_bands(&bands, self->ranking, &self->matrix->renamings, self->columns->degree,
                           error));
    for (size_t i = 0; i < bands.count; i++)
        PYR_TRY(add_band(self, pyr_list_at(&bands, i), resources, error));
    return pyr_digit_check(self->lead, error);
}

/* ---- Maps of the columns ---- */

static const pyr_colour *names_of(const cutter *self, size_t renaming) {
    return pyr_names_of(&self->matrix->renamings, renaming);
}

static size_t padded_columns(const cutter *self, uint32_t content) {
    return pyr_divide_up(pyr_arrangements(self->ranking, content), PYR_LANES) * PYR_LANES;
}

static pyr_name_key key_of(const reading *read) {
    return pyr_key_of_name((const char *)read, sizeof *read);
}

static pyr_status add_map(cutter *self, const reading *read, pyr_error *error) {
    const size_t columns = padded_columns(self, read->content);
    reading inverse = {
        .content = pyr_rename_content(self->ranking, read->content, names_of(self, read->renaming)),
        .renaming = self->matrix->renamings.inverses[read->renaming]};
    wanted_map map = {.reading = *read};
    pyr_perm_invert(inverse.order, read->order, self->columns->degree);
    PYR_TAKE(map.images, &self->matrix->pool, columns, error);
    map.origins = map.images;
    if (memcmp(read, &inverse, sizeof inverse) != 0)
        PYR_TAKE(map.origins, &self->matrix->pool, columns, error);
    PYR_TRY(
        pyr_map_put(&self->map_numbers, key_of(&inverse).words, 2 * self->maps.count + 2, error));
    PYR_TRY(pyr_map_put(&self->map_numbers, key_of(read).words, 2 * self->maps.count + 1, error));
    return pyr_list_append(&self->maps, &map, 1, error);
}

/* A map that is new is filled in later. */
static pyr_status find_map(pyr_column_map *found, cutter *self, uint32_t content,
                           const pyr_point *order, uint32_t renaming, pyr_error *error) {
    reading read = {.content = content, .renaming = renaming};
    *found = (pyr_column_map){self->matrix->unmoved, self->matrix->unmoved};
    if (renaming == 0 && pyr_perm_is_identity(order, self->columns->degree))
        return PYR_OK;
    pyr_copy(read.order, order, self->columns->degree);
    const pyr_name_key key = key_of(&read);
    if (pyr_map_get(&self->map_numbers, key.words) == 0)
        PYR_TRY(add_map(self, &read, error));
    const uint64_t number = pyr_map_get(&self->map_numbers, key.words) - 1;
    const wanted_map *map = pyr_list_at(&self->maps, number / 2);
    if (number % 2 == 0)
        *found = (pyr_column_map){map->images, map->origins};
    else
        *found = (pyr_column_map){map->origins, map->images};
    return PYR_OK;
}

static pyr_status fill_map(void *context, size_t thread, size_t task, pyr_error *error) {
    const cutter *self = context;
    const wanted_map *map = pyr_list_at(&self->maps, task);
    const pyr_colour *names = names_of(self, map->reading.renaming);
    const uint32_t content = pyr_rename_content(self->ranking, map->reading.content, names);
    const size_t degree = self->columns->degree;
    pyr_colour value[PYR_MAX_CUT_POINTS];
    pyr_colour read[PYR_MAX_CUT_POINTS];
    uint32_t column = 0;
    (void)thread;
    (void)error;
    pyr_unrank(value, degree, self->ranking, map->reading.content, 0);
    do {
        for (size_t i = 0; i < degree; i++)
            read[i] = names[value[map->reading.order[i]]];
        const uint32_t image = (uint32_t)pyr_rank(self->ranking, content, read, degree);
        map->images[column] = image;
        map->origins[image] = column++;
    } while (pyr_next_arrangement(value, degree));
    for (; column < padded_columns(self, content); column++)
        map->images[column] = map->origins[column] = column;
    return PYR_OK;
}

/* ---- Links ---- */

/* One strip of a row, or the whole of it if the move does not cross. */
typedef struct strip {
    size_t move;
    uint32_t content;                       /* of the row's columns */
    pyr_colour colours[PYR_MAX_CUT_POINTS]; /* the lead digit, and then those that leave */
    pyr_found_value to;
} strip;

static pyr_status add_passage(cutter *self, const strip *given, pyr_passage passage,
                              pyr_error *error) {
    const crossing *traced = &self->crossings[given->move];
    const pyr_band_columns *far = pyr_columns_of(self->matrix, passage.band);
    PYR_TRY(find_map(&passage.near.map, self, given->content, traced->near_order, passage.renaming,
                     error));
    PYR_TRY(find_map(&passage.far.map, self, far->content, traced->far_order, 0, error));
    passage.end_column = far->count;
    if (traced->count > 0 && traced->arrives_first) {
        passage.least_column = passage.far.first;
        passage.end_column = passage.far.first + passage.strip_columns;
    }
    return pyr_list_append(&self->matrix->passages, &passage, 1, error);
}

static pyr_status add_link(cutter *self, const strip *given, pyr_error *error) {
    const pyr_ranking *ranking = self->ranking;
    const crossing *traced = &self->crossings[given->move];
    const pyr_colour *names = names_of(self, given->to.renaming);
    pyr_colour leaving[PYR_MAX_CUT_POINTS];
    pyr_colour arriving[PYR_MAX_CUT_POINTS];
    for (size_t i = 0; i < traced->count; i++) {
        leaving[i] = names[given->colours[self->lead->view.degree + i]];
        arriving[i] = names[given->colours[traced->arriving[i]]];
    }
    uint32_t near = given->content;
    if (given->to.renaming != 0)
        near = pyr_rename_content(ranking, near, names);
    const uint32_t staying = near - pyr_content_of(ranking, leaving, traced->count);
    const uint32_t far = staying + pyr_content_of(ranking, arriving, traced->count);
    const pyr_passage passage = {
        .near.first = (uint32_t)pyr_rank(ranking, near, leaving, traced->count),
        .far.first = (uint32_t)pyr_rank(ranking, far, arriving, traced->count),
        .strip_columns = traced->count > 0 ? (uint32_t)pyr_arrangements(ranking, staying) : 0,
        .band = self->band_of[far],
        .renaming = given->to.renaming};
    const uint64_t key[] = {(uint64_t)passage.near.first << 32 | passage.far.first,
                            (uint64_t)given->content << 48 | (uint64_t)far << 32 |
                                given->move << 16 | passage.renaming};
    uint64_t entry = pyr_map_get(&self->passage_numbers, key);
    if (entry == 0) {
        PYR_TRY(add_passage(self, given, passage, error));
        entry = self->matrix->passages.count;
        PYR_TRY(pyr_map_put(&self->passage_numbers, key, entry, error));
    }
    self->matrix->links[self->link_count++] =
        (pyr_link){.to = given->to.number, .passage = (uint32_t)entry - 1};
    return PYR_OK;
}

/* The columns that begin with the same colours are a range, so each strip's first follows the last
 * of the one before. */
static pyr_status link_strips(cutter *self, strip *next, pyr_error *error) {
    const pyr_ranking *ranking = self->ranking;
    const crossing *traced = &self->crossings[next->move];
    pyr_colour *leaving = next->colours + self->lead->view.degree;
    for (uint64_t first = 0; first < pyr_arrangements(ranking, next->content);) {
        pyr_colour moved[PYR_MAX_CUT_POINTS];
        pyr_unrank(leaving, traced->count, ranking, next->content, first);
        pyr_pull(moved, next->colours, traced->lead, self->lead->view.degree);
        PYR_TRY(pyr_digit_find(&next->to, self->lead, moved, error));
        PYR_TRY(add_link(self, next, error));
        first += pyr_arrangements(ranking,
                                  next->content - pyr_content_of(ranking, leaving, traced->count));
    }
    return PYR_OK;
}

static pyr_status link_value(cutter *self, size_t value, pyr_error *error) {
    pyr_matrix *matrix = self->matrix;
    const pyr_digit *lead = self->lead;
    const size_t moves = matrix->problem->move_count;
    const size_t before = self->link_count;
    strip next = {0};
    pyr_copy(next.colours, pyr_value_at(lead, value), lead->view.degree);
    next.content =
        self->ranking->whole - pyr_content_of(self->ranking, next.colours, lead->view.degree);
    for (; next.move < moves; next.move++) {
        if (self->crossings[next.move].count > 0) {
            PYR_TRY(link_strips(self, &next, error));
        } else {
            const size_t entry = lead->transform_of[next.move] * lead->size + value;
            next.to.number = lead->moved[entry];
            next.to.renaming = lead->renamings != NULL ? lead->renamed_by[entry] : 0;
            PYR_TRY(add_link(self, &next, error));
        }
        matrix->link_starts[value * moves + next.move + 1] = (uint32_t)self->link_count;
    }
    matrix->most_links = PYR_MAX(matrix->most_links, self->link_count - before);
    return PYR_OK;
}

pyr_status pyr_make_cut(pyr_matrix *matrix, size_t most_strips, const pyr_resources *resources,
                        pyr_error *error) {
    const size_t moves = matrix->problem->move_count;
    PYR_SCOPED(cutter) self = {.matrix = matrix,
                               .lead = &matrix->digits[PYR_LEAD],
                               .columns = &matrix->digits[PYR_COLUMN_DIGIT].view,
                               .ranking = &matrix->ranking,
                               .passage_numbers = pyr_map_of(2),
                               .maps = pyr_list_of(sizeof(wanted_map)),
                               .map_numbers = pyr_map_of_names()};
    order_columns(matrix);
    PYR_TRY(
        pyr_ranking_init(&matrix->ranking, &matrix->pool, &self.lead->view, self.columns, error));
    PYR_TAKE(self.crossings, &self.pool, moves, error);
    PYR_TAKE(self.band_of, &self.pool, matrix->ranking.contents, error);
    PYR_TRY(make_rows(&self, resources, error));
    PYR_TAKE(matrix->links, &matrix->links_pool, self.lead->size * (moves + most_strips), error);
    PYR_TAKE(matrix->link_starts, &matrix->pool, self.lead->size * moves + 1, error);
    for (size_t value = 0; value < self.lead->size; value++) {
        PYR_TRY(pyr_hooks_poll(&resources->hooks, NULL, error));
        PYR_TRY(link_value(&self, value, error));
    }
    const pyr_tasks tasks = {
        .count = self.maps.count, .work = fill_map, .context = &self, .hooks = &resources->hooks};
    return pyr_parallel(&tasks, resources->threads, error);
}

#include "search/matrix/locator.h"

#include "base/error.h"
#include "base/number.h"

enum {
    SMALL_PART = 1 << 20 /* bytes, which cost less to read whole than a chunk for each lookup */
};

typedef struct early_header {
    uint64_t rows;
    uint64_t panels;
    uint64_t panel_cells;
    uint64_t merged;
    uint64_t by_twist;
} early_header;

static pyr_status senseless(pyr_error *error) {
    return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: its numbering makes no sense");
}

/* ---- Opening ---- */

pyr_status pyr_read_early_header(pyr_layout *layout, const pyr_source *header,
                                 const pyr_problem *problem, pyr_error *error) {
    early_header words;
    char in_rows[PYR_MAX_POINTS + 1] = {0};
    PYR_TRY(pyr_source_read(&words, header, 0, sizeof words, error));
    PYR_TRY(pyr_source_read(in_rows, header, sizeof words, problem->stickers, error));
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        in_rows[sticker] = in_rows[sticker] != 0 ? '1' : '0';
    const char *kind = words.by_twist ? "twists" : "stickers";
    if (!pyr_layout_read_early(layout, words.merged > 0 ? "cosets" : kind, in_rows, words.merged,
                               problem))
        return senseless(error);
    return PYR_OK;
}

static pyr_status read_header(pyr_locator *self, pyr_error *error) {
    const pyr_source *part = &self->parts[PYR_HEADER_PART];
    self->places_at = sizeof self->header;
    if (!self->layout->is_early)
        return pyr_source_read(&self->header, part, 0, sizeof self->header, error);
    early_header words;
    PYR_TRY(pyr_source_read(&words, part, 0, sizeof words, error));
    self->header =
        (pyr_matrix_header){.row_cells = words.panels * words.panel_cells, .values = {words.rows}};
    self->panel_cells = words.panel_cells;
    self->places_at = sizeof words + pyr_divide_up(self->problem->stickers, 2) * 2;
    return PYR_OK;
}

static pyr_status read_places(pyr_point *places, const pyr_locator *self, size_t first,
                              size_t count, pyr_error *error) {
    PYR_TRY(pyr_source_read(places, &self->parts[PYR_HEADER_PART],
                            self->places_at + first * sizeof *places, count * sizeof *places,
                            error));
    for (size_t i = 0; i < count; i++)
        if (places[i] >= self->problem->stickers)
            return senseless(error);
    return PYR_OK;
}

static pyr_status open_cut(pyr_locator *self, pyr_error *error) {
    const pyr_source *bands = &self->parts[PYR_COLUMNS_PART];
    pyr_view *columns = &self->views[PYR_COLUMN_DIGIT];
    PYR_TRY(pyr_ranking_init(&self->ranking, &self->pool, &self->views[PYR_LEAD], columns, error));
    self->bands = bands->data;
    self->band_count = bands->size / sizeof *self->bands;
    if (self->ranking.contents == 0 || self->bands == NULL || self->band_count == 0)
        return senseless(error);
    return read_places(columns->stickers, self, 0, columns->degree, error);
}

static pyr_status copy_if_small(pyr_source *part, pyr_pool *pool, pyr_error *error) {
    uint8_t *copy = NULL;
    if (part->data != NULL || part->size > SMALL_PART)
        return PYR_OK;
    PYR_TAKE(copy, pool, part->size, error);
    PYR_TRY(pyr_source_read(copy, part, 0, part->size, error));
    *part = pyr_source_on(copy, part->size);
    return PYR_OK;
}

pyr_status pyr_locator_init(pyr_locator *locator, const pyr_problem *problem,
                            const pyr_layout *layout, const pyr_source *parts, pyr_error *error) {
    *locator = (pyr_locator){.problem = problem, .layout = layout, .buffer = pyr_list_of(1)};
    pyr_pool *pool = &locator->pool;
    memcpy(locator->parts, parts, pyr_numbering_parts(layout) * sizeof *parts);
    PYR_TRY(copy_if_small(&locator->parts[PYR_COLUMNS_PART], pool, error));
    PYR_TRY(read_header(locator, error));
    PYR_TRY(pyr_renamings_list(&locator->renamings, pool, layout, problem, error));
    if (locator->renamings.count == 0)
        return senseless(error);
    for (size_t digit = PYR_LEAD; digit < PYR_DIGITS; digit = pyr_next_digit(layout, digit)) {
        PYR_TRY(pyr_view_init(&locator->views[digit], pool, layout, digit, problem, error));
        if (layout->carried[digit])
            locator->place_count += locator->views[digit].degree;
    }
    if (locator->place_count > PYR_MAX_POINTS)
        return senseless(error);
    if (layout->form == PYR_CUT)
        return open_cut(locator, error);
    pyr_band *band = NULL;
    PYR_TAKE(band, pool, 1, error);
    band->words = locator->header.row_cells / 64;
    locator->bands = band;
    locator->band_count = 1;
    return PYR_OK;
}

void pyr_locator_clear(pyr_locator *locator) {
    pyr_list_clear(&locator->buffer);
    pyr_pool_clear(&locator->pool);
}

/* ---- Locating ---- */

/* Renames a colouring so that each colour appears as often as in the target. */
static bool match_supply(pyr_colour *colouring, const pyr_action *action) {
    size_t own[PYR_MAX_RENAMED] = {0};
    size_t wanted[PYR_MAX_RENAMED] = {0};
    pyr_colour names[PYR_MAX_RENAMED];
    for (size_t sticker = 0; sticker < action->degree; sticker++) {
        own[colouring[sticker]]++;
        wanted[action->colouring[sticker]]++;
    }
    for (size_t colour = 0; colour < action->colours; colour++) {
        pyr_colour name = 0;
        while (name < action->colours && wanted[name] != own[colour])
            name++;
        if (name == action->colours)
            return false;
        wanted[name] = SIZE_MAX;
        names[colour] = name;
    }
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        colouring[sticker] = names[colouring[sticker]];
    return true;
}

static pyr_status look_up(uint64_t *entry, pyr_locator *self, size_t digit, const pyr_colour *value,
                          pyr_error *error) {
    uint64_t key[PYR_MAX_VALUE_WORDS];
    pyr_view_pack(key, &self->views[digit], value);
    return pyr_map_get_stored(entry, &self->buffer, &self->parts[pyr_part_of_digit(digit)], key,
                              self->views[digit].words, error);
}

/* Gives the entry of the lead digit, or 0, and renames the colouring to match it. */
static pyr_status find_lead(uint64_t *entry, pyr_locator *self, pyr_colour *colouring,
                            pyr_error *error) {
    const pyr_action *action = &self->problem->action;
    const pyr_view *view = &self->views[PYR_LEAD];
    pyr_colour value[PYR_MAX_POINTS];
    pyr_view_look(value, view, colouring, view->stickers);
    if (self->renamings.count == 1)
        return look_up(entry, self, PYR_LEAD, value, error);
    const pyr_colour *least =
        pyr_names_of(&self->renamings, pyr_least_renaming(&self->renamings, view, value));
    pyr_view_rename(value, view, least, value);
    PYR_TRY(look_up(entry, self, PYR_LEAD, value, error));
    if (*entry == 0)
        return PYR_OK;
    pyr_colour *onward = value;
    if (!pyr_renaming_decode(onward, &self->renamings, pyr_entry_extra(*entry), action))
        return senseless(error);
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        colouring[sticker] = onward[least[colouring[sticker]]];
    return PYR_OK;
}

static uint64_t rank_column(const pyr_locator *self, const pyr_colour *colouring,
                            const pyr_colour *value) {
    const pyr_ranking *ranking = &self->ranking;
    const pyr_view *view = &self->views[PYR_LEAD];
    const size_t degree = self->views[PYR_COLUMN_DIGIT].degree;
    pyr_colour lead[PYR_MAX_CUT_POINTS];
    pyr_view_look(lead, view, colouring, view->stickers);
    if (!pyr_is_whole_supply(ranking, lead, view->degree, value, degree))
        return 0;
    return pyr_entry_of(pyr_rank(ranking, pyr_content_of(ranking, value, degree), value, degree),
                        0);
}

/* Sets the numeral and the column. `found` is false if a digit has no such value. */
static pyr_status read_digits(bool *found, pyr_cell *cell, pyr_locator *self, pyr_colour *colouring,
                              pyr_error *error) {
    const pyr_layout *layout = self->layout;
    pyr_point places[PYR_MAX_POINTS];
    const pyr_point *next_places = places;
    uint64_t entry = 0;
    PYR_TRY(find_lead(&entry, self, colouring, error));
    cell->numeral = pyr_entry_number(entry);
    if (entry != 0 && self->place_count > 0)
        PYR_TRY(
            read_places(places, self, cell->numeral * self->place_count, self->place_count, error));
    for (size_t digit = pyr_next_digit(layout, PYR_LEAD); entry != 0 && digit < PYR_DIGITS;
         digit = pyr_next_digit(layout, digit)) {
        const pyr_view *view = &self->views[digit];
        pyr_colour value[PYR_MAX_POINTS];
        pyr_view_look(value, view, colouring,
                      layout->carried[digit] ? next_places : view->stickers);
        if (layout->carried[digit])
            next_places += view->degree;
        if (digit == PYR_COLUMN_DIGIT && layout->form == PYR_CUT)
            entry = rank_column(self, colouring, value);
        else
            PYR_TRY(look_up(&entry, self, digit, value, error));
        if (digit != PYR_COLUMN_DIGIT)
            cell->numeral = cell->numeral * self->header.values[digit] + pyr_entry_number(entry);
    }
    cell->column = (uint32_t)(pyr_entry_number(entry) + pyr_entry_extra(entry) * self->panel_cells);
    *found = entry != 0;
    return PYR_OK;
}

pyr_status pyr_locate(pyr_cell *cell, pyr_locator *locator, const pyr_colour *colouring,
                      pyr_error *error) {
    const pyr_action *action = &locator->problem->action;
    const pyr_layout *layout = locator->layout;
    pyr_colour renamed[PYR_MAX_POINTS];
    bool found = false;
    *cell = (pyr_cell){.row = PYR_NO_ROW};
    pyr_copy(renamed, colouring, action->degree);
    if (action->renaming && !layout->is_early && !match_supply(renamed, action))
        return PYR_OK;
    PYR_TRY(read_digits(&found, cell, locator, renamed, error));
    if (!found)
        return PYR_OK;
    uint32_t row = 0;
    if (layout->ordered)
        PYR_TRY(pyr_source_read(&row, &locator->parts[pyr_numbering_parts(layout) - 1],
                                cell->numeral * sizeof row, sizeof row, error));
    cell->row = layout->ordered ? row : cell->numeral;
    cell->band = pyr_find_band(locator->bands, locator->band_count, cell->row);
    return PYR_OK;
}

#include "search/matrix/layout.h"

#include "base/number.h"

static const char *const FORMS[] = {
    [PYR_NO_FORM] = "none", [PYR_PRODUCT] = "product", [PYR_BASED] = "based", [PYR_CUT] = "cut"};

/* The digits of a row, the column, and no digit. */
static const char DIGIT_NAMES[] = "0123c-";

void pyr_first_stickers(pyr_point *firsts, const pyr_problem *problem) {
    const pyr_puzzle *puzzle = &problem->puzzle;
    pyr_perm_identity(firsts, problem->stickers);
    for (size_t index = 0; pyr_facets_of(problem) != NULL && index < puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        for (size_t i = 0; i < set->pieces * set->sides; i++)
            firsts[set->stickers[i]] = *pyr_set_piece(set, i / set->sides);
    }
}

/* ---- In a descriptor ---- */

static json_t *digits_json(const uint8_t *digits, size_t count) {
    char names[PYR_MAX_POINTS];
    for (size_t i = 0; i < count; i++)
        names[i] = DIGIT_NAMES[digits[i]];
    return json_stringn(names, count);
}

json_t *pyr_layout_json(const pyr_layout *layout, size_t stickers) {
    uint8_t carried[PYR_DIGITS];
    size_t carried_count = 0;
    for (size_t digit = 0; digit < PYR_DIGITS; digit++)
        if (layout->carried[digit])
            carried[carried_count++] = (uint8_t)digit;
    return json_pack("{s:s, s:i, s:o, s:o, s:i, s:i, s:o, s:b, s:b}", "form", FORMS[layout->form],
                     "row_digits", (int)layout->row_digits, "piece_in",
                     digits_json(layout->piece_in, stickers), "side_in",
                     digits_json(layout->side_in, stickers), "kept", (int)layout->kept, "split",
                     (int)layout->split, "carried", digits_json(carried, carried_count), "ordered",
                     layout->ordered, "early", layout->is_early);
}

static bool read_digits(uint8_t *digits, const pyr_layout *layout, const char *names,
                        size_t count) {
    if (strlen(names) != count || strspn(names, DIGIT_NAMES) != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        digits[i] = (uint8_t)(strchr(DIGIT_NAMES, names[i]) - DIGIT_NAMES);
        if (digits[i] >= layout->row_digits && digits[i] < PYR_COLUMN_DIGIT)
            return false;
    }
    return true;
}

static const char *text_at(const json_t *json, const char *key) {
    const char *text = json_string_value(json_object_get(json, key));
    return text != NULL ? text : "";
}

static size_t number_at(const json_t *json, const char *key) {
    return (size_t)json_integer_value(json_object_get(json, key));
}

bool pyr_layout_read(pyr_layout *layout, const json_t *json, const pyr_problem *problem) {
    const size_t form = pyr_find_name(text_at(json, "form"), FORMS, PYR_COUNT(FORMS));
    const char *side_in = text_at(json, "side_in");
    *layout = (pyr_layout){.form = (pyr_form)form,
                           .row_digits = number_at(json, "row_digits"),
                           .kept = number_at(json, "kept"),
                           .split = number_at(json, "split"),
                           .ordered = json_is_true(json_object_get(json, "ordered")),
                           .is_early = json_is_true(json_object_get(json, "early"))};
    if (form == PYR_NO_FORM || form == PYR_COUNT(FORMS) || layout->row_digits < 1 ||
        layout->row_digits > PYR_MAX_ROW_DIGITS || layout->split < layout->kept ||
        layout->split > problem->action.colours)
        return false;
    for (size_t digit = PYR_LEAD + 1; layout->form == PYR_BASED && digit < PYR_DIGITS; digit++)
        layout->carried[digit] = strchr(text_at(json, "carried"), DIGIT_NAMES[digit]) != NULL;
    if (pyr_facets_of(problem) == NULL && strspn(side_in, "-") != problem->stickers)
        return false;
    return read_digits(layout->piece_in, layout, text_at(json, "piece_in"), problem->stickers) &&
           read_digits(layout->side_in, layout, side_in, problem->stickers);
}

bool pyr_layout_read_early(pyr_layout *layout, const char *kind, const char *in_rows, size_t merged,
                           const pyr_problem *problem) {
    static const char *const KINDS[] = {"stickers", "twists", "cosets"};
    enum {
        STICKERS,
        TWISTS,
        COSETS
    };
    const bool has_sides = pyr_facets_of(problem) != NULL;
    const size_t index = pyr_find_name(kind, KINDS, PYR_COUNT(KINDS));
    if (index == PYR_COUNT(KINDS) || in_rows == NULL || strlen(in_rows) != problem->stickers ||
        merged > problem->action.colours || (index == TWISTS && !has_sides))
        return false;
    *layout = (pyr_layout){.form = PYR_PRODUCT, .row_digits = 1, .is_early = true};
    if (index == COSETS) {
        layout->form = PYR_BASED;
        layout->kept = layout->split = problem->action.colours - merged;
        layout->carried[PYR_COLUMN_DIGIT] = true;
    }
    for (size_t sticker = 0; sticker < problem->stickers; sticker++) {
        const bool is_in_row = index == COSETS ? problem->action.colouring[sticker] < layout->kept
                                               : in_rows[sticker] == '1';
        layout->piece_in[sticker] = is_in_row ? PYR_LEAD : PYR_COLUMN_DIGIT;
        layout->side_in[sticker] = has_sides ? layout->piece_in[sticker] : PYR_NO_DIGIT;
        if (index == TWISTS)
            layout->side_in[sticker] = PYR_COLUMN_DIGIT;
    }
    return true;
}

/* ---- What a digit sees ---- */

/* False if the sticker is not one of the digit's points. All the stickers of a piece show which
 * piece it is, so the first is enough for that. */
static bool find_aspect(pyr_aspect *aspect, const pyr_layout *layout, size_t digit, size_t sticker,
                        bool is_first) {
    const size_t piece_in = layout->piece_in[sticker];
    const size_t side_in = layout->side_in[sticker];
    if (layout->form == PYR_BASED && digit == PYR_LEAD) {
        *aspect = PYR_MERGED;
        return piece_in == PYR_LEAD || (piece_in != PYR_NO_DIGIT && layout->carried[piece_in]);
    }
    if (side_in == digit) {
        *aspect = piece_in == digit ? PYR_WHOLE : PYR_SIDE;
        return true;
    }
    *aspect = side_in == PYR_NO_DIGIT ? PYR_WHOLE : PYR_PIECE;
    return piece_in == digit && (is_first || layout->is_early);
}

pyr_status pyr_view_init(pyr_view *view, pyr_pool *pool, const pyr_layout *layout, size_t digit,
                         const pyr_problem *problem, pyr_error *error) {
    *view = (pyr_view){.problem = problem,
                       .kept = layout->kept,
                       .split = layout->split,
                       .bits = PYR_MAX(1, pyr_bits_for(problem->action.colours))};
    PYR_TAKE(view->stickers, pool, problem->stickers, error);
    PYR_TAKE(view->aspects, pool, problem->stickers, error);
    PYR_TAKE(view->point_of, pool, problem->stickers, error);
    pyr_point firsts[PYR_MAX_POINTS];
    pyr_first_stickers(firsts, problem);
    for (size_t sticker = 0; sticker < problem->stickers; sticker++) {
        pyr_aspect aspect = PYR_WHOLE;
        if (!find_aspect(&aspect, layout, digit, sticker, firsts[sticker] == sticker))
            continue;
        view->aspects[view->degree] = (uint8_t)aspect;
        view->point_of[sticker] = (pyr_point)view->degree;
        view->stickers[view->degree++] = (pyr_point)sticker;
    }
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        if (view->stickers[view->point_of[sticker]] != sticker)
            view->point_of[sticker] = view->point_of[firsts[sticker]];
    view->words = PYR_MAX(1, pyr_divide_up(view->degree, 64 / view->bits));
    return PYR_OK;
}

/* The points all have one aspect wherever this is used. */
void pyr_view_reorder(pyr_view *view, const pyr_point *order) {
    pyr_point inverse[PYR_MAX_POINTS];
    pyr_perm_invert(inverse, order, view->degree);
    pyr_apply(view->stickers, order, view->degree);
    for (size_t sticker = 0; sticker < view->problem->stickers; sticker++)
        view->point_of[sticker] = inverse[view->point_of[sticker]];
}

static pyr_colour aspect_of(const pyr_view *view, pyr_aspect aspect, pyr_colour colour) {
    const pyr_facet *facets = view->problem->puzzle.facets;
    if (aspect == PYR_PIECE)
        return (pyr_colour)(colour - facets[colour].side);
    if (aspect == PYR_SIDE)
        return facets[colour].side;
    if (aspect == PYR_MERGED && colour >= view->kept)
        return (pyr_colour)(colour < view->split ? view->kept : view->split);
    return colour;
}

void pyr_view_look(pyr_colour *value, const pyr_view *view, const pyr_colour *colouring,
                   const pyr_point *places) {
    for (size_t i = 0; i < view->degree; i++)
        value[i] = aspect_of(view, view->aspects[i], colouring[places[i]]);
}

void pyr_view_restrict(pyr_point *result, const pyr_view *view, const pyr_point *perm) {
    for (size_t i = 0; i < view->degree; i++)
        result[i] = view->point_of[perm[view->stickers[i]]];
}

void pyr_view_rename(pyr_colour *result, const pyr_view *view, const pyr_colour *names,
                     const pyr_colour *value) {
    for (size_t i = 0; i < view->degree; i++)
        result[i] = view->aspects[i] == PYR_SIDE ? value[i] : names[value[i]];
}

void pyr_view_pack(uint64_t *key, const pyr_view *view, const pyr_colour *value) {
    const unsigned bits = view->bits;
    const size_t per_word = 64 / bits;
    for (size_t word = 0; word < view->words; word++) {
        const size_t end = PYR_MIN(view->degree, (word + 1) * per_word);
        uint64_t packed = 0;
        for (size_t i = word * per_word; i < end; i++)
            packed = packed << bits | value[i];
        key[word] = packed;
    }
}

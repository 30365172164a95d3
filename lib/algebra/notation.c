#include "algebra/notation.h"

#include "base/number.h"

/* Steps over blanks, commas and semicolons, and returns the character that follows them. */
static char peek_past_separators(pyr_cursor *cursor) {
    cursor->at += strspn(cursor->at, " \n,;");
    return *cursor->at;
}

/* Reads a number from 0 to `degree`. Whether 0 is a fault, and which, is for the caller. */
static pyr_status read_position(size_t *position, pyr_cursor *cursor, size_t degree,
                                pyr_error *error) {
    const char *place = cursor->at;
    *position = pyr_scan_digits(&cursor->at);
    if (*position > degree)
        return PYR_REJECT(cursor, place, error, "%.*s is not a position: they run from 1 to %zu",
                          (int)PYR_MIN(cursor->at - place, 30), place, degree);
    return PYR_OK;
}

/* Where a number of the list is written. Only a message needs that. */
static const char *place_of(const char *list, size_t index) {
    for (;; index--) {
        list += strcspn(list, "0123456789");
        if (index == 0)
            return list;
        (void)pyr_scan_digits(&list);
    }
}

static pyr_status check_list(const pyr_point *values, const char *list, const pyr_cursor *cursor,
                             size_t degree, pyr_error *error) {
    uint16_t times[PYR_MAX_POINTS + 1];
    PYR_ZERO(times, degree + 1);
    for (size_t i = 0; i < degree; i++)
        times[values[i]]++;
    size_t missing = 1;
    while (missing <= degree && times[missing] > 0)
        missing++;
    if (times[0] > 0 && missing == degree)
        return PYR_REJECT(cursor, place_of(list, 0), error,
                          "these run from 0 to %zu; positions start at 1", degree - 1);
    for (size_t i = degree; i-- > 0;) {
        if (values[i] == 0)
            return PYR_REJECT(cursor, place_of(list, i), error,
                              "0 is not a position: they run from 1 to %zu", degree);
        if (times[values[i]] == 2)
            return PYR_REJECT(cursor, place_of(list, i), error,
                              "%d appears twice and %zu is missing", values[i], missing);
        if (times[values[i]] > 2)
            return PYR_REJECT(cursor, place_of(list, i), error,
                              "%d appears %d times and %zu is missing", values[i], times[values[i]],
                              missing);
    }
    return PYR_OK;
}

static pyr_status read_list(pyr_point *perm, pyr_cursor *cursor, size_t degree, pyr_error *error) {
    const char *list = cursor->at;
    const bool bracketed = *cursor->at == '[';
    cursor->at += bracketed;
    const char *last = cursor->at;
    size_t count = 0;
    for (; pyr_is_digit(peek_past_separators(cursor)); count++) {
        size_t position = 0;
        last = cursor->at;
        PYR_TRY(read_position(&position, cursor, degree, error));
        if (count < degree)
            perm[count] = (pyr_point)position;
    }
    const char next = *cursor->at;
    if (count < degree && next != '\0' && next != ']')
        return PYR_REJECT(cursor, cursor->at, error, "found %s where number %zu of %zu should be",
                          pyr_byte_label(next).text, count + 1, degree);
    if (count != degree)
        return PYR_REJECT(cursor, last, error, "the permutation has %zu number%s, not %zu", count,
                          count == 1 ? "" : "s", degree);
    if (bracketed && next != ']')
        return PYR_REJECT(cursor, last, error, "the list opens with '[' and is not closed");
    cursor->at += bracketed;
    PYR_TRY(check_list(perm, list, cursor, degree, error));
    for (size_t i = 0; i < degree; i++)
        perm[i]--;
    return PYR_OK;
}

/* Reads one cycle and multiplies `perm` by it. */
static pyr_status read_cycle(pyr_point *perm, pyr_cursor *cursor, size_t degree, pyr_error *error) {
    bool used[PYR_MAX_POINTS];
    PYR_ZERO(used, degree);
    const char *opening = cursor->at++;
    size_t first = 0;
    while (pyr_is_digit(peek_past_separators(cursor))) {
        const char *place = cursor->at;
        size_t position = 0;
        PYR_TRY(read_position(&position, cursor, degree, error));
        if (position == 0)
            return PYR_REJECT(cursor, place, error, "0 is not a position; positions start at 1");
        if (used[position - 1])
            return PYR_REJECT(cursor, place, error, "%zu appears twice in one cycle", position);
        used[position - 1] = true;
        /* (a,b,c) is the swap (a,b), then (a,c). */
        if (first == 0)
            first = position;
        const pyr_point carried = perm[first - 1];
        perm[first - 1] = perm[position - 1];
        perm[position - 1] = carried;
    }
    if (*cursor->at == '\0')
        return PYR_REJECT(cursor, opening, error, "a cycle opens with '(' and is not closed");
    if (*cursor->at != ')')
        return PYR_REJECT(cursor, cursor->at, error, "found %s inside a cycle",
                          pyr_byte_label(*cursor->at).text);
    cursor->at++;
    return PYR_OK;
}

pyr_status pyr_perm_read(pyr_point *perm, pyr_cursor *cursor, size_t degree, pyr_error *error) {
    if (peek_past_separators(cursor) != '(')
        return read_list(perm, cursor, degree, error);
    pyr_perm_identity(perm, degree);
    while (pyr_cursor_peek(cursor) == '(')
        PYR_TRY(read_cycle(perm, cursor, degree, error));
    return PYR_OK;
}

pyr_status pyr_perm_read_whole(pyr_point *perm, const char *file, const char *text, size_t degree,
                               pyr_error *error) {
    pyr_cursor cursor = pyr_cursor_on(file, text);
    PYR_TRY(pyr_perm_read(perm, &cursor, degree, error));
    if (pyr_cursor_peek(&cursor) != '\0')
        return PYR_REJECT(&cursor, cursor.at, error, "found %s after the permutation",
                          pyr_byte_label(*cursor.at).text);
    return PYR_OK;
}

pyr_status pyr_perm_parse(pyr_point *perm, const char *given, size_t degree, pyr_error *error) {
    PYR_SCOPED(pyr_text) text = {0};
    PYR_TRY(pyr_input_decode(&text, given, strlen(given), error));
    return pyr_perm_read_whole(perm, NULL, pyr_text_string(&text), degree, error);
}

void pyr_perm_write_list(pyr_text *text, const pyr_point *perm, size_t degree) {
    for (size_t i = 0; i < degree; i++)
        pyr_text_number(text, i > 0 ? " " : "", perm[i] + 1U);
}

void pyr_perm_write_cycles(pyr_text *text, const pyr_point *perm, size_t degree) {
    pyr_point destination[PYR_MAX_POINTS];
    bool written[PYR_MAX_POINTS];
    PYR_ZERO(written, degree);
    pyr_perm_invert(destination, perm, degree);
    if (pyr_perm_is_identity(perm, degree))
        pyr_text_put(text, "()");
    for (size_t first = 0; first < degree; first++) {
        if (written[first] || perm[first] == first)
            continue;
        for (size_t point = first; !written[point]; point = destination[point]) {
            written[point] = true;
            pyr_text_printf(text, "%c%zu", point == first ? '(' : ',', point + 1);
        }
        pyr_text_put(text, ")");
    }
}

pyr_status pyr_keep_cycles(const char **cycles, pyr_pool *pool, const pyr_point *perm,
                           size_t degree, pyr_error *error) {
    pyr_text text = {0};
    pyr_perm_write_cycles(&text, perm, degree);
    return pyr_text_keep(cycles, pool, &text, error);
}

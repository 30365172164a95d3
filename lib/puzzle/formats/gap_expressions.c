/* Expressions, by recursive descent. As in GAP, ^ binds tightest and does not associate; then come
 * a sign, then * and / and mod, then + and -. Only a bracket recurses, so the limit on nesting
 * bounds the stack. */
#include <unistd.h>

#include "base/number.h"
#include "puzzle/formats/gap_program.h"

pyr_status pyr_gap_unexpected_token(pyr_gap_program *self) {
    const pyr_gap_token *token = self->at;
    if (token->kind == PYR_GAP_END || pyr_gap_is(token, ";"))
        return PYR_GAP_FAIL(self, token - 1,
                            "the statement ends too soon, or a bracket is not closed");
    if (pyr_gap_is(token, "\""))
        return PYR_GAP_FAIL(self, token, "a string is not supported here");
    return PYR_GAP_FAIL(self, token, "'%.*s' is not supported here", PYR_GAP_TEXT(token));
}

static bool accept(pyr_gap_program *self, const char *text) {
    if (!pyr_gap_is(self->at, text))
        return false;
    self->at++;
    return true;
}

static pyr_status expect(pyr_gap_program *self, const char *text) {
    return accept(self, text) ? PYR_OK : pyr_gap_unexpected_token(self);
}

static pyr_gap_value number_at(const pyr_gap_token *origin, int64_t number) {
    return (pyr_gap_value){.type = PYR_GAP_NUMBER, .origin = origin, .number = number};
}

static pyr_status read_digits(pyr_gap_value *value, pyr_gap_program *self) {
    const char *digits = self->at->place;
    const uint64_t number = pyr_scan_digits(&digits);
    if (self->at->kind != PYR_GAP_DIGITS)
        return pyr_gap_unexpected_token(self);
    if (number > INT64_MAX)
        return PYR_GAP_FAIL(self, self->at, "%.*s is too large a number", PYR_GAP_TEXT(self->at));
    *value = number_at(self->at++, (int64_t)number);
    return PYR_OK;
}

/* ---- Round brackets ---- */

/* Reads the rest of a cycle whose first point is known. Points that are written without commas can
 * mean only one thing, and are accepted. */
static pyr_status read_cycle(pyr_gap_list *points, pyr_gap_program *self, pyr_gap_value point) {
    for (;;) {
        PYR_TRY(pyr_gap_check_point(self, &point));
        PYR_TRY(pyr_gap_add_items(points, self, &point, 1));
        if (!accept(self, ",") && self->at->kind != PYR_GAP_DIGITS)
            break;
        PYR_TRY(pyr_gap_evaluate(&point, self));
    }
    point.number = 0;
    PYR_TRY(expect(self, ")"));
    return pyr_gap_add_items(points, self, &point, 1);
}

static bool accept_next_cycle(pyr_gap_program *self) {
    return !(self->ends_with_line && self->at->line > self->at[-1].line) && accept(self, "(");
}

/* The identity, an expression in brackets, or cycles. */
static pyr_status read_round(pyr_gap_value *value, pyr_gap_program *self) {
    const pyr_gap_token *opening = self->at++;
    const bool is_identity = accept(self, ")");
    if (!is_identity) {
        PYR_TRY(pyr_gap_evaluate(value, self));
        const bool is_closed = pyr_gap_is(self->at, ")") && !pyr_gap_is(self->at + 1, "(");
        if (is_closed || value->type != PYR_GAP_NUMBER)
            return expect(self, ")");
    }
    pyr_gap_value points;
    PYR_TRY(pyr_gap_new_list(&points, self, opening));
    if (!is_identity)
        PYR_TRY(read_cycle(points.list, self, *value));
    while (!is_identity && accept_next_cycle(self)) {
        PYR_TRY(pyr_gap_evaluate(value, self));
        PYR_TRY(read_cycle(points.list, self, *value));
    }
    PYR_TRY(pyr_gap_make_cycles(value, self, &points));
    pyr_list_clear(&points.list->items);
    return PYR_OK;
}

/* ---- Lists ---- */

/* Reads items for as long as a comma is followed by one. */
static pyr_status read_items(pyr_gap_value *list, pyr_gap_program *self, const char *closing) {
    PYR_TRY(pyr_gap_new_list(list, self, self->at - 1));
    while (!pyr_gap_is(self->at, closing)) {
        pyr_gap_value item;
        PYR_TRY(pyr_gap_evaluate(&item, self));
        PYR_TRY(pyr_gap_add_items(list->list, self, &item, 1));
        if (!accept(self, ","))
            break;
    }
    return PYR_OK;
}

pyr_status pyr_gap_evaluate_arguments(pyr_gap_value *arguments, pyr_gap_program *self) {
    PYR_TRY(expect(self, "("));
    PYR_TRY(read_items(arguments, self, ")"));
    return expect(self, ")");
}

/* The list has the first item of [a..z], or the first two of [a, b..z]. */
static pyr_status complete_range(pyr_gap_value *list, pyr_gap_program *self) {
    const pyr_gap_token *dots = self->at++;
    const size_t given = pyr_gap_length(list);
    pyr_gap_value end;
    PYR_TRY(pyr_gap_evaluate(&end, self));
    PYR_TRY(pyr_gap_add_items(list->list, self, &end, 1));
    for (size_t i = 0; i <= given; i++) {
        PYR_TRY(pyr_gap_require(self, pyr_gap_item(list, i), PYR_GAP_NUMBER, dots));
        if (pyr_gap_item(list, i)->number > PYR_MAX_POINTS + 1 ||
            pyr_gap_item(list, i)->number < -PYR_MAX_POINTS)
            return PYR_GAP_FAIL(self, dots, "a range goes past the limit of %d", PYR_MAX_POINTS);
    }
    const int64_t first = pyr_gap_item(list, 0)->number;
    const int64_t step = given == 2 ? pyr_gap_item(list, 1)->number - first : 1;
    if (given > 2 || step == 0 || (end.number - first) % step != 0)
        return PYR_GAP_FAIL(self, dots, "the steps of this range do not lead to its end");
    list->list->items.count = 0;
    for (int64_t i = 0; i <= (end.number - first) / step; i++) {
        const pyr_gap_value item = number_at(dots, first + i * step);
        PYR_TRY(pyr_gap_add_items(list->list, self, &item, 1));
    }
    return PYR_OK;
}

static pyr_status read_list(pyr_gap_value *list, pyr_gap_program *self) {
    self->at++;
    PYR_TRY(read_items(list, self, "]"));
    if (pyr_gap_is(self->at, ".."))
        PYR_TRY(complete_range(list, self));
    return expect(self, "]");
}

static pyr_status check_index(size_t *index, pyr_gap_program *self, const pyr_gap_value *number,
                              size_t length) {
    if (number->number < 1 || (uint64_t)number->number > length)
        return PYR_GAP_FAIL(self, self->at - 1, "there is no item %lld", (long long)number->number);
    *index = (size_t)number->number - 1;
    return PYR_OK;
}

pyr_status pyr_gap_evaluate_index(size_t *index, pyr_gap_program *self, const pyr_gap_value *list,
                                  size_t spare) {
    const pyr_gap_token *opening = self->at++;
    pyr_gap_value number = {0};
    PYR_TRY(pyr_gap_require(self, list, PYR_GAP_LIST, opening));
    PYR_TRY(pyr_gap_evaluate(&number, self));
    PYR_TRY(pyr_gap_require(self, &number, PYR_GAP_NUMBER, opening));
    PYR_TRY(expect(self, "]"));
    return check_index(index, self, &number, pyr_gap_length(list) + spare);
}

/* ---- Names ---- */

pyr_status pyr_gap_evaluate_call(pyr_gap_value *value, pyr_gap_program *self) {
    const pyr_gap_token *name = self->at++;
    const pyr_gap_variable *own = pyr_gap_find(self, name->place, name->length);
    pyr_gap_value arguments;
    if (!pyr_gap_can_call(name) || (own != NULL && own->value.origin != NULL))
        return PYR_GAP_FAIL(self, name, "%.*s is not supported", PYR_GAP_TEXT(name));
    PYR_TRY(pyr_gap_evaluate_arguments(&arguments, self));
    return pyr_gap_call(value, self, name, &arguments);
}

static pyr_status read_variable(pyr_gap_value *value, pyr_gap_program *self) {
    const pyr_gap_token *name = self->at++;
    const pyr_gap_variable *variable = pyr_gap_find(self, name->place, name->length);
    if (variable == NULL || variable->value.origin == NULL)
        return PYR_GAP_FAIL(self, name, "%.*s has no value", PYR_GAP_TEXT(name));
    *value = variable->value;
    return pyr_gap_require(self, value, value->type, name);
}

/* ---- Operators ---- */

static pyr_status read_primary(pyr_gap_value *value, pyr_gap_program *self) {
    PYR_TRY(pyr_gap_spend(self, sizeof *self->at));
    if (pyr_gap_is(self->at, "("))
        return read_round(value, self);
    if (pyr_gap_is(self->at, "["))
        return read_list(value, self);
    if (self->at->kind != PYR_GAP_WORD)
        return read_digits(value, self);
    return pyr_gap_is(self->at + 1, "(") ? pyr_gap_evaluate_call(value, self)
                                         : read_variable(value, self);
}

/* A primary, and then any [i] of a list or .i of a group. */
static pyr_status read_operand(pyr_gap_value *value, pyr_gap_program *self) {
    PYR_TRY(read_primary(value, self));
    for (size_t index = 0; pyr_gap_is_one_of(self->at, "[ . ");
         *value = *pyr_gap_item(value, index)) {
        pyr_gap_value number = {0};
        if (pyr_gap_is(self->at, "[")) {
            PYR_TRY(pyr_gap_evaluate_index(&index, self, value, 0));
            continue;
        }
        PYR_TRY(pyr_gap_require(self, value, PYR_GAP_GROUP, self->at++));
        PYR_TRY(read_digits(&number, self));
        PYR_TRY(check_index(&index, self, &number, pyr_gap_length(value)));
    }
    return PYR_OK;
}

typedef pyr_status reader(pyr_gap_value *value, pyr_gap_program *self);

/* A sign is taken as a sum with 0. */
static pyr_status read_signed(pyr_gap_value *value, pyr_gap_program *self, reader *read) {
    if (!pyr_gap_is_one_of(self->at, "+ - "))
        return read(value, self);
    const pyr_gap_token *sign = self->at++;
    pyr_gap_value magnitude;
    PYR_TRY(read(&magnitude, self));
    *value = number_at(sign, 0);
    return pyr_gap_operate(value, self, sign, &magnitude);
}

static pyr_status read_power(pyr_gap_value *value, pyr_gap_program *self) {
    PYR_TRY(read_operand(value, self));
    if (!pyr_gap_is(self->at, "^"))
        return PYR_OK;
    const pyr_gap_token *sign = self->at++;
    pyr_gap_value exponent;
    PYR_TRY(read_signed(&exponent, self, read_operand));
    if (pyr_gap_is(self->at, "^"))
        return PYR_GAP_FAIL(self, self->at, "'^' does not associate in GAP, and needs brackets");
    return pyr_gap_operate(value, self, sign, &exponent);
}

static pyr_status read_factor(pyr_gap_value *value, pyr_gap_program *self) {
    return read_signed(value, self, read_power);
}

/* Operands that are joined by these signs, from left to right. */
static pyr_status read_chain(pyr_gap_value *value, pyr_gap_program *self, const char *signs,
                             reader *read) {
    PYR_TRY(read(value, self));
    while (pyr_gap_is_one_of(self->at, signs)) {
        const pyr_gap_token *sign = self->at++;
        pyr_gap_value right;
        PYR_TRY(read(&right, self));
        PYR_TRY(pyr_gap_operate(value, self, sign, &right));
    }
    return PYR_OK;
}

static pyr_status read_product(pyr_gap_value *value, pyr_gap_program *self) {
    return read_chain(value, self, "* / mod ", read_factor);
}

pyr_status pyr_gap_evaluate(pyr_gap_value *value, pyr_gap_program *self) {
    return read_chain(value, self, "+ - ", read_product);
}

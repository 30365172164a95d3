/* The variables and the lists of a program, and its budget. */
#include "puzzle/formats/gap_program.h"

enum {
    MOST_EFFORT = 1 << 29,
    BLOCK_EFFORT = 256, /* for a block of a pool, besides its bytes */
    TWO_BLOCKS_EFFORT = 2 * BLOCK_EFFORT
};

pyr_gap_program pyr_gap_program_of(pyr_reading *in, const pyr_gap_token *first) {
    return (pyr_gap_program){.in = in,
                             .at = first,
                             .names = pyr_map_of_names(),
                             .variables = pyr_list_of(sizeof(pyr_gap_variable *)),
                             .groups = pyr_list_of(sizeof(pyr_gap_group)),
                             .functions = pyr_list_of(sizeof(pyr_gap_span)),
                             .exposed = pyr_list_of(sizeof(pyr_gap_list *))};
}

void pyr_gap_program_clear(pyr_gap_program *self) {
    for (pyr_gap_list *list = self->newest_list; list != NULL; list = list->older)
        pyr_list_clear(&list->items);
    pyr_map_clear(&self->names);
    pyr_list_clear(&self->variables);
    pyr_list_clear(&self->groups);
    pyr_list_clear(&self->functions);
    pyr_list_clear(&self->exposed);
}

pyr_status pyr_gap_note_fault(pyr_gap_program *self, const pyr_gap_token *place, const char *format,
                              ...) {
    pyr_reading *in = self->in;
    pyr_text cause = {0};
    PYR_TAKE(self->fault, &in->pool, 1, in->error);
    self->fault->place = place;
    self->effort += BLOCK_EFFORT;
    in->bytes += TWO_BLOCKS_EFFORT; /* the next that spends will notice */
    va_list arguments;
    va_start(arguments, format);
    pyr_text_vprintf(&cause, format, arguments);
    va_end(arguments);
    PYR_TRY(pyr_text_keep(&self->fault->cause, &in->pool, &cause, in->error));
    return PYR_BAD_INPUT;
}

pyr_status pyr_gap_spend(pyr_gap_program *self, uint64_t effort) {
    self->effort += effort;
    if (self->effort <= MOST_EFFORT)
        return pyr_reading_take(self->in, effort);
    (void)PYR_REFUSE(self->in, self->at->place,
                     "the file computes too much; write its generators out");
    return PYR_GAVE_UP;
}

pyr_gap_variable *pyr_gap_find(const pyr_gap_program *self, const char *name, size_t length) {
    const uint64_t found = pyr_map_get(&self->names, pyr_key_of_name(name, length).words);
    return found != 0 ? pyr_gap_variable_at(self, found - 1) : NULL;
}

pyr_status pyr_gap_variable_for(pyr_gap_variable **variable, pyr_gap_program *self,
                                const pyr_gap_token *name) {
    pyr_reading *in = self->in;
    *variable = pyr_gap_find(self, name->place, name->length);
    if (*variable != NULL)
        return PYR_OK;
    PYR_TRY(pyr_gap_spend(self, TWO_BLOCKS_EFFORT)); /* and its slots in the map */
    PYR_TAKE(*variable, &in->pool, 1, in->error);
    PYR_TRY(pyr_list_append(&self->variables, (const void *)variable, 1, in->error));
    return pyr_map_put(&self->names, pyr_key_of_name(name->place, name->length).words,
                       self->variables.count, in->error);
}

pyr_status pyr_gap_assign(pyr_gap_program *self, const pyr_gap_token *name, pyr_gap_value value,
                          bool names_group) {
    pyr_gap_variable *variable = NULL;
    PYR_TRY(pyr_gap_variable_for(&variable, self, name));
    value.origin = name;
    value.is_named = true;
    if (value.type == PYR_GAP_UNKNOWN && value.fault->name == NULL)
        value.fault->name = name;
    variable->value = value;
    variable->names_group = variable->names_group || names_group;
    if (!variable->names_group)
        return PYR_OK;
    const pyr_gap_group group = {.standing = PYR_GAP_NAMED, .place = name, .value = value};
    PYR_TRY(pyr_gap_spend(self, sizeof group));
    return pyr_list_append(&self->groups, &group, 1, self->in->error);
}

pyr_status pyr_gap_new_list(pyr_gap_value *list, pyr_gap_program *self,
                            const pyr_gap_token *origin) {
    *list = (pyr_gap_value){.type = PYR_GAP_LIST, .origin = origin};
    PYR_TRY(pyr_gap_spend(self, TWO_BLOCKS_EFFORT)); /* and its first items */
    PYR_TAKE(list->list, &self->in->pool, 1, self->in->error);
    *list->list =
        (pyr_gap_list){.items = pyr_list_of(sizeof(pyr_gap_value)), .older = self->newest_list};
    self->newest_list = list->list;
    return PYR_OK;
}

pyr_status pyr_gap_add_items(pyr_gap_list *list, pyr_gap_program *self, const pyr_gap_value *items,
                             size_t count) {
    PYR_TRY(pyr_gap_spend(self, count * sizeof *items));
    return pyr_list_append(&list->items, items, count, self->in->error);
}

pyr_status pyr_gap_require(pyr_gap_program *self, const pyr_gap_value *value, pyr_gap_type type,
                           const pyr_gap_token *user) {
    static const char *const types[] = {[PYR_GAP_NUMBER] = "a number",
                                        [PYR_GAP_PERM] = "a permutation",
                                        [PYR_GAP_LIST] = "a list",
                                        [PYR_GAP_GROUP] = "a group"};
    if (value->type == PYR_GAP_UNKNOWN) {
        self->fault = value->fault;
        return PYR_BAD_INPUT;
    }
    if (value->type != type)
        return PYR_GAP_FAIL(self, user, "'%.*s' needs %s here, and has %s", PYR_GAP_TEXT(user),
                            types[type], types[value->type]);
    if (type == PYR_GAP_LIST && value->list->fault != NULL) {
        self->fault = value->list->fault;
        return PYR_BAD_INPUT;
    }
    return PYR_OK;
}

/* ---- Operations ----
 *
 * GAP's operators and functions, on values. A product a*b is a and then b. */

enum {
    PERM_EFFORT = 128 /* besides that of its points */
};

/* ---- Permutations ---- */

static pyr_status new_perm(pyr_gap_value *perm, pyr_point **images, pyr_gap_program *self,
                           const pyr_gap_token *origin, size_t degree) {
    PYR_TRY(pyr_gap_spend(self, PERM_EFFORT + degree * sizeof **images));
    PYR_TAKE(*images, &self->in->pool, degree, self->in->error);
    *perm = (pyr_gap_value){
        .type = PYR_GAP_PERM, .origin = origin, .degree = degree, .images = *images};
    return PYR_OK;
}

pyr_status pyr_gap_check_point(pyr_gap_program *self, const pyr_gap_value *point) {
    if (point->type != PYR_GAP_NUMBER || point->number < 1 || point->number > PYR_MAX_POINTS)
        return PYR_GAP_FAIL(self, self->at - 1, "points run from 1 to the limit of %d",
                            PYR_MAX_POINTS);
    return PYR_OK;
}

pyr_status pyr_gap_make_cycles(pyr_gap_value *perm, pyr_gap_program *self,
                               const pyr_gap_value *points) {
    bool is_used[PYR_MAX_POINTS];
    pyr_point *images = NULL;
    size_t degree = 0;
    for (size_t i = 0; i < pyr_gap_length(points); i++)
        degree = PYR_MAX(degree, (size_t)pyr_gap_item(points, i)->number);
    PYR_TRY(new_perm(perm, &images, self, points->origin, degree));
    pyr_perm_identity(images, degree);
    PYR_ZERO(is_used, degree);
    for (size_t i = 0, first = 0; i < pyr_gap_length(points); i++) {
        const size_t point = (size_t)pyr_gap_item(points, i)->number;
        if (point == 0) {
            first = i + 1;
            continue;
        }
        if (is_used[point - 1])
            return PYR_GAP_FAIL(
                self, points->origin,
                "%zu appears twice in one permutation; GAP multiplies cycles only with *", point);
        is_used[point - 1] = true;
        const size_t next = pyr_gap_item(points, i + 1)->number != 0 ? i + 1 : first;
        images[point - 1] = (pyr_point)(pyr_gap_item(points, next)->number - 1);
    }
    return PYR_OK;
}

/* In these, `perm` is the first operand and becomes the result. */
static pyr_status multiply(pyr_gap_value *perm, pyr_gap_program *self, const pyr_gap_token *origin,
                           const pyr_gap_value *other) {
    const pyr_gap_value first = *perm;
    pyr_point *images = NULL;
    PYR_TRY(new_perm(perm, &images, self, origin, PYR_MAX(first.degree, other->degree)));
    for (size_t point = 0; point < perm->degree; point++)
        images[point] = pyr_gap_image(other, pyr_gap_image(&first, point));
    return PYR_OK;
}

static pyr_status take_power(pyr_gap_value *perm, pyr_gap_program *self,
                             const pyr_gap_token *origin, int64_t exponent) {
    const pyr_gap_value base = *perm;
    pyr_point *images = NULL;
    PYR_TRY(new_perm(perm, &images, self, origin, base.degree));
    pyr_perm_power(images, base.images, exponent, base.degree);
    return PYR_OK;
}

/* a^b is b^-1 * a * b. */
static pyr_status conjugate(pyr_gap_value *perm, pyr_gap_program *self, const pyr_gap_token *origin,
                            const pyr_gap_value *by) {
    const pyr_gap_value base = *perm;
    pyr_point *images = NULL;
    PYR_TRY(new_perm(perm, &images, self, origin, PYR_MAX(base.degree, by->degree)));
    for (size_t point = 0; point < perm->degree; point++)
        images[pyr_gap_image(by, point)] = pyr_gap_image(by, pyr_gap_image(&base, point));
    return PYR_OK;
}

static pyr_status operate_on_perm(pyr_gap_value *perm, pyr_gap_program *self,
                                  const pyr_gap_token *sign, const pyr_gap_value *right) {
    if (pyr_gap_is(sign, "^") && right->type == PYR_GAP_NUMBER)
        return take_power(perm, self, sign, right->number);
    PYR_TRY(pyr_gap_require(self, right, PYR_GAP_PERM, sign));
    if (pyr_gap_is(sign, "^"))
        return conjugate(perm, self, sign, right);
    pyr_gap_value factor = *right;
    if (pyr_gap_is(sign, "/"))
        PYR_TRY(take_power(&factor, self, sign, -1));
    return multiply(perm, self, sign, &factor);
}

/* ---- Numbers ---- */

/* False if the result is not a whole number that fits. */
static bool calculate(int64_t *result, int64_t left, char sign, int64_t right) {
    switch (sign) {
    case '+':
        return !__builtin_add_overflow(left, right, result);
    case '-':
        return !__builtin_sub_overflow(left, right, result);
    case '*':
        return !__builtin_mul_overflow(left, right, result);
    case '^':
        *result = 1;
        for (int64_t i = 0; i < right; i++)
            if (i == INT8_MAX || __builtin_mul_overflow(*result, left, result))
                return false;
        return right >= 0;
    default: /* a quotient, or `mod` */
        if (right <= 0)
            return false;
        *result = sign == '/' ? left / right : left % right;
        if (sign != '/' && *result < 0)
            *result += right;
        return sign != '/' || left % right == 0;
    }
}

pyr_status pyr_gap_operate(pyr_gap_value *left, pyr_gap_program *self, const pyr_gap_token *sign,
                           const pyr_gap_value *right) {
    if (left->type != PYR_GAP_NUMBER && pyr_gap_is_one_of(sign, "* / ^ ")) {
        PYR_TRY(pyr_gap_require(self, left, PYR_GAP_PERM, sign));
        return operate_on_perm(left, self, sign, right);
    }
    PYR_TRY(pyr_gap_require(self, left, PYR_GAP_NUMBER, sign));
    if (pyr_gap_is(sign, "^") && right->type == PYR_GAP_PERM) { /* the image of a point */
        PYR_TRY(pyr_gap_check_point(self, left));
        left->number = pyr_gap_image(right, (size_t)left->number - 1) + 1;
        return PYR_OK;
    }
    PYR_TRY(pyr_gap_require(self, right, PYR_GAP_NUMBER, sign));
    if (!calculate(&left->number, left->number, *sign->place, right->number))
        return PYR_GAP_FAIL(self, sign, "'%.*s' does not give a small whole number here",
                            PYR_GAP_TEXT(sign));
    return PYR_OK;
}

/* ---- Functions ---- */

typedef struct call {
    pyr_gap_program *program;
    const pyr_gap_token *name;
    const pyr_gap_value *arguments;
    size_t count;
} call;

static pyr_status require(const call *self, size_t index, pyr_gap_type type) {
    return pyr_gap_require(self->program, &self->arguments[index], type, self->name);
}

/* Takes the items of the first argument as the arguments. */
static pyr_status spread(call *self) {
    PYR_TRY(require(self, 0, PYR_GAP_LIST));
    self->count = pyr_gap_length(self->arguments);
    self->arguments = self->arguments->list->items.items;
    return PYR_OK;
}

static pyr_status inverse(pyr_gap_value *result, call self) {
    PYR_TRY(require(&self, 0, PYR_GAP_PERM));
    *result = self.arguments[0];
    return take_power(result, self.program, self.name, -1);
}

/* Comm(a, b) is a^-1 * a^b. */
static pyr_status commutator(pyr_gap_value *result, call self) {
    pyr_gap_value conjugated = self.arguments[0];
    PYR_TRY(inverse(result, self));
    PYR_TRY(require(&self, 1, PYR_GAP_PERM));
    PYR_TRY(conjugate(&conjugated, self.program, self.name, &self.arguments[1]));
    return multiply(result, self.program, self.name, &conjugated);
}

static pyr_status perm_list(pyr_gap_value *result, call self) {
    pyr_point *images = NULL;
    PYR_TRY(spread(&self));
    PYR_TRY(new_perm(result, &images, self.program, self.name, self.count));
    for (size_t i = 0; i < self.count; i++) {
        PYR_TRY(pyr_gap_check_point(self.program, &self.arguments[i]));
        images[i] = (pyr_point)(self.arguments[i].number - 1);
    }
    if (self.count > PYR_MAX_POINTS || !pyr_is_permutation(images, self.count))
        return PYR_GAP_FAIL(self.program, self.name, "PermList needs each of 1 to %zu once",
                            self.count);
    return PYR_OK;
}

static pyr_status concatenation(pyr_gap_value *result, call self) {
    if (self.count == 1)
        PYR_TRY(spread(&self));
    PYR_TRY(pyr_gap_new_list(result, self.program, self.name));
    PYR_TRY(pyr_gap_spend(self.program, self.count));
    for (size_t i = 0; i < self.count; i++) {
        PYR_TRY(require(&self, i, PYR_GAP_LIST));
        const pyr_list *items = &self.arguments[i].list->items;
        PYR_TRY(pyr_gap_add_items(result->list, self.program, items->items, items->count));
    }
    return PYR_OK;
}

static pyr_status generators_of_group(pyr_gap_value *result, call self) {
    PYR_TRY(require(&self, 0, PYR_GAP_GROUP));
    PYR_TRY(pyr_gap_new_list(result, self.program, self.name));
    const pyr_list *generators = &self.arguments->list->items;
    return pyr_gap_add_items(result->list, self.program, generators->items, generators->count);
}

/* The generators are the arguments, or in a list. That may be followed by the identity. */
static pyr_status group(pyr_gap_value *result, call self) {
    if (self.arguments->type == PYR_GAP_LIST && self.count <= 2) {
        const pyr_gap_value *last = &self.arguments[self.count - 1];
        if (self.count == 2 &&
            (last->type != PYR_GAP_PERM || !pyr_perm_is_identity(last->images, last->degree)))
            return PYR_GAP_FAIL(self.program, self.name, "only () may follow a list of generators");
        PYR_TRY(spread(&self));
    }
    PYR_TRY(pyr_gap_new_list(result, self.program, self.name));
    result->type = PYR_GAP_GROUP;
    PYR_TRY(pyr_gap_add_items(result->list, self.program, self.arguments, self.count));
    for (size_t i = 0; i < self.count; i++)
        PYR_TRY(require(&self, i, PYR_GAP_PERM));
    return PYR_OK;
}

static pyr_status subgroup(pyr_gap_value *result, call self) {
    self.arguments++;
    self.count--;
    return group(result, self);
}

static const struct function {
    const char *name;
    size_t arguments; /* 0 for one or more */
    pyr_status (*apply)(pyr_gap_value *result, call self);
} FUNCTIONS[] = {{"Comm", 2, commutator},
                 {"Inverse", 1, inverse},
                 {"PermList", 1, perm_list},
                 {"Concatenation", 0, concatenation},
                 {"GeneratorsOfGroup", 1, generators_of_group},
                 {"Group", 0, group},
                 {"GroupWithGenerators", 0, group},
                 {"GroupByGenerators", 0, group},
                 {"Subgroup", 2, subgroup}};

static const struct function *function_named(const pyr_gap_token *name) {
    for (size_t i = 0; i < PYR_COUNT(FUNCTIONS); i++)
        if (pyr_gap_is(name, FUNCTIONS[i].name))
            return &FUNCTIONS[i];
    return NULL;
}

bool pyr_gap_can_call(const pyr_gap_token *name) {
    return function_named(name) != NULL;
}

pyr_status pyr_gap_call(pyr_gap_value *result, pyr_gap_program *self, const pyr_gap_token *name,
                        const pyr_gap_value *arguments) {
    const struct function *function = function_named(name);
    const size_t count = pyr_gap_length(arguments);
    if (function == NULL || count == 0 ||
        (function->arguments != 0 && count != function->arguments))
        return PYR_GAP_FAIL(self, name, "%.*s is not supported with %zu argument%s",
                            PYR_GAP_TEXT(name), count, count == 1 ? "" : "s");
    return function->apply(result, (call){.program = self,
                                          .name = name,
                                          .arguments = pyr_gap_item(arguments, 0),
                                          .count = count});
}

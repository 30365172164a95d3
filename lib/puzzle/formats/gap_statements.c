/* Statements. Those that are run are `name := value`, `list[i] := value`, Add and Append. */
#include "puzzle/formats/gap_program.h"

static bool starts_assignment(const pyr_gap_token *token) {
    return token->kind == PYR_GAP_WORD && pyr_gap_is(token + 1, ":=");
}

/* Where a semicolon has been left out, an assignment that begins a line begins a statement too. */
static const pyr_gap_token *end_of_statement(const pyr_gap_token *first) {
    const pyr_gap_token *token = first;
    for (int blocks = 0; token->kind != PYR_GAP_END; token++) {
        const bool begins_anew = token > first && starts_assignment(token) &&
                                 token->line > token[-1].line &&
                                 !pyr_gap_is_one_of(token - 1, "( , : . ");
        if (blocks == 0 && (pyr_gap_is(token, ";") || begins_anew))
            break;
        blocks = PYR_MAX(0, blocks + pyr_gap_block_step(token));
    }
    return token;
}

static pyr_status evaluate_rest(pyr_gap_value *value, pyr_gap_program *self,
                                pyr_gap_span statement) {
    PYR_TRY(pyr_gap_evaluate(value, self));
    return self->at == statement.end ? PYR_OK : pyr_gap_stumble(self);
}

/* Notes each call of Group in the code, as it would be before the code has changed anything. */
static pyr_status note_unnamed_groups(pyr_gap_program *self, pyr_gap_span code) {
    bool is_run = true;
    for (const pyr_gap_token *token = code.first; token < code.end; token++) {
        if (pyr_gap_block_step(token) > 0 || pyr_gap_is(token, "->"))
            is_run = false;
        if (!pyr_gap_calls_group(token))
            continue;
        pyr_gap_group group = {.standing = is_run ? PYR_GAP_UNNAMED : PYR_GAP_IN_BLOCK,
                               .place = token};
        self->at = token;
        const pyr_status status =
            is_run ? pyr_gap_evaluate_call(&group.value, self)
                   : PYR_GAP_FAIL(self, token,
                                  "Group is in code that is not run, such as a loop or a function");
        if (status == PYR_BAD_INPUT)
            group.value = (pyr_gap_value){.origin = token, .fault = self->fault};
        else
            PYR_TRY(status);
        PYR_TRY(pyr_list_append(&self->groups, &group, 1, self->in->error));
    }
    return PYR_OK;
}

static bool defines_function(pyr_gap_span code) {
    return code.first < code.end &&
           (pyr_gap_is(code.first, "function") || pyr_gap_is(code.first + 1, "->"));
}

static pyr_status run_assignment(pyr_gap_program *self, pyr_gap_span statement) {
    const pyr_gap_token *name = statement.first;
    const pyr_gap_span right = {.first = name + 2, .end = statement.end};
    const bool names_group = pyr_gap_calls_group(right.first);
    pyr_gap_value value;
    if (!names_group)
        PYR_TRY(note_unnamed_groups(self, right));
    self->at = right.first;
    const pyr_status status = evaluate_rest(&value, self, statement);
    if (status != PYR_BAD_INPUT)
        return status == PYR_OK ? pyr_gap_assign(self, name, value, names_group) : status;
    value = (pyr_gap_value){.fault = self->fault};
    if (defines_function(right))
        PYR_TRY(pyr_gap_note_functions(self, right));
    else
        PYR_TRY(pyr_gap_pass_over(self, (pyr_gap_span){.first = name + 1, .end = right.end}));
    return pyr_gap_assign(self, name, value, names_group);
}

static pyr_status set_item(pyr_gap_program *self, pyr_gap_span statement) {
    const pyr_gap_token *name = self->at++;
    const pyr_gap_variable *variable = pyr_gap_find(self, name->place, name->length);
    pyr_gap_value item;
    size_t index = 0;
    if (variable == NULL || variable->value.type != PYR_GAP_LIST)
        return PYR_BAD_INPUT;
    PYR_TRY(pyr_gap_evaluate_index(&index, self, &variable->value, 1));
    if (!pyr_gap_is(self->at, ":="))
        return PYR_BAD_INPUT;
    self->at++;
    PYR_TRY(evaluate_rest(&item, self, statement));
    if (index == pyr_gap_length(&variable->value))
        return pyr_gap_add_items(variable->value.list, self, &item, 1);
    *pyr_gap_item(&variable->value, index) = item;
    return PYR_OK;
}

static pyr_status extend_list(pyr_gap_program *self, pyr_gap_span statement) {
    const pyr_gap_token *name = self->at++;
    pyr_gap_value arguments;
    PYR_TRY(pyr_gap_evaluate_arguments(&arguments, self));
    if (self->at != statement.end || pyr_gap_length(&arguments) != 2)
        return PYR_BAD_INPUT;
    const pyr_gap_value *list = pyr_gap_item(&arguments, 0);
    const pyr_gap_value *more = pyr_gap_item(&arguments, 1);
    PYR_TRY(pyr_gap_require(self, list, PYR_GAP_LIST, name));
    if (pyr_gap_is(name, "Add"))
        return pyr_gap_add_items(list->list, self, more, 1);
    PYR_TRY(pyr_gap_require(self, more, PYR_GAP_LIST, name));
    for (size_t i = 0, count = pyr_gap_length(more); i < count; i++) {
        const pyr_gap_value item = *pyr_gap_item(more, i); /* the two may be one list */
        PYR_TRY(pyr_gap_add_items(list->list, self, &item, 1));
    }
    return PYR_OK;
}

static pyr_status run_statement(pyr_gap_program *self, pyr_gap_span statement) {
    const pyr_gap_token *first = statement.first;
    if (starts_assignment(first) && !pyr_gap_has_escape(first))
        return run_assignment(self, statement);
    PYR_TRY(note_unnamed_groups(self, statement));
    self->at = first;
    pyr_status status = PYR_BAD_INPUT;
    if (pyr_gap_is_one_of(first, "Add Append "))
        status = extend_list(self, statement);
    else if (first->kind == PYR_GAP_WORD && pyr_gap_is(first + 1, "["))
        status = set_item(self, statement);
    return status == PYR_BAD_INPUT ? pyr_gap_pass_over(self, statement) : status;
}

pyr_status pyr_gap_run(pyr_gap_program *self) {
    while (self->at->kind != PYR_GAP_END) {
        const pyr_gap_span statement = {.first = self->at, .end = end_of_statement(self->at)};
        if (statement.first < statement.end)
            PYR_TRY(run_statement(self, statement));
        self->at = pyr_gap_is(statement.end, ";") ? statement.end + 1 : statement.end;
    }
    return PYR_OK;
}

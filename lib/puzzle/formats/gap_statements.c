/* Statements. Those that are run are `name := value`, `list[i] := value`, Add and Append. */
#include "puzzle/formats/gap_program.h"

/* ---- Code that is passed over ----
 *
 * What code that is not evaluated may change. When in doubt, it may.
 *
 * It changes the variables that it assigns, and the lists that it assigns into. A few of GAP's own
 * names are known to do no more than is said below. Any other is a stranger. If it is called with
 * nothing but values that we know, it can reach only those. Otherwise it may change anything.
 *
 * A list may be reached by a name that we cannot follow, such as that of a loop's variable. Then it
 * could be any list that such code has ever had in hand, and those are kept as `exposed`. Code that
 * may call one of the file's own functions is taken to run them all. */

static const char CHANGE_NOTHING[] =
    "true false fail infinity rec IsBound Print PrintTo AppendTo Display View String Error "
    "LoadPackage Runtime Length Size Order Index Factorial Collected Factors Position Positions "
    "Maximum Minimum Union Difference Intersection Reversed ShallowCopy Concatenation Random "
    "Comm Inverse PermList ListPerm MovedPoints SignPerm Group GroupWithGenerators "
    "GroupByGenerators Subgroup IsSubgroup GeneratorsOfGroup SymmetricGroup AlternatingGroup "
    "FreeGroup StructureDescription OnPoints OnSets OnTuples OnTuplesSets OnSetsDisjointSets "
    "SetInfoLevel InfoWarning IsAbelian IsTransitive IsPrimitive Centre Center DerivedSubgroup ";
static const char CALL_A_FUNCTION[] = /* and change nothing else */
    "List Set Filtered First Number ForAll ForAny Sum Product Orbit Orbits Stabilizer Action ";
static const char CHANGE_THEIR_FIRST[] = "Add Append Remove Unbind AddSet ";

static pyr_gap_span function_at(const pyr_gap_token *first) {
    const pyr_gap_token *token = first + 1;
    for (int depth = 1; depth > 0 && token->kind != PYR_GAP_END; token++)
        depth += pyr_gap_block_step(token);
    return (pyr_gap_span){.first = first, .end = token};
}

/* The body of `x -> ...` ends with its bracket, its item of a list, or its statement. */
static pyr_gap_span short_function_at(const pyr_gap_token *arrow, const pyr_gap_token *end) {
    const pyr_gap_token *token = arrow + 1;
    for (int depth = 0; token < end; token++) {
        if (pyr_gap_is_one_of(token, "( [ { "))
            depth++;
        else if (pyr_gap_is_one_of(token, ") ] } "))
            depth--;
        depth += pyr_gap_block_step(token);
        if (depth < 0 || (depth == 0 && pyr_gap_is_one_of(token, ", ; ")))
            break;
    }
    const pyr_gap_token *first = arrow - 1;
    while (pyr_gap_is(arrow - 1, "}") && !pyr_gap_is(first, "{"))
        first--;
    return (pyr_gap_span){.first = first, .end = token};
}

/* Notes the functions that the code defines, which may be called later. */
static pyr_status note_functions(pyr_gap_program *self, pyr_gap_span code) {
    for (const pyr_gap_token *token = code.first; token < code.end;) {
        if (!pyr_gap_is_one_of(token, "function -> ")) {
            token++;
            continue;
        }
        const pyr_gap_span body =
            token->kind == PYR_GAP_WORD ? function_at(token) : short_function_at(token, code.end);
        PYR_TRY(pyr_list_append(&self->functions, &body, 1, self->in->error));
        token = body.end;
    }
    return PYR_OK;
}

/* ---- Variables ---- */

static bool is_hidden(const pyr_gap_variable *variable, const pyr_gap_token *token) {
    return variable->hidden.first != NULL && token >= variable->hidden.first &&
           token < variable->hidden.end;
}

/* NULL unless the token is the name of a global variable that has been assigned. */
static pyr_gap_variable *global_at(const pyr_gap_program *self, const pyr_gap_token *token) {
    if (token->kind != PYR_GAP_WORD || pyr_gap_is(token - 1, "."))
        return NULL;
    pyr_gap_variable *variable = pyr_gap_find(self, token->place, token->length);
    return variable != NULL && variable->value.origin != NULL && !is_hidden(variable, token)
               ? variable
               : NULL;
}

/* Marks the names among these tokens as those of a function's own variables. */
static pyr_status hide_names(pyr_gap_program *self, pyr_gap_span names, pyr_gap_span function) {
    PYR_TRY(pyr_gap_spend(self, (uint64_t)(function.end - function.first)));
    for (const pyr_gap_token *token = names.first; token < names.end; token++) {
        pyr_gap_variable *variable = NULL;
        if (token->kind != PYR_GAP_WORD)
            continue;
        PYR_TRY(pyr_gap_variable_for(&variable, self, token));
        if (!is_hidden(variable, token))
            variable->hidden = function;
    }
    return PYR_OK;
}

/* Marks the arguments and the local variables of a function that begins here, if one does. */
static pyr_status hide_locals(pyr_gap_program *self, const pyr_gap_token *first,
                              const pyr_gap_token *end) {
    pyr_gap_span names = {.first = first + 1, .end = first + 1};
    if (pyr_gap_is(first, "function")) {
        while (names.end < end && !pyr_gap_is(names.end, ";") &&
               (!pyr_gap_is(names.end, ")") || pyr_gap_is(names.end + 1, "local")))
            names.end++;
        return hide_names(self, names, function_at(first));
    }
    names.first = first;
    while (pyr_gap_is(first, "{") &&
           (names.end->kind == PYR_GAP_WORD || pyr_gap_is_one_of(names.end, ", } ")))
        names.end++;
    if (!pyr_gap_is(names.end, "->"))
        return PYR_OK;
    return hide_names(self, names, short_function_at(names.end, end));
}

static pyr_status expose(pyr_gap_program *self, const pyr_gap_value *value) {
    if (value->type != PYR_GAP_LIST || value->list->fault != NULL)
        return PYR_OK;
    PYR_TRY(pyr_gap_spend(self, self->exposed.size));
    return pyr_list_append(&self->exposed, (const void *)&value->list, 1, self->in->error);
}

/* Notes a fault, without failing. */
static pyr_status blame(pyr_gap_program *self, const pyr_gap_token *place, const char *deed) {
    const pyr_status status = pyr_gap_note_fault(self, place, "%.*s %s", PYR_GAP_TEXT(place), deed);
    return status == PYR_BAD_INPUT ? PYR_OK : status;
}

/* In a record or an option, `name :=` assigns no variable. */
static bool is_assigned(const pyr_gap_token *token) {
    if (token->kind != PYR_GAP_WORD)
        return false;
    if (pyr_gap_is(token + 1, ":="))
        return !pyr_gap_is_one_of(token - 1, "( , : . ");
    return pyr_gap_is(token - 1, "for") ||
           (pyr_gap_is(token - 1, "(") && pyr_gap_is(token - 2, "Unbind") &&
            pyr_gap_is(token + 1, ")"));
}

static pyr_status spoil_variable(pyr_gap_program *self, const pyr_gap_token *name) {
    pyr_gap_variable *variable = NULL;
    PYR_TRY(pyr_gap_variable_for(&variable, self, name));
    if (is_hidden(variable, name))
        return PYR_OK;
    PYR_TRY(blame(self, name, "is set by code that is not run, such as a loop or a function"));
    return pyr_gap_assign(self, name, (pyr_gap_value){.fault = self->fault}, false);
}

static pyr_status spoil_all_variables(pyr_gap_program *self, const pyr_gap_token *call) {
    PYR_TRY(pyr_gap_spend(self, self->variables.count));
    PYR_TRY(blame(self, call, "may change any variable, and is not run"));
    for (size_t i = 0; i < self->variables.count; i++) {
        pyr_gap_value *value = &pyr_gap_variable_at(self, i)->value;
        value->type = PYR_GAP_UNKNOWN;
        value->fault = self->fault;
    }
    return PYR_OK;
}

/* ---- Lists ---- */

/* Spoils the exposed lists from `first` on, and the lists in them, and takes them off. */
static pyr_status spoil_exposed(pyr_gap_program *self, size_t first) {
    while (self->exposed.count > first) {
        pyr_gap_list *list = *(pyr_gap_list **)pyr_list_at(&self->exposed, --self->exposed.count);
        if (list->fault != NULL)
            continue;
        list->fault = self->fault;
        for (size_t i = 0; i < list->items.count; i++)
            PYR_TRY(expose(self, pyr_list_at(&list->items, i)));
    }
    return PYR_OK;
}

/* `name` is that of the list that is changed, or NULL if it has no plain name. In a function the
 * name may be that of an argument, and a list that is unknown already may hold others. */
static pyr_status spoil_list(pyr_gap_program *self, const pyr_gap_token *name,
                             const pyr_gap_token *change, bool has_functions) {
    const pyr_gap_variable *variable = name != NULL ? global_at(self, name) : NULL;
    const bool is_known = variable != NULL && variable->value.type == PYR_GAP_LIST &&
                          variable->value.list->fault == NULL && !has_functions;
    PYR_TRY(blame(self, change, "may change a list here, in code that is not run"));
    if (!is_known)
        return spoil_exposed(self, 0);
    self->fault->name = name;
    PYR_TRY(expose(self, &variable->value));
    return spoil_exposed(self, self->exposed.count - 1);
}

/* The name in `name[i] :=`, given the :=. NULL if the index is not that plain. */
static const pyr_gap_token *indexed_name(const pyr_gap_token *sign) {
    const pyr_gap_token *token = sign - 2;
    while (token->kind != PYR_GAP_END && !pyr_gap_is_one_of(token, "[ ] { } ; := "))
        token--;
    return pyr_gap_is_one_of(token, "[ { ") ? token - 1 : NULL;
}

/* ---- Strangers ---- */

/* A name that is neither one of the file's variables, nor known to us. */
static bool is_stranger(const pyr_gap_program *self, const pyr_gap_token *token) {
    if (token->kind != PYR_GAP_WORD || pyr_gap_is_keyword(token) || pyr_gap_is(token - 1, "."))
        return false;
    if (pyr_gap_has_escape(token))
        return true;
    const pyr_gap_variable *variable = pyr_gap_find(self, token->place, token->length);
    if (variable != NULL && (variable->value.origin != NULL || is_hidden(variable, token)))
        return false;
    if (pyr_gap_is(token + 1, ":=")) /* a member of a record, or an option */
        return false;
    return !pyr_gap_is_one_of(token, CHANGE_NOTHING) &&
           !pyr_gap_is_one_of(token, CALL_A_FUNCTION) &&
           !(pyr_gap_is_one_of(token, CHANGE_THEIR_FIRST) && pyr_gap_is(token + 1, "("));
}

/* A list of lists is not looked into, and counts as unknown. */
static bool is_known(const pyr_gap_value *value) {
    if (value->type != PYR_GAP_LIST)
        return value->type != PYR_GAP_UNKNOWN;
    for (size_t i = 0; i < pyr_gap_length(value); i++)
        if (pyr_gap_item(value, i)->type == PYR_GAP_LIST)
            return false;
    return value->list->fault == NULL;
}

/* Such arguments hold no function, and no string that could name a variable. */
static bool is_called_with_known_values(const pyr_gap_program *self, const pyr_gap_token *name) {
    if (!pyr_gap_is(name + 1, "(") || pyr_gap_is(name + 2, ")"))
        return false;
    const pyr_gap_token *token = name + 2;
    for (int depth = 1; depth > 0 && token->kind != PYR_GAP_END; token++) {
        const pyr_gap_variable *variable = global_at(self, token);
        if (pyr_gap_is(token, "\"") ||
            (token->kind == PYR_GAP_WORD && (variable == NULL || !is_known(&variable->value))))
            return false;
        depth += pyr_gap_is(token, "(") - pyr_gap_is(token, ")");
    }
    return true;
}

/* ---- The passes ---- */

typedef struct pass {
    pyr_gap_program *program;
    bool has_functions; /* it may call those of the file */
    bool stores;        /* something, which may be a list that it has in hand */
} pass;

typedef pyr_status step(pass *self, const pyr_gap_token *token);

static pyr_status find_functions(pass *self, const pyr_gap_token *token) {
    const pyr_gap_token *called = token - 1;
    const bool is_call = pyr_gap_is(token, "(") && !pyr_gap_is_keyword(called) &&
                         (called->kind == PYR_GAP_WORD || pyr_gap_is_one_of(called, "] } ") ||
                          (pyr_gap_is(called, ")") && called[-1].kind != PYR_GAP_DIGITS));
    const bool is_harmless = (pyr_gap_is_one_of(called, CHANGE_NOTHING) ||
                              pyr_gap_is_one_of(called, CHANGE_THEIR_FIRST)) &&
                             !pyr_gap_is(called - 1, ".");
    if (pyr_gap_is_one_of(token, "function -> ") || (is_call && !is_harmless))
        self->has_functions = true;
    return PYR_OK;
}

static pyr_status expose_lists(pass *self, const pyr_gap_token *token) {
    const pyr_gap_variable *variable = global_at(self->program, token);
    return variable != NULL ? expose(self->program, &variable->value) : PYR_OK;
}

static pyr_status spoil_variables(pass *self, const pyr_gap_token *token) {
    return is_assigned(token) ? spoil_variable(self->program, token) : PYR_OK;
}

static pyr_status spoil_lists(pass *self, const pyr_gap_token *token) {
    const pyr_gap_token *name = NULL;
    if (pyr_gap_is(token, ":=")) {
        self->stores = true;
        if (!pyr_gap_is_one_of(token - 1, "] } "))
            return PYR_OK;
        name = indexed_name(token);
    } else if (pyr_gap_is_one_of(token, CHANGE_THEIR_FIRST) && pyr_gap_is(token + 1, "(")) {
        self->stores = true;
        if (token[2].kind == PYR_GAP_WORD && pyr_gap_is_one_of(token + 3, ", ) "))
            name = token + 2;
    } else if (!is_stranger(self->program, token)) {
        return PYR_OK;
    }
    return spoil_list(self->program, name, token, self->has_functions);
}

static pyr_status find_strangers(pass *self, const pyr_gap_token *token) {
    pyr_gap_program *program = self->program;
    if (is_stranger(program, token) && !is_called_with_known_values(program, token)) {
        program->stranger = token;
        self->has_functions = true;
    }
    return PYR_OK;
}

static pyr_status walk(pass *self, pyr_gap_span code, step *take) {
    PYR_TRY(pyr_gap_spend(self->program, (uint64_t)(code.end - code.first) * sizeof *code.first));
    for (const pyr_gap_token *token = code.first; token < code.end; token++) {
        PYR_TRY(hide_locals(self->program, token, code.end));
        PYR_TRY(take(self, token));
    }
    return PYR_OK;
}

/* Makes unknown all that the code may change. A loop may run its statements in any order, so each
 * step is done for all the code before the next is begun. */
static pyr_status pass_over(pyr_gap_program *program, pyr_gap_span code) {
    static step *const steps[] = {expose_lists, spoil_variables, find_strangers, spoil_lists};
    const size_t exposed = program->exposed.count;
    pass self = {.program = program};
    PYR_TRY(walk(&self, code, find_functions));
    for (size_t i = 0; i < PYR_COUNT(steps); i++) {
        PYR_TRY(walk(&self, code, steps[i]));
        for (size_t f = 0; self.has_functions && f < program->functions.count; f++)
            PYR_TRY(
                walk(&self, *(const pyr_gap_span *)pyr_list_at(&program->functions, f), steps[i]));
    }
    if (!self.stores)
        program->exposed.count = PYR_MIN(program->exposed.count, exposed);
    if (self.has_functions && program->stranger != NULL)
        PYR_TRY(spoil_all_variables(program, program->stranger));
    return note_functions(program, code);
}

/* ---- Statements ---- */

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
    return self->at == statement.end ? PYR_OK : pyr_gap_unexpected_token(self);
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
        PYR_TRY(note_functions(self, right));
    else
        PYR_TRY(pass_over(self, (pyr_gap_span){.first = name + 1, .end = right.end}));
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
    return status == PYR_BAD_INPUT ? pass_over(self, statement) : status;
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

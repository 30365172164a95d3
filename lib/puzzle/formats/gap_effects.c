/* What code that is not evaluated may change. When in doubt, it may.
 *
 * It changes the variables that it assigns, and the lists that it assigns into or gives to one of
 * GAP's functions that change lists. Such a list may be reached by a name that we cannot follow,
 * such as that of a loop's variable. Then it could be any list that such code has ever had in hand,
 * and those are kept as `exposed`. Code that deals with any of the file's own functions is taken to
 * run them all. */
#include "puzzle/formats/gap_program.h"

static const char CHANGE_THEIR_FIRST[] =
    "Add Append Remove Unbind Apply Shuffle Sort SortBy Sortex StableSort StableSortBy AddSet "
    "RemoveSet UniteSet IntersectSet SubtractSet AddRowVector AddCoeffs MultVector ";
static const char CHANGE_OTHERS[] = "SortParallel StableSortParallel CopyListEntries ";
static const char ASSIGN_ANYTHING[] =
    "Read Reread EvalString BindGlobal UnbindGlobal AssignGeneratorVariables ";

static pyr_gap_span function_at(const pyr_gap_token *first) {
    const pyr_gap_token *token = first + 1;
    for (int depth = 1; depth > 0 && token->kind != PYR_GAP_END; token++)
        depth += pyr_gap_block_step(token);
    return (pyr_gap_span){.first = first, .end = token};
}

/* The body of `x -> ...` ends with its statement at the latest. */
static pyr_gap_span short_function_at(const pyr_gap_token *arrow, const pyr_gap_token *end) {
    const pyr_gap_token *token = arrow + 1;
    while (token < end && !pyr_gap_is_one_of(token, "; function "))
        token++;
    return (pyr_gap_span){.first = arrow, .end = token};
}

pyr_status pyr_gap_note_functions(pyr_gap_program *self, pyr_gap_span code) {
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

/* Marks the arguments and the local variables of the function that begins here. */
static pyr_status hide_locals(pyr_gap_program *self, const pyr_gap_token *first) {
    const pyr_gap_span function = function_at(first);
    PYR_TRY(pyr_gap_spend(self, (uint64_t)(function.end - function.first)));
    for (const pyr_gap_token *token = first + 1; token < function.end && !pyr_gap_is(token, ";");
         token++) {
        pyr_gap_variable *variable = NULL;
        if (pyr_gap_is(token, ")") && !pyr_gap_is(token + 1, "local"))
            break;
        if (token->kind != PYR_GAP_WORD)
            continue;
        PYR_TRY(pyr_gap_variable_for(&variable, self, token));
        if (!is_hidden(variable, token))
            variable->hidden = function;
    }
    return PYR_OK;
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

static pyr_status spoil_variable(pyr_gap_program *self, const pyr_gap_token *name,
                                 bool has_functions) {
    pyr_gap_variable *variable = NULL;
    PYR_TRY(pyr_gap_variable_for(&variable, self, name));
    if (is_hidden(variable, name))
        return PYR_OK;
    PYR_TRY(blame(self, name, "is set by code that is not run, such as a loop or a function"));
    PYR_TRY(pyr_gap_assign(self, name, (pyr_gap_value){.fault = self->fault}, false));
    variable->may_be_function = has_functions;
    return PYR_OK;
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

/* ---- The passes ---- */

typedef struct pass {
    pyr_gap_program *program;
    bool has_functions;
    bool stores; /* something, which may be a list that it has in hand */
} pass;

typedef pyr_status step(pass *self, const pyr_gap_token *token);

static pyr_status find_functions(pass *self, const pyr_gap_token *token) {
    const pyr_gap_variable *variable = global_at(self->program, token);
    if (pyr_gap_is_one_of(token, "function -> ") || (variable != NULL && variable->may_be_function))
        self->has_functions = true;
    return PYR_OK;
}

static pyr_status expose_lists(pass *self, const pyr_gap_token *token) {
    const pyr_gap_variable *variable = global_at(self->program, token);
    return variable != NULL ? expose(self->program, &variable->value) : PYR_OK;
}

static pyr_status spoil_variables(pass *self, const pyr_gap_token *token) {
    if (is_assigned(token))
        return spoil_variable(self->program, token, self->has_functions);
    if (token->kind == PYR_GAP_WORD && pyr_gap_is(token + 1, "(") &&
        pyr_gap_is_one_of(token, ASSIGN_ANYTHING))
        return spoil_all_variables(self->program, token);
    return PYR_OK;
}

static pyr_status spoil_lists(pass *self, const pyr_gap_token *token) {
    const bool is_call = token->kind == PYR_GAP_WORD && pyr_gap_is(token + 1, "(");
    const pyr_gap_token *name = NULL;
    if (pyr_gap_is(token, ":=")) {
        self->stores = true;
        if (!pyr_gap_is_one_of(token - 1, "] } "))
            return PYR_OK;
        name = indexed_name(token);
    } else if (is_call && pyr_gap_is_one_of(token, CHANGE_THEIR_FIRST)) {
        self->stores = true;
        if (token[2].kind == PYR_GAP_WORD && pyr_gap_is_one_of(token + 3, ", ) "))
            name = token + 2;
    } else if (!is_call || !pyr_gap_is_one_of(token, CHANGE_OTHERS)) {
        return PYR_OK;
    }
    return spoil_list(self->program, name, token, self->has_functions);
}

static pyr_status walk(pass *self, pyr_gap_span code, step *take) {
    PYR_TRY(pyr_gap_spend(self->program, (uint64_t)(code.end - code.first) * sizeof *code.first));
    for (const pyr_gap_token *token = code.first; token < code.end; token++) {
        if (pyr_gap_is(token, "function"))
            PYR_TRY(hide_locals(self->program, token));
        PYR_TRY(take(self, token));
    }
    return PYR_OK;
}

/* A loop may run its statements in any order, so each step is done for all the code before the next
 * is begun. */
pyr_status pyr_gap_pass_over(bool *has_functions, pyr_gap_program *program, pyr_gap_span code) {
    static step *const steps[] = {expose_lists, spoil_variables, spoil_lists};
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
    *has_functions = self.has_functions;
    return pyr_gap_note_functions(program, code);
}

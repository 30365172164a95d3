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

/* Running a file for GAP, as far as it is in the small language of permutations.
 *
 * Statements are taken in order. One that cannot be evaluated is no fault yet. It is passed over,
 * and whatever it may have changed becomes unknown, with the cause noted. That cause is reported
 * only if the group that is wanted depends on it. So a group is either what GAP would make, or it
 * is refused. */
#ifndef PYR_PUZZLE_FORMATS_GAP_PROGRAM_H
#define PYR_PUZZLE_FORMATS_GAP_PROGRAM_H

#include "puzzle/formats/gap_tokens.h"

/* Why something is unknown. */
typedef struct pyr_gap_fault {
    const pyr_gap_token *place;
    const char *cause;
    const pyr_gap_token *name; /* of the first variable that it made unknown; NULL until then */
} pyr_gap_fault;

/* As in GAP, a list is one object however many names it has, and may change. */
typedef struct pyr_gap_list {
    pyr_list items;       /* of pyr_gap_value */
    pyr_gap_fault *fault; /* NULL while its items are known */
    struct pyr_gap_list *older;
} pyr_gap_list;

typedef enum pyr_gap_type {
    PYR_GAP_UNKNOWN,
    PYR_GAP_NUMBER,
    PYR_GAP_PERM,
    PYR_GAP_LIST,
    PYR_GAP_GROUP
} pyr_gap_type;

typedef struct pyr_gap_value {
    pyr_gap_type type;
    bool is_named; /* its origin is the variable that it was assigned to */
    const pyr_gap_token *origin;
    size_t degree; /* the greatest point that a permutation was written with */
    union {
        pyr_gap_fault *fault;
        int64_t number;
        const pyr_point *images; /* where each point goes: the inverse of what we pull by */
        pyr_gap_list *list;      /* for a group, its generators */
    };
} pyr_gap_value;

/* The tokens from `first` up to `end`. */
typedef struct pyr_gap_span {
    const pyr_gap_token *first;
    const pyr_gap_token *end;
} pyr_gap_span;

typedef struct pyr_gap_variable {
    pyr_gap_value value; /* its origin is NULL until it is assigned */
    bool names_group;    /* or did so once */
    pyr_gap_span hidden; /* a function in which the name is that of a local variable */
} pyr_gap_variable;

/* The file's group is the one that has the highest standing. */
typedef enum pyr_gap_standing {
    PYR_GAP_IN_BLOCK, /* which is not run */
    PYR_GAP_UNNAMED,
    PYR_GAP_NAMED
} pyr_gap_standing;

typedef struct pyr_gap_group {
    pyr_gap_standing standing;
    const pyr_gap_token *place; /* its name, or else its call */
    pyr_gap_value value;        /* which may be unknown */
} pyr_gap_group;

typedef struct pyr_gap_program {
    pyr_reading *in;
    const pyr_gap_token *at;
    pyr_gap_fault *fault; /* of the evaluation that has just failed */
    uint64_t effort;
    bool ends_with_line; /* a permutation does, when it is in no statement */
    pyr_map names;       /* to 1 + a place in the next list */
    pyr_list variables;  /* of pointers to them */
    pyr_list groups;     /* of pyr_gap_group */
    pyr_list functions;  /* of pyr_gap_span: those that have been defined so far */
    pyr_list exposed;    /* of pointers to the lists that code which was passed over may hold */
    const pyr_gap_token *stranger; /* the latest name that may have made functions of its own */
    pyr_gap_list *newest_list;
} pyr_gap_program;

/* ---- Variables and values ----
 *
 * In all these files, PYR_BAD_INPUT means that an evaluation has failed, with `fault` set.
 * Any other failure means that the whole file is refused, with the reading's error set. */

pyr_gap_program pyr_gap_program_of(pyr_reading *in, const pyr_gap_token *first);
void pyr_gap_program_clear(pyr_gap_program *self);

/* Sets the fault. Returns PYR_BAD_INPUT, unless there is no memory for it. */
pyr_status pyr_gap_note_fault(pyr_gap_program *self, const pyr_gap_token *place, const char *format,
                              ...) PYR_PRINTF(3, 4);

#define PYR_GAP_FAIL(self, place, ...)                                                             \
    (pyr_gap_note_fault((self), (place), __VA_ARGS__) == PYR_BAD_INPUT ? PYR_BAD_INPUT             \
                                                                       : PYR_NO_MEMORY)

/* Effort is about the bytes that are taken and the tokens that are looked at. */
pyr_status pyr_gap_spend(pyr_gap_program *self, uint64_t effort);

static inline pyr_gap_variable *pyr_gap_variable_at(const pyr_gap_program *self, size_t index) {
    return *(pyr_gap_variable **)pyr_list_at(&self->variables, index);
}

/* NULL if the name has never been assigned, nor been that of a local variable. */
pyr_gap_variable *pyr_gap_find(const pyr_gap_program *self, const char *name, size_t length);
pyr_status pyr_gap_variable_for(pyr_gap_variable **variable, pyr_gap_program *self,
                                const pyr_gap_token *name);

/* Gives a variable a value, which may be unknown. If it names a group, that is one more of the
 * file's groups. */
pyr_status pyr_gap_assign(pyr_gap_program *self, const pyr_gap_token *name, pyr_gap_value value,
                          bool names_group);

pyr_status pyr_gap_new_list(pyr_gap_value *list, pyr_gap_program *self,
                            const pyr_gap_token *origin);
pyr_status pyr_gap_add_items(pyr_gap_list *list, pyr_gap_program *self, const pyr_gap_value *items,
                             size_t count);

/* Fails unless the value has this type, and is known. `user` is the function or the operator. */
pyr_status pyr_gap_require(pyr_gap_program *self, const pyr_gap_value *value, pyr_gap_type type,
                           const pyr_gap_token *user);

static inline pyr_gap_value *pyr_gap_item(const pyr_gap_value *list, size_t index) {
    return pyr_list_at(&list->list->items, index);
}

static inline size_t pyr_gap_length(const pyr_gap_value *list) {
    return list->list->items.count;
}

static inline pyr_point pyr_gap_image(const pyr_gap_value *perm, size_t point) {
    return point < perm->degree ? perm->images[point] : (pyr_point)point;
}

/* ---- Operations ---- */

/* The points are numbers, and each cycle ends with a 0. */
pyr_status pyr_gap_make_cycles(pyr_gap_value *perm, pyr_gap_program *self,
                               const pyr_gap_value *points);
pyr_status pyr_gap_check_point(pyr_gap_program *self, const pyr_gap_value *point);

/* Replaces `left` by the result. */
pyr_status pyr_gap_operate(pyr_gap_value *left, pyr_gap_program *self, const pyr_gap_token *sign,
                           const pyr_gap_value *right);

bool pyr_gap_can_call(const pyr_gap_token *name);
pyr_status pyr_gap_call(pyr_gap_value *result, pyr_gap_program *self, const pyr_gap_token *name,
                        const pyr_gap_value *arguments);

/* ---- gap_expressions.c. These read from `at` on. ---- */

pyr_status pyr_gap_evaluate(pyr_gap_value *value, pyr_gap_program *self);

/* Reads just a function's name and its arguments. */
pyr_status pyr_gap_evaluate_call(pyr_gap_value *value, pyr_gap_program *self);

/* Reads expressions in round brackets, into a list. */
pyr_status pyr_gap_evaluate_arguments(pyr_gap_value *arguments, pyr_gap_program *self);

/* Reads an index in square brackets, and gives it from 0. It may be `spare` places past the end. */
pyr_status pyr_gap_evaluate_index(size_t *index, pyr_gap_program *self, const pyr_gap_value *list,
                                  size_t spare);

/* Fails, since the token at hand cannot be evaluated. */
pyr_status pyr_gap_unexpected_token(pyr_gap_program *self);

/* ---- gap_statements.c ---- */

/* Runs to the end of the file. It never returns PYR_BAD_INPUT. */
pyr_status pyr_gap_run(pyr_gap_program *self);

#endif

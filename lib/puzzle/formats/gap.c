/* Making a puzzle of a file for GAP.
 *
 * The generators of one of its groups are the moves. The other permutations that have names are
 * spare moves, for scrambles. They all come in the order of the file, and one with no name is
 * called g1, g2 and so on, after its place in that order. As in CayleyPy's files, a move's name
 * loses its M_, and `ip` lists the sets of points that look alike. */
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "puzzle/formats/gap_program.h"

enum {
    MOST_TOKENS = 4000000, /* in a file with a Group */
    VALUE_BYTES = 128,     /* that one takes of a pool */
    MOST_LISTED = 12       /* groups, in a message */
};

static pyr_status report_fault(const pyr_gap_program *program) {
    const pyr_gap_fault *fault = program->fault;
    if (fault->name == NULL)
        return PYR_REFUSE(program->in, fault->place->place, "the group cannot be evaluated: %s",
                          fault->cause);
    return PYR_REFUSE(program->in, fault->place->place, "%.*s cannot be evaluated: %s",
                      PYR_GAP_TEXT(fault->name), fault->cause);
}

/* ---- The choice ---- */

static const pyr_gap_group *group_at(const pyr_gap_program *program, size_t index) {
    return pyr_list_at(&program->groups, index);
}

static bool have_same_generators(const pyr_gap_value *one, const pyr_gap_value *other) {
    if (one->type != PYR_GAP_GROUP || other->type != PYR_GAP_GROUP ||
        pyr_gap_length(one) != pyr_gap_length(other))
        return false;
    for (size_t i = 0; i < pyr_gap_length(one); i++) {
        const pyr_gap_value *a = pyr_gap_item(one, i);
        const pyr_gap_value *b = pyr_gap_item(other, i);
        if (a->images != b->images &&
            (a->degree != b->degree || !pyr_equal(a->images, b->images, a->degree)))
            return false;
    }
    return true;
}

/* Adds the file's groups to the message that has been set, and how to choose the last. */
static void list_groups(const pyr_gap_program *program, pyr_gap_standing least) {
    pyr_reading *in = program->in;
    const pyr_gap_token *last = program->at;
    PYR_SCOPED(pyr_text) text = {0};
    size_t count = 0;
    pyr_text_put(&text, in->error->message);
    for (size_t i = 0; i < program->groups.count; i++) {
        const pyr_gap_group *group = group_at(program, i);
        if (group->standing < least || count++ >= MOST_LISTED)
            continue;
        last = group->place;
        pyr_text_printf(&text, "%s %.*s (line %u)", count > 1 ? "," : ":", PYR_GAP_TEXT(last),
                        last->line);
    }
    pyr_text_printf(&text, "%s; choose one by its name or its line, as in --puzzle %s:",
                    count > MOST_LISTED ? " and more" : "", in->cursor.name);
    if (last->kind == PYR_GAP_WORD && !pyr_gap_calls_group(last))
        pyr_text_printf(&text, "%.*s", PYR_GAP_TEXT(last));
    else
        pyr_text_printf(&text, "%u", last->line);
    if (count > 0 && !text.failed)
        pyr_error_set(in->error, "%s", pyr_text_string(&text));
}

static pyr_status choose_only(const pyr_gap_group **chosen, const pyr_gap_program *program) {
    pyr_reading *in = program->in;
    *chosen = NULL;
    for (size_t i = 0; i < program->groups.count; i++)
        if (*chosen == NULL || group_at(program, i)->standing > (*chosen)->standing)
            *chosen = group_at(program, i);
    if (*chosen == NULL)
        return PYR_REFUSE(in, program->at->place, "Group is called where it gives no value");
    for (size_t i = 0; i < program->groups.count && (*chosen)->standing > PYR_GAP_IN_BLOCK; i++) {
        const pyr_gap_group *other = group_at(program, i);
        if (other == *chosen || other->standing < (*chosen)->standing ||
            have_same_generators(&other->value, &(*chosen)->value))
            continue;
        pyr_error_set(in->error, "%s defines several groups", in->cursor.name);
        list_groups(program, (*chosen)->standing);
        return PYR_BAD_INPUT;
    }
    return PYR_OK;
}

/* A name means what it does at the end of the file. A line must have just one group. */
static pyr_status choose_given(pyr_gap_group *chosen, const pyr_gap_program *program) {
    pyr_reading *in = program->in;
    const pyr_gap_variable *variable = pyr_gap_find(program, in->group, strlen(in->group));
    if (variable != NULL && variable->value.origin != NULL) {
        *chosen = (pyr_gap_group){.place = variable->value.origin, .value = variable->value};
        return PYR_OK;
    }
    const char *rest = in->group;
    const uint64_t line = pyr_scan_digits(&rest);
    size_t found = 0;
    for (size_t i = 0; i < program->groups.count && *rest == '\0'; i++) {
        if (group_at(program, i)->place->line == line) {
            *chosen = *group_at(program, i);
            found++;
        }
    }
    if (found == 1)
        return PYR_OK;
    pyr_error_set(in->error, "'%.60s' is not one of the groups of %s", in->group, in->cursor.name);
    list_groups(program, PYR_GAP_UNNAMED);
    return PYR_BAD_INPUT;
}

static pyr_status choose(pyr_gap_group *chosen, pyr_gap_program *program) {
    const pyr_gap_group *only = NULL;
    if (program->in->group != NULL) {
        PYR_TRY(choose_given(chosen, program));
    } else {
        PYR_TRY(choose_only(&only, program));
        *chosen = *only;
    }
    const pyr_status status =
        pyr_gap_require(program, &chosen->value, PYR_GAP_GROUP, chosen->place);
    return status == PYR_BAD_INPUT ? report_fault(program) : status;
}

/* ---- The moves ---- */

typedef struct move {
    const pyr_gap_value *perm;
    pyr_role role;
} move;

typedef struct move_list {
    move *all;
    size_t count;
} move_list;

/* A generator comes before the spare move that is the same. */
static int in_file_order(const void *one, const void *other) {
    const move *a = one;
    const move *b = other;
    if (a->perm->origin != b->perm->origin)
        return a->perm->origin < b->perm->origin ? -1 : 1;
    return (int)a->role - (int)b->role;
}

/* No token makes two values, so an origin tells one from another. Spare moves past the limit are
 * left out. */
static void drop_repeats(move_list *moves, size_t generators) {
    size_t room = PYR_MAX_DEFINITIONS - PYR_MIN(generators, PYR_MAX_DEFINITIONS);
    size_t kept = 0;
    for (size_t i = 0; i < moves->count; i++) {
        const move each = moves->all[i];
        const bool is_repeat = kept > 0 && moves->all[kept - 1].perm->origin == each.perm->origin;
        if (is_repeat || (each.role == PYR_SPARE && room == 0))
            continue;
        if (each.role == PYR_SPARE)
            room--;
        moves->all[kept++] = each;
    }
    moves->count = kept;
}

static pyr_status list_moves(move_list *moves, const pyr_gap_program *program,
                             const pyr_gap_value *group) {
    pyr_reading *in = program->in;
    PYR_TAKE(moves->all, &in->pool, pyr_gap_length(group) + program->variables.count, in->error);
    for (size_t i = 0; i < pyr_gap_length(group); i++)
        moves->all[moves->count++] = (move){.perm = pyr_gap_item(group, i), .role = PYR_TWO_WAY};
    for (size_t i = 0; i < program->variables.count; i++) {
        const pyr_gap_value *value = &pyr_gap_variable_at(program, i)->value;
        if (value->type == PYR_GAP_PERM)
            moves->all[moves->count++] = (move){.perm = value, .role = PYR_SPARE};
    }
    qsort(moves->all, moves->count, sizeof *moves->all, in_file_order);
    drop_repeats(moves, pyr_gap_length(group));
    return PYR_OK;
}

/* Writes the name of its variable, or nothing if it has none that a move could have. */
static void write_own_name(pyr_token *name, const pyr_gap_value *perm) {
    const pyr_gap_token *variable = perm->origin;
    const size_t prefix = variable->length > 2 && strncmp(variable->place, "M_", 2) == 0 ? 2 : 0;
    *name = (pyr_token){.text = ""};
    if (perm->is_named && variable->length <= PYR_MAX_NAME)
        memcpy(name->text, variable->place + prefix, variable->length - prefix);
}

static bool is_taken(const pyr_token *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i].text, name) == 0)
            return true;
    return false;
}

static void take_own_names(pyr_token *names, const move_list *moves, pyr_role role) {
    const move *all = moves->all;
    for (size_t i = 0; i < moves->count; i++) {
        pyr_token name;
        write_own_name(&name, all[i].perm);
        if (all[i].role == role && !is_taken(names, moves->count, name.text))
            names[i] = name;
    }
}

/* Where two want one name, a generator has it rather than a spare move, and else the earlier. */
static void name_moves(pyr_token *names, const move_list *moves) {
    take_own_names(names, moves, PYR_TWO_WAY);
    take_own_names(names, moves, PYR_SPARE);
    for (size_t i = 0; i < moves->count; i++) {
        for (size_t number = i + 1; *names[i].text == '\0'; number += moves->count) {
            pyr_token name = {.text = ""};
            (void)snprintf(name.text, sizeof name.text, "g%zu", number);
            if (!is_taken(names, moves->count, name.text))
                names[i] = name;
        }
    }
}

static pyr_status define_moves(pyr_reading *in, const move_list *moves) {
    const move *all = moves->all;
    pyr_token *names = NULL;
    PYR_TAKE(names, &in->pool, moves->count, in->error);
    name_moves(names, moves);
    for (size_t i = 0; i < moves->count; i++) {
        pyr_point perm[PYR_MAX_POINTS];
        for (size_t point = 0; point < in->puzzle->stickers; point++)
            perm[pyr_gap_image(all[i].perm, point)] = (pyr_point)point;
        PYR_TRY(pyr_define_move(in, all[i].perm->origin->place, names[i].text, perm, NULL,
                                all[i].role));
    }
    return PYR_OK;
}

/* ---- The colours ---- */

static pyr_status join_alike(pyr_point *alike, size_t *degree, pyr_gap_program *program,
                             const pyr_gap_value *ip) {
    PYR_TRY(pyr_gap_require(program, ip, PYR_GAP_LIST, ip->origin));
    program->at = ip->origin + 1;
    for (size_t i = 0; i < pyr_gap_length(ip); i++) {
        const pyr_gap_value *set = pyr_gap_item(ip, i);
        PYR_TRY(pyr_gap_require(program, set, PYR_GAP_LIST, ip->origin));
        PYR_TRY(pyr_gap_spend(program, pyr_gap_length(set)));
        for (size_t j = 0; j < pyr_gap_length(set); j++) {
            const pyr_gap_value *point = pyr_gap_item(set, j);
            PYR_TRY(pyr_gap_check_point(program, point));
            *degree = PYR_MAX(*degree, (size_t)point->number);
            (void)pyr_orbits_link(alike, (pyr_point)(pyr_gap_item(set, 0)->number - 1),
                                  (pyr_point)(point->number - 1));
        }
    }
    return PYR_OK;
}

static pyr_status read_alike(pyr_point *alike, size_t *degree, pyr_gap_program *program) {
    const pyr_gap_variable *ip = pyr_gap_find(program, "ip", strlen("ip"));
    pyr_perm_identity(alike, PYR_MAX_POINTS);
    if (ip == NULL || ip->value.origin == NULL ||
        (ip->value.type != PYR_GAP_LIST && ip->value.type != PYR_GAP_UNKNOWN))
        return PYR_OK;
    const pyr_status status = join_alike(alike, degree, program, &ip->value);
    if (status != PYR_BAD_INPUT)
        return status;
    program->fault->name = ip->value.origin;
    return report_fault(program);
}

/* ---- A file with no Group ----
 *
 * Nothing says which permutations are meant as moves, so all that are written out are. Anything
 * that would compute one is refused. */

static bool has_part(const pyr_gap_token *token, const char *part) {
    return memmem(token->place, token->length, part, strlen(part)) != NULL;
}

static bool starts_cycle(const pyr_gap_token *token) {
    return pyr_gap_is(token, "(") &&
           (token[1].kind == PYR_GAP_DIGITS || pyr_gap_is(token + 1, ")"));
}

/* Whether a whole cycle of two points or more begins here. */
static bool is_cycle(const pyr_gap_token *token) {
    if (!starts_cycle(token) || !pyr_gap_is(token + 2, ","))
        return false;
    for (token++; token->kind == PYR_GAP_DIGITS || pyr_gap_is(token, ",");)
        token++;
    return pyr_gap_is(token, ")");
}

static pyr_status refuse_computing(pyr_reading *in, const pyr_gap_token *token) {
    for (; token->kind != PYR_GAP_END; token++) {
        if (pyr_gap_is(token + 1, ":=") && !pyr_gap_has_escape(token))
            continue;
        if (pyr_gap_is_one_of(token, "* ^ / Inverse ") || pyr_gap_has_escape(token) ||
            has_part(token, "Perm") || has_part(token, "icGroup"))
            return PYR_REFUSE(
                in, token->place,
                "'%.*s' is not supported in a file with no Group: list the generators "
                "in a call of Group",
                PYR_GAP_TEXT(token));
        if (token->kind == PYR_GAP_WORD && is_cycle(token + 1))
            return PYR_REFUSE(
                in, token->place,
                "%.*s is called with a cycle's points; a move needs :=", PYR_GAP_TEXT(token));
    }
    return PYR_OK;
}

/* Evaluates the permutation or the value of `ip` that begins here, or else steps over one token. */
static pyr_status read_written(move_list *moves, pyr_gap_program *program) {
    const pyr_gap_token *first = program->at;
    const bool is_assigned = pyr_gap_is(first - 1, ":=");
    const bool is_alike = is_assigned && pyr_gap_is(first - 2, "ip");
    pyr_gap_value *value = NULL;
    if (!is_alike && (!starts_cycle(first) || first[-1].kind == PYR_GAP_WORD)) {
        program->at++;
        return PYR_OK;
    }
    PYR_TRY(pyr_gap_spend(program, VALUE_BYTES));
    PYR_TAKE(value, &program->in->pool, 1, program->in->error);
    program->ends_with_line = !pyr_gap_is_one_of(first - 1, ":= , ( [ ");
    PYR_TRY(pyr_gap_evaluate(value, program));
    if (is_alike)
        return pyr_gap_assign(program, first - 2, *value, false);
    value->is_named = is_assigned;
    value->origin = is_assigned ? first - 2 : first;
    if (value->type == PYR_GAP_PERM)
        moves->all[moves->count++] = (move){.perm = value, .role = PYR_TWO_WAY};
    return PYR_OK;
}

static pyr_status list_written(move_list *moves, pyr_gap_program *program) {
    pyr_reading *in = program->in;
    const pyr_gap_token *first = program->at;
    if (in->group != NULL)
        return PYR_FAIL(in->error, PYR_BAD_INPUT, "%s has no Group, and so none named %.100s",
                        in->cursor.name, in->group);
    PYR_TRY(refuse_computing(in, first));
    PYR_TAKE(moves->all, &in->pool, PYR_MAX_DEFINITIONS + 1, in->error);
    while (program->at->kind != PYR_GAP_END && moves->count <= PYR_MAX_DEFINITIONS) {
        const pyr_status status = read_written(moves, program);
        if (status == PYR_BAD_INPUT)
            return PYR_REFUSE(in, program->fault->place->place, "%s", program->fault->cause);
        PYR_TRY(status);
    }
    if (moves->count == 0)
        return PYR_REFUSE(
            in, first->place,
            "this is not a puzzle as .tws, KPuzzle JSON, GAP's language or the plain format");
    return PYR_OK;
}

/* ---- The file ---- */

static pyr_status list_generators(move_list *moves, pyr_gap_program *program) {
    pyr_gap_group chosen;
    PYR_TRY(pyr_gap_run(program));
    PYR_TRY(choose(&chosen, program));
    if (pyr_gap_length(&chosen.value) == 0)
        return PYR_REFUSE(program->in, chosen.place->place, "the group has no generators");
    program->at = chosen.place;
    return list_moves(moves, program, &chosen.value);
}

/* A colour is named after the first of its points. */
static pyr_status make_puzzle(pyr_gap_program *program, bool has_group) {
    pyr_reading *in = program->in;
    move_list moves = {0};
    pyr_point alike[PYR_MAX_POINTS];
    size_t degree = 1;
    PYR_TRY(has_group ? list_generators(&moves, program) : list_written(&moves, program));
    if (moves.count > PYR_MAX_DEFINITIONS)
        return PYR_REFUSE(in, program->at->place, "the limit is %d moves", PYR_MAX_DEFINITIONS);
    for (size_t i = 0; i < moves.count; i++)
        degree = PYR_MAX(degree, moves.all[i].perm->degree);
    PYR_TRY(read_alike(alike, &degree, program));
    PYR_TRY(pyr_puzzle_init(in->puzzle, in->name, degree, degree, in->error));
    PYR_TRY(pyr_puzzle_number_colours(in->puzzle, in->error));
    for (size_t point = 0; point < degree; point++)
        in->puzzle->solved[point] = pyr_orbit_root(alike, (pyr_point)point);
    pyr_puzzle_drop_unused_colours(in->puzzle);
    PYR_TRY(pyr_puzzle_add_set(in->puzzle, "point", degree, 1, NULL, in->error));
    return define_moves(in, &moves);
}

/* The list begins with an end and finishes with two, so that a reader may look past any token. */
static pyr_status list_tokens(pyr_gap_token **tokens, pyr_reading *in, size_t count) {
    PYR_TRY(pyr_reading_take(in, count * sizeof **tokens));
    PYR_TAKE(*tokens, &in->pool, count + 3, in->error);
    pyr_gap_token *first = *tokens + 1;
    first[0] = pyr_gap_token_from(in->cursor.start, 1);
    for (size_t i = 0; i <= count; i++)
        first[i + 1] = pyr_gap_token_after(&first[i]);
    first[-1] = first[count];
    return PYR_OK;
}

pyr_status pyr_read_gap(pyr_reading *in) {
    pyr_gap_outline outline;
    pyr_gap_token *tokens = NULL;
    PYR_TRY(pyr_gap_extract_code(in));
    PYR_TRY(pyr_gap_check_syntax(&outline, in));
    if (!outline.has_group && strstr(outline.end, "Group") != NULL)
        return PYR_REFUSE(in, outline.end, "the file quits before it comes to its Group");
    if (outline.has_group && outline.tokens > MOST_TOKENS)
        return PYR_FAIL(in->error, PYR_BAD_INPUT,
                        "%s: the limit is %d tokens in a file with a Group", in->cursor.name,
                        MOST_TOKENS);
    *(char *)outline.end = '\0'; /* the code is our own copy */
    PYR_TRY(list_tokens(&tokens, in, outline.tokens));
    PYR_SCOPED(pyr_gap_program) program = pyr_gap_program_of(in, tokens + 1);
    const pyr_status status = make_puzzle(&program, outline.has_group);
    return status == PYR_GAVE_UP ? PYR_BAD_INPUT : status;
}

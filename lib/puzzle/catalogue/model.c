#include "puzzle/catalogue/model.h"

#include "base/json.h"
#include "puzzle/pieces.h"
#include "puzzle/problem.h"

static const char *const ROLES[] = {
    [PYR_TWO_WAY] = "two-way", [PYR_ONE_WAY] = "one-way", [PYR_SPARE] = "spare"};

static json_t *sets_of(const pyr_puzzle *puzzle) {
    json_t *sets = json_array();
    for (size_t i = 0; i < puzzle->sets.count; i++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, i);
        pyr_json_append(&sets, json_pack("{s:o, s:i, s:i}", "name", pyr_json_string(set->name),
                                         "pieces", (int)set->pieces, "sides", (int)set->sides));
    }
    return sets;
}

static void add_colours(json_t **model, const pyr_puzzle *puzzle) {
    json_t *names = json_array();
    for (size_t colour = 0; colour < puzzle->colours; colour++)
        pyr_json_append(&names, pyr_json_string(puzzle->colour_names[colour]));
    pyr_json_set(model, "colours", names);
    pyr_json_set(model, "solved", pyr_json_numbers(puzzle->solved, puzzle->stickers));
}

static void add_slots(json_t **model, const pyr_puzzle *puzzle) {
    pyr_slot slots[PYR_MAX_POINTS];
    const pyr_slot *slot = slots;
    json_t *list = json_array();
    pyr_slots_of_colouring(slots, puzzle, puzzle->solved);
    for (size_t i = 0; i < puzzle->sets.count; i++)
        for (size_t piece = 0; piece < pyr_puzzle_set(puzzle, i)->pieces; piece++, slot++)
            pyr_json_append(&list, json_pack("[i, i, i]", slot->piece, slot->twist, slot->period));
    pyr_json_set(model, "slots", list);
    pyr_json_set(model, "from_zero", json_boolean(puzzle->from_zero));
}

void pyr_model_write(pyr_text *text, const pyr_puzzle *puzzle) {
    json_t *model = json_pack("{s:s, s:s, s:o}", "goal", puzzle->any_goal ? "any" : "fixed",
                              "metric", pyr_metric_name(puzzle->metric), "sets", sets_of(puzzle));
    json_t *moves = json_array();
    json_t *symmetries = json_array();
    if (puzzle->facets != NULL)
        add_slots(&model, puzzle);
    else
        add_colours(&model, puzzle);
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
        if (move->from_rules)
            continue;
        pyr_json_append(&moves, json_pack("{s:o, s:s, s:o}", "name", pyr_json_string(move->name),
                                          "role", ROLES[move->role], "permutation",
                                          pyr_json_numbers(move->perm, puzzle->stickers)));
    }
    for (size_t i = 0; i < puzzle->symmetries.count; i++)
        pyr_json_append(&symmetries,
                        pyr_json_numbers(pyr_list_at(&puzzle->symmetries, i), puzzle->stickers));
    pyr_json_set(&model, "moves", moves);
    pyr_json_set(&model, "symmetries", symmetries);
    pyr_json_write(text, model);
}

static pyr_status nonsense(const char *key, pyr_error *error) {
    return PYR_FAIL(error, PYR_DAMAGED, "its model makes no sense at \"%s\"", key);
}

/* NULL unless it is a string with something in it. */
static const char *name_in(const json_t *value) {
    return json_string_length(value) > 0 ? json_string_value(value) : NULL;
}

static pyr_status read_sets(pyr_list *sets, size_t *stickers, const json_t *model,
                            pyr_error *error) {
    const json_t *list = json_object_get(model, "sets");
    *stickers = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const pyr_set set = {.name = name_in(json_object_get(item, "name")),
                             .pieces = (size_t)json_integer_value(json_object_get(item, "pieces")),
                             .sides = (size_t)json_integer_value(json_object_get(item, "sides"))};
        if (set.name == NULL || set.pieces == 0 || set.sides == 0 ||
            set.pieces > (PYR_MAX_POINTS - *stickers) / set.sides)
            return nonsense("sets", error);
        *stickers += set.pieces * set.sides;
        PYR_TRY(pyr_list_append(sets, &set, 1, error));
    }
    return sets->count > 0 ? PYR_OK : nonsense("sets", error);
}

static pyr_status read_slots(pyr_puzzle *puzzle, const char *name, const pyr_list *sets,
                             const json_t *model, pyr_error *error) {
    pyr_slot slots[PYR_MAX_POINTS];
    size_t count = 0;
    for (size_t i = 0; i < sets->count; i++) {
        const pyr_set *set = pyr_list_at(sets, i);
        for (size_t piece = 0; piece < set->pieces; piece++, count++) {
            const json_t *item = json_array_get(json_object_get(model, "slots"), count);
            uint16_t numbers[3];
            if (!pyr_json_get_numbers(numbers, item, PYR_COUNT(numbers), UINT16_MAX) ||
                numbers[2] == 0 || set->sides % numbers[2] != 0)
                return nonsense("slots", error);
            slots[count] =
                (pyr_slot){.piece = numbers[0], .twist = numbers[1], .period = numbers[2]};
        }
    }
    PYR_TRY(pyr_pieces_init(puzzle, name, sets->items, sets->count, slots, error));
    puzzle->from_zero = json_is_true(json_object_get(model, "from_zero"));
    return PYR_OK;
}

static pyr_status read_colours(pyr_puzzle *puzzle, const char *name, const pyr_list *sets,
                               size_t stickers, const json_t *model, pyr_error *error) {
    const json_t *names = json_object_get(model, "colours");
    const size_t colours = json_array_size(names);
    PYR_TRY(pyr_puzzle_init(puzzle, name, stickers, colours, error));
    if (colours > stickers ||
        !pyr_json_get_numbers(puzzle->solved, json_object_get(model, "solved"), stickers, colours))
        return nonsense("solved", error);
    for (size_t colour = 0; colour < colours; colour++) {
        const char *text = name_in(json_array_get(names, colour));
        if (text == NULL)
            return nonsense("colours", error);
        PYR_TRY(pyr_pool_copy(&puzzle->colour_names[colour], &puzzle->pool, text, error));
    }
    for (size_t i = 0; i < sets->count; i++) {
        const pyr_set *set = pyr_list_at(sets, i);
        PYR_TRY(pyr_puzzle_add_set(puzzle, set->name, set->pieces, set->sides, NULL, error));
    }
    return PYR_OK;
}

static bool get_permutation(pyr_point *perm, const json_t *array, size_t degree) {
    return pyr_json_get_numbers(perm, array, degree, degree) && pyr_is_permutation(perm, degree);
}

static pyr_status read_move(pyr_puzzle *puzzle, const json_t *move, pyr_error *error) {
    const char *name = name_in(json_object_get(move, "name"));
    const char *role = name_in(json_object_get(move, "role"));
    pyr_point perm[PYR_MAX_POINTS];
    if (name == NULL || role == NULL ||
        !get_permutation(perm, json_object_get(move, "permutation"), puzzle->stickers))
        return nonsense("moves", error);
    for (size_t i = 0; i < PYR_COUNT(ROLES); i++)
        if (strcmp(role, ROLES[i]) == 0)
            return pyr_puzzle_add_move(puzzle, name, perm, (pyr_role)i, error);
    return nonsense("role", error);
}

static pyr_status read_model(pyr_puzzle *puzzle, const char *name, pyr_list *sets,
                             const json_t *model, pyr_error *error) {
    const json_t *moves = json_object_get(model, "moves");
    const json_t *symmetries = json_object_get(model, "symmetries");
    const char *goal = name_in(json_object_get(model, "goal"));
    const char *metric = name_in(json_object_get(model, "metric"));
    size_t stickers = 0;
    if (goal == NULL || metric == NULL)
        return nonsense(goal == NULL ? "goal" : "metric", error);
    PYR_TRY(read_sets(sets, &stickers, model, error));
    if (json_object_get(model, "slots") != NULL)
        PYR_TRY(read_slots(puzzle, name, sets, model, error));
    else
        PYR_TRY(read_colours(puzzle, name, sets, stickers, model, error));
    PYR_TRY(pyr_goal_parse(&puzzle->any_goal, goal, error));
    PYR_TRY(pyr_metric_parse(&puzzle->metric, metric, error));
    for (size_t i = 0; i < json_array_size(moves); i++)
        PYR_TRY(read_move(puzzle, json_array_get(moves, i), error));
    for (size_t i = 0; i < json_array_size(symmetries); i++) {
        pyr_point perm[PYR_MAX_POINTS];
        if (!get_permutation(perm, json_array_get(symmetries, i), stickers))
            return nonsense("symmetries", error);
        PYR_TRY(pyr_list_append(&puzzle->symmetries, perm, 1, error));
    }
    return pyr_puzzle_set_rotations(puzzle, &puzzle->symmetries, error);
}

pyr_status pyr_model_read(pyr_puzzle *puzzle, const char *name, const char *model,
                          pyr_error *error) {
    json_t *root = NULL;
    PYR_TRY(pyr_json_read_stored(&root, model, error));
    pyr_list sets = pyr_list_of(sizeof(pyr_set));
    const pyr_status status = read_model(puzzle, name, &sets, root, error);
    pyr_list_clear(&sets);
    json_decref(root);
    return status == PYR_BAD_INPUT ? PYR_DAMAGED : status;
}

pyr_status pyr_model_keep(const char **model, pyr_pool *pool, const pyr_puzzle *puzzle,
                          pyr_error *error) {
    pyr_text text = {0};
    *model = NULL;
    if (puzzle->source == NULL)
        return PYR_OK;
    pyr_model_write(&text, pyr_as_defined(puzzle));
    return pyr_text_keep(model, pool, &text, error);
}

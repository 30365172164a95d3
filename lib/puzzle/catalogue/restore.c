/* A run's definition is the authority on its target and its moves. So each way of making the puzzle
 * is held to the definition, and the first that reproduces it is taken.
 *
 * A built-in puzzle is made by its name, and a puzzle from a file by its model. Format 1 has no
 * models, and a source may no longer be read as it was. Then the moves come from the definition,
 * and if need be the colours too. */
#include "puzzle/catalogue/restore.h"

#include "algebra/notation.h"
#include "base/json.h"
#include "base/number.h"
#include "puzzle/catalogue/catalogue.h"
#include "puzzle/pieces.h"

/* ---- Models ---- */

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
    const size_t role =
        pyr_find_name(name_in(json_object_get(move, "role")), ROLES, PYR_COUNT(ROLES));
    pyr_point perm[PYR_MAX_POINTS];
    if (name == NULL ||
        !get_permutation(perm, json_object_get(move, "permutation"), puzzle->stickers))
        return nonsense("moves", error);
    if (role == PYR_COUNT(ROLES))
        return nonsense("role", error);
    return pyr_puzzle_add_move(puzzle, name, perm, (pyr_role)role, error);
}

static pyr_status read_model(pyr_puzzle *puzzle, const char *name, const json_t *model,
                             pyr_error *error) {
    PYR_SCOPED(pyr_list) sets = pyr_list_of(sizeof(pyr_set));
    const json_t *moves = json_object_get(model, "moves");
    const json_t *symmetries = json_object_get(model, "symmetries");
    const char *goal = name_in(json_object_get(model, "goal"));
    const char *metric = name_in(json_object_get(model, "metric"));
    size_t stickers = 0;
    if (goal == NULL || metric == NULL)
        return nonsense(goal == NULL ? "goal" : "metric", error);
    PYR_TRY(read_sets(&sets, &stickers, model, error));
    if (json_object_get(model, "slots") != NULL)
        PYR_TRY(read_slots(puzzle, name, &sets, model, error));
    else
        PYR_TRY(read_colours(puzzle, name, &sets, stickers, model, error));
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

pyr_status pyr_model_keep(const char **model, pyr_pool *pool, const pyr_puzzle *puzzle,
                          pyr_error *error) {
    pyr_text text = {0};
    *model = NULL;
    if (puzzle->source == NULL)
        return PYR_OK;
    pyr_model_write(&text, pyr_as_defined(puzzle));
    return pyr_text_keep(model, pool, &text, error);
}

/* ---- Restoring ---- */

typedef pyr_status puzzle_maker(pyr_puzzle *puzzle, const pyr_stored_problem *stored,
                                const pyr_rules *rules, pyr_error *error);

static pyr_status from_catalogue(pyr_puzzle *puzzle, const pyr_stored_problem *stored,
                                 const pyr_rules *rules, pyr_error *error) {
    (void)stored;
    return pyr_catalogue_puzzle(puzzle, rules, NULL, error);
}

/* In format 6 the whole 3x3x3 could have 24 goals, which take no account of its centres. */
static pyr_status ignoring_centres(pyr_puzzle *puzzle, const pyr_stored_problem *stored,
                                   const pyr_rules *rules, pyr_error *error) {
    PYR_TRY(from_catalogue(puzzle, stored, rules, error));
    puzzle->has_fixed_centres = false;
    return PYR_OK;
}

static pyr_status from_model(pyr_puzzle *puzzle, const pyr_stored_problem *stored,
                             const pyr_rules *rules, pyr_error *error) {
    PYR_OWNED(json_t) *model = NULL;
    PYR_TRY(pyr_json_read_stored(&model, stored->model, error));
    const pyr_status status = read_model(puzzle, rules->puzzle, model, error);
    if (status != PYR_OK)
        return status == PYR_BAD_INPUT ? PYR_DAMAGED : status;
    return pyr_pool_copy(&puzzle->source, &puzzle->pool, rules->source, error);
}

/* The rest of the definition's line for a move with this name and suffix, or NULL. */
static const char *line_of(const char *definition, const char *name, const char *suffix) {
    const size_t length = strlen(name);
    for (const char *end = strchr(definition, '\n'); end != NULL; end = strchr(end + 1, '\n'))
        if (strncmp(end + 1, name, length) == 0 &&
            strncmp(end + 1 + length, suffix, strlen(suffix)) == 0)
            return end + 1 + length + strlen(suffix);
    return NULL;
}

static pyr_status add_defined_move(pyr_puzzle *puzzle, const char *name, const char *definition,
                                   pyr_error *error) {
    const char *numbers = line_of(definition, name, " ");
    pyr_point perm[PYR_MAX_POINTS];
    if (numbers == NULL)
        return PYR_FAIL(error, PYR_DAMAGED, "its definition lacks the move %.100s", name);
    pyr_cursor cursor = pyr_cursor_on(NULL, numbers);
    PYR_TRY(pyr_perm_read(perm, &cursor, puzzle->stickers, error));
    const bool one_way = puzzle->metric != PYR_FORWARD && line_of(definition, name, "' ") == NULL &&
                         pyr_perm_small_order(perm, puzzle->stickers) > 2;
    return pyr_puzzle_add_move(puzzle, name, perm, one_way ? PYR_ONE_WAY : PYR_TWO_WAY, error);
}

static pyr_status replace_moves(pyr_puzzle *puzzle, const pyr_stored_problem *stored,
                                pyr_error *error) {
    const char *names = NULL;
    char *rest = NULL;
    puzzle->moves.count = 0;
    PYR_TRY(pyr_metric_parse(&puzzle->metric, stored->rules.metric, error));
    PYR_TRY(pyr_pool_copy(&names, &puzzle->pool, stored->rules.moves, error));
    for (const char *name = strtok_r((char *)names, ",", &rest); name != NULL;
         name = strtok_r(NULL, ",", &rest))
        PYR_TRY(add_defined_move(puzzle, name, stored->definition, error));
    return PYR_OK;
}

static pyr_status from_source_and_definition(pyr_puzzle *puzzle, const pyr_stored_problem *stored,
                                             const pyr_rules *rules, pyr_error *error) {
    PYR_TRY(pyr_catalogue_puzzle(puzzle, rules, NULL, error));
    return replace_moves(puzzle, stored, error);
}

/* In a file for GAP, a colour is named after the first point that has it, and the colours are
 * numbered in that order. A forward run does not record the solved colouring, so its start stands
 * in for that, unless every point has a colour of its own. */
static pyr_status colour_points(pyr_puzzle *puzzle, const char *target, bool forward,
                                pyr_error *error) {
    const size_t stickers = puzzle->stickers;
    const size_t length = strcspn(target, "\n");
    const bool digits = memchr(target, ' ', length) == NULL;
    PYR_TRY(pyr_puzzle_number_colours(puzzle, error));
    for (size_t sticker = 0; sticker < stickers; sticker++) {
        target += strspn(target, " ");
        if (!pyr_is_digit(*target))
            return PYR_FAIL(error, PYR_BAD_INPUT, "its target is not a list of points");
        const uint64_t point = digits ? (uint64_t)(*target++ - '0') : pyr_scan_digits(&target);
        if (point < 1 || point > stickers)
            return PYR_FAIL(error, PYR_BAD_INPUT, "its target is not a list of points");
        puzzle->solved[sticker] = (pyr_colour)(point - 1);
    }
    pyr_puzzle_drop_unused_colours(puzzle);
    if (forward && puzzle->colours == stickers)
        pyr_perm_identity(puzzle->solved, stickers);
    return PYR_OK;
}

/* For a source in GAP's language, which is the only one that can change in its points. */
static pyr_status from_definition(pyr_puzzle *puzzle, const pyr_stored_problem *stored,
                                  const pyr_rules *rules, pyr_error *error) {
    const char *definition = stored->definition;
    const char *last_move = strrchr(definition, '\n');
    size_t stickers = 0;
    for (const char *at = last_move; at != NULL && *at != '\0'; at++)
        if (*at == ' ')
            stickers++;
    PYR_TRY(pyr_puzzle_init(puzzle, rules->puzzle, stickers, stickers, error));
    PYR_TRY(colour_points(puzzle, definition + strcspn(definition, "0123456789\n"),
                          stored->rules.from != NULL, error));
    PYR_TRY(pyr_puzzle_add_set(puzzle, "point", stickers, 1, NULL, error));
    PYR_TRY(pyr_pool_copy(&puzzle->source, &puzzle->pool, rules->source, error));
    return replace_moves(puzzle, stored, error);
}

static pyr_status make_problem(pyr_problem **problem, puzzle_maker *make,
                               const pyr_stored_problem *stored, const pyr_rules *rules,
                               pyr_error *error) {
    PYR_SCOPED(pyr_puzzle) puzzle = {0};
    *problem = NULL;
    PYR_TRY(make(&puzzle, stored, rules, error));
    return pyr_catalogue_apply(problem, &puzzle, rules, NULL, error);
}

/* Leaves *problem NULL if this maker does not give the stored problem. */
static pyr_status try_maker(pyr_problem **problem, puzzle_maker *make,
                            const pyr_stored_problem *stored, pyr_error *error) {
    PYR_SCOPED(pyr_description) description = {0};
    pyr_status status = make_problem(problem, make, stored, &stored->rules, error);
    if (status == PYR_OK)
        status = pyr_description_init(&description, *problem, error);
    if (status != PYR_OK || strcmp(description.definition, stored->definition) != 0) {
        pyr_problem_close(*problem);
        *problem = NULL;
    }
    return status == PYR_BAD_INPUT ? PYR_OK : status;
}

static const char *either(const char *given, const char *otherwise) {
    return given != NULL ? given : otherwise;
}

static pyr_status change_rules(pyr_problem **problem, puzzle_maker *make,
                               const pyr_stored_problem *stored, const pyr_rules *changes,
                               pyr_error *error) {
    const pyr_rules rules = {.puzzle = stored->rules.puzzle,
                             .source = stored->rules.source,
                             .repaint = either(changes->repaint, stored->rules.repaint),
                             .goal = either(changes->goal, stored->rules.goal),
                             .metric = either(changes->metric, stored->rules.metric),
                             .moves = either(changes->moves, stored->rules.moves),
                             .from = either(changes->from, stored->rules.from),
                             .solved = either(changes->solved, stored->rules.solved),
                             .omit = either(changes->omit, stored->rules.omit)};
    if (memcmp(&rules, &stored->rules, sizeof rules) == 0)
        return PYR_OK;
    pyr_problem_close(*problem);
    *problem = NULL;
    if (rules.source != NULL && rules.repaint != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "only the pyramid has a re-paint");
    return make_problem(problem, make, stored, &rules, error);
}

pyr_status pyr_problem_restore(pyr_problem **problem, const pyr_stored_problem *stored,
                               const pyr_rules *changes, pyr_error *error) {
    static puzzle_maker *const built_in[] = {from_catalogue, ignoring_centres, NULL};
    static puzzle_maker *const modelled[] = {from_model, NULL};
    static puzzle_maker *const of_format_1[] = {from_catalogue, from_source_and_definition,
                                                from_definition, NULL};
    puzzle_maker *const *makers = built_in;
    if (stored->rules.source != NULL)
        makers = stored->model != NULL ? modelled : of_format_1;
    *problem = NULL;
    if (stored->rules.puzzle == NULL || stored->rules.moves == NULL || stored->rules.metric == NULL)
        return PYR_FAIL(error, PYR_DAMAGED, "some of its rules are missing");
    if (pyr_rules_name_a_file(&stored->rules))
        return PYR_FAIL(error, PYR_DAMAGED, "its rules name a file, or a puzzle that is unknown");
    for (; *makers != NULL; makers++) {
        PYR_TRY(try_maker(problem, *makers, stored, error));
        if (*problem != NULL)
            return changes != NULL ? change_rules(problem, *makers, stored, changes, error)
                                   : PYR_OK;
    }
    return PYR_FAIL(error, PYR_DAMAGED, "its moves are not those that its rules give");
}

pyr_status pyr_problem_vary(pyr_problem **varied, const pyr_problem *problem,
                            const pyr_rules *changes, pyr_error *error) {
    PYR_SCOPED(pyr_description) description = {0};
    *varied = NULL;
    PYR_TRY(pyr_description_init(&description, problem, error));
    pyr_stored_problem present = {.rules = description.rules, .definition = description.definition};
    PYR_TRY(pyr_model_keep(&present.model, &description.pool, &problem->puzzle, error));
    return pyr_problem_restore(varied, &present, changes, error);
}

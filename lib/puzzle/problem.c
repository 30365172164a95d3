#include "puzzle/problem.h"

#include <strings.h>

#include "base/number.h"
#include "puzzle/colouring.h"
#include "puzzle/sequence.h"

/* ---- The allowed moves ----
 *
 * The list of the moves that the rules allow.
 *
 *     R,U  or  R U       two base moves
 *     R2,U               a power becomes a base move of its own, as in twsearch
 *     U L,F R B          so does a sequence, in a list that has commas
 *     (R L') D           or in brackets
 *
 * A sequence is named by its turns in one fixed spelling, in brackets. So that name reads back as
 * the move, both in such a list and in a solution. */

static inline bool is_usual_move(const pyr_base_move *move) {
    return move->role != PYR_SPARE && !move->from_rules;
}

enum {
    LONGEST_NAME = 1000 /* of a sequence, in bytes */
};

/* Adds the puzzle's own moves to the message that has been set. */
static pyr_status refuse(const pyr_puzzle *puzzle, pyr_error *error) {
    const pyr_error cause = *error;
    PYR_SCOPED(pyr_text) names = {0};
    for (size_t base = 0; base < puzzle->moves.count; base++)
        if (!pyr_puzzle_move(puzzle, base)->from_rules)
            pyr_text_printf(&names, "%s%s", base > 0 ? "," : "",
                            pyr_puzzle_move(puzzle, base)->name);
    pyr_error_set(error, "%s: they are %s", cause.message, pyr_text_string(&names));
    return PYR_BAD_INPUT;
}

/* A sequence with a one-way move in it is one-way. */
static pyr_status add_base_move(pyr_puzzle *puzzle, const char *name, const pyr_list *turns,
                                pyr_error *error) {
    pyr_point perm[PYR_MAX_POINTS];
    pyr_role role = PYR_TWO_WAY;
    bool repaints = false;
    for (size_t i = 0; i < turns->count; i++) {
        const pyr_turn *turn = pyr_list_at(turns, i);
        const pyr_base_move *move = pyr_puzzle_move(puzzle, turn->base);
        if (move->role == PYR_ONE_WAY)
            role = PYR_ONE_WAY;
        repaints = repaints || move->repaints;
    }
    pyr_perm_identity(perm, puzzle->stickers);
    PYR_TRY(pyr_sequence_apply(perm, puzzle, turns, NULL, error));
    PYR_TRY(pyr_puzzle_add_move(puzzle, name, perm, role, error));
    pyr_puzzle_newest_move(puzzle)->from_rules = true;
    pyr_puzzle_newest_move(puzzle)->repaints = repaints;
    return PYR_OK;
}

/* Whether the item is the name of a two-way move and a number, such as R2. */
static bool is_power(pyr_turn *turn, const pyr_puzzle *puzzle, const char *item) {
    const char *digits = item + strlen(item);
    while (digits > item && pyr_is_digit(digits[-1]))
        digits--;
    const size_t base = pyr_puzzle_find_move(puzzle, item, (size_t)(digits - item));
    const uint64_t times = pyr_scan_digits(&digits);
    *turn = (pyr_turn){.base = (uint16_t)base, .power = (int32_t)times};
    return !puzzle->letters && base < puzzle->moves.count && times >= 2 && times <= PYR_MAX_MOVES &&
           pyr_puzzle_move(puzzle, base)->role != PYR_ONE_WAY;
}

/* Writes the turns in brackets, with each run of one turn as a power. */
static void write_name(pyr_text *name, const pyr_puzzle *puzzle, const pyr_list *turns) {
    const pyr_turn *all = turns->items;
    pyr_text_put(name, "(");
    for (size_t first = 0, end = 0; first < turns->count && name->bytes.count <= LONGEST_NAME;
         first = end) {
        while (end < turns->count && all[end].base == all[first].base &&
               all[end].power == all[first].power)
            end++;
        if (first > 0 && !puzzle->letters)
            pyr_text_put(name, " ");
        pyr_power_write(name, puzzle, all[first].base, all[first].power * (int64_t)(end - first));
    }
    pyr_text_put(name, ")");
}

static pyr_status find_sequence(size_t *base, pyr_list *turns, pyr_text *name, pyr_puzzle *puzzle,
                                const char *item, pyr_error *error) {
    bool is_turned = false;
    const pyr_status status = pyr_sequence_parse(turns, item, puzzle, error);
    if (status == PYR_BAD_INPUT) {
        pyr_error_wrap(error, "'%.60s' is not a base move, nor a sequence of them", item);
        return refuse(puzzle, error);
    }
    PYR_TRY(status);
    PYR_TRY(pyr_sequence_ends_turned(&is_turned, item, puzzle, error));
    if (is_turned)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "'%.60s' moves the centres, which this cube lacks; write the sequence with "
                        "faces, or use a file that has centres",
                        item);
    if (turns->count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "'%.60s' has no moves", item);
    const pyr_turn *first = turns->items;
    *base = first->base;
    if (turns->count == 1 && first->power == 1)
        return PYR_OK;
    write_name(name, puzzle, turns);
    PYR_TRY(pyr_text_check(name, error));
    if (name->bytes.count > LONGEST_NAME)
        return PYR_FAIL(error, PYR_BAD_INPUT, "'%.60s' takes more than %d bytes to write out", item,
                        LONGEST_NAME);
    *base = pyr_puzzle_find_move(puzzle, pyr_text_string(name), name->bytes.count);
    if (*base == puzzle->moves.count)
        return add_base_move(puzzle, pyr_text_string(name), turns, error);
    if (!pyr_puzzle_move(puzzle, *base)->from_rules)
        return PYR_FAIL(error, PYR_BAD_INPUT, "'%.60s' would be named %s, which is another move",
                        item, pyr_text_string(name));
    return PYR_OK;
}

static pyr_status find_item(size_t *base, pyr_puzzle *puzzle, const char *item,
                            bool may_be_sequence, pyr_error *error) {
    pyr_turn power;
    *base = pyr_puzzle_find_move(puzzle, item, strlen(item));
    if (*base < puzzle->moves.count)
        return PYR_OK;
    if (is_power(&power, puzzle, item))
        return add_base_move(puzzle, item,
                             &(pyr_list){.items = &power, .size = sizeof power, .count = 1}, error);
    if (!may_be_sequence) {
        pyr_error_set(error, "'%.60s' is not a base move", item);
        return refuse(puzzle, error);
    }
    PYR_SCOPED(pyr_list) turns = pyr_list_of(sizeof(pyr_turn));
    PYR_SCOPED(pyr_text) name = {0};
    return find_sequence(base, &turns, &name, puzzle, item, error);
}

/* The list is cut up in place. */
static pyr_status allow_items(bool *allowed, pyr_puzzle *puzzle, char *list, pyr_error *error) {
    const bool has_commas = list[pyr_span_outside_brackets(list, ",")] == ',';
    size_t count = 0;
    for (char *item = list; *(item += strspn(item, ", ")) != '\0';) {
        char *end = item + pyr_span_outside_brackets(item, has_commas ? "," : " ");
        char *next = *end != '\0' ? end + 1 : end;
        while (end[-1] == ' ')
            end--;
        *end = '\0';
        size_t base = 0;
        PYR_TRY(find_item(&base, puzzle, item, has_commas || *item == '(' || *item == '[', error));
        if (!allowed[base] && ++count > PYR_MAX_MOVES)
            return PYR_FAIL(error, PYR_BAD_INPUT, "the list has more than %d moves", PYR_MAX_MOVES);
        allowed[base] = true;
        item = next;
    }
    if (count > 0)
        return PYR_OK;
    pyr_error_set(error, "the list of moves is empty");
    return refuse(puzzle, error);
}

/* Adds the list's powers and sequences to the puzzle, and marks each base move that is allowed.
 * A NULL list allows the usual ones. */
static pyr_status choose_moves(bool **allowed, pyr_pool *pool, pyr_puzzle *puzzle, const char *list,
                               pyr_error *error) {
    PYR_TAKE(*allowed, pool, puzzle->moves.count + (list != NULL ? strlen(list) : 0), error);
    if (list != NULL) {
        const char *copy = NULL;
        PYR_TRY(pyr_pool_copy(&copy, pool, list, error));
        return allow_items(*allowed, puzzle, (char *)copy, error);
    }
    if (puzzle->doubt != NULL) {
        pyr_error_set(error, "%s; choose the generators with --moves", puzzle->doubt);
        return refuse(puzzle, error);
    }
    bool has_any = false;
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        (*allowed)[base] = is_usual_move(pyr_puzzle_move(puzzle, base));
        has_any = has_any || (*allowed)[base];
    }
    if (has_any)
        return PYR_OK;
    pyr_error_set(error,
                  "the file does not say which moves are generators; choose them with --moves");
    return refuse(puzzle, error);
}

/* ---- Rotated goals ----
 *
 * The goal `rotations`: the puzzle is solved however it is held. */

/* Centres turn with the puzzle, and the colours are named after them. A stage that leaves some
 * pieces out, or does not tell them apart, is taken to ignore the centres too. */
static bool is_judged_by_centres(const pyr_action *action, const pyr_puzzle *puzzle) {
    return puzzle->has_fixed_centres && puzzle->omit_rule == NULL &&
           pyr_is_permutation(action->colouring, action->degree);
}

/* Gives an action the distinct rotations of its colouring as goals, and their renamings if each of
 * them is one. If they are all alike, it stays as it is. */
static pyr_status rotate_goal(pyr_action *action, pyr_pool *pool, const pyr_puzzle *puzzle,
                              pyr_error *error) {
    const pyr_list *rotations = &puzzle->rotations;
    const size_t degree = action->degree;
    if (rotations->count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "%s has no rotations; in a file they are the moves named x, y, z or like "
                        "Fv, and may make at most %d",
                        puzzle->name, PYR_MAX_ROTATIONS);
    pyr_colour *goals = NULL;
    pyr_colour *renamings = NULL;
    PYR_TAKE(goals, pool, rotations->count * degree, error);
    PYR_TAKE(renamings, pool, rotations->count * action->colours, error);
    size_t count = 0;
    const bool by_centres = is_judged_by_centres(action, puzzle);
    bool all_rename = !by_centres;
    for (size_t i = 0; i < rotations->count; i++) {
        pyr_colour *goal = goals + count * degree;
        const pyr_colour *same = goals;
        if (by_centres)
            pyr_perm_conjugate(goal, action->colouring, pyr_list_at(rotations, i), degree);
        else
            pyr_pull(goal, action->colouring, pyr_list_at(rotations, i), degree);
        while (!pyr_equal(same, goal, degree))
            same += degree;
        if (same != goal)
            continue;
        all_rename = all_rename &&
                     pyr_action_find_renaming(renamings + count * action->colours, action, goal);
        count++;
    }
    if (count > 1)
        action->rotated = (pyr_rotated_goals){
            .count = count, .goals = goals, .renamings = all_rename ? renamings : NULL};
    return PYR_OK;
}

/* ---- Applying the rules ---- */

static const char *const METRICS[] = {"forward", "quarter", "half"};

const char *pyr_metric_name(pyr_metric metric) {
    return METRICS[metric];
}

pyr_status pyr_metric_parse(pyr_metric *metric, const char *given, pyr_error *error) {
    for (*metric = PYR_FORWARD; *metric <= PYR_HALF; ++*metric)
        if (strcasecmp(given, METRICS[*metric]) == 0)
            return PYR_OK;
    return PYR_FAIL(error, PYR_BAD_INPUT, "the metric is forward, quarter or half, not '%.60s'",
                    given);
}

const char *pyr_goal_name(const pyr_problem *problem) {
    if (problem->action.rotated.count > 0)
        return "rotations";
    return problem->action.renaming ? "any" : "fixed";
}

pyr_status pyr_goal_parse(bool *any, const char *given, pyr_error *error) {
    *any = strcasecmp(given, "any") == 0;
    if (!*any && strcasecmp(given, "fixed") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the goal is any or fixed, not '%.60s'", given);
    return PYR_OK;
}

static pyr_status choose_target(pyr_problem *problem, const pyr_rules *rules, pyr_error *error) {
    pyr_puzzle *puzzle = &problem->puzzle;
    bool any = puzzle->any_goal;
    const bool rotations = rules->goal != NULL && strcasecmp(rules->goal, "rotations") == 0;
    if (rotations)
        any = false;
    else if (rules->goal != NULL && pyr_goal_parse(&any, rules->goal, error) != PYR_OK)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the goal is any, fixed or rotations, not '%.60s'",
                        rules->goal);
    if (any && puzzle->facets != NULL && puzzle->sets.count + pyr_puzzle_set(puzzle, 0)->sides > 2)
        return PYR_FAIL(
            error, PYR_BAD_INPUT,
            "the goal 'any' renames colours, which would break up this puzzle's pieces");
    problem->forward = rules->from != NULL;
    pyr_colour *target = NULL;
    PYR_TAKE(target, &problem->pool, puzzle->stickers, error);
    problem->action = (pyr_action){.degree = puzzle->stickers,
                                   .colours = puzzle->colours,
                                   .renaming = any && !problem->forward,
                                   .colouring = target};
    if (problem->action.renaming && puzzle->colours > PYR_MAX_RENAMED)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the goal 'any' takes at most %d colours, not %zu",
                        PYR_MAX_RENAMED, puzzle->colours);
    puzzle->renamed_states = problem->action.renaming;
    const pyr_status status =
        pyr_colouring_parse(target, problem->forward ? rules->from : "solved", puzzle, error);
    PYR_TRY(pyr_blame(status, error, "start"));
    if (!rotations || problem->forward)
        return PYR_OK;
    puzzle->doubt = NULL; /* the user has said what the rotations are for */
    return rotate_goal(&problem->action, &problem->pool, puzzle, error);
}

static pyr_status choose_generators(pyr_problem *problem, const char *given, pyr_error *error) {
    pyr_puzzle *puzzle = &problem->puzzle;
    pyr_point *generators = NULL;
    PYR_TRY(choose_moves(&problem->allowed, &problem->pool, puzzle, given, error));
    PYR_TAKE(generators, &problem->pool, puzzle->moves.count * puzzle->stickers, error);
    problem->action.generators = generators;
    problem->usual_moves = true;
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
        if (problem->allowed[base] != is_usual_move(move))
            problem->usual_moves = false;
        if (problem->allowed[base])
            pyr_copy(generators + problem->action.generator_count++ * puzzle->stickers, move->perm,
                     puzzle->stickers);
    }
    return PYR_OK;
}

/* How many of a base move's powers are moves, taking them in the order 1, -1, 2, -2 ... */
static uint64_t powers_of(const pyr_problem *problem, size_t base, pyr_metric metric) {
    const pyr_base_move *move = pyr_puzzle_move(&problem->puzzle, base);
    if (!problem->allowed[base])
        return 0;
    if (move->role == PYR_ONE_WAY || metric == PYR_FORWARD || move->order <= 2)
        return 1;
    return metric == PYR_QUARTER ? 2 : PYR_MIN(move->order - 1, PYR_MAX_MOVES + 1);
}

static uint64_t moves_in(const pyr_problem *problem, pyr_metric metric) {
    uint64_t count = 0;
    for (size_t base = 0; base < problem->puzzle.moves.count; base++)
        count += powers_of(problem, base, metric);
    return count;
}

static pyr_status add_move(pyr_problem *problem, size_t base, int64_t power, pyr_error *error) {
    const size_t stickers = problem->stickers;
    pyr_point *toward = NULL;
    PYR_TAKE(toward, &problem->pool, 2 * stickers, error);
    pyr_perm_power(toward, pyr_puzzle_move(&problem->puzzle, base)->perm,
                   problem->forward ? -power : power, stickers);
    pyr_perm_invert(toward + stickers, toward, stickers);
    pyr_move *move = &problem->moves[problem->move_count++];
    *move = (pyr_move){.base = base, .power = power, .toward = toward, .away = toward + stickers};
    pyr_text name = {0};
    pyr_power_write(&name, &problem->puzzle, base, power);
    return pyr_text_keep(&move->name, &problem->pool, &name, error);
}

static pyr_status add_round(pyr_problem *problem, uint64_t round, bool one_way, pyr_error *error) {
    const int64_t power = (int64_t)(round / 2 + 1) * (round % 2 == 0 ? 1 : -1);
    for (size_t base = 0; base < problem->puzzle.moves.count; base++)
        if ((pyr_puzzle_move(&problem->puzzle, base)->role == PYR_ONE_WAY) == one_way &&
            round < powers_of(problem, base, problem->metric))
            PYR_TRY(add_move(problem, base, power, error));
    return PYR_OK;
}

static pyr_status list_moves(pyr_problem *problem, pyr_error *error) {
    const uint64_t count = moves_in(problem, problem->metric);
    if (count > PYR_MAX_MOVES)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the %s metric gives more than %d moves; choose --metric or --moves",
                        METRICS[problem->metric], PYR_MAX_MOVES);
    if (count == moves_in(problem, problem->puzzle.metric))
        problem->metric = problem->puzzle.metric; /* the same moves, so the same name */
    PYR_TAKE(problem->moves, &problem->pool, count, error);
    for (uint64_t round = 0; round < count; round++)
        PYR_TRY(add_round(problem, round, false, error));
    PYR_TRY(add_round(problem, 0, true, error));
    for (pyr_move *move = problem->moves; move < problem->moves + count; move++)
        move->reversible = pyr_problem_find_move(problem, move->away) < count;
    return PYR_OK;
}

pyr_status pyr_problem_adopt(pyr_problem **problem, pyr_puzzle *puzzle, const pyr_rules *rules,
                             pyr_error *error) {
    pyr_pool pool = {0};
    PYR_OWNED(pyr_problem) *made = NULL;
    PYR_TAKE(made, &pool, 1, error);
    *made = (pyr_problem){.puzzle = *puzzle, .stickers = puzzle->stickers, .pool = pool};
    *puzzle = (pyr_puzzle){0};
    made->metric = made->puzzle.metric;
    if (rules->metric != NULL)
        PYR_TRY(pyr_metric_parse(&made->metric, rules->metric, error));
    PYR_TRY(choose_target(made, rules, error));
    PYR_TRY(choose_generators(made, rules->moves, error));
    PYR_TRY(list_moves(made, error));
    *problem = made;
    made = NULL;
    return PYR_OK;
}

pyr_status pyr_problem_label(pyr_problem **labelled, const pyr_problem *problem, pyr_error *error) {
    PYR_SCOPED(pyr_puzzle) puzzle = {0};
    PYR_TRY(pyr_puzzle_init(&puzzle, problem->puzzle.name, problem->stickers, problem->stickers,
                            error));
    PYR_TRY(pyr_puzzle_number_colours(&puzzle, error));
    puzzle.letters = problem->puzzle.letters;
    puzzle.metric = problem->metric;
    for (size_t base = 0; base < problem->puzzle.moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(&problem->puzzle, base);
        if (problem->allowed[base])
            PYR_TRY(pyr_puzzle_add_move(&puzzle, move->name, move->perm,
                                        move->role == PYR_SPARE ? PYR_TWO_WAY : move->role, error));
    }
    return pyr_problem_adopt(labelled, &puzzle, &(pyr_rules){0}, error);
}

void pyr_problem_close(pyr_problem *problem) {
    if (problem == NULL)
        return;
    pyr_puzzle_clear(&problem->puzzle);
    pyr_pool_clear(&problem->pool);
}

const pyr_point *pyr_problem_repaint(const pyr_problem *problem) {
    const pyr_puzzle *puzzle = &problem->puzzle;
    for (size_t base = 0; base < puzzle->moves.count; base++)
        if (problem->allowed[base] && pyr_puzzle_move(puzzle, base)->repaints)
            return puzzle->repaint;
    return NULL;
}

size_t pyr_problem_one_way_moves(const pyr_problem *problem) {
    size_t count = 0;
    for (size_t move = 0; move < problem->move_count; move++)
        if (!problem->moves[move].reversible)
            count++;
    return count;
}

bool pyr_problem_match_colours(pyr_colour *their_colour, const pyr_problem *ours,
                               const pyr_problem *theirs) {
    if (ours->stickers != theirs->stickers || ours->action.colours != theirs->action.colours)
        return false;
    for (size_t i = 0; i < ours->stickers; i++)
        their_colour[ours->action.colouring[i]] = theirs->action.colouring[i];
    for (size_t i = 0; i < ours->stickers; i++)
        if (their_colour[ours->action.colouring[i]] != theirs->action.colouring[i])
            return false;
    return true;
}

size_t pyr_problem_find_move(const pyr_problem *problem, const pyr_point *toward) {
    size_t move = 0;
    while (move < problem->move_count &&
           !pyr_equal(toward, problem->moves[move].toward, problem->stickers))
        move++;
    return move;
}

bool pyr_problem_carry_moves(pyr_step *images, const pyr_problem *from, const pyr_problem *to,
                             const pyr_point *stickers) {
    pyr_point inverse[PYR_MAX_POINTS];
    pyr_perm_invert(inverse, stickers, from->stickers);
    for (size_t move = 0; move < from->move_count; move++) {
        pyr_point image[PYR_MAX_POINTS];
        pyr_perm_conjugate(image, from->moves[move].toward, inverse, from->stickers);
        images[move] = (pyr_step)pyr_problem_find_move(to, image);
        if (images[move] == to->move_count)
            return false;
    }
    return true;
}

pyr_status pyr_problem_symmetries(pyr_list *symmetries, const pyr_problem *problem,
                                  pyr_error *error) {
    const pyr_list *all = &problem->puzzle.symmetries;
    pyr_step images[PYR_MAX_MOVES];
    *symmetries = pyr_list_of(all->size);
    for (size_t i = 0; i < all->count; i++)
        if (pyr_problem_carry_moves(images, problem, problem, pyr_list_at(all, i)))
            PYR_TRY(pyr_list_append(symmetries, pyr_list_at(all, i), 1, error));
    return PYR_OK;
}

void pyr_problem_random_state(pyr_colour *colouring, const pyr_problem *problem,
                              const pyr_orbit *orbit, pyr_random *random) {
    pyr_colour names[PYR_MAX_POINTS];
    pyr_perm_identity(names, problem->action.colours);
    if (problem->action.renaming)
        pyr_shuffle(names, problem->action.colours, random);
    pyr_pull(colouring, names, pyr_orbit_random_goal(orbit, random), problem->stickers);
    pyr_chain_apply_random(colouring, &orbit->chain, random);
}

void pyr_problem_random_walk(pyr_colour *colouring, const pyr_problem *problem, size_t length,
                             pyr_random *random) {
    pyr_copy(colouring, problem->action.colouring, problem->stickers);
    for (size_t i = 0; i < length; i++) {
        const size_t move = pyr_random_below(random, (uint32_t)problem->move_count);
        pyr_apply(colouring, problem->moves[move].away, problem->stickers);
    }
}

void pyr_problem_normalise(pyr_colour *colouring, const pyr_problem *problem) {
    if (pyr_has_classes(&problem->action))
        pyr_action_normalise(colouring, &problem->action, colouring);
}

void pyr_problem_follow(pyr_colour *end, const pyr_problem *problem, const pyr_colour *start,
                        const pyr_step *path, size_t length) {
    pyr_copy(end, start, problem->stickers);
    for (size_t i = 0; i < length; i++)
        pyr_apply(end, problem->moves[path[i]].toward, problem->stickers);
}

bool pyr_problem_is_solved_by(const pyr_problem *problem, const pyr_colour *colouring,
                              const pyr_step *path, size_t length) {
    pyr_colour state[PYR_MAX_POINTS];
    pyr_colour target[PYR_MAX_POINTS];
    pyr_problem_follow(state, problem, colouring, path, length);
    pyr_problem_normalise(state, problem);
    for (size_t i = 0; i < pyr_goal_classes(&problem->action); i++) {
        pyr_copy(target, pyr_action_goal(&problem->action, i), problem->stickers);
        pyr_problem_normalise(target, problem);
        if (pyr_equal(state, target, problem->stickers))
            return true;
    }
    return false;
}

void pyr_problem_write_path(pyr_text *text, const pyr_problem *problem, const pyr_step *path,
                            size_t length) {
    for (size_t i = 0; i < length; i++) {
        const pyr_move *move = &problem->moves[path[problem->forward ? length - 1 - i : i]];
        if (i > 0 && !problem->puzzle.letters)
            pyr_text_put(text, " ");
        pyr_text_put(text, move->name);
    }
}

/* The move with the longest name that the text begins with, or the number of moves. */
static size_t move_at(const pyr_problem *problem, const char *text) {
    size_t found = problem->move_count;
    size_t longest = 0;
    for (size_t move = 0; move < problem->move_count; move++) {
        const char *name = problem->moves[move].name;
        const size_t length = strlen(name);
        if (length > longest && strncmp(text, name, length) == 0) {
            found = move;
            longest = length;
        }
    }
    return found;
}

pyr_status pyr_problem_read_path(pyr_list *path, const pyr_problem *problem, const char *written,
                                 pyr_error *error) {
    path->count = 0;
    for (const char *at = written; *at != '\0'; at += strspn(at, " ")) {
        const pyr_step step = (pyr_step)move_at(problem, at);
        if (step == problem->move_count)
            return PYR_FAIL(error, PYR_DAMAGED, "the stored solution %.200s is damaged", written);
        PYR_TRY(pyr_list_append(path, &step, 1, error));
        at += strlen(problem->moves[step].name);
    }
    if (problem->forward)
        pyr_reverse(path->items, path->count);
    return PYR_OK;
}

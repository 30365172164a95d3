#include "puzzle/problem.h"

#include <strings.h>

#include "puzzle/colouring.h"
#include "puzzle/generators.h"
#include "puzzle/rotated_goal.h"
#include "puzzle/sequence.h"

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
    if (status != PYR_OK)
        pyr_error_wrap(error, "start");
    if (status != PYR_OK || !rotations || problem->forward)
        return status;
    puzzle->doubt = NULL; /* the user has said what the rotations are for */
    return pyr_rotate_goal(&problem->action, &problem->pool, puzzle, error);
}

static pyr_status choose_generators(pyr_problem *problem, const char *given, pyr_error *error) {
    pyr_puzzle *puzzle = &problem->puzzle;
    pyr_point *generators = NULL;
    PYR_TRY(pyr_choose_moves(&problem->allowed, &problem->pool, puzzle, given, error));
    PYR_TAKE(generators, &problem->pool, puzzle->moves.count * puzzle->stickers, error);
    problem->action.generators = generators;
    problem->usual_moves = true;
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
        if (problem->allowed[base] != pyr_is_usual_move(move))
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

static pyr_status apply_rules(pyr_problem *problem, const pyr_rules *rules, pyr_error *error) {
    problem->metric = problem->puzzle.metric;
    if (rules->metric != NULL)
        PYR_TRY(pyr_metric_parse(&problem->metric, rules->metric, error));
    PYR_TRY(choose_target(problem, rules, error));
    PYR_TRY(choose_generators(problem, rules->moves, error));
    return list_moves(problem, error);
}

pyr_status pyr_problem_adopt(pyr_problem **problem, pyr_puzzle *puzzle, const pyr_rules *rules,
                             pyr_error *error) {
    pyr_pool pool = {0};
    *problem = pyr_pool_take(&pool, 1, sizeof **problem, error);
    if (*problem == NULL) {
        pyr_puzzle_clear(puzzle);
        return PYR_NO_MEMORY;
    }
    **problem = (pyr_problem){.puzzle = *puzzle, .stickers = puzzle->stickers, .pool = pool};
    const pyr_status status = apply_rules(*problem, rules, error);
    if (status != PYR_OK) {
        pyr_problem_close(*problem);
        *problem = NULL;
    }
    return status;
}

static pyr_status label_puzzle(pyr_puzzle *copy, const pyr_problem *problem, pyr_error *error) {
    PYR_TRY(
        pyr_puzzle_init(copy, problem->puzzle.name, problem->stickers, problem->stickers, error));
    PYR_TRY(pyr_puzzle_number_colours(copy, error));
    copy->letters = problem->puzzle.letters;
    copy->metric = problem->metric;
    for (size_t base = 0; base < problem->puzzle.moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(&problem->puzzle, base);
        if (problem->allowed[base])
            PYR_TRY(pyr_puzzle_add_move(copy, move->name, move->perm,
                                        move->role == PYR_SPARE ? PYR_TWO_WAY : move->role, error));
    }
    return PYR_OK;
}

pyr_status pyr_problem_label(pyr_problem **labelled, const pyr_problem *problem, pyr_error *error) {
    pyr_puzzle puzzle = {0};
    const pyr_status status = label_puzzle(&puzzle, problem, error);
    if (status == PYR_OK)
        return pyr_problem_adopt(labelled, &puzzle, &(pyr_rules){0}, error);
    pyr_puzzle_clear(&puzzle);
    return status;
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

/* A run's definition is the authority on its target and its moves. So each way of making the puzzle
 * is held to the definition, and the first that reproduces it is taken.
 *
 * A built-in puzzle is made by its name, and a puzzle from a file by its model. Format 1 has no
 * models, and a source may no longer be read as it was. Then the moves come from the definition,
 * and if need be the colours too. */
#include "puzzle/catalogue/restore.h"

#include "algebra/notation.h"
#include "base/number.h"
#include "puzzle/catalogue/catalogue.h"
#include "puzzle/catalogue/description.h"
#include "puzzle/catalogue/model.h"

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
    PYR_TRY(pyr_model_read(puzzle, rules->puzzle, stored->model, error));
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
    pyr_puzzle puzzle = {0};
    const pyr_status status = make(&puzzle, stored, rules, error);
    return pyr_catalogue_apply(problem, &puzzle, status, rules, NULL, error);
}

/* Leaves *problem NULL if this maker does not give the stored problem. */
static pyr_status try_maker(pyr_problem **problem, puzzle_maker *make,
                            const pyr_stored_problem *stored, pyr_error *error) {
    pyr_description description = {0};
    pyr_status status = make_problem(problem, make, stored, &stored->rules, error);
    if (status == PYR_OK)
        status = pyr_description_init(&description, *problem, error);
    if (status != PYR_OK || strcmp(description.definition, stored->definition) != 0) {
        pyr_problem_close(*problem);
        *problem = NULL;
    }
    pyr_description_clear(&description);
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

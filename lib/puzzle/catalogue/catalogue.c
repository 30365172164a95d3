#include "puzzle/catalogue/catalogue.h"

#include <inttypes.h>
#include <unistd.h>
#include <xxhash.h>

#include "algebra/notation.h"
#include "puzzle/builtin/builtin.h"
#include "puzzle/builtin/tetrahedron.h"
#include "puzzle/colouring.h"
#include "puzzle/formats/formats.h"
#include "puzzle/restate.h"

static const struct family {
    const char *name;
    pyr_status (*init)(pyr_puzzle *puzzle, const char *sizes, pyr_error *error);
} FAMILIES[] = {{"quadrants", pyr_quadrants_init},
                {"pancake", pyr_pancake_init},
                {"lrx", pyr_lrx_init},
                {"lx", pyr_lx_init},
                {"topspin", pyr_topspin_init},
                {"m24", pyr_m24_init}};

static pyr_status open_pyramid(pyr_puzzle *puzzle, const char *given, pyr_error *error) {
    pyr_point repaint[PYR_TRIANGLES];
    const pyr_status status = pyr_repaint_parse(repaint, given != NULL ? given : "identity", error);
    PYR_TRY(pyr_blame(status, error, "re-paint"));
    return pyr_tetrahedron_init(puzzle, repaint, error);
}

/* The puzzle is named after its file and any group, as one line of UTF-8. */
static pyr_status open_file(pyr_puzzle *puzzle, const char *path, const char *group,
                            const pyr_resources *resources, pyr_error *error) {
    const char *base = pyr_last_name(path);
    PYR_SCOPED(pyr_text) text = {0};
    PYR_SCOPED(pyr_text) name = {0};
    PYR_TRY(pyr_input_read_large(&text, NULL, path, PYR_MAX_PUZZLE_BYTES, resources, error));
    PYR_TRY(pyr_input_decode(&name, base, strcspn(base, "\r\n"), error));
    if (group != NULL)
        pyr_text_printf(&name, ":%s", group);
    PYR_TRY(pyr_text_check(&name, error));
    return pyr_format_read(puzzle, pyr_text_string(&name), group,
                           pyr_cursor_on(pyr_input_name(path), pyr_text_string(&text)), resources,
                           error);
}

static bool is_file(const char *path) {
    return strcmp(path, "-") == 0 || access(path, F_OK) == 0;
}

/* Here too a name may end with a group, but any other colon in it is harmless. */
static pyr_status read_source(pyr_puzzle *puzzle, const char *name, const char *source,
                              const pyr_resources *resources, pyr_error *error) {
    const char *colon = strrchr(name, ':');
    if (colon != NULL) {
        const pyr_status status =
            pyr_format_read(puzzle, name, colon + 1, pyr_cursor_on(name, source), resources, error);
        if (status != PYR_BAD_INPUT)
            return status;
        pyr_puzzle_clear(puzzle);
        *puzzle = (pyr_puzzle){0};
    }
    return pyr_format_read(puzzle, name, NULL, pyr_cursor_on(name, source), resources, error);
}

/* NULL if the name is not that of a family, with or without its sizes. */
static const struct family *family_named(const char *name) {
    const size_t length = strcspn(name, ":");
    for (size_t i = 0; i < PYR_COUNT(FAMILIES); i++)
        if (strlen(FAMILIES[i].name) == length && strncmp(name, FAMILIES[i].name, length) == 0)
            return &FAMILIES[i];
    return NULL;
}

static const char *puzzle_name(const pyr_rules *rules) {
    return rules->puzzle != NULL ? rules->puzzle : "pyramid";
}

bool pyr_rules_name_a_file(const pyr_rules *rules) {
    const char *name = puzzle_name(rules);
    const bool is_built_in =
        strcmp(name, "pyramid") == 0 || pyr_is_classic(name) || family_named(name) != NULL;
    return (rules->source == NULL && !is_built_in) ||
           (rules->repaint != NULL && rules->repaint[0] == '@') ||
           (rules->solved != NULL && rules->solved[0] == '@');
}

pyr_status pyr_catalogue_puzzle(pyr_puzzle *puzzle, const pyr_rules *rules,
                                const pyr_resources *resources, pyr_error *error) {
    const char *name = puzzle_name(rules);
    const char *colon = strchr(name, ':');
    if (rules->source == NULL && strcmp(name, "pyramid") == 0)
        return open_pyramid(puzzle, rules->repaint, error);
    if (rules->repaint != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "only the pyramid has a re-paint");
    if (rules->source != NULL)
        return read_source(puzzle, name, rules->source, resources, error);
    if (pyr_is_classic(name))
        return pyr_classic_init(puzzle, name, error);
    const struct family *family = family_named(name);
    if (family != NULL)
        return family->init(puzzle, colon != NULL ? colon + 1 : NULL, error);
    /* A name with a colon is taken whole if there is such a file, and otherwise as FILE:GROUP. */
    if (is_file(name))
        return open_file(puzzle, name, NULL, resources, error);
    if (colon != NULL) {
        PYR_SCOPED(pyr_pool) pool = {0};
        const char *group = strrchr(name, ':') + 1;
        const char *path = NULL;
        PYR_TRY(pyr_keep_printed(&path, &pool, error, "%.*s", (int)(group - 1 - name), name));
        if (is_file(path))
            return open_file(puzzle, path, group, resources, error);
    }
    return PYR_FAIL(
        error, PYR_BAD_INPUT,
        "no puzzle is named '%.200s', and there is no such file; the names are pyramid, "
        "quadrants[:WxH:K], pancake:N, lrx:N, lx:N, topspin:N:K, m24, 2x2x2, 3x3x3, "
        "pyraminx[:faces] and skewb",
        name);
}

static pyr_status read_solved(pyr_puzzle *puzzle, const char *given, const pyr_resources *resources,
                              pyr_error *error) {
    PYR_SCOPED(pyr_text) text = {0};
    if (given[0] != '@') {
        PYR_TRY(pyr_input_decode(&text, given, strlen(given), error));
        return pyr_colouring_read_goal(puzzle, pyr_cursor_on(NULL, pyr_text_string(&text)), error);
    }
    PYR_TRY(pyr_input_read_large(&text, NULL, given + 1, PYR_MAX_PUZZLE_BYTES, resources, error));
    pyr_cursor cursor = pyr_cursor_on(pyr_input_name(given + 1), pyr_text_string(&text));
    if (pyr_next_line(&cursor) == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s is empty", cursor.name);
    if (pyr_format_has_positions(cursor))
        return pyr_format_read_goal(puzzle, cursor, resources, error);
    return pyr_colouring_read_goal(puzzle, cursor, error);
}

static pyr_status restate(pyr_puzzle *puzzle, const pyr_rules *rules,
                          const pyr_resources *resources, pyr_error *error) {
    const bool has_solved = rules->solved != NULL && !pyr_names_solved(rules->solved);
    if (!has_solved && rules->omit == NULL)
        return PYR_OK;
    const char *omit = rules->omit != NULL ? rules->omit : "";
    PYR_TRY(pyr_blame(pyr_restate_begin(puzzle, omit, error), error, "--omit"));
    if (has_solved)
        PYR_TRY(pyr_blame(read_solved(puzzle, rules->solved, resources, error), error, "--solved"));
    return pyr_restate_finish(puzzle, error);
}

pyr_status pyr_catalogue_apply(pyr_problem **problem, pyr_puzzle *puzzle, const pyr_rules *rules,
                               const pyr_resources *resources, pyr_error *error) {
    PYR_TRY(restate(puzzle, rules, resources, error));
    return pyr_problem_adopt(problem, puzzle, rules, error);
}

pyr_status pyr_catalogue_problem(pyr_problem **problem, const pyr_rules *rules,
                                 const pyr_resources *resources, pyr_error *error) {
    PYR_SCOPED(pyr_puzzle) puzzle = {0};
    *problem = NULL;
    PYR_TRY(pyr_catalogue_puzzle(&puzzle, rules, resources, error));
    return pyr_catalogue_apply(problem, &puzzle, rules, resources, error);
}

/* ---- Names and definitions ---- */

static void write_digest(pyr_text *text, const void *bytes, size_t size) {
    pyr_text_printf(text, "%010" PRIx64, XXH3_64bits(bytes, size) >> 24);
}

/* A new solved colouring is written as its rule is, which says how much of each twist counts. */
static void write_targets(pyr_text *text, const pyr_problem *problem) {
    const pyr_puzzle *puzzle = &problem->puzzle;
    pyr_text_put(text, problem->forward ? "from " : problem->action.renaming ? "to any " : "to ");
    if (!problem->forward && puzzle->facets != NULL && puzzle->solved_rule != NULL)
        pyr_text_put(text, puzzle->solved_rule);
    else
        pyr_colouring_write(text, puzzle, problem->action.colouring);
    for (size_t goal = 1; goal < pyr_goal_count(&problem->action); goal++) {
        pyr_text_put(text, " or ");
        pyr_colouring_write(text, puzzle, pyr_action_goal(&problem->action, goal));
    }
}

/* The moves have their plain names, whether or not those read back. */
static void write_definition(pyr_text *text, const pyr_problem *problem) {
    write_targets(text, problem);
    for (const pyr_move *move = problem->moves; move < problem->moves + problem->move_count;
         move++) {
        pyr_text_put(text, "\n");
        pyr_puzzle_write_power(text, &problem->puzzle, move->base, move->power);
        pyr_text_put(text, " ");
        pyr_perm_write_list(text, problem->forward ? move->away : move->toward, problem->stickers);
    }
}

static void write_moves(pyr_text *text, const pyr_problem *problem) {
    const char *separator = "";
    for (size_t base = 0; base < problem->puzzle.moves.count; base++) {
        if (problem->allowed[base]) {
            pyr_text_printf(text, "%s%s", separator, pyr_puzzle_move(&problem->puzzle, base)->name);
            separator = ",";
        }
    }
}

static void write_name(pyr_text *text, const pyr_description *description,
                       const pyr_problem *problem) {
    const pyr_puzzle *puzzle = &problem->puzzle;
    if (description->repaint_name != NULL) {
        pyr_text_put(text, description->repaint_name);
    } else if (description->rules.repaint != NULL) {
        pyr_text_put(text, "p");
        write_digest(text, puzzle->repaint, PYR_TRIANGLES * sizeof(pyr_point));
    } else {
        pyr_text_put(text, puzzle->name);
    }
    if (puzzle->omit_rule != NULL)
        pyr_text_printf(text, "-omit-%s", puzzle->omit_rule);
    if (puzzle->solved_rule != NULL) {
        pyr_text_put(text, "-solved-");
        write_digest(text, puzzle->solved_rule, strlen(puzzle->solved_rule));
    }
    if (!problem->forward &&
        strcmp(description->rules.goal, puzzle->any_goal ? "any" : "fixed") != 0)
        pyr_text_printf(text, "-%s", description->rules.goal);
    if (problem->metric != puzzle->metric)
        pyr_text_printf(text, "-%s", description->rules.metric);
    if (!problem->usual_moves)
        pyr_text_printf(text, "-moves-%s", description->rules.moves);
    if (!problem->forward)
        return;
    pyr_text_put(text, "-from-");
    if (pyr_equal(problem->action.colouring, puzzle->solved, puzzle->stickers))
        pyr_text_put(text, "solved");
    else
        write_digest(text, problem->action.colouring, puzzle->stickers * sizeof(pyr_colour));
}

static pyr_status describe_repaint(pyr_description *description, const pyr_point *repaint,
                                   pyr_error *error) {
    pyr_text text = {0};
    description->repaint_name = pyr_repaint_name(repaint);
    pyr_perm_write_list(&text, repaint, PYR_TRIANGLES);
    PYR_TRY(pyr_text_keep(&description->rules.repaint, &description->pool, &text, error));
    pyr_perm_write_cycles(&text, repaint, PYR_TRIANGLES);
    return pyr_text_keep(&description->repaint_cycles, &description->pool, &text, error);
}

pyr_status pyr_description_init(pyr_description *description, const pyr_problem *problem,
                                pyr_error *error) {
    *description = (pyr_description){.rules = {.puzzle = problem->puzzle.name,
                                               .goal = pyr_goal_name(problem),
                                               .metric = pyr_metric_name(problem->metric),
                                               .source = problem->puzzle.source,
                                               .solved = problem->puzzle.solved_rule,
                                               .omit = problem->puzzle.omit_rule}};
    pyr_text text = {0};
    if (pyr_problem_repaint(problem) != NULL)
        PYR_TRY(describe_repaint(description, problem->puzzle.repaint, error));
    if (problem->forward) {
        pyr_colouring_write(&text, &problem->puzzle, problem->action.colouring);
        PYR_TRY(pyr_text_keep(&description->rules.from, &description->pool, &text, error));
    }
    write_moves(&text, problem);
    PYR_TRY(pyr_text_keep(&description->rules.moves, &description->pool, &text, error));
    write_definition(&text, problem);
    PYR_TRY(pyr_text_keep(&description->definition, &description->pool, &text, error));
    write_name(&text, description, problem);
    return pyr_text_keep(&description->name, &description->pool, &text, error);
}

void pyr_description_clear(pyr_description *description) {
    pyr_pool_clear(&description->pool);
}

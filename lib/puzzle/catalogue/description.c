#include "puzzle/catalogue/description.h"

#include <inttypes.h>
#include <xxhash.h>

#include "algebra/notation.h"
#include "puzzle/builtin/repaint.h"
#include "puzzle/colouring.h"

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

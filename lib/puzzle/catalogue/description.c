#include "puzzle/catalogue/description.h"

#include <inttypes.h>
#include <xxhash.h>

#include "perm/notation.h"
#include "puzzle/builtin/repaint.h"
#include "puzzle/colouring.h"

static void write_digest(pyr_text *text, const uint16_t *values, size_t count) {
    pyr_text_printf(text, "%010" PRIx64, XXH3_64bits(values, count * sizeof *values) >> 24);
}

static void write_definition(pyr_text *text, const pyr_problem *problem) {
    pyr_text_put(text, problem->forward ? "from " : problem->action.renaming ? "to any " : "to ");
    pyr_colouring_write(text, &problem->puzzle, problem->action.colouring);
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
        write_digest(text, puzzle->repaint, puzzle->stickers);
    } else {
        pyr_text_put(text, puzzle->name);
    }
    if (!problem->forward && problem->action.renaming != puzzle->any_goal)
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
        write_digest(text, problem->action.colouring, puzzle->stickers);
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
                                               .goal = problem->action.renaming ? "any" : "fixed",
                                               .metric = pyr_metric_name(problem->metric),
                                               .source = problem->puzzle.source}};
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
